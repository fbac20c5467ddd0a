//! Choosing a disk: those that the user named, their other sides, then the images in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use winesap_session::{DiskSet, are_of_one_set};

use super::drives::{self, bay_name};
use super::{PANEL_COLUMNS, Panel, fitted};
use crate::copies::is_their_folder;
use crate::games::{images_in, name_of};
use crate::{Session, disk_files};

pub(super) const ROWS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    /// By its place in the set.
    Disk(usize),
    /// An image in the folder that belongs to the same set as a disk in use.
    Side(PathBuf),
    Eject,
    Parent(PathBuf),
    File(PathBuf),
    Folder(PathBuf),
}

#[derive(Clone)]
pub struct Picker {
    pub drive: usize,
    pub folder: PathBuf,
    pub rows: Vec<Row>,
    pub chosen: usize,
}

impl Picker {
    /// Starts beside the disk in the drive, or else beside the first disk, or else in the current folder.
    pub(super) fn new(drive: usize, session: &Session) -> Self {
        let (disks, files) = (&session.disks, &session.host.files);
        let in_drive = disks.disks().iter().position(|disk| disk.bay == Some(disk.bay_for(drive)));
        let disk = files.iter().nth(in_drive.unwrap_or(0)).map(|file| file.place.file.path());
        let beside = disk.as_deref().and_then(Path::parent).filter(|it| !is_their_folder(it));
        let folder =
            beside.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
        let picker = Self::in_folder(drive, folder, session);
        // A game that asks for another side most often means the next one.
        let name = in_drive.map(|index| disks.disks()[index].name.to_lowercase());
        let is_next =
            |row: &Row| matches!(row, Row::Side(path) if Some(name_of(path).to_lowercase()) > name);
        Self { chosen: picker.rows.iter().position(is_next).or(in_drive).unwrap_or(0), ..picker }
    }

    pub(super) fn in_folder(drive: usize, folder: PathBuf, session: &Session) -> Self {
        let disks = &session.disks;
        let known: HashSet<_> =
            session.host.files.iter().map(|file| file.place.file.path()).collect();
        let (mut files, folders) = images_in(&folder);
        files.retain(|path| !known.contains(path));

        let mut rows: Vec<Row> = (0..disks.disks().len()).map(Row::Disk).collect();
        let is_side = |path: &mut PathBuf| {
            disks.disks().iter().any(|disk| are_of_one_set(&disk.name, &name_of(path)))
        };
        rows.extend(files.extract_if(.., is_side).map(Row::Side));
        rows.extend((!rows.is_empty()).then_some(Row::Eject));
        let chosen = rows.len();
        rows.extend(files.into_iter().map(Row::File).chain(folders.into_iter().map(Row::Folder)));
        // A browser's folders are Winesap's own.
        let parent = folder.parent().filter(|_| !cfg!(target_family = "wasm"));
        rows.extend(parent.map(|parent| Row::Parent(parent.to_owned())));
        Self { drive, folder, chosen: chosen.min(rows.len().saturating_sub(1)), rows }
    }

    fn row(&self) -> Option<Row> {
        self.rows.get(self.chosen).cloned()
    }

    pub(super) fn select(&mut self, row: usize) {
        self.chosen = row.min(self.rows.len().saturating_sub(1));
    }

    /// The next file or folder whose name starts with this character.
    pub(super) fn seek(&self, initial: u8) -> usize {
        let count = self.rows.len();
        let starts_so = |&index: &usize| match &self.rows[index] {
            Row::Side(path) | Row::File(path) | Row::Folder(path) => {
                name_of(path).bytes().next().is_some_and(|c| c.eq_ignore_ascii_case(&initial))
            }
            _ => false,
        };
        (1..=count)
            .map(|ahead| (self.chosen + ahead) % count)
            .find(starts_so)
            .unwrap_or(self.chosen)
    }

    /// Acts on the chosen line. Once the picker has done its job, it returns what to say.
    pub(super) fn choose(&mut self, boots: bool, session: &mut Session) -> Result<Option<String>> {
        let index = match self.row() {
            Some(Row::Disk(index)) => index,
            Some(Row::Side(path) | Row::File(path)) => disk_files::open(session, &path)?,
            Some(Row::Folder(path) | Row::Parent(path)) => {
                *self = Self::in_folder(self.drive, path, session);
                return Ok(None);
            }
            Some(Row::Eject) | None => return Ok(Some(drives::eject(session, self.drive))),
        };
        Ok(Some(drives::insert(session, index, self.drive, boots)))
    }

    pub(super) fn toggle_protection(&self, session: &mut Session) -> Result<()> {
        let Some(Row::Disk(index)) = self.row() else { bail!("Insert the disk first") };
        drives::toggle_protection(session, index);
        Ok(())
    }

    pub(super) fn panel(&self, disks: &DiskSet) -> Panel {
        let first = self.chosen.saturating_sub(ROWS / 2).min(self.rows.len().saturating_sub(ROWS));
        let heading = format!("Disk for drive {}, from ", self.drive + 1);
        Panel {
            title: format!(
                "{heading}{}",
                fitted(&self.folder.to_string_lossy(), PANEL_COLUMNS - heading.len())
            ),
            lines: self
                .rows
                .iter()
                .skip(first)
                .take(ROWS)
                .map(|row| describe(row, disks))
                .collect(),
            chosen: (!self.rows.is_empty()).then_some(self.chosen - first),
            footer: "Return inserts  Shift+Return boots  Tab protects  Insert: blank  Esc closes",
        }
    }
}

fn describe(row: &Row, disks: &DiskSet) -> String {
    match row {
        Row::Disk(index) => {
            let disk = &disks.disks()[*index];
            let place = disk.bay.map(bay_name).unwrap_or_default();
            let state =
                format!("{} {place:>7}", if disk.write_protected() { "protected" } else { "" });
            let columns = PANEL_COLUMNS - state.len() - 1;
            format!("{:columns$} {state}", fitted(&disk.name, columns))
        }
        Row::Side(path) => {
            const REMARK: &str = "another side";
            let columns = PANEL_COLUMNS - REMARK.len() - 1;
            format!("{:columns$} {REMARK}", fitted(&name_of(path), columns))
        }
        Row::Eject => "(no disk)".to_owned(),
        Row::Parent(_) => "  ../".to_owned(),
        Row::Folder(path) => format!("  {}/", name_of(path)),
        Row::File(path) => format!("  {}", name_of(path)),
    }
}
