//! The city: a grid of buildings, and one of the numbers of streets. Both start in the north.

use winesap_research::map::{
    Atlas, Feature, FirstRow, Grid, Kind, Map, Shape, Square, Target, Terrain,
};
use winesap_research::source::Data;

pub(super) const ID: &str = "city";
pub(super) const SIDE: usize = 30;
const AREA: usize = SIDE * SIDE;
/// From the buildings to the streets, in the C64's memory.
const STREETS_AFTER: usize = 0x400;
pub(super) const LAST_STREET: u8 = 0x13;
const PLAZA: u8 = 0xFF;

const GUILD: u8 = 1;
const GUILD_SQUARE: Square = Square { x: 24, y: 15 };

/// By the high five bits. The low three choose the picture of the front.
fn building(kind: u8) -> Option<Kind> {
    let (like, name, sign) = match kind {
        GUILD => (Kind::TOWN, "guild", "G"),
        2 => (Kind::FOUNTAIN, "tavern", "T"),
        3 => (Kind::CHEST, "shop", "$"),
        4 => (Kind::SHRINE, "temple", "+"),
        5 => (Kind::EVENT, "review board", "R"),
        12 => (Kind::PERSON, "statue", "@"),
        13 => (Kind::ROOM, "iron gate", "I"),
        14 => (Kind::ORB, "temple of the Mad God", "M"),
        15 => (Kind::PORTAL_UP, "sewer exit", "()"),
        16 => (Kind::MESSAGE, "credits", "?"),
        17 => (Kind::REGENERATION, "Roscoe's", "E"),
        18 => (Kind::CASTLE, "Kylearan's tower", "K"),
        19 => (Kind::CASTLE, "castle", "C"),
        20 => (Kind::CASTLE, "Mangar's tower", "W"),
        21 => (Kind::PLACE, "city gate", "X"),
        _ => return None,
    };
    Some(like.called(name, sign))
}

/// The game's number for a feature that is a building.
pub(super) fn kind_of(feature: &Feature) -> Option<u8> {
    (0..32).find(|&kind| building(kind).as_ref() == Some(&feature.kind))
}

fn index(square: Square) -> usize {
    (SIDE - 1 - square.y) * SIDE + square.x
}

/// Mostly streets and houses, with the one guild in its place.
pub(super) fn is_at(bytes: &[u8], start: usize) -> bool {
    let Some(plan) = bytes.get(start..start + AREA) else { return false };
    let count = |wanted: fn(u8) -> bool| plan.iter().filter(|&&byte| wanted(byte)).count();
    plan[index(GUILD_SQUARE)] >> 3 == GUILD
        && plan.iter().all(|&byte| byte & 7 <= 4 && (byte < 8 || building(byte >> 3).is_some()))
        && count(|byte| byte >> 3 == GUILD) == 1
        && (10..AREA / 4).contains(&count(|byte| byte >= 8))
        && (AREA / 4..AREA * 3 / 4).contains(&count(|byte| byte == 0))
}

/// Anywhere in a file or in memory.
pub(super) fn find(data: &Data) -> Option<Map> {
    let guilds = data.bytes.iter().skip(index(GUILD_SQUARE)).enumerate();
    let mut starts = guilds.filter(|&(_, byte)| byte >> 3 == GUILD).map(|(start, _)| start);
    let start = starts.find(|&start| is_at(&data.bytes, start))?;
    Some(decode(data, start, Some((data, start + STREETS_AFTER))))
}

/// `streets` may be where the second grid is.
pub(super) fn decode(plan: &Data, start: usize, streets: Option<(&Data, usize)>) -> Map {
    const STREET: u8 = 0;
    const HOUSE: u8 = 0x40;
    const OTHER_BUILDING: u8 = 0x41;
    const STRAY: u8 = 0x42;

    let byte = |square| plan.bytes[start + index(square)];
    let is_street = |number: u8| number <= LAST_STREET || number == PLAZA;
    let streets = streets.and_then(|(data, at)| data.bytes.get(at..at + AREA)).filter(|streets| {
        let on_streets =
            || streets.iter().zip(&plan.bytes[start..]).filter(|(_, plan)| **plan == 0);
        // The Apple II's disk has a few stray numbers.
        on_streets().filter(|&(&number, _)| !is_street(number)).count() <= AREA / 100
    });
    // One number for each square: its street's, or one of three that no street has.
    let number = |square| match byte(square) {
        0 => match streets.map(|streets| streets[index(square)]) {
            Some(number) if is_street(number) => number,
            Some(_) => STRAY,
            None => STREET,
        },
        1..8 => HOUSE,
        _ => OTHER_BUILDING,
    };
    let mut grid =
        Grid::new(SIDE, SIDE, FirstRow::South).with_tiles(number, |number| match number {
            HOUSE => Terrain::HOUSE.called("house"),
            OTHER_BUILDING => Terrain::BUILDING.called("building"),
            PLAZA => Terrain::PAVING.called("plaza"),
            _ if streets.is_some() && number != STRAY => {
                Terrain::FLOOR.called(format!("street {number}"))
            }
            _ => Terrain::FLOOR.called("street"),
        });
    for square in grid.squares() {
        let feature = |kind| Feature::new(kind, square, plan.locate(start + index(square)));
        grid.features.extend(building(byte(square) >> 3).map(feature));
    }
    Map::new(ID, "The city", plan.locate(start), Shape::Grid(grid))
}

/// Only the dungeons know where their entrances are.
pub(super) fn link_entrances(atlas: &mut Atlas) {
    let mut entrances = Vec::new();
    for (map, grid) in atlas.maps.iter().filter_map(|map| Some((map, map.grid()?))) {
        for stairs in &grid.features {
            let outside = stairs.targets.iter().filter(|target| target.map == ID);
            let inside = Target { map: map.id.clone(), square: Some(stairs.square) };
            entrances.extend(
                outside.filter_map(|it| Some((it.square?, inside.clone(), stairs.at.clone()))),
            );
        }
    }
    let city = atlas.maps.iter_mut().find(|map| map.id == ID).and_then(Map::grid_mut);
    city.into_iter().for_each(|city| {
        city.features.extend(entrances.drain(..).map(|(square, inside, at)| {
            Feature::new(Kind::DUNGEON.called("entrance", "D"), square, at)
                .leading_to(inside.map, inside.square)
        }));
    });
}
