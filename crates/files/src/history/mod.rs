//! What is kept of each game in the user's data folder. It knows bytes, and no disk or machine.
//!
//! ```text
//! history/index.json           the known files, and how each is recognised (`index`)
//! history/ID/entries.json      what is kept of one disk, and of the game that boots from it (`entries`)
//! history/ID/N.chunks          the entries' bytes, each part once (`chunks`)
//! history/ID/visited.json      the game's live map
//! history/ID/notes.json        the player's notes on it
//! history/ID/journal.json      what the game has said
//! history/ID/game.json         its place on the shelf (`card`)
//! history/ID/settings.toml     its own settings
//! ```
//!
//! A disk in a zip has a folder inside the zip's. Every file is replaced whole, under a lock, and
//! after what it refers to. So a kill or a second process never finds half an entry.

mod card;
mod chunks;
mod entries;
mod index;
mod marks;
mod tracked;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
pub use card::Card;
pub use entries::{COMPANION_FILES, Entry, FileForm, Kind, Listed, NewEntry, thinning};
pub use index::{DiskId, Index, SideNote, Written};
pub use marks::{Digest, StoredPath};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use tracked::TrackedFile;

/// Names another data folder than the system's usual one.
pub const DATA_VARIABLE: &str = "WINESAP_DATA";
/// Of the JSON files and the chunks.
const VERSION: u16 = 1;

static USERS_DATA_FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();

/// A program calls this first. A test does not, and so cannot touch the user's data.
pub fn use_users_data_folder() {
    let named = std::env::var_os(DATA_VARIABLE).filter(|folder| !folder.is_empty());
    USERS_DATA_FOLDER.get_or_init(|| match named {
        Some(folder) => std::path::absolute(folder).ok(),
        None => crate::users_data_folder(),
    });
}

/// Where Winesap keeps its files: the [user's folder](use_users_data_folder), or else a temporary
/// one for each thread.
pub fn data_folder() -> Option<PathBuf> {
    USERS_DATA_FOLDER.get().map_or_else(crate::threads_data_folder, Clone::clone)
}

/// The histories of all games. Nothing is made until something is stored.
#[derive(Clone)]
pub struct Store {
    data: Option<PathBuf>,
    /// In bytes: see [`thinning::CAP`].
    pub cap: u64,
}

impl Default for Store {
    fn default() -> Self {
        Self { data: data_folder(), cap: thinning::CAP }
    }
}

impl Store {
    pub fn data_folder(&self) -> Result<&Path> {
        self.data.as_deref().context("there is no home folder to save in")
    }

    fn root(&self) -> Result<PathBuf> {
        Ok(self.data_folder()?.join("history"))
    }

    pub fn folder(&self, disk: &DiskId) -> Result<PathBuf> {
        let folder = self.root()?.join(&disk.file);
        let member = &disk.member;
        Ok(if member.is_empty() { folder } else { folder.join(folder_name(member, member)) })
    }
}

/// A readable name for a folder, which `key` makes distinct.
pub fn folder_name(name: &str, key: impl AsRef<[u8]>) -> String {
    format!("{}-{:08x}", plain_stem(name), crc32fast::hash(key.as_ref()))
}

/// A disk's name as the start of a file's.
pub fn plain_stem(name: &str) -> String {
    let stem = deunicode::deunicode(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect()
}

/// Waits for the turn to change a file, in a folder that may have to be made.
pub fn take_turn(path: &Path) -> Result<crate::Lock> {
    let turn = crate::create_folder(crate::folder_of(path)).and_then(|()| crate::lock(path));
    turn.with_context(|| crate::cannot_write(path))
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u16,
    #[serde(flatten)]
    content: T,
}

/// A file that is not there is empty.
pub fn read_json<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Anything {}
    let read = || {
        let bytes = match crate::read(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(T::default());
            }
            bytes => bytes?,
        };
        let damaged = "it is damaged, and must be repaired or moved away";
        let Versioned::<Anything> { version, .. } =
            serde_json::from_slice(&bytes).context(damaged)?;
        ensure!(version == VERSION, "it has version {version}, which needs a newer Winesap");
        serde_json::from_slice(&bytes).context(damaged)
    };
    read().with_context(|| path.display().to_string())
}

/// With the version that [`read_json`] checks.
pub fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    let bytes = serde_json::to_vec_pretty(&Versioned { version: VERSION, content })?;
    crate::write(path, &bytes).with_context(|| crate::cannot_write(path))
}
