//! `winesap tables`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use serde_json::json;
use winesap_files::{Existing, Kind, Output};
use winesap_host::console;
use winesap_plaintext::{counted, folded, harmless};
use winesap_research::map::Atlas;
use winesap_research::source::Contents;
use winesap_research::table::{Table, render};

use super::decoder::{DecoderArgs, stem_of};
use super::json::Results;
use super::sources::SourceArgs;
use super::{BadUsage, output};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    decoder: DecoderArgs,
    /// Only this table, such as `monsters`. It may be repeated
    #[arg(long, value_name = "NAME")]
    table: Vec<String>,
    /// The output format [default: from the output's extension, or csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The output file, or a folder for one file per table [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Also replace a file that may have been edited
    #[arg(long, requires = "output")]
    force: bool,
    /// Only list the tables' names
    #[arg(long, conflicts_with_all = ["output", "format"])]
    list: bool,
    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Csv,
    Json,
}

/// Some tables of one game.
type Chosen<'a> = (&'a Atlas, Vec<&'a Table>);

pub(super) fn run(args: &Args) -> Result<()> {
    let (format, decoder, mut atlases) = (args.format()?, args.decoder.read()?, Vec::new());
    let decode = |contents: &Contents, notes: &mut Vec<String>| {
        let atlases =
            decoder.decode(contents, notes)?.into_iter().filter(|it| !it.tables.is_empty());
        // A whole collection's art would fill the memory.
        Ok(atlases
            .map(|atlas| Atlas { pictures: Vec::new(), passages: Vec::new(), ..atlas })
            .collect())
    };
    let outcome = args.sources.together(args.output.is_some(), decode, |found: Vec<Atlas>| {
        atlases.extend(found);
        Ok(())
    });
    if atlases.is_empty() {
        outcome?;
        bail!(
            "no table of a known game was found. Give all of its disks, or describe it with --layout"
        );
    }
    let chosen = args.choose(&atlases)?;
    match &args.output {
        None if args.list => list(&chosen, args.json)?,
        None => console::print(&format.document(&chosen))?,
        Some(path) if !output::is_folder(path) && path.extension().is_some() => {
            Output::new(path, format.kind())
                .forced(args.force)
                .write(format.document(&chosen).as_bytes())?;
        }
        Some(path) => {
            let mut folder = output::Folder::new(path);
            for (atlas, tables) in &chosen {
                let game = if chosen.len() > 1 { stem_of(atlas) + "/" } else { String::new() };
                for &table in tables {
                    let path =
                        folder.place(&game, &table.name, [".csv", ".json"][format as usize])?;
                    let document = format.document(&[(atlas, vec![table])]);
                    Output::new(&path, format.kind())
                        .forced(args.force)
                        .write(document.as_bytes())?;
                }
            }
        }
    }
    outcome
}

fn list(chosen: &[Chosen<'_>], json: bool) -> Result<()> {
    let tables =
        || chosen.iter().flat_map(|(atlas, tables)| tables.iter().map(move |it| (atlas, it)));
    let items = tables().map(|(atlas, it)| json!({ "game": atlas.game, "name": it.name, "rows": it.rows.len(), "about": it.about }));
    let lines = tables().map(|(atlas, table)| {
        let rows = counted(table.rows.len(), "row");
        harmless(
            format!("{:16}  {:20}  {rows:>9}  {}", atlas.game, table.name, table.about).trim_end(),
        ) + "\n"
    });
    let mut results = Results::begin(json)?;
    let outcome = results.add(&items.collect::<Vec<_>>(), |_| lines.collect());
    results.end(outcome.map_err(Into::into))
}

impl Args {
    fn format(&self) -> Result<Format> {
        let file = self.output.as_deref().filter(|path| !output::is_folder(path));
        let implied = file
            .and_then(|path| path.extension())
            .map(|it| Format::from_str(&it.to_string_lossy(), true));
        match (self.format.or(self.json.then_some(Format::Json)), implied) {
            (Some(format), _) | (None, Some(Ok(format))) => Ok(format),
            (None, None) => Ok(Format::Csv),
            (None, Some(Err(_))) => {
                bail!(BadUsage(
                    "the output's extension is not csv or json. Give --format".to_owned()
                ))
            }
        }
    }

    fn choose<'a>(&self, atlases: &'a [Atlas]) -> Result<Vec<Chosen<'a>>> {
        let mut names: Vec<&str> =
            atlases.iter().flat_map(|it| &it.tables).map(|it| &*it.name).collect();
        names.sort_unstable();
        names.dedup();
        for wanted in &self.table {
            let is_there = names.iter().any(|name| folded(name) == folded(wanted));
            ensure!(is_there, "there is no table {wanted}, only {}", names.join(", "));
        }
        let is_wanted = |table: &&Table| {
            self.table.is_empty() || self.table.iter().any(|it| folded(it) == folded(&table.name))
        };
        let chosen = atlases
            .iter()
            .map(|atlas| (atlas, atlas.tables.iter().filter(is_wanted).collect::<Vec<_>>()));
        Ok(chosen.filter(|(_, tables)| !tables.is_empty()).collect())
    }
}

impl Format {
    /// People go on to edit a CSV file, and nothing in it shows whether they have.
    fn kind(self) -> Kind {
        let is_own = |file: &Existing<'_>| {
            let start = String::from_utf8_lossy(file.start);
            start.starts_with("[{\"version\":") && start.contains(",\"tables\":[{\"name\":")
        };
        if self == Self::Csv { Kind::EDITABLE } else { Kind::remade("a game's tables", is_own) }
    }

    /// In CSV, several tables stand one under the other, each after a line with its name.
    fn document(self, chosen: &[Chosen<'_>]) -> String {
        if self == Self::Json {
            let games = chosen.iter().map(|(atlas, tables)| render::as_json(atlas, tables));
            return serde_json::Value::from_iter(games).to_string() + "\n";
        }
        let tables: Vec<_> = chosen
            .iter()
            .flat_map(|(atlas, tables)| tables.iter().map(move |it| (atlas, it)))
            .collect();
        let parts = tables.iter().map(|(atlas, table)| {
            let title = (tables.len() > 1).then(|| render::csv_title(atlas, table));
            title.unwrap_or_default() + &render::as_csv(atlas, table)
        });
        parts.collect::<Vec<_>>().join("\n")
    }
}
