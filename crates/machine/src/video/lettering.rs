//! Finding the letters in a hi-res picture.
//!
//! A stroke that is one pixel wide has a colour, by the side of the carrier on which it falls. A
//! letter is told by being a small shape, apart from all others, that no one colour could draw: it
//! has a white part, or strokes on both sides. Dots and bars beside such a shape are letters too.
//! Dark letters on white are found in the same way, from the gaps between the runs.

use super::{HEIGHT, WIDTH};

/// Of the colour carrier, in dots.
pub(super) const PERIOD: usize = 4;
/// In lines, and in dots. Letters that touch may be wider than one.
const TALLEST: usize = 9;
const SHORTEST: usize = 4;
const WIDEST: usize = 48;
/// The lines and the dots that a mark may be away from a letter.
const NEAR: [usize; 2] = [2, 14];
/// So many strokes side by side are a field of colour, unless they are in a letter, as in an M...
const FIELD: usize = 3;
/// ...and so many are one even then.
const LARGE_FIELD: usize = 7;
/// No line that is further away has a part in the finding for a run.
pub(super) const REACH: usize = 2 * TALLEST + NEAR[0];

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) line: usize,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Run {
    pub(super) fn is_wide(&self) -> bool {
        self.end - self.start >= PERIOD
    }
}

/// Runs that touch, also at a corner.
#[derive(Clone, Copy)]
struct Shape {
    lines: [usize; 2],
    dots: [usize; 2],
    /// A bit for each side of the carrier that it has.
    sides: u8,
    is_in_field: bool,
}

impl Shape {
    fn of(run: &Run, strokes: usize) -> Self {
        let sides = if run.is_wide() { 0b11 } else { 1 << (run.start % PERIOD / 2) };
        Self {
            lines: [run.line, run.line + 1],
            dots: [run.start, run.end],
            sides,
            is_in_field: strokes >= FIELD,
        }
    }

    fn join(&mut self, other: Self) {
        let span = |[a, b]: [usize; 2], [c, d]: [usize; 2]| [a.min(c), b.max(d)];
        (self.lines, self.dots) = (span(self.lines, other.lines), span(self.dots, other.dots));
        self.sides |= other.sides;
        self.is_in_field |= other.is_in_field;
    }

    fn is_small(&self) -> bool {
        self.lines[1] - self.lines[0] <= TALLEST && self.dots[1] - self.dots[0] <= WIDEST
    }

    fn is_letter(&self) -> bool {
        self.is_small() && self.lines[1] - self.lines[0] >= SHORTEST && self.sides == 0b11
    }

    /// A bit for each 14 dots that it reaches into, with a margin.
    fn columns(&self, margin: usize) -> u64 {
        let [first, last] = [
            self.dots[0].saturating_sub(margin).min(WIDTH - 1),
            (self.dots[1] + margin).clamp(1, WIDTH) - 1,
        ];
        (2 << (last.max(first) / 14)) - (1 << (first / 14))
    }
}

/// For each run, whether it is part of a letter. The runs are in the order of the screen.
pub(super) fn find(runs: &[Run], counts: impl Fn(&Run) -> bool) -> Vec<bool> {
    if !runs.iter().any(|run| counts(run) && !run.is_wide()) {
        return vec![false; runs.len()];
    }
    let mut gaps = Vec::with_capacity(runs.len() + HEIGHT);
    // For each run, the place of the gap before it. The gap after it is the next.
    let mut before = Vec::with_capacity(runs.len());
    let mut rest = runs;
    for line in runs[0].line..=runs[runs.len() - 1].line {
        let (own, later) = rest.split_at(rest.partition_point(|run| run.line == line));
        let mut start = 0;
        for run in own {
            before.push(gaps.len());
            gaps.push(Run { line, start, end: run.start });
            start = run.end;
        }
        gaps.push(Run { line, start, end: WIDTH });
        rest = later;
    }
    let (mut is_letter, is_dark_letter) = (in_letters(runs), in_letters(&gaps));
    for (is_letter, gap) in is_letter.iter_mut().zip(before) {
        *is_letter |= is_dark_letter[gap] && is_dark_letter[gap + 1];
    }
    let mut first = 0;
    for strokes in side_by_side(runs) {
        let own = &mut is_letter[first..first + strokes.len()];
        // A letter's strokes are more than one line high. An underline's are not.
        let is_field =
            || strokes.len() >= LARGE_FIELD || strokes.iter().all(|it| !continues(it, runs));
        if strokes.len() >= FIELD && own.contains(&true) && is_field() {
            own.fill(false);
        }
        first += strokes.len();
    }
    is_letter
}

/// The runs, in groups that would be one stretch of colour.
fn side_by_side(runs: &[Run]) -> impl Iterator<Item = &[Run]> {
    runs.chunk_by(|a, b| (a.line, a.start + PERIOD) == (b.line, b.start) && !b.is_wide())
}

/// Whether the line above or below has a stroke in the same place.
fn continues(stroke: &Run, runs: &[Run]) -> bool {
    [stroke.line.wrapping_sub(1), stroke.line + 1].into_iter().any(|line| {
        let found = runs.binary_search_by_key(&(line, stroke.start), |it| (it.line, it.start));
        found.is_ok_and(|at| !runs[at].is_wide())
    })
}

fn in_letters(runs: &[Run]) -> Vec<bool> {
    let (owners, shapes) = shapes_of(runs);
    let mut near_letters = [0_u64; HEIGHT];
    let whole = shapes.iter().enumerate().filter(|&(at, _)| owners[at] == at);
    for (_, letter) in whole.filter(|(_, shape)| shape.is_letter()) {
        let lines = letter.lines[0].saturating_sub(NEAR[0])..HEIGHT.min(letter.lines[1] + NEAR[0]);
        near_letters[lines].iter_mut().for_each(|columns| *columns |= letter.columns(NEAR[1]));
    }
    let is_near = |shape: &Shape| {
        let ends = [shape.lines[0], shape.lines[1] - 1];
        ends.iter().all(|&line| near_letters[line] & shape.columns(0) != 0)
    };
    let is_mark = |shape: &Shape| shape.is_small() && !shape.is_in_field && is_near(shape);
    owners.iter().map(|&owner| shapes[owner].is_letter() || is_mark(&shapes[owner])).collect()
}

/// For each run the first run of its shape, and at that run's place the shape.
fn shapes_of(runs: &[Run]) -> (Vec<usize>, Vec<Shape>) {
    fn first_of(owners: &mut [usize], mut at: usize) -> usize {
        while owners[at] != at {
            owners[at] = owners[owners[at]];
            at = owners[at];
        }
        at
    }
    let (mut owners, mut above): (Vec<usize>, _) = ((0..runs.len()).collect(), 0);
    for (at, run) in runs.iter().enumerate() {
        while (runs[above].line + 1, runs[above].end) < (run.line, run.start) {
            above += 1;
        }
        let touches =
            |other: &usize| runs[*other].line + 1 == run.line && runs[*other].start <= run.end;
        for other in (above..at).take_while(touches) {
            let (one, two) = (first_of(&mut owners, at), first_of(&mut owners, other));
            owners[one.max(two)] = one.min(two);
        }
    }
    let mut shapes: Vec<_> =
        side_by_side(runs).flat_map(|it| it.iter().map(|run| Shape::of(run, it.len()))).collect();
    for at in 0..runs.len() {
        owners[at] = owners[owners[at]];
        let part = shapes[at];
        shapes[owners[at]].join(part);
    }
    (owners, shapes)
}
