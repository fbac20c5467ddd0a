//! Choosing a disk: those that the user named, then the images in a folder.

use std::path::{Path, PathBuf};

use super::chrome::{PANEL_COLUMNS, Panel, fitted};
use crate::harness::DiskSet;
use crate::machine::Bay;
use crate::media::may_hold_disks;

pub(super) const ROWS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// By its place in the set.
    Disk(usize),
    Eject,
    Parent(PathBuf),
    File(PathBuf),
    Folder(PathBuf),
}

pub(super) struct Picker {
    pub(super) drive: usize,
    folder: PathBuf,
    choices: Vec<Choice>,
    chosen: usize,
}

impl Picker {
    /// Starts beside the disk in the drive, or else beside the first disk, or else where we are.
    pub(super) fn new(drive: usize, disks: &DiskSet) -> Self {
        let in_drive = disks.disks().iter().position(|disk| disk.bay == Some(disk.bay_for(drive)));
        let beside =
            disks.disks().get(in_drive.unwrap_or(0)).and_then(|disk| disk.file.identity.0.parent());
        // The user did not choose the folder that worlds are played in.
        let own = crate::world::copies_folder().and_then(|folder| folder.canonicalize().ok());
        let beside = beside.filter(|&folder| Some(folder) != own.as_deref());
        let folder =
            beside.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
        Self { chosen: in_drive.unwrap_or(0), ..Self::in_folder(drive, folder, disks) }
    }

    pub(super) fn in_folder(drive: usize, folder: PathBuf, disks: &DiskSet) -> Self {
        let is_known = |path: &Path| disks.disks().iter().any(|disk| disk.file.identity.0 == path);
        let mut paths: Vec<PathBuf> = std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        paths.retain(|path| !name_of(path).starts_with('.') && !is_known(path));
        paths.sort_by_cached_key(|path| name_of(path).to_lowercase());
        let (folders, mut files): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| path.is_dir());
        files.retain(|path| may_hold_disks(&name_of(path)));

        let mut choices: Vec<Choice> = (0..disks.disks().len()).map(Choice::Disk).collect();
        choices.extend((!choices.is_empty()).then_some(Choice::Eject));
        let chosen = choices.len();
        choices.extend(
            files.into_iter().map(Choice::File).chain(folders.into_iter().map(Choice::Folder)),
        );
        choices.extend(folder.parent().map(|parent| Choice::Parent(parent.to_owned())));
        Self { drive, folder, chosen: chosen.min(choices.len().saturating_sub(1)), choices }
    }

    pub(super) fn choice(&self) -> Option<Choice> {
        self.choices.get(self.chosen).cloned()
    }

    pub(super) fn step(&mut self, rows: isize) {
        self.chosen =
            self.chosen.saturating_add_signed(rows).min(self.choices.len().saturating_sub(1));
    }

    /// Moves to the next file or folder whose name starts with this character.
    pub(super) fn seek(&mut self, initial: u8) {
        let count = self.choices.len();
        let starts_so = |&index: &usize| match &self.choices[index] {
            Choice::File(path) | Choice::Folder(path) => {
                name_of(path).bytes().next().is_some_and(|c| c.eq_ignore_ascii_case(&initial))
            }
            _ => false,
        };
        self.chosen = (1..=count)
            .map(|ahead| (self.chosen + ahead) % count)
            .find(starts_so)
            .unwrap_or(self.chosen);
    }

    pub(super) fn panel(&self, disks: &DiskSet) -> Panel {
        let first =
            self.chosen.saturating_sub(ROWS / 2).min(self.choices.len().saturating_sub(ROWS));
        let heading = format!("Disk for drive {}, from ", self.drive + 1);
        Panel {
            title: format!(
                "{heading}{}",
                fitted(&self.folder.to_string_lossy(), PANEL_COLUMNS - heading.len())
            ),
            lines: self
                .choices
                .iter()
                .skip(first)
                .take(ROWS)
                .map(|choice| describe(choice, disks))
                .collect(),
            chosen: (!self.choices.is_empty()).then_some(self.chosen - first),
            footer: "Return inserts   Shift+Return boots   Tab write-protects or not   Esc closes",
        }
    }
}

fn describe(choice: &Choice, disks: &DiskSet) -> String {
    match choice {
        Choice::Disk(index) => {
            let disk = &disks.disks()[*index];
            let place = disk.bay.map(bay_name).unwrap_or_default();
            let state =
                format!("{} {place:>7}", if disk.write_protected() { "protected" } else { "" });
            let columns = PANEL_COLUMNS - state.len() - 1;
            format!("{:columns$} {state}", fitted(&disk.file.name, columns))
        }
        Choice::Eject => "(no disk)".to_owned(),
        Choice::Parent(_) => "  ../".to_owned(),
        Choice::Folder(path) => format!("  {}/", name_of(path)),
        Choice::File(path) => format!("  {}", name_of(path)),
    }
}

pub(super) fn bay_name(bay: Bay) -> String {
    match bay {
        Bay::Floppy(drive) => format!("drive {}", drive + 1),
        Bay::Blocks(drive) => format!("hard {}", drive + 1),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
