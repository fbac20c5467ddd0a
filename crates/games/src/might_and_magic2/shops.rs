//! What the towns sell, and what a level costs.

use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Filling, Table};

use super::area::{self, TOWNS};
use super::events::SHOP;
use super::sides::{Program, SMITH, Sides, TAVERN, TEMPLE, TRAINING};
use super::{tables, text};

const ABOUT: &str = "A blacksmith asks twice an item's price for a bonus of 1, and 1,000 more for each \
    further point. A merchant pays half. The bonus of the specials changes with the day, and is given for day 1.";
const HIGHEST_LEVEL: u8 = 75;

struct Shops<'a> {
    table: Table,
    atlas: &'a Atlas,
}

pub(super) fn add(sides: &Sides, atlas: &mut Atlas) {
    let (mut shops, mut gaps) = (Shops { table: Table::new("shops", ABOUT), atlas }, Vec::new());
    let smith = sides.program(SMITH).and_then(|it| shops.smith(&it));
    sides.expect('B', "the blacksmiths' goods", smith, &mut gaps);
    let spells = sides.program(TEMPLE).and_then(|it| shops.spells(&it));
    sides.expect('B', "the spells on sale", spells, &mut gaps);
    let tavern = sides.program(TAVERN).and_then(|it| shops.tavern(&it));
    sides.expect('B', "the taverns' menus", tavern, &mut gaps);
    let experience = sides.program(TRAINING).and_then(|it| experience(&it, atlas));
    let experience = sides.expect('B', "the experience table", experience, &mut gaps);
    let tables = [Some(shops.table).filter(|it| !it.rows.is_empty()), experience];
    atlas.tables.extend(tables.into_iter().flatten());
    atlas.gaps.extend(gaps);
}

impl Shops<'_> {
    fn add(&mut self, shop: &str, town: u8, item: impl Into<Cell>, at: Location) -> Filling<'_> {
        let id = area::id(town);
        let mut features =
            self.atlas.map(&id).and_then(|it| it.grid()).into_iter().flat_map(|it| &it.features);
        let door = features.find(|it| it.kind == SHOP && it.label.as_deref() == Some(shop));
        let mut row = self.table.add(self.table.rows.len(), at);
        row.set("shop", shop)
            .set("place", Link::map(id, door.map(|it| it.square)))
            .set("item", item);
        row
    }

    /// Each shelf has six items for each town, and then their bonuses or charges.
    fn smith(&mut self, smith: &Program) -> Option<()> {
        let code = "B9 ?? ?? 85 E0 B9 ?? ?? 85 E1 AD";
        let (low, high) = (smith.table(code, 1)?, smith.table(code, 6)?);
        let special = smith.table("A8 B9 ?? ?? A0 05", 2)?.byte(1)?;
        // The code itself gives two things of the second town a bonus.
        let extras =
            smith.data.starting_at(smith.data.find("C9 01 D0 ?? A9 ?? 8D ?? ?? A9 ?? 8D")?)?;
        for town in 0..TOWNS {
            for (index, shelf) in ["weapons", "specials", "armour", "other"].into_iter().enumerate()
            {
                let goods = smith.pointed_at(low.byte(index), high.byte(index))?;
                for slot in 0..6 {
                    let at = 6 * usize::from(town) + slot;
                    let (item, second) = (goods.byte(at)?, goods.byte(at + 30)?);
                    let (bonus, charges) = match (shelf, town, slot) {
                        ("specials", ..) => (special, 0),
                        ("other", 1, 2) => (extras.byte(5)?, second),
                        ("other", 1, 4) => (extras.byte(10)?, second),
                        ("other", ..) => (0, second),
                        _ => (second & 0x3F, 0),
                    };
                    let base = self
                        .atlas
                        .table("items")
                        .and_then(|it| it.cell(item.into(), "price").number());
                    let price = base.map(|it| {
                        if bonus == 0 { it } else { 2 * it + 1000 * (i64::from(bonus) - 1) }
                    });
                    self.add("blacksmith", town, Link::row("items", item), goods.locate(at))
                        .set_in("price", "gold", price)
                        .set("shelf", shelf)
                        .set("bonus", Some(bonus).filter(|&it| it != 0))
                        .set("charges", Some(charges).filter(|&it| it != 0));
                }
            }
        }
        Some(())
    }

    /// Both have four places for each town, of which the temple uses three.
    fn spells(&mut self, program: &Program) -> Option<()> {
        let mut lists = program.data.find_all("84 AE B9 ?? ?? 8D ?? ?? 9D ?? ?? B9");
        for (shop, count) in [("mage guild", 4), ("temple", 3)] {
            let code = lists.next()?;
            let [spells, prices] =
                [3, 12].map(|skip| program.at(program.data.word(code + skip)?));
            let (spells, prices) = (spells?, prices?);
            for town in 0..TOWNS {
                for at in (4 * usize::from(town)..).take(count) {
                    self.add(shop, town, Link::row("spells", spells.byte(at)?), spells.locate(at))
                        .set_in("price", "gold", tables::price(prices.byte(at)?));
                }
            }
        }
        Some(())
    }

    fn tavern(&mut self, tavern: &Program) -> Option<()> {
        let food = tavern.table("AC ?? ?? B9 ?? ?? 85 C4 A9 00", 4)?;
        let drinks = tavern.table("84 AE B9 ?? ?? 85 0E 18", 3)?;
        let code = "B9 ?? ?? 85 C4 B9 ?? ?? 85 C5";
        let (low, high) = (tavern.table(code, 1)?, tavern.table(code, 6)?);
        let code = "B9 ?? ?? 85 06 B9 ?? ?? 85 07 A9 10";
        let menus = (tavern.table(code, 1)?, tavern.table(code, 6)?);
        // The names of the drinks follow the prices of food.
        let drink_names = entries(&food.starting_at(TOWNS.into())?);
        for town in 0..TOWNS {
            let index = usize::from(town);
            self.add("tavern", town, "food for all", food.locate(index)).set_in(
                "price",
                "gold",
                food.byte(index)?,
            );
            for at in 0..6 {
                self.add("tavern", town, drink_names.get(at)?.as_str(), drinks.locate(at)).set_in(
                    "price",
                    "gold",
                    drinks.byte(at)?,
                );
            }
            let meals = entries(&tavern.pointed_at(menus.0.byte(index), menus.1.byte(index))?);
            for at in 3 * index..3 * index + 3 {
                self.add("tavern", town, meals.get(at % 3)?.as_str(), low.locate(at)).set_in(
                    "price",
                    "gold",
                    u16::from_le_bytes([low.byte(at)?, high.byte(at)?]),
                );
            }
        }
        Some(())
    }
}

