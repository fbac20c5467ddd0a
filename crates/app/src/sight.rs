//! All that the interface shows of the game. While that stays the same, nothing is drawn.

use winesap_host::gamepad::Button;
use winesap_host::play::Overview;
use winesap_host::{Player, Session, disk_files};
use winesap_machine::video::Frame;

use crate::scene::Surroundings;

#[derive(Default, PartialEq)]
pub(crate) struct Sight {
    pub(crate) frame: Frame,
    pub(crate) overview: Overview,
    pub(crate) surroundings: Surroundings,
    pub(crate) danger: Option<String>,
    map_changes: u64,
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
            map_changes: session.companion.as_ref().map_or(0, |it| it.changes),
            has_refusal: session.refused_disk().is_some(),
            gamepad: (player.gamepad.name().map(str::to_owned), player.gamepad.pressed()),
        }
    }
}
