//! Reads the text that a program draws on the hi-res and double hi-res screens.

mod page;

pub use page::{Letter, Line, Page};

#[derive(Clone, PartialEq)]
pub struct Screen;

impl Screen {
    pub fn hi_res(_page: &[u8], _lines: usize) -> Self {
        Self
    }

    pub fn double_hi_res(_aux: &[u8], _main: &[u8], _lines: usize) -> Self {
        Self
    }
}

#[derive(Clone)]
pub struct Glyph;

impl Glyph {
    pub fn from_fn(_: char, _: usize, _: usize, _: impl Fn(usize, usize) -> bool) -> Self {
        Self
    }
}

#[derive(Clone)]
pub struct Font;

impl FromIterator<Glyph> for Font {
    fn from_iter<I: IntoIterator<Item = Glyph>>(_: I) -> Self {
        Self
    }
}

#[derive(Clone, Default)]
pub struct Reader {
    page: Page,
}

impl Reader {
    pub fn set_fonts(&mut self, _fonts: Vec<Font>) {}

    pub fn read(&mut self, _screen: &Screen) -> &Page {
        &self.page
    }

    pub fn wants_search(&self) -> bool {
        false
    }

    pub fn search(&mut self, _memory: &[u8], _disks: &[&[u8]]) {}
}
