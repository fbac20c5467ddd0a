//! Where a disk belongs, and what its history holds of the files there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use winesap_disk::media::archive;
use winesap_disk::media::archive::Wanted;
use winesap_disk::media::container::extension;

use crate::history::{
    Digest, DiskId, FileForm, Kind, Listed, NewEntry, SideNote, Store, StoredPath, TrackedFile,
};
use crate::read_limited;
use crate::side_file::SideFiles;

/// A file, or a member of one. Whoever changes anything there holds the file's lock.
#[derive(Clone)]
pub struct Place {
    pub file: TrackedFile,
    /// Empty unless the file is a zip or a state.
    pub member: String,
}

impl Place {
    /// The file need not exist.
    pub fn at(store: &Store, path: &Path, member: &str) -> Self {
        Self { file: TrackedFile::new(store, path, None), member: member.to_owned() }
    }

    /// Equal for two names of one disk.
    pub fn key(&self) -> (PathBuf, String) {
        (self.file.path(), self.member.clone())
    }

    pub fn name(&self) -> String {
        let path = self.file.path();
        let colon = if self.member.is_empty() { "" } else { ":" };
        format!("{}{colon}{}", path.file_name().unwrap_or_default().display(), self.member)
    }

    /// The name that opens this disk and no other.
    pub fn source(&self) -> PathBuf {
        source_of(self.file.path(), &self.member)
    }

    pub fn id(&self) -> Result<DiskId> {
        Ok(DiskId { file: self.file.id()?, member: self.member.clone() })
    }

    pub(super) fn lock(&self) -> Result<crate::Lock> {
        let path = self.file.path();
        crate::lock(&path).with_context(|| crate::cannot_write(&path))
    }

    pub(super) fn side_files(&self) -> SideFiles {
        SideFiles::of(&self.file.path(), &self.file.store)
    }

    /// The disk as the original holds it now, and whether that is the whole file.
    pub(super) fn read_original(&self) -> Result<(Vec<u8>, FileForm)> {
        let path = self.file.path();
        let bytes = read_limited(&path)?;
        let is_original = self.member.is_empty() && !archive::is_archive(&bytes);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let member = match archive::unpack(&name, bytes, Wanted::Disks)? {
            mut only if self.member.is_empty() && only.len() == 1 => only.remove(0)?,
            members => archive::choose(members, &self.member)?,
        };
        let form = form_of(&member.bytes, &extension(&member.name), is_original);
        Ok((member.bytes, form))
    }

    /// Puts one of the disk's files in its history.
    pub(super) fn keep(&self, kind: Kind, bytes: &[u8], form: FileForm) -> Result<()> {
        let (name, parts) = (self.name(), [bytes]);
        let entry = NewEntry { form: Some(form), ..NewEntry::now(kind, &name, &parts) };
        self.file.store.add(&self.id()?, entry)
    }

    pub(super) fn keep_side_file(&self, path: &Path) -> Result<()> {
        let bytes = read_limited(path).with_context(|| path.display().to_string())?;
        let form = form_of(&bytes, &extension(&path.to_string_lossy()), false);
        self.keep(Kind::SideFile, &bytes, form)
    }

    /// Notes that a side file with these contents continues an original with those.
    pub(super) fn note_side_file(&self, side: Digest, original: Digest) -> Result<()> {
        self.file.store.change_facts(&self.id()?, |facts| {
            let mut continues = facts.side_file.take().map_or(Vec::new(), |note| note.continues);
            // The one before stays true until the write is over.
            continues.retain(|&(other, _)| other != side);
            continues.insert(0, (side, original));
            continues.truncate(2);
            let named_after = StoredPath::of(&self.file.path());
            facts.side_file = Some(SideNote { named_after, is_inherited: false, continues });
        })
    }

