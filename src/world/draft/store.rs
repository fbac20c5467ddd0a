//! Reading and saving a draft. Until they are saved, changed files have copies in a hidden folder,
//! from which they are restored after a crash or a lost connection.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Draft;
use crate::files;
use crate::world::folder::{Change, Folder};
use crate::world::outline::Outline;

const COPIES: &str = ".unsaved";

/// Each file is replaced whole or not at all. A link is written through.
fn store(root: &Path, changes: &[Change]) -> Result<()> {
    for (name, member) in changes {
        let path = root.join(name);
        match member {
            Some(member) => files::write(&path, &member.bytes),
            None => files::remove(&path),
        }
        .with_context(|| files::cannot_write(&path))?;
    }
    Ok(())
}

impl Draft {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (root, saved) = (Folder::root_of(path), Folder::read(path)?);
        let (done, undone, backed_up) = Default::default();
        Ok(Self {
            root,
            world: Outline::of(saved.clone()),
            saved,
            backed_up,
            done,
            undone,
            revision: 0,
        })
    }

    fn copies(&self) -> PathBuf {
        self.root.join(COPIES)
    }

    /// The copies that an editor has left behind, as far as they differ from the files.
    pub(crate) fn abandoned(&self) -> Vec<(String, Vec<u8>)> {
        let copies = Folder::read_any(&self.copies()).unwrap_or_default();
        let changed = self.saved.changes_to(&copies).into_iter();
        changed.filter_map(|(path, member)| Some((path, member?.bytes.clone()))).collect()
    }

    /// Whether a file was written after its copy.
    pub(crate) fn has_outlived_copy(&self, path: &str) -> bool {
        let time = |root: &Path| root.join(path).metadata().and_then(|it| it.modified()).ok();
        time(&self.root) > time(&self.copies())
    }

    pub(crate) fn back_up(&mut self) -> Result<()> {
        let mut wanted = Folder::default();
        wanted.apply(&self.saved.changes_to(&self.world.folder));
        if wanted.members().next().is_none() && self.backed_up.members().next().is_some() {
            self.drop_copies();
        }
        store(&self.copies(), &self.backed_up.changes_to(&wanted))?;
        self.backed_up = wanted;
        Ok(())
    }

    pub(crate) fn drop_copies(&mut self) {
        // Any that stay are only offered again.
        let _ = files::remove_folder(&self.copies());
        self.backed_up = Folder::default();
    }

    /// Takes in the files that have changed outside, as a step that can be undone. Those that have
    /// changed here too are taken only if `yields`. Returns the paths of the others.
    pub(crate) fn catch_up(&mut self, yields: bool) -> Result<Vec<String>> {
        let now =
            if self.root.exists() { Folder::read_any(&self.root)? } else { Folder::default() };
        let (mut changes, mut disputed) = (self.saved.changes_to(&now), Vec::new());
        changes.retain(|(path, _)| {
            let [base, ours, theirs] =
                [&self.saved, &self.world.folder, &now].map(|it| it.get(path).map(|it| &it.bytes));
            // A file that has vanished may be all that is left of the work.
            let is_taken = yields || ours == theirs || ours == base && theirs.is_some();
            disputed.extend((!is_taken).then(|| path.clone()));
            is_taken
        });
        self.change("the changes from outside", |world| {
            world.folder.apply(&changes);
            *world = Outline::of(world.folder.clone());
            Ok(())
        })?;
        self.saved.apply(&changes);
        Ok(disputed)
    }

    /// It writes over any change from outside that [`Self::catch_up`] has not taken in.
    pub(crate) fn save(&mut self) -> Result<()> {
        // A save that is cut short between two files is finished from the copies.
        self.back_up()?;
        let mut there = self.saved.clone();
        self.saved
            .members()
            .filter(|it| !self.root.join(&it.path).exists())
            .for_each(|it| there.remove(&it.path));
        store(&self.root, &there.changes_to(&self.world.folder))?;
        self.saved = self.world.folder.clone();
        self.drop_copies();
        Ok(())
    }
}
