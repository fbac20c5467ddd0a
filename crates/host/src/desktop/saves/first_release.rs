//! Taking in the slots and the visited squares that the first release stored, in a folder under
//! `games` that is named after the boot disk's path. Those files stay as they are.

use std::path::{Path, PathBuf};

use anyhow::Result;
use chrono::{DateTime, Utc};
use winesap_disk::fs::structure_score;
use winesap_files::history::{DiskId, Kind, NewEntry, Store, StoredPath, folder_name, take_turn};
use winesap_files::{DiskFile, Place, split_source};
use winesap_machine::state::State;
use winesap_session::companion::Visited;

use super::snapshot::FileRecord;
use super::{companion, snapshot};
use crate::disk_files::Finder;
use crate::state_file;

/// Whether there is anything to carry over for this disk.
pub(super) fn has_old_saves(place: &Place) -> bool {
    !folders(&place.file.store, Some(place)).is_empty()
}

/// Adds to `game` what has not been taken in yet. A file that cannot be read gets a note.
pub(super) fn carry_over(
    store: &Store,
    game: &DiskId,
    place: Option<&Place>,
    notes: &mut Vec<String>,
) -> Result<()> {
    for folder in folders(store, place) {
        let _turn = take_turn(&store.folder(game)?.join("carrying-over"))?;
        let key = name_of(&folder);
        let done = store.index()?.carried_over.get(&key).copied();
        let mut files = files_in(&folder);
        files.retain(|(time, _)| Some(time.timestamp_micros()) > done);
        let name = place.map_or("no disk".to_owned(), Place::name);
        for (time, path) in &files {
            let unreadable = |error| format!("{error:#}. It is not carried over.");
            if let Some(kind) = kind_of(path) {
                let Ok(state) = state_file::read(path).map_err(|it| notes.push(unreadable(it)))
                else {
                    continue;
                };
                let entry = NewEntry {
                    time: time.timestamp(),
                    resumes: kind == Kind::End,
                    ..NewEntry::now(kind, &name, &[])
                };
                snapshot::add(store, game, &state, &records_of(&state), entry)?;
            } else if path.ends_with("visited.json") {
                match companion::read_file::<Visited>(path) {
                    Ok(visited) => companion::add(store, game, &visited)?,
                    Err(error) => notes.push(unreadable(error)),
                }
            }
        }
        if let Some((time, _)) = files.last() {
            store.change_index(|index| {
                Ok(index.carried_over.insert(key, time.timestamp_micros()))
            })?;
        }
    }
    Ok(())
}

/// The disk's own folder, and those that it had before the folders above it were renamed.
fn folders(store: &Store, place: Option<&Place>) -> Vec<PathBuf> {
    let Ok(games) = store.data_folder().map(|data| data.join("games")) else { return Vec::new() };
    let Some(place) = place else {
        return Vec::from_iter(
            Some(games.join("no-disk")).filter(|it| winesap_files::is_folder(it)),
        );
    };
    let colon = if place.member.is_empty() { "" } else { ":" };
    let own = folder_name(
        &place.name(),
        format!("{}{colon}{}", place.file.path().display(), place.member),
    );
    let (stem, hash) = own.rsplit_once('-').unwrap_or_default();
    let taken = store.index().unwrap_or_default().carried_over;
    let is_ours = |folder: &PathBuf| {
        let name = name_of(folder);
        // The name is that of a link, if the game was started by one.
        name.rsplit_once('-').is_some_and(|(other_stem, other_hash)| {
            other_hash == hash
                || (other_stem == stem && !taken.contains_key(&name) && is_orphan_of(folder, place))
        })
    };
    winesap_files::list(&games).into_iter().flatten().filter(is_ours).collect()
}

/// Whether the folder's game is gone from its path, and looks like this one.
fn is_orphan_of(folder: &Path, place: &Place) -> bool {
    let check = || {
        let files = files_in(folder);
        let state = files.iter().rev().find_map(|(_, path)| state_file::read(path).ok())?;
        let (disk, medium) = state.media().next()?;
        if winesap_files::exists(&split_source(disk.source.as_ref()?.as_ref()).0) {
            return None;
        }
        let disks =
            DiskFile::open(&place.file.path(), None, structure_score, &mut Vec::new()).ok()?;
        Some(Finder::may_be(disks.iter().find(|it| it.place.member == place.member)?, &medium))
    };
    check() == Some(true)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The oldest first.
fn files_in(folder: &Path) -> Vec<(DateTime<Utc>, PathBuf)> {
    let entries = winesap_files::list(folder).into_iter().flatten();
    let timed =
        entries.filter_map(|it| Some((winesap_files::metadata(&it).ok()?.modified.into(), it)));
    let mut files: Vec<_> = timed.collect();
    files.sort();
    files
}

fn kind_of(path: &Path) -> Option<Kind> {
    match name_of(path).strip_suffix(".state")? {
        "undo" => Some(Kind::BeforeLoad),
        "resume" => Some(Kind::End),
        slot => slot.strip_prefix("slot-")?.parse().ok().map(Kind::Slot),
    }
}

fn records_of(state: &State) -> Vec<FileRecord> {
    let record = |disk: &winesap_machine::state::StateDisk| {
        // The file may be gone, so the name must tell where its member begins.
        let source = disk.source.as_deref().unwrap_or_default();
        let member = disk.name.split_once(':').map(|(_, member)| member);
        let split = member.and_then(|it| Some((source.strip_suffix(it)?.strip_suffix(':')?, it)));
        let (path, member) = split.unwrap_or((source, ""));
        FileRecord {
            id: None,
            path: StoredPath::of(path.as_ref()),
            member: member.to_owned(),
            digest: None,
        }
    };
    state.disks.iter().map(record).collect()
}
