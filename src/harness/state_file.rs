//! Saved states as files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::capture::cannot_write;
use crate::machine::state::State;
use crate::media::{read_limited, write_whole};

pub(crate) fn read(path: &Path) -> Result<State> {
    let state = read_limited(path).and_then(|bytes| State::from_bytes(&bytes));
    state.with_context(|| path.display().to_string())
}

pub(crate) fn write(state: &State, path: &Path) -> Result<()> {
    check_place(path)?;
    let written = state.to_bytes().and_then(|bytes| Ok(write_whole(path, &bytes)?));
    written.with_context(|| cannot_write(path))
}

pub(crate) fn is_one(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = || std::fs::File::open(path)?.take(64).read_to_end(&mut start);
    path.is_file() && { read }().is_ok() && State::is_in(&start)
}

/// A slip in the arguments must not cost a disk image.
pub(crate) fn check_place(path: &Path) -> Result<()> {
    let is_free = path.metadata().map_or(true, |file| file.is_file() && file.len() == 0);
    let is_named_so = path.is_file() && path.extension().is_some_and(|it| it == "state");
    ensure!(
        is_free || is_named_so || is_one(path),
        "{} is there already and is no saved state, so it is not overwritten",
        path.display()
    );
    Ok(())
}
