//! The tables and the program's own text, compared with the running game.

use winesap_research::Link;
use winesap_research::table::{Cell, Table};

use super::party::*;
use crate::support::*;

fn table(name: &str) -> &'static Table {
    atlas().table(name).unwrap()
}

fn number(table: &Table, row: usize, column: &str) -> i64 {
    table.cell(row, column).number().unwrap_or(0)
}

fn peek(game: &Playing, start: u16, size: u16) -> i64 {
    (start..start + size).rev().fold(0, |sum, at| sum << 8 | i64::from(game.peek(at)))
}

fn label(cell: &Cell) -> String {
    cell.links().next().map_or_else(|| cell.text().unwrap().to_owned(), |it| atlas().label(it))
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_monsters_and_items_are_as_the_game_unpacks_them() {
    let mut game = started();
    let name = |game: &Playing, start: u16, size| {
        words(&(start..start + size).map(|at| char::from(game.peek(at) & 0x7F)).collect::<String>())
    };
    let items = table("items");
    for item in 1..256 {
        game.call(0xD063, [item as u8, 0, 0]);
        assert_eq!(words(items.name_of(item).unwrap()), name(&game, 0x200, 12));
        assert_eq!(number(items, item, "price"), peek(&game, 0x219, 4));
        assert_eq!(number(items, item, "bonus"), peek(&game, 0x216, 1));
        assert_eq!(
            number(items, item, "damage") + number(items, item, "armour"),
            peek(&game, 0x21D, 1)
        );
        for class in 0..8_u8 {
            let name = Cell::Text(atlas().name_of("classes", class).unwrap().to_lowercase());
            let is_barred = game.peek(0x20D + u16::from(class)) != 0;
            assert_eq!(items.cell(item, "not for").items().contains(&&name), is_barred);
        }
    }
    // This brings in the code of combat.
    game.call(0x380, [0; 3]);
    let monsters = table("monsters");
    let columns = [
        ("hit points", 0x25C, 2),
        ("experience", 0x25E, 4),
        ("gold", 0x265, 1),
        ("items", 0x267, 1),
        ("special chance", 0x269, 1),
        ("largest group", 0x26D, 1),
        ("courage", 0x26E, 1),
        ("look", 0x26F, 1),
        ("armour class", 0x270, 1),
        ("damage", 0x271, 1),
        ("attacks", 0x272, 1),
        ("speed", 0x273, 1),
        ("magic resistance", 0x275, 1),
    ];
    for monster in 0..256 {
        game.call(0x8E8A, [monster as u8, 0, 0]);
        assert_eq!(words(monsters.name_of(monster).unwrap()), name(&game, 0x24D, 14));
        for (column, at, size) in columns {
            assert_eq!(
                number(monsters, monster, column),
                peek(&game, at, size),
                "{monster} {column}"
            );
        }
        for (at, what) in
            (0x27A..).zip(["fire", "electricity", "cold", "acid", "sleep", "paralysis", "weapons"])
        {
            let is_immune = monsters.cell(monster, "immune to").items().contains(&&what.into());
            assert_eq!(is_immune, game.peek(at) != 0, "{monster} {what}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_spells_cost_what_the_game_takes() {
    let (mut game, spells) = (started(), table("spells"));
    let (level, monsters) = (7, 5);
    for spell in 0..96 {
        let is_in_combat = spells.cell(spell, "when").text() == Some("in combat");
        // The caster has 256 gems and 256 spell points, and is outdoors.
        let pokes = [
            (0xFD, 0),
            (0xFE, 4),
            (0x74, spell as u8),
            (0x22, 1),
            (0x82, monsters),
            (0xEE56, is_in_combat.into()),
            (0xEE57, 0),
        ];
        let record = [(0x26, level), (0x28, 0), (0x29, 1), (0x38, 0), (0x39, 1)];
        pokes
            .into_iter()
            .chain(record.map(|(at, it)| (LEADER + at, it)))
            .for_each(|(at, it)| game.poke(at, it));
        game.call(0xEF07, [0; 3]);
        game.call(0xD0E4, [0; 3]);
        let points = [("points", 1), ("points per level", level), ("points per monster", monsters)];
        let points: i64 =
            points.iter().map(|&(it, times)| number(spells, spell, it) * i64::from(times)).sum();
        assert_eq!(256 - peek(&game, LEADER + 0x28, 2), points, "{spell}");
        assert_eq!(256 - peek(&game, LEADER + 0x38, 2), number(spells, spell, "gems"), "{spell}");
    }
}

/// Goes in, and checks that the greeting is among the texts.
fn enter(game: &Playing, town: u8, shop: &str) -> Playing {
    let id = format!("town-{town}");
    let door = features(atlas()).find(|it| it.0.id == id && it.1.label.as_deref() == Some(shop));
    let mut game = visit(game, door.unwrap().1);
    game.settle();
    let screen = shown(&game);
    let mut long = atlas().passages.iter().filter(|it| it.group == "towns" && it.text.len() > 60);
    assert!(long.any(|it| screen.contains(&words(&it.text))), "{screen}");
    game.press("Y", 1.5);
    game
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_shops_greet_and_charge_as_the_tables_say() {
    let (mut game, shops, mut checked) = (started(), table("shops"), 0);
    for town in 0..5 {
        load(&mut game, town);
        let rows = |shop: &'static str| {
            let is_here = move |&row: &usize| {
                let place = shops.cell(row, "place").links().next();
                shops.cell(row, "shop").text() == Some(shop)
                    && matches!(place, Some(Link::Map(it)) if it.map == format!("town-{town}"))
            };
            (0..shops.rows.len()).filter(is_here).collect::<Vec<_>>()
        };
        // Each entry is followed by its price, before the next one starts.
        let mut compare = |game: &Playing, rows: &[usize], name: &dyn Fn(String) -> String| {
            let screen = shown(game).replace(" 1) ", " ").replace("(A-C)", "");
            for &row in rows {
                let (name, price) =
                    (name(label(shops.cell(row, "item"))), number(shops, row, "price"));
                let rest = screen.split_once(&name).unwrap_or_else(|| panic!("{name}: {screen}")).1;
                let next =
                    ["B) ", "C) ", "D) ", "E) ", "F) "].iter().filter_map(|it| rest.find(it)).min();
                let rest = &rest[..next.unwrap_or(rest.len())];
                let prices = [price.to_string(), format!("{}K", price / 1000)];
                let is_there =
                    rest.split([' ', '-']).any(|it| prices.iter().any(|price| price == it));
                assert!(is_there, "{name} {price}: {screen}");
                checked += 1;
            }
        };
        let smith = enter(&game, town, "blacksmith");
        for (key, shelf) in ["A", "B", "C", "D"].into_iter().zip(rows("blacksmith").chunks(6)) {
            let mut smith = smith.clone();
            smith.press(key, 1.5);
            compare(&smith, shelf, &|name| format!(") {name}"));
        }
        let tavern = enter(&game, town, "tavern");
        for (key, rows) in [("B", &rows("tavern")[1..7]), ("C", &rows("tavern")[7..])] {
            let mut tavern = tavern.clone();
            tavern.press(key, 1.5);
            compare(&tavern, rows, &|name| format!(") {}", name.split(' ').next().unwrap()));
        }
        for (shop, class) in [("temple", 3), ("mage guild", 4)] {
            // Of the ninth spell level, and in every guild.
            let mut game = game.clone();
            [(0x0F, class), (0x37, 9), (0x74, 0x3F)]
                .into_iter()
                .for_each(|(at, it)| game.poke(LEADER + at, it));
            let level = |name: String| format!(" {} ", name.rsplit(' ').next().unwrap());
            compare(&enter(&game, town, shop), &rows(shop), &level);
        }
    }
    assert_eq!(checked, shops.rows.len() - 5);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levels_cost_what_the_training_hall_asks() {
    let (mut game, experience) = (enter(&started(), 0, "training hall"), table("experience"));
    assert_shows(
        &shown(&game),
        &format!("You need {}", number(experience, 2, &experience.columns[0].name)),
    );
    assert!(reaches(&mut game, &[0xE0DD]).is_some());
    for row in &experience.rows {
        for class in 0..8_u8 {
            game.poke(LEADER + 0x0F, class);
            game.poke(LEADER + 0x2E, row.number as u8 - 1);
            // From where the hall looks up the class to where it has the amount.
            game.registers.pc = 0x6FF8;
            assert!(reaches(&mut game, &[0x701C]).is_some());
            let class = atlas().name_of("classes", class).unwrap().to_lowercase();
            let column = experience.columns.iter().position(|it| it.name.contains(&class)).unwrap();
            assert_eq!(row.cell(column).number(), Some(peek(&game, 0x7C35, 4)), "{}", row.number);
        }
        for town in 0..5 {
            game.poke(MAP, town);
            game.call(0x74CE, [row.number as u8 - 1, 0, 0]);
            assert_eq!(row.cell(2 + usize::from(town)).number(), Some(peek(&game, 0xC4, 2)));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_character_sheets_show_the_roster() {
    let (mut game, characters) = (started(), table("characters"));
    let fields = [
        ("Lvl", "level"),
        ("HP", "hit points"),
        ("Age", "age"),
        ("Mgt", "might"),
        ("SP", "spell points"),
        ("Exp", "experience"),
        ("Int", "intellect"),
        ("Per", "personality"),
        ("AC", "armour class"),
        ("SL", "spell level"),
        ("Gold", "gold"),
        ("End", "endurance"),
        ("Gems", "gems"),
        ("Spd", "speed"),
        ("Food", "food"),
        ("Acy", "accuracy"),
        ("Luc", "luck"),
    ];
    for member in 0..6 {
        game.press(&(member + 1).to_string(), 2.5);
        let sheet = shown(&game).replace("= ", "=");
        for column in ["name", "race", "class", "backpack"] {
            assert_shows(&sheet, &label(characters.cell(member, column)));
        }
        for (short, column) in fields {
            let field = format!("{short}={} ", number(characters, member, column));
            assert!(sheet.contains(&field), "{field}: {sheet}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_played_copy_has_what_the_inn_saved() {
    let mut game = started();
    game.poke(LEADER + 0x38, 77);
    let mut game = enter(&game, 0, "inn");
    game.wait(15.0);
    let played = atlas_of(&vec![game.disk(1)]);
    assert_eq!(number(table("characters"), 0, "gems"), 0);
    assert_eq!(number(played.table("characters").unwrap(), 0, "gems"), 77);
    assert_eq!(played.maps.len(), 5);
}
