//! The world. Its file is the saved game too, so a played copy has its own ships and monsters.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind, Map, Shape, Square};

use super::code::Code;
use super::places::{AMBROSIA, Places, WORLD, listed_squares, on_map};
use super::tiles::{self, CASTLE, DUNGEON, MAP_SIZE};
use super::{equipment, monsters, people, town};

const PHASES: u8 = 8;
const WHIRLPOOL_SQUARE: usize = 0xFC;

pub(super) fn map(places: &Places<'_>) -> Option<Map> {
    let disks = places.disks;
    let data = places.squares("SOSA", MAP_SIZE, tiles::is_tile)?;
    let (mut grid, at) = (town::grid(places, &data), |square| data.locate(tiles::index(square)));
    grid.wraps = true;
    for square in grid.squares() {
        let vanishing = places.vanishing.filter(|(it, _)| *it == square);
        let tile = vanishing.map_or(data.bytes[tiles::index(square)] / 4, |(_, tile)| tile);
        let kind = match tile {
            DUNGEON => Kind::DUNGEON,
            tiles::TOWN => Kind::TOWN,
            CASTLE => Kind::CASTLE,
            _ => continue,
        };
        let mut feature = Feature::new(kind, square, at(square));
        // The game looks through its list from the end.
        if let Some(place) = places.all.iter().rfind(|it| it.entrance == Some(square)) {
            let id = if tile == DUNGEON { format!("{}-1", place.id()) } else { place.id() };
            feature = feature.labelled(place.name()).leading_to(id, place.arrival);
        }
        if vanishing.is_some() {
            feature = feature.with_fact("appears", "while both moons are at 0");
            feature.art = places.tiles.get(usize::from(tile)).cloned();
        }
        grid.features.push(feature);
    }
    for (what, read) in [
        ("the moon gates", moon_gates as fn(Code<'_>) -> _),
        ("the buried treasures", buried),
        ("the way past the snake", past_the_snake),
    ] {
        grid.features.extend(disks.in_program(what, read).into_iter().flatten());
    }
    grid.features.extend(disks.in_file("BOOT", "the square where a party starts", |code| {
        let (at, [x, y]) = code.first("A9 xx 85 E3 A9 xx 85 E4")?;
        Some(Feature::new(Kind::PLACE.called("start", "P"), on_map(x, y)?, code.locate(at)))
    }));
    grid.features.extend(disks.file("PRTY").and_then(|party| {
        let square = on_map(party.byte(3)?, party.byte(4)?).filter(|_| party.bytes[1] != 0)?;
        Some(Feature::new(Kind::PERSON.called("saved party", "@"), square, party.locate(3)))
    }));
    grid.features.extend(disks.file("SOSM").and_then(|it| {
        let square = on_map(it.byte(WHIRLPOOL_SQUARE)?, it.byte(WHIRLPOOL_SQUARE + 1)?)?;
        let feature = Feature::new(town::WHIRLPOOL, square, it.locate(WHIRLPOOL_SQUARE));
        Some(feature.with_fact("moves", "drifts").leading_to(AMBROSIA, places.all.last()?.arrival))
    }));
    let mut map = Map::new(WORLD, "The world", data.locate(0), Shape::Grid(grid));
    people::add(disks, &mut map, "SOSM", None);
    let wanderers = disks.program().and_then(monsters::in_the_world).unwrap_or_default();
    map.links = wanderers.iter().map(|it| Link::row(monsters::TABLE, it.tile)).collect();
    Some(map)
}

/// The left moon opens a gate, and the right one, which changes faster, says where it leads.
fn moon_gates(code: Code<'_>) -> Option<Vec<Feature>> {
    let (at, lists) = code.first("A2 07 BD xx xx 85 02 BD xx xx 85 03")?;
    let squares = listed_squares(code, PHASES, lists)?;
    let moon = |&(_, [turns, low, high]): &(usize, [u8; 3])| {
        Some((usize::from(turns), usize::from(code.table([low, high], 1)?.byte(0)? % PHASES)))
    };
    let moons = code.all("CE ?? ?? D0 0E A9 xx 8D ?? ?? AD xx xx 20");
    let ((slow, left), (fast, right)) = (moon(moons.first()?)?, moon(moons.get(1)?)?);
    let (steps, count) = (slow.checked_div(fast)?.min(squares.len()), squares.len());
    let gate = |(phase, &square): (usize, &Square)| {
        let gate = Feature::new(Kind::TELEPORT.called("moon gate", "S"), square, code.locate(at));
        let first = right + steps * (phase + count - left);
        let phases: Vec<usize> = (first..first + steps).map(|it| it % count).collect();
        let gate = gate.with_fact("left_moon", phase).with_fact("right_moon", &phases[..]);
        phases.iter().fold(gate, |gate, &it| gate.leading_to(WORLD, Some(squares[it])))
    };
    Some(squares.iter().enumerate().map(gate).collect())
}

fn buried(code: Code<'_>) -> Option<Vec<Feature>> {
    let found = code.all("C9 xx F0 03 4C ?? ?? A5 01 C9 xx F0 03 4C ?? ?? 20 ?? ?? A0 xx A9 01");
    let treasure = |(at, [x, y, field]): (usize, [u8; 3])| {
        let kind = Kind::OBJECT.called("buried treasure", "$");
        let feature = Feature::new(kind, on_map(x, y)?, code.locate(at));
        Some(feature.linked(equipment::counted_in(field)?))
    };
    found.into_iter().map(treasure).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

fn past_the_snake(code: Code<'_>) -> Option<Vec<Feature>> {
    let (at, [mark, x, south, north]) =
        code.first("29 xx F0 ?? A5 E2 D0 ?? A5 00 C9 xx D0 ?? A5 01 C9 xx F0 ?? C9 xx F0")?;
    let ends = [on_map(x, south)?, on_map(x, north)?];
    let passage = |end: usize| {
        Feature::new(Kind::TELEPORT, ends[end], code.locate(at))
            .with_fact("needs", "a mark, and a word to yell")
            .linked(Link::row(equipment::MARKS, mark.trailing_zeros() as usize))
            .leading_to(WORLD, Some(ends[1 - end]))
    };
    Some(vec![passage(0), passage(1)])
}
