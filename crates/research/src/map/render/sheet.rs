//! A page to print: a heading, the picture, a legend under it, and numbered notes beside it.

use std::collections::BTreeSet;

use super::figure::{Figure, MARGIN};
use super::notes::Note;
use super::room_figure::RoomFigure;
use super::svg::{Drawing, SYMBOL_SIZE, SYMBOLS};
use super::walls::Walls;
use super::{figure, notes};
use crate::map::Atlas;
use crate::map::feature::Feature;
use crate::map::grid::Grid;
use crate::map::model::{Map, Shape};
use crate::map::square::{Side, Wall};
use crate::map::terrain::Terrain;

const BORDER: f32 = 20.0;
const LINE: f32 = 14.0;
/// No character of 11 pixels is much wider on average, even in capitals.
const CHARACTER: f32 = 7.2;
const NOTE_CHARACTERS: usize = 46;
const NOTE_INDENT: f32 = 28.0;
const SWATCH: f32 = SYMBOL_SIZE;

/// Several maps lie side by side, in a sheet that is about as tall as wide.
pub(super) fn document(maps: &[(&Atlas, &Map)]) -> String {
    let pages: Vec<Drawing> = maps.iter().map(|(atlas, map)| page(atlas, map)).collect();
    let area: f32 = pages.iter().map(|page| page.width * page.height).sum();
    let mut sheet = Drawing::default();
    let (mut left, mut top) = (0.0, 0.0);
    for page in &pages {
        if left > 0.0 && left + page.width / 2.0 > area.sqrt() {
            (left, top) = (0.0, sheet.height);
        }
        sheet.place(left, top, page);
        left += page.width;
    }
    sheet.element(SYMBOLS)
}

fn page(atlas: &Atlas, map: &Map) -> Drawing {
    let (picture, key, items) = match &map.shape {
        Shape::Grid(grid) => {
            let notes = notes::of_grid(atlas, map, grid, Feature::is_notable);
            let figure = Figure::of(map, grid, &notes);
            let items =
                notes.iter().filter(|_| figure.is_numbered()).map(|note| item(atlas, grid, note));
            let (key, items) =
                (legend(grid, figure.drawing.width - 2.0 * MARGIN), (1..).zip(items).collect());
            (figure.drawing, key, items)
        }
        Shape::Rooms(rooms) => {
            let items =
                rooms.iter().map(|room| (room.number, lines(&room.name, &room.description)));
            (RoomFigure::of(rooms).drawing, Drawing::default(), items.collect::<Vec<_>>())
        }
    };
    let mut body = Drawing::default();
    body.place(0.0, 0.0, &picture);
    body.place(MARGIN, picture.height + 6.0, &key);
    body.place(picture.width + 10.0, MARGIN - 8.0, &columns(&items, body.height - MARGIN));

    let (mut page, left) = (Drawing::default(), BORDER + MARGIN);
    page.text(left, BORDER + 22.0, "title", &map.heading());
    let mut top = BORDER + 28.0;
    for line in std::iter::once(atlas.title.clone()).chain(notes::preamble(map)) {
        let class = if line.starts_with("Unverified") { "warning" } else { "faint" };
        for part in textwrap::wrap(&line, ((body.width - MARGIN) / CHARACTER) as usize) {
            top += LINE;
            page.text(left, top, class, &part);
        }
    }
    page.width = left + map.heading().chars().count() as f32 * 2.0 * CHARACTER;
    page.place(BORDER, top + 8.0, &body);
    Drawing { width: page.width + BORDER, height: page.height + BORDER, ..page }
}

