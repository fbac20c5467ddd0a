//! Follows one face along one band.

use crate::dots::{Band, Dots, Paper};
use crate::face::{Face, Shape};
use crate::spacing;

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
    /// There is bare paper right above it or right below it.
    pub is_clear: bool,
    /// Each mark fills a cell of the text screen.
    pub is_whole: bool,
}

/// Holds the room that looking for runs needs.
#[derive(Default)]
pub(crate) struct Finder {
    starts: [Vec<usize>; 4],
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
        let mut last = None;
        for (index, face) in faces {
            let kind = (face.height, face.is_on_grid(top, 0));
            if last.replace(kind) != Some(kind) {
                dots.starts(top..top + face.height, kind.1, &mut self.starts);
            }
            for (paper, starts) in
                Paper::ALL.into_iter().zip(&self.starts).filter(|it| !it.1.is_empty())
            {
                follow((index, face), &dots.band(top, paper), starts, &mut self.marks, runs);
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
        if start < done || !face.may_start(band, start) {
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
        let fills = |it: &Mark| face.fills_cell(it.shape(face), band, it.x);
        if marks.iter().all(|it| it.shape(face).evidence() == 0 && !fills(it)) {
            continue;
        }
        for marks in spacing::parted(face, marks) {
            let evidence = evidence(face, &marks);
            let is_alone = is_alone(face, band, &marks);
            let is_clear =
                [face.body << 1, face.body >> 1].iter().any(|it| is_only(face, band, &marks, *it));
            let is_whole = marks.iter().all(fills);
            runs.push(Run {
                face: index,
                top: band.top,
                paper: band.paper,
                marks,
                evidence,
                is_alone,
                is_clear,
                is_whole,
            });
        }
    }
}

impl Run {
    /// The columns from its first ink to its last.
    pub fn span(&self, face: &Face) -> std::ops::Range<usize> {
        self.marks[0].x..self.marks[self.marks.len() - 1].end(face)
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        self.marks[0].left..self.marks[self.marks.len() - 1].right
    }

    pub fn with(&self, marks: &[Mark]) -> Self {
        Self { marks: marks.to_vec(), ..*self }
    }

    pub fn words(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.chunk_by(|_, next| !next.follows_space)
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

pub(crate) fn evidence(face: &Face, marks: &[Mark]) -> usize {
    let is_first =
        |(at, mark): &(usize, &Mark)| marks[..*at].iter().all(|it| it.shape != mark.shape);
    marks.iter().enumerate().filter(is_first).map(|(_, it)| it.shape(face).evidence()).sum()
}

fn is_alone(face: &Face, band: &Band<'_>, marks: &[Mark]) -> bool {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return false };
    let around = face.body | face.body << 1 | face.body >> 1;
    let is_bare = |x| band.ink(x) & around == 0;
    (first.x.saturating_sub(3)..first.x).chain(last.end(face)..last.end(face) + 3).all(is_bare)
        && is_only(face, band, marks, around)
}

/// Whether the marks have only their own ink in these rows.
fn is_only(face: &Face, band: &Band<'_>, marks: &[Mark], rows: u32) -> bool {
    let mut columns = marks.iter().flat_map(|it| it.shape(face).columns.iter().zip(it.x..));
    columns.all(|(column, x)| (band.ink(x) ^ column) & rows == 0)
}
