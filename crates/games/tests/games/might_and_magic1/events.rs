//! The events and the text against the real game.

use std::collections::HashSet;

use rayon::prelude::*;
use winesap_research::Link;
use winesap_research::map::{Feature, Map, Square, Target};
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

/// Where an event gives the party back to the main program, or to a shop.
const ENDS: [u16; 11] =
    [ENCOUNTER, CHANGE_AREA, 0x0857, LOOK, 0x0860, 0x0863, 0x4000, 0x4003, 0x4006, 0x4009, 0x400C];
const INN: u16 = 0x4903;
const SHOPS: [&str; 5] = ["blacksmith", "market", "temple", "training", "tavern"];

/// One square for each different event.
fn events(map: &Map) -> impl Iterator<Item = &Feature> {
    let mut seen = HashSet::new();
    let is_event = |it: &&Feature| it.text.is_some() || !it.steps.is_empty();
    features(map)
        .iter()
        .filter(is_event)
        .filter(move |it| seen.insert(format!("{:?} {:?}", it.text, it.steps)))
}

fn all_steps(event: &Feature) -> String {
    event.steps.iter().map(|it| format!("{} ", it.does)).collect()
}

/// Gives the keys in turn for as long as the event asks, and returns each screen and the ending.
fn play(party: &mut Party, event: &Feature, keys: &str) -> (Vec<Vec<String>>, u16) {
    party.stand(event.square, facing(event));
    party.step();
    let (stops, mut screens) = ([&ENDS[..], &[READ_KEY, INN]].concat(), Vec::new());
    for key in keys.bytes().chain("N\x1B A1 Y\n".bytes().cycle()).take(40) {
        // An alarm rings until a key is pressed.
        let deadline = party.cycle() + 8_000_000;
        let Some(stop) = party.run_to(&stops, deadline) else {
            screens.push(party.rows());
            party.give(b' ');
            continue;
        };
        screens.push(party.rows());
        if stop != READ_KEY {
            return (screens, stop);
        }
        party.give(key);
    }
    (screens, READ_KEY)
}

/// Whatever the game has done must be among the event's links, targets and steps.
fn check_ending(party: &Party, map: &Map, event: &Feature, ending: u16) -> Option<&'static str> {
    let (place, steps) = (format!("{} {:?}", map.id, event.square), all_steps(event));
    for item in party.bytes(0xC2, 3).into_iter().filter(|&it| it != 0) {
        assert!(event.links.contains(&Link::row("items", item)), "{place}: item {item}");
    }
    let gold = party.word(0xC5);
    if gold > 0 {
        let before: Vec<&str> = steps.split(" gold").next().unwrap().rsplit(' ').take(3).collect();
        let least = if before[1] == "to" { before[2] } else { before[0] };
        assert!(
            (least.parse().unwrap()..=before[0].parse().unwrap()).contains(&gold),
            "{place}: {gold}"
        );
    }
    let is_target = |id: &str, square: Square| {
        event.targets.contains(&Target { map: id.to_owned(), square: Some(square) })
            || steps.contains("a random square")
    };
    if ending == CHANGE_AREA {
        assert!(is_target(&party.destination().id, party.square()), "{place}");
        return Some("exit");
    }
    assert!(party.square() == event.square || is_target(&map.id, party.square()), "{place}");
    match ending {
        ENCOUNTER if party.peek(0x69) == 0 => {
            assert!(steps.contains("random encounter"), "{place}")
        }
        ENCOUNTER => {
            let number = |at: u16| {
                usize::from(party.peek(0x71 + at) - 1) * 16 + usize::from(party.peek(0xA0 + at))
            };
            let monsters: Vec<usize> = (0..party.peek(0x65).into()).map(number).collect();
            assert!(
                monsters.iter().all(|&it| event.links.contains(&Link::row("monsters", it))),
                "{place}"
            );
            let group = |it: &[usize]| {
                format!("{} x {}", it.len(), ATLAS.name_of("monsters", it[0]).unwrap())
            };
            let groups: Vec<String> = monsters.chunk_by(|a, b| a == b).map(group).collect();
            let fits = |fight: &str| match fight.split(' ').collect::<Vec<_>>()[..] {
                [least, "to", most, ..] => {
                    (least.parse().unwrap()..=most.parse().unwrap()).contains(&monsters.len())
                }
                [count, "x", kind, ..] if kind.starts_with('(') => {
                    count.parse() == Ok(monsters.len())
                }
                _ => fight.starts_with(&format!("{}.", groups.join(", "))),
            };
            assert!(steps.split(" with ").skip(1).any(fits), "{place}: {groups:?} in {steps}");
            return Some("fight");
        }
        INN => assert_eq!(event.kind.name, "inn"),
        0x4000.. => assert_eq!(event.kind.name, SHOPS[usize::from(ending - 0x4000) / 3]),
        _ => {}
    }
    (gold > 0 || party.bytes(0xC2, 3) != [0; 3]).then_some("treasure")
}

