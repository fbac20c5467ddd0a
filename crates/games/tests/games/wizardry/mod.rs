//! Wizardry I, II and III: made-up scenarios, and the real games as judges.

mod castle;
mod events;
mod made_up;
mod maze;
mod party;
mod pictures;
mod releases;
