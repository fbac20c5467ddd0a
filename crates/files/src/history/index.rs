//! The files that have a history, and which of them a file is.
//!
//! A file that has been renamed is known by its inode, one that has been replaced by its path, and
//! one that has gone to another drive by its contents. A copy is a new file. Where two files have a
//! claim to one history, each gets it, so that it does not matter which is started first.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;
use chrono::Utc;
use serde::{Deserialize, Serialize};

use super::marks::{Digest, Inode, Sighting, StoredPath};
use super::{Store, read_json, take_turn, write_json};

const MOST_FORMER_FILES: usize = 8;
/// The clock by which files are dated is coarse, and may be behind by so much.
const FILE_CLOCK_LAG: Duration = Duration::from_millis(20);

/// A disk, and the game that boots from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DiskId {
    /// Its key in the index.
    pub file: String,
    /// Empty unless the file is a zip.
    pub member: String,
}

impl DiskId {
    /// The game of a machine that was started with no disk.
    pub fn no_disk() -> Self {
        Self { file: "no-disk".to_owned(), member: String::new() }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Index {
    /// Entries are numbered across all games, so that one list can have those of several disks.
    pub(super) last_entry: u64,
    pub(super) files: BTreeMap<String, Known>,
    /// For each folder of the first release, the time of its newest file that has been taken in.
    pub carried_over: BTreeMap<String, i64>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    path: StoredPath,
    inode: Option<Inode>,
    /// That of its folder.
    folder: Option<Inode>,
    /// Of its contents, and during a write also of those to come.
    pub(super) digests: Vec<Digest>,
    /// Another known file has been moved to its path.
    is_displaced: bool,
    /// The file from which it has its history.
    ancestor: Option<String>,
    /// When it got its first heir, in nanoseconds. No file that is younger can be this one.
    bequeathed_at: Option<u64>,
    pub(super) last_entry: u64,
    /// Files that were at its path before, and may only have been moved away.
    former: Vec<Former>,
    /// By member.
    pub(super) disks: BTreeMap<String, Facts>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Former {
    inode: Inode,
    digests: Vec<Digest>,
    last_entry: u64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub side_file: Option<SideNote>,
    pub written: Option<Written>,
    /// The other disks of the game that boots from this one.
    pub played_with: BTreeSet<DiskId>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SideNote {
    /// The path of the original that it is named after.
    pub(crate) named_after: StoredPath,
    /// It belongs to the file whose heir this is, so it is copied and not moved.
    pub(crate) is_inherited: bool,
    /// Its last contents, each with those of the original that they continue.
    pub continues: Vec<(Digest, Digest)>,
}

/// What Winesap last wrote as a disk's current file, and for which game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub digest: Digest,
    pub game: Option<DiskId>,
}

pub(super) enum Match {
    Same(String),
    /// It gets a copy of this file's history, up to this entry.
    Heir(String, u64),
}

impl Match {
    pub(super) fn id(&self) -> &str {
        let (Self::Same(id) | Self::Heir(id, _)) = self;
        id
    }
}

impl Known {
    /// Where the file is, if that is where it was seen last or near there.
    fn locate(&self) -> Option<PathBuf> {
        let path = self.path.get();
        if crate::exists(path) && !self.is_displaced {
            return Some(path.to_owned());
        }
        let in_renamed_folder = || {
            let folder = self.folder?.find_near(path.parent()?)?;
            let replaced = Some(folder.join(path.file_name()?))
                .filter(|it| crate::exists(it) && !self.is_displaced);
            self.inode.and_then(|inode| inode.find_in(&folder)).or(replaced)
        };
        self.inode.and_then(|inode| inode.find_near(path)).or_else(in_renamed_folder)
    }
}

impl Index {
    pub(super) fn find(&self, seen: &Sighting) -> Option<Match> {
        let holds = |digests: &[Digest]| seen.digest.is_some_and(|it| digests.contains(&it));
        let is_inode = |inode: Inode, digests: &[Digest]| {
            Some(inode) == seen.inode && (inode.born.is_some() || holds(digests))
        };
        let at_path = self.at(&seen.path);
        if let Some((id, _)) = at_path.filter(|(_, known)| known.inode == seen.inode) {
            return Some(Match::Same(id.clone()));
        }
        let renamed = self.files.iter().find_map(|(id, known)| {
            let (inode, before) = (known.inode?, known.path.get());
            // A second hard link parts from the first at a write, so it is a copy.
            (is_inode(inode, &known.digests) && !inode.is_at(before)).then(|| {
                if known.is_displaced || !crate::exists(before) {
                    Match::Same(id.clone())
                } else {
                    Match::Heir(id.clone(), u64::MAX)
                }
            })
        });
        let moved_aside = || {
            self.files.iter().find_map(|(id, known)| {
                let former = known.former.iter().find(|it| is_inode(it.inode, &it.digests))?;
                (known.path.get() != seen.path).then(|| Match::Heir(id.clone(), former.last_entry))
            })
        };
        let replaced = || {
            let folder = seen.path.parent().and_then(Inode::of).filter(|it| it.born.is_some());
            let in_renamed_folder = |(_, known): &(_, &Known)| {
                folder.is_some()
                    && (known.folder, known.path.get().file_name())
                        == (folder, seen.path.file_name())
                    && !known.is_displaced
            };
            let (id, _) = at_path.or_else(|| self.files.iter().find(in_renamed_folder))?;
            Some(Match::Same(id.clone()))
        };
        let from_another_drive = || {
            let born = seen.inode.and_then(|inode| inode.born);
            let twins = self.files.iter().filter(|(_, it)| {
                holds(&it.digests)
                    && it.bequeathed_at.is_none_or(|time| born < Some(time))
                    && it.locate().is_none()
            });
            let (id, _) = twins.max_by_key(|(_, known)| {
                let ends = known.path.get().iter().rev().zip(seen.path.iter().rev());
                (
                    known.bequeathed_at.is_none(),
                    ends.take_while(|(a, b)| a == b).count(),
                    known.last_entry,
                )
            })?;
            Some(Match::Heir(id.clone(), u64::MAX))
        };
        renamed.or_else(moved_aside).or_else(replaced).or_else(from_another_drive)
    }

    pub(super) fn at(&self, path: &Path) -> Option<(&String, &Known)> {
        self.files.iter().find(|(_, known)| !known.is_displaced && known.path.get() == path)
    }

    pub(super) fn unused_id(&self, wanted: &str) -> String {
        let mut ids =
            std::iter::once(wanted.to_owned()).chain((2..).map(|it| format!("{wanted}-{it}")));
        ids.find(|id| !self.files.contains_key(id)).unwrap_or_default()
    }

    /// Notes where a file is and what it holds. Unless `is_own_write`, a new inode means that
    /// something else has replaced it.
    pub(super) fn see(&mut self, id: &str, seen: &Sighting, is_own_write: bool) {
        let path = StoredPath::of(&seen.path);
        self.files.values_mut().for_each(|other| other.is_displaced |= other.path == path);
        let known = self.files.entry(id.to_owned()).or_insert_with(|| Known {
            path: path.clone(),
            inode: seen.inode,
            folder: None,
            digests: Vec::new(),
            is_displaced: false,
            ancestor: None,
            bequeathed_at: None,
            last_entry: 0,
            former: Vec::new(),
            disks: BTreeMap::new(),
        });
        (known.path, known.is_displaced) = (path, false);
        let Some(inode) = seen.inode else { return };
        known.folder = seen.path.parent().and_then(Inode::of);
        let digests = std::mem::replace(&mut known.digests, Vec::from_iter(seen.digest));
        if let Some(old) = known.inode.replace(inode).filter(|&old| old != inode && !is_own_write) {
            known.former.insert(0, Former { inode: old, digests, last_entry: self.last_entry });
            known.former.truncate(MOST_FORMER_FILES);
        }
    }

    /// Gives `heir` what is known of the disks in `ancestor`, and returns their members.
    pub(super) fn bequeath(&mut self, ancestor: &str, heir: &str) -> Vec<String> {
        let inode = self.files.get(heir).and_then(|known| known.inode);
        let Some(known) = self.files.get_mut(ancestor) else { return Vec::new() };
        let now = SystemTime::from(Utc::now()).duration_since(UNIX_EPOCH).unwrap_or_default();
        known.bequeathed_at.get_or_insert(now.saturating_sub(FILE_CLOCK_LAG).as_nanos() as u64);
        known.inode.take_if(|it| Some(*it) == inode);
        known.former.retain(|it| Some(it.inode) != inode);
        let own = |disk: &DiskId| {
            (disk.file == ancestor).then(|| DiskId { file: heir.to_owned(), ..disk.clone() })
        };
        let inherit = |(member, facts): (&String, &Facts)| {
            let side_file = facts.side_file.clone().map(|it| SideNote { is_inherited: true, ..it });
            let written = facts.written.clone();
            let written = written.map(|it| Written { game: it.game.as_ref().and_then(own), ..it });
            let played_with = facts.played_with.iter().filter_map(own).collect();
            (member.clone(), Facts { side_file, written, played_with })
        };
        let disks: BTreeMap<_, _> = known.disks.iter().map(inherit).collect();
        let members = disks.keys().cloned().collect();
        self.files
            .entry(heir.to_owned())
            .and_modify(|known| (known.disks, known.ancestor) = (disks, Some(ancestor.to_owned())));
        members
    }

    pub fn facts(&self, disk: &DiskId) -> Option<&Facts> {
        self.files.get(&disk.file)?.disks.get(&disk.member)
    }

    pub(crate) fn facts_mut(&mut self, disk: &DiskId) -> Option<&mut Facts> {
        Some(self.files.get_mut(&disk.file)?.disks.entry(disk.member.clone()).or_default())
    }

    /// Whether any disk of a file has had a side file.
    pub(crate) fn has_side_note(&self, file: &str) -> bool {
        let mut disks = self.files.get(file).into_iter().flat_map(|known| known.disks.values());
        disks.any(|facts| facts.side_file.is_some())
    }

    pub fn disks(&self) -> impl Iterator<Item = (DiskId, &Facts)> {
        self.files.iter().flat_map(|(file, known)| {
            let id = |member: &String| DiskId { file: file.clone(), member: member.clone() };
            known.disks.iter().map(move |(member, facts)| (id(member), facts))
        })
    }

    /// The files that were at this one's path, until it was moved over them.
    pub(super) fn displaced_by(&self, file: &str) -> impl Iterator<Item = &String> {
        let path = self.files.get(file).map(|known| &known.path);
        let is_one = move |it: &Known| {
            it.is_displaced && it.bequeathed_at.is_none() && Some(&it.path) == path
        };
        self.files.iter().filter(move |(_, known)| is_one(known)).map(|(id, _)| id)
    }

    /// Whether another file has taken over this one's history.
    pub fn has_heir(&self, file: &str) -> bool {
        self.files.get(file).is_some_and(|known| known.bequeathed_at.is_some())
    }

    /// Where a file was seen last.
    pub fn last_path(&self, file: &str) -> Option<&Path> {
        self.files.get(file).map(|known| known.path.get())
    }

    /// Where a file is now. If it has moved, it is likely to be in the folder `near`.
    pub fn locate(&self, file: &str, near: &Path) -> Option<PathBuf> {
        let known = self.files.get(file)?;
        known.locate().or_else(|| known.inode?.find_in(near))
    }

    /// Whether `file` is `ancestor`, or has its history from it.
    pub fn descends(&self, file: &str, ancestor: &str) -> bool {
        let line = std::iter::successors(Some(file), |&it| self.files.get(it)?.ancestor.as_deref());
        line.take(self.files.len() + 1).any(|it| it == ancestor)
    }

    /// The file in this folder that has its history from `ancestor`.
    pub fn heir_in(&self, ancestor: &str, folder: &Path) -> Option<PathBuf> {
        let heirs = self.files.iter().filter(|(_, known)| known.ancestor.is_some());
        let heirs = heirs.filter(|(file, _)| self.descends(file, ancestor));
        heirs
            .filter_map(|(file, _)| self.locate(file, folder))
            .find(|it| it.parent() == Some(folder))
    }
}

impl Store {
    pub fn index(&self) -> Result<Index> {
        self.root().map_or(Ok(Index::default()), |root| read_json(&root.join("index.json")))
    }

    pub fn change_index<T>(&self, change: impl FnOnce(&mut Index) -> Result<T>) -> Result<T> {
        let path = self.root()?.join("index.json");
        let _turn = take_turn(&path)?;
        let before: Index = read_json(&path)?;
        let mut index = before.clone();
        let outcome = change(&mut index)?;
        if index != before {
            write_json(&path, &index)?;
        }
        Ok(outcome)
    }

    pub fn change_facts(&self, disk: &DiskId, change: impl FnOnce(&mut Facts)) -> Result<()> {
        self.change_index(|index| Ok(index.facts_mut(disk).map(change))).map(drop)
    }
}
