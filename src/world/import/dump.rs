//! The maps that `winesap map` dumps, and those of them that are made of tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::Table;

use super::{Harvest, speech, table_of, thin_out};
use crate::map::render::Format;
use crate::map::{self, Wall};
use crate::source::{Contents, Opener, TypedFile, Version, folded};
use crate::world::canvas::Cell;
use crate::world::field::LONGEST_SIDE;
use crate::world::label::Label;
use crate::world::outline::plain_name;
use crate::world::place::unknown;

const MOST_THINGS: usize = 240;
/// Words in the names of other games' tiles, each with the terrain that it is like.
#[rustfmt::skip]
const LIKENESSES: [(&str, &str); 24] = [
    ("shallow", "shallows"), ("water", "sea"), ("river", "sea"), ("mountain", "mountain"), ("hill", "hills"),
    ("forest", "forest"), ("scrub", "brush"), ("swamp", "swamp"), ("lava", "lava"), ("bridge", "bridge"),
    ("door", "door"), ("floor", "floor"), ("wall", "wall"), ("house", "wall"), ("building", "wall"),
    ("column", "wall"), ("sign", "wall"), ("stone", "wall"), ("rock", "rock"), ("void", "rock"),
    ("street", "road"), ("plaza", "road"), ("path", "road"), ("grass", "grass"),
];

#[derive(Deserialize)]
struct Atlas {
    #[serde(rename = "version")]
    _version: Version<1>,
    maps: Vec<Map>,
}

#[derive(Default, Deserialize)]
pub(super) struct Map {
    pub(super) id: String,
    pub(super) name: String,
    /// A map of rooms has none.
    pub(super) grid: Option<Grid>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) first_row: String,
    wraps: bool,
    hexagons: bool,
    pub(super) walls: Vec<Vec<Sides>>,
    tiles: Vec<Vec<u8>>,
    tile_kinds: BTreeMap<u8, Tile>,
    pub(super) features: Vec<Feature>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Sides {
    pub(super) north: Wall,
    pub(super) east: Wall,
    pub(super) south: Wall,
    pub(super) west: Wall,
}

