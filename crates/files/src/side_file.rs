//! Where a disk's writes go when its own file must not be overwritten.
//!
//! A side file is an ordinary image named `FILE[.MEMBER].winesap-N.EXT`. It lies beside the original
//! or, if that folder cannot be written, in the user's data folder. The highest N is the current one.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use winesap_disk::media::container::IMAGE_EXTENSIONS;

use crate::history::{Digest, DiskId, Index, SideNote, Store, TrackedFile};
use crate::read_limited;

/// File names end at 255 bytes on most systems.
const LONGEST_PART: usize = 100;
const MARK: &str = ".winesap-";
/// The files of a folder that has been copied differ in age by so much.
const SAME_AGE: Duration = Duration::from_secs(2);

/// A side file belongs to its original, and is not a disk of its own.
pub fn is_side_file(name: &str) -> bool {
    name.contains(MARK)
}

/// Those that are named after one original.
pub(super) struct SideFiles {
    /// Beside it, and in the data folder.
    folders: Vec<PathBuf>,
    prefix: String,
    found: Vec<PathBuf>,
}

impl SideFiles {
    /// `original` is a canonical path.
    pub(super) fn of(original: &Path, store: &Store) -> Self {
        let beside = crate::folder_of(original);
        let folder_hash = crc32fast::hash(beside.as_os_str().as_encoded_bytes());
        let spare =
            store.data_folder().map(|it| it.join("saves").join(format!("{folder_hash:08x}")));
        let mut side_files = Self {
            folders: std::iter::once(beside.to_owned()).chain(spare).collect(),
            prefix: name_part(&original.file_name().unwrap_or_default().to_string_lossy(), |_| {
                true
            }),
            found: Vec::new(),
        };
        side_files.folders.clone().iter().for_each(|folder| side_files.search(folder));
        side_files
    }

    /// Those of a file that is now at `original`, which still have the name that `note` gives.
    pub(super) fn left_behind(note: &SideNote, original: &Path, store: &Store) -> Self {
        let mut side_files = Self::of(note.named_after.get(), store);
        if crate::folder_of(original) != side_files.folders[0] {
            side_files.search(crate::folder_of(original));
        }
        side_files
    }

    fn search(&mut self, folder: &Path) {
        let mut found = crate::list(folder).unwrap_or_default();
        let is_one = |name: &str| name.starts_with(&self.prefix) && is_side_file(name);
        found.retain(|path| path.file_name().and_then(|it| it.to_str()).is_some_and(is_one));
        self.found.extend(found);
    }

    /// `member` is the way to the image inside the original, if that is a zip.
    fn stem(&self, member: &str) -> String {
        let harmless = |c: char| c.is_ascii_alphanumeric() || " .,-_()[]#&'!+".contains(c);
        let dot = if member.is_empty() { "" } else { "." };
        format!("{}{dot}{}{MARK}", self.prefix, name_part(member, harmless))
    }

    /// One disk's, each with its number. The current one is last.
    pub(super) fn of_member(&self, member: &str) -> Vec<(u32, PathBuf)> {
        let stem = self.stem(member);
        let numbered = |path: &PathBuf| {
            let (number, extension) =
                path.file_name()?.to_str()?.strip_prefix(&stem)?.split_once('.')?;
            IMAGE_EXTENSIONS.contains(&extension).then_some((number.parse().ok()?, path.clone()))
        };
        let mut all: Vec<_> = self.found.iter().filter_map(numbered).collect();
        all.sort();
        all
    }

    pub(super) fn current(&self, member: &str) -> Option<PathBuf> {
        self.of_member(member).pop().map(|(_, path)| path)
    }

