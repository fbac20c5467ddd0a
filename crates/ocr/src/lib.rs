//! Reads the text that a program draws on the hi-res and double hi-res screens.
//!
//! A `Font` is named by a game, found as a table (`finding`), or learned from the screen
//! (`learning`). In each `style` that the screen shows, it becomes a `Face`. A face is matched dot for
//! dot along every line, which gives `Run`s, and `choice` keeps those that are words.

mod choice;
mod compose;
mod dots;
mod face;
mod finding;
mod font;
mod fragments;
mod learning;
mod library;
mod overlaid;
mod page;
mod reader;
mod run;
mod screen;
mod spacing;
mod style;
mod twins;
mod writing;

pub use font::{Font, Glyph};
pub use page::{Letter, Line, Page};
pub use reader::Reader;
pub use screen::Screen;

/// Forgets the oldest items of a list that must stay small.
fn keep_last<T>(items: &mut Vec<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}
