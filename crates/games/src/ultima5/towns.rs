//! The floors of the towns, dwellings, castles and keeps. A side has 16 floors for its 8 places.

use winesap_research::map::{Feature, Kind, Map, Shape, Square};
use winesap_research::source::Data;

use super::places::{BELOW, WRECK};
use super::sides::Side;
use super::tiles::{LADDER_DOWN, LADDER_UP, in_chunks, is_damaged};
use super::{Reading, people};

const FIRST_BLOCK: usize = 0xF8;
const SIDE: usize = 32;
const FLOORS: usize = 16;
/// Where the party comes in.
pub(super) const START: Square = Square { x: 15, y: 30 };
const GRATE: u8 = 0x86;
const TRAPDOOR: u8 = 0x8C;

pub(super) fn add(game: &mut Reading, side: Side) -> Option<()> {
    let tracks = game.sides.tracks(side)?;
    let first_place = 1 + 8 * Side::TOWNS.iter().position(|&it| it == side)?;
    let floors = (0..FLOORS).map(|it| tracks.read(FIRST_BLOCK + 2 * it, SIDE * SIDE));
    let floors: Vec<Data> = floors.collect::<Option<_>>()?;
    let numbers = game.sides.program("MAIN.TWN")?.list("A6 0A BD LL HH 38 E9 01 29 0F")?;
    let grounds = numbers.bytes.get(first_place..first_place + 8)?;
    let grounds: Vec<usize> = grounds.iter().map(|it| (it.wrapping_sub(1) & 15).into()).collect();
    if !grounds.is_sorted_by(|a, b| a < b) {
        return None;
    }
    // The floor before a ground floor is its basement if a ladder leads down.
    let lowest = |index: usize| {
        let Some(&ground) = grounds.get(index) else { return FLOORS };
        let is_free = ground > 0 && !grounds.contains(&(ground - 1));
        ground - usize::from(is_free && floors[ground].bytes.contains(&LADDER_DOWN))
    };
    for (index, &ground) in grounds.iter().enumerate() {
        let own = &floors[lowest(index)..lowest(index + 1)];
        let place = (first_place + index) as u8;
        let first_floor = if lowest(index) < ground { BELOW } else { 0 };
        for (index, data) in own.iter().enumerate() {
            let floor = first_floor.wrapping_add(index as u8);
            if is_damaged(&data.bytes) {
                let id = game.places.floor_id(place, floor);
                game.atlas.gaps.push(format!("The map {id} is damaged, and is left out."));
            } else {
                game.atlas.maps.push(map(game, place, floor, own, index));
            }
        }
    }
    people::add(game, &tracks, first_place as u8)
}

/// `floors` are those of the place from the lowest up, and `index` is this one's among them.
fn map(game: &Reading, place: u8, floor: u8, floors: &[Data], index: usize) -> Map {
    let data = &floors[index];
    let mut grid = game.tiles.grid(data, SIDE, in_chunks(SIDE));
    for square in grid.squares() {
        let offset = in_chunks(SIDE)(square);
        let tile_of = |step: i8| floors.get(index.wrapping_add_signed(step.into()))?.byte(offset);
        let is_stairs = |step: i8| matches!(tile_of(step), Some(0xC4..=0xC7));
        let tile = data.bytes[offset];
        let ways = [
            (Kind::STAIRS_UP, 1, tile == LADDER_UP || is_stairs(0) && is_stairs(1)),
            (
                Kind::STAIRS_DOWN,
                -1,
                matches!(tile, LADDER_DOWN | GRATE) || is_stairs(0) && is_stairs(-1),
            ),
            (Kind::PIT.called("trapdoor", "X"), -1, tile == TRAPDOOR),
        ];
        for (kind, step, _) in ways.into_iter().filter(|it| it.2) {
            let target = tile_of(step).map(|_| floor.wrapping_add_signed(step));
            grid.features.push(
                target
                    .into_iter()
                    .fold(Feature::new(kind, square, data.locate(offset)), |way, floor| {
                        way.leading_to(game.places.floor_id(place, floor), Some(square))
                    }),
            );
        }
    }
    if floor == 0 {
        let world = game.places.floor_id(0, if place == WRECK { BELOW } else { 0 });
        let exit = Feature::new(Kind::EXIT, START, data.locate(in_chunks(SIDE)(START)));
        grid.features.push(exit.leading_to(world, game.places.entrance(place)));
    }
    let name = match (game.places.name(place), floor) {
        (name, 0) => name,
        (name, BELOW) => format!("{name}, basement"),
        (name, _) => format!("{name}, floor {}", floor + 1),
    };
    let id = game.places.floor_id(place, floor);
    let mut map = Map::new(id, name, data.locate(0), Shape::Grid(grid));
    map.fact("place_and_floor", u16::from_be_bytes([place, floor]));
    map
}
