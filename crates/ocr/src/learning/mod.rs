//! Learns a font from the screen itself, when no table of it can be found.
//!
//! The shapes are cut from the lines, and each is named by its outline and by the words that it
//! stands in. A shape whose name is not sure stays without one, and its words are not read.

mod cutting;
mod english;
mod lesson;
mod outline;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use english::is_plausible;
use lesson::Lesson;
pub(crate) use outline::{Size, guesses};

use crate::dots::Dots;
use crate::font::Font;
use crate::writing::{FEWEST, Writing};

const MOST_LESSONS: usize = 8;
/// The most lines that are cut in one go.
const MOST_LINES: usize = 96;

#[derive(Clone, Default)]
pub(crate) struct Learner {
    /// The most recent last, each with the font that it has given.
    lessons: Vec<(Lesson, Option<Arc<Font>>)>,
}

impl Learner {
    /// Says whether the fonts have changed. `is_read` tells the dots that a table accounts for.
    pub fn study(
        &mut self,
        dots: &Dots,
        unread: &[Writing],
        is_read: &dyn Fn(usize, usize) -> bool,
    ) -> bool {
        let mut done: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        // The lessons at the end of the list that have something new.
        let mut fresh = 0;
        for writing in unread.iter().take(MOST_LINES) {
            if done.iter().any(|(xs, ys)| {
                xs.contains(&writing.span.start.midpoint(writing.span.end))
                    && ys.contains(&writing.top)
            }) {
                continue;
            }
            let band = dots.band(writing.top, writing.paper);
            let Some(mut line) = cutting::cut(&band, writing.span.clone(), dots.screen.width)
            else {
                continue;
            };
            line.shapes.retain(|it| !is_read(it.0, writing.top));
            if line.shapes.len() < FEWEST {
                continue;
            }
            let shared = self.lessons.iter().map(|it| it.0.shared(&line)).enumerate();
            let index = shared.filter(|it| it.1 > 1).max_by_key(|it| it.1).map(|it| it.0);
            let mut entry =
                index.map_or_else(|| (Lesson::new(&line), None), |it| self.lessons[it].clone());
            let is_new = entry.0.add(&line);
            if is_new || index.is_some() {
                let right = line.shapes.last().map_or(0, |it| it.0 + it.1.len());
                done.push((line.shapes[0].0..right, writing.top..writing.top + line.height));
            }
            if is_new {
                fresh += usize::from(index.is_none_or(|it| it + fresh < self.lessons.len()));
                index.map(|it| self.lessons.remove(it));
                self.lessons.push(entry);
            }
        }
        let mut has_changed = false;
        for (lesson, font) in self.lessons.iter_mut().rev().take(fresh) {
            let now = lesson.font();
            if now.is_some() && now.as_ref() != font.as_deref() {
                (*font, has_changed) = (now.map(Arc::new), true);
            }
        }
        while self.lessons.len() > MOST_LESSONS {
            let useless =
                self.lessons[..self.lessons.len() - 2].iter().position(|it| it.1.is_none());
            self.lessons.remove(useless.unwrap_or(0));
        }
        has_changed
    }

    pub fn fonts(&self) -> impl Iterator<Item = &Arc<Font>> {
        self.lessons.iter().filter_map(|it| it.1.as_ref())
    }
}