    /// Writes the next side file, and returns where.
    pub(super) fn add(&self, member: &str, extension: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let number = self.of_member(member).last().map_or(1, |(number, _)| u64::from(*number) + 1);
        let name = format!("{}{number}.{extension}", self.stem(member));
        let write = |folder: &PathBuf| {
            crate::create(&folder.join(&name), bytes).map(|()| folder.join(&name))
        };
        // A folder that has been moved away is not made again.
        let beside = crate::metadata(&self.folders[0]).and_then(|_| write(&self.folders[0]));
        beside.or_else(|error| self.folders.get(1).map_or(Err(error), write))
    }
}

/// A side file that has been read.
pub struct SavedCopy {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A file that has just been read, with what it takes to find the side files of its disks.
pub struct Original {
    pub(super) file: TrackedFile,
    own: SideFiles,
    index: Index,
    id: Option<String>,
    _turn: Option<crate::Lock>,
}

impl Original {
    /// A save can move a disk between its own file and its side files. So a file that has ever had
    /// one is read in a turn of its own, which lasts as long as this value.
    pub(super) fn read(path: &Path) -> Result<(Self, Vec<u8>)> {
        let in_file = || path.display().to_string();
        let read = |turn| {
            let bytes = read_limited(path).with_context(in_file)?;
            Ok((Self { _turn: turn, ..Self::of(path, &bytes) }, bytes))
        };
        let (original, bytes) = read(None)?;
        if !original.has_had_side_files() || !crate::is_file(path) {
            return Ok((original, bytes));
        }
        read(Some(crate::lock(path).with_context(in_file)?))
    }

    fn has_had_side_files(&self) -> bool {
        let is_noted = |file: &String| self.index.has_side_note(file);
        !self.own.found.is_empty() || self.id.as_ref().is_some_and(is_noted)
    }

    pub(super) fn of(path: &Path, bytes: &[u8]) -> Self {
        let file = TrackedFile::new(&Store::default(), path, Some(Digest::of(bytes)));
        // A damaged index is reported when something is to be kept.
        let index = file.store.index().unwrap_or_default();
        Self {
            own: SideFiles::of(&file.path(), &file.store),
            id: file.find_in(&index),
            index,
            file,
            _turn: None,
        }
    }

    /// The side file that continues one of its disks, which holds `bytes` in the original. One that
    /// the original has overtaken is passed over, with a note that starts with `name`.
    pub fn saved_copy(
        &self,
        member: &str,
        bytes: &[u8],
        name: &str,
        notes: &mut Vec<String>,
    ) -> Result<Option<SavedCopy>> {
        let Some(path) = self.side_file(member) else {
            return Ok(None);
        };
        let copy =
            read_limited(&path).with_context(|| format!("its saved copy {}", path.display()))?;
        let (digest, original) = (Digest::of(&copy), Digest::of(bytes));
        let noted = self.index.disks().filter_map(|(_, facts)| facts.side_file.as_ref());
        let noted = noted.flat_map(|note| &note.continues).filter(|(side, _)| *side == digest);
        let continued: Vec<Digest> = noted.map(|&(_, original)| original).collect();
        let time = |path: &Path| crate::metadata(path).map(|file| file.modified).ok();
        let is_current = if continued.is_empty() {
            time(&self.file.path()) <= time(&path).and_then(|time| time.checked_add(SAME_AGE))
        } else {
            continued.contains(&original)
        };
        if !is_current {
            let shown = path.display();
            notes.push(format!("{name} has changed since its saved copy {shown} was made, so that copy is not used. `winesap history` has it."));
        }
        Ok(is_current.then_some(SavedCopy { path, bytes: copy }))
    }

    pub(super) fn side_file(&self, member: &str) -> Option<PathBuf> {
        self.own.current(member).or_else(|| self.left_behind(member))
    }

    fn left_behind(&self, member: &str) -> Option<PathBuf> {
        let disk = DiskId { file: self.id.clone()?, member: member.to_owned() };
        let note = self.index.facts(&disk)?.side_file.as_ref()?;
        SideFiles::left_behind(note, &self.file.path(), &self.file.store).current(member)
    }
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
