//! A font made ready for matching.

use std::sync::Arc;

use crate::dots::{ABOVE, BELOW, Band, rows};
use crate::font::{Font, Glyph, usual};
use crate::style::Style;

/// A shape with fewer corners than this, such as a bar or a dot, is common in pictures.
const PLAIN: usize = 9;
const BUCKETS: usize = 2048;

/// A glyph without its margins.
#[derive(Clone)]
pub(crate) struct Shape {
    pub sign: char,
    /// Other characters that look the same, as O and 0 may.
    pub twins: Vec<char>,
    /// As in a `Band`.
    pub columns: Vec<u32>,
    /// It is an upright stroke and no more, as a part of a frame is.
    is_bar: bool,
    /// The shapes after it may differ only in their tails.
    has_rivals: bool,
    /// The margin in its cell, and the cell's width.
    pub left: usize,
    pub cell: usize,
    corners: usize,
}

impl Shape {
    fn new(glyph: &Glyph, top: usize, body: u32) -> Option<Self> {
        let placed = |column: &u32| (u64::from(*column) << ABOVE >> top) as u32;
        let left = glyph.columns.iter().position(|it| placed(it) & body != 0)?;
        let right = glyph.columns.iter().rposition(|it| placed(it) & body != 0)?;
        let columns: Vec<_> = glyph.columns[left..=right].iter().map(placed).collect();
        let corners = corners(&columns);
        let is_bar = columns.iter().all(|it| it & body == body || it & body == 0);
        let (sign, cell) = (glyph.sign, glyph.columns.len());
        Some(Self {
            sign,
            twins: Vec::new(),
            columns,
            is_bar,
            has_rivals: false,
            left,
            cell,
            corners,
        })
    }

    pub fn is_plain(&self) -> bool {
        self.corners < PLAIN
    }

    /// Whether its neighbours can tell which of its twins it is.
    fn is_clear(&self) -> bool {
        let is_usual = |twin: &char| {
            let has_both = |it: &&str| it.contains(self.sign) && it.contains(*twin);
            !twin.is_alphanumeric()
                || twin.eq_ignore_ascii_case(&self.sign)
                || ["Oo0", "Il1", "Ss5", "Zz2", "B8", "g9"].iter().any(has_both)
        };
        self.twins.iter().all(is_usual)
    }

    pub fn hash(&self) -> u16 {
        hash(self.columns.iter().copied())
    }

    /// How unlikely it is that a picture has this shape by chance.
    pub fn evidence(&self) -> usize {
        if self.sign.is_alphanumeric() || "?$%&@".contains(self.sign) {
            self.corners.saturating_sub(4).min(16)
        } else {
            0
        }
    }
}

/// The corners of an outline, without those of the gaps that a colour leaves.
fn corners(columns: &[u32]) -> usize {
    let edges = columns.iter().filter(|it| **it != 0).chain(&[0]).map(|it| it ^ it << 1);
    let count = |(count, last): (usize, u32), edges: u32| {
        (count + (edges ^ last).count_ones() as usize, edges)
    };
    edges.fold((0, 0), count).0
}

#[derive(Clone)]
pub(crate) struct Face {
    pub font: Arc<Font>,
    pub style: Style,
    /// No two columns next to each other have ink.
    pub is_coloured: bool,
    /// By bucket, and there the widest first.
    pub shapes: Vec<Shape>,
    /// Where each bucket starts.
    buckets: Vec<u16>,
    /// The height of the capitals, and their rows in a `Band`.
    pub height: usize,
    pub body: u32,
    /// The rows of a cell above the capitals, and in all.
    pub ascent: usize,
    pub cell_height: usize,
    /// The usual width of a cell.
    pub pitch: usize,
    /// Nearly all its cells have that width.
    pub is_fixed: bool,
    /// The usual width of a letter's ink.
    pub width: usize,
}

