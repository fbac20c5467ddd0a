//! The levels of the dungeons against the running game.

use winesap_research::map::{Map, Square};
use winesap_testing::Bench;

use super::party::*;

#[test]
#[ignore = "needs the corpus"]
fn corpus_dungeon_walls_stop_the_party() {
    let (atlas, party) = release(0);
    let mut outcomes = [0; 2];
    for (map, place) in places(atlas, 33..41).step_by(3) {
        let grid = grid(map);
        let is_plain = |square: &Square| grid.features.iter().all(|it| it.square != *square);
        let name = |it: Square| &*grid.tile_kinds[&grid.tiles[it.y][it.x]].name;
        let mut passages = grid.squares().filter(|it| is_plain(it) && name(*it) == "passage");
        let Some(from) = passages.nth(3) else { continue };
        let party = party.sent_to(place, from);
        for (facing, side) in (0..).zip(SIDES) {
            let Some(to) = grid.neighbour(from, side).filter(is_plain) else { continue };
            let mut party = party.clone();
            party.poke(0x0F, facing);
            // The roaming monster is gone.
            party.load(0x7F1, &[0xFF; 4]);
            party.keys(ARROWS[0]);
            let is_open = matches!(name(to), "passage" | "door");
            assert_eq!(party.square(), if is_open { to } else { from }, "{} {to:?}", map.id);
            outcomes[usize::from(is_open)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 15), "{outcomes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_dungeons_ladders_and_fountains_do_what_the_maps_say() {
    let (atlas, party) = release(1);
    let arrive = |map: &Map, square| {
        let mut party = party.sent_to(place_of(map).unwrap(), square);
        party.load(0x7F1, &[0xFF; 4]);
        party
    };
    let mut count = 0;
    for (kind, keys) in [("stairs up", "KU"), ("stairs down", "KD")] {
        let ladders = features(atlas, kind).filter(|(map, _)| place_of(map).unwrap()[0] > 32);
        for (map, ladder) in ladders.step_by(7) {
            let (mut party, target) = (arrive(map, ladder.square), &ladder.targets[0]);
            // The game asks for the direction only if there are two.
            let has_both =
                grid(map).features.iter().filter(|it| it.square == ladder.square).count() > 1;
            party.keys(&keys[..1 + usize::from(has_both)]);
            // Outside, the party is back where it came in, which it has not done here.
            let square = if party.place()[0] == 0 { target.square } else { Some(party.square()) };
            let reached = (Some(party.place()), square);
            assert_eq!(
                (place_of(atlas.map(&target.map).unwrap()), target.square),
                reached,
                "{}",
                map.id
            );
            count += 1;
        }
    }
    for (map, fountain) in features(atlas, "fountain") {
        let mut party = arrive(map, fountain.square);
        party.load(LEADER + 8, &[0, 0x30]);
        party
            .poke(LEADER + 3, if fountain.label.as_deref() == Some("cures") { 0xD0 } else { 0xC7 });
        party.keys("L\x0AY");
        let (is_poisoned, hit_points) = (party.peek(LEADER + 3) == 0xD0, party.peek(LEADER + 9));
        let is_right = match fountain.label.as_deref().unwrap() {
            "cures" => !is_poisoned,
            "poisons" => is_poisoned,
            "heals" => hit_points > 0x30,
            _ => !is_poisoned && hit_points <= 0x30,
        };
        assert!(is_right, "{} {:?}", map.id, fountain.label);
        count += 1;
    }
    assert!(count > 50, "{count}");
}
