//! The programmer's registers.

use serde::{Deserialize, Serialize};

/// Set in the status byte that BRK and PHP push, clear in the one that an interrupt pushes.
pub(super) const BREAK: u8 = 0x10;
const ALWAYS_SET: u8 = 0x20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Registers {
    pub(crate) pc: u16,
    pub(crate) a: u8,
    pub(crate) x: u8,
    pub(crate) y: u8,
    pub(crate) s: u8,
    pub(crate) carry: bool,
    pub(crate) zero: bool,
    pub(crate) negative: bool,
    /// V, D and I, in their places in the status byte. They change rarely, so they share a byte.
    rare_flags: u8,
}

impl Registers {
    pub(super) const IRQ_MASKED: u8 = 0x04;
    pub(super) const DECIMAL: u8 = 0x08;
    pub(super) const OVERFLOW: u8 = 0x40;

    #[inline(always)]
    pub(crate) fn status(&self) -> u8 {
        u8::from(self.carry)
            | u8::from(self.zero) << 1
            | u8::from(self.negative) << 7
            | self.rare_flags
            | ALWAYS_SET
    }

    #[inline(always)]
    pub(crate) fn set_status(&mut self, status: u8) {
        self.carry = status & 0x01 != 0;
        self.zero = status & 0x02 != 0;
        self.negative = status & 0x80 != 0;
        self.rare_flags = status & (Self::IRQ_MASKED | Self::DECIMAL | Self::OVERFLOW);
    }

    #[inline(always)]
    pub(super) fn flag(&self, flag: u8) -> bool {
        self.rare_flags & flag != 0
    }

    #[inline(always)]
    pub(super) fn set_flag(&mut self, flag: u8, on: bool) {
        self.rare_flags = self.rare_flags & !flag | if on { flag } else { 0 };
    }

    /// Sets N and Z from a result and hands it on.
    #[inline(always)]
    pub(super) fn with_nz(&mut self, value: u8) -> u8 {
        self.zero = value == 0;
        self.negative = value & 0x80 != 0;
        value
    }
}
