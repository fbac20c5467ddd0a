//! The record of an item.

use std::ops::RangeInclusive;

use anyhow::Result;
use winesap_bundled::records::{self, LAST_ITEM, Look, Properties, kinds};
use winesap_town::{Class, PriceIndex};

use super::linker::Linker;
use super::names::{one_of, shown_name};
use crate::position::Position;
use crate::script::Kind;
use crate::source::{Defined, Item};

const LONGEST_NAME: usize = 15;
/// How an item looks on a map, by its kind.
const FIGURES: [&str; 4] = ["sack", "sword", "armour", "shield"];
/// The type that it has there.
const ITEM_TYPE: &str = "item";

/// The numbers of weapons, armour and shields, which are the engine's kinds from 1.
const GEAR: [RangeInclusive<u8>; 3] = [41..=100, 21..=40, 1..=20];
/// The library's scripts for the items that have none of their own.
const USES: [(RangeInclusive<u8>, &str); 4] = [
    (101..=110, "healing-potion"),
    (111..=120, "magic-potion"),
    (141..=148, "amulet"),
    (149..=149, "wand"),
];
/// The ranges of numbers within which an item keeps its meaning.
pub(crate) const ITEM_KINDS: [RangeInclusive<u8>; 8] =
    [1..=20, 21..=40, 41..=100, 101..=110, 111..=120, 121..=140, 141..=148, 151..=LAST_ITEM as u8];
const QUEST: RangeInclusive<u8> = 141..=150;

pub(super) fn compile(linker: &mut Linker<'_>, key: &str, item: &Defined<Item>) -> Result<Vec<u8>> {
    let Defined { at, it: item, .. } = item;
    let number = *item.number.get_ref();
    let kind = GEAR.iter().position(|it| it.contains(&number)).map_or(0, |it| it as u8 + 1);
    let power = power(at, item, kind != 0)?;
    let mut classes = if item.classes.is_some() { 0 } else { u8::MAX };
    for class in item.classes.iter().flatten() {
        classes |= 1 << one_of(at, class, "class", Class::NAMES)?;
    }
    let spell =
        item.spell.as_ref().map_or(Ok(0), |name| linker.resolve_value(at, Kind::Spell, name))?
            as u8;
    let usual = USES.iter().find(|(numbers, _)| numbers.contains(&number) && spell == 0);
    let script = match (&item.script, usual) {
        (None, Some((_, name))) => linker.resolve(at, Kind::Script, name)?,
        (own, _) => linker.add_script(at, own.as_ref()),
    };
    let record = records::Item {
        kind,
        power,
        strength: item.strength,
        classes,
        spell: if item.script.is_some() { 0 } else { spell },
        is_kept: item.kept.unwrap_or(QUEST.contains(&number)),
        script,
        ..Default::default()
    };
    let (look, properties) = if linker.definitions.has_maps() {
        on_maps(linker, number, &record)?
    } else {
        Default::default()
    };
    let name = shown_name(at, item.name.as_ref(), key, LONGEST_NAME)?;
    Ok(records::thing(look, &properties, record, &name))
}

fn power(at: &Position, item: &Item, is_gear: bool) -> Result<u8> {
    match (&item.power, is_gear) {
        (Some(power), true) => Ok(*power.get_ref()),
        (None, false) => Ok(0),
        (None, true) => {
            Err(at.error("numbers 1 to 100 are shields, armour and weapons. Give it a `power`"))
        }
        (Some(power), false) => Err(at
            .of(power)
            .error("only shields (1-20), armour (21-40) and weapons (41-100) have a power")),
    }
}

/// On a map, an item is worth what the cheapest town asks.
fn on_maps(
    linker: &mut Linker<'_>,
    number: u8,
    item: &records::Item,
) -> Result<(Look, Properties)> {
    let price = linker.definitions.rules.buy(PriceIndex::PAR, winesap_town::Item::new(number)?);
    let mut values = Vec::new();
    for (key, value) in [
        ("value", price.try_into().unwrap_or(u16::MAX)),
        ("power", item.power.into()),
        ("gear", 1 << item.kind >> 1),
        ("kept", item.is_kept.into()),
    ] {
        if value != 0 {
            values.push((linker.usage.key(key)?, value));
        }
    }
    let figure = linker.output.gallery.figure(FIGURES[usize::from(item.kind)])?;
    let inherited = linker.usage.type_id(ITEM_TYPE, &mut linker.output.resources);
    let look = Look { figure, kinds: kinds::OBJECT, sign: b'$', ..Look::default() };
    Ok((look, Properties { values, inherited }))
}
