//! Keeps the fonts, and what was read from the last screen.

use std::sync::Arc;

use crate::dots::{ABOVE, Dots};
use crate::face::Face;
use crate::font::Font;
use crate::page::Page;
use crate::run::{self, Run};
use crate::screen::{LINES, Screen};
use crate::style::Style;
use crate::writing::{self, Writing};
use crate::{choice, compose, finding};

/// The most fonts that are kept from searches, and the most faces of them that are read with.
const KEPT_FONTS: usize = 24;
const KEPT_FACES: usize = 8;
/// A search in vain is paid off by this many reads, and only so many may be owed.
const SEARCH_COST: usize = 40;
const MOST_OWED: usize = 8 * SEARCH_COST;

/// Reads one screen after another. The results depend only on the calls that were made.
#[derive(Clone, Default)]
pub struct Reader {
    named: Vec<Arc<Font>>,
    /// The latest last.
    found: Vec<Arc<Font>>,
    /// Those of the named fonts, and then the others, the most recently used last.
    faces: Vec<Face>,
    named_faces: usize,
    searched_disks: Vec<u64>,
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
        for (top, (runs, writing)) in self.lines.iter_mut().enumerate() {
            if changed[top.saturating_sub(ABOVE)..(top + reach).min(LINES)].contains(&true) {
                runs.clear();
                finder.find(dots, top, self.faces.iter().enumerate(), runs);
                writing.clear();
                writing::find(dots, top, writing);
            }
        }
        self.chosen = choice::choose(&self.faces, dots, self.lines.iter().flat_map(|it| &it.0));
        self.page = compose::page(&self.faces, &self.chosen, 560 / dots.screen.width);
        self.unread.clear();
        for Writing { top, shapes } in self.lines.iter().flat_map(|it| &it.1) {
            let read: Vec<_> = choice::spans(&self.faces, &self.chosen, *top..top + 4).collect();
            let is_unread = |(x, _): &&(usize, u16)| !read.iter().any(|it| it.contains(x));
            let shapes: Vec<_> = shapes.iter().filter(is_unread).copied().collect();
            if shapes.len() >= writing::FEWEST {
                self.unread.push(Writing { top: *top, shapes });
            }
        }
    }

    /// Whether the last screen has unread shapes that look like writing, and that were not searched
    /// for in vain already.
    pub fn wants_search(&self) -> bool {
        let is_new = |it: &&(usize, u16)| self.searched_shapes.binary_search(&it.1).is_err();
        self.owed < MOST_OWED
            && self.unread.iter().any(|it| it.shapes.iter().filter(is_new).count() > 1)
    }

    /// Finds fonts for the last screen. `memory` is all of RAM, and each disk is its sectors or
    /// blocks in order. A disk is searched only once.
    pub fn search(&mut self, memory: &[u8], disks: &[&[u8]]) {
        self.read_lines(&[false; LINES]);
        if self.unread.is_empty() {
            return;
        }
        self.keep(finding::fonts(memory));
        let mut has_gained = self.adopt([&self.named[..], &self.found].concat());
        for disk in disks {
            if self.unread.is_empty() || has_gained {
                break;
            }
            let hash = hash(disk);
            if !self.searched_disks.contains(&hash) {
                keep_last(&mut self.searched_disks, 64);
                self.searched_disks.push(hash);
                let new = self.keep(finding::fonts(disk));
                has_gained |= self.adopt(new);
            }
        }
        if !has_gained {
            self.owed = (self.owed + SEARCH_COST).min(MOST_OWED + SEARCH_COST);
            if self.searched_shapes.len() > 4096 {
                self.searched_shapes.clear();
            }
            self.searched_shapes
                .extend(self.unread.iter().flat_map(|it| &it.shapes).map(|it| it.1));
            self.searched_shapes.sort_unstable();
            self.searched_shapes.dedup();
        }
    }

    /// Returns those that are new.
    fn keep(&mut self, fonts: Vec<Font>) -> Vec<Arc<Font>> {
        let mut new = Vec::new();
        for font in fonts {
            let known =
                self.found.iter().position(|it| **it == font).map(|it| self.found.remove(it));
            self.found.push(known.unwrap_or_else(|| {
                let font = Arc::new(font);
                new.push(font.clone());
                font
            }));
        }
        keep_last(&mut self.found, KEPT_FONTS);
        new
    }

    /// Reads from now on with those styles of the fonts that make sense of the unread writing.
    fn adopt(&mut self, fonts: Vec<Arc<Font>>) -> bool {
        let mut has_gained = false;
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
                has_gained = true;
                let mut gains = gains.iter().enumerate().filter(|it| it.0 != best);
                faces.retain(|_| gains.next().is_some_and(|it| *it.1 > 0));
            }
        }
        has_gained
    }

    /// The number of letters that this face would add to the page, if it is surely on the screen.
    fn gain(&mut self, face: &Face) -> usize {
        let Some(dots) = &self.dots else { return 0 };
        let (mut finder, mut runs) = (run::Finder::default(), Vec::new());
        let is_near = |top: &usize| self.unread.iter().any(|it| it.top.abs_diff(*top) <= 3);
        for top in (0..self.lines.len()).filter(is_near) {
            finder.find(dots, top, [(self.faces.len(), face)].into_iter(), &mut runs);
        }
        if !runs.iter().any(|it| choice::is_sure(face, it)) {
            return 0;
        }
        self.faces.push(face.clone());
        let all = self.lines.iter().flat_map(|it| &it.0).chain(&runs);
        let chosen = choice::choose(&self.faces, dots, all);
        self.faces.pop();
        let is_used =
            chosen.iter().any(|it| it.face == self.faces.len() && choice::is_sure(face, it));
        let letters = |runs: &[Run]| runs.iter().map(|it| it.marks.len()).sum::<usize>();
        if is_used { letters(&chosen).saturating_sub(letters(&self.chosen)) } else { 0 }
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
        self.lines.clear();
        self.read_lines(&[true; LINES]);
    }
}

fn keep_last<T>(items: &mut Vec<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}

fn hash(bytes: &[u8]) -> u64 {
    bytes.as_chunks().0.iter().fold(bytes.len() as u64, |hash, it| {
        (hash.rotate_left(23) ^ u64::from_le_bytes(*it)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}
