//! Names the glyphs of a table in which the capitals have been found.

use super::likeness::{self, Sketch, model_columns};
use crate::font::{Font, Glyph, extent, trimmed, usual};
use crate::learning::{Size, guesses};

/// A glyph's columns, with the top row in the lowest bit. Those of a missing glyph are empty.
pub(super) type Columns = Vec<u32>;

/// The glyphs that are looked at before and after the A.
pub(super) const BEFORE: isize = 100;
pub(super) const AFTER: isize = 128;
/// An alphabet is at least this much like ours.
pub(super) const ALIKE: f32 = 0.44;

/// How much the glyphs from 0 on look like the capitals.
pub(super) fn likeness(glyph: &dyn Fn(isize) -> Columns) -> f32 {
    let sketches: Vec<_> = (0..26).map(|it| Sketch::of(&glyph(it))).collect();
    let likeness = likeness::of_series(&sketches, b'A');
    // Small letters are much like capitals.
    if likeness > ALIKE && likeness::of_series(&sketches, b'a') > likeness { 0.0 } else { likeness }
}

/// `glyph` gives the A for 0. The cells are `height` rows high.
pub(super) fn font(glyph: &dyn Fn(isize) -> Columns, height: usize) -> Font {
    let glyphs: Vec<_> = (-BEFORE..AFTER).map(glyph).collect();
    let mut table = Table {
        sketches: glyphs.iter().map(|it| Sketch::of(it)).collect(),
        signs: vec![None; glyphs.len()],
        glyphs,
    };
    let capitals = BEFORE as usize;
    table.name(capitals, b'A'..=b'Z');
    let figures = table.series(b'0', 10, 0.4);
    if let Some(zero) = figures {
        table.name(zero, b'0'..=b'9');
    } else if let Some(one) = table.series(b'1', 9, 0.5) {
        table.name(one, b'1'..=b'9');
        table.name_if_like(one + 9, b'0', 0.4);
    }
    let small = table.series(b'a', 26, 0.3);
    if let Some(small) = small {
        table.name(small, b'a'..=b'z');
    }
    // The other signs are most often where ASCII has them, but games put frames and tiles there too.
    for (series, first, signs) in [
        (figures, b'0', b'!'..=b'@'),
        (Some(capitals), b'A', b'!'..=b'`'),
        (small, b'a', b'{'..=b'~'),
    ] {
        let place = |sign: u8| (series? + usize::from(sign)).checked_sub(first.into());
        let signs: Vec<_> = signs
            .filter(u8::is_ascii_punctuation)
            .filter_map(|it| Some((place(it)?, it)))
            .collect();
        let fitting = signs.iter().filter(|(at, sign)| table.fit(*at, *sign) > 0.5).count();
        let least = if 2 * fitting > signs.len() { 0.2 } else { 0.6 };
        for (at, sign) in signs {
            if table.fit(at, sign) < 0.8 && table.is_other(at, sign) {
                continue;
            }
            table.name_if_like(
                at,
                sign,
                if b"!\"'(),-./:;?".contains(&sign) { least } else { least + 0.2 },
            );
        }
    }
    table.name_strays();
    let named = table.glyphs.into_iter().zip(table.signs);
    named
        .filter_map(|(columns, sign)| Some(Glyph { sign: sign?.into(), height, columns }))
        .collect()
}

struct Table {
    glyphs: Vec<Columns>,
    sketches: Vec<Option<Sketch>>,
    signs: Vec<Option<u8>>,
}

impl Table {
    fn name(&mut self, first: usize, signs: std::ops::RangeInclusive<u8>) {
        let fits = likeness::of_each(&self.sketches[first..first + signs.len()], *signs.start());
        for (at, sign) in signs.enumerate() {
            // A part of a table may have been overwritten, or be in another sector.
            let mut stretches = fits[at.saturating_sub(4)..].windows(5).take(at.min(4) + 1);
            let is_lost = fits[at] < 0.3 && stretches.any(|it| it.iter().sum::<f32>() < 0.4);
            self.signs[first + at] = Some(sign).filter(|_| !is_lost);
        }
    }

    fn name_if_like(&mut self, at: usize, sign: u8, least: f32) {
        if self.fit(at, sign) > least && !self.signs.contains(&Some(sign)) {
            self.signs[at] = Some(sign);
        }
    }

    /// A second opinion, for the signs in whose places games like to put arrows and frames.
    fn is_other(&self, at: usize, sign: u8) -> bool {
        let (top, bottom) = self.extent(BEFORE as usize, 26);
        let width = trimmed(&self.glyphs[BEFORE as usize + 7]).len().max(1) as f32;
        let columns: Vec<_> =
            self.glyphs.get(at).into_iter().flatten().map(|it| it >> top).collect();
        b"#$%&*+<>[]".contains(&sign)
            && !guesses(&columns, Size { height: bottom.saturating_sub(top) + 1, width })
                .iter()
                .any(|it| it.0 == sign)
    }

