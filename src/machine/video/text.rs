//! The text page as text.

use super::font::{Symbol, shown_code};
use super::scanner::BLANK_CYCLES;
use super::{COLUMNS, GLYPH_HEIGHT, HEIGHT, Screen};
use crate::machine::switches::Switches;

/// A likeness of each MouseText picture.
const MOUSE_TEXT: [char; 32] = [
    '●', '○', '◤', '⧖', '✓', '✔', '↵', '≣', '←', '…', '↓', '↑', '▔', '↲', '█', '⇐', //
    '⇒', '⇓', '⇑', '─', '└', '→', '▒', '▒', '⊏', '⊐', '▕', '◆', '═', '╬', '▣', '▏',
];

/// A program that draws its letters in graphics may keep a copy of them in the text page, and say
/// so in these bytes, which the screen never shows.
const COPY_MARK: [(u16, u8); 4] = [(0x047B, b'C'), (0x04FB, b'O'), (0x057B, b'P'), (0x05FB, b'Y')];

/// The 24 rows of the selected text page, with no spaces at their ends.
pub(crate) struct TextScreen {
    rows: Vec<String>,
    /// The rows above this one are covered by graphics.
    first_shown: usize,
}

impl TextScreen {
    pub(in crate::machine) fn of(screen: &Screen<'_>) -> Self {
        let lines = || (0..HEIGHT).step_by(GLYPH_HEIGHT);
        let switches = Switches { text: true, ..*screen.switches };
        let as_text = Screen { switches: &switches, ..*screen };
        let is_copy = COPY_MARK.iter().all(|&(hole, letter)| screen.memory.main(hole) == letter);
        Self {
            rows: lines().map(|line| read_row(&as_text, line)).collect(),
            first_shown: lines().take_while(|&line| !is_copy && !screen.is_text(line)).count(),
        }
    }

    /// What is on view, a row to a line. Rows under graphics are empty.
    pub(crate) fn shown(&self) -> String {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(number, row)| [if number < self.first_shown { "" } else { row }, "\n"])
            .collect()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        // Rows have lost their trailing spaces, so those of a prompt must not be demanded.
        let shown = self.shown();
        shown.contains(text) || shown.contains(&format!("{}\n", text.trim_end_matches(' ')))
    }
}

fn read_row(screen: &Screen<'_>, line: usize) -> String {
    let start = screen.address(line, BLANK_CYCLES);
    let codes = (start..start + COLUMNS as u16).flat_map(|address| {
        let left = screen.switches.columns80.then(|| screen.memory.aux(address));
        left.into_iter().chain([screen.memory.main(address)])
    });
    let mut row: String = codes
        .map(|code| {
            match Symbol::of(shown_code(code, screen.switches.alt_chars, false), screen.model) {
                Symbol::MouseText(index) => MOUSE_TEXT[usize::from(index)],
                // The chequered block is the cursor.
                Symbol::Normal(0x7F) | Symbol::Inverse(0x7F) => ' ',
                Symbol::Normal(ascii) | Symbol::Inverse(ascii) => ascii.into(),
            }
        })
        .collect();
    row.truncate(row.trim_end().len());
    row
}
