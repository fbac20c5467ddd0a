//! The four sides, which have no files, and the programs on them.

use std::sync::Arc;

use winesap_disk::media::Numbering;
use winesap_research::source::{Data, Disk, TrackOrder};

use super::area::Area;

pub(super) const PAGE: usize = 256;
const SECTORS: usize = 35 * 16;

/// For each side, its number of areas and what is lost without it.
const CONTENTS: [(usize, &str); 4] = [
    (0, "the items, the spells, the font and the title"),
    (14, "the towns, their caves, the shops and the characters"),
    (20, "the outdoor sectors"),
    (21, "the castles and the dungeons"),
];

/// The game names a piece of data by its last sector, since it reads backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sector {
    /// 0 is side A.
    pub(super) side: u8,
    pub(super) index: usize,
}

/// Code, and the address that it is loaded at.
pub(super) struct Program {
    pub(super) data: Data,
    pub(super) start: usize,
}

struct Side {
    disk: Arc<Disk>,
    data: Data,
    /// By index.
    is_readable: Vec<bool>,
    areas: Vec<Area>,
}

#[derive(Default)]
pub(super) struct Sides([Option<Side>; 4]);

impl Sector {
    pub(super) const fn new(side: u8, track: u8, sector: u8) -> Self {
        Self { side, index: track as usize * 16 + sector as usize }
    }

    pub(super) fn back(self, count: usize) -> Self {
        Self { index: self.index.checked_sub(count).unwrap_or(SECTORS), ..self }
    }

    pub(super) fn letter(self) -> char {
        if self.side < 4 { (b'A' + self.side).into() } else { '?' }
    }
}

impl Program {
    pub(super) fn at(&self, address: usize) -> Option<Data> {
        self.data.starting_at(address.checked_sub(self.start)?)
    }

    pub(super) fn byte(&self, address: usize) -> Option<u8> {
        self.data.byte(address.checked_sub(self.start)?)
    }

    /// From two lists, with the low bytes and the high ones.
    pub(super) fn split_word(&self, [low, high]: [usize; 2], index: usize) -> Option<usize> {
        Some(u16::from_le_bytes([self.byte(low + index)?, self.byte(high + index)?]).into())
    }

    /// The addresses at these offsets of a piece of code.
    pub(super) fn operands<const COUNT: usize>(
        &self,
        pattern: &str,
        offsets: [usize; COUNT],
    ) -> Option<[usize; COUNT]> {
        let at = self.data.find(pattern)?;
        let words: Option<Vec<usize>> = offsets.iter().map(|it| self.data.word(at + it)).collect();
        words?.try_into().ok()
    }
}

impl Side {
    /// With its number. Nothing says in which order an image has its sectors, so each is tried.
    fn of(disk: &Arc<Disk>) -> Option<(usize, Self)> {
        if !disk.sectors.has_sixteen_sectors() || disk.sectors.sector_count() < SECTORS {
            return None;
        }
        let sectors = || disk.sectors.ids().map(|id| disk.sectors.sector(id));
        let is_program = sectors().any(|it| is_jump_table(it));
        if !is_program && !sectors().any(Area::is_header) {
            return None;
        }
        let readings = Numbering::LIKELIEST_FIRST.into_iter().rev().filter_map(|numbering| {
            let order = TrackOrder { numbering, descending: false };
            let ids: Vec<_> = (0..35).flat_map(|track| disk.track(track, order)).collect();
            let is_readable: Vec<bool> =
                ids.iter().map(|&id| disk.sectors.is_readable(id)).collect();
            let data = disk.data(ids);
            let areas = Area::all_in(&data, &is_readable);
            let number =
                if is_program && has_main_program(&data) { 0 } else { areas.first()?.last.side };
            Some((number.into(), Self { disk: Arc::clone(disk), data, is_readable, areas }))
        });
        readings.max_by_key(|(number, side)| (*number == 0, side.areas.len()))
    }
}

/// As the game calls it when it asks for it.
pub(super) fn name_of(disk: &Arc<Disk>) -> Option<String> {
    Some(format!("disk {}", ('A'..='D').nth(Side::of(disk)?.0)?))
}

/// The main program starts with over forty jumps.
fn is_jump_table(sector: &[u8]) -> bool {
    sector.chunks_exact(3).take(40).all(|it| it[0] == 0x4C && (0x08..0x20).contains(&it[2]))
}

