//! The Apple II itself. It knows no window, file or wall clock: the host asks it to run for a span
//! of cycles, and the same inputs always give the same state.

mod bank;
pub mod baseline;
mod block_card;
mod board;
mod bus;
mod cards;
pub mod cpu;
mod disk2;
mod firmware;
mod game_port;
mod inputs;
mod io;
mod keyboard;
mod memory;
mod mockingboard;
mod model;
mod observer;
mod ram_works;
mod slots;
mod sound;
mod speaker;
pub mod state;
mod stored_board;
mod switches;
mod threaded;
pub mod video;

pub use bank::{Area, Bank};
use board::Board;
use bus::{Unobserved, Wired};
pub use cards::{Cards, Clock, Mouse, Placement, Printed, Printer, RamWorksSize, parse_time};
pub use chrono::NaiveDateTime as Time;
pub use firmware::Firmware;
pub use game_port::GamePort;
pub use inputs::{Input, Inputs};
pub use keyboard::Keyboard;
pub use model::{CpuKind, Model};
use observer::StopAt;
pub use observer::{Observer, View};
use serde::{Deserialize, Serialize};
pub use slots::{Bay, Slots};
pub use sound::{Sound, Synth};
use threaded::Stop;
use video::{Frame, Standard, TextScreen};

use crate::cpu::opcodes::{Op, decode};
use crate::cpu::{Chip, Cpu, Interrupt, Registers};

/// Cycles in a second: 65 for every 912 ticks of the 14.31818 MHz crystal. A 50 Hz machine has half
/// a percent fewer.
pub const CLOCK_HZ: u64 = 1_020_484;
/// No real run comes near it, and sums of times below it cannot overflow.
const LAST_CYCLE: u64 = 1 << 52;

/// The whole machine, disks included. A clone is cheap, and runs on independently.
#[derive(Clone, Serialize, Deserialize)]
pub struct Machine {
    pub registers: Registers,
    cpu_kind: CpuKind,
    #[serde(with = "stored_board")]
    board: Box<Board>,
    /// The host has changed more than its [`Inputs`], so that replaying those would not lead here.
    #[serde(skip)]
    pub was_disturbed: bool,
}

impl PartialEq for Machine {
    fn eq(&self, other: &Self) -> bool {
        (self.registers, self.cpu_kind) == (other.registers, other.cpu_kind)
            && self.board == other.board
    }
}

impl Machine {
    /// The memory that a clone takes, beside its disks.
    pub const BYTES: usize = size_of::<Self>() + size_of::<Board>();

    /// A 60 Hz machine that has just been switched on.
    pub fn new(firmware: Firmware, cpu_kind: CpuKind, slots: Slots) -> Self {
        Self::for_standard(Standard::Ntsc, firmware, cpu_kind, slots)
    }

    pub fn for_standard(
        standard: Standard,
        firmware: Firmware,
        cpu_kind: CpuKind,
        slots: Slots,
    ) -> Self {
        let board = Board::new(firmware, standard, slots, 0);
        let mut machine =
            Self { registers: Registers::default(), cpu_kind, board, was_disturbed: true };
        machine.reset();
        machine
    }

    fn disturb(&mut self) -> &mut Board {
        self.was_disturbed = true;
        &mut self.board
    }

    /// Switches the machine off and on. The disks stay in, and the clock runs on.
    pub fn power_cycle(&mut self) {
        let drawing = self.board.beam.is_some();
        let (firmware, slots) = (self.board.firmware.clone(), self.board.slots.clone());
        self.board = Board::new(firmware, self.standard(), slots, self.board.cycle);
        self.registers = Registers::default();
        self.reset();
        self.set_drawing(drawing);
    }

    /// Control-Reset.
    pub fn reset(&mut self) {
        self.disturb().reset();
        match self.model().chip() {
            Chip::Nmos => self.with_cpu::<false>(|cpu| cpu.reset()),
            Chip::Cmos => self.with_cpu::<true>(|cpu| cpu.reset()),
        }
    }

    /// Runs whole instructions until the clock has reached `cycle`.
    pub fn run_until(&mut self, cycle: u64) {
        match (self.cpu_kind, self.model().chip()) {
            (CpuKind::Exact, Chip::Nmos) => self.run_threaded::<false>(cycle),
            (CpuKind::Exact, Chip::Cmos) => self.run_threaded::<true>(cycle),
            (CpuKind::Mos6502, _) => self.run_watched(cycle, &mut []),
        }
    }

