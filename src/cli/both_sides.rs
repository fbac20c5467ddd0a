//! What `town` and `verify` share: the tables, the disk, and how a mismatch is shown.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::output::hex;
use super::setup::MachineArgs;
use crate::applesoft::Working;
use crate::frontend::console;
use crate::harness::town::{Comparison, CrossCheck, Reply, RulesModule};
use crate::machine::Slots;
use crate::media::Medium;
use crate::media::container::medium_of;
use crate::source::{Opener, Source};
use crate::town::{Formula, Rules, Tinfo};
use crate::world::{self, engine};

#[derive(clap::Args)]
pub(super) struct SidesArgs {
    /// Your own tables, as the 1,730-byte file or as text. Without --disk, the Apple gets them too
    #[arg(long, value_name = "FILE")]
    tinfo: Option<PathBuf>,
    /// The disk whose town rules the Apple runs [default: the bundled game's]
    #[arg(long, value_name = "IMAGE")]
    disk: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl SidesArgs {
    pub(super) fn tinfo(&self) -> Result<Tinfo> {
        let Some(path) = &self.tinfo else { return Ok(Tinfo::default()) };
        let sources = console::with_notes(|notes| Opener::default().open(path, notes))?;
        let bytes = Source::only(&sources, path)?.whole()?.bytes;
        Ok(Tinfo::from_file(&path.display().to_string(), &bytes)?)
    }

    pub(super) fn cross_check(&self) -> Result<CrossCheck> {
        let tinfo = self.tinfo()?;
        let medium = match &self.disk {
            Some(path) => users_disk(path, &tinfo)?,
            None => {
                let mut disk = world::bundled_disk();
                world::replace_file(&mut disk, engine::TINFO, &tinfo.to_bytes())?;
                medium_of(&disk)
            }
        };
        let module = RulesModule::boot(self.machine.build(Slots::booting(medium))?);
        let module = match &self.disk {
            Some(path) => module.with_context(|| path.display().to_string())?,
            None => module?,
        };
        Ok(CrossCheck::new(Rules::new(tinfo), module))
    }
}

/// It is never saved.
fn users_disk(path: &Path, native: &Tinfo) -> Result<Medium> {
    let disk = console::with_notes(|notes| Opener::default().open_disk(path, notes))?;
    let theirs =
        world::file_on(&disk.sectors, engine::TINFO).and_then(|it| Tinfo::read(&it[..]).ok());
    if let Some((offset, table)) = theirs.and_then(|theirs| native.first_difference(&theirs)) {
        let name = &disk.name;
        console::say(&format!(
            "{name}: its TINFO differs from the native side's, first at offset {offset}, in the {table}. If that is meant, add --tinfo {name}:TINFO"
        ));
    }
    let image = disk.image.as_ref().with_context(|| format!("{} is no Apple disk", disk.name))?;
    Ok(image.medium.clone())
}

/// As `PRINT R` would show it, unless that would hide digits.
pub(super) fn value_of(reply: &Reply) -> String {
    match reply {
        Reply::Number(outcome, _) if *reply == Reply::from(*outcome) => outcome.value.to_string(),
        Reply::Number(_, stored) => Working::from(*stored).printed().unwrap_or_default(),
        Reply::Error(said) => said.clone(),
        Reply::None => "no answer".to_owned(),
    }
}

pub(super) fn mismatch(formula: &Formula, comparison: &Comparison) -> String {
    let Comparison { case, native, emulated, .. } = comparison;
    // Two replies may differ in what a number does not show.
    let looks_equal = value_of(native) == value_of(emulated);
    let side = |reply: &Reply| match reply {
        Reply::Number(outcome, stored) if looks_equal => {
            let generator = outcome.generator.map(|it| format!(", generator {}", hex(&it, "")));
            format!("{} (bytes {stored:?}{})", value_of(reply), generator.unwrap_or_default())
        }
        _ => value_of(reply),
    };
    format!("{}: native {}, emulated {}", case.written(formula), side(native), side(emulated))
}
