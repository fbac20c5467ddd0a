//! The games that have been played, each with its disks and where it was left.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chrono::Utc;
use winesap_files::history::{DiskId, Index, Listed, Store};
use winesap_files::{folder_of, source_of};
use winesap_session::{are_of_one_set, boot_order, game_title};

use super::{Start, name_of, sources};
use crate::{Session, copies, disk_files, state_file};

const BUNDLED_TITLE: &str = "The Long Frost";

#[derive(Clone)]
pub struct Game {
    /// The bundled game has none until it has been played.
    pub id: Option<DiskId>,
    pub title: String,
    /// The one that boots is first.
    pub disks: Vec<ShelvedDisk>,
    /// In seconds since 1970.
    pub played: Option<i64>,
    /// The newest state, whose screen is the game's picture.
    pub last_state: Option<Listed>,
    pub is_bundled: bool,
}

#[derive(Clone)]
pub struct ShelvedDisk {
    pub id: DiskId,
    pub name: String,
    /// `None` if it cannot be found.
    pub file: Option<PathBuf>,
}

impl Game {
    pub fn is_missing(&self) -> bool {
        !self.is_bundled && self.disks.first().is_none_or(|boot| boot.file.is_none())
    }

    /// With those of its disks that can be found.
    pub fn start(&self, notes: &mut Vec<String>) -> Result<Start> {
        let boot = match self.disks.first() {
            _ if self.is_bundled => (copies::bundled_game(notes)?, String::new()),
            Some(ShelvedDisk { file: Some(file), .. }) if state_file::is_one(file) => {
                return Ok(Start { images: Vec::new(), state: Some(file.clone()) });
            }
            Some(ShelvedDisk { file: Some(file), id, .. }) => (file.clone(), id.member.clone()),
            _ => bail!("{} is not where it was. Open it from its new place", self.title),
        };
        let mut disks = vec![boot];
        for ShelvedDisk { id, name, file } in self.disks.iter().skip(1) {
            notes.extend(file.is_none().then(|| format!("{name} cannot be found.")));
            let image = file.clone().filter(|file| !state_file::is_one(file));
            disks.extend(image.map(|file| (file, id.member.clone())));
        }
        Ok(Start { images: sources(disks.into_iter()), state: None })
    }
}

/// The most recently played first. A game whose records cannot be read gets a note.
pub fn games(store: &Store, notes: &mut Vec<String>) -> Vec<Game> {
    let mut note = |error: anyhow::Error| notes.push(format!("{error:#}."));
    let index = store.index().map_err(&mut note).unwrap_or_default();
    let read = |(id, _)| game(store, &index, id).map_err(&mut note).ok().flatten();
    let mut games: Vec<_> = index.disks().filter_map(read).collect();
    if !games.iter().any(|game| game.is_bundled) {
        let (title, disks) = (BUNDLED_TITLE.to_owned(), Vec::new());
        games.push(Game {
            id: None,
            title,
            disks,
            played: None,
            last_state: None,
            is_bundled: true,
        });
    }
    games.sort_by_key(|game| std::cmp::Reverse(game.played));
    games
}

fn game(store: &Store, index: &Index, id: DiskId) -> Result<Option<Game>> {
    let (card, entries) = (store.card(&id)?, store.entries(&id)?);
    let last_state = entries.into_iter().rfind(Listed::is_state);
    let played = card.played.max(last_state.as_ref().map(|it| it.entry.time));
    let Some(last_path) = index.last_path(&id.file).filter(|_| played.is_some()) else {
        return Ok(None);
    };
    let boot = shelved(index, &id, folder_of(last_path));
    let is_bundled = boot.file.as_deref().is_some_and(is_bundled);
    // One that has moved to another drive is on the shelf under its new name.
    if (card.is_hidden && !is_bundled) || (boot.file.is_none() && index.has_heir(&id.file)) {
        return Ok(None);
    }
    // A game from before there was a shelf has no card.
    let played_with = index.facts(&id).iter().flat_map(|it| it.played_with.clone()).collect();
    let others = if card.played.is_some() { card.disks } else { played_with };
    let near = boot.file.clone().unwrap_or_default();
    let mut disks: Vec<_> = others.iter().map(|it| shelved(index, it, folder_of(&near))).collect();
    disks.sort_by_cached_key(|disk| boot_order(&disk.name));
    let has_sides = disks.iter().any(|disk| is_side(&boot.name, &disk.name));
    let title = card.title.unwrap_or_else(|| usual_title(&boot.name, has_sides, is_bundled));
    disks.insert(0, boot);
    Ok(Some(Game { id: Some(id), title, disks, played, last_state, is_bundled }))
}

fn shelved(index: &Index, id: &DiskId, near: &Path) -> ShelvedDisk {
    let file = index.locate(&id.file, near);
    let path = file.as_deref().or(index.last_path(&id.file)).unwrap_or(id.file.as_ref());
    let name = source_of(name_of(path).into(), &id.member).display().to_string();
    ShelvedDisk { id: id.clone(), name, file }
}

fn is_bundled(path: &Path) -> bool {
    let bundled = copies::bundled_copy().unwrap_or_default();
    copies::is_their_folder(folder_of(path)) && path.file_name() == bundled.file_name()
}

fn usual_title(boot: &str, has_sides: bool, is_bundled: bool) -> String {
    if is_bundled { BUNDLED_TITLE.to_owned() } else { game_title(boot, has_sides) }
}

fn is_side(boot: &str, other: &str) -> bool {
    boot != other && are_of_one_set(boot, other)
}

pub(super) fn has_sides(session: &Session) -> bool {
    let game = session.disks.game().map_or("", |it| &it.name);
    session.disks.disks().iter().any(|disk| is_side(game, &disk.name))
}

/// What the game that is being played is called.
pub fn title(session: &Session) -> Option<String> {
    let (file, store) = (disk_files::of_game(session)?, &session.host.files.store);
    let chosen = || store.card(&crate::saves::game_id(session).ok()?).ok()?.title;
    let usual = || usual_title(&file.name, has_sides(session), is_bundled(&file.place.file.path()));
    Some(chosen().unwrap_or_else(usual))
}

/// Puts the game that is being played on the shelf, with the disks that are in play.
pub(crate) fn note(session: &mut Session) {
    let Some(game) = disk_files::of_game(session).map(|file| file.place.clone()) else { return };
    let disks = session.disks.disks().iter().zip(session.host.files.iter());
    let in_play: Vec<_> = disks.filter(|it| it.0.is_in_play).map(|it| it.1.place.clone()).collect();
    let store = session.host.files.store.clone();
    let note = move || {
        let game = game.id()?;
        let disks = in_play.iter().map(|place| place.id()).collect::<Result<Vec<_>>>()?;
        store.change_card(&game, |card| {
            (card.played, card.is_hidden) = (Some(Utc::now().timestamp()), false);
            card.disks.retain(|it| !disks.contains(it));
            card.disks.extend(disks.into_iter().filter(|it| *it != game));
        })
    };
    // If the data folder cannot be written, the history says so.
    disk_files::try_in_background(session, note);
}

/// Takes a disk that is in no drive out of the game's set. Its file stays.
pub(crate) fn put_away(session: &mut Session, index: usize) -> Result<()> {
    session.disks.put_away(index);
    disk_files::wait(session);
    let (game, disk) = (crate::saves::game_id(session)?, session.host.files[index].place.id()?);
    session.host.files.store.change_card(&game, |card| card.disks.retain(|it| *it != disk))
}
