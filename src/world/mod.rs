//! The game engine's disks.

pub(crate) mod engine;
mod image;

pub(crate) use image::{bundled_disk, file_on, replace_file};
#[cfg(test)]
pub(crate) use image::{formulas_program, rules_disk};
