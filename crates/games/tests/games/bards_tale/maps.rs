//! Squares and their text.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::map::{Side, Wall};

use super::*;

const KEY: u16 = 0x80F;
const LINE: u16 = 0x81B;
const CHOOSE_MEMBER: u16 = 0x896;
const AFTER_EVENT: [u16; 3] = [0xA638, TRAVEL, 0x8B1];

fn levels() -> impl Iterator<Item = (String, Playing)> {
    let city = in_city();
    (0..16).map(move |level| (level.to_string(), in_level(&city, level)))
}

/// Without the stairs, traps and wandering monsters that the square may also have.
fn arrive(level: &Playing, square: Square) -> Playing {
    let mut game = level.clone();
    put_party(&mut game, square);
    let flags = 0xFA00 + (22 * square.y + square.x) as u16;
    let listed = game.peek(flags) & 4;
    game.poke(flags, listed);
    game.step();
    game
}

/// The groups that a fight is about to start with.
fn foes(game: &Playing) -> Vec<(usize, u8)> {
    let groups = 0..=u16::from(game.peek(0x3A));
    groups.map(|it| (game.peek(0x400 + it).into(), game.peek(0x408 + it))).collect()
}

fn rows(feature: &Feature, wanted: &str) -> BTreeSet<usize> {
    let row = |link: &Link| match link {
        Link::Row { table, number } if table == wanted => Some(*number),
        _ => None,
    };
    feature.links.iter().filter_map(row).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_walls_stop_the_party_where_the_maps_have_them() {
    const KICK: u16 = 0xA69D;
    const MOVED_OR_STOPPED: [u16; 2] = [0xA6C2, 0xA6FD];
    let mut seen = BTreeSet::new();
    for (id, mut game) in levels() {
        let grid = ATLAS.map(&id).unwrap().grid().unwrap();
        // Without light, nothing is drawn.
        game.poke(0xD8, 0);
        for square in grid.squares().step_by(17) {
            for (facing, side) in (0..).zip(Side::ALL) {
                game.load(0, &[square.y as u8, square.x as u8, facing]);
                game.call(0xA603, [0; 3]);
                game.registers.pc = KICK;
                reach(&mut game, &MOVED_OR_STOPPED);
                let wall = grid.wall(square, side);
                let end =
                    grid.neighbour(square, side).filter(|_| wall != Wall::Solid).unwrap_or(square);
                assert_eq!(
                    game.bytes(0, 2),
                    [end.y as u8, end.x as u8],
                    "{id} {square:?} {side:?}"
                );
                seen.insert(wall);
            }
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_messages_and_fixed_fights_are_met_on_their_squares() {
    let (mut messages, mut fights) = (0, 0);
    for (id, level) in levels() {
        let all = &ATLAS.map(&id).unwrap().grid().unwrap().features;
        // The game stops at the first list that has a square.
        let is_first = |it: &&Feature| {
            all.iter()
                .find(|other| other.square == it.square)
                .is_some_and(|first| first.at == it.at)
        };
        for message in features(&id, "message").into_iter().filter(is_first) {
            let text = printed(&mut arrive(&level, message.square), &AFTER_EVENT, 20.0);
            assert!(text.ends_with(&letters(message.text.as_ref().unwrap())), "{id}: {text}");
            messages += 1;
        }
        for fight in features(&id, "fixed fight").into_iter().filter(is_first) {
            let mut game = arrive(&level, fight.square);
            reach(&mut game, &[FIGHT]);
            assert_eq!(BTreeSet::from([foes(&game)[0].0]), rows(fight, "monsters"));
            let text = printed(&mut game, &[], 2.0);
            assert!(text.contains(&letters(fight.label.as_ref().unwrap())), "{id}: {text}");
            fights += 1;
        }
    }
    assert_eq!((messages, fights), (60, 83));
}

/// With these keys, riddles get wrong answers.
const WRONG: &str = "AB";

#[derive(Default)]
struct Outcome {
    text: String,
    fights: Vec<Vec<(usize, u8)>>,
    gifts: BTreeSet<usize>,
    ends: Vec<Square>,
}

/// Gives the answers that the steps have, presses these keys in turn, and wins every fight at once.
fn play(mut game: Playing, event: &Feature, keys: &str, outcome: &mut Outcome) {
    let carried = |game: &Playing| -> Vec<u8> {
        (0..6 * 8).map(|at| game.peek(LEADER + at / 8 * 128 + 0x51 + at % 8 * 2)).collect()
    };
    let answers = event.steps.iter().find_map(|it| {
        let (_, rest) =
            it.does.split_once("the answer is ").or(it.does.split_once("one by one, "))?;
        rest.split_once(", go to").or(rest.split_once(", it ends")).map(|(words, _)| words)
    });
    let (mut answers, before) = (answers.unwrap_or_default().split(", "), carried(&game));
    let stops = [&AFTER_EVENT[..], &[KEY, LINE, FIGHT, CHOOSE_MEMBER]].concat();
    for key in keys.chars().cycle().take(24) {
        outcome.text += &printed(&mut game, &stops, 60.0);
        let stop = game.registers.pc;
        game.step();
        match stop {
            KEY => game.press(&key.to_string(), 0.0),
            CHOOSE_MEMBER => game.press("1", 0.0),
            LINE => {
                // The game empties the keyboard first.
                game.wait(0.1);
                game.press(answers.next().filter(|_| keys != WRONG).unwrap_or("?"), 0.1);
                game.press("\n", 0.0);
            }
            FIGHT => {
                outcome.fights.extend((game.peek(0xE1) == 0).then(|| foes(&game)));
                let pc = game.registers.pc;
                game.poke(pc, 0x60);
                game.poke(0x4B, 0);
            }
            _ => break,
        }
    }
    let [y, x] = [0, 1].map(|at| usize::from(game.peek(at)));
    outcome.ends.push(Square { x, y });
    let after = carried(&game).into_iter().zip(before);
    outcome.gifts.extend(after.filter(|(now, before)| now != before).map(|it| usize::from(it.0)));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_events_do_what_their_steps_say() {
    let (mut events, mut texts) = (0, 0);
    for (id, level) in levels() {
        for event in features(&id, "event") {
            let mut outcome = Outcome::default();
            for (keys, is_far_on) in [("1FSOYD", false), ("3AB", false), (WRONG, true)] {
                let mut game = arrive(&level, event.square);
                // Gold, or none.
                game.poke(LEADER + 0x24, (!is_far_on).into());
                if is_far_on {
                    // The eye, a song, and the end of the quest.
                    [(LEADER + 0x5F, 0x77), (0xF6, 1), (0xFE, 1)]
                        .into_iter()
                        .for_each(|(at, it)| game.poke(at, it));
                }
                play(game, event, keys, &mut outcome);
            }
            let place = format!("{id} {:?}", event.square);
            assert_eq!(outcome.gifts, rows(event, "items"), "{place}");
            let met: BTreeSet<usize> = outcome.fights.iter().flatten().map(|it| it.0).collect();
            assert_eq!(met, rows(event, "monsters"), "{place}");
            assert!(
                event.targets.iter().all(|it| outcome.ends.contains(&it.square.unwrap())),
                "{place}"
            );
            for fight in &outcome.fights {
                let name = |&(monster, count): &(usize, u8)| {
                    let name = ATLAS
                        .table("monsters")
                        .unwrap()
                        .cell(monster, if count == 1 { "name" } else { "plural" });
                    format!("{count} {}", name.text().unwrap())
                };
                let does = format!(
                    "A fight with {}.",
                    fight.iter().map(name).collect::<Vec<_>>().join(", ")
                );
                assert!(event.steps.iter().any(|it| it.does.starts_with(&does)), "{place}: {does}");
            }
            for text in event.steps.iter().filter_map(|it| it.text.as_ref()) {
                texts += 1;
                assert!(outcome.text.contains(&letters(text)), "{place}: {text}");
            }
            events += 1;
        }
    }
    assert_eq!((events, texts), (38, 82));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_buildings_and_streets_have_the_names_that_the_game_shows() {
    let (mut city, map) = (in_city(), ATLAS.map("city").unwrap().grid().unwrap());
    // The key to the last tower.
    city.poke(LEADER + 0x5F, 0x70);
    let buildings: Vec<_> =
        map.features.iter().filter(|it| it.facts.contains_key("number")).collect();
    assert_eq!(buildings.len(), 50);
    for building in &buildings {
        let is_statue = building.kind.name == "statue";
        let name =
            letters(if is_statue { &building.text } else { &building.label }.as_ref().unwrap());
        // A statue lets those pass who come from behind it.
        let mut visits = [0, 2].into_iter().map(|facing| enter(&city, building.square, facing).1);
        let text = visits.find(|it| it.contains(&name)).expect(&name);

        let first = buildings.iter().find(|it| it.kind == building.kind).unwrap();
        let place = Link::map("city", Some(first.square));
        let passages =
            ATLAS.passages.iter().filter(|it| it.links.contains(&place)).map(|it| &it.text);
        let steps = building.steps.iter().filter_map(|it| it.text.as_ref());
        let mut greetings = passages.chain(steps).chain(&building.text).filter(|it| it.len() > 40);
        assert!(greetings.any(|it| text.contains(&letters(it))), "{text}");
    }

    let streets = features("city", "street");
    assert_eq!(streets.len(), 19);
    for street in streets {
        let mut game = city.clone();
        put_party(&mut game, street.square);
        let text = answer(&mut game, "?");
        assert!(text.contains(&letters(street.label.as_ref().unwrap())), "{text}");
    }

    let (jump, mut game) = (features("city", "teleport")[0], city.clone());
    put_party(&mut game, jump.square);
    game.wait(0.5);
    let end = jump.targets[0].square.unwrap();
    assert_eq!(game.bytes(0, 2), [end.y as u8, end.x as u8]);
}
