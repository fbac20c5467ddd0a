//! The ways to run a session: in a window, in a terminal, or with neither. And the world editor.

pub(crate) mod console;
mod desk;
pub(crate) mod editor;
pub(crate) mod headless;
pub(crate) mod play;
pub(crate) mod settings;
mod sound;
pub(crate) mod teletype;
pub(crate) mod terminal;
mod tty;
pub(crate) mod window;
