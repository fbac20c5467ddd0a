//! Finds fonts in memory or on a disk, by their alphabets.

mod grid;
mod likeness;
mod naming;
mod shape_table;
mod sieve;

use naming::Columns;

use crate::font::Font;

/// Whatever the bytes hold, a search stops after it has tried so many layouts.
const EFFORT: usize = 400_000;

pub(crate) fn fonts(bytes: &[u8]) -> Vec<Font> {
    let mut finds = Finds { fonts: Vec::new(), effort: EFFORT };
    grid::find(bytes, &mut finds);
    shape_table::find(bytes, &mut finds);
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

    fn add(&mut self, font: Font) {
        self.spend(2000);
        if !self.fonts.contains(&font) {
            self.fonts.push(font);
        }
    }
}
