//! What can be open over the game, and what keys mean there.

use winesap_session::keys;

use super::HostKey::{End, Home, Insert, PageDown, PageUp};
use super::picker::ROWS;
use super::{Action, Command, FrontEnd, HistoryList, Panel, Picker, SLOTS, panels};
use crate::Session;
use crate::saves::Loadable;

/// The machine waits while one is open.
pub enum Overlay {
    Help,
    Picker(Picker),
    History(Box<HistoryList>),
    ResumeOffer(Box<Loadable>),
}

impl Overlay {
    /// What a key means here, if that is not what it means in the game.
    pub(super) fn command_for(&self, action: Action) -> Option<Command> {
        let chosen = match self {
            Self::Picker(picker) => picker.chosen,
            Self::History(list) => list.chosen,
            _ => 0,
        };
        let step = |rows: isize| Command::Select(chosen.saturating_add_signed(rows));
        let (code, shift) = match action {
            Action::Type { code, shift, .. } => (code, shift),
            Action::Host(chord) => {
                return match (chord.key, self) {
                    (PageUp, _) => Some(step(-(ROWS as isize))),
                    (PageDown, _) => Some(step(ROWS as isize)),
                    (Home, _) => Some(step(isize::MIN)),
                    (End, _) => Some(step(isize::MAX)),
                    (Insert, Self::Picker(it)) if !chord.shift => {
                        Some(Command::InsertBlank(it.drive))
                    }
                    _ => None,
                };
            }
            Action::Do(_) => return None,
        };
        Some(match (self, code) {
            (Self::ResumeOffer(_), keys::RETURN | b' ' | b'Y' | b'y') => Command::Resume(true),
            (Self::ResumeOffer(_), keys::ESCAPE | b'N' | b'n') => Command::Resume(false),
            (_, keys::ESCAPE) => Command::Close,
            (_, keys::UP) => step(-1),
            (_, keys::DOWN) => step(1),
            (Self::Picker(_), keys::RETURN | keys::TAB) if shift => Command::Boot,
            (Self::Picker(_), keys::TAB) => Command::Protect,
            (_, keys::RETURN) => Command::Choose,
            (Self::Picker(picker), _) => Command::Select(picker.seek(code)),
            // As on a timeline, where earlier is to the left.
            (Self::History(_), keys::LEFT) => Command::Select(SLOTS.max(chosen + 1)),
            (Self::History(_), keys::RIGHT) if chosen >= SLOTS => step(-1),
            (Self::History(list), b'1'..=b'9') if list.saves => {
                Command::SaveSlot(Some(code - b'0'))
            }
            (Self::History(_), b'1'..=b'9') => Command::LoadSlot(Some(code - b'0')),
            (Self::History(list), b'0') if !list.saves => Command::Undo,
            _ => return None,
        })
    }

    pub(super) fn panel(&self, front_end: FrontEnd, session: &Session) -> Panel {
        match self {
            Self::Help => panels::help(front_end),
            Self::Picker(picker) => picker.panel(&session.disks),
            Self::History(list) => list.panel(),
            Self::ResumeOffer(offered) => panels::resume_offer(&offered.date),
        }
    }
}
