//! Files that are handed to a browser. It cannot save to them, so it plays on copies of its own.
//!
//! A file that has been handed in before leads to its copy, with the saves on it. Any other gets a
//! new copy, and replaces nothing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use winesap_disk::fs::structure_score;
use winesap_disk::media::archive::{Wanted, keep_opened, unpack};
use winesap_disk::media::container::{Image, export, losses};
use winesap_disk::media::{Medium, may_hold_disks};
use winesap_files::history::{Digest, DiskId, Kind, Store};
use winesap_files::{DiskFile, cannot_write, exists, folder_of, is_side_file, list};
use winesap_machine::Firmware;
use winesap_machine::state::State;

use super::exports::file_name;
use super::name_of;
use super::shelf::Game;
use crate::copies;
use crate::disk_files::Finder;

pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

fn root(store: &Store) -> Result<PathBuf> {
    Ok(store.data_folder()?.join("disks"))
}

/// Returns the files to open. An archive is unpacked, since it could not be saved to. Nothing is
/// stored of a batch with a file that is neither a disk nor a state.
pub fn take_in(
    store: &Store,
    mut uploads: Vec<Upload>,
    notes: &mut Vec<String>,
) -> Result<Vec<PathBuf>> {
    let is_known = |it: &Upload| may_hold_disks(&it.name) || State::is_in(&it.bytes);
    // A manual or a map may be dropped with the disks.
    if uploads.iter().any(is_known) {
        uploads.retain(is_known);
    }
    let (states, mut files): (Vec<_>, Vec<_>) =
        uploads.into_iter().partition(|it| State::is_in(&it.bytes));
    let mut sides: Vec<_> = files.extract_if(.., |it| is_side_file(&it.name)).collect();
    sides.sort_by(|a, b| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)));
    let mut disks = Vec::new();
    for Upload { name, bytes } in files {
        let members = unpack(&name, bytes, Wanted::Disks).and_then(|it| keep_opened(it, notes));
        for member in members.with_context(|| name.clone())? {
            // A side file from a desktop has the saves of the original that comes with it.
            let original =
                [&name].into_iter().chain(&member.path).cloned().collect::<Vec<_>>().join(".");
            let newest = sides
                .extract_if(.., |it| it.name.starts_with(&format!("{original}.winesap-")))
                .last();
            disks.push(Upload {
                name: member.name,
                bytes: newest.map_or(member.bytes, |it| it.bytes),
            });
        }
    }
    disks.extend(sides);

    let mut folder = Folder { store, path: None, made: Vec::new() };
    let mut take_all = || {
        let mut paths = disks.iter().map(|it| folder.take_disk(it)).collect::<Result<Vec<_>>>()?;
        for state in &states {
            paths.extend(folder.take_state(state).with_context(|| state.name.clone())?);
        }
        Ok(paths)
    };
    take_all().inspect_err(|_| folder.made.iter().for_each(|path| _ = winesap_files::remove(path)))
}

/// Stores a dump of a system ROM, if it is one.
pub fn take_in_rom(store: &Store, Upload { name, bytes }: Upload) -> Result<PathBuf> {
    Firmware::from_dump(&bytes, None).with_context(|| name.clone())?;
    let folder = store.data_folder()?.join("roms").join(String::from(Digest::of(&bytes)));
    let path = folder.join(file_name(&name));
    winesap_files::write(&path, &bytes).with_context(|| cannot_write(&path)).map(|()| path)
}

/// Where the new files of one batch go.
struct Folder<'a> {
    store: &'a Store,
    path: Option<PathBuf>,
    made: Vec<PathBuf>,
}

