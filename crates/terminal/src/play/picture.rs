//! The Apple's screen in a terminal's cells: text as text, and graphics as coloured blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use winesap_machine::video::{Display, Frame, GLYPH_HEIGHT, HEIGHT, Letter, Monitor, WIDTH};
use winesap_session::mosaic;
use winesap_session::screen_text::{self, Line, ScreenText};

use super::mouse::Shown;

const TEXT_ROWS: usize = HEIGHT / GLYPH_HEIGHT;
/// Indexed by a mosaic cell's inked quarters.
const QUARTERS: [char; 8] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛'];

/// What these characters stand for when a program draws text with its own font.
const DRAWN_SIGNS: [(char, char); 7] =
    [('_', '─'), ('|', '│'), ('`', '◆'), ('^', '↑'), ('~', '↓'), ('{', '←'), ('}', '→')];

/// A letter's colour reaches so many dots beyond it.
const FRINGE: u16 = 3;

/// Most terminals show any colour, but only some say so. The rest get the nearest of 256.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    is_true: bool,
}

impl Palette {
    pub(super) fn of_this_terminal() -> Self {
        Self {
            is_true: std::env::var("COLORTERM").is_ok_and(|it| it == "truecolor" || it == "24bit"),
        }
    }

    /// From `0xRRGGBB`.
    pub(super) fn colour(self, pixel: u32) -> Color {
        if self.is_true {
            Color::from_u32(pixel)
        } else {
            Color::Indexed(mosaic::nearest_of_256(pixel))
        }
    }
}

pub(super) struct Picture {
    palette: Palette,
    monitor: Option<(Display, Monitor)>,
    frame: Option<Frame>,
    dots: Vec<u32>,
}

impl Picture {
    pub(super) fn new(palette: Palette) -> Self {
        Self { palette, monitor: None, frame: None, dots: vec![0; WIDTH * HEIGHT] }
    }

    /// Returns whether it has changed.
    pub(super) fn update(&mut self, frame: Frame, display: Display) -> bool {
        if self.monitor.take_if(|(old, _)| *old != display).is_some() {
            self.frame = None;
        }
        let (_, monitor) = self.monitor.get_or_insert_with(|| (display, Monitor::new(display)));
        let changed = monitor.paint(&frame, self.frame.as_ref(), &mut self.dots);
        self.frame = Some(frame);
        !changed.is_empty()
    }

    /// The smallest width that shows all of it.
    pub(super) fn least_width(screen: &ScreenText) -> u16 {
        screen.text_page.rows().first().map_or(0, Vec::len) as u16
    }

    pub(super) fn draw(&self, screen: &ScreenText, room: Rect, buffer: &mut Buffer) -> Shown {
        let (columns, ScreenText { text_page: text, drawn }) = (Self::least_width(screen), screen);
        if text.is_copy || text.first_shown == 0 {
            let area = room.centered(Length(columns), Length(TEXT_ROWS as u16));
            if text.is_copy {
                self.draw_blocks(
                    HEIGHT,
                    Rect { width: columns, height: TEXT_ROWS as u16, ..area },
                    buffer,
                );
            }
            self.draw_text(text.rows(), text.is_copy, area, buffer);
            return Shown { area, lines: HEIGHT };
        }
        // A cell is twice as tall as it is wide, and the screen four to three.
        let text_rows = (TEXT_ROWS - text.first_shown) as u16;
        let fitting = u32::from(room.width) * 3 / 8 * text.first_shown as u32 / TEXT_ROWS as u32;
        // Drawn text needs a line for each of its rows.
        let least = if drawn.lines.is_empty() { 0 } else { text.first_shown as u16 };
        let height = room.height.saturating_sub(text_rows).min(least.max(fitting as u16));
        let width = u32::from(height) * 8 * TEXT_ROWS as u32 / (3 * text.first_shown as u32);
        let both = room.centered_vertically(Length(height + text_rows));
        let blocks = Rect { height, ..both }.centered_horizontally(Length(width as u16));
        self.draw_blocks(text.first_shown * GLYPH_HEIGHT, blocks, buffer);
        self.draw_letters(&drawn.lines, text.first_shown * GLYPH_HEIGHT, blocks, buffer);
        let below = Rect { y: both.y + height, height: text_rows, ..both }
            .centered_horizontally(Length(columns));
        self.draw_text(&text.rows()[text.first_shown..], false, below, buffer);
        Shown { area: blocks, lines: text.first_shown * GLYPH_HEIGHT }
    }

