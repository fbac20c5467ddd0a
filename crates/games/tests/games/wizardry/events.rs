//! What follows a message, and where elevators go, against the running games.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind};

use super::maze::visit;
use super::party::*;

for_each_game!(events: corpus_events_of_1, corpus_events_of_2, corpus_events_of_3);

/// The number in a fact such as `IRON KEY (1)`.
fn number_in(feature: &Feature, fact: &str) -> Option<usize> {
    numbers_in(feature.facts.get(fact)?.as_str()?).pop().map(|it| it as usize)
}

/// Reads on and says yes, until something is so.
#[track_caller]
fn agree(party: &mut Party, feature: &Feature, is_done: impl Fn(&Party) -> bool) {
    let is_done = ["\n", "Y"].iter().cycle().take(30).any(|key| {
        party.game.press(key, 0.0);
        (0..50).any(|_| {
            party.game.wait(0.02);
            is_done(party)
        })
    });
    assert!(is_done, "{feature:?}");
}

fn events(release: &'static Release) {
    let is_wanted = |it: &Feature| {
        let has_more = !it.links.is_empty() || it.facts.contains_key("fee");
        it.kind == Kind::ELEVATOR || it.kind == Kind::MESSAGE && has_more && it.steps.is_empty()
    };
    let item_slot = |slot: u16| release.hero + 33 + 4 * slot;
    let count = visit(release, is_wanted, |atlas, feature, mut party| {
        let fact = |name| number_in(feature, name);
        let carried = |item| item + release.first_item;
        if feature.kind == Kind::ELEVATOR {
            party.settle();
            for (button, target) in ('A'..).zip(&feature.targets) {
                let mut party = party.clone();
                party.game.press(&button.to_string(), 0.5);
                assert!(party.is_at(target), "{target:?}");
            }
        } else if let Some(item) = fact("needs") {
            let mut with_it = party.clone();
            agree(&mut party, feature, |it| it.place().1 != feature.square);
            with_it.set(item_slot(0), &[carried(item)]);
            with_it.game.wait(6.0);
            assert_eq!(with_it.place().1, feature.square, "{feature:?}");
        } else if let Some(item) = fact("gives").or(fact("hides")) {
            fact("takes").iter().for_each(|&it| party.set(item_slot(0), &[carried(it)]));
            let slot = item_slot(if fact("takes").is_some() { 0 } else { 2 });
            agree(&mut party, feature, |it| it.get(slot) == carried(item));
        } else if let Some(monster) = fact("monster") {
            party.set(release.monster, &[999]);
            agree(&mut party, feature, |it| it.get(release.monster) == monster);
        } else if let Some(fee) = fact("fee") {
            party.set(release.hero + 26, &[0, 100]);
            agree(&mut party, feature, |it| {
                let gold = it.get(release.hero + 26) + 10_000 * it.get(release.hero + 27);
                let has_arrived = feature.targets.iter().all(|to| it.is_at(to));
                gold == 1_000_000 - fee && has_arrived
            });
        } else {
            let [Link::Picture { id, .. }] = &feature.links[..] else { panic!("{feature:?}") };
            party.settle();
            let portrait = atlas.picture(id).unwrap().frames[0].part((0, 0), 63, 48);
            assert!(party.game.hi_res(1).shows_at((105, 72), &portrait), "{feature:?}");
        }
    });
    assert!(count >= 3, "{count}");
}
