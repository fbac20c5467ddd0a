//! The user's files, and the promise that none of them is lost.
//!
//! - `writing` is the one way to change a file, and an [`Output`] judges what it would replace.
//! - A [`DiskFile`] is a disk with the file or side file that it is saved to.
//! - [`history`] keeps what has been replaced, and each game's states.
//! - An [`Opener`] reads the sources of the research tools.

#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod disk_file;
pub mod history;
mod read;
mod side_file;
mod sources;
mod writing;

pub use disk_file::{Access, DiskFile, Occasion, Place, replace_keeping, source_of, split_source};
pub use read::read_limited;
pub use side_file::is_side_file;
pub use sources::Opener;
pub use writing::*;