/// Each line with its class.
type Lines = Vec<(String, &'static str)>;

fn lines(heading: &str, text: &str) -> Lines {
    let headings = textwrap::wrap(heading, NOTE_CHARACTERS).into_iter().map(|line| (line, ""));
    let texts =
        textwrap::wrap(text, NOTE_CHARACTERS).into_iter().filter(|line| !line.trim().is_empty());
    let all = headings.chain(texts.map(|line| (line, "faint")));
    all.map(|(line, class)| (line.into_owned(), class)).collect()
}

fn item(atlas: &Atlas, grid: &Grid, note: &Note<'_>) -> Lines {
    let heading = format!(
        "{}: {}{}",
        note.some_places(grid),
        note.summary,
        notes::linked(atlas, note.feature)
    );
    let mut lines = lines(&heading, note.feature.text.as_deref().unwrap_or_default());
    let steps = notes::steps(note.feature, NOTE_CHARACTERS).into_iter();
    // A picture drops ordinary spaces at the start of a line.
    let kept = |line: String| {
        let words = line.trim_start();
        "\u{A0}".repeat(line.len() - words.len()) + words
    };
    lines.extend(steps.map(|(line, is_quoted)| (kept(line), if is_quoted { "faint" } else { "" })));
    lines
}

/// Numbered items, in as many columns of about this height as they need. Only an item that is
/// taller than a column goes on in the next.
fn columns(items: &[(usize, Lines)], height: f32) -> Drawing {
    let (column_width, height) =
        (NOTE_INDENT + NOTE_CHARACTERS as f32 * CHARACTER, height.max(600.0));
    let mut drawing = Drawing::default();
    let (mut left, mut top) = (0.0, 0.0);
    let parts = items.iter().flat_map(|(number, lines)| {
        let numbers = std::iter::once(number.to_string()).chain(std::iter::repeat(String::new()));
        numbers.zip(lines.chunks((height / LINE) as usize))
    });
    for (number, lines) in parts {
        if top > 0.0 && top + lines.len() as f32 * LINE > height {
            (left, top) = (left + column_width, 0.0);
        }
        drawing.text(left + NOTE_INDENT - 7.0, top + LINE, "tag end", &number);
        for (line, class) in lines {
            top += LINE;
            drawing.text(left + NOTE_INDENT, top, class, line);
        }
        top += LINE / 3.0;
        (drawing.width, drawing.height) = (left + column_width, drawing.height.max(top));
    }
    drawing
}

/// Only what the map has, in rows of up to this width.
pub(super) fn legend(grid: &Grid, width: f32) -> Drawing {
    let mut entries: Vec<(Drawing, String)> = Vec::new();
    let mut add = |name: &str, draw: &dyn Fn(&mut Drawing)| {
        let mut swatch = Drawing::sized(SWATCH, SWATCH);
        draw(&mut swatch);
        entries.push((swatch, name.to_owned()));
    };
    let squares = grid.squares().filter(|_| !grid.walls.is_empty());
    let faces = squares.flat_map(|square| Side::ALL.map(|side| grid.both_faces(square, side)));
    let faces = faces.map(|faces| match faces {
        (here, beyond) if here == beyond => (faces, here.name()),
        (Wall::Solid, _) | (_, Wall::Solid) => ((Wall::Open, Wall::Solid), "one-way"),
        _ => ((Wall::Secret, Wall::Door), "differs by side"),
    });
    let faces = faces
        .filter(|(_, name)| *name != "open")
        .map(|(faces, name)| (faces.0 != faces.1, faces, name));
    for (_, faces, name) in faces.collect::<BTreeSet<_>>() {
        add(name, &|swatch| {
            let mut walls = Walls::default();
            walls.add((SWATCH / 2.0, SWATCH), SWATCH, Side::North, faces);
            walls.draw(swatch);
        });
    }
    if !grid.barred.is_empty() {
        add("locked or barred", &|swatch| {
            let mut walls = Walls::default();
            walls.bar((SWATCH / 2.0, SWATCH * 0.8), SWATCH, Side::North);
            walls.draw(swatch);
        });
    }
    let mut named = BTreeSet::new();
    for (tile, art) in grid.tile_kinds.values().zip(grid.art.values()) {
        if !tile.terrain.is_letter() && named.insert(tile.family()) {
            add(tile.family(), &|swatch| {
                swatch.image(0.0, 0.0, (SWATCH, SWATCH), art);
                if tile.terrain.is_disguised() {
                    figure::reveal(swatch, tile.terrain, (SWATCH / 2.0, SWATCH / 2.0), SWATCH);
                }
            });
        }
    }
    for (terrain, name) in terrains(grid).into_iter().filter(|_| grid.art.is_empty()) {
        add(&name, &|swatch| {
            let square = format!("M0 0h{SWATCH}v{SWATCH}h-{SWATCH}z");
            figure::paint(swatch, terrain, &square);
            swatch.path("frame", &square);
        });
    }
    for kind in grid.features.iter().map(|feature| &feature.kind).collect::<BTreeSet<_>>() {
        add(&kind.name, &|swatch| figure::icon(swatch, kind, 0.0, 0.0, SWATCH));
    }

    let mut drawing = Drawing::default();
    let (mut left, mut top) = (0.0, 0.0);
    for (mut entry, name) in entries {
        entry.text(SWATCH + 7.0, 14.0, "", &name);
        let widths = name.chars().map(|it| CHARACTER - if it.is_uppercase() { 0.0 } else { 1.0 });
        entry.width = SWATCH + 22.0 + widths.sum::<f32>();
        if left > 0.0 && left + entry.width > width {
            (left, top) = (0.0, top + SWATCH + 8.0);
        }
        drawing.place(left, top, &entry);
        left += entry.width;
    }
    drawing
}

/// Each look with the names of the tiles that have it. The letters of signs speak for themselves.
fn terrains(grid: &Grid) -> Vec<(Terrain, String)> {
    let mut looks: Vec<(Terrain, Vec<&str>)> = Vec::new();
    for tile in grid.tile_kinds.values().filter(|tile| !tile.terrain.is_letter()) {
        match looks.iter_mut().find(|(terrain, _)| *terrain == tile.terrain) {
            Some((_, names)) if names.contains(&tile.family()) => {}
            Some((_, names)) => names.push(tile.family()),
            None => looks.push((tile.terrain, vec![tile.family()])),
        }
    }
    looks.into_iter().map(|(terrain, names)| (terrain, names.join(", "))).collect()
}
