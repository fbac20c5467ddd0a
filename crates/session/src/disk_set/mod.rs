//! The user's disks: which is in which drive, and which game they belong to.

mod sides;

pub use sides::{are_of_one_set, boot_order, game_title};
use winesap_disk::media::Medium;
use winesap_machine::state::{State, StateDisk, Whereabouts};
use winesap_machine::{Bay, Machine};

#[derive(Clone)]
pub struct Disk {
    pub name: String,
    pub bay: Option<Bay>,
    /// It belongs to the game that is being played, and not only to one before it.
    pub is_in_play: bool,
    /// The session's time when the game last had a drive on for it.
    pub(crate) last_use: Option<u64>,
    /// While the disk is in a drive, the machine has a newer one.
    medium: Medium,
    /// As it was opened or loaded.
    original: Medium,
}

impl Disk {
    pub fn new(name: String, medium: Medium) -> Self {
        let original = medium.clone();
        Self { name, bay: None, is_in_play: true, last_use: None, medium, original }
    }

    /// As it was at the last [`DiskSet::collect_writes`], or when it last left a drive.
    pub fn medium(&self) -> &Medium {
        &self.medium
    }

    /// With all that the machine has written to it.
    pub fn medium_in(&self, machine: &Machine) -> Medium {
        self.bay.and_then(|bay| machine.slots().disk(bay)).unwrap_or_else(|| self.medium.clone())
    }

    pub fn write_protected(&self) -> bool {
        self.medium.write_protected()
    }

    pub fn bay_for(&self, drive: usize) -> Bay {
        Bay::for_medium(&self.medium, drive)
    }

    fn set_protection(&mut self, machine: &mut Machine, is_protected: bool) {
        self.medium.set_write_protected(is_protected);
        self.bay.into_iter().for_each(|bay| machine.slots_mut().set_protection(bay, is_protected));
    }
}

/// Where each disk was at some time and what it held, and which game was played.
#[derive(Clone)]
pub(crate) struct Arrangement {
    disks: Vec<(Option<Bay>, Medium, bool)>,
    game: Option<usize>,
}

impl Arrangement {
    /// The memory that this takes beyond what it shares with a `later` one.
    pub(crate) fn bytes_beyond(&self, later: &Self) -> usize {
        self.disks.iter().zip(&later.disks).map(|(then, now)| then.1.bytes_beyond(&now.1)).sum()
    }
}

/// The disk of the set that one of a state's disks becomes.
#[derive(Clone, Copy)]
pub struct Loaded {
    pub index: usize,
    pub is_protected: bool,
}

/// A disk keeps its index for as long as the set lasts.
#[derive(Clone, Default)]
pub struct DiskSet {
    disks: Vec<Disk>,
    /// The disk that the game boots from, by which it is known.
    game: Option<usize>,
}

impl DiskSet {
    pub fn disks(&self) -> &[Disk] {
        &self.disks
    }

    pub fn game(&self) -> Option<&Disk> {
        self.disks.get(self.game?)
    }

    pub fn game_index(&self) -> Option<usize> {
        self.game
    }

    pub fn index_in(&self, bay: Bay) -> Option<usize> {
        self.disks.iter().position(|disk| disk.bay == Some(bay))
    }

    pub fn in_bay(&self, bay: Bay) -> Option<&Disk> {
        self.index_in(bay).map(|index| &self.disks[index])
    }

    /// The floppy drive with this number or, if that is empty, the block device.
    pub fn bay_of_drive(&self, drive: usize) -> Bay {
        let has_floppy = self.in_bay(Bay::Floppy(drive)).is_some();
        if has_floppy { Bay::Floppy(drive) } else { Bay::Blocks(drive) }
    }

    /// Adds a disk that is in no drive, and returns its index.
    pub fn add(&mut self, name: String, medium: Medium) -> usize {
        self.disks.push(Disk::new(name, medium));
        self.disks.len() - 1
    }

    /// Gives other contents to a disk that is in no drive.
    pub fn replace(&mut self, index: usize, name: String, medium: Medium) {
        self.disks[index] = Disk::new(name, medium);
    }

    /// A disk that is in no drive no longer belongs to the game, until it is inserted again.
    pub fn put_away(&mut self, index: usize) {
        self.disks[index].is_in_play &= self.disks[index].bay.is_some() || self.game == Some(index);
    }

    /// Brings each disk's [medium](Disk::medium) up to date.
    pub fn collect_writes(&mut self, machine: &Machine) {
        self.disks.iter_mut().for_each(|disk| disk.medium = disk.medium_in(machine));
    }

    /// Covers or uncovers the notch.
    pub fn set_protection(&mut self, machine: &mut Machine, index: usize, is_protected: bool) {
        self.disks[index].set_protection(machine, is_protected);
    }

