//! Finds fonts in memory or on a disk, by their alphabets.

mod grid;
mod likeness;
mod naming;
mod records;
mod shape_table;
mod sieve;

use std::ops::Range;

pub(crate) use likeness::{dot, model_columns, spread};
use naming::Columns;

use crate::font::{Font, extent, usual};

/// Whatever the bytes hold, a search stops after it has tried so many layouts.
const EFFORT: usize = 400_000;

/// Those whose tables start in `part`.
pub(crate) fn fonts(bytes: &[u8], part: Range<usize>) -> Vec<Font> {
    let mut finds = Finds { fonts: Vec::new(), effort: EFFORT };
    grid::find(bytes, part.clone(), &mut finds);
    records::find(bytes, part.clone(), &mut finds);
    shape_table::find(bytes, part, &mut finds);
    finds.fonts
}

struct Finds {
    fonts: Vec<Font>,
    effort: usize,
}

impl Finds {
    /// Says whether the search may go on.
    fn spend(&mut self, effort: usize) -> bool {
        self.effort = self.effort.saturating_sub(effort);
        self.effort > 0
    }

    /// How much the glyphs from 0 on look like the capitals.
    fn likeness(&mut self, glyph: &dyn Fn(isize) -> Columns) -> f32 {
        if self.spend(200) { naming::likeness(glyph) } else { 0.0 }
    }

    /// Adds the font of these glyphs, if there are capitals among them.
    fn add_list(&mut self, mut glyphs: Vec<Columns>) {
        let top = usual(glyphs.iter().filter_map(|it| extent(it)).map(|it| it.0)).unwrap_or(0);
        let corner = |it: &Columns| {
            it.iter().take(8).rfold(0, |bits, column| bits << 8 | u64::from((column >> top) as u8))
        };
        let corners: Vec<_> = glyphs.iter().map(corner).collect();
        let places = (0..glyphs.len().saturating_sub(25))
            .filter(|at| sieve::agreement(|it| corners[at + it]) > 0.2);
        let rated = places.map(|at| (self.likeness(&|it| glyphs[at + it as usize].clone()), at));
        let best = rated.filter(|it| it.0 > naming::ALIKE).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, capitals)) = best else { return };
        let Some((top, bottom)) = extent(&glyphs[capitals..capitals + 26].concat()) else { return };
        glyphs.iter_mut().flatten().for_each(|it| *it >>= top);
        let glyph = |it| glyphs.get(capitals.wrapping_add_signed(it)).cloned().unwrap_or_default();
        self.add(naming::font(&glyph, bottom - top + 2));
    }

    fn add(&mut self, font: Font) {
        self.spend(2000);
        if !self.fonts.contains(&font) {
            self.fonts.push(font);
        }
    }
}
