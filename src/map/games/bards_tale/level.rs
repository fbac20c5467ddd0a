//! The record of a dungeon level: walls, flags, lists of special squares, and messages.

use std::ops::Range;

use crate::map::games::{padded, text_of};
use crate::map::grid::{FirstRow, Grid, Side, Square, Wall};
use crate::map::kind::Kind;
use crate::map::model::{Fault, Feature, Finding, Leftover, Map, Shape};
use crate::source::{Data, Location};
use crate::text::DC;

pub(super) const SIZE: usize = 0x800;
const SIDE: usize = 22;
const EMPTY: u8 = 0xFF;

const FLAGS: usize = 0x200;
const FLOORS: Range<usize> = 0x400..0x408;
const NO_TELEPORT: usize = 0x408;
const DIFFICULTY: usize = 0x410;
const NO_PHASE_DOOR: usize = 0x411;
const WALL_ART: usize = 0x412;
const ENTRANCE: usize = 0x413;
const CLIMBS: usize = 0x415;
const NAME: Range<usize> = 0x416..0x420;
const TEXT: usize = 0x520;
/// Where the C64 loads a level, which the addresses of messages count on in every release.
const LOAD_ADDRESS: usize = 0xF800;

const TOWARD_ENTRANCE: u8 = 0x01;
const AWAY_FROM_ENTRANCE: u8 = 0x02;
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

pub(super) struct Level<'a> {
    data: &'a Data,
    start: usize,
    bytes: [u8; SIZE],
}

fn square_in(pair: &[u8]) -> Option<Square> {
    let (y, x) = (usize::from(pair[0]), usize::from(pair[1]));
    (x < SIDE && y < SIDE).then_some(Square { x, y })
}

/// The levels of the dungeon count up, and then the slots are empty. A name follows.
fn has_header(record: &[u8]) -> bool {
    let (Some(floors), Some(name)) = (record.get(FLOORS), record.get(NAME)) else { return false };
    let count = floors.iter().take_while(|&&floor| floor < 0x40).count();
    count > 0
        && floors[count..].iter().all(|&floor| floor == EMPTY)
        && floors[..count].is_sorted_by(|a, b| a < b)
        && name
            .iter()
            .position(|&byte| byte == DC)
            .is_some_and(|end| name[..end].iter().all(|&it| it >= 0xA0))
}

impl<'a> Level<'a> {
    pub(super) fn at(data: &'a Data, start: usize) -> Self {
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
        Grid::new(SIDE, SIDE, FirstRow::South).with_walls(true, |square, side| {
            let shift = match side {
                Side::North => 0,
                Side::South => 2,
                Side::East => 4,
                Side::West => 6,
            };
            Wall::from_low_bits(self.bytes[SIDE * square.y + square.x] >> shift)
        })
    }

    fn locate(&self, offset: usize) -> Location {
        self.data.locate(self.start + offset)
    }

    /// Only the first level of a dungeon has one.
    fn entrance(&self) -> Option<Square> {
        let [y, x] = [0, 1].map(|at| usize::from(self.bytes[ENTRANCE + at]));
        (x + y > 0 && x.max(y) < super::city::SIDE).then_some(Square { x, y })
    }

    pub(super) fn decode(&self, number: Option<usize>) -> Map {
        let floors = self.floors();
        let number = number.or(self.entrance().and(floors.first().copied()));
        let floor = floors.iter().position(|&floor| Some(floor) == number);
        let mut decoder = Decoder {
            level: self,
            features: Vec::new(),
            findings: Vec::new(),
            live: [false; SIZE],
        };
        let id = number.map_or(format!("at-{:x}", self.start), |number| number.to_string());
        decoder.read_lists(&id);
        decoder.read_flags(&floors, floor);

        let name = self.bytes[NAME].split(|&byte| byte == DC).next().unwrap_or_default();
        let leftovers = decoder.leftovers();
        let grid = Grid { features: decoder.features, ..self.walls() };
        let mut map = Map::new(
            id,
            text_of(name).trim().replace('\n', " "),
            self.locate(0),
            Shape::Grid(grid),
        );
        (map.findings, map.leftovers) = (decoder.findings, leftovers);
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

struct Decoder<'a> {
    level: &'a Level<'a>,
    features: Vec<Feature>,
    findings: Vec<Finding>,
    /// The bytes of the messages that a square shows.
    live: [bool; SIZE],
}

impl Decoder<'_> {
    fn report(&mut self, fault: Fault, square: Option<Square>, detail: String, offset: usize) {
        self.findings.push(Finding::new(fault, square, detail, self.level.locate(offset)));
    }

    fn read_lists(&mut self, id: &str) {
        let bytes = &self.level.bytes;
        for (kind, list, count, more) in LISTS {
            for at in (list..).step_by(2).take(count).filter(|&at| bytes[at..at + 2] != [EMPTY; 2])
            {
                let Some(square) = square_in(&bytes[at..]) else {
                    let detail = format!("{} at {}N {}E", kind.name, bytes[at], bytes[at + 1]);
                    self.report(Fault::OutOfRange, None, detail, at);
                    continue;
                };
                if bytes[FLAGS + SIDE * square.y + square.x] & IS_LISTED == 0 {
                    self.report(Fault::EntryWithoutFlag, Some(square), kind.name.to_string(), at);
                }
                if self.features.iter().any(|other| other.square == square && other.kind == kind) {
                    self.report(Fault::SharedSquare, Some(square), kind.name.to_string(), at);
                }
                let mut feature = Feature::new(kind.clone(), square, self.level.locate(at));
                if let Some(more) = more {
                    feature = self.complete(feature, more + at - list, id);
                }
                self.features.push(feature);
            }
        }
    }

