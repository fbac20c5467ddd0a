//! Worlds: their source, the compiler that makes a bootable disk of one, and their saved games.

mod art;
mod compile;
mod copy;
pub(crate) mod engine;
pub(crate) mod field;
mod folder;
mod image;
pub(crate) mod maze;
mod messages;
mod place;
pub(crate) mod players;
mod resources;
pub(crate) mod saved_game;
mod script;
mod source;
pub(crate) mod state;
mod text;
mod tune;

pub(crate) use compile::{Built, Faults, compile};
pub(crate) use copy::{BUNDLED_NAME, copies_folder, copy_path, playing_copy};
pub(crate) use folder::{Folder, Template};
pub(crate) use image::{bundled_disk, file_on, is_world_disk, replace_file};
