//! A session on a desktop: its disks are saved to their files, and its games have a history.

pub mod disk_files;
mod hints;
mod launch;
mod printout;
pub mod saves;
pub mod state_file;

use std::path::Path;

use anyhow::{Result, ensure};
use disk_files::DiskFiles;
use hints::Hints;
pub(crate) use hints::Wording;
pub use hints::rom_advice;
pub use launch::Launch;
pub use printout::{Destination, Printout};
use saves::GameSaves;
use web_time::Instant;
use winesap_disk::media::OrderHint;
use winesap_files::Access;
use winesap_files::history::Kind;
use winesap_machine::Sound;
use winesap_session::debugger::TraceFile;
use winesap_session::script::FileCommand;
use winesap_session::{Disk, Host};

use crate::capture::{self, Recorder};

pub type Session = winesap_session::Session<Desktop>;

#[derive(Default)]
pub struct Desktop {
    pub files: DiskFiles,
    pub recorder: Option<Recorder>,
    pub printout: Printout,
    /// Whether the run's outputs may replace any file.
    pub force: bool,
    /// What the player has asked for and is now done, for the screen only.
    pub answers: Vec<String>,
    pub(crate) saves: Option<GameSaves>,
    pub(crate) hints: Hints,
}

impl Desktop {
    pub fn new(access: Access, order: OrderHint) -> Self {
        Self { files: DiskFiles::new(access, order), ..Self::default() }
    }
}

impl Host for Desktop {
    fn after_frame(session: &mut Session, sound: &Sound) -> Result<()> {
        disk_files::autosave(session, Instant::now);
        if let Some(cause) = session.diagnose(sound.span.start) {
            let Session { machine, disks, host, notices, .. } = session;
            notices.extend(host.hints.explain(cause, machine, disks));
        }
        give_hints(session, false);
        printout::follow(session);
        let clock_hz = session.machine.standard().clock_hz();
        session.host.recorder.iter_mut().try_for_each(|recorder| recorder.record(sound, clock_hz))
    }

    fn before_eject(session: &mut Session) {
        disk_files::save(session, true);
    }

    fn before_restart(session: &mut Session, for_another_game: bool) {
        disk_files::save(session, true);
        let kind = if for_another_game { Kind::End } else { Kind::BeforeRestart };
        saves::before_leaving(session, kind);
    }

    fn before_rewind(session: &mut Session) {
        saves::before_rewind(session);
    }

    fn after_rewind(session: &mut Session, undone: &[usize]) {
        undone.iter().for_each(|&index| disk_files::note_rewind(session, index));
        saves::after_rewind(session);
    }

    fn after_jump(session: &mut Session) {
        saves::follow_game(session);
        session.host.hints.forget_times();
    }

    fn open_side(session: &mut Session, is_wanted: &dyn Fn(&Disk) -> bool) -> Option<usize> {
        crate::games::open_side(session, is_wanted)
    }

    fn perform(session: &mut Session, command: FileCommand, path: &Path) -> Result<()> {
        let (machine, force) = (&session.machine, session.host.force);
        match command {
            FileCommand::Insert { drive } => {
                disk_files::open(session, path).map(|index| session.insert(index, drive))
            }
            FileCommand::Screenshot => capture::screenshot(machine, session.display, path, force),
            FileCommand::DumpMemory => capture::dump_memory(machine, path, force),
            FileCommand::SaveState => state_file::write(session, path),
            FileCommand::LoadState => saves::load_file(session, path),
        }
    }

    fn create_trace(&self, path: &Path) -> Result<Box<dyn TraceFile>> {
        Ok(Box::new(capture::Trace::create(path, self.force)?))
    }
}

fn give_hints(session: &mut Session, now: bool) {
    let Session { machine, disks, host, notices, asks_on_refusal, .. } = session;
    notices.extend(host.hints.give(machine, disks, &host.files, now, *asks_on_refusal));
}

/// Ends the game of a session whose disks are saved. The run's outputs go on with the `next`.
pub(crate) fn hand_over(session: &mut Session, next: &mut Session) {
    saves::end(session);
    let printed = printout::finish(session);
    session.notices.extend(printed.err().map(|error| format!("{error:#}.")));
    next.host.printout = std::mem::take(&mut session.host.printout).for_next_game();
    next.host.recorder = session.host.recorder.take();
    next.take_over(session);
}

/// Saves the disks, keeps what the next run can continue from, and closes the printout and the
/// recording.
pub fn finish(session: &mut Session) -> Result<()> {
    let saved = disk_files::save(session, true);
    disk_files::return_to_originals(session);
    saves::end(session);
    give_hints(session, true);
    let ended = printout::finish(session).and(session.end());
    session.host.recorder.take().map_or(Ok(()), Recorder::finish).and(ended)?;
    ensure!(saved, "the last writes to a disk could not be saved");
    Ok(())
}
