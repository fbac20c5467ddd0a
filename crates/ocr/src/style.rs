//! The ways in which programs change a font as they draw it.

use crate::font::{Font, Glyph, LARGEST};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    /// Drawn again, one dot to the right.
    Bold,
    /// Only every other column of the screen is lit.
    Coloured,
    BoldColoured,
    /// Each dot becomes two.
    Wide,
    /// Only the first of the two is lit.
    WideColoured,
    Tall,
    Large,
    LargeColoured,
}

impl Style {
    pub const ALL: [Self; 9] = [
        Self::Plain,
        Self::Bold,
        Self::Coloured,
        Self::BoldColoured,
        Self::Wide,
        Self::WideColoured,
        Self::Tall,
        Self::Large,
        Self::LargeColoured,
    ];

    pub fn of(self, font: &Font) -> Font {
        use Style::*;
        let mut glyphs = font.glyphs.clone();
        let mut change = |change: &dyn Fn(&mut Glyph)| glyphs.iter_mut().for_each(change);
        if matches!(self, Bold | BoldColoured) {
            change(&embolden);
        }
        if matches!(self, Wide | WideColoured | Large | LargeColoured) {
            let second = if matches!(self, Wide | Large) { !0 } else { 0 };
            change(&|it| {
                it.columns =
                    it.columns.iter().flat_map(|&it| [it, it & second]).take(LARGEST).collect();
            });
        }
        if matches!(self, Tall | Large | LargeColoured) {
            change(&|it| {
                it.height = (2 * it.height).min(LARGEST);
                for column in &mut it.columns {
                    *column = (0..LARGEST / 2).map(|y| ((*column >> y & 1) * 3) << (2 * y)).sum();
                }
            });
        }
        if matches!(self, Coloured | BoldColoured) {
            glyphs = glyphs
                .iter()
                .flat_map(|it| [0, 1].map(|dark| coloured(it, dark)))
                .flatten()
                .collect();
        }
        Font { glyphs, ..*font }
    }
}

fn embolden(glyph: &mut Glyph) {
    if glyph.columns.last().is_some_and(|it| *it != 0) {
        glyph.columns.push(0);
    }
    for x in (1..glyph.columns.len()).rev() {
        glyph.columns[x] |= glyph.columns[x - 1];
    }
}

/// There is none if the colour leaves too little of it.
fn coloured(glyph: &Glyph, dark: usize) -> Option<Glyph> {
    let mut coloured = glyph.clone();
    coloured.columns.iter_mut().skip(dark).step_by(2).for_each(|it| *it = 0);
    (coloured.rows().count_ones() + 2 > glyph.rows().count_ones()).then_some(coloured)
}
