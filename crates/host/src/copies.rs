//! The copy of a world's disk that a player plays and saves on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use winesap_disk::media::SectorDisk;
use winesap_disk::media::container::export;
use winesap_files::history::{data_folder, take_turn};
use winesap_files::{Opener, replace_keeping};
use winesap_world_disk::{SavedGame, carry_added_files, stamp_of};

fn copies_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("worlds"))
}

/// The user did not choose the folder that worlds are played in, and would not look there.
pub(crate) fn is_their_folder(folder: &Path) -> bool {
    copies_folder().is_some_and(|it| winesap_files::canonical(&it).is_ok_and(|it| it == folder))
}

pub(crate) fn copy_named(name: &str) -> Result<PathBuf> {
    let folder = copies_folder().context("there is no home folder to save in")?;
    Ok(folder.join(format!("{name}.po")))
}

/// Where the bundled game's copy is, or will be.
pub fn bundled_copy() -> Result<PathBuf> {
    copy_named("long-frost")
}

/// The bundled game's copy, ready to be played.
pub fn bundled_game(notes: &mut Vec<String>) -> Result<PathBuf> {
    let path = bundled_copy()?;
    update_copy(&path, winesap_world_disk::bundled_disk(), notes).map(|()| path)
}

/// Makes the copy at `path`, or updates it to this build and keeps its saved game. If that cannot be
/// done, the old copy is played: it holds its own engine.
pub fn update_copy(path: &Path, disk: SectorDisk, notes: &mut Vec<String>) -> Result<()> {
    let _turn = take_turn(path)?;
    if !winesap_files::exists(path) {
        let bytes = export(&disk, None, "copy.po")?;
        return winesap_files::create(path, &bytes)
            .with_context(|| winesap_files::cannot_write(path));
    }

    let shown = path.display();
    let old = Opener::default().open_disk(path, &mut Vec::new());
    let old = old.with_context(|| format!("move {shown} somewhere else to start a new game"))?;
    if stamp_of(&old.sectors) != stamp_of(&disk)
        && let Err(error) = update(path, &old.sectors, disk, notes)
    {
        notes.push(format!("{shown} could not be updated, so it is played as it is: {error:#}. Move it somewhere else to start a new game."));
    }
    Ok(())
}

fn update(
    path: &Path,
    old: &SectorDisk,
    mut new: SectorDisk,
    notes: &mut Vec<String>,
) -> Result<()> {
    let (game, kept) = (SavedGame::on(old)?, path.with_extension("previous.po"));
    game.iter().try_for_each(|game| game.bring_to(&mut new, notes))?;
    carry_added_files(old, &mut new, notes)?;
    // Even with no game that can be read, the old disk may hold one that can be rescued.
    winesap_files::write(&kept, &export(old, None, "copy.po")?)?;
    let bytes = export(&new, None, "copy.po")?;
    replace_keeping(path, false, || Ok(winesap_files::write(path, &bytes)?))?;
    if game.is_some() {
        let kept = kept.display();
        notes.push(format!("The saved game was carried over. The previous disk is {kept}."));
    }
    Ok(())
}
