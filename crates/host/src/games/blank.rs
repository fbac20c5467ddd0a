//! A new, empty disk for the game that is being played.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use winesap_disk::fs::format_dos;
use winesap_disk::media::container::export;
use winesap_disk::media::sectors::DEFAULT_VOLUME;
use winesap_files::{Access, cannot_write, folder_of};
use winesap_session::game_title;

use super::{exports, shelf};
use crate::{Session, copies, disk_files};

/// Makes one beside the game's own disks if it can, and returns its index. It is formatted for DOS,
/// since a game that wants another format makes that itself.
pub(crate) fn add_blank(session: &mut Session) -> Result<usize> {
    let files = &session.host.files;
    ensure!(files.access != Access::ReadOnly, "This run is read-only, so it makes no disks");
    let bytes = export(&format_dos(35, DEFAULT_VOLUME)?, None, "blank.dsk")?;
    let game = session.disks.game().map(|it| game_title(&it.name, shelf::has_sides(session)));
    let stem = game.map_or("Blank".to_owned(), |title| exports::file_name(&title) + " save");
    let create_in = |folder: &Path| {
        exports::numbered(
            folder,
            |number| format!("{stem} disk {number}.dsk"),
            |path| {
                winesap_files::create(path, &bytes).with_context(|| cannot_write(path))?;
                Ok(path.to_owned())
            },
        )
    };
    let spare = || create_in(&files.store.data_folder()?.join("disks"));
    let game = disk_files::of_game(session).map(|file| file.place.file.path());
    let beside = game.as_deref().map(folder_of).filter(|folder| !copies::is_their_folder(folder));
    let path: PathBuf = beside.map_or_else(spare, |it| create_in(it).or_else(|_| spare()))?;
    // A browser's paths mean nothing to the player.
    if !cfg!(target_family = "wasm") {
        session.notices.push(format!("Made the blank disk {}.", path.display()));
    }
    disk_files::open(session, &path)
}
