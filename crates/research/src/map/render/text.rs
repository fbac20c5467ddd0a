//! Maps in characters, as researchers draw them for a forum.

use super::{notes, text_grid};
use crate::map::Atlas;
use crate::map::grid::Grid;
use crate::map::model::{Finding, Leftover, Map, Shape};
use crate::map::rooms::{Plan, Room};

const PAGE_WIDTH: usize = 100;
const INDENT: &str = "            ";

pub fn as_text(atlases: &[Atlas]) -> String {
    atlases.iter().map(|it| atlas(it) + "\n").collect()
}

fn atlas(atlas: &Atlas) -> String {
    let mut parts: Vec<String> = atlas.maps.iter().map(|it| map(atlas, it)).collect();
    parts.extend(leftovers(&atlas.leftovers));
    if atlas.maps.len() > 1 {
        let mut totals: Vec<(usize, &str)> =
            notes::counts(&atlas.maps).into_iter().map(|(kind, n)| (n, &*kind.name)).collect();
        let uneven = atlas.maps.iter().filter_map(Map::grid).flat_map(Grid::uneven_edges).count();
        totals
            .extend((uneven > 0).then_some((uneven, "walls that differ between their two sides")));
        let lines: String =
            totals.iter().map(|(count, name)| format!("{count:6}  {name}\n")).collect();
        parts.push(format!("In all {} maps:\n{lines}", atlas.maps.len()));
    }
    harmless(&parts.join("\n"))
}

/// A line for each finding, with the map and the place in the data.
pub fn findings(found: &[(Option<&Map>, Finding)]) -> String {
    let line = |(map, Finding { fault, square, detail, at }): &(Option<&Map>, Finding)| {
        let square =
            map.and_then(Map::grid).zip(*square).map(|(grid, square)| grid.name_of(square));
        let place: Vec<String> = map.map(Map::heading).into_iter().chain(square).collect();
        let colon = if place.is_empty() { "" } else { ": " };
        format!("{}{colon}{}: {detail}  ({at})\n", place.join(", "), fault.name())
    };
    harmless(&found.iter().map(line).collect::<String>())
}

/// Names in a layout file may hold anything.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}

fn map(atlas: &Atlas, map: &Map) -> String {
    let mut parts =
        vec![format!("{}. {}\n{}\n", atlas.title, map.heading(), notes::preamble(map).join("\n"))];
    match &map.shape {
        Shape::Rooms(rooms) => parts.extend([room_plan(rooms), room_list(rooms)]),
        Shape::Grid(grid) => {
            parts.extend(text_grid::with_legend(grid));
            parts.push(details(atlas, map, grid));
        }
    }
    parts.extend(leftovers(&map.leftovers));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

/// What the signs do not tell.
fn details(atlas: &Atlas, map: &Map, grid: &Grid) -> String {
    let mut text = String::new();
    for note in notes::of_grid(atlas, map, grid, |it| it.is_notable() || it.kind.sign == "S") {
        text += &format!(
            "{:>8}  {}{}\n",
            note.places(grid, usize::MAX),
            note.summary,
            notes::linked(atlas, note.feature)
        );
        text.extend(note.feature.text.as_deref().map(indented));
        let steps = notes::steps(note.feature, PAGE_WIDTH - INDENT.len());
        text.extend(steps.iter().map(|(line, _)| format!("{INDENT}{line}\n")));
    }
    for edge in grid.uneven_edges() {
        text += &format!("{:>8}  {}\n", grid.name_of(edge.square), notes::edge(edge));
    }
    for &(square, side) in &grid.barred {
        text += &format!("{:>8}  {}\n", grid.name_of(square), notes::barred(grid, square, side));
    }
    for (kind, links) in notes::belongings(map) {
        let names: Vec<String> = links.into_iter().map(|link| atlas.label(link)).collect();
        text += &format!("{kind}:\n{}", indented(&names.join(", ")));
    }
    text
}

fn indented(text: &str) -> String {
    let options =
        textwrap::Options::new(PAGE_WIDTH).initial_indent(INDENT).subsequent_indent(INDENT);
    textwrap::wrap(text, options).iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn leftovers(leftovers: &[Leftover]) -> Option<String> {
    let items = leftovers
        .iter()
        .map(|Leftover { text, at }| format!("  {}\n{}", at.place(), indented(text)));
    (!leftovers.is_empty())
        .then(|| format!("Text that nothing points to:\n{}", items.collect::<String>()))
}

/// The exits between rooms that lie side by side. The list has the others.
fn room_plan(rooms: &[Room]) -> String {
    const COLUMN: i32 = 8;
    let plan = Plan::of(rooms);
    let mut lines: Vec<Vec<char>> = vec![Vec::new(); 2 * plan.rows as usize];
    let mut write = |column: i32, line: i32, text: &str| {
        let (line, column) = (&mut lines[line as usize], column as usize);
        line.resize(line.len().max(column + text.len()), ' ');
        line.splice(column..column + text.len(), text.chars());
    };
    for room in rooms {
        let (column, row) = plan.places[&room.number];
        write(COLUMN * column, 2 * row, &format!("[{:^3}]", room.number));
        for exit in &room.exits {
            let Some(other) = usize::try_from(exit.to).ok().and_then(|to| plan.places.get(&to))
            else {
                continue;
            };
            let (left, line) = (COLUMN * column.min(other.0), row + other.1);
            match (other.0 - column, other.1 - row) {
                (-1 | 1, 0) => write(left + 5, line, "---"),
                (0, -1 | 1) => write(left + 2, line, "|"),
                (1, 1) | (-1, -1) => write(left + 6, line, "\\"),
                (1, -1) | (-1, 1) => write(left + 6, line, "/"),
                _ => {}
            }
        }
    }
    lines.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}

fn room_list(rooms: &[Room]) -> String {
    let item = |room: &Room| {
        let description =
            if room.description.is_empty() { String::new() } else { indented(&room.description) };
        format!("{:>8}  {} ({})\n{description}", room.number, room.name, notes::exits(room))
    };
    rooms.iter().map(item).collect()
}
