//! Where a disk's writes go when its own file must not be overwritten.
//!
//! A side file is an ordinary image named `FILE[.MEMBER].winesap-N.EXT`. It lies beside the original
//! or, if that folder cannot be written, in the user's data folder. The highest N is the current one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::container::IMAGE_EXTENSIONS;
use crate::files;

/// File names end at 255 bytes on most systems.
const LONGEST_PART: usize = 100;

pub(super) struct SideFiles {
    folders: Vec<PathBuf>,
    prefix: String,
}

impl SideFiles {
    /// `original` is a canonical path, and `member` the way to the image inside it, if it is a zip.
    pub(super) fn of(original: &Path, member: &[String]) -> Self {
        let name = original.file_name().unwrap_or_default().to_string_lossy();
        let mut prefix = name_part(&name, |_| true);
        if !member.is_empty() {
            let harmless = |c: char| c.is_ascii_alphanumeric() || " .,-_()[]#&'!+".contains(c);
            prefix = format!("{prefix}.{}", name_part(&member.join(":"), harmless));
        }
        let beside = files::folder_of(original);
        let folder_hash = crc32fast::hash(beside.as_os_str().as_encoded_bytes());
        let spare =
            data_folder().map(|folder| folder.join("saves").join(format!("{folder_hash:08x}")));
        Self {
            folders: std::iter::once(beside.to_owned()).chain(spare).collect(),
            prefix: format!("{prefix}.winesap-"),
        }
    }

    pub(super) fn current(&self) -> Option<PathBuf> {
        self.highest().map(|(_, path)| path)
    }

    /// Writes the next side file, and returns where.
    pub(super) fn add(&self, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let number = self.highest().map_or(1, |(number, _)| u64::from(number) + 1);
        let name = format!("{}{number}.{extension}", self.prefix);
        let write = |folder: &PathBuf| {
            files::create(&folder.join(&name), bytes).map(|()| folder.join(&name))
        };
        write(&self.folders[0]).or_else(|error| self.folders.get(1).map_or(Err(error), write))
    }

    fn highest(&self) -> Option<(u32, PathBuf)> {
        let entries = self.folders.iter().flat_map(fs::read_dir).flatten().flatten();
        entries
            .filter_map(|entry| {
                let name = entry.file_name();
                let (number, extension) =
                    name.to_str()?.strip_prefix(&self.prefix)?.split_once('.')?;
                IMAGE_EXTENSIONS
                    .contains(&extension)
                    .then_some((number.parse().ok()?, entry.path()))
            })
            .max()
    }
}

/// Where Winesap keeps a user's files.
pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "winesap")?.data_dir().to_owned())
}

/// The side file that holds the later state of an image, or of a `member` of a zip.
pub(crate) fn saved_copy(original: &Path, member: &[String]) -> Option<PathBuf> {
    SideFiles::of(&original.canonicalize().ok()?, member).current()
}

/// `name` as part of a file name. If it has to be changed, a hash keeps it distinct.
fn name_part(name: &str, allowed: impl Fn(char) -> bool) -> String {
    let mut part = String::new();
    for c in name.chars() {
        if part.len() < LONGEST_PART {
            part.push(if allowed(c) { c } else { '_' });
        }
    }
    if part == name { part } else { format!("{part}-{:08x}", crc32fast::hash(name.as_bytes())) }
}
