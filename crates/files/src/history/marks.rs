//! What a file is recognised by: its path, its contents, and its place in the file system.

use std::ffi::OsString;
use std::num::ParseIntError;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::FileId;

/// A hash that stands for some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub(super) u128);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self(XxHash3_128::oneshot(bytes))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        format!("{:032x}", digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}

/// A path in JSON, which may not be Unicode.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    Text(String),
    /// A browser has only Unicode.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    Raw(OsString),
}

impl StoredPath {
    pub fn of(path: &Path) -> Self {
        path.to_str().map_or_else(|| Self::Raw(path.into()), |text| Self::Text(text.to_owned()))
    }

    pub fn get(&self) -> &Path {
        match self {
            Self::Text(text) => Path::new(text),
            Self::Raw(raw) => Path::new(raw),
        }
    }
}

/// What a rename keeps and a copy does not.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Inode {
    id: FileId,
    /// In nanoseconds, where the file system knows it. A removed file's number is used again.
    pub(super) born: Option<u64>,
}

impl Inode {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let (id, born) = crate::identity(path)?;
        let born = born.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Self { id, born: born.map(|it| it.as_nanos() as u64) })
    }

    pub(super) fn is_at(self, path: &Path) -> bool {
        Self::of(path) == Some(self)
    }

    /// The file, if it is in this folder under any name.
    pub(super) fn find_in(self, folder: &Path) -> Option<PathBuf> {
        // Another file may have been given the number, and nothing else would tell.
        self.born?;
        names_in(folder).find(|path| self.is_at(path))
    }

    /// The file that is gone from `path`, if it or one of its folders has been renamed, or it has
    /// been put into a folder beside it.
    pub(super) fn find_near(self, path: &Path) -> Option<PathBuf> {
        self.born?;
        let missing = path.ancestors().take_while(|it| !crate::exists(it)).last()?;
        let (below, name) = (path.strip_prefix(missing).ok()?, path.file_name()?);
        let places = |beside: PathBuf| [beside.join(name), beside.iter().chain(below).collect()];
        let found = names_in(missing.parent()?).flat_map(places).find(|it| self.is_at(it))?;
        crate::canonical(&found).ok()
    }
}

/// Without links, which are other names of a file that is somewhere else.
fn names_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    crate::list(folder).into_iter().flatten().filter(|path| !path.is_symlink())
}

/// A file or a folder as it is now.
#[derive(Clone, PartialEq)]
pub(super) struct Sighting {
    /// Canonical.
    pub(super) path: PathBuf,
    /// `None` if it is gone.
    pub(super) inode: Option<Inode>,
    pub(super) digest: Option<Digest>,
}
