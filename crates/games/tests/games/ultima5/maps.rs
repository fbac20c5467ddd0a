//! The maps against the running game.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::map::{Atlas, Map, Square};
use winesap_research::table::Cell;
use winesap_testing::Bench;

use super::party::*;

const MIDDLE: Square = Square { x: 15, y: 15 };

fn blocks(atlas: &Atlas, map: &Map, Square { x, y }: Square) -> bool {
    let tile = grid(map).tiles[y][x];
    *atlas.table("tiles").unwrap().cell(tile.into(), "blocks walking") == Cell::Flag(true)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_floor_has_the_games_tiles_and_people() {
    let (atlas, party) = release(0);
    let (mut floors, mut people) = (0, 0);
    for (map, place) in places(atlas, 1..33) {
        let mut party = party.sent_to(place, MIDDLE);
        for Square { x, y } in grid(map).squares() {
            // The game's own routine for the tile on a square.
            let [tile, ..] = party.call(0xE04E, [0, y as u8, x as u8]);
            assert_eq!(grid(map).tiles[y][x], tile, "{} x{x} y{y}", map.id);
        }
        let is_here = |&slot: &u16| {
            party.peek(FIGURES + slot) != 0 && party.peek(FIGURE_FLOOR + slot) == place[1]
        };
        let square = |slot| [FIGURE_X, FIGURE_Y].map(|list| usize::from(party.peek(list + slot)));
        let mut seen: Vec<_> = (1..32).filter(is_here).map(square).collect();
        let figures = grid(map).features.iter().filter(|it| it.art.is_some());
        let mut mapped: Vec<_> = figures.map(|it| [it.square.x, it.square.y]).collect();
        seen.sort_unstable();
        mapped.sort_unstable();
        assert_eq!(mapped, seen, "{}", map.id);
        (floors, people) = (floors + 1, people + seen.len());
    }
    assert_eq!(floors, 64);
    assert!(people > 300, "{people}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_walls_stop_the_party() {
    let (atlas, party) = release(1);
    let (mut random, mut outcomes) = (fastrand::Rng::with_seed(5), [0; 2]);
    let starts =
        [("britannia", 86, 110), ("underworld", 105, 224), ("yew-1", 15, 15), ("paws-1", 15, 15)];
    for (id, x, y) in starts {
        let map = atlas.map(id).unwrap();
        let mut party = party.sent_to(place_of(map).unwrap(), Square { x, y });
        for _ in 0..20 {
            let direction = random.usize(..4);
            for _ in 0..3 {
                // Nobody is in the way, and the edge of a town asks a question.
                party.load(FIGURES + 1, &[0; 63]);
                let from = party.square();
                let Some(to) = grid(map).neighbour(from, SIDES[direction]) else { continue };
                party.keys(ARROWS[direction]);
                let is_blocked = blocks(atlas, map, to);
                assert_eq!(party.square(), if is_blocked { from } else { to }, "{id} {to:?}");
                outcomes[usize::from(is_blocked)] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_entrances_and_ladders_lead_where_the_maps_say() {
    let (atlas, party) = release(1);
    let entrances = places(atlas, 0..1).flat_map(|(map, _)| {
        let is_entrance = |kind: &str| ["town", "castle", "dungeon", "place"].contains(&kind);
        grid(map)
            .features
            .iter()
            .filter(move |it| is_entrance(&it.kind.name))
            .map(move |it| (map, it, "E"))
    });
    let ladders = places(atlas, 1..33).flat_map(|(map, _)| {
        [0xC8, 0xC9].into_iter().filter_map(move |ladder| {
            let is_ladder = |Square { x, y }: Square| grid(map).tiles[y][x] == ladder;
            Some((
                map,
                grid(map)
                    .features
                    .iter()
                    .find(|it| is_ladder(it.square) && !it.targets.is_empty())?,
                "K",
            ))
        })
    });
    let mut count = 0;
    for (map, way, key) in entrances.chain(ladders) {
        let mut party = party.sent_to(place_of(map).unwrap(), way.square);
        let said = letters(&party.keys(key));
        let target = &way.targets[0];
        let inside = place_of(atlas.map(&target.map).unwrap());
        assert_eq!(
            (inside, target.square),
            (Some(party.place()), Some(party.square())),
            "{}",
            target.map
        );
        // Three huts and the last dungeon are entered without a name.
        let name = way.label.as_ref().filter(|_| !matches!(party.place()[0], 14..=16 | 40));
        assert!(name.is_none_or(|it| said.contains(&letters(it))), "{name:?} in {said}");
        count += 1;
    }
    assert!(count > 100, "{count}");
}

/// The tiles of the fight that is under way.
fn arena(party: &Party) -> Vec<Vec<u8>> {
    party.bytes(0x800, 121).chunks(11).map(<[u8]>::to_vec).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_rooms_have_the_games_tiles_and_monsters() {
    let (atlas, party) = release(0);
    let (monsters, mut count, mut triggers) = (atlas.table("monsters").unwrap(), 0, 0);
    for (map, door) in features(atlas, "room").step_by(7) {
        let mut party = party.on_its_way(place_of(map).unwrap(), door.square);
        party.wait_for_fight();
        let room = atlas.map(&door.targets[0].map).unwrap();
        assert_eq!(grid(room).tiles, arena(&party), "{}", room.id);
        for foe in grid(room).features.iter().filter(|it| it.kind.name == "foe") {
            let is_there = |&slot: &u16| {
                let square = [FIGURE_X, FIGURE_Y].map(|list| usize::from(party.peek(list + slot)));
                let row = Link::row("monsters", party.peek(FIGURES + slot).wrapping_sub(0x40) / 4);
                square == [foe.square.x, foe.square.y] && foe.links.contains(&row)
            };
            let slot =
                (0..32).find(is_there).unwrap_or_else(|| panic!("{} {:?}", room.id, foe.square));
            let row = usize::from(party.peek(FIGURES + slot) - 0x40) / 4;
            let hit_points = monsters.cell(row, "hit points").number();
            assert_eq!(hit_points, Some(party.peek(0xEC0 + slot).into()));
            count += 1;
        }
        let all = || grid(room).features.iter().filter(|it| it.kind.name == "trigger");
        for square in all().map(|it| it.square) {
            let mut party = party.clone();
            party.load(0x800, &[0; 121]);
            // What the game does after a step onto a square.
            party.call(0x9F84, [0, square.x as u8, square.y as u8]);
            let tiles = arena(&party);
            let changed = grid(room).squares().filter(|it| tiles[it.y][it.x] != 0);
            let changed: BTreeSet<_> = changed.map(|it| grid(room).name_of(it)).collect();
            let listed =
                all().filter(|it| it.square == square).map(|it| it.facts["changes"].as_str());
            let listed = listed.flat_map(|it| it.unwrap().split(" and ")).map(str::to_owned);
            assert_eq!(listed.collect::<BTreeSet<_>>(), changed, "{} {square:?}", room.id);
            triggers += 1;
        }
    }
    assert!(count > 150 && triggers > 30, "{count} {triggers}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_fight_has_the_arena_of_its_ground() {
    let (atlas, party) = release(0);
    let world = atlas.map("britannia").unwrap();
    for (ground, id) in [(5, "arena-2"), (7, "arena-4"), (9, "arena-5"), (0x0B, "arena-6")] {
        let tiles = &grid(world).tiles;
        let is_inside = |it: &Square| {
            it.y > 0 && tiles[it.y][it.x] == ground && tiles[it.y - 1][it.x] == ground
        };
        let mut party = party.sent_to([0, 0], grid(world).squares().find(is_inside).unwrap());
        party.poke(FIGURES + 1, 0xC0);
        party.summon(1);
        party.keys("A");
        party.keyboard().press(0x0B);
        party.wait_for_fight();
        assert_eq!(grid(atlas.map(id).unwrap()).tiles, arena(&party), "{id}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_hidden_equipment_is_found_on_its_square() {
    let (atlas, party) = release(0);
    let mut count = 0;
    for (map, hidden) in features(atlas, "hidden object") {
        let [Link::Row { table, number }] = &hidden.links[..] else { continue };
        let is_alone =
            grid(map).features.iter().filter(|it| it.square == hidden.square).count() == 1;
        if table != "items" || !is_alone {
            continue;
        }
        let south = Square { y: hidden.square.y + 1, ..hidden.square };
        let mut party = party.sent_to(place_of(map).unwrap(), south);
        party.load(0x1200, &[0; 48]);
        let said = party.keys("S\x0BG\x0B");
        let (sort, name) = hidden.label.as_ref().unwrap().split_once(':').unwrap();
        assert!(
            [sort, name].iter().all(|it| letters(&said).contains(&letters(it))),
            "{name}: {said}"
        );
        assert!(party.peek(0x1200 + *number as u16) > 0);
        count += 1;
    }
    assert!(count > 20, "{count}");
}
