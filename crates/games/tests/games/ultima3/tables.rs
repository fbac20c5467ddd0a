//! The tables, compared with the running game.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::map::Square;
use winesap_research::table::Cell;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

const GOLD: u16 = 0x23;
/// The monsters' hit points in a fight.
const FOES: u16 = 0x9998;

fn high(key: &Cell) -> u8 {
    key.text().unwrap().as_bytes()[0] | 0x80
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_shop_charges_what_its_rows_say() {
    let (atlas, party) = start();
    let (shops, mut bought) = (atlas.table("shops").unwrap(), BTreeSet::new());
    for (map, party) in party.everywhere(&atlas) {
        for shop in features(map, "shop") {
            let mut party = party.at(shop.square);
            party.load(MEMBER + GOLD, &[0x99, 0x99]);
            party.keys(&format!("T1{}", towards(shop)));
            for (index, row) in shop.links.iter().map(row_of).enumerate() {
                let item = shops.cell(row, "item");
                let keys = match (shop.label.as_deref().unwrap(), item) {
                    (_, Cell::Link(link)) => format!("NB{}", char::from(b'A' + row_of(link) as u8)),
                    ("pub", _) => "7\n".into(),
                    ("grocer", _) => "1\n".into(),
                    ("healer", _) => format!("{}Y", index + 1),
                    ("guild", _) => item.text().unwrap()[..1].to_uppercase(),
                    ("oracle", _) => "1".into(),
                    _ => "Y".into(),
                };
                let mut party = party.clone();
                let printed = party.keys(&keys);
                let paid = 9999 - party.number(GOLD, 2);
                assert_eq!(Some(paid), shops.cell(row, "price").number(), "{} {printed}", map.id);
                bought.insert(row);
            }
            // The thing after the last is not for sale.
            if let Cell::Link(last) = shops.cell(row_of(shop.links.last().unwrap()), "item") {
                party.keys(&format!("NB{}", char::from(b'B' + row_of(last) as u8)));
                assert_eq!(party.number(GOLD, 2), 9999);
            }
        }
    }
    assert_eq!((bought.len(), shops.rows.len()), (137, 137));
}

/// A copy that has attacked this monster in the world, and what was printed.
fn fighting(party: &Party, square: Square, monster: usize) -> (Party, String) {
    let mut party = party.at(square);
    let lists = [monster * 4, 4, square.x, square.y - 1];
    (0x4F00..).step_by(32).zip(lists).for_each(|(at, it)| party.poke(at, it as u8));
    let printed = party.keys("A\n");
    (party, printed)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_monsters_have_their_names_hit_points_and_worth() {
    let (atlas, party) = start();
    let monsters = atlas.table("monsters").unwrap();
    for number in monsters.rows.iter().map(|it| it.number) {
        let cell = |column| monsters.cell(number, column);
        let (mut fight, printed) = fighting(&party, Square { x: 44, y: 20 }, number);
        assert!(printed.contains(&format!("->{}S", cell("name").text().unwrap())), "{printed}");
        for (x, name) in (44..).zip(cell("other names").items()) {
            let printed = fighting(&party, Square { x, y: 21 }, number).1;
            assert!(printed.contains(name.text().unwrap()), "{printed}");
        }
        // The part of the program that rolls a monster's hit points, many times over.
        let roll = |_| {
            fight.load(FOES, &[0; 8]);
            fight.registers.pc = 0x8109;
            run_to(&mut fight, &[0x8122]);
            i64::from(fight.registers.a)
        };
        assert_eq!((0..200).map(roll).max(), cell("hit points").number(), "{number}");
        fight.poke(FOES, 1);
        [(0xFB, 0), (0xD0, 9), (0xD5, 0)].into_iter().for_each(|(at, it)| fight.poke(at, it));
        fight.call(0x84C7, [0; 3]);
        let is_immune = cell("powers").items().contains(&&"cannot be hurt".into());
        let worth = if is_immune { Some(0) } else { cell("experience").number() };
        assert_eq!(Some(fight.number(0x1E, 2)), worth, "{number}");
    }
    assert_eq!(monsters.rows.len(), 23);

    // The same blow, with each weapon.
    let (fight, _) = fighting(&party, Square { x: 44, y: 20 }, 24);
    let left = (0..16).map(|weapon| {
        let mut fight = fight.clone();
        [(FOES, 200), (0xFB, 0), (MEMBER + 0x30, weapon)]
            .into_iter()
            .for_each(|(at, it)| fight.poke(at, it));
        fight.registers.pc = 0x8499;
        run_to(&mut fight, &[0x85A6]);
        fight.peek(FOES)
    });
    let left: BTreeSet<u8> = left.collect();
    assert!(left.len() == 1 && !left.contains(&200), "{left:?}");
    assert!(atlas.table("weapons").unwrap().about.contains("no difference"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_classes_use_the_things_and_spells_that_are_listed() {
    let (atlas, party) = start();
    let mut party = party.at(party.square());
    party.load(MEMBER + 0x29, &[1; 7]);
    party.load(MEMBER + 0x31, &[1; 15]);
    party.poke(MEMBER + 0x19, 0x99);
    let classes = atlas.table("classes").unwrap();
    for class in 0..11 {
        let mut party = party.clone();
        party.poke(MEMBER + 0x17, high(classes.cell(class, "key")));
        let is_mage = !party.clone().keys("C1").contains("NOT A MAGE");
        assert_eq!(is_mage, *classes.cell(class, "spells") != Cell::Empty);
        for (table, command) in [("weapons", 'R'), ("armour", 'W')] {
            let table = atlas.table(table).unwrap();
            for number in 0..table.rows.len() {
                let key = table.cell(number, "key").text().unwrap();
                let printed = party.keys(&format!("{command}1{key}"));
                let may = table.cell(number, "classes").links().any(|it| row_of(it) == class);
                let ready = format!("{} READY", table.name_of(number).unwrap());
                assert_eq!(printed.contains(&ready), may, "{class}: {printed}");
            }
        }
    }
    let spells = atlas.table("spells").unwrap();
    for number in 0..32 {
        let [school, key] = ["school", "key"].map(|it| spells.cell(number, it).text().unwrap());
        let mut party = party.clone();
        let printed = party.keys(&format!("C1{}{key}", school[..1].to_uppercase()));
        assert!(
            printed.contains(&format!("-{key} {}", spells.name_of(number).unwrap_or(""))),
            "{printed}"
        );
        assert_eq!(Some(99 - party.number(0x19, 1)), spells.cell(number, "cost").number());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_king_the_shrines_and_chests_give_what_is_listed() {
    let (atlas, party) = start();
    let places = party.everywhere(&atlas);
    let (levels, races) = (atlas.table("experience").unwrap(), atlas.table("races").unwrap());
    assert_eq!(levels.cell(1, "hit points").number(), Some(party.number(0x1C, 2)));
    let is_king =
        |it: &&winesap_research::map::Feature| it.links.contains(&Link::row("experience", 2_u8));
    let king = places
        .iter()
        .find_map(|(map, party)| Some((features(map, "person").find(is_king)?, party)));
    let (king, castle) = king.unwrap();
    let mut party = castle.at(Square { y: king.square.y + 1, ..king.square });
    for level in 2..=levels.rows.len() {
        let needed = levels.cell(level, "experience").number().unwrap();
        let mark: u8 = levels.cell(level, "needs").links().map(|it| 1 << row_of(it)).sum();
        let mut ask = |points: i64, marks: u8| {
            party.load(
                MEMBER + 0x1E,
                &u16::from_str_radix(&points.to_string(), 16).unwrap().to_be_bytes(),
            );
            party.poke(MEMBER + 0x0E, marks);
            party.keys("T1\n");
            Some(party.number(0x1C, 2))
        };
        let before = levels.cell(level - 1, "hit points").number();
        assert_eq!(ask(needed - 1, 0xFF), before);
        assert!(mark == 0 || ask(needed, !mark) == before);
        assert_eq!(ask(needed, mark), levels.cell(level, "hit points").number());
    }

    let (ambrosia, there) = places.last().unwrap();
    for shrine in features(ambrosia, "shrine") {
        let attribute = shrine.label.as_ref().unwrap().rsplit(' ').next().unwrap();
        for race in 0..5 {
            let mut party = there.at(shrine.square);
            party.poke(MEMBER + 0x16, high(races.cell(race, "key")));
            party.load(MEMBER + 0x12, &[0x98; 4]);
            party.load(MEMBER + GOLD, &[0x99, 0x99]);
            party.keys("E19");
            let changed = (0x12..0x16).map(|it| party.number(it, 1)).find(|&it| it != 98);
            assert_eq!(changed, races.cell(race, attribute).number());
        }
    }

    let open = |_| {
        party.load(MEMBER + GOLD, &[0, 0]);
        party.registers.pc = 0x5CFD;
        run_to(&mut party, &[0x5D16]);
        party.number(GOLD, 2)
    };
    let sums: BTreeSet<i64> = (0..500).map(open).collect();
    let ranges = atlas.table("treasures").unwrap().cell(0, "gold").items();
    let ends = ranges.iter().map(|it| it.text().unwrap().split_once(" to ").unwrap());
    assert_eq!(sums, ends.flat_map(|(a, b)| a.parse().unwrap()..=b.parse().unwrap()).collect());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_saved_character_is_as_its_sheet_shows() {
    let (_, party) = start();
    let mut party = party.at(Square { x: 40, y: 22 });
    party.load(MEMBER + 0x0E, &[0x42, 0x17]);
    party.load(
        MEMBER + 0x1A,
        &[2, 0x34, 3, 0x50, 4, 0x56, 5, 0x67, 0x50, 6, 0x78, 0x21, 0x22, 0x23, 2],
    );
    party.load(MEMBER + 0x30, &[3, 0, 0, 0x12]);
    party.keys("Q");
    let atlas = atlas_of(&vec![party.disk(0)]);
    assert_is_whole(&atlas);
    let sheet = party.keys(&format!("Z1{}", "\n".repeat(14)));
    let cell = |column| atlas.table("characters").unwrap().cell(1, column);
    let lines = [
        ("STR", "strength"),
        ("DEX", "dexterity"),
        ("INT", "intelligence"),
        ("WIS", "wisdom"),
        ("H.P", "hit points"),
        ("H.M", "most hit points"),
        ("GOLD", "gold"),
        ("EXP", "experience"),
        ("GEMS", "gems"),
        ("KEYS", "keys"),
        ("POWD", "powders"),
        ("TRCH", "torches"),
    ];
    for (label, column) in lines {
        let after = sheet.split_once(label).unwrap().1.trim_start_matches(['.', ':', ' ']);
        assert_eq!(after.split(' ').next().unwrap().parse().ok(), cell(column).number(), "{sheet}");
    }
    let names = ["marks and cards", "weapon", "armour"].into_iter().flat_map(|it| cell(it).links());
    assert_eq!(names.filter(|it| sheet.contains(&atlas.label(it))).count(), 4, "{sheet}");
    assert!(sheet.contains(&format!("{}-", cell("weapons owned").items()[2].number().unwrap())));
    let font = &atlas.picture("font").unwrap().frames;
    let screen = party.hi_res(1).text(font, |it| (it >= 32).then_some(it as u8 as char));
    assert!(screen.contains(cell("name").text().unwrap()), "{screen}");
    assert!(screen.contains(&format!("L:{:02}", cell("level").number().unwrap())), "{screen}");
    assert!(screen.contains(&format!("F:{:04}", cell("food").number().unwrap())), "{screen}");
    let initial = |column| atlas.label(cell(column).links().next().unwrap()).remove(0);
    assert!(screen.contains(&format!("F{}{} M", initial("race"), initial("class"))), "{screen}");
    assert_eq!(features(&atlas.maps[0], "saved party").next().unwrap().square, party.square());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_monsters_that_wander_are_those_that_are_linked() {
    let (atlas, party) = start();
    let linked =
        |id: &str| atlas.map(id).unwrap().links.iter().map(row_of).collect::<BTreeSet<_>>();
    let mut party = party.at(party.square());
    // The parts of the program that choose one, many times over.
    let mut met = |level: u8, from: u16, to: u16, times: usize| {
        party.poke(LEVEL, level);
        let choose = |_| {
            party.registers.pc = from;
            run_to(&mut party, &[to]);
            usize::from(party.registers.a)
        };
        (0..times).map(choose).collect::<Vec<_>>()
    };
    for level in 0..8 {
        let met: BTreeSet<_> = met(level, 0x8FF6, 0x9007, 200).into_iter().collect();
        assert_eq!(met, linked(&format!("dungeon-m-{}", level + 1)));
    }
    let met = met(0, 0x7A29, 0x7A3B, 5000);
    assert_eq!(met.iter().copied().collect::<BTreeSet<_>>(), linked("world"));
    for monster in linked("world") {
        let share = match *atlas.table("monsters").unwrap().cell(monster, "share of the world") {
            Cell::Fraction(share) => share,
            ref whole => whole.number().unwrap() as f64,
        };
        let seen = met.iter().filter(|&&it| it == monster).count() as f64 / 50.0;
        assert!((seen - share).abs() < 0.5 + share / 8.0, "{monster}: {seen} for {share}");
    }
}
