//! Tables in which every glyph takes the same number of bytes.

use std::ops::Range;

use super::naming::{self, ALIKE, Columns};
use super::{Finds, sieve};
use crate::dots::rows;

/// The most rows that capitals have.
const TALLEST: isize = 16;
/// Bytes that agree less with our alphabet are not looked at as pictures.
const AGREEING: f32 = 0.4;

pub(super) fn find(bytes: &[u8], part: Range<usize>, finds: &mut Finds) {
    let strides = [1, 2].into_iter().chain(5..=16).chain((18..=32).step_by(2));
    // The top bit is seldom a dot.
    let mut dots: Vec<u8> =
        bytes[part.start..].iter().take(part.len() + 26 * 32).map(|it| it & 0x7F).collect();
    dots.resize(dots.len() + sieve::LANES, 0);
    // One byte of a wide letter says too little.
    let pairs: Vec<u8> =
        dots.iter().zip(&dots[1..]).map(|(a, b)| a.wrapping_add(b.wrapping_mul(37))).collect();
    for stride in strides {
        let layouts = layouts(stride);
        // The lines of the letters A that have been found.
        let mut done: Vec<isize> = Vec::new();
        for at in
            sieve::rows(if stride == 2 || stride >= 14 { &pairs } else { &dots }, stride as usize)
        {
            let at = (part.start + at) as isize;
            if done.contains(&at) || !finds.spend(layouts.len()) {
                continue;
            }
            let grid = |&(step, across, offset): &Layout| Grid {
                bytes,
                at: at + offset,
                stride,
                step,
                across,
                lines: 0,
                flip: 0,
                bits: 7,
                is_reversed: false,
            };
            let mut rated = Vec::new();
            for same in layouts.chunk_by(|a, b| a.0 == b.0) {
                let agreement = grid(&same[0]).agreement();
                if agreement > AGREEING - if stride == 8 { 0.1 } else { 0.0 } {
                    rated.extend(same.iter().map(|it| (agreement, grid(it))));
                }
            }
            let most = rated.iter().fold(0.0, |most, it| it.0.max(most));
            let forms = rated.iter().filter(|it| it.0 > most - 0.1).flat_map(|it| it.1.forms());
            let best = forms.filter_map(|it| it.rated(finds)).reduce(better);
            let best = best.filter(|it| it.0 > ALIKE / 2.0).map(|it| it.1.best_cut(it.0, finds));
            if let Some((likeness, grid)) = best.filter(|it| it.0 > ALIKE) {
                // An alphabet is a little like ours even upside down, or with its halves a line apart.
                if likeness > 0.6 && grid.step != grid.across[0].max(2) {
                    done.extend((0..grid.lines).map(|line| grid.at + line * grid.step));
                }
                grid.add_fonts(finds);
            }
        }
    }
}

fn better<'a>(first: (f32, Grid<'a>), second: (f32, Grid<'a>)) -> (f32, Grid<'a>) {
    if second.0 > first.0 { second } else { first }
}

/// The step from a line to the next, the number of bytes in a line with the step between them, and
/// the way from the byte that was found to the line's first.
type Layout = (isize, [isize; 2], isize);

fn layouts(stride: isize) -> Vec<Layout> {
    let mut layouts = Vec::new();
    if stride <= 2 {
        // A table for each row. The right halves of wide letters may have tables of their own.
        for step in (26..=128).map(|it| it * stride).chain([256 * stride]) {
            layouts.push((step, [stride, 1], 0));
            layouts.extend(
                [(step, [2, 8 * step], 0), (step, [2, -8 * step], 0)]
                    .into_iter()
                    .filter(|_| step == 128),
            );
            layouts.extend(Some((-step, [stride, 1], 0)).filter(|_| step % 32 == 0));
        }
        return layouts;
    }
    layouts.push((1, [1, 0], 0));
    layouts.extend(Some((1, [2, stride / 2], 0)).filter(|_| stride >= 12));
    layouts.push((-1, [1, 0], 0));
    for width in (2..=4).filter(|it| stride >= 5 * it) {
        layouts.extend([
            (width, [width, 1], 0),
            (width, [width, 1], -1),
            (width, [width, -1], width - 1),
            (width, [1, 0], 0),
        ]);
    }
    layouts
}

