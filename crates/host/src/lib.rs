//! What a desktop or a browser gives a session: files, time, settings, sound and gamepads.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

#[cfg(not(target_family = "wasm"))]
mod all_cores;
pub mod capture;
pub mod console;
pub mod copies;
mod desktop;
pub mod gamepad;
pub mod games;
pub mod headless;
pub mod play;
mod player;
pub mod settings;
pub mod sound;
mod worker;
#[cfg(feature = "worlds")]
pub mod worlds;

#[cfg(not(target_family = "wasm"))]
pub use all_cores::AllCores;
pub use desktop::{
    Desktop, Destination, Launch, Printout, Session, disk_files, finish, rom_advice, saves,
    state_file,
};
pub use player::{Attachment, DebuggerState, Detached, Player};
pub use worker::Worker;
