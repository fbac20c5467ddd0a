//! A file that the user names as the place for a result. A slip in that name must cost nothing.

use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::inputs::is_input;
use super::volume::{Draft, File, is_device, open_device};
use super::{cannot_write, exists, holds, is_folder, is_writable, lock, metadata, start_of};

/// What an output is, which decides what it may replace without `--force`. Any may replace an empty
/// file.
#[derive(Clone, Copy)]
pub struct Kind {
    /// What a file of this kind is called, and how one is recognised.
    own: Option<(&'static str, Recognise)>,
    may_be_input: bool,
    follows_links: bool,
}

type Recognise = fn(&Existing<'_>) -> bool;

impl Kind {
    /// Something that a person goes on to edit or play, so that no file is taken for an earlier one.
    pub const EDITABLE: Self = Self { own: None, may_be_input: false, follows_links: true };

    /// Something that running the command again replaces. `name` is such as "a screenshot".
    pub const fn remade(name: &'static str, recognise: Recognise) -> Self {
        Self { own: Some((name, recognise)), ..Self::EDITABLE }
    }

    /// An earlier one is replaced even if this run has read it.
    pub const fn even_if_read(self) -> Self {
        Self { may_be_input: true, ..self }
    }

    /// An earlier one behind a symbolic link is taken to be somebody else's.
    pub const fn never_through_links(self) -> Self {
        Self { follows_links: false, ..self }
    }
}

/// The file that is in an output's way.
pub struct Existing<'a> {
    pub path: &'a Path,
    pub size: u64,
    /// Up to 256K.
    pub start: &'a [u8],
}

#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
    force: bool,
}

impl Output {
    pub fn new(path: &Path, kind: Kind) -> Self {
        Self { path: path.to_owned(), kind, force: false }
    }

    /// With `force` it replaces any file but an input of this run.
    pub fn forced(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Refuses now, before long work, what writing would refuse.
    pub fn check(&self) -> Result<()> {
        let (path, shown) = (&self.path, self.path.display());
        if is_device(&self.path) {
            return Ok(());
        }
        ensure!(!is_folder(path), "{}: it is a folder", cannot_write(path));
        let size = metadata(path).ok().map(|file| file.size);
        let is_own = self.kind.own.zip(size).is_some_and(|((_, recognise), size)| {
            start_of(path, 256 << 10)
                .is_ok_and(|start| recognise(&Existing { path, size, start: &start }))
        });
        ensure!(
            size.is_none()
                || self.kind.may_be_input && (is_own || self.kind.own.is_none())
                || !is_input(path),
            "{shown} is being read, and is not overwritten"
        );
        let obstacle = match (size, self.kind.own) {
            _ if self.force => return Ok(()),
            _ if path.is_symlink() && !self.kind.follows_links => "is a link".to_owned(),
            (None, _) => return Ok(()),
            _ if !is_writable(path) => "is read-only".to_owned(),
            _ if is_own || size == Some(0) => return Ok(()),
            (_, Some((name, _))) => format!("exists already, and is not {name}"),
            (_, None) => "exists already".to_owned(),
        };
        bail!("{shown} {obstacle}. --force replaces it")
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_parts(bytes, std::slice::from_ref(&(0..bytes.len())))
    }

    /// The bytes outside `stored` are zeros, and become holes where the file system has them.
    pub fn write_parts(&self, bytes: &[u8], stored: &[Range<usize>]) -> Result<()> {
        // Writing what is there already loses nothing.
        let is_there =
            || !is_device(&self.path) && !is_input(&self.path) && holds(&self.path, bytes);
        let mut stream = match self.open() {
            Err(_) if is_there() => return Ok(()),
            stream => stream?,
        };
        let mut fill = || {
            if stream.draft.is_none() {
                return stream.write_all(bytes);
            }
            for part in stored {
                stream.seek(SeekFrom::Start(part.start as u64))?;
                stream.write_all(&bytes[part.clone()])?;
            }
            stream.file.set_len(bytes.len() as u64)
        };
        fill().with_context(|| cannot_write(&self.path))?;
        stream.finish().or_else(|error| if is_there() { Ok(()) } else { Err(error) })
    }

    /// For what is written bit by bit. The old file stays until [`Stream::finish`].
    pub fn open(&self) -> Result<Stream> {
        self.check()?;
        let open = || {
            if is_device(&self.path) {
                return Ok((open_device(&self.path)?, None));
            }
            let draft = Draft::of(&self.path)?;
            io::Result::Ok((draft.file().try_clone()?, Some(draft)))
        };
        let (file, draft) = open().with_context(|| cannot_write(&self.path))?;
        Ok(Stream { output: self.clone(), file, draft })
    }
}

/// An output that is being written. Dropping it before it is finished leaves the old file.
pub struct Stream {
    output: Output,
    file: File,
    draft: Option<Draft>,
}

impl Stream {
    pub fn path(&self) -> &Path {
        &self.output.path
    }

    /// Another handle, for a writer that does not give its file back.
    pub fn writer(&self) -> Result<File> {
        self.file.try_clone().with_context(|| cannot_write(self.path()))
    }

    /// Puts the file in its place. What is written afterwards is added to it there.
    pub fn finish(&mut self) -> Result<()> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        let in_file = || cannot_write(self.path());
        let _lock = lock(self.path()).with_context(in_file)?;
        // Another process may have been quicker.
        self.output.check()?;
        if exists(self.path()) {
            self.file.sync_all().and_then(|()| draft.replace()).with_context(in_file)
        } else {
            draft.create_unsynced().with_context(in_file)
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Stream {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
