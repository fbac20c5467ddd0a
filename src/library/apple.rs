//! The machine with its disks.

use winesap_machine::state::State;
use winesap_machine::{CpuKind, Machine, Synth};
use winesap_session::{InMemory, Loaded, Session, keys};

use super::cards::Cards;
use super::disk::Disk;
use super::error::{Error, Result, message};
use super::frame::{Display, Frame};
use super::rom::{Model, Rom};

/// An Apple II with its [`Cards`], a joystick and any number of disks.
///
/// It runs only when it is told to, and as fast as it can. The same inputs always give the same
/// result. A clone is cheap, and runs on independently.
pub struct Apple {
    pub(super) session: Session<InMemory>,
    /// Each disk as it was added. One from a state has no image.
    added: Vec<Option<Disk>>,
    /// While sound is on: what makes it, and the samples that have not been taken.
    sound: Option<(Synth, Vec<i16>)>,
}

/// One of the two drives. A floppy goes in the Disk II's, and a larger disk in the block device's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drive {
    /// The one that boots.
    One,
    /// The other.
    Two,
}

/// The processor's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Registers {
    /// The program counter.
    pub pc: u16,
    /// The accumulator.
    pub a: u8,
    /// The X index.
    pub x: u8,
    /// The Y index.
    pub y: u8,
    /// The stack pointer.
    pub s: u8,
    /// The flags, from N in bit 7 to C in bit 0.
    pub p: u8,
}

/// Starting, and disks.
impl Apple {
    /// One that has just been switched on with no disk controller, and so goes to BASIC's prompt.
    pub fn new(rom: impl Into<Rom>) -> Self {
        Self::new_with(rom, Cards::default()).expect("the usual cards fit every model")
    }

    /// The same, with other cards than the usual ones.
    pub fn new_with(rom: impl Into<Rom>, cards: Cards) -> Result<Self> {
        Self::switched_on(rom.into(), cards, false, [])
    }

    /// One that has just been switched on with these disks. The first boots, the second is in
    /// drive 2, and the rest wait for [`insert`](Self::insert).
    pub fn boot(rom: impl Into<Rom>, disks: impl IntoIterator<Item = Disk>) -> Result<Self> {
        Self::boot_with(rom, Cards::default(), disks)
    }

    /// The same, with other cards than the usual ones.
    pub fn boot_with(
        rom: impl Into<Rom>,
        cards: Cards,
        disks: impl IntoIterator<Item = Disk>,
    ) -> Result<Self> {
        Self::switched_on(rom.into(), cards, true, disks)
    }

    fn switched_on(
        Rom(firmware): Rom,
        cards: Cards,
        has_disk_ii: bool,
        disks: impl IntoIterator<Item = Disk>,
    ) -> Result<Self> {
        let slots = cards.slots(firmware.model, has_disk_ii)?;
        let mut apple = Self::around(Machine::new(firmware, CpuKind::Exact, slots));
        disks.into_iter().try_for_each(|disk| apple.add_disk(disk).map(drop))?;
        apple.session.switch_on(apple.added.len());
        Ok(apple)
    }

    fn around(machine: Machine) -> Self {
        Self { session: Session::new(machine, InMemory), added: Vec::new(), sound: None }
    }

    /// Which model it is.
    pub fn model(&self) -> Model {
        Model::of(self.session.machine.model())
    }

    /// Adds a disk that is in no drive, and returns its index.
    pub fn add_disk(&mut self, disk: Disk) -> Result<usize> {
        let index = self.session.disks.add(disk.name().to_owned(), disk.medium()?);
        self.added.push(Some(disk));
        Ok(index)
    }

    /// Puts the disk with this index in a drive. The one that was there keeps what was written to
    /// it. If the machine had no card for such a disk, that works from the next power cycle.
    pub fn insert(&mut self, index: usize, drive: Drive) -> Result<()> {
        self.added.get(index).ok_or(Error::NoSuchDisk { index })?;
        self.session.insert(index, drive as usize);
        Ok(())
    }

    /// Takes out the floppy in this drive or, if there is none, the block device's disk.
    pub fn eject(&mut self, drive: Drive) {
        self.session.eject_drive(drive as usize);
    }

