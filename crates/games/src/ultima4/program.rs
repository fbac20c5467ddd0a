//! One of the game's programs. Its tables are found by the instructions that read them, since
//! some releases have been assembled again.

use winesap_plaintext::visible;
use winesap_research::map::Square;
use winesap_research::source::Data;

pub(super) const JSR: u8 = 0x20;
/// Prints one of the numbered strings of a program.
pub(super) const PRINTS_NUMBERED: &str = "A8 A9 ## 85 FE A9 ## 85 FF A2 00 A1 FE F0";
/// Jumps to the routine that a number picks from a list.
pub(super) const PICKS_ROUTINE: &str = "0A A8 B9 ## ## 85 FE";

pub(super) struct Program {
    pub(super) data: Data,
    /// Where the game loads it. The catalogs of the floppies have other addresses.
    address: usize,
}

/// A string, and its offset in a program.
pub(super) struct Words {
    pub(super) at: usize,
    pub(super) text: String,
}

impl Program {
    pub(super) fn new(name: &str, data: Data) -> Self {
        let address = match name {
            "SUBS" => 0x0800,
            "ULT4" | "CSTRING" => 0x4000,
            "BOOT" => 0x6000,
            "NEWGAME" => 0x6400,
            _ => 0x8800,
        };
        Self { data, address }
    }

    /// For each place that fits, the bytes that the pattern has as `##`.
    pub(super) fn matches(&self, pattern: &str) -> impl Iterator<Item = Vec<u8>> {
        self.data.find_all(pattern).map(move |at| {
            let bytes = pattern.split_whitespace().zip(&self.data.bytes[at..]);
            bytes.filter(|(token, _)| *token == "##").map(|(_, &byte)| byte).collect()
        })
    }

    pub(super) fn values<const N: usize>(&self, pattern: &str) -> Option<[u8; N]> {
        self.matches(pattern).next()?.try_into().ok()
    }

