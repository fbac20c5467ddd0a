//! Finds the data in a program by the instructions that use it, and reads its strings.

use winesap_research::map::Square;
use winesap_research::source::Data;

/// Ends a packed text.
pub(super) const END: u8 = b'@' | 0x80;
/// In the tree of a packed text, it stands for the character in the next seven bits.
const ESCAPE: u8 = 0x9B;

pub(super) struct Program {
    pub(super) data: Data,
    /// Where the game loads it.
    pub(super) origin: usize,
    /// The pages to which it copies three pages of its tables, and those where they were.
    moved: Vec<(usize, usize)>,
}

impl Program {
    pub(super) fn new(name: &str, data: Data) -> Self {
        let origin = match name {
            "MAIN.SUBS" => 0xE000,
            "STORY" | "CREATE" | "VICTORY" => 0x6500,
            "STARTUP" | "TRANSFER" => 0x8000,
            _ if name.starts_with("MAIN.") => 0x8000,
            _ if name.starts_with("TALK.") || name == "SELL.ARMS" => 0xA900,
            _ => 0xA700,
        };
        let page = |at: usize| usize::from(data.bytes[at]) << 8;
        let copies = (name == "MAIN.COMBAT").then(|| data.find_all("85 FC A9 ?? A2 00 A0 ?? 20"));
        let moved = copies.into_iter().flatten().map(|at| (page(at + 7), page(at + 3))).collect();
        Self { data, origin, moved }
    }

    /// From this address to the program's end.
    pub(super) fn at(&self, address: usize) -> Option<Data> {
        let moved = self.moved.iter().find(|(to, _)| (*to..to + 0x300).contains(&address));
        let address = moved.map_or(address, |(to, from)| address - to + from);
        self.data.starting_at(address.checked_sub(self.origin)?)
    }

    /// For each match of the pattern, its bytes that are marked `NN`, and what lies at the addresses
    /// whose bytes are marked `LL` and `HH`.
    fn operands(&self, pattern: &str) -> Vec<(Vec<u8>, Vec<Data>)> {
        let operands = |start: usize| {
            let marked = |mark: &'static str| {
                let bytes = pattern.split(' ').zip(&self.data.bytes[start..]);
                bytes.filter(move |(it, _)| *it == mark).map(|(_, &byte)| byte)
            };
            let addresses = marked("LL").zip(marked("HH")).map(|it| u16::from_le_bytes(it.into()));
            let lists = addresses.map(|it| self.at(it.into())).collect::<Option<_>>()?;
            Some((marked("NN").collect(), lists))
        };
        self.data.find_all(pattern).take(16).filter_map(operands).collect()
    }

    /// What the first match points to.
    pub(super) fn lists<const COUNT: usize>(&self, pattern: &str) -> Option<[Data; COUNT]> {
        self.operands(pattern).into_iter().next()?.1.try_into().ok()
    }

    pub(super) fn list(&self, pattern: &str) -> Option<Data> {
        self.nth_list(pattern, 0)
    }

    pub(super) fn nth_list(&self, pattern: &str, index: usize) -> Option<Data> {
        self.operands(pattern).into_iter().nth(index)?.1.pop()
    }

    pub(super) fn numbers<const COUNT: usize>(&self, pattern: &str) -> Option<[u8; COUNT]> {
        self.operands(pattern).into_iter().next()?.0.try_into().ok()
    }

    /// What an entry in a list of addresses points to.
    pub(super) fn pointed(&self, pointers: &Data, index: usize) -> Option<Data> {
        self.at(pointers.word(2 * index)?)
    }

    /// The Huffman tree of its packed text.
    pub(super) fn tree(&self) -> Option<Tree> {
        self.list("A2 LL A9 HH 86 ?? 85 ?? 20 ?? ?? 98 65").map(Tree)
    }
}

/// A node has a byte for each bit: a character, or the distance to the next node.
pub(super) struct Tree(Data);

impl Tree {
    /// There is nothing unless the text comes to its `end`.
    pub(super) fn unpack(&self, packed: &[u8], end: u8) -> Option<Vec<u8>> {
        let mut bits = packed.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
        let (mut text, mut node) = (Vec::new(), 0);
        loop {
            node += usize::from(bits.next()?);
            let letter = match self.0.byte(node)? {
                distance @ ..0x80 => {
                    node += usize::from(distance);
                    continue;
                }
                ESCAPE => (0..7).try_fold(1, |letter, _| Some(letter << 1 | bits.next()?))?,
                letter => letter,
            };
            if letter == end {
                return Some(text);
            }
            text.push(letter);
            node = 0;
        }
    }
}

/// A list of strings, each of which ends with a character that lacks the high bit.
pub(super) fn strings(list: &Data) -> impl Iterator<Item = String> {
    list.bytes.split_inclusive(|byte| *byte < 0x80).map(flowing)
}

pub(super) fn string(list: &Data, index: impl Into<usize>) -> Option<String> {
    strings(list).nth(index.into()).filter(|it| !it.is_empty())
}

/// On one line, without control characters.
pub(super) fn flowing(bytes: &[u8]) -> String {
    let text: String =
        bytes.iter().map(|byte| char::from((byte & 0x7F).clamp(b' ', b'~'))).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A decimal number with two digits in each byte, the highest first.
pub(super) fn decimal(list: &Data, at: usize, size: usize) -> Option<u32> {
    let mut digits = list.bytes.get(at..at + size)?.iter().flat_map(|it| [it >> 4, it & 15]);
    digits.try_fold(0, |number, digit| (digit < 10).then(|| number * 10 + u32::from(digit)))
}

pub(super) fn square(x: u8, y: u8) -> Square {
    Square { x: x.into(), y: y.into() }
}

/// From two lists that lie side by side.
pub(super) fn square_in(xs: &Data, ys: &Data, index: usize) -> Option<Square> {
    Some(square(xs.byte(index)?, ys.byte(index)?))
}
