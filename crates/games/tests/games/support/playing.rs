//! A real game at work, as the judge of what a decoder has read.

use winesap_machine::video::Display;
use winesap_machine::{Bay, CpuKind, Firmware, Machine, Model, Slots};
use winesap_session::companion::Companion;
use winesap_session::screen_text::ScreenText;
use winesap_session::{InMemory, Session, keys, picture};
use winesap_testing::{Bench, cycles, disks};

use super::{Files, Screen};

/// Times are the Apple's, in seconds. The machine also has the methods of [`Bench`].
pub struct Playing {
    session: Session<InMemory>,
}

impl Playing {
    /// On an enhanced IIe. The first disk boots, the second is in drive 2, and the rest wait.
    pub fn boot(disks: &Files) -> Self {
        Self::boot_on(Model::Enhanced, disks)
    }

    pub fn boot_on(model: Model, disks: &Files) -> Self {
        let media = disks.iter().map(|(name, bytes)| (name, disks::parse(name, bytes).medium));
        let slots = Slots::booting(disks::parse(&disks[0].0, &disks[0].1).medium);
        let machine = Machine::new(Firmware::built_in(model), CpuKind::Exact, slots);
        let mut session = Session::new(machine, InMemory);
        media.for_each(|(name, medium)| _ = session.disks.add(name.clone(), medium));
        session.switch_on(disks.len());
        Self { session }
    }

    /// Switches off and on, with zeros in memory.
    pub fn restart_with_clear_memory(&mut self) {
        self.session.clears_memory = true;
        self.session.power_cycle();
    }

    /// `disk` counts from 0 in the order of `boot`, and `drive` is 1 or 2.
    pub fn insert(&mut self, disk: usize, drive: usize) {
        self.session.insert(disk, drive - 1);
    }

    /// Covers its notch.
    pub fn protect(&mut self, disk: usize) {
        self.session.disks.set_protection(&mut self.session.machine, disk, true);
    }

    /// A disk with what the game has written to it, as a WOZ or ProDOS-order image.
    pub fn disk(&self, index: usize) -> (String, Vec<u8>) {
        let medium = self.session.disks.disks()[index].medium_in(self);
        let image = winesap_disk::media::container::Image::holding(&medium);
        (format!("played-{index}.{}", image.extension()), image.bytes)
    }

    pub fn wait(&mut self, seconds: f64) {
        if self.session.companion.is_none() {
            self.run_seconds(seconds);
            return self.drop_sound();
        }
        let end = self.session.now() + cycles(seconds);
        while self.session.now() < end {
            self.session.run_frame(end).unwrap();
        }
    }

    /// From now on a companion with the built-in profiles follows the game. A clone has none.
    pub fn accompany(&mut self) -> &mut Companion {
        self.session.companion.insert(Companion::new(winesap_games::profiles().unwrap()))
    }

    pub fn companion(&self) -> &Companion {
        self.session.companion.as_ref().unwrap()
    }

    /// As the product reads it, drawn or not.
    pub fn screen_text(&mut self) -> ScreenText {
        self.session.all_screen_text()
    }

    /// What the player has been told since this was last asked.
    pub fn notices(&mut self) -> Vec<String> {
        self.session.take_notices()
    }

    /// In the order of `boot`. `drive` is 1 or 2.
    pub fn disk_in(&self, drive: usize) -> Option<usize> {
        self.session.disks.index_in(Bay::Floppy(drive - 1))
    }

    /// Presses each key, and lets the game run for `seconds` after it. `\n` is Return.
    pub fn press(&mut self, keys: &str, seconds: f64) {
        for key in keys::from_text(keys) {
            self.keyboard().press(key);
            self.wait(seconds);
        }
    }

    /// Fails if that takes longer than `seconds`.
    #[track_caller]
    pub fn wait_until(&mut self, seconds: f64, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.cycle() + cycles(seconds);
        while !is_done(self) {
            assert!(
                self.cycle() < deadline,
                "still at ${:04X}:\n{}",
                self.registers.pc,
                self.screen()
            );
            self.wait(0.1);
        }
    }

    /// For words on the text screen.
    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        self.wait_until(200.0, |game| game.text_screen().shows(text));
    }

    /// Until the game has taken all keys, and has asked for another for a second on end.
    #[track_caller]
    pub fn settle(&mut self) {
        let (deadline, mut waiting) = (self.cycle() + cycles(200.0), 0);
        while waiting < 4 {
            assert!(self.cycle() < deadline, "the game does not ask for a key");
            let before = self.cycle();
            self.wait(0.25);
            waiting =
                if self.last_poll() > before && self.unread_keys() == 0 { waiting + 1 } else { 0 };
        }
    }

    /// Calls one of the game's routines, and leaves the processor where it was.
    #[track_caller]
    pub fn call(&mut self, address: u16, [a, x, y]: [u8; 3]) -> [u8; 3] {
        const NOWHERE: u16 = 0xFFF0;
        let before = self.registers;
        for byte in (NOWHERE - 1).to_be_bytes() {
            let top = self.registers.s;
            self.poke(0x100 + u16::from(top), byte);
            self.registers.s = top.wrapping_sub(1);
        }
        let it = &mut self.registers;
        (it.pc, it.a, it.x, it.y) = (address, a, x, y);
        let deadline = self.cycle() + cycles(60.0);
        assert!(self.run_to(&[NOWHERE], deadline).is_some(), "${address:04X} did not return");
        let after = std::mem::replace(&mut self.registers, before);
        [after.a, after.x, after.y]
    }

    /// Page 1 or 2 of hi-res.
    pub fn hi_res(&self, page: usize) -> Screen {
        Screen::of_memory(self.ram(), page, false)
    }

    pub fn double_hi_res(&self, page: usize) -> Screen {
        Screen::of_memory(self.ram(), page, true)
    }

    /// For looking at while a test is being written.
    #[allow(dead_code, clippy::disallowed_methods)]
    pub fn screenshot(&self, path: &str) {
        std::fs::write(path, picture::png(&picture::pixels(self, Display::Color))).unwrap();
    }
}

/// A clone plays on independently.
impl Clone for Playing {
    fn clone(&self) -> Self {
        let mut session = Session::new(self.session.machine.clone(), InMemory);
        session.disks = self.session.disks.clone();
        Self { session }
    }
}

impl std::ops::Deref for Playing {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.session.machine
    }
}

impl std::ops::DerefMut for Playing {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.session.machine
    }
}
