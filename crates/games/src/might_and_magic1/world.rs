//! The areas as maps: their names, their neighbours, and what is on their squares.

use std::collections::BTreeSet;

use winesap_research::map::{Atlas, Fault, Feature, Finding, Kind, Map, Shape, Side, Square};
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};
use winesap_research::{Layout, Link};

use super::area::{self, Area, CODE, FLAGS, HEADER, Setting};
use super::events::{Events, NOT_FOLLOWED};
use super::pictures::wall_set_id;
use super::sides::{INN, MESSAGES, PAGE, Sector, Sides, TOWN};
use super::text;

/// Their rows in the table of spells.
const PORTAL: usize = 41;
const FLIGHT: usize = 64;
const MONSTERS_PER_LEVEL: usize = 16;
const SQUARE_FLAGS: [(u8, Kind); 3] = [
    (0x20, Kind::DARK),
    (0x08, Kind::ENCOUNTER.called("no resting", ",")),
    (0x02, Kind::ANTI_MAGIC),
];

/// An area with the names that the atlas gives it.
pub(super) struct Place<'a> {
    pub(super) area: &'a Area,
    pub(super) id: String,
    pub(super) name: String,
}

/// Adds the maps and the table of their headers, and gives the pictures that their events show.
pub(super) fn add(atlas: &mut Atlas, sides: &Sides, layout: &Layout) -> BTreeSet<Vec<Sector>> {
    let mut areas: Vec<&Area> = sides.areas().collect();
    areas.sort_by_key(|it| (it.setting(), it.number()));
    let town = sides.program(TOWN);
    let mut events: Vec<Events<'_>> =
        areas.iter().map(|area| Events::of(area, town.as_ref())).collect();
    let places = places(&areas, &mut events, sides);
    let mut scenes = BTreeSet::new();
    for (place, events) in places.iter().zip(&mut events) {
        let mut map = map(place, &places);
        events.add_to(&mut map, &places, atlas);
        scenes.extend(events.scenes());
        // One event of the real game follows a pointer that it has forgotten to set.
        let lost = map.findings.iter().filter(|it| it.detail == NOT_FOLLOWED).count();
        if lost > 1 {
            atlas.gaps.push(format!("The code of {} is damaged or of a version that is not known, so some events are cut short.", map.name));
        }
        atlas.maps.push(map);
    }
    let header =
        |it: &Place<'_>| it.area.program.at(HEADER.into())?.slice(0..(CODE - HEADER).into());
    let headers: Vec<Data> = places.iter().filter_map(header).collect();
    if let Some(mut table) =
        layout.table("areas", &Data::joined(&headers)).filter(|_| !places.is_empty())
    {
        table.fill(|row| {
            let Some(Place { area, id, name }) = places.get(row.number()) else { return };
            let walls: Cell =
                area.wall_sets().into_iter().map(|it| Link::picture(wall_set_id(it))).collect();
            row.set("name", name.as_str()).set("map", Link::map(id, None)).set("walls", walls);
        });
        atlas.tables.push(table);
    }
    atlas.tables.extend(landings(sides, &places).filter(|it| !it.rows.is_empty()));
    scenes
}

/// Side A has lists of tracks, sectors, east and north: for five towns, and then for twenty sectors.
fn landings(sides: &Sides, places: &[Place<'_>]) -> Option<Table> {
    let data = sides.program(MESSAGES)?.data;
    let mut table = Table::new("landings", "Where the two spells for travel take the party.");
    for (side, start, count, spell) in [(1, 0, 5, PORTAL), (2, 20, 20, FLIGHT)] {
        for index in 0..count {
            let [track, sector, x, y] =
                [0, 1, 2, 3].map(|list| data.bytes[start + list * count + index]);
            let Some(place) =
                places.iter().find(|it| it.area.last == Sector::new(side, track, sector))
            else {
                continue;
            };
            let answer = match spell {
                PORTAL => (index + 1).to_string(),
                _ => format!("{}{}", char::from(b'A' + index as u8 % 5), index / 5 + 1),
            };
            table
                .add(table.rows.len() + 1, data.locate(start + index))
                .set("spell", Link::row("spells", spell))
                .set("answer", answer)
                .set("place", Link::map(&place.id, Some(Square { x: x.into(), y: y.into() })));
        }
    }
    Some(table)
}

/// The game names its towns at their inns, and its castles at their gates.
fn places<'a>(areas: &[&'a Area], events: &mut [Events<'_>], sides: &Sides) -> Vec<Place<'a>> {
    let towns = sides.program(INN).map(|it| text::town_names(&it)).unwrap_or_default();
    let mut places: Vec<Place<'a>> = Vec::new();
    for &area in areas {
        let (number, (outdoors, square)) = (area.number(), area.surface());
        let spot = format!("{} {}N {}E", area.sector(), square.y, square.x);
        let (id, name) = match (area.setting(), area.depth()) {
            (Setting::Town, _) => {
                let name = towns.get(usize::from(number).wrapping_sub(1)).cloned();
                (format!("town{number}"), name.unwrap_or(format!("Town {number}")))
            }
            (Setting::Outdoors, _) => {
                (area.sector().replace('-', "").to_lowercase(), format!("Sector {}", area.sector()))
            }
            (Setting::Castle, _) => {
                let gate = areas
                    .iter()
                    .position(|it| it.last == outdoors)
                    .and_then(|it| events[it].first_message(square));
                let name = gate.and_then(|it| Some(it.split([',', '!', '\n']).next()?.to_owned()));
                (format!("castle{number}"), name.unwrap_or(format!("Castle at {spot}")))
            }
            (Setting::Dungeon, None) => {
                (format!("dungeon{number}"), format!("Unknown place {number}"))
            }
            (Setting::Dungeon, Some(depth)) => {
                let is_above = |it: &&Place<'_>| {
                    matches!(it.area.setting(), Setting::Town | Setting::Castle)
                        && it.area.surface() == area.surface()
                };
                let above = places.iter().find(is_above).map_or(spot, |it| it.name.clone());
                (format!("dungeon{number}"), format!("Under {above}, level {depth}"))
            }
        };
        let is_taken = places.iter().any(|it| it.id == id);
        places.push(Place {
            area,
            id: if is_taken { format!("{id}-{}", places.len()) } else { id },
            name,
        });
    }
    places
}

