//! Wizardry I, II and III: made-up scenarios, and the real games as judges.

mod castle;
mod companion;
mod events;
mod expedition;
mod floppies;
mod made_up;
mod maze;
mod party;
mod pictures;
mod releases;
