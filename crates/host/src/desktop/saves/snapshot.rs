//! A game in progress as an entry of its history: the state, and which files its disks have.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use winesap_disk::media::Medium;
use winesap_files::DiskFile;
use winesap_files::history::{
    Digest, DiskId, Index, Kind, Listed, NewEntry, Store, StoredPath, TrackedFile,
};
use winesap_machine::state::{State, StateDisk};
use winesap_machine::video::Frame;

use super::Game;
use crate::disk_files::{Binding, Finder};
use crate::{Session, disk_files};

/// The file of one of a state's disks, when the state was kept.
#[derive(Serialize, Deserialize)]
pub(super) struct FileRecord {
    /// The first release had none.
    pub(super) id: Option<String>,
    pub(super) path: StoredPath,
    pub(super) member: String,
    /// Of the disk's current file, which may have been its side file.
    pub(super) digest: Option<Digest>,
}

/// It is quick to take, and is stored in another thread.
pub(super) struct Snapshot {
    pub(super) state: State,
    files: Vec<DiskFile>,
    game: Game,
    store: Store,
}

impl Snapshot {
    pub(super) fn of(session: &Session) -> Self {
        let (state, files) = disk_files::state_of(session);
        Self { state, files, game: Game::of(session), store: session.host.files.store.clone() }
    }

    pub(super) fn keep(&self, kind: Kind, resumes: bool) -> Result<()> {
        let keep = || {
            let game = self.game.id()?;
            let ids = self.files.iter().map(|file| file.place.id()).collect::<Result<Vec<_>>>()?;
            let others = ids.iter().filter(|&id| *id != game).cloned();
            self.store.change_facts(&game, |facts| facts.played_with.extend(others))?;
            let record = |(file, id): (&DiskFile, DiskId)| FileRecord {
                id: Some(id.file),
                path: StoredPath::of(&file.place.file.path()),
                member: id.member,
                digest: file.digest(),
            };
            let records: Vec<_> = self.files.iter().zip(ids).map(record).collect();
            let name = self.game.name();
            add(
                &self.store,
                &game,
                &self.state,
                &records,
                NewEntry { resumes, ..NewEntry::now(kind, &name, &[]) },
            )
        };
        keep().context("The game in progress cannot be kept")
    }
}

pub(super) fn add(
    store: &Store,
    game: &DiskId,
    state: &State,
    records: &[FileRecord],
    entry: NewEntry<'_>,
) -> Result<()> {
    let (state, records) = (state.to_unpacked()?, serde_json::to_vec(records)?);
    store.add(game, NewEntry { parts: &[&state, &records], ..entry })
}

fn read(store: &Store, listed: &Listed) -> Result<(State, Vec<FileRecord>)> {
    let [state, records] = &store.read(listed)?[..] else { bail!("the entry holds no state") };
    Ok((State::from_unpacked(state)?, serde_json::from_slice(records)?))
}

/// What the screen showed when a state was kept.
pub fn screen_of(store: &Store, listed: &Listed) -> Result<Frame> {
    Ok(read(store, listed)?.0.machine.still_frame())
}

/// A state from the history, with the files that its disks have now.
pub struct Loadable {
    pub state: State,
    pub date: String,
    pub(super) bindings: Vec<Binding>,
    pub(super) has_game: bool,
    /// No file has changed since the state was kept.
    pub(super) is_current: bool,
}

