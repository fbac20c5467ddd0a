//! Reading numbers, tables and messages out of the game's machine code.

use std::collections::BTreeSet;

use winesap_research::source::{Data, Location};
use winesap_research::table::Cell;

const JSR: u8 = 0x20;
const NEW_LINE: u8 = 0xFF;
/// No message comes near this.
const LONGEST: usize = 255;

/// A file of code, and the address that it runs at.
#[derive(Clone, Copy)]
pub(super) struct Code<'a> {
    pub(super) data: &'a Data,
    origin: usize,
}

/// It stands right after the call that prints it.
pub(super) struct Message {
    pub(super) text: String,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Message {
    fn letters(&self) -> usize {
        self.text.chars().filter(char::is_ascii_alphabetic).count()
    }
}

impl<'a> Code<'a> {
    pub(super) fn main(data: &'a Data) -> Self {
        Self { data, origin: 0x5000 }
    }

    /// A shop or a shrine.
    pub(super) fn overlay(data: &'a Data) -> Self {
        Self { data, origin: 0x9400 }
    }

    /// Where the pattern stands, each time with the bytes that it has as `xx`.
    pub(super) fn all<const COUNT: usize>(self, pattern: &str) -> Vec<(usize, [u8; COUNT])> {
        self.data.find_all(pattern).filter_map(|at| self.taken(pattern, at)).collect()
    }

    pub(super) fn first<const COUNT: usize>(self, pattern: &str) -> Option<(usize, [u8; COUNT])> {
        self.taken(pattern, self.data.find(pattern)?)
    }

    fn taken<const COUNT: usize>(self, pattern: &str, at: usize) -> Option<(usize, [u8; COUNT])> {
        let pairs = pattern.split_whitespace().zip(self.data.bytes.get(at..)?);
        let bytes: Vec<u8> = pairs.filter(|(it, _)| *it == "xx").map(|(_, it)| *it).collect();
        Some((at, bytes.try_into().ok()?))
    }

    pub(super) fn operands<const COUNT: usize>(self, pattern: &str) -> Option<[u8; COUNT]> {
        Some(self.first(pattern)?.1)
    }

    pub(super) fn offset(self, address: [u8; 2]) -> Option<usize> {
        usize::from(u16::from_le_bytes(address)).checked_sub(self.origin)
    }

    pub(super) fn table(self, address: [u8; 2], size: usize) -> Option<Data> {
        self.data.slice(self.offset(address).map(|start| start..start + size)?)
    }

    pub(super) fn locate(self, offset: usize) -> Location {
        self.data.locate(offset)
    }

    /// After a call of any routine.
    fn message_at(self, call: usize) -> Option<(usize, Message)> {
        let (start, bytes) = (call + 3, &self.data.bytes);
        let routine = self.data.word(call + 1).filter(|_| bytes[call] == JSR)?;
        // Codes $1B to $1F are pieces of the frame.
        let is_text = |byte: &&u8| **byte >= 0xA0 || matches!(**byte & 0x7F, 0x1B..=0x1F);
        let end = start + bytes.get(start..)?.iter().take(LONGEST).take_while(is_text).count();
        let text = (self.data.byte(end)? == 0).then(|| lines(&bytes[start..end]))?;
        Some((routine, Message { text, start, end }))
    }

    /// A routine is known to print by a call that has a whole word after it.
    pub(super) fn messages(self) -> Vec<Message> {
        let calls: Vec<_> =
            (0..self.data.bytes.len()).filter_map(|it| self.message_at(it)).collect();
        let printers: BTreeSet<usize> =
            calls.iter().filter(|(_, it)| it.letters() >= 5).map(|(routine, _)| *routine).collect();
        let printed = calls.into_iter().filter(|(routine, _)| printers.contains(routine));
        printed.map(|(_, it)| it).filter(|it| it.letters() >= 2).collect()
    }

    pub(super) fn messages_after(self, offset: usize) -> impl Iterator<Item = Message> {
        let calls = (offset..self.data.bytes.len()).filter_map(move |it| self.message_at(it));
        calls.map(|(_, it)| it).filter(|it| it.letters() >= 3)
    }
}

/// Without the spaces that centre them, and the empty ones.
pub(super) fn lines(bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| {
        let letters = bytes.iter().map(|byte| char::from(byte & 0x7F)).filter(|it| *it >= ' ');
        letters.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let lines = bytes.split(|&byte| byte == NEW_LINE).map(line).filter(|it| !it.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Two digits in each byte, the highest first.
pub(super) fn decimal(bytes: &[u8]) -> Option<u32> {
    let mut digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.try_fold(0, |sum, digit| (digit < 10).then(|| sum * 10 + u32::from(digit)))
}

pub(super) fn decimal_cell(bytes: &[u8]) -> Cell {
    decimal(bytes).map_or(Cell::Gap("not a decimal number".to_owned()), Cell::from)
}
