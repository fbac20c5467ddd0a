//! Drawing boxes and text. Whatever falls outside the canvas is cut off.

use std::ops::Range;

use winesap_machine::video::{GLYPH_HEIGHT, GLYPH_WIDTH, glyph};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Area {
    pub(super) fn size(self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// An area of this size in the middle.
    pub(super) fn centred(self, width: usize, height: usize) -> Self {
        let x = self.x + self.width.saturating_sub(width) / 2;
        Self { x, y: self.y + self.height.saturating_sub(height) / 2, width, height }
    }
}

/// From the changed columns of each row, one area for each run of changed rows.
pub(super) fn bands(rows: impl Iterator<Item = Option<Range<usize>>>) -> Vec<Area> {
    let mut bands: Vec<Area> = Vec::new();
    for (y, columns) in rows.enumerate().filter_map(|(y, columns)| Some((y, columns?))) {
        match bands.last_mut().filter(|last| last.y + last.height == y) {
            Some(last) => {
                let (x, right) = (last.x.min(columns.start), columns.end.max(last.x + last.width));
                *last = Area { x, width: right - x, height: last.height + 1, ..*last };
            }
            None => bands.push(Area { x: columns.start, y, width: columns.len(), height: 1 }),
        }
    }
    bands
}

/// The size of a character, in the tall shape of 80-column text.
pub(super) fn character_size(scale: usize) -> (usize, usize) {
    (GLYPH_WIDTH * scale, GLYPH_HEIGHT * 2 * scale)
}

/// Pixels as `0x00RRGGBB`.
#[derive(Default)]
pub(super) struct Canvas {
    pixels: Vec<u32>,
    width: usize,
}

impl Canvas {
    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width.max(1))
    }

    pub(super) fn clear(&mut self, (width, height): (usize, usize)) {
        self.pixels.clear();
        self.pixels.resize(width * height, 0);
        self.width = width;
    }

    fn rows(&mut self, area: Area) -> impl Iterator<Item = &mut [u32]> {
        let columns = area.x.min(self.width)..(area.x + area.width).min(self.width);
        let rows = self.pixels.chunks_exact_mut(self.width.max(1));
        rows.skip(area.y).take(area.height).map(move |row| &mut row[columns.clone()])
    }

    pub(super) fn fill(&mut self, area: Area, colour: u32) {
        self.rows(area).for_each(|row| row.fill(colour));
    }

    /// `pixels` is a picture the size of `to`. Copies a part of it, and returns the area that changed.
    pub(super) fn copy(&mut self, pixels: &[u32], part: Area, to: Area) -> Area {
        let area = Area { x: to.x + part.x, y: to.y + part.y, ..part };
        for (row, source) in self.rows(area).zip(pixels.chunks_exact(to.width.max(1)).skip(part.y))
        {
            row.copy_from_slice(&source[part.x..][..row.len()]);
        }
        area
    }

    /// Areas that cover every difference from another canvas of the same size.
    pub(super) fn differences(&self, other: &Self) -> Vec<Area> {
        let [rows, others] =
            [self, other].map(|canvas| canvas.pixels.chunks_exact(self.width.max(1)));
        bands(rows.zip(others).map(|(row, other)| {
            let differs = |(a, b): (&u32, &u32)| a != b;
            let pairs = || row.iter().zip(other);
            (row != other)
                .then(|| Some(pairs().position(differs)?..pairs().rposition(differs)? + 1))?
        }))
    }

    /// `text` is ASCII.
    pub(super) fn text(&mut self, (x, y): (usize, usize), scale: usize, colour: u32, text: &str) {
        let (width, height) = character_size(scale);
        let glyphs: Vec<_> = text.bytes().map(|code| glyph(code.max(b' '))).collect();
        for (line, row) in self.rows(Area { x, y, width: width * glyphs.len(), height }).enumerate()
        {
            for (pixels, glyph) in row.chunks_mut(width).zip(&glyphs) {
                for (dot, pixels) in pixels.chunks_mut(scale).enumerate() {
                    if glyph[line / (2 * scale)] >> dot & 1 != 0 {
                        pixels.fill(colour);
                    }
                }
            }
        }
    }
}
