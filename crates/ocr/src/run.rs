//! Follows one face along one band, and puts the spaces between its letters.

use crate::dots::{Band, Dots, Paper};
use crate::face::{Face, Shape};
use crate::font::usual;

/// A shape of a face, at the column where its ink starts.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub shape: usize,
    pub x: usize,
    /// Its cell.
    pub left: usize,
    pub right: usize,
    pub follows_space: bool,
}

/// Letters of one face with no more than a space between them.
#[derive(Clone)]
pub(crate) struct Run {
    pub face: usize,
    pub top: usize,
    pub paper: Paper,
    pub marks: Vec<Mark>,
    /// The sum over its different shapes.
    pub evidence: usize,
    /// Nothing else comes near it.
    pub is_alone: bool,
}

/// Holds the room that looking for runs needs.
#[derive(Default)]
pub(crate) struct Finder {
    starts: Vec<usize>,
    marks: Vec<Mark>,
}

impl Finder {
    /// Adds the runs that have their top on this line. Each face comes with its number.
    pub fn find<'a>(
        &mut self,
        dots: &Dots,
        top: usize,
        faces: impl Iterator<Item = (usize, &'a Face)>,
        runs: &mut Vec<Run>,
    ) {
        for (index, face) in faces {
            let Some(profile) = dots.profile(top, face.height) else { continue };
            for paper in Paper::ALL {
                profile.starts(paper, top % 8 == face.ascent % 8, &mut self.starts);
                follow((index, face), &dots.band(top, paper), &self.starts, &mut self.marks, runs);
            }
        }
    }
}

/// Adds the runs that start at some of `starts`.
fn follow(
    (index, face): (usize, &Face),
    band: &Band<'_>,
    starts: &[usize],
    marks: &mut Vec<Mark>,
    runs: &mut Vec<Run>,
) {
    let mut done = 0;
    for &start in starts {
        if start < done || face.starting(band.ink(start), band.ink(start + 1)).is_empty() {
            continue;
        }
        marks.clear();
        let mut x = start;
        while let Some(shape) = face.shape_at(band, x) {
            let found = &face.shapes[shape];
            let left = x.saturating_sub(found.left);
            marks.push(Mark { shape, x, left, right: left + found.cell, follows_space: false });
            done = x + found.columns.len();
            let Some(next) = (done..done + 3 * face.pitch).find(|&x| band.ink(x) & face.body != 0)
            else {
                break;
            };
            x = next;
        }
        if marks.iter().all(|it| face.shapes[it.shape].evidence() == 0) {
            continue;
        }
        for marks in spaced(face, marks) {
            let evidence = evidence(face, &marks);
            let is_alone = is_alone(face, band, &marks);
            runs.push(Run {
                face: index,
                top: band.top,
                paper: band.paper,
                marks,
                evidence,
                is_alone,
            });
        }
    }
}

impl Mark {
    pub fn shape<'a>(&self, face: &'a Face) -> &'a Shape {
        &face.shapes[self.shape]
    }

    /// The column after its ink.
    pub fn end(&self, face: &Face) -> usize {
        self.x + self.shape(face).columns.len()
    }
}

fn evidence(face: &Face, marks: &[Mark]) -> usize {
    let is_first =
        |(at, mark): &(usize, &Mark)| marks[..*at].iter().all(|it| it.shape != mark.shape);
    marks.iter().enumerate().filter(is_first).map(|(_, it)| it.shape(face).evidence()).sum()
}

fn is_alone(face: &Face, band: &Band<'_>, marks: &[Mark]) -> bool {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return false };
    let around = face.body | face.body << 1 | face.body >> 1;
    let is_bare = |x| band.ink(x) & around == 0;
    let is_only = |mark: &Mark| {
        let mut columns = mark.shape(face).columns.iter().zip(mark.x..);
        columns.all(|(column, x)| (band.ink(x) ^ column) & around == 0)
    };
    (first.x.saturating_sub(3)..first.x).chain(last.end(face)..last.end(face) + 3).all(is_bare)
        && marks.iter().all(is_only)
}

/// Gives the marks their cells and spaces, and parts them at wider gaps.
fn spaced(face: &Face, marks: &[Mark]) -> Vec<Vec<Mark>> {
    // A piece of a picture next to the text can look like a dot or a bar.
    let is_sure = |it: &Mark| !it.shape(face).is_plain();
    let first = marks.iter().position(is_sure).unwrap_or(0);
    let last = marks.iter().rposition(is_sure).unwrap_or(marks.len() - 1);
    let inner = &marks[first..=last];
    let steps = || inner.windows(2).map(|it| it[1].left.saturating_sub(it[0].left));
    let is_pitch = |pitch: &usize| *pitch > 2 && steps().all(|it| it > 0 && it % pitch == 0);
    let is_fixed = marks.iter().all(|it| it.shape(face).cell == face.pitch);
    let other = steps().min().filter(|&it| inner.len() > 3 && it < 2 * face.pitch);
    let pitch = Some(face.pitch).filter(|_| is_fixed).filter(is_pitch).or(other.filter(is_pitch));
    let is_on = |pitch: usize, mark: &Mark| mark.left.abs_diff(inner[0].left) % pitch == 0;
    // A few letters of a proportional font may be evenly spaced by chance.
    let is_close = |it: &[Mark]| it[1].x - it[0].end(face) <= 2;
    let pitch = pitch.filter(|&pitch| {
        inner.len() > 4
            || marks.iter().all(|it| is_on(pitch, it))
            || !marks.windows(2).all(is_close)
    });
    match pitch {
        Some(pitch) => on_grid(marks.iter().filter(|it| is_on(pitch, it)), pitch),
        None => proportional(face, marks),
    }
}

fn on_grid<'a>(marks: impl Iterator<Item = &'a Mark>, pitch: usize) -> Vec<Vec<Mark>> {
    let mut runs: Vec<Vec<Mark>> = Vec::new();
    for mark in marks {
        let mark = Mark { right: mark.left + pitch, ..*mark };
        let gap = runs.last().and_then(|it| it.last()).map(|it| mark.left.saturating_sub(it.right));
        match (gap, runs.last_mut()) {
            (Some(gap), Some(run)) if gap <= pitch => {
                run.push(Mark { follows_space: gap > 0, ..mark })
            }
            _ => runs.push(vec![mark]),
        }
    }
    runs
}

fn proportional(face: &Face, marks: &[Mark]) -> Vec<Vec<Mark>> {
    let gaps = marks.windows(2).map(|it| it[1].x - it[0].end(face));
    let width = face.width;
    let between = usual(gaps.filter(|it| 3 * it <= 2 * width)).unwrap_or(1);
    let space = between + (width / 3).max(2);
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
        let margins = [last, mark].map(|it| it.shape(face)).into_iter();
        let margins = margins.filter(|it| !it.sign.is_alphabetic() && it.columns.len() < width);
        let is_space = gap >= space + margins.count().min(1);
        run.push(Mark { right: if is_space { last.right } else { mark.left }, ..last });
        if gap > 2 * (width + between) {
            runs.push(vec![mark]);
        } else {
            mark.follows_space = is_space;
            run.push(mark);
        }
    }
    runs
}