impl Face {
    pub fn new(plain: &Arc<Font>, style: Style) -> Option<Self> {
        let font = style.of(plain);
        let inked = || font.glyphs.iter().filter(|it| it.rows() != 0);
        let kinds: [fn(&char) -> bool; 3] =
            [char::is_ascii_uppercase, char::is_ascii_alphanumeric, |_| true];
        let kind = kinds.into_iter().find(|kind| inked().any(|it| kind(&it.sign)))?;
        let capitals = || inked().filter(|it| kind(&it.sign));
        let top = usual(capitals().map(|it| it.rows().trailing_zeros() as usize))?;
        let bottom = usual(capitals().map(|it| it.rows().ilog2() as usize))?;
        let (top, bottom) = font.learned.map_or((top, bottom), |it| (0, it.height - 1));
        let height = (bottom + 1).checked_sub(top).filter(|it| (3..BELOW).contains(it))?;
        let body = rows(ABOVE, height);

        let mut shapes: Vec<Shape> = Vec::new();
        for shape in inked().filter_map(|it| Shape::new(it, top, body)) {
            match shapes.iter_mut().find(|it| it.columns == shape.columns) {
                Some(same) if same.sign == shape.sign => {}
                Some(same) if !same.sign.is_alphanumeric() && shape.sign.is_alphanumeric() => {
                    *same = shape;
                }
                Some(same) => same.twins.push(shape.sign),
                None => shapes.push(shape),
            }
        }
        let home =
            |it: &Shape| bucket(it.columns[0] & body, it.columns.get(1).unwrap_or(&0) & body);
        // A block is a cursor or a background, whatever place it has in the table.
        let is_block = |it: &Shape| {
            !it.sign.is_alphanumeric()
                && it.columns.len() > 4
                && it.columns.iter().all(|it| it & body == body)
        };
        // An upright line cannot be told from a frame.
        shapes.retain(|it| it.is_clear() && !is_block(it) && it.sign != '|');
        let outline = |it: &Shape| {
            it.columns.iter().fold(0, |hash: u32, it| hash.wrapping_mul(31) ^ it & body)
        };
        shapes.sort_by_cached_key(|it| (home(it), !it.columns.len(), outline(it)));
        for at in 1..shapes.len() {
            shapes[at - 1].has_rivals = outline(&shapes[at - 1]) == outline(&shapes[at]);
        }
        let mut buckets = vec![0; BUCKETS + 1];
        for shape in &shapes {
            buckets[home(shape) + 1] += 1;
        }
        for index in 0..BUCKETS {
            buckets[index + 1] += buckets[index];
        }
        let pitch = usual(capitals().map(|it| it.columns.len()))?;
        let cell_height = usual(capitals().map(|it| it.height))?;
        let width =
            usual(shapes.iter().filter(|it| it.sign.is_alphabetic()).map(|it| it.columns.len()))
                .unwrap_or(pitch);
        let is_coloured =
            shapes.iter().all(|it| it.columns.windows(2).all(|it| it[0] == 0 || it[1] == 0));
        let is_fixed = 8 * shapes.iter().filter(|it| it.cell == pitch).count() > 7 * shapes.len();
        let is_fixed = font.learned.map_or(is_fixed, |it| it.is_fixed);
        Some(Self {
            is_fixed,
            is_coloured,
            font: plain.clone(),
            style,
            width,
            shapes,
            buckets,
            height,
            body,
            ascent: top,
            cell_height,
            pitch,
        })
    }

    pub fn is_learned(&self) -> bool {
        self.font.learned.is_some()
    }

    #[inline]
    pub fn may_start(&self, band: &Band<'_>, x: usize) -> bool {
        !self.starting(band.ink(x), band.ink(x + 1)).is_empty()
    }

    /// The shapes whose first two columns may be these.
    #[inline]
    fn starting(&self, first: u32, second: u32) -> std::ops::Range<usize> {
        let bucket = bucket(first & self.body, second & self.body);
        self.buckets[bucket].into()..self.buckets[bucket + 1].into()
    }

