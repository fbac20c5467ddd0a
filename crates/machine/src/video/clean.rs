//! A display with flat colours and sharp edges.
//!
//! It reads a line as runs of lit dots. A run as long as the colour carrier's period is white. A
//! shorter one has the colour that a field of such runs would have, and reaches across the gap to
//! the next coloured run. Text is white, and so is hi-res [lettering](super::lettering).

use super::beam::{Cell, DOTS, EARLY, Frame, Mode};
use super::lettering::{self, PERIOD, Run};
use super::{COLUMNS, DOTS_PER_COLUMN, HEIGHT, WIDTH};

/// The colour of each pattern of four dots.
pub(super) type Palette = [u32; 16];
const WHITE: u32 = 0xFF_FF_FF;

/// As [`Monitor::paint`](super::Monitor::paint).
pub(super) fn paint(
    frame: &Frame,
    shown: Option<&Frame>,
    palette: &Palette,
    pixels: &mut [u32],
) -> Vec<usize> {
    let is_new = |line: usize| {
        shown.is_none_or(|it| {
            (it.modes[line], &it.lines[line]) != (frame.modes[line], &frame.lines[line])
        })
    };
    let changed: [bool; HEIGHT] = std::array::from_fn(is_new);
    // Whether a dot is part of a letter depends on the lines around it.
    let is_near = |line: usize, reach: usize| {
        changed[line.saturating_sub(reach)..HEIGHT.min(line + reach + 1)].contains(&true)
    };
    let (mut painted, mut runs) = (Vec::new(), Vec::new());
    let is_read: [bool; HEIGHT] = std::array::from_fn(|line| is_near(line, 2 * lettering::REACH));
    let mut top = 0;
    for band in is_read.chunk_by(|a, b| a == b) {
        let lines = top..top + band.len();
        top = lines.end;
        if !band[0] {
            continue;
        }
        runs.clear();
        for line in lines.clone().filter(|&line| frame.modes[line] != Mode::LoRes) {
            add_runs(&frame.lines[line], line, &mut runs);
        }
        let is_hi_res = |run: &Run| frame.modes[run.line] == Mode::HiRes;
        let is_letter = lettering::find(&runs, is_hi_res);
        for line in lines.filter(|&line| is_near(line, lettering::REACH)) {
            let own = runs.partition_point(|it| it.line < line)
                ..runs.partition_point(|it| it.line <= line);
            let (cells, mut row) = (&frame.lines[line], [0; WIDTH]);
            match frame.modes[line] {
                Mode::Text => runs[own].iter().for_each(|run| row[run.start..run.end].fill(WHITE)),
                Mode::LoRes => paint_blocks(cells, palette, &mut row),
                Mode::HiRes => {
                    paint_runs(&runs[own.clone()], &is_letter[own], cells[0], palette, &mut row)
                }
            }
            let old = &mut pixels[line * WIDTH..][..WIDTH];
            if shown.is_none() || *old != row {
                old.copy_from_slice(&row);
                painted.push(line);
            }
        }
    }
    painted
}

fn add_runs(cells: &[Cell; COLUMNS], line: usize, runs: &mut Vec<Run>) {
    const WORD: usize = 4 * DOTS_PER_COLUMN;
    let mut start = None;
    for (number, four) in cells.as_chunks::<4>().0.iter().enumerate() {
        let dots = four
            .iter()
            .rev()
            .fold(0, |dots, &cell| dots << DOTS_PER_COLUMN | u64::from(cell & DOTS));
        let mut edges = (dots ^ (dots << 1 | u64::from(start.is_some()))) & ((1 << WORD) - 1);
        while edges != 0 {
            let at = number * WORD + edges.trailing_zeros() as usize;
            match start.take() {
                Some(start) => runs.push(Run { line, start, end: at }),
                None => start = Some(at),
            }
            edges &= edges - 1;
        }
    }
    runs.extend(start.map(|start| Run { line, start, end: WIDTH }));
}

/// The pattern of four `dots` that begin at a dot of a line, in the phase of the line's start.
fn pattern(dots: usize, at: usize, cell: Cell) -> usize {
    let phase = (at + usize::from(cell & EARLY != 0)) % PERIOD;
    (((dots & 0xF) * 0x11) << phase >> PERIOD) & 0xF
}

fn paint_blocks(cells: &[Cell; COLUMNS], palette: &Palette, row: &mut [u32; WIDTH]) {
    const HALF: usize = DOTS_PER_COLUMN / 2;
    for (number, half) in row.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
        let cell = cells[number / 2];
        half.fill(palette[pattern(usize::from(cell) >> (number % 2 * HALF), number * HALF, cell)]);
    }
}

fn paint_runs(
    runs: &[Run],
    is_letter: &[bool],
    cell: Cell,
    palette: &Palette,
    row: &mut [u32; WIDTH],
) {
    let colour = |at: usize| {
        let run = runs.get(at).filter(|run| !run.is_wide() && !is_letter[at])?;
        // Grey is every second dot.
        let is_twin =
            |other: &Run| other.end - other.start == 1 && other.start.abs_diff(run.start) == 2;
        let neighbours = &runs[at.saturating_sub(1)..runs.len().min(at + 2)];
        let dots = match run.end - run.start {
            1 if neighbours.iter().any(is_twin) => 0b0101,
            length => (1 << length) - 1,
        };
        Some(palette[pattern(dots, run.start, cell)])
    };
    let mut next = colour(0);
    for (at, run) in runs.iter().enumerate() {
        let own = std::mem::replace(&mut next, colour(at + 1));
        row[run.start..run.end].fill(own.unwrap_or(WHITE));
        let Some(gap) =
            runs.get(at + 1).map(|it| run.end..it.start).filter(|gap| gap.len() < PERIOD)
        else {
            continue;
        };
        // Double hi-res has no pixels of two dots, so its colours also reach a white neighbour.
        if let Some(filling) = if cell & EARLY != 0 { own.or(next) } else { own.and(next).and(own) }
        {
            row[gap].fill(filling);
        }
    }
}
