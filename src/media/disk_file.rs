//! A disk together with the file that it came from, and the rules for saving it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail};

use super::archive::{self, Member, Wanted, read_limited};
use super::container::{Image, Lock, OrderHint, Scorer};
use super::side_file::SideFiles;
use super::{Medium, SectorDisk};
use crate::files;

const NO_FILE: &str = "it has no file of its own";

/// What the user allows to happen to the disks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Access {
    #[default]
    Normal,
    /// Every disk is write-protected.
    ReadOnly,
    /// No disk is write-protected, and all writes go to side files.
    Copy,
    /// No disk is write-protected, writes stay in memory, and nothing is stored anywhere.
    Scratch,
}

pub(crate) struct DiskFile {
    /// For the user: the file's name, and the member's if it is in a zip.
    pub(crate) name: String,
    /// The canonical path and the member: equal for two names of one disk.
    pub(crate) identity: (PathBuf, Vec<String>),
    /// The disk as last read or saved.
    image: Image,
    home: Home,
    side_files: SideFiles,
    lock: Option<Lock>,
    /// Sectors that the user has been told could not be saved.
    reported: Vec<(usize, usize)>,
}

/// Where the next save goes.
enum Home {
    Original(PathBuf),
    Side(PathBuf),
    /// To a new side file, for this reason.
    Needed(&'static str),
}

impl DiskFile {
    /// Every disk in a file: one, unless it is a zip. `ZIP:MEMBER` names one member. What the user
    /// should know is added to `notes`.
    pub(crate) fn open(
        source: &Path,
        order: OrderHint,
        scorer: Scorer,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Self>> {
        let (path, wanted) = split_source(source);
        let in_file = || path.display().to_string();
        let bytes = read_limited(&path).with_context(in_file)?;
        let packed = archive::is_archive(&bytes);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut members =
            archive::unpack(&file_name, bytes, Wanted::Disks).with_context(in_file)?;
        if let Some(wanted) = wanted {
            members = vec![Ok(choose_member(members, &wanted).with_context(in_file)?)];
        }

        let (mut disks, mut errors) = (Vec::new(), Vec::new());
        for member in members {
            match member.and_then(|member| Self::new(&path, member, packed, order, scorer, notes)) {
                Ok(disk) => disks.push(disk),
                Err(error) => errors.push(error.context(in_file())),
            }
        }
        let failure = if disks.is_empty() { errors.pop() } else { None };
        notes.extend(errors.iter().map(|error| format!("{error:#}. That member is left out.")));
        failure.map_or(Ok(disks), Err)
    }

    fn new(
        path: &Path,
        member: Member,
        packed: bool,
        order: OrderHint,
        scorer: Scorer,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        // Saving through a symbolic link must replace its target, not the link.
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        name.extend(member.path.iter().map(|part| format!(":{part}")));

        let side_files = SideFiles::of(&canonical, &member.path);
        let (mut image, home) = if let Some(side) = side_files.current() {
            let side_name = side.display().to_string();
            let image = read_limited(&side)
                .and_then(|bytes| Image::parse(&side_name, bytes, order, scorer));
            notes.push(format!(
                "{name}: continuing from the saved copy {side_name}. Remove it to go back to the original."
            ));
            (image.with_context(|| format!("its saved copy {side_name}"))?, Home::Side(side))
        } else {
            let image = Image::parse(&member.name, member.bytes, order, scorer);
            let image = if member.path.is_empty() {
                image?
            } else {
                image.context(member.path.join(":"))?
            };
            let archive = Home::Needed("an archive is never overwritten");
            (image, if packed { archive } else { Home::Original(canonical.clone()) })
        };
        notes.extend(image.notes.drain(..).map(|note| format!("{name}: {note}")));

        let file = if let Home::Side(side) = &home { side } else { &canonical };
        let lock = image.lock.or((!files::is_writable(file)).then_some(Lock::ReadOnlyFile));
        let identity = (canonical, member.path);
        Ok(Self { name, identity, image, home, side_files, lock, reported: Vec::new() })
    }

    /// One for a disk of a saved state whose own file is not to be had. Writes go beside the state.
    pub(crate) fn beside_state(state: &Path, name: &str, medium: &Medium) -> Self {
        let identity =
            (state.canonicalize().unwrap_or_else(|_| state.to_owned()), vec![name.to_owned()]);
        Self {
            name: name.to_owned(),
            image: Image::holding(medium),
            home: Home::Needed(NO_FILE),
            side_files: SideFiles::of(&identity.0, &identity.1),
            identity,
            lock: None,
            reported: Vec::new(),
        }
    }

    /// Goes on from the disk as a saved state has it. If the file holds anything else, it is left
    /// as it is. Returns whether it holds the same, or `None` if it is another kind of disk.
    pub(crate) fn go_on_from(&mut self, medium: &Medium) -> Option<bool> {
        let mut descendant = medium.clone();
        descendant.share_with(&self.image.medium).then_some(())?;
        let update = self.image.update(&descendant);
        let is_same = update.bytes == self.image.bytes && !update.does_not_fit;
        if update.does_not_fit || (!is_same && !update.unreadable.is_empty()) {
            self.image = Image::holding(medium);
        } else {
            self.image.accept(update, Some(medium));
        }
        if !is_same {
            self.home = Home::Needed("its file holds another time than the loaded state");
        }
        Some(is_same)
    }

    /// As [`DiskFile::open`] takes it.
    pub(crate) fn source(&self) -> String {
        let (path, member) = &self.identity;
        member.iter().fold(path.to_string_lossy().into_owned(), |source, part| source + ":" + part)
    }

    pub(crate) fn modified(&self) -> Option<SystemTime> {
        let path = if let Home::Side(side) = &self.home { side } else { &self.identity.0 };
        path.metadata().ok()?.modified().ok()
    }

    /// The disk as its file holds it, ready for a drive.
    pub(crate) fn medium(&mut self, access: Access) -> Medium {
        if access == Access::Copy {
            self.play_on_copy();
        }
        let mut medium = self.image.medium.clone();
        let is_locked = self.lock.is_some() && access != Access::Scratch;
        medium.set_write_protected(is_locked || access == Access::ReadOnly);
        medium
    }

    pub(crate) fn sectors(&self) -> SectorDisk {
        self.image.sectors()
    }

    /// Why the disk's own file may not take writes, if it may not.
    pub(crate) fn lock(&self) -> Option<Lock> {
        self.lock
    }

    /// From now on writes are allowed and go to a side file. It is made at the first one.
    pub(crate) fn play_on_copy(&mut self) {
        if self.lock.take().is_some() || matches!(self.home, Home::Original(_)) {
            self.image.unlock();
            self.home = Home::Needed("this is a copy");
        }
    }

    /// Whether everything on `medium` has been through a finished [`DiskFile::save`].
    pub(crate) fn is_saved(&self, medium: &Medium) -> bool {
        medium.shares_all_with(&self.image.medium)
    }

    /// Saves what has been written to `medium`, and returns what the user should know.
    ///
    /// Until the program has `finished` writing, a track may be half formatted, so one that the
    /// format cannot hold is only passed over.
    pub(crate) fn save(&mut self, medium: &Medium, finished: bool) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        let update = self.image.update(medium);
        if finished && update.does_not_fit {
            let whole = Image::holding(medium);
            let why = format!("a .{} file cannot hold what was written", self.image.extension());
            notes.push(self.add_side_file(whole.extension(), &whole.bytes, &why)?);
            self.image = whole;
            return Ok(notes);
        }
        if update.bytes != self.image.bytes {
            notes.extend(self.write(&update.bytes)?);
        }
        if finished {
            notes.extend(self.report(&update.unreadable));
        }
        let complete = finished || (!update.does_not_fit && update.unreadable.is_empty());
        self.image.accept(update, complete.then_some(medium));
        Ok(notes)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<Option<String>> {
        let why = match &self.home {
            Home::Needed(why) => (*why).to_owned(),
            Home::Original(path) | Home::Side(path) => {
                match files::replace(path, &self.image.bytes, bytes) {
                    Ok(true) => return Ok(None),
                    Ok(false) => "the file changed outside Winesap".to_owned(),
                    Err(error) => format!("the file cannot be replaced ({error})"),
                }
            }
        };
        self.add_side_file(self.image.extension(), bytes, &why).map(Some)
    }

    fn add_side_file(&mut self, extension: &str, bytes: &[u8], why: &str) -> Result<String> {
        let path = (self.side_files.add(extension, bytes)).with_context(|| {
            format!("{}: cannot save: {why}, and a side file failed", self.name)
        })?;
        let next_run = if why == NO_FILE { "" } else { ", which the next run will find" };
        let note = format!("{}: {why}, so it is saved as {}{next_run}.", self.name, path.display());
        self.home = Home::Side(path);
        Ok(note)
    }

    fn report(&mut self, unreadable: &[(usize, usize)]) -> Option<String> {
        let new: Vec<_> =
            unreadable.iter().filter(|place| !self.reported.contains(place)).copied().collect();
        let (track, sector) = *new.first()?;
        let others =
            if new.len() > 1 { format!(" and {} more", new.len() - 1) } else { String::new() };
        self.reported.extend(new);
        Some(format!(
            "{}: after a write, track {track} sector {sector}{others} did not decode. The file keeps the earlier data there.",
            self.name
        ))
    }
}

/// Splits `FILE:MEMBER`, unless the whole of it names a file.
pub(crate) fn split_source(source: &Path) -> (PathBuf, Option<String>) {
    let split = source.to_str().filter(|_| !source.exists()).and_then(|text| {
        let at = text
            .match_indices(':')
            .map(|(at, _)| at)
            .find(|&at| Path::new(&text[..at]).is_file())?;
        Some((text[..at].into(), Some(text[at + 1..].to_owned())))
    });
    split.unwrap_or_else(|| (source.to_owned(), None))
}

fn choose_member(members: Vec<Result<Member>>, wanted: &str) -> Result<Member> {
    let mut members: Vec<Member> = members.into_iter().flatten().collect();
    let names: Vec<String> = members.iter().map(|member| member.path.join(":")).collect();
    if names.iter().all(String::is_empty) {
        bail!("there is no member {wanted}: only a zip has disks inside");
    }
    let exact = names.iter().position(|name| name == wanted);
    let index = exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    let index =
        index.ok_or_else(|| anyhow!("there is no member {wanted}, only {}", names.join(", ")))?;
    Ok(members.swap_remove(index))
}
