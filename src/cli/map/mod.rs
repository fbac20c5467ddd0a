//! `winesap map`

mod format;
mod png;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use format::Format;
use rayon::prelude::*;
use serde_json::json;
use winesap_files::Output;
use winesap_host::console;
use winesap_research::map;
use winesap_research::map::{Atlas, render};
use winesap_research::source::Contents;

use super::atlas_file::ATLAS;
use super::decoder::{DecoderArgs, stem_of};
use super::json::Results;
use super::sources::SourceArgs;
use super::{BadUsage, output};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    decoder: DecoderArgs,
    /// Only this map, by its number or name. It may be repeated
    #[arg(long, value_name = "N")]
    level: Vec<String>,
    /// The output format [default: from the output's extension, or text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The output file, or a folder for one picture per map [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also replace a file that is not an earlier map
    #[arg(long, requires = "output")]
    force: bool,
    /// Only list the maps' names
    #[arg(long, conflicts_with_all = ["output", "format"])]
    list: bool,
    /// Report flags with no entry, entries with no flag, and text that nothing points to. The
    /// exit status is 1 if there are any
    #[arg(long, conflicts_with_all = ["output", "format", "list"])]
    check: bool,
    #[command(flatten)]
    sources: SourceArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let format = args.format()?;
    let decoder = args.decoder.read()?;
    let folder = args.output.as_deref().filter(|path| output::is_folder(path));
    let is_streamed = args.output.is_none() && matches!(format, Format::Text | Format::Json);
    let mut results = Results::begin(is_streamed && format == Format::Json)?;
    let mut folder = folder.map(output::Folder::new);
    let (mut kept, mut count, mut findings) = (Vec::new(), 0, 0);

    let decode = |contents: &Contents, notes: &mut Vec<String>| {
        let atlases = args.choose(decoder.decode(contents, notes)?, format)?;
        let files = if args.output.as_deref().is_some_and(output::is_folder) {
            files(&atlases, format)?
        } else {
            Vec::new()
        };
        Ok((atlases, files))
    };
    let outcome = args.sources.together(!is_streamed, decode, |(atlases, files)| {
        count += atlases.len();
        if let Some(folder) = &mut folder {
            for (name, bytes) in files {
                args.output(&folder.place("", &name, format.extension())?).write(&bytes)?;
            }
        } else if is_streamed {
            findings += args.print(&atlases, &mut results)?;
        } else {
            kept.extend(atlases);
        }
        Ok(())
    });
    let outcome = results.end(outcome);
    if !kept.is_empty() {
        check_sheet(&kept, format)?;
        args.write(&format.render(&kept)?)?;
    }
    outcome?;
    ensure!(
        count > 0,
        "no map of a known game was found. `winesap find-map` looks for mazes in unknown data"
    );
    ensure!(findings == 0, "the check has {findings} findings");
    Ok(())
}

/// Drawing takes about a kilobyte for each square, and one sheet would not show so many anyway.
fn check_sheet(atlases: &[Atlas], format: Format) -> Result<()> {
    const MOST_SQUARES: usize = 250_000;
    let grids = atlases.iter().flat_map(|atlas| &atlas.maps).filter_map(|map| map.grid());
    let squares: usize = grids.map(|grid| grid.squares().count()).sum();
    ensure!(
        format != Format::Png || squares <= MOST_SQUARES,
        "one PNG holds up to {MOST_SQUARES} squares, and these maps have {squares}. Choose some with --level, or give a folder to get a picture of each"
    );
    Ok(())
}

/// What goes into a folder: a picture of each map, or a document for each game. Each has a name.
fn files(atlases: &[Atlas], format: Format) -> Result<Vec<(String, Vec<u8>)>> {
    if !matches!(format, Format::Svg | Format::Png) {
        return atlases
            .iter()
            .map(|it| Ok((stem_of(it), format.render(std::slice::from_ref(it))?)))
            .collect();
    }
    let maps =
        atlases.par_iter().flat_map(|atlas| atlas.maps.par_iter().map(move |map| (atlas, map)));
    maps.map(|(atlas, map)| {
        Ok((format!("{}-{}", stem_of(atlas), map.id), format.picture(atlas, map)?))
    })
    .collect()
}

impl Args {
    fn format(&self) -> Result<Format> {
        let file = self.output.as_deref().filter(|path| !output::is_folder(path));
        let implied =
            file.and_then(|path| Format::from_str(&path.extension()?.to_string_lossy(), true).ok());
        match self.format.or(self.json.then_some(Format::Json)).or(implied) {
            Some(format) => Ok(format),
            None if file.is_some_and(|path| path.extension().is_some()) => {
                bail!(BadUsage(
                    "the output's extension is not a known format. Give --format".to_owned()
                ))
            }
            None => Ok(Format::Text),
        }
    }

    /// Keeps the maps that were asked for.
    fn choose(&self, mut atlases: Vec<Atlas>, format: Format) -> Result<Vec<Atlas>> {
        let maps = || atlases.iter().flat_map(|atlas| &atlas.maps);
        let missing = self.level.iter().find(|wanted| maps().all(|map| !map.answers_to(wanted)));
        if let (Some(wanted), Some(map), false) =
            (missing, maps().next(), self.sources.has_folder())
        {
            let ids: Vec<&str> = maps().map(|map| map.id.as_str()).collect();
            bail!("{}: there is no map {wanted}, only {}", map.at.source, ids.join(", "));
        }
        for atlas in atlases.iter_mut().filter(|_| !self.level.is_empty()) {
            atlas.maps.retain(|map| self.level.iter().any(|wanted| map.answers_to(wanted)));
            atlas.leftovers.clear();
        }
        // The page is worth having for its tables and pictures alone.
        let is_whole_page = format == Format::Html && self.level.is_empty();
        atlases.retain(|atlas| is_whole_page || !atlas.maps.is_empty());
        Ok(atlases)
    }

    /// Returns the number of findings, if it is those that are printed.
    fn print(&self, atlases: &[Atlas], results: &mut Results) -> Result<usize> {
        let maps =
            || atlases.iter().flat_map(|atlas| atlas.maps.iter().map(move |map| (atlas, map)));
        if self.list {
            let items = maps().map(|(atlas, map)| json!({ "game": atlas.game, "id": map.id, "name": map.name, "at": map.at }));
            let lines = maps().map(|(atlas, map)| {
                format!("{:10}  {:20}  {:28}  {}\n", atlas.game, map.id, map.name, map.at)
            });
            results.add(&items.collect::<Vec<_>>(), |_| lines.collect())?;
        } else if self.check {
            let found: Vec<_> = atlases.iter().flat_map(Atlas::findings).collect();
            let items = found.iter().map(|(map, finding)| Checked {
                map: map.map(|it| &*it.id),
                finding: finding.into(),
            });
            results.add(&items.collect::<Vec<_>>(), |_| render::findings(&found))?;
            return Ok(found.len());
        } else {
            let stored: Vec<_> = atlases.iter().map(map::json::Atlas::from).collect();
            results.add(&stored, |_| render::as_text(atlases))?;
        }
        Ok(0)
    }

    fn output(&self, path: &Path) -> Output {
        Output::new(path, ATLAS).forced(self.force)
    }

    fn write(&self, document: &[u8]) -> Result<()> {
        match &self.output {
            Some(path) => self.output(path).write(document),
            None => console::print_bytes(document),
        }
    }
}

#[derive(serde::Serialize)]
struct Checked<'a> {
    map: Option<&'a str>,
    #[serde(flatten)]
    finding: map::json::Finding,
}
