//! Playing, as the window and the terminal share it: the pace, the keys and what is shown around
//! the picture.

mod actions;
mod controls;
mod gamepad;
mod menus;
mod overview;
mod pace;
mod panels;
mod picker;
mod player;
mod rewind;

use std::path::PathBuf;

pub(crate) use actions::Joystick;
pub(super) use actions::{Action, Held, HostKey};
#[cfg(test)]
pub(super) use controls::Controls;
pub(super) use overview::{MapPane, MapView, Overview};
pub(crate) use pace::Speed;
#[cfg(test)]
pub(super) use panels::help;
pub(super) use panels::{PANEL_COLUMNS, Panel, fitted};
pub(super) use player::Player;

#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) speed: Speed,
    pub(crate) fast_disk: bool,
    pub(crate) joystick: Joystick,
    /// The device of one that is not among the first four.
    pub(crate) gamepad: Option<PathBuf>,
    pub(crate) mute: bool,
    /// In percent.
    pub(crate) volume: u8,
    pub(crate) shows_map: bool,
    /// Whether the game has slots and a history.
    pub(crate) keeps_history: bool,
    /// Whether the next run may go on from this one, and whether this one offers to from the last.
    pub(crate) resumes: bool,
    pub(crate) offers_state: bool,
    /// The debugger opens when the script is over.
    pub(crate) debugs: bool,
    pub(crate) in_terminal: bool,
    pub(crate) screenshots: Option<PathBuf>,
    /// What is changed with a key is stored there.
    pub(crate) settings_file: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            speed: Speed::NORMAL,
            fast_disk: true,
            joystick: Joystick::default(),
            gamepad: None,
            mute: false,
            volume: 100,
            shows_map: true,
            keeps_history: false,
            resumes: false,
            offers_state: false,
            debugs: false,
            in_terminal: false,
            screenshots: None,
            settings_file: None,
        }
    }
}
