//! What the player does with the drives.

use std::path::PathBuf;

use anyhow::{Context, Result};
use winesap_files::folder_of;
use winesap_machine::Bay;
use winesap_session::{are_of_one_set, boot_order};

use crate::games::{images_in, name_of};
use crate::{Session, disk_files};

/// A program's attempt to write to a protected disk. Play continues until the player answers, since
/// many programs only test the write protection.
pub struct Refusal {
    /// A sentence.
    pub cause: String,
    /// Where the write would go, if it is allowed.
    pub target: &'static str,
}

impl Refusal {
    pub fn of(session: &Session) -> Option<Self> {
        let (index, files) = (session.refused_disk()?, &session.host.files);
        let target = if files.needs_copy(index) { "a copy" } else { "the disk" };
        Some(Self { cause: files.protection(index), target })
    }

    pub(crate) fn question(&self) -> String {
        let Self { cause, target } = self;
        format!("{cause} F2 goes back and saves to {target}. Shift+F2 leaves it protected.")
    }
}

/// Returns what to tell the player.
pub(super) fn insert(session: &mut Session, index: usize, drive: usize, boots: bool) -> String {
    let Session { machine, disks, .. } = session;
    // Only drive 1 can boot.
    let bay = disks.disks()[index].bay_for(if boots { 0 } else { drive });
    let has_card = boots || machine.slots().has(bay);
    let advice = if has_card { "" } else { " Its card works from the next Ctrl+Shift+F2." };
    let feedback = format!("{} is in {}.{advice}", disks.disks()[index].name, bay_name(bay));
    if boots {
        session.boot(index);
    } else {
        session.insert(index, drive);
    }
    feedback
}

pub(super) fn eject(session: &mut Session, drive: usize) -> String {
    session.eject_drive(drive);
    format!("Drive {} is empty.", drive + 1)
}

pub(super) fn toggle_protection(session: &mut Session, index: usize) {
    let protects = !session.disks.disks()[index].write_protected();
    disk_files::set_protection(session, index, protects);
}

pub(super) fn turn_over(session: &mut Session, drive: usize) -> Result<String> {
    let side = next_side(session, drive).context("This drive holds no disk with another side")?;
    let index = disk_files::open(session, &side)?;
    Ok(insert(session, index, drive, false))
}

/// The side after the one in a drive, from the disks in use and those beside it. After the last
/// comes the first.
fn next_side(session: &Session, drive: usize) -> Option<PathBuf> {
    let files = &session.host.files;
    let current = &files[session.disks.index_in(session.disks.bay_of_drive(drive))?];
    let beside = images_in(folder_of(&current.place.file.path())).0;
    let beside =
        beside.into_iter().filter(|path| files.iter().all(|it| it.place.file.path() != *path));
    let in_use = files.iter().map(|file| (file.name.clone(), file.place.source()));
    let mut sides: Vec<_> = in_use.chain(beside.map(|path| (name_of(&path), path))).collect();
    sides.retain(|(name, _)| *name != current.name && are_of_one_set(name, &current.name));
    sides.sort_by_cached_key(|(name, _)| boot_order(name));
    let later = sides.iter().find(|(name, _)| boot_order(name) > boot_order(&current.name));
    later.or(sides.first()).map(|(_, source)| source.clone())
}

pub fn bay_name(bay: Bay) -> String {
    match bay {
        Bay::Floppy(drive) => format!("drive {}", drive + 1),
        Bay::Blocks(drive) => format!("hard {}", drive + 1),
    }
}
