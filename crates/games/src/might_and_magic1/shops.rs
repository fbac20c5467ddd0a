//! What the towns' program charges, and the experience that it asks for.

use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::source::Location;
use winesap_research::table::{Cell, Table};

use super::sides::{Program, Sides, TOWN};

const TOWNS: usize = 5;
const SHOPS: &str = "A blacksmith pays half of an item's price, or a quarter if its charges are used up. \
    A market fills one character's food for its price. A drink or a tip at a tavern costs 1 gold.";
const EXPERIENCE: &str = "The experience that a level needs, and the price of training for it. The quick classes \
    are knights, clerics and robbers, and the slow ones paladins, archers and sorcerers. Each further level needs as much more as the last one here.";
/// In the order of their lists, each with the size of its price.
const TEMPLE: [(&str, usize); 6] = [
    ("healing", 2),
    ("healing of the dead or stoned", 2),
    ("healing of the eradicated", 2),
    ("removing curses", 2),
    ("restoring alignment", 1),
    ("donation", 1),
];
/// The code that sets a class's first threshold, and the step between its later ones.
const THRESHOLDS: &str = "A9 ?? 8D ?? ?? A9 ?? 8D ?? ?? A9 ?? 8D ?? ?? A9 ?? 8D ?? ?? A9 ?? 8D ?? ?? AE ?? ?? F0 ?? E0 08";

pub(super) fn add(atlas: &mut Atlas, sides: &Sides) {
    let town = sides.program(TOWN);
    let tables = [
        ("shops", town.as_ref().and_then(|it| shops(it, atlas))),
        ("experience levels", town.as_ref().and_then(experience)),
    ];
    for (name, table) in tables {
        match table {
            Some(table) => atlas.tables.push(table),
            None => atlas.gaps.extend(sides.lacks(TOWN, name)),
        }
    }
}

fn shops(program: &Program, atlas: &Atlas) -> Option<Table> {
    let mut table = Table::new("shops", SHOPS);
    let [food] = program.operands("AE 00 A4 CA BD ?? ?? 8D", [5])?;
    let [curses] = program.operands("CA A9 00 8D ?? ?? 8D ?? ?? BD", [10])?;
    for town in 0..TOWNS {
        let id = format!("town{}", town + 1);
        let features = atlas.map(&id).and_then(|it| it.grid()).map_or(&[][..], |it| &it.features);
        let mut sell = |shop: &str, item: Cell, price: Cell, address: usize| {
            let square = features.iter().find(|it| it.kind.name == shop).map(|it| it.square);
            let mut row = table.add(table.rows.len() + 1, locate(program, address));
            row.set("shop", shop)
                .set("place", Link::map(&id, square))
                .set("item", item)
                .set_in("price", "gold", price);
        };
        // The pointers to the lists of weapons, armour and the rest.
        for pointer in ["BB", "BD", "B9"] {
            let list = program.split_word(
                program.operands(&format!("BD ?? ?? 85 {pointer} BD"), [1, 6])?,
                town,
            )?;
            for address in list..list + 6 {
                let item = program.byte(address)?;
                let price = atlas
                    .table("items")
                    .map_or(Cell::Empty, |it| it.cell(item.into(), "price").clone());
                sell("blacksmith", Link::row("items", item).into(), price, address);
            }
        }
        sell("market", "food".into(), program.byte(food + town)?.into(), food + town);
        let mut list = curses.checked_sub(6 * TOWNS)?;
        for (service, size) in TEMPLE {
            let price = program.split_word([list, list + TOWNS], town)? % (1 << (8 * size));
            sell("temple", service.into(), price.into(), list + town);
            list += size * TOWNS;
        }
    }
    Some(table)
}

fn locate(program: &Program, address: usize) -> Location {
    program.data.locate(address.saturating_sub(program.start))
}

/// The threshold doubles up to level 9, and then rises evenly. The price stops rising there.
fn experience(program: &Program) -> Option<Table> {
    let data = &program.data;
    let [slow, quick] = data.find_all(THRESHOLDS).collect::<Vec<_>>()[..] else { return None };
    let mut table = Table::new("experience", EXPERIENCE);
    for level in 2..=20usize {
        let mut row = table.add(level, data.locate(slow));
        for (classes, code) in [("quick", quick), ("slow", slow)] {
            let number = |offsets: &[usize]| {
                offsets
                    .iter()
                    .try_rfold(0, |sum, it| Some(sum << 8 | usize::from(data.byte(code + it)?)))
            };
            let needed = (number(&[1, 6])? << (level - 2).min(7))
                + number(&[11, 16, 21])? * level.saturating_sub(9);
            let price = match level {
                ..9 => {
                    program.split_word([data.word(code + 49)?, data.word(code + 55)?], level - 2)?
                }
                _ => number(&[40, 35])?,
            };
            row.set("level", level).set_in(&format!("{classes} classes"), "experience", needed);
            row.set_in(&format!("{classes} training"), "gold", price);
        }
    }
    Some(table)
}
