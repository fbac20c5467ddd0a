//! The 60 maps.

use std::collections::HashSet;

use winesap_research::Link;
use winesap_research::map::{
    Atlas, Fault, Feature, Finding, FirstRow, Grid, Kind, Leftover, Map, Shape, Side, Square, Wall,
};
use winesap_research::text::Passage;

use super::area::{self, Area, EVENT, FLAGS, MAPS, SIZE, TOWNS};
use super::outdoors::{stops_outdoors, tile, world};
use super::script::{Bank, SharedBanks};
use super::sides::{PARTY_MENU, Sides};
use super::{events, pictures, text};

const SQUARE_FLAGS: [(u8, Kind); 3] = [
    (0x20, Kind::DARK),
    (0x02, Kind::ANTI_MAGIC),
    (0x08, Kind::ENCOUNTER.called("no resting", ",")),
];
/// Of the two faces of a map's walls. Noise has about a quarter.
const LEAST_AGREEMENT: f32 = 0.4;

pub(super) fn add(sides: &Sides, atlas: &mut Atlas) {
    let read = |number| {
        let what = format!("the map {}", area::id(number));
        sides.expect(Area::side(number), &what, Area::read(sides, number), &mut atlas.gaps)
    };
    let areas: Vec<Area> = (0..MAPS).filter_map(read).collect();
    let banks = SharedBanks::read(sides, &mut atlas.gaps);
    let towns = town_names(sides);
    let mut whole = Vec::new();
    for area in &areas {
        let map = map(area, &areas, &towns, atlas);
        if map.grid().is_some_and(|it| !it.walls.is_empty() && it.agreement() < LEAST_AGREEMENT) {
            atlas.gaps.push(format!("The walls of {} are damaged, so it is left out.", map.id));
        } else {
            atlas.maps.push(map);
            whole.push(area);
        }
    }
    // Events come second, since they name the maps that they lead to.
    for (index, area) in whole.into_iter().enumerate() {
        let mut map = atlas.maps[index].clone();
        if add_events(area, &banks, atlas, &mut map).is_none() {
            atlas.gaps.push(format!("Events of {} are damaged, and are left out.", map.id));
        }
        atlas.maps[index] = map;
    }
    let shown = shown_text(&atlas.maps);
    let others = banks.messages().filter(|(text, _)| !shown.contains(text));
    atlas.passages.extend(others.map(|(text, at)| Passage::new("other events", text, at)));
    atlas.maps.extend(world(&areas, atlas));
}

fn shown_text(maps: &[Map]) -> HashSet<String> {
    let features = maps.iter().filter_map(Map::grid).flat_map(|grid| &grid.features);
    features.flat_map(|it| it.steps.iter()).filter_map(|step| step.text.clone()).collect()
}

/// The menu of the inns has them as `(1-Name)`.
fn town_names(sides: &Sides) -> Vec<String> {
    let menu = sides
        .program(PARTY_MENU)
        .and_then(|it| it.data.starting_at(it.data.find("00 28 31 2D")? + 1));
    let name = |entry: String| Some(entry.get(3..)?.strip_suffix(')')?.to_owned());
    menu.iter().flat_map(text::strings).take(TOWNS.into()).map_while(|it| name(it.0)).collect()
}

/// Only the towns have names on the disks.
fn name(area: &Area, towns: &[String]) -> String {
    let (number, kind) = (area.number, area::kind_of(area.number));
    let title = kind[..1].to_uppercase() + &kind[1..];
    let (entrance, level) = (area::square(area.header[0x16]), area.header[0x17]);
    let town = |number: u8| towns.get(usize::from(number));
    match (kind, area.label()) {
        ("town", _) if town(number).is_some() => towns[usize::from(number)].clone(),
        ("cave", _) if town(number - 17).is_some() => {
            format!("Cave below {}", towns[usize::from(number - 17)])
        }
        ("plane", _) => format!("Plane of {}", tile(area.tile(Square { x: 0, y: 0 })).name),
        ("area", Some(label)) => format!("Area {label}"),
        (_, Some(label)) => {
            let level = if level > 1 { format!(", level {level}") } else { String::new() };
            format!("{title} in {label} at {},{}{level}", entrance.x, entrance.y)
        }
        (_, None) => format!("{title} {number}"),
    }
}

