//! A piece of the game's machine code. Its tables are found by the instructions that read them.

use std::collections::BTreeMap;

use winesap_machine::cpu::Chip;
use winesap_machine::cpu::opcodes::{Mode, Op, decode};
use winesap_research::map::Square;
use winesap_research::source::{Data, Location};

use crate::search::text_of;

pub(super) const JUMP_TABLE: usize = 0x800;
pub(super) const ENTRIES: usize = 68;
const JMP: u8 = 0x4C;

/// Either ends a string.
const ENDS: [u8; 2] = [0xDC, 0xFF];
/// After it come the endings of the singular and the plural.
const FORMS: u8 = b'/' | 0x80;

/// The routines of the program that other code calls, by their places in its jump table.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Picture = 0x803,
    Print = 0x809,
    Key = 0x80F,
    Line = 0x81B,
    Capital = 0x83F,
    Add = 0x842,
    Pay = 0x85D,
    Afford = 0x860,
    Travel = 0x890,
    Fight = 0x893,
    Member = 0x896,
    Hurt = 0x89C,
    Level = 0x8B1,
    Give = 0x8B7,
    Carries = 0x8BD,
}

#[derive(Clone)]
pub(super) struct Code {
    pub(super) data: Data,
    /// The address that it is loaded at.
    pub(super) start: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub(super) op: Op,
    pub(super) mode: Mode,
    /// Of a branch, the address that it leads to.
    pub(super) operand: usize,
    pub(super) next: usize,
}

impl Code {
    pub(super) fn byte(&self, address: usize) -> Option<u8> {
        self.data.byte(address.checked_sub(self.start)?)
    }

    pub(super) fn word(&self, address: usize) -> Option<usize> {
        self.data.word(address.checked_sub(self.start)?)
    }

    pub(super) fn bytes(&self, address: usize, count: usize) -> Option<&[u8]> {
        self.data.bytes.get(address.checked_sub(self.start)?..)?.get(..count)
    }

    /// All from this address on.
    pub(super) fn at(&self, address: usize) -> Option<Data> {
        self.data.starting_at(address.checked_sub(self.start)?)
    }

    pub(super) fn locate(&self, address: usize) -> Location {
        self.data.locate(address.saturating_sub(self.start))
    }

    pub(super) fn square(&self, address: usize) -> Option<Square> {
        Some(Square { y: self.byte(address)?.into(), x: self.byte(address + 1)?.into() })
    }

    pub(super) fn routine(&self, entry: Entry) -> Option<usize> {
        self.word(entry as usize + 1).filter(|_| self.byte(entry as usize) == Some(JMP))
    }

    /// If the pattern stands at this address, the bytes that it marks with `==`.
    pub(super) fn marked_at<const N: usize>(
        &self,
        address: usize,
        pattern: &str,
    ) -> Option<[u8; N]> {
        let mut marked = Vec::new();
        for (wanted, address) in pattern.split(' ').zip(address..) {
            let byte = self.byte(address)?;
            match u8::from_str_radix(wanted, 16) {
                Ok(wanted) if wanted != byte => return None,
                Err(_) if wanted == "==" => marked.push(byte),
                _ => {}
            }
        }
        marked.try_into().ok()
    }

    /// The same, wherever it first stands.
    pub(super) fn marked<const N: usize>(&self, pattern: &str) -> Option<[u8; N]> {
        self.marked_at(self.start + self.data.find(pattern)?, pattern)
    }

    /// The pattern marks the low byte and then the high one.
    pub(super) fn address(&self, pattern: &str) -> Option<usize> {
        self.marked(pattern).map(address)
    }

    /// The list of bytes at the address that the pattern marks.
    pub(super) fn list(&self, pattern: &str, count: usize) -> Option<&[u8]> {
        self.bytes(self.address(pattern)?, count)
    }

    /// Without its end.
    pub(super) fn string(&self, address: usize) -> Option<&[u8]> {
        let rest = self.data.bytes.get(address.checked_sub(self.start)?..)?;
        let is_letter = |byte: &u8| matches!(byte, 0 | 0xA0..) && !ENDS.contains(byte);
        let end = rest.iter().take(256).position(|byte| !is_letter(byte))?;
        ENDS.contains(&rest[end]).then(|| &rest[..end])
    }

    /// A string for one and for several, and the address after it.
    pub(super) fn forms(&self, address: usize) -> Option<([String; 2], usize)> {
        let first = self.string(address)?;
        let mut after = address + first.len() + 1;
        let mut forms = [first.to_vec(), first.to_vec()];
        if let Some(at) = first.iter().position(|&byte| byte == FORMS) {
            let ending = self.string(after)?;
            after += ending.len() + 1;
            forms[0].remove(at);
            forms[1] = [&first[..at], ending].concat();
        }
        Some((forms.map(|it| text_of(&it).trim().to_owned()), after))
    }

    pub(super) fn text(&self, address: usize) -> Option<String> {
        self.forms(address).map(|([one, _], _)| one)
    }

    /// From a table of addresses.
    pub(super) fn text_in(&self, table: usize, index: usize) -> Option<String> {
        self.text(self.word(table + 2 * index)?)
    }

    fn instruction(&self, address: usize) -> Option<Instruction> {
        let (op, mode) = decode(Chip::Nmos, self.byte(address)?);
        let next = address + 1 + usize::from(mode.operand_bytes());
        let operand = match next - address {
            1 => 0,
            2 if mode == Mode::Rel => {
                next.checked_add_signed((self.byte(address + 1)? as i8).into())?
            }
            2 => self.byte(address + 1)?.into(),
            _ => self.word(address + 1)?,
        };
        (op != Op::Brk).then_some(Instruction { op, mode, operand, next })
    }

    /// The instructions that can be reached from these addresses. What follows them in their last
    /// sector is left over from other code.
    pub(super) fn trace(&self, mut open: Vec<usize>) -> BTreeMap<usize, Instruction> {
        let mut reached = BTreeMap::new();
        while let Some(address) = open.pop() {
            let Some(it) = self.instruction(address) else { continue };
            if reached.insert(address, it).is_some() {
                continue;
            }
            if it.mode == Mode::Rel || (it.mode == Mode::Abs && matches!(it.op, Op::Jmp | Op::Jsr))
            {
                open.push(it.operand);
            }
            if !matches!(it.op, Op::Jmp | Op::Rts) {
                open.push(it.next);
            }
        }
        reached
    }

    /// The instructions from its start, unless one of them leads to what is no instruction.
    pub(super) fn whole(&self) -> Option<BTreeMap<usize, Instruction>> {
        let all = self.trace(vec![self.start]);
        let is_sound = |it: &Instruction| {
            let stays_inside =
                it.mode == Mode::Rel || (it.op == Op::Jmp && self.byte(it.operand).is_some());
            (matches!(it.op, Op::Jmp | Op::Rts) || all.contains_key(&it.next))
                && (!stays_inside || all.contains_key(&it.operand))
        };
        (!all.is_empty() && all.values().all(is_sound)).then_some(all)
    }
}

pub(super) fn address(bytes: [u8; 2]) -> usize {
    u16::from_le_bytes(bytes).into()
}
