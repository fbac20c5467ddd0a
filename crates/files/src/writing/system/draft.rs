//! A file that is written under another name beside its target, and then renamed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::writing::{folder_of, resolved};

const PREFIX: &str = ".winesap-draft-";
/// An older draft that nobody has locked was left by a kill.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// Windows refuses a rename while a virus scanner or an indexer has either file open.
const RENAME_PATIENCE: Duration = Duration::from_millis(if cfg!(windows) { 500 } else { 0 });

/// Dropping it leaves the target as it was.
pub(in crate::writing) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(in crate::writing) fn of(path: &Path) -> io::Result<Self> {
        let target = resolved(path);
        remove_abandoned(folder_of(&target));
        // Created as any other file is, so that the user's umask decides who may read it.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder_of(&target), create)?;
        // It shows that a long recording is still in use. Not every file system has locks.
        let _ = file.as_file().try_lock();
        // A private file must not be readable while it is being written.
        #[cfg(unix)]
        if let Ok(old) = target.metadata() {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away, and only some file systems have modes.
            let _ = fchown(file.as_file(), None, Some(old.gid()));
            let _ = fchown(file.as_file(), Some(old.uid()), None);
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self { file, target })
    }

    /// The bytes have reached the disk.
    pub(in crate::writing) fn holding(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let draft = Self::of(path)?;
        draft.file().write_all(bytes)?;
        draft.file().sync_all()?;
        Ok(draft)
    }

    pub(in crate::writing) fn file(&self) -> &File {
        self.file.as_file()
    }

    pub(in crate::writing) fn replace(self) -> io::Result<()> {
        let (mut draft, began) = (self.file, Instant::now());
        let file = loop {
            match draft.persist(&self.target) {
                Err(failure) if began.elapsed() < RENAME_PATIENCE => draft = failure.file,
                outcome => break outcome?,
            }
            std::thread::sleep(RENAME_PATIENCE / 20);
        };
        let _ = file.unlock();
        sync_folder(&self.target);
        Ok(())
    }

    pub(in crate::writing) fn create(self) -> io::Result<()> {
        let target = self.target.clone();
        self.create_unsynced().map(|()| sync_folder(&target))
    }

    /// For a result that can be made again, and so need not outlast a power cut.
    pub(in crate::writing) fn create_unsynced(self) -> io::Result<()> {
        let _ = self.file.persist_noclobber(&self.target)?.unlock();
        Ok(())
    }
}

/// Makes a rename last. Not every system can open a folder, and the file is whole anyway.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn remove_abandoned(folder: &Path) {
    // Listing a folder for each of its thousands of new files would take quadratic time.
    static SWEPT: Mutex<BTreeMap<PathBuf, Instant>> = Mutex::new(BTreeMap::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if swept.get(folder).is_some_and(|time| time.elapsed() < ABANDONED_AFTER) {
        return;
    }
    swept.insert(folder.to_owned(), Instant::now());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && age().is_some_and(|age| age > ABANDONED_AFTER)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
