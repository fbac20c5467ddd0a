//! The tables of `layout.toml`, with what a layout cannot say of them, and the shop.

use std::ops::Range;

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::{Atlas, Square};
use winesap_research::source::Data;
use winesap_research::table::{Cell, Filling, Table};

use super::program::Rules;
use super::scenario::{
    ALIGNMENTS, CLASSES, EXPERIENCE, Edition, ITEMS, MONSTERS, RACES, ROSTER, Records, STATUSES,
    Scenario, dice, word, words,
};
use super::{rewards, spells};

const SHOP: &str = "What the castle's shop has on sale. It also sells what it has bought from \
    the party, unless that is cursed.";

type Completion = fn(&mut Filling<'_>, &Scenario, &[u8]);

pub(super) fn add(atlas: &mut Atlas, scenario: &Scenario, layout: &Layout, program: Option<&Data>) {
    let (gaps, is_first) = (&mut atlas.gaps, scenario.edition == Edition::First);
    let rules = program.and_then(Rules::of).unwrap_or_else(|| {
        let gap = "WIZARDRY.CODE is missing or of a version that is not known, so rewards and \
            experience are given as in the game that was sold.";
        gaps.push(gap.to_owned());
        if is_first { Rules::Original } else { Rules::Sequel }
    });
    let mut read = |records: Records, complete: Completion| {
        let mut table = layout.table(records.name, &scenario.table(records, gaps)?)?;
        table.fill(|row| {
            let record = scenario.record(records, row.number()).unwrap_or_default();
            complete(row, scenario, record.1);
        });
        Some(table)
    };
    let (mut monsters, items) = (read(MONSTERS, monster), read(ITEMS, item));
    if let Some(table) = monsters.as_mut().filter(|_| is_first) {
        table.fill(|row| {
            let record = scenario.record(MONSTERS, row.number()).unwrap_or_default();
            let earned = earned(row, words(record.1, 72), rules);
            row.set("experience", earned);
        });
    }
    let experience = read(EXPERIENCE, |row, scenario, _| name(row, "name", scenario, CLASSES));
    let mut characters = read(ROSTER, character);
    if let Some(table) = &mut characters {
        // The last status, which is that of the lost, marks a free place.
        let is_free =
            |number| scenario.record(ROSTER, number).is_some_and(|it| word(it.1, 40) == 7);
        table.rows.retain(|row| !is_free(row.number));
    }
    let shop = items.as_ref().map(|items| shop(items, scenario.edition));
    let spells = spells::table(scenario, program, gaps);
    let rewards = rewards::table(scenario, rules, gaps);
    let tables = [monsters, items, spells, shop, rewards, experience, characters];
    atlas.tables.splice(..0, tables.into_iter().flatten());
}

fn number(row: &Filling<'_>, column: &str) -> i64 {
    row.get(column).number().unwrap_or(0)
}

/// Puts the game's own word in place of a number.
fn name(row: &mut Filling<'_>, column: &str, scenario: &Scenario, list: Range<usize>) {
    if let Some(term) = row.get(column).number().and_then(|it| scenario.term(list, it as usize)) {
        row.set(column, term);
    }
}

fn set_bits(bits: i64) -> impl Iterator<Item = usize> {
    (0..63).filter(move |bit| bits >> bit & 1 != 0)
}

fn thrown(record: &[u8], at: usize) -> Option<String> {
    Some(words(record, at)).filter(|it| *it != [0; 3]).map(dice)
}

fn monster(row: &mut Filling<'_>, scenario: &Scenario, record: &[u8]) {
    let blows = (0..number(row, "attacks") as usize).map(|blow| thrown(record, 84 + 6 * blow));
    row.set("damage", blows.collect::<Cell>());
    row.set("group size", thrown(record, 66)).set("hit points", thrown(record, 72));
    let has_partner = match scenario.edition {
        // The partner also stands in for a monster that has no times left.
        Edition::First => number(row, "partner chance") > 0 || word(record, 148) >= 0,
        _ => word(record, 140) > 0,
    };
    if !has_partner {
        row.set("partner", Cell::Empty).set("partner chance", Cell::Empty);
    }
}

/// Wizardry I does not store a monster's experience, but works it out from its strengths.
fn earned(row: &Filling<'_>, [hit_dice, sides]: [i16; 2], rules: Rules) -> Cell {
    // The original adds a number to itself in place, so it also doubles what it carries to 10,000.
    let twice = |it: i64, _| {
        2 * it + if rules == Rules::Original && it % 10_000 >= 5000 { 10_000 } else { 0 }
    };
    let doubling = |points: i64, rank: i64| match rank {
        0 => Some(0),
        1..=19 => Some((1..rank).fold(points, twice)),
        _ => None,
    };
    let count = |column: &str| row.get(column).items().len() as i64;
    let is_aloof =
        row.get("resists").items().first().and_then(|it| it.text()) == Some("friendship");
    let (attacks, resistance) = (number(row, "attacks"), number(row, "spell resistance"));
    let parts = [
        Some(i64::from(hit_dice) * i64::from(sides) * 20 * (1 + count("breath"))),
        Some(40 * (11 - number(row, "armour class"))),
        doubling(35, number(row, "mage level")),
        doubling(35, number(row, "priest level")),
        doubling(200, number(row, "drains")),
        doubling(90, number(row, "regenerates")),
        doubling(30, if attacks > 1 { attacks } else { 0 }),
        doubling(40, if resistance > 0 { resistance / 10 + 1 } else { 0 }),
        doubling(35, count("resists") - i64::from(is_aloof)),
        doubling(40, count("abilities")),
    ];
    let sum = parts.into_iter().sum::<Option<i64>>();
    sum.map_or(Cell::Gap("beyond the game's formula".to_owned()), Cell::from)
}

fn item(row: &mut Filling<'_>, scenario: &Scenario, record: &[u8]) {
    let classes: Cell =
        set_bits(number(row, "classes")).map(|it| scenario.term(CLASSES, it)).collect();
    row.set("classes", classes).set("damage", thrown(record, 66));
    name(row, "alignment", scenario, ALIGNMENTS);
    // Some scenarios have prices whose digits are too large or negative.
    row.set(
        "price",
        words::<3>(record, 44).iter().rfold(0, |all, &it| all * 10_000 + i64::from(it)),
    );
    if word(record, 38) <= 0 {
        row.set("power", Cell::Empty);
    }
    if number(row, "chance to turn") <= 0 {
        row.set("turns into", Cell::Empty).set("chance to turn", Cell::Empty);
    }
}

fn character(row: &mut Filling<'_>, scenario: &Scenario, record: &[u8]) {
    let lists =
        [("race", RACES), ("class", CLASSES), ("status", STATUSES), ("alignment", ALIGNMENTS)];
    lists.into_iter().for_each(|(column, list)| name(row, column, scenario, list));

    // III adds 1000 to its own items. Others were brought from an earlier game.
    let first = if scenario.edition == Edition::Third { 1000 } else { 0 };
    let item = |number: i16| match usize::try_from(i32::from(number) - first) {
        Ok(it) if it < scenario.count(ITEMS) => Link::row(ITEMS.name, it).into(),
        _ => Cell::Text(format!("item {number} of another scenario")),
    };
    let slots = (0..word(record, 58).clamp(0, 8) as usize).map(|it| words(record, 60 + 8 * it));
    let carried = |is_meant: fn([i16; 4]) -> bool| -> Cell {
        slots.clone().filter(|&it| is_meant(it)).map(|it| item(it[3])).collect()
    };
    row.set("items", carried(|_| true)).set("equipped", carried(|it| it[0] & 1 != 0));
    row.set("cursed", carried(|it| it[1] & 1 != 0));
    row.set("unidentified", carried(|it| it[2] & 1 == 0));

    let spells: Cell =
        set_bits(number(row, "spells")).map(|it| Link::row("spells", it + 1)).collect();
    let [x, y, level] = words(record, 200).map(|it| usize::from(it as u16));
    let place = (level > 0).then(|| Link::map(level, Some(Square { x, y })));
    row.set("spells", spells).set("damage", thrown(record, 184)).set("left at", place);
    // On an expedition, the word for x holds the poison.
    row.set_in("poison", "hit points", (level == 0 && x > 0).then_some(x));
}

fn shop(items: &Table, edition: Edition) -> Table {
    let mut shop = Table::new("shops", SHOP);
    for row in items.rows.iter().skip(1) {
        let cell = |column| items.cell(row.number, column);
        let stock = cell("stock").number().unwrap_or(0);
        let is_held_back = edition == Edition::Third && stock < -1;
        if stock != 0 && !is_held_back && *cell("cursed") == Cell::Flag(false) {
            shop.add(row.number, row.at.clone())
                .set("item", Link::row(ITEMS.name, row.number))
                .set_in("price", "gold", cell("price").clone())
                .set("stock", if stock < 0 { "no limit".into() } else { Cell::from(stock) });
        }
    }
    shop
}
