//! Putting the engine's files on a bootable ProDOS volume.

use anyhow::{Context, Result};

use crate::fs::{self, NewFile};
use crate::media::gcr::Coding;
use crate::media::{Geometry, SectorDisk};

const BUNDLED: &[u8] = include_bytes!("../../disks/built/rules.po");

pub(crate) fn bundled_disk() -> SectorDisk {
    SectorDisk::from_bytes(Geometry::Floppy(Coding::SixAndTwo), BUNDLED)
}

/// On a floppy the engine needs two sectors' time between one block and the next. This order of a
/// track's blocks gives it that, and reads the track in three turns.
fn reading_order(block: usize) -> usize {
    const PLACES: [usize; 8] = [0, 6, 4, 2, 3, 1, 7, 5];
    block / 8 * 8 + PLACES[block % 8]
}

fn add(disk: &mut SectorDisk, file: &NewFile<'_>) -> Result<()> {
    let volumes = fs::volumes(disk);
    let volume = volumes.first().context("the disk has no catalog")?;
    fs::put_prodos(disk, volume, file, reading_order)
}

pub(crate) fn file_on(disk: &SectorDisk, name: &str) -> Option<Vec<u8>> {
    let volumes = fs::volumes(disk);
    let entry = volumes.first()?.find(name).filter(|entry| entry.damage.is_none())?;
    Some(entry.read(disk, entry.content()))
}

pub(crate) fn replace_file(disk: &mut SectorDisk, path: &str, bytes: &[u8]) -> Result<()> {
    let volumes = fs::volumes(disk);
    let volume = volumes.first().context("the disk has no catalog")?;
    let entry = volume.find(path).with_context(|| format!("the disk has no file {path}"))?;
    fs::remove(disk, volume, entry)?;
    let (file_type, address) = (entry.file_type.parse()?, entry.address.unwrap_or(0));
    add(disk, &NewFile { path, file_type, address, bytes, modified: None })
}

#[cfg(test)]
pub(crate) fn formulas_program(listing: &[u8]) -> Result<Vec<u8>> {
    Ok(crate::applesoft::Listing::read("formulas.bas", listing)?.program.image(0x0801))
}

#[cfg(test)]
pub(crate) fn rules_disk() -> Result<SectorDisk> {
    use super::engine::{FORMULAS, TINFO};
    use crate::fs::FileType;
    let mut disk = fs::format_prodos(280, "RULES", None)?;
    for (number, block) in std::fs::read("disks/built/engine/loader")?.chunks(512).enumerate() {
        disk.block_mut(number)[..block.len()].copy_from_slice(block);
    }
    let formulas = formulas_program(&std::fs::read("disks/rules/formulas.bas")?)?;
    for (path, file_type, address, bytes) in [
        ("ENGINE", FileType::BINARY, 0x2000, std::fs::read("disks/built/engine/engine")?),
        (TINFO, FileType::BINARY, 0x113E, crate::town::Tinfo::default().to_bytes()),
        (FORMULAS, FileType::APPLESOFT, 0x0801, formulas),
    ] {
        add(&mut disk, &NewFile { path, file_type, address, bytes: &bytes, modified: None })?;
    }
    Ok(disk)
}
