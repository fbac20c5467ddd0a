//! Made-up fonts, and screens with text in them.

use winesap_ocr::{Font, Glyph, Reader, Screen};

/// A picture for each character from the space on: rows with their leftmost dot in bit 0.
#[derive(Clone)]
pub struct Letters {
    pub width: usize,
    pub glyphs: Vec<Vec<u32>>,
}

impl Letters {
    /// The firmware's, in cells of 7 by 8.
    pub fn plain() -> Self {
        let glyph = |rows: &[u8]| rows.iter().map(|&it| it.into()).collect();
        Self { width: 7, glyphs: winesap_roms::CHARSET.chunks(8).skip(32).map(glyph).collect() }
    }

    pub fn with_rows(&self, width: usize, change: impl Fn(u32) -> u32) -> Self {
        let glyph = |rows: &Vec<u32>| rows.iter().map(|&it| change(it)).collect();
        Self { width, glyphs: self.glyphs.iter().map(glyph).collect() }
    }

    pub fn bold(&self) -> Self {
        self.with_rows(self.width, |row| row | row >> 1)
    }

    /// Each dot becomes two, of which `dots` are lit.
    pub fn wide(&self, dots: u32) -> Self {
        self.with_rows(2 * self.width, |row| {
            (0..16).map(|x| ((row >> x & 1) * dots) << (2 * x)).sum()
        })
    }

    /// Stretched by doubling one row and one column, and perhaps bold.
    pub fn made_up(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (row, column) = (random.usize(1..6), random.u32(2..5));
        let mut letters = Self::plain()
            .with_rows(8, |it| it & ((2 << column) - 1) | it >> column << (column + 1));
        for rows in &mut letters.glyphs {
            rows.insert(row, rows[row]);
        }
        if random.bool() { letters.bold() } else { letters }
    }

    /// A byte for each row.
    pub fn table(&self, signs: impl Iterator<Item = char>) -> Vec<u8> {
        signs.flat_map(|it| self.of(it)).map(|&it| it as u8).collect()
    }

    pub fn of(&self, sign: char) -> &[u32] {
        &self.glyphs[sign as usize - 32]
    }

    pub fn font(&self) -> Font {
        let glyph = |sign| {
            let rows = self.of(sign);
            Glyph::from_fn(sign, self.width, rows.len(), |x, y| rows[y] >> x & 1 == 1)
        };
        (' '..='~').map(glyph).collect()
    }

    pub fn reader(&self) -> Reader {
        let mut reader = Reader::default();
        reader.set_fonts(vec![self.font()]);
        reader
    }
}

#[derive(Clone)]
pub struct Canvas {
    width: usize,
    dots: Vec<bool>,
}

impl Canvas {
    /// 280 dots wide, or 560.
    pub fn new(width: usize) -> Self {
        Self { width, dots: vec![false; width * 192] }
    }

    pub fn paint(
        &mut self,
        xs: std::ops::Range<usize>,
        ys: std::ops::Range<usize>,
        mut dot: impl FnMut(usize, usize, bool) -> bool,
    ) {
        for (x, y) in ys.flat_map(|y| xs.clone().map(move |x| (x, y))) {
            self.dots[y * self.width + x] = dot(x, y, self.dots[y * self.width + x]);
        }
    }

    fn stamp(&mut self, (left, top): (usize, usize), width: usize, rows: &[u32]) {
        let dot = |x: usize, y: usize, _| rows[y - top] >> (x - left) & 1 == 1;
        self.paint(left..left + width, top..top + rows.len(), dot);
    }

    pub fn write(&mut self, letters: &Letters, (left, top): (usize, usize), text: &str) {
        for (at, sign) in text.chars().enumerate() {
            self.stamp((left + at * letters.width, top), letters.width, letters.of(sign));
        }
    }

    /// With one dot between letters, and four between words.
    pub fn write_close(&mut self, letters: &Letters, (mut left, top): (usize, usize), text: &str) {
        for sign in text.chars() {
            let used = letters.of(sign).iter().fold(0, |used, row| used | row);
            let margin = used.trailing_zeros() % 32;
            let width = (used >> margin).checked_ilog2().map_or(3, |it| it as usize + 2);
            let rows: Vec<_> = letters.of(sign).iter().map(|it| it >> margin).collect();
            self.stamp((left, top), width, &rows);
            left += width;
        }
    }

    /// The bytes have the half-dot bit in every third column.
    pub fn screen(&self) -> Screen {
        let count = self.width / 280;
        let mut banks = vec![vec![0; 0x2000]; count];
        for (y, row) in self.dots.chunks(self.width).enumerate() {
            for (x, dots) in row.chunks(7).enumerate() {
                let byte =
                    dots.iter().rfold(u8::from(x % 3 == 0), |byte, &it| byte << 1 | u8::from(it));
                banks[x % count][y % 8 * 0x400 + y / 8 % 8 * 0x80 + y / 64 * 40 + x / count] = byte;
            }
        }
        match &banks[..] {
            [aux, main] => Screen::double_hi_res(aux, main, 192),
            _ => Screen::hi_res(&banks[0], 192),
        }
    }

    /// As a program does that keeps the reader going.
    pub fn read_unaided(&self, reader: &mut Reader, memory: &[u8], disks: &[&[u8]]) -> Vec<String> {
        reader.read(&self.screen());
        if reader.wants_search() {
            reader.search(memory, disks);
        }
        self.read_by(reader)
    }

    pub fn with_lines(
        width: usize,
        letters: &Letters,
        (left, top): (usize, usize),
        lines: &[&str],
    ) -> Self {
        let mut canvas = Self::new(width);
        for (line, text) in lines.iter().enumerate() {
            canvas.write(letters, (left, top + line * letters.of(' ').len()), text);
        }
        canvas
    }

    pub fn read_by(&self, reader: &mut Reader) -> Vec<String> {
        reader.read(&self.screen()).lines.iter().map(|it| it.text()).collect()
    }
}

/// Random memory with a table somewhere in it.
pub fn memory_with(table: &[u8], seed: u64) -> Vec<u8> {
    let mut memory = winesap_testing::random_bytes(seed, 0x4000);
    let at = fastrand::Rng::with_seed(seed).usize(..memory.len() - table.len());
    memory[at..][..table.len()].copy_from_slice(table);
    memory
}
