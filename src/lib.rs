//! An Apple II that needs no Apple ROM, for people who play and take apart the role-playing games
//! of the 1980s.
//!
//! The library takes bytes and gives bytes. It opens no file, reads no clock and starts no thread,
//! so it also runs as WebAssembly. Depend on it with `default-features = false`, which leaves out
//! the `winesap` program with its window and terminal.
//!
//! ```
//! use winesap::{Apple, Disk, Display, Model};
//!
//! let mut apple = Apple::boot(Model::EnhancedIIe, [Disk::bundled()])?;
//! apple.run_seconds(10.0);
//! let png = apple.frame(Display::Color).to_png();
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), winesap::Error>(())
//! ```
//!
//! - A [`Disk`] is an image in memory, with its files.
//! - An [`Apple`] boots disks and runs. It takes keys, and gives frames, sound, memory and states.
//! - [`dump_text`] and [`dump_maps`] find what is on a game's disks.
//! - A [`Probe`] runs a part of a game's own code with the inputs that you choose.
//! - [`town`] has the formulas of Phantasie's towns.
//!
//! Only this crate's names are stable. The `winesap-*` crates behind it may change in any release.

#![warn(missing_docs)]
// Tests set up their files with the bare calls that `clippy.toml` forbids.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

#[cfg(feature = "program")]
mod cli;
mod library;
pub mod town;

pub use library::apple::{Apple, Drive, Registers};
pub use library::cards::{Cards, Slot};
pub use library::disk::{Disk, FileInfo};
pub use library::dump::{Atlas, Dump, Location, MapFormat, Text, dump_maps, dump_text};
pub use library::error::{Error, Result};
pub use library::frame::{Display, Frame};
pub use library::probe::{Probe, Value};
pub use library::rom::{Model, Rom};

/// Runs the `winesap` command with this process's arguments.
#[cfg(feature = "program")]
#[must_use]
pub fn main() -> std::process::ExitCode {
    cli::main()
}

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
struct Manual;
