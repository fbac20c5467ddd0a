//! Keeping the squares that a player has visited. Two processes add theirs together.

use std::path::Path;

use anyhow::{Context, Result, bail};
use web_time::Instant;
use winesap_files::history::{Kind, Listed, NewEntry, Store, take_turn};
use winesap_files::{cannot_write, read_limited};
use winesap_session::automap::Visited;

use super::MAP_SAVING;
use crate::{Desktop, Session, disk_files};

pub(super) fn read_file(path: &Path) -> Result<Visited> {
    let visited = read_limited(path).and_then(|json| Ok(Visited::from_json(&json)?));
    visited.with_context(|| path.display().to_string())
}

fn read(path: &Path) -> Result<Visited> {
    if winesap_files::exists(path) { read_file(path) } else { Ok(Visited::default()) }
}

pub(super) fn change(path: &Path, change: impl FnOnce(&mut Visited) -> Result<()>) -> Result<()> {
    let _turn = take_turn(path)?;
    let mut visited = read(path)?;
    change(&mut visited)?;
    winesap_files::write(path, visited.to_json().as_bytes()).with_context(|| cannot_write(path))
}

pub(super) fn add(path: &Path, more: &Visited) -> Result<()> {
    change(path, |visited| {
        visited.add(more);
        Ok(())
    })
}

/// Gives the live map the squares of the session's game.
pub(super) fn open(session: &mut Session) {
    let Session {
        host: Desktop { saves: Some(saves), files, .. },
        automap: Some(automap),
        notices,
        ..
    } = session
    else {
        return;
    };
    match saves.game.id().and_then(|game| read(&files.store.visited_file(&game)?)) {
        Ok(visited) => {
            automap.visited.add(&visited);
            automap.changes += 1;
            saves.map_due = Some(Instant::now());
        }
        Err(error) => notices.push(format!("{error:#}. The live map is not kept.")),
    }
}

pub(super) fn save(session: &mut Session) {
    let Session { host: Desktop { saves: Some(saves), files, .. }, automap: Some(automap), .. } =
        session
    else {
        return;
    };
    let Some(due) = &mut saves.map_due else { return };
    *due = Instant::now() + MAP_SAVING;
    if std::mem::take(&mut automap.visited.has_changed) {
        let (game, store, visited) =
            (saves.game.clone(), files.store.clone(), automap.visited.clone());
        disk_files::in_background(session, move || {
            add(&store.visited_file(&game.id()?)?, &visited).map(|()| None)
        });
    }
}

pub(super) fn close(session: &mut Session) {
    save(session);
    if let (Some(saves), Some(automap)) = (&mut session.host.saves, &mut session.automap) {
        (saves.map_due, automap.visited) = (None, Visited::default());
    }
}

/// Wipes the map that is shown, as for a new game, once it is in the history.
pub fn forget_map(session: &mut Session) -> Result<()> {
    disk_files::wait(session);
    let Session { host: Desktop { saves, files, .. }, automap: Some(automap), .. } = session else {
        return Ok(());
    };
    let map = automap.shown_map().context("The party has not been on a map yet")?.to_owned();
    if let Some(saves) = saves.as_ref().filter(|saves| saves.map_due.is_some()) {
        let game = saves.game.id()?;
        change(&files.store.visited_file(&game)?, |visited| {
            visited.add(&automap.visited);
            let forgotten = visited.forget(&map).to_json();
            files.store.add(&game, NewEntry::now(Kind::Map, &map, &[forgotten.as_bytes()]))
        })?;
    }
    automap.forget();
    Ok(())
}

/// Adds the squares of a forgotten map to those that are known now.
pub(super) fn restore(store: &Store, listed: &Listed) -> Result<()> {
    let [json] = &store.read(listed)?[..] else { bail!("the entry holds no map") };
    add(&store.visited_file(&listed.disk)?, &Visited::from_json(json)?)
}