    /// All its disks by their indexes, with what programs have written to them. The library saves
    /// nothing itself: to keep a player's progress, store each one's [`image`](Disk::image).
    ///
    /// A disk keeps its format, unless that cannot hold what was written or it came from a state.
    /// It is then a WOZ file, or a ProDOS-order image if it is larger than a floppy.
    pub fn disks(&self) -> Result<Vec<Disk>> {
        let Session { disks, machine, .. } = &self.session;
        let now = |(disk, added): (&winesap_session::Disk, &Option<Disk>)| match added {
            Some(added) => added.after_writes(&disk.medium_in(machine)),
            None => Disk::of_medium(&disk.name, &disk.medium_in(machine)),
        };
        disks.disks().iter().zip(&self.added).map(now).collect()
    }

    /// The machine and all its disks, as a file that the program can also load.
    pub fn save_state(&self) -> Result<Vec<u8>> {
        let bytes = self.session.state_with_every_disk().to_bytes();
        bytes.map_err(|error| Error::StateTooLarge { message: message(error) })
    }

    /// Continues from a state that this or any earlier Winesap saved. The disk that the game boots
    /// from gets the index 0, and the others keep their order.
    pub fn from_state(bytes: &[u8]) -> Result<Self> {
        let state = State::from_bytes(bytes);
        let state = state.map_err(|error| Error::BadState { message: message(error) })?;
        let mut apple = Self::around(state.machine.clone());
        let mut loaded = Vec::new();
        for (disk, medium) in state.media() {
            let is_protected = medium.write_protected();
            let index = apple.session.disks.add(disk.name.clone(), medium);
            loaded.push(Loaded { index, is_protected });
            apple.added.push(None);
        }
        apple.session.load(state, &loaded, true);
        Ok(apple)
    }
}

/// Running. Times are the Apple's, and a run ends with a whole instruction.
impl Apple {
    /// Runs for this many cycles. One cycle runs one instruction.
    pub fn run_cycles(&mut self, cycles: u64) {
        self.run_while(cycles, |machine, end| {
            machine.run_until(end);
            true
        });
    }

    /// Runs for this many seconds.
    pub fn run_seconds(&mut self, seconds: f64) {
        self.run_cycles(self.session.machine.cycles(seconds));
    }

    /// Runs to the end of the video frame, of which there are about 60 in a second.
    pub fn run_frame(&mut self) {
        self.run_cycles(self.session.machine.frame_end() - self.cycle());
    }

    /// Runs until the screen shows this text, drawn or not, but for no more than `seconds`.
    pub fn run_until_text(&mut self, text: &str, seconds: f64) -> Result<()> {
        let is_shown = |machine: &Machine| machine.text_screen().shows(text);
        let end = self.cycle().saturating_add(self.session.machine.cycles(seconds));
        while !self.session.screen_text().shows(text) {
            if self.cycle() >= end {
                return Err(self.timeout(format!("{text:?}")));
            }
            // Drawn letters take long to read, so only the text page is looked at in each frame.
            self.run_while(
                (end - self.cycle()).min(self.session.machine.cycles(0.1)),
                |machine, end| {
                    machine.run_until(end);
                    !is_shown(machine)
                },
            );
        }
        Ok(())
    }

    /// Runs until the next instruction is at one of these addresses, but for no more than
    /// `seconds`. Returns that address.
    pub fn run_until_address(&mut self, addresses: &[u16], seconds: f64) -> Result<u16> {
        self.run_while(self.session.machine.cycles(seconds), |machine, end| {
            machine.run_to(addresses, end).is_none()
        });
        let reached = Some(self.registers().pc).filter(|pc| addresses.contains(pc));
        reached.ok_or_else(|| self.timeout(format!("one of the addresses {addresses:04X?}")))
    }

    /// Gives `run` a frame at a time, for as long as it returns `true`.
    pub(super) fn run_while(
        &mut self,
        cycles: u64,
        mut run: impl FnMut(&mut Machine, u64) -> bool,
    ) {
        let Session { machine, paper, .. } = &mut self.session;
        let (end, mut continues) = (machine.cycle().saturating_add(cycles), true);
        while continues && machine.cycle() < end {
            let start = machine.cycle();
            continues = run(machine, machine.frame_end().min(end));
            paper.feed(machine);
            let played = machine.take_sound(start);
            if let Some((synth, samples)) = &mut self.sound {
                synth.play(&played, machine.standard().clock_hz() as f64, samples);
            }
        }
    }

    pub(super) fn timeout(&self, waiting_for: String) -> Error {
        Error::Timeout { waiting_for, screen: self.screen_text() }
    }

    /// The cycles since it was first switched on. There are about 1,020,484 in a second.
    pub fn cycle(&self) -> u64 {
        self.session.machine.cycle()
    }

