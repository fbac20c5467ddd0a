//! The dots of a graphics screen, without their colours.

pub(crate) const LINES: usize = 192;
/// A word holds eight bytes' dots.
pub(crate) const WORD: usize = 56;
pub(crate) const DOTS: u64 = (1 << WORD) - 1;
pub(crate) type Row = [u64; 10];

/// What the graphics page shows. The bit that shifts a byte by half a dot changes no letter, so it
/// is left out.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen {
    /// The leftmost dot is in the lowest bit.
    pub(crate) rows: Vec<Row>,
    pub(crate) width: usize,
}

impl Screen {
    /// From a page of 8K. `lines` is 192, or 160 above four rows of text.
    pub fn hi_res(page: &[u8], lines: usize) -> Self {
        Self::of_banks([page], lines)
    }

    pub fn double_hi_res(aux: &[u8], main: &[u8], lines: usize) -> Self {
        Self::of_banks([aux, main], lines)
    }

    fn of_banks<const N: usize>(banks: [&[u8]; N], lines: usize) -> Self {
        let row = |line: usize| {
            let start = line % 8 * 0x400 + line / 8 % 8 * 0x80 + line / 64 * 40;
            let banks = banks.map(|it| it.get(start..).and_then(<[u8]>::first_chunk::<40>));
            let banks = banks.map(|it| it.unwrap_or(&[0; 40]));
            let mut row = Row::default();
            for (index, word) in row[..5 * N].iter_mut().enumerate() {
                for byte in (8 * index..8 * index + 8).rev() {
                    *word = *word << 7 | u64::from(banks[byte % N][byte / N] & 0x7F);
                }
            }
            row
        };
        Self { rows: (0..lines.min(LINES)).map(row).collect(), width: 280 * N }
    }
}
