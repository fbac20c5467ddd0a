//! When to search for a font, and which of those that were found to read with.

use std::sync::Arc;

use super::Reader;
use crate::face::Face;
use crate::font::Font;
use crate::library::{self, MOST_PARTS};
use crate::run::{self, Run};
use crate::screen::LINES;
use crate::style::Style;
use crate::writing::Writing;
use crate::{choice, keep_last};

/// The most faces that are read with, beside those of named fonts.
const KEPT_FACES: usize = 10;
/// A search in vain is paid off by this many reads, and only so many may be owed.
const SEARCH_COST: usize = 40;
const MOST_OWED: usize = 8 * SEARCH_COST;
const KEPT_SHAPES: usize = 4096;

impl Reader {
    fn is_new(&self, writing: &Writing) -> bool {
        let new =
            writing.shapes.iter().filter(|it| self.searched_shapes.binary_search(&it.1).is_err());
        new.count() > usize::from(!writing.is_begun)
    }

    /// Whether the last screen has unread shapes that look like writing, and that were not searched
    /// for in vain already.
    pub fn wants_search(&self) -> bool {
        self.owed < MOST_OWED && self.unread.iter().any(|it| self.is_new(it))
    }

    /// Finds fonts for the last screen. `memory` is all of RAM, and each disk is its sectors or
    /// blocks in order. A disk is searched only once.
    pub fn search(&mut self, memory: &[u8], disks: &[&[u8]]) {
        self.read_lines(&[false; LINES]);
        let before = letters(self.chosen.iter());
        // A font that is being learned was looked for before.
        let is_begun = |writing: &Writing| {
            self.unread.iter().any(|it| it.is_begun && it.top.abs_diff(writing.top) < 4)
        };
        if !self.unread.iter().all(is_begun) {
            self.library.search_memory(memory);
            self.adopt([&self.named[..], &self.library.fonts].concat());
        }
        self.search_disks(disks);
        // What is learned from one line can show where more of it is.
        if self.named.is_empty() && self.learn() {
            self.learn();
        }
        if letters(self.chosen.iter()) <= before {
            self.owed = (self.owed + SEARCH_COST).min(MOST_OWED + SEARCH_COST);
        }
        if self.searched_shapes.len() > KEPT_SHAPES {
            self.searched_shapes.clear();
        }
        self.searched_shapes.extend(self.unread.iter().flat_map(|it| &it.shapes).map(|it| it.1));
        self.searched_shapes.sort_unstable();
        self.searched_shapes.dedup();
    }

    /// Says whether it has learned something.
    fn learn(&mut self) -> bool {
        let Some(dots) = &self.dots else { return false };
        let is_exact = |it: &&Run| {
            !self.faces[it.face].is_learned() && choice::is_sure(&self.faces[it.face], it)
        };
        let exact: Vec<_> = self.chosen.iter().filter(is_exact).cloned().collect();
        let is_read = |x: usize, y: usize| {
            choice::spans(&self.faces, &exact, y..y + 4).any(|it| it.contains(&x))
        };
        let new: Vec<_> = self.unread.iter().filter(|it| self.is_new(it)).cloned().collect();
        let has_learned = self.learner.study(dots, &new, &is_read);
        if has_learned {
            self.faces.retain(|it| !it.is_learned());
            self.faces.extend(self.learner.fonts().filter_map(|it| Face::new(it, Style::Plain)));
            self.read_again();
        }
        has_learned
    }

    fn search_disks(&mut self, disks: &[&[u8]]) {
        let mut left = MOST_PARTS;
        for (disk, part) in
            disks.iter().flat_map(|disk| library::parts(disk).map(move |it| (disk, it)))
        {
            if self.unread.is_empty() || left == 0 {
                break;
            }
            if let Some(new) = self.library.search_part(disk, part) {
                self.adopt(new);
                left -= 1;
            }
        }
    }

    fn read_again(&mut self) {
        self.lines.clear();
        self.read_lines(&[true; LINES]);
    }

    /// Reads from now on with those styles of the fonts that make sense of the unread writing.
    fn adopt(&mut self, fonts: Vec<Arc<Font>>) {
        for style in Style::ALL {
            if self.unread.is_empty() {
                break;
            }
            let is_new = |font: &&Arc<Font>| {
                !self.faces.iter().any(|it| it.style == style && Arc::ptr_eq(&it.font, font))
            };
            let mut faces: Vec<_> =
                fonts.iter().filter(is_new).filter_map(|it| Face::new(it, style)).collect();
            loop {
                let gains: Vec<_> = faces.iter().map(|it| self.gain(it)).collect();
                let best = gains.iter().copied().max().filter(|it| *it > 0);
                let Some(best) = gains.iter().position(|it| Some(*it) == best) else { break };
                self.add(faces.remove(best));
                // Those that added nothing before will add nothing now.
                let mut gains = gains.iter().enumerate().filter(|it| it.0 != best);
                faces.retain(|_| gains.next().is_some_and(|it| *it.1 > 0));
            }
        }
    }

    /// The number of letters that this face would add to the page, if it is surely on the screen.
    fn gain(&mut self, face: &Face) -> usize {
        let Some(dots) = &self.dots else { return 0 };
        let (mut finder, mut runs) = (run::Finder::default(), Vec::new());
        let is_near = |top: &usize| {
            self.unread.iter().any(|it| it.top.abs_diff(*top) <= 3 || top % 8 == face.ascent % 8)
        };
        for top in (0..self.lines.len()).filter(is_near) {
            finder.find(dots, top, [(self.faces.len(), face)].into_iter(), &mut runs);
        }
        if !choice::is_shown(face, runs.iter()) {
            return 0;
        }
        self.faces.push(face.clone());
        let all = self.lines.iter().flat_map(|it| &it.0).chain(&runs);
        let chosen = choice::text(&self.faces, dots, all, &mut Vec::new());
        self.faces.pop();
        let is_used =
            choice::is_shown(face, chosen.iter().filter(|it| it.face == self.faces.len()));
        let is_exact = |it: &&Run| self.faces.get(it.face).is_none_or(|it| !it.is_learned());
        let exact = |runs: &[Run]| letters(runs.iter().filter(is_exact));
        if is_used { exact(&chosen).saturating_sub(exact(&self.chosen)) } else { 0 }
    }

    fn add(&mut self, face: Face) {
        let (mut used, mut others) = (Vec::new(), Vec::new());
        for (face, index) in self.faces.drain(self.named_faces..).zip(self.named_faces..) {
            let is_used = self.chosen.iter().any(|it| it.face == index);
            if is_used { used.push(face) } else { others.push(face) }
        }
        others.extend(used.into_iter().chain([face]));
        keep_last(&mut others, KEPT_FACES);
        self.faces.extend(others);
        self.read_again();
    }
}

fn letters<'a>(runs: impl Iterator<Item = &'a Run>) -> usize {
    runs.map(|it| it.marks.len()).sum()
}
