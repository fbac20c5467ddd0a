//! Tells the user why nothing is happening, once for each cause.

use winesap_machine::{Bay, CLOCK_HZ, Machine};
use winesap_session::DiskSet;
use winesap_session::postmortem::Cause;

use crate::disk_files::DiskFiles;

/// How long the boot ROM may search before something is clearly wrong.
const BOOT_PATIENCE: u64 = 3 * CLOCK_HZ;
const ROM_FLAG: &str = "--rom with a dump of Apple's ROM";

/// How the user would change the machine.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wording {
    #[default]
    Flags,
    Menus,
}

#[derive(Default)]
pub(crate) struct Hints {
    pub(crate) wording: Wording,
    given: Vec<String>,
    in_boot_rom_since: Option<u64>,
    next_look: u64,
    has_advised_rom: bool,
}

impl Hints {
    /// Looks a few times an emulated second, or at once if `now`. A player who `is_asked` about a
    /// protected disk needs no advice on it.
    pub(crate) fn give(
        &mut self,
        machine: &Machine,
        disks: &DiskSet,
        files: &DiskFiles,
        now: bool,
        is_asked: bool,
    ) -> Vec<String> {
        if machine.cycle() < self.next_look && !now {
            return Vec::new();
        }
        self.next_look = machine.cycle() + CLOCK_HZ / 2;
        let refusals = machine
            .slots()
            .refusals()
            .filter(|_| !is_asked)
            .filter_map(|(bay, _)| refusal(bay, disks, files));
        let mut advice: Vec<String> = refusals
            .chain(self.stuck_booting(machine, disks))
            .chain(halted(machine, self.wording))
            .collect();
        advice.retain(|advice| !self.given.contains(advice));
        self.given.extend_from_slice(&advice);
        advice
    }

    /// The advice on `--rom` is given once, whatever the addresses.
    pub(crate) fn explain(
        &mut self,
        cause: Cause,
        machine: &Machine,
        disks: &DiskSet,
    ) -> Option<String> {
        let remedy = match self.wording {
            Wording::Flags => ROM_FLAG,
            Wording::Menus => "a dump of Apple's ROM, which you can choose in the settings",
        };
        if let Some(advice) = advise(cause, remedy) {
            return (!std::mem::replace(&mut self.has_advised_rom, true)).then_some(advice);
        }
        let advice = does_not_boot(&disks.in_bay(machine.slots().boot_bay())?.name);
        (!self.given.contains(&advice)).then(|| {
            self.given.push(advice.clone());
            advice
        })
    }

    /// Call this when the machine's clock has been set back or forward.
    pub(crate) fn forget_times(&mut self) {
        (self.in_boot_rom_since, self.next_look) = (None, 0);
    }

    fn stuck_booting(&mut self, machine: &Machine, disks: &DiskSet) -> Option<String> {
        let in_boot_rom =
            machine.registers.pc >> 8 == 0xC6 && !machine.slots().is_loading(machine.cycle());
        self.in_boot_rom_since =
            in_boot_rom.then(|| self.in_boot_rom_since.unwrap_or(machine.cycle()));
        (machine.cycle() - self.in_boot_rom_since? > BOOT_PATIENCE).then(|| {
            match disks.in_bay(Bay::Floppy(0)) {
                Some(disk) => does_not_boot(&disk.name),
                None => "Drive 1 is empty, so there is nothing to boot.".to_owned(),
            }
        })
    }
}

fn does_not_boot(name: &str) -> String {
    format!("{name} does not boot. It may be a data disk, or a game's other side.")
}

pub fn rom_advice(cause: Cause) -> Option<String> {
    advise(cause, ROM_FLAG)
}

fn advise(cause: Cause, remedy: &str) -> Option<String> {
    let what = match cause {
        Cause::JumpsIntoRom(at) => {
            format!("jumped to ${at:04X}, where Winesap's ROM has no entry point")
        }
        Cause::ReadsRom(at) => {
            format!("read the ROM at ${at:04X}, where Winesap's may differ from Apple's")
        }
        Cause::NoBootCode => return None,
    };
    Some(format!("The program {what}. If it has gone wrong, it needs {remedy}."))
}

fn refusal(bay: Bay, disks: &DiskSet, files: &DiskFiles) -> Option<String> {
    let index = disks.index_in(bay).filter(|&it| disks.disks()[it].write_protected())?;
    Some(format!("{} To save on a copy, start with --copy.", files.protection(index)))
}

fn halted(machine: &Machine, wording: Wording) -> Option<String> {
    let remedy = match wording {
        Wording::Flags => "--model apple2ee",
        Wording::Menus => "the enhanced IIe, which you can choose in the settings",
    };
    let pc = machine.registers.pc;
    machine
        .is_jammed()
        .then(|| format!("The 6502 has halted at ${pc:04X}. The program may need {remedy}."))
}
