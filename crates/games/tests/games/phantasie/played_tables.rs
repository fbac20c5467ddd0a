//! The tables against the running games.

use std::collections::BTreeSet;

use winesap_research::table::{Cell, Table};
use winesap_testing::Bench;
use winesap_town::Class;

use super::driving::{Game, PARTY};
use super::{number, numbers_in, rows_in};
use crate::support::*;

/// The stock of item 1, in the town that the party is in.
const STOCK: u16 = 2049;

/// Each item that the armory lists: its number, its name, its price, and what follows that.
fn armory(game: &mut Game) -> BTreeSet<(usize, String, i64, String)> {
    let pages = game.bytes(STOCK, 180).iter().filter(|&&it| it > 0).count().div_ceil(14);
    let mut wares = BTreeSet::new();
    game.keys("A1");
    for page in 0..pages {
        game.keys(if page == 0 { "L" } else { "C" });
        for row in game.screen().lines().filter(|row| row.contains(" GP")) {
            let (price, rest) = row[19..].split_once(" GP").unwrap();
            let item = row[..4].trim().parse().unwrap();
            wares.insert((item, words(&row[4..19]), price.parse().unwrap(), words(rest)));
        }
    }
    game.keys("E");
    wares
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_armories_sell_what_the_shops_table_says() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::in_town(game);
        let [towns, shops] = ["towns", "shops"].map(|it| atlas.table(it).unwrap());
        let rows_of = |town: usize| {
            (0..shops.rows.len()).filter(move |&it| rows_in(shops.cell(it, "shop")) == [town])
        };
        let item = |row| rows_in(shops.cell(row, "item"))[0];
        for town in towns.rows.iter().map(|it| it.number) {
            // As when a saved game goes on, the stock is left as it is.
            game.poke(PARTY + 1196, 1);
            game.run(&format!("TN={town}:T$=\"\":GOTO 800"));
            let heading = format!("{} ({town})", towns.name_of(town).unwrap());
            assert!(words(&game.screen()).contains(&heading), "{heading}\n{}", game.screen());
            let in_stock = rows_of(town).filter(|&it| number(shops, it, "stock on this disk") > 0);
            let expected: Vec<_> =
                in_stock.map(|it| (item(it), number(shops, it, "price"))).collect();
            assert_eq!(
                armory(&mut game).iter().map(|it| (it.0, it.2)).collect::<Vec<_>>(),
                expected
            );
        }

        game.run("TN=2:T$=\"\":GOTO 800");
        game.load(STOCK, &[0; 180]);
        game.poke(PARTY + 1202, 2);
        (0..20).for_each(|_| game.run(["GOTO 860", "GOTO 860", "GOTO 855"][game.number - 1]));
        let restocked = (1..).zip(game.bytes(STOCK, 180)).filter(|it| it.1 > 0).map(|it| it.0);
        let is_early =
            |&it: &usize| shops.cell(it, "restocked from level").number().is_some_and(|it| it <= 2);
        assert_eq!(
            restocked.collect::<Vec<_>>(),
            rows_of(2).filter(is_early).map(item).collect::<Vec<_>>()
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_armories_show_each_item_as_the_items_table_does() {
    for game in 1..=3 {
        let (mut game, atlas) = Game::in_town(game);
        let items = atlas.table("items").unwrap();
        game.run("CF=1");
        game.load(STOCK, &[1; 180]);
        for (strength, dexterity) in [(8, 5), (14, 13), (40, 40)] {
            game.load(PARTY + 1, &[strength, 10, dexterity]);
            let wares = armory(&mut game);
            assert_eq!(wares.len(), 180);
            for (item, name, price, rest) in wares {
                assert_eq!(
                    (Some(&*name), price),
                    (items.name_of(item), number(items, item, "price"))
                );
                let measures = [
                    ("strength", strength),
                    ("strength plus dexterity", strength + dexterity),
                    ("twice strength plus dexterity", 2 * strength + dexterity),
                ];
                let is_usable = measures.iter().all(|(measure, value)| {
                    items.cell(item, &format!("{measure} needed")).number() <= Some((*value).into())
                });
                let points = items.cell(item, "points").number().filter(|_| is_usable);
                assert_eq!(numbers_in(&rest).pop(), points, "item {item}");
            }
        }
        for item in [5, 40, 99, 150, 180] {
            game.load(PARTY + 1199, &[0, 0]);
            let then =
                if game.number == 3 { "GOSUB 8430" } else { "K=1:J=0:FOR Q=1 TO 1:GOTO 8430" };
            game.run(&format!("IM={item}:I%(1)=IM:{then}"));
            assert_eq!(
                i64::from(game.word(PARTY + 1199).swap_bytes()),
                number(items, item, "sells for")
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_sheets_show_the_saved_characters() {
    for game in 1..=3 {
        let (town, atlas) = Game::in_town(game);
        let table = atlas.table("characters").unwrap();
        // A longer list of spells would scroll the sheet.
        let fits = |it: &usize| table.cell(*it, "spells").items().len() < 45;
        for member in table.rows.iter().map(|it| it.number).filter(fits) {
            let mut game = town.clone();
            game.run(&format!("PM={member}-49:GOSUB 7410"));
            let (screen, value) = (game.screen(), |column: &str| number(table, member, column));
            let linked = |column| table.cell(member, column).links().map(|it| atlas.label(it));
            let names = ["class", "race", "weapon", "armor", "shield"].into_iter().flat_map(linked);
            for name in names.chain(table.name_of(member).map(|it| it.chars().take(19).collect())) {
                assert!(words(&screen).contains(&name), "{name}\n{screen}");
            }
            let score = table.cell(member, &format!("score in game {}", game.number)).number();
            let values = |columns: &str| columns.split(", ").map(value).collect::<Vec<_>>();
            let expected = [
                values("level"),
                vec![value("strength"), value("age") / 26],
                values("intelligence, hit points, most hit points"),
                values("dexterity, magic, most magic"),
                values("constitution, gold in the bank"),
                values("charisma, experience"),
                vec![value("luck"), score.unwrap_or(0)],
                values("attack, spot trap"),
                values("parry, disarm trap"),
                values("swim, find item"),
                values("listen, pick lock"),
            ];
            // What the member carries stands beside the skills.
            let rows = screen
                .lines()
                .enumerate()
                .map(|(y, it)| &it[..it.len().min(if y > 10 { 26 } else { 40 })]);
            let rows = rows
                .skip_while(|it| !it.starts_with("LEVEL"))
                .map(numbers_in)
                .filter(|it| !it.is_empty());
            assert_eq!(
                rows.zip(&expected).filter(|(row, it)| row.starts_with(it)).count(),
                11,
                "{expected:?}\n{screen}"
            );

            // The list of spells is in a window 25 columns wide.
            let spells = rows_in(table.cell(member, "spells"));
            let rows = screen.lines().skip_while(|it| !it.starts_with("SPELLS"));
            let shown: String =
                rows.flat_map(|it| it.chars().take(25)).filter(char::is_ascii_digit).collect();
            assert_eq!(shown, spells.iter().map(usize::to_string).collect::<String>(), "{screen}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_guilds_ask_and_teach_what_the_tables_say() {
    for game in 1..=3 {
        let (town, atlas) = Game::in_town(game);
        let [experience, spells, levels] =
            ["experience", "spells", "levels"].map(|it| atlas.table(it).unwrap());
        let mut game = town.clone();
        for (class, name) in Class::NAMES.iter().enumerate() {
            game.load(PARTY + 1, &[15; 6]);
            game.poke(PARTY + 151, class as u8);
            for next in experience.rows.iter().map(|it| it.number) {
                game.load(PARTY + 51, &[0, 0, 0, next as u8 - 1]);
                game.run("PM=0:GOTO 2810");
                let screen = game.screen();
                let needed = numbers_in(screen.split_once("YOU NEED").unwrap().1)[0];
                assert_eq!(needed, number(experience, next, name));
                game.keys(" E");
            }
            for level in [1, 2, 7, 15] {
                game.load(PARTY + 61, &[0; 60]);
                // Phantasie III would ask which skills to train.
                let mut game = game.clone();
                game.replace(if game.number == 3 { 1506 } else { 1510 }, "GOTO 1570");
                game.run(&format!("PM=0:CL={class}:VL={level}-1:GOSUB 1505"));
                let opened =
                    (1..).zip(game.bytes(PARTY + 61, 60)).filter(|it| it.1 == 2).map(|it| it.0);
                let expected = (1..=60).filter(|&it| *spells.cell(it, name) == Cell::from(level));
                assert_eq!(opened.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
                let ceiling = number(levels, 15 * class + level - 1, "magic ceiling");
                assert_eq!(i64::from(game.bytes(PARTY + 9, 1)[0]), ceiling);
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_ii_writes_a_backup_with_the_same_characters() {
    let (mut game, atlas) = Game::in_town(2);
    game.insert(1, 1);
    game.start("& RUN \"BACKUP\"");
    game.run_to_line(&[1]);
    // This line is for disks of 13 sectors, and the copy has 16.
    game.replace(3002, "RETURN");
    game.rest();
    for (disk, keys) in [(0, " 3"), (2, "\n")] {
        game.insert(disk, 1);
        game.keys(keys);
    }
    let played = atlas_of(&vec![game.disk(2)]);
    let cells = |table: &Table| -> Vec<Cell> {
        table
            .rows
            .iter()
            .flat_map(|row| (0..table.columns.len()).map(|at| row.cell(at).clone()))
            .collect()
    };
    assert_eq!(cells(played.table("backup 1").unwrap()), cells(atlas.table("characters").unwrap()));
}
