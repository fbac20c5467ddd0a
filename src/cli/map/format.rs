//! The kinds of document that `winesap map` writes.

use anyhow::Result;
use clap::ValueEnum;
use winesap_research::map::{Atlas, Map, render};

use super::png;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Drawn in characters, with a legend and a list of what is on the squares
    #[value(alias = "txt")]
    Text,
    Json,
    Svg,
    Png,
    /// The atlas: one page with the game's maps, tables, text and pictures
    #[value(alias = "htm")]
    Html,
}

impl Format {
    pub(super) fn extension(self) -> &'static str {
        [".txt", ".json", ".svg", ".png", ".html"][self as usize]
    }

    /// One document of all the maps. As a picture, that is one sheet.
    pub(super) fn render(self, atlases: &[Atlas]) -> Result<Vec<u8>> {
        match self {
            Self::Text => Ok(render::as_text(atlases).into()),
            Self::Json => Ok(render::as_json(atlases).into()),
            Self::Html => Ok(render::as_html(atlases).into()),
            Self::Svg | Self::Png => self.encode(render::as_svg(atlases)),
        }
    }

    pub(super) fn picture(self, atlas: &Atlas, map: &Map) -> Result<Vec<u8>> {
        self.encode(render::map_as_svg(atlas, map))
    }

    fn encode(self, svg: String) -> Result<Vec<u8>> {
        if self == Self::Png { png::from_svg(&svg) } else { Ok(svg.into()) }
    }
}
