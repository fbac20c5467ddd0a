//! The maps, compared with the running game.

use std::collections::{BTreeMap, BTreeSet};

use winesap_research::Link;
use winesap_research::map::{Side, Square};
use winesap_testing::Bench;

use super::party::*;

const WIND: &str = "wind that puts out the light";
const HIDDEN: u8 = 36;
const STOPPING: [&str; 10] = [
    "water",
    "mountains",
    "wall",
    "sign",
    "creature",
    "panel",
    "force field",
    "great snake",
    "whirlpool",
    "void",
];

#[test]
#[ignore = "needs the corpus"]
fn corpus_entrances_lead_to_maps_that_look_and_stop_the_party_as_drawn() {
    let (atlas, party) = start();
    let world = atlas.map("world").unwrap();
    assert_eq!(party.square(), features(world, "start").next().unwrap().square);
    let mut places = party.everywhere(&atlas);
    assert_eq!(places.len(), 20);
    places.retain(|(_, party)| party.peek(PLACE) != 1);
    places.push((world, party));
    let (mut seen, mut steps) = (0, 0);
    for (map, party) in places {
        let grid = map.grid().unwrap();
        let tile = |Square { x, y }: Square| grid.tiles[y][x];
        // People may have moved, and a moon gate opened.
        let is_ground = |tile: u8| !(12..=30).contains(&tile) && tile != 34;
        let has_foe = |at: Square| {
            features(map, "foe")
                .any(|it| it.square.x.abs_diff(at.x).max(it.square.y.abs_diff(at.y)) < 3)
        };
        for centre in grid.squares().filter(|it| it.x % 13 == 5 && it.y % 13 == 5) {
            let view = party.at(centre).bytes(VIEW, 121);
            for (at, shown) in view.iter().map(|it| it / 2).enumerate().filter(|it| it.0 != 60) {
                let square = Square { x: centre.x + at % 11 - 5, y: centre.y + at / 11 - 5 };
                if shown != HIDDEN
                    && is_ground(shown)
                    && is_ground(tile(square))
                    && !has_foe(square)
                {
                    assert_eq!(shown, tile(square), "{} {square:?}", map.id);
                    seen += 1;
                }
            }
        }
        let inner = grid.squares().filter(|it| it.x.min(it.y) > 1 && it.y < 62 && !has_foe(*it));
        let samples: BTreeMap<u8, Square> = inner.map(|it| (tile(it), it)).collect();
        for (tile, square) in samples.into_iter().filter(|it| is_ground(it.0)) {
            let mut party = party.at(Square { y: square.y + 1, ..square });
            party.keys("\n");
            let stops = STOPPING.contains(&&*grid.tile_kinds[&tile].name);
            assert_eq!(party.square() != square, stops, "{} {square:?}", map.id);
            steps += 1;
        }
    }
    assert!(seen > 20_000 && steps > 250, "{seen} {steps}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_dungeons_have_the_walls_stairs_fountains_and_marks_that_are_drawn() {
    let (atlas, party) = start();
    let (mut stopped, mut tried) = (0, BTreeMap::<&str, usize>::new());
    for (first, party) in party.everywhere(&atlas) {
        for (level, map) in levels(&atlas, first) {
            let grid = map.grid().unwrap();
            for square in grid.squares().skip(level).step_by(53) {
                let mut party = party.below(level, grid.neighbour(square, Side::West).unwrap());
                party.keys("\n");
                let is_wall = grid.tile_kinds[&grid.tiles[square.y][square.x]].name == "wall";
                assert_eq!(party.square() != square, is_wall, "{} {square:?}", map.id);
                stopped += usize::from(is_wall);
            }
            for kind in [
                "stairs up",
                "stairs down",
                "fountain",
                "hot rod",
                "trap",
                "chest",
                WIND,
                "food thieves",
            ] {
                let Some(feature) = features(map, kind).next() else { continue };
                let mut party = party.below(level, feature.square);
                *tried.entry(kind).or_default() += 1;
                match kind {
                    "fountain" => {
                        let label = feature.label.as_deref().unwrap();
                        party.load(MEMBER + 0x1A, &[1, 0]);
                        party.poke(MEMBER + 0x11, if label == "cures" { 0xD0 } else { 0xC7 });
                        party.keys(" 1");
                        let effect = match (party.peek(MEMBER + 0x11), party.number(0x1A, 2)) {
                            (0xD0, _) => "poisons",
                            (_, 150) => "heals",
                            (_, ..90) => "harms",
                            _ => "cures",
                        };
                        assert_eq!(label, effect);
                    }
                    "hot rod" => {
                        party.keys(" 1");
                        assert_eq!(party.peek(MEMBER + 0x0E), 1 << row_of(&feature.links[1]));
                    }
                    WIND => {
                        party.poke(0xCC, 100);
                        party.keys(" ");
                        assert_eq!(party.peek(0xCC), 0, "the turns of light that are left");
                    }
                    "food thieves" => {
                        party.keys(" ");
                        assert!(party.number(0x20, 2) <= 50);
                    }
                    "trap" => assert!(party.keys(" ").contains("TRAP")),
                    "chest" => assert!(!party.keys("G1").contains("NOT HERE")),
                    _ => {
                        party.keys(if kind == "stairs up" { "K" } else { "D" });
                        let Some(target) = feature.targets.first() else { continue };
                        let reached = match party.peek(PLACE) {
                            0 => "world",
                            _ => &levels(&atlas, first)[usize::from(party.peek(LEVEL))].1.id,
                        };
                        assert_eq!((reached, Some(party.square())), (&*target.map, target.square));
                    }
                }
            }
        }
    }
    assert!(stopped > 50 && tried.len() == 8, "{stopped} {tried:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_moon_gates_and_secrets_are_where_they_are_marked() {
    let (atlas, party) = start();
    let world = atlas.map("world").unwrap();
    let (mut waiting, mut trips) = (party.at(party.square()), BTreeSet::new());
    for _ in 0..96 {
        waiting.keys(" ");
        let is_open = |it: &Square| waiting.peek(0x1000 + (it.y * 64 + it.x) as u16) == 34 * 4;
        let gate = features(world, "moon gate").map(|it| it.square).find(is_open).unwrap();
        let mut party = waiting.at(gate);
        party.call(0x7961, [0; 3]);
        trips.insert((gate, party.square()));
    }
    let marked = features(world, "moon gate")
        .flat_map(|gate| gate.targets.iter().map(|it| (gate.square, it.square.unwrap())));
    assert_eq!(trips, marked.collect());

    let buried = features(world, "buried treasure").map(|treasure| {
        let mut party = party.at(treasure.square);
        party.keys("O1DIG\n");
        let is_weapon = treasure.links[0] == Link::row("weapons", 15_u8);
        assert_eq!(party.number(0x2F, 1), i64::from(!is_weapon));
        party.number(0x3F, 1) == i64::from(is_weapon)
    });
    assert_eq!(buried.collect::<Vec<_>>(), [true; 2]);

    let passed = features(world, "teleport").map(|end| {
        let mut party = party.at(end.square);
        party.poke(MEMBER + 0x0E, 1 << row_of(&end.links[0]));
        // The game looks only at the word's length and its last letter.
        party.keys("Y1AAAAAAE\n");
        Some(party.square()) == end.targets[0].square
    });
    assert_eq!(passed.collect::<Vec<_>>(), [true; 2]);

    let mut counts = BTreeMap::<&str, usize>::new();
    for (map, party) in party.everywhere(&atlas) {
        for kind in ["shrine", "panel", "place to pray", "locked door"] {
            for feature in features(map, kind) {
                let (Square { x, y }, mut here) = (feature.square, party.at(feature.square));
                *counts.entry(kind).or_default() += 1;
                match kind {
                    "shrine" => {
                        here.keys("O1SEARCH\n");
                        assert_eq!(here.peek(MEMBER + 0x0E), 1 << row_of(&feature.links[0]));
                        let attribute = feature.label.as_ref().unwrap().rsplit(' ').next().unwrap();
                        assert!(here.keys("E1").contains(&attribute.to_uppercase()));
                    }
                    "panel" => {
                        let (card, mut below) =
                            (row_of(&feature.links[0]), party.at(Square { x, y: y + 1 }));
                        // The game counts the cards in by the x of the next panel.
                        let turn = feature.facts["turn"].as_u64().unwrap() as u8;
                        below.poke(0x6378, party.peek(0x6378) + turn - 1);
                        below.poke(MEMBER + 0x0E, 1 << card);
                        let name = atlas.label(&feature.links[0]);
                        below.keys("O1INSERT\n\n");
                        below.press(&name.rsplit(' ').next().unwrap()[..1], 0.0);
                        run_to(&mut below, &[0x632B]);
                    }
                    "locked door" => {
                        let mut beside = party.at(Square { x: x - 1, y });
                        beside.poke(MEMBER + 0x26, 1);
                        beside.keys("U\x151");
                        assert_eq!(beside.peek(MEMBER + 0x26), 0);
                    }
                    _ => assert!(here.keys("O1PRAY\n").contains(feature.text.as_ref().unwrap())),
                }
            }
        }
    }
    assert_eq!((counts["shrine"], counts["panel"], counts["place to pray"]), (4, 4, 1));
    assert_eq!(counts["locked door"], 44);
}
