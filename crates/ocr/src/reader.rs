//! Keeps the fonts, and what was read from the last screen.

use crate::compose;
use crate::dots::{ABOVE, Dots, Paper};
use crate::face::Face;
use crate::font::Font;
use crate::page::Page;
use crate::run::{self, Run};
use crate::screen::Screen;

#[derive(Clone, Default)]
pub struct Reader {
    faces: Vec<Face>,
    dots: Option<Dots>,
    /// The runs that have their top on each line. It is empty after the faces have changed.
    runs: Vec<Vec<Run>>,
    page: Page,
}

impl Reader {
    /// Sets the fonts that a known game names.
    pub fn set_fonts(&mut self, fonts: Vec<Font>) {
        self.faces = fonts.iter().filter_map(Face::new).collect();
        self.runs.clear();
    }

    /// Reads with the fonts that were named or found so far.
    pub fn read(&mut self, screen: &Screen) -> &Page {
        if self.dots.as_ref().is_some_and(|it| !it.fits(screen)) {
            self.dots = None;
            self.runs.clear();
        }
        let dots = self.dots.get_or_insert_with(|| Dots::blank_like(screen));
        let is_fresh = self.runs.is_empty();
        if !is_fresh && dots.screen == *screen {
            return &self.page;
        }
        let changed = dots.update(screen);
        self.runs.resize(screen.rows.len(), Vec::new());
        let reach =
            self.faces.iter().map(|it| it.cell_height.max(it.height) + 1).max().unwrap_or(0);
        let (mut starts, mut marks) = (Vec::new(), Vec::new());
        for (top, runs) in self.runs.iter_mut().enumerate() {
            if !is_fresh
                && !changed[top.saturating_sub(ABOVE)..(top + reach).min(192)].contains(&true)
            {
                continue;
            }
            runs.clear();
            for (index, face) in self.faces.iter().enumerate() {
                let Some(profile) = dots.profile(top, face.height) else { continue };
                for paper in Paper::ALL {
                    profile.starts(paper, top % 8 == face.ascent % 8, &mut starts);
                    run::find((index, face), &dots.band(top, paper), &starts, &mut marks, runs);
                }
            }
        }
        let chosen = compose::choose(&self.faces, self.runs.iter().flatten());
        self.page = compose::page(&self.faces, &chosen, 560 / screen.width);
        &self.page
    }

    pub fn wants_search(&self) -> bool {
        false
    }

    pub fn search(&mut self, _memory: &[u8], _disks: &[&[u8]]) {}
}
