//! The tables against the running game.

use winesap_research::Link;
use winesap_research::map::Square;
use winesap_research::table::Cell;
use winesap_testing::Bench;

use super::party::*;
use crate::support::*;

const GOLD: u16 = 0x1182;
// Routines of the first release, which give a number of the fighter in X.
const ARMOUR: u16 = 0x981D;
const DAMAGE: u16 = 0x9888;

fn in_decimal(bytes: &[u8]) -> i64 {
    bytes.iter().fold(0, |sum, byte| 100 * sum + i64::from(byte / 16 * 10 + byte % 16))
}

/// The keys that buy one of the first thing on sale, for the first character alone.
fn purchase(item: &str) -> &'static str {
    match item {
        "a horse" => "YY",
        "a skiff" => "YSY",
        "keys" => "YAY",
        "healing" => "YHY",
        "a night for one" => "YRY",
        "a meal for one" => "YMCBF",
        "reagents" => "YAY",
        _ => " BAY",
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_shop_takes_its_price() {
    let (atlas, party) = release(0);
    let (shops, mut count) = (atlas.table("shops").unwrap(), 0);
    for (map, keeper) in features(atlas, "shopkeeper") {
        let [Link::Row { number: person, .. }, Link::Row { number: row, .. }, ..] =
            keeper.links[..]
        else {
            panic!("{keeper:?}")
        };
        let mut party = party.sent_to([place_of(map).unwrap()[0], 0], Square { x: 15, y: 29 });
        // A shop is open while its keeper is at the second post.
        let slot = person as u16 % 32;
        party.load(0xF00 + slot, &[0x07]);
        party.load(0xF20 + slot, &[0xDE]);
        party.load(0xEA0 + slot, &[0x11]);
        party.summon(slot);
        (1..6).for_each(|member| party.poke(LEADER + 16 * member, 0xFF));
        party.load(LEADER + 6, &[0x17, 0, 0, 1]);
        party.load(GOLD, &[0x50, 0]);
        party.load(0x1200, &[0; 48]);
        party.load(0x12A0, &[0; 8]);
        let item = match shops.cell(row, "item") {
            Cell::Link(Link::Row { table, .. }) => table,
            other => other.text().unwrap(),
        };
        let mut said = party.keys("T\x0B");
        for key in purchase(item).chars() {
            if party.bytes(GOLD, 2) == [0x50, 0] && !said.contains("other way") {
                said += &party.keys(&key.to_string());
            }
        }
        let base = shops.cell(row, "base price").number().unwrap();
        let is_raised = *shops.cell(row, "goes by intelligence") == Cell::Flag(true);
        let price = base + i64::from(is_raised) * base * (100 - 3 * 17) / 100;
        assert_eq!(5000 - in_decimal(&party.bytes(GOLD, 2)), price, "{said}");
        let says = |cell: &Cell| {
            letters(&said)
                .contains(&letters(&cell.text().unwrap().replace("[price]", &price.to_string())))
        };
        assert!(says(shops.cell(row, "shop")), "{said}");
        if let Cell::Link(Link::Row { table, number }) = shops.cell(row, "item") {
            let (pack, is_item) = if table == "items" { (0x1200, true) } else { (0x12A0, false) };
            let bought = in_decimal(&party.bytes(pack + *number as u16, 1));
            assert_eq!(shops.cell(row, "quantity").number(), Some(bought), "{said}");
            assert!(
                !is_item || says(atlas.table("items").unwrap().cell(*number, "description")),
                "{said}"
            );
        }
        count += 1;
    }
    assert_eq!(count, 46);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_characters_sheets_are_those_on_the_screen() {
    for index in 0..2 {
        let (atlas, party) = release(index);
        let (characters, font) =
            (atlas.table("characters").unwrap(), atlas.picture("font").unwrap());
        let read = |party: &Party| {
            let letter = |number: usize| {
                (0xA1..0xFB).contains(&number).then_some(char::from(number as u8 & 0x7F))
            };
            words(&party.hi_res(1).text(&font.frames, letter))
        };
        let shared = |column| atlas.table("party").unwrap().cell(0, column).number().unwrap();
        let date = format!("{}-{}-{}", shared("month"), shared("day"), shared("year"));
        for wanted in [format!("F:{}", shared("food")), format!("G:{}", shared("gold")), date] {
            assert!(read(&party).contains(&wanted), "{wanted}: {}", read(&party));
        }
        for member in 0..3 {
            let mut party = party.clone();
            party.keys(&format!("Z{}\r", member + 1));
            let sheet = read(&party).replace(": ", ":");
            assert!(sheet.contains(characters.name_of(member).unwrap()), "{sheet}");
            for (label, column) in [
                ("Str=", "strength"),
                ("Dex=", "dexterity"),
                ("Int=", "intelligence"),
                ("HP:", "hit points"),
                ("HM:", "most hit points"),
                ("Ex:", "experience"),
                ("Magic:", "magic points"),
                ("Lv-", "level"),
            ] {
                let wanted =
                    format!("{label}{} ", characters.cell(member, column).number().unwrap());
                assert!(sheet.contains(&wanted), "{wanted}: {sheet}");
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_every_spell_is_mixed_from_its_reagents() {
    let (atlas, party) = release(1);
    let spells = atlas.table("spells").unwrap();
    for number in 0..48 {
        let mut party = party.clone();
        party.load(0x12A0, &[5; 8]);
        party.load(0x1240, &[0; 48]);
        let name = spells.name_of(number).unwrap();
        let initials: String = name.split(' ').map(|word| &word[..1]).collect();
        let said = party.keys(&format!("M{initials}\r"));
        assert!(letters(&said).contains(&letters(name)), "{name}: {said}");
        for reagent in 0..8usize {
            let is_used = spells
                .cell(number, "reagents")
                .links()
                .any(|it| *it == Link::row("reagents", reagent));
            party.keys(if is_used { "\r\x0A" } else { "\x0A" });
        }
        party.keys("M1\r");
        assert_eq!(party.peek(0x1240 + number as u16), 1, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levels_come_with_their_experience() {
    let (atlas, party) = release(0);
    let table = atlas.table("experience").unwrap();
    let mut party = party.sent_to([0, 0], Square { x: 86, y: 110 });
    // The apparition's program, and a camp with the leader alone in it.
    let files = contents(&from_corpus(&RELEASES[..1])).files;
    let program = files.iter().find(|it| it.own_name() == "WANDERER").unwrap().read().unwrap();
    party.load(0xA700, &program.bytes);
    party.load(0x420, &[[0x80].as_slice(), &[0; 31]].concat());
    party.load(0xEC0, &[0]);
    party.load(0xD2, &[0]);
    for level in 2..=8 {
        let needed = table.cell(level, "experience").number().unwrap();
        for (experience, reached) in [(needed - 1, level - 1), (needed, level)] {
            let mut party = party.clone();
            party.load(
                LEADER + 12,
                &u16::from_str_radix(&experience.to_string(), 16).unwrap().to_be_bytes(),
            );
            party.poke(LEADER + 14, 0);
            party.registers.pc = 0xA700;
            party.keys("\0");
            assert_eq!(usize::from(party.peek(LEADER + 14)), reached);
            let hit_points = in_decimal(&party.bytes(LEADER + 10, 2));
            assert_eq!(table.cell(reached, "most hit points").number(), Some(hit_points));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_fights_use_the_numbers_of_monsters_and_items() {
    let (atlas, party) = release(0);
    let (map, door) = features(atlas, "room").next().unwrap();
    let mut party = party.on_its_way(place_of(map).unwrap(), door.square);
    party.wait_for_fight();
    let is_leader = |&slot: &u16| party.peek(0x420 + slot) == 0x80 && party.peek(0xEC0 + slot) == 0;
    let (leader, foe) = ((0..32).find(is_leader).unwrap() as u8, 31);
    let monsters = atlas.table("monsters").unwrap();
    for row in (16..=41).chain(44..=46).filter(|&row| row != 29) {
        let mut party = party.clone();
        party.poke(FIGURES + foe, 0x40 + 4 * row as u8);
        party.poke(0x420 + foe, 0x40);
        party.load(0xD7, &[leader, foe as u8]);
        party.load(LEADER + 12, &[0, 0]);
        for (column, routine) in
            [("strength", 0x97C9), ("intelligence", 0x980A), ("armour", ARMOUR), ("damage", DAMAGE)]
        {
            let used = party.call(routine, [0, foe as u8, 0])[0];
            // As the table's notes say.
            if (row, column) == (26, "armour") {
                assert_eq!(used, 3);
                continue;
            }
            assert_eq!(monsters.cell(row, column).number(), Some(used.into()), "{row} {column}");
        }
        // The game's routines for a blow of 99, and for the reward.
        party.call(0x8036, [0, 99, 0]);
        party.call(0xA472, [0; 3]);
        let gained = in_decimal(&party.bytes(LEADER + 12, 2));
        assert_eq!(monsters.cell(row, "experience").number(), Some(gained), "{row}");
    }
    let items = atlas.table("items").unwrap();
    // The code has rules of its own for two swords.
    for item in (0..39).chain(41..48) {
        party.load(0x1190, &[item + 1, 0, 0, 0, 0, 0]);
        party.poke(0xD9, item);
        for (column, routine) in [("armour", ARMOUR), ("damage", DAMAGE)] {
            let used = i64::from(party.call(routine, [0, leader, 0])[0]);
            assert_eq!(
                items.cell(item.into(), column).number().unwrap_or(0),
                used,
                "{item} {column}"
            );
        }
    }
}