/// One of the jumps leads to the code that looks up an item, which tells the two lists apart.
fn has_main_program(data: &Data) -> bool {
    let start = Sector::new(0, 3, 8).index * PAGE;
    let target = data.word(start + 0x70).and_then(|it| it.checked_sub(0x800));
    let code = target.and_then(|it| data.slice(start + it..start + it + 9));
    code.is_some_and(|it| it.find("C9 ?? B0 ?? AA A9 ?? 85 1D").is_some())
}

impl Sides {
    /// Of two copies of a side, the one with more areas is taken, or else the first.
    pub(super) fn among(disks: &[Arc<Disk>]) -> Option<Self> {
        let mut sides = Self::default();
        for (number, side) in disks.iter().filter_map(Side::of) {
            if sides.0[number].as_ref().is_none_or(|it| it.areas.len() < side.areas.len()) {
                sides.0[number] = Some(side);
            }
        }
        sides.0.iter().any(Option::is_some).then_some(sides)
    }

    pub(super) fn gaps(&self) -> Vec<String> {
        let gap = |((side, (count, contents)), letter): ((&Option<Side>, _), char)| match side {
            None => Some(format!("Side {letter} is missing, and with it {contents}.")),
            Some(side) if side.areas.len() < count => Some(format!(
                "Only {} of the {count} maps of side {letter} were found in {}. It is damaged, or a version that is not known.",
                side.areas.len(),
                side.disk.name
            )),
            Some(_) => None,
        };
        self.0.iter().zip(CONTENTS).zip('A'..).filter_map(gap).collect()
    }

    pub(super) fn has(&self, side: u8) -> bool {
        matches!(self.0.get(usize::from(side)), Some(Some(_)))
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = &Area> {
        self.0.iter().flatten().flat_map(|side| &side.areas)
    }

    /// The sectors that end with `last`, if all of them decode.
    pub(super) fn read(&self, last: Sector, count: usize) -> Option<Data> {
        let side = self.0.get(usize::from(last.side))?.as_ref()?;
        let (first, end) = ((last.index + 1).checked_sub(count)?, last.index + 1);
        let is_whole = side.is_readable.get(first..end)?.iter().all(|&it| it);
        side.data.slice(first * PAGE..end * PAGE).filter(|_| is_whole)
    }

    /// From the first side that has it whole.
    pub(super) fn program(&self, (last, count, start, copies): Part) -> Option<Program> {
        let data = (last.side..last.side + copies)
            .find_map(|side| self.read(Sector { side, ..last }, count))?;
        Some(Program { data, start })
    }

    /// The gap for data that cannot be found, unless it is only that its side is missing.
    pub(super) fn lacks(&self, (last, _, _, copies): Part, what: &str) -> Option<String> {
        (last.side..last.side + copies)
            .any(|side| self.has(side))
            .then(|| format!("The {what} are left out, since their data is damaged or of a version that is not known."))
    }
}

/// A last sector, a number of sectors, an address, and how many sides in a row have a copy.
pub(super) type Part = (Sector, usize, usize, u8);

pub(super) const STARTUP: Part = (Sector::new(0, 0, 15), 6, 0x9000, 1);
pub(super) const LIGHT_ITEMS: Part = (Sector::new(0, 3, 7), 8, 0xAE00, 1);
pub(super) const MAIN: Part = (Sector::new(0, 4, 15), 24, 0x0800, 1);
pub(super) const SHEET: Part = (Sector::new(0, 7, 15), 43, 0xD500, 1);
pub(super) const OTHER_ITEMS: Part = (Sector::new(0, 8, 15), 16, 0xD000, 1);
pub(super) const SPELLS: Part = (Sector::new(0, 9, 3), 1, 0x0200, 1);
pub(super) const MESSAGES: Part = (Sector::new(0, 9, 6), 3, 0xAB00, 1);
pub(super) const DEFEAT: Part = (Sector::new(1, 4, 15), 1, 0x6100, 1);
pub(super) const ROSTER: Part = (Sector::new(1, 5, 8), 9, 0x4000, 1);
pub(super) const INN: Part = (Sector::new(1, 6, 15), 23, 0x4900, 1);
pub(super) const TOWN: Part = (Sector::new(1, 8, 15), 32, 0x4000, 1);
pub(super) const COMBAT: Part = (Sector::new(1, 16, 15), 62, 0x2000, 3);
pub(super) const ENCOUNTER: Part = (Sector::new(1, 19, 15), 32, 0x4000, 3);
pub(super) const SEARCH: Part = (Sector::new(1, 20, 11), 12, 0x4000, 3);
pub(super) const CONTAINERS: Part = (Sector::new(1, 21, 15), 20, 0x4C00, 3);
