//! Drives a machine: its disks, scripts, captures, past and debugger. The front ends are built on it.

mod advice;
pub(crate) mod automap;
pub(crate) mod basic;
pub(crate) mod capture;
pub(crate) mod debugger;
mod disk_set;
mod expression;
pub(crate) mod keys;
mod plan;
pub(crate) mod probe;
mod refusal;
pub(crate) mod saves;
pub(crate) mod script;
mod session;
mod span;
pub(crate) mod state_file;
mod symbol_files;
mod symbols;
mod timeline;
pub(crate) mod town;
mod watch;

pub(crate) use disk_set::{DiskSet, are_of_one_set};
pub(crate) use plan::{Plan, Progress};
pub(crate) use session::Session;
pub(crate) use span::Addresses;
pub(crate) use symbols::Symbols;

use crate::machine::CLOCK_HZ;

pub(crate) fn cycles(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ as f64) as u64
}