    fn run_threaded<const CMOS: bool>(&mut self, end: u64) {
        while self.cycle() < end {
            match threaded::run::<CMOS>(&mut self.board, &mut self.registers, end) {
                Stop::End => {}
                Stop::Interrupt(ending) => {
                    self.with_cpu::<CMOS>(|cpu| cpu.enter_due_interrupt(ending))
                }
                Stop::OddPlace => self.run_watched(self.cycle() + 1, &mut []),
            }
        }
    }

    /// Runs until the next instruction is at one of these addresses, which is returned, or until
    /// the clock has reached `cycle`.
    pub fn run_to(&mut self, addresses: &[u16], cycle: u64) -> Option<u16> {
        if (1..=8).contains(&addresses.len()) {
            let eight: [u16; 8] = std::array::from_fn(|at| addresses[at % addresses.len()]);
            self.run_observed(cycle, &mut StopAt(eight));
        } else {
            self.run_watched(cycle, &mut [&mut StopAt(addresses)]);
        }
        Some(self.registers.pc).filter(|pc| addresses.contains(pc))
    }

    /// The processor is compiled anew for each type of observer.
    pub fn run_observed(&mut self, cycle: u64, observer: &mut impl Observer) {
        loop {
            match (self.cpu_kind, self.model().chip()) {
                (CpuKind::Exact, Chip::Nmos) => self.run_with::<false, true, true>(cycle, observer),
                (CpuKind::Exact, Chip::Cmos) => self.run_with::<true, true, true>(cycle, observer),
                (CpuKind::Mos6502, _) => return self.run_watched(cycle, &mut [observer]),
            }
            let now = self.cycle();
            if now < cycle && self.board.memory.locate_code(self.registers.pc).is_none() {
                self.run_watched(now + 1, &mut [observer]);
            }
            if self.cycle() == now {
                return;
            }
        }
    }

    /// Slower, for any observers and any instruction.
    pub fn run_watched(&mut self, cycle: u64, observers: &mut [&mut dyn Observer]) {
        match (self.cpu_kind, self.model().chip()) {
            (CpuKind::Exact, Chip::Nmos) => self.run_with::<false, true, false>(cycle, observers),
            (CpuKind::Exact, Chip::Cmos) => self.run_with::<true, true, false>(cycle, observers),
            (CpuKind::Mos6502, Chip::Nmos) => {
                self.run_with::<false, false, false>(cycle, observers)
            }
            (CpuKind::Mos6502, Chip::Cmos) => self.run_with::<true, false, false>(cycle, observers),
        }
    }

    #[inline(never)]
    fn run_with<const CMOS: bool, const EXACT: bool, const QUICK: bool>(
        &mut self,
        cycle: u64,
        observer: &mut (impl Observer + ?Sized),
    ) {
        let bus = Wired::<_, QUICK>::to(&mut self.board, observer);
        let mut cpu = Cpu::<_, CMOS> { reg: self.registers, bus };
        while cpu.bus.goes_on(cycle, cpu.reg) {
            if EXACT { cpu.run() } else { cpu.step_mos6502() }
        }
        (self.board.cycle, self.registers) = (cpu.bus.cycle, cpu.reg);
        self.board.undisturbed_until = 0;
    }

    /// For the few cycles of a reset or an interrupt.
    fn with_cpu<const CMOS: bool>(&mut self, work: impl FnOnce(&mut Cpu<Unobserved<'_>, CMOS>)) {
        let bus = Unobserved::to(&mut self.board, &mut []);
        let mut cpu = Cpu::<_, CMOS> { reg: self.registers, bus };
        work(&mut cpu);
        (self.board.cycle, self.registers) = (cpu.bus.cycle, cpu.reg);
    }

    /// Raises an interrupt, as a card would, and holds it until the processor takes it.
    pub fn request(&mut self, interrupt: Interrupt) {
        self.disturb().request(interrupt);
    }

    pub fn model(&self) -> Model {
        self.board.firmware.model
    }

    pub fn firmware(&self) -> &Firmware {
        &self.board.firmware
    }

    /// Whether this one, from a state, may stand for the one that the user has asked for: it has the
    /// same processor, television, cards and ROMs, or what an earlier Winesap had in their place.
    pub fn is_built_like(&self, wanted: &Self) -> bool {
        (self.cpu_kind, self.standard()) == (wanted.cpu_kind, wanted.standard())
            && self.slots().can_stand_for(wanted.slots())
            && self.firmware().can_stand_for(wanted.firmware())
    }

    pub fn standard(&self) -> Standard {
        self.board.standard
    }

    /// The cycles in a span of this machine's time.
    pub fn cycles(&self, seconds: f64) -> u64 {
        (seconds * self.standard().clock_hz() as f64) as u64
    }

    /// The cycle at which the video frame that is under way is over.
    pub fn frame_end(&self) -> u64 {
        self.standard().frame_end(self.cycle())
    }

    pub fn view(&self) -> View<'_> {
        self.board.view(self.cycle())
    }

