//! The choice of what reads a game: one of the known games' decoders, or a layout file.

use std::path::PathBuf;

use anyhow::{Context, Result};
use winesap_files::read_limited;
use winesap_games::Game;
use winesap_research::Layout;
use winesap_research::map::Atlas;
use winesap_research::source::Contents;

use super::{choice, output};

#[derive(clap::Args)]
pub(super) struct DecoderArgs {
    /// The game [default: any that is recognised]
    #[arg(long, value_name = "NAME", value_parser = choice::parser::<Game>(), ignore_case = true)]
    game: Option<Game>,
    /// Read an unknown game as this layout file describes it
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    layout: Option<PathBuf>,
}

pub(super) enum Decoder {
    Known(Option<Game>),
    Described { layout: Box<Layout>, title: String },
}

impl DecoderArgs {
    pub(super) fn read(&self) -> Result<Decoder> {
        let Some(path) = &self.layout else { return Ok(Decoder::Known(self.game)) };
        let name = path.display().to_string();
        let layout = Layout::parse(&name, &read_limited(path).with_context(|| name.clone())?)?;
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Decoder::Described { layout: layout.into(), title })
    }
}

impl Decoder {
    pub(super) fn decode(
        &self,
        contents: &Contents,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Atlas>> {
        Ok(match self {
            Self::Known(game) => winesap_games::recognise(contents, *game, notes),
            Self::Described { layout, title } => vec![layout.decode(contents, title)?],
        })
    }
}

/// What an atlas's files are called: the name of its first disk, without the extension.
pub(super) fn stem_of(atlas: &Atlas) -> String {
    output::stem_of(
        atlas.places().next().and_then(|at| at.source.split(':').next()).unwrap_or_default(),
    )
}