impl Loadable {
    pub(super) fn read(listed: &Listed, session: &Session) -> Result<Self> {
        let set = &session.host.files;
        let (state, records) = read(&set.store, listed)?;
        ensure!(records.len() == state.disks.len(), "the entry is damaged");

        let has_game = listed.disk != DiskId::no_disk();
        let (mut finder, index) = (Finder::new(session), set.store.index()?);
        let mut bindings = Vec::new();
        let anchor = if has_game {
            let boot = boot_disk(&mut finder, &index, listed)?;
            let anchor = finder.file(&boot).map(|file| file.place.file.clone());
            bindings.push(boot);
            anchor
        } else {
            None
        };
        let spare = set.store.folder(&listed.disk)?.with_extension("disks");
        let anchor = anchor.unwrap_or_else(|| TrackedFile::new(&set.store, &spare, None));
        let search = Search {
            index,
            then: records.first().filter(|_| has_game),
            game: &listed.disk,
            anchor,
        };

        let media: Vec<_> = state.media().collect();
        let others = media.iter().zip(&records).skip(bindings.len());
        let find = |((disk, medium), record): (&(&StateDisk, _), _)| {
            search.find(&mut finder, record, &disk.name, medium)
        };
        let found: Vec<_> = others.clone().map(find).collect();
        for (found, ((disk, medium), _)) in found.into_iter().zip(others) {
            let found = found.or_else(|| finder.take_last_if_alike(medium));
            bindings.push(found.unwrap_or_else(|| finder.missing(&search.anchor, &disk.name)));
        }
        let is_current =
            bindings.iter().zip(&records).zip(&media).all(|((binding, record), (_, medium))| {
                finder
                    .file(binding)
                    .is_none_or(|file| file.digest() == record.digest || file.saver().holds(medium))
            });
        Ok(Self { state, date: listed.entry.date(), bindings, has_game, is_current })
    }
}

/// The disk whose entry it is or, if that has been displaced, the one that is there now.
fn boot_disk(finder: &mut Finder<'_>, index: &Index, listed: &Listed) -> Result<Binding> {
    let (set, DiskId { file, member }) = (finder.set, &listed.disk);
    let is_it = |it: &DiskFile| {
        it.place.member == *member && it.place.file.find_in(index).as_ref() == Some(file)
    };
    let open = set.iter().position(is_it);
    let near = set.iter().next().map(|file| file.place.file.path()).unwrap_or_default();
    let path = index.locate(file, winesap_files::folder_of(&near));
    let path = path.or_else(|| index.last_path(file).map(Path::to_owned));
    let found =
        open.and_then(|open| finder.take(open)).or_else(|| finder.take_at(&path?, member, None));
    found.with_context(|| {
        format!("{}, which this game boots from, is not where it was", listed.entry.name)
    })
}

/// Looks for a game's other disks.
struct Search<'a> {
    index: Index,
    /// The boot disk when the state was kept.
    then: Option<&'a FileRecord>,
    game: &'a DiskId,
    /// Its file now.
    anchor: TrackedFile,
}

impl Search<'_> {
    fn find(
        &self,
        finder: &mut Finder<'_>,
        record: &FileRecord,
        name: &str,
        medium: &Medium,
    ) -> Option<Binding> {
        let (path, member, boot) = (record.path.get(), &record.member, self.anchor.path());
        let folder = winesap_files::folder_of(&boot);
        if self.then.is_some_and(|then| then.path == record.path) {
            return finder
                .take_at(&boot, member, None)
                .or_else(|| finder.take_namesake(name, medium));
        }
        let was_beside = self.then.is_some_and(|then| then.path.get().parent() == path.parent());
        // A game that has inherited its history must not reach for its ancestor's disks.
        let is_own = self.then.is_none_or(|then| then.id.as_ref() == Some(&self.game.file));
        let known = match &record.id {
            Some(id) if was_beside && !is_own => self.index.heir_in(id, folder),
            None if was_beside => None,
            Some(id) => self.index.locate(id, folder),
            None => Some(path.to_owned()),
        };
        let beside = path.file_name().map(|name| folder.join(name));
        (known.as_ref().and_then(|known| finder.take_open(known, member)))
            .or_else(|| finder.take_namesake(name, medium))
            .or_else(|| finder.take_at(&known?, member, None))
            .or_else(|| finder.take_at(&beside?, member, Some(medium)))
    }
}