    pub fn cycle(&self) -> u64 {
        self.board.cycle
    }

    /// Whether the 6502 has met one of the opcodes that stop it until reset.
    pub fn is_jammed(&self) -> bool {
        decode(self.model().chip(), self.peek(self.registers.pc)).0 == Op::Jam
    }

    /// Whether the Disk II's boot ROM is reading the boot sector. That takes longer than a frame.
    pub fn is_booting_floppy(&self) -> bool {
        const WANTED_SECTOR: u16 = 0x3D;
        const WANTED_TRACK: u16 = 0x41;
        self.registers.pc >> 8 == 0xC6
            && [WANTED_SECTOR, WANTED_TRACK].map(|it| self.peek(it)) == [0, 0]
    }

    /// What the processor would read, with no side effect. Switches and empty slots give zero.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    /// Writes as the processor would, so it also works switches.
    pub fn poke(&mut self, address: u16, value: u8) {
        let cycle = self.cycle();
        self.disturb().write_slowly(address, value, cycle);
    }

    /// Writes to RAM, whatever the switches show.
    pub fn poke_in(&mut self, area: Area, address: u16, value: u8) {
        self.disturb().memory.poke_in(area, address, value);
    }

    /// Each soft switch's name, and whether it is on.
    pub fn switches(&self) -> Vec<(&'static str, bool)> {
        self.board.switches.named(self.model())
    }

    /// Main memory, then auxiliary memory if there is any. In each 64K the language card's bank 1
    /// stands at `$C000`, and bank 2 at `$D000`.
    pub fn ram(&self) -> &[u8] {
        self.board.memory.ram(self.model())
    }

    pub fn keyboard(&mut self) -> &mut Keyboard {
        &mut self.board.keyboard
    }

    pub fn unread_keys(&self) -> usize {
        self.board.keyboard.unread()
    }

    /// When the program last looked for a key.
    pub fn last_poll(&self) -> u64 {
        self.board.keyboard.last_poll
    }

    pub fn game_port(&mut self) -> &mut GamePort {
        &mut self.board.game_port
    }

    pub fn slots(&self) -> &Slots {
        &self.board.slots
    }

    pub fn slots_mut(&mut self) -> &mut Slots {
        &mut self.disturb().slots
    }

    /// What has been played since the last call, which was in the cycle `since`.
    pub fn take_sound(&mut self, since: u64) -> Sound {
        let (edges, scores) = (self.board.speaker.take_edges(), self.board.slots.take_scores());
        Sound { span: since..self.cycle(), edges, scores }
    }

    pub fn drop_sound(&mut self) {
        self.take_sound(self.cycle());
    }

    /// A clone without what is only there for the host: the picture so far, and unheard sound.
    pub fn bare_clone(&self) -> Self {
        let mut clone = self.clone();
        clone.set_drawing(false);
        clone.drop_sound();
        clone
    }

    pub fn shows_80_columns(&self) -> bool {
        self.board.switches.columns80
    }

    pub fn text_screen(&self) -> TextScreen {
        TextScreen::of(&self.board.screen(), self.cycle())
    }

    pub fn hi_res_page(&self) -> Option<video::HiResPage<'_>> {
        self.board.screen().hi_res_page(self.ram())
    }

    /// Drawing costs time and changes nothing that a program can see, so it is off until asked for.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.board.set_drawing(drawing);
    }

    /// What the beam has drawn up to now, once drawing has been on for a whole frame.
    pub fn frame(&mut self) -> Option<&Frame> {
        self.board.draw_until(self.board.cycle);
        self.board.beam.as_ref()?.frame(self.board.standard)
    }

    /// The picture that memory and the switches make as they stand.
    pub fn still_frame(&self) -> Frame {
        Frame::still(&self.board.screen(), self.cycle())
    }

    /// The next whole frame, drawn by a clone so that this machine stays where it is.
    pub fn next_frame(&self) -> Frame {
        let mut ahead = self.clone();
        ahead.set_drawing(true);
        ahead.run_until(self.frame_end() + self.standard().frame_cycles());
        ahead.frame().cloned().unwrap_or_default()
    }
}
