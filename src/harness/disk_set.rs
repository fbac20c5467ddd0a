//! The user's disks: which is in which drive, and when each is saved.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::fs::structure_score;
use crate::machine::state::{State, StateDisk, Whereabouts};
use crate::machine::{Bay, Machine};
use crate::media::{Access, DiskFile, Medium, OrderHint};

/// Saving waits for a lull this long, so that a file is not caught half written...
const LULL: Duration = Duration::from_millis(500);
/// ...but never for longer than this after a write.
const LONGEST_WAIT: Duration = Duration::from_millis(1200);

pub(crate) struct Disk {
    pub(crate) file: DiskFile,
    pub(crate) bay: Option<Bay>,
    /// While the disk is in a drive, the machine has a newer one.
    medium: Medium,
    /// As it was opened.
    original: Medium,
    /// Where its file is, or should be.
    pub(crate) source: String,
    /// The user has been told that saving fails.
    failing: bool,
}

/// Where each disk was at some time, and what it held.
#[derive(Clone)]
pub(super) struct Arrangement(Vec<(Option<Bay>, Medium)>);

impl Arrangement {
    /// The memory that this takes beyond what it shares with a `later` one.
    pub(super) fn bytes_beyond(&self, later: &Self) -> usize {
        self.0.iter().zip(&later.0).map(|((_, then), (_, now))| then.bytes_beyond(now)).sum()
    }
}

impl Disk {
    fn new(file: DiskFile, source: String, bay: Option<Bay>, medium: Medium) -> Self {
        Self { file, bay, original: medium.clone(), medium, source, failing: false }
    }

    fn medium_in(&self, machine: &Machine) -> Medium {
        self.bay.and_then(|bay| machine.slots().disk(bay)).unwrap_or_else(|| self.medium.clone())
    }

    pub(crate) fn write_protected(&self) -> bool {
        self.medium.write_protected()
    }

    pub(crate) fn bay_for(&self, drive: usize) -> Bay {
        Bay::for_medium(&self.medium, drive)
    }

    fn take_writes_from(&mut self, machine: &Machine) {
        self.medium = self.medium_in(machine);
    }
}

#[derive(Default)]
pub(crate) struct DiskSet {
    disks: Vec<Disk>,
    /// The first disk of each source that has been opened.
    opened: HashMap<PathBuf, usize>,
    access: Access,
    order: OrderHint,
    /// What the user should hear, oldest first.
    pub(crate) notices: Vec<String>,
    writes_seen: u64,
    /// When the first and the last of the unsaved writes happened.
    unsaved: Option<(Instant, Instant)>,
}

impl DiskSet {
    pub(crate) fn new(access: Access, order: OrderHint) -> Self {
        Self { access, order, ..Self::default() }
    }

    pub(crate) fn disks(&self) -> &[Disk] {
        &self.disks
    }

    pub(crate) fn in_bay(&self, bay: Bay) -> Option<&Disk> {
        self.disks.iter().find(|disk| disk.bay == Some(bay))
    }

    /// Adds the disks in a file, and returns the index of the first. A disk that is already there
    /// is not opened again, for two copies would overwrite each other's saves.
    pub(crate) fn add(&mut self, source: &Path) -> Result<usize> {
        if let Some(&first) = self.opened.get(source) {
            return Ok(first);
        }
        let mut notes = Vec::new();
        let known = self.disks.len();
        let mut first = None;
        for mut file in DiskFile::open(source, self.order, structure_score, &mut notes)? {
            let index = self.disks.iter().position(|disk| disk.file.identity == file.identity);
            first = first.or(index).or(Some(self.disks.len()));
            if index.is_none() {
                let (medium, source) = (file.medium(self.access), file.source());
                self.disks.push(Disk::new(file, source, None, medium));
            }
        }
        if self.disks.len() > known {
            self.notices.append(&mut notes);
        }
        Ok(*self.opened.entry(source.to_owned()).or_insert(first.unwrap_or(known)))
    }

    /// Fills the drives from the first `count` disks, and restarts the machine from the first disk.
    pub(crate) fn fill_drives(&mut self, machine: &mut Machine, count: usize) {
        for index in 0..count {
            if let Some(drive) =
                (0..2).find(|&drive| self.in_bay(self.disks[index].bay_for(drive)).is_none())
            {
                self.insert(machine, index, drive);
            }
        }
        if let Some(bay) = self.disks.first().and_then(|disk| disk.bay) {
            machine.slots_mut().boot_from(bay);
        }
        machine.power_cycle();
    }