    fn draw_text(&self, rows: &[Vec<Letter>], is_copy: bool, area: Rect, buffer: &mut Buffer) {
        let phosphor = self.monitor.as_ref().map_or(0xFF_FF_FF, |(_, monitor)| monitor.phosphor);
        for (y, row) in (area.top()..area.bottom()).zip(rows) {
            for (x, &Letter { sign, is_inverse, is_block }) in (area.left()..area.right()).zip(row)
            {
                if let Some(cell) = buffer.cell_mut((x, y)).filter(|_| !(is_copy && is_block)) {
                    let drawn = DRAWN_SIGNS.iter().find(|(copied, _)| is_copy && *copied == sign);
                    cell.set_char(drawn.map_or(sign, |(_, drawn)| *drawn))
                        .set_fg(self.palette.colour(phosphor))
                        .set_bg(self.palette.colour(0));
                    let stress = if is_copy { Modifier::UNDERLINED } else { Modifier::REVERSED };
                    cell.modifier.set(stress, is_inverse);
                }
            }
        }
    }

    /// Puts the letters that the program has drawn in place of their blocks. `area` has so many scan
    /// `lines`.
    fn draw_letters(&self, drawn: &[Line], lines: usize, area: Rect, buffer: &mut Buffer) {
        let phosphor = self.monitor.as_ref().map_or(0xFF_FF_FF, |(_, monitor)| monitor.phosphor);
        let style = Style::new().fg(self.palette.colour(phosphor)).bg(self.palette.colour(0));
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        // The cells that each line touches, and the row of its middle.
        let place_of = |line: &Line| {
            let (first, last) = (line.letters.first()?, line.letters.last()?);
            let [left, right, top, bottom] =
                [first.left, last.left + last.width + FRINGE, first.top, first.top + first.height]
                    .map(usize::from);
            let (x, y) = (left * width / WIDTH, top * height / lines);
            let size = ((right * width).div_ceil(WIDTH) - x, (bottom * height).div_ceil(lines) - y);
            let cells =
                Rect::new(area.x + x as u16, area.y + y as u16, size.0 as u16, size.1 as u16);
            Some((
                cells.intersection(area),
                area.y + ((top + bottom) * height / (2 * lines)) as u16,
            ))
        };
        let placed: Vec<_> =
            drawn.iter().filter_map(|line| Some((place_of(line)?, line))).collect();
        for position in placed.iter().flat_map(|((cells, _), _)| cells.positions()) {
            buffer
                .cell_mut(position)
                .into_iter()
                .for_each(|it| _ = it.set_char(' ').set_style(style));
        }
        // The last letter so far, and the cell after it.
        let mut end: Option<(&screen_text::Letter, u16)> = None;
        for ((cells, y), line) in placed {
            let (first, count) = (&line.letters[0], line.letters.len() as u16);
            // The columns of a table keep their distance, so that they stay under their headings.
            let in_table = end.filter(|(last, _)| self.is_blank_between(last, first));
            let left = in_table
                .map_or(cells.x, |(last, x)| x + (first.left - last.left) / last.width.max(1) - 1);
            // Letters that are narrower than a cell must still end in the picture.
            let left = left.min(area.right().saturating_sub(count)).max(area.x);
            end = line.letters.last().map(|it| (it, left + count));
            for (x, letter) in (left..area.right()).zip(&line.letters) {
                if let Some(cell) = buffer.cell_mut((x, y)).filter(|_| !letter.sign.is_control()) {
                    cell.set_char(letter.sign)
                        .set_style(style)
                        .modifier
                        .set(Modifier::REVERSED, letter.is_inverse);
                }
            }
        }
    }

    fn is_blank_between(&self, left: &screen_text::Letter, right: &screen_text::Letter) -> bool {
        let start = usize::from(left.top + left.height / 2) * WIDTH;
        let gap = start + usize::from(left.left + left.width + 2 * FRINGE)
            ..start + usize::from(right.left.saturating_sub(2 * FRINGE));
        left.top == right.top
            && self.dots.get(gap).is_some_and(|dots| dots.iter().all(|it| *it == dots[0]))
    }

    /// The first `lines` scan lines, four pixels to a cell.
    fn draw_blocks(&self, lines: usize, area: Rect, buffer: &mut Buffer) {
        let cells =
            mosaic::cells(&self.dots[..lines * WIDTH], area.width.into(), area.height.into());
        for (position, mosaic::Cell { inked, paper, ink }) in area.positions().zip(cells) {
            let [paper, ink] = [paper, ink].map(|pixel| self.palette.colour(pixel));
            if let Some(cell) = buffer.cell_mut(position) {
                cell.set_char(if paper == ink { ' ' } else { QUARTERS[inked] })
                    .set_fg(ink)
                    .set_bg(paper);
            }
        }
    }
}
