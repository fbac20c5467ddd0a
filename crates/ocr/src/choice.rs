//! Chooses the runs that are text. Better nothing than a wrong word.

use std::ops::Range;

use crate::dots::{Band, Dots};
use crate::face::Face;
use crate::run::{Mark, Run};

/// A run with this much evidence is text wherever it is. That takes three different letters.
const SURE: usize = 36;

/// Whether it is where the text screen would have it, as most drawn text is.
fn is_on_grid(face: &Face, run: &Run) -> bool {
    run.top % 8 == face.ascent % 8 && run.marks.iter().all(|it| it.left % 7 == 0)
}

pub(crate) fn is_sure(face: &Face, run: &Run) -> bool {
    run.evidence >= if is_on_grid(face, run) { SURE * 2 / 3 } else { SURE }
}

/// The columns of the runs that reach into some lines.
pub(crate) fn spans(
    faces: &[Face],
    runs: &[Run],
    lines: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let runs = runs
        .iter()
        .filter(move |it| it.top < lines.end && lines.start < it.top + faces[it.face].height);
    runs.map(|it| it.marks[0].x..it.marks[it.marks.len() - 1].end(&faces[it.face]))
}

/// The runs that are believed. No two overlap.
pub(crate) fn choose<'a>(
    faces: &[Face],
    dots: &Dots,
    runs: impl Iterator<Item = &'a Run>,
) -> Vec<Run> {
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|it| (!it.evidence, !it.marks.len()));
    let mut chosen: Vec<Run> = Vec::new();
    for run in runs {
        if is_believed(&faces[run.face], run, &chosen) {
            chosen.extend(beside(faces, run, &chosen));
        }
    }
    without_fragments(faces, dots, chosen)
}

/// A short run needs the support of surer ones, or clear paper around it.
fn is_believed(face: &Face, run: &Run, surer: &[Run]) -> bool {
    let mut sure = surer.iter().filter(|it| it.face == run.face && is_sure(face, it));
    let is_in_step = |sure: &Run| {
        sure.top.abs_diff(run.top) % face.cell_height == 0
            && run.marks[0].left.abs_diff(sure.marks[0].left) % face.pitch == 0
    };
    is_sure(face, run)
        || run.evidence >= 8
            && run.is_alone
            && (is_on_grid(face, run) || sure.clone().next().is_some())
        || run.evidence >= 20 && (run.is_alone || is_on_grid(face, run))
        || run.evidence >= 8 && is_on_grid(face, run) && surer.iter().any(|it| it.face == run.face)
        || sure.any(|it| {
            run.evidence >= 4 && is_in_step(it)
                || run.is_alone && (it.top == run.top || is_in_step(it))
        })
}

/// The run, if no more than a bar or dot at its ends lies in other runs.
fn beside(faces: &[Face], run: &Run, others: &[Run]) -> Option<Run> {
    let face = &faces[run.face];
    let taken: Vec<_> = spans(faces, others, run.top..run.top + face.height).collect();
    let is_free =
        |mark: &Mark| taken.iter().all(|it| mark.end(face) <= it.start || it.end <= mark.x);
    let is_kept = |mark: &Mark| is_free(mark) || !mark.shape(face).is_plain();
    let marks =
        &run.marks[run.marks.iter().position(is_kept)?..=run.marks.iter().rposition(is_kept)?];
    marks.iter().all(is_free).then(|| Run { marks: marks.to_vec(), ..*run })
}

/// Leaves out the pieces of words whose other letters are unknown. Such pieces come from a font that
/// shares some letters with a known one. An arrow or a cursor beside a word does no harm.
fn without_fragments(faces: &[Face], dots: &Dots, runs: Vec<Run>) -> Vec<Run> {
    let neighbours = |run: &Run| {
        let (face, band) = (&faces[run.face], dots.band(run.top, run.paper));
        let taken: Vec<_> = spans(faces, &runs, run.top..run.top + face.height).collect();
        let (first, last) = (run.marks[0], run.marks[run.marks.len() - 1]);
        [(first.x, -1), (last.end(face) - 1, 1)].map(|(x, way)| {
            stranger(face, &band, x, way)
                .filter(|it| !taken.iter().any(|taken| taken.contains(&it.near)))
        })
    };
    let neighbours: Vec<_> = runs.iter().map(neighbours).collect();
    let is_trusted = |face: usize| {
        let own = || runs.iter().zip(&neighbours).filter(|it| it.0.face == face);
        let known = count_different(own().flat_map(|it| &it.0.marks).map(|it| it.shape));
        let unknown = count_different(own().flat_map(|it| it.1.iter().flatten()).map(|it| it.hash));
        4 * unknown <= known
    };
    let is_trusted: Vec<_> = (0..faces.len()).map(is_trusted).collect();
    let mut whole = Vec::new();
    for (run, strangers) in runs.iter().zip(&neighbours) {
        let face = &faces[run.face];
        let is_letter = |run: &Run, side: usize| {
            run.marks[side * (run.marks.len() - 1)].shape(face).sign.is_alphabetic()
        };
        // Whether the word goes on beyond the stranger.
        let is_hole = |side: usize, stranger: &Stranger| {
            is_letter(run, side)
                && runs.iter().zip(&neighbours).any(|(other, theirs)| {
                    (other.face, other.top) == (run.face, run.top)
                        && is_letter(other, 1 - side)
                        && theirs[1 - side].as_ref().is_some_and(|it| it.near == stranger.far)
                })
        };
        if !is_trusted[run.face] && (strangers.iter().any(Option::is_some) || !is_sure(face, run)) {
            continue;
        }
        let [left, right] =
            [0, 1].map(|side| strangers[side].as_ref().is_some_and(|it| is_hole(side, it)));
        let words: Vec<_> = run.marks.chunk_by(|_, next| !next.follows_space).collect();
        let kept = words.get(usize::from(left)..words.len() - usize::from(right));
        if let Some(words) = kept.filter(|it| !it.is_empty()) {
            whole.push(Run { marks: words.concat(), ..*run });
        }
    }
    whole
}

fn count_different(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.dedup();
    values.len()
}

/// An unknown shape of the size of a letter, by its nearest and farthest columns.
struct Stranger {
    near: usize,
    far: usize,
    hash: usize,
}

/// The one that is next to column `x`, with no space between.
fn stranger(face: &Face, band: &Band<'_>, x: usize, way: isize) -> Option<Stranger> {
    let step = |from: usize, count: usize| from.wrapping_add_signed(way * count as isize);
    let is_inked = |x: &usize| band.ink(*x) & face.body != 0;
    let near = (1..=face.pitch * 2 / 3 + 1).map(|it| step(x, it)).find(is_inked)?;
    let is_gap = |at: &usize| {
        (0..=usize::from(face.style.is_coloured())).all(|it| !is_inked(&step(near, at + it)))
    };
    let width = (1..3 * face.pitch).find(is_gap)?;
    let columns = || (0..width).map(|it| band.ink(step(near, it)));
    let used = columns().fold(0, |used, it| used | it);
    let beyond = (face.body << 1 | face.body >> 1) & !face.body;
    let hash =
        columns().fold(0, |hash: u32, it| hash.wrapping_add((it & face.body).wrapping_pow(3)));
    let is_letter =
        2 * (used & face.body).count_ones() as usize > face.height && used & beyond != beyond;
    is_letter.then_some(Stranger { near, far: step(near, width - 1), hash: hash as usize })
}
