//! Leaves out the words that have unknown letters.
//!
//! Pieces of words come from a font that shares some letters with a known one, and from a font that
//! is not yet learned in full. An arrow or a cursor beside a word does no harm.

use crate::choice::is_sure;
use crate::dots::{Band, Dots};
use crate::face::Face;
use crate::run::{Mark, Run};
use crate::writing::Writing;
use crate::{learning, twins};

/// An unknown shape of the size of a letter, by its nearest and farthest columns.
#[derive(Clone, Copy)]
struct Stranger {
    near: usize,
    far: usize,
    /// No space parts it from the run.
    is_close: bool,
    /// It is wide and near enough to be the first letter of the word, and no edge of a picture.
    is_initial: bool,
    hash: u16,
}

/// The whole words of the runs, each as a run. What a learned font has yet to learn is added to `unread`.
pub(crate) fn remove(
    faces: &[Face],
    dots: &Dots,
    runs: &[Run],
    unread: &mut Vec<Writing>,
) -> Vec<Run> {
    let neighbours = |run: &Run| {
        let (face, band) = (&faces[run.face], dots.band(run.top, run.paper));
        let is_free = |it: &Stranger| {
            face.is_learned() && it.is_close
                || !runs.iter().any(|other| {
                    other.top.abs_diff(run.top) < face.height && other.cells().contains(&it.near)
                })
        };
        let span = run.span(face);
        [(span.start, -1), (span.end - 1, 1)]
            .map(|(x, way)| stranger(face, &band, x, way).filter(is_free))
    };
    let neighbours: Vec<_> = runs.iter().map(neighbours).collect();
    let is_trusted = |face: usize| {
        let own = || runs.iter().zip(&neighbours).filter(|it| it.0.face == face);
        let known = count_different(own().flat_map(|it| &it.0.marks).map(|it| it.shape));
        let close = own().flat_map(|it| it.1.iter().flatten()).filter(|it| it.is_close);
        4 * count_different(close.map(|it| it.hash.into())) <= known + 4
    };
    let is_trusted: Vec<_> = (0..faces.len()).map(is_trusted).collect();
    let is_letter = |run: &Run, side: usize| {
        run.marks[side * (run.marks.len() - 1)].shape(&faces[run.face]).sign.is_alphabetic()
    };
    let beside = |side: usize| {
        let runs = runs.iter().zip(&neighbours).filter(move |it| is_letter(it.0, side));
        runs.filter_map(move |(run, strangers)| {
            Some((run.top, strangers[side].filter(|it| it.is_close)?))
        })
    };
    // A stranger that has letters on both sides is a letter, wherever else it stands.
    let is_inside = |(top, it): &(usize, Stranger)| {
        beside(1).any(|other| other.0 == *top && other.1.near == it.far)
    };
    let in_words: Vec<_> = beside(0).filter(is_inside).map(|it| it.1.hash).collect();
    let mut whole: Vec<Run> = Vec::new();
    for (run, strangers) in runs.iter().zip(&neighbours) {
        let face = &faces[run.face];
        let close = strangers.map(|it| it.filter(|it| it.is_close));
        let is_broken = |side: usize| {
            close[side].is_some_and(|it| {
                face.is_learned()
                    || is_letter(run, side) && in_words.contains(&it.hash)
                    || side == 0 && it.is_initial && run.marks[0].shape(face).sign.is_lowercase()
            })
        };
        let is_doubtful = |word: &[Mark]| {
            face.is_learned() && {
                let signs: Option<Vec<_>> = (0..word.len())
                    .map(|at| u8::try_from(twins::sign(face, word, at, false)).ok())
                    .collect();
                !signs.is_some_and(|it| learning::is_plausible(&it))
            }
        };
        if face.is_learned() && is_sure(face, run) {
            let hash = |word: &[Mark]| {
                word.iter().fold(0, |hash: u16, it| {
                    hash.wrapping_mul(251).wrapping_add(it.shape(face).hash())
                })
            };
            let hashes = run.words().filter(|it| is_doubtful(it)).map(hash);
            let shapes: Vec<_> = hashes
                .chain(strangers.iter().flatten().map(|it| it.hash))
                .map(|it| (0, it))
                .collect();
            if !shapes.is_empty() {
                unread.push(Writing {
                    top: run.top,
                    paper: run.paper,
                    span: run.span(face),
                    shapes,
                    is_begun: true,
                });
            }
        }
        if !is_trusted[run.face]
            && (close.iter().any(Option::is_some) || !is_sure(face, run) && !run.is_whole)
        {
            continue;
        }
        // A small picture between two words can look like a quotation mark.
        let is_stray =
            |word: &[Mark]| word.len() == 1 && word[0].shape(face).sign == '"' && !run.is_whole;
        let is_pattern = |word: &[Mark]| {
            let sign = word[0].shape(face).sign;
            word.len() > if sign.is_lowercase() { 3 } else { 16 }
                && sign.is_alphabetic()
                && word.iter().all(|it| it.shape == word[0].shape)
        };
        let last = run.words().count() - 1;
        let is_kept = |&(at, word): &(usize, _)| {
            !(at == 0 && is_broken(0)
                || at == last && is_broken(1)
                || is_doubtful(word)
                || is_stray(word)
                || is_pattern(word))
        };
        whole.extend(run.words().enumerate().filter(is_kept).map(|it| run.with(it.1)));
    }
    whole
}

fn count_different(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.dedup();
    values.len()
}

/// The one that is next to column `x`.
fn stranger(face: &Face, band: &Band<'_>, x: usize, way: isize) -> Option<Stranger> {
    let step = |from: usize, count: usize| from.wrapping_add_signed(way * count as isize);
    let is_inked = |x: usize| band.ink(x) & face.body != 0;
    let distance = (1..=3 * face.pitch).find(|&it| is_inked(step(x, it)))?;
    let near = step(x, distance);
    let is_gap =
        |at: &usize| (0..=usize::from(face.is_coloured)).all(|it| !is_inked(step(near, at + it)));
    let width = (1..3 * face.pitch).find(is_gap).or(face.is_learned().then_some(3 * face.pitch))?;
    let columns = || (0..width).map(|it| band.ink(step(near, it)));
    let used = columns().fold(0, |used, it| used | it);
    let beyond = (face.body << 1 | face.body >> 1) & !face.body;
    let is_frame = if face.is_learned() { band.ink(near) } else { used } & beyond == beyond;
    let is_cursor = 4 * width > 3 * face.width && columns().all(|it| it & face.body == face.body);
    // A table has all the small signs that its font has.
    let is_large = face.is_learned() || 2 * (used & face.body).count_ones() as usize > face.height;
    let stranger = Stranger {
        near,
        far: step(near, width - 1),
        is_close: distance <= face.pitch * 2 / 3 + 1,
        is_initial: width > 1 && distance <= face.width / 2 + 1,
        hash: crate::face::hash(columns().map(|it| it & face.body)),
    };
    (is_large && !is_cursor && !is_frame).then_some(stranger)
}
