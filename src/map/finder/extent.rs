//! The last two steps: where a maze starts and ends to the byte, and whether it is one at all.

use std::collections::HashSet;
use std::ops::Range;

use super::scan::Judge;
use super::{Shape, Sighting};

const FEWEST_ROWS: usize = 5;
/// How many rows before and after the sample a maze may reach.
const REACH: usize = 64;
/// How many rows the true ends may be from where agreement ends.
const SLACK: usize = 3;
/// Most mazes are square, and that settles rows that say nothing either way.
const SQUARE_BONUS: i64 = 60;

const LEAST_AGREEMENT: f32 = 0.8;
/// By how much of the rest it must beat the agreement of squares that are no neighbours.
const LEAST_GAIN: f32 = 0.6;
const FEWEST_WALLS: usize = 15;
const FEWEST_KINDS_OF_SQUARE: usize = 9;

/// Some bytes cut into rows from a given start.
struct Rows<'a> {
    rows: Vec<&'a [u8]>,
    start: usize,
    across: Judge,
    /// The running totals of what each row says within itself, and with the row before it.
    within: Vec<i64>,
    between: Vec<i64>,
}

impl<'a> Rows<'a> {
    fn new(
        bytes: &'a [u8],
        range: Range<usize>,
        width: usize,
        along: Judge,
        across: Judge,
    ) -> Self {
        let rows: Vec<&[u8]> = bytes[range.clone()].chunks_exact(width).collect();
        let mut cut = Self { start: range.start, across, within: vec![0], between: vec![0], rows };
        for (index, row) in cut.rows.iter().enumerate() {
            // A maze wraps round or has a wall on both edges. Either way the ends of a row agree.
            let own: i64 =
                row.iter().zip(row.iter().cycle().skip(1)).map(|(&a, &b)| along.score(a, b)).sum();
            cut.within.push(cut.within[index] + own - 1);
            let link = index.checked_sub(1).map_or(0, |before| cut.link(before, index));
            cut.between.push(cut.between[index] + link);
        }
        cut
    }

    fn link(&self, earlier: usize, later: usize) -> i64 {
        self.rows[earlier]
            .iter()
            .zip(self.rows[later])
            .map(|(&a, &b)| self.across.score(a, b))
            .sum()
    }

    fn inner_score(&self, rows: Range<usize>) -> i64 {
        self.within[rows.end] - self.within[rows.start] + self.between[rows.end]
            - self.between[rows.start + 1]
    }

    /// With the first row as the neighbour of the last.
    fn score(&self, rows: Range<usize>) -> i64 {
        let bonus = if rows.len() == self.rows[0].len() { SQUARE_BONUS } else { 0 };
        self.link(rows.end - 1, rows.start) + bonus + self.inner_score(rows)
    }

    /// The rows that agree best, among those that include one of `touching`.
    fn best(&self, touching: Range<usize>) -> Option<Range<usize>> {
        let (mut best, mut start): (Option<Range<usize>>, _) = (None, 0);
        for end in 1..=self.rows.len() {
            if end - 1 < touching.end
                && self.inner_score(end - 1..end) > self.inner_score(start..end)
            {
                start = end - 1;
            }
            if end > touching.start
                && best.clone().is_none_or(|it| self.inner_score(start..end) > self.inner_score(it))
            {
                best = Some(start..end);
            }
        }
        let (rough, side) = (best?, self.rows[0].len());
        let near = |row: usize| row.saturating_sub(SLACK)..=row + SLACK;
        let free = near(rough.start).flat_map(|start| near(rough.end).map(move |end| start..end));
        let square_starts = near(rough.start).chain(near(rough.end.saturating_sub(side)));
        let all = free.chain(square_starts.map(|start| start..start + side));
        let all = all.filter(|rows| rows.len() >= FEWEST_ROWS && rows.end <= self.rows.len());
        all.max_by_key(|rows| self.score(rows.clone()))
    }

    /// Square mazes that follow one another look like one tall one.
    fn parts(&self, rows: Range<usize>) -> Vec<Range<usize>> {
        let side = self.rows[0].len();
        let squares: Vec<_> = rows.clone().step_by(side).map(|start| start..start + side).collect();
        let is_whole = rows.len().is_multiple_of(side);
        // More may follow than were looked at, so the last part is then left for the next look.
        let is_cut = rows.end + SLACK >= self.rows.len() && rows.len() > 2 * side;
        let squares = &squares[..if is_whole || is_cut { rows.len() / side } else { 0 }];
        let apart: i64 = squares.iter().map(|square| self.score(square.clone())).sum();
        let together = squares.last().map(|last| self.score(rows.start..last.end));
        if together.is_some_and(|together| apart >= together) {
            squares.to_vec()
        } else {
            vec![rows]
        }
    }
}

