//! The volume of a desktop: its own file system.

mod draft;
mod lock;

use std::fs;
pub use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) use draft::Draft;
pub(crate) use file_id::FileId;
pub use lock::{Claim, Lock, lock, try_lock};
use same_file::Handle;
pub use tempfile::TempDir;

use super::Metadata;

pub fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Links are followed.
pub fn metadata(path: &Path) -> io::Result<Metadata> {
    let file = path.metadata()?;
    let (is_file, is_folder) = (file.is_file(), file.is_dir());
    Ok(Metadata { size: file.len(), modified: file.modified()?, is_file, is_folder })
}

/// What a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

/// The full name of something that exists, with links followed.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// What a rename keeps, and when the file was made if that is known.
pub(crate) fn identity(path: &Path) -> Option<(FileId, Option<SystemTime>)> {
    Some((file_id::get_file_id(path).ok()?, path.metadata().ok()?.created().ok()))
}

/// Makes a folder, and those above it.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(super) fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(super) fn remove_tree(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path)
}

/// A folder that goes, with its files, when it is dropped.
pub fn temporary_folder() -> io::Result<TempDir> {
    TempDir::new()
}

/// The read-only mark counts even for a user who could override it.
pub fn is_writable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && !file.permissions().readonly())
        && fs::OpenOptions::new().write(true).open(path).is_ok()
}

/// A device, a pipe, or a name such as `/dev/stdout` for what the process has open.
pub(super) fn is_device(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    let is_standard = || {
        let file = Handle::from_path(path).ok();
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|it| Some(it) == file)
    };
    let is_descriptor = ["/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it));
    !metadata.is_dir()
        && (!metadata.is_file() || is_descriptor || path.is_symlink() && is_standard())
}

pub(super) fn open_device(path: &Path) -> io::Result<File> {
    // Standard output may be a file that is being added to.
    File::options().append(true).open(path)
}

pub(crate) fn users_data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "winesap")?.data_dir().to_owned())
}

/// A temporary folder that lasts as long as this thread.
pub(crate) fn threads_data_folder() -> Option<PathBuf> {
    thread_local!(static TEMPORARY: Option<TempDir> = temporary_folder().ok());
    TEMPORARY.with(|folder| folder.as_ref()?.path().canonicalize().ok())
}
