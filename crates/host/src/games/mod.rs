//! The player's games: opening them, the shelf, new disks, and files that go in and out.

pub(crate) mod atlas;
mod blank;
pub mod exports;
mod opening;
pub mod shelf;
mod switching;
pub mod uploads;

pub(crate) use blank::add_blank;
pub use opening::{Opening, Start};
pub(crate) use opening::{images_in, name_of, open_side, sources};
pub(crate) use switching::switch;
