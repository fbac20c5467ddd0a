//! A screen by columns as well as by rows, and the bands of it in which letters are looked for.

use std::ops::Range;

use crate::screen::{DOTS, LINES, Row, Screen, WORD};

/// A column of a band has this many rows above the top of the capitals, from its lowest bit on.
pub(crate) const ABOVE: usize = 6;
/// The rows from the top of the capitals down that a column holds.
pub(crate) const BELOW: usize = 32 - ABOVE;

/// `count` rows of a column, from `first` down.
pub(crate) fn rows(first: usize, count: usize) -> u32 {
    (((1_u64 << count.min(32)) - 1) << first.min(32)) as u32
}

/// The background of some text. A colour lights every other dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paper {
    Black,
    White,
    Even,
    Odd,
}

impl Paper {
    pub const ALL: [Self; 4] = [Self::Black, Self::White, Self::Even, Self::Odd];

    pub fn word(self) -> u64 {
        match self {
            Self::Black => 0,
            Self::White => !0,
            Self::Even => u64::MAX / 3,
            Self::Odd => !(u64::MAX / 3),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Dots {
    pub screen: Screen,
    /// A bit for each line, after an empty byte.
    columns: Vec<[u8; 32]>,
    /// The dots that differ from the fourth to their right. Dither has none.
    breaks: Vec<Row>,
}

impl Dots {
    /// A black screen of the same size.
    pub fn blank_like(screen: &Screen) -> Self {
        let screen = Screen { rows: vec![Row::default(); screen.rows.len()], ..*screen };
        Self { columns: vec![[0; 32]; screen.width], breaks: vec![Row::default(); LINES], screen }
    }

    pub fn fits(&self, screen: &Screen) -> bool {
        (self.screen.width, self.screen.rows.len()) == (screen.width, screen.rows.len())
    }

    /// Takes on a screen that fits, and says which lines have changed.
    pub fn update(&mut self, screen: &Screen) -> [bool; LINES] {
        let mut changed = [false; LINES];
        for (group, (old, new)) in
            self.screen.rows.chunks_mut(8).zip(screen.rows.chunks(8)).enumerate()
        {
            for (word, columns) in self.columns.chunks_mut(WORD).enumerate() {
                if old.iter().zip(new).all(|(old, new)| old[word] == new[word]) {
                    continue;
                }
                for (byte, columns) in columns.chunks_mut(8).enumerate() {
                    let byte = |row: &Row| row[word] >> (8 * byte) & 0xFF;
                    let block = new.iter().rev().fold(0, |block, row| block << 8 | byte(row));
                    for (column, dots) in columns.iter_mut().zip(transposed(block).to_le_bytes()) {
                        column[group + 1] = dots;
                    }
                }
            }
            for (line, (old, new)) in old.iter_mut().zip(new).enumerate() {
                changed[8 * group + line] = old != new;
                *old = *new;
                let fourth = |word: usize| {
                    new[word] >> 4 | new.get(word + 1).map_or(0, |it| it << (WORD - 4))
                };
                self.breaks[8 * group + line] =
                    std::array::from_fn(|it| (new[it] ^ fourth(it)) & DOTS);
            }
        }
        changed
    }

    /// The part of the screen around capitals whose top is on line `top`.
    pub fn band(&self, top: usize, paper: Paper) -> Band<'_> {
        let above = top.min(ABOVE);
        let shown = rows(ABOVE - above, above + self.screen.rows.len().saturating_sub(top));
        let paper_columns = [0, 1].map(|x| if paper.word() >> x & 1 == 1 { shown } else { 0 });
        Band { dots: self, top, paper, paper_columns }
    }

    /// Puts into `starts`, for each paper, the columns of some lines where a letter may start: ink
    /// after bare paper, that is not an area of colour or dither. With `at_bytes`, also ink at the start of
    /// any byte, since a frame may touch it. The edge of an inverse word always may.
    pub fn starts(&self, lines: Range<usize>, at_bytes: bool, starts: &mut [Vec<usize>; 4]) {
        const BYTES: u64 = DOTS / 0x7F;
        starts.iter_mut().for_each(Vec::clear);
        // The columns in which some, and in which all, of the lines are lit.
        let (mut any, mut all, mut uneven) = (Row::default(), [DOTS; 10], Row::default());
        for (row, breaks) in self
            .screen
            .rows
            .get(lines.clone())
            .unwrap_or_default()
            .iter()
            .zip(&self.breaks[lines.start..])
        {
            for word in 0..row.len() {
                any[word] |= row[word];
                all[word] &= row[word];
                uneven[word] |= breaks[word];
            }
        }
        for word in (0..self.screen.width / WORD).filter(|&it| any[it] != 0 && all[it] != DOTS) {
            // With two dots of the word before, and six of the next.
            let wide = |row: &Row| {
                let before = word.checked_sub(1).map_or(0, |it| row[it] >> (WORD - 2));
                before | row[word] << 2 | row.get(word + 1).map_or(0, |it| it << (WORD + 2))
            };
            let (any, all) = (wide(&any), wide(&all));
            let flat = all | !any;
            let even = flat & flat >> 2 & !(any ^ any >> 2);
            let dither = ![1, 2, 3].iter().fold(wide(&uneven), |it, by| it | it >> by);
            let area = dither | even & even >> 1 & even >> 2 & even >> 3 & even >> 4;
            for (paper, starts) in Paper::ALL.into_iter().zip(&mut *starts) {
                let ink =
                    (any & !paper.word() | !all & paper.word()) & if word == 0 { !3 } else { !0 };
                let found = match paper {
                    Paper::Even | Paper::Odd => ink & !(ink << 1 | ink << 2),
                    _ => {
                        ink & (!(ink << 1)
                            | if at_bytes || paper == Paper::White { BYTES << 2 } else { 0 })
                    }
                };
                let mut found = (found & !area) >> 2 & DOTS;
                while found != 0 {
                    starts.push(word * WORD + found.trailing_zeros() as usize);
                    found &= found - 1;
                }
            }
        }
    }
}

/// Swaps the rows and columns of eight bytes.
pub(crate) fn transposed(mut block: u64) -> u64 {
    for (shift, mask) in [(7, 0x00AA_00AA_00AA_00AA), (14, 0xCCCC_0000_CCCC), (28, 0xF0F0_F0F0)] {
        let swapped = (block ^ block >> shift) & mask;
        block ^= swapped ^ swapped << shift;
    }
    block
}

pub(crate) struct Band<'a> {
    dots: &'a Dots,
    pub top: usize,
    pub paper: Paper,
    paper_columns: [u32; 2],
}

impl Band<'_> {
    /// The dots that differ from the paper. There are none outside the screen.
    #[inline]
    pub fn ink(&self, x: usize) -> u32 {
        let first = self.top + 8 - ABOVE;
        let bytes = self.dots.columns.get(x).and_then(|it| it[(first / 8).min(24)..].first_chunk());
        bytes.map_or(0, |&it| {
            (u64::from_le_bytes(it) >> (first % 8)) as u32 ^ self.paper_columns[x % 2]
        })
    }
}
