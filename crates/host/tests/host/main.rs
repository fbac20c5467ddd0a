//! The promises about a user's files. Every test has a temporary data folder of its own.

// Tests set up their files with the bare calls that `clippy.toml` forbids.
#![allow(clippy::disallowed_methods)]

mod evening;
mod failures;
mod history;
mod opening;
mod playing;
mod real_systems;
mod saving;
mod scripts;
mod states;
mod support;
