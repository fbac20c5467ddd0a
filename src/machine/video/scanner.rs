//! The video scanner: the address that it reads in each cycle (Sather, *Understanding the Apple
//! IIe*, chapter 5). It reads during blanking too, which programs can see on the floating bus.

use super::{HEIGHT, Screen};

pub(super) const CYCLES_PER_LINE: u64 = 65;
pub(super) const LINES_PER_FRAME: u64 = 262;
pub(crate) const CYCLES_PER_FRAME: u64 = CYCLES_PER_LINE * LINES_PER_FRAME;
/// Each line starts with this many cycles of horizontal blanking.
pub(super) const BLANK_CYCLES: usize = 25;

/// The cycle at which the frame that holds `cycle` is over.
pub(crate) fn frame_end(cycle: u64) -> u64 {
    (cycle / CYCLES_PER_FRAME + 1) * CYCLES_PER_FRAME
}

/// The line that the beam is on, and the cycle within it.
pub(super) fn position(cycle: u64) -> (usize, usize) {
    ((cycle / CYCLES_PER_LINE % LINES_PER_FRAME) as usize, (cycle % CYCLES_PER_LINE) as usize)
}

pub(in crate::machine) fn in_vertical_blank(cycle: u64) -> bool {
    position(cycle).0 >= HEIGHT
}

/// The vertical counter starts over at 250 after 255, for the last six lines.
fn vertical_count(line: usize) -> usize {
    if line < 256 { line } else { line - 6 }
}

impl Screen<'_> {
    /// Mixed mode goes by two bits of the counter, so it also holds for part of the blanking.
    pub(super) fn is_text(&self, line: usize) -> bool {
        self.switches.text || (self.switches.mixed && vertical_count(line) & 0xA0 == 0xA0)
    }

    pub(super) fn address(&self, line: usize, cycle_in_line: usize) -> u16 {
        let v = vertical_count(line);
        // The horizontal counter has two states that both read as zero.
        let h = cycle_in_line.saturating_sub(1);
        // A four-bit adder packs three rows of 40 bytes into each 128.
        let sum = (13 + (h >> 3) + 5 * (v >> 6)) & 0x0F;
        let offset = h & 7 | sum << 3 | (v >> 3 & 7) << 7;
        let page = 1 + usize::from(self.switches.shows_page2());
        let base = if self.switches.hires && !self.is_text(line) {
            page << 13 | (v & 7) << 10
        } else {
            let blanking_on_a_plus = cycle_in_line < BLANK_CYCLES && !self.model.is_iie();
            page << 10 | usize::from(blanking_on_a_plus) << 12
        };
        (base | offset) as u16
    }

    /// What a read gives when nothing drives the bus: the byte that video has just fetched.
    pub(in crate::machine) fn floating_bus(&self, cycle: u64) -> u8 {
        let (line, cycle_in_line) = position(cycle);
        self.memory.main(self.address(line, cycle_in_line))
    }
}
