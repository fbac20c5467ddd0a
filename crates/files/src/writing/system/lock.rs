//! Taking turns with other processes.
//!
//! A write replaces its file, and a lock on the old one would mean nothing. So the lock is on an
//! empty file beside it, which its holder removes. The system frees the lock of a killed process.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::writing::resolved;

const LONGEST_WAIT: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(3);

thread_local! {
    static HELD: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// One thread's turn to change a file. It ends when this is dropped.
#[must_use]
pub struct Lock {
    /// `None` inside a turn that the thread had already.
    claim: Option<Claim>,
    stays_in_its_thread: PhantomData<*const ()>,
}

/// A name that one holder has, until this is dropped.
#[must_use]
pub struct Claim {
    path: PathBuf,
    /// `None` where there can be no lock: in a folder that is missing or cannot be written, where
    /// nobody changes the file either, and on a file system without locks.
    handle: Option<Handle>,
}

/// Waits for the turn to change a file or a folder, which need not exist. Hold it from reading to
/// writing. A thread may take a lock that it holds already.
pub fn lock(path: &Path) -> io::Result<Lock> {
    let (lock_file, began) = (lock_file(path), Instant::now());
    let mut claim = None;
    while !HELD.with_borrow(|held| held.contains(&lock_file)) {
        claim = Claim::of(&lock_file);
        if claim.is_some() {
            HELD.with_borrow_mut(|held| held.push(lock_file.clone()));
        } else if began.elapsed() > LONGEST_WAIT {
            let cause = "another Winesap is changing it, and has not finished";
            return Err(io::Error::new(ErrorKind::ResourceBusy, cause));
        } else {
            std::thread::sleep(PAUSE);
        }
    }
    Ok(Lock { claim, stays_in_its_thread: PhantomData })
}

/// Takes a name without waiting. `None` if anyone has it, even this thread. Until the claim is
/// dropped, [`lock`] and all writes wait for that very name, so claim a folder and not a file.
pub fn try_lock(path: &Path) -> io::Result<Option<Claim>> {
    Ok(Claim::of(&lock_file(path)))
}

fn lock_file(path: &Path) -> PathBuf {
    let path = resolved(path);
    // Some systems ignore the case of a name.
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    path.with_file_name(format!(".winesap-lock-{:08x}", crc32fast::hash(name.as_bytes())))
}

impl Claim {
    fn of(path: &Path) -> Option<Self> {
        let claim = |handle| Some(Self { path: path.to_owned(), handle });
        // Another user's lock file can only be read, which is enough.
        let opened = File::options().append(true).create(true).open(path);
        let Ok(handle) = opened.or_else(|_| File::open(path)).and_then(Handle::from_file) else {
            return claim(None);
        };
        match handle.as_file().try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // The last holder has removed this file since it was opened.
            Ok(()) if Handle::from_path(path).ok().as_ref() != Some(&handle) => None,
            Ok(()) | Err(TryLockError::Error(_)) => claim(Some(handle)),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.handle.is_some() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(claim) = &self.claim {
            HELD.with_borrow_mut(|held| held.retain(|path| *path != claim.path));
        }
    }
}
