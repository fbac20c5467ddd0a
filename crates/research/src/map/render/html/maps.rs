//! A map in the page, with what is on its squares.

use serde_json::json;

use super::super::figure::{Figure, MARGIN};
use super::super::room_figure::{ROOM_SIZE, RoomFigure};
use super::super::svg::{Drawing, escaped};
use super::super::{findings, notes, sheet};
use super::links::Links;
use super::mentions::Mentions;
use super::{Section, paragraph, quote};
use crate::link::Link;
use crate::map::{Atlas, Feature, Grid, Leftover, Map, Room, Shape, Side, Square, Wall};

pub(super) fn section(links: &Links<'_>, mentions: &Mentions, map: &Map) -> Section {
    let rows = mentions.html(links, &Link::map(&map.id, None));
    let body = Page { links, atlas: links.atlas, map }.html(&rows);
    Section { anchor: links.anchor("map", &map.id), heading: escaped(&map.heading()), body }
}

struct Page<'a> {
    links: &'a Links<'a>,
    atlas: &'a Atlas,
    map: &'a Map,
}

impl Page<'_> {
    /// `rows` links to the tables that name the map.
    fn html(&self, rows: &str) -> String {
        let (pictures, items) = match &self.map.shape {
            Shape::Grid(grid) => self.grid(grid),
            Shape::Rooms(rooms) => self.rooms(rooms),
        };
        let preamble: String = notes::preamble(self.map).iter().map(|it| paragraph(it)).collect();
        let is_last = self.atlas.maps.last().is_some_and(|last| last.id == self.map.id);
        let leftovers =
            self.map.leftovers.iter().chain(self.atlas.leftovers.iter().filter(|_| is_last));
        let leftovers: String = leftovers
            .map(|Leftover { text, at }| item(&escaped(&at.place()), Some(text)))
            .collect();
        let found: Vec<_> =
            self.map.findings.iter().map(|it| (Some(self.map), it.clone())).collect();
        let findings: String =
            findings(&found).lines().map(|line| item(&escaped(line), None)).collect();
        let folded = |title: &str, items: String| match items.is_empty() {
            true => items,
            false => format!("<details><summary>{title}</summary><ul>{items}</ul></details>"),
        };
        format!(
            "{preamble}{}{rows}\n{pictures}<ol>{items}</ol>{}{}",
            self.belongings(),
            folded("Oddities", findings),
            folded("Text that nothing points to", leftovers),
        )
    }

    /// A line for each table that the whole map links to.
    fn belongings(&self) -> String {
        let lines = notes::belongings(self.map).into_iter().map(|(kind, links)| {
            let list: Vec<String> = links.into_iter().map(|link| self.links.to(link)).collect();
            format!("<p>{}: {}</p>", escaped(kind), list.join(", "))
        });
        lines.collect()
    }

    fn grid(&self, grid: &Grid) -> (String, String) {
        let notes = notes::of_grid(self.atlas, self.map, grid, Feature::is_notable);
        let mut figure = Figure::of(self.map, grid, &notes);
        let reach = if figure.is_numbered() { 0.0 } else { 1.5 * figure.cell };
        for (square, features) in notes::by_square(grid) {
            let (x, y) = figure.corner(square);
            let size = (figure.cell + 2.0 * reach, figure.tall + 2.0 * reach);
            let details: Vec<String> =
                features.iter().map(|feature| self.details(grid, feature)).collect();
            let area = hit_area(x - reach, y - reach, size, &details.join("\n\n"), Some(square));
            let targets = features.iter().flat_map(|it| it.targets.iter().cloned().map(Link::Map));
            let mut links = targets.chain(features.iter().flat_map(|it| it.links.iter().cloned()));
            match links.find(|link| self.atlas.has(link)) {
                Some(link) => write!(figure.drawing, "{}", self.links.around(&link, &area)),
                None => write!(figure.drawing, "{area}"),
            }
        }
        let data = escaped(&ground_data(&figure).to_string());
        let legend = sheet::legend(grid, (figure.drawing.width - 2.0 * MARGIN).min(800.0));
        let mut padded = Drawing::default();
        padded.place(MARGIN, 4.0, &legend);
        padded.height += 4.0;
        let pictures = format!(
            "<figure data-grid=\"{data}\">{}</figure>{}",
            figure.drawing.element(""),
            padded.element("")
        );
        let items = notes.iter().map(|note| {
            let feature = note.feature;
            let targets = feature.targets.iter().filter_map(|target| {
                let heading = escaped(&self.atlas.map(&target.map)?.heading());
                Some(self.links.around(&Link::Map(target.clone()), &heading))
            });
            let rows =
                feature.links.iter().filter(|it| self.atlas.has(it)).map(|it| self.links.to(it));
            let own = self.links.address(&Link::map(&self.map.id, Some(note.squares[0])));
            format!(
                r##"<li><a class="square" href="#{own}">{}</a> {} {}{}{}</li>"##,
                note.some_places(grid),
                escaped(&note.summary),
                targets.chain(rows).collect::<Vec<_>>().join(", "),
                quote(feature.text.as_deref()),
                steps(feature)
            )
        });
        (pictures, items.collect())
    }

    fn details(&self, grid: &Grid, feature: &Feature) -> String {
        let summary = notes::summary(self.atlas, self.map, grid, feature)
            + &notes::linked(self.atlas, feature);
        let text = feature.text.as_ref().map_or(String::new(), |text| format!("{text}\n"));
        let steps = notes::steps(feature, usize::from(u16::MAX)).into_iter().map(|it| it.0 + "\n");
        format!("{summary}\n{text}{}({})", steps.collect::<String>(), feature.at.place())
    }

    fn rooms(&self, rooms: &[Room]) -> (String, String) {
        let mut figure = RoomFigure::of(rooms);
        for room in rooms {
            let ((x, y), exits) = (figure.corner(room), notes::exits(room));
            let details = format!(
                "{}: {}\n\n{}\n\n{exits}\n({})",
                room.number,
                room.name,
                room.description,
                room.at.place()
            );
            write!(figure.drawing, "{}", hit_area(x, y, ROOM_SIZE, &details, None));
        }
        let heading = |room: &Room| escaped(&format!("{} ({})", room.name, notes::exits(room)));
        let items = rooms.iter().map(|room| item(&heading(room), Some(&room.description)));
        (format!("<figure>{}</figure>", figure.drawing.element("")), items.collect())
    }
}

