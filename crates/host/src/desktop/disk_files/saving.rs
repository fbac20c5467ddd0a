//! When each disk is saved. The files are written in another thread.

use std::time::Duration;

use anyhow::Result;
use web_time::Instant;
use winesap_disk::media::Medium;
use winesap_files::history::DiskId;
use winesap_files::{Access, Occasion};

use crate::{Session, Worker};

/// Saving waits for a lull this long, so that a file is not caught half written...
const LULL: Duration = Duration::from_millis(500);
/// ...but never for longer than this after a write.
const LONGEST_WAIT: Duration = Duration::from_millis(1200);

#[derive(Default)]
pub(super) struct Saving {
    worker: Worker<Report>,
    /// Disks that the worker has yet to report on.
    under_way: usize,
    writes_seen: u64,
    /// When the first and the last of the unsaved writes happened.
    unsaved: Option<(Instant, Instant)>,
    /// Why the last state or map could not be kept.
    failure: Option<String>,
}

impl Saving {
    fn note_change(&mut self) {
        self.unsaved.get_or_insert((Instant::now(), Instant::now()));
    }
}

enum Report {
    /// `outcome` says whether all of `medium` is saved.
    Disk {
        index: usize,
        medium: Medium,
        follows_jump: bool,
        outcome: Result<bool>,
        notes: Vec<String>,
    },
    /// What to answer the player, if anything.
    Other(Result<Option<String>>),
    Nothing,
}

/// How a disk compares with its file.
pub(super) struct SaveStatus {
    /// While the disk shares everything with this, it needs no saving.
    saved: Medium,
    /// A load or a rewind has happened since the last save.
    has_jumped: bool,
    /// The file holds another time than the loaded state, and no program has written since.
    is_behind: bool,
    /// Why saving fails, which the user has been told.
    failure: Option<String>,
}

impl SaveStatus {
    pub(super) fn as_read(medium: &Medium) -> Self {
        Self { saved: medium.clone(), has_jumped: false, is_behind: false, failure: None }
    }

    pub(super) fn as_loaded(medium: &Medium, is_behind: bool) -> Self {
        Self { has_jumped: true, is_behind, ..Self::as_read(medium) }
    }
}

fn is_saved(session: &Session, index: usize) -> bool {
    let saved = &session.host.files.statuses[index].saved;
    session.disks.disks()[index].medium().shares_all_with(saved)
}

fn needs_no_saving(session: &Session) -> bool {
    session.host.files.access == Access::Scratch
        || (0..session.disks.disks().len()).all(|index| is_saved(session, index))
}

/// Starts a save when one is due. A front end that has stopped the machine must keep calling it.
pub fn autosave(session: &mut Session, clock: impl FnOnce() -> Instant) {
    take_reports(session, false);
    let (writes, saving) = (session.machine.slots().writes(), &mut session.host.files.saving);
    let wrote = std::mem::replace(&mut saving.writes_seen, writes) != writes;
    if !wrote && saving.unsaved.is_none() {
        return;
    }
    let now = clock();
    let (first, last) = saving.unsaved.get_or_insert((now, now));
    if wrote {
        *last = now;
    }
    let finished = now - *last >= LULL;
    if (finished || now - *first >= LONGEST_WAIT) && saving.under_way == 0 {
        saving.unsaved = (!finished).then_some((now, *last));
        start_saving(session, finished);
    }
}

/// Saves every disk that has changed. Returns whether nothing is left unsaved.
pub fn save(session: &mut Session, finished: bool) -> bool {
    start_saving(session, finished);
    while session.host.files.saving.under_way > 0
        && let Some(report) = session.host.files.saving.worker.next_result(true)
    {
        take(session, report);
    }
    needs_no_saving(session)
}

pub(crate) fn start_saving(session: &mut Session, finished: bool) {
    session.disks.collect_writes(&session.machine);
    if needs_no_saving(session) {
        return;
    }
    for index in 0..session.disks.disks().len() {
        let is_behind = session.host.files.statuses[index].is_behind;
        if !is_saved(session, index) {
            start_saving_one(session, index, finished, false);
        } else if is_behind && session.disks.disks()[index].is_in_play {
            // The disks of one game must all be from the same time.
            start_saving_one(session, index, true, true);
        }
    }
}

/// Makes each file hold its disk as it was loaded. Returns whether that succeeded.
pub(crate) fn save_as_loaded(session: &mut Session) -> bool {
    for index in 0..session.disks.disks().len() {
        if session.host.files.statuses[index].is_behind {
            start_saving_one(session, index, true, false);
        }
    }
    wait(session);
    session.host.files.statuses.iter().all(|status| status.failure.is_none())
}

