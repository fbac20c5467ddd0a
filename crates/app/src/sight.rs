//! All that the interface shows of the game. While that stays the same, nothing is drawn.

use winesap_host::gamepad::Button;
use winesap_host::play::{CompanionView, Overview};
use winesap_host::{Player, Session, disk_files};
use winesap_machine::video::Frame;
use winesap_session::companion::Companion;
use winesap_session::screen_text::Page;

use crate::scene::Surroundings;

#[derive(Default, PartialEq)]
pub(crate) struct Sight {
    pub(crate) frame: Frame,
    pub(crate) overview: Overview,
    pub(crate) surroundings: Surroundings,
    pub(crate) danger: Option<String>,
    /// The letters to draw crisp.
    pub(crate) drawn: Page,
    companion: Option<(CompanionView, u64, u64)>,
    blank_for: Option<usize>,
    has_refusal: bool,
    gamepad: (Option<String>, Vec<Button>),
}

impl Sight {
    pub(crate) fn of(player: &Player, session: &mut Session, surroundings: &Surroundings) -> Self {
        Self {
            frame: player.frame(session),
            overview: player.overview(session),
            surroundings: surroundings.clone(),
            danger: disk_files::danger(session).map(str::to_owned),
            drawn: if player.settings().has_crisp_text() {
                player.screen_text(session).in_graphics()
            } else {
                Page::default()
            },
            companion: player
                .companion(session)
                .zip(session.companion.as_ref())
                .map(|(view, it)| (view, it.changes, it.map_changes)),
            blank_for: session.companion.as_ref().and_then(Companion::drive_for_blank),
            has_refusal: session.refused_disk().is_some(),
            gamepad: (player.gamepad.name().map(str::to_owned), player.gamepad.pressed()),
        }
    }
}
