//! The copy of a world's disk that a player plays and saves on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;

use super::image::stamp_of;
use super::saved_game::SavedGame;
use crate::media::container::export;
use crate::media::{SectorDisk, saved_copy, write_whole};
use crate::source::Opener;

pub(crate) const BUNDLED_NAME: &str = "long-frost";

/// Makes the copy in the user's data folder, or brings it up to this build with its saved game.
/// If that cannot be done, the old copy is played: it holds its own engine.
pub(crate) fn playing_copy(
    name: &str,
    disk: SectorDisk,
    notes: &mut Vec<String>,
) -> Result<PathBuf> {
    let user =
        ProjectDirs::from("", "", "winesap").context("there is no home folder to save in")?;
    let folder = user.data_dir().join("worlds");
    let path = folder.join(format!("{name}.po"));
    let in_file = || format!("cannot write {}", path.display());
    if !path.exists() {
        std::fs::create_dir_all(&folder).with_context(in_file)?;
        write_whole(&path, &export(&disk, None, "copy.po")?).with_context(in_file)?;
        return Ok(path);
    }

    let shown = path.display();
    let old = Opener::default().open_disk(&path, &mut Vec::new());
    let old = old.with_context(|| format!("move {shown} away to start afresh"))?;
    if stamp_of(&old.sectors) != stamp_of(&disk)
        && let Err(error) = update(&path, &old.sectors, disk, notes)
    {
        notes.push(format!("{shown} is played as it is, and not brought up to date: {error:#}."));
    }
    Ok(path)
}

fn update(
    path: &std::path::Path,
    old: &SectorDisk,
    mut new: SectorDisk,
    notes: &mut Vec<String>,
) -> Result<()> {
    // A side file holds the later state, and would hide the original.
    let current = saved_copy(path, &[]).unwrap_or(path.to_owned());
    if let Some(game) = SavedGame::on(old)? {
        game.bring_to(&mut new, notes)?;
        let kept = path.with_extension("previous.po");
        write_whole(&kept, &export(old, None, "copy.po")?)?;
        notes.push(format!(
            "The saved game is brought over. The disk before is {}.",
            kept.display()
        ));
    }
    Ok(write_whole(&current, &export(&new, None, &current.to_string_lossy())?)?)
}
