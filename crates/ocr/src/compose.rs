//! Chooses the runs that are text, and makes lines of them.

use crate::dots::Paper;
use crate::face::Face;
use crate::page::{Letter, Line, Page};
use crate::run::{Mark, Run};

/// A run with this much evidence is text wherever it is. That takes three different letters.
pub(crate) const SURE: usize = 36;

/// Whether it is where the text screen would have it, as most drawn text is.
fn is_on_grid(face: &Face, run: &Run) -> bool {
    run.top % 8 == face.ascent % 8 && run.marks.iter().all(|it| it.left % 7 == 0)
}

pub(crate) fn is_sure(face: &Face, run: &Run) -> bool {
    run.evidence >= if is_on_grid(face, run) { SURE * 2 / 3 } else { SURE }
}

/// The runs that are believed, the surest first. No two overlap.
pub(crate) fn choose<'a>(faces: &[Face], runs: impl Iterator<Item = &'a Run>) -> Vec<Run> {
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|it| !it.evidence);
    let mut chosen: Vec<Run> = Vec::new();
    for run in runs {
        let face = &faces[run.face];
        let is_in_step = |sure: &Run| {
            let (ours, theirs) = (run.marks[0], sure.marks[0]);
            (sure.face, is_sure(face, sure)) == (run.face, true)
                && sure.top.abs_diff(run.top) % face.cell_height == 0
                && ours.left.abs_diff(theirs.left) % face.pitch == 0
        };
        let is_beside_text = |it: &Run| it.face == run.face && it.top == run.top;
        let is_believed = is_sure(face, run)
            || run.evidence >= 8 && (run.is_alone || is_on_grid(face, run))
            || run.evidence >= 2 && chosen.iter().any(is_in_step)
            || run.is_alone && run.evidence > 0 && chosen.iter().any(is_beside_text);
        if !is_believed {
            continue;
        }
        let near: Vec<_> = (chosen.iter())
            .filter(|it| it.top < run.top + face.height && run.top < it.top + faces[it.face].height)
            .map(|it| it.marks[0].x..it.marks[it.marks.len() - 1].end(&faces[it.face]))
            .collect();
        let is_free =
            |mark: &Mark| near.iter().all(|it| mark.end(face) <= it.start || it.end <= mark.x);
        let is_kept = |mark: &Mark| is_free(mark) || !mark.shape(face).is_plain();
        let (first, last) =
            (run.marks.iter().position(is_kept), run.marks.iter().rposition(is_kept));
        if let Some(marks) = first.zip(last).map(|(first, last)| &run.marks[first..=last])
            && marks.iter().all(is_free)
        {
            chosen.push(Run { marks: marks.to_vec(), ..*run });
        }
    }
    chosen
}

/// `scale` is the width of a dot on the page.
pub(crate) fn page(faces: &[Face], runs: &[Run], scale: usize) -> Page {
    let mut runs: Vec<_> = runs.iter().collect();
    let baseline = |run: &Run| run.top + faces[run.face].height;
    runs.sort_by_key(|it| (baseline(it), it.marks[0].x));
    let mut lines: Vec<Line> = Vec::new();
    let mut last_baseline = 0;
    for run in runs {
        let letters = letters(&faces[run.face], run, scale);
        let first = letters[0];
        let line = lines.last_mut().filter(|_| baseline(run) == last_baseline);
        last_baseline = baseline(run);
        let last = line.as_ref().and_then(|it| it.letters.last().copied());
        match line.zip(last) {
            Some((line, last))
                if first.left <= last.left + last.width + last.width.max(first.width) =>
            {
                if first.left >= last.left + last.width + first.width.min(last.width) / 2 {
                    line.letters.push(space_between(last, first));
                }
                line.letters.extend(letters);
            }
            _ => lines.push(Line { letters }),
        }
    }
    lines.sort_by_key(|it| (it.letters[0].top, it.letters[0].left));
    Page { lines }
}

fn space_between(last: Letter, next: Letter) -> Letter {
    let left = last.left + last.width;
    let is_inverse = last.is_inverse && next.is_inverse;
    Letter { sign: ' ', left, width: next.left.saturating_sub(left), is_inverse, ..last }
}

fn letters(face: &Face, run: &Run, scale: usize) -> Vec<Letter> {
    let top = run.top.saturating_sub(face.ascent);
    let mut letters: Vec<Letter> = Vec::new();
    for word in run.marks.chunk_by(|_, next| !next.follows_space) {
        for (at, mark) in word.iter().enumerate() {
            let letter = Letter {
                sign: sign(face, word, at),
                left: (mark.left * scale) as u16,
                top: top as u16,
                width: ((mark.right * scale).min(560).saturating_sub(mark.left * scale)) as u16,
                height: face.cell_height.min(192 - top) as u16,
                is_inverse: run.paper == Paper::White,
            };
            if let Some(&last) = letters.last().filter(|_| at == 0) {
                letters.push(space_between(last, letter));
            }
            letters.push(letter);
        }
    }
    letters
}

/// Of characters that look the same, the one that is of the kind of its neighbours.
fn sign(face: &Face, word: &[Mark], at: usize) -> char {
    let shape = word[at].shape(face);
    if shape.twins.is_empty() {
        return shape.sign;
    }
    let kind = |it: char| (it.is_ascii_digit(), it.is_uppercase(), it.is_lowercase());
    let is_telling = |it: &&Mark| {
        let it = it.shape(face);
        it.sign.is_alphanumeric() && it.twins.iter().all(|twin| !twin.is_alphanumeric())
    };
    let (before, after) =
        (word[..at].iter().rev().find(is_telling), word[at..].iter().find(is_telling));
    let signs = || [shape.sign].into_iter().chain(shape.twins.iter().copied());
    let like = |it: &Mark| signs().find(|sign| kind(*sign) == kind(it.shape(face).sign));
    let letter =
        || signs().find(char::is_ascii_uppercase).or(signs().find(|it| it.is_alphabetic()));
    let is_word = word.iter().any(|it| {
        let it = it.shape(face);
        it.sign.is_alphabetic() && !it.twins.iter().any(char::is_ascii_digit)
    });
    let figure = || {
        signs().find(|it| {
            it.is_ascii_digit() && !is_word && !signs().any(|it| it == 'I' && word.len() == 1)
        })
    };
    (after.and_then(like).or(before.and_then(like)).or_else(figure).or_else(letter))
        .unwrap_or(shape.sign)
}
