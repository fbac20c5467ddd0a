//! A map of squares, with thin walls between them or a tile on each.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::feature::Feature;
use super::square::{Side, Sides, Square, Wall};
use super::terrain::Tile;
use crate::picture::Bitmap;

/// The row that has `y` = 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirstRow {
    #[default]
    #[serde(rename = "north")]
    North,
    #[serde(rename = "south")]
    South,
}

/// The wall on the north or the east of a square, as it is from there and from beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub square: Square,
    pub side: Side,
    pub from_here: Wall,
    pub from_beyond: Wall,
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub first_row: FirstRow,
    /// Whether a step off one edge leads in at the other.
    pub wraps: bool,
    /// They stand in columns, and the odd ones lie half a cell lower.
    pub hexagons: bool,
    /// By `y`, then `x`. A map of tiles has none.
    pub walls: Vec<Vec<Sides>>,
    /// The sides that stop the party though they look open or like a door: barriers and locks.
    pub barred: BTreeSet<(Square, Side)>,
    /// The game's own numbers, by `y`, then `x`.
    pub tiles: Vec<Vec<u8>>,
    pub tile_kinds: BTreeMap<u8, Tile>,
    /// The game's own pictures of its tiles, all of one size.
    pub art: BTreeMap<u8, Bitmap>,
    /// The whole map as the game draws it, where a tile does not look the same on every square.
    /// `art` then gives only the legend and the size of a square.
    pub whole_art: Option<Bitmap>,
    pub features: Vec<Feature>,
}

impl Grid {
    pub fn new(width: usize, height: usize, first_row: FirstRow) -> Self {
        Self { width, height, first_row, ..Self::default() }
    }

    pub fn with_walls(mut self, wraps: bool, wall: impl Fn(Square, Side) -> Wall) -> Self {
        self.walls = self.rows_of(|square| Sides::from_fn(|side| wall(square, side)));
        Self { wraps, ..self }
    }

    /// `kind` is asked once for each number that occurs.
    pub fn with_tiles(mut self, number: impl Fn(Square) -> u8, kind: impl Fn(u8) -> Tile) -> Self {
        self.tiles = self.rows_of(number);
        for &number in self.tiles.iter().flatten() {
            self.tile_kinds.entry(number).or_insert_with(|| kind(number));
        }
        self
    }

    /// `picture` is asked once for each tile number that occurs. The map is drawn with them only
    /// if there is one for each.
    pub fn with_art(self, picture: impl Fn(u8) -> Option<Bitmap>) -> Self {
        let art = self.tile_kinds.keys().map(|&number| Some((number, picture(number)?)));
        Self { art: art.collect::<Option<_>>().unwrap_or_default(), ..self }
    }

    /// The whole map in the game's own tiles, with north at the top.
    pub fn picture(&self) -> Option<Bitmap> {
        let first = self.art.values().next().filter(|it| it.width() > 0 && it.height() > 0)?;
        let (width, height) = (first.width(), first.height());
        let mut picture = first.blank(self.width * width, self.height * height);
        let ground = self
            .squares()
            .filter_map(|it| Some((it, self.art.get(self.tiles.get(it.y)?.get(it.x)?)?)));
        let ground = ground.filter(|_| self.whole_art.is_none());
        self.whole_art.iter().for_each(|art| picture.paste((0, 0), art));
        let figures = self.features.iter().filter_map(|it| Some((it.square, it.art.as_ref()?)));
        for (square, art) in ground.chain(figures).filter(|(square, _)| self.contains(*square)) {
            picture.paste((square.x * width, self.flipped(square.y) * height), art);
        }
        Some(picture)
    }

    fn rows_of<T>(&self, value: impl Fn(Square) -> T) -> Vec<Vec<T>> {
        (0..self.height)
            .map(|y| (0..self.width).map(|x| value(Square { x, y })).collect())
            .collect()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square { x, y }))
    }

    pub fn contains(&self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    /// Turns a `y` into a row of the picture, which has north at the top, and back.
    pub fn flipped(&self, y: usize) -> usize {
        if self.first_row == FirstRow::South { self.height - 1 - y } else { y }
    }

    /// Whether it lies half a cell lower than its row.
    pub(super) fn is_lowered(&self, x: usize) -> bool {
        self.hexagons && x % 2 == 1
    }

    /// As the game's players write it.
    pub fn name_of(&self, Square { x, y }: Square) -> String {
        if self.first_row == FirstRow::South { format!("{y}N {x}E") } else { format!("x{x} y{y}") }
    }

    pub fn tile(&self, square: Square) -> Option<&Tile> {
        self.tile_kinds.get(self.tiles.get(square.y)?.get(square.x)?)
    }

    pub fn wall(&self, square: Square, side: Side) -> Wall {
        self.walls.get(square.y).map_or(Wall::Open, |row| row[square.x].on(side))
    }

    pub fn neighbour(&self, square: Square, side: Side) -> Option<Square> {
        let step = |at: usize, forward: bool, size: usize| {
            let next = if forward { at + 1 } else { at + size - 1 } % size;
            (self.wraps || (next > at) == forward && next != at).then_some(next)
        };
        let y_grows = (side == Side::North) == (self.first_row == FirstRow::South);
        Some(match side {
            Side::East | Side::West => {
                Square { x: step(square.x, side == Side::East, self.width)?, ..square }
            }
            _ => Square { y: step(square.y, y_grows, self.height)?, ..square },
        })
    }

    /// The wall on one side of a square, as it is from the square and from beyond.
    pub(super) fn both_faces(&self, square: Square, side: Side) -> (Wall, Wall) {
        let own = self.wall(square, side);
        (own, self.neighbour(square, side).map_or(own, |other| self.wall(other, side.opposite())))
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        let squares = self.squares().filter(|_| !self.walls.is_empty());
        squares.flat_map(move |square| {
            [Side::North, Side::East].map(|side| {
                let (from_here, from_beyond) = self.both_faces(square, side);
                Edge { square, side, from_here, from_beyond }
            })
        })
    }

    /// One-way walls and doors.
    pub(crate) fn uneven_edges(&self) -> impl Iterator<Item = Edge> {
        self.edges().filter(|edge| edge.from_here != edge.from_beyond)
    }

    /// The share of its walls that both neighbours see alike. In a real maze it is over 0.8.
    pub fn agreement(&self) -> f32 {
        let is_wall = |edge: &Edge| edge.from_here.max(edge.from_beyond) != Wall::Open;
        let walls = self.edges().filter(is_wall).count();
        (walls - self.uneven_edges().count()) as f32 / walls.max(1) as f32
    }
}
