//! A font made ready for matching.

use std::sync::Arc;

use crate::dots::{ABOVE, BELOW, Band, rows};
use crate::font::{Font, Glyph, usual};
use crate::style::Style;

/// A shape with fewer corners than this, such as a bar or a dot, is common in pictures.
const PLAIN: usize = 9;
const BUCKETS: usize = 1024;

/// A glyph without its margins.
#[derive(Clone)]
pub(crate) struct Shape {
    pub sign: char,
    /// Other characters that look the same, as O and 0 may.
    pub twins: Vec<char>,
    /// As in a `Band`.
    pub columns: Vec<u32>,
    /// The rows that must match. Tails may be cut off, or meet another line's letters.
    mask: u32,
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
        let mask = if corners < PLAIN { body | body << 1 } else { body };
        let (sign, cell) = (glyph.sign, glyph.columns.len());
        Some(Self { sign, twins: Vec::new(), columns, mask, left, cell, corners })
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

    /// How unlikely it is that a picture has this shape by chance.
    pub fn evidence(&self) -> usize {
        if self.sign.is_alphanumeric() || "?$%&@".contains(self.sign) {
            self.corners.saturating_sub(4).min(16)
        } else {
            0
        }
    }

    fn is_at(&self, band: &Band<'_>, x: usize) -> bool {
        self.columns.iter().zip(x..).all(|(column, x)| (band.ink(x) ^ column) & self.mask == 0)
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
        shapes.retain(Shape::is_clear);
        let outline = |it: &Shape| {
            it.columns.iter().fold(0, |hash: u32, it| hash.wrapping_mul(31) ^ it & body)
        };
        shapes.sort_by_cached_key(|it| (home(it), !it.columns.len(), outline(it), it.mask));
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
        Some(Self {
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

    /// The shapes whose first two columns may be these.
    #[inline]
    pub fn starting(&self, first: u32, second: u32) -> std::ops::Range<usize> {
        let bucket = bucket(first & self.body, second & self.body);
        self.buckets[bucket].into()..self.buckets[bucket + 1].into()
    }

    /// The widest shape that starts at `x`, and that ends where its ink ends, or its cell, or where
    /// another starts.
    pub fn shape_at(&self, band: &Band<'_>, x: usize) -> Option<usize> {
        let matches = |x: usize| {
            let candidates = self.starting(band.ink(x), band.ink(x + 1));
            candidates.filter(move |&it| self.shapes[it].is_at(band, x))
        };
        let first = matches(x).find(|&index| {
            let shape = &self.shapes[index];
            let end = x + shape.columns.len();
            band.ink(end) & self.body == 0
                || !shape.is_plain()
                    && (shape.left + shape.columns.len() == shape.cell
                        || matches(end).any(|it| !self.shapes[it].is_plain()))
        })?;
        // Only their tails tell a comma from a full stop, or some fonts' g from their q.
        let width = self.shapes[first].columns.len();
        let rows = rows(ABOVE - self.ascent.min(ABOVE), self.cell_height);
        let misfit = |it: &usize| -> u32 {
            let columns = self.shapes[*it].columns.iter().zip(x..);
            columns.map(|(column, x)| ((band.ink(x) ^ column) & rows).count_ones()).sum()
        };
        let rivals = (first + 1..self.shapes.len()).take_while(|&it| {
            self.shapes[it].columns.len() == width && self.shapes[it].is_at(band, x)
        });
        Some(rivals.fold(first, |best, it| if misfit(&it) < misfit(&best) { it } else { best }))
    }
}

fn bucket(first: u32, second: u32) -> usize {
    ((first ^ second.rotate_left(13)).wrapping_mul(0x9E37_79B1) >> (32 - BUCKETS.ilog2())) as usize
}
