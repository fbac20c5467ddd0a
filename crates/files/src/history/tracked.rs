//! A file in use, which is followed through renames and writes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;

use super::index::{Index, Match};
use super::marks::{Digest, Inode, Sighting};
use super::{DiskId, Store, folder_name};

/// No larger file is a disk or a state.
const LARGEST: u64 = 64 << 20;

/// Clones follow the one file together, as the disks of a zip do.
#[derive(Clone)]
pub struct TrackedFile {
    pub store: Store,
    shared: Arc<Mutex<Tracking>>,
}

struct Tracking {
    seen: Sighting,
    /// While this and the inode stay the same, the file is not read again.
    size_and_time: Option<(u64, SystemTime)>,
    /// Its key in the index, and what the index has been told.
    registered: Option<(String, Sighting)>,
}

impl TrackedFile {
    /// One that has just been read, or that need not exist.
    pub fn new(store: &Store, path: &Path, digest: Option<Digest>) -> Self {
        let path = canonical(path);
        let size_and_time = digest.and_then(|_| size_and_time(&path));
        let seen = Sighting { inode: Inode::of(&path), path, digest };
        let tracking = Tracking { seen, size_and_time, registered: None };
        Self { store: store.clone(), shared: Arc::new(Mutex::new(tracking)) }
    }

    fn tracking(&self) -> MutexGuard<'_, Tracking> {
        let mut tracking = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Tracking { seen: Sighting { path, inode, .. }, registered, .. } = &mut *tracking;
        if !crate::exists(path) {
            // Another process may have written it, or seen where it has gone.
            let by_index =
                || self.store.index().ok()?.locate(&registered.as_ref()?.0, path.parent()?);
            if let Some(moved) = inode.and_then(|inode| inode.find_near(path)).or_else(by_index) {
                *path = moved;
            }
        }
        tracking
    }

    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// Where it is now.
    pub fn path(&self) -> PathBuf {
        self.tracking().seen.path.clone()
    }

    /// Of what it holds now, or held before it went.
    pub fn digest(&self) -> Option<Digest> {
        self.tracking().look().digest
    }

    /// The file whose history it has or would get. Nothing is stored.
    pub fn find_in(&self, index: &Index) -> Option<String> {
        let mut tracking = self.tracking();
        let registered = tracking.registered.as_ref().map(|(id, _)| id.clone());
        registered.or_else(|| index.find(tracking.look()).map(|found| found.id().to_owned()))
    }

    /// Whether it has a history, even if the index has been removed.
    pub fn is_known(&self) -> Result<bool> {
        let index = self.store.index()?;
        let usual =
            DiskId { file: index.unused_id(&usual_id(&self.path())), member: String::new() };
        Ok(self.find_in(&index).is_some()
            || self.store.folder(&usual).is_ok_and(|it| crate::exists(&it)))
    }

    /// Its key in the index. A file that has none gets one.
    pub fn id(&self) -> Result<String> {
        let mut tracking = self.tracking();
        let seen = tracking.look().clone();
        let id = match &tracking.registered {
            Some((id, told)) if *told == seen => return Ok(id.clone()),
            Some((id, _)) => self.store.change_index(|index| {
                index.see(id, &seen, false);
                Ok(id.clone())
            })?,
            None => self.store.change_index(|index| {
                let found = index.find(&seen);
                self.store.register(index, &seen, &usual_id(&seen.path), found)
            })?,
        };
        tracking.registered = Some((id.clone(), seen));
        Ok(id)
    }

    /// Gives a new file a copy of the history of the one at `ancestor`.
    pub fn inherit_from(&self, ancestor: &Path) -> Result<()> {
        let seen = self.tracking().look().clone();
        self.store.change_index(|index| {
            let found = index.at(&canonical(ancestor)).map(|(id, _)| id.clone());
            let found = found.map(|id| Match::Heir(id, u64::MAX));
            self.store.register(index, &seen, &usual_id(&seen.path), found).map(drop)
        })
    }

    /// Has `write` replace the file, and returns whether it did. If the new contents are known, they
    /// are noted first, so that the file is recognised after a kill at any moment.
    pub fn rewrite(
        &self,
        coming: Option<Digest>,
        write: impl FnOnce(&Path) -> Result<bool>,
    ) -> Result<bool> {
        // The write matters more than the index, in which the file's path still finds it.
        let id = self.id().ok();
        if let Some((id, coming)) = id.clone().zip(coming) {
            let _ = self.store.change_index(|index| {
                index.files.entry(id).and_modify(|known| known.digests.push(coming));
                Ok(())
            });
        }
        let has_written = write(&self.path());
        let mut tracking = self.tracking();
        tracking.size_and_time = None;
        if has_written.as_ref().is_ok_and(|&it| it) {
            if coming.is_some() {
                let path = tracking.seen.path.clone();
                tracking.size_and_time = size_and_time(&path);
                tracking.seen = Sighting { inode: Inode::of(&path), path, digest: coming };
            }
            let seen = tracking.look().clone();
            let tell = |id: &String| {
                self.store.change_index(|index| {
                    index.see(id, &seen, true);
                    Ok(())
                })
            };
            if let Some(id) = id.filter(|id| tell(id).is_ok()) {
                tracking.registered = Some((id, seen));
            }
        }
        has_written
    }
}