impl Folder<'_> {
    fn take_disk(&mut self, Upload { name, bytes }: &Upload) -> Result<PathBuf> {
        let name = file_name(&name.replace(".winesap-", "-"));
        if let Some(known) = self.namesakes(&name)?.into_iter().find(|it| self.is_from(it, bytes)) {
            return Ok(known);
        }
        Image::parse(&name, bytes.clone(), None, structure_score).with_context(|| name.clone())?;
        self.add(&name, bytes)
    }

    /// With a file for each of its disks, so that it is a game like any other.
    fn take_state(&mut self, Upload { name, bytes }: &Upload) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for (disk, medium) in State::from_bytes(bytes)?.media() {
            let name = file_name(disk.name.trim_end_matches(".gz"));
            let mut known = self.namesakes(&name)?;
            known.extend(copies::bundled_copy().into_iter().filter(|it| name_of(it) == name));
            let open =
                |path: &PathBuf| DiskFile::open(path, None, structure_score, &mut Vec::new());
            let is_it = |it: &DiskFile| Finder::may_be(it, &medium);
            paths.push(match known.iter().flat_map(open).flatten().find(is_it) {
                Some(file) => file.place.source(),
                None => self.add(&name, &image_of(&medium, &name))?,
            });
        }
        paths.push(self.add(&file_name(name), bytes)?);
        Ok(paths)
    }

    fn namesakes(&self, name: &str) -> Result<Vec<PathBuf>> {
        let root = root(self.store)?;
        let folders = list(&root).unwrap_or_default().into_iter().chain([root]);
        Ok(folders.map(|folder| folder.join(name)).filter(|path| exists(path)).collect())
    }

    /// Whether a copy holds these bytes, or did when it was first played.
    fn is_from(&self, copy: &Path, bytes: &[u8]) -> bool {
        let first_seen = || {
            let file = winesap_files::Place::at(self.store, copy, "").file;
            let id =
                DiskId { file: file.find_in(&self.store.index().ok()?)?, member: String::new() };
            let entries = self.store.entries(&id).ok()?.into_iter();
            Some(entries.map(|it| it.entry).find(|it| it.kind == Kind::FirstSeen)?.form?.digest)
        };
        winesap_files::read(copy).is_ok_and(|it| it == bytes)
            || first_seen() == Some(Digest::of(bytes))
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let folder = self.path.take().filter(|folder| !exists(&folder.join(name)));
        let path =
            self.path.insert(folder.map_or_else(|| unused_folder(self.store), Ok)?).join(name);
        winesap_files::create(&path, bytes).with_context(|| cannot_write(&path))?;
        self.made.push(path.clone());
        Ok(path)
    }
}

/// The history knows a file by its path, so the number of a deleted game is not used again.
fn unused_folder(store: &Store) -> Result<PathBuf> {
    let (root, index) = (root(store)?, store.index()?);
    let known = index.disks().filter_map(|(id, _)| index.last_path(&id.file).map(folder_of));
    let present = list(&root).unwrap_or_default();
    let numbers = known
        .chain(present.iter().map(PathBuf::as_path))
        .filter_map(|it| name_of(it).parse::<u32>().ok());
    Ok(root.join((numbers.max().map_or(1, |last| u64::from(last) + 1)).to_string()))
}

/// In the format of its name, unless that would lose something.
fn image_of(medium: &Medium, name: &str) -> Vec<u8> {
    let whole = Image::holding(medium);
    let sectors = whole.sectors();
    let is_lossless = losses(&sectors, &whole, name).is_empty();
    export(&sectors, Some(&whole), name).ok().filter(|_| is_lossless).unwrap_or(whole.bytes)
}

/// Deletes the history of a game, and those of its copies that none of the `others` uses.
pub fn delete(store: &Store, game: &Game, others: &[Game]) -> Result<()> {
    let shared = others.iter().filter(|it| it.id != game.id).flat_map(|it| &it.disks);
    let shared: Vec<_> = shared.map(|disk| &disk.id.file).collect();
    game.id.iter().try_for_each(|id| store.change_card(id, |card| card.is_hidden = true))?;
    for disk in game.disks.iter().filter(|disk| !shared.contains(&&disk.id.file)) {
        let whole = DiskId { file: disk.id.file.clone(), member: String::new() };
        winesap_files::remove_folder(&store.folder(&whole)?)?;
        let Some(file) =
            disk.file.as_ref().filter(|it| root(store).is_ok_and(|root| it.starts_with(root)))
        else {
            continue;
        };
        for path in list(folder_of(file))? {
            let name = name_of(&path);
            if path == *file || (is_side_file(&name) && name.starts_with(&name_of(file))) {
                winesap_files::remove(&path)?;
            }
        }
    }
    Ok(())
}
