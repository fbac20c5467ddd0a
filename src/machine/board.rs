//! Everything but the processor, and the bus that joins the two.

use super::memory::Memory;
use super::speaker::Speaker;
use super::switches::Switches;
use super::video::{Beam, Screen};
use super::{Bank, Firmware, GamePort, Keyboard, Slots};
use crate::cpu::{Bus, Interrupt, Registers};

#[derive(Clone, PartialEq)]
pub(super) struct Board {
    /// The number of the next cycle. During a run, [`Wired`] has the current one.
    pub(super) cycle: u64,
    pub(super) firmware: Firmware,
    pub(super) memory: Memory,
    pub(super) switches: Switches,
    pub(super) keyboard: Keyboard,
    pub(super) game_port: GamePort,
    pub(super) speaker: Speaker,
    pub(super) slots: Slots,
    /// Present while drawing is on.
    pub(super) beam: Option<Box<Beam>>,
    /// One bit for each kind of interrupt that waits.
    interrupts: u8,
}

impl Board {
    pub(super) fn new(firmware: Firmware, slots: Slots, cycle: u64) -> Self {
        let mut memory = Memory::new(&firmware.system);
        slots.power_on(&firmware, &mut memory);
        Self {
            cycle,
            keyboard: Keyboard::new(firmware.model),
            firmware,
            memory,
            switches: Switches { text: true, ..Switches::default() },
            game_port: GamePort::default(),
            speaker: Speaker::default(),
            slots,
            beam: None,
            interrupts: 0,
        }
    }

    pub(super) fn reset(&mut self) {
        self.draw_until(self.cycle);
        if self.firmware.model.is_iie() {
            self.switches.reset_iie();
        }
        self.slots.reset(self.cycle, &mut self.memory);
        self.memory.map_all(&self.switches, self.firmware.model);
        self.interrupts = 0;
    }

    pub(super) fn request(&mut self, interrupt: Interrupt) {
        self.interrupts |= 1 << interrupt as u8;
    }

    pub(super) fn screen(&self) -> Screen<'_> {
        let Firmware { model, font, .. } = &self.firmware;
        Screen { model: *model, switches: &self.switches, memory: &self.memory, font }
    }

    pub(super) fn set_drawing(&mut self, drawing: bool) {
        if drawing != self.beam.is_some() {
            self.beam = drawing.then(|| Box::new(Beam::starting_at(self.cycle)));
            self.memory.traps_display = drawing;
            self.memory.map_ram(&self.switches);
        }
    }

    /// Lets the beam draw every cycle before `cycle`.
    #[inline]
    pub(super) fn draw_until(&mut self, cycle: u64) {
        if let Some(mut beam) = self.beam.take() {
            beam.draw_until(cycle, &self.screen());
            self.beam = Some(beam);
        }
    }
}

/// Sees what the processor does. `()` sees nothing and costs nothing.
pub(crate) trait Observer {
    fn instruction(&mut self, _pc: u16) {}
    fn access(&mut self, _address: u16, _value: u8, _is_write: bool, _view: View<'_>) {}

    /// Asked before each instruction. `true` ends the run there.
    #[inline(always)]
    fn stops(&mut self, _registers: Registers) -> bool {
        false
    }
}

impl Observer for () {}

/// The machine as an observer may look at it during an access.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    memory: &'a Memory,
    pub(crate) cycle: u64,
}

impl View<'_> {
    pub(crate) fn peek(self, address: u16) -> u8 {
        self.memory.peek(address)
    }

    pub(crate) fn bank(self, address: u16, is_write: bool) -> Bank {
        self.memory.bank(address, is_write)
    }
}

/// The board during a run. The clock is a copy here, so that it can stay in a host register.
pub(super) struct Wired<'a, O> {
    pub(super) cycle: u64,
    board: &'a mut Board,
    observer: &'a mut O,
}

impl<'a, O: Observer> Wired<'a, O> {
    #[inline(always)]
    pub(super) fn to(board: &'a mut Board, observer: &'a mut O) -> Self {
        Self { cycle: board.cycle, board, observer }
    }

    #[inline(always)]
    pub(super) fn starts_instruction_before(&mut self, cycle: u64, pc: u16) -> bool {
        self.observer.instruction(pc);
        self.cycle < cycle
    }

    #[inline(always)]
    pub(super) fn is_stopped(&mut self, registers: Registers) -> bool {
        self.observer.stops(registers)
    }
}

impl<O: Observer> Bus for Wired<'_, O> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let value = match self.board.memory.read_fast(address) {
            Some(value) => value,
            None => self.board.read_slowly(address, self.cycle),
        };
        self.observer.access(
            address,
            value,
            false,
            View { memory: &self.board.memory, cycle: self.cycle },
        );
        self.cycle += 1;
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        match self.board.memory.write_fast(address) {
            Some(byte) => *byte = value,
            None => self.board.write_slowly(address, value, self.cycle),
        }
        self.observer.access(
            address,
            value,
            true,
            View { memory: &self.board.memory, cycle: self.cycle },
        );
        self.cycle += 1;
    }

    fn idle(&mut self) {
        self.cycle += 1;
    }

    #[inline(always)]
    fn interrupt_waiting(&self) -> bool {
        self.board.interrupts != 0
    }

    #[inline(always)]
    fn take_interrupt(&mut self, masked: bool) -> Option<Interrupt> {
        let waits = |kind: Interrupt| self.board.interrupts & 1 << kind as u8 != 0;
        let kind = if waits(Interrupt::Nmi) { Interrupt::Nmi } else { Interrupt::Irq };
        if !waits(kind) || (kind == Interrupt::Irq && masked) {
            return None;
        }
        self.board.interrupts &= !(1 << kind as u8);
        Some(kind)
    }
}
