//! The one way to write. Every file that Winesap makes, changes, renames or removes goes through
//! this module, and `clippy.toml` forbids the bare calls elsewhere.
//!
//! - A write leaves the whole old file or the whole new one, also after a kill or on a full disk.
//! - A symbolic link is written through. A second hard link keeps the old contents.
//! - A replaced file keeps its mode and owner, and a read-only one is not replaced.
//! - Each change holds the file's [`lock`], so two processes take turns.
//!
//! The functions here are for files that Winesap looks after. A file that the user names as the
//! place for a result is an [`Output`], which also judges what is there now.
//!
//! Beneath them is a volume, which is the desktop's file system or the browser's memory. So code
//! that also runs in a browser looks at files with this module's functions, and not with `Path`'s.

#![allow(clippy::disallowed_methods)]

mod inputs;
mod output;
#[cfg(test)]
mod tests;
#[cfg_attr(not(target_family = "wasm"), path = "system/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "memory.rs")]
mod volume;

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use inputs::note_input;
pub use output::{Existing, Kind, Output, Stream};
pub use volume::*;

pub struct Metadata {
    pub size: u64,
    pub modified: SystemTime,
    /// A device or a pipe is neither.
    pub is_file: bool,
    pub is_folder: bool,
}

pub fn exists(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|it| it.is_file)
}

pub fn is_folder(path: &Path) -> bool {
    metadata(path).is_ok_and(|it| it.is_folder)
}

/// One of Winesap's own files. A user's is read by [`read_limited`](crate::read_limited).
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

/// The context for an error of this module's functions.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Makes a file and its folders, or replaces it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_folder(folder_of(path))?;
    let draft = Draft::holding(path, bytes)?;
    let _lock = lock(path)?;
    if exists(path) && !is_writable(path) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    draft.replace()
}

/// Makes a new file and its folders. It never replaces one.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_folder(folder_of(path))?;
    let draft = Draft::holding(path, bytes)?;
    let _lock = lock(path)?;
    draft.create()
}

/// Replaces the file if it still holds `expected` and may be written. Returns whether it did.
pub fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<bool> {
    let draft = Draft::holding(path, bytes)?;
    let _lock = lock(path)?;
    // Checked after the slow part, to leave a program that takes no lock as little room as possible.
    if !is_writable(path) || !holds(path, expected) {
        return Ok(false);
    }
    draft.replace().map(|()| true)
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    let _lock = lock(path)?;
    unless_missing(remove_file(path))
}

/// Removes a folder with all that it holds, if it is there.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    unless_missing(remove_tree(path))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a write to `path` lands: its full name with links followed. The file need not exist.
fn resolved(path: &Path) -> PathBuf {
    /// As on Linux.
    const MOST_LINKS: usize = 40;
    canonical(path).unwrap_or_else(|_| {
        let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
        let way = std::iter::successors(Some(path.to_owned()), follow);
        let end = way.take(MOST_LINKS).last().unwrap_or_default();
        match (canonical(folder_of(&end)), end.file_name()) {
            (Ok(folder), Some(name)) => folder.join(name),
            _ => end,
        }
    })
}

fn holds(path: &Path, expected: &[u8]) -> bool {
    start_of(path, expected.len() as u64 + 1).is_ok_and(|bytes| bytes == expected)
}

/// The first bytes of a file.
pub fn start_of(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