/// Of a menu in which each starts with a letter and a bracket, and may take two lines.
fn entries(menu: &Data) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in text::strings(menu).next().iter().flat_map(|it| it.0.lines()) {
        match (line.get(1..).and_then(|it| it.strip_prefix(") ")), entries.last_mut()) {
            (Some(start), _) => entries.push(start.trim_end_matches([' ', '-']).to_owned()),
            (None, Some(entry)) if !line.is_empty() => *entry += &format!(" {line}"),
            _ => {}
        }
    }
    entries
}

/// It doubles up to level 10. Then it grows by a step that doubles at five levels.
fn experience(training: &Program, atlas: &Atlas) -> Option<Table> {
    let code = "B9 ?? ?? 9D ?? ?? B9 ?? ?? 9D ?? ?? C8 E8 E0 04";
    let (firsts, steps) = (training.table(code, 1)?, training.table(code, 7)?);
    let doublings = training.table("8A A0 04 D9", 4)?.slice(0..5)?;
    let fees = training.table("AC ?? ?? B9 ?? ?? 85 C2 A9 00 85 C3", 4)?;
    let long =
        |data: &Data, at: usize| Some((data.word(at + 2)? as u64) << 16 | data.word(at)? as u64);
    let groups =
        [(4, "knight, cleric, robber, barbarian"), (0, "paladin, archer, sorcerer, ninja")];
    let about =
        "The experience that each level needs, and the fee for training to it in each town.";
    let mut table = Table::new("experience", about);
    for level in 2..=HIGHEST_LEVEL {
        let mut row = table.add(level, firsts.locate(0));
        for (at, classes) in groups {
            let step = long(&steps, at)?;
            let step_to =
                |level: u8| step << doublings.bytes.iter().filter(|&&it| it < level).count();
            row.set_in(
                classes,
                "points",
                (long(&firsts, at)? << (level.min(10) - 2))
                    + (11..=level).map(step_to).sum::<u64>(),
            );
        }
        for town in 0..TOWNS {
            let name = atlas.label(&Link::map(area::id(town), None));
            let fee = 50 * u32::from(level - 1) * u32::from(fees.byte(town.into())?);
            row.set_in(&format!("fee in {name}"), "gold", fee);
        }
    }
    Some(table)
}