/// Whatever has happened to the first character must be in the steps.
fn check_leader(before: &Party, after: &Party, event: &Feature) -> Option<&'static str> {
    let [before, after] = [before, after].map(|it| &it.ram()[LEADER_IN_RAM..]);
    let (steps, number) = (all_steps(event), |bytes: &[u8]| {
        bytes.iter().rfold(0, |sum, &it| sum << 8 | i64::from(it))
    });
    for (field, name) in [
        (0x27..0x2B, "experience"),
        (0x31..0x33, "gem count"),
        (0x33..0x35, "hit point count"),
        (0x39..0x3C, "gold"),
    ] {
        let (old, new) = (number(&before[field.clone()]), number(&after[field]));
        let halvings = steps.matches(&format!("{name} is divided by")).count();
        let rules = [
            format!("rises by {}.", new - old),
            format!("falls by {}.", old - new),
            format!("becomes {new}."),
            "changes".into(),
        ];
        let is_told = rules.iter().any(|it| steps.contains(&format!("{name} {it}")))
            || halvings > 0 && [old / 2, old / 4].contains(&new);
        assert!(old == new || is_told, "{name} from {old} to {new}: {steps}");
    }
    for at in (0x40..0x4C).filter(|&at| after[at] != before[at] && after[at] != 0) {
        assert!(event.links.contains(&Link::row("items", after[at])), "{steps}");
    }
    for at in (0x70..0x7E).filter(|&at| after[at] != before[at]) {
        assert!(
            steps.contains(&format!("byte {at} gains"))
                || steps.contains(&format!("byte {at} becomes {}", after[at])),
            "{steps}"
        );
    }
    (before != after).then_some("change")
}

/// Without the numbers and names that are filled in, and what was typed.
fn is_among(row: &str, texts: &str) -> bool {
    let is_name = |word: &str| {
        word.starts_with("YY")
            || (1..=6usize).any(|it| word.starts_with(ATLAS.name_of("characters", it).unwrap()))
    };
    let mut parts =
        row.split(|it: char| !it.is_ascii_uppercase()).filter(|it| it.len() > 1 && !is_name(it));
    parts.all(|word| texts.contains(word))
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_events_play_as_their_steps_say() {
    let start = Party::new();
    let of_map = |(map, mut arrived): (&Map, Party)| {
        arrived.enter(map);
        let mut seen = Vec::new();
        for event in events(map) {
            let steps = event.steps.iter().filter_map(|it| it.text.as_deref());
            let texts: String =
                event.text.as_deref().into_iter().chain(steps).collect::<Vec<_>>().join(" ");
            let answers = ["YYY", "2", "B", "C"]
                .into_iter()
                .filter(|it| it.len() > 1 || all_steps(event).contains(&format!("answer is {it}")));
            for keys in answers {
                let mut party = arrived.clone();
                let (screens, ending) = play(&mut party, event, keys);
                // The party's names are in rows 17 to 19, unless the message needs them.
                for row in screens.iter().flat_map(|it| &it[17..]) {
                    assert!(is_among(row, &texts), "{} {:?}: {row}", map.id, event.square);
                }
                if let Some(text) = &event.text {
                    let shown: Vec<String> =
                        screens.iter().map(|it| words(&it.join(" "))).collect();
                    let first = words(text.lines().next().unwrap());
                    let is_whole = |line: &str| {
                        line.contains('#') || shown.iter().any(|it| it.contains(&words(line)))
                    };
                    assert!(
                        text.lines().all(is_whole),
                        "{} {:?}: {first} in {shown:?}",
                        map.id,
                        event.square
                    );
                    seen.push("message");
                }
                seen.extend(check_leader(&arrived, &party, event));
                seen.extend(check_ending(&party, map, event, ending));
            }
        }
        seen
    };
    let parties: Vec<_> = ATLAS.maps.iter().map(|map| (map, start.clone())).collect();
    let seen: Vec<&str> = parties.into_par_iter().flat_map(of_map).collect();
    let counts = ["message", "fight", "exit", "treasure", "change"]
        .map(|kind| seen.iter().filter(|it| **it == kind).count());
    assert!(
        counts.into_iter().zip([400, 180, 110, 15, 50]).all(|(count, least)| count >= least),
        "{counts:?}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_passwords_in_the_steps_are_accepted() {
    let (mut party, mut accepted) = (Party::new(), 0);
    for (map, event) in ATLAS.maps.iter().flat_map(|map| events(map).map(move |it| (map, it))) {
        // Those that need an item or an earlier event are left out.
        let asking =
            event.steps.iter().take(3).find(|it| it.does.starts_with("If the answer is \""));
        let Some(step) = asking
            .filter(|_| !event.steps[0].does.contains("someone has"))
            .filter(|it| it.number == 1 || event.text.is_none())
        else {
            continue;
        };
        party.enter(map);
        let password = step.does.split('"').nth(1).unwrap();
        // A wrong answer moves the party aside, and a right one leaves it there or takes it far.
        let is_turned_away = |answer: &str| {
            let mut party = party.clone();
            play(
                &mut party,
                event,
                &format!(
                    "{answer}
"
                ),
            )
            .1 == LOOK
        };
        let wrong = format!("{}Q", &password[..password.len() - 1]);
        assert!(!is_turned_away(password) && is_turned_away(&wrong), "{}", map.id);
        accepted += 1;
    }
    assert!(accepted >= 4, "{accepted}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_programs_messages_are_among_the_passages() {
    let mut party = Party::new();
    let town = ATLAS.map("town1").unwrap();
    let is_known = |row: &str, group: &str| {
        ATLAS.passages.iter().any(|it| {
            it.group == group
                && it.text.lines().any(|line| words(line) == words(row).trim_end_matches('!'))
        })
    };
    party.visit(town, "tavern");
    // The tavern tells one rumour in two, and only one on each visit to the town.
    let mut rumours = HashSet::new();
    for _ in 0..60 {
        party.poke(0xABFF, 0);
        party.give(b'C');
        party.wait(0.4 + rumours.len() as f64 / 100.0);
        rumours.insert(party.rows()[22].clone());
        party.keyboard().press(b' ');
        party.until_key();
    }
    assert!(rumours.len() > 8, "{rumours:?}");
    assert_eq!(rumours.iter().find(|it| !is_known(it, "shops and taverns")), None);
}