    /// Fills the free drives from the first `count` disks, and chooses the first to boot from.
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
            self.game = Some(0);
        }
    }

    pub(crate) fn insert(&mut self, machine: &mut Machine, index: usize, drive: usize) {
        let bay = self.disks[index].bay_for(drive);
        for bay in [Some(bay), self.disks[index].bay].into_iter().flatten() {
            self.eject(machine, bay);
        }
        (self.disks[index].bay, self.disks[index].is_in_play) = (Some(bay), true);
        let cycle = machine.cycle();
        machine.slots_mut().insert(drive, self.disks[index].medium.clone(), cycle);
    }

    pub(crate) fn eject(&mut self, machine: &mut Machine, bay: Bay) {
        self.collect_writes(machine);
        self.disks.iter_mut().filter(|disk| disk.bay == Some(bay)).for_each(|disk| disk.bay = None);
        let cycle = machine.cycle();
        machine.slots_mut().eject(bay, cycle);
    }

    /// Exchanges the disks of drives 1 and 2: the floppies, or if there are none the others.
    pub(crate) fn swap(&mut self, machine: &mut Machine) {
        let has_floppy = self.disks.iter().any(|disk| matches!(disk.bay, Some(Bay::Floppy(_))));
        let bay = if has_floppy { Bay::Floppy } else { Bay::Blocks };
        let [first, second] = [0, 1].map(|drive| self.index_in(bay(drive)));
        for (index, drive) in [(first, 1), (second, 0)] {
            if let Some(index) = index {
                self.insert(machine, index, drive);
            }
        }
    }

    /// Call this after each frame.
    pub(crate) fn note_use(&mut self, machine: &Machine, now: u64) {
        for bay in
            Bay::ALL.into_iter().filter(|&bay| machine.slots().light_is_on(bay, machine.cycle()))
        {
            self.index_in(bay).into_iter().for_each(|index| self.disks[index].last_use = Some(now));
        }
    }

    /// Whether booting this disk starts another game. A game may boot its own other side, and a
    /// player may restart with one still in the drive.
    pub(crate) fn is_another_game(&self, index: usize, by_player: bool) -> bool {
        let disk = &self.disks[index];
        let is_side = |game: &Disk| are_of_one_set(&game.name, &disk.name);
        self.game != Some(index)
            && !((disk.last_use.is_some() || !by_player) && self.game().is_some_and(is_side))
    }

    /// From now on the game is the one on this disk, with its sides and the disks in the drives.
    pub(crate) fn change_game(&mut self, index: usize) {
        let name = self.disks[index].name.clone();
        for disk in &mut self.disks {
            disk.is_in_play = disk.bay.is_some() || are_of_one_set(&name, &disk.name);
            disk.last_use = None;
        }
        self.game = Some(index);
    }

    pub(crate) fn arrangement(&self, machine: &Machine) -> Arrangement {
        let disks =
            self.disks.iter().map(|disk| (disk.bay, disk.medium_in(machine), disk.is_in_play));
        Arrangement { disks: disks.collect(), game: self.game }
    }

    /// Puts the disks back as they were in the `earlier` machine. Returns those that this changes.
    pub(crate) fn go_back(
        &mut self,
        machine: &Machine,
        arrangement: Arrangement,
        earlier: &Machine,
    ) -> Vec<usize> {
        let is_same_game = std::mem::replace(&mut self.game, arrangement.game) == arrangement.game;
        let (mut places, mut undone) = (arrangement.disks.into_iter(), Vec::new());
        for (index, disk) in self.disks.iter_mut().enumerate() {
            let later = disk.medium_in(machine);
            let unopened = || (None, disk.original.clone(), disk.is_in_play && is_same_game);
            (disk.bay, disk.medium, disk.is_in_play) = places.next().unwrap_or_else(unopened);
            disk.medium = disk.medium_in(earlier);
            undone.extend((!disk.medium.shares_all_with(&later)).then_some(index));
        }
        undone
    }

    /// The chosen disks, the game's own first, each with its index.
    pub(crate) fn for_state(&self, is_chosen: fn(&Disk) -> bool) -> (Vec<StateDisk>, Vec<usize>) {
        let others = (0..self.disks.len()).filter(|&index| Some(index) != self.game);
        let stored = |index: usize| {
            let Disk { name, bay, medium, .. } = &self.disks[index];
            let whereabouts =
                bay.map_or_else(|| Whereabouts::Shelf(medium.clone()), Whereabouts::Drive);
            (StateDisk::new(name.clone(), whereabouts), index)
        };
        let indexes = self.game.into_iter().chain(others);
        indexes.filter(|&index| is_chosen(&self.disks[index])).map(stored).unzip()
    }

    /// Takes over the disks of a state, whose first is the game's own if `has_game`.
    pub(crate) fn load(&mut self, state: &mut State, loaded: &[Loaded], has_game: bool) {
        let game = loaded.first().map(|it| it.index).filter(|_| has_game);
        if std::mem::replace(&mut self.game, game) != game {
            self.disks.iter_mut().for_each(|disk| (disk.is_in_play, disk.last_use) = (false, None));
        }
        self.disks.iter_mut().for_each(|disk| disk.bay = None);
        let stored: Vec<_> =
            state.media().map(|(disk, medium)| (disk.whereabouts.bay(), medium)).collect();
        for ((bay, medium), &Loaded { index, is_protected }) in stored.into_iter().zip(loaded) {
            let disk = &mut self.disks[index];
            (disk.bay, disk.medium, disk.is_in_play) = (bay, medium, true);
            if is_protected != disk.write_protected() {
                disk.set_protection(&mut state.machine, is_protected);
            }
            disk.original = disk.medium.clone();
        }
    }
}