    /// Each two values of the pattern are an address in this program.
    pub(super) fn offsets<const N: usize>(&self, pattern: &str) -> Option<[usize; N]> {
        let values = self.matches(pattern).next()?;
        let offsets = values.chunks_exact(2).map(|it| self.offset(word(it[0], it[1])));
        offsets.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The program from each of those addresses on.
    pub(super) fn tables<const N: usize>(&self, pattern: &str) -> Option<[Data; N]> {
        let tables = self.offsets::<N>(pattern)?.map(|at| self.data.starting_at(at));
        tables.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub(super) fn table(&self, pattern: &str) -> Option<Data> {
        self.tables(pattern).map(|[table]| table)
    }

    pub(super) fn offset(&self, address: usize) -> Option<usize> {
        address.checked_sub(self.address).filter(|&at| at < self.data.bytes.len())
    }

    /// What an entry in a list of addresses points to.
    pub(super) fn pointed_to(&self, list: &Data, index: usize) -> Option<usize> {
        self.offset(list.word(2 * index)?)
    }

    /// The bytes before the next zero, if they are all text.
    pub(super) fn string(&self, at: usize) -> Option<&[u8]> {
        let rest = self.data.bytes.get(at..)?;
        let is_text = |byte: &u8| matches!(byte, 0x1C..=0x1F | 0x8D | 0xA0..);
        let length = rest.iter().take_while(|it| is_text(it)).count();
        (rest.get(length) == Some(&0)).then(|| &rest[..length])
    }

    /// They count from 1.
    pub(super) fn numbered_strings(&self) -> Vec<Words> {
        let (mut strings, mut next) = (Vec::new(), self.offsets(PRINTS_NUMBERED).map(|[at]| at));
        while let Some((at, bytes)) = next.and_then(|at| Some((at, self.string(at)?))) {
            strings.push(Words { at, text: flowing(bytes) });
            next = Some(at + bytes.len() + 1).filter(|_| strings.len() < 256);
        }
        strings
    }

    /// The strings that follow the calls of a routine.
    pub(super) fn strings_after_calls(&self, is_routine: impl Fn(usize) -> bool) -> Vec<Words> {
        let calls = self.data.bytes.windows(3).enumerate();
        let calls = calls.filter(|(_, it)| it[0] == JSR && is_routine(word(it[1], it[2])));
        let words = |(at, _)| Some(Words { at: at + 3, text: flowing(self.string(at + 3)?) });
        calls.filter_map(words).collect()
    }

    /// The words that it compares with what the player has typed.
    pub(super) fn passwords(&self) -> Vec<Words> {
        let starts = ["68 85 FE 68 85 FF", "A9 00 8D ?? ?? 68 8D"];
        let routine = starts.iter().find_map(|it| self.data.find(it));
        self.strings_after_calls(|address| routine.is_some() && self.offset(address) == routine)
    }

    /// Runs a small routine that answers a question about a number. The error is the instruction
    /// that could not be followed.
    pub(super) fn ask(&self, mut at: usize, mut a: u8) -> Result<u8, u8> {
        let (mut y, mut last, mut carry) = (0_u8, a, false);
        for _ in 0..256 {
            let opcode = self.data.byte(at).ok_or(0)?;
            let mut value = self.data.byte(at + 1).unwrap_or(0);
            if matches!(opcode, 0xB9 | 0xD9) {
                let list = self.data.word(at + 1).and_then(|it| self.offset(it));
                value = list.and_then(|it| self.data.byte(it + usize::from(y))).ok_or(opcode)?;
            }
            at += length(opcode);
            let is_taken = match opcode {
                0x10 | 0x30 => Some(last >= 0x80),
                0x90 | 0xB0 => Some(carry),
                0xD0 | 0xF0 => Some(last == 0),
                _ => None,
            };
            match opcode {
                0x60 => return Ok(a),
                _ if is_taken == Some(opcode & 0x20 != 0) => {
                    at = at.wrapping_add_signed((value as i8).into());
                }
                _ if is_taken.is_some() => {}
                0x18 => carry = false,
                0xC9 | 0xD9 => (last, carry) = (a.wrapping_sub(value), a >= value),
                0xA0 => y = value,
                0x88 => y = y.wrapping_sub(1),
                0xA9 | 0xB9 => a = value,
                0x29 => a &= value,
                0x4A => (a, carry) = (a >> 1, a & 1 != 0),
                0x69 => a = a.wrapping_add(value).wrapping_add(carry.into()),
                _ => return Err(opcode),
            }
            last = match opcode {
                0xA0 | 0x88 => y,
                0xA9 | 0xB9 | 0x29 | 0x4A | 0x69 => a,
                _ => last,
            };
        }
        Err(0)
    }
}

/// Of an instruction.
pub(super) fn length(opcode: u8) -> usize {
    match opcode & 0x1F {
        0x0C..=0x0F | 0x19 | 0x1B.. => 3,
        0x08 | 0x0A | 0x18 | 0x1A => 1,
        _ => 2 + usize::from(opcode == JSR),
    }
}

pub(super) fn word(low: u8, high: u8) -> usize {
    u16::from_le_bytes([low, high]).into()
}

pub(super) fn square(x: u8, y: u8) -> Square {
    Square { x: x.into(), y: y.into() }
}

/// From a list of x and a list of y.
pub(super) fn square_in([xs, ys]: &[Data; 2], index: usize) -> Option<Square> {
    Some(square(xs.byte(index)?, ys.byte(index)?))
}

/// The game reads only the first four letters of a word, and its lists have no more.
pub(super) fn keyword(list: &Data, index: usize) -> Option<String> {
    list.bytes.get(4 * index..4 * index + 4).map(flowing)
}

/// Without the breaks that fit it into the game's narrow window. An empty line stays a break.
pub(super) fn flowing(bytes: &[u8]) -> String {
    joined(&letters(bytes))
}

pub(super) fn letters(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte & 0x7F {
        b'\r' | 0x7F => '\n',
        // Pieces of the frame.
        0x1C..=0x1F => ' ',
        _ => visible(byte),
    };
    bytes.iter().map(letter).collect()
}

pub(super) fn joined(lines: &str) -> String {
    let lines = lines.replace("-\n\n", "- \n\n").replace("-\n", "-");
    let paragraphs = lines.split("\n\n").map(|it| it.split_whitespace().collect::<Vec<_>>());
    paragraphs.filter(|it| !it.is_empty()).map(|it| it.join(" ")).collect::<Vec<_>>().join("\n")
}
