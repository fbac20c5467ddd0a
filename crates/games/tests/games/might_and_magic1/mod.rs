//! Might and Magic I.

mod companion;
mod events;
mod made_up;
mod maps;
mod party;
mod pictures;
mod tables;
