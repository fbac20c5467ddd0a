//! The maps, beside the running game.

use winesap_testing::Bench;

use super::party::*;
use super::*;

pub fn levels(atlas: &Atlas) -> impl Iterator<Item = (&Map, &Grid)> {
    atlas.maps.iter().filter_map(|it| Some((it, it.grid()?))).filter(|(_, it)| it.width == 8)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_world_and_the_towns_look_and_block_as_their_maps() {
    // The other volume's loader shows rubbish for the blocks that are all sea.
    let (atlas, start) = Party::alone(REBUILT);
    let (mut random, mut seen, mut steps) = (fastrand::Rng::with_seed(4), 0, [0, 0]);
    for map in &atlas.maps[..18] {
        let (grid, mut party) = (map.grid().unwrap(), start.in_map(&atlas, &map.id));
        party.load(CREATURES, &[0; 256]);
        let mut coordinate = || random.usize(5..grid.width - 6);
        for _ in 0..if map.id == "world" { 100 } else { 12 } {
            let (Square { x, y }, mut party) =
                (Square { x: coordinate(), y: coordinate() }, party.clone());
            party.stand(Square { x, y });
            let screen = party.hi_res(1);
            for (at, drawn) in party.bytes(0x200, 121).into_iter().enumerate() {
                let tile = grid.tiles[y + at / 11 - 5][x + at % 11 - 5];
                // Not what is out of sight, the party, a moongate, or a tile that moves.
                if at != 60 && !matches!(drawn, 0x7E | 0x40..=0x43) {
                    assert_eq!(drawn, tile, "{} x{x} y{y}", map.id);
                    let moves = matches!(tile, 0..=2 | 0x0A..=0x12 | 0x44..=0x47 | 0x4B | 0x4C);
                    let corner = (7 + at % 11 * 14, 8 + at / 11 * 16);
                    assert!(moves || screen.shows_at(corner, &grid.art[&tile]), "tile {tile}");
                    seen += 1;
                }
            }
            let ahead = usize::from(grid.tiles[y][x + 1]);
            let is_open = *cell(&atlas, "terrain", ahead, "can be walked on") == Cell::Flag(true);
            assert_eq!(party.keys(EAST).contains("BLOCKED"), !is_open, "{} x{x} y{y}", map.id);
            steps[usize::from(is_open)] += 1;
        }
    }
    assert!(seen > 20_000 && steps.iter().all(|&it| it > 80), "{seen} {steps:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_walls_and_ladders_of_the_dungeons_are_where_the_maps_have_them() {
    let (atlas, start) = Party::alone(VOLUME);
    let (mut random, mut steps, mut climbs) = (fastrand::Rng::with_seed(4), [0, 0], 0);
    for (map, grid) in levels(&atlas) {
        let inside = start.in_map(&atlas, &map.id);
        let open: Vec<Square> = grid.squares().filter(|it| grid.tiles[it.y][it.x] == 0).collect();
        for _ in 0..if open.is_empty() { 0 } else { 6 } {
            let (square, facing) = (open[random.usize(..open.len())], random.usize(..4));
            let (ahead, mut party) =
                (grid.neighbour(square, SIDES[facing].0).unwrap(), inside.clone());
            party.poke(FACING, facing as u8);
            party.stand(square);
            party.keys(NORTH);
            let is_lightning =
                |it: &Feature| it.square == ahead && it.label.as_deref() == Some("lightning");
            let is_open = grid.tile_kinds[&grid.tiles[ahead.y][ahead.x]].name != "wall"
                && !grid.features.iter().any(is_lightning);
            assert_eq!(party.square(), if is_open { ahead } else { square }, "{}", map.id);
            steps[usize::from(is_open)] += 1;
        }
        for (kind, key) in [("stairs up", "K"), ("stairs down", "D")] {
            let Some(ladder) = features(grid, kind).next() else { continue };
            let mut party = inside.clone();
            party.stand(ladder.square);
            party.keys(key);
            let level = if party.peek(PLACE) == 0 {
                "world".to_owned()
            } else {
                format!("-{}", party.peek(LEVEL) + 1)
            };
            let target = &ladder.targets[0];
            assert!(
                target.map.ends_with(&level) && target.square == Some(party.square()),
                "{}",
                map.id
            );
            climbs += 1;
        }
    }
    assert!(climbs > 100 && steps.iter().all(|&it| it > 100), "{climbs} {steps:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_moongates_open_on_their_squares_and_lead_to_their_targets() {
    let (atlas, mut waiting) = Party::alone(VOLUME);
    waiting.poke(KARMA + 0x0D, 0xFF);
    let gates: Vec<&Feature> = features(grid(&atlas, "world"), "moongate").collect();
    let mut journeys = std::collections::HashSet::new();
    for _ in 0..140 {
        // The moons move on while the game draws the world.
        (0..4).for_each(|_| _ = waiting.call(0x0818, [0; 3]));
        let (mut party, phase) = (waiting.clone(), usize::from(waiting.peek(0x12)));
        party.stand(Square { x: gates[phase].square.x - 1, ..gates[phase].square });
        // The tile to the east is an open gate. It is still there while the next one rises.
        if party.peek(0xCB) == 0x43 {
            party.keys(EAST);
            let reached = Some(party.square()).filter(|_| party.peek(MODE) == 1);
            let target = gates[phase].targets.iter().position(|it| it.square == reached);
            journeys.insert((phase, target.unwrap()));
        }
    }
    assert_eq!(journeys.len(), 24);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_searching_finds_each_hidden_item_on_its_square() {
    let (atlas, mut start) = Party::alone(VOLUME);
    start.load(KARMA, &[0; 0x10]);
    start.load(KARMA + 0x15, &[0; 0x1B]);
    start.load(LEADER + 0x1C, &[0, 0]);
    assert_eq!(numbers(&atlas, "items").len(), 29);
    for item in numbers(&atlas, "items") {
        let (map, square) = place(cell(&atlas, "items", item, "place"));
        let name = atlas.name_of("items", item).unwrap().to_uppercase();
        let inside = start.in_map(&atlas, map);
        let search = |square, moon, karma| {
            let mut party = inside.clone();
            party.stand(square);
            party.load(0x12, &[moon, moon]);
            party.poke(0x1A, 1);
            party.poke(KARMA, karma);
            let is_found = says(&party.keys("S"), &name);
            is_found.then(|| party.decimal(LEADER + 0x1C, 2) as i64)
        };
        let experience = cell(&atlas, "items", item, "experience").number().unwrap_or(0);
        assert_eq!(search(square, 0, 0), Some(experience), "{name}");
        assert_eq!(search(Square { x: square.x - 1, ..square }, 0, 0), None, "{name}");
        let only = cell(&atlas, "items", item, "only").text().unwrap_or_default();
        assert_eq!(search(square, 2, 0).is_none(), only.contains("moons"), "{name}");
        assert_eq!(search(square, 0, 0x50).is_none(), only.contains("virtues"), "{name}");
        assert!(features(grid(&atlas, map), "hidden item").any(|it| it.square == square));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_ambushes_and_wandering_monsters_are_those_of_the_maps() {
    let (atlas, start) = Party::alone(VOLUME);
    let world = grid(&atlas, "world");
    let creatures = |party: &Party| -> Vec<(usize, Square)> {
        let of =
            |at: u16| [0x60, 0x20, 0x40].map(|it| usize::from(party.peek(CREATURES + at + it)));
        (0..32).map(of).filter(|it| it[0] != 0).map(|[it, x, y]| (it, Square { x, y })).collect()
    };
    let guards = features(world, "fixed fight").next().unwrap();
    for (y, is_attacked) in [(guards.square.y - 2, false), (guards.square.y - 1, true)] {
        let mut party = start.clone();
        party.stand(Square { y, ..guards.square });
        // Grass to the south, which slows nobody.
        party.poke(0xCA, 4);
        assert_eq!(says(&party.keys(SOUTH), guards.label.as_ref().unwrap()), is_attacked);
    }

    let fleet: Vec<&Feature> = features(world, "foe").collect();
    let when = fleet[0].facts["when"].as_str().unwrap();
    let mouth = world.squares().find(|&it| when.ends_with(&world.name_of(it))).unwrap();
    let mut party = start.clone();
    party.stand(Square { x: mouth.x - 1, ..mouth });
    // A ship that faces east, in a north wind, and high up so that nothing takes its turn.
    [(0x0E, 0x12), (0xF5, 1), (0xF4, 0xFF)].into_iter().for_each(|(at, it)| party.poke(at, it));
    party.keys(EAST);
    assert_eq!(
        creatures(&party),
        fleet.iter().map(|it| (rows(&it.links)[0], it.square)).collect::<Vec<_>>()
    );

    for (map, grid) in levels(&atlas).take(8) {
        let (mut inside, mut met) =
            (start.in_map(&atlas, &map.id), std::collections::BTreeSet::new());
        // In a wall, where none can attack.
        inside.stand(grid.squares().find(|it| grid.tiles[it.y][it.x] == 0xF0).unwrap());
        for _ in 0..80 {
            inside.load(CREATURES, &[0; 256]);
            inside.keys(" ");
            met.extend(creatures(&inside).into_iter().map(|it| it.0));
            let cells = inside.bytes(0xE800, 512).into_iter().map(|it| it & 0xF0);
            inside.load(0xE800, &cells.collect::<Vec<u8>>());
        }
        assert_eq!(Vec::from_iter(met), rows(&map.links), "{}", map.id);
    }
}
