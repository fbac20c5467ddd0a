//! The rooms and the arenas, beside the running game.

use winesap_testing::Bench;

use super::maps::levels;
use super::party::*;
use super::*;

/// It has just come into the room, from that side.
fn in_room(inside: &Party, door: Square, from: usize) -> Party {
    let mut party = inside.clone();
    party.poke(FACING, from as u8 ^ 2);
    party.stand(door);
    party.keys(" ");
    party
}

/// From beside a square of a room, with nothing in the way.
fn step_onto(party: &mut Party, (x, y): (u8, u8), side: usize) {
    let (back_x, back_y) = [(0, 1), (-1, 0), (0, -1), (1, 0)][side];
    party.load(FOES + 0x50, &[0; 16]);
    party.poke(FOES + 0x80, x.wrapping_add_signed(back_x));
    party.poke(FOES + 0x90, y.wrapping_add_signed(back_y));
    party.keys(SIDES[side].1);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_room_has_the_foes_triggers_and_exits_of_its_map() {
    let (atlas, start) = Party::alone(VOLUME);
    let first_levels: Vec<&str> = levels(&atlas).step_by(8).map(|it| &*it.0.id).collect();
    let (mut rooms, mut foes, mut triggers) = (std::collections::HashSet::new(), 0, 0);
    for (map, level) in levels(&atlas) {
        let inside = start.in_map(&atlas, &map.id);
        for door in features(level, "room") {
            let id = &door.targets[0].map;
            let room = grid(&atlas, id);
            let Some(way) = features(room, "way in").filter(|it| !it.targets.is_empty()).last()
            else {
                assert_eq!(atlas.map(id).unwrap().findings.len(), 1);
                continue;
            };
            let side = SIDES.iter().position(|it| way.facts["from"] == it.0.name()).unwrap();
            let party = in_room(&inside, door.square, side);
            rooms.insert(id);
            assert_eq!(party.bytes(ARENA, 121), room.tiles.concat(), "{id}");
            let square = |x, y| Square { x: party.peek(x).into(), y: party.peek(y).into() };
            assert_eq!(square(FOES + 0x80, FOES + 0x90), way.square, "{id}");

            let met: Vec<u16> = (FOES..FOES + 16).filter(|it| party.peek(it + 0x50) != 0).collect();
            assert_eq!(met.len(), features(room, "foe").count(), "{id}");
            for (at, foe) in met.into_iter().zip(features(room, "foe")) {
                assert_eq!(square(at, at + 0x10), foe.square, "{id}");
                for monster in rows(&foe.links) {
                    let limit = |it| number(&atlas, "monsters", monster, it);
                    assert_eq!(usize::from(party.peek(at + 0x50)), monster, "{id}");
                    let range = limit("least hit points")..=limit("most hit points");
                    assert!(range.contains(&party.peek(at + 0x40).into()), "{id}");
                    foes += 1;
                }
            }

            for trigger in features(room, "trigger") {
                let (mut party, Square { x, y }) = (party.clone(), trigger.square);
                // A bare floor, so that any change shows and nothing holds the party up.
                party.load(ARENA, &[0x3F; 121]);
                party.load(0x200, &[0x3F; 121]);
                step_onto(&mut party, (x as u8, y as u8), if x == 0 { 3 } else { 1 });
                let mut expected = vec![0x3F; 121];
                for it in features(room, "trigger").filter(|it| it.square == trigger.square) {
                    let names: Vec<_> =
                        it.facts["turns"].as_str().unwrap().split(" and ").collect();
                    for changed in room.squares().filter(|&it| names.contains(&&*room.name_of(it)))
                    {
                        expected[changed.y * 11 + changed.x] = rows(&it.links)[0] as u8;
                    }
                }
                assert_eq!(party.bytes(ARENA, 121), expected, "{id}");
                triggers += 1;
            }

            let mut party = party.clone();
            step_onto(&mut party, [(5, 255), (11, 5), (5, 11), (255, 5)][side], side);
            let dungeon = first_levels[usize::from(party.peek(PLACE)) - 17].trim_end_matches('1');
            let reached = (format!("{dungeon}{}", party.peek(LEVEL) + 1), Some(party.square()));
            assert!(
                way.targets.iter().any(|it| (&it.map, it.square) == (&reached.0, reached.1)),
                "{id}"
            );
        }
    }
    assert!(
        rooms.len() == 175 && foes > 1300 && triggers > 200,
        "{} {foes} {triggers}",
        rooms.len()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_fights_take_place_in_the_arenas_of_their_ground() {
    let (atlas, start) = Party::alone(VOLUME);
    let (walking, ship, orc, pirates) = (0x1F, 0x10, 0xC0, 0x80);
    let on_land = [
        ("grass", 4),
        ("brush", 5),
        ("forest", 6),
        ("hills", 7),
        ("swamp", 3),
        ("bridge", 0x3F),
        ("brick-floor", 0x3E),
        ("stone-floor", 0x16),
    ];
    let on_land = on_land.map(|(name, ground)| (name, walking, [ground, 4], orc));
    for (name, travel, ground, foe) in on_land.into_iter().chain([
        ("shore", walking, [4, 0], orc),
        ("shore-to-ship", walking, [4, 0], pirates),
        ("ship-to-shore", ship, [0, 4], orc),
        ("ship-at-sea", ship, [0, 0], orc),
        ("ship-to-ship", ship, [0, 0], pirates),
    ]) {
        let mut party = start.clone();
        party.stand(Square { x: 8, y: 8 });
        party.load(0xE888, &ground);
        party.poke(0x0E, travel);
        party.poke(0xC8, ground[0]);
        party.attack(foe);
        let arena = grid(&atlas, &format!("arena-{name}"));
        assert_eq!(party.bytes(ARENA, 121), arena.tiles.concat(), "{name}");
        let square = |at| Square { x: party.peek(at).into(), y: party.peek(at + 0x10).into() };
        assert_eq!(square(FOES + 0x80), features(arena, "party's start").next().unwrap().square);
        for (at, start) in (FOES..).zip(features(arena, "foe's start")) {
            assert!(party.peek(at + 0x50) == 0 || square(at) == start.square, "{name}");
        }
    }
}