    /// Only the rows of the capitals count. Tails may be cut off, or meet another line's letters.
    #[inline]
    fn is_at(&self, shape: &Shape, band: &Band<'_>, x: usize) -> bool {
        // A stroke that goes on is a frame's, unless it only meets a line.
        let goes_on = |rows: u32| {
            let rows = rows & !self.body;
            let is_lit = |x: usize| band.ink(x) & rows == rows;
            is_lit(x)
                && shape.columns[0] & rows == 0
                && !(is_lit(x.wrapping_sub(1)) && is_lit(x + shape.columns.len()))
        };
        // The tail of a letter above may meet an l.
        let may_be_met = || shape.sign.is_alphanumeric() && !self.is_learned();
        shape.columns.iter().zip(x..).all(|(column, x)| (band.ink(x) ^ column) & self.body == 0)
            && !(shape.is_bar
                && (goes_on(self.body << 1) || goes_on(self.body >> 2) && !may_be_met()))
    }

    /// Whether the shape is where the text screen would have it, as most drawn text is, with nothing
    /// else in its cell.
    pub fn fills_cell(&self, shape: &Shape, band: &Band<'_>, x: usize) -> bool {
        let Some(left) = x.checked_sub(shape.left) else { return false };
        let rows = rows(ABOVE - self.ascent.min(ABOVE), self.cell_height);
        let column = |at: usize| shape.columns.get(at.wrapping_sub(x)).unwrap_or(&0);
        self.is_on_grid(band.top, left)
            && shape.cell.is_multiple_of(7)
            && (left..left + shape.cell).all(|it| (band.ink(it) ^ column(it)) & rows == 0)
    }

    pub fn is_on_grid(&self, top: usize, left: usize) -> bool {
        top % 8 == self.ascent % 8 && left.is_multiple_of(7)
    }

    /// The widest shape that starts at `x`, and that ends where its ink ends, or its cell, or at a
    /// frame, or where another starts.
    pub fn shape_at(&self, band: &Band<'_>, x: usize) -> Option<usize> {
        let matches = |x: usize| {
            let candidates = self.starting(band.ink(x), band.ink(x + 1));
            candidates.filter(move |&it| self.is_at(&self.shapes[it], band, x))
        };
        let first = matches(x).find(|&index| {
            let shape = &self.shapes[index];
            let end = x + shape.columns.len();
            // A colour leaves gaps inside a letter too.
            let last = end + usize::from(self.is_coloured && shape.is_plain());
            (band.ink(end) | band.ink(last)) & self.body == 0
                || self.fills_cell(shape, band, x)
                || !shape.is_plain()
                    && (shape.left + shape.columns.len() == shape.cell
                        || !band.ink(end) & (self.body << 1 | self.body >> 1) == 0
                        || matches(end).any(|it| !self.shapes[it].is_plain()))
        })?;
        if !self.shapes[first].has_rivals && !self.is_learned() {
            return Some(first);
        }
        // Only their tails tell a comma from a full stop, or some fonts' g from their q.
        let width = self.shapes[first].columns.len();
        let rows = rows(ABOVE - self.ascent.min(ABOVE), self.cell_height);
        let misfit = |it: &usize| -> u32 {
            let columns = self.shapes[*it].columns.iter().zip(x..);
            columns.map(|(column, x)| ((band.ink(x) ^ column) & rows).count_ones()).sum()
        };
        let rivals = (first + 1..self.shapes.len()).take_while(|&it| {
            self.shapes[it].columns.len() == width && self.is_at(&self.shapes[it], band, x)
        });
        let best =
            rivals.fold(first, |best, it| if misfit(&it) < misfit(&best) { it } else { best });
        // A learned font may lack the other of the two.
        let is_small = self.shapes[best].evidence() == 0 && self.shapes[best].is_plain();
        Some(best).filter(|it| !(self.is_learned() && is_small) || misfit(it) == 0)
    }
}

/// Of some columns, in any order.
pub(crate) fn hash(columns: impl Iterator<Item = u32>) -> u16 {
    let mixed =
        |it: u32| it.wrapping_mul(0x9E37_79B1).rotate_left(15).wrapping_mul(0x9E37_79B1) >> 16;
    columns.fold(0, |hash, it| hash.wrapping_add(mixed(it) as u16))
}

fn bucket(first: u32, second: u32) -> usize {
    ((first ^ second.rotate_left(13)).wrapping_mul(0x9E37_79B1) >> (32 - BUCKETS.ilog2())) as usize
}
