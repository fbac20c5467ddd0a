//! The tables, beside the running game.

use winesap_testing::Bench;

use super::party::*;
use super::*;
use crate::support::{atlas_of, words};

fn letter(number: usize) -> char {
    char::from(b'A' + number as u8)
}

/// The keys that buy a ware, which is the shop's `index`th.
fn buying(atlas: &Atlas, ware: usize, index: usize) -> String {
    let (item, price) = (cell(atlas, "shops", ware, "item"), number(atlas, "shops", ware, "price"));
    let own = rows(item.links()).first().map(|&it| letter(it)).unwrap_or_default();
    match (cell(atlas, "shops", ware, "trade").text().unwrap(), index) {
        ("weapons" | "armour", _) => format!("B{own}Y"),
        ("food", _) => "Y1\r".to_owned(),
        ("tavern", 0) => "F1\r".to_owned(),
        ("tavern", 1) => format!("A{price}\r"),
        ("tavern", _) => {
            format!("A{price}\r{}\r", item.text().unwrap().rsplit(' ').next().unwrap())
        }
        ("reagents", _) => format!("Y{own}1{price}\r"),
        ("healer", _) => format!("Y{}2Y", letter(index)),
        ("inn", _) if item.text() != Some("a night") => format!("Y{}", index + 1),
        ("guild", _) => format!("Y{}Y", letter(index)),
        _ => "YY".to_owned(),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_counter_has_its_shop_and_takes_its_prices() {
    let (atlas, start) = Party::alone(VOLUME);
    let mut bought = 0;
    for map in &atlas.maps[1..18] {
        let inside = start.in_map(&atlas, &map.id);
        for shop in features(map.grid().unwrap(), "shop") {
            let mut party = inside.clone();
            party.load(GOLD, &[0x90, 0x00]);
            party.load(KARMA + 8, &[0; 4]);
            let welcome = party.talk_across(shop.square);
            for (index, ware) in rows(&shop.links).into_iter().enumerate() {
                let text = |column| cell(&atlas, "shops", ware, column).text();
                let (trade, mut party) = (text("trade").unwrap(), party.clone());
                assert!(trade == "stable" || says(&welcome, text("shop").unwrap()), "{welcome}");
                assert!(says(&welcome, text("keeper").unwrap_or_default()), "{welcome}");
                if trade == "healer" {
                    party.poke(MEMBERS, 2);
                    party.poke(LEADER + 0x32, b"PGD"[index] | 0x80);
                }
                let stock = if trade == "guild" {
                    (KARMA + 8 + index as u16, 1)
                } else {
                    (KARMA + 0x10, 2)
                };
                let before = party.decimal(stock.0, stock.1);
                let printed = party.keys(&buying(&atlas, ware, index));
                let price = number(&atlas, "shops", ware, "price");
                assert_eq!(9000 - party.decimal(GOLD, 2), price, "{ware}: {printed}");
                assert!(
                    says(&printed, text("keeper says").unwrap_or_default()),
                    "{ware}: {printed}"
                );
                // These take what one offers, so they must also have asked for it.
                if trade == "reagents" || text("item") == Some("ale") {
                    assert!(printed.contains(&format!("{price}gp")), "{ware}: {printed}");
                }
                if matches!(trade, "food" | "guild") {
                    assert_eq!(
                        party.decimal(stock.0, stock.1) - before,
                        number(&atlas, "shops", ware, "quantity")
                    );
                }
                bought += 1;
            }
            if let Some(table @ ("weapons" | "armour")) = shop.facts["trade"].as_str() {
                party.load(KARMA + 0x18, &[1; 24]);
                party.load(GOLD, &[0, 0]);
                for item in numbers(&atlas, table).into_iter().skip(1) {
                    let mut party = party.clone();
                    party.keys(&format!("S{}Y", letter(item)));
                    assert_eq!(
                        party.decimal(GOLD, 2),
                        number(&atlas, table, item, "merchants pay")
                    );
                }
            }
        }
    }
    // One healer cannot be reached.
    assert_eq!(bought, numbers(&atlas, "shops").len() - 3);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_sheets_show_the_saved_characters_in_the_games_font() {
    let (_, mut party) = Party::as_saved(VOLUME);
    // Some turns change the game, and saving it changes the disk.
    party.keys("   Q");
    let atlas = atlas_of(&vec![party.disk(0)]);
    assert_eq!(place(cell(&atlas, "party", 0, "place")).1, party.square());
    assert_eq!(number(&atlas, "party", 0, "moves"), party.decimal(0x1C, 4) - 1);
    let font = &atlas.picture("font").unwrap().frames;
    let read = |party: &Party| {
        words(
            &party
                .hi_res(1)
                .text(font, |it| Some(char::from(it as u8)).filter(char::is_ascii_graphic)),
        )
    };
    let members = number(&atlas, "party", 0, "members");
    assert_eq!(members, 5);
    for member in 1..=members {
        let mut party = party.clone();
        party.keys(&format!("Z{member}"));
        let (sheet, of) = (read(&party), |column| number(&atlas, "characters", member, column));
        let name = |column, table| {
            atlas
                .name_of(table, rows(cell(&atlas, "characters", member, column).links())[0])
                .unwrap()
        };
        for line in [
            atlas.name_of("characters", member).unwrap().to_owned(),
            name("class", "classes").to_owned(),
            format!("MP:{:02} LV:{}", of("magic points"), of("level")),
            format!("STR:{:02} HP:{:04}", of("strength"), of("hit points")),
            format!("DEX:{:02} HM:{:04}", of("dexterity"), of("most hit points")),
            format!("INT:{:02} EX:{:04}", of("intelligence"), of("experience")),
            format!("W:{}", name("weapon", "weapons")),
            format!("A:{}", name("armour", "armour")),
            format!("G:{:04}", number(&atlas, "party", 0, "gold")),
        ] {
            assert!(sheet.contains(&line), "{line} is not in {sheet}");
        }
    }
    let pages = party.keys(&format!("Z0{}", EAST.repeat(5)));
    for row in numbers(&atlas, "inventory") {
        let Cell::Link(Link::Row { table, number: item }) = cell(&atlas, "inventory", row, "item")
        else {
            panic!()
        };
        let count = number(&atlas, "inventory", row, "count");
        let line = if table == "spells" {
            format!("{}-{count:02}", letter(*item))
        } else {
            format!("{count}-{}", atlas.name_of(table, *item).unwrap())
        };
        assert!(pages.contains(&line), "{line} is not in {pages}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_spells_equipment_and_levels_work_as_their_tables_say() {
    for disk in [VOLUME, REBUILT] {
        let (atlas, mut start) = Party::alone(disk);
        start.load(KARMA + 0x18, &[0x10; 0x42]);
        start.poke(LEADER + 0x16, 0x99);
        for spell in numbers(&atlas, "spells") {
            let key = cell(&atlas, "spells", spell, "key").text().unwrap();
            let reagents: String = rows(cell(&atlas, "spells", spell, "reagents").links())
                .into_iter()
                .map(letter)
                .collect();
            let mixed = |reagents: &str| {
                let mut party = start.clone();
                party.keys(&format!("M{key}{reagents}\r"));
                party.peek(KARMA + 0x40 + spell as u16) == 0x11
            };
            assert!(mixed(&reagents) && !mixed(&reagents[1..]), "{key}");
            let mut party = start.clone();
            assert!(says(
                &party.keys(&format!("C1{key}")),
                atlas.name_of("spells", spell).unwrap()
            ));
            assert_eq!(
                99 - party.decimal(LEADER + 0x16, 1),
                number(&atlas, "spells", spell, "cost")
            );
        }
        for (table, key) in [("weapons", 'R'), ("armour", 'W')] {
            for (item, class) in numbers(&atlas, table)
                .into_iter()
                .flat_map(|it| (0..8).map(move |class| (it, class)))
            {
                let mut party = start.clone();
                party.poke(LEADER + 0x17, 0x80 >> class);
                let printed = party.keys(&format!("{key}1{}", letter(item)));
                let may = rows(cell(&atlas, table, item, "classes").links()).contains(&class);
                assert!(
                    says(&printed, atlas.name_of(table, item).unwrap())
                        && printed.contains("DONE") == may
                );
            }
        }

        start.poke(0x15, 1);
        let (castle, upstairs) =
            (start.in_map(&atlas, &atlas.maps[2].id), atlas.maps[2].grid().unwrap());
        let king = features(upstairs, "person").find(|it| it.facts["tile"] == 0x5E).unwrap();
        let hit_points = |experience: usize| {
            let mut party = castle.clone();
            party.load(
                LEADER + 0x1C,
                &u16::from_str_radix(&experience.to_string(), 16).unwrap().to_be_bytes(),
            );
            party.talk(king.square);
            party.decimal(LEADER + 0x1A, 2)
        };
        for level in 2..=8 {
            let needed = number(&atlas, "experience", level, "experience");
            let expected =
                [level - 1, level].map(|it| number(&atlas, "experience", it, "hit points"));
            assert_eq!([needed - 1, needed].map(hit_points), expected);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_each_monster_dies_under_its_name_and_gives_its_experience() {
    for disk in [VOLUME, REBUILT] {
        let (atlas, mut fighting) = Party::alone(disk);
        fighting.stand(Square { x: 8, y: 8 });
        fighting.attack(0xC0);
        // Strong and sure enough for every blow to kill.
        fighting.load(LEADER + 0x13, &[0x99, 0x99]);
        fighting.load(LEADER + 0x1C, &[0, 0]);
        // The king cannot be killed.
        for monster in numbers(&atlas, "monsters").into_iter().filter(|&it| it != 0x5E) {
            let mut party = fighting.clone();
            party.face(monster as u8, 0);
            let printed = party.keys(&format!("A{NORTH}"));
            assert!(
                says(&printed, &format!("{} KILLED", atlas.name_of("monsters", monster).unwrap())),
                "{printed}"
            );
            assert_eq!(
                party.decimal(LEADER + 0x1C, 2),
                number(&atlas, "monsters", monster, "experience")
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_orbs_cost_and_give_what_their_table_says() {
    let (atlas, mut start) = Party::alone(VOLUME);
    start.load(LEADER + 0x13, &[0x10; 3]);
    start.poke(LEADER + 0x18, 9);
    let mut touched = Vec::new();
    for map in &atlas.maps {
        let Some(orb) = features(map.grid().unwrap(), "orb").next() else { continue };
        let (mut party, row) = (start.in_map(&atlas, &map.id), rows(&orb.links)[0]);
        party.stand(orb.square);
        party.keys("S1");
        let of = |column| number(&atlas, "orbs", row, column);
        assert_eq!(900 - party.decimal(LEADER + 0x18, 2), of("damage"));
        let gains = [0x13, 0x14, 0x15].map(|at| party.decimal(LEADER + at, 1) - 10);
        assert_eq!(gains, ["strength", "dexterity", "intelligence"].map(of));
        touched.push(row);
    }
    touched.dedup();
    assert_eq!(touched.len(), 7);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_hardest_blows_do_the_damage_of_the_tables() {
    let (atlas, mut fighting) = Party::alone(VOLUME);
    fighting.stand(Square { x: 8, y: 8 });
    fighting.attack(0xC0);
    fighting.load(ARENA, &[4; 121]);
    // No strength, and a sure hand. The turn of a second member comes before the foe's.
    fighting.load(LEADER + 0x13, &[0, 0x99]);
    fighting.poke(MEMBERS, 2);
    fighting.load(FOES + 0xA0, &[0x20, 0x20]);
    for weapon in numbers(&atlas, "weapons") {
        let mut party = fighting.clone();
        party.poke(LEADER + 0x1E, weapon as u8);
        party.face(0xA8, 255);
        // The game takes note of the weapon when the leader's next turn begins.
        party.keys("  ");
        party.face(0xB0, 255);
        // One weapon reaches a square further, and one asks how far to throw it.
        let y = party.peek(FOES + 0x10);
        party.poke(FOES + 0x10, y - u8::from(weapon == 10));
        let damage = |chance| {
            let mut party = party.clone();
            party.fix_chance(chance);
            party.keys(&format!("A{NORTH}{}", if weapon == 9 { "1" } else { "" }));
            255 - party.peek(FOES + 0x40)
        };
        let limit = number(&atlas, "weapons", weapon, "damage") as u8;
        assert_eq!([limit - 1, limit].map(damage), [limit - 1, 0], "weapon {weapon}");
    }
}
