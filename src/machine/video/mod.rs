//! Video: the scanner finds bytes, the beam turns them into dots, and a monitor makes colours.

mod beam;
mod font;
mod monitor;
mod scanner;
mod text;

use super::Model;
use super::memory::Memory;
use super::switches::Switches;
pub(super) use beam::Beam;
pub(crate) use beam::Frame;
pub(crate) use font::{Font, GLYPH_HEIGHT, GLYPH_WIDTH, glyph};
pub(crate) use monitor::{Display, Monitor};
pub(crate) use scanner::Standard;
pub(crate) use text::{Letter, TextScreen};

/// The picture in dots of the 14 MHz clock, and in scan lines.
pub(crate) const WIDTH: usize = COLUMNS * DOTS_PER_COLUMN;
pub(crate) const HEIGHT: usize = 192;

const COLUMNS: usize = 40;
const DOTS_PER_COLUMN: usize = 14;

/// All that decides what is on the screen.
pub(super) struct Screen<'a> {
    pub(super) model: Model,
    pub(super) standard: Standard,
    pub(super) switches: &'a Switches,
    pub(super) memory: &'a Memory,
    pub(super) font: &'a Font,
}