fn grid(area: &Area, areas: &[Area], atlas: &Atlas) -> Grid {
    let (grid, is_outdoors) =
        (Grid::new(SIZE, SIZE, FirstRow::South), area::is_outdoors(area.number));
    let mut grid = if is_outdoors {
        let art = |tile| pictures::tile(atlas, Area::side(area.number), tile);
        grid.with_tiles(|it| area.tile(it), tile).with_art(art)
    } else {
        let wraps = Side::ALL.iter().all(|&side| area.neighbour(side) == area.number);
        grid.with_walls(wraps, |square, side| area.wall(square, side))
    };
    let is_barred = |&(square, side): &(Square, Side)| {
        area.is_closed(square, side)
            && if is_outdoors {
                stops_outdoors(area, areas, &grid, square, side)
            } else {
                area.wall(square, side) != Wall::Solid
            }
    };
    grid.barred =
        grid.squares().flat_map(|it| Side::ALL.map(|side| (it, side))).filter(is_barred).collect();
    grid
}

fn on_square(area: &Area, kind: Kind, square: Square) -> Feature {
    Feature::new(kind, square, area.data.locate(FLAGS + square.y * SIZE + square.x))
}

fn map(area: &Area, areas: &[Area], towns: &[String], atlas: &Atlas) -> Map {
    let (mut grid, header) = (grid(area, areas, atlas), area.header);
    let mut everywhere = Vec::new();
    for (bit, kind) in SQUARE_FLAGS {
        let squares: Vec<_> = grid.squares().filter(|&it| area.flags(it) & bit != 0).collect();
        if squares.len() == SIZE * SIZE || kind == Kind::DARK && header[0x1A] >= 0x80 {
            everywhere.push(kind.name.to_string());
        } else {
            grid.features.extend(squares.into_iter().map(|it| on_square(area, kind.clone(), it)));
        }
    }
    let (id, at) = (area::id(area.number), area.data.locate(0));
    let mut map = Map::new(id, name(area, towns), at, Shape::Grid(grid));
    map.fact("number", area.number);
    if !everywhere.is_empty() {
        map.fact("everywhere", everywhere);
    }
    for side in Side::ALL.into_iter().filter(|&side| area.neighbour(side) != area.number) {
        map.fact(side.name(), area::id(area.neighbour(side)));
        map.links.push(Link::map(area::id(area.neighbour(side)), None));
    }
    let numbers = [
        ("era", 0x0F),
        ("steps_per_encounter", 0x09),
        ("flee_percent", 0x0D),
        ("bribe_percent", 0x11),
        ("door_strength", 0x12),
        ("door_trap_percent", 0x13),
    ];
    numbers.into_iter().for_each(|(name, at)| map.fact(name, header[at]));
    let refuge = area::square(header[0x0E]);
    map.fact("flees_to", format!("{},{}", refuge.x, refuge.y));
    // Monsters come in tiers of 16.
    let [most, least] =
        [header[0x0B], header[0x0C]].map(|tier| 16 * usize::from(tier.clamp(1, 16)));
    map.fact("wandering_monsters", format!("{} to {}", least - 16, most.max(least) - 1));
    map.links.extend((least - 16..most.max(least)).map(|it| Link::row("monsters", it)));
    map.links.retain(|link| match link {
        Link::Map(to) => areas.iter().any(|it| area::id(it.number) == to.map),
        row => atlas.has(row),
    });
    map.fact("raw_header", header.map(|byte| format!("{byte:02X}")).join(" "));
    map
}

/// Gives nothing if some are damaged.
fn add_events(area: &Area, banks: &SharedBanks, atlas: &Atlas, map: &mut Map) -> Option<()> {
    let (triggers, scripts) = area.events()?;
    let (bank, mut is_whole) = (Bank::read(scripts)?, true);
    let (mut features, mut listed) = (Vec::new(), HashSet::new());
    for trigger in &triggers {
        let at = area.data.locate(trigger.offset);
        let mut find = |fault| {
            let detail = format!("script {}", trigger.script);
            map.findings.push(Finding::new(fault, Some(trigger.square), detail, at.clone()));
        };
        if !listed.insert(trigger.square) {
            find(Fault::SharedSquare);
        } else if area.flags(trigger.square) & EVENT == 0 {
            find(Fault::EntryWithoutFlag);
        } else if let Some(script) = bank.script(trigger.script) {
            features.push(events::feature(area, trigger, script, banks, atlas));
        } else {
            find(Fault::OutOfRange);
            features.push(Feature::new(Kind::UNLISTED, trigger.square, at));
            is_whole = false;
        }
    }
    let grid = map.grid_mut()?;
    // A flag with no entry starts a fight with random monsters.
    let bare = grid.squares().filter(|it| area.flags(*it) & EVENT != 0 && !listed.contains(it));
    grid.features.extend(bare.map(|it| on_square(area, Kind::ENCOUNTER, it)).chain(features));
    let shown = shown_text(std::slice::from_ref(map));
    let unused = bank.messages().filter(|(text, _)| !shown.contains(text));
    map.leftovers.extend(unused.map(|(text, at)| Leftover { text, at }));
    is_whole.then_some(())
}
