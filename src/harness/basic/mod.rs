//! Drives the BASIC in a machine's ROM. Only published addresses are used, so any Applesoft will do.

pub(crate) mod addresses;
mod calculator;
pub(crate) mod interpreter;
mod runner;
mod sweep;
mod transcript;
mod values;
pub(crate) mod variables;

pub(crate) use calculator::{Answer, Calculator};
pub(crate) use runner::{Event, Runner};
pub(crate) use sweep::{Assignment, Row, Stored, Sweep};
pub(crate) use values::{Combinations, MOST_CASES, Number, Values};
