//! The companion's map, party and journal, against what the games show.

use winesap_research::map::{Feature, Kind, Side, Square};

use super::expedition::*;
use super::party::*;
use crate::support::*;

for_each_game!(follows: corpus_the_companion_follows_1, corpus_the_companion_follows_2, corpus_the_companion_follows_3);
for_each_game!(follows: corpus_the_companion_follows_version_3_0 EARLIER_FIRST);
for_each_game!(ending: corpus_the_end_of_1, corpus_the_end_of_2, corpus_the_end_of_3);
for_each_game!(sheets: corpus_the_party_of_1, corpus_the_party_of_2, corpus_the_party_of_3);

fn on_the_map(it: &Expedition) -> (String, Square, Side) {
    let position = it.party.game.companion().position().unwrap();
    assert!(position.is_there);
    (position.id.clone(), position.party.square, Side::ALL[position.party.facing.unwrap()])
}

/// The spell that tells the party where it is.
fn check_by_spell(it: &mut Expedition) {
    let screen = it.cast("DUMAPIC");
    let (level, Square { x, y }, facing) = on_the_map(it);
    let told = screen.split_once("FACING").unwrap_or_else(|| panic!("{screen}")).1;
    assert!(told.trim().starts_with(&format!("{facing:?}").to_uppercase()), "{screen}");
    assert_eq!(numbers_in(told)[..3], [x as i64, y as i64, level.parse().unwrap()], "{screen}");
    it.press(if screen.contains("RETURN") { "\nL" } else { "LL" });
    it.stay("L");
}

fn walk(it: &mut Expedition, is_goal: impl Fn(&Feature) -> bool) -> Feature {
    for side in it.way_to(&is_goal) {
        let mut screen = it.step(side);
        assert_eq!(on_the_map(it), (it.level.to_string(), it.square, it.facing), "{screen}");
        if it.steps.is_multiple_of(5) && !screen.contains("TAKE THEM") {
            screen = it.stay("S");
            it.check_lines(&screen);
        }
    }
    it.grid().features.iter().find(|on| on.square == it.square && is_goal(on)).unwrap().clone()
}

/// From the tavern to a message, by the stairs to the second level, and into a fight there.
fn follows(release: &'static Release) {
    let mut it = Expedition::in_maze(release);
    check_by_spell(&mut it);
    let first = walk(&mut it, is_plain_message);
    if release.disk == SECOND.disk {
        // Only magic gets past the teleport before these stairs.
        it.cast("MALOR");
        it.press("EEE");
        it.square.x += 3;
        it.stay("\n");
    }
    let stairs = walk(&mut it, |it| {
        [Kind::STAIRS_UP, Kind::STAIRS_DOWN].contains(&it.kind) && it.targets[0].map == "2"
    });
    (it.level, it.square) = (2, stairs.targets[0].square.unwrap());
    it.stay("Y");
    check_by_spell(&mut it);
    let fights = it.fights;
    while it.fights == fights {
        assert!(it.steps < 200);
        walk(&mut it, |it| it.kind == Kind::ENCOUNTER);
    }
    check_by_spell(&mut it);
    println!("{} steps, {} fights, {} of {} characters", it.steps, it.fights, it.read, it.drawn);
    assert!(it.steps >= 30);
    assert!(it.drawn > 5000 && it.read * 100 >= it.drawn * 99);

    let journal = &it.party.game.companion().journal;
    let (blows, clues): (Vec<_>, Vec<_>) = journal.entries().partition(|it| it.is_combat);
    assert!(blows.iter().any(|it| it.on_one_line().contains("OSWIN THE GREY CASTS")), "{blows:?}");
    // Each clue was on the screen at its square, and each message is there whole and once.
    let said_at = |level: usize, square: Square| -> String {
        let is_there = |map: &str, x, y| (map, Square { x, y }) == (&level.to_string(), square);
        let here = clues.iter().filter(|it| it.spot.iter().any(|it| is_there(&it.map, it.x, it.y)));
        here.map(|it| letters(&it.text)).collect()
    };
    assert_eq!(said_at(1, first.square), letters(&first.text.unwrap()));
    for clue in &clues {
        let spot = clue.spot.as_ref().unwrap_or_else(|| panic!("{clue:?}"));
        let mut screens = it.screens.iter().filter(|(level, square, _)| {
            (level.to_string(), square.x, square.y) == (spot.map.clone(), spot.x, spot.y)
        });
        assert!(screens.any(|it| letters(&it.2).contains(&letters(&clue.text))), "{clue:?}");
    }
}

