//! What every front end shares: the player's actions and what they do, the pace, and what is shown
//! around the picture. Nothing here reads the clock or a device. `Player` does that.

mod actions;
mod command;
mod controls;
mod drives;
mod history_list;
mod keyboard;
mod notices;
mod options;
mod overlay;
mod overview;
mod pace;
mod panels;
mod picker;
mod pointer;
mod rewind;

pub use actions::{Action, Held, HostKey, Joystick};
pub use command::{Chord, Command};
pub use controls::{CompanionView, Tab};
pub(crate) use controls::{Controls, paste, report};
pub use drives::{Refusal, bay_name};
pub use history_list::{HistoryList, SLOTS};
pub use keyboard::{KeyPress, Keyboard};
pub(crate) use notices::Notices;
pub use options::{FrontEnd, Options};
pub use overlay::Overlay;
pub use overview::Overview;
pub use pace::Speed;
pub(crate) use pace::{Pace, tick_cycles, tick_length};
pub use panels::{PANEL_COLUMNS, Panel, fitted};
pub use picker::{Picker, Row};
pub use pointer::Pointer;
