//! The items. Their names and price factors are on the disk, and all else follows from their
//! numbers (lines 1150 to 1190 and 6760 to 6830 of the town).

use winesap_research::Link;
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};
use winesap_town::{Gear, HealingPotion, Item, MagicPotion, PriceIndex, Rules};

use super::edition::Edition;
use super::messages;

pub(super) const COUNT: u8 = Item::MAX.get();

const ABOUT: &str = "The price is that of a town whose prices are 100%. Any town buys an item for \
    what it sells for. A member uses the best shield, armor, bow and weapon that it is strong enough for.";

/// `None` if there is no such item.
pub(super) fn link(number: usize) -> Option<Link> {
    (1..=COUNT.into()).contains(&number).then(|| Link::row("items", number))
}

/// The offset of each name in the file `ITEM`, and the name unless it is damaged.
pub(super) fn names(file: &Data) -> Vec<(usize, Option<String>)> {
    let name = |bytes| {
        Some(messages::name(bytes)).filter(|it| messages::is_typed(bytes) && !it.is_empty())
    };
    messages::fields(&file.bytes).map(|(at, bytes)| (at, name(bytes))).take(COUNT.into()).collect()
}

/// Without `rules` there are no prices.
pub(super) fn table(edition: Edition, file: &Data, rules: Option<&Rules>) -> Table {
    let (mut table, formulas) = (Table::new("items", ABOUT), Rules::of(edition.game()));
    for (number, (at, name)) in (1..=COUNT).zip(names(file)) {
        let priced = rules.zip(Item::new(number).ok());
        let mut row = table.add(number, file.locate(at));
        row.set("name", name.map_or(Cell::Gap("the name is damaged".to_owned()), Cell::from))
            .set("kind", kind(edition, number))
            .set_in("price", "gold", priced.map(|(rules, it)| rules.buy(PriceIndex::PAR, it)))
            .set_in("sells for", "gold", priced.map(|(rules, it)| rules.sell(it)))
            .set("points", Gear::new(number).ok().map(|it| formulas.gear_points(it)));
        if let Some((measure, least)) = need(edition, number.into()) {
            row.set(&format!("{measure} needed"), least.max(0));
        }
        if let Ok(potion) = HealingPotion::new(number) {
            row.set_in("heals", "hit points", formulas.healing_potion(potion));
        }
        if let Ok(potion) = MagicPotion::new(number) {
            row.set_in("restores", "magic", formulas.magic_potion(potion));
        }
    }
    table
}

fn kind(edition: Edition, number: u8) -> &'static str {
    match (number, edition) {
        (..=20, _) => "shield",
        (..=40, _) => "armor",
        (..=60, Edition::Three) => "bow",
        (..=100, _) => "weapon",
        (..=120, _) => "potion",
        (..=140, _) => "scroll",
        (..=150, Edition::One | Edition::Two) => "quest item",
        _ => "treasure",
    }
}

/// What the armory compares with an item's number, and the least that will do.
fn need(edition: Edition, number: i32) -> Option<(&'static str, i32)> {
    const ARMS: &str = "twice strength plus dexterity";
    Some(match (number, edition) {
        (..=20, _) => ("strength", number),
        (..=30, _) => ("strength", 2 * number - 40),
        (..=40, _) => ("strength", 2 * number - 64),
        (..=60, Edition::Three) => ("strength plus dexterity", 2 * number - 81),
        (..=80, Edition::Three) => (ARMS, 3 * number - 180),
        (..=100, Edition::Three) => (ARMS, 3 * number - 240),
        (..=70, _) => (ARMS, 2 * number - 80),
        (..=100, _) => (ARMS, 2 * number - 140),
        _ => return None,
    })
}
