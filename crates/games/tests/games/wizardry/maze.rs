//! The maps, the messages and the rewards, against the running games.

use std::collections::HashSet;

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Kind, Side, Wall};
use winesap_research::table::Cell;

use super::party::*;

for_each_game!(walls: corpus_walls_of_1, corpus_walls_of_2, corpus_walls_of_3);
for_each_game!(specials: corpus_specials_of_1, corpus_specials_of_2, corpus_specials_of_3);
for_each_game!(messages: corpus_messages_of_1, corpus_messages_of_2, corpus_messages_of_3);
for_each_game!(rewards: corpus_rewards_of_1, corpus_rewards_of_2, corpus_rewards_of_3);

/// Walking passes only open sides, and kicking all but walls.
fn walls(release: &'static Release) {
    let atlas = release.atlas();
    let (start, mut random) = (Party::in_maze(release, &atlas), fastrand::Rng::with_seed(1));
    for (level, map) in (1..).zip(&atlas.maps) {
        let (party, grid) = (start.on_level(&atlas, level), map.grid().unwrap());
        let mut sides: Vec<_> = grid.squares().flat_map(|it| Side::ALL.map(|s| (it, s))).collect();
        random.shuffle(&mut sides);
        for wall in (0..4).map(Wall::from_low_bits) {
            for &(square, side) in sides.iter().filter(|it| grid.wall(it.0, it.1) == wall).take(8) {
                for (key, passes) in [("F", wall == Wall::Open), ("K", wall != Wall::Solid)] {
                    let mut party = party.clone();
                    party.stand(level, square, side);
                    party.game.press(key, 0.08);
                    let end = if passes { grid.neighbour(square, side).unwrap() } else { square };
                    assert_eq!(party.place(), (level, end), "{key} {square:?} {side:?}");
                }
            }
        }
    }
}

/// Steps on one square of each special that is wanted, and counts them.
pub fn visit(
    release: &'static Release,
    is_wanted: fn(&Feature) -> bool,
    check: impl Fn(&Atlas, &Feature, Party),
) -> usize {
    let atlas = release.atlas();
    let (start, mut seen) = (Party::in_maze(release, &atlas), HashSet::new());
    for (level, map) in (1..).zip(&atlas.maps) {
        let party = start.on_level(&atlas, level);
        for feature in map.grid().unwrap().features.iter().filter(|it| is_wanted(it)) {
            if !seen.contains(&feature.at.to_string())
                && let Some(party) = party.stepping_on(&atlas, feature)
            {
                seen.insert(feature.at.to_string());
                check(&atlas, feature, party);
            }
        }
    }
    seen.len()
}

/// Stairs, chutes and teleports lead to their targets, fights have their monsters, and pits hurt.
fn specials(release: &'static Release) {
    let is_wanted = |it: &Feature| {
        let kinds = [Kind::STAIRS_UP, Kind::STAIRS_DOWN, Kind::CHUTE, Kind::TELEPORT];
        kinds.contains(&it.kind) || it.kind == Kind::FIGHT || it.facts.contains_key("damage")
    };
    let count = visit(release, is_wanted, |atlas, feature, mut party| {
        let hit_points = release.hero + 67;
        let waits_for = |party: &mut Party, is_done: &dyn Fn(&Party) -> bool| {
            let is_done = (0..400).any(|_| is_done(party) || (party.game.wait(0.02), false).1);
            assert!(is_done, "{feature:?}\n{:?}\n{}", party.place(), party.shown(atlas));
        };
        if feature.kind == Kind::FIGHT {
            party.set(release.monster, &[999]);
            waits_for(&mut party, &|it| it.get(release.monster) != 999);
            party.game.wait(0.02);
            let monster = Link::row("monsters", party.get(release.monster));
            assert!(feature.links.contains(&monster), "{monster:?} {feature:?}");
        } else if let Some(dice) = feature.facts.get("damage") {
            // With no agility, one nearly always falls.
            party.set(release.hero + 23, &[13]);
            waits_for(&mut party, &|it| it.get(hit_points) != 850);
            let [count, sides, added] = numbers_in(&dice.to_string())[..] else { panic!() };
            let damage = 850 - party.get(hit_points) as i64 - added;
            assert!((count..=count * sides).contains(&damage), "{damage} {feature:?}");
        } else {
            if let Some(way) = feature.kind.name.strip_prefix("stairs ") {
                party.settle();
                assert!(party.shown(atlas).contains(&format!(" {}.", way.to_uppercase())));
                party.game.press("Y", 0.0);
            } else if feature.kind == Kind::CHUTE {
                party.game.press("  ", 0.0);
            }
            waits_for(&mut party, &|it| it.is_at(&feature.targets[0]));
        }
    });
    assert!(count >= 35, "{count}");
}

