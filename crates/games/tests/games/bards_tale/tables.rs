//! Tables.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::table::{Cell, Table};

use super::*;

fn table(name: &str) -> &'static Table {
    ATLAS.table(name).unwrap()
}

/// As the screen has it.
fn shown(cell: &Cell) -> String {
    let one = |cell: &Cell| match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => text.clone(),
        Cell::Link(link) => ATLAS.label(link),
        other => panic!("{other:?}"),
    };
    letters(&cell.items().into_iter().map(one).collect::<String>())
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_characters_have_the_sheets_that_the_guild_shows() {
    let (guild, characters) = (in_guild(), table("characters"));
    let members: Vec<_> = table("parties").cell(6, "members").links().collect();
    assert_eq!(members.len(), 6);
    for (member, key) in members.into_iter().zip('1'..) {
        let &Link::Row { number, .. } = member else { panic!() };
        let of = |column| shown(characters.cell(number, column));
        let mut game = guild.clone();
        let sheet = answer(&mut game, &key.to_string());
        let columns = [
            ("", "name"),
            ("Race", "race"),
            ("Class", "class"),
            ("Lvl", "level"),
            ("SpPt", "most spell points"),
            ("Exper", "experience"),
            ("Gold", "gold"),
        ];
        let attributes =
            ["strength", "intelligence", "dexterity", "constitution", "luck"].map(of).concat();
        for wanted in columns
            .map(|(word, column)| format!("{word}{}", of(column)))
            .iter()
            .chain([&attributes])
        {
            assert!(sheet.contains(wanted), "{wanted}: {sheet}");
        }
        let items = characters.cell(number, "items").items().into_iter().zip(1..);
        let items: String = items.map(|(item, place)| format!("{place}{}", shown(item))).collect();
        assert!(answer(&mut game, " ").contains(&items));

        assert!(on_screen(&game, "thin-font").contains(&items));
        assert!(on_screen(&game, "thin-font").contains(&of("hit points")));
        let screen = on_screen(&game, "bold-font");
        let line = ["name", "armour class", "most hit points", "spell points"].map(of).concat();
        assert!(screen.contains(&line), "{line}: {screen}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_shop_lists_its_stock_and_all_prices_as_the_tables_do() {
    let (mut game, _) = enter(&in_city(), features("city", "shop")[0].square, 0);
    let line = |item: usize| {
        let name: String = ATLAS.name_of("items", item).unwrap().chars().take(9).collect();
        letters(&name) + &shown(table("items").cell(item, "price"))
    };
    let page = |items: &[usize]| {
        items.iter().zip(1..).map(|(&it, place)| format!("{place}{}", line(it))).collect::<String>()
    };
    let stock: Vec<usize> = table("shops").rows.iter().map(|row| row.number).collect();
    let mut text = answer(&mut game, "1b");
    for items in stock.windows(9) {
        assert!(text.contains(&page(items)), "{text}");
        text = answer(&mut game, "f");
    }
    // A shop that has one of everything.
    game.load(0x501, &[1; 127]);
    for first in (1..=119).step_by(9).chain([119]) {
        game.poke(0x74, first as u8);
        game.registers.pc = 0xAEA2;
        game.registers.s = 0xFF;
        let text = printed(&mut game, &[], 1.0);
        assert!(text.contains(&page(&Vec::from_iter(first..first + 9))), "{text}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_monsters_and_experience_are_what_the_games_routines_make() {
    const HIT_POINTS: u16 = 0x8AB;
    const MAKE_ALLY: u16 = 0x8AE;
    const NEEDED: u16 = 0x866;
    let (mut game, monsters) = (in_city(), table("monsters"));
    for monster in 1..128 {
        let of = |column| monsters.cell(monster, column).number().unwrap();
        let range = [0, 0xFF].map(|random| {
            game.poke(0x5A, random);
            i64::from(game.call(HIT_POINTS, [monster as u8, 0, 0])[0])
        });
        assert_eq!(range, [of("least hit points"), of("most hit points")]);
        game.call(MAKE_ALLY, [monster as u8, 0, 0]);
        assert_eq!(10 - i64::from(game.peek(0xDA3F)), of("armour class"));
    }
    let experience = table("experience");
    game.load(0x0F, &LEADER.to_le_bytes());
    for (class, column) in (0..).zip(&experience.columns[1..]) {
        for level in 2..=13 {
            game.poke(LEADER + 0x38, class);
            game.load(0x63, &[level as u8 - 1, 0]);
            game.call(NEEDED, [0; 3]);
            let digits = game.bytes(0x3D0, 12).iter().fold(0, |sum, &it| 10 * sum + i64::from(it));
            assert_eq!(Some(digits), experience.cell(level, &column.name).number());
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_won_fight_gives_the_experience_of_its_monster() {
    const REWARD: u16 = 0x6094;
    let city = in_city();
    for monster in [1, 15, 16, 64, 127] {
        let mut game = city.clone();
        // Six were killed, and six members share them.
        game.poke(0x7E33, monster as u8);
        game.poke(0x7E43, 6);
        game.registers.pc = REWARD;
        let text = printed(&mut game, &[], 12.0);
        let points = shown(table("monsters").cell(monster, "experience"));
        assert!(text.contains(&format!("receives{points}exp")), "{points}: {text}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_spells_are_known_by_their_codes_and_cost_their_points() {
    const LOOK_UP: u16 = 0x6D79;
    const PAY: u16 = 0x8A5;
    const KNOWN_LEVELS: [&str; 4] = ["sorcerer", "conjurer", "magician", "wizard"];
    let (mut game, spells) = (in_city(), table("spells"));
    for spell in 0..79 {
        let of = |column| spells.cell(spell, column);
        game.load(
            0x380,
            &of("name").text().unwrap().bytes().map(|it| it | 0x80).collect::<Vec<_>>(),
        );
        game.call(LOOK_UP, [0; 3]);
        assert_eq!(game.bytes(0xCA, 2), [spell as u8, of("level").number().unwrap() as u8]);
        assert_eq!(shown(of("class")).to_lowercase(), KNOWN_LEVELS[usize::from(game.peek(0xCC))]);
        game.poke(0xD0, 1);
        game.poke(LEADER + 0x37, 100);
        game.call(PAY, [0; 3]);
        assert_eq!(of("cost").number(), Some(100 - i64::from(game.peek(LEADER + 0x37))));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_items_protect_and_suit_the_classes_that_the_table_says() {
    const GIVE: u16 = 0x8B7;
    const COUNT_ARMOUR: u16 = 0x848;
    let (mut game, items) = (in_city(), table("items"));
    let classes = &table("experience").columns[1..];
    for item in 1..128 {
        let mut suited = Vec::new();
        for (class, column) in (0..).zip(classes) {
            game.load(LEADER + 0x50, &[0; 16]);
            [(LEADER + 0x38, class), (0x70, item as u8), (0x73, 0)]
                .into_iter()
                .for_each(|(at, it)| game.poke(at, it));
            game.call(GIVE, [1, 0, 0]);
            suited.extend((game.peek(LEADER + 0x50) == 0).then_some(&*column.name));
        }
        assert_eq!(suited.concat(), shown(items.cell(item, "classes")).to_lowercase());
        game.load(0x0F, &LEADER.to_le_bytes());
        game.poke(LEADER + 0x38, 0);
        game.poke(LEADER + 0x50, 1);
        game.call(COUNT_ARMOUR, [0; 3]);
        assert_eq!(
            i64::from(game.peek(LEADER + 0x3F)),
            items.cell(item, "armour").number().unwrap_or(0)
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_wandering_monsters_come_and_strike_as_the_tables_say() {
    const GATHER: u16 = 0x530B;
    const STRIKE: u16 = 0x5F16;
    let (mut game, monsters) = (in_city(), table("monsters"));
    for difficulty in 0..8 {
        game.poke(0x42, difficulty);
        let mut met = BTreeSet::new();
        for _ in 0..300 {
            game.call(GATHER, [0; 3]);
            let monster = usize::from(game.peek(0x400));
            let most = monsters.cell(monster, "largest group").number().unwrap();
            assert!(i64::from(game.peek(0x408)) <= most);
            met.insert(monster);
        }
        let met: Vec<Link> = met.into_iter().map(|it| Link::row("monsters", it)).collect();
        assert!(table("encounters").cell(difficulty.into(), "monsters").links().eq(&met));
    }
    game.poke(0x47, 0);
    for monster in 1..128 {
        game.poke(0x400, monster as u8);
        let dice: f64 =
            shown(monsters.cell(monster, "damage")).strip_suffix("d4").unwrap().parse().unwrap();
        let blow = |_| {
            game.call(STRIKE, [0; 3]);
            f64::from(game.peek(0x45))
        };
        let mean = (0..200).map(blow).sum::<f64>() / 200.0;
        assert_eq!((mean / 2.5).round(), dice, "{monster}");
        assert_eq!(game.peek(0xC8) == 0, *monsters.cell(monster, "special attack") == Cell::Empty);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_temple_asks_the_prices_of_the_table() {
    let (temple, _) = enter(&in_city(), features("city", "temple")[0].square, 0);
    for condition in 1..=7 {
        let mut game = temple.clone();
        game.poke(LEADER + 0x3E, condition);
        game.poke(LEADER + 0x23, 3);
        let price = table("services").cell(usize::from(condition) - 1, "price").number().unwrap();
        let text = answer(&mut game, "1");
        assert!(text.contains(&format!("{}ingold", 3 * price)), "{price}: {text}");
    }
}
