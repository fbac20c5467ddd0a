//! Worlds: their source, the compiler that makes a bootable disk of one, and their saved games.

mod art;
pub(crate) mod canvas;
mod compile;
mod copy;
pub(crate) mod draft;
pub(crate) mod engine;
pub(crate) mod field;
mod folder;
pub(crate) mod forms;
mod image;
pub(crate) mod import;
pub(crate) mod label;
pub(crate) mod maze;
mod messages;
pub(crate) mod outline;
pub(crate) mod passages;
mod place;
pub(crate) mod players;
mod rebuild;
mod resources;
pub(crate) mod saved_game;
mod script;
mod source;
pub(crate) mod state;
pub(crate) mod survey;
mod text;
mod tune;

pub(crate) use compile::{Built, Faults, Trial, compile, review};
pub(crate) use copy::{bundled_copy, copies_folder, copy_of, update_copy};
pub(crate) use folder::{Folder, Template};
pub(crate) use image::{bundled_disk, file_on, replace_file};
pub(crate) use rebuild::Rebuild;
