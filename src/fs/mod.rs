//! File systems, as far as they are needed to tell which order an image's sectors are in.
//!
//! Each score follows a structure that spans several sectors, so it is high only in the right order.

use crate::media::gcr::Sector;
use crate::media::{SectorOrder, SectorView};

/// A [`crate::media::Scorer`] that knows DOS 3.2 and 3.3, ProDOS and Pascal.
pub(crate) fn structure_score(disk: &SectorView<'_>) -> u32 {
    dos_score(disk) + prodos_score(disk) + pascal_score(disk)
}

/// The length of the catalog's chain. In the wrong order it ends after two sectors.
fn dos_score(disk: &SectorView<'_>) -> u32 {
    const VTOC_TRACK: usize = 17;
    const PAIRS_PER_LIST: usize = 0x27;
    const TRACKS_PER_DISK: usize = 0x34;
    const SECTORS_PER_TRACK: usize = 0x35;

    let mut sector = disk.logical(SectorOrder::Dos, VTOC_TRACK, 0);
    // DOS ignores these fields, so real disks have some of them wrong.
    let signs = [
        sector[PAIRS_PER_LIST] == 122,
        (35..=40).contains(&sector[TRACKS_PER_DISK]),
        matches!(sector[SECTORS_PER_TRACK], 13 | 16),
        usize::from(sector[1]) == VTOC_TRACK,
    ];
    if signs.into_iter().filter(|&sign| sign).count() < 2 {
        return 0;
    }
    let mut visited = Vec::new();
    while let link @ (1..40, 0..16) = (usize::from(sector[1]), usize::from(sector[2]))
        && !visited.contains(&link)
    {
        visited.push(link);
        sector = disk.logical(SectorOrder::Dos, link.0, link.1);
    }
    visited.len() as u32
}

fn half_block(disk: &SectorView<'_>, block: usize) -> Sector {
    disk.logical(SectorOrder::Prodos, block / 8, block % 8 * 2)
}

fn word(sector: &Sector, at: usize) -> usize {
    usize::from(u16::from_le_bytes([sector[at], sector[at + 1]]))
}

/// The volume directory's header in block 2, and its blocks that point back to the one before.
fn prodos_score(disk: &SectorView<'_>) -> u32 {
    const ENTRY_LENGTH: usize = 0x23;

    let (mut block, mut sector) = (2, half_block(disk, 2));
    let is_volume_header = sector[4] > 0xF0 && sector[ENTRY_LENGTH] == 0x27;
    if word(&sector, 0) != 0 || !is_volume_header {
        return 0;
    }
    let mut score = 8;
    for _ in 0..8 {
        let next = word(&sector, 2);
        sector = half_block(disk, next);
        if next == 0 || word(&sector, 0) != block {
            break;
        }
        (block, score) = (next, score + 2);
    }
    score
}

/// The directory's header in block 2: it spans blocks 0 to 5 and has a name of up to 7 letters.
fn pascal_score(disk: &SectorView<'_>) -> u32 {
    let sector = half_block(disk, 2);
    let is_header =
        word(&sector, 0) == 0 && matches!(word(&sector, 2), 6 | 10) && word(&sector, 4) & 0x0F == 0;
    let name = sector[7..14].get(..usize::from(sector[6])).unwrap_or_default();
    if is_header && !name.is_empty() && name.iter().all(u8::is_ascii_graphic) { 12 } else { 0 }
}
