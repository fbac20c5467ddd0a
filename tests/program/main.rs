//! The `winesap` program, run as a user runs it.

// Tests set up their files with the bare calls that `clippy.toml` forbids.
#![allow(clippy::disallowed_methods)]

mod basic;
mod calc;
mod cards;
mod cli;
mod common;
mod companion;
#[cfg(target_os = "linux")]
mod frontends;
mod history;
mod kill;
mod manual;
mod things_page;
mod tools;
mod town;
mod world;
