//! The words on the screen, whether the text page shows them or a program has drawn them.

use std::ops::RangeInclusive;

use winesap_machine::video::{self, GLYPH_HEIGHT, HEIGHT, HiResPage, TextScreen, WIDTH};
use winesap_machine::{CLOCK_HZ, Machine};
use winesap_ocr::{Font, Reader, Screen};
pub use winesap_ocr::{Letter, Line, Page};
use winesap_research::source;

use crate::{Disk, DiskSet};

pub const COLUMNS: usize = 40;
pub const ROWS: usize = HEIGHT / GLYPH_HEIGHT;
const CELL_WIDTH: usize = WIDTH / COLUMNS;
/// In a program's copy of its text, these stand for pieces of frames and for arrows.
const COPIED_PICTURES: &str = "_|`^~{}";
/// The time between two searches for a font. It doubles for as long as they find nothing.
const SEARCH_PAUSES: RangeInclusive<u64> = CLOCK_HZ / 2..=8 * CLOCK_HZ;
/// A larger disk is not searched for fonts.
const LARGEST_DISK: usize = 1 << 20;

#[derive(Clone, PartialEq)]
pub struct ScreenText {
    pub text_page: TextScreen,
    pub drawn: Page,
}

/// A part of the screen, in the cells of 40-column text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
}

impl Window {
    pub const WHOLE: Self = Self { columns: 0..=COLUMNS - 1, rows: 0..=ROWS - 1 };
}

/// The column and the row in which a letter's middle lies.
fn cell_of(letter: &Letter) -> (usize, usize) {
    let middle = |start: u16, size: u16| usize::from(start) + usize::from(size) / 2;
    (
        middle(letter.left, letter.width) / CELL_WIDTH,
        middle(letter.top, letter.height) / GLYPH_HEIGHT,
    )
}

impl ScreenText {
    /// Without any drawn letters.
    pub fn of_text_page(machine: &Machine) -> Self {
        Self { text_page: machine.text_screen(), drawn: Page::default() }
    }

    /// Each row of a window, with no spaces at its end. Letters that are narrower or lower than a
    /// cell make longer rows, or more of them.
    pub fn rows_in(&self, window: &Window) -> Vec<String> {
        let Window { columns, rows: wanted } = window;
        let text_row = |number: usize| {
            let row = self.text_page.rows().get(number);
            let row = row.filter(|_| number >= self.text_page.first_shown).map_or(&[][..], |it| it);
            let is_inside = |at: usize| columns.contains(&(at * COLUMNS / row.len()));
            let signs = row.iter().enumerate().filter(|(at, _)| is_inside(*at));
            signs.map(|(_, it)| it.sign).collect::<String>().trim_end_matches(' ').to_owned()
        };
        let mut rows: Vec<String> = wanted.clone().map(text_row).collect();

        let is_inside = |letter: &&Letter| {
            let (column, row) = cell_of(letter);
            columns.contains(&column) && wanted.contains(&row)
        };
        let mut runs: Vec<Vec<&Letter>> = self
            .drawn
            .lines
            .iter()
            .map(|it| it.letters.iter().filter(is_inside).collect())
            .collect();
        runs.retain(|run| !run.is_empty());
        runs.sort_by_key(|run| (cell_of(run[0]).1, run[0].left));
        // Where the last letter of each row ends on the screen.
        let mut ends = vec![0; rows.len()];
        for run in runs {
            let (column, row) = cell_of(run[0]);
            let is_free = |row: &usize| ends.get(*row).is_none_or(|&end| end <= run[0].left);
            let row = (row - wanted.start()..=rows.len()).find(is_free).unwrap_or(rows.len());
            if row == rows.len() {
                rows.push(String::new());
                ends.push(0);
            }
            let (text, length) = (&mut rows[row], ends[row]);
            let gap = (column - columns.start()).saturating_sub(text.chars().count());
            let is_apart = length > 0 && length < run[0].left;
            text.extend(std::iter::repeat_n(' ', gap.max(is_apart.into())));
            text.extend(run.iter().map(|it| it.sign));
            text.truncate(text.trim_end_matches(' ').len());
            ends[row] = run.last().map_or(0, |it| it.left + it.width);
        }
        rows
    }

