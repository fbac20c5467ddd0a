//! What a running game has drawn.

use winesap_research::picture::Bitmap;

pub struct Screen(pub Bitmap);

impl Screen {
    /// `ram` is the main 64K, and then the auxiliary.
    pub(super) fn of_memory(ram: &[u8], page: usize, is_double: bool) -> Self {
        let main = &ram[page * 0x2000..];
        let double = || Bitmap::of_double_screen(&main[0x1_0000..], main);
        Self(if is_double { double() } else { Bitmap::of_screen(main) }.unwrap())
    }

    /// Whether the same dots are lit, with the same high bits.
    pub fn shows_at(&self, (left, top): (usize, usize), picture: &Bitmap) -> bool {
        (0..picture.height()).all(|y| {
            (0..picture.width()).all(|x| {
                let (own, other) = (self.0.dot(left + x, top + y), picture.dot(x, y));
                own.is_lit == other.is_lit && (!own.is_lit || picture.is_double() || own == other)
            })
        })
    }

    /// A blank picture is found nowhere.
    pub fn find(&self, picture: &Bitmap) -> Option<(usize, usize)> {
        let (width, height) = (self.0.width(), self.0.height());
        let lefts = 0..=width.checked_sub(picture.width()).filter(|_| !picture.is_blank())?;
        let tops = 0..=height.checked_sub(picture.height())?;
        tops.flat_map(|y| lefts.clone().map(move |x| (x, y))).find(|&at| self.shows_at(at, picture))
    }

    /// Reads letters that stand in a grid of the font's size, plain or inverse. `letter` names each
    /// frame of the font. What is not a letter becomes a space.
    pub fn text(&self, font: &[Bitmap], letter: impl Fn(usize) -> Option<char>) -> String {
        let (width, height) = (font[0].width(), font[0].height());
        let dots = |bitmap: &Bitmap, left: usize, top: usize, inverse: bool| -> Vec<bool> {
            (0..width * height)
                .map(|at| bitmap.dot(left + at % width, top + at / width).is_lit != inverse)
                .collect()
        };
        let mut letters = std::collections::HashMap::new();
        for inverse in [false, true] {
            for (number, glyph) in font.iter().enumerate().filter(|(_, it)| !it.is_blank()) {
                if let Some(letter) = letter(number) {
                    letters.entry(dots(glyph, 0, 0, inverse)).or_insert(letter);
                }
            }
        }
        letters.insert(vec![false; width * height], ' ');
        let line = |top| {
            let cells =
                (0..self.0.width()).step_by(width).map(|left| dots(&self.0, left, top, false));
            cells
                .map(|cell| letters.get(&cell).copied().unwrap_or(' '))
                .chain(['\n'])
                .collect::<String>()
        };
        (0..self.0.height()).step_by(height).map(line).collect()
    }
}

/// With one space between the words, so that text can be compared however it was wrapped.
pub fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
