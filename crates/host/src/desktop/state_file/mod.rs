//! Saved states as files, and finding the files of their disks.

mod trail;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use winesap_disk::media::{Likeness, Medium};
use winesap_files::history::TrackedFile;
use winesap_files::{Kind, Output, cannot_write, read_limited, replace_keeping, split_source};
use winesap_machine::state::{State, StateDisk};

use crate::disk_files::{Binding, Finder};
use crate::{Session, disk_files};

/// A run may continue from a state, and save over it.
pub const KIND: Kind = Kind::remade("a state that Winesap saved", |file| State::is_in(file.start))
    .even_if_read()
    .never_through_links();

/// Comparing each disk with each is for the few that a person names.
const MOST_COMPARISONS: usize = 100;

pub fn read(path: &Path) -> Result<State> {
    let state = read_limited(path).and_then(|bytes| State::from_bytes(&bytes));
    state.with_context(|| path.display().to_string())
}

/// A state that is there already goes into that file's history.
pub fn write(session: &Session, path: &Path) -> Result<()> {
    let output = Output::new(path, KIND).forced(session.host.force);
    output.check()?;
    let (mut state, files) = disk_files::state_of(session);
    let folder = folder_of(path);
    for (disk, file) in state.disks.iter_mut().zip(files) {
        file.saver().make_original()?;
        disk.trail = trail::to(&file, &folder);
    }
    let bytes = state.to_bytes().with_context(|| cannot_write(path))?;
    if is_one(path) {
        replace_keeping(path, true, || output.write(&bytes))
    } else {
        output.write(&bytes)
    }
}

pub fn is_one(path: &Path) -> bool {
    winesap_files::is_file(path)
        && winesap_files::start_of(path, 64).is_ok_and(|start| State::is_in(&start))
}

fn folder_of(state: &Path) -> PathBuf {
    let folder = winesap_files::folder_of(state);
    winesap_files::canonical(folder).unwrap_or_else(|_| folder.to_owned())
}

/// The file for each disk of the state at `path`. The first `named` disks of the set were named
/// together with the state, so they stand for its own whatever they are called.
pub(crate) fn bind(state: &State, path: &Path, session: &Session, named: usize) -> Vec<Binding> {
    let (mut finder, folder) = (Finder::new(session), folder_of(path));
    let disks: Vec<(&StateDisk, Medium)> = state.media().collect();
    let mut trails = trail::Follower::from(&folder);
    let leads: Vec<_> = disks.iter().map(|(disk, _)| trails.places_of(disk)).collect();
    let at_lead = |places: &Vec<(PathBuf, String)>| {
        let (path, member) = places.first()?;
        finder.take_open(path, member)
    };
    let mut found: Vec<Option<Binding>> = leads.iter().map(at_lead).collect();

    let unbound = |found: &[Option<_>]| -> Vec<usize> {
        (0..found.len()).filter(|&at| found[at].is_none()).collect()
    };
    let not_at_lead = unbound(&found);
    for &at in &not_at_lead {
        found[at] = finder.take_namesake(&disks[at].0.name, &disks[at].1);
    }
    let left: Vec<_> = unbound(&found).into_iter().map(|at| (at, &disks[at].1)).collect();
    for (at, index) in stand_ins(&finder, &left, named) {
        found[at] = finder.take(index);
    }

    // Where one disk is a copy's, the others must not be the original's.
    let copy = not_at_lead.iter().find_map(|&at| finder.file(found[at].as_ref()?));
    let copy = copy.map(|file| winesap_files::folder_of(&file.place.file.path()).to_owned());
    let free = finder.free();
    let anchor = TrackedFile::new(&session.host.files.store, path, None);
    let bind_one =
        |((binding, (disk, medium)), leads): ((Option<Binding>, &(&StateDisk, Medium)), Vec<_>)| {
            let may_be_open = || {
                let likeness =
                    |file: &winesap_files::DiskFile| Likeness::of(&file.sectors(), medium);
                let is_like = |index, it: Likeness| {
                    it.likelihood().is_some() || index < named && it.is_possible()
                };
                free.len() * disks.len() <= MOST_COMPARISONS
                    && free
                        .iter()
                        .any(|&(index, file)| likeness(file).is_some_and(|it| is_like(index, it)))
            };
            let search = || {
                let places = match &copy {
                    Some(folder) => Vec::from_iter(named_in(folder, &disk.name)),
                    None if may_be_open() => Vec::new(),
                    None => leads,
                };
                places.iter().find_map(|(path, member)| finder.take_at(path, member, Some(medium)))
            };
            binding.or_else(search).unwrap_or_else(|| finder.missing(&anchor, &disk.name))
        };
    found.into_iter().zip(&disks).zip(leads).map(bind_one).collect()
}

/// Pairs a state's disks with the named ones that are most like them, or else in their order.
fn stand_ins(finder: &Finder<'_>, left: &[(usize, &Medium)], named: usize) -> Vec<(usize, usize)> {
    let mut free = finder.free();
    free.retain(|&(index, _)| index < named);
    let (mut likely, mut in_order) = (Vec::new(), Vec::new());
    for (place, (index, file)) in free.iter().enumerate().filter(|_| !left.is_empty()) {
        let sectors = file.sectors();
        for (other_place, &(at, medium)) in left.iter().enumerate() {
            let is_in_order = place == other_place && free.len() == left.len();
            if (is_in_order || free.len() * left.len() <= MOST_COMPARISONS)
                && let Some(likeness) = Likeness::of(&sectors, medium)
            {
                likely.extend(likeness.likelihood().map(|share| (share, (at, *index))));
                in_order.extend((is_in_order && likeness.is_possible()).then_some((at, *index)));
            }
        }
    }
    likely.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    for (at, index) in likely.into_iter().map(|(_, pair)| pair).chain(in_order) {
        if pairs.iter().all(|pair| pair.0 != at && pair.1 != index) {
            pairs.push((at, index));
        }
    }
    pairs
}

/// The file and the member that a disk's name means in a folder. A state may come from anybody, so
/// the name leads nowhere else.
fn named_in(folder: &Path, name: &str) -> Option<(PathBuf, String)> {
    let (path, member) = split_source(&folder.join(name));
    (path.parent() == Some(folder) && winesap_files::is_file(&path))
        .then(|| (path, member.unwrap_or_default()))
}
