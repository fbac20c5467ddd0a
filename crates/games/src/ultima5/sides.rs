//! Recognises the eight sides, and reads their files and their last tracks.

use std::ops::RangeInclusive;

use winesap_disk::media::Numbering;
use winesap_research::source::{Data, File, TrackOrder};

use super::program::Program;

const BLOCK: usize = 512;
const TRACK: usize = 8 * BLOCK;
const FLOPPY: RangeInclusive<usize> = 35 * TRACK..=40 * TRACK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Program,
    Britannia,
    Underworld,
    Dungeon,
    Dwelling,
    Castle,
    Keep,
    Towne,
}

impl Side {
    pub(super) const WORLDS: [Self; 2] = [Self::Britannia, Self::Underworld];
    /// Each has eight places, which are numbered in this order.
    pub(super) const TOWNS: [Self; 4] = [Self::Towne, Self::Dwelling, Self::Castle, Self::Keep];
}

/// A side has its main program, and one of the files after it. The first that fits is meant. Last
/// comes what the side holds.
const MARKS: [(Side, &str, [&str; 2], &str); 8] = [
    (Side::Program, "MAIN.SUBS", ["ENTER.PLAY", "U5.LOGO.RLE"], "fonts and title screens"),
    (Side::Britannia, "MAIN.OUT", ["PRTY.DATA", "ROSTER"], "surface map and saved game"),
    (Side::Underworld, "MAIN.OUT", ["BLANK.PARTY", "BLANK.ROSTER"], "map and new game"),
    (Side::Dungeon, "MAIN.DNG", ["DNG.PRECOM", "CMD.DNG"], "dungeons and rooms"),
    (Side::Dwelling, "MAIN.TWN", ["SHRINE", "STORY"], "lighthouses, huts and introduction"),
    (Side::Castle, "MAIN.TWN", ["BLACKTHORN", "DEATH"], "castles and villages"),
    (Side::Keep, "MAIN.TWN", ["VICTORY", "END"], "keeps and ending"),
    (Side::Towne, "MAIN.TWN", ["TALK.HO", "TALK.SH"], "eight towns"),
];

/// Each with its main program.
pub(super) struct Sides(Vec<(Side, File)>);

impl Sides {
    /// Of two copies of a side, the first is taken.
    pub(super) fn find(files: &[File]) -> Option<Self> {
        let mut sides = Self(Vec::new());
        for file in files {
            let mut marks = MARKS.iter().filter(|it| file.own_name().eq_ignore_ascii_case(it.1));
            let mark = marks.find(|it| it.2.iter().any(|name| file.beside(name).is_some()));
            if let Some(&(side, ..)) = mark.filter(|it| !sides.has(it.0)) {
                sides.0.push((side, file.clone()));
            }
        }
        sides.0.sort_by_key(|(side, _)| *side as u8);
        Some(sides).filter(|it| !it.0.is_empty())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(side, _)| format!("{side:?}"))
    }

    pub(super) fn missing(&self) -> Vec<String> {
        let missing = MARKS.iter().filter(|it| !self.has(it.0));
        missing
            .map(|(side, .., holds)| format!("The {side:?} side is missing, with its {holds}."))
            .collect()
    }

    pub(super) fn has(&self, side: Side) -> bool {
        self.main(side).is_some()
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.0.iter().any(|(_, main)| main.beside(name).is_some())
    }

    fn main(&self, side: Side) -> Option<&File> {
        self.0.iter().find(|it| it.0 == side).map(|it| &it.1)
    }

    pub(super) fn file_on(&self, side: Side, name: &str) -> Option<Data> {
        self.main(side)?.beside(name)?.read().ok()
    }

    /// From any side. Most programs are on several.
    pub(super) fn file(&self, name: &str) -> Option<Data> {
        self.0.iter().find_map(|(side, _)| self.file_on(*side, name))
    }

    pub(super) fn program(&self, name: &str) -> Option<Program> {
        Some(Program::new(name, self.file(name)?))
    }

    pub(super) fn tracks(&self, side: Side) -> Option<Tracks> {
        let main = self.main(side)?;
        // A hard-disk copy has a file for them, such as `TRACK2` for those from $12 on.
        let named = |digit: usize| Some((digit, main.beside(&format!("TRACK{digit:X}"))?));
        if let Some((digit, file)) = (0..16).find_map(named) {
            return Some(Tracks { data: file.read().ok()?, start: (0x10 + digit) * TRACK });
        }
        let disk = main.entry()?.0;
        let data = disk.whole(TrackOrder { numbering: Numbering::Prodos, descending: false });
        FLOPPY.contains(&data.bytes.len()).then_some(Tracks { data, start: 0 })
    }
}

/// The part of a side that the game reads by block, and not by file.
pub(super) struct Tracks {
    data: Data,
    start: usize,
}

impl Tracks {
    pub(super) fn read(&self, block: usize, size: usize) -> Option<Data> {
        let start = (block * BLOCK).checked_sub(self.start)?;
        self.data.slice(start..start + size)
    }
}
