//! A game's saves: its slots, its autosaves, and what is kept before anything displaces it.

mod companion;
mod first_release;
mod restoring;
mod snapshot;

use std::time::Duration;

use anyhow::{Context, Result};
pub use companion::forget_map;
use first_release::carry_over;
pub use restoring::{
    history_of, load, load_file, restore, restore_files, resume_anyway, to_resume,
};
use snapshot::Snapshot;
pub use snapshot::{Loadable, screen_of};
use winesap_files::Place;
use winesap_files::history::{DiskId, Kind, Listed};
use winesap_session::cycles;

use crate::{Session, disk_files};

/// Of play, by the wall clock or the Apple's.
const AUTOSAVING: Duration = Duration::from_secs(120);
/// However fast the Apple runs.
const LEAST_BETWEEN_AUTOSAVES: Duration = Duration::from_secs(5);
/// A kill loses no more of the live map and the journal than this.
const COMPANION_SAVING: Duration = Duration::from_secs(10);
/// A rewind over more seconds than this is kept, and so is one over a write to a disk.
const SLIGHT: f64 = 5.0;
/// Rewinds with fewer seconds of play between them count as one.
const ONE_REWIND: f64 = 1.0;

/// A session has one while a person plays it. A headless run has none, and keeps no states.
pub(crate) struct GameSaves {
    /// Whether the next run may offer to continue from this one.
    resumes: bool,
    /// The game whose history is open.
    game: Game,
    /// For each disk, whether it has been kept as first seen.
    met: Vec<bool>,
    /// The play since the last autosave, by the wall clock and in cycles.
    played: (Duration, u64),
    /// The session's time at the last tick.
    ticked: u64,
    companion: Option<companion::Opened>,
    rewind: Option<Rewind>,
    has_loaded: bool,
}

#[derive(Clone)]
struct Game {
    /// Of the disk that it boots from.
    index: Option<usize>,
    place: Option<Place>,
}

impl Game {
    fn of(session: &Session) -> Self {
        let place = disk_files::of_game(session).map(|file| file.place.clone());
        Self { index: session.disks.game_index(), place }
    }

    fn id(&self) -> Result<DiskId> {
        self.place.as_ref().map_or(Ok(DiskId::no_disk()), Place::id)
    }

    fn name(&self) -> String {
        self.place.as_ref().map_or("no disk".to_owned(), Place::name)
    }
}

struct Rewind {
    /// Until it has been kept.
    before: Option<Snapshot>,
    /// The session's time at its last step.
    time: u64,
}

/// From now on the session's progress is kept.
pub fn begin(session: &mut Session, resumes: bool) {
    session.host.saves = Some(GameSaves {
        resumes,
        game: Game::of(session),
        met: Vec::new(),
        played: Default::default(),
        ticked: session.now(),
        companion: None,
        rewind: None,
        has_loaded: false,
    });
    session.asks_on_refusal = true;
    open_game(session);
}

fn open_game(session: &mut Session) {
    let (game, store) = (Game::of(session), session.host.files.store.clone());
    let notices = &mut session.notices;
    let opened = game.id().and_then(|id| carry_over(&store, &id, game.place.as_ref(), notices));
    match opened {
        Ok(()) => companion::open(session),
        Err(error) => notices.push(format!("This game's history cannot be kept: {error:#}.")),
    }
    meet_disks(session);
}

/// Call this whenever another game may have begun.
pub(crate) fn follow_game(session: &mut Session) {
    let game = Game::of(session);
    if session.host.saves.as_ref().is_some_and(|saves| saves.game.index != game.index) {
        companion::close(session);
        disk_files::wait(session);
        session.host.saves.iter_mut().for_each(|saves| saves.game = game.clone());
        open_game(session);
    }
}

fn meet_disks(session: &mut Session) {
    let Some(saves) = &mut session.host.saves else { return };
    saves.met.resize(session.disks.disks().len(), false);
    let disks = session.disks.disks().iter().zip(session.host.files.iter());
    let mut new = Vec::new();
    for ((disk, file), is_met) in disks.zip(&mut saves.met) {
        if (disk.bay.is_some() || file.has_side_file) && !std::mem::replace(is_met, true) {
            new.push(file.clone());
        }
    }
    for file in new {
        // A failure is reported when the disk is written to, or a state is kept.
        disk_files::try_in_background(session, move || file.saver().get_to_know());
    }
}

