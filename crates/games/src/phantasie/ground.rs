//! The tiles of the overworld. A tile's tens are its terrain. Its ones are the difficulty of its
//! monsters, or from 6 on say that something is there (lines 5070 to 5150).

use std::ops::Range;

use winesap_research::map::{Terrain, Tile};

use super::edition::Edition;
use super::names::Names;

pub(super) const IMPASSABLE: u8 = 100;

/// What stops the party on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Sign,
    /// Phantasie III has a second message in its place.
    Fight,
    /// Nothing happens here. Phantasie I turns a fight into this once it has begun.
    Quiet,
    Dungeon,
    Town,
    Inn,
    /// Phantasie I's. It raises an attribute of each character who has not been in it.
    Pool,
}

pub(super) fn site(edition: Edition, tile: u8) -> Option<Site> {
    Some(match (tile / 10, tile % 10) {
        (_, 6) => Site::Sign,
        (_, 7) => Site::Fight,
        (_, 8) => Site::Quiet,
        (4, 0) => Site::Town,
        (4, 1) => Site::Inn,
        (5, _) => Site::Dungeon,
        (11, _) if edition == Edition::One => Site::Pool,
        _ => return None,
    })
}

/// The monsters that may be met on a tile by chance (lines 5097 to 5150, 6120 and 6200 to 6430).
pub(super) fn wanderers(edition: Edition, tile: u8) -> Range<usize> {
    let first = 12 * usize::from(tile % 10);
    match (tile / 10, edition) {
        _ if site(edition, tile).is_some() || tile % 10 == 9 => 0..0,
        (7, Edition::One) => first + 9..first + 10,
        (7 | 11, _) => first..first + 3,
        (8, Edition::Two | Edition::Three) | (10.., _) => 0..0,
        _ => first..first + 12,
    }
}

/// The words here serve where the disk has no name for a terrain.
pub(super) fn tile(edition: Edition, region: usize, tile: u8, names: &Names<'_>) -> Tile {
    let is_first = edition == Edition::One;
    let is_other_world = match edition {
        Edition::One => region > 16,
        Edition::Two => true,
        Edition::Three => region > 25,
    };
    let (terrain, word) = match tile / 10 {
        0 => (Terrain::GRASS, "grass"),
        1 => (Terrain::FOREST, "forest"),
        2 => (Terrain::HILLS, "hills"),
        3 => (Terrain::MOUNTAINS, "mountains"),
        4 | 5 => (Terrain::BUILDING, "building"),
        6 => (Terrain::PATH, "path"),
        7 if is_other_world => (Terrain::PAVING, "otherworldly ground"),
        7 => (Terrain::BRIDGE, "bridge"),
        // Phantasie I has the pictures of these two the other way round, and neither does harm.
        8 if is_first => (Terrain::SAND, "desert"),
        9 if is_first => (Terrain::ROCK, "wasteland"),
        8 => (Terrain::LAVA, "lava"),
        9 => (Terrain::SAND, "desert"),
        10 if tile == IMPASSABLE => (Terrain::DEEP_WATER, "water"),
        10 => (Terrain::WATER, "water"),
        11 if is_first => (Terrain::SHALLOWS, "pool"),
        11 => (Terrain::MIST, "mist"),
        _ => return Terrain::THING.called("unknown"),
    };
    // Line 5400 names the ground of some regions after the plane that they are on.
    let entry = match (tile / 10, edition, region) {
        (7, Edition::Two, 26) | (7, Edition::Three, 29) => 12,
        (7, Edition::Three, 31) => 13,
        (7, Edition::Three, 41..) => 14,
        (entry, ..) => entry,
    };
    let name = names.terrain(entry).unwrap_or(word.to_owned());
    let detail = match (tile / 10, tile % 10) {
        _ if tile == IMPASSABLE => return terrain.called(format!("{name} (impassable)")),
        _ if site(edition, tile).is_some() => return terrain.called(name),
        // Line 6120 starts this fight once in each outing.
        (7, ones) if is_first => {
            format!("guarded by {}", names.monster_or_number(9 + 12 * usize::from(ones)))
        }
        (8, 0) if !is_first => "harmless".to_owned(),
        (8, _) if !is_first => "burns the party".to_owned(),
        (10, _) => "must be swum".to_owned(),
        (_, ones) => format!("difficulty {ones}"),
    };
    Tile { detail: Some(detail), ..terrain.called(name) }
}
