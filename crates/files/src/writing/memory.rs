//! The volume of a browser: files in memory. The page [mounts](mount) what its database holds, and
//! stores each batch of [changes](take_changes) in one transaction.
//!
//! Only one tab has the database at a time, and it has one thread, so a lock is always free. A
//! folder exists while it holds a file.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use chrono::{DateTime, Utc};

use super::Metadata;

static VOLUME: Mutex<Volume> =
    Mutex::new(Volume { files: BTreeMap::new(), changed: BTreeSet::new() });

struct Volume {
    files: BTreeMap<PathBuf, Arc<Mutex<Contents>>>,
    changed: BTreeSet<PathBuf>,
}

#[derive(Clone)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub modified: DateTime<Utc>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn mount(path: PathBuf, contents: Contents) {
    locked(&VOLUME).files.insert(path, Arc::new(Mutex::new(contents)));
}

/// The files that have changed since the last call. One that has gone has no contents.
pub fn take_changes() -> Vec<(PathBuf, Option<Contents>)> {
    let Volume { files, changed } = &mut *locked(&VOLUME);
    let change = |path| {
        let contents = files.get(&path).map(|it| locked(it).clone());
        (path, contents)
    };
    std::mem::take(changed).into_iter().map(change).collect()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let files = &locked(&VOLUME).files;
    let from_here = files.range(folder.to_owned()..).map(|(path, _)| path);
    from_here.take_while(|path| path.starts_with(folder)).cloned().collect()
}

/// It has those methods of the standard one that Winesap uses.
pub struct File {
    path: PathBuf,
    contents: Arc<Mutex<Contents>>,
    position: u64,
}

impl File {
    fn with_cursor<T>(&mut self, action: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> T) -> T {
        let bytes = &mut locked(&self.contents).bytes;
        let mut cursor = Cursor::new(bytes);
        cursor.set_position(self.position);
        let outcome = action(&mut cursor);
        self.position = cursor.position();
        outcome
    }

    fn note_change(&self) {
        locked(&self.contents).modified = Utc::now();
        locked(&VOLUME).changed.insert(self.path.clone());
    }

    pub(super) fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { path: self.path.clone(), contents: Arc::clone(&self.contents), ..*self })
    }

    pub(super) fn set_len(&self, size: u64) -> io::Result<()> {
        locked(&self.contents).bytes.resize(size as usize, 0);
        self.sync_all()
    }

    pub(super) fn sync_all(&self) -> io::Result<()> {
        self.note_change();
        Ok(())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note_change();
        self.with_cursor(|cursor| cursor.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that no name leads to yet.
pub(super) struct Draft(File);

impl Draft {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        Self::holding(path, &[])
    }

    pub(super) fn holding(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let contents = Contents { bytes: bytes.to_vec(), modified: Utc::now() };
        Ok(Self(File { path: path.to_owned(), contents: Arc::new(contents.into()), position: 0 }))
    }

    pub(super) fn file(&self) -> &File {
        &self.0
    }

    pub(super) fn replace(self) -> io::Result<()> {
        self.0.note_change();
        locked(&VOLUME).files.insert(self.0.path, self.0.contents);
        Ok(())
    }

    pub(super) fn create(self) -> io::Result<()> {
        metadata(&self.0.path)
            .map_or_else(|_| self.replace(), |_| Err(ErrorKind::AlreadyExists.into()))
    }

    pub(super) fn create_unsynced(self) -> io::Result<()> {
        self.create()
    }
}

#[must_use]
pub struct Lock;

pub fn lock(_: &Path) -> io::Result<Lock> {
    Ok(Lock)
}

pub fn open(path: &Path) -> io::Result<File> {
    let contents = locked(&VOLUME).files.get(path).cloned().ok_or(ErrorKind::NotFound)?;
    Ok(File { path: path.to_owned(), contents, position: 0 })
}

pub fn metadata(path: &Path) -> io::Result<Metadata> {
    let files = &locked(&VOLUME).files;
    let first = files.range(path.to_owned()..).next().filter(|(it, _)| it.starts_with(path));
    let (found, contents) = first.ok_or(ErrorKind::NotFound)?;
    let Contents { bytes, modified } = &*locked(contents);
    let (size, is_file) = (bytes.len() as u64, found == path);
    Ok(Metadata { size, modified: (*modified).into(), is_file, is_folder: !is_file })
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let child = |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    let mut children: Vec<_> = files_under(folder).iter().filter_map(child).collect();
    children.dedup();
    Ok(children)
}

pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

/// Nothing is ever renamed here, so a file is known by its path.
pub(crate) type FileId = ();

pub(crate) fn identity(_: &Path) -> Option<(FileId, Option<SystemTime>)> {
    None
}

pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn remove_file(path: &Path) -> io::Result<()> {
    let volume = &mut locked(&VOLUME);
    volume.files.remove(path).ok_or(ErrorKind::NotFound)?;
    volume.changed.insert(path.to_owned());
    Ok(())
}

pub(super) fn remove_tree(path: &Path) -> io::Result<()> {
    files_under(path).iter().try_for_each(|file| remove_file(file))
}

pub fn is_writable(path: &Path) -> bool {
    super::is_file(path)
}

pub(super) fn is_device(_: &Path) -> bool {
    false
}

pub(super) fn open_device(_: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

pub(crate) fn users_data_folder() -> Option<PathBuf> {
    Some("/data".into())
}

pub(crate) use users_data_folder as threads_data_folder;
