//! Phantasie I and II: the regions of the overworld, and the dungeons. No disk of either was to be
//! had, so all of this follows the notes of the OpenPhantasie project.

use std::collections::BTreeSet;

use super::{Search, bare_name, gather, padded, text_of};
use crate::map::grid::{FirstRow, Grid, Square, Tile};
use crate::map::kind::Kind;
use crate::map::model::{Atlas, Fault, Feature, Finding, Leftover, Map, Shape};
use crate::map::terrain::Terrain;
use crate::source::Data;

const UNVERIFIED: &str =
    "all of it: the format is taken from others' notes, and no real disk was read";
/// Both kinds of map keep their messages in slots of this size. A long one runs on into the next.
const SLOT: usize = 40;

const REGION_WIDTH: usize = 20;
const REGION_HEIGHT: usize = 26;
const UNEXPLORED: u8 = 120;
const PLACES: usize = 520;
const PLACE_LEN: usize = 5;
const REGION_TEXT: usize = 595;

const DUNGEON_WIDTH: usize = 33;
const DUNGEON_HEIGHT: usize = 38;
const FIXED_MONSTERS: usize = 1256;
const DUNGEON_TEXT: usize = 1700;

pub(super) fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let mut maps = Vec::new();
    for file in &search.contents.files {
        let name = bare_name(file);
        let number = |start: &str| name.strip_prefix(start)?.parse::<usize>().ok();
        let unnamed = search.is_meant().then_some(0);
        let found = match file.size() {
            REGION_TEXT..=1024 => {
                number("OUTT").or(number("OUT")).or(unnamed).map(|it| (false, it))
            }
            DUNGEON_TEXT..=8192 => number("DNG").or(unnamed).map(|it| (true, it)),
            _ => None,
        };
        maps.extend(found.and_then(|(is_dungeon, number)| {
            let data = search.read(file).filter(|data| search.is_told || has_areas(&data.bytes))?;
            let map = if is_dungeon { dungeon(&data, number) } else { region(&data, number) };
            Some(((is_dungeon, number), Map { unverified: Some(UNVERIFIED.to_owned()), ..map }))
        }));
    }
    maps.sort_by_key(|(order, _)| *order);
    gather("Phantasie", maps.into_iter().map(|(_, map)| map).collect())
}

/// The names of the files are common ones. A map has stretches of one tile, and text has none.
fn has_areas(bytes: &[u8]) -> bool {
    bytes[..PLACES].windows(2).filter(|pair| pair[0] == pair[1]).count() > PLACES / 4
}

struct Messages<'a> {
    data: &'a Data,
    start: usize,
    used: BTreeSet<usize>,
}

impl Messages<'_> {
    /// It ends at a Return. A backspace takes back the character before it.
    fn read(&mut self, slot: usize) -> Option<Leftover> {
        const LONGEST: usize = 10 * SLOT;
        let at = self.start + SLOT * slot;
        let bytes = self.data.bytes.get(at..)?.iter().take(LONGEST).map(|byte| byte & 0x7F);
        let bytes: Vec<u8> = bytes.take_while(|&byte| byte != b'\r' && byte != 0).collect();
        let mut shown = Vec::new();
        for &byte in &bytes {
            if byte == 8 { shown.truncate(shown.len().saturating_sub(1)) } else { shown.push(byte) }
        }
        let rows: Vec<String> =
            shown.chunks(SLOT).map(|row| text_of(row).trim_end().to_owned()).collect();
        let text =
            Some(rows.join("\n")).filter(|it| it.is_ascii() && it.contains(char::is_alphabetic))?;
        self.used.extend(slot..=slot + bytes.len() / SLOT);
        Some(Leftover { text, at: self.data.locate(at) })
    }

    fn attach(&mut self, feature: Feature, slot: usize, findings: &mut Vec<Finding>) -> Feature {
        let Some(Leftover { text, at }) = self.read(slot) else {
            let detail = format!("message {slot} is empty");
            findings.push(Finding::new(
                Fault::FlagWithoutEntry,
                Some(feature.square),
                detail,
                feature.at.clone(),
            ));
            return feature;
        };
        feature.with_text(text, at)
    }

    fn unused(&mut self) -> Vec<Leftover> {
        let slots = 0..self.data.bytes.len().saturating_sub(self.start).div_ceil(SLOT);
        slots
            .filter_map(|slot| if self.used.contains(&slot) { None } else { self.read(slot) })
            .collect()
    }
}

/// A tile's tens are its ground.
fn ground(tile: u8) -> Tile {
    let (terrain, name) = match (tile, tile / 10) {
        (100, _) => (Terrain::WALL, "impassable"),
        (_, 0) => (Terrain::GRASS, "open land"),
        (_, 1) => (Terrain::FOREST, "forest"),
        (_, 2) => (Terrain::HILLS, "hills"),
        (_, 3) => (Terrain::MOUNTAINS, "mountains"),
        (_, 4 | 5) => (Terrain::BUILDING, "building"),
        (_, 6) => (Terrain::PATH, "path"),
        (_, 7) => (Terrain::BRIDGE, "guarded ground"),
        (_, 8 | 9) => (Terrain::SAND, "desert"),
        (_, 10) => (Terrain::WATER, "water"),
        (_, 11) => (Terrain::SHALLOWS, "pool"),
        _ => (Terrain::THING, "unknown"),
    };
    terrain.called(name)
}

