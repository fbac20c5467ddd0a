//! Reads the text that a program draws on the hi-res and double hi-res screens.

mod compose;
mod dots;
mod face;
mod font;
mod page;
mod reader;
mod run;
mod screen;

pub use font::{Font, Glyph};
pub use page::{Letter, Line, Page};
pub use reader::Reader;
pub use screen::Screen;
