//! The grounds that fights take place on.

use winesap_research::map::{Feature, Kind, Map, Shape, Square};

use super::places::Places;
use super::tiles::square;

pub(super) const SIDE: usize = 11;
const SIZE: usize = 0xA8;
/// Where a list of x starts, and its length. The list of y follows it.
const STARTS: [(Kind, usize, usize); 2] = [
    (Kind::FOE.called("monster's start", "M"), 0x80, 8),
    (Kind::PERSON.called("member's start", "@"), 0xA0, 4),
];
const ARENAS: [(char, &str); 9] = [
    ('G', "on grass"),
    ('B', "in brush"),
    ('F', "in a forest"),
    ('C', "on a floor, or in a dungeon"),
    ('M', "on the shore, against sea monsters"),
    ('A', "on the shore, against a ship"),
    ('Q', "on board, against sea monsters"),
    ('R', "on board, against the shore"),
    ('S', "on board, against a ship"),
];

pub(super) fn is_tile(byte: u8) -> bool {
    byte.is_multiple_of(2) && byte < 0x80
}

pub(super) fn maps(places: &Places<'_>) -> Vec<Map> {
    ARENAS.into_iter().filter_map(|(letter, ground)| map(places, letter, ground)).collect()
}

fn map(places: &Places<'_>, letter: char, ground: &str) -> Option<Map> {
    let name = format!("CON{letter}");
    let data = places.disks.needed(&name, SIZE)?;
    places.squares(&name, SIDE * SIDE, is_tile)?;
    let mut grid = places.grid(SIDE, |Square { x, y }| data.bytes[y * SIDE + x] / 2 % 64);
    for (kind, start, count) in STARTS {
        for at in start..start + count {
            let square = square(data.bytes[at], data.bytes[at + count]);
            let feature = Feature::new(kind.clone(), square, data.locate(at));
            if grid.contains(square) {
                grid.features.push(feature.with_fact("number", at - start + 1));
            } else {
                places.disks.gap(&format!("The file {name} has a start outside its arena."));
            }
        }
    }
    let id = format!("arena-{}", letter.to_ascii_lowercase());
    Some(Map::new(id, format!("A fight {ground}"), data.locate(0), Shape::Grid(grid)))
}