impl Tracking {
    fn look(&mut self) -> &Sighting {
        let Self { seen, size_and_time: before, .. } = self;
        if let Some(now) = size_and_time(&seen.path) {
            let inode = Inode::of(&seen.path);
            if (inode, Some(now)) != (seen.inode, *before) {
                let bytes = (now.0 <= LARGEST).then(|| crate::read(&seen.path).ok()).flatten();
                (seen.inode, seen.digest) = (inode, bytes.as_deref().map(Digest::of));
                *before = Some(now);
            }
        }
        seen
    }
}

impl Store {
    /// The key of a folder that `digest` stands for, and that of the folder whose heir it has just
    /// become. A new one's key starts with `name`, and is stored only once it `is_in_use`.
    pub fn identify_folder(
        &self,
        path: &Path,
        digest: Digest,
        name: &str,
        is_in_use: impl FnOnce(&str) -> bool,
    ) -> Result<(String, Option<String>)> {
        let seen = Sighting { path: canonical(path), inode: Inode::of(path), digest: Some(digest) };
        let wanted = format!("{name}-{:08x}", crc32fast::hash(path_bytes(&seen.path)));
        let index = self.index()?;
        let unused = index.unused_id(&wanted);
        if index.find(&seen).is_none() && !is_in_use(&unused) {
            return Ok((unused, None));
        }
        self.change_index(|index| {
            let found = index.find(&seen);
            let ancestor =
                if let Some(Match::Heir(id, _)) = &found { Some(id.clone()) } else { None };
            Ok((self.register(index, &seen, &wanted, found)?, ancestor))
        })
    }

    fn register(
        &self,
        index: &mut Index,
        seen: &Sighting,
        wanted: &str,
        found: Option<Match>,
    ) -> Result<String> {
        let id =
            if let Some(Match::Same(id)) = &found { id.clone() } else { index.unused_id(wanted) };
        index.see(&id, seen, false);
        if let Some(Match::Heir(ancestor, last_entry)) = found {
            for member in index.bequeath(&ancestor, &id) {
                let disk = |file: &str| DiskId { file: file.to_owned(), member: member.clone() };
                self.copy_history(&disk(&ancestor), &disk(&id), last_entry)?;
            }
        }
        Ok(id)
    }
}

fn usual_id(path: &Path) -> String {
    folder_name(&path.file_name().unwrap_or_default().to_string_lossy(), path_bytes(path))
}

fn path_bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// Of a regular file. A pipe cannot be read twice.
fn size_and_time(path: &Path) -> Option<(u64, SystemTime)> {
    let file = crate::metadata(path).ok().filter(|it| it.is_file)?;
    Some((file.size, file.modified))
}

/// Saving through a symbolic link must replace its target. The file and its folders need not exist.
fn canonical(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |above: &Path| {
        Some(crate::canonical(above).ok()?.iter().chain(path.strip_prefix(above).ok()?).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}
