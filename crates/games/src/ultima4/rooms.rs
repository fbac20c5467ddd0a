//! The maps of one screen: the dungeons' rooms, the arenas of other fights, and the shrine.

use winesap_research::Link;
use winesap_research::map::{
    self, Fault, Feature, Finding, FirstRow, Grid, Kind, Map, Shape, Square,
};
use winesap_research::source::Data;

use super::disks::Side::{self, Dungeons, Towns, World};
use super::dungeons::{self, ABYSS, Dungeon};
use super::program::square;
use super::release::{FIRST_DUNGEON, Release, within};
use super::{monsters, tiles};
use crate::search::padded;

pub(super) const SHRINE: &str = "shrine";
const SIDE: usize = 11;
const FOES: usize = 16;

// A room is a sector. It starts with four triggers, and has the party's squares for each way in.
const FOE_TILE: usize = 0x10;
const FOE_X: usize = 0x20;
const FOE_Y: usize = 0x30;
const PARTY: usize = 0x40;
const TILES: usize = 0x80;
/// The dungeons share these, except for the abyss.
const ALTAR_ROOM: usize = 15;

const TRIGGER: Kind = Kind::EVENT.called("trigger", "T");
const PARTY_START: Kind = Kind::PERSON.called("party's start", "@");
const FOE_START: Kind = Kind::FOE.called("foe's start", "M");

const ARENAS: [(Side, &str, &str); 23] = [
    (World, "CONG", "grass"),
    (World, "CONB", "brush"),
    (World, "CONF", "forest"),
    (World, "CONH", "hills"),
    (World, "CONS", "swamp"),
    (World, "CONR", "bridge"),
    (World, "CONC", "brick floor"),
    (World, "COND", "stone floor"),
    (World, "CONO", "shore"),
    (World, "CONP", "ship at sea"),
    (World, "CONE", "ship to shore"),
    (World, "CONI", "shore to ship"),
    (World, "CONT", "ship to ship"),
    (World, "CAMP", "camp"),
    (Towns, "CONA", "inn"),
    (Dungeons, "CON0", "passage"),
    (Dungeons, "CON1", "ladder up"),
    (Dungeons, "CON2", "ladder down"),
    (Dungeons, "CON3", "both ladders"),
    (Dungeons, "CON4", "chest"),
    (Dungeons, "CON5", "door"),
    (Dungeons, "CON6", "secret door"),
    (Dungeons, "CAMP", "dungeon camp"),
];

/// There is none unless the tiles make sense.
fn grid(release: &Release, data: &Data, start: usize) -> Option<Grid> {
    let all = data.bytes.get(start..start + SIDE * SIDE)?;
    let is_sound = all.iter().all(|&it| it < tiles::MONSTERS) && all.iter().any(|&it| it != 0);
    let mut grid = is_sound.then(|| release.grid(SIDE, |it| all[it.y * SIDE + it.x]))?;
    let chests = (0..all.len()).filter(|&at| all[at] == tiles::CHEST).map(|at| {
        Feature::new(Kind::CHEST, Square { x: at % SIDE, y: at / SIDE }, data.locate(start + at))
    });
    grid.features.extend(chests);
    Some(grid)
}

/// Only if all its features lie on it.
fn map(id: String, name: String, data: &Data, grid: Grid) -> Option<Map> {
    let is_sound = grid.features.iter().all(|it| grid.contains(it.square));
    is_sound.then(|| Map::new(id, name, data.locate(0), Shape::Grid(grid)))
}

pub(super) fn arenas(release: &Release) -> Vec<Map> {
    let arena = |(side, file, name): (Side, &str, &str)| {
        release.part(release.file(side, file), file, |data| {
            let mut grid = grid(release, &data, 0x40)?;
            let foes = (0..FOES).map(|at| (FOE_START, at, at + FOES));
            for (kind, x, y) in foes.chain((0x20..0x28).map(|at| (PARTY_START, at, at + 8))) {
                let square = square(data.byte(x)?, data.byte(y)?);
                grid.features.push(Feature::new(kind, square, data.locate(x)));
            }
            map(format!("arena-{}", name.replace(' ', "-")), format!("Arena: {name}"), &data, grid)
        })
    };
    let shrine = release.part(release.file(World, "SHRI"), "SHRI", |data| {
        map(SHRINE.to_owned(), "A shrine".to_owned(), &data, grid(release, &data, 0)?)
    });
    ARENAS.into_iter().filter_map(arena).chain(shrine).collect()
}

