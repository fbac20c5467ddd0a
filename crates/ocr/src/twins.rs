//! Chooses between characters that have one glyph, such as O and 0, by their neighbours.

use crate::face::{Face, Shape};
use crate::run::{Mark, Run};

/// Whether it is a letter or a figure, and can be no other.
fn is_telling(shape: &Shape) -> bool {
    shape.sign.is_alphanumeric() && shape.twins.iter().all(|it| !it.is_alphanumeric())
}

/// Whether a lone character has more lone letters around it than numbers, as in a title with spaces
/// between its letters.
pub(crate) fn is_among_letters(faces: &[Face], word: &Run, words: &[Run]) -> bool {
    let (face, first) = (&faces[word.face], word.marks[0]);
    if word.marks.len() > 1 || first.shape(face).twins.is_empty() {
        return false;
    }
    let is_near = |it: &&Run| {
        it.top.abs_diff(word.top) <= 2 * face.cell_height + 2
            && it.marks[0].left.abs_diff(first.left) <= 6 * face.pitch
    };
    let vote = |it: &Run| match it.marks[0].shape(&faces[it.face]) {
        shape if !is_telling(shape) => 0,
        shape if shape.sign.is_ascii_digit() && it.top == word.top => -2,
        shape => i32::from(it.marks.len() == 1 && shape.sign.is_alphabetic()),
    };
    words.iter().filter(is_near).map(vote).sum::<i32>() >= 2
}

/// The character at one place of a word. `is_among_letters` says that the word is no number.
pub(crate) fn sign(face: &Face, word: &[Mark], at: usize, is_among_letters: bool) -> char {
    let shape = word[at].shape(face);
    if shape.twins.is_empty() {
        return shape.sign;
    }
    let signs = || [shape.sign].into_iter().chain(shape.twins.iter().copied());
    let kind = |it: char| (it.is_ascii_digit(), it.is_uppercase(), it.is_lowercase());
    let like = |other: char| signs().find(|it| kind(*it) == kind(other));
    let (capital, figure) = (like('A'), like('0'));
    let sign_at = |at: usize| word.get(at).map_or(' ', |it| it.shape(face).sign);
    // The nearest that tells, within the run of letters and figures.
    let nearest = |places: &mut dyn Iterator<Item = usize>| {
        let mut inside = places.take_while(|&it| sign_at(it).is_alphanumeric());
        inside.find(|&it| is_telling(word[it].shape(face))).map(sign_at)
    };
    let (before, after) = (nearest(&mut (0..at).rev()), nearest(&mut (at..word.len())));
    let is_first = !sign_at(at.wrapping_sub(1)).is_alphanumeric();
    let is_single = is_first && !sign_at(at + 1).is_alphanumeric();
    let is_tied = |tie: usize, other: usize| {
        ")/'".contains(sign_at(tie))
            && sign_at(other).is_alphabetic()
            && word[other].shape != word[at].shape
    };
    let chosen = match (before, after) {
        // No word starts with an l and a consonant.
        (None, Some(next)) if is_first && next.is_lowercase() && !"aeiouy".contains(next) => {
            capital
        }
        (Some(last), _) if last.is_ascii_digit() => figure,
        // As in "All".
        (Some(_), None)
            if at < 3
                && word.len() > 2
                && word[1].shape == word[2].shape
                && signs().any(|it| it == 'l') =>
        {
            Some('l')
        }
        (None, None)
            if capital == Some('I')
                && word.iter().all(|it| it.shape == word[at].shape || is_single) =>
        {
            capital
        }
        // As in "(O)pen" and "I/O".
        (None, None)
            if is_single
                && (is_among_letters
                    || is_tied(at + 1, at + 2)
                    || is_tied(at.wrapping_sub(1), at.wrapping_sub(2))) =>
        {
            capital
        }
        (None, None) => figure,
        _ => after.and_then(like).or(before.and_then(like)),
    };
    chosen.or(capital).unwrap_or(shape.sign)
}
