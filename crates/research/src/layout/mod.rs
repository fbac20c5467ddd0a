//! A description of where a game keeps its maps, tables and pictures. Users write them for games
//! that we do not know, and the known games use them too. See `docs/research/layouts.md`.

mod bits;
mod column;
mod grids;
mod origin;
mod pictures;
mod records;
mod squares;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use grids::{Levels, Order, Plane, TileNumber};
use origin::Origin;
use pictures::Pictures;
use records::Records;
use serde::Deserialize;
use toml::Spanned;
use winesap_plaintext::{TypedFile, Version};

use crate::map::{Atlas, FirstRow, Wall};
use crate::picture::Picture;
use crate::source::{Contents, Data};
use crate::table::Table;

const VERSION: u32 = 2;
const LONGEST_FILE: usize = 1 << 20;

/// Finds the data that a table or a picture names.
type Find<'a> = &'a dyn Fn(&Origin<'_>) -> Result<Data>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    #[serde(default, rename = "version")]
    _version: Option<Version<VERSION>>,
    #[serde(default)]
    width: usize,
    #[serde(default)]
    height: usize,
    #[serde(default)]
    first_row: FirstRow,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    wraps: bool,
    wall_values: Option<Vec<Wall>>,
    #[serde(default)]
    plane: Vec<Plane>,
    #[serde(default)]
    tiles: BTreeMap<TileNumber, String>,
    /// The name of the sheet of pictures that the tiles are drawn with.
    tile_pictures: Option<String>,
    #[serde(default)]
    level: Vec<Levels>,
    #[serde(default)]
    table: Vec<Spanned<Records>>,
    #[serde(default)]
    picture: Vec<Spanned<Pictures>>,
    /// Lists of names that several columns share.
    #[serde(default)]
    names: BTreeMap<String, Vec<String>>,
}

impl Layout {
    /// Letter case does not count. `name` is for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= LONGEST_FILE, "{name}: a layout file may have up to 1 MiB");
        let file = TypedFile::new(name, bytes);
        let mut layout: Self =
            toml::from_str(&file.text.to_ascii_lowercase()).map_err(|error| {
                file.error_at(error.span().unwrap_or_default().start, error.message())
            })?;
        let has_only_maps = layout.table.is_empty() && layout.picture.is_empty();
        if has_only_maps || layout.width > 0 || !layout.plane.is_empty() || !layout.level.is_empty()
        {
            layout.check_grids().with_context(|| name.to_owned())?;
        }
        records::prepare(&mut layout.table, &layout.names, &file)?;
        pictures::check(&layout.picture, &file)?;
        if let Some(sheet) = &layout.tile_pictures {
            let is_there = layout.picture.iter().any(|it| it.get_ref().is_sheet_called(sheet));
            ensure!(
                is_there,
                "{name}: tile_pictures needs a [[picture]] named {sheet} that has sheet = true"
            );
        }
        Ok(layout)
    }

    /// All that it describes, which must be in the contents. `title` names the game.
    pub fn decode(&self, contents: &Contents, title: &str) -> Result<Atlas> {
        let mut atlas = Atlas { game: "layout".to_owned(), ..Atlas::new(title) };
        let find = |origin: &Origin<'_>| origin.data(contents);
        for records in &self.table {
            atlas.tables.push(records.get_ref().read(&find)?);
        }
        for pictures in &self.picture {
            atlas.pictures.extend(pictures.get_ref().read(&find)?);
        }
        let tiles = self.tile_pictures.as_ref().and_then(|id| atlas.picture(id));
        atlas.maps = self.maps(contents, tiles.map_or(&[], |sheet| &sheet.frames))?;
        Ok(atlas)
    }

    /// For a known game, whose code knows where its data is: adds each table and picture whose
    /// `file` is one that `find` has. Pictures that are cut short leave a gap.
    pub fn add_to(&self, atlas: &mut Atlas, find: &dyn Fn(&str) -> Option<Data>) {
        let found = |origin: &Origin<'_>| origin.file.and_then(find).context("its data is missing");
        atlas.tables.extend(self.table.iter().filter_map(|it| it.get_ref().read(&found).ok()));
        for pictures in self.picture.iter().map(Spanned::get_ref) {
            match found(&pictures.origin()).map(|data| pictures.read_from(&data)) {
                Ok(Ok(pictures)) => atlas.pictures.extend(pictures),
                Ok(Err(error)) => atlas.gaps.push(format!("{error}.")),
                Err(_) => {}
            }
        }
    }

    /// One table, from this data whatever file it names.
    pub fn table(&self, name: &str, data: &Data) -> Option<Table> {
        let records = self.table.iter().map(Spanned::get_ref).find(|it| it.name == name)?;
        records.read(&|_| Ok(data.clone())).ok()
    }

    /// The same for pictures. There are none if the data is cut short.
    pub fn pictures(&self, name: &str, data: &Data) -> Vec<Picture> {
        let pictures = self.picture.iter().map(Spanned::get_ref).find(|it| it.name == name);
        pictures.and_then(|it| it.read_from(data).ok()).unwrap_or_default()
    }
}
