//! The picture of a grid, with north at the top.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::notes::Note;
use super::svg::{Drawing, SYMBOL_SIZE};
use super::walls::Walls;
use super::{PNG_SCALE, notes};
use crate::map::feature::Feature;
use crate::map::grid::Grid;
use crate::map::kind::Kind;
use crate::map::model::Map;
use crate::map::square::{Side, Square};
use crate::map::terrain::Terrain;
use crate::picture::Bitmap;

/// The room for the numbers of rows and columns.
pub(super) const MARGIN: f32 = 28.0;
/// On smaller squares, things are named on the map and not in notes.
const SMALLEST_NUMBERED: f32 = 16.0;

pub(super) struct Figure<'a> {
    pub(super) grid: &'a Grid,
    /// The width of a square, and its height. They differ only for a game's own tiles.
    pub(super) cell: f32,
    pub(super) tall: f32,
    pub(super) drawing: Drawing,
}

impl<'a> Figure<'a> {
    /// The notes are numbered from 1.
    pub(super) fn of(map: &Map, grid: &'a Grid, notes: &[Note<'_>]) -> Self {
        let cell = match grid.width.max(grid.height) {
            ..=12 => 48.0,
            13..=24 => 34.0,
            25..=64 => 24.0,
            65..=128 => 12.0,
            _ => 5.0,
        };
        let (cell, tall) = grid.art.values().next().map_or((cell, cell), |it| fitted(it, cell));
        let (width, height) = (grid.width as f32 * cell, grid.height as f32 * tall);
        let drawing =
            Drawing::sized(width + 2.0 * MARGIN, height + 2.0 * MARGIN + overhang(grid, cell));
        let mut figure = Self { grid, cell, tall, drawing };
        let features = notes::by_square(grid);
        match grid.picture() {
            Some(art) => figure.drawing.image(MARGIN, MARGIN, (width, height), &art),
            None => figure.ground(),
        }
        for square in grid.squares().filter(|_| !grid.art.is_empty()) {
            if let Some(tile) = grid.tile(square).filter(|tile| tile.terrain.is_disguised()) {
                let (x, y) = figure.centre(square);
                reveal(&mut figure.drawing, tile.terrain, (x, y), cell);
            }
        }
        for feature in grid.features.iter().filter(|feature| fills_its_square(&feature.kind)) {
            let (x, y) = figure.corner(feature.square);
            icon(&mut figure.drawing, &feature.kind, x, y, cell);
        }
        figure.ruling();
        figure.walls();
        figure.jumps(map, notes);
        let mark = if grid.art.is_empty() { Self::icons } else { Self::badge };
        features.iter().for_each(|(&square, features)| mark(&mut figure, square, features));
        if figure.is_numbered() {
            figure.tags(notes)
        } else {
            figure.labels()
        }
        figure
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.cell >= SMALLEST_NUMBERED
    }

    /// The top left one.
    pub(super) fn corner(&self, square: Square) -> (f32, f32) {
        (
            MARGIN + square.x as f32 * self.cell,
            MARGIN
                + self.grid.flipped(square.y) as f32 * self.tall
                + if self.grid.is_lowered(square.x) { self.cell / 2.0 } else { 0.0 },
        )
    }

    fn centre(&self, square: Square) -> (f32, f32) {
        let (x, y) = self.corner(square);
        (x + self.cell / 2.0, y + self.tall / 2.0)
    }

    /// One shape for all squares of a terrain keeps a whole world small.
    fn ground(&mut self) {
        let (grid, cell) = (self.grid, self.cell);
        let mut outlines: BTreeMap<Terrain, String> = BTreeMap::new();
        for square in grid.squares().filter(|_| grid.hexagons) {
            let (x, y) = self.corner(square);
            let [x, y] = [x, y].map(|it| (it - MARGIN) / cell * SYMBOL_SIZE);
            let terrain = grid.tile_kinds[&grid.tiles[square.y][square.x]].terrain;
            *outlines.entry(terrain).or_default() += &hexagon(x, y, SYMBOL_SIZE);
        }
        for (y, row) in grid.tiles.iter().enumerate().filter(|_| !grid.hexagons) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| grid.tile_kinds[a].terrain == grid.tile_kinds[b].terrain)
            {
                let [left, top, length] =
                    [x, grid.flipped(y), run.len()].map(|it| it as f32 * SYMBOL_SIZE);
                let outline = outlines.entry(grid.tile_kinds[&run[0]].terrain).or_default();
                let _ = write!(outline, "M{left} {top}h{length}v{SYMBOL_SIZE}h-{length}z");
                x += run.len();
            }
        }
        let scale = cell / SYMBOL_SIZE;
        write!(self.drawing, r#"<g transform="translate({MARGIN} {MARGIN}) scale({scale})">"#);
        outlines.iter().for_each(|(&terrain, outline)| paint(&mut self.drawing, terrain, outline));
        write!(self.drawing, "</g>");
        for square in grid.squares().filter(|_| cell >= SMALLEST_NUMBERED) {
            if let Some(tile) = grid.tile(square).filter(|tile| tile.terrain.is_lettered) {
                let (x, y) = self.centre(square);
                self.drawing.text(x, y + 4.0, "middle strong", &tile.terrain.sign.to_string());
            }
        }
    }

    fn ruling(&mut self) {
        let (grid, cell) = (self.grid, self.cell);
        let step = if self.is_numbered() { 1 } else { 16 };
        let (width, height) =
            (grid.width as f32 * cell, grid.height as f32 * self.tall + overhang(grid, cell));
        let mut lines = String::new();
        for x in (0..grid.width).step_by(step) {
            let left = self.corner(Square { x, y: 0 }).0;
            let _ = write!(lines, "M{left} {MARGIN}v{height}");
            for y in [MARGIN - 9.0, MARGIN + height + 17.0] {
                self.drawing.text(left + cell / 2.0, y, "middle faint small", &x.to_string());
            }
        }
        for y in (0..grid.height).step_by(step) {
            let top = self.corner(Square { x: 0, y }).1;
            let _ = write!(lines, "M{MARGIN} {top}h{width}");
            for x in [MARGIN / 2.0 - 1.0, width + MARGIN * 1.5 + 1.0] {
                self.drawing.text(
                    x,
                    top + self.tall / 2.0 + 3.0,
                    "middle faint small",
                    &y.to_string(),
                );
            }
        }
        if grid.hexagons {
            let corners =
                grid.squares().filter(|_| self.is_numbered()).map(|square| self.corner(square));
            return self
                .drawing
                .path("ruling", &corners.map(|(x, y)| hexagon(x, y, cell)).collect::<String>());
        }
        self.drawing.path("ruling", &lines);
        self.drawing.path("frame", &format!("M{MARGIN} {MARGIN}h{width}v{height}h-{width}z"));
    }

    fn walls(&mut self) {
        let (grid, mut walls) = (self.grid, Walls::default());
        for square in grid.squares().filter(|_| !grid.walls.is_empty()) {
            let is_last = [square.x + 1 == grid.width, grid.flipped(square.y) + 1 == grid.height];
            let closing = [Side::East, Side::South]
                .into_iter()
                .zip(is_last)
                .filter_map(|(side, is)| is.then_some(side));
            for side in [Side::North, Side::West].into_iter().chain(closing) {
                walls.add(self.centre(square), self.cell, side, grid.both_faces(square, side));
            }
        }
        grid.barred
            .iter()
            .filter(|it| grid.contains(it.0))
            .for_each(|&(at, side)| walls.bar(self.centre(at), self.cell, side));
        walls.draw(&mut self.drawing);
    }

    /// A faint line from a teleport to where it lands on the same map.
    fn jumps(&mut self, map: &Map, notes: &[Note<'_>]) {
        for note in notes {
            let here = note.feature.targets.iter().filter(|target| target.map == map.id);
            for target in
                here.filter_map(|target| target.square).filter(|&it| self.grid.contains(it))
            {
                let ((x, y), (to_x, to_y)) = (self.centre(note.squares[0]), self.centre(target));
                let bend =
                    ((x + to_x) / 2.0 + (to_y - y) / 8.0, (y + to_y) / 2.0 - (to_x - x) / 8.0);
                self.drawing.path("jump", &format!("M{x} {y}Q{} {} {to_x} {to_y}", bend.0, bend.1));
                self.drawing.symbol("arrival", to_x - 10.0, to_y - 10.0, 20.0);
            }
        }
    }

    fn icons(&mut self, square: Square, features: &[&Feature]) {
        let kinds: BTreeSet<&Kind> =
            features.iter().map(|it| &it.kind).filter(|it| !fills_its_square(it)).collect();
        let (x, y) = self.centre(square);
        let whole = if self.is_numbered() { (self.cell * 0.7).min(30.0) } else { 17.0 };
        let (size, spread) =
            if kinds.len() == 1 { (whole, 0.0) } else { (whole * 0.68, self.cell * 0.19) };
        for (kind, (across, down)) in
            kinds.into_iter().zip([(-1.0, 1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0)])
        {
            icon(
                &mut self.drawing,
                kind,
                x + across * spread - size / 2.0,
                y + down * spread - size / 2.0,
                size,
            );
        }
    }

    /// The game's own art stays in view: the square gets a frame, and a small icon if the art does
    /// not show what is there.
    fn badge(&mut self, square: Square, features: &[&Feature]) {
        let ((x, y), cell, tall) = (self.corner(square), self.cell, self.tall);
        self.drawing.path("spot", &format!("M{x} {y}h{cell}v{tall}h-{cell}z"));
        let unseen = features.iter().find(|it| it.art.is_none() && !fills_its_square(&it.kind));
        if let Some(feature) = unseen.filter(|_| self.is_numbered()) {
            let size = cell / 2.0;
            let (x, y) = (x + size, y + tall - size);
            self.drawing.path("badge", &format!("M{x} {y}h{size}v{size}h-{size}z"));
            icon(&mut self.drawing, &feature.kind, x, y, size);
        }
    }

    fn tags(&mut self, notes: &[Note<'_>]) {
        let mut tags: BTreeMap<Square, BTreeSet<usize>> = BTreeMap::new();
        for (number, note) in (1..).zip(notes) {
            note.squares
                .iter()
                .for_each(|&square| _ = tags.entry(square).or_default().insert(number));
        }
        for (square, numbers) in tags {
            let ((x, y), numbers) = (self.corner(square), numbers.iter().map(usize::to_string));
            self.drawing.text(x + 2.0, y + 9.0, "tag halo", &numbers.collect::<Vec<_>>().join(","));
        }
    }

    /// Each goes on the first side of its icon where it covers no other.
    fn labels(&mut self) {
        const HEIGHT: f32 = 14.0;
        let grid = self.grid;
        let labelled =
            || grid.features.iter().filter_map(|it| Some((it.square, it.label.as_deref()?)));
        let icons = labelled().map(|(square, _)| self.centre(square));
        let mut taken: Vec<[f32; 4]> =
            icons.map(|(x, y)| [x - 9.0, y - 9.0, x + 9.0, y + 9.0]).collect();
        for (square, label) in labelled() {
            let ((x, y), width) = (self.centre(square), label.chars().count() as f32 * 8.0);
            let places = [
                (x + 11.0, y - HEIGHT / 2.0),
                (x - width / 2.0, y - 10.0 - HEIGHT),
                (x - width / 2.0, y + 10.0),
            ];
            let boxes = places.map(|(left, top)| [left, top, left + width, top + HEIGHT]);
            let is_free = |[left, top, right, bottom]: &&[f32; 4]| {
                *right < self.drawing.width - MARGIN
                    && taken.iter().all(|it| {
                        it[2] <= *left || it[0] >= *right || it[3] <= *top || it[1] >= *bottom
                    })
            };
            let place = *boxes.iter().find(is_free).unwrap_or(&boxes[2]);
            let (at, class) =
                if place == boxes[0] { (place[0], "label halo") } else { (x, "label halo middle") };
            self.drawing.text(at, place[3] - 3.0, class, label);
            taken.push(place);
        }
    }
}

/// About `cell` wide, and such that each of the tile's dots gets whole pixels in a PNG.
fn fitted(tile: &Bitmap, cell: f32) -> (f32, f32) {
    let width = tile.width().max(1) as f32;
    let dot = (cell * PNG_SCALE / width).round().max(1.0) / PNG_SCALE;
    (dot * width, dot * (tile.height() << u8::from(tile.is_double())) as f32)
}

fn overhang(grid: &Grid, cell: f32) -> f32 {
    if grid.hexagons { cell / 2.0 } else { 0.0 }
}

/// In place of the square with this corner. Its points reach into the columns beside it.
fn hexagon(x: f32, y: f32, size: f32) -> String {
    let (left, top, slope, half) = (x + size / 6.0, size * 2.0 / 3.0, size / 3.0, size / 2.0);
    format!(
        "M{left:.2} {y:.1}h{top:.2}l{slope:.2} {half}l-{slope:.2} {half}h-{top:.2}l-{slope:.2}-{half}z"
    )
}

fn fills_its_square(kind: &Kind) -> bool {
    [Kind::DARK, Kind::ROCK].contains(kind)
}

pub(super) fn icon(drawing: &mut Drawing, kind: &Kind, x: f32, y: f32, size: f32) {
    match kind.icon {
        Some(icon) => drawing.symbol(icon, x, y, size),
        None => {
            drawing.text(x + size / 2.0, y + size / 2.0 + 4.0, "middle strong warning", &kind.sign)
        }
    }
}

/// A small square of a terrain, around a point of the game's own tile.
pub(super) fn reveal(drawing: &mut Drawing, terrain: Terrain, (x, y): (f32, f32), cell: f32) {
    let size = cell * 0.6;
    let (left, top, scale) = (x - size / 2.0, y - size / 2.0, size / SYMBOL_SIZE);
    write!(drawing, r#"<g transform="translate({left:.1} {top:.1}) scale({scale:.3})">"#);
    paint(drawing, terrain, &format!("M0 0h{SYMBOL_SIZE}v{SYMBOL_SIZE}h-{SYMBOL_SIZE}z"));
    write!(drawing, "</g>");
}

/// Fills an outline with a terrain. Its squares are as large as a symbol, as those of the patterns are.
pub(super) fn paint(drawing: &mut Drawing, terrain: Terrain, outline: &str) {
    write!(drawing, r##"<path class="ground" fill="#{:06x}" d="{outline}"/>"##, terrain.colour);
    if let Some(pattern) = terrain.pattern {
        write!(drawing, r#"<path fill="url(#{pattern})" d="{outline}"/>"#);
    }
}
