//! A map's record: 256 squares as they look, 256 as they act, a header, and its events.

use std::ops::Range;

use winesap_research::map::{Side, Square, Wall};
use winesap_research::source::Data;

use super::sides::Sides;
use crate::search::padded;

pub(super) const MAPS: u8 = 60;
pub(super) const TOWNS: u8 = 5;
pub(super) const SIZE: usize = 16;
/// The first map on each of the sides B to F.
const FIRST_MAPS: [u8; 5] = [0, 5, 17, 33, 45];
/// Where the game loads a record.
const ORIGIN: usize = 0xF800;
pub(super) const FLAGS: usize = 0x100;
pub(super) const HEADER: usize = 0x200;

/// In a square's flags.
pub(super) const EVENT: u8 = 0x80;

pub(super) struct Area {
    pub(super) number: u8,
    pub(super) data: Data,
    pub(super) header: [u8; 32],
}

/// An entry in a map's list of events.
pub(super) struct Trigger {
    pub(super) square: Square,
    pub(super) script: u8,
    /// North is the high bit, and then they go clockwise.
    pub(super) facings: u8,
    pub(super) offset: usize,
}

pub(super) fn square(byte: u8) -> Square {
    Square { x: usize::from(byte & 0x0F), y: usize::from(byte >> 4) }
}

pub(super) fn kind_of(number: u8) -> &'static str {
    match number {
        0..TOWNS => "town",
        17..=32 => "cave",
        41..=44 => "plane",
        45..=54 => "dungeon",
        55.. => "castle",
        _ => "area",
    }
}

pub(super) fn id(number: u8) -> String {
    format!("{}-{number}", kind_of(number))
}

fn group(number: u8) -> usize {
    FIRST_MAPS.iter().rposition(|&first| number >= first).unwrap_or(0)
}

pub(super) fn is_outdoors(number: u8) -> bool {
    group(number) % 2 == 1
}

/// Indoors, 32 bytes that say which squares have a roof come first.
fn events_offset(number: u8) -> usize {
    HEADER + if is_outdoors(number) { 0x20 } else { 0x40 }
}

impl Area {
    pub(super) fn side(number: u8) -> char {
        char::from(b'B' + group(number) as u8)
    }

    /// Two records fill a track, and they run towards track 0.
    pub(super) fn sectors(number: u8) -> Range<usize> {
        let index = usize::from(number - FIRST_MAPS[group(number)]);
        let start = if is_outdoors(number) { 0x178 } else { 0x188 } - 8 * index;
        start..start + 8
    }

    /// It has its own number, four neighbours, and the address of its scripts.
    pub(super) fn is_header(number: u8, bytes: &[u8]) -> bool {
        let header: [u8; 0x42] = padded(bytes, 0);
        let scripts = header[events_offset(number) - HEADER + 1];
        header[0] == number
            && header[5..9].iter().all(|&neighbour| neighbour < MAPS)
            && (0xFA..=0xFC).contains(&scripts)
    }

    pub(super) fn read(sides: &Sides, number: u8) -> Option<Self> {
        let data = sides.read(Self::side(number), Self::sectors(number))?;
        let is_whole = Self::is_header(number, data.bytes.get(HEADER..)?);
        is_whole.then(|| Self { number, header: padded(&data.bytes, HEADER), data })
    }

    pub(super) fn look(&self, square: Square) -> u8 {
        self.data.byte(square.y * SIZE + square.x).unwrap_or(0)
    }

    pub(super) fn flags(&self, square: Square) -> u8 {
        self.data.byte(FLAGS + square.y * SIZE + square.x).unwrap_or(0)
    }

    pub(super) fn tile(&self, square: Square) -> u8 {
        self.look(square) & 0x1F
    }

    pub(super) fn is_closed(&self, square: Square, side: Side) -> bool {
        self.flags(square) & 0x40 >> (2 * side as u8) != 0
    }

    /// A 3 is a wall with a torch.
    pub(super) fn wall(&self, square: Square, side: Side) -> Wall {
        match self.look(square) >> (6 - 2 * side as u8) & 3 {
            0 => Wall::Open,
            2 => Wall::Door,
            _ if self.is_closed(square, side) => Wall::Solid,
            _ => Wall::Secret,
        }
    }

    pub(super) fn neighbour(&self, side: Side) -> u8 {
        self.header[5 + side as usize]
    }

    /// Such as `C2`: the outdoor area that it is, or that it lies in.
    pub(super) fn label(&self) -> Option<String> {
        let label = self.header[0x15];
        matches!((label >> 4, label & 0x0F), (0xA..=0xE, 1..=4)).then(|| format!("{label:X}"))
    }

    /// The list of events, and the scripts that follow its three zeros.
    pub(super) fn events(&self) -> Option<(Vec<Trigger>, Data)> {
        let start = events_offset(self.number);
        let scripts = self.data.word(start)?.checked_sub(ORIGIN)?;
        let list = self.data.bytes.get(start + 2..scripts)?.strip_suffix(&[0; 3])?;
        let (entries, []) = list.as_chunks() else { return None };
        let triggers = entries.iter().enumerate().map(|(index, &[place, script, facings])| {
            Trigger { square: square(place), script, facings, offset: start + 2 + 3 * index }
        });
        Some((triggers.collect(), self.data.starting_at(scripts)?))
    }
}
