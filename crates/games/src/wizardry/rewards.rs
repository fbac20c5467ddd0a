//! What a fight leaves: a chest and its traps, gold and items.

use winesap_research::Link;
use winesap_research::table::{Cell, Filling, Table};

use super::program::Rules;
use super::scenario::{ITEMS, REWARDS, Scenario, choices, dice, word, words};

const ABOUT: &str = "Each part of a reward has its own chance. Gold is the product of two throws \
    and a factor, and is doubled in a room whose treasure has been taken. An item is one of the \
    first choices, but each move to the next choices has the chance that is given.";

const TRAPS: [&str; 8] =
    ["none", "poison", "gas", "wounds or stuns", "teleport", "hits mages", "hits priests", "alarm"];
const MOST_PARTS: i16 = 9;

pub(super) fn table(scenario: &Scenario, rules: Rules, gaps: &mut Vec<String>) -> Option<Table> {
    scenario.table(REWARDS, gaps)?;
    // What the program adds to a record's first item, and to its count.
    let added = match rules {
        Rules::Original => [2, 0],
        Rules::Revised => [0, 1],
        Rules::Sequel => [0, 0],
    };
    let mut table = Table::new(REWARDS.name, ABOUT);
    for (number, (at, record)) in scenario.records(REWARDS).enumerate() {
        let [chest, traps, parts] = words(record, 0);
        let has_chest = chest & 1 != 0;
        let traps = (1..8).filter(|bit| has_chest && traps >> bit & 1 != 0).map(|bit| TRAPS[bit]);
        let mut row = table.add(number, scenario.data.locate(at));
        row.set("chest", has_chest).set("traps", traps.collect::<Cell>());
        if !(0..=MOST_PARTS).contains(&parts) {
            row.set("gold", Cell::Gap(format!("the reward has {parts} parts")));
            continue;
        }
        let parts = record[6..].chunks(18).take(parts as usize);
        let (gold, items): (Vec<&[u8]>, _) = parts.partition(|part| word(part, 2) == 0);
        row.set("gold", gold.into_iter().map(amount).collect::<Cell>());
        for (index, part) in (1..).zip(items) {
            add_item(&mut row, scenario, index, part, added);
        }
    }
    Some(table)
}

fn amount(part: &[u8]) -> String {
    let [first, second] = [4, 12].map(|at| dice(words(part, at)));
    format!("{}%: ({first}) × ({second}) × {}", word(part, 0), word(part, 10))
}

fn add_item(row: &mut Filling<'_>, scenario: &Scenario, index: u8, part: &[u8], added: [i32; 2]) {
    let [chance, _, first, step, steps, count, onward] = words(part, 0);
    // With a count of 0, every version gives the very item.
    let added = if count == 0 { [0, 0] } else { added };
    let (first, count) = (i32::from(first) + added[0], i32::from(count) + added[1]);
    let ranges = choices(first, count, step, if onward > 0 { steps } else { 0 });
    let items = |ranges: &[std::ops::Range<i32>]| -> Cell {
        let links = scenario.among(ITEMS, ranges).into_iter().map(|it| Link::row(ITEMS.name, it));
        let is_beyond = ranges.iter().any(|it| it.end > scenario.count(ITEMS) as i32);
        links
            .map(Cell::from)
            .chain(is_beyond.then(|| "numbers past the last item".into()))
            .collect()
    };
    row.set_in(&format!("item {index} chance"), "%", chance);
    row.set(&format!("item {index} first choices"), items(&ranges[..1]));
    if ranges.len() > 1 {
        row.set_in(&format!("item {index} chance to move on"), "%", onward);
        row.set(&format!("item {index} next choices"), items(&ranges[1..]));
    }
}
