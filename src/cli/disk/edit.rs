//! `winesap disk put` and `winesap disk rm`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde_json::json;

use super::{ImageArgs, now};
use crate::applesoft::Listing;
use crate::cli::disk_edit::Edit;
use crate::cli::{BadUsage, json};
use crate::frontend::console;
use crate::fs::{self, FileType, Holds, NewFile, System, Volume};
use crate::harness::script;
use crate::media::container::extension;
use crate::media::read_limited;
use crate::source::Source;
use crate::text::plain;

#[derive(clap::Args)]
pub(super) struct PutArgs {
    #[command(flatten)]
    image: ImageArgs,
    /// Files of yours
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The name on the disk, or with a slash at its end the ProDOS folder [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// What the file is [default: text for .txt, basic for .bas, otherwise raw]
    #[arg(long = "as", value_name = "FORM", ignore_case = true)]
    form: Option<Form>,
    /// A DOS letter, a ProDOS name or two hex digits [default: B, or T for text and A for basic]
    #[arg(long = "type", value_name = "TYPE")]
    file_type: Option<FileType>,
    /// The load address or auxiliary type [default: 2000 for a binary]
    #[arg(long, value_name = "HEX", value_parser = script::hex::<u16>)]
    address: Option<u16>,
    /// Replace a file of the same name
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Form {
    /// Bytes, to be stored as they are
    Raw,
    /// Text, to be stored with the line ends and high bits of the disk's system
    Text,
    /// An Applesoft listing, to be tokenised
    Basic,
}

#[derive(clap::Args)]
pub(super) struct RmArgs {
    #[command(flatten)]
    image: ImageArgs,
    /// Files, or empty folders
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// Also those that are locked
    #[arg(long)]
    force: bool,
}

pub(super) fn put(args: &PutArgs) -> Result<()> {
    let (image, inner) = split(&args.image.image);
    let name = args.name.as_deref().or(inner.as_deref()).unwrap_or_default();
    let is_folder = name.is_empty() || name.ends_with('/');
    if args.files.len() > 1 && !is_folder {
        bail!(BadUsage(format!("several files cannot all be named {name}")));
    }
    let mut edit = Edit::open(&image, &args.image.opener(), args.image.order.hint())?;
    let mut paths = Vec::new();
    for file in &args.files {
        let own_name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        let path = if is_folder { format!("{name}{own_name}") } else { name.to_ascii_uppercase() };
        let cannot =
            || format!("{}: cannot put {} there as {path}", image.display(), file.display());
        args.put(&mut edit, file, &path).with_context(cannot)?;
        paths.push(path);
    }
    edit.save(&args.image, &paths)
}

impl PutArgs {
    fn put(&self, edit: &mut Edit, file: &Path, path: &str) -> Result<()> {
        let (bytes, name) = (read_limited(file)?, file.display().to_string());
        let form = self.form.unwrap_or(match extension(&name).as_str() {
            "txt" if self.file_type.is_none_or(|it| it == FileType::TEXT) => Form::Text,
            "bas" if self.file_type.is_none_or(|it| it == FileType::APPLESOFT) => Form::Basic,
            _ => Form::Raw,
        });
        let (bytes, usual_type) = match form {
            Form::Raw => (bytes, FileType::BINARY),
            Form::Text => {
                let (text, _, is_foreign) = encoding_rs::UTF_8.decode(&bytes);
                ensure!(
                    !is_foreign,
                    "it is not UTF-8. Save it so, or keep its bytes with --as raw --type T"
                );
                (plain::to_apple(&text, edit.volume()?.system != System::Prodos), FileType::TEXT)
            }
            Form::Basic => {
                let listing = Listing::read(&name, &bytes)?;
                listing.notices.iter().for_each(|notice| console::say(notice));
                (listing.program.image(FileType::APPLESOFT.usual_address()), FileType::APPLESOFT)
            }
        };
        if let Some(old) = edit.volume()?.find(path) {
            ensure!(old.holds != Holds::Files, "that is a folder. End its name with a slash");
            ensure!(self.force, "that name is taken. --force replaces the file");
            edit.remove(path, true)?;
        }
        let file_type = self.file_type.unwrap_or(usual_type);
        let address = self.address.unwrap_or(file_type.usual_address());
        let volume = edit.volume()?;
        let file = NewFile { path, file_type, address, bytes: &bytes, modified: now() };
        fs::put(&mut edit.sectors, &volume, &file)
    }
}

pub(super) fn rm(args: &RmArgs) -> Result<()> {
    let (image, inner) = split(&args.image.image);
    let paths: Vec<String> = inner.into_iter().chain(args.paths.iter().cloned()).collect();
    ensure!(!paths.is_empty(), BadUsage("name the files to delete".to_owned()));
    let mut edit = Edit::open(&image, &args.image.opener(), args.image.order.hint())?;
    for path in &paths {
        edit.remove(path, args.force)
            .with_context(|| format!("{}: cannot delete {path}", image.display()))?;
    }
    edit.save(&args.image, &paths)
}

/// Into the image and a path on it. In a zip, the member is part of the image's name.
fn split(name: &Path) -> (PathBuf, Option<String>) {
    let whole = (name.to_owned(), None);
    let Some(text) = name.to_str() else { return whole };
    let is_disk = |head: &str| {
        let sources = crate::source::Opener::default().open(Path::new(head), &mut Vec::new());
        matches!(sources.as_deref(), Ok([Source::Disk(_)]))
    };
    let mut splits = text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    match splits.find(|(head, _)| !is_disk(text) && is_disk(head)) {
        Some((head, rest)) => (head.into(), Some(rest.to_owned())),
        None => whole,
    }
}

/// Changes are made in memory, and reach the file all together or not at all.
impl Edit {
    fn volume(&self) -> Result<Volume> {
        fs::volumes(&self.sectors).into_iter().next().context("the disk has no known catalog")
    }

    fn remove(&mut self, path: &str, force: bool) -> Result<()> {
        if let Some((inner, _)) =
            path.split_once(':').filter(|_| self.volume().is_ok_and(|it| it.find(path).is_none()))
        {
            bail!(
                "an image inside another cannot be changed. Get {inner}, change it and put it back"
            );
        }
        let volume = self.volume()?;
        let entry = volume.find(path).context("there is no such file")?;
        ensure!(force || !entry.locked, "it is locked. --force deletes it anyway");
        fs::remove(&mut self.sectors, &volume, entry)
    }

    fn save(mut self, args: &ImageArgs, paths: &[String]) -> Result<()> {
        self.store()?;
        if args.json {
            json::print(
                &json!({ "source": self.file.name, "paths": paths, "free": self.volume()?.free }),
            )?;
        }
        Ok(())
    }
}
