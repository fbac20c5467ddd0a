//! The six sides, which have no file system, and the pieces of program on them.

use std::ops::Range;
use std::sync::Arc;

use winesap_disk::media::Numbering;
use winesap_research::source::{Data, Disk};

use super::area::{Area, MAPS};

/// The physical sectors of a track, in the order in which the game reads them.
const SECTORS: [usize; 16] = [15, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 0];
const LETTERS: [char; 6] = ['A', 'B', 'C', 'D', 'E', 'F'];
const CONTENTS: [&str; 6] = [
    "monsters, items and spells",
    "towns, shops and characters",
    "western areas",
    "caves",
    "eastern areas and elemental planes",
    "castles and dungeons",
];

/// Some sectors of a side, counted from its start, and the page of memory that they are run at.
#[derive(Clone)]
pub(super) struct Piece(pub(super) char, pub(super) Range<usize>, pub(super) usize);

pub(super) const INTERPRETER: Piece = Piece('A', 0x60..0x68, 0x10);
pub(super) const KERNEL: Piece = Piece('A', 0xA0..0xB6, 0xE0);
pub(super) const COMBAT: Piece = Piece('A', 0xD0..0x110, 0x80);
/// The first pages of auxiliary memory.
pub(super) const AUXILIARY: Piece = Piece('A', 0x70..0x86, 0);
/// What combat loads below itself. The sides B to F all have it.
pub(super) const COMBAT_WORDS: Piece = Piece('B', 0..0x10, 0x70);
pub(super) const PARTY_MENU: Piece = Piece('B', 0x160..0x168, 0x60);
pub(super) const TEMPLE: Piece = Piece('B', 0x30..0x40, 0x6F);
pub(super) const TAVERN: Piece = Piece('B', 0x40..0x50, 0x6F);
pub(super) const SMITH: Piece = Piece('B', 0x190..0x1A0, 0x6F);
pub(super) const TRAINING: Piece = Piece('B', 0x1A0..0x1AE, 0x6F);

pub(super) struct Sides([Option<Arc<Disk>>; 6]);

pub(super) struct Program {
    pub(super) data: Data,
    pub(super) origin: usize,
}

impl Sides {
    pub(super) fn among(disks: &[Arc<Disk>], gaps: &mut Vec<String>) -> Option<Self> {
        let mut sides = Self(Default::default());
        for disk in disks.iter().filter(|disk| disk.sectors.has_sixteen_sectors()) {
            let Some(index) = which_side(disk) else { continue };
            if sides.0[index].is_some() {
                gaps.push(format!(
                    "{} is a second side {}, and is left out.",
                    disk.name, LETTERS[index]
                ));
            }
            sides.0[index].get_or_insert_with(|| Arc::clone(disk));
        }
        for (letter, contents) in LETTERS.into_iter().zip(CONTENTS).filter(|it| !sides.has(it.0)) {
            gaps.push(format!("Side {letter} is missing, so there are no {contents}."));
        }
        sides.0.iter().any(Option::is_some).then_some(sides)
    }

    fn disk(&self, side: char) -> Option<&Arc<Disk>> {
        self.0[LETTERS.iter().position(|&letter| letter == side)?].as_ref()
    }

    pub(super) fn has(&self, side: char) -> bool {
        self.disk(side).is_some()
    }

    /// There is none if the side is missing, or one of the sectors does not decode.
    pub(super) fn read(&self, side: char, sectors: Range<usize>) -> Option<Data> {
        read(self.disk(side)?, sectors)
    }

    pub(super) fn program(&self, Piece(side, sectors, page): Piece) -> Option<Program> {
        Some(Program { data: self.read(side, sectors)?, origin: page << 8 })
    }

    /// Says so if a part that is on a side at hand could not be read.
    pub(super) fn expect<T>(
        &self,
        side: char,
        what: &str,
        part: Option<T>,
        gaps: &mut Vec<String>,
    ) -> Option<T> {
        if part.is_none() && self.has(side) {
            gaps.push(format!(
                "Side {side} is damaged or of an unknown version, so {what} could not be read."
            ));
        }
        part
    }
}

impl Program {
    pub(super) fn at(&self, address: usize) -> Option<Data> {
        self.data.starting_at(address.checked_sub(self.origin)?)
    }

    /// The address that stands `skip` bytes into a piece of code.
    pub(super) fn operand(&self, code: &str, skip: usize) -> Option<usize> {
        self.data.word(self.data.find(code)? + skip)
    }

    /// What that address points to.
    pub(super) fn table(&self, code: &str, skip: usize) -> Option<Data> {
        self.at(self.operand(code, skip)?)
    }

    /// What a pointer points to whose two bytes lie apart.
    pub(super) fn pointed_at(&self, low: Option<u8>, high: Option<u8>) -> Option<Data> {
        self.at(u16::from_le_bytes([low?, high?]).into())
    }
}

fn read(disk: &Arc<Disk>, sectors: Range<usize>) -> Option<Data> {
    let id = |number: usize| {
        let id = disk.sectors.at(Numbering::Physical, number / 16, SECTORS[number % 16])?;
        (!disk.sectors.unreadable().contains(&id)).then_some(id)
    };
    Some(disk.data(sectors.map(id).collect::<Option<_>>()?))
}

/// As the game calls it when it asks for it.
pub(super) fn name_of(disk: &Arc<Disk>) -> Option<String> {
    disk.sectors.has_sixteen_sectors().then_some(())?;
    Some(format!("disk {}", LETTERS[which_side(disk)?]))
}

/// The game goes by volume numbers, which many images have lost. So a side is known by its maps,
/// and side A by the instructions that run a script or unpack a monster.
fn which_side(disk: &Arc<Disk>) -> Option<usize> {
    let has_code = |sectors, code| read(disk, sectors).is_some_and(|it| it.find(code).is_some());
    if has_code(0x60..0x62, "B1 E2 F0 ?? C9 ?? B0 ?? AA CA 8E")
        || has_code(0xDD..0xE0, "B1 1B 9D 00 02 E8 C8 C0 1A")
    {
        return Some(0);
    }
    let is_there = |&number: &u8| {
        let header = Area::sectors(number).start + 2;
        read(disk, header..header + 1).is_some_and(|it| Area::is_header(number, &it.bytes))
    };
    let found: Vec<char> = (0..MAPS).filter(is_there).map(Area::side).collect();
    LETTERS.iter().position(|letter| found.iter().filter(|it| *it == letter).count() >= 2)
}
