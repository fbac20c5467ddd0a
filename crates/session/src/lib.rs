//! Drives a machine: its disks, rewind, scripts, the debugger, the companion, BASIC runs and probes.
//!
//! A [`Session`] has no files and no clock. Its [`Host`] stores what must not be lost.

pub mod basic;
mod click;
pub mod companion;
pub mod debugger;
mod disk_set;
mod expression;
pub mod keys;
pub mod mosaic;
mod paper;
pub mod picture;
mod plan;
pub mod postmortem;
pub mod probe;
mod read_file;
mod refusal;
pub mod screen_text;
pub mod script;
mod session;
mod span;
mod symbol_files;
mod symbols;
mod timeline;
mod watch;
pub mod words;
mod workers;

pub use click::Click;
pub use disk_set::{Disk, DiskSet, Loaded, are_of_one_set, boot_order, game_title};
pub use paper::Paper;
pub use plan::{Plan, Progress};
pub use read_file::{ReadFile, no_files};
pub use session::{Host, InMemory, Session};
pub use span::Addresses;
pub use symbols::Symbols;
use winesap_machine::CLOCK_HZ;
pub use workers::{OneByOne, Workers, sweep};

pub fn cycles(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ as f64) as u64
}
