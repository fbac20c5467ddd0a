//! The rules for saving a disk: to which file, and what is kept first.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use winesap_disk::media::Medium;
use winesap_disk::media::container::{IMAGE_EXTENSIONS, Image, Update, extension};

use super::place::Place;
use crate::history::{Digest, DiskId, FileForm, Kind, Written};
use crate::read_limited;

/// The circumstances of one save.
pub struct Occasion<'a> {
    /// Until the program has finished writing, a track may be half formatted, so one that the
    /// format cannot hold is only passed over.
    pub is_finished: bool,
    /// A load or a rewind lies between the disk that was saved last and this one.
    pub follows_jump: bool,
    /// A program is writing, and not the user. So an original that cannot be kept is not replaced.
    pub is_play: bool,
    /// It is asked only if a file is written, since the answer leaves a trace in the data folder.
    pub game: &'a dyn Fn() -> Option<DiskId>,
}

/// Where the next save goes.
pub(super) enum Home {
    Original,
    Side(PathBuf),
    /// To a side file, for this reason.
    Needed(String),
}

pub struct Saver {
    pub(super) name: String,
    pub(super) place: Place,
    /// The disk as last read or saved.
    pub(super) image: Image,
    /// Of the current file. `None` if the disk has had no file yet.
    pub(super) form: Option<FileForm>,
    pub(super) home: Home,
    /// The digests of the original as last read, and of the disk in it.
    pub(super) original: Option<(Digest, Digest)>,
    /// The bytes of an original that has not been made yet.
    pub(super) deferred: Option<Vec<u8>>,
    /// What the original still holds, if it could not be replaced. The cause may pass, so each save
    /// tries it again.
    pub(super) left_in_original: Option<Vec<u8>>,
    /// The history has what the next write would displace.
    pub(super) is_kept: bool,
    /// It has a side file that is older than the original.
    pub(super) has_overtaken: bool,
    /// Sectors that the user has been told could not be saved.
    pub(super) reported: Vec<(usize, usize)>,
}

impl Saver {
    pub fn digest(&self) -> Option<Digest> {
        self.form.as_ref().map(|form| form.digest)
    }

    /// Whether the current file holds this disk, which need not descend from it.
    pub fn holds(&self, medium: &Medium) -> bool {
        let update = self.update(medium, true);
        update.bytes == self.image.bytes && !update.does_not_fit
    }

    /// The extension and the bytes of an image with this disk, in the current format if it fits.
    pub fn image_of(&self, medium: &Medium) -> (String, Vec<u8>) {
        let update = self.update(medium, true);
        if update.does_not_fit || !update.unreadable.is_empty() {
            let whole = Image::holding(medium);
            return (whole.extension().to_owned(), whole.bytes);
        }
        let own = self.form.as_ref().map(|form| form.extension.as_str());
        let own = own.filter(|it| IMAGE_EXTENSIONS.contains(it));
        (own.unwrap_or(self.image.extension()).to_owned(), update.bytes)
    }

    /// Whether this game was the last to change the current file.
    pub fn was_written_by(&self, game: Option<&DiskId>) -> bool {
        let facts = || self.place.file.store.index().ok()?.facts(&self.place.id().ok()?).cloned();
        let written = facts().and_then(|facts| facts.written);
        written.is_some_and(|it| Some(it.digest) == self.digest() && it.game.as_ref() == game)
    }

    /// Call this before anything is stored that needs the original to exist.
    pub fn make_original(&mut self) -> Result<()> {
        let Some(bytes) = &self.deferred else { return Ok(()) };
        let path = self.place.file.path();
        // Another process may have been quicker.
        let made = crate::create(&path, bytes)
            .or_else(|it| if crate::is_file(&path) { Ok(()) } else { Err(it) });
        made.with_context(|| crate::cannot_write(&path))?;
        self.deferred = None;
        Ok(())
    }

    /// Keeps the disk as first seen. A side file that the original has overtaken is moved into the
    /// history.
    pub fn get_to_know(&mut self) -> Result<()> {
        let _turn = self.place.lock()?;
        let Some(form) = self.form.clone() else { return Ok(()) };
        self.place.keep(Kind::FirstSeen, &self.image.bytes, form)?;
        self.note_side_file()?;
        if std::mem::take(&mut self.has_overtaken) && !matches!(self.home, Home::Side(_)) {
            self.place.retire_side_files()?;
        }
        Ok(())
    }

