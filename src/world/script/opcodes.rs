//! The bytecode. `include/opcodes.h` in the engine has the same numbers, and explains their bits.

#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Op {
    Stop = 0x00, Jump, Write, EndLine, Clear, Wait, Pause, Back, AnyHero, Wanderers, Save, Win,
    Push = 0x10, Said, Confirm, Ask, AskHero, Fight, PartySize,
    JumpUnless = 0x20, Drop, WriteNumber, WriteItem, Picture, Play, Call, Hurt, Go,
    Not = 0x30, Load, LoadField, Best, Random, Choose, Has, Give, Take, Pay, Select, Copy,
    Store = 0x40, StoreField, AddGroup, Move,
    Add = 0x50, Subtract, Multiply, Divide, Remainder, Equal, Less, Greater, Roll, Rule,
}

const SMALL: u8 = 0x80;

impl Op {
    pub(super) fn leaves_number(self) -> bool {
        self as u8 & 0x10 != 0
    }
}

#[derive(Default)]
pub(super) struct Code {
    pub(super) bytes: Vec<u8>,
    /// The numbers on the stack, and the most that there have been.
    pub(super) depth: usize,
    pub(super) deepest: usize,
}

/// A jump whose distance is not known yet.
#[must_use]
pub(super) struct OpenJump(usize);

impl Code {
    pub(super) fn op(&mut self, op: Op) {
        self.bytes.push(op as u8);
        let left = usize::from(op.leaves_number()) + usize::from(op == Op::Copy);
        self.depth = self.depth.saturating_sub(op as usize >> 5) + left;
        self.deepest = self.deepest.max(self.depth);
    }

    pub(super) fn push(&mut self, number: u16) {
        self.op(Op::Push);
        match u8::try_from(number) {
            Ok(small @ ..SMALL) => *self.bytes.last_mut().unwrap_or(&mut 0) = SMALL | small,
            _ => self.bytes.extend(number.to_le_bytes()),
        }
    }

    pub(super) fn with(&mut self, number: u16, op: Op) {
        self.push(number);
        self.op(op);
    }

    pub(super) fn jump(&mut self, op: Op) -> OpenJump {
        self.op(op);
        self.bytes.extend([0, 0]);
        OpenJump(self.bytes.len())
    }

    fn aim(&mut self, OpenJump(from): OpenJump, to: usize) {
        self.bytes[from - 2..from].copy_from_slice(&(to.wrapping_sub(from) as u16).to_le_bytes());
    }

    pub(super) fn land(&mut self, jump: OpenJump) {
        self.aim(jump, self.bytes.len());
    }

    pub(super) fn jump_back(&mut self, to: usize) {
        let jump = self.jump(Op::Jump);
        self.aim(jump, to);
    }
}
