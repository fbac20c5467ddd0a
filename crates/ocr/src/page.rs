//! The text that was read from one screen.

/// Its lines go from top to bottom, and then from left to right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub lines: Vec<Line>,
}

/// One run of text on one baseline. Its single spaces are letters too, and a wider gap ends it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub letters: Vec<Letter>,
}

/// A character and its whole cell, on a screen of 560 by 192.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub sign: char,
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
    pub is_inverse: bool,
}

impl Line {
    pub fn text(&self) -> String {
        self.letters.iter().map(|letter| letter.sign).collect()
    }
}
