//! The sources that a research tool is given, and going through a whole collection of them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use walkdir::WalkDir;
use winesap_files::Opener;
use winesap_host::console;
use winesap_research::source::Contents;
use winesap_session::words;

use super::setup::OrderArg;

/// Files are worked on this many at a time, so that results come in order and memory stays small.
const BATCH: usize = 64;
/// More files than this are a collection, and not one game.
const MOST_DISKS: usize = 16;

#[derive(clap::Args)]
pub(super) struct SourceArgs {
    /// A disk image, IMAGE:PATH for a file in one, a plain file, a memory dump, a saved state, or a folder of them
    #[arg(value_name = "SOURCE", required = true)]
    names: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sources")]
pub(super) struct Reading {
    #[command(flatten)]
    order: OrderArg,
    /// The load address of a plain file [default: 0 for a dump of 48K, 64K or 128K]
    #[arg(long, value_name = "HEX", value_parser = words::hex::<u16>)]
    address: Option<u16>,
}

impl Reading {
    pub(super) fn opener(&self) -> Opener {
        Opener { order: self.order.hint(), address: self.address, ..Opener::default() }
    }
}

/// Files that are examined together.
struct Job {
    paths: Vec<PathBuf>,
    opener: Opener,
}

impl SourceArgs {
    pub(super) fn has_folder(&self) -> bool {
        self.names.iter().any(|name| name.is_dir())
    }

    pub(super) fn is_single(&self) -> bool {
        self.names.len() == 1 && !self.has_folder()
    }

    /// Does `work` on each file, on all cores, and hands the results to `deliver` in order. A file
    /// that fails is reported, and fails the whole only at the end.
    pub(super) fn each<T: Send>(
        &self,
        work: impl Fn(&Contents, &mut Vec<String>) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        run(self.jobs(self.reading.opener()), work, deliver)
    }

    /// The same, but files that the user named are taken as the disks of one game. Results that
    /// `are_shared` name no folder of the user's.
    pub(super) fn together<T: Send>(
        &self,
        are_shared: bool,
        work: impl Fn(&Contents, &mut Vec<String>) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let opener = Opener { hides_folders: are_shared, ..self.reading.opener() };
        let one = || vec![Ok(Job { paths: self.names.clone(), opener })];
        run(if self.has_folder() { self.jobs(opener) } else { one() }, work, deliver)
    }

    /// As [`each`](Self::each), unless the named files are few, and `work` says that together they
    /// are the disks of a known game.
    pub(super) fn each_or_as_one<T: Send>(
        &self,
        work: impl Fn(&Contents, &mut Vec<String>) -> Result<(bool, T)> + Sync,
        mut deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if (2..=MOST_DISKS).contains(&self.names.len()) && !self.has_folder() {
            let job = Job { paths: self.names.clone(), opener: self.reading.opener() };
            let mut notes = Vec::new();
            if let Ok((true, result)) = job.open(&mut notes).and_then(|it| work(&it, &mut notes)) {
                notes.iter().for_each(|note| console::say(note));
                return deliver(result);
            }
        }
        self.each(|contents, notes| Ok(work(contents, notes)?.1), deliver)
    }

    fn jobs(&self, opener: Opener) -> Vec<Result<Job>> {
        let mut jobs = Vec::new();
        for name in &self.names {
            // In a folder, a side file is met as an image of its own.
            let opener = Opener { ignores_saves: name.is_dir(), ..opener };
            let job = |path| Job { paths: vec![path], opener };
            if !name.is_dir() {
                jobs.push(Ok(job(name.clone())));
                continue;
            }
            let walk = WalkDir::new(name).sort_by_file_name().into_iter().filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            });
            let files = walk.filter(|entry| entry.as_ref().map_or(true, |it| it.path().is_file()));
            jobs.extend(files.map(|entry| Ok(job(entry?.into_path()))));
        }
        jobs
    }
}

fn run<T: Send>(
    mut jobs: Vec<Result<Job>>,
    work: impl Fn(&Contents, &mut Vec<String>) -> Result<T> + Sync,
    mut deliver: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (count, mut failures) = (jobs.len(), 0);
    ensure!(count > 0, "the folder holds no file");
    let progress = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    progress.set_style(ProgressStyle::with_template("{bar:40} {pos}/{len} files, {eta} to go")?);
    while !jobs.is_empty() {
        let batch = jobs.drain(..BATCH.min(jobs.len())).collect::<Vec<_>>().into_par_iter();
        let done = batch.with_max_len(1).map(|job| {
            let mut notes = Vec::new();
            let result = job.and_then(|job| work(&job.open(&mut notes)?, &mut notes));
            progress.inc(1);
            (notes, result)
        });
        for (notes, result) in done.collect::<Vec<_>>() {
            progress.suspend(|| {
                notes.iter().for_each(|note| console::say(note));
                match result {
                    Err(error) if count > 1 => {
                        console::say(&format!("{error:#}"));
                        failures += 1;
                        Ok(())
                    }
                    result => deliver(result?),
                }
            })?;
        }
    }
    progress.finish_and_clear();
    ensure!(failures == 0, "{failures} of the {count} files could not be read");
    Ok(())
}

impl Job {
    fn open(&self, notes: &mut Vec<String>) -> Result<Contents> {
        let mut sources = Vec::new();
        for path in &self.paths {
            sources.extend(self.opener.open(path, notes)?);
        }
        let contents = Contents::of(&sources, notes);
        notes.extend(contents.disks.iter().filter_map(|disk| disk.lacks()));
        Ok(contents)
    }
}
