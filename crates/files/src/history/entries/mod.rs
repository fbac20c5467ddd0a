//! What is kept of a disk and its game: adding, listing and reading entries.

pub mod thinning;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::{DateTime, Local, Utc};
use serde::{Deserialize, Serialize};

use super::chunks::{Blob, Chunks};
use super::{Digest, DiskId, Store, read_json, take_turn, write_json};

const ENTRIES: &str = "entries.json";
/// Of the squares visited, the notes and the journal.
pub const COMPANION_FILES: [&str; 3] = ["visited.json", "notes.json", "journal.json"];
const SETTINGS: &str = "settings.toml";

/// Why an entry was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    // A disk's file.
    FirstSeen,
    ChangedOutside,
    BeforeWriting,
    BeforeReplacing,
    SideFile,
    // A game in progress.
    Slot(u8),
    Autosave,
    End,
    BeforeLoad,
    BeforeRewind,
    BeforeRestart,
    Restored,
    // The squares of one live map.
    Map,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// A later entry has a higher one, and none is used twice.
    pub number: u64,
    /// In seconds since 1970.
    pub time: i64,
    pub kind: Kind,
    /// Of the disk, the game or the map, as it was then.
    pub name: String,
    /// Only an entry that holds a file has one.
    pub form: Option<FileForm>,
    /// The next run may offer to continue from it.
    pub resumes: bool,
    /// What the player calls a slot. A later save to the slot takes it over.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    parts: Vec<Blob>,
}

impl Entry {
    pub fn local_time(&self) -> DateTime<Local> {
        DateTime::from_timestamp(self.time, 0).unwrap_or_default().into()
    }

    pub fn date(&self) -> String {
        self.local_time().format("%-d %b %Y, %H:%M:%S").to_string()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FileForm {
    pub digest: Digest,
    /// Under which the bytes are read rightly.
    pub extension: String,
    /// It was the user's own file, and neither a side file nor inside an archive.
    pub(crate) is_original: bool,
}

pub struct NewEntry<'a> {
    pub time: i64,
    pub kind: Kind,
    pub name: &'a str,
    pub form: Option<FileForm>,
    pub resumes: bool,
    pub parts: &'a [&'a [u8]],
}

