//! Cuts a line of unknown writing into its shapes.

use std::ops::Range;

use crate::dots::{ABOVE, Band, rows};
use crate::font::{LARGEST, usual};

const HEIGHTS: Range<usize> = 5..17;

pub(super) struct Cut {
    /// From the top of the tallest letters to the baseline.
    pub height: usize,
    /// Each with its column on the screen, from left to right. Their top rows are in bit 0.
    pub shapes: Vec<(usize, Vec<u32>)>,
}

/// The line that has its top in `band`, and of which `seen` is a part.
pub(super) fn cut(band: &Band<'_>, seen: Range<usize>, width: usize) -> Option<Cut> {
    let mut counts = [0_usize; 24];
    for (row, count) in counts.iter_mut().enumerate() {
        *count = seen.clone().filter(|&x| band.ink(x) >> (ABOVE + row) & 1 == 1).count();
    }
    // Only tails go below the baseline, and the next line may come right after them.
    let height =
        HEIGHTS.into_iter().find(|&it| 8 * counts[it] < counts[it - 3..it].iter().sum())?;
    let is_tail = |&row: &usize| counts[row] <= 2 * counts[row - 1] + 1;
    let depth = (height..=height + height / 3).take_while(is_tail).count();
    let body = rows(ABOVE, height);
    let is_coloured = seen.clone().all(|x| band.ink(x) & body == 0 || band.ink(x + 1) & body == 0);
    let is_inked = |x: usize| band.ink(x) & body != 0;
    let is_joined =
        |x: usize| is_inked(x) || is_coloured && is_inked(x.wrapping_sub(1)) && is_inked(x + 1);

    let mut pieces: Vec<Range<usize>> = Vec::new();
    for x in (0..width).filter(|&x| is_joined(x)) {
        match pieces.last_mut() {
            Some(last) if last.end == x => last.end += 1,
            _ => pieces.push(x..x + 1),
        }
    }
    // Frames and pictures go on above and below.
    let is_letter = |piece: &Range<usize>| {
        let crosses = |first, count| {
            piece.clone().any(|x| band.ink(x) & rows(first, count) == rows(first, count))
        };
        piece.len() <= 4 * LARGEST
            && !crosses(ABOVE - 3, 4)
            && !(crosses(ABOVE - 1, 2) && crosses(ABOVE + height - 1, depth + 2))
    };
    let is_same_line = |a: &Range<usize>, b: &Range<usize>| {
        is_letter(a) && is_letter(b) && b.start - a.end < 4 * height * width / 280
    };
    let middle = seen.start.midpoint(seen.end);
    let line = pieces.chunk_by(is_same_line).find(|it| it[it.len() - 1].end > middle)?;
    let shape = |piece: Range<usize>| {
        let mut columns: Vec<_> =
            piece.clone().map(|x| band.ink(x) >> ABOVE & rows(0, height + depth)).collect();
        let has_row = |row: &usize| columns.iter().any(|it| it >> row & 1 == 1);
        let kept = (height - 1..height + depth).take_while(has_row).count().max(1) + height - 1;
        columns.iter_mut().for_each(|it| *it &= rows(0, kept));
        (piece.start, columns)
    };
    let mut shapes = with_quotes(parted(line).into_iter().map(shape), height);
    // One sign, such as a bracket, may be a little taller than all the capitals.
    let starting = |row: u32| {
        shapes
            .iter()
            .filter(|it| it.1.iter().fold(0, |used, it| used | it).trailing_zeros() == row)
            .count()
    };
    let extra = usize::from(
        height > HEIGHTS.start && starting(1) > 3 * starting(0) && starting(1) > 2 * starting(2),
    );
    shapes.iter_mut().flat_map(|it| &mut it.1).for_each(|it| *it >>= extra);
    shapes.retain(|it| it.1[0] != 0 && it.1[it.1.len() - 1] != 0);
    Some(Cut { height: height - extra, shapes })
}

/// Letters that touch are parted where the bytes meet, if the others keep to their bytes.
fn parted(pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    let cell = if usual(pieces.iter().map(Range::len)) > Some(7) { 14 } else { 7 };
    let straddles = |it: &&Range<usize>| it.start / cell != (it.end - 1) / cell;
    let is_aligned = !pieces.iter().filter(straddles).any(|it| it.len() <= cell);
    let part = |piece: &Range<usize>| {
        let cells = piece.start / cell..piece.end.div_ceil(cell);
        let parts = cells.map(|it| piece.start.max(it * cell)..piece.end.min((it + 1) * cell));
        if is_aligned { parts.collect() } else { vec![piece.clone()] }
    };
    pieces.iter().flat_map(part).collect()
}

/// Joins the two strokes of each quotation mark.
fn with_quotes(
    shapes: impl Iterator<Item = (usize, Vec<u32>)>,
    height: usize,
) -> Vec<(usize, Vec<u32>)> {
    let is_high = |columns: &[u32]| columns.iter().all(|it| it >> height.div_ceil(2) == 0);
    let mut joined: Vec<(usize, Vec<u32>)> = Vec::new();
    for (x, columns) in shapes {
        match joined.last_mut() {
            Some((left, last))
                if is_high(last) && is_high(&columns) && x - *left <= 2 * last.len() + 1 =>
            {
                last.resize(x - *left, 0);
                last.extend(columns);
            }
            _ => joined.push((x, columns)),
        }
    }
    joined
}