    /// The letters that are in graphics, also where the program has spared us reading them.
    pub fn in_graphics(self) -> Page {
        if !self.text_page.is_copy {
            return self.drawn;
        }
        let mut lines = Vec::new();
        for (row, cells) in (0..).zip(self.text_page.rows()) {
            let (width, height) = ((WIDTH / cells.len().max(1)) as u16, GLYPH_HEIGHT as u16);
            let letter = |(column, cell): (u16, &video::Letter)| {
                let video::Letter { sign, is_inverse, is_block } = *cell;
                let letter = Letter {
                    sign,
                    left: column * width,
                    top: row * height,
                    width,
                    height,
                    is_inverse,
                };
                (!is_block && !COPIED_PICTURES.contains(sign) && sign != ' ').then_some(letter)
            };
            let letters: Vec<_> = (0..).zip(cells).filter_map(letter).collect();
            let words = letters.chunk_by(|one, next| one.left + width == next.left);
            lines.extend(words.map(|it| Line { letters: it.to_vec() }));
        }
        Page { lines }
    }

    /// A row to a line.
    pub fn shown(&self) -> String {
        self.rows_in(&Window::WHOLE).into_iter().map(|row| row + "\n").collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        // Rows have lost their trailing spaces, so those of a prompt must not be demanded.
        let shown = self.shown();
        shown.contains(text) || shown.contains(&format!("{}\n", text.trim_end_matches(' ')))
    }
}

/// Reads one machine's screens, and keeps the fonts that it has found.
#[derive(Clone, Default)]
pub struct ScreenReader {
    reader: Reader,
    /// The sectors of each disk that has been searched, by its index.
    disks: Vec<Vec<u8>>,
    /// When the last search was, and how long the next must wait.
    searched: Option<(u64, u64)>,
}

impl ScreenReader {
    /// The next look searches for a font if it needs one, however recent the last search is.
    pub fn hurry(&mut self) {
        self.searched = None;
    }

    /// `new_fonts` gives those that the game names, if they have changed.
    pub fn read(
        &mut self,
        machine: &Machine,
        disks: &DiskSet,
        new_fonts: impl FnOnce() -> Option<Vec<Font>>,
    ) -> ScreenText {
        let mut text = ScreenText::of_text_page(machine);
        let Some(screen) = machine.hi_res_page().filter(|_| !text.text_page.is_copy).map(dots)
        else {
            return text;
        };
        new_fonts().into_iter().for_each(|fonts| self.reader.set_fonts(fonts));
        text.drawn = self.reader.read(&screen).clone();
        let is_due =
            self.searched.is_none_or(|(then, pause)| machine.cycle().abs_diff(then) >= pause);
        if is_due && self.reader.wants_search() {
            self.search(machine, disks);
            let before = std::mem::replace(&mut text.drawn, self.reader.read(&screen).clone());
            let pause = self.searched.filter(|_| before == text.drawn).map_or(0, |it| 2 * it.1);
            let pause = pause.clamp(*SEARCH_PAUSES.start(), *SEARCH_PAUSES.end());
            self.searched = Some((machine.cycle(), pause));
        }
        text
    }

    fn search(&mut self, machine: &Machine, disks: &DiskSet) {
        let sectors = |disk: &Disk| {
            let disk = source::Disk::of_medium(&disk.name, disk.medium()).ok()?;
            let bytes = disk.whole(*disk.track_orders().first()?).bytes;
            (bytes.len() <= LARGEST_DISK).then(|| bytes.to_vec())
        };
        let new = disks.disks().iter().skip(self.disks.len());
        self.disks.extend(new.map(|disk| sectors(disk).unwrap_or_default()));
        let in_play = self.disks.iter().zip(disks.disks()).filter(|(_, disk)| disk.is_in_play);
        self.reader.search(machine.ram(), &in_play.map(|(it, _)| &it[..]).collect::<Vec<_>>());
    }
}

fn dots(HiResPage { main, auxiliary, lines }: HiResPage<'_>) -> Screen {
    auxiliary
        .map_or_else(|| Screen::hi_res(main, lines), |it| Screen::double_hi_res(it, main, lines))
}
