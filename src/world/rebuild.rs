//! Writing a world's disk over one that has been played.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::image::is_world_disk;
use super::saved_game::SavedGame;
use crate::files;
use crate::media::container::export;
use crate::media::{SectorDisk, saved_copy};
use crate::source::Opener;

/// Unless `fresh`, it replaces only a disk of the same world, and keeps its saved game.
pub(crate) fn write_disk(
    disk: &mut SectorDisk,
    path: &Path,
    fresh: bool,
    notes: &mut Vec<String>,
) -> Result<()> {
    let shown = path.display();
    if let Some(side) = saved_copy(path, &[]) {
        bail!("{shown}: its saved copy {} would hide the new disk. Move it away", side.display());
    }
    if path.exists() && !fresh {
        let advice = "Build to another name, or replace it with `winesap world build --fresh`";
        let old = Opener::default().open_disk(path, &mut Vec::new()).ok();
        let old = old.filter(|old| is_world_disk(&old.sectors));
        let old = old.with_context(|| format!("{shown}: it is no disk of a world. {advice}"))?;
        let advised = |error| anyhow!("{shown}: {error:#}. {advice}");
        if let Some(game) = SavedGame::on(&old.sectors).map_err(advised)? {
            game.bring_to(disk, notes).map_err(advised)?;
            notes.push("The saved game is kept.".to_owned());
        }
    }
    let bytes = export(disk, None, &path.to_string_lossy()).with_context(|| shown.to_string())?;
    files::write(path, &bytes).with_context(|| files::cannot_write(path))
}
