//! Going back to an entry of the history. What that displaces is kept first.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use winesap_disk::fs::structure_score;
use winesap_disk::media::OrderHint;
use winesap_files::history::{DiskId, Kind, Listed, Store};
use winesap_files::{Access, DiskFile, Place, split_source};
use winesap_machine::{CpuKind, Firmware, Machine, Model, Slots};

use super::snapshot::{Loadable, Snapshot};
use super::{companion, first_release, game_id};
use crate::{Desktop, Session, disk_files, state_file};

/// Where the last run left the game, if its disks are still as then and the machine is of this kind.
pub fn to_resume(session: &mut Session) -> Result<Option<Loadable>> {
    let Some(loadable) = last_left(session)? else { return Ok(None) };
    let obstacle = if !loadable.is_current {
        "A disk has changed since you left this game"
    } else if !loadable.state.machine.is_built_like(&session.machine) {
        "You left this game on another machine"
    } else {
        return Ok(Some(loadable));
    };
    session.notices.push(format!("{obstacle}, so it starts afresh. Shift+F12 has its history."));
    Ok(None)
}

fn last_left(session: &Session) -> Result<Option<Loadable>> {
    let entries = session.host.files.store.entries(&game_id(session)?)?;
    entries.iter().rfind(|it| it.entry.resumes).map(|it| Loadable::read(it, session)).transpose()
}

/// Continues a game that has only a state's file, and so no disk that could have changed.
pub fn resume_anyway(session: &mut Session) -> Result<()> {
    last_left(session)?.map_or(Ok(()), |loadable| load(session, loadable))
}

/// Nothing is loaded unless the game in progress has been kept.
pub fn load(session: &mut Session, loadable: Loadable) -> Result<()> {
    keep_now(session, Kind::BeforeLoad)?;
    disk_files::load(session, loadable.state, loadable.bindings, loadable.has_game);
    super::after_load(session);
    Ok(())
}

/// Continues from a state's file. What that displaces is saved and kept first.
pub fn load_file(session: &mut Session, path: &Path) -> Result<()> {
    let state = state_file::read(path)?;
    disk_files::save(session, true);
    super::before_leaving(session, Kind::BeforeLoad);
    disk_files::wait(session);
    let bindings = state_file::bind(&state, path, session, 0);
    disk_files::load(session, state, bindings, true);
    super::after_load(session);
    Ok(())
}

fn keep_now(session: &mut Session, kind: Kind) -> Result<()> {
    disk_files::save(session, true);
    disk_files::wait(session);
    // One that has been loaded and has not run is in the history already.
    if session.has_run() { Snapshot::of(session).keep(kind, false) } else { Ok(()) }
}

/// Goes back to an entry of any kind while playing. Returns what to tell the player.
pub fn restore(session: &mut Session, listed: &Listed) -> Result<String> {
    let what = listed.description();
    disk_files::wait(session);
    if listed.is_state() {
        load(session, Loadable::read(listed, session)?)?;
        let is_slot = listed.is_permanent;
        let what = if is_slot { what } else { format!("The game of {}", listed.entry.date()) };
        return Ok(format!("{what} is loaded. Shift+F12 and then 0 undoes that."));
    }
    if listed.entry.kind == Kind::Map {
        companion::restore(&session.host.files.store, listed)?;
        companion::save(session);
        companion::open(session);
        return Ok(format!("The map {} is back.", listed.entry.name));
    }

    ensure!(
        session.host.files.may_change_originals(),
        "This run does not change any disk's own file"
    );
    keep_now(session, Kind::BeforeRestart)?;
    let files = &session.host.files;
    let open = files.iter().position(|it| it.place.id().is_ok_and(|id| id == listed.disk));
    let near = disk_files::of_game(session).map(|it| it.place.file.path()).unwrap_or_default();
    match open {
        Some(index) => {
            files[index].place.restore(listed)?;
            disk_files::reopen(session, index)?;
        }
        None => _ = place_of(&files.store, listed, &near)?.restore(listed)?,
    }
    // The program may remember what the disk held, and would spoil it.
    session.forget_past();
    match session.disks.game_index() {
        Some(game) => session.boot(game),
        None => session.power_cycle(),
    }
    Ok(format!("Restored: {what}. The game starts afresh."))
}

fn place_of(store: &Store, listed: &Listed, near: &Path) -> Result<Place> {
    let (index, file) = (store.index()?, &listed.disk.file);
    let path = index.locate(file, winesap_files::folder_of(near));
    let path = path.or_else(|| index.last_path(file).map(Path::to_owned));
    let path = path.with_context(|| format!("{} is not known any more", listed.entry.name))?;
    Ok(Place::at(store, &path, &listed.disk.member))
}

/// The disks that `source` names, and all that is kept of them. An unknown disk stays unknown.
pub fn history_of(
    source: &Path,
    order: OrderHint,
    notes: &mut Vec<String>,
) -> Result<(Vec<DiskId>, Vec<Listed>)> {
    let ((path, member), store) = (split_source(source), Store::default());
    let files = match DiskFile::open(source, order, structure_score, &mut Vec::new()) {
        // A file that is gone or ruined has a history too.
        Err(_) if member.is_none() => Vec::new(),
        files => files?,
    };
    for file in &files {
        if first_release::has_old_saves(&file.place) {
            first_release::carry_over(&store, &file.place.id()?, Some(&file.place), notes)?;
        }
        file.saver().note_side_file()?;
    }
    let first = files.first().map_or_else(|| Place::at(&store, &path, ""), |it| it.place.clone());
    if !first.file.is_known()? {
        return Ok(Default::default());
    }
    let mut disks = vec![first.id()?];
    if member.is_none() {
        let index = store.index()?;
        let members = index.disks().map(|(disk, _)| disk);
        disks.extend(members.filter(|it| it.file == disks[0].file).collect::<Vec<_>>());
    }
    store.list(&disks).map(|history| (disks, history))
}

/// Goes back to an entry of `image`'s history with no game running: the files become as they were,
/// and a state is what the next run offers. Returns what to tell the user.
pub fn restore_files(image: &Path, listed: &Listed, order: OrderHint) -> Result<Vec<String>> {
    let desktop = Desktop::new(Access::Normal, order);
    let image = winesap_files::canonical(image).unwrap_or_else(|_| image.to_owned());
    let done = format!("restored {}: {}.", listed.entry.number, listed.description());
    if listed.entry.kind == Kind::Map {
        return companion::restore(&desktop.files.store, listed).map(|()| vec![done]);
    }
    let place = place_of(&desktop.files.store, listed, &image)?;
    if !listed.is_state() {
        return Ok(vec![format!("{done} It is now {}", place.restore(listed)?.display())]);
    }

    let advice = "A state needs the disk that its game boots from. Restore that first";
    // The state's own machine takes the place of this one.
    let machine = Machine::new(Firmware::built_in(Model::Plus), CpuKind::Exact, Slots::default());
    let session = &mut Session::new(machine, desktop);
    disk_files::open(session, &place.file.path()).context(advice)?;
    let Loadable { state, bindings, has_game, .. } = Loadable::read(listed, session)?;
    disk_files::load(session, state, bindings, has_game);
    session.take_notices();
    let is_saved = disk_files::save_as_loaded(session);
    let mut notes = session.take_notices();
    ensure!(is_saved, "{}", notes.join(" "));
    Snapshot::of(session).keep(Kind::Restored, true)?;
    notes.push(format!("{done} Start {} to continue from there", place.name()));
    Ok(notes)
}
