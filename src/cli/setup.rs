//! The options that several commands share: the machine to run, and how to read a disk.

use std::path::PathBuf;

use anyhow::Result;
use winesap_disk::media::{OrderHint, SectorOrder};
use winesap_host::settings::{Preferences, Scope, Settings, Slot, UpTo};
use winesap_machine::video::Standard;
use winesap_machine::{CpuKind, Machine, Model, Placement, RamWorksSize, Slots};
use winesap_plaintext::Named;

use super::choice;

#[derive(clap::Args)]
pub(super) struct OrderArg {
    /// The order of the sectors in dsk, do and po files [default: detected from the file system]
    #[arg(long, ignore_case = true)]
    order: Option<Order>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Dos,
    Prodos,
}

impl OrderArg {
    pub(super) fn hint(&self) -> OrderHint {
        self.order.map(|order| match order {
            Order::Dos => SectorOrder::Dos,
            Order::Prodos => SectorOrder::Prodos,
        })
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineArgs {
    /// The Apple II model [default: apple2ee, or apple2p with a 12K --rom]
    #[arg(long, value_parser = choice::parser::<Model>(), ignore_case = true)]
    model: Option<Model>,
    /// Your own dump of the system ROM, in place of the built-in firmware
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Your own dump of the Disk II boot ROM
    #[arg(long, value_name = "FILE")]
    disk_rom: Option<PathBuf>,
    /// Your own dump of the character ROM
    #[arg(long, value_name = "FILE")]
    char_rom: Option<PathBuf>,
    /// Which CPU emulation to use
    #[arg(long, default_value = choice::default::<CpuKind>(), value_parser = choice::parser::<CpuKind>(), ignore_case = true)]
    cpu: CpuKind,
}

impl MachineArgs {
    pub(super) fn build(&self, slots: Slots) -> Result<Machine> {
        Ok(Machine::new(self.settings().firmware()?, self.cpu, slots))
    }

    fn settings(&self) -> Settings {
        let Self { rom, disk_rom, char_rom, .. } = self.clone();
        Settings { model: self.model.map(Named), rom, disk_rom, char_rom, ..Settings::default() }
    }
}

/// A machine to play on.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct HardwareArgs {
    #[command(flatten)]
    machine: MachineArgs,
    /// Frames per second [default: 60]
    #[arg(long, value_parser = choice::parser::<Standard>(), ignore_case = true)]
    hz: Option<Standard>,
    /// The number of Mockingboard sound cards, in slots 4 and 5 [default: 1]
    #[arg(long, value_name = "0|1|2", value_parser = clap::value_parser!(u8).range(..=2))]
    mockingboards: Option<u8>,
    /// The mouse card's slot: 1, 2, 4, 5, auto or off [default: 2, or 4 with no Mockingboard]
    #[arg(long, value_name = "SLOT")]
    mouse: Option<Placement>,
    /// The clock card's slot: 1, 2, 4, 5, auto or off [default: 5, or a free one]
    #[arg(long, value_name = "SLOT")]
    clock: Option<Placement>,
    /// The printer card's slot: 1, 2, 4, 5, auto or off [default: 1]
    #[arg(long, value_name = "SLOT")]
    printer: Option<Placement>,
    /// A RamWorks card with this much auxiliary memory, on a IIe [default: off]
    #[arg(long, value_name = "SIZE", value_parser = choice::parser::<RamWorksSize>(), ignore_case = true)]
    ramworks: Option<RamWorksSize>,
}

impl HardwareArgs {
    /// With these flags as the settings of the run.
    pub(super) fn preferences(&self) -> Preferences {
        let flags = Settings {
            hz: self.hz.map(Named),
            mockingboards: self.mockingboards.map(UpTo),
            mouse: self.mouse.map(Slot),
            clock: self.clock.map(Slot),
            printer: self.printer.map(Slot),
            ramworks: self.ramworks.map(Named),
            ..self.machine.settings()
        };
        let mut preferences = Preferences::default().with(Scope::Run, flags);
        preferences.cpu = self.machine.cpu;
        preferences
    }

    pub(super) fn are_given(&self) -> bool {
        self.machine.cpu != CpuKind::default()
            || !self.preferences().has_machine_of(&Settings::default())
    }
}
