//! Makes the lines of a page from runs.

use crate::dots::Paper;
use crate::face::Face;
use crate::page::{Letter, Line, Page};
use crate::run::{Mark, Run};
use crate::twins;

/// `scale` is the width of a dot on the page.
pub(crate) fn page(faces: &[Face], words: &[Run], scale: usize) -> Page {
    let (all_words, mut words): (_, Vec<_>) = (words, words.iter().collect());
    let baseline = |word: &Run| word.top + faces[word.face].height;
    words.sort_by_key(|it| (baseline(it), it.marks[0].x));
    let gap = |last: &Run, next: &Run| {
        next.marks[0].left.saturating_sub(last.marks[last.marks.len() - 1].right)
    };
    let is_one_line = |last: &&Run, next: &&Run| {
        let widest = faces[next.face].pitch * if next.marks[0].follows_space { 4 } else { 3 };
        baseline(last) == baseline(next) && 2 * gap(last, next) < widest
    };
    let line = |words: &[&Run]| {
        let mut all: Vec<Letter> = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let face = &faces[word.face];
            let letters =
                letters(face, word, twins::is_among_letters(faces, word, all_words), scale);
            if let Some(&last) = all.last()
                && (word.marks[0].follows_space || 3 * gap(words[at - 1], word) >= face.pitch)
            {
                all.push(space_between(last, letters[0]));
            }
            all.extend(letters);
        }
        Line { letters: all }
    };
    let mut lines: Vec<_> = words.chunk_by(is_one_line).map(line).collect();
    lines.sort_by_key(|it| (it.letters[0].top, it.letters[0].left));
    Page { lines }
}

fn space_between(last: Letter, next: Letter) -> Letter {
    let left = last.left + last.width;
    let is_inverse = last.is_inverse && next.is_inverse;
    Letter { sign: ' ', left, width: next.left.saturating_sub(left), is_inverse, ..last }
}

fn letters(face: &Face, word: &Run, is_among_letters: bool, scale: usize) -> Vec<Letter> {
    let top = word.top.saturating_sub(face.ascent);
    let letter = |(at, mark): (usize, &Mark)| Letter {
        sign: twins::sign(face, &word.marks, at, is_among_letters),
        left: (mark.left * scale) as u16,
        top: top as u16,
        width: (mark.right * scale).min(560).saturating_sub(mark.left * scale) as u16,
        height: face.cell_height.min(192 - top) as u16,
        is_inverse: word.paper == Paper::White,
    };
    word.marks.iter().enumerate().map(letter).collect()
}
