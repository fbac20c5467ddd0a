//! Which instructions read and write the watched addresses.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::cpu::disassemble;
use crate::machine::{Machine, Observer};

#[derive(Default)]
pub(super) struct Watch {
    pub(super) ranges: Vec<RangeInclusive<u16>>,
    pc: u16,
    /// By the instruction's address and whether it wrote, so that a long run needs no more memory.
    uses: BTreeMap<(u16, bool), Use>,
}

struct Use {
    count: u64,
    lowest: u16,
    highest: u16,
    last_value: u8,
}

impl Observer for Watch {
    fn instruction(&mut self, pc: u16) {
        self.pc = pc;
    }

    #[inline(never)]
    fn access(&mut self, address: u16, value: u8, is_write: bool) {
        if self.ranges.iter().any(|range| range.contains(&address)) {
            let first = Use { count: 0, lowest: address, highest: address, last_value: value };
            let seen = self.uses.entry((self.pc, is_write)).or_insert(first);
            seen.count += 1;
            seen.lowest = seen.lowest.min(address);
            seen.highest = seen.highest.max(address);
            seen.last_value = value;
        }
    }
}

impl Watch {
    /// A line for each instruction, which is shown as it stands in memory now.
    pub(super) fn report(&self, machine: &Machine) -> String {
        let mut lines = String::new();
        for (&(pc, is_write), Use { count, lowest, highest, last_value }) in &self.uses {
            let bytes = [0, 1, 2].map(|offset| machine.peek(pc.wrapping_add(offset)));
            let instruction = disassemble(machine.model().chip(), pc, bytes);
            let verb = if is_write { "wrote" } else { "read" };
            let to = if highest == lowest { String::new() } else { format!("-${highest:04X}") };
            lines += &format!(
                "${pc:04X}  {instruction:13}  {verb} ${lowest:04X}{to}, count {count}, last ${last_value:02X}\n"
            );
        }
        lines
    }
}
