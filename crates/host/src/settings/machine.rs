//! The machine that some settings describe.

use std::path::Path;

use anyhow::{Context, Result};
use winesap_files::read_limited;
use winesap_machine::{Cards, CpuKind, Firmware, Machine, Model};

use super::{Settings, Slot};
use crate::console::BadUsage;

const CARDS: [&str; 5] = ["mockingboards", "mouse", "clock", "printer", "ramworks"];
const BOARD: [&str; 5] = ["model", "hz", "rom", "disk-rom", "char-rom"];

impl Settings {
    pub fn firmware(&self) -> Result<Firmware> {
        let model = self.model.map(|it| it.0);
        let mut firmware = match &self.rom {
            Some(path) => with_dump(path, |dump| Firmware::from_dump(dump, model))?,
            None => Firmware::built_in(model.unwrap_or(Model::Enhanced)),
        };
        if let Some(path) = &self.disk_rom {
            with_dump(path, |dump| firmware.set_disk_rom(dump))?;
        }
        if let Some(path) = &self.char_rom {
            with_dump(path, |dump| firmware.set_character_rom(dump))?;
        }
        Ok(firmware)
    }

    pub fn machine(&self, cpu: CpuKind, has_disk_ii: bool) -> Result<Machine> {
        let (firmware, usual) = (self.firmware()?, Cards::default());
        let place = |slot: Option<Slot>| slot.map(|it| it.0).unwrap_or_default();
        let cards = Cards {
            mockingboards: self.mockingboards.map_or(usual.mockingboards, |it| it.0),
            mouse: place(self.mouse),
            clock: place(self.clock),
            printer: place(self.printer),
            ram_works: self.ramworks.map_or(usual.ram_works, |it| it.0),
        };
        let slots = cards.slots(firmware.model, has_disk_ii);
        let slots = slots.map_err(|error| BadUsage(error.to_string()))?;
        let standard = self.hz.map(|it| it.0).unwrap_or_default();
        Ok(Machine::for_standard(standard, firmware, cpu, slots))
    }

    pub(super) fn chooses_cards(&self) -> bool {
        CARDS.iter().any(|key| self.get(key).is_some())
    }

    pub fn has_machine_of(&self, other: &Self) -> bool {
        CARDS.iter().chain(&BOARD).all(|key| self.get(key) == other.get(key))
    }
}

fn with_dump<T>(path: &Path, load: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read_limited(path).and_then(|dump| load(&dump)).with_context(|| path.display().to_string())
}
