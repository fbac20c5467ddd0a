//! Winesap: an Apple II that needs no Apple ROM.
//!
//! The product's interface is its command line, which the README and `docs/` describe. The library
//! also offers the [town formulas](town).

#![warn(missing_docs)]
// Tests set up their files with the bare calls that `clippy.toml` forbids.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

// Each module uses only those that are declared before it.

mod files;

mod history;

mod cpu;

mod media;

mod machine;

mod fs;

mod source;

mod applesoft;

mod text;

mod map;

pub mod town;

mod world;

mod harness;

mod frontend;

mod cli;

#[cfg(test)]
mod tests;

/// Runs the `winesap` command with this process's arguments.
#[must_use]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