    pub(crate) fn insert(&mut self, machine: &mut Machine, index: usize, drive: usize) {
        let bay = self.disks[index].bay_for(drive);
        for bay in [Some(bay), self.disks[index].bay].into_iter().flatten() {
            self.eject(machine, bay);
        }
        self.disks[index].bay = Some(bay);
        let cycle = machine.cycle();
        machine.slots_mut().insert(drive, self.disks[index].medium.clone(), cycle);
    }

    /// Takes out the floppy in this drive or, if there is none, the block device's disk.
    pub(crate) fn eject_drive(&mut self, machine: &mut Machine, drive: usize) {
        let has_floppy = self.in_bay(Bay::Floppy(drive)).is_some();
        self.eject(machine, if has_floppy { Bay::Floppy(drive) } else { Bay::Blocks(drive) });
    }

    fn eject(&mut self, machine: &mut Machine, bay: Bay) {
        self.save(machine, true);
        self.disks.iter_mut().filter(|disk| disk.bay == Some(bay)).for_each(|disk| disk.bay = None);
        let cycle = machine.cycle();
        machine.slots_mut().eject(bay, cycle);
    }

    /// Exchanges the disks of drives 1 and 2: the floppies, or if there are none the others.
    pub(crate) fn swap(&mut self, machine: &mut Machine) {
        let has_floppy = self.disks.iter().any(|disk| matches!(disk.bay, Some(Bay::Floppy(_))));
        let bay = if has_floppy { Bay::Floppy } else { Bay::Blocks };
        let [first, second] =
            [0, 1].map(|drive| self.disks.iter().position(|disk| disk.bay == Some(bay(drive))));
        for (index, drive) in [(first, 1), (second, 0)] {
            if let Some(index) = index {
                self.insert(machine, index, drive);
            }
        }
    }

    /// Covers or uncovers the notch. A disk whose file may not be written goes on as a copy.
    pub(crate) fn toggle_protection(&mut self, machine: &mut Machine, index: usize) {
        let disk = &mut self.disks[index];
        disk.take_writes_from(machine);
        let protect = !disk.write_protected();
        if !protect && (disk.file.lock().is_some() || self.access == Access::ReadOnly) {
            disk.file.play_on_copy();
            self.notices.push(format!("{}: writes now go to a copy.", disk.file.name));
        }
        disk.medium.set_write_protected(protect);
        if let Some(Bay::Floppy(drive) | Bay::Blocks(drive)) = disk.bay {
            let cycle = machine.cycle();
            machine.slots_mut().insert(drive, disk.medium.clone(), cycle);
        }
    }

    pub(super) fn arrangement(&self, machine: &Machine) -> Arrangement {
        Arrangement(self.disks.iter().map(|disk| (disk.bay, disk.medium_in(machine))).collect())
    }

    /// Puts the disks back as they were in the `earlier` machine. Their files follow.
    pub(super) fn go_back(
        &mut self,
        machine: &Machine,
        arrangement: Arrangement,
        earlier: &Machine,
    ) {
        let mut places = arrangement.0.into_iter();
        for disk in &mut self.disks {
            let later = disk.medium_in(machine);
            (disk.bay, disk.medium) = places.next().unwrap_or((None, disk.original.clone()));
            disk.take_writes_from(earlier);
            if !disk.medium.shares_all_with(&later) {
                let notice = format!(
                    "{} has gone back too, so what was written to it since is undone.",
                    disk.file.name
                );
                self.notices.push(notice);
                self.unsaved.get_or_insert((Instant::now(), Instant::now()));
            }
        }
    }

    pub(super) fn for_state(&self) -> Vec<StateDisk> {
        let stored = |disk: &Disk| StateDisk {
            name: disk.file.name.clone(),
            source: disk.source.clone(),
            whereabouts: disk
                .bay
                .map_or_else(|| Whereabouts::Shelf(disk.medium.clone()), Whereabouts::Drive),
        };
        self.disks.iter().map(stored).collect()
    }

