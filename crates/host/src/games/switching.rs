//! Leaving one game for another within a run.

use anyhow::{Result, ensure};
use winesap_session::companion::Companion;

use super::Start;
use crate::settings::Preferences;
use crate::{Desktop, Launch, Session, disk_files};

/// The game in progress is kept first, and goes on if the other cannot be started.
pub(crate) fn switch(
    start: &Start,
    session: &mut Session,
    preferences: &mut Preferences,
) -> Result<()> {
    ensure!(
        disk_files::save(session, true),
        "The game that you are playing cannot be saved yet, so it stays open"
    );
    disk_files::return_to_originals(session);
    let mut desktop = Desktop::new(session.host.files.access, session.host.files.order);
    desktop.force = session.host.force;
    let companion = session.companion.as_ref().map(Companion::afresh);
    let launch = Launch { desktop, images: &start.images, companion, ..Launch::default() };
    let mut next = match &start.state {
        Some(path) => launch.resume(path)?,
        None => launch.boot_as(preferences)?,
    };
    crate::desktop::hand_over(session, &mut next);
    *session = next;
    Ok(())
}
