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

/// The page of hi-res graphics that is on view.
pub struct HiResPage<'a> {
    pub main: &'a [u8],
    /// In double hi-res.
    pub auxiliary: Option<&'a [u8]>,
    /// From the top. Text covers the rest.
    pub lines: usize,
}

/// All that decides what is on the screen.
pub(super) struct Screen<'a> {
    pub(super) model: Model,
    pub(super) standard: Standard,
    pub(super) switches: &'a Switches,
    pub(super) memory: &'a Memory,
    pub(super) font: &'a Font,
}

impl Screen<'_> {
    /// `ram` is main memory, and then the auxiliary.
    pub(super) fn hi_res_page<'a>(&self, ram: &'a [u8]) -> Option<HiResPage<'a>> {
        const PAGE: usize = 0x2000;
        let Switches { text, hires, mixed, columns80, an3, .. } = *self.switches;
        let start = PAGE << usize::from(self.switches.shows_page2());
        let page = |bank: usize| ram.get(bank + start..bank + start + PAGE);
        Some(HiResPage {
            main: page(0).filter(|_| hires && !text)?,
            auxiliary: page(0x1_0000).filter(|_| columns80 && !an3),
            lines: HEIGHT - if mixed { 4 * GLYPH_HEIGHT } else { 0 },
        })
    }
}
