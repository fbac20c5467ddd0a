//! Video: the scanner finds bytes, the beam turns them into dots, and a monitor makes colours.

mod beam;
mod clean;
mod font;
mod lettering;
mod monitor;
mod scanner;
mod text;

pub(super) use beam::Beam;
pub use beam::Frame;
pub use font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, glyph};
pub use monitor::{Display, Monitor, palette};
pub use scanner::Standard;
pub use text::{Letter, TextScreen};

use crate::Model;
use crate::memory::Memory;
use crate::switches::Switches;

/// The picture in dots of the 14 MHz clock, and in scan lines.
pub const WIDTH: usize = COLUMNS * DOTS_PER_COLUMN;
pub const HEIGHT: usize = 192;

const COLUMNS: usize = 40;
const DOTS_PER_COLUMN: usize = 14;
/// How many dots to each side have a part in a colour.
const REACH: usize = 4;

/// All that decides what is on the screen.
pub(super) struct Screen<'a> {
    pub(super) model: Model,
    pub(super) standard: Standard,
    pub(super) switches: &'a Switches,
    pub(super) memory: &'a Memory,
    pub(super) font: &'a Font,
}
