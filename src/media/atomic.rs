//! Writing a file so that a kill or a power cut at any moment leaves all of it or none.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::archive::read_limited;

const DRAFT_PREFIX: &str = ".winesap-draft-";
/// No save takes this long, so an older draft was left by a kill.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Replaces the file if it still holds `expected` and may be written. Returns whether it did.
pub(super) fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> io::Result<bool> {
    let draft = write_draft(path, bytes)?;
    // Checked after the slow part, to leave an outside writer as little room as possible.
    if !is_writable(path) || read_limited(path).ok().as_deref() != Some(expected) {
        return Ok(false);
    }
    let metadata = fs::metadata(path)?;
    draft.as_file().set_permissions(metadata.permissions())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only some users may hand a file to its old owner, and the save matters more.
        let _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    draft.persist(path)?;
    sync_folder(path);
    Ok(true)
}

/// Makes a new file. It never replaces one.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    write_draft(path, bytes)?.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

/// Makes a file, or replaces one.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_draft(path, bytes)?.persist(path)?;
    sync_folder(path);
    Ok(())
}

/// The read-only mark counts even for a user who could override it.
pub(super) fn is_writable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && !file.permissions().readonly())
        && fs::OpenOptions::new().write(true).open(path).is_ok()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    remove_abandoned_drafts(folder);
    // Created as any other file is, so that the user's umask decides who may read it.
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && age().is_some_and(|age| age > ABANDONED_AFTER)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes the rename itself last. Not every system can open a folder, and the file is whole anyway.
fn sync_folder(path: &Path) {
    let _ = fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
