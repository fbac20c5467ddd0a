//! What a session needs from the program around it.

use std::path::Path;

use anyhow::Result;
use winesap_machine::Sound;

use super::Session;
use crate::debugger::TraceFile;
use crate::script::FileCommand;
use crate::{Disk, no_files};

/// Stores a session's disks and saves, and has the files that its commands name. The session calls
/// it at each point where something could be lost.
pub trait Host: Sized {
    fn after_frame(_: &mut Session<Self>, _: &Sound) -> Result<()> {
        Ok(())
    }

    /// A disk is about to leave its drive.
    fn before_eject(_: &mut Session<Self>) {}

    /// The machine is about to be reset or switched off.
    fn before_restart(_: &mut Session<Self>, _for_another_game: bool) {}

    /// A rewind is about to take a step.
    fn before_rewind(_: &mut Session<Self>) {}

    /// `undone` has the indexes of the disks whose writes the rewind has taken back.
    fn after_rewind(_: &mut Session<Self>, _undone: &[usize]) {}

    /// The machine is now in another game, or at another time.
    fn after_jump(_: &mut Session<Self>) {}

    /// Adds a side of the game that the player has not named, if just one is the wanted one.
    fn open_side(_: &mut Session<Self>, _is_wanted: &dyn Fn(&Disk) -> bool) -> Option<usize> {
        None
    }

    fn perform(_: &mut Session<Self>, _: FileCommand, path: &Path) -> Result<()> {
        no_files(path)
    }

    fn create_trace(&self, path: &Path) -> Result<Box<dyn TraceFile>> {
        no_files(path)
    }
}

/// The host that stores nothing, so that writes to the disks stay in memory.
pub struct InMemory;

impl Host for InMemory {}
