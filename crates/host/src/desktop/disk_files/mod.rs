//! The files of a session's disks: opening them, and what each one allows.

mod saving;
mod states;

use std::collections::HashMap;
use std::ops::Index;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use saving::{SaveStatus, Saving};
pub use saving::{autosave, danger, is_busy, save, wait};
pub(crate) use saving::{
    in_background, note_rewind, return_to_originals, save_as_loaded, start_saving,
    try_in_background,
};
pub(crate) use states::{Binding, Finder, load, state_of};
use winesap_disk::fs::structure_score;
use winesap_disk::media::{Medium, OrderHint};
use winesap_files::history::{DiskId, Store};
use winesap_files::{Access, DiskFile};
use winesap_machine::Bay;
use winesap_session::script::Script;

use crate::Session;

/// Each file has the index that its disk has in the session.
#[derive(Default)]
pub struct DiskFiles {
    files: Vec<DiskFile>,
    statuses: Vec<SaveStatus>,
    /// The first disk of each source that has been opened.
    opened: HashMap<PathBuf, usize>,
    pub(crate) access: Access,
    pub(crate) order: OrderHint,
    pub store: Store,
    saving: Saving,
}

impl Index<usize> for DiskFiles {
    type Output = DiskFile;

    fn index(&self, index: usize) -> &DiskFile {
        &self.files[index]
    }
}

impl DiskFiles {
    pub(crate) fn new(access: Access, order: OrderHint) -> Self {
        Self { access, order, ..Self::default() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &DiskFile> {
        self.files.iter()
    }

    pub(crate) fn may_change_originals(&self) -> bool {
        self.access == Access::Normal
    }

    /// Whether a disk's file must stay as it is, so that its writes would go to a copy.
    pub(crate) fn needs_copy(&self, index: usize) -> bool {
        self[index].lock().is_some() || self.access == Access::ReadOnly
    }

    /// A sentence on why a protected disk takes no writes.
    pub fn protection(&self, index: usize) -> String {
        let why = self[index].lock().map(|lock| format!(" ({lock})")).unwrap_or_default();
        format!("{} is write-protected{why}.", self[index].name)
    }

    fn by_place(&self) -> HashMap<(PathBuf, String), usize> {
        self.iter().enumerate().map(|(index, file)| (file.place.key(), index)).collect()
    }
}

/// The file of the disk that the game boots from.
pub(crate) fn of_game(session: &Session) -> Option<&DiskFile> {
    session.disks.game_index().map(|index| &session.host.files[index])
}

/// Where the game on a disk has its own settings. An unknown disk stays unknown.
pub(crate) fn settings_file(session: &Session, index: usize) -> Option<PathBuf> {
    let (files, store) = (&session.host.files, &session.host.files.store);
    let file = files[index].place.file.find_in(&store.index().ok()?)?;
    store.settings_file(&DiskId { file, member: files[index].place.member.clone() }).ok()
}

/// Adds the disks in a file, and returns the index of the first. A disk that is already there is
/// not added again.
pub fn open(session: &mut Session, source: &Path) -> Result<usize> {
    let files = &session.host.files;
    if let Some(&first) = files.opened.get(source) {
        return Ok(first);
    }
    let (mut first, mut notes, known) = (None, Vec::new(), files.by_place());
    for file in DiskFile::open(source, files.order, structure_score, &mut notes)? {
        let index = known.get(&file.place.key()).copied().unwrap_or_else(|| {
            session.notices.append(&mut notes);
            add(session, file)
        });
        first = first.or(Some(index));
    }
    Ok(*session.host.files.opened.entry(source.to_owned()).or_insert(first.unwrap_or(0)))
}

/// Adds a disk whose file is made only when it is first written to.
pub(crate) fn open_deferred(session: &mut Session, path: &Path, bytes: Vec<u8>) -> Result<usize> {
    Ok(add(session, DiskFile::deferred(path, bytes, structure_score)?))
}

/// Opens the disks that a script will insert, so that a wrong name fails early and each has its
/// card from the start.
pub(crate) fn open_for_script(session: &mut Session, script: &Script) -> Result<()> {
    script.disks().try_for_each(|(line, image)| {
        open(session, image).map(drop).with_context(|| format!("{}, line {line}", script.name))
    })
}

fn add(session: &mut Session, mut file: DiskFile) -> usize {
    let medium = file.medium(session.host.files.access);
    add_holding(session, file, medium)
}

fn add_holding(session: &mut Session, file: DiskFile, medium: Medium) -> usize {
    let (files, name) = (&mut session.host.files, file.name.clone());
    files.statuses.push(SaveStatus::as_read(&medium));
    files.files.push(file);
    session.disks.add(name, medium)
}

/// Reads a disk again, after its file has been restored. What it held must have been saved.
pub(crate) fn reopen(session: &mut Session, index: usize) -> Result<()> {
    let (path, member) = session.host.files[index].place.key();
    let found = DiskFile::open(&path, session.host.files.order, structure_score, &mut Vec::new())?;
    let Some(mut file) = found.into_iter().find(|file| file.place.member == member) else {
        return Ok(());
    };
    let bay = session.disks.disks()[index].bay;
    bay.into_iter().for_each(|bay| session.eject(bay));
    let files = &mut session.host.files;
    let medium = file.medium(files.access);
    files.statuses[index] = SaveStatus::as_read(&medium);
    session.disks.replace(index, file.name.clone(), medium);
    files.files[index] = file;
    if let Some(Bay::Floppy(drive) | Bay::Blocks(drive)) = bay {
        session.insert(index, drive);
    }
    Ok(())
}

/// Covers or uncovers the notch. A disk whose file may not be written continues as a copy.
pub fn set_protection(session: &mut Session, index: usize, is_protected: bool) {
    if !is_protected && session.host.files.needs_copy(index) {
        let file = &mut session.host.files.files[index];
        file.play_on_copy();
        session.notices.push(format!("{}: writes now go to a copy.", file.name));
    }
    session.disks.set_protection(&mut session.machine, index, is_protected);
}

/// Answers a program's attempt to write to a protected disk. If that is allowed, it tries again.
pub fn answer_refusal(session: &mut Session, allows: bool) {
    let refused = session.refused_disk().filter(|_| allows);
    session.answer_refusal(refused.is_some());
    refused.into_iter().for_each(|index| set_protection(session, index, false));
}
