//! Eight dungeons of eight levels. The high half of a cell is its kind, and the low half a detail.

use std::collections::BTreeMap;

use winesap_research::map::{Feature, FirstRow, Grid, Kind, Map, Shape, Square, Terrain, Tile};
use winesap_research::source::{Data, Location};

use super::places::{BELOW, FIRST_DUNGEON, LAST};
use super::program::Program;
use super::sides::Side;
use super::signs::runes;
use super::tables::monster;
use super::{Reading, arenas};

const FIRST_BLOCK: usize = 0x110;
const SIDE: usize = 8;
const LEVELS: u8 = 8;
const WALL: u8 = 0xB;
/// In the cells before `0x90`.
const HOLE_ABOVE: u8 = 8;

type Inscriptions = BTreeMap<(u8, u8), (String, Location)>;

pub(super) fn add(game: &mut Reading, side: Side) -> Option<()> {
    let tracks = game.sides.tracks(side)?;
    let inscriptions = game.sides.program("MAIN.DNG").and_then(|it| inscriptions(&it));
    let wanderers = wanderers(game);
    let mut is_whole = inscriptions.is_some() && wanderers.is_some();
    let inscriptions = inscriptions.unwrap_or_default();
    for place in FIRST_DUNGEON..=LAST {
        let data = tracks.read(FIRST_BLOCK + usize::from(place - FIRST_DUNGEON), 512)?;
        let has_walls = |level: &[u8]| level.iter().any(|cell| matches!(cell >> 4, WALL | 0xC));
        if !data.bytes.chunks(SIDE * SIDE).all(has_walls) {
            is_whole = false;
            continue;
        }
        for floor in 0..LEVELS {
            let mut map = level(game, &data, place, floor, &inscriptions);
            map.links.extend(wanderers.iter().flatten().copied().filter_map(monster));
            game.atlas.maps.push(map);
        }
        if data.bytes.iter().any(|&cell| cell >= 0xF0) {
            is_whole &= arenas::add_rooms(game, &tracks, place).is_some();
        }
    }
    is_whole.then_some(())
}

/// The figures of the monsters that roam the corridors.
pub(super) fn wanderers(game: &Reading) -> Option<[u8; 8]> {
    let list = game.sides.program("DNG.PRECOM")?.list("A8 B9 LL HH 85 98 A5 0F")?;
    list.bytes.first_chunk().copied()
}

/// After a dungeon's number come its texts. Each ends with a zero, and has its last line first.
fn inscriptions(program: &Program) -> Option<Inscriptions> {
    let list = program.list("29 0F A8 CC LL HH F0")?;
    let (mut all, mut key, mut start) = (Inscriptions::new(), (0, 0u8), 0);
    for text in list.bytes[..list.bytes.iter().position(|&it| it == 0xFF)?].split(|&it| it == 0) {
        key = match text.first() {
            Some(&dungeon @ 1..=8) => (FIRST_DUNGEON - 1 + dungeon, 1),
            _ => (key.0, key.1.saturating_add(1)),
        };
        let lines: Vec<String> = text.rsplit(|&it| it == 0x1F).map(runes).collect();
        all.insert(key, (lines.join("\n"), list.locate(start)));
        start += text.len() + 1;
    }
    Some(all)
}

fn level(game: &Reading, data: &Data, place: u8, floor: u8, texts: &Inscriptions) -> Map {
    let index = |Square { x, y }| (usize::from(floor) * SIDE + y) * SIDE + x;
    let grid = Grid::new(SIDE, SIDE, FirstRow::North).with_tiles(|it| data.bytes[index(it)], tile);
    let mut grid = Grid { wraps: true, ..grid };
    for square in grid.squares() {
        let cell = data.bytes[index(square)];
        for (kind, label, step) in in_cell(cell) {
            let mut feature = Feature::new(kind, square, data.locate(index(square)));
            feature.label = Some(label.to_owned()).filter(|it| !it.is_empty());
            let outside = |world| (game.places.floor_id(0, world), game.places.entrance(place));
            let target = match floor.wrapping_add_signed(step) {
                _ if cell >= 0xF0 => Some((arenas::room_id(game, place, cell & 15), None)),
                _ if step == 0 => None,
                BELOW => Some(outside(0)),
                LEVELS => Some(outside(BELOW)),
                other => Some((game.places.floor_id(place, other), Some(square))),
            };
            if let Some((text, at)) = texts.get(&(place, cell & 15)).filter(|_| cell >> 4 == WALL) {
                feature = feature.with_text(text.clone(), at.clone());
            }
            grid.features
                .push(target.into_iter().fold(feature, |it, to| it.leading_to(to.0, to.1)));
        }
    }
    let name = format!("{}, level {}", game.places.name(place), floor + 1);
    let at = data.locate(index(Square { x: 0, y: 0 }));
    let mut map = Map::new(game.places.floor_id(place, floor), name, at, Shape::Grid(grid));
    map.fact("place_and_floor", u16::from_be_bytes([place, floor]));
    map
}

fn tile(cell: u8) -> Tile {
    match cell >> 4 {
        WALL => Terrain::WALL.called("wall"),
        0xC => Terrain::ROCK.called("wall with a decoration"),
        0xD => Terrain::SECRET_DOOR.called("secret door"),
        0xA | 0xE | 0xF => Terrain::DOOR.called("door"),
        _ => Terrain::FLOOR.called("passage"),
    }
}

/// Each with its label, and the number of levels that it leads down.
fn in_cell(cell: u8) -> Vec<(Kind, &'static str, i8)> {
    let has_hole = cell < 0x90 && cell & HOLE_ABOVE != 0;
    let (up, down) = ((Kind::STAIRS_UP, "", -1), (Kind::STAIRS_DOWN, "", 1));
    let here = |kind, label| vec![(kind, label, 0)];
    let mut all = match if has_hole { cell - HOLE_ABOVE } else { cell } {
        0x10..0x20 => vec![up],
        0x20..0x30 => vec![down],
        0x30..0x40 => vec![up, down],
        0x40 | 0x70..0x80 => here(Kind::CHEST, ""),
        0x41..0x50 => here(Kind::CHEST, "trapped chest"),
        0x50 => here(Kind::FOUNTAIN, "cures"),
        0x51 => here(Kind::FOUNTAIN, "heals"),
        0x52 => here(Kind::FOUNTAIN, "poisons"),
        0x53..0x60 => here(Kind::FOUNTAIN, "hurts"),
        0x61 => vec![(Kind::TRAP, "pit", 1)],
        0x62 => here(Kind::TRAP, "bomb"),
        0x60..0x70 => vec![(Kind::PIT, "", 1)],
        0x80 => here(Kind::FIELD, "sleep"),
        0x81 => here(Kind::FIELD, "poison"),
        0x82 => here(Kind::FIELD, "fire"),
        0x83..0x90 => here(Kind::FIELD, "lightning"),
        0xB1..0xC0 => here(Kind::MESSAGE, ""),
        0xF0.. => here(Kind::ROOM, ""),
        _ => Vec::new(),
    };
    all.extend(has_hole.then_some((Kind::PORTAL_UP.called("hole in the ceiling", "()"), "", -1)));
    all
}
