//! Notices shapes that may be writing, in a font that is not known.

use std::ops::Range;

use crate::dots::{ABOVE, Dots, Paper, rows};
use crate::screen::{DOTS, WORD};

/// The rows that are looked at, from the top of the letters.
pub(crate) const HEIGHT: usize = 7;
/// It takes this many different shapes in a row.
pub(crate) const FEWEST: usize = 3;

/// A row of small shapes under bare paper.
#[derive(Clone)]
pub(crate) struct Writing {
    pub top: usize,
    pub paper: Paper,
    pub span: Range<usize>,
    /// The column of each different shape, and a hash of it.
    pub shapes: Vec<(usize, u16)>,
    /// Some of it is read with a learned font, and the shapes are those that the font lacks.
    pub is_begun: bool,
}

/// Adds the writing that has its top on this line.
pub(crate) fn find(dots: &Dots, top: usize, found: &mut Vec<Writing>) {
    let screen = &dots.screen;
    for paper in Paper::ALL {
        let band = dots.band(top, paper);
        let mut done = 0;
        for (word, dots) in screen.rows[top].iter().enumerate().take(screen.width / WORD) {
            let above = top.checked_sub(1).map_or(0, |it| screen.rows[it][word] ^ paper.word());
            let beyond = top
                .checked_sub(1)
                .filter(|_| WORD * (word + 1) < screen.width)
                .map_or(0, |it| screen.rows[it][word + 1] ^ paper.word());
            let covered =
                [1, 2, 4].iter().fold(above & DOTS | beyond << WORD, |it, by| it | it >> by);
            let mut edges = (dots ^ paper.word()) & !covered & DOTS;
            while edges != 0 {
                let start = word * WORD + edges.trailing_zeros() as usize;
                edges &= edges - 1;
                if start < done {
                    continue;
                }
                let mut shapes: Vec<(usize, u16)> = Vec::new();
                // The first three columns after a gap stand for a letter.
                let (mut shape, mut length, mut gap) = ([0; 3], 0, 0);
                done = start;
                while done < screen.width && gap < 16 && band.ink(done) & rows(ABOVE - 1, 1) == 0 {
                    let column = band.ink(done) >> ABOVE & rows(0, HEIGHT);
                    done += 1;
                    gap = if column == 0 { gap + 1 } else { 0 };
                    if gap > 1 || gap == 1 && length >= shape.len() {
                        length = 0;
                    } else if gap == 0
                        && length < shape.len()
                        && (length == 0 || shape[length - 1] != column)
                    {
                        shape[length] = column;
                        length += 1;
                        if length == shape.len()
                            && (shape[0] | shape[1] | shape[2]).count_ones() > 3
                        {
                            let hash = (shape[0] | shape[1] << 8 | shape[2] << 16)
                                .wrapping_mul(0x9E37_79B1);
                            let hash = (hash >> 16) as u16;
                            if shapes.iter().all(|it| it.1 != hash) {
                                shapes.push((done - 1, hash));
                            }
                        }
                    }
                }
                if shapes.len() >= FEWEST {
                    found.push(Writing {
                        top,
                        paper,
                        span: start..done - gap,
                        shapes,
                        is_begun: false,
                    });
                }
            }
        }
    }
}
