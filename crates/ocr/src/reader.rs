//! Keeps the fonts, and what was read from the last screen.

use std::sync::Arc;

use crate::dots::{ABOVE, Dots};
use crate::face::Face;
use crate::font::Font;
use crate::learning::Learner;
use crate::library::{self, Library, MOST_PARTS};
use crate::page::Page;
use crate::run::{self, Run};
use crate::screen::{LINES, Screen};
use crate::style::Style;
use crate::writing::{self, Writing};
use crate::{choice, compose, keep_last, overlaid};

/// The most faces that are read with, beside those of named fonts.
const KEPT_FACES: usize = 10;
/// A search in vain is paid off by this many reads, and only so many may be owed.
const SEARCH_COST: usize = 40;
const MOST_OWED: usize = 8 * SEARCH_COST;

/// Reads one screen after another. The results depend only on the calls that were made.
#[derive(Clone, Default)]
pub struct Reader {
    named: Vec<Arc<Font>>,
    library: Library,
    /// Those of the named fonts, and then the others, the most recently used last.
    faces: Vec<Face>,
    named_faces: usize,
    learner: Learner,
    /// The hashes of the shapes that were searched for, in order.
    searched_shapes: Vec<u16>,
    owed: usize,
    dots: Option<Dots>,
    /// What has its top on each line. It is empty when all must be read again.
    lines: Vec<(Vec<Run>, Vec<Writing>)>,
    chosen: Vec<Run>,
    unread: Vec<Writing>,
    page: Page,
}

impl Reader {
    /// Sets the fonts that a known game names.
    pub fn set_fonts(&mut self, fonts: Vec<Font>) {
        self.named = fonts.into_iter().map(Arc::new).collect();
        let faces: Vec<_> =
            self.named.iter().filter_map(|it| Face::new(it, Style::Plain)).collect();
        let earlier = std::mem::replace(&mut self.named_faces, faces.len());
        self.faces.splice(..earlier, faces);
        self.faces.retain(|it| self.named.is_empty() || !it.is_learned());
        self.searched_shapes.clear();
        self.lines.clear();
    }

    /// Reads with the fonts that were named or found so far.
    pub fn read(&mut self, screen: &Screen) -> &Page {
        if self.dots.as_ref().is_some_and(|it| !it.fits(screen)) {
            self.dots = None;
            self.lines.clear();
        }
        let dots = self.dots.get_or_insert_with(|| Dots::blank_like(screen));
        let is_same = dots.screen == *screen;
        // A screen that stands still is being read by the player.
        self.owed = self.owed.saturating_sub(if is_same { 4 } else { 1 });
        if !is_same || self.lines.is_empty() {
            let changed = dots.update(screen);
            self.read_lines(&changed);
        }
        &self.page
    }

    fn read_lines(&mut self, changed: &[bool; LINES]) {
        let Some(dots) = &self.dots else { return };
        let changed = if self.lines.is_empty() { &[true; LINES] } else { changed };
        self.lines.resize(dots.screen.rows.len(), Default::default());
        let heights = self.faces.iter().map(|it| it.cell_height.max(it.height) + 1);
        let reach = heights.fold(writing::HEIGHT, usize::max);
        let mut finder = run::Finder::default();
        let mut faces: Vec<_> = self.faces.iter().enumerate().collect();
        faces.sort_by_key(|it| it.1.height);
        for (top, (runs, writing)) in self.lines.iter_mut().enumerate() {
            if changed[top.saturating_sub(ABOVE)..(top + reach).min(LINES)].contains(&true) {
                runs.clear();
                finder.find(dots, top, faces.iter().copied(), runs);
                for (index, face) in self.faces[..self.named_faces].iter().enumerate() {
                    overlaid::find((index, face), dots, top, runs);
                }
                writing.clear();
                writing::find(dots, top, writing);
            }
        }
        self.unread.clear();
        let runs = self.lines.iter().flat_map(|it| &it.0);
        self.chosen = choice::text(&self.faces, dots, runs, &mut self.unread);
        self.page = compose::page(&self.faces, &self.chosen, 560 / dots.screen.width);
        for writing in self.lines.iter().flat_map(|it| &it.1) {
            let read: Vec<_> =
                choice::spans(&self.faces, &self.chosen, writing.top..writing.top + 4).collect();
            let is_unread = |(x, _): &&(usize, u16)| !read.iter().any(|it| it.contains(x));
            let shapes: Vec<_> = writing.shapes.iter().filter(is_unread).copied().collect();
            if shapes.len() >= writing::FEWEST {
                self.unread.push(Writing { shapes, span: writing.span.clone(), ..*writing });
            }
        }
    }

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
        let letters = letters(&self.chosen);
        // A font that is being learned was looked for before.
        let is_begun = |writing: &Writing| {
            self.unread.iter().any(|it| it.is_begun && it.top.abs_diff(writing.top) < 4)
        };
        if !self.unread.iter().all(is_begun) {
            self.library.search_memory(memory);
            self.adopt([&self.named[..], &self.library.fonts].concat());
        }
        self.search_disks(disks);
        self.learn(letters);
    }

    fn learn(&mut self, letters: usize) {
        // What is learned from one line can show where more of it is.
        for _ in 0..if self.named.is_empty() { 2 } else { 0 } {
            let exact: Vec<_> = self
                .chosen
                .iter()
                .filter(|it| {
                    !self.faces[it.face].is_learned() && choice::is_sure(&self.faces[it.face], it)
                })
                .cloned()
                .collect();
            let new: Vec<_> = self.unread.iter().filter(|it| self.is_new(it)).cloned().collect();
            let is_read = |x: usize, y: usize| {
                choice::spans(&self.faces, &exact, y..y + 4).any(|it| it.contains(&x))
            };
            if self.dots.as_ref().is_some_and(|dots| self.learner.study(dots, &new, &is_read)) {
                self.faces.retain(|it| !it.is_learned());
                self.faces
                    .extend(self.learner.fonts().filter_map(|it| Face::new(it, Style::Plain)));
                self.read_again();
            } else {
                break;
            }
        }
        if self::letters(&self.chosen) <= letters {
            self.owed = (self.owed + SEARCH_COST).min(MOST_OWED + SEARCH_COST);
        }
        if self.searched_shapes.len() > 4096 {
            self.searched_shapes.clear();
        }
        self.searched_shapes.extend(self.unread.iter().flat_map(|it| &it.shapes).map(|it| it.1));
        self.searched_shapes.sort_unstable();
        self.searched_shapes.dedup();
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
        let exact =
            |runs: &[Run]| runs.iter().filter(is_exact).map(|it| it.marks.len()).sum::<usize>();
        if is_used { exact(&chosen).saturating_sub(exact(&self.chosen)) } else { 0 }
    }

    fn add(&mut self, face: Face) {
        let (mut used, mut others) = (Vec::new(), Vec::new());
        for (face, index) in self.faces.drain(self.named_faces..).zip(self.named_faces..) {
            if self.chosen.iter().any(|it| it.face == index) { &mut used } else { &mut others }
                .push(face);
        }
        others.extend(used.into_iter().chain([face]));
        keep_last(&mut others, KEPT_FACES);
        self.faces.extend(others);
        self.read_again();
    }
}

fn letters(runs: &[Run]) -> usize {
    runs.iter().map(|it| it.marks.len()).sum()
}
