//! The three sides of the Apple II release. They have no catalog: the program knows where things are.

use std::sync::Arc;

use winesap_disk::media::Numbering;
use winesap_research::source::{Data, Disk};

use super::code::{Code, Entry, JUMP_TABLE};

pub(super) const PAGE: usize = 256;
const SECTORS: usize = 16;

/// The last byte of the first sector, by which the game tells which disk is in the drive.
pub(super) const CHARACTER: u8 = 0x80;
pub(super) const DUNGEON: u8 = 0x81;

pub(super) struct Side {
    pub(super) disk: Arc<Disk>,
    numbering: Numbering,
}

impl Side {
    /// In the first numbering of its sectors that makes sense.
    fn of(disk: &Arc<Disk>, fits: impl Fn(&Self) -> bool) -> Option<Self> {
        let numberings = Numbering::LIKELIEST_FIRST.into_iter();
        let numberings = numberings.filter(|_| disk.sectors.has_sixteen_sectors());
        numberings.map(|numbering| Self { disk: Arc::clone(disk), numbering }).find(fits)
    }

    /// The sequel has its jump table in the same place, but other routines behind it.
    pub(super) fn boot(disk: &Arc<Disk>) -> Option<Self> {
        Self::of(disk, |side| {
            let start = side.read(4, 15, 2).map(|data| Code { data, start: JUMP_TABLE });
            let print = start.and_then(|it| it.at(it.routine(Entry::Print)?));
            print.is_some_and(|it| it.bytes.starts_with(&[0x86, 0x58, 0x84, 0x59]))
        })
    }

    pub(super) fn marked(disk: &Arc<Disk>, mark: u8) -> Option<Self> {
        Self::of(disk, |side| {
            side.read(0, 0, 1).and_then(|it| it.byte(PAGE - 1)) == Some(mark)
                && side.module(1).is_some_and(|it| it.data.find("4C ?? A6 4C ?? ?? 4C") == Some(0))
        })
    }

    /// Sectors fall, and then the tracks do. There is nothing if one of them does not decode.
    pub(super) fn read(&self, track: u8, sector: u8, count: usize) -> Option<Data> {
        let sectors = &self.disk.sectors;
        let first = usize::from(track) * SECTORS + usize::from(sector);
        let ids = (0..count).map(|step| {
            let place = first.checked_sub(step).filter(|_| usize::from(sector) < SECTORS)?;
            let id = sectors.at(self.numbering, place / SECTORS, place % SECTORS)?;
            sectors.is_readable(id).then_some(id)
        });
        Some(self.disk.data(ids.collect::<Option<_>>()?))
    }

    /// Code that is loaded during the game is stored with all its bits flipped.
    pub(super) fn code(&self, track: u8, sector: u8, count: usize, start: usize) -> Option<Code> {
        let data = self.read(track, sector, count)?;
        Some(Code { data: data.replaced(data.bytes.iter().map(|byte| !byte).collect()), start })
    }

    /// What walks the city or the dungeons.
    pub(super) fn module(&self, pages: usize) -> Option<Code> {
        self.code(2, 1, pages, super::MODULE)
    }

    /// The part that stays in memory, on either side of the screen.
    pub(super) fn program(&self) -> Option<Code> {
        let low = self.read(4, 15, 0x18)?;
        let parts = [low.clone(), low.replaced(vec![0; 0x2000]), self.read(18, 15, 0x66)?];
        Some(Code { data: Data::joined(&parts), start: JUMP_TABLE })
    }

    /// The title's program and its first pictures. Every second byte has a key, which counts from 1
    /// to 5, then from 1 to 6, and so on.
    pub(super) fn title(&self) -> Option<Code> {
        let data =
            Data::joined(&[self.read(7, 15, 16)?, self.read(8, 15, 16)?, self.read(9, 15, 8)?]);
        let mut bytes = data.bytes.to_vec();
        let keys = (5..=u8::MAX).flat_map(|last| 1..=last);
        bytes.iter_mut().step_by(2).zip(keys).for_each(|(byte, key)| *byte ^= key);
        Some(Code { data: data.replaced(bytes), start: 0x4000 })
    }
}
