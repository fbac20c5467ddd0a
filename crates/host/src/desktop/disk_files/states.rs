//! The disks as a state holds them, and taking them over from one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use winesap_disk::fs::structure_score;
use winesap_disk::media::{Likeness, Medium};
use winesap_files::history::TrackedFile;
use winesap_files::{Access, DiskFile, Place};
use winesap_machine::state::{Cover, State};
use winesap_session::{DiskSet, Loaded};

use super::saving::SaveStatus;
use super::{DiskFiles, add, add_holding};
use crate::Session;

/// The file that one of a state's disks is saved to.
pub(crate) enum Binding {
    /// By its place in the set.
    Open(usize),
    New(DiskFile),
    /// It has none, and is saved to a side file of this place.
    Missing(Place),
}

/// Looks for the files of a state's disks. Each file is opened once, and each disk is given once.
pub(crate) struct Finder<'a> {
    disks: &'a DiskSet,
    pub(crate) set: &'a DiskFiles,
    open: HashMap<(PathBuf, String), usize>,
    files: HashMap<PathBuf, HashMap<String, DiskFile>>,
    given: HashSet<(PathBuf, String)>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(session: &'a Session) -> Self {
        let (disks, set) = (&session.disks, &session.host.files);
        Self { disks, set, open: set.by_place(), files: HashMap::new(), given: HashSet::new() }
    }

    pub(crate) fn file<'b>(&'b self, binding: &'b Binding) -> Option<&'b DiskFile> {
        match binding {
            Binding::Open(index) => Some(&self.set[*index]),
            Binding::New(file) => Some(file),
            Binding::Missing(_) => None,
        }
    }

    /// The open disks that have not been given.
    pub(crate) fn free(&self) -> Vec<(usize, &'a DiskFile)> {
        let files = self.set.iter().enumerate();
        files.filter(|(_, file)| !self.given.contains(&file.place.key())).collect()
    }

    pub(crate) fn take(&mut self, index: usize) -> Option<Binding> {
        self.given.insert(self.set[index].place.key()).then_some(Binding::Open(index))
    }

    pub(crate) fn take_open(&mut self, path: &Path, member: &str) -> Option<Binding> {
        let path = winesap_files::canonical(path).unwrap_or_else(|_| path.to_owned());
        self.take(*self.open.get(&(path, member.to_owned()))?)
    }

    /// The disk at this place. If there is a `medium`, it must be one that this may have become.
    pub(crate) fn take_at(
        &mut self,
        path: &Path,
        member: &str,
        medium: Option<&Medium>,
    ) -> Option<Binding> {
        let fits = |file: &DiskFile| medium.is_none_or(|medium| Self::may_be(file, medium));
        let key =
            (winesap_files::canonical(path).unwrap_or_else(|_| path.to_owned()), member.to_owned());
        if let Some(&index) = self.open.get(&key) {
            return fits(&self.set[index]).then(|| self.take(index))?;
        }
        let disks = self.files.entry(key.0.clone()).or_insert_with(|| {
            let open =
                || DiskFile::open(path, self.set.order, structure_score, &mut Vec::new()).ok();
            let files = winesap_files::is_file(path).then(open).flatten().into_iter().flatten();
            files.map(|file| (file.place.member.clone(), file)).collect()
        });
        let file = disks.get(member).filter(|file| fits(file))?.clone();
        self.given.insert(key).then_some(Binding::New(file))
    }

    /// An open disk with the same name, or else with the same name inside its zip.
    pub(crate) fn take_namesake(&mut self, name: &str, medium: &Medium) -> Option<Binding> {
        let (disks, member) = (&self.set.files, name.split_once(':').map(|(_, member)| member));
        let by_name = (0..disks.len()).filter(|&it| disks[it].name == name);
        let by_member = (0..disks.len()).filter(|&it| Some(&*disks[it].place.member) == member);
        by_name
            .chain(by_member)
            .find_map(|it| Self::may_be(&disks[it], medium).then(|| self.take(it))?)
    }

    /// The one open disk that is left, if it holds mostly the same.
    pub(crate) fn take_last_if_alike(&mut self, medium: &Medium) -> Option<Binding> {
        let mut free = self.free();
        free.retain(|&(index, _)| self.disks.disks()[index].is_in_play);
        let [(index, file)] = free[..] else { return None };
        Likeness::of(&file.sectors(), medium)?.likelihood().and_then(|_| self.take(index))
    }

    /// A place beside `anchor` for a disk with no file.
    pub(crate) fn missing(&mut self, anchor: &TrackedFile, name: &str) -> Binding {
        let mut member = name.to_owned();
        loop {
            if let Some(open) = self.take_open(&anchor.path(), &member) {
                return open;
            }
            if self.given.insert((anchor.path(), member.clone())) {
                return Binding::Missing(Place { file: anchor.clone(), member });
            }
            // Two disks may have one name.
            member = format!("{}-{name}", self.given.len());
        }
    }

    pub(crate) fn may_be(file: &DiskFile, medium: &Medium) -> bool {
        let holds = file.saver().holds(medium);
        holds || Likeness::of(&file.sectors(), medium).is_some_and(Likeness::is_possible)
    }
}

