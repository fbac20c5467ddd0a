//! The copy of a world's disk that a player plays and saves on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::image::stamp_of;
use super::saved_game::SavedGame;
use crate::files;
use crate::media::container::export;
use crate::media::{SectorDisk, data_folder, saved_copy};
use crate::source::Opener;

pub(crate) const BUNDLED_NAME: &str = "long-frost";

pub(crate) fn copies_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("worlds"))
}

pub(crate) fn copy_path(name: &str) -> Result<PathBuf> {
    let folder = copies_folder().context("there is no home folder to save in")?;
    Ok(folder.join(format!("{name}.po")))
}

/// Makes the copy in the user's data folder, or brings it up to this build with its saved game.
/// If that cannot be done, the old copy is played: it holds its own engine.
pub(crate) fn playing_copy(
    name: &str,
    disk: SectorDisk,
    notes: &mut Vec<String>,
) -> Result<PathBuf> {
    let path = copy_path(name)?;
    let in_file = || format!("cannot write {}", path.display());
    if !path.exists() {
        files::write(&path, &export(&disk, None, "copy.po")?).with_context(in_file)?;
        return Ok(path);
    }

    let shown = path.display();
    let old = Opener::default().open_disk(&path, &mut Vec::new());
    let old = old.with_context(|| format!("move {shown} away to start afresh"))?;
    if stamp_of(&old.sectors) != stamp_of(&disk)
        && let Err(error) = update(&path, &old.sectors, disk, notes)
    {
        notes.push(format!("{shown} is played as it is, and not brought up to date: {error:#}. Move it away to start afresh."));
    }
    Ok(path)
}

fn update(
    path: &Path,
    old: &SectorDisk,
    mut new: SectorDisk,
    notes: &mut Vec<String>,
) -> Result<()> {
    // A side file holds the later state, and would hide the original.
    let current = saved_copy(path, &[]).unwrap_or(path.to_owned());
    let (game, kept) = (SavedGame::on(old)?, path.with_extension("previous.po"));
    game.iter().try_for_each(|game| game.bring_to(&mut new, notes))?;
    // Even with no game that can be read, the old disk may hold one that can be rescued.
    files::write(&kept, &export(old, None, "copy.po")?)?;
    if game.is_some() {
        let kept = kept.display();
        notes.push(format!("The saved game is brought over. The disk before is {kept}."));
    }
    Ok(files::write(&current, &export(&new, None, &current.to_string_lossy())?)?)
}