/// Each member's sheet, and what the inn says that the next level needs.
fn sheets(release: &'static Release) {
    let mut it = Expedition::in_tavern(release);
    for (number, member) in (1..).zip(it.members()) {
        let sheet = letters(&it.press(&format!("{number}")));
        let (health, about) = (member.health.unwrap(), Vec::from_iter(member.about.split(' ')));
        let (mage, priest) = ["Mage", "Priest"].map(|it| format!("{it} spells by level")).into();
        let items = [&member.equipment.join(", "), fact(&member, "Carried")].join(", ");
        let items = (1..).zip(items.split(", ").filter(|it| !it.is_empty()));
        let expected = [
            about[1].to_owned(),
            format!("{:.1} {:.3}", about[0], about[2]),
            format!("GOLD {}", fact(&member, "Gold")),
            format!("P {}", member.experience.unwrap()),
            format!(
                "{} {}",
                if release.first_item == 0 { "LEVEL" } else { "LEV" },
                member.level.unwrap()
            ),
            format!(
                "{} {} AC {}",
                health.left,
                health.most.unwrap(),
                fact(&member, "Armour class")
            ),
            format!("MAGE {}", fact(&member, &mage)),
            format!("ST {}", fact(&member, &priest)),
            items.map(|(place, it)| format!("{place} {it}")).collect(),
        ];
        for words in expected {
            assert!(!words.is_empty() && sheet.contains(&letters(&words)), "{words}\n{sheet}");
        }
        assert_eq!(member.equipment.len(), usize::from(number == 1));
        assert_eq!(fact(&member, &mage).is_empty(), number != MAGE + 1);
        assert_eq!(fact(&member, "Carried").contains('?'), number == 3);
        it.press("L");
    }
    it.leave_tavern();
    for (number, member) in (1..).zip(it.members()) {
        let screen = it.press(&format!("A{number}A"));
        let more = member.next_level.unwrap() - member.experience.unwrap();
        assert!(words(&screen).contains(&format!("NEED {more} MORE")), "{more}\n{screen}");
        it.press("\n\n\n");
    }
}

/// The wounded come home with what the quest was for.
fn ending(release: &'static Release) {
    let (prize, praise) = match release.disk {
        it if it == FIRST.disk => (94, "congratulations"),
        it if it == SECOND.disk => (124, "gaudeamous"),
        _ => (1001, "sages"),
    };
    let mut it = Expedition::in_maze(release);
    // The mage is poisoned, and the thief is paralysed.
    it.party.set(release.hero + 104 + 100, &[1]);
    it.party.set(release.hero + 208 + 20, &[3]);
    it.party.set(release.hero + 33, &[prize]);
    let screen = it.stay("S");
    it.check_lines(&screen);
    assert_eq!(Vec::from_iter(it.members().iter().map(|it| it.condition.len())), [0, 1, 1]);

    let screen = it.press("CLY");
    let companion = it.party.game.companion();
    // The first entry tells of the stairs.
    let kept: String = companion.journal.entries().skip(1).map(|it| letters(&it.text)).collect();
    assert!(kept.contains(&praise.to_uppercase()), "{kept}");
    assert!(letters(&screen).contains(&kept), "{kept}\n{screen}");
    assert!(!companion.position().unwrap().is_there);
}
