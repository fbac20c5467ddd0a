//! What is kept for a game between runs: its states and its map.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::files::{self, cannot_write};
use crate::harness::automap::Visited;
use crate::harness::{DiskSet, Session, state_file};
use crate::machine::Machine;
use crate::machine::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Numbered(u8),
    /// What a load, a rewind or a fresh start has left behind.
    Undo,
    /// The end of the last run.
    Resume,
}

impl Slot {
    pub(super) fn name(self) -> String {
        match self {
            Self::Numbered(number) => format!("Slot {number}"),
            Self::Undo => "What was left behind last".to_owned(),
            Self::Resume => "The end of the last run".to_owned(),
        }
    }
}

/// A game is known by the disk that it was started from.
pub(super) struct GameFolder {
    games: Option<PathBuf>,
    name: String,
}

impl GameFolder {
    pub(super) fn of(first: Option<(&str, &str)>, games: Option<&Path>) -> Self {
        let name = first.map_or("no-disk".to_owned(), |(name, source)| {
            format!("{}-{:08x}", plain_stem(name), crc32fast::hash(source.as_bytes()))
        });
        Self { games: games.map(Path::to_owned), name }
    }

    fn file(&self, name: &str) -> Result<PathBuf> {
        Ok(self
            .games
            .as_ref()
            .context("there is no home folder to save in")?
            .join(&self.name)
            .join(name))
    }

    fn file_to_write(&self, name: &str) -> Result<PathBuf> {
        let path = self.file(name)?;
        files::create_folder(files::folder_of(&path)).with_context(|| cannot_write(&path))?;
        Ok(path)
    }

    pub(super) fn saved_at(&self, slot: Slot) -> Option<SystemTime> {
        self.file(&file_name(slot)).ok()?.metadata().ok()?.modified().ok()
    }

    pub(super) fn save(&self, slot: Slot, state: &State) -> Result<()> {
        let path = self.file(&file_name(slot))?;
        files::write(&path, &state.to_bytes()?).with_context(|| cannot_write(&path))
    }

    pub(super) fn read(&self, slot: Slot) -> Result<State> {
        ensure!(self.saved_at(slot).is_some(), "{} is empty", slot.name());
        state_file::read(&self.file(&file_name(slot))?)
    }

    /// What is being played is saved first, so that one key cannot lose it.
    pub(super) fn load(&self, slot: Slot, session: &mut Session) -> Result<()> {
        let state = self.read(slot)?;
        if session.has_run() {
            self.save(Slot::Undo, &session.state())?;
        }
        session.load(state, &self.file(&file_name(slot))?);
        Ok(())
    }

    /// The last run's end, if that is still where this game stands, on this kind of machine.
    pub(super) fn to_resume(&self, session: &Session) -> Result<Option<Machine>> {
        let is_newest = |left, disks: &DiskSet| {
            disks.disks().iter().all(|disk| disk.file.modified() <= Some(left))
        };
        if !self.saved_at(Slot::Resume).is_some_and(|left| is_newest(left, &session.disks)) {
            return Ok(None);
        }
        Ok(Some(self.read(Slot::Resume)?.machine).filter(|it| it.is_built_like(&session.machine)))
    }

    pub(super) fn read_visited(&self) -> Result<Visited> {
        let path = self.file(VISITED).ok().filter(|path| path.exists());
        path.map_or(Ok(Visited::default()), |path| Visited::read(&path))
    }

    pub(super) fn save_visited(&self, visited: &Visited) -> Result<()> {
        visited.write(&self.file_to_write(VISITED)?)
    }
}

const VISITED: &str = "visited.json";

fn file_name(slot: Slot) -> String {
    match slot {
        Slot::Numbered(number) => format!("slot-{number}.state"),
        Slot::Undo => "undo.state".to_owned(),
        Slot::Resume => "resume.state".to_owned(),
    }
}

/// A disk's name as the start of a file's.
pub(super) fn plain_stem(name: &str) -> String {
    let stem = deunicode::deunicode(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect()
}