/// The session's state, with the file of each of its disks.
pub(crate) fn state_of(session: &Session) -> (State, Vec<DiskFile>) {
    let ((mut state, indexes), files) = (session.state(), &session.host.files);
    for (stored, &index) in state.disks.iter_mut().zip(&indexes) {
        stored.is_copy = files[index].is_copy;
        stored.cover = Some(match files[index].lock() {
            _ if !session.disks.disks()[index].write_protected() => Cover::None,
            Some(_) => Cover::Image,
            None if files.access == Access::ReadOnly => Cover::Run,
            None => Cover::Player,
        });
    }
    (state, indexes.into_iter().map(|index| files[index].clone()).collect())
}

/// Continues from a state, whose first disk is the game's own if `has_game`. That changes no file.
/// Nothing may be left to save.
pub(crate) fn load(session: &mut Session, state: State, bindings: Vec<Binding>, has_game: bool) {
    let (mut loaded, mut behind, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    for ((stored, medium), binding) in state.media().zip(bindings) {
        let index = match binding {
            Binding::Open(index) => index,
            Binding::New(file) => add(session, file),
            Binding::Missing(place) => {
                missing.push(stored.name.clone());
                let file = DiskFile::missing(place, &stored.name, &medium);
                add_holding(session, file, medium.clone())
            }
        };
        let files = &mut session.host.files;
        let (file, was_protected) = (&mut files.files[index], medium.write_protected());
        if stored.is_copy || (file.lock().is_some() && !was_protected) {
            file.play_on_copy();
        }
        let is_behind = !file.saver().holds(&medium);
        behind.extend(is_behind.then(|| file.name.clone()));
        files.statuses[index] = SaveStatus::as_loaded(&medium, is_behind);
        let is_protected = stays_protected(files.access, stored.cover, file, was_protected);
        loaded.push(Loaded { index, is_protected });
    }
    if ![Access::Scratch, Access::ReadOnly].contains(&session.host.files.access) {
        session.notices.extend(listed(&behind).map(|names| {
            format!("{names}: the file differs from the loaded state. It goes into the history when the program next writes.")
        }));
        session.notices.extend(
            listed(&missing).map(|names| {
                format!("{names}: no file was found, so new saves go to a side file.")
            }),
        );
    }
    session.load(state, &loaded, has_game);
}

fn stays_protected(access: Access, cover: Option<Cover>, file: &DiskFile, was: bool) -> bool {
    // With no file to ask, the state says whether the image was marked.
    let is_marked = || file.lock().is_some() || file.digest().is_none();
    match (access, cover) {
        (Access::ReadOnly, _) | (Access::Normal | Access::Copy, Some(Cover::Player)) => true,
        (Access::Normal, Some(Cover::Image) | None) => was && is_marked(),
        (Access::Normal, Some(Cover::Run)) => file.lock().is_some(),
        _ => false,
    }
}

/// Few enough for one notice.
fn listed(names: &[String]) -> Option<String> {
    match names {
        [] => None,
        [first, _, _, _, ..] => Some(format!("{first} and {} more", names.len() - 1)),
        _ => Some(names.join(", ")),
    }
}
