//! Drives a machine: its disks, typed text, scripts and captures. Both front ends are built on it.

mod advice;
pub(crate) mod basic;
pub(crate) mod capture;
mod disk_set;
pub(crate) mod keys;
mod plan;
pub(crate) mod script;
mod session;
pub(crate) mod town;
mod watch;

pub(crate) use disk_set::DiskSet;
pub(crate) use plan::{Plan, Progress};
pub(crate) use session::Session;

use crate::machine::CLOCK_HZ;

pub(crate) fn cycles(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ as f64) as u64
}