/// `heading` is HTML.
fn item(heading: &str, text: Option<&str>) -> String {
    format!("<li>{heading}{}</li>", quote(text))
}

fn steps(feature: &Feature) -> String {
    let steps = feature.steps.iter().map(|step| item(&escaped(&step.does), step.text.as_deref()));
    let items: String = steps.collect();
    if items.is_empty() { items } else { format!(r#"<ol class="steps">{items}</ol>"#) }
}

/// Its title is a tooltip even where scripts are off.
fn hit_area(
    x: f32,
    y: f32,
    (width, height): (f32, f32),
    details: &str,
    square: Option<Square>,
) -> String {
    let square = square.map_or(String::new(), |Square { x, y }| format!(r#" data-at="{x},{y}""#));
    format!(
        r#"<rect class="hit" x="{x}" y="{y}" width="{width}" height="{height}"{square}><title>{}</title></rect>"#,
        escaped(details)
    )
}

/// For the script: the geometry, and each square's tile and walls as an index into a list of words.
fn ground_data(&Figure { grid, cell, tall, .. }: &Figure<'_>) -> serde_json::Value {
    let mut words: Vec<String> = Vec::new();
    let mut known = std::collections::HashMap::new();
    let mut index = |square: Square| {
        let wall = |side: Side| match grid.both_faces(square, side) {
            (Wall::Open, Wall::Open) => None,
            (here, beyond) if here == beyond => Some(format!("{}: {}", side.name(), here.name())),
            (here, beyond) => {
                Some(format!("{}: {} ({} from beyond)", side.name(), here.name(), beyond.name()))
            }
        };
        let tile = grid.tile(square).map(|tile| match &tile.detail {
            Some(detail) => format!("{}: {detail}", tile.name),
            None => tile.name.clone(),
        });
        let barred = Side::ALL.into_iter().filter(|&side| grid.barred.contains(&(square, side)));
        let barred = barred.map(|side| notes::barred(grid, square, side));
        let lines: Vec<String> =
            tile.into_iter().chain(Side::ALL.into_iter().filter_map(wall)).chain(barred).collect();
        *known.entry(lines.join("\n")).or_insert_with_key(|text: &String| {
            words.push(text.clone());
            words.len() - 1
        })
    };
    let squares: Vec<usize> = grid.squares().map(&mut index).collect();
    json!({
        "margin": MARGIN, "cell": cell, "tall": tall, "width": grid.width, "height": grid.height,
        "firstRow": grid.first_row, "hexagons": grid.hexagons, "squares": squares, "words": words,
    })
}
