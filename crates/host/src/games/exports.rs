//! Files that the player takes out of a game: screenshots, states, disks and journals. None replaces a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::UserDirs;
use winesap_disk::media::container::extension;
use winesap_files::history::plain_stem;
use winesap_files::{cannot_write, exists};
use winesap_session::companion::Companion;

use crate::settings::Settings;
use crate::{Session, capture, disk_files, state_file};

/// In characters, which may take four bytes each.
const LONGEST_NAME: usize = 55;

/// One of the user's folders, or else the current one.
pub(crate) fn usual_folder(which: fn(&UserDirs) -> Option<&Path>) -> PathBuf {
    let own = UserDirs::new().and_then(|it| Some(which(&it)?.to_owned())).filter(|it| exists(it));
    // A player who has started it from a menu does not know where "." is.
    own.unwrap_or_else(|| std::env::current_dir().unwrap_or(".".into()))
}

/// Has `write` make a file under the first of some numbered names that is free.
pub(crate) fn numbered<T>(
    folder: &Path,
    name: impl Fn(u32) -> String,
    write: impl FnOnce(&Path) -> Result<T>,
) -> Result<T> {
    winesap_files::create_folder(folder).with_context(|| cannot_write(folder))?;
    // Two windows must not pick the same number.
    let _lock = winesap_files::lock(&folder.join("numbering"))?;
    let mut paths = (1..).map(|number| folder.join(name(number)));
    write(&paths.find(|path| !exists(path) && !path.is_symlink()).unwrap_or_default())
}

/// A name from an archive or a state, as that of one file on any system.
pub(crate) fn file_name(name: &str) -> String {
    let last = name.rsplit([':', '/', '\\']).next().unwrap_or(name);
    let safe = last.replace(|c: char| c.is_control() || "<>\"|?*".contains(c), "_");
    let safe = safe.trim_start_matches(['.', ' ']);
    let end = &safe[safe.char_indices().nth_back(LONGEST_NAME).map_or(0, |(at, _)| at)..];
    if end.is_empty() { "disk" } else { end }.to_owned()
}

pub(super) fn stem_of_game(session: &Session) -> String {
    session.disks.game().map_or("winesap".to_owned(), |it| plain_stem(&it.name))
}

pub(super) fn downloads(settings: &Settings) -> PathBuf {
    settings.downloads.clone().unwrap_or_else(|| usual_folder(UserDirs::download_dir))
}

pub(crate) fn screenshot(session: &Session, settings: &Settings) -> Result<PathBuf> {
    let folder =
        settings.screenshots.clone().unwrap_or_else(|| usual_folder(UserDirs::picture_dir));
    let write = |path: &Path| {
        capture::screenshot(&session.machine, session.display, path, false).map(|()| path.into())
    };
    numbered(&folder, |number| format!("{}-{number}.png", stem_of_game(session)), write)
}

pub(crate) fn state(session: &mut Session, settings: &Settings) -> Result<PathBuf> {
    disk_files::save(session, true);
    let write = |path: &Path| state_file::write(session, path).map(|()| path.into());
    numbered(&downloads(settings), |it| format!("{}-{it}.state", stem_of_game(session)), write)
}

/// The disk as it is now, even if its own file cannot be saved.
pub(crate) fn disk(session: &Session, index: usize, settings: &Settings) -> Result<PathBuf> {
    let medium = session.disks.disks()[index].medium_in(&session.machine);
    let (extension, bytes) = session.host.files[index].saver().image_of(&medium);
    let name = file_name(&session.disks.disks()[index].name);
    let name = name.trim_end_matches(".gz");
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    new_file(&downloads(settings), stem, &extension, &bytes)
}

/// With the player's notes after it.
pub(crate) fn journal(session: &Session, settings: &Settings) -> Result<PathBuf> {
    let text = session.companion.as_ref().map(Companion::notebook).filter(|it| !it.is_empty());
    let text = text.context("The journal is still empty")?;
    new_file(
        &downloads(settings),
        &format!("{} journal", stem_of_game(session)),
        "txt",
        text.as_bytes(),
    )
}

/// Moves the files of a folder that the player cannot reach to the downloads.
pub fn all_in(folder: &Path, settings: &Settings) -> Result<()> {
    winesap_files::list(folder)?.iter().try_for_each(|path| {
        let (stem, bytes) = (path.file_stem().unwrap_or_default(), winesap_files::read(path)?);
        let extension = extension(&path.to_string_lossy());
        new_file(&downloads(settings), &stem.to_string_lossy(), &extension, &bytes)?;
        Ok(winesap_files::remove(path)?)
    })
}

fn new_file(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let name = |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem} ({number}).{extension}"),
    };
    numbered(folder, name, |path| {
        winesap_files::create(path, bytes).with_context(|| cannot_write(path))?;
        Ok(path.to_owned())
    })
}