fn map(Place { area, id, name }: &Place<'_>, places: &[Place<'_>]) -> Map {
    let locate = |address: u16, offset: usize| {
        area.program.data.locate(usize::from(address - area::WALLS) + offset)
    };
    let mut grid = area.grid();
    for (index, flags) in (0..=255).zip(area.flags) {
        for side in Side::ALL.into_iter().filter(|&side| area.has_stream(area::square(index), side))
        {
            let stream = Feature::new(
                Kind::FOUNTAIN.called("water", "~"),
                area::square(index),
                locate(area::WALLS, index.into()),
            );
            grid.features.push(stream.with_fact("side", side.name()));
        }
        let kinds = SQUARE_FLAGS.into_iter().filter(|it| flags & it.0 != 0);
        grid.features.extend(
            kinds.map(|it| Feature::new(it.1, area::square(index), locate(FLAGS, index.into()))),
        );
    }
    for side in Side::ALL.into_iter().filter(|&side| area.beyond(side) != area.last) {
        let Some(next) = places.iter().find(|it| it.area.last == area.beyond(side)) else {
            continue;
        };
        let on_edge = |edge: Side, along: usize| match edge {
            Side::North | Side::South => {
                Square { x: along, y: if edge == Side::North { 15 } else { 0 } }
            }
            _ => Square { x: if edge == Side::East { 15 } else { 0 }, y: along },
        };
        let open: Vec<usize> =
            (0..16).filter(|&it| !area.is_blocked(on_edge(side, it), side)).collect();
        // One mark for each stretch of the edge that can be crossed.
        for middle in open.chunk_by(|a, b| a + 1 == *b).map(|it| it[it.len() / 2]) {
            let way = Feature::new(
                Kind::EXIT.called("way to the next sector", ">"),
                on_edge(side, middle),
                locate(HEADER, 8 + 3 * side as usize),
            );
            let arrival = on_edge(Side::ALL[(side as usize + 2) % 4], middle);
            grid.features
                .push(way.with_fact("facing", side.name()).leading_to(&next.id, Some(arrival)));
        }
    }
    let mut map = Map::new(id, name, locate(area::WALLS, 0), Shape::Grid(grid));
    map.fact("number", area.number());
    map.fact("side", area.last.letter().to_string());
    let firsts = area.monster_levels().map(|level| usize::from(level - 1) * MONSTERS_PER_LEVEL + 1);
    map.links = firsts
        .flat_map(|first| first..first + MONSTERS_PER_LEVEL)
        .map(|it| Link::row("monsters", it))
        .collect();
    let special = area.special_squares();
    for (index, at) in listed_squares(area).into_iter().filter(|it| !special.contains(&it.0)) {
        let detail = "the area lists an event for a square that is not marked as special";
        map.findings.push(Finding::new(
            Fault::EntryWithoutFlag,
            Some(area::square(index)),
            detail,
            area.program.data.locate(at),
        ));
    }
    map
}

/// The squares that the area's code looks for, each with its offset.
fn listed_squares(area: &Area) -> Vec<(u8, usize)> {
    let program = &area.program;
    let Some([list, count]) = program.operands("A5 82 A2 00 DD ?? ?? F0 ?? E8 EC", [5, 11]) else {
        return Vec::new();
    };
    let addresses = (list..)
        .take(program.byte(count).unwrap_or(0).into())
        .filter(|&it| it >= program.start + 2 * PAGE);
    addresses.filter_map(|it| Some((program.byte(it)?, it - program.start))).collect()
}
