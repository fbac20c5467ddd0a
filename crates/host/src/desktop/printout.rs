//! The text file that the printer's lines go to. It is made when the first of them is printed.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::UserDirs;
use winesap_files::history::plain_stem;
use winesap_files::{Kind, Output, Stream, cannot_write};
use winesap_session::Paper;

use crate::Session;
use crate::games::exports;

#[derive(Default)]
pub enum Destination {
    /// For a run that is only looked into.
    #[default]
    Nowhere,
    /// Nowhere, but the user is told that there was something to save.
    Withheld,
    /// A new file there, under the game's name and the next free number.
    Folder(PathBuf),
    File(PathBuf),
}

#[derive(Default)]
pub struct Printout {
    pub destination: Destination,
    /// With the count of the bytes that have been written to it.
    file: Option<(Stream, u64)>,
    /// Empty lines, for which no file is made, or text that could not be written.
    waiting: String,
    /// The waiting text is tried again only when the run ends.
    has_failed: bool,
    has_told_of_limit: bool,
}

impl Printout {
    /// No file is taken for an earlier printout, so none is replaced unless that is forced.
    pub const KIND: Kind = Kind::EDITABLE;

    /// Each game has a file of its own, unless the user has named one for the run.
    pub(super) fn for_next_game(mut self) -> Self {
        self.file.take_if(|_| matches!(self.destination, Destination::Folder(_)));
        self
    }

    /// The user's documents, or else the current folder.
    pub fn usual_folder() -> PathBuf {
        exports::usual_folder(UserDirs::document_dir)
    }
}

/// Call this after each frame.
pub(super) fn follow(session: &mut Session) {
    let (text, printout) = (session.paper.take(), &mut session.host.printout);
    if matches!(printout.destination, Destination::Nowhere) {
        return;
    }
    if session.paper.has_run_out() && !std::mem::replace(&mut printout.has_told_of_limit, true) {
        let limit = Paper::LIMIT >> 20;
        session
            .notices
            .push(format!("The printer has stopped at its limit of {limit} MiB for one run."));
    }
    printout.waiting += &text;
    let is_blank = printout.file.is_none() && text.trim().is_empty();
    if text.is_empty() || is_blank || printout.has_failed {
        return;
    }
    if let Err(error) = write(session) {
        session.host.printout.has_failed = true;
        session.notices.push(format!("{error:#}. The printout is tried again when you quit."));
    }
}

/// Call this when the run ends.
pub(super) fn finish(session: &mut Session) -> Result<()> {
    if session.has_run() {
        session.paper.tear_off(&mut session.machine);
    }
    follow(session);
    if session.host.printout.has_failed {
        write(session).context("the printout could not be saved")?;
    }
    Ok(())
}

fn write(session: &mut Session) -> Result<()> {
    let game = session.disks.game().map_or("winesap".to_owned(), |it| plain_stem(&it.name));
    let (force, Printout { destination, file, waiting, .. }) =
        (session.host.force, &mut session.host.printout);
    if matches!(destination, Destination::Folder(_)) {
        // The player may have moved, edited or removed it, and more lines would then be lost.
        file.take_if(|(file, size)| {
            !winesap_files::metadata(file.path()).is_ok_and(|it| it.size == *size)
        });
    }
    let (stream, size) = match file {
        Some(open) => open,
        None => {
            let stream = match destination {
                Destination::Folder(folder) => create_in(folder, &game)?,
                Destination::File(path) => create(path, force)?,
                Destination::Nowhere | Destination::Withheld => {
                    let notice = "A program is printing, but this run is read-only. --printout FILE saves the text.";
                    session.notices.push(notice.to_owned());
                    (*destination, *waiting) = Default::default();
                    return Ok(());
                }
            };
            session.notices.push(match cfg!(target_family = "wasm") {
                true => "Printing. The Game menu downloads the text.".to_owned(),
                false => format!("Printing to {}", stream.path().display()),
            });
            file.insert((stream, 0))
        }
    };
    stream.write_all(waiting.as_bytes()).with_context(|| cannot_write(stream.path()))?;
    *size += std::mem::take(waiting).len() as u64;
    Ok(())
}

fn create_in(folder: &Path, game: &str) -> Result<Stream> {
    exports::numbered(
        folder,
        |number| format!("{game}-printout-{number}.txt"),
        |it| create(it, false),
    )
}

/// The file is in its place at once, so that it can be read while the game goes on.
fn create(path: &Path, force: bool) -> Result<Stream> {
    let mut stream = Output::new(path, Printout::KIND).forced(force).open()?;
    stream.finish().map(|()| stream)
}
