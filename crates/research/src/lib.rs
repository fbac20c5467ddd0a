//! Taking disks and memory apart: sources, text, maps, tables and pictures. It knows no game.
//!
//! - [`source`] opens images, archives, states and plain files. Every byte can say where it lies.
//! - [`text`] finds and searches the strings in them, and lists programs.
//! - [`map`] has the atlas that every decoder fills, its renderers, and the finder of mazes.
//! - [`table`] and [`picture`] are the atlas's other parts, and a [`Link`] leads between them.
//! - A [`Layout`] describes where a game keeps them.

mod layout;
mod link;
pub mod map;
pub mod picture;
pub mod source;
pub mod table;
pub mod text;

pub use layout::Layout;
pub use link::Link;
