//! What the numbers of the 64 tiles mean. A map's byte is four times its tile, and an arena's twice.

use std::ops::RangeInclusive;

use winesap_research::map::{Square, Terrain, Tile};

pub(super) const SIDE: usize = 64;
pub(super) const MAP_SIZE: usize = SIDE * SIDE;

pub(super) const DUNGEON: u8 = 5;
pub(super) const TOWN: u8 = 6;
pub(super) const CASTLE: u8 = 7;
pub(super) const CHEST: u8 = 9;
pub(super) const HORSE: u8 = 10;
pub(super) const SHIP: u8 = 11;
pub(super) const WHIRLPOOL: u8 = 12;
pub(super) const CREATURES: RangeInclusive<u8> = 13..=30;
pub(super) const MERCHANT: u8 = 16;
pub(super) const KING: u8 = 19;
pub(super) const PANEL: u8 = 31;
/// A blank, and then the letters. A shop's counter is made of these.
pub(super) const SIGNS: RangeInclusive<u8> = 37..=57;
pub(super) const LETTERS: RangeInclusive<u8> = 38..=57;
/// The letter I.
pub(super) const DOOR: u8 = 46;
pub(super) const SHRINE: u8 = 62;

pub(super) fn square(x: u8, y: u8) -> Square {
    Square { x: x.into(), y: y.into() }
}

pub(super) fn index(Square { x, y }: Square) -> usize {
    y * SIDE + x
}

/// Only a chest has low bits, for the ground under it.
pub(super) fn is_tile(byte: u8) -> bool {
    byte.is_multiple_of(4) || byte / 4 == CHEST
}

pub(super) fn is_map(bytes: &[u8]) -> bool {
    bytes.get(..MAP_SIZE).is_some_and(|bytes| {
        bytes.iter().filter(|&&byte| !is_tile(byte)).count() < MAP_SIZE / 8
            && bytes.iter().any(|&byte| byte != bytes[0])
    })
}

/// On foot. Lava does harm, and a force field needs a mark.
pub(super) fn is_passable(tile: u8) -> bool {
    matches!(tile, 1..=3 | DUNGEON..=SHIP | 32..=34 | SHRINE)
}

pub(super) fn letter(tile: u8) -> Option<char> {
    " ABCDEFGHIUYLMNOPWRST".chars().nth(tile.checked_sub(*SIGNS.start())?.into())
}

pub(super) fn kind(tile: u8) -> Tile {
    if let Some(letter) = letter(tile) {
        return Terrain::letter(letter).called("sign");
    }
    let (terrain, name) = match tile {
        0 => (Terrain::WATER, "water"),
        1 => (Terrain::GRASS, "grass"),
        2 => (Terrain::BRUSH, "brush"),
        3 => (Terrain::FOREST, "forest"),
        4 => (Terrain::MOUNTAINS, "mountains"),
        DUNGEON..=CASTLE | SHRINE => (Terrain::BUILDING, "entrance"),
        8 | CHEST => (Terrain::PATH, "floor"),
        HORSE => (Terrain::THING, "horse"),
        SHIP => (Terrain::THING, "ship"),
        WHIRLPOOL => (Terrain::SHALLOWS, "whirlpool"),
        13..=30 | 63 => (Terrain::THING, "creature"),
        PANEL => (Terrain::THING, "panel"),
        32 => (Terrain::FIELD, "force field"),
        33 => (Terrain::LAVA, "lava"),
        34 => (Terrain::MIST, "moon gate"),
        35 => (Terrain::WALL, "wall"),
        36 => (Terrain::FLOOR, "void"),
        58 | 59 => (Terrain::ROCK, "great snake"),
        _ => (Terrain::THING, "missile"),
    };
    terrain.called(name)
}
