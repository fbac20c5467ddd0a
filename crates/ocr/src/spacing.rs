//! Tells the spaces from the gaps between letters.

use crate::face::Face;
use crate::font::usual;
use crate::run::Mark;

/// Gives the marks their cells and spaces, and parts them at wider gaps.
pub(crate) fn parted(face: &Face, marks: &[Mark]) -> Vec<Vec<Mark>> {
    // A piece of a picture next to the text can look like a dot or a bar.
    let is_sure = |it: &Mark| !it.shape(face).is_plain();
    let first = marks.iter().position(is_sure).unwrap_or(0);
    let inner = &marks[first..=marks.iter().rposition(is_sure).unwrap_or(marks.len() - 1)];
    let steps = || inner.windows(2).map(|it| it[1].left.saturating_sub(it[0].left));
    if face.is_learned() {
        return if face.is_fixed {
            on_grid(marks.iter(), face.pitch)
        } else {
            proportional(face, marks)
        };
    }
    // A colour can hide a letter's first column.
    let slack = usize::from(face.is_coloured);
    let is_multiple = |dots: usize, pitch: usize| (dots + slack) % pitch <= 2 * slack;
    let is_on = |pitch: usize, mark: &Mark| is_multiple(mark.left.abs_diff(inner[0].left), pitch);
    // A few letters of a proportional font may be evenly spaced by chance.
    let is_close = marks.windows(2).all(|it| it[1].x - it[0].end(face) <= 2);
    let is_pitch = |&pitch: &usize| {
        steps().all(|it| it > slack)
            && inner.iter().all(|it| is_on(pitch, it))
            && (inner.len() > 4 || !is_close || marks.iter().all(|it| is_on(pitch, it)))
    };
    let widest = marks.iter().fold(0, |widest, it| it.shape(face).columns.len().max(widest));
    let other = steps()
        .min()
        .filter(|&it| inner.len() > 3 && (widest.max(3)..2 * face.pitch).contains(&it));
    if let Some(pitch) =
        Some(face.pitch).filter(|_| face.is_fixed).filter(is_pitch).or(other.filter(is_pitch))
    {
        return on_grid(marks.iter().filter(|it| is_on(pitch, it)), pitch);
    }
    // Cells of one width may still have spaces of another.
    let is_even = |&pitch: &usize| {
        inner.len() > 4
            && steps().all(|it| it == pitch || it > pitch + 1)
            && 2 * steps().filter(|it| *it == pitch).count() > inner.len()
    };
    other
        .filter(is_even)
        .filter(|_| face.is_fixed)
        .map_or_else(|| proportional(face, marks), |pitch| in_cells(marks.iter(), pitch, 2))
}

pub(crate) fn on_grid<'a>(marks: impl Iterator<Item = &'a Mark>, pitch: usize) -> Vec<Vec<Mark>> {
    in_cells(marks, pitch, pitch / 2 + 1)
}

/// A gap between cells is a space if it is `space` wide.
fn in_cells<'a>(
    marks: impl Iterator<Item = &'a Mark>,
    pitch: usize,
    space: usize,
) -> Vec<Vec<Mark>> {
    let mut runs: Vec<Vec<Mark>> = Vec::new();
    for mark in marks {
        let mark = Mark { right: mark.left + pitch, ..*mark };
        let gap = runs.last().and_then(|it| it.last()).map(|it| mark.left.saturating_sub(it.right));
        match (gap, runs.last_mut()) {
            (Some(gap), Some(run)) if 2 * gap <= 3 * pitch => {
                run.push(Mark { follows_space: gap >= space, ..mark })
            }
            _ => runs.push(vec![mark]),
        }
    }
    runs
}

/// The usual gap between letters, and the least that is a space. `width` is that of a letter.
pub(crate) fn gap_and_space(
    gaps: impl ExactSizeIterator<Item = usize>,
    width: usize,
) -> (usize, usize) {
    // In a short line, most gaps may be spaces.
    let most = if gaps.len() > 3 { width } else { 2 * width / 3 };
    let between = usual(gaps.filter(|it| *it <= most)).unwrap_or(1);
    (between, between + (width / 3).max(between / 2 + 1).max(2))
}

fn proportional(face: &Face, marks: &[Mark]) -> Vec<Vec<Mark>> {
    let (between, space) =
        gap_and_space(marks.windows(2).map(|it| it[1].x - it[0].end(face)), face.width);
    let mut runs: Vec<Vec<Mark>> = Vec::new();
    for mark in marks {
        let mut mark = Mark { left: mark.x, right: mark.end(face) + between, ..*mark };
        let Some((run, last)) = runs.last_mut().and_then(|it| it.pop().map(|last| (it, last)))
        else {
            runs.push(vec![mark]);
            continue;
        };
        let gap = mark.x - last.end(face);
        // Punctuation and figures often have margins of their own.
        let has_margin = [last, mark]
            .map(|it| it.shape(face))
            .iter()
            .any(|it| !it.sign.is_alphabetic() && it.columns.len() < face.width);
        mark.follows_space = gap >= space + usize::from(has_margin);
        run.push(Mark { right: if mark.follows_space { last.right } else { mark.left }, ..last });
        if gap > 2 * (face.width + between) {
            runs.push(vec![Mark { follows_space: false, ..mark }]);
        } else {
            run.push(mark);
        }
    }
    runs
}