    /// Takes on the disks of the state in the file `path`. No file changes by that.
    pub(super) fn take_from(&mut self, state: &mut State, path: &Path) {
        self.disks.iter_mut().for_each(|disk| disk.bay = None);
        let media: Vec<_> = state.media().collect();
        let (mut taken, mut protected) = (Vec::new(), Vec::new());
        for (stored, mut medium) in media {
            // A disk that has moved is known by its name, if the user has opened it.
            let free = || (0..self.disks.len()).filter(|index| !taken.contains(index));
            let index = free().find(|&index| self.disks[index].source == stored.source);
            let index =
                index.or_else(|| free().find(|&index| self.disks[index].file.name == stored.name));
            let source = index.map_or(&stored.source, |index| &self.disks[index].source).clone();
            let bay = stored.whereabouts.bay();
            let is_protected = match self.access {
                Access::ReadOnly => true,
                Access::Scratch => false,
                _ => medium.write_protected(),
            };
            if is_protected != medium.write_protected() {
                medium.set_write_protected(is_protected);
                protected.extend(bay.map(|bay| (bay, medium.clone())));
            }
            let has_file = self.access != Access::Scratch;
            let file = has_file.then(|| self.reopen(&source, &stored.name, &medium)).flatten();
            let file = file.unwrap_or_else(|| DiskFile::beside_state(path, &stored.name, &medium));
            let disk = Disk::new(file, source, bay, medium);
            taken.push(index.unwrap_or(self.disks.len()));
            match index {
                Some(index) => self.disks[index] = disk,
                None => self.disks.push(disk),
            }
        }
        for (Bay::Floppy(drive) | Bay::Blocks(drive), medium) in protected {
            let cycle = state.machine.cycle();
            state.machine.slots_mut().insert(drive, medium, cycle);
        }
    }

    fn reopen(&mut self, source: &str, name: &str, medium: &Medium) -> Option<DiskFile> {
        let files = DiskFile::open(Path::new(source), self.order, structure_score, &mut Vec::new());
        let mut file = files.ok().and_then(|files| files.into_iter().next());
        if let Some(file) = &mut file
            && (self.access == Access::Copy || (file.lock().is_some() && !medium.write_protected()))
        {
            file.play_on_copy();
        }
        let is_same = file.as_mut().and_then(|file| file.go_on_from(medium));
        self.notices.extend(match is_same {
            Some(true) => None,
            Some(false) => Some(format!(
                "{name} is as the state has it. Its file is from another time and stays as it is: new saves go to a side file."
            )),
            None => Some(format!(
                "{name} is as the state has it. {source} no longer holds it, so new saves go beside the state."
            )),
        });
        file.filter(|_| is_same.is_some())
    }

    /// Call this often. It saves when a save is due.
    pub(crate) fn autosave(&mut self, machine: &Machine, clock: impl FnOnce() -> Instant) {
        let writes = machine.slots().writes();
        let wrote = std::mem::replace(&mut self.writes_seen, writes) != writes;
        if !wrote && self.unsaved.is_none() {
            return;
        }
        let now = clock();
        let (first, last) = self.unsaved.get_or_insert((now, now));
        if wrote {
            *last = now;
        }
        let finished = now - *last >= LULL;
        if finished || now - *first >= LONGEST_WAIT {
            let last = if finished { now } else { *last };
            self.unsaved = (!self.save(machine, finished)).then_some((now, last));
        }
    }

    /// Saves every disk that has changed. Returns whether nothing is left unsaved.
    pub(crate) fn save(&mut self, machine: &Machine, finished: bool) -> bool {
        if self.access == Access::Scratch {
            self.disks.iter_mut().for_each(|disk| disk.take_writes_from(machine));
            return true;
        }
        for disk in &mut self.disks {
            disk.take_writes_from(machine);
            if disk.file.is_saved(&disk.medium) {
                continue;
            }
            let outcome = disk.file.save(&disk.medium, finished);
            match (std::mem::replace(&mut disk.failing, outcome.is_err()), outcome) {
                (false, Ok(notes)) => self.notices.extend(notes),
                (true, Ok(notes)) => self.notices.extend(
                    notes.into_iter().chain([format!("{}: saved at last.", disk.file.name)]),
                ),
                (false, Err(error)) => {
                    self.notices.push(format!("{error:#}. Winesap will keep trying."))
                }
                (true, Err(_)) => {}
            }
        }
        self.disks.iter().all(|disk| disk.file.is_saved(&disk.medium))
    }
}
