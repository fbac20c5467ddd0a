//! How a state finds disks in other folders without holding a path: it has a short hash of each
//! folder's name, which picks that folder out of those that are there.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use winesap_files::{DiskFile, split_source};
use winesap_machine::state::{StateDisk, Trail};

use super::named_in;

/// Too short to confirm a guess.
fn hash(name: impl AsRef<OsStr>) -> u16 {
    crc32fast::hash(name.as_ref().as_encoded_bytes()) as u16
}

/// `None` if the disk's name finds it beside the state, or it has no file.
pub(super) fn to(file: &DiskFile, from: &Path) -> Option<Trail> {
    let (path, name) = (file.place.file.path(), file.place.name());
    let folder = winesap_files::folder_of(&path);
    if (folder == from && name == file.name) || super::is_one(&path) {
        return None;
    }
    let (up, common) = from.ancestors().enumerate().find(|(_, it)| folder.starts_with(it))?;
    let down = folder.strip_prefix(common).ok()?.iter().map(hash).collect();
    Some(Trail { up, down, name, from: hash(from), to: hash(folder) })
}

pub(super) struct Follower<'a> {
    /// The state's folder.
    from: &'a Path,
    ends: HashMap<(usize, Vec<u16>), Vec<PathBuf>>,
}

impl<'a> Follower<'a> {
    pub(super) fn from(from: &'a Path) -> Self {
        Self { from, ends: HashMap::new() }
    }

    /// The files and members that may be this disk's, the likeliest first.
    pub(super) fn places_of(&mut self, disk: &StateDisk) -> Vec<(PathBuf, String)> {
        let from = self.from;
        let beside = named_in(from, &disk.name);
        let Some(trail) = &disk.trail else {
            return beside
                .into_iter()
                .chain(disk.source.iter().flat_map(|it| along(it, from)))
                .collect();
        };
        let ends = self.ends.entry((trail.up, trail.down.clone())).or_insert_with(|| {
            let top = Vec::from_iter(from.ancestors().nth(trail.up).map(Path::to_owned));
            trail.down.iter().fold(top, |folders, &wanted| {
                let inside = folders.iter().flat_map(|it| winesap_files::list(it)).flatten();
                let named = inside.filter(|it| it.file_name().map(hash) == Some(wanted));
                named.filter(|it| winesap_files::is_folder(it) && !it.is_symlink()).collect()
            })
        });
        // A state that has been copied elsewhere on its own must not lead back to the original.
        let has_moved = hash(from) != trail.from;
        let ends = ends.iter().filter(|folder| (hash(folder) != trail.to) == has_moved);
        let ends = ends.filter_map(|folder| named_in(folder, &trail.name));
        ends.chain(beside).collect()
    }
}

/// A state of version 1 has the disk's full path. If folders have been copied together with the
/// state, an end of that path leads from the state to the copy.
fn along(source: &str, from: &Path) -> Vec<(PathBuf, String)> {
    let parts: Vec<&OsStr> = Path::new(source).iter().collect();
    let place = |folder: &Path, start: usize| {
        let (path, member) =
            split_source(&folder.iter().chain(parts[start..].iter().copied()).collect::<PathBuf>());
        winesap_files::is_file(&path).then(|| (path, member.unwrap_or_default()))
    };
    let whole = || place(Path::new(""), 0);
    let own_folder = || (1..parts.len()).find_map(|start| place(from, start));
    own_folder().or_else(whole).into_iter().collect()
}
