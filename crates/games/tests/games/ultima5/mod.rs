//! Ultima V: made-up sides, and the real game as the judge.

mod companion;
mod dungeons;
mod made_up;
mod maps;
mod party;
mod pictures;
mod releases;
mod tables;
mod text;
