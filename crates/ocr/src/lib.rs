//! Reads the text that a program draws on the hi-res and double hi-res screens.

mod choice;
mod compose;
mod dots;
mod face;
mod finding;
mod font;
mod page;
mod reader;
mod run;
mod screen;
mod style;
mod writing;

pub use font::{Font, Glyph};
pub use page::{Letter, Line, Page};
pub use reader::Reader;
pub use screen::Screen;