/// Call this often, with the time for which the machine has run since the last call.
pub fn tick(session: &mut Session, played: Duration) {
    meet_disks(session);
    let now = session.now();
    let Some(saves) = &mut session.host.saves else { return };
    let ran = now - std::mem::replace(&mut saves.ticked, now);
    // A program that hangs on a disk runs at full speed, and would crowd out the good autosaves.
    let is_loading = session.machine.slots().is_loading(session.machine.cycle());
    saves.played = (saves.played.0 + played, saves.played.1 + if is_loading { 0 } else { ran });
    let (on_the_wall, on_the_apple) = saves.played;
    if on_the_wall >= AUTOSAVING
        || (on_the_apple >= cycles(AUTOSAVING.as_secs_f64())
            && on_the_wall >= LEAST_BETWEEN_AUTOSAVES)
    {
        saves.played = Default::default();
        keep(session, Kind::Autosave, None);
    }
    if companion::is_due(session) {
        companion::save(session);
    }
}

/// Keeps the game in progress, in the background. `answer` is given once it is safe.
fn keep(session: &mut Session, kind: Kind, answer: Option<String>) {
    let Some(saves) = &session.host.saves else { return };
    let resumes = saves.resumes && !matches!(kind, Kind::BeforeLoad | Kind::BeforeRestart);
    // A state is offered only while its disks' files are as they were when it was kept.
    disk_files::start_saving(session, kind == Kind::End);
    let snapshot = Snapshot::of(session);
    disk_files::in_background(session, move || snapshot.keep(kind, resumes).map(|()| answer));
}

/// `answers` says when it is done.
pub fn save_slot(session: &mut Session, number: u8) -> Result<()> {
    session.host.saves.as_ref().context("This run keeps no states")?;
    keep(session, Kind::Slot(number), Some(format!("Slot {number} is saved. F12 loads it.")));
    Ok(())
}

/// Call this before a restart or a load.
pub(crate) fn before_leaving(session: &mut Session, kind: Kind) {
    if has_begun(session) {
        keep(session, kind, None);
    }
}

fn has_begun(session: &Session) -> bool {
    session.has_run() || session.host.saves.as_ref().is_some_and(|saves| saves.has_loaded)
}

/// Call this before each step of a rewind.
pub(crate) fn before_rewind(session: &mut Session) {
    let now = session.now();
    let is_new =
        |it: &GameSaves| it.rewind.as_ref().is_none_or(|it| now - it.time > cycles(ONE_REWIND));
    let before = session.host.saves.as_ref().is_some_and(is_new).then(|| Snapshot::of(session));
    let Some(GameSaves { rewind, .. }) = &mut session.host.saves else { return };
    let before = before.or_else(|| rewind.take()?.before);
    *rewind = Some(Rewind { before, time: now });
}

/// Keeps the game as it was before the rewind, as soon as that has undone enough to matter. The
/// disks' files follow only afterwards.
pub(crate) fn after_rewind(session: &mut Session) {
    let (Some(saves), machine) = (&mut session.host.saves, &session.machine) else { return };
    let matters = |before: &mut Snapshot| {
        let before = &before.state.machine;
        before.slots().writes() != machine.slots().writes()
            || before.cycle().saturating_sub(machine.cycle()) > cycles(SLIGHT)
    };
    if let Some(before) = saves.rewind.as_mut().and_then(|it| it.before.take_if(matters)) {
        let answer = "Shift+F12 and then 0 undoes the rewind.".to_owned();
        disk_files::in_background(session, move || {
            before.keep(Kind::BeforeRewind, false).map(|()| Some(answer))
        });
    }
}

/// Call this when the machine has been replaced by a state's.
fn after_load(session: &mut Session) {
    if let Some(saves) = &mut session.host.saves {
        (saves.rewind, saves.has_loaded) = (None, true);
    }
}

/// Saves all that there is, in case the run is ended without warning, as a browser's tab can be.
pub fn secure(session: &mut Session) {
    companion::save_all(session);
    disk_files::start_saving(session, true);
    if let Some(saves) = session.host.saves.as_mut().filter(|it| it.played.0 > Duration::ZERO) {
        saves.played = Default::default();
        keep(session, Kind::Autosave, None);
    }
}

/// Keeps what the next run can continue from.
pub(crate) fn end(session: &mut Session) {
    companion::close(session);
    if session.host.saves.as_ref().is_some_and(|saves| saves.resumes) && has_begun(session) {
        keep(session, Kind::End, None);
    }
    disk_files::wait(session);
}

/// All that is kept of the game, the oldest first.
pub fn list(session: &mut Session) -> Result<Vec<Listed>> {
    disk_files::wait(session);
    session.host.files.store.list(&[game_id(session)?])
}

pub fn game_id(session: &Session) -> Result<DiskId> {
    session.host.saves.as_ref().context("This run keeps no states")?.game.id()
}

/// What one of the game's own slots holds.
pub fn slot(session: &mut Session, number: u8) -> Result<Listed> {
    disk_files::wait(session);
    let entries = session.host.files.store.entries(&game_id(session)?)?;
    let found = entries.into_iter().rfind(|it| it.entry.kind == Kind::Slot(number));
    found.with_context(|| format!("Slot {number} is empty"))
}
