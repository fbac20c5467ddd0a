//! Saved states as files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files::{Kind, Output, cannot_write};
use crate::machine::state::State;
use crate::media::read_limited;

/// A run may go on from a state, and save over it.
pub(crate) const KIND: Kind =
    Kind::remade("a state that Winesap saved", |file| State::is_in(file.start))
        .even_if_read()
        .never_through_links();

pub(crate) fn read(path: &Path) -> Result<State> {
    let state = read_limited(path).and_then(|bytes| State::from_bytes(&bytes));
    state.with_context(|| path.display().to_string())
}

pub(crate) fn write(state: &State, path: &Path, force: bool) -> Result<()> {
    let bytes = state.to_bytes().with_context(|| cannot_write(path))?;
    Output::new(path, KIND).forced(force).write(&bytes)
}

pub(crate) fn is_one(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = || std::fs::File::open(path)?.take(64).read_to_end(&mut start);
    path.is_file() && { read }().is_ok() && State::is_in(&start)
}
