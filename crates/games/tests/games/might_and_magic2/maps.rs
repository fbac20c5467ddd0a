//! The maps and their events, compared with the running game.

use std::collections::HashSet;

use winesap_research::Link;
use winesap_research::map::{Feature, Side, Square, Step, Wall};

use super::party::*;
use crate::support::*;

const STEP_FORWARD: u16 = 0xA16D;
const MOVES: u16 = 0xA206;
/// Y is 0 for a barrier, 1 for a wall and 2 for a lock.
const IS_STOPPED: u16 = 0xAF0E;
const LOOK_AROUND: u16 = 0xAFA9;
const FIGHT: u16 = 0xD08A;

#[test]
#[ignore = "needs the corpus"]
fn corpus_walls_stop_the_party_on_all_maps() {
    let (mut game, mut stops) = (started(), 0);
    for (number, map) in numbered_maps() {
        load(&mut game, number);
        let (grid, waiting) = (map.grid().unwrap(), game.registers);
        for square in grid.squares() {
            place(&mut game, square, Side::North);
            for (to, from) in [(0x33, 0xF800), (0x32, 0xF900)] {
                let byte = game.peek(from + u16::from(game.peek(SQUARE)));
                game.poke(to, byte);
            }
            if grid.walls.is_empty() {
                game.call(LOOK_AROUND, [0; 3]);
            }
            for side in Side::ALL {
                place(&mut game, square, side);
                game.registers.pc = STEP_FORWARD;
                let is_stopped = reaches(&mut game, &[MOVES, IS_STOPPED]).unwrap() == IS_STOPPED;
                let why =
                    is_stopped.then(|| if grid.walls.is_empty() { 0 } else { game.registers.y });
                let expected =
                    match (grid.wall(square, side), grid.barred.contains(&(square, side))) {
                        (Wall::Open, true) => Some(0),
                        (Wall::Solid, _) => Some(1),
                        (Wall::Door, true) => Some(2),
                        _ => None,
                    };
                assert_eq!(why, expected, "{} {square:?} {side:?}", map.id);
                stops += usize::from(is_stopped);
                game.registers = waiting;
            }
        }
    }
    assert!(stops > 10_000, "{stops}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_keys_walk_the_party_as_the_map_says() {
    let (start, grid) = (started(), atlas().map("town-0").unwrap().grid().unwrap());
    let is_plain = |square: &Square| grid.features.iter().all(|it| it.square != *square);
    let mut met = HashSet::new();
    for (square, side) in
        grid.squares().filter(is_plain).flat_map(|it| Side::ALL.map(|side| (it, side)))
    {
        let (wall, ahead) = (grid.wall(square, side), grid.neighbour(square, side).unwrap());
        if met.insert((wall as u8, side as u8)) {
            let mut game = start.clone();
            arrive(&mut game, square, side);
            game.wait(1.0);
            game.press("\x0B", 0.5);
            let end = if wall == Wall::Solid || grid.barred.contains(&(square, side)) {
                square
            } else {
                ahead
            };
            let reached = game.ram()[usize::from(SQUARE)];
            assert_eq!(usize::from(reached), 16 * end.y + end.x, "{square:?} {side:?}");
        }
    }
    assert!(met.len() >= 14);
}

/// The steps from the first one that the player notices, on a first visit.
fn noticed(feature: &Feature) -> &[Step] {
    let is_silent = |step: &&Step| {
        step.does == format!("Go to step {}.", step.number + 1)
            || ["Show a picture", "If the party has just won"]
                .iter()
                .any(|it| step.does.starts_with(it))
    };
    &feature.steps[feature.steps.iter().take_while(is_silent).count()..]
}

fn can_happen(feature: &Feature) -> bool {
    feature.facts.get("facing").is_none_or(|it| it.is_array())
}

/// Plays up to `most` events of each map that start with this step, and counts them.
fn play(start: &str, most: usize, check: impl Fn(u8, &Feature, Playing) -> bool) -> usize {
    let (mut game, mut count) = (started(), 0);
    for (number, map) in numbered_maps() {
        load(&mut game, number);
        let era = map.facts["era"].as_u64().unwrap() as u8;
        game.poke(0xF7C9, era);
        let mut seen = HashSet::new();
        let features = map.grid().unwrap().features.iter().filter(|it| {
            let first = noticed(it).first().filter(|step| step.does.starts_with(start));
            // Another side would have to be put in for these.
            let side = format!("mm2-{}", char::from(b'a' + side_of(number)));
            can_happen(it) && it.steps.iter().all(|step| step.at.source.contains(&side))
                && !it.links.iter().any(|link| matches!(link, Link::Picture { id, .. } if number < 45 && id.contains("-f")))
                && first.is_some_and(|step| seen.insert((&step.does, &step.text)))
        });
        count += features.filter(|it| check(number, it, visit(&game, it))).take(most).count();
    }
    count
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_messages_are_shown_on_their_squares() {
    let count = play("Say", 2, |_, feature, mut game| {
        let steps = noticed(feature);
        if !steps.get(1).is_some_and(|it| it.does.starts_with("Wait") || it.does.starts_with("Ask"))
        {
            return false;
        }
        game.settle();
        assert_shows(&shown(&game), steps[0].text.as_ref().unwrap());
        true
    });
    assert!(count > 90, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_fights_have_their_monsters() {
    let count = play("Fight", 4, |_, feature, mut game| {
        assert!(reaches(&mut game, &[FIGHT]).is_some(), "{feature:?}");
        let bytes: Vec<u8> = (0x76..0x82).map(|at| game.peek(at)).collect();
        let all = bytes[..10].iter().chain(std::iter::repeat_n(&bytes[10], bytes[11].into()));
        let monsters: Vec<u8> = all.copied().filter(|&it| it != 0).collect();
        for monster in &monsters {
            let count = monsters.iter().filter(|&it| it == monster).count();
            let name = atlas().name_of("monsters", *monster).unwrap();
            assert_shows(&noticed(feature)[0].does, &format!(" {count} {name}"));
            assert!(feature.links.contains(&Link::row("monsters", *monster)));
        }
        !monsters.is_empty()
    });
    assert!(count > 100, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_exits_lead_where_the_map_says() {
    let count = play("Say", 2, |number, feature, mut game| {
        let steps: Vec<_> =
            noticed(feature).iter().map(|it| it.does.get(..4).unwrap_or_default()).collect();
        let is_plain =
            [&["Say:", "Ask ", "If n", "Go t"][..], &["Say:", "Ask ", "If s", "End.", "Go t"]];
        let (true, [target]) =
            (is_plain.iter().any(|it| steps.starts_with(it)), &feature.targets[..])
        else {
            return false;
        };
        let Some(square) = target.square else { return false };
        game.settle();
        game.keyboard().press(b'Y');
        // The game has the square in place when it starts to load the map.
        assert!(reaches(&mut game, &[0xA009]).is_some(), "{number} {feature:?}");
        assert_eq!(atlas().map(&target.map).unwrap().facts["number"], game.registers.a);
        assert_eq!(usize::from(game.peek(SQUARE)), 16 * square.y + square.x);
        true
    });
    assert!(count > 50, "{count}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_treasures_have_their_gold_and_items() {
    /// The end of the routine that leaves one.
    const LEFT: u16 = 0xBECE;
    let count = play("", 9, |_, feature, mut game| {
        let treasures: Vec<_> =
            feature.steps.iter().filter(|it| it.does.starts_with("Leave")).collect();
        let [step] = treasures[..] else { return false };
        // The party has won the fight, and agrees to all.
        game.poke(0xA6, 1);
        let is_left = b"Y Y".iter().any(|&key| {
            let deadline = game.cycle() + winesap_testing::cycles(2.0);
            game.keyboard().press(key);
            game.run_to(&[LEFT], deadline).is_some()
        });
        if is_left {
            for (bytes, what) in [(0x48..0x4B, "gold"), (0x4B..0x4D, "gems")] {
                let amount = bytes.rev().fold(0, |sum, at| sum << 8 | u32::from(game.peek(at)));
                assert_eq!(
                    step.does.contains(&format!(" {amount} {what}")),
                    amount > 0,
                    "{}",
                    step.does
                );
            }
            for item in (0x4D..0x50).map(|at| game.peek(at)).filter(|&it| it != 0) {
                assert_shows(&step.does, atlas().name_of("items", item).unwrap());
            }
        }
        is_left
    });
    assert!(count > 20, "{count}");
}
