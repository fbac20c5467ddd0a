//! What the player means by the files that they drop or choose.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use winesap_disk::fs::structure_score;
use winesap_disk::media::may_hold_disks;
use winesap_files::{Access, DiskFile, folder_of, is_folder, is_side_file, list, source_of};
use winesap_session::{Disk, are_of_one_set, boot_order};

use crate::{Session, disk_files, state_file};

/// More are a collection, and not one game.
const MOST_SIDES: usize = 12;

/// What a game starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The first boots. With a state, they stand for its own.
    pub images: Vec<PathBuf>,
    pub state: Option<PathBuf>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Opening {
    Game(Start),
    /// They seem to belong to the game that is being played.
    Sides(Vec<PathBuf>),
    /// A folder with several games, for the player to choose from.
    Collection(PathBuf),
}

impl Opening {
    pub fn of(paths: &[PathBuf], session: &Session) -> Result<Self> {
        let (states, others): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| state_file::is_one(path));
        ensure!(states.len() <= 1, "Only one state can be opened at a time");
        let (folders, mut files): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|it| is_folder(it));
        for folder in &folders {
            let (images, inside) = images_in(folder);
            ensure!(
                !images.is_empty() || !inside.is_empty(),
                "{} holds no disk images",
                folder.display()
            );
            let Some(set) = main_set(images) else { return Ok(Self::Collection(folder.clone())) };
            files.extend(set);
        }
        // A manual or a map may be dropped with the disks.
        if files.iter().any(|path| is_image(path)) {
            files.retain(|path| is_image(path));
        }
        let mut images = Vec::new();
        for path in &files {
            let disks =
                DiskFile::open(path, session.host.files.order, structure_score, &mut Vec::new())?;
            images.extend(disks.iter().map(|disk| disk.place.key()));
        }
        images.sort_by_cached_key(|(file, member)| {
            boot_order(&name_of(&source_of(file.clone(), member)))
        });
        let images = sources(images.into_iter());

        let state = states.into_iter().next();
        let game = disk_files::of_game(session).map(|file| file.name.clone()).unwrap_or_default();
        let is_side =
            |path: &PathBuf| are_of_one_set(&game, &name_of(path)) && game != name_of(path);
        ensure!(state.is_some() || !images.is_empty(), "There is nothing to open");
        Ok(if state.is_none() && images.iter().all(is_side) {
            Self::Sides(images)
        } else {
            Self::Game(Start { images, state })
        })
    }
}

/// Opens the wanted one among the game's other sides in its folder, if there is just one.
pub(crate) fn open_side(session: &mut Session, is_wanted: &dyn Fn(&Disk) -> bool) -> Option<usize> {
    let game = disk_files::of_game(session)?;
    let (mut images, _) = images_in(folder_of(&game.place.file.path()));
    let is_open =
        |path: &PathBuf| session.host.files.iter().any(|it| it.place.file.path() == *path);
    images.retain(|path| are_of_one_set(&game.name, &name_of(path)) && !is_open(path));
    images.truncate(MOST_SIDES);
    images.retain(|path| {
        let disks =
            DiskFile::open(path, session.host.files.order, structure_score, &mut Vec::new());
        let Ok(Ok([mut only])) = disks.map(<[_; 1]>::try_from) else { return false };
        is_wanted(&Disk::new(name_of(path), only.medium(Access::ReadOnly)))
    });
    let [only] = &images[..] else { return None };
    disk_files::open(session, only)
        .map_err(|error| session.notices.push(format!("{error:#}.")))
        .ok()
}

/// The names that open these files and members, in this order. Each member that is named is unpacked
/// again with all the others, so the rest of a large archive is named as a whole.
pub(crate) fn sources(disks: impl Iterator<Item = (PathBuf, String)>) -> Vec<PathBuf> {
    let source = |(at, (file, member)): (usize, (_, String))| {
        source_of(file, if at < MOST_SIDES { &member } else { "" })
    };
    let mut sources: Vec<_> = disks.enumerate().map(source).collect();
    sources.dedup();
    sources
}

/// The sides of one game, if they are most of the images.
fn main_set(images: Vec<PathBuf>) -> Option<Vec<PathBuf>> {
    let set_of = |one: &PathBuf| -> Vec<_> {
        let is_side = |it: &&PathBuf| *it == one || are_of_one_set(&name_of(one), &name_of(it));
        images.iter().filter(is_side).cloned().collect()
    };
    let largest =
        (images.len() <= MOST_SIDES).then(|| images.iter().map(set_of).max_by_key(Vec::len))??;
    (2 * largest.len() > images.len()).then_some(largest)
}

fn is_image(path: &Path) -> bool {
    may_hold_disks(&name_of(path)) && !is_side_file(&name_of(path))
}

/// A folder's images and its folders, each by name.
pub(crate) fn images_in(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let mut paths = list(folder).unwrap_or_default();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by_cached_key(|path| name_of(path).to_lowercase());
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|it| is_folder(it));
    files.retain(|path| is_image(path));
    (files, folders)
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
