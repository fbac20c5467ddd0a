//! Opening the sources of the research tools by path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use winesap_disk::media::{Member, OrderHint};
use winesap_machine::state::State;
use winesap_research::source::{Disk, Folder, Reader, Source};

use crate::side_file::Original;
use crate::{folder_of, read_limited, split_source};

#[derive(Clone, Copy, Default)]
pub struct Opener {
    pub order: OrderHint,
    /// Where in memory a plain file starts.
    pub address: Option<u16>,
    /// Take each file as it is, and not the side file that continues it.
    pub ignores_saves: bool,
    /// Name each source without its folders, for results that people will share.
    pub hides_folders: bool,
}

impl Opener {
    /// What a name such as `games.zip:side1.po:GAME/LEVELS` means: one source, unless it is a zip or
    /// a state. What the user should know is added to `notes`.
    pub fn open(self, name: &Path, notes: &mut Vec<String>) -> Result<Vec<Source>> {
        let (path, inner) = split_source(name);
        let (original, bytes) = if self.ignores_saves {
            (None, read_limited(&path).with_context(|| path.display().to_string())?)
        } else {
            let (original, bytes) = Original::read(&path)?;
            (Some(original).filter(|_| !State::is_in(&bytes)), bytes)
        };
        let saved_copy = |member: &Member, name: &str, notes: &mut Vec<String>| {
            let Some(original) = &original else { return Ok(None) };
            let copy = original.saved_copy(&member.joined_path(), &member.bytes, name, notes)?;
            Ok(copy.map(|copy| (copy.path.display().to_string(), copy.bytes)))
        };
        let reader = Reader {
            order: self.order,
            address: self.address,
            hides_folders: self.hides_folders,
            folder: Some(Arc::new(HostFolder(folder_of(&path).to_owned()))),
            saved_copy: Some(&saved_copy),
        };
        reader.open(&path, bytes, inner.as_deref(), notes)
    }

    /// The one disk that a name means.
    pub fn open_disk(self, name: &Path, notes: &mut Vec<String>) -> Result<Arc<Disk>> {
        Source::only_disk(&self.open(name, notes)?, name)
    }
}

struct HostFolder(PathBuf);

impl Folder for HostFolder {
    fn read(&self, name: &str) -> Option<(String, Vec<u8>)> {
        let mut names = crate::list(&self.0)
            .ok()?
            .into_iter()
            .filter_map(|it| Some(it.file_name()?.to_owned()));
        let found = names.find(|other| other.eq_ignore_ascii_case(name))?;
        let bytes = read_limited(&self.0.join(&found)).ok()?;
        Some((found.display().to_string(), bytes))
    }
}
