//! A rectangle of dots, as they would stand in the Apple's screen memory.

use super::Pixels;

const DOTS_PER_BYTE: usize = 7;
const SCREEN_COLUMNS: usize = 40;
const SCREEN_LINES: usize = 192;
/// The last eight bytes of a page are not shown, and files often leave them out.
const SHOWN_BYTES: usize = 0x1FF8;

const BLACK: u8 = 0;
const WHITE: u8 = 15;
/// The colour of a lone hi-res dot, by its byte's high bit and then by its column.
const LONE_DOTS: [[u8; 2]; 2] = [[3, 12], [6, 9]];

/// How the dots become colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    HiRes,
    /// Hi-res in white, for letters and line drawings.
    Mono,
    /// Its dots are half as wide, and four make a colour.
    DoubleHiRes,
    DoubleMono,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dot {
    pub is_lit: bool,
    /// The high bit of its hi-res byte, which makes it blue or orange.
    pub is_late: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    dots: Vec<Dot>,
    mode: Mode,
    /// The screen's dot at which the game draws it.
    left: usize,
}

impl Dot {
    pub const LIT: Self = Self { is_lit: true, is_late: false };

    /// The low bit is the leftmost.
    pub fn of_byte(byte: u8, bit: usize) -> Self {
        Self { is_lit: byte >> (bit % DOTS_PER_BYTE) & 1 != 0, is_late: byte & 0x80 != 0 }
    }
}

impl Bitmap {
    pub fn from_fn(width: usize, height: usize, dot: impl Fn(usize, usize) -> Dot) -> Self {
        let mut dots = Vec::with_capacity(width * height);
        (0..height).for_each(|y| dots.extend((0..width).map(|x| dot(x, y))));
        Self { width, height, dots, ..Self::default() }
    }

    /// `byte` gives the screen byte of a column and a line.
    pub fn of_bytes(columns: usize, lines: usize, byte: impl Fn(usize, usize) -> u8) -> Self {
        Self::from_fn(columns * DOTS_PER_BYTE, lines, |x, y| {
            Dot::of_byte(byte(x / DOTS_PER_BYTE, y), x)
        })
    }

    /// From whole lines of screen bytes, the top one first.
    pub fn of_lines(columns: usize, bytes: &[u8]) -> Self {
        let lines = bytes.len().checked_div(columns).unwrap_or(0);
        Self::of_bytes(columns, lines, |column, line| bytes[line * columns + column])
    }

    /// Where a line starts in a page of screen memory.
    pub fn line_offset(line: usize) -> usize {
        line % 8 * 0x400 + line / 8 % 8 * 0x80 + line / 64 * SCREEN_COLUMNS
    }

    /// From a page of screen memory, if it is whole.
    pub fn of_screen(page: &[u8]) -> Option<Self> {
        let page = page.get(..SHOWN_BYTES)?;
        let byte = |column, line| page[Self::line_offset(line) + column];
        Some(Self::of_bytes(SCREEN_COLUMNS, SCREEN_LINES, byte))
    }

    pub fn of_double_screen(auxiliary: &[u8], main: &[u8]) -> Option<Self> {
        let pages = [auxiliary.get(..SHOWN_BYTES)?, main.get(..SHOWN_BYTES)?];
        let byte = |column: usize, line| pages[column % 2][Self::line_offset(line) + column / 2];
        Some(Self::of_bytes(2 * SCREEN_COLUMNS, SCREEN_LINES, byte).in_mode(Mode::DoubleHiRes))
    }

    pub fn in_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Colours depend on the screen's dot at which the game draws it. That is 0 unless it is given.
    pub fn drawn_at(self, left: usize) -> Self {
        Self { left, ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Outside it, all is dark.
    pub fn dot(&self, x: usize, y: usize) -> Dot {
        if x < self.width && y < self.height {
            self.dots[y * self.width + x]
        } else {
            Dot::default()
        }
    }

    pub fn is_blank(&self) -> bool {
        self.dots.iter().all(|dot| !dot.is_lit)
    }

    /// It keeps its colours.
    pub fn part(&self, (left, top): (usize, usize), width: usize, height: usize) -> Self {
        let part = Self::from_fn(width, height, |x, y| self.dot(left + x, top + y));
        part.in_mode(self.mode).drawn_at(self.left + left)
    }

    /// A dark one of another size, with the same colours.
    pub fn blank(&self, width: usize, height: usize) -> Self {
        Self { width, height, dots: vec![Dot::default(); width * height], ..*self }
    }

    /// Copies another over a part of it. What falls outside is cut off.
    pub fn paste(&mut self, (left, top): (usize, usize), other: &Self) {
        let width = other.width.min(self.width.saturating_sub(left));
        for y in (0..other.height.min(self.height.saturating_sub(top))).filter(|_| width > 0) {
            self.dots[(top + y) * self.width + left..][..width]
                .copy_from_slice(&other.dots[y * other.width..][..width]);
        }
    }

    pub fn is_double(&self) -> bool {
        matches!(self.mode, Mode::DoubleHiRes | Mode::DoubleMono)
    }

    /// Lines of double hi-res are doubled, so that the pixels are about square.
    pub fn pixels(&self) -> Pixels {
        let copies = 1 + usize::from(self.is_double());
        let mut colours = Vec::with_capacity(copies * self.dots.len());
        for line in self.dots.chunks(self.width.max(1)) {
            for _ in 0..copies {
                colours.extend((0..line.len()).map(|x| self.colour(line, x)));
            }
        }
        Pixels { width: self.width, height: copies * self.height, colours }
    }

    /// As lo-res numbers them.
    fn colour(&self, line: &[Dot], x: usize) -> u8 {
        let is_lit =
            |step: isize| line.get(x.wrapping_add_signed(step)).is_some_and(|dot| dot.is_lit);
        let lone = |x: usize| LONE_DOTS[usize::from(line[x].is_late)][(self.left + x) % 2];
        match self.mode {
            Mode::Mono | Mode::DoubleMono => WHITE * u8::from(is_lit(0)),
            Mode::HiRes => match [-1, 0, 1].map(is_lit) {
                [false, true, false] => lone(x),
                [_, true, _] => WHITE,
                // A field of colour has every second dot lit.
                [true, false, true] if !is_lit(-2) => lone(x - 1),
                [true, false, true] if !is_lit(2) => lone(x + 1),
                _ => BLACK,
            },
            // Double hi-res starts one dot earlier than lo-res.
            Mode::DoubleHiRes => {
                let start = -(((self.left + x) % 4) as isize);
                (0..4).map(|dot| u8::from(is_lit(start + dot)) << ((dot + 1) % 4)).sum()
            }
        }
    }
}
