//! The Apple II itself. It knows no window, file or wall clock: the host asks it to run for a span
//! of cycles, and the same inputs always give the same state.

mod bank;
mod block_card;
mod board;
mod disk2;
mod firmware;
mod game_port;
mod io;
mod keyboard;
mod memory;
mod model;
mod slots;
pub(crate) mod speaker;
mod switches;
pub(crate) mod video;

use crate::cpu::opcodes::{Op, decode};
use crate::cpu::{Chip, Cpu, Interrupt, Registers};
pub(crate) use bank::Bank;
use board::{Board, Wired};
pub(crate) use board::{Observer, View};
pub(crate) use firmware::Firmware;
pub(crate) use game_port::GamePort;
pub(crate) use keyboard::Keyboard;
pub(crate) use model::{CpuKind, Model};
pub(crate) use slots::{Bay, Slots};
use video::{Frame, TextScreen};

/// Cycles in a second: 65 for every 912 ticks of the 14.31818 MHz crystal.
pub(crate) const CLOCK_HZ: u64 = 1_020_484;

/// The whole machine, disks included. A clone is cheap, and runs on independently.
#[derive(Clone, PartialEq)]
pub(crate) struct Machine {
    pub(crate) registers: Registers,
    cpu_kind: CpuKind,
    board: Box<Board>,
}

impl Machine {
    /// A machine that has just been switched on.
    pub(crate) fn new(firmware: Firmware, cpu_kind: CpuKind, slots: Slots) -> Self {
        let board = Box::new(Board::new(firmware, slots, 0));
        let mut machine = Self { registers: Registers::default(), cpu_kind, board };
        machine.reset();
        machine
    }

    /// Switches the machine off and on. The disks stay in, and the clock runs on.
    pub(crate) fn power_cycle(&mut self) {
        let drawing = self.board.beam.is_some();
        let (firmware, slots) = (self.board.firmware.clone(), self.board.slots.clone());
        *self.board = Board::new(firmware, slots, self.board.cycle);
        self.registers = Registers::default();
        self.reset();
        self.set_drawing(drawing);
    }

    /// Control-Reset.
    pub(crate) fn reset(&mut self) {
        self.board.reset();
        match self.model().chip() {
            Chip::Nmos => self.reset_cpu::<false>(),
            Chip::Cmos => self.reset_cpu::<true>(),
        }
    }

    /// Runs whole instructions until the clock has reached `cycle`.
    pub(crate) fn run_until(&mut self, cycle: u64) {
        self.run_observed(cycle, &mut ());
    }

    pub(crate) fn run_observed(&mut self, cycle: u64, observer: &mut impl Observer) {
        match (self.cpu_kind, self.model().chip()) {
            (CpuKind::Exact, Chip::Nmos) => self.run_with::<false, true>(cycle, observer),
            (CpuKind::Exact, Chip::Cmos) => self.run_with::<true, true>(cycle, observer),
            (CpuKind::Mos6502, Chip::Nmos) => self.run_with::<false, false>(cycle, observer),
            (CpuKind::Mos6502, Chip::Cmos) => self.run_with::<true, false>(cycle, observer),
        }
    }

    #[inline(never)]
    fn run_with<const CMOS: bool, const EXACT: bool>(
        &mut self,
        cycle: u64,
        observer: &mut impl Observer,
    ) {
        let mut cpu =
            Cpu::<_, CMOS> { reg: self.registers, bus: Wired::to(&mut self.board, observer) };
        while cpu.bus.starts_instruction_before(cycle, cpu.reg.pc) && !cpu.bus.is_stopped(cpu.reg) {
            if EXACT { cpu.step() } else { cpu.step_mos6502() }
        }
        (self.board.cycle, self.registers) = (cpu.bus.cycle, cpu.reg);
    }

    fn reset_cpu<const CMOS: bool>(&mut self) {
        let unobserved = &mut ();
        let mut cpu =
            Cpu::<_, CMOS> { reg: self.registers, bus: Wired::to(&mut self.board, unobserved) };
        cpu.reset();
        (self.board.cycle, self.registers) = (cpu.bus.cycle, cpu.reg);
    }

    /// Raises an interrupt, as a card would, and holds it until the processor takes it.
    pub(crate) fn request(&mut self, interrupt: Interrupt) {
        self.board.request(interrupt);
    }

    pub(crate) fn model(&self) -> Model {
        self.board.firmware.model
    }

    pub(crate) fn cycle(&self) -> u64 {
        self.board.cycle
    }

    /// Whether the 6502 has met one of the opcodes that stop it until reset.
    pub(crate) fn is_jammed(&self) -> bool {
        decode(self.model().chip(), self.peek(self.registers.pc)).0 == Op::Jam
    }

    /// What the processor would read, with no side effect. Switches and empty slots give zero.
    pub(crate) fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    /// Writes as the processor would, so it also works switches.
    pub(crate) fn poke(&mut self, address: u16, value: u8) {
        self.board.write_slowly(address, value, self.board.cycle);
    }

    /// Main memory, then auxiliary memory if there is any. In each 64K the language card's bank 1
    /// stands at `$C000`, and bank 2 at `$D000`.
    pub(crate) fn ram(&self) -> &[u8] {
        self.board.memory.ram(self.model())
    }

    pub(crate) fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.board.keyboard
    }

    pub(crate) fn game_port(&mut self) -> &mut GamePort {
        &mut self.board.game_port
    }

    pub(crate) fn slots(&self) -> &Slots {
        &self.board.slots
    }

    pub(crate) fn slots_mut(&mut self) -> &mut Slots {
        &mut self.board.slots
    }

    pub(crate) fn speaker(&mut self) -> &mut speaker::Speaker {
        &mut self.board.speaker
    }

    pub(crate) fn shows_80_columns(&self) -> bool {
        self.board.switches.columns80
    }

    pub(crate) fn text_screen(&self) -> TextScreen {
        TextScreen::of(&self.board.screen())
    }

    /// Drawing costs time and changes nothing that a program can see, so it is off until asked for.
    pub(crate) fn set_drawing(&mut self, drawing: bool) {
        self.board.set_drawing(drawing);
    }

    /// What the beam has drawn up to now, once drawing has been on for a whole frame.
    pub(crate) fn frame(&mut self) -> Option<&Frame> {
        self.board.draw_until(self.board.cycle);
        self.board.beam.as_ref()?.frame()
    }

    /// The next whole frame, drawn by a clone so that this machine stays where it is.
    pub(crate) fn next_frame(&self) -> Frame {
        let mut ahead = self.clone();
        ahead.set_drawing(true);
        ahead.run_until(video::frame_end(self.cycle()) + video::CYCLES_PER_FRAME);
        ahead.frame().cloned().unwrap_or_default()
    }
}
