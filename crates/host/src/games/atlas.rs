//! The atlas of the game in play, in the player's web browser.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use winesap_files::{Kind, Output, cannot_write};
use winesap_research::map::render;
use winesap_research::source::{self, Contents, Source};
use winesap_session::Disk;

use super::exports::{downloads, file_name, stem_of_game};
use crate::Session;
use crate::settings::Settings;

const PAGE: Kind = Kind::remade("an atlas", |file| render::is_page(file.start));

/// It is read from the disks as they are now, so it has the characters of the last save. Returns
/// what to tell the player.
pub(crate) fn open(session: &Session, settings: &Settings) -> Result<String> {
    let now = |disk: &Disk| {
        source::Disk::of_medium(&file_name(&disk.name), &disk.medium_in(&session.machine)).ok()
    };
    let in_play = session.disks.disks().iter().filter(|disk| disk.is_in_play);
    let sources: Vec<Source> = in_play.filter_map(now).map(Source::Disk).collect();
    let mut gaps = Vec::new();
    let atlases =
        winesap_games::recognise(&Contents::of(&sources, &mut Vec::new()), None, &mut gaps);
    let why = gaps.first().map_or("Winesap does not know this game", |it| it.trim_end_matches('.'));
    ensure!(!atlases.is_empty(), "There is no atlas. {why}");

    // Some browsers are not allowed into hidden folders, such as that of Winesap's own data.
    let folder = downloads(settings);
    winesap_files::create_folder(&folder).with_context(|| cannot_write(&folder))?;
    let numbers = std::iter::once(String::new()).chain((2..100).map(|it| format!("-{it}")));
    let mut paths =
        numbers.map(|it| folder.join(format!("{}-atlas{it}.html", stem_of_game(session))));
    let path = paths
        .find(|it| Output::new(it, PAGE).check().is_ok())
        .with_context(|| cannot_write(&folder))?;
    Output::new(&path, PAGE).write(render::as_html(&atlases).as_bytes())?;
    Ok(show(&path))
}

#[cfg(not(target_family = "wasm"))]
fn show(path: &Path) -> String {
    match open::that_detached(path) {
        Ok(()) => format!("Opening {}", path.display()),
        Err(_) => format!("No web browser could be started. The atlas is in {}", path.display()),
    }
}

/// The page opens what it finds among the downloads.
#[cfg(target_family = "wasm")]
fn show(_: &Path) -> String {
    "Opening the atlas.".to_owned()
}