    /// Gives the side file of an original that has been renamed or moved its new name.
    pub(super) fn gather_side_file(&self) -> Result<()> {
        let (id, path, store) = (self.id()?, self.file.path(), &self.file.store);
        let note = store.index()?.facts(&id).and_then(|facts| facts.side_file.clone());
        let Some(note) = note.filter(|it| it.named_after.get() != path) else { return Ok(()) };
        let (own, left) = (self.side_files(), SideFiles::left_behind(&note, &path, store));
        let left = left.current(&self.member).filter(|_| own.current(&self.member).is_none());
        if let Some(left) = &left {
            own.add(&self.member, &extension(&left.to_string_lossy()), &read_limited(left)?)?;
        }
        let is_own = !note.is_inherited && !crate::exists(note.named_after.get());
        let note = SideNote { named_after: StoredPath::of(&path), is_inherited: false, ..note };
        store.change_facts(&id, |facts| facts.side_file = Some(note))?;
        // One that cannot be removed is only a spare.
        let _ = left.filter(|_| is_own).map(|left| crate::remove(&left));
        Ok(())
    }

    /// Moves the side files into the history, so that the original is the current file. Returns
    /// whether there were any.
    pub(super) fn retire_side_files(&self) -> Result<bool> {
        let all = self.side_files().of_member(&self.member);
        for (_, path) in &all {
            self.keep_side_file(path)?;
            crate::remove(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(!all.is_empty())
    }

    /// Makes a file from the history the disk's current one, and returns where that is. What it
    /// displaces is kept.
    pub fn restore(&self, listed: &Listed) -> Result<PathBuf> {
        let (Some(form), [bytes]) = (&listed.entry.form, &self.file.store.read(listed)?[..]) else {
            bail!("entry {} holds no file", listed.entry.number)
        };
        let (_turn, path) = (self.lock()?, self.file.path());
        self.gather_side_file()?;
        let original = self.read_original().ok();
        let present = original.as_ref().map(|(_, form)| form);
        if present.is_some_and(|present| present.digest == form.digest) {
            self.retire_side_files()?;
        } else if form.is_original && (!crate::exists(&path) || crate::is_writable(&path)) {
            self.replace(true, || {
                crate::write(&path, bytes).with_context(|| crate::cannot_write(&path))
            })?;
        } else {
            self.retire_side_files()?;
            if let Some((bytes, form)) = &original {
                self.keep(Kind::BeforeReplacing, bytes, form.clone())?;
            }
            self.note_side_file(form.digest, present.map_or(form.digest, |it| it.digest))?;
            let added = self.side_files().add(&self.member, &form.extension, bytes);
            return added
                .with_context(|| format!("cannot write a side file of {}", path.display()));
        }
        Ok(path)
    }

    fn replace(&self, must_keep: bool, write: impl FnOnce() -> Result<()>) -> Result<()> {
        let (_turn, path) = (self.lock()?, self.file.path());
        let keep = || {
            self.gather_side_file()?;
            // Not as an input of this run, which could not be replaced.
            let bytes = crate::read(&path)?;
            let form = form_of(&bytes, &extension(&path.to_string_lossy()), true);
            self.keep(Kind::BeforeReplacing, &bytes, form)
        };
        let kept = self.file.digest().filter(|_| crate::is_file(&path)).map_or(Ok(()), |_| keep());
        if must_keep {
            kept.with_context(|| {
                format!("{} cannot be kept, so it is not replaced", path.display())
            })?;
        }
        self.file.rewrite(None, |_| write().map(|()| true))?;
        self.retire_side_files().map(drop)
    }
}

/// Has `write` put something new at `path`. A file that is there, and its side files, go into its
/// history first. Unless `is_forced`, nothing is written if that fails.
pub fn replace_keeping(
    path: &Path,
    is_forced: bool,
    write: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if !crate::is_file(path) {
        return write();
    }
    Place::at(&Store::default(), path, "").replace(!is_forced, write)
}

/// `FILE:MEMBER`, or the file alone.
pub fn source_of(file: PathBuf, member: &str) -> PathBuf {
    let mut source = file.into_os_string();
    source.push(if member.is_empty() { "" } else { ":" });
    source.push(member);
    source.into()
}

pub(super) fn form_of(bytes: &[u8], extension: &str, is_original: bool) -> FileForm {
    FileForm { digest: Digest::of(bytes), extension: extension.to_owned(), is_original }
}
