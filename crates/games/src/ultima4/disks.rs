//! Which of the game's four disks each source is. A hard-disk copy has a folder for each.

use std::ops::RangeInclusive;
use std::sync::Arc;

use winesap_research::source::{self, Data, File, TrackOrder};

use super::{dungeons, towns, world};
use crate::search::{Search, bare_name};

/// Three disks keep data in their first 16 tracks, which a hard-disk copy has as a file.
pub(super) const TRACKS_SIZE: usize = 0x1_0000;
const TRACKS_FILE: &str = "TRACK0";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Program,
    World,
    Towns,
    Dungeons,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Program, Self::World, Self::Towns, Self::Dungeons];

    pub(super) fn name(self) -> &'static str {
        ["program", "Britannia", "town", "dungeon"][self as usize]
    }
}

#[derive(Clone, Default)]
pub(super) struct Disk {
    /// By their bare names.
    files: Vec<(String, File)>,
    floppy: Option<Arc<source::Disk>>,
}

impl Disk {
    pub(super) fn file(&self, name: &str) -> Option<Data> {
        self.named(name).find_map(|file| file.read().ok())
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |(own, _)| own == name).map(|(_, file)| file)
    }

    fn has_all(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.named(name).next().is_some())
    }

    /// The first tracks, and whether all their sectors could be read.
    pub(super) fn tracks(&self) -> Option<(Data, bool)> {
        let is_sized = |file: &&File| file.size().abs_diff(TRACKS_SIZE) <= 2;
        let beside = || self.files.first()?.1.beside(TRACKS_FILE);
        if let Some(file) = self.named(TRACKS_FILE).next().cloned().or_else(beside) {
            return Some((Some(&file).filter(is_sized)?.read().ok()?, true));
        }
        let disk = self.floppy.as_ref().filter(|disk| disk.sectors.tracks().len() <= 40)?;
        let ids: Vec<_> = (0..16).flat_map(|it| disk.track(it, TrackOrder::default())).collect();
        let is_whole = !disk.sectors.unreadable().iter().any(|id| ids.contains(id));
        (ids.len() == TRACKS_SIZE / 256).then(|| (disk.data(ids), is_whole))
    }

    /// Whether one of a series of files has the right size and content.
    fn has_one(
        &self,
        stem: &str,
        ends: RangeInclusive<u8>,
        size: usize,
        is: fn(&[u8]) -> bool,
    ) -> bool {
        self.files.iter().any(|(name, file)| {
            matches!(name.strip_prefix(stem).map(str::as_bytes), Some([end]) if ends.contains(end))
                && file.size().abs_diff(size) <= 2
                && file.read().is_ok_and(|data| is(&data.bytes))
        })
    }

    fn is(&self, side: Side) -> bool {
        match side {
            Side::Program => self.has_all(&["ULT4"]) || self.has_all(&["SUBS", "HTXT", "CRDS"]),
            Side::World => {
                self.has_all(&["LORD", "SHRN", "SHRI", "HOLE"])
                    || self.tracks().is_some_and(|(data, _)| world::is_world(&data.bytes))
            }
            Side::Towns => self.has_one("MAP", b'A'..=b'P', towns::SIZE, towns::is_town),
            Side::Dungeons => {
                self.has_one("DNG", b'0'..=b'7', dungeons::SIZE, dungeons::is_dungeon)
            }
        }
    }
}

/// The disks of each copy of the game, in the order of [`Side`].
pub(super) fn copies(search: &Search<'_>) -> Vec<[Option<Disk>; 4]> {
    let mut folders: Vec<(&str, Disk)> = Vec::new();
    for file in &search.contents.files {
        let folder = file.name.strip_suffix(file.own_name()).unwrap_or(&file.name);
        let at = folders.iter().rposition(|(name, _)| *name == folder).unwrap_or_else(|| {
            let floppy = file.entry().map(|(disk, _)| Arc::clone(disk));
            folders.push((folder, Disk { files: Vec::new(), floppy }));
            folders.len() - 1
        });
        folders[at].1.files.push((name_of(file, search.is_meant()), file.clone()));
    }
    let bare = search.contents.disks.iter().filter(|disk| disk.files().next().is_none());
    let bare = bare.map(|disk| Disk { files: Vec::new(), floppy: Some(Arc::clone(disk)) });
    let disks: Vec<Disk> = folders.into_iter().map(|(_, disk)| disk).chain(bare).collect();

    let found = Side::ALL.map(|side| disks.iter().filter(|it| it.is(side)).collect::<Vec<_>>());
    // A second copy of one disk, such as a played one, is completed by the first of the others.
    let count = found.iter().map(Vec::len).max().unwrap_or(0).min(8);
    let copy = |at| found.each_ref().map(|it| it.get(at).or(it.first()).map(|&it| it.clone()));
    (0..count).map(copy).collect()
}

/// The names of those that are there.
pub(super) fn sides(search: &mut Search<'_>) -> Vec<String> {
    let disks = copies(search).into_iter().next().unwrap_or_default();
    Side::ALL
        .into_iter()
        .zip(disks)
        .filter_map(|(side, it)| it.map(|_| side.name().into()))
        .collect()
}

/// A map that the user points at is known by its size, and so is the world.
fn name_of(file: &File, is_meant: bool) -> String {
    let name = bare_name(file);
    let is_sized = |size: usize| file.size().abs_diff(size) <= 2;
    let is_in = |stem: &str| name.len() == 4 && name.starts_with(stem);
    match () {
        () if is_sized(TRACKS_SIZE) => TRACKS_FILE.to_owned(),
        () if is_meant && is_sized(towns::SIZE) && !is_in("MAP") => "MAPA".to_owned(),
        () if is_meant && is_sized(dungeons::SIZE) && !is_in("DNG") => "DNG0".to_owned(),
        () => name,
    }
}
