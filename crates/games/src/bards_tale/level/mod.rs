//! The record of a dungeon level: walls, flags, lists of special squares, and messages.

mod specials;

use std::ops::Range;

use specials::Specials;
use winesap_research::map::{FirstRow, Grid, Kind, Map, Shape, Side, Square, Wall};
use winesap_research::source::{Data, Location};

use crate::search::{padded, text_of};

/// It ends a string, in which a zero breaks a line.
const END_OF_TEXT: u8 = 0xDC;

pub(super) const SIZE: usize = 0x800;
const SIDE: usize = 22;
const EMPTY: u8 = 0xFF;

pub(super) const FLAGS: usize = 0x200;
const FLOORS: Range<usize> = 0x400..0x408;
const NO_TELEPORT: usize = 0x408;
const DIFFICULTY: usize = 0x410;
const NO_PHASE_DOOR: usize = 0x411;
const WALL_ART: usize = 0x412;
pub(super) const ENTRANCE: usize = 0x413;
const CLIMBS: usize = 0x415;
const NAME: Range<usize> = 0x416..0x420;
const TEXT: usize = 0x520;
/// Where the Apple and the C64 load a level, which the addresses of messages count on in every release.
pub(super) const LOAD_ADDRESS: usize = 0xF800;

const TOWARD_ENTRANCE: u8 = 0x01;
pub(super) const AWAY_FROM_ENTRANCE: u8 = 0x02;
const IS_LISTED: u8 = 0x04;

/// The lists of squares: the kind, the offset, the count of slots, and the offset of a second list
/// that says more about each slot.
const LISTS: [(Kind, usize, usize, Option<usize>); 10] = [
    (Kind::EVENT, 0x420, 8, Some(0x430)),
    (Kind::ANTI_MAGIC, 0x440, 16, None),
    (Kind::TELEPORT, 0x460, 8, Some(0x470)),
    (Kind::SPINNER, 0x480, 8, None),
    (Kind::SMOKE, 0x490, 8, None),
    (Kind::DRAIN, 0x4A0, 16, None),
    (Kind::REGENERATION, 0x4C0, 8, None),
    (Kind::STASIS, 0x4D0, 8, None),
    (Kind::MESSAGE, 0x4E0, 8, Some(MESSAGE_ADDRESSES)),
    (Kind::FIGHT, 0x4F0, 8, Some(0x500)),
];
const MESSAGE_ADDRESSES: usize = 0x510;

/// With or without a load address, and perhaps without its last unused bytes.
pub(super) fn could_be_one(size: usize) -> bool {
    (TEXT..SIZE + 256).contains(&size)
}

pub(crate) struct Level<'a> {
    data: &'a Data,
    start: usize,
    bytes: [u8; SIZE],
}

fn square_in(pair: &[u8]) -> Option<Square> {
    let (y, x) = (usize::from(pair[0]), usize::from(pair[1]));
    (x < SIDE && y < SIDE).then_some(Square { x, y })
}

/// By its place among the walls or the flags.
pub(super) fn square_at(index: usize) -> Option<Square> {
    (index < SIDE * SIDE).then_some(Square { x: index % SIDE, y: index / SIDE })
}

pub(super) fn wall(sides: u8, side: Side) -> Wall {
    let shift = match side {
        Side::North => 0,
        Side::South => 2,
        Side::East => 4,
        Side::West => 6,
    };
    Wall::from_low_bits(sides >> shift)
}

/// The levels of the dungeon count up, and then the slots are empty. A name follows.
fn has_header(record: &[u8]) -> bool {
    let (Some(floors), Some(name)) = (record.get(FLOORS), record.get(NAME)) else { return false };
    // This runs at every byte of every disk, and few get past these two.
    if floors[0] >= 0x40 || name[0] < 0xA0 {
        return false;
    }
    let count = floors.iter().take_while(|&&floor| floor < 0x40).count();
    floors[count..].iter().all(|&floor| floor == EMPTY)
        && floors[..count].is_sorted_by(|a, b| a < b)
        && name
            .iter()
            .position(|&byte| byte == END_OF_TEXT)
            .is_some_and(|end| name[..end].iter().all(|&it| it >= 0xA0))
}

impl<'a> Level<'a> {
    pub(crate) fn at(data: &'a Data, start: usize) -> Self {
        Self { data, start, bytes: padded(&data.bytes, start) }
    }

    /// Every level that lies anywhere in the data.
    pub(super) fn find(data: &'a Data) -> impl Iterator<Item = Self> {
        let mut next = 0;
        (0..data.bytes.len().saturating_sub(TEXT - 1)).filter_map(move |start| {
            let might_be = start >= next && has_header(&data.bytes[start..]);
            let level = might_be.then(|| Self::at(data, start)).filter(Self::is_plausible)?;
            next = start + TEXT;
            Some(level)
        })
    }

    pub(super) fn is_plausible(&self) -> bool {
        let slots =
            || LISTS.iter().flat_map(|&(_, at, count, _)| self.bytes[at..].chunks(2).take(count));
        let is_foreign = |pair: &&[u8]| **pair != [EMPTY; 2] && square_in(pair).is_none();
        has_header(&self.bytes)
            && slots().filter(is_foreign).count() <= 8
            && self.walls().agreement() > 0.6
    }

    fn floors(&self) -> Vec<usize> {
        self.bytes[FLOORS]
            .iter()
            .take_while(|&&floor| floor != EMPTY)
            .map(|&floor| floor.into())
            .collect()
    }

    /// A level knows the numbers of its dungeon, but not which of them is its own.
    pub(super) fn may_be(&self, number: usize) -> bool {
        self.floors().contains(&number)
    }

    pub(super) fn walls(&self) -> Grid {
        Grid::new(SIDE, SIDE, FirstRow::South)
            .with_walls(true, |square, side| wall(self.bytes[SIDE * square.y + square.x], side))
    }

    fn locate(&self, offset: usize) -> Location {
        self.data.locate(self.start + offset)
    }

    /// Only the first level of a dungeon has one.
    fn entrance(&self) -> Option<Square> {
        let [y, x] = [0, 1].map(|at| usize::from(self.bytes[ENTRANCE + at]));
        (x + y > 0 && x.max(y) < super::city::SIDE).then_some(Square { x, y })
    }

    pub(crate) fn decode(&self, number: Option<usize>) -> Map {
        let floors = self.floors();
        let number = number.or(self.entrance().and(floors.first().copied()));
        let floor = floors.iter().position(|&floor| Some(floor) == number);

        let id = number.map_or(format!("at-{:x}", self.start), |number| number.to_string());
        let specials = Specials::of(self, &id, floor);

        let name = self.bytes[NAME].split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default();
        let leftovers = specials.leftovers();
        let grid = Grid { features: specials.features, ..self.walls() };
        let mut map = Map::new(
            id,
            text_of(name).trim().replace('\n', " "),
            self.locate(0),
            Shape::Grid(grid),
        );
        (map.findings, map.leftovers) = (specials.findings, leftovers);
        map.fact("dungeon_levels", floors);
        map.fact("direction", if self.bytes[CLIMBS] == 0 { "descends" } else { "climbs" });
        map.fact("difficulty", self.bytes[DIFFICULTY]);
        map.fact("wall_art", self.bytes[WALL_ART]);
        map.fact("phase_door", self.bytes[NO_PHASE_DOOR] == 0);
        if let Some(floor) = floor {
            map.fact("teleport_spell", self.bytes[NO_TELEPORT + floor] != EMPTY);
        }
        map
    }
}
