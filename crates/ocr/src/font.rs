//! Fonts, as a game or a search gives them.

/// No glyph is wider or taller. The rest of one is cut off.
pub(crate) const LARGEST: usize = 32;

/// Stands for a shape whose name is not sure. A word that has one is not read.
pub(crate) const DOUBTFUL: char = char::REPLACEMENT_CHARACTER;

/// The picture of one character, in its cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub(crate) sign: char,
    pub(crate) height: usize,
    /// The top row is in the lowest bit.
    pub(crate) columns: Vec<u32>,
}

impl Glyph {
    /// `is_lit` takes a column and a row, in the screen's own dots.
    pub fn from_fn(
        sign: char,
        width: usize,
        height: usize,
        is_lit: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let height = height.min(LARGEST);
        let column = |x| (0..height).fold(0, |dots, y| dots | u32::from(is_lit(x, y)) << y);
        Self { sign, height, columns: (0..width.min(LARGEST)).map(column).collect() }
    }

    /// The rows that have a lit dot.
    pub(crate) fn rows(&self) -> u32 {
        self.columns.iter().fold(0, |rows, column| rows | column)
    }
}

/// Glyphs whose cells have their tops on one line. A character may have several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Font {
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) learned: Option<Learned>,
}

/// What the few glyphs of a font that was learned from the screen do not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Learned {
    /// The rows down to the baseline.
    pub height: usize,
    pub is_fixed: bool,
}

impl FromIterator<Glyph> for Font {
    fn from_iter<I: IntoIterator<Item = Glyph>>(glyphs: I) -> Self {
        Self { glyphs: glyphs.into_iter().take(1024).collect(), learned: None }
    }
}

/// The first and last rows with ink.
pub(crate) fn extent(columns: &[u32]) -> Option<(usize, usize)> {
    let used = columns.iter().fold(0, |used, it| used | it);
    Some((used.trailing_zeros() as usize, used.checked_ilog2()? as usize))
}

/// Without the blank columns at either side.
pub(crate) fn trimmed(columns: &[u32]) -> &[u32] {
    let end = columns.iter().rposition(|it| *it != 0).map_or(0, |it| it + 1);
    &columns[columns.iter().position(|it| *it != 0).unwrap_or(0)..end]
}

/// The median.
pub(crate) fn usual(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
