//! The system's dialog for choosing files. It has a thread of its own, so the window stays alive.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use winesap_disk::media::container::IMAGE_EXTENSIONS;
use winesap_host::Worker;

use crate::{App, Request};

/// `rfd` reports a Linux with no portal and no Zenity as a cancellation, but no person is this quick.
const QUICKEST_ANSWER: Duration = Duration::from_millis(500);

enum Answer {
    Chosen(Request, Vec<PathBuf>),
    Cancelled,
    NoDialog,
}

#[derive(Default)]
pub(super) struct Dialogs {
    /// It is not waited for at the end, since its dialog may still be open.
    worker: std::mem::ManuallyDrop<Worker<Answer>>,
}

impl Dialogs {
    pub(super) fn is_open(&self) -> bool {
        self.worker.is_busy()
    }

    pub(super) fn open(&mut self, request: Request) {
        if self.is_open() {
            return;
        }
        self.worker.start(move || {
            let (dialog, began) = (rfd::FileDialog::new(), Instant::now());
            let paths = match request {
                Request::OpenFolder => {
                    dialog.set_title("Open a game's folder").pick_folder().map(|it| vec![it])
                }
                Request::ChooseRom(_) => {
                    dialog.set_title("Choose a ROM dump").pick_file().map(|it| vec![it])
                }
                _ => {
                    let known = IMAGE_EXTENSIONS.iter().chain(&["zip", "gz", "state"]);
                    let known: Vec<_> =
                        known.flat_map(|it| [it.to_string(), it.to_uppercase()]).collect();
                    let dialog = dialog.set_title("Open a game's disks, or a state");
                    dialog
                        .add_filter("Disks and states", &known)
                        .add_filter("All files", &["*"])
                        .pick_files()
                }
            };
            match paths {
                Some(paths) => Answer::Chosen(request, paths),
                None if began.elapsed() < QUICKEST_ANSWER => Answer::NoDialog,
                None => Answer::Cancelled,
            }
        });
    }

    pub(super) fn pass_on_answer(&mut self, app: &mut App<'_>) {
        match self.worker.next_result(false) {
            Some(Answer::Chosen(Request::ChooseRom(scope), paths)) => {
                paths.iter().for_each(|path| app.use_rom(scope, path));
            }
            Some(Answer::Chosen(_, paths)) => app.open(Ok(paths)),
            Some(Answer::NoDialog) => app.list_disks(),
            Some(Answer::Cancelled) | None => {}
        }
    }
}
