//! What the numbers of Ultima IV's tiles and dungeon cells mean.

use std::ops::Range;

use winesap_research::map::{Kind, Terrain, Tile};

/// The picture that has them all.
pub(super) const SHEET: &str = "tiles";

pub(super) const BALLOON: u8 = 0x18;
pub(super) const LADDER_UP: u8 = 0x1B;
pub(super) const LADDER_DOWN: u8 = 0x1C;
pub(super) const CHEST: u8 = 0x3C;
pub(super) const MOONGATE: u8 = 0x43;
pub(super) const MERCHANT: u8 = 0x52;
pub(super) const KING: u8 = 0x5E;
/// Letters and bare boards. One can talk across them to a merchant.
pub(super) const SIGNS: Range<u8> = 0x60..0x7E;
/// Those from here on are monsters.
pub(super) const MONSTERS: u8 = 0x80;

pub(super) fn tile(number: u8) -> Tile {
    let (terrain, name) = match number {
        0x00 => (Terrain::DEEP_WATER, "deep water"),
        0x01 => (Terrain::WATER, "water"),
        0x02 => (Terrain::SHALLOWS, "shallows"),
        0x03 => (Terrain::SWAMP, "swamp"),
        0x04 => (Terrain::GRASS, "grass"),
        0x05 => (Terrain::BRUSH, "brush"),
        0x06 => (Terrain::FOREST, "forest"),
        0x07 => (Terrain::HILLS, "hills"),
        0x08 => (Terrain::MOUNTAINS, "mountains"),
        0x09..=0x0F | 0x1D | 0x1E => (Terrain::BUILDING, "building"),
        0x10..=0x13 => (Terrain::THING, "ship"),
        0x14 | 0x15 => (Terrain::THING, "horse"),
        0x16 => (Terrain::PAVING, "stone floor"),
        0x17 | 0x19 | 0x1A | 0x3F => (Terrain::BRIDGE, "bridge or planks"),
        BALLOON => (Terrain::THING, "balloon"),
        LADDER_UP => (Terrain::PATH, "ladder up"),
        LADDER_DOWN => (Terrain::PATH, "ladder down"),
        0x1F..=0x2F | 0x50..=0x5F => (Terrain::THING, "person"),
        CHEST => (Terrain::PATH, "chest"),
        0x3E => (Terrain::PATH, "brick floor"),
        0x30 => (Terrain::ROCK, "column"),
        0x31..=0x35 | 0x48 => (Terrain::ROCK, "white stone"),
        0x36 => (Terrain::THING, "ship's wheel"),
        0x37 | 0x39 => (Terrain::ROCK, "rock"),
        0x38 => (Terrain::THING, "someone lying down"),
        0x3A => (Terrain::LOCKED_DOOR, "locked door"),
        0x3B => (Terrain::DOOR, "door"),
        0x3D => (Terrain::THING, "ankh"),
        0x40..=MOONGATE => (Terrain::FIELD, "moongate"),
        0x44 => (Terrain::FIELD, "poison field"),
        0x45 => (Terrain::FIELD, "lightning field"),
        0x46 => (Terrain::FIELD, "fire field"),
        0x47 => (Terrain::FIELD, "sleep field"),
        0x49 => (Terrain::SECRET_DOOR, "secret door"),
        0x4A => (Terrain::THING, "altar"),
        0x4B => (Terrain::THING, "fire"),
        0x4C => (Terrain::LAVA, "lava"),
        0x4D => (Terrain::THING, "missile"),
        0x4E => (Terrain::THING, "magic bolt"),
        0x4F => (Terrain::THING, "fireball"),
        0x60..=0x79 => (Terrain::letter(char::from(number - 0x60 + b'A')), "sign"),
        0x7A..=0x7D => (Terrain::letter(' '), "sign"),
        0x7E => (Terrain::FLOOR, "void"),
        0x7F => (Terrain::WALL, "wall"),
        _ => return Terrain::THING.called(format!("tile ${number:02X}")),
    };
    terrain.called(name)
}

/// The tiles of the world that can be entered.
pub(super) fn place(number: u8) -> Option<Kind> {
    match number {
        0x09 => Some(Kind::DUNGEON),
        0x0A | 0x0C | 0x1D => Some(Kind::TOWN),
        0x0B | 0x0E => Some(Kind::CASTLE),
        0x1E => Some(Kind::SHRINE),
        _ => None,
    }
}

/// The high half of a cell is its kind.
pub(super) fn cell(number: u8) -> Tile {
    match number >> 4 {
        0xC => Terrain::DOOR.called("door"),
        0xE => Terrain::SECRET_DOOR.called("secret door"),
        0xF => Terrain::WALL.called("wall"),
        _ => Terrain::FLOOR.called("passage"),
    }
}

/// The game shows a level only from within, so a map of it borrows the tiles of the rooms.
pub(super) fn for_cell(number: u8) -> u8 {
    const FLOOR: u8 = 0x16;
    match number >> 4 {
        0x1 | 0x3 => LADDER_UP,
        0x2 => LADDER_DOWN,
        0x4 => CHEST,
        0x7 => 0x4E,
        0x9 => 0x02,
        0xA => 0x44 + (number & 3),
        0xB => 0x4A,
        0xC => 0x3B,
        0xD => 0x3E,
        0xE => 0x49,
        0xF => 0x7F,
        _ => FLOOR,
    }
}

/// What is in a cell, and what its low half says of that.
pub(super) fn in_cell(number: u8) -> Vec<(Kind, Option<String>)> {
    let low = usize::from(number & 15);
    let one_of = |names: &[&str], index: usize| names.get(index).map(|&name| name.to_owned());
    let (kind, detail) = match number >> 4 {
        0x1 => (Kind::STAIRS_UP, None),
        0x2 => (Kind::STAIRS_DOWN, None),
        0x3 => return vec![(Kind::STAIRS_UP, None), (Kind::STAIRS_DOWN, None)],
        0x4 => (Kind::CHEST, None),
        0x5 => (Kind::PORTAL_UP, None),
        0x6 => (Kind::PORTAL_DOWN, None),
        0x7 => (Kind::ORB, None),
        0x8 if low >= 8 => (Kind::PIT, None),
        0x8 => (Kind::TRAP, one_of(&["winds", "falling rocks"], low.min(1))),
        0x9 => (Kind::FOUNTAIN, one_of(&["plain", "heals", "harms", "cures", "poisons"], low)),
        0xA => (Kind::FIELD, one_of(&["poison", "lightning", "fire", "sleep"], low & 3)),
        0xB => (Kind::SHRINE, Some("altar".to_owned())),
        0xD => (Kind::ROOM, None),
        _ => return Vec::new(),
    };
    vec![(kind, detail)]
}
