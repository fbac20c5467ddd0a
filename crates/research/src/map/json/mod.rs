//! Map JSON, version 1, as `winesap map` writes it and `winesap world import` reads it.
//!
//! Every field's name here is part of the stored format. Reading takes only the grids and what is
//! on them, so that people can write such a file themselves.

mod from_model;

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Map as Object, Value};
use winesap_plaintext::{TypedFile, Version};

use super::grid::FirstRow;
use super::square::Wall;
use crate::source::Location;

#[derive(Serialize, Deserialize)]
pub struct Atlas {
    version: Version<1>,
    #[serde(skip_deserializing)]
    game: String,
    #[serde(skip_deserializing)]
    title: String,
    pub maps: Vec<Map>,
    #[serde(skip_deserializing)]
    leftovers: Vec<Leftover>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    gaps: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Map {
    pub id: String,
    pub name: String,
    #[serde(skip_deserializing)]
    pub at: Location,
    #[serde(skip_deserializing)]
    pub unverified: Option<String>,
    #[serde(skip_deserializing)]
    pub facts: Object<String, Value>,
    /// A map has either a grid or rooms.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub rooms: Option<Vec<Room>>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    #[serde(skip_deserializing)]
    pub leftovers: Vec<Leftover>,
    #[serde(skip_deserializing)]
    pub findings: Vec<Finding>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub first_row: FirstRow,
    pub wraps: bool,
    pub hexagons: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<Vec<Sides>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<Vec<u8>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tile_kinds: BTreeMap<u8, Tile>,
    pub features: Vec<Feature>,
    #[serde(skip_deserializing)]
    uneven_edges: Vec<Edge>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    barred: Vec<Barred>,
}

#[derive(Serialize)]
struct Barred {
    x: usize,
    y: usize,
    side: &'static str,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sides {
    pub north: Wall,
    pub east: Wall,
    pub south: Wall,
    pub west: Wall,
}

#[derive(Serialize)]
struct Edge {
    x: usize,
    y: usize,
    side: &'static str,
    from_here: Wall,
    from_beyond: Wall,
}

#[derive(Serialize, Deserialize)]
pub struct Tile {
    pub name: String,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Feature {
    pub kind: String,
    pub x: usize,
    pub y: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Object::is_empty")]
    pub facts: Object<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    #[serde(skip_deserializing)]
    pub at: Location,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub text_at: Option<Location>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub map: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<usize>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Link {
    Row {
        table: String,
        number: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    Map(Target),
    Picture {
        picture: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        frame: Option<usize>,
    },
}

#[derive(Clone, Serialize)]
pub struct Step {
    number: usize,
    does: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    at: Location,
}

#[derive(Serialize)]
pub struct Room {
    number: usize,
    name: String,
    description: String,
    exits: Vec<Exit>,
    at: Location,
}

#[derive(Serialize)]
struct Exit {
    direction: &'static str,
    to: i64,
}

#[derive(Serialize)]
pub struct Leftover {
    text: String,
    at: Location,
}

#[derive(Serialize)]
pub struct Finding {
    fault: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<usize>,
    detail: String,
    at: Location,
}

/// From a file with one atlas, or a list of them.
pub fn read(file: &TypedFile) -> Result<Vec<Atlas>> {
    let atlases = match file.text.trim_start().starts_with('[') {
        true => serde_json::from_str(&file.text),
        false => serde_json::from_str(&file.text).map(|it| vec![it]),
    };
    atlases.map_err(|error| {
        let cause = format!("this is not in the format of `winesap map --json`: {error}");
        file.error_on(error.line(), cause)
    })
}

impl Grid {
    /// Counted from the top.
    pub fn row_of(&self, y: usize) -> Option<usize> {
        let from_bottom = self.height.checked_sub(y.checked_add(1)?)?;
        Some(if self.first_row == FirstRow::South { from_bottom } else { y })
    }

    /// Whether it has as many squares as its size says. One that was read may not.
    pub fn is_whole(&self) -> bool {
        let widths: Vec<usize> = match self.walls.is_empty() {
            true => self.tiles.iter().map(Vec::len).collect(),
            false => self.walls.iter().map(Vec::len).collect(),
        };
        self.width > 0
            && self.height > 0
            && widths.len() == self.height
            && widths.iter().all(|&width| width == self.width)
    }
}