/// Those that one of its squares leads to.
pub(super) fn of_dungeon(release: &Release, dungeon: &Dungeon) -> Vec<Map> {
    let Some(tracks) = release.tracks(Dungeons) else { return Vec::new() };
    let squares = (0..dungeons::LEVELS).flat_map(|it| level().squares().map(move |at| (it, at)));
    let doors = squares.filter_map(|(it, at)| Some((dungeon.room_at(it, at)?, it, at)));
    let mut doors: Vec<_> = doors.collect();
    doors.sort_unstable();
    let name = release.place_name(FIRST_DUNGEON + dungeon.number);
    let exits = release.part(release.main.as_ref(), "the altar rooms' exits", |main| {
        main.table("65 10 A8 B9 ## ## 85 0A")
    });
    let room = |doors: &[(usize, usize, Square)]| {
        let number = doors[0].0;
        let start = (16 * dungeon.number + number) * 256;
        let room = Room { release, dungeon, doors, exits: exits.as_ref() };
        release.part(Some(&tracks), &format!("rooms of {name}"), |tracks| {
            let data = tracks.slice(start..start + 256)?;
            let (id, name) = (dungeon.room_id(release, number), format!("{name}, room {number}"));
            let mut map = map(id, name, &data, room.grid(&data)?)?;
            map.fact("level", doors[0].1 + 1);
            map.fact("place_and_room", within(FIRST_DUNGEON + dungeon.number, number));
            if map.grid()?.features.iter().all(|it| it.targets.is_empty()) {
                let detail = "no side that can be reached has squares for the party";
                let at = data.locate(PARTY);
                map.findings.push(Finding::new(Fault::FlagWithoutEntry, None, detail, at));
            }
            Some(map)
        })
    };
    doors.chunk_by(|a, b| a.0 == b.0).filter_map(room).collect()
}

fn level() -> Grid {
    Grid { wraps: true, ..Grid::new(dungeons::SIDE, dungeons::SIDE, FirstRow::North) }
}

struct Room<'a> {
    release: &'a Release,
    dungeon: &'a Dungeon,
    /// The room's number, level and square, wherever it lies.
    doors: &'a [(usize, usize, Square)],
    /// For each altar room, the place beyond each of its sides, counted from 1.
    exits: Option<&'a Data>,
}

impl Room<'_> {
    fn grid(&self, data: &Data) -> Option<Grid> {
        let (mut grid, bytes) = (grid(self.release, data, TILES)?, padded::<256>(&data.bytes, 0));
        for foe in (0..FOES).filter(|foe| bytes[FOE_TILE + foe] != 0) {
            let square = square(bytes[FOE_X + foe], bytes[FOE_Y + foe]);
            let feature = Feature::new(Kind::FOE, square, data.locate(FOE_TILE + foe));
            grid.features.push(monsters::shown(self.release, feature, bytes[FOE_TILE + foe]));
        }
        // A square is a byte here, and 0 is none.
        let packed = |byte: u8| (byte != 0).then(|| square(byte >> 4, byte & 15));
        for at in (0..FOE_TILE).step_by(4) {
            let [tile, trigger, first, second] = padded(&bytes, at);
            let Some(trigger) = packed(trigger).filter(|_| tile != 0) else { continue };
            let changed = [first, second].into_iter().filter_map(packed);
            let changed = changed.map(|it| grid.contains(it).then(|| grid.name_of(it)));
            let feature = Feature::new(TRIGGER, trigger, data.locate(at))
                .with_fact("turns", changed.collect::<Option<Vec<_>>>()?.join(" and "));
            let (into, link) = match tile {
                ..tiles::MONSTERS => (tiles::tile(tile).name, Link::row("terrain", tile)),
                _ => ("a monster's likeness".to_owned(), monsters::link(tile)),
            };
            grid.features.push(feature.with_fact("into", into).linked(link));
        }
        let sides = [map::Side::North, map::Side::East, map::Side::South, map::Side::West];
        for (side, at) in sides.into_iter().zip((PARTY..TILES).step_by(16)) {
            if bytes[at..at + 16].iter().any(|&it| it != 0) {
                let way =
                    Feature::new(Kind::DOOR, square(bytes[at], bytes[at + 8]), data.locate(at));
                grid.features.push(self.with_exits(way.with_fact("from", side.name()), side));
            }
        }
        Some(grid)
    }

    /// Adds where the party comes out on that side.
    fn with_exits(&self, mut way: Feature, side: map::Side) -> Feature {
        for &(room, level_number, square) in self.doors {
            let Some(next) = level().neighbour(square, side) else { continue };
            let dungeon = if room == ALTAR_ROOM && self.dungeon.number != ABYSS {
                // Its column tells which of the three it is.
                let altar = usize::from(square.x >= 3) + usize::from(square.x > 3);
                let place = self.exits.and_then(|it| it.byte(4 * altar + side as usize));
                place.and_then(|it| usize::from(it).checked_sub(FIRST_DUNGEON + 1))
            } else {
                let is_open = self.dungeon.cell(level_number, next) != dungeons::WALL;
                is_open.then_some(self.dungeon.number)
            };
            if let Some(dungeon) = dungeon.filter(|&it| it <= ABYSS) {
                way = way.leading_to(self.release.level_id(dungeon, level_number), Some(next));
            }
        }
        way
    }
}