    /// Makes sure that a side file will follow its original or, if that has overtaken it, is in the
    /// history.
    pub fn note_side_file(&self) -> Result<()> {
        let in_use = self.form.as_ref().filter(|_| matches!(self.home, Home::Side(_)));
        if in_use.is_none() && !self.has_overtaken {
            return Ok(());
        }
        let _turn = self.place.lock()?;
        self.place.gather_side_file()?;
        match (in_use.zip(self.original), self.place.side_files().current(&self.place.member)) {
            (Some((form, (_, original))), _) => self.place.note_side_file(form.digest, original),
            (None, Some(overtaken)) => self.place.keep_side_file(&overtaken),
            (None, None) => Ok(()),
        }
    }

    /// Saves what has been written to `medium`, and adds to `notes` what the user should know.
    /// Returns whether nothing is left to save.
    pub fn save(
        &mut self,
        medium: &Medium,
        occasion: &Occasion<'_>,
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        self.is_kept &= !occasion.follows_jump;
        let mut update = self.update(medium, occasion.follows_jump);
        let needs_whole = occasion.is_finished && update.does_not_fit;
        if update.bytes != self.image.bytes || needs_whole {
            self.make_original()?;
            let _turn = self.place.lock()?;
            let may_replace = self.keep_current(occasion);
            if self.image.lock.is_some() {
                self.image.unlock();
                self.form = None;
                update = self.update(medium, occasion.follows_jump);
            }
            if occasion.is_finished && update.does_not_fit {
                let whole = Image::holding(medium);
                let why =
                    format!("a .{} file cannot hold what was written", self.image.extension());
                (self.home, self.left_in_original) = (Home::Needed(why), None);
                self.write(&whole.bytes, whole.extension(), may_replace, occasion, notes)?;
                self.image = whole;
                return Ok(true);
            }
            let in_use = self.form.as_ref().filter(|_| matches!(self.home, Home::Side(_)));
            let extension =
                in_use.map_or(self.image.extension().to_owned(), |it| it.extension.clone());
            self.write(&update.bytes, &extension, may_replace, occasion, notes)?;
        }
        if occasion.is_finished {
            notes.extend(self.report(&update.unreadable));
        }
        let is_complete =
            occasion.is_finished || (!update.does_not_fit && update.unreadable.is_empty());
        self.image.accept(update, is_complete.then_some(medium));
        Ok(is_complete)
    }

    /// A disk from another time shares no tracks with the image, though most are the same.
    fn update(&self, medium: &Medium, is_from_another_time: bool) -> Update {
        let mut medium = medium.clone();
        if is_from_another_time && !medium.share_with(&self.image.medium) {
            let mut nothing = self.image.update(&self.image.medium);
            nothing.does_not_fit = true;
            return nothing;
        }
        self.image.update(&medium)
    }

    /// Returns whether the current file may be replaced.
    fn keep_current(&mut self, occasion: &Occasion<'_>) -> bool {
        let Some(form) = self.form.clone().filter(|_| !self.is_kept) else { return true };
        let keep = || {
            let (id, index) = (self.place.id()?, self.place.file.store.index()?);
            let written = index.facts(&id).and_then(|facts| facts.written.as_ref());
            let is_ours = written.is_some_and(|it| it.digest == form.digest);
            let kind = if is_ours { Kind::BeforeWriting } else { Kind::ChangedOutside };
            self.place.keep(kind, &self.image.bytes, form)
        };
        match keep() {
            Err(error) if occasion.is_play => {
                self.home = Home::Needed(format!("it cannot be kept as it was ({error:#})"));
                false
            }
            _ => true,
        }
    }

    fn write(
        &mut self,
        bytes: &[u8],
        extension: &str,
        may_replace: bool,
        occasion: &Occasion<'_>,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let digest = Digest::of(bytes);
        if matches!(self.home, Home::Original) {
            let expected = self.image.bytes.clone();
            let why = match self.replace_original(&expected, bytes, notes) {
                Ok(true) => None,
                Ok(false) => Some("the file changed outside Winesap".to_owned()),
                Err(error) => Some(format!("the file cannot be replaced ({error:#})")),
            };
            if let Some(why) = why {
                (self.home, self.left_in_original) = (Home::Needed(why), Some(expected));
            }
        } else if matches!(self.home, Home::Side(_)) {
            self.return_with(bytes, notes);
        }
        let is_original = matches!(self.home, Home::Original);
        if !is_original {
            self.write_side_file(bytes, digest, extension, may_replace, notes)?;
        }
        self.form = Some(FileForm { digest, extension: extension.to_owned(), is_original });
        self.is_kept = true;
        // Without this note the file only counts as somebody else's work.
        let _ = self.note_writer(digest, (occasion.game)().as_ref());
        Ok(())
    }

