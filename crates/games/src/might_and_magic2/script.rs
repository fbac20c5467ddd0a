//! The scripts and messages of a map, and the banks of further ones that any map can call.

use std::ops::{Range, RangeInclusive};

use winesap_research::source::{Data, Location};

use super::sides::{INTERPRETER, Program, Sides};
use super::text;
use crate::search::padded;

const END: u8 = 0xFF;
pub(super) const CALL: u8 = 0x0E;
const MESSAGES: RangeInclusive<u8> = 1..=6;

/// Of the instructions 1 to 50, with their operands.
const LENGTHS: [u8; 50] = [
    2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 3, 3, 2, 2, 1, 2, 2, 13, 11, 1, 4, 3, 3, 5, 5, 3, 2, 2, 2, 2, 7,
    7, 4, 3, 3, 3, 2, 1, 1, 3, 1, 15, 2, 2, 3, 3, 1, 11, 4, 2,
];

/// The calls that run a bank's scripts from its first on, and the bank's side and first sector.
const SHARED: [(RangeInclusive<u8>, char, usize); 6] = [
    (0x09..=0x37, 'B', 0x140),
    (0x38..=0x55, 'B', 0x130),
    (0x56..=0x63, 'C', 0x1A0),
    (0x65..=0x7D, 'D', 0x190),
    (0x97..=0xAF, 'E', 0x1A0),
    (0xE3..=0xFC, 'F', 0x109),
];

/// The offset of its messages, its scripts, and its messages. Each of these ends with `$FF`.
pub(super) struct Bank {
    data: Data,
    scripts: Vec<Range<usize>>,
    messages: Vec<Range<usize>>,
}

pub(super) struct Instruction {
    pub(super) code: u8,
    /// Filled up with zeros.
    pub(super) operands: [u8; 14],
    pub(super) message: Option<String>,
    pub(super) at: Location,
}

pub(super) struct SharedBanks([Option<Bank>; 6]);

impl Bank {
    pub(super) fn read(data: Data) -> Option<Self> {
        let ended = |range: Range<usize>| {
            let (mut start, mut parts) = (range.start, Vec::new());
            for end in range.filter(|&at| data.byte(at) == Some(END)) {
                parts.push(std::mem::replace(&mut start, end + 1)..end);
            }
            parts
        };
        let messages = data.word(0).filter(|it| (3..data.bytes.len()).contains(it))?;
        let (scripts, messages) = (ended(2..messages), ended(messages..data.bytes.len()));
        Some(Self { data, scripts, messages })
    }

    /// There is none if it has an unknown instruction, or a message that is not text.
    pub(super) fn script(&self, number: u8) -> Option<Vec<Instruction>> {
        let Range { start: mut at, end } = *self.scripts.get(usize::from(number))?;
        let mut script = Vec::new();
        while at < end {
            let code = self.data.byte(at)?;
            let next = at + usize::from(*LENGTHS.get(usize::from(code.checked_sub(1)?))?);
            let operands = padded(self.data.bytes.get(at + 1..next).filter(|_| next <= end)?, 0);
            let mut instruction =
                Instruction { code, operands, message: None, at: self.data.locate(at) };
            if MESSAGES.contains(&code) {
                instruction.message = Some(self.message(operands[0].into())?.0);
            }
            script.push(instruction);
            at = next;
        }
        Some(script)
    }

    fn message(&self, number: usize) -> Option<(String, Location)> {
        let range = self.messages.get(number)?;
        let bytes = self.data.bytes.get(range.clone())?;
        let is_text = bytes.iter().all(|byte| (1..0x80).contains(byte));
        is_text.then(|| (text::shown(bytes, b'@'), self.data.locate(range.start)))
    }

    /// An empty one ends them, and what follows is left over from other maps. A letter or two
    /// holds the place of one that was taken out.
    pub(super) fn messages(&self) -> impl Iterator<Item = (String, Location)> {
        let numbers = (1..self.messages.len()).take_while(|&it| !self.messages[it].is_empty());
        numbers.map_while(|number| self.message(number)).filter(|(text, _)| text.len() > 4)
    }
}

impl SharedBanks {
    pub(super) fn read(sides: &Sides, gaps: &mut Vec<String>) -> Self {
        let knows_our_scripts = |program: Program| {
            program
                .table("18 AE ?? ?? BD ?? ?? 65 E2", 5)
                .filter(|it| it.bytes.starts_with(&LENGTHS))
        };
        let lengths = sides.program(INTERPRETER).and_then(knows_our_scripts);
        sides.expect('A', "the rules for scripts", lengths, gaps);
        Self(SHARED.map(|(_, side, start)| {
            let bank = sides.read(side, start..start + 16).and_then(Bank::read);
            sides.expect(side, "some shared events", bank, gaps)
        }))
    }

    /// For a call of a script: its side, and the script if that can be read.
    pub(super) fn called(&self, call: u8) -> Option<(char, Option<Vec<Instruction>>)> {
        let ((calls, side, _), bank) =
            SHARED.iter().zip(&self.0).find(|it| it.0.0.contains(&call))?;
        Some((*side, bank.as_ref().and_then(|bank| bank.script(call - calls.start() + 1))))
    }

    pub(super) fn messages(&self) -> impl Iterator<Item = (String, Location)> {
        self.0.iter().flatten().flat_map(Bank::messages)
    }
}