/// Every line is shown, in its order, and a riddle takes its answer.
fn messages(release: &'static Release) {
    let letters = |text: &str| text.replace(|it: char| !it.is_ascii_alphanumeric(), "");
    let count = visit(
        release,
        |it| it.text.is_some(),
        |atlas, feature, mut party| {
            let mut lines = feature.text.as_ref().unwrap().lines().map(letters).peekable();
            for _ in 0..12 {
                let before = party.game.cycle();
                party.game.wait(1.5);
                let shown = letters(&party.shown(atlas));
                let mut rest = &shown[..];
                while let Some((_, after)) = lines.peek().and_then(|line| rest.split_once(line)) {
                    rest = after;
                    lines.next();
                }
                if lines.peek().is_none() {
                    break;
                } else if shown.contains("FORMORE") && party.game.last_poll() > before {
                    party.game.press("\n", 0.0);
                }
            }
            assert_eq!(lines.next(), None, "{feature:?}\n{}", party.shown(atlas));
            if let Some(answer) = feature.facts.get("answer") {
                party.settle();
                party.keys("\n");
                party.game.press(&format!("{}\n", answer.as_str().unwrap()), 0.3);
                party.settle();
                assert_eq!(party.place().1, feature.square, "{feature:?}");
            }
        },
    );
    assert!(count >= 20, "{count}");
}

/// The game is told that the party has beaten four groups in a lair, so that every monster is in one.
fn rewards(release: &'static Release) {
    let atlas = release.atlas();
    let (monsters, rewards) = (atlas.table("monsters").unwrap(), atlas.table("rewards").unwrap());
    let (mut start, mut items_found) = (Party::in_maze(release, &atlas), 0);
    for first in (0..monsters.rows.len()).step_by(4) {
        start.game.wait(0.013);
        let mut party = start.diverted(REWARD, first);
        let groups = [0, 1, 2, 3].map(|it| (first + it) % monsters.rows.len());
        party.set(release.contents + 252, &[&[1, 2, 3, 4], &groups[..], &[0; 6]].concat());
        party.set(release.fight_kind, &[2, 0, 1]);
        let waited = (0..300).find(|_| {
            party.game.wait(0.1);
            party.get(release.fight_kind + 2) == 0
        });
        assert!(waited.is_some(), "{}", party.shown(&atlas));
        party.settle();

        let long =
            |at| (0..3).map(|it| party.get(at + it) as i64 * 10_000_i64.pow(it.into())).sum();
        let (experience, gold): (i64, i64) = (long(release.hero + 62), long(release.hero + 26));
        let each = groups.map(|it| monsters.cell(it, "experience").number().unwrap());
        assert_eq!(experience - 777, (1..).zip(each).map(|(n, it)| n * it).sum::<i64>(), "{first}");

        let Cell::Link(Link::Row { number, .. }) = monsters.cell(first, "lair reward") else {
            panic!()
        };
        let (mut least, mut most) = (0, 0);
        for amount in rewards.cell(*number, "gold").items() {
            let [chance, a, b, c, d, e, f, factor] = numbers_in(amount.text().unwrap())[..] else {
                panic!()
            };
            least += (a + c) * (d + f) * factor * (chance / 100);
            most += (a * b + c) * (d * e + f) * factor;
        }
        assert!((least..=most).contains(&(gold - 74321)), "{gold} from {first}");
        let row = rewards.row(*number).unwrap();
        for slot in 2..party.get(release.hero + 29) as u16 {
            let item = party.get(release.hero + 33 + 4 * slot) - release.first_item;
            let mut listed = (0..rewards.columns.len()).flat_map(|it| row.cell(it).links());
            assert!(listed.any(|it| *it == Link::row("items", item)), "{item} from {first}");
            items_found += 1;
        }
    }
    assert!(items_found >= 5, "{items_found}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_wandering_monsters_are_those_of_the_level() {
    for release in [&FIRST, &SECOND, &THIRD] {
        let atlas = release.atlas();
        let start = Party::in_maze(release, &atlas);
        for (level, map) in (1..).zip(&atlas.maps) {
            let mut party = start.on_level(&atlas, level);
            party.set(release.fight_kind + 2, &[1]);
            for _ in 0..10 {
                party.game.wait(0.013);
                let mut party = party.clone();
                party.game.press("X", 0.0);
                assert!(
                    (0..100).any(|_| (party.game.wait(0.05), party.get(release.next)).1 == FIGHT)
                );
                let monster = Link::row("monsters", party.get(release.monster));
                assert!(map.links.contains(&monster), "{monster:?} on {level}");
            }
        }
    }
}
