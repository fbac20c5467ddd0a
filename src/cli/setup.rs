//! The options that several commands share: the machine to run, and how to read a disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::machine::{CpuKind, Firmware, Machine, Model, Slots};
use crate::media::{OrderHint, SectorOrder, read_limited};

#[derive(clap::Args)]
pub(super) struct OrderArg {
    /// The order of the sectors in dsk, do and po files [default: what the file system shows]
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

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineArgs {
    /// [default: apple2ee, or apple2p with a 12K --rom]
    #[arg(long, ignore_case = true)]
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
    /// The processor's implementation
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    cpu: CpuKind,
}

impl MachineArgs {
    pub(super) fn build(&self, slots: Slots) -> Result<Machine> {
        let mut firmware = match &self.rom {
            Some(path) => with_dump(path, |dump| Firmware::from_dump(dump, self.model))?,
            None => Firmware::built_in(self.model.unwrap_or(Model::Enhanced)),
        };
        if let Some(path) = &self.disk_rom {
            with_dump(path, |dump| firmware.set_disk_rom(dump))?;
        }
        if let Some(path) = &self.char_rom {
            with_dump(path, |dump| firmware.set_character_rom(dump))?;
        }
        Ok(Machine::new(firmware, self.cpu, slots))
    }
}

fn with_dump<T>(path: &Path, load: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read_limited(path).and_then(|dump| load(&dump)).with_context(|| path.display().to_string())
}
