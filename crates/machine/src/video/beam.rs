//! The dots that each video mode makes of the scanner's bytes (Sather, *Understanding the Apple
//! IIe*, chapter 8). The Apple puts out only light and dark: colour is the monitor's doing.

use std::ops::Range;

use super::scanner::{BLANK_CYCLES, CYCLES_PER_LINE, Standard};
use super::{COLUMNS, DOTS_PER_COLUMN, HEIGHT, REACH, Screen, WIDTH};

/// The 14 dots of one cycle, the leftmost in bit 0, and two flags.
pub(super) type Cell = u16;
pub(super) const DOTS: Cell = 0x3FFF;
/// The double-width modes start seven dots early. They are shown in the usual place, with the
/// colour phase of the true one.
pub(super) const EARLY: Cell = 1 << 14;
/// The colour burst is on. Only full text mode turns it off.
pub(super) const COLOUR: Cell = 1 << 15;

const FRAMES_PER_FLASH: u64 = 16;

/// What a line was last drawn as. Only a monitor with an RGB card can know that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Text,
    LoRes,
    HiRes,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    pub(super) lines: [[Cell; COLUMNS]; HEIGHT],
    pub(super) modes: [Mode; HEIGHT],
}

impl Default for Frame {
    fn default() -> Self {
        Self { lines: [[0; COLUMNS]; HEIGHT], modes: [Mode::Text; HEIGHT] }
    }
}

impl Frame {
    pub(crate) fn still(screen: &Screen<'_>, cycle: u64) -> Self {
        let mut frame = Self::default();
        for (line, cells) in frame.lines.iter_mut().enumerate() {
            draw_run(cells, 0..COLUMNS, line, screen.flashes(cycle), screen);
            frame.modes[line] = screen.mode(line);
        }
        frame
    }

    /// The dots of a line that differ from those of an `earlier` frame, or whose colour may.
    pub fn changes(&self, earlier: &Self, line: usize) -> Option<Range<usize>> {
        let (now, then) = (&self.lines[line], &earlier.lines[line]);
        if now == then {
            return None;
        }
        let mut changed = (0..COLUMNS).filter(|&column| now[column] != then[column]);
        let first = changed.next()?;
        let end = changed.next_back().unwrap_or(first) + 1;
        Some(
            (first * DOTS_PER_COLUMN).saturating_sub(REACH)
                ..WIDTH.min(end * DOTS_PER_COLUMN + REACH),
        )
    }
}

/// Draws late and in runs: whatever is about to change the picture lets it catch up first.
#[derive(Clone, PartialEq)]
pub(crate) struct Beam {
    frame: Frame,
    first_cycle: u64,
    next_cycle: u64,
}

impl Beam {
    pub(crate) fn starting_at(cycle: u64) -> Self {
        Self { frame: Frame::default(), first_cycle: cycle, next_cycle: cycle }
    }

    /// `None` until every line has been drawn once.
    pub(crate) fn frame(&self, standard: Standard) -> Option<&Frame> {
        (self.next_cycle - self.first_cycle >= standard.frame_cycles()).then_some(&self.frame)
    }

    pub(crate) fn draw_until(&mut self, end: u64, screen: &Screen<'_>) {
        // Anything older would be drawn over.
        self.next_cycle = self.next_cycle.max(end.saturating_sub(screen.standard.frame_cycles()));
        while self.next_cycle < end {
            let (line, from) = screen.standard.position(self.next_cycle);
            let count = (end - self.next_cycle).min(CYCLES_PER_LINE - from as u64);
            let columns = from.saturating_sub(BLANK_CYCLES)
                ..(from + count as usize).saturating_sub(BLANK_CYCLES);
            if line < HEIGHT && !columns.is_empty() {
                let flash = screen.is_text(line) && screen.flashes(self.next_cycle);
                draw_run(&mut self.frame.lines[line], columns, line, flash, screen);
                self.frame.modes[line] = screen.mode(line);
            }
            self.next_cycle += count;
        }
    }
}

