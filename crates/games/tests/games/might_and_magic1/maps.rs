//! The maps against the real game.

use winesap_research::map::{Fault, Feature, Side, Square, Wall};

use super::party::*;
use crate::support::*;

const STEP_FORWARD: u16 = 0x087B;
const SHOW_OBSTACLE: u16 = 0x0875;
/// Here the main program has read the square's walls and flags, and is about to draw.
const HAS_READ_SQUARE: u16 = 0x1077;
const WALKS_ON_WATER: u16 = 0xE7;

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_atlas_is_whole() {
    assert_is_whole(&ATLAS);
    assert_eq!(ATLAS.gaps, [""; 0]);
    let rows =
        ["monsters", "items", "spells", "shops"].map(|it| ATLAS.table(it).unwrap().rows.len());
    assert_eq!((ATLAS.maps.len(), rows, ATLAS.pictures.len()), (55, [195, 255, 94, 125], 114));
    let count = |fault| ATLAS.findings().filter(|it| it.1.fault == fault).count();
    // The game's own faults: a pointer that is not set, and a monster beyond the table.
    assert_eq!([Fault::OutOfRange, Fault::UnusedText].map(count), [2, 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_an_earlier_release_of_side_a_lacks_four_items() {
    let atlas = atlas_of(&from_corpus(&[SIDES[3], SIDES[2], "games/mm1-a.nib", SIDES[1]]));
    assert_eq!(
        atlas.gaps,
        ["These items are damaged, or not in this release: 250, 251, 252, 253."]
    );
    assert_eq!((atlas.maps.len(), atlas.tables.len(), atlas.pictures.len()), (55, 8, 114));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_each_side_alone_gives_its_share_and_names_the_others() {
    for (side, maps) in SIDES.into_iter().zip([0, 14, 20, 21]) {
        let atlas = atlas_of(&from_corpus(&[side]));
        assert_eq!(atlas.maps.len(), maps);
        assert_eq!(atlas.gaps.iter().filter(|it| it.contains("is missing")).count(), 3);
        assert_eq!(atlas.gaps.len(), 3, "{:?}", atlas.gaps);
        assert!(
            !atlas.tables.is_empty() && !atlas.pictures.is_empty() && !atlas.passages.is_empty()
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_damage_does_no_harm() {
    for side in SIDES {
        survives_damage(&from_corpus(&[side]), 4);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_walls_stop_the_party_as_the_maps_say() {
    let mut party = Party::new();
    let [look, obstacle, away] = [LOOK, SHOW_OBSTACLE, CHANGE_AREA].map(|it| party.behind(it));
    for map in &ATLAS.maps {
        party.enter(map);
        let grid = map.grid().unwrap();
        let is_water = |it: Square| {
            grid.tiles.get(it.y).is_some_and(|row| grid.tile_kinds[&row[it.x]].name == "water")
        };
        for (square, side) in grid.squares().flat_map(|it| Side::ALL.map(|side| (it, side))) {
            let mut step = |walks_on_water: bool| {
                party.stand(square, side);
                party.poke(WALKS_ON_WATER, walks_on_water.into());
                party.until(&[HAS_READ_SQUARE]);
                party.jump(STEP_FORWARD);
                party.until(&[look, obstacle, away]) != obstacle
            };
            let is_open =
                grid.wall(square, side) != Wall::Solid && !grid.barred.contains(&(square, side));
            assert_eq!(step(true), is_open, "{} {square:?} {side:?}", map.id);
            if let Some(next) =
                grid.neighbour(square, side).filter(|_| is_open && !grid.tiles.is_empty())
            {
                let is_stream = |it: &Feature| {
                    it.square == square && it.facts.get("side").is_some_and(|it| it == side.name())
                };
                let is_wet =
                    is_water(square) || is_water(next) || grid.features.iter().any(is_stream);
                let is_secret = grid.wall(square, side) == Wall::Secret;
                assert_eq!(step(false), !is_wet || is_secret, "{} {square:?} {side:?}", map.id);
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_sectors_join_as_the_maps_say() {
    let (mut party, mut crossed) = (Party::new(), 0);
    let look = party.behind(LOOK);
    for map in &ATLAS.maps {
        for way in features(map).iter().filter(|it| it.kind.name == "way to the next sector") {
            party.enter(map);
            party.stand(way.square, facing(way));
            party.poke(WALKS_ON_WATER, 1);
            party.until(&[HAS_READ_SQUARE]);
            party.jump(STEP_FORWARD);
            party.until(&[look]);
            let target = &way.targets[0];
            assert_eq!(ATLAS.map(&target.map).unwrap().facts["number"], party.peek(0xA400));
            assert_eq!(target.square, Some(party.square()));
            crossed += 1;
        }
    }
    assert!(crossed > 60, "{crossed}");
}