impl<'a> NewEntry<'a> {
    pub fn now(kind: Kind, name: &'a str, parts: &'a [&'a [u8]]) -> Self {
        Self { time: Utc::now().timestamp(), kind, name, form: None, resumes: false, parts }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Entries {
    /// The oldest first.
    entries: Vec<Entry>,
}

/// An entry, and the disk whose it is.
#[derive(Clone)]
pub struct Listed {
    pub disk: DiskId,
    pub entry: Entry,
    /// It is never dropped.
    pub is_permanent: bool,
}

impl Listed {
    pub fn description(&self) -> String {
        let Entry { name, label, .. } = &self.entry;
        let label = if label.is_empty() { String::new() } else { format!(": {label}") };
        match self.entry.kind {
            Kind::FirstSeen => format!("{name} as first seen"),
            Kind::ChangedOutside => format!("{name} as changed elsewhere"),
            Kind::BeforeWriting => format!("{name} before a write"),
            Kind::BeforeReplacing => format!("{name} before it was replaced"),
            Kind::SideFile => format!("{name}, an earlier saved copy"),
            Kind::Slot(number) if self.is_permanent => format!("Slot {number}{label}"),
            Kind::Slot(number) => format!("Slot {number}{label}, since saved over"),
            Kind::Autosave => "Autosave".to_owned(),
            Kind::End => "The end of a run".to_owned(),
            Kind::BeforeLoad => "Before a load".to_owned(),
            Kind::BeforeRewind => "Before a rewind".to_owned(),
            Kind::BeforeRestart => "Before a restart".to_owned(),
            Kind::Restored => "Restored from the history".to_owned(),
            Kind::Map => format!("The map {name}, before it was forgotten"),
        }
    }

    /// For a list of `game`'s history, which may have entries of other games that use its disk.
    pub fn description_for(&self, game: &DiskId) -> String {
        let is_foreign = self.entry.form.is_none() && self.disk != *game;
        let owner = if is_foreign { format!(" ({})", self.entry.name) } else { String::new() };
        self.description() + &owner
    }

    pub fn is_state(&self) -> bool {
        self.entry.form.is_none() && self.entry.kind != Kind::Map
    }
}

impl Store {
    /// One disk's own, the oldest first.
    pub fn entries(&self, disk: &DiskId) -> Result<Vec<Listed>> {
        let Entries { entries } = read_json(&self.folder(disk)?.join(ENTRIES))?;
        let permanent = thinning::permanent(&entries);
        let listed = |(entry, is_permanent)| Listed { disk: disk.clone(), entry, is_permanent };
        Ok(entries.into_iter().zip(permanent).map(listed).collect())
    }

    /// All that concerns these disks, the oldest first: their own entries, those of the games that
    /// use them, and the files of those games' other disks.
    pub fn list(&self, disks: &[DiskId]) -> Result<Vec<Listed>> {
        let index = self.index()?;
        let mut games: BTreeSet<DiskId> = disks.iter().cloned().collect();
        let displaced: BTreeSet<_> =
            disks.iter().flat_map(|it| index.displaced_by(&it.file)).collect();
        let related = index.disks().filter(|(game, facts)| {
            displaced.contains(&game.file) || !facts.played_with.is_disjoint(&games)
        });
        games.extend(related.map(|(game, _)| game).collect::<Vec<_>>());
        let others =
            games.iter().filter_map(|game| index.facts(game)).flat_map(|it| &it.played_with);
        let mut listed = BTreeMap::new();
        for disk in games.iter().chain(others).collect::<BTreeSet<_>>() {
            let entries = self.entries(disk)?.into_iter();
            let entries = entries.filter(|it| games.contains(disk) || it.entry.form.is_some());
            listed.extend(entries.map(|it| (it.entry.number, it)));
        }
        Ok(listed.into_values().collect())
    }

    /// When this returns, the entry outlasts a power cut. A disk's first file is [`Kind::FirstSeen`]
    /// whatever `new` says, and neither that nor the last one is kept again.
    pub fn add(&self, disk: &DiskId, mut new: NewEntry<'_>) -> Result<()> {
        let known = self.entries(disk)?;
        let first_seen = known.iter().find(|it| it.entry.kind == Kind::FirstSeen);
        if first_seen.is_some_and(|it| it.entry.form == new.form) {
            return Ok(());
        }
        match (&new.form, known.iter().rev().find_map(|it| it.entry.form.as_ref())) {
            (Some(_), None) => new.kind = Kind::FirstSeen,
            (Some(form), Some(last)) if form == last || new.kind == Kind::FirstSeen => {
                return Ok(());
            }
            _ => {}
        }
        // The index, which gives out the numbers, may have been removed since.
        let last = known.last().map_or(0, |last| last.entry.number);
        let number = self.change_index(|index| {
            let number = index.last_entry.max(last).saturating_add(1);
            index.last_entry = number;
            index.facts_mut(disk);
            index.files.entry(disk.file.clone()).and_modify(|known| known.last_entry = number);
            Ok(number)
        })?;
        let (folder, path) = self.folder_and_entries(disk)?;
        let _turn = take_turn(&path)?;
        let Entries { mut entries } = read_json(&path)?;
        let mut chunks = Chunks::open(&folder)?;
        let NewEntry { time, kind, name, form, resumes, parts } = new;
        let parts = parts.iter().map(|part| chunks.put(part)).collect::<Result<_>>()?;
        chunks.flush()?;
        let label = entries.iter().rfind(|it| it.kind == kind).map(|it| it.label.clone());
        let (name, label) = (name.to_owned(), label.unwrap_or_default());
        entries.push(Entry { number, time, kind, name, form, resumes, label, parts });
        // Another process may have taken a later number, and been quicker.
        entries.sort_by_key(|entry| entry.number);

        let count = entries.len();
        thinning::by_age(&mut entries, time);
        let needed = (entries.len() < count || chunks.size() > self.cap)
            .then(|| self.fit_under_cap(&mut entries, &chunks))
            .transpose()?;
        write_json(&path, &Entries { entries })?;
        // What cannot be freed now is freed with a later entry.
        let _ = needed.map(|needed| chunks.keep_only(&needed));
        Ok(())
    }

    pub fn set_label(&self, listed: &Listed, label: &str) -> Result<()> {
        let (_, path) = self.folder_and_entries(&listed.disk)?;
        let _turn = take_turn(&path)?;
        let Entries { mut entries } = read_json(&path)?;
        let entry = entries.iter_mut().filter(|it| it.number == listed.entry.number);
        entry.for_each(|entry| label.clone_into(&mut entry.label));
        write_json(&path, &Entries { entries })
    }

    /// Drops the oldest entries that are too many, and returns the chunks that the rest need.
    fn fit_under_cap(&self, entries: &mut Vec<Entry>, chunks: &Chunks) -> Result<HashSet<Digest>> {
        let (mut stays, mut needed) = (thinning::permanent(entries), HashSet::new());
        for (entry, _) in entries.iter().zip(&stays).filter(|(_, stays)| **stays) {
            needed.extend(chunks.needed_by(&entry.parts)?);
        }
        let mut size = 0;
        for (age, (entry, stays)) in entries.iter().zip(&mut stays).rev().enumerate() {
            let own = chunks.needed_by(&entry.parts)?;
            size += own.difference(&needed).map(|it| chunks.size_of(it)).sum::<u64>();
            if size > self.cap && age > 0 {
                break;
            }
            needed.extend(own);
            *stays = true;
        }
        let mut stays = stays.into_iter();
        entries.retain(|_| stays.next() == Some(true));
        Ok(needed)
    }

    /// The parts that the entry was made of.
    pub fn read(&self, listed: &Listed) -> Result<Vec<Vec<u8>>> {
        let (folder, path) = self.folder_and_entries(&listed.disk)?;
        let _turn = take_turn(&path)?;
        let read = || {
            let chunks = Chunks::open(&folder)?;
            listed.entry.parts.iter().map(|&part| chunks.get(part)).collect::<Result<_>>()
        };
        read().with_context(|| format!("{}, entry {}", folder.display(), listed.entry.number))
    }

    /// One of the [`COMPANION_FILES`] of a game.
    pub fn companion_file(&self, game: &DiskId, name: &str) -> Result<PathBuf> {
        Ok(self.folder(game)?.join(name))
    }

    /// The file of a game's own settings.
    pub fn settings_file(&self, game: &DiskId) -> Result<PathBuf> {
        Ok(self.folder(game)?.join(SETTINGS))
    }

    fn folder_and_entries(&self, disk: &DiskId) -> Result<(PathBuf, PathBuf)> {
        self.folder(disk).map(|folder| (folder.clone(), folder.join(ENTRIES)))
    }

    pub(super) fn copy_history(&self, from: &DiskId, to: &DiskId, last_entry: u64) -> Result<()> {
        let ((source, path), (target, copy)) =
            (self.folder_and_entries(from)?, self.folder_and_entries(to)?);
        if !crate::exists(&source) {
            return Ok(());
        }
        let _turn = take_turn(&path)?;
        let copy_file = |file: &Path| {
            let copy = target.join(file.file_name().unwrap_or_default());
            let copied = crate::read(file).and_then(|bytes| crate::write(&copy, &bytes));
            copied.with_context(|| crate::cannot_write(&copy))
        };
        let others = COMPANION_FILES.iter().chain(&[SETTINGS]).map(|it| source.join(it));
        let others = others.filter(|it| crate::exists(it));
        Chunks::open(&source)?.paths().chain(others).try_for_each(|file| copy_file(&file))?;
        let Entries { mut entries } = read_json(&path)?;
        entries.retain(|entry| entry.number <= last_entry);
        write_json(&copy, &Entries { entries })
    }
}
