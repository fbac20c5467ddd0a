//! Disks and the files that hold them.
//!
//! From the outside in: a [`DiskFile`] knows where a disk came from and saves it safely, `archive`
//! unpacks gz and zip, `container` reads and updates each image format, and a [`Medium`] is what a
//! drive holds: bit streams, or blocks.

mod archive;
mod atomic;
mod blocks;
pub(crate) mod container;
mod disk_file;
mod floppy;
pub(crate) mod gcr;
pub(crate) mod sectors;
mod side_file;
mod track;

#[cfg(test)]
pub(crate) use archive::unpack;
pub(crate) use archive::{may_hold_disks, read_limited};
pub(crate) use blocks::{BLOCK_SIZE, Block, Blocks};
pub(crate) use container::{OrderHint, SectorOrder, SectorView};
pub(crate) use disk_file::{Access, DiskFile};
pub(crate) use floppy::{Floppy, QUARTER_TRACKS};
pub(crate) use track::{CYCLE_TIME, STANDARD_CELL_TIME, STANDARD_CELLS, Track};

/// A disk as a drive sees it. Clones share their data until one of them is written to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Medium {
    Floppy(Floppy),
    Blocks(Blocks),
}

impl Medium {
    pub(crate) fn write_protected(&self) -> bool {
        match self {
            Self::Floppy(floppy) => floppy.write_protected,
            Self::Blocks(blocks) => blocks.write_protected,
        }
    }

    pub(crate) fn set_write_protected(&mut self, protected: bool) {
        match self {
            Self::Floppy(floppy) => floppy.write_protected = protected,
            Self::Blocks(blocks) => blocks.write_protected = protected,
        }
    }

    /// Whether neither has been written to since one was cloned from the other. It reads no data.
    pub(crate) fn shares_all_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Floppy(a), Self::Floppy(b)) => a.changed_quarters(b).next().is_none(),
            (Self::Blocks(a), Self::Blocks(b)) => a.changed_runs(b).next().is_none(),
            _ => false,
        }
    }
}
