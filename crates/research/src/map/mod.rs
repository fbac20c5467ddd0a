//! Maps: one model, its JSON, renderers, and a finder of mazes in unknown data.

mod atlas;
mod feature;
pub mod finder;
mod grid;
pub mod json;
mod kind;
mod model;
pub mod render;
mod rooms;
mod sketch;
mod square;
mod terrain;

pub use atlas::Atlas;
pub use feature::{Feature, Step, Target};
pub use grid::{FirstRow, Grid};
pub use kind::Kind;
pub use model::{Fault, Finding, Leftover, Map, Shape};
pub use rooms::{Direction, Exit, Room};
pub use sketch::{Knowledge, Party, Patch, Sketch};
pub use square::{Side, Square, Wall};
pub use terrain::{Terrain, Tile};