/// A rewind has undone writes to this disk, so its file must follow.
pub(crate) fn note_rewind(session: &mut Session, index: usize) {
    let files = &mut session.host.files;
    files.statuses[index].has_jumped = true;
    files.saving.note_change();
    let name = &files[index].name;
    session.notices.push(format!("{name} was rewound too, so the later writes to it are undone."));
}

/// With `only_if_ours`, a file stays as it is unless this game was the last to write it.
fn start_saving_one(session: &mut Session, index: usize, is_finished: bool, only_if_ours: bool) {
    let game = super::of_game(session).map(|file| file.place.clone());
    let files = &mut session.host.files;
    let (file, medium) = (files[index].clone(), session.disks.disks()[index].medium().clone());
    let follows_jump = std::mem::take(&mut files.statuses[index].has_jumped);
    files.statuses[index].is_behind = false;
    files.saving.under_way += 1;
    files.saving.worker.start(move || {
        let (mut saver, mut notes) = (file.saver(), Vec::new());
        let game = || game.as_ref().map_or(Some(DiskId::no_disk()), |place| place.id().ok());
        let occasion = Occasion { is_finished, follows_jump, is_play: true, game: &game };
        let is_left = only_if_ours && !saver.was_written_by(game().as_ref());
        let outcome = if is_left { Ok(false) } else { saver.save(&medium, &occasion, &mut notes) };
        Report::Disk { index, medium, follows_jump, outcome, notes }
    });
}

/// Does a job on files, after those that are under way. A failure becomes a notice.
pub(crate) fn in_background(
    session: &mut Session,
    job: impl FnOnce() -> Result<Option<String>> + Send + 'static,
) {
    session.host.files.saving.worker.start(|| Report::Other(job()));
}

/// The same for a job whose failure loses nothing.
pub(crate) fn try_in_background(
    session: &mut Session,
    job: impl FnOnce() -> Result<()> + Send + 'static,
) {
    session.host.files.saving.worker.start(|| {
        let _ = job();
        Report::Nothing
    });
}

/// Whether [`autosave`] still has work to start, or to hear of.
pub fn is_busy(session: &Session) -> bool {
    let saving = &session.host.files.saving;
    saving.unsaved.is_some() || saving.worker.is_busy()
}

/// Why some of the player's progress is not saved, for as long as that is so.
pub fn danger(session: &Session) -> Option<&str> {
    let files = &session.host.files;
    let of_disks = files.statuses.iter().find_map(|status| status.failure.as_deref());
    of_disks.or(files.saving.failure.as_deref())
}

/// A last try for each disk that has had to be saved beside its own file.
pub(crate) fn return_to_originals(session: &mut Session) {
    session.host.files.iter().for_each(|it| it.saver().return_to_original(&mut session.notices));
}

/// Waits until all work on files is done.
pub fn wait(session: &mut Session) {
    take_reports(session, true);
}

fn take_reports(session: &mut Session, waits: bool) {
    while let Some(report) = session.host.files.saving.worker.next_result(waits) {
        take(session, report);
    }
}

fn take(session: &mut Session, report: Report) {
    let Session { host, notices, .. } = session;
    let (index, medium, follows_jump, outcome) = match report {
        Report::Disk { index, medium, follows_jump, outcome, notes } => {
            notices.extend(notes);
            (index, medium, follows_jump, outcome)
        }
        Report::Nothing => return,
        Report::Other(outcome) => {
            host.files.saving.failure = outcome.as_ref().err().map(|error| format!("{error:#}."));
            notices.extend(host.files.saving.failure.clone());
            return host.answers.extend(outcome.unwrap_or_default());
        }
    };
    host.files.saving.under_way -= 1;
    let (status, file) = (&mut host.files.statuses[index], &host.files.files[index]);
    let failure = outcome.as_ref().err().map(|it| format!("{it:#}. Winesap will keep trying."));
    match (std::mem::replace(&mut status.failure, failure.clone()), failure) {
        (Some(_), None) => notices.push(format!("{}: it has now been saved.", file.name)),
        (None, Some(failure)) => notices.push(failure),
        _ => {}
    }
    if outcome.is_ok_and(|is_complete| is_complete) {
        status.saved = medium;
    } else {
        status.has_jumped |= follows_jump;
    }
    if !is_saved(session, index) {
        session.host.files.saving.note_change();
    }
}