/// The maze of this width that covers some of `sample`, or several if they follow one another.
pub(super) fn mazes_around(
    bytes: &[u8],
    sample: Range<usize>,
    earliest: usize,
    width: usize,
    along: Judge,
    across: Judge,
) -> Vec<Sighting> {
    let first = sample.start.saturating_sub(REACH * width).max(earliest);
    let end = bytes.len().min(sample.end + REACH * width);
    // The first part of the sample, so that a later and better maze does not hide an earlier one.
    let touched = sample.start..sample.end.min(sample.start + FEWEST_ROWS * width);
    let cuts = (first..end.min(first + width)).filter_map(|start| {
        let rows = Rows::new(bytes, start..end, width, along, across);
        let row_of = |at: usize| at.saturating_sub(start) / width;
        let best = rows.best(row_of(touched.start)..row_of(touched.end) + 1)?;
        // Where nothing else tells, programs like their data to start on a page.
        let is_aligned = (start + best.start * width).is_multiple_of(256);
        Some((rows.score(best.clone()) + i64::from(is_aligned), best, rows))
    });
    let Some((_, best, rows)) = cuts.max_by_key(|&(score, ..)| score) else { return Vec::new() };
    let sighting = |part: Range<usize>| {
        let shape = Shape { width, height: part.len(), along: along.axis, across: across.axis };
        let start = rows.start + part.start * width;
        let cells: Vec<u8> =
            bytes[start..][..width * part.len()].iter().map(|it| it & along.mask).collect();
        let agreement = vet(&cells, shape)?;
        Some(Sighting {
            start,
            shape,
            score: rows.score(part),
            agreement,
            wraps: wraps(&cells, shape),
        })
    };
    rows.parts(best).into_iter().filter_map(sighting).collect()
}

/// The walls that both sides see alike, those of them between unlike squares, and all walls.
fn count(cells: &[u8], axis: super::Axis, distance: usize, width: usize) -> (usize, usize, usize) {
    let pairs = cells.iter().zip(&cells[distance..]).enumerate();
    let pairs = pairs.filter(|(at, _)| distance >= width || at % width + distance < width);
    pairs.fold((0, 0, 0), |(alike, telling, all), (_, (&earlier, &later))| {
        let (mine, theirs) = (axis.forward.of(earlier), axis.back.of(later));
        let is_alike = mine == theirs && mine != 0;
        let [alike_too, tells, counts] =
            [is_alike, is_alike && earlier != later, mine | theirs != 0].map(usize::from);
        (alike + alike_too, telling + tells, all + counts)
    })
}

/// Its agreement, if it is a maze. Pictures and tables agree too, but with whatever lies near them,
/// and with few kinds of square.
fn vet(cells: &[u8], Shape { width, height, along, across }: Shape) -> Option<f32> {
    let share = |(alike, _, all): (usize, usize, usize)| alike as f32 / all.max(1) as f32;
    let axes = [(along, 1, [2, 3, width + 1]), (across, width, [width - 1, width + 1, 2 * width])];
    let mut total = (0, 0, 0);
    for (axis, distance, others) in axes {
        let own = count(cells, axis, distance, width);
        let chance =
            others.map(|other| share(count(cells, axis, other, width))).into_iter().sum::<f32>()
                / 3.0;
        if share(own) < LEAST_AGREEMENT
            || share(own) - chance < LEAST_GAIN * (1.0 - chance)
            || own.1 < FEWEST_WALLS
        {
            return None;
        }
        total = (total.0 + own.0, 0, total.2 + own.2);
    }
    let kinds = cells.iter().collect::<HashSet<_>>().len();
    let unlike_rows = cells.chunks(width).collect::<HashSet<_>>().len();
    (kinds >= FEWEST_KINDS_OF_SQUARE && unlike_rows >= (height / 4).max(FEWEST_ROWS - 1))
        .then(|| share(total))
}

/// Whether its opposite edges agree, as they do too where both are all wall.
fn wraps(cells: &[u8], Shape { width, along, across, .. }: Shape) -> bool {
    let sideways =
        cells.chunks(width).map(|row| along.forward.of(row[width - 1]) == along.back.of(row[0]));
    let last_row = &cells[cells.len() - width..];
    let upright = last_row
        .iter()
        .zip(cells)
        .map(|(&last, &first)| across.forward.of(last) == across.back.of(first));
    let agreeing: Vec<bool> = sideways.chain(upright).collect();
    agreeing.iter().filter(|&&agrees| agrees).count() * 4 >= agreeing.len() * 3
}
