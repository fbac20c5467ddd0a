//! `winesap pictures`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use winesap_files::{Kind, Output};
use winesap_plaintext::harmless;
use winesap_research::map::Atlas;
use winesap_research::picture::{Picture, Pixels};
use winesap_research::source::{Contents, Location};

use super::decoder::{DecoderArgs, stem_of};
use super::json::Results;
use super::output;
use super::sources::SourceArgs;

const PICTURE: Kind =
    Kind::remade("a picture as Winesap wrote it", |it| Pixels::is_own_png(it.start)).even_if_read();

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    decoder: DecoderArgs,
    /// The folder for the PNG files. Without it, the pictures are only listed
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Also replace files that have been edited
    #[arg(long, requires = "output")]
    force: bool,
    /// Print the list as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Serialize)]
struct Listed {
    game: String,
    group: String,
    id: String,
    name: Option<String>,
    width: usize,
    height: usize,
    frames: usize,
    file: Option<String>,
    at: Location,
    #[serde(skip)]
    png: Vec<u8>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let decoder = args.decoder.read()?;
    let mut folder = args.output.as_deref().map(output::Folder::new);
    let (mut results, mut count) = (Results::begin(args.json)?, 0);
    let decode = |contents: &Contents, notes: &mut Vec<String>| {
        let atlases =
            decoder.decode(contents, notes)?.into_iter().filter(|it| !it.pictures.is_empty());
        let pictures =
            |atlas: &Atlas| atlas.pictures.par_iter().map(|it| Listed::of(atlas, it)).collect();
        Ok(atlases.map(|atlas| (stem_of(&atlas), pictures(&atlas))).collect())
    };
    let outcome =
        args.sources.together(folder.is_some(), decode, |games: Vec<(String, Vec<Listed>)>| {
            let has_several = games.len() > 1 || args.sources.has_folder();
            for (stem, mut pictures) in games {
                let game = if has_several { stem + "/" } else { String::new() };
                for picture in &mut pictures {
                    let Some(folder) = &mut folder else { break };
                    let path =
                        folder.place(&format!("{game}{}/", picture.group), &picture.id, ".png")?;
                    Output::new(&path, PICTURE).forced(args.force).write(&picture.png)?;
                    picture.file = Some(path.display().to_string());
                }
                count += pictures.len();
                results.add(&pictures, |all| all.iter().map(Listed::line).collect())?;
            }
            Ok(())
        });
    results.end(outcome)?;
    ensure!(
        count > 0,
        "no picture of a known game was found. Give all of its disks, or describe it with --layout"
    );
    Ok(())
}

impl Listed {
    fn of(atlas: &Atlas, picture: &Picture) -> Self {
        let (pixels, Picture { id, group, name, frames, at }) = (picture.pixels(), picture.clone());
        let (width, height, png) = (pixels.width, pixels.height, pixels.png());
        Self {
            game: atlas.game.clone(),
            group,
            id,
            name,
            width,
            height,
            frames: frames.len(),
            file: None,
            at,
            png,
        }
    }

    fn line(&self) -> String {
        let Self { group, id, width, height, at, .. } = self;
        let file = self.file.clone().unwrap_or(format!("{group}/{id}"));
        let name = self.name.as_deref().unwrap_or_default();
        harmless(&format!("{file:32}  {width:4} x {height:<4}  {name:24}  {at}")) + "\n"
    }
}