    /// Adds what the same slot of the second list says.
    fn complete(&mut self, feature: Feature, at: usize, id: &str) -> Feature {
        let pair = &self.level.bytes[at..at + 2];
        let fault = if feature.kind == Kind::EVENT {
            return feature.with_fact("number", pair[0]);
        } else if feature.kind == Kind::FIGHT {
            return feature.with_fact("monster", pair[0]).with_fact("count", pair[1]);
        } else if feature.kind == Kind::TELEPORT {
            match square_in(pair) {
                Some(target) => return feature.leading_to(id, Some(target)),
                None => format!("teleport to {}N {}E", pair[0], pair[1]),
            }
        } else if let Some(range) = self.message_at(at) {
            self.live[range.start..SIZE.min(range.end + 1)].fill(true);
            let place = self.level.locate(range.start);
            return feature.with_text(text_of(&self.level.bytes[range]), place);
        } else {
            format!("message at ${:02X}{:02X}", pair[1], pair[0])
        };
        self.report(Fault::OutOfRange, Some(feature.square), fault, at);
        feature
    }

    /// A release that loads its levels elsewhere shows where by the address of the first message.
    fn message_at(&self, pointer: usize) -> Option<Range<usize>> {
        let bytes = &self.level.bytes;
        let address = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let first = address(MESSAGE_ADDRESSES);
        let is_moved = first >= TEXT && first % 256 == TEXT % 256 && first < LOAD_ADDRESS;
        let start =
            address(pointer).checked_sub(if is_moved { first - TEXT } else { LOAD_ADDRESS });
        let start = start.filter(|start| (TEXT..SIZE).contains(start))?;
        Some(start..start + bytes[start..].iter().position(|&byte| byte == DC)?)
    }

    /// `floor` is this level's place among `floors`.
    fn read_flags(&mut self, floors: &[usize], floor: Option<usize>) {
        let climbs = self.level.bytes[CLIMBS] != 0;
        let (back, on) = if climbs {
            (Kind::STAIRS_DOWN, Kind::STAIRS_UP)
        } else {
            (Kind::STAIRS_UP, Kind::STAIRS_DOWN)
        };
        let down = if climbs { -1 } else { 1 };
        let flags = [
            (TOWARD_ENTRANCE, back, Some(-1)),
            (AWAY_FROM_ENTRANCE, on, Some(1)),
            (0x08, Kind::DARK, None),
            (0x10, Kind::TRAP, None),
            (0x20, Kind::PORTAL_DOWN, Some(down)),
            (0x40, Kind::PORTAL_UP, Some(-down)),
            (0x80, Kind::ENCOUNTER, None),
        ];
        for square in Grid::new(SIDE, SIDE, FirstRow::South).squares() {
            let at = FLAGS + SIDE * square.y + square.x;
            let is_set = |bit: u8| self.level.bytes[at] & bit != 0;
            let feature = |kind: &Kind| Feature::new(kind.clone(), square, self.level.locate(at));
            let is_unlisted =
                is_set(IS_LISTED) && self.features.iter().all(|it| it.square != square);
            let mut found: Vec<Feature> =
                is_unlisted.then(|| feature(&Kind::UNLISTED)).into_iter().collect();
            for (_, kind, step) in flags.iter().filter(|(bit, ..)| is_set(*bit)) {
                let target = floor.zip(*step).map(|(floor, step)| floor.checked_add_signed(step));
                found.push(match target.map(|floor| floor.map(|floor| floors.get(floor))) {
                    Some(Some(Some(level))) => feature(kind).leading_to(level, Some(square)),
                    Some(None) => feature(kind).leading_to(super::city::ID, self.level.entrance()),
                    _ => feature(kind),
                });
            }
            self.features.extend(found);
            if is_unlisted {
                self.report(Fault::FlagWithoutEntry, Some(square), "in no list".to_owned(), at);
            }
        }
    }

    /// The levels were made one after another in one buffer, so each ends with the messages of
    /// those before it.
    fn leftovers(&self) -> Vec<Leftover> {
        const SHORTEST: usize = 8;
        let bytes = &self.level.bytes;
        let is_stale = |at: &usize| {
            !self.live[*at] && matches!(bytes[*at], 0 | 0xA0..=0xFE) && bytes[*at] != DC
        };
        let ends = (TEXT..SIZE).filter(|&at| bytes[at] == DC && !self.live[at]);
        let ranges = ends.filter_map(|end| {
            let start =
                (TEXT..end).rev().take_while(is_stale).filter(|&at| bytes[at] != 0).last()?;
            (end - start >= SHORTEST).then_some(start..end)
        });
        ranges
            .map(|range| Leftover {
                at: self.level.locate(range.start),
                text: text_of(&bytes[range]),
            })
            .collect()
    }
}
