//! Keeps the fonts, and what was read from the last screen.

mod searching;

use std::sync::Arc;

use crate::dots::{ABOVE, Dots};
use crate::face::Face;
use crate::font::Font;
use crate::learning::Learner;
use crate::library::Library;
use crate::page::Page;
use crate::run::{self, Run};
use crate::screen::{LINES, Screen};
use crate::style::Style;
use crate::writing::{self, Writing};
use crate::{choice, compose, overlaid};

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
    /// The reads that must pass to make up for searches in vain.
    owed: usize,
    dots: Option<Dots>,
    /// What has its top on each line. It is empty when all must be read again.
    lines: Vec<(Vec<Run>, Vec<Writing>)>,
    /// The words of the page.
    chosen: Vec<Run>,
    unread: Vec<Writing>,
    page: Page,
}

impl Reader {
    /// Sets the fonts that a known game names. While there are any, no font is learned from the screen.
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
}