fn region(data: &Data, number: usize) -> Map {
    let bytes: [u8; REGION_TEXT] = padded(&data.bytes, 0);
    let index = |square: Square| square.y * REGION_WIDTH + square.x;
    let tile =
        |square| bytes[index(square)].checked_sub(UNEXPLORED).unwrap_or(bytes[index(square)]);
    let mut grid = Grid::new(REGION_WIDTH, REGION_HEIGHT, FirstRow::North).with_tiles(tile, ground);
    let places: &[[u8; PLACE_LEN]] = bytes[PLACES..].as_chunks().0;
    let square_of = |[x, y, ..]: [u8; PLACE_LEN]| Square { x: x.into(), y: y.into() };
    let mut messages = Messages { data, start: REGION_TEXT, used: BTreeSet::new() };
    let mut findings = Vec::new();

    for square in grid.squares() {
        let at = data.locate(index(square));
        let kind = match (tile(square), tile(square) / 10, tile(square) % 10) {
            (_, _, 6) => Kind::MESSAGE,
            (_, _, 7) => Kind::FIGHT,
            (_, 5, _) => Kind::DUNGEON,
            (40, ..) => Kind::TOWN,
            (41, ..) => {
                grid.features.push(Feature {
                    label: Some("inn".to_owned()),
                    ..Feature::new(Kind::PLACE, square, at)
                });
                continue;
            }
            _ => continue,
        };
        let feature = Feature::new(kind.clone(), square, at.clone());
        let Some(&[_, _, argument, x, y]) =
            places.iter().find(|&&place| square_of(place) == square)
        else {
            findings.push(Finding::new(Fault::FlagWithoutEntry, Some(square), kind.name, at));
            grid.features.push(feature);
            continue;
        };
        grid.features.push(if kind == Kind::MESSAGE {
            messages.attach(feature, argument.into(), &mut findings)
        } else if kind == Kind::DUNGEON {
            feature.leading_to(
                format!("dungeon-{argument}"),
                Some(Square { x: x.into(), y: y.into() }),
            )
        } else {
            feature.with_fact(if kind == Kind::TOWN { "number" } else { "monster" }, argument)
        });
    }
    for (slot, &place) in places.iter().enumerate().filter(|(_, place)| place[..2] != [0, 0]) {
        let square = square_of(place);
        // A fight that has been won leaves a tile that ends in 8.
        if grid.contains(square)
            && tile(square) % 10 != 8
            && grid.features.iter().all(|it| it.square != square)
        {
            let at = data.locate(PLACES + slot * PLACE_LEN);
            findings.push(Finding::new(
                Fault::EntryWithoutFlag,
                Some(square),
                format!("place {slot}"),
                at,
            ));
        }
    }
    let map = Map::new(
        format!("region-{number}"),
        format!("Region {number}"),
        data.locate(0),
        Shape::Grid(grid),
    );
    Map { findings, leftovers: messages.unused(), ..map }
}

fn dungeon_cell(cell: u8) -> Tile {
    match cell {
        0 => Terrain::WALL.called("wall"),
        0xC6 | 0xC7 | 0xD5 | 0xD6 => Terrain::LOCKED_DOOR.called("locked door"),
        0xB9..=0xD6 => Terrain::DOOR.called("door"),
        _ => Terrain::FLOOR.called("floor"),
    }
}

fn dungeon(data: &Data, number: usize) -> Map {
    let bytes: [u8; DUNGEON_TEXT] = padded(&data.bytes, 0);
    let index = |square: Square| square.y * DUNGEON_WIDTH + square.x;
    let grid = Grid::new(DUNGEON_WIDTH, DUNGEON_HEIGHT, FirstRow::North);
    let mut grid = grid.with_tiles(|square| bytes[index(square)], dungeon_cell);
    let mut messages = Messages { data, start: DUNGEON_TEXT, used: BTreeSet::new() };
    let mut findings = Vec::new();
    for square in grid.squares() {
        let cell = bytes[index(square)];
        let feature = |kind| Feature::new(kind, square, data.locate(index(square)));
        let mut saying =
            |slot: u8| messages.attach(feature(Kind::MESSAGE), slot.into(), &mut findings);
        grid.features.push(match cell {
            0x02..=0x06 => feature(Kind::TRAP),
            0x08..=0x11 => feature(Kind::ENCOUNTER),
            0x12..=0x7F => saying(cell - 0x11),
            0x80..=0x89 => feature(Kind::FIGHT)
                .with_fact("monster", bytes[FIXED_MONSTERS + usize::from(cell - 0x80)]),
            0x8B..=0xB8 => saying(cell - 0x76),
            0xD7..=0xDC => feature(Kind::EXIT),
            0xDD.. => feature(Kind::EVENT).with_fact("number", cell - 0xDD),
            _ => continue,
        });
    }
    let map = Map::new(
        format!("dungeon-{number}"),
        format!("Dungeon {number}"),
        data.locate(0),
        Shape::Grid(grid),
    );
    Map { findings, leftovers: messages.unused(), ..map }
}