    /// Where the characters from `first` on stand in a row.
    fn series(&self, first: u8, count: usize, least: f32) -> Option<usize> {
        let is_free = |at: &usize| self.signs[*at..at + count].iter().all(Option::is_none);
        let roughly = |at: usize| -> f32 {
            let pairs = self.sketches[at..at + count].iter().zip(first..);
            pairs.filter_map(|(it, sign)| Some(it.as_ref()?.likeness(Sketch::model(sign)))).sum()
        };
        // The nearest of two that are alike belongs to these capitals.
        let nearness = |at: usize| -0.0005 * at.abs_diff(BEFORE as usize + 8) as f32;
        let places = (0..=self.signs.len() - count).filter(is_free);
        let scored = places.filter(|&at| roughly(at) > 0.3 * count as f32).filter_map(|at| {
            let sketches = &self.sketches[at..at + count];
            let likeness = likeness::of_series(sketches, first);
            let is_capitals = likeness::of_series(sketches, first & 0x1F | 0x40) > likeness
                && !(first == b'a' && self.is_small(at));
            let is_usual = at + usize::from(b'A') == BEFORE as usize + usize::from(first);
            let bonus = if is_usual { 0.15 } else { nearness(at) };
            (likeness + bonus > least && !is_capitals && self.is_on_baseline(at, count))
                .then_some((at, likeness + bonus))
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The usual top and bottom rows of some glyphs.
    fn extent(&self, first: usize, count: usize) -> (usize, usize) {
        let extents = || self.glyphs[first..first + count].iter().filter_map(|it| extent(it));
        (usual(extents().map(|it| it.0)).unwrap_or(0), usual(extents().map(|it| it.1)).unwrap_or(0))
    }

    fn is_small(&self, at: usize) -> bool {
        self.extent(at, 26).0 > self.extent(BEFORE as usize, 26).0
    }

    fn is_on_baseline(&self, at: usize, count: usize) -> bool {
        self.extent(at, count).1.abs_diff(self.extent(BEFORE as usize, 26).1) <= 1
    }

    /// How well an unnamed glyph would do for a sign, by its shape, size and place in the cell.
    fn fit(&self, at: usize, sign: u8) -> f32 {
        let (Some(Some(sketch)), Some(None)) = (self.sketches.get(at), self.signs.get(at)) else {
            return 0.0;
        };
        let measures = |columns: &[u32], capital: &[u32]| {
            let ((top, bottom), (cap, base)) = (extent(columns)?, extent(capital)?);
            let row = |it: usize| (it as f32 - cap as f32) / (base - cap).max(1) as f32;
            Some([
                row(top),
                row(bottom),
                0.6 * trimmed(columns).len() as f32 / trimmed(capital).len() as f32,
            ])
        };
        let ours = measures(&self.glyphs[at], &self.glyphs[BEFORE as usize + 7]);
        let Some((ours, theirs)) = ours.zip(measures(&model_columns(sign), &model_columns(b'H')))
        else {
            return 0.0;
        };
        let misfit: f32 =
            ours.iter().zip(theirs).map(|(a, b)| ((a - b).abs() - 0.17).max(0.0)).sum();
        // These are too small to have a shape. They differ in their number of parts.
        let parts = |columns: &[u32]| {
            let used = columns.iter().fold(0, |used, it| used | it);
            let gaps = columns.chunk_by(|a, b| (*a == 0) == (*b == 0)).filter(|it| it[0] != 0);
            ((used & !(used << 1)).count_ones(), gaps.count())
        };
        let likeness = sketch.likeness(Sketch::model(sign));
        let is_parted_alike = parts(&self.glyphs[at]) == parts(&model_columns(sign));
        let shape = match (b".,'\"-:;!=".contains(&sign), is_parted_alike) {
            (true, true) => 0.8 + 0.2 * likeness,
            (true, false) => 0.7 * likeness,
            (false, _) => likeness,
        };
        shape - 1.5 * misfit
    }

    /// Names the common signs that are in no usual place, if they are next to named glyphs.
    fn name_strays(&mut self) {
        let is_near = |at: &usize| {
            self.signs.iter().skip(at.saturating_sub(12)).take(25).any(Option::is_some)
        };
        let places: Vec<_> = (0..self.signs.len()).filter(is_near).collect();
        let missing = b".,'\"-:;!?()/=".iter().filter(|it| !self.signs.contains(&Some(**it)));
        let mut fits: Vec<_> = (missing.flat_map(|&sign| places.iter().map(move |&at| (at, sign))))
            .map(|(at, sign)| (self.fit(at, sign), at, sign))
            .filter(|it| it.0 > 0.75)
            .collect();
        fits.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, at, sign) in fits {
            self.name_if_like(at, sign, 0.0);
        }
    }
}
