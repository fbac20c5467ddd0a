//! Items, and what the city sells.

use winesap_research::Link;
use winesap_research::table::{Cell, Table};

use super::names::NUMBERS;
use super::{REVIEW_BOARD, Release, SHOP, TEMPLE, bestiary, or_gap, places};

const PRICES: &str = "BD == == 86 70 AA A0 24";
const WEAPON: u8 = 1;
/// Lower powers work while the item is carried or equipped.
const FIRST_SPELL_POWER: u8 = 0x10;

/// Five bits of a number, and three for the zeros after it.
pub(super) fn amount(byte: u8) -> u64 {
    u64::from(byte >> 3) * 10_u64.pow((byte & 7).into())
}

fn lasting_power(power: u8) -> Cell {
    match power {
        0 => Cell::Empty,
        1 => "restores hit points".into(),
        2 => "restores spell points".into(),
        4 => "halves the cost of spells".into(),
        5 => "songs do not tire the bard".into(),
        6 => "better saving throws, and hiding never fails".into(),
        // Events ask for keys and the like by this number.
        _ => power.into(),
    }
}

pub(super) fn powers<'a>(release: &'a Release<'_>) -> Option<&'a [u8]> {
    release.program.list("AA BD == == 29 7F C9 10 90", NUMBERS)
}

pub(super) fn items(release: &Release<'_>) -> Option<Table> {
    let (program, names) = (&release.program, &release.names);
    let list = |pattern| program.list(pattern, NUMBERS);
    let first = program.address("B1 0F AA BD == == 29 0F C9")?;
    let types = program.bytes(first, NUMBERS)?;
    let dice = list("A9 00 D0 03 BD == == 48 A2 05")?;
    let sides = program.list("A6 48 A5 5B 3D == ==", 8)?;
    let bonuses = list("AA BD == == 29 0F 18 65 6B")?;
    let users = list("A6 70 BD == == 39")?;
    let class_bits = program.list("A6 70 BD ?? ?? 39 == ==", names.classes.len())?;
    let spells = program.list("AA BD == == 85 CA 20", NUMBERS)?;
    let powers = powers(release)?;
    let prices = release.overlay(SHOP).map(|shop| shop.list(PRICES, NUMBERS));

    let mut table = Table::new(
        "items",
        "Armour is taken off the armour class. A weapon's bonus counts both to hit and for damage. \
         The shop pays half the price, and asks as much to identify an item. A power that is not \
         understood, or that only an event asks for, is given as its number.",
    );
    for number in 1..NUMBERS {
        let (kind, power) = (types[number] & 0x0F, powers[number] & 0x7F);
        let die = u16::from(sides[usize::from(dice[number] >> 5)]) + 1;
        let damage = format!("{}d{die}", (dice[number] & 0x1F) + 1);
        let classes = names.classes.iter().zip(class_bits);
        let classes = classes.filter(|&(_, bit)| users[number] & bit != 0).map(|(name, _)| &**name);
        let spell = (power >= FIRST_SPELL_POWER).then(|| spells[usize::from(power)]);
        let if_any = |value: u8| (value > 0).then_some(value);
        table
            .add(number, program.locate(first + number))
            .set("name", or_gap(names.items[number].clone()))
            .set("type", or_gap(names.item_types.get(usize::from(kind)).cloned()))
            .set_in("price", "gold", prices.map(|all| or_gap(all.map(|it| amount(it[number])))))
            .set("damage", (kind == WEAPON).then_some(damage))
            .set("bonus", if_any(bonuses[number] >> 4))
            .set("armour", if_any(bonuses[number] & 0x0F))
            .set("special attack", bestiary::effect(types[number] >> 4))
            .set("power", spell.is_none().then(|| lasting_power(power)))
            .set("casts", spell.map(|spell| Link::row("spells", spell)))
            .set("also outside combat", spell.map(|_| powers[number] & 0x80 != 0))
            .set("classes", classes.collect::<Cell>());
    }
    Some(table)
}

pub(super) fn shop(release: &Release<'_>) -> Option<Table> {
    const ENDLESS: u8 = 0xFE;
    let shop = release.overlay(SHOP)?;
    let prices = shop.list(PRICES, NUMBERS)?;
    let [sector, track] = shop.marked("85 5F A9 == 85 5D A9 == 85 5C")?;
    let stock = release.character?.read(track, sector, 1)?;
    let mut table = Table::new(
        "shops",
        "What is on sale on this character disk. What the party sells is added to the stock.",
    );
    for (item, &count) in stock.bytes.iter().enumerate().take(NUMBERS).skip(1) {
        if count > 0 {
            table
                .add(item, stock.locate(item))
                .set("shop", places::caption(shop))
                .set("item", Link::row("items", item))
                .set_in("price", "gold", amount(prices[item]))
                .set("stock", if count >= ENDLESS { "endless".into() } else { Cell::from(count) });
        }
    }
    Some(table)
}

pub(super) fn services(release: &Release<'_>) -> Option<Table> {
    const EACH_POINT: &str = "A9 == 18 65 63 85 63 90";
    let mut table =
        Table::new("services", "A temple counts no more than 13 of a character's levels.");
    let mut add = |overlay, name: String, price: Option<u64>, each: &str, address| {
        let at = release.overlay(overlay)?.locate(address);
        let number = table.rows.len();
        table
            .add(number, at)
            .set("name", name)
            .set_in("price", "gold", price?)
            .set("for each", each);
        Some(())
    };
    let temple = release.overlay(TEMPLE)?;
    let cures = temple.address("0A AA BD == == 85 6E")?;
    let conditions = release.names.conditions.iter().map(|it| &**it).chain(["lost levels"]);
    for (number, condition) in conditions.enumerate().skip(1) {
        let (name, at) = (format!("temple: cure {condition}"), cures + 2 * number);
        add(TEMPLE, name, temple.word(at).map(|it| it as u64), "level", at)?;
    }
    let emporium = places::overlay_of(release, places::EMPORIUM)?;
    for (overlay, name) in [(TEMPLE, "temple: heal"), (emporium, "restore spell points")] {
        let code = release.overlay(overlay)?;
        let at = code.start + code.data.find(EACH_POINT)? + 1;
        add(overlay, name.to_owned(), code.byte(at).map(u64::from), "point", at)?;
    }
    let board = release.overlay(REVIEW_BOARD)?;
    let fees = board.address("C8 BE == == A0 24")?;
    for level in 2..=7 {
        let name = format!("review board: spell level {level}");
        add(REVIEW_BOARD, name, board.byte(fees + level).map(amount), "class", fees + level)?;
    }
    Some(table)
}