#[derive(Clone, Copy)]
struct Grid<'a> {
    bytes: &'a [u8],
    /// The first line of the A.
    at: isize,
    /// From a glyph to the next, and from a line to the next.
    stride: isize,
    step: isize,
    across: [isize; 2],
    lines: isize,
    /// What a blank byte holds.
    flip: u8,
    /// The bits of a byte that are dots, and whether the highest comes first.
    bits: u32,
    is_reversed: bool,
}

impl Grid<'_> {
    #[inline]
    fn byte(&self, glyph: isize, line: isize, offset: isize) -> u8 {
        let at = self.at + glyph * self.stride + line * self.step + offset;
        self.bytes.get(at as usize).map_or(0, |it| it ^ self.flip)
    }

    fn line(&self, glyph: isize, line: isize) -> u32 {
        (0..self.across[0]).rfold(0, |dots, index| {
            let byte = self.byte(glyph, line, index * self.across[1]);
            let byte = if self.is_reversed { byte.reverse_bits() >> (8 - self.bits) } else { byte };
            dots << self.bits | u32::from(byte) & rows(0, self.bits as usize)
        })
    }

    fn glyph(&self, glyph: isize) -> Columns {
        let mut columns = vec![0; self.across[0] as usize * self.bits as usize];
        for line in 0..self.lines {
            let mut dots = self.line(glyph, line);
            while dots != 0 {
                columns[dots.trailing_zeros() as usize] |= 1 << line;
                dots &= dots - 1;
            }
        }
        columns
    }

    fn has_planes(&self) -> bool {
        self.step.abs() > self.stride
    }

    /// The most lines that a glyph has room for.
    fn room(&self) -> isize {
        match self.across {
            _ if self.has_planes() => TALLEST,
            [2, half] if half > 1 => half,
            _ => self.stride / self.step.abs(),
        }
    }

    fn agreement(&self) -> f32 {
        let second = if self.across[0] > 1 && self.across[1] == 1 { 0x7F } else { 0 };
        let line = |letter: usize, line: isize| {
            let at = self
                .at
                .wrapping_add(line.wrapping_mul(self.step))
                .wrapping_add(self.stride.wrapping_mul(letter as isize));
            let [first, next] =
                *self.bytes.get(at as usize..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; 2]);
            u64::from(first & 0x7F) ^ u64::from(next & second) << 2
        };
        let is_usual = (self.stride, self.step) == (8, 1);
        if !is_usual && !(1..3).all(|it| sieve::is_top(|letter| line(letter, it))) {
            return 0.0;
        }
        let lines = self.room().min(7);
        if self.step == 1 {
            let bytes = self.bytes.get(self.at as usize..).unwrap_or_default();
            let eight = |at: usize| {
                bytes
                    .get(at..)
                    .and_then(<[u8]>::first_chunk)
                    .map_or(0, |it| u64::from_le_bytes(*it))
            };
            return sieve::agreement(|it| {
                eight(it * self.stride as usize) & 0x7F7F_7F7F_7F7F_7F7F >> (64 - 8 * lines)
            });
        }
        sieve::agreement(|letter| (0..lines).fold(0, |bits, it| bits << 9 | line(letter, it)))
    }

    /// Whether most capitals have ink on this line. Widths and heights are mostly the same number.
    fn is_inked(&self, line: isize) -> bool {
        let all: [u32; 26] = std::array::from_fn(|it| self.line(it as isize, line));
        let count = |dots: u32| all.iter().filter(|it| **it == dots).count();
        count(0) < 13 && count(all[1]) < 24
    }

    fn first_bytes(&self) -> impl Iterator<Item = u8> {
        (0..26).flat_map(move |glyph| (0..5).map(move |line| self.byte(glyph, line, 0)))
    }

    fn uses_top_bit(&self) -> bool {
        self.first_bytes().any(|it| (it ^ self.byte(0, 0, 0)) & 0x80 != 0)
    }

    /// The ways in which the bytes may be dots.
    fn forms(self) -> impl Iterator<Item = Self> {
        let sevenths =
            self.first_bytes().map(|it| (it & 0x7F).count_ones()).sum::<u32>() / (26 * 5);
        let flips = [(0, sevenths < 5), (0xFF, sevenths >= 3)].into_iter().filter(|it| it.1);
        let bits = if self.uses_top_bit() { 8 } else { 7 };
        flips.flat_map(move |(flip, _)| {
            [Self { flip, ..self }, Self { flip, bits, is_reversed: true, ..self }]
        })
    }

    fn cut(&self, first: isize, lines: isize) -> Self {
        Self { at: self.at + first * self.step, lines, ..*self }
    }

    fn likeness(self, finds: &mut Finds) -> (f32, Self) {
        (finds.likeness(&|it| self.glyph(it)), self)
    }

    /// Cut to the lines that seem to be those of the capitals.
    fn rated(self, finds: &mut Finds) -> Option<(f32, Self)> {
        let room = self.room().min(TALLEST);
        let below = (0..room).take_while(|&it| self.is_inked(it)).count() as isize;
        let above =
            (1..=(room - below).min(3)).take_while(|&it| self.is_inked(-it)).count() as isize;
        let lines = if self.has_planes() && above + below > 12 { 7 } else { above + below };
        (lines >= 5).then(|| self.cut(-above, lines).likeness(finds))
    }

    /// The ends are not sure where no blank line comes before and after the capitals.
    fn best_cut(self, likeness: f32, finds: &mut Finds) -> (f32, Self) {
        let mut best = (likeness, self);
        loop {
            let (least, grid) = best;
            for (first, more) in [(1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (-1, 1)] {
                let other = grid.cut(first, grid.lines + more);
                let fits = (5..=grid.room().min(TALLEST)).contains(&other.lines);
                if fits && other.is_inked(0) && other.is_inked(other.lines - 1) {
                    let rated = other.likeness(finds);
                    best = if rated.0 > least + 0.02 { better(best, rated) } else { best };
                }
            }
            if best.0 <= least {
                return best;
            }
        }
    }

    /// Adds the font with its tails and margins.
    fn add_fonts(&self, finds: &mut Finds) {
        let spare = if self.has_planes() {
            (8 - self.lines).max(self.lines / 8 * 2)
        } else {
            self.room() - self.lines
        };
        let blanks = |line| (0..26).filter(|&it| self.line(it, line) == 0).count();
        let below =
            (0..spare.min(4)).take_while(|it| blanks(self.lines + it) >= 20).count() as isize;
        // Spare rows are above the capitals if the table then starts at a round address.
        let from_round = (self.at * self.step.signum() + self.step.min(0)).rem_euclid(8);
        let tails = [16, -21, 43, 38, 47, 56].iter().filter(|&&it| self.line(it, self.lines) != 0);
        let above = match spare {
            1.. if self.has_planes() => isize::from(
                blanks(-1) >= 24 && (below == 0 || blanks(self.lines) < 26 && tails.count() < 3),
            ),
            _ if self.stride == 8 && from_round + isize::from(tails.count() > 2) <= spare => {
                from_round
            }
            _ => 0,
        };
        let whole = self.cut(-above, self.lines + (above + below).min(spare));
        // The top bit may be a dot, or the shift by half a dot.
        for bits in self.bits..=7 + u32::from(self.uses_top_bit()).max(self.bits - 7) {
            let grid = Self { bits, ..whole };
            finds.add(naming::font(&|it| grid.glyph(it), grid.lines as usize));
        }
    }
}