impl Screen<'_> {
    fn mode(&self, line: usize) -> Mode {
        match (self.is_text(line), self.switches.hires) {
            (true, _) => Mode::Text,
            (_, true) => Mode::HiRes,
            _ => Mode::LoRes,
        }
    }

    /// Which half of their period flashing characters are in.
    pub(super) fn flashes(&self, cycle: u64) -> bool {
        cycle / (self.standard.frame_cycles() * FRAMES_PER_FLASH) % 2 == 1
    }
}

fn draw_run(
    cells: &mut [Cell; COLUMNS],
    columns: Range<usize>,
    line: usize,
    flash: bool,
    screen: &Screen<'_>,
) {
    let switches = screen.switches;
    let is_text = screen.is_text(line);
    let double_timing = screen.model.is_iie() && !switches.an3;
    let double_width = switches.columns80 && (is_text || double_timing);
    let flags = if double_width { EARLY } else { 0 } | if switches.text { 0 } else { COLOUR };
    let block = |byte: u8, offset: usize| lo_res(byte, line, columns.start + offset);

    let start = usize::from(screen.address(line, BLANK_CYCLES)) + columns.start;
    let [mut main, mut aux] = screen.memory.shown(start..start + columns.len());
    // Once each character has been looked up, text is drawn like hi-res.
    let mut glyphs = [[0; COLUMNS]; 2];
    if is_text {
        let banks = [&mut main, &mut aux].into_iter().zip(&mut glyphs);
        for (bytes, dots) in banks.take(1 + usize::from(double_width)) {
            *bytes = screen.font.rows(bytes, line % 8, switches.alt_chars, flash, dots);
        }
    }
    let (before, cells) = cells[..columns.end].split_at_mut(columns.start);
    let mut run = Run { cells, main, aux, flags };
    match (is_text, switches.hires, double_width) {
        (true, _, true) | (_, true, true) => {
            run.fill(|main, aux, _| side_by_side(aux.into(), main.into()))
        }
        (_, true, false) if double_timing => run.fill(|main, _, _| doubled(main.into())),
        (true, _, false) => run.fill(|main, _, _| doubled(main.into())),
        (false, true, false) => {
            let mut last_dot = before.last().map_or(0, |cell| cell >> 13 & 1);
            run.fill(|main, _, _| {
                let held = std::mem::replace(&mut last_dot, Cell::from(main >> 6 & 1));
                // Bit 7 delays the byte by one dot, during which the dot before it is held.
                let delay = Cell::from(main >> 7);
                doubled(main.into()) << delay | held & delay
            });
        }
        (false, false, true) => {
            run.fill(|main, aux, at| side_by_side(block(aux, at), block(main, at)))
        }
        (false, false, false) if double_timing => run.fill(|main, _, at| doubled(block(main, at))),
        (false, false, false) => run.fill(|main, _, at| block(main, at)),
    }
}

/// Part of a line that is in one mode, with the bytes that it shows.
struct Run<'a> {
    cells: &'a mut [Cell],
    main: &'a [u8],
    aux: &'a [u8],
    flags: Cell,
}

impl Run<'_> {
    /// Each mode gets a loop of its own, which the compiler can turn into vector instructions.
    /// `dots` is given the two bytes, and their place in the run.
    #[inline(always)]
    fn fill(&mut self, mut dots: impl FnMut(u8, u8, usize) -> Cell) {
        let bytes = self.main.iter().zip(self.aux);
        for (offset, (cell, (&main, &aux))) in self.cells.iter_mut().zip(bytes).enumerate() {
            *cell = dots(main, aux, offset) & DOTS | self.flags;
        }
    }
}

/// A lo-res colour is its four bits going round and round. Odd columns begin halfway.
fn lo_res(byte: u8, line: usize, column: usize) -> Cell {
    let colour = Cell::from(byte >> (line & 4) & 0x0F);
    (colour * 0x1111) >> (column % 2 * 2)
}

fn side_by_side(left: Cell, right: Cell) -> Cell {
    left & 0x7F | (right & 0x7F) << 7
}

/// Seven dots, each twice as wide.
fn doubled(dots: Cell) -> Cell {
    let mut spread = dots & 0x7F;
    spread = (spread | spread << 4) & 0x0F0F;
    spread = (spread | spread << 2) & 0x3333;
    spread = (spread | spread << 1) & 0x5555;
    spread * 3
}
