//! Keeping the squares that a player has visited, the notes and the journal. Two processes add
//! theirs together.

use std::path::Path;

use anyhow::{Context, Result, bail};
use web_time::Instant;
use winesap_files::history::{COMPANION_FILES, DiskId, Kind, Listed, NewEntry, Store, take_turn};
use winesap_files::{cannot_write, read_limited};
use winesap_session::companion::{Journal, Kept, Notes, Visited};

use super::COMPANION_SAVING;
use crate::{Desktop, Session, disk_files};

pub(super) trait Stored: Kept {
    const FILE: &str;
    const NAME: &str;
}

impl Stored for Visited {
    const FILE: &str = COMPANION_FILES[0];
    const NAME: &str = "The live map is";
}

impl Stored for Notes {
    const FILE: &str = COMPANION_FILES[1];
    const NAME: &str = "New notes are";
}

impl Stored for Journal {
    const FILE: &str = COMPANION_FILES[2];
    const NAME: &str = "The journal is";
}

/// The companion's files of the game that is open.
pub(super) struct Opened {
    /// One that could not be read is never written.
    readable: Vec<&'static str>,
    saved: Instant,
}

pub(super) fn read_file<T: Kept>(path: &Path) -> Result<T> {
    let kept = read_limited(path).and_then(|json| Ok(T::from_json(&json)?));
    kept.with_context(|| path.display().to_string())
}

fn read<T: Kept>(path: &Path) -> Result<T> {
    if winesap_files::exists(path) { read_file(path) } else { Ok(T::default()) }
}

fn change<T: Stored>(
    store: &Store,
    game: &DiskId,
    change: impl FnOnce(&mut T) -> Result<()>,
) -> Result<()> {
    let path = store.companion_file(game, T::FILE)?;
    let _turn = take_turn(&path)?;
    let mut kept = read(&path)?;
    change(&mut kept)?;
    winesap_files::write(&path, kept.to_json().as_bytes()).with_context(|| cannot_write(&path))
}

pub(super) fn add<T: Stored>(store: &Store, game: &DiskId, more: &T) -> Result<()> {
    change(store, game, |kept: &mut T| {
        kept.add(more);
        Ok(())
    })
}

/// Gives the companion what is kept of the session's game.
pub(super) fn open(session: &mut Session) {
    fn open<T: Stored>(own: &mut T, store: &Store, game: &DiskId) -> Result<&'static str> {
        let stored = store.companion_file(game, T::FILE).and_then(|path| read::<T>(&path));
        let mut stored =
            stored.map_err(|error| anyhow::anyhow!("{error:#}. {} not kept.", T::NAME))?;
        stored.add(own);
        *own = stored;
        Ok(T::FILE)
    }
    let Session {
        host: Desktop { saves: Some(saves), files, .. },
        companion: Some(companion),
        notices,
        ..
    } = session
    else {
        return;
    };
    let Ok(game) = &saves.game.id() else { return };
    let outcomes = [
        open(&mut companion.visited, &files.store, game),
        open(&mut companion.notes, &files.store, game),
        open(&mut companion.journal, &files.store, game),
    ];
    let readable = outcomes
        .into_iter()
        .filter_map(|it| it.map_err(|error| notices.push(error.to_string())).ok());
    saves.companion = Some(Opened { readable: readable.collect(), saved: Instant::now() });
    companion.changes += 1;
    companion.map_changes += 1;
}

/// What the player has typed is saved sooner than the rest.
pub(super) fn is_due(session: &Session) -> bool {
    let opened = session.host.saves.as_ref().and_then(|it| it.companion.as_ref());
    opened.zip(session.companion.as_ref()).is_some_and(|(opened, companion)| {
        companion.notes.has_changed() || opened.saved.elapsed() >= COMPANION_SAVING
    })
}

pub(super) fn save(session: &mut Session) {
    let Some(companion) = &mut session.companion else { return };
    fn changed<T: Kept>(own: &mut T) -> Option<T> {
        own.take_change().then(|| own.clone())
    }
    let (visited, notes, journal) = (
        changed(&mut companion.visited),
        changed(&mut companion.notes),
        changed(&mut companion.journal),
    );
    save_one(session, visited);
    save_one(session, notes);
    save_one(session, journal);
}

fn save_one<T: Stored>(session: &mut Session, changed: Option<T>) {
    let Desktop { saves: Some(saves), files, .. } = &mut session.host else { return };
    let Some(opened) = &mut saves.companion else { return };
    opened.saved = Instant::now();
    if let Some(kept) = changed.filter(|_| opened.readable.contains(&T::FILE)) {
        let (game, store) = (saves.game.clone(), files.store.clone());
        disk_files::in_background(session, move || add(&store, &game.id()?, &kept).map(|()| None));
    }
}

/// With what the game is saying now.
pub(super) fn save_all(session: &mut Session) {
    session.companion.iter_mut().for_each(|it| it.journal.close_entry());
    save(session);
}

pub(super) fn close(session: &mut Session) {
    save_all(session);
    if let (Some(saves), Some(it)) = (&mut session.host.saves, &mut session.companion) {
        (saves.companion, it.visited, it.notes, it.journal) = Default::default();
    }
}

/// Wipes the map that the party is on, as for a new game, once it is in the history.
pub fn forget_map(session: &mut Session) -> Result<()> {
    disk_files::wait(session);
    let Session { host: Desktop { saves, files, .. }, companion: Some(companion), .. } = session
    else {
        return Ok(());
    };
    let map = &companion.position().context("The party has not been on a map yet")?.id;
    let is_kept = |opened: &Opened| opened.readable.contains(&Visited::FILE);
    if let Some(saves) = saves.as_ref().filter(|it| it.companion.as_ref().is_some_and(is_kept)) {
        let game = saves.game.id()?;
        change(&files.store, &game, |visited: &mut Visited| {
            visited.add(&companion.visited);
            let forgotten = visited.forget(map).to_json();
            files.store.add(&game, NewEntry::now(Kind::Map, map, &[forgotten.as_bytes()]))
        })?;
    }
    companion.forget_map();
    Ok(())
}

/// Adds the squares of a forgotten map to those that are known now.
pub(super) fn restore(store: &Store, listed: &Listed) -> Result<()> {
    let [json] = &store.read(listed)?[..] else { bail!("the entry holds no map") };
    add(store, &listed.disk, &Visited::from_json(json)?)
}
