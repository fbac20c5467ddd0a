//! The first two steps: stretches where neighbouring bytes agree, and the width at which rows do.

use std::ops::{Range, RangeInclusive};

use super::{Axis, Field, Sighting, extent};

const WIDTHS: RangeInclusive<usize> = 5..=64;
/// About a dozen walls that both sides see.
const PROMISING: i64 = 100;
/// A stretch has ended once it has lost this much.
const ENDED: i64 = 200;
/// A width is judged on no more than this.
const SAMPLE: usize = 1024;

/// Two bits for each side, or one in either half of the byte.
const CODINGS: [([u8; 4], u8); 3] = [([0, 2, 4, 6], 2), ([0, 1, 2, 3], 1), ([4, 5, 6, 7], 1)];

/// What two bytes say about the wall between them.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    pub(super) axis: Axis,
    /// All four fields.
    pub(super) mask: u8,
}

impl Judge {
    /// Any run of one byte agrees with itself, and so says nothing.
    #[inline]
    pub(super) fn score(self, earlier: u8, later: u8) -> i64 {
        let (mine, theirs) = (self.axis.forward.of(earlier), self.axis.back.of(later));
        let is_same = (earlier ^ later) & self.mask == 0;
        match (mine == theirs, is_same, mine) {
            (false, ..) => -20,
            (true, true, _) => 0,
            (true, false, 0) => 3,
            (true, false, _) => 10,
        }
    }

    fn total(self, bytes: &[u8], range: Range<usize>, distance: usize) -> i64 {
        let later = bytes.get(range.start + distance..).unwrap_or_default();
        bytes[range].iter().zip(later).map(|(&earlier, &later)| self.score(earlier, later)).sum()
    }

    /// The stretches in which each byte mostly agrees with the next.
    fn stretches(self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        let (mut start, mut total, mut best, mut best_end) = (0, 0, 0, 0);
        for (at, pair) in bytes.windows(2).enumerate() {
            // The slow loss parts two mazes that only zeros lie between.
            total += self.score(pair[0], pair[1]) - 1;
            if total > best {
                (best, best_end) = (total, at + 2);
            } else if total <= 0 || total < best - ENDED {
                found.extend((best >= PROMISING).then_some(start..best_end));
                (start, total, best) = (at + 1, 0, 0);
            }
        }
        found.extend((best >= PROMISING).then_some(start..best_end));
        found
    }
}

/// They may overlap, where several readings fit the same bytes.
pub(super) fn mazes_in(bytes: &[u8]) -> Vec<Sighting> {
    let mut mazes = Vec::new();
    for (shifts, bits) in CODINGS {
        let fields = shifts.map(|shift| Field { shift, bits });
        let mask = fields.iter().fold(0, |mask, field| mask | field.mask());
        let judges = || {
            let pairs =
                fields.iter().flat_map(|&forward| fields.map(|back| Axis { forward, back }));
            pairs.filter(|axis| axis.forward != axis.back).map(move |axis| Judge { axis, mask })
        };
        for along in judges() {
            let used = along.axis.forward.mask() | along.axis.back.mask();
            let is_rest = |it: &Judge| (it.axis.forward.mask() | it.axis.back.mask()) & used == 0;
            let across: Vec<Judge> = judges().filter(is_rest).collect();
            let mut free_from = 0;
            for stretch in along.stretches(bytes) {
                search(bytes, stretch, along, &across, &mut free_from, &mut mazes);
            }
        }
    }
    mazes
}

/// Takes mazes from the front of a stretch until it is used up. None starts before `free_from`.
fn search(
    bytes: &[u8],
    stretch: Range<usize>,
    along: Judge,
    across: &[Judge],
    free_from: &mut usize,
    mazes: &mut Vec<Sighting>,
) {
    let mut start = stretch.start.max(*free_from);
    while start < stretch.end {
        let sample = start..stretch.end.min(start + SAMPLE);
        let readings = WIDTHS.flat_map(|width| across.iter().map(move |&judge| (width, judge)));
        let fit = |(width, judge): (usize, Judge)| {
            (judge.total(bytes, sample.clone(), width), width, judge)
        };
        let best = readings.map(fit).max_by_key(|&(score, ..)| score);
        let found = best.filter(|&(score, ..)| score >= PROMISING).map_or(
            Vec::new(),
            |(_, width, across)| {
                extent::mazes_around(bytes, sample.clone(), *free_from, width, along, across)
            },
        );
        *free_from = found.last().map_or(*free_from, Sighting::end);
        start =
            if found.is_empty() { sample.start + SAMPLE / 2 } else { (start + 1).max(*free_from) };
        mazes.extend(found);
    }
}