    /// Presses Control-Reset.
    pub fn reset(&mut self) {
        self.session.reset();
        self.session.paper.feed(&mut self.session.machine);
    }

    /// Switches it off and on. The disks stay in their drives.
    pub fn power_cycle(&mut self) {
        self.session.power_cycle();
        self.session.paper.feed(&mut self.session.machine);
    }
}

/// Input.
impl Apple {
    /// Queues keys. Each waits until the program has read the one before, so none is lost.
    ///
    /// `\n` is Return, `\x1B` is Esc, and `\x08`, `\x15`, `\x0B` and `\x0A` are the codes of the
    /// left, right, up and down arrows. Since `\x0A` is also `\n`, send the down arrow with
    /// [`press_key`](Self::press_key).
    pub fn type_text(&mut self, text: &str) {
        self.session.machine.keyboard().type_text(&keys::from_text(text));
    }

    /// Presses the key with this ASCII code, as a player would.
    pub fn press_key(&mut self, code: u8) {
        self.session.machine.keyboard().press(code & 0x7F);
    }

    /// How many keys the program has not read yet.
    pub fn unread_keys(&self) -> usize {
        self.session.machine.unread_keys()
    }

    /// Moves the joystick. 0 is left and up, 127 is the centre, and 255 is right and down.
    pub fn set_joystick(&mut self, x: u8, y: u8) {
        self.session.machine.game_port().paddles[..2].copy_from_slice(&[x, y]);
    }

    /// Holds or releases the two buttons, which on a IIe are also Open Apple and Closed Apple.
    pub fn set_buttons(&mut self, first: bool, second: bool) {
        self.session.machine.game_port().buttons = [first, second];
    }
}

/// Output and memory.
impl Apple {
    /// The samples in a second of [sound](Self::take_sound).
    pub const SAMPLE_RATE: u32 = 44_100;

    /// The text on the screen, a row to a line. Rows that show graphics are empty.
    pub fn screen_text(&self) -> String {
        self.session.machine.text_screen().shown()
    }

    /// The same, with the letters that the program has drawn in graphics, if its font can be found.
    pub fn read_screen(&mut self) -> String {
        self.session.all_screen_text().shown()
    }

    /// The next whole frame that the screen will show. The machine does not move on.
    pub fn frame(&self, display: Display) -> Frame {
        Frame::of(&self.session.machine, display)
    }

    /// Sound is off at first, also in a clone. While it is on, samples collect until they are taken.
    pub fn set_sound(&mut self, is_on: bool) {
        let new = || (Synth::new(Self::SAMPLE_RATE), Vec::new());
        self.sound = is_on.then(|| self.sound.take().unwrap_or_else(new));
    }

    /// What the speaker and the Mockingboard have played since the last call, in mono.
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.sound.as_mut().map(|(_, samples)| std::mem::take(samples)).unwrap_or_default()
    }

    /// The byte that the processor would read, with no side effect. A soft switch gives zero.
    pub fn peek(&self, address: u16) -> u8 {
        self.session.machine.peek(address)
    }

    /// Writes as the processor would, so it also works the soft switches.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.session.machine.poke(address, value);
    }

    /// The 64K of main RAM, and after it a IIe's auxiliary 64K. In each, the language card's bank 1
    /// is at `$C000`, and bank 2 at `$D000`. With a RamWorks, the auxiliary zero page and stack are
    /// those of the selected bank, and [`all_ram`](Self::all_ram) has every bank as it is.
    pub fn ram(&self) -> &[u8] {
        self.session.machine.ram()
    }

    /// The registers as they are before the next instruction.
    pub fn registers(&self) -> Registers {
        let it = self.session.machine.registers;
        Registers { pc: it.pc, a: it.a, x: it.x, y: it.y, s: it.s, p: it.status() }
    }

    /// Changes the registers, so that the program continues from `pc`.
    pub fn set_registers(&mut self, Registers { pc, a, x, y, s, p }: Registers) {
        let it = &mut self.session.machine.registers;
        (it.pc, it.a, it.x, it.y, it.s) = (pc, a, x, y, s);
        it.set_status(p);
    }
}

impl Clone for Apple {
    fn clone(&self) -> Self {
        let mut clone = Self::around(self.session.machine.clone());
        (clone.session.disks, clone.added) = (self.session.disks.clone(), self.added.clone());
        clone.session.paper = self.session.paper.clone();
        clone
    }
}

impl std::fmt::Debug for Apple {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Apple");
        fields.field("model", &self.model()).field("cycle", &self.cycle()).finish_non_exhaustive()
    }
}
