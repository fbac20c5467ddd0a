//! The graphical app. All of it but `desktop` also runs in a browser.
//!
//! A platform gives the [`App`] its keys and files, calls [`App::advance`] on a timer, and has it
//! draw only when that says so. So the machine keeps its pace whatever the display does, and a still
//! picture costs nothing.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod app;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod frame_rate;
mod input;
mod scene;
mod sight;
mod theme;
mod view;

pub use app::{App, Progress};
pub use scene::{Request, Surroundings};
use winesap_host::settings::Settings;
use winesap_machine::video::Display;
use winesap_plaintext::Named;

/// What the app does unless the player has chosen otherwise.
pub fn usual_settings() -> Settings {
    Settings { display: Some(Named(Display::Clean)), ..Settings::default() }
}
