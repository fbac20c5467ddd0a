//! Makes the lines of a page from runs.

use crate::dots::Paper;
use crate::face::Face;
use crate::page::{Letter, Line, Page};
use crate::run::{Mark, Run};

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
