//! File systems. Each reader turns a catalog into one kind of [`Volume`], whose entries say which
//! sectors hold their data, so that the rest of the program knows no file system.

mod commodore;
mod dos;
mod entry;
mod file_type;
mod pascal;
mod prodos;
mod rdos;
mod score;
mod volume;

use anyhow::{Result, bail};
use chrono::NaiveDateTime;

use crate::media::SectorDisk;
pub(crate) use dos::format as format_dos;
pub(crate) use entry::{Entry, Holds};
pub(crate) use file_type::FileType;
pub(crate) use prodos::{format as format_prodos, put as put_prodos};
pub(crate) use score::structure_score;
pub(crate) use volume::{System, Volume};

/// The boot sector of a new disk.
const NOTHING_TO_BOOT: &[u8] = include_bytes!("../../roms/built/data-disk.bin");

/// The file systems on a disk. A few disks have two, each of which leaves the other room.
pub(crate) fn volumes(disk: &SectorDisk) -> Vec<Volume> {
    let readers = [prodos::read, pascal::read, dos::read, rdos::read, commodore::read];
    readers.into_iter().filter_map(|read| read(disk)).collect()
}

pub(crate) struct NewFile<'a> {
    pub(crate) path: &'a str,
    pub(crate) file_type: FileType,
    /// The load address, or whatever else ProDOS keeps in its place.
    pub(crate) address: u16,
    pub(crate) bytes: &'a [u8],
    pub(crate) modified: Option<NaiveDateTime>,
}

/// Adds a file whose name is not taken. After an error the disk is to be thrown away.
pub(crate) fn put(disk: &mut SectorDisk, volume: &Volume, file: &NewFile<'_>) -> Result<()> {
    match writable(volume)? {
        System::Dos33 => dos::put(disk, volume, file),
        _ => put_prodos(disk, volume, file, |block| block),
    }
}

pub(crate) fn remove(disk: &mut SectorDisk, volume: &Volume, entry: &Entry) -> Result<()> {
    match writable(volume)? {
        System::Dos33 => dos::remove(disk, volume, entry),
        _ => prodos::remove(disk, volume, entry),
    }
}

fn writable(volume: &Volume) -> Result<System> {
    match (volume.system, &volume.damage[..]) {
        (System::Dos33 | System::Prodos, []) => Ok(volume.system),
        (System::Dos33 | System::Prodos, [damage, ..]) => {
            bail!("the catalog is damaged, so the disk is left alone: {damage}")
        }
        (system, _) => bail!("only DOS 3.3 and ProDOS disks can be changed, and this is {system}"),
    }
}

fn word(bytes: &[u8], at: usize) -> usize {
    usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}

fn set_word(bytes: &mut [u8], at: usize, value: usize) {
    bytes[at..at + 2].copy_from_slice(&(value as u16).to_le_bytes());
}

/// A character as it may be shown. Control characters become their Unicode pictures.
pub(crate) fn visible(ascii: u8) -> char {
    match ascii & 0x7F {
        control @ ..b' ' => char::from_u32(u32::from('␀') + u32::from(control)).unwrap_or('?'),
        0x7F => '␡',
        printable => printable.into(),
    }
}

fn name_from(bytes: &[u8]) -> String {
    bytes.iter().copied().map(visible).collect::<String>().trim_end_matches(' ').to_owned()
}

/// ProDOS and Pascal keep two digits of the year, and count from 1940.
fn date(year: usize, month: usize, day: usize) -> Option<chrono::NaiveDate> {
    let year = if year < 40 { 2000 + year } else { 1900 + year };
    chrono::NaiveDate::from_ymd_opt(year as i32, month as u32, day as u32)
}
