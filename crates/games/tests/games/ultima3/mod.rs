//! Ultima III: made-up scenarios, and the real game as the judge of the decoder.

mod companion;
mod disks;
mod maps;
mod party;
mod pictures;
mod tables;
mod text;
