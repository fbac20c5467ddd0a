//! Chooses the runs that are text. Better nothing than a wrong word.

use std::ops::Range;

use crate::dots::Dots;
use crate::face::Face;
use crate::fragments;
use crate::run::{Mark, Run};
use crate::writing::Writing;

/// A run with this much evidence is text wherever it is. That takes three different letters.
const SURE: usize = 36;

fn is_on_grid(face: &Face, run: &Run) -> bool {
    run.marks.iter().all(|it| face.is_on_grid(run.top, it.left))
}

pub(crate) fn is_sure(face: &Face, run: &Run) -> bool {
    run.evidence >= if is_on_grid(face, run) { SURE * 2 / 3 } else { SURE }
}

/// Whether these runs of a face show that it is on the screen. Many short ones do, as in a table.
pub(crate) fn is_shown<'a>(face: &Face, runs: impl Iterator<Item = &'a Run>) -> bool {
    let share = |it: &Run| {
        if is_sure(face, it) {
            3 * SURE
        } else if it.is_whole {
            it.evidence
        } else {
            0
        }
    };
    runs.map(share).sum::<usize>() >= 3 * SURE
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
    runs.map(|it| it.span(&faces[it.face]))
}

/// The words to be read. Those of a learned font give way to those of a table, unless the table's
/// are only pieces of them. What a learned font has yet to learn is added to `unread`.
pub(crate) fn text<'a>(
    faces: &[Face],
    dots: &Dots,
    runs: impl Iterator<Item = &'a Run>,
    unread: &mut Vec<Writing>,
) -> Vec<Run> {
    let (learned, exact): (Vec<_>, _) = runs.partition(|it| faces[it.face].is_learned());
    let [learned, mut chosen] =
        [learned, exact].map(|it| fragments::remove(faces, dots, &choose(faces, it), unread));
    for word in learned {
        let (span, bottom) = (word.span(&faces[word.face]), word.top + faces[word.face].height);
        let overlap = |it: &Run| {
            spans(faces, std::slice::from_ref(it), word.top..bottom)
                .find(|it| it.start < span.end && span.start < it.end)
        };
        let is_piece = |it: &Run| {
            overlap(it).is_none_or(|piece| {
                span.start <= piece.start
                    && piece.end <= span.end
                    && it.marks.len() < word.marks.len()
            })
        };
        if chosen.iter().all(is_piece) {
            chosen.retain(|it| overlap(it).is_none());
            chosen.push(word);
        }
    }
    chosen
}

/// The runs that are believed. No two overlap.
fn choose(faces: &[Face], mut runs: Vec<&Run>) -> Vec<Run> {
    runs.sort_by_key(|it| (!it.evidence, !it.marks.len(), !it.is_whole));
    let mut chosen: Vec<Run> = Vec::new();
    for run in runs {
        if is_believed(&faces[run.face], run, &chosen) {
            chosen.extend(beside(faces, run, &chosen));
        }
    }
    chosen
}

/// A short run needs the support of surer ones, or clear paper around it.
fn is_believed(face: &Face, run: &Run, surer: &[Run]) -> bool {
    if is_sure(face, run) {
        return true;
    }
    let own = || surer.iter().filter(|it| it.face == run.face);
    let sure = || own().filter(|it| is_sure(face, it));
    let is_near = |other: &Run| {
        let (ours, theirs) = (run.span(face), other.span(face));
        other.top == run.top
            && ours.start.max(theirs.start).saturating_sub(ours.end.min(theirs.end))
                < 8 * face.pitch
    };
    let is_in_step = |sure: &Run| {
        sure.top.abs_diff(run.top).is_multiple_of(face.cell_height)
            && run.marks[0].left.abs_diff(sure.marks[0].left).is_multiple_of(face.pitch)
    };
    let has_detail = run.marks.iter().any(|it| it.shape(face).sign.is_alphanumeric());
    match run.evidence {
        _ if run.is_whole && own().any(is_near) => true,
        8.. if run.is_whole => true,
        _ if run.is_whole && has_detail => sure().next().is_some(),
        _ if !run.is_clear => false,
        20.. if run.is_alone || is_on_grid(face, run) => true,
        8.. if run.is_alone && sure().next().is_some() => true,
        8.. if own().any(is_near) => true,
        4.. if sure().any(is_in_step) => true,
        1.. => run.is_alone && sure().any(|it| it.top == run.top || is_in_step(it)),
        0 => false,
    }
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
    marks.iter().all(is_free).then(|| run.with(marks))
}