#[derive(Deserialize)]
struct Tile {
    name: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Feature {
    pub(super) kind: String,
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) label: Option<String>,
    pub(super) facts: serde_json::Map<String, serde_json::Value>,
    pub(super) text: Option<String>,
    pub(super) targets: Vec<Target>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Target {
    pub(super) map: String,
    pub(super) x: Option<usize>,
    pub(super) y: Option<usize>,
}

/// The maps that are taken, by their ids.
pub(super) type Taken<'a> = BTreeMap<&'a str, (Label, &'a Grid)>;

pub(super) fn from_json(file: &TypedFile) -> Result<Vec<Map>> {
    let atlases = match file.text.trim_start().starts_with('[') {
        true => serde_json::from_str::<Vec<Atlas>>(&file.text),
        false => serde_json::from_str(&file.text).map(|it| vec![it]),
    };
    let fault = |error: serde_json::Error| {
        file.error_on(
            error.line(),
            format!("this is not as `winesap map --json` writes it: {error}"),
        )
    };
    Ok(atlases.map_err(fault)?.into_iter().flat_map(|it| it.maps).collect())
}

pub(super) fn from_disk(path: &Path) -> Result<Vec<Map>> {
    let notes = &mut Vec::new();
    let atlases =
        map::recognise(&Contents::of(&Opener::default().open(path, notes)?, notes), None, notes);
    let kinds =
        "a world's folder, a dump of `winesap map`, a disk that it knows, or a map from Tiled";
    ensure!(!atlases.is_empty(), "{}: there is nothing to import. Give {kinds}", path.display());
    from_json(&TypedFile::new(&path.display().to_string(), &Format::Json.render(&atlases)?))
}

impl Grid {
    /// From the top.
    pub(super) fn row_of(&self, y: usize) -> Option<usize> {
        let from_bottom = self.height.checked_sub(y.checked_add(1)?)?;
        Some(if self.first_row == "south" { from_bottom } else { y })
    }

    fn is_whole(&self) -> bool {
        let fits =
            |rows: Vec<usize>| rows.len() == self.height && rows.iter().all(|&it| it == self.width);
        self.width > 0
            && self.height > 0
            && if self.walls.is_empty() {
                fits(self.tiles.iter().map(Vec::len).collect())
            } else {
                fits(self.walls.iter().map(Vec::len).collect())
            }
    }
}

impl Harvest<'_> {
    pub(super) fn take_dump(&mut self, maps: Vec<Map>) -> Result<()> {
        let answers = |map: &Map, name: &str| {
            let dungeon = map.id.rsplit_once('-').map_or("", |it| it.0);
            [&*map.id, &map.name, dungeon].iter().any(|it| folded(it) == folded(name))
        };
        let ids = || maps.iter().map(|it| &*it.id);
        if let Some(name) =
            self.wish.names.iter().find(|name| maps.iter().all(|it| !answers(it, name)))
        {
            return Err(unknown(
                "map",
                name,
                ids(),
                &format!("It has {}", ids().collect::<Vec<_>>().join(", ")),
            ));
        }
        let is_wanted = |map: &&Map| {
            self.wish.names.is_empty() || self.wish.names.iter().any(|it| answers(map, it))
        };
        let grids: Vec<(&Map, &Grid)> =
            maps.iter().filter(is_wanted).filter_map(|it| Some((it, it.grid.as_ref()?))).collect();
        ensure!(
            !grids.is_empty(),
            "it has no map of squares. Rooms, as Eamon has them, cannot be imported"
        );

        let mut taken = Taken::new();
        for &(map, grid) in &grids {
            ensure!(grid.is_whole(), "map {}: it has not as many squares as its size says", map.id);
            ensure!(
                !taken.contains_key(&*map.id),
                "it has two maps {}. Dump one game at a time",
                map.id
            );
            let name = [
                plain_name(&map.name),
                plain_name(&map.id),
                plain_name(&format!("level-{}", map.id)),
            ];
            let (name, table) = (
                name.iter().find(|it| !it.is_empty()).unwrap_or(&name[2]),
                if grid.walls.is_empty() { "map" } else { "maze" },
            );
            taken.insert(&map.id, (self.place_label(table, name, grids.len())?, grid));
        }
        for (map, grid) in grids {
            let (label, name) =
                (&taken[&*map.id].0, speech(&map.name).chars().take(30).collect::<String>());
            let keys =
                Table::from_iter((!name.is_empty()).then(|| ("name".to_owned(), name.into())));
            let outcome = if grid.walls.is_empty() {
                self.take_tiles(label, keys, grid, &taken)
            } else {
                self.take_maze(label, keys, grid, &taken)
            };
            outcome.with_context(|| format!("map {}", map.id))?;
        }
        Ok(())
    }

    fn take_tiles(
        &mut self,
        label: &Label,
        mut keys: Table,
        grid: &Grid,
        taken: &Taken<'_>,
    ) -> Result<()> {
        let (width, height) = (grid.width.min(LONGEST_SIDE), grid.height.min(LONGEST_SIDE));
        if (width, height) != (grid.width, grid.height) {
            self.note(format!(
                "{label}: what lies beyond {LONGEST_SIDE} cells each way is cut off."
            ));
        }
        let mut unknown = BTreeSet::new();
        let mut terrain = |tile: &Tile| {
            let name = plain_name(&tile.name);
            let like =
                LIKENESSES.iter().find(|(word, _)| name.contains(word)).map(|it| it.1.to_owned());
            let found = self.world.find(Some("terrain"), &name).map(|it| it.name).or(like);
            unknown.extend(found.is_none().then_some(name));
            found.unwrap_or("floor".to_owned())
        };
        let terrains: BTreeMap<u8, String> =
            grid.tile_kinds.iter().map(|(&number, tile)| (number, terrain(tile))).collect();
        if !unknown.is_empty() {
            self.note(format!(
                "{label}: these tiles have become floor: {}.",
                Vec::from_iter(unknown).join(", ")
            ));
        }
        let rows = (0..height).filter_map(|row| grid.row_of(row)).map(|y| &grid.tiles[y][..width]);
        let mut grounds: Vec<&str> =
            rows.flatten().map(|it| terrains.get(it).map_or("floor", String::as_str)).collect();
        thin_out(&mut grounds, |_, _| 0);
        let mut cells: Vec<Cell> = grounds.into_iter().map(Cell::of).collect();

        for feature in grid.features.iter().filter(|it| it.x < width).take(MOST_THINGS) {
            let Some(cell) =
                grid.row_of(feature.y).and_then(|row| cells.get_mut(row * width + feature.x))
            else {
                continue;
            };
            let title = speech(feature.label.as_ref().unwrap_or(&feature.kind));
            let (thing, name) =
                (self.free_label("thing", &title), title.chars().take(30).collect::<String>());
            let landing = feature
                .targets
                .iter()
                .find_map(|it| landing(it, taken))
                .filter(|(it, _)| it.table == "map");
            let keys = match landing {
                Some((place, square)) => {
                    let to = square
                        .map_or(place.name.clone(), |(x, y)| format!("{}, {x}, {y}", place.name));
                    table_of([
                        ("is", "door".into()),
                        ("name", name.into()),
                        ("figure", "door".into()),
                        ("to", to.into()),
                    ])
                }
                None => table_of([
                    ("is", "caption".into()),
                    ("name", name.into()),
                    ("message", feature.text.as_deref().map_or(title, speech).into()),
                ]),
            };
            self.add("thing", &thing, keys);
            cell.things.push(thing);
        }
        if grid.features.len() > MOST_THINGS {
            self.note(format!("{label}: only the first {MOST_THINGS} things on it are kept."));
        }
        let wraps = grid.wraps && (!grid.hexagons || width % 2 == 0);
        keys.extend(table_of([
            ("is", if grid.hexagons { "hexes" } else { "map" }.into()),
            ("edge", if wraps { "wrap" } else { "exit" }.into()),
        ]));
        self.add_map(label, keys, width, cells)
    }
}

/// The place, and its square in the game's numbers.
pub(super) fn landing<'a>(
    target: &Target,
    taken: &'a Taken<'_>,
) -> Option<(&'a Label, Option<(usize, usize)>)> {
    let (place, grid) = taken.get(&*target.map)?;
    let square = target
        .x
        .zip(target.y.and_then(|y| grid.row_of(y)))
        .filter(|&(x, row)| x < grid.width.min(LONGEST_SIDE) && row < LONGEST_SIDE);
    Some((
        place,
        square.map(|(x, row)| (x, if place.table == "maze" { grid.height - 1 - row } else { row })),
    ))
}
