//! The tables against what the real game shows and charges.

use winesap_research::Link;
use winesap_research::table::Cell;
use winesap_testing::Bench;

use super::party::*;

fn cell(table: &str, row: usize, column: &str) -> &'static Cell {
    ATLAS.table(table).unwrap().cell(row, column)
}

fn number(table: &str, row: usize, column: &str) -> i64 {
    cell(table, row, column).number().unwrap()
}

fn name(table: &str, row: usize) -> &'static str {
    ATLAS.name_of(table, row).unwrap()
}

/// Without spaces, since the game puts its numbers in columns.
#[track_caller]
fn assert_shows(screen: &str, wanted: &str) {
    let bare = |text: &str| text.replace([' ', '\n'], "");
    let (bare_screen, wanted) = (bare(screen), bare(wanted));
    let is_whole =
        |(at, _)| !bare_screen[at + wanted.len()..].starts_with(|it: char| it.is_ascii_digit());
    assert!(bare_screen.match_indices(&wanted).any(is_whole), "{wanted} is not in\n{screen}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_characters_have_the_sheets_that_the_game_shows() {
    let mut party = Party::new();
    for row in 1..=6 {
        party.answer(&row.to_string());
        let (screen, of) = (party.screen(), |column| number("characters", row, column));
        let labels = [
            ("INT", "current intellect"),
            ("MGT", "current might"),
            ("PER", "current personality"),
            ("END", "current endurance"),
            ("SPD", "current speed"),
            ("ACY", "current accuracy"),
            ("LUC", "current luck"),
            ("LEVEL", "current level"),
            ("AGE", "age"),
            ("EXP", "experience"),
            ("SP", "spell points"),
            ("GEMS", "gems"),
            ("HP", "hit points"),
            ("GOLD", "gold"),
            ("AC", "armour class"),
            ("FOOD", "food"),
        ];
        labels
            .into_iter()
            .for_each(|(label, column)| assert_shows(&screen, &format!("{label}={}", of(column))));
        let class = cell("characters", row, "class").text().unwrap().to_uppercase();
        let items = cell("characters", row, "equipped").links().map(|it| ATLAS.label(it));
        assert!(
            items.chain([class, name("characters", row).to_owned()]).all(|it| screen.contains(&it)),
            "{screen}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_shops_charge_what_the_table_says() {
    let mut party = Party::new();
    for (town, first) in ATLAS.maps.iter().take(5).zip((1..).step_by(25)) {
        let price = |row: usize| number("shops", first + row, "price");
        party.enter(town);
        party.visit(town, "blacksmith");
        for (list, key) in ["A", "B", "C"].into_iter().enumerate() {
            party.answer(key);
            for (row, shown) in (6 * list..).zip(&party.rows()[18..]) {
                let item = ATLAS.label(cell("shops", first + row, "item").links().next().unwrap());
                assert_shows(shown, &format!("{item} {}", price(row)));
            }
            party.answer("\x1B");
        }
        party.visit(town, "market");
        assert_shows(&party.shown(), &format!("!{} GP", price(18)));
        // An item that is cursed, and an alignment that has slipped.
        let cursed =
            (1..).find(|&it| cell("items", it, "when equipped").text() == Some("cursed")).unwrap();
        party.load(LEADER + 0x11, &[1, 3]);
        party.poke(LEADER + 0x45, cursed as u8);
        for (condition, healing) in [(0x08, 19), (0xC0, 20), (0xFF, 21)] {
            party.poke(LEADER + 0x3F, condition);
            party.visit(town, "temple");
            let last = |row: &String| row.split_whitespace().last()?.parse().ok();
            let shown: Vec<i64> =
                party.rows()[18..].iter().filter_map(|it| last(&it[20..].to_owned())).collect();
            assert_eq!(shown, [healing, 22, 23, 24].map(price));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_item_has_its_name_and_sells_for_half_its_price() {
    let mut party = Party::new();
    party.visit(&ATLAS.maps[0], "blacksmith");
    for items in (1..=255).collect::<Vec<u8>>().chunks(6) {
        party.load(LEADER + 0x46, items);
        party.load(LEADER + 0x52, &[1; 6]);
        party.answer("D");
        for (&item, shown) in items.iter().zip(&party.rows()[18..]) {
            assert_shows(
                shown,
                &format!(
                    "{} {}",
                    name("items", item.into()),
                    number("items", item.into(), "price") / 2
                ),
            );
        }
        party.answer("\x1B");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_training_needs_the_experience_and_the_gold_of_the_table() {
    let mut party = Party::new();
    party.visit(&ATLAS.maps[0], "training");
    for (class, speed) in (1..).zip(["quick", "slow", "slow", "quick", "slow", "quick"]) {
        for level in 2..=20 {
            party.poke(LEADER + 0x14, class);
            party.poke(LEADER + 0x23, level - 1);
            for (experience, label, column) in [(0, "NEED", "classes"), (1, "COST", "training")] {
                party.load(LEADER + 0x27, &[0, 0, 0, experience]);
                party.answer("1");
                assert_shows(
                    &party.shown(),
                    &format!(
                        "{label} {}",
                        number("experience", level.into(), &format!("{speed} {column}"))
                    ),
                );
            }
        }
    }
}

/// A lone sorcerer or cleric of level 9, who is faster than any monster.
fn caster(class: u8) -> Party {
    let mut party = Party::new();
    let fields = [(0x14, class), (0x1E, 60), (0x24, 9), (0x2B, 200), (0x30, 7), (0x31, 200)];
    fields.into_iter().for_each(|(offset, byte)| party.poke(LEADER + offset, byte));
    party.poke(0x08, 1);
    party
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_spells_cost_what_the_table_says() {
    for (class, rows) in [(4, 0..47), (5, 47..94)] {
        let mut start = caster(class);
        let mut fighting = start.clone();
        fighting.meet(1);
        fighting.answer("A");
        fighting.poke(0xA400, 0x81);
        start.poke(0xA400, 0x81);
        start.answer("1");
        for row in rows {
            let rules: Vec<_> =
                cell("spells", row, "rules").items().into_iter().filter_map(Cell::text).collect();
            let digits: String = name("spells", row).chars().filter(char::is_ascii_digit).collect();
            let cost = cell("spells", row, "cost").number().unwrap_or(9);
            for (party, forbidden) in [(&start, "only in combat"), (&fighting, "not in combat")] {
                let mut party = party.clone();
                party.answer(&format!("C{}", &digits[..1]));
                party.give(digits.as_bytes()[1]);
                party.keyboard().press(if rules.contains(&"on a character") {
                    b'1'
                } else {
                    b'\r'
                });
                // Where it has been paid for, outside combat and in it.
                let deadline = party.cycle() + 100_000;
                party.run_to(&[0xF4A1, 0x4F4D], deadline);
                let spent = [0x2B, 0x31].map(|it| 200 - i64::from(party.ram()[LEADER_IN_RAM + it]));
                let wanted = if rules.contains(&forbidden) {
                    [0, 0]
                } else {
                    [cost, number("spells", row, "gems")]
                };
                assert_eq!(spent, wanted, "{} {forbidden}", name("spells", row));
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_monsters_are_what_the_game_says_when_they_are_identified() {
    const VICTORY: u16 = 0x26C2;
    const TOUCH: u16 = 0x2B73;
    let start = caster(5);
    for row in (1..=195).step_by(2) {
        let (mut party, of) = (start.clone(), |column| number("monsters", row, column));
        party.meet(row);
        assert!(party.shown().contains(name("monsters", row)), "{}", party.shown());
        party.answer("AC23\n");
        let screen = party.screen();
        let labels = [
            ("AC", "armour class"),
            ("SPEED", "speed"),
            ("ATTACKS", "attacks"),
            ("DAMAGE", "most damage"),
        ];
        labels
            .into_iter()
            .for_each(|(label, column)| assert_shows(&screen, &format!("{label}={}", of(column))));
        let hit_points: i64 =
            screen.split("HP = ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!((1..=8).contains(&(hit_points - of("hit points"))), "{screen}");
        let yes_no = |is: bool| if is { "Y" } else { "N" };
        assert_shows(
            &screen,
            &format!("ABILITY {}", yes_no(*cell("monsters", row, "special attack") != Cell::Empty)),
        );
        assert_shows(&screen, &format!("RESISTANCE {}", yes_no(of("magic resistance") > 0)));

        let mut touched = party.clone();
        let before = touched.bytes(LEADER, 0x7F);
        let shows_touch = (0..200).any(|_| {
            touched.load(LEADER, &before);
            touched.poke(LEADER + 0x46, 1);
            touched.poke(0x25, 2);
            touched.call(TOUCH, [0; 3]);
            touched.peek(0x25) != 2
        });
        let touch = cell("monsters", row, "touch")
            .text()
            .filter(|_| *cell("monsters", row, "touch has no effect") == Cell::Flag(false));
        assert_eq!(shows_touch, touch.is_some(), "{row}");
        assert!(touched.screen().contains(touch.unwrap_or("")), "{row}: {}", touched.screen());

        party.jump(VICTORY);
        party.wait(0.2);
        assert_shows(&party.screen(), &format!("!{} EXPERIENCE", of("experience")));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_spells_for_travel_land_where_the_table_says() {
    let casters = [caster(4), caster(5)];
    for row in 1..=25 {
        let link = |column| cell("landings", row, column).links().next().unwrap();
        let (spell, Link::Map(target)) = (ATLAS.label(link("spell")), link("place")) else {
            panic!()
        };
        let mut party = casters[usize::from(spell.starts_with('s'))].clone();
        let digits: String = spell.chars().filter(char::is_ascii_digit).collect();
        party.poke(0xA400, 0x81);
        party.answer(&format!("1C{digits}\n"));
        for key in cell("landings", row, "answer").text().unwrap().bytes().chain([b'\r']) {
            party.keyboard().press(key);
        }
        party.until(&[CHANGE_AREA]);
        assert_eq!((&party.destination().id, Some(party.square())), (&target.map, target.square));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_items_are_equipped_by_the_classes_and_with_the_effects_of_the_table() {
    let mut party = Party::new();
    party.answer("1");
    let before = party.bytes(LEADER, 0x7F);
    for item in 1..=255u8 {
        let of = |column| cell("items", item.into(), column);
        let (class, alignment) = (usize::from(item % 6), usize::from(item / 6 % 3));
        party.load(LEADER, &before);
        party.load(LEADER + 0x40, &[0, 0, 0, 0, 0, 0, item]);
        party.poke(LEADER + 0x14, class as u8 + 1);
        party.poke(LEADER + 0x12, alignment as u8 + 1);
        party.answer("EA");
        let class =
            Cell::from(["knight", "paladin", "archer", "cleric", "sorcerer", "robber"][class]);
        let effect = of("when equipped").text().unwrap_or("");
        let is_allowed = !of("not for").items().contains(&&class)
            && of("only for").text().is_none_or(|it| it == ["good", "neutral", "evil"][alignment])
            && effect != "cannot be equipped";
        assert_eq!(party.peek(LEADER + 0x40) == item, is_allowed, "{item}");
        for (field, label) in
            [("might", "MGT"), ("speed", "SPD"), ("luck", "LUC"), ("accuracy", "ACY")]
        {
            let rise = effect
                .strip_prefix(field)
                .filter(|_| is_allowed)
                .map_or(0, |it| it.trim().parse().unwrap());
            assert_shows(
                &party.screen(),
                &format!("{label}={}", number("characters", 1, field) + rise),
            );
        }
    }
}
