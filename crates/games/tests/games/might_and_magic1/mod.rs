//! Might and Magic I.

mod events;
mod made_up;
mod maps;
mod party;
mod pictures;
mod tables;
