//! A disk together with the file that it came from.

mod place;
mod saver;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use place::form_of;
pub use place::{Place, replace_keeping, source_of};
pub use saver::Occasion;
use saver::{Home, Saver};
use winesap_disk::media::archive::{Member, Wanted};
use winesap_disk::media::container::{Image, Lock, extension};
use winesap_disk::media::{Medium, OrderHint, Scorer, SectorDisk, archive};

use crate::history::Digest;
use crate::side_file::{Original, SavedCopy};

/// What the user allows to happen to the disks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Normal,
    /// Every disk is write-protected.
    ReadOnly,
    /// No disk is write-protected, and all writes go to side files.
    Copy,
    /// No disk is write-protected, writes stay in memory, and nothing is stored anywhere.
    Scratch,
}

/// A clone saves to the same file, and may do so in another thread.
#[derive(Clone)]
pub struct DiskFile {
    /// For the user: the file's name, and the member's if it is in a zip.
    pub name: String,
    pub place: Place,
    /// The user has asked that the original stay as it is.
    pub is_copy: bool,
    /// It had one when it was opened, whether or not that is its current file.
    pub has_side_file: bool,
    lock: Option<Lock>,
    saver: Arc<Mutex<Saver>>,
}

impl DiskFile {
    /// Every disk in a file: one, unless it is a zip. `ZIP:MEMBER` names one member. What the user
    /// should know is added to `notes`.
    pub fn open(
        source: &Path,
        order: OrderHint,
        scorer: Scorer,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Self>> {
        let (path, wanted) = split_source(source);
        Self::all_in(&path, Original::read(&path)?, wanted, order, scorer, notes)
    }

    /// The disk of an image that is made at `path` only when it is first written to.
    pub fn deferred(path: &Path, bytes: Vec<u8>, scorer: Scorer) -> Result<Self> {
        let unmade = (Original::of(path, &bytes), bytes.clone());
        let mut file = Self::all_in(path, unmade, None, None, scorer, &mut Vec::new())?.remove(0);
        file.lock.take_if(|lock| *lock == Lock::ReadOnlyFile);
        file.saver().deferred = Some(bytes);
        Ok(file)
    }

    fn all_in(
        path: &Path,
        (original, bytes): (Original, Vec<u8>),
        wanted: Option<String>,
        order: OrderHint,
        scorer: Scorer,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Self>> {
        let in_file = || path.display().to_string();
        let packed = archive::is_archive(&bytes);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut members =
            archive::unpack(&file_name, bytes, Wanted::Disks).with_context(in_file)?;
        if let Some(wanted) = wanted {
            members = vec![Ok(archive::choose(members, &wanted).with_context(in_file)?)];
        }

        let parse = |name: &str, bytes| Image::parse(name, bytes, order, scorer);
        let disks = members.into_iter().map(|member| {
            let read = |it| Self::read(&file_name, &original, it, packed, &parse, notes);
            member.and_then(read).with_context(in_file)
        });
        archive::keep_opened(disks.collect(), notes)
    }

    fn read(
        file_name: &str,
        original: &Original,
        member: Member,
        packed: bool,
        parse: &dyn Fn(&str, Vec<u8>) -> Result<Image>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let place = Place { file: original.file.clone(), member: member.joined_path() };
        let name = member.path.iter().fold(file_name.to_owned(), |name, part| name + ":" + part);
        let in_original = form_of(&member.bytes, &extension(&member.name), !packed);
        let digests = place.file.digest().map(|file| (file, in_original.digest));

        let copy = original.saved_copy(&place.member, &member.bytes, &name, notes)?;
        let has_overtaken = copy.is_none() && original.side_file(&place.member).is_some();
        let (mut image, form, home) = if let Some(SavedCopy { path, bytes }) = copy {
            let shown = path.display().to_string();
            notes.push(format!(
                "{name}: continuing from the saved copy {shown}. Remove it to go back to the original."
            ));
            let form = form_of(&bytes, &extension(&shown), false);
            let image = parse(&shown, bytes).with_context(|| format!("its saved copy {shown}"))?;
            (image, form, Home::Side(path))
        } else {
            let image = parse(&member.name, member.bytes);
            let image = if member.path.is_empty() {
                image?
            } else {
                image.context(place.member.clone())?
            };
            let archive = Home::Needed("an archive is never overwritten".to_owned());
            (image, in_original, if packed { archive } else { Home::Original })
        };
        notes.extend(image.notes.drain(..).map(|note| format!("{name}: {note}")));

        let is_writable = match &home {
            Home::Original => crate::is_writable(&place.file.path()),
            Home::Side(side) => crate::is_writable(side),
            Home::Needed(_) => true,
        };
        let lock = image.lock.or((!is_writable).then_some(Lock::ReadOnlyFile));
        let mut file = Self::new(name, place, image, home);
        (file.lock, file.has_side_file) = (lock, file.has_side_file || has_overtaken);
        let mut saver = file.saver();
        (saver.form, saver.original, saver.has_overtaken) = (Some(form), digests, has_overtaken);
        drop(saver);
        Ok(file)
    }

    fn new(name: String, place: Place, image: Image, home: Home) -> Self {
        let has_side_file = matches!(home, Home::Side(_));
        let saver = Saver {
            name: name.clone(),
            place: place.clone(),
            image,
            form: None,
            home,
            original: None,
            deferred: None,
            left_in_original: None,
            is_kept: false,
            has_overtaken: false,
            reported: Vec::new(),
        };
        let saver = Arc::new(Mutex::new(saver));
        Self { name, place, is_copy: false, has_side_file, lock: None, saver }
    }

    /// One for a disk of a saved state whose own file is not to be had. Writes go to a side file
    /// of `place`.
    pub fn missing(place: Place, name: &str, medium: &Medium) -> Self {
        let home = Home::Needed("it has no file of its own".to_owned());
        Self::new(name.to_owned(), place, Image::holding(medium), home)
    }

    /// It waits for a save that is under way.
    pub fn saver(&self) -> MutexGuard<'_, Saver> {
        self.saver.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The disk as its file holds it, ready for a drive.
    pub fn medium(&mut self, access: Access) -> Medium {
        if access == Access::Copy {
            self.play_on_copy();
        } else if self.lock.take_if(|lock| *lock == Lock::ReadOnlyFile).is_some() {
            self.saver().home = Home::Needed(Lock::ReadOnlyFile.to_string());
        }
        let mut medium = self.saver().image.medium.clone();
        let is_locked = self.lock.is_some() && access != Access::Scratch;
        medium.set_write_protected(is_locked || access == Access::ReadOnly);
        medium
    }

    pub fn sectors(&self) -> SectorDisk {
        self.saver().image.sectors()
    }

    /// The current file's bytes, and a name under which they are read rightly.
    pub fn image(&self) -> (String, Vec<u8>) {
        let image = &self.saver().image;
        (format!("disk.{}", image.extension()), image.bytes.clone())
    }

    /// Of the current file, as last read or saved.
    pub fn digest(&self) -> Option<Digest> {
        self.saver().digest()
    }

    /// Why the disk's own file may not take writes, if it may not.
    pub fn lock(&self) -> Option<Lock> {
        self.lock
    }

    /// From now on writes are allowed and go to a side file. It is made at the first one.
    pub fn play_on_copy(&mut self) {
        (self.lock, self.is_copy) = (None, true);
        let Saver { home, left_in_original, .. } = &mut *self.saver();
        *left_in_original = None;
        if matches!(home, Home::Original) {
            *home = Home::Needed("this is a copy".to_owned());
        }
    }

    /// Saves a change that the user has asked for, and returns what they should know.
    pub fn save(&mut self, medium: &Medium, finished: bool) -> Result<Vec<String>> {
        let occasion =
            Occasion { is_finished: finished, follows_jump: false, is_play: false, game: &|| None };
        let mut notes = Vec::new();
        self.saver().save(medium, &occasion, &mut notes).map(|_| notes)
    }
}

/// Splits `FILE:MEMBER`, unless the whole of it names a file.
pub fn split_source(source: &Path) -> (PathBuf, Option<String>) {
    let split = source.to_str().filter(|_| !crate::exists(source)).and_then(|text| {
        let at = text
            .match_indices(':')
            .map(|(at, _)| at)
            .find(|&at| crate::is_file(text[..at].as_ref()))?;
        Some((text[..at].into(), Some(text[at + 1..].to_owned())))
    });
    split.unwrap_or_else(|| (source.to_owned(), None))
}
