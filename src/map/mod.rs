//! Maps: one model, a decoder for each game, renderers, and a finder of mazes in unknown data.

pub(crate) mod finder;
mod games;
mod grid;
mod kind;
mod layout;
mod model;
pub(crate) mod render;
mod rooms;
mod sketch;
mod terrain;

pub(crate) use games::{Game, recognise};
pub(crate) use grid::{Side, Square, Wall};
pub(crate) use layout::Layout;
pub(crate) use model::{Atlas, Finding, Map};
pub(crate) use sketch::{Knowledge, Party, Patch, Sketch};