    /// Moves the disk from a side file back to an original that could not be replaced at the time.
    pub fn return_to_original(&mut self, notes: &mut Vec<String>) {
        if self.left_in_original.is_some()
            && let Ok(_turn) = self.place.lock()
        {
            self.return_with(&self.image.bytes.clone(), notes);
        }
    }

    fn return_with(&mut self, bytes: &[u8], notes: &mut Vec<String>) {
        let Some(expected) = self.left_in_original.take() else { return };
        if self.replace_original(&expected, bytes, &mut Vec::new()).unwrap_or(false) {
            self.home = Home::Original;
            self.form.iter_mut().for_each(|form| form.is_original = true);
            notes.push(format!("{}: it is saved to its own file again.", self.name));
        } else {
            self.left_in_original = Some(expected);
        }
    }

    fn replace_original(
        &mut self,
        expected: &[u8],
        bytes: &[u8],
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        let digest = Digest::of(bytes);
        let replace =
            |path: &Path| Ok(crate::is_file(path) && crate::replace(path, expected, bytes)?);
        if self.place.file.digest() != Some(Digest::of(expected))
            || !self.place.file.rewrite(Some(digest), replace)?
        {
            return Ok(false);
        }
        self.original = Some((digest, digest));
        // One that stays is older than the original, and so hides nothing.
        if self.place.retire_side_files().unwrap_or(false) {
            notes.push(format!(
                "{}: its earlier saved copy has been moved into its history.",
                self.name
            ));
        }
        Ok(true)
    }

    fn write_side_file(
        &mut self,
        bytes: &[u8],
        digest: Digest,
        extension: &str,
        may_replace: bool,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        // With no index a side file is still found by its name, and judged by its age.
        let _ = self.place.gather_side_file();
        let original = self.original_now();
        let _ = self.place.note_side_file(digest, original);

        let side_files = self.place.side_files();
        let displaced = side_files.current(&self.place.member).and_then(|path| {
            let old =
                read_limited(&path).ok().filter(|_| may_replace && crate::is_writable(&path))?;
            if Some(Digest::of(&old)) != self.digest() {
                self.place.keep_side_file(&path).ok()?;
                notes.push(format!(
                    "{}: a saved copy from elsewhere has been moved into its history.",
                    self.name
                ));
            }
            Some((path, old))
        });
        let is_replaced = |(path, old): &&(PathBuf, Vec<u8>)| {
            self::extension(&path.to_string_lossy()) == extension
                && crate::replace(path, old, bytes).unwrap_or(false)
        };
        let why =
            if let Home::Needed(why) = &self.home { why } else { "its saved copy cannot be used" };
        let path = if let Some((path, _)) = displaced.as_ref().filter(is_replaced) {
            path.clone()
        } else {
            let added = side_files.add(&self.place.member, extension, bytes);
            let failure = || format!("{}: cannot save: {why}, and a side file failed", self.name);
            let path = added.with_context(failure)?;
            // The higher number counts, whether or not the old file can be removed.
            let _ = displaced.as_ref().map(|(old, _)| crate::remove(old));
            path
        };
        let was_in_use = displaced.is_some_and(|(old, _)| old == path);
        if !(was_in_use && matches!(self.home, Home::Side(_))) {
            notes.push(format!("{}: {why}, so it is saved as {}.", self.name, path.display()));
        }
        self.home = Home::Side(path);
        Ok(())
    }

    /// The digest of the disk in the original, which a side file that is written now continues.
    fn original_now(&mut self) -> Digest {
        if let (Some((file, disk)), Some(now)) = (&mut self.original, self.place.file.digest())
            && std::mem::replace(file, now) != now
            && let Ok((bytes, form)) = self.place.read_original()
            && std::mem::replace(disk, form.digest) != form.digest
        {
            // It stays in its file, but the side file will stand in front of it.
            let _ = self.place.keep(Kind::ChangedOutside, &bytes, form);
        }
        self.original.map_or(Digest::of(&[]), |(_, disk)| disk)
    }

    fn note_writer(&self, digest: Digest, game: Option<&DiskId>) -> Result<()> {
        let id = self.place.id()?;
        self.place.file.store.change_index(|index| {
            if let Some(facts) = index.facts_mut(&id) {
                facts.written = Some(Written { digest, game: game.cloned() });
            }
            if let Some(facts) = game.filter(|&game| *game != id).and_then(|it| index.facts_mut(it))
            {
                facts.played_with.insert(id.clone());
            }
            Ok(())
        })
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
