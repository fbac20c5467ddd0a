//! Dungeons, each of eight levels whose walls are whole squares.

use winesap_research::Link;
use winesap_research::map::{Feature, FirstRow, Grid, Kind, Map, Shape, Square, Terrain, Tile};

use super::people::Speech;
use super::places::{Place, Places, WORLD};
use super::{equipment, monsters, tiles};

const SIDE: usize = 16;
pub(super) const LEVELS: usize = 8;
pub(super) const SIZE: usize = LEVELS * SIDE * SIDE;

const VISION: u8 = 1;
const FOUNTAIN: u8 = 2;
const WIND: u8 = 3;
const TRAP: u8 = 4;
const ROD: u8 = 5;
const THIEVES: u8 = 6;
const WRITING: u8 = 8;
const UP: u8 = 0x10;
const DOWN: u8 = 0x20;
const BOTH: u8 = UP | DOWN;
const CHEST: u8 = 0x40;
const WALL: u8 = 0x80;
const SECRET_DOOR: u8 = 0xA0;
const DOOR: u8 = 0xC0;

/// By the square's x.
const FOUNTAINS: [&str; 4] = ["poisons", "heals", "harms", "cures"];

fn is_known(cell: u8) -> bool {
    matches!(cell, 0..=THIEVES | WRITING | UP | DOWN | BOTH | CHEST | WALL | SECRET_DOOR | DOOR)
}

fn kind(cell: u8) -> Tile {
    match cell {
        WALL => Terrain::WALL.called("wall"),
        DOOR.. => Terrain::DOOR.called("door"),
        0x81.. => Terrain::SECRET_DOOR.called("secret door"),
        _ => Terrain::FLOOR.called("passage"),
    }
}

/// The sign of the font that a gem shows for it.
fn sign(cell: u8) -> usize {
    match cell {
        0 => 0x20,
        WALL => 0x40,
        BOTH => 0x5B,
        DOWN => 0x5C,
        UP => 0x5D,
        SECRET_DOOR => 0x5E,
        DOOR => 0x5F,
        _ => 0x3F,
    }
}

pub(super) fn levels(places: &Places<'_>, place: &Place) -> Vec<Map> {
    let name = format!("MAP{}", place.letter);
    let file = Some(name).filter(|_| place.tile == tiles::DUNGEON);
    let Some(data) = file.and_then(|it| places.squares(&it, SIZE, is_known)) else {
        return Vec::new();
    };
    let mut speech = Speech::read(places.disks, place.letter);
    let id = |level: usize| format!("{}-{}", place.id(), level + 1);
    let mut maps = Vec::new();
    let wanderers = places.disks.program().and_then(monsters::in_dungeons).unwrap_or_default();
    for (level, wanderers) in wanderers.into_iter().enumerate() {
        let index = |square: Square| (level * SIDE + square.y) * SIDE + square.x;
        let grid = Grid { wraps: true, ..Grid::new(SIDE, SIDE, FirstRow::North) }
            .with_tiles(|square| data.bytes[index(square)], kind)
            .with_art(|cell| places.font.get(sign(cell)).cloned());
        let (squares, name) = (grid.squares(), format!("{}, level {}", place.name(), level + 1));
        let mut map =
            Map::new(id(level), name, data.locate(level * SIDE * SIDE), Shape::Grid(grid));
        let mut features = Vec::new();
        for square in squares {
            let cell = data.bytes[index(square)];
            let feature = |kind| Feature::new(kind, square, data.locate(index(square)));
            if cell < WALL && cell & UP != 0 {
                features.push(match level.checked_sub(1) {
                    Some(above) => feature(Kind::STAIRS_UP).leading_to(id(above), Some(square)),
                    None => feature(Kind::STAIRS_UP).leading_to(WORLD, place.entrance),
                });
            }
            if cell < WALL && cell & DOWN != 0 {
                let below = (level + 1..LEVELS).next().map(id).into_iter();
                let stairs = feature(Kind::STAIRS_DOWN);
                features.push(below.fold(stairs, |it, id| it.leading_to(id, Some(square))));
            }
            features.extend(match (cell, &mut speech) {
                (WRITING, Some(speech)) => {
                    Some(speech.tell(level + 1, feature(Kind::MESSAGE), &mut map))
                }
                _ => special(places, cell, feature),
            });
        }
        map.grid_mut().into_iter().for_each(|grid| grid.features.append(&mut features));
        map.links = wanderers.map(|it| Link::row(monsters::TABLE, it)).collect();
        place.note_entrance(&mut map);
        maps.push(map);
    }
    maps[0].leftovers = speech.map(|it| it.unused()).unwrap_or_default();
    maps
}

fn special(places: &Places<'_>, cell: u8, new: impl Fn(Kind) -> Feature) -> Option<Feature> {
    Some(match cell {
        VISION => {
            let feature = new(Kind::EVENT.called("vision", "S")).linked(Link::picture("vision"));
            // Its words follow the command that loads its picture.
            let words = places.disks.in_program("the words of the vision", |code| {
                let words = code.messages_after(code.data.find("D4 C9 CD C5 8D 00")?).next()?;
                Some((words.text, code.locate(words.start)))
            });
            words.into_iter().fold(feature, |it, (text, at)| it.with_text(text, at))
        }
        FOUNTAIN => {
            let feature = new(Kind::FOUNTAIN).linked(Link::picture("fountain"));
            let effect = FOUNTAINS[feature.square.x % 4];
            feature.labelled(effect)
        }
        WIND => new(Kind::DARK.called("wind that puts out the light", "//")),
        TRAP => new(Kind::TRAP),
        ROD => {
            let feature = new(Kind::ORB.called("hot rod", "O")).linked(Link::picture("hot-rod"));
            let mark = 4 + feature.square.x % 4;
            let label = equipment::mark_name(places.disks, mark);
            Feature { label, ..feature.linked(Link::row(equipment::MARKS, mark)) }
        }
        THIEVES => new(Kind::DRAIN.called("food thieves", "S")),
        WRITING => new(Kind::MESSAGE),
        CHEST => new(Kind::CHEST).linked(equipment::chest()),
        _ if is_known(cell) => return None,
        _ => new(Kind::UNLISTED).with_fact("byte", cell),
    })
}
