//! Shops. A shop is a merchant behind a counter, and the row that the party stands in says which.

use std::collections::BTreeMap;

use winesap_research::Link;
use winesap_research::map::{Feature, Kind, Map, Square};
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Table};

use super::code::{Code, decimal, decimal_cell};
use super::disks::Disks;
use super::equipment::{ARMOUR, Gear, WEAPONS};
use super::places::{Places, on_map};
use super::tiles::{self, MAP_SIZE, SIDE};

pub(super) const KINDS: [&str; 8] =
    ["pub", "grocer", "healer", "weapon shop", "armour shop", "guild", "oracle", "stable"];
const SHOP: Kind = Kind::PLACE.called("shop", "$");
const TABLE: &str = "shops";
const ABOUT: &str = "The place is the square to stand on. The pub and the oracle say more for more \
    gold: see their texts.";

struct Ware {
    item: Cell,
    price: Cell,
    at: Location,
}

/// The squares from which a merchant can be spoken to across a counter.
pub(super) fn counters(data: &Data) -> Vec<Feature> {
    let mut features = Vec::new();
    for at in (0..MAP_SIZE).filter(|&at| data.bytes[at] / 4 == tiles::MERCHANT) {
        for (dx, dy) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let away = |steps: i8| {
                let [x, y] = [at % SIDE, at / SIDE].map(|it| it as u8);
                on_map(x.checked_add_signed(dx * steps)?, y.checked_add_signed(dy * steps)?)
            };
            let tile = |square| data.bytes[tiles::index(square)] / 4;
            // Someone who stands there may step aside.
            let is_open = |tile| tiles::is_passable(tile) || tiles::CREATURES.contains(&tile);
            if let (Some(counter), Some(square)) = (away(1), away(2))
                && tiles::SIGNS.contains(&tile(counter))
                && is_open(tile(square))
                && tile(square) != tiles::MERCHANT
            {
                features.push(
                    Feature::new(SHOP, square, data.locate(at)).labelled(KINDS[square.y % 8]),
                );
            }
        }
    }
    features
}

/// Links each shop on the maps to its rows.
pub(super) fn table(places: &Places<'_>, maps: &mut [Map]) -> Option<Table> {
    let mut table = Table::new(TABLE, ABOUT);
    for map in maps {
        let id = map.id.clone();
        let entrance = places.all.iter().find(|it| it.id() == id).and_then(|it| it.entrance);
        let mut shops: BTreeMap<usize, Vec<&mut Feature>> = BTreeMap::new();
        for counter in map.grid_mut()?.features.iter_mut().filter(|it| it.kind == SHOP) {
            shops.entry(counter.square.y % 8).or_default().push(counter);
        }
        for (kind, mut counters) in shops {
            let place: Cell = counters.iter().map(|it| Link::map(&id, Some(it.square))).collect();
            let read = |code: Code<'_>| wares(places.disks, code, kind, entrance);
            for ware in
                places.disks.in_file(&format!("SHP{kind}"), "its prices", read).unwrap_or_default()
            {
                let number = table.rows.len();
                counters.iter_mut().for_each(|it| it.links.push(Link::row(TABLE, number)));
                table
                    .add(number, ware.at)
                    .set("shop", KINDS[kind])
                    .set("place", place.clone())
                    .set("item", ware.item)
                    .set_in("price", "gold", ware.price);
            }
        }
    }
    Some(table)
}

fn wares(disks: &Disks, code: Code<'_>, kind: usize, town: Option<Square>) -> Option<Vec<Ware>> {
    let ware = |item: &str, price: Cell, at| Ware { item: item.into(), price, at: code.locate(at) };
    // These prices are no numbers in the code, but follow from what it does.
    let only =
        |item, price: u32, pattern| Some(vec![ware(item, price.into(), code.data.find(pattern)?)]);
    match kind {
        0 => {
            let (at, price) = code.first::<1>("A5 D0 C9 xx B0")?;
            Some(vec![ware("a drink, at least", decimal_cell(&price), at)])
        }
        1 => only("a ration", 1, "A0 24 B1 FE E5 F0"),
        2 => {
            let prices: [_; 4] = code.all::<1>("00 A9 xx 20 ?? ?? 20").try_into().ok()?;
            let services = ["curing poison", "healing", "raising the dead", "raising from ashes"];
            let service = |(item, (at, [hundreds])): (_, (_, [u8; 1]))| {
                ware(item, decimal_cell(&[hundreds, 0]), at)
            };
            Some(services.into_iter().zip(prices).map(service).collect())
        }
        3 => gear(disks, code, &WEAPONS, town),
        4 => gear(disks, code, &ARMOUR, town),
        5 => {
            let goods: [_; 4] = code.all("A9 xx 20 ?? ?? 30 ?? A0 xx A9 xx 20").try_into().ok()?;
            let names = [(0x0F, "torches"), (0x25, "gems"), (0x26, "keys"), (0x27, "powders")];
            let one = |(at, [price, field, count]): (usize, [u8; 3])| {
                let (_, name) = names.iter().find(|it| it.0 == field)?;
                Some(ware(&format!("{name}: {}", decimal(&[count])?), decimal_cell(&[price]), at))
            };
            goods.into_iter().map(one).collect()
        }
        6 => only("each further verse", 100, "A0 23 B1 FE E5 D0"),
        _ => only("a horse, for each member", 200, "A5 D0 0A 85 D0"),
    }
}

/// One town has more, and is known by its x in the world.
fn gear(disks: &Disks, code: Code<'_>, gear: &Gear, town: Option<Square>) -> Option<Vec<Ware>> {
    let [usual, x, more] = code.operands("A9 xx 8D ?? ?? A5 E3 C9 xx D0 05 A9 xx 8D")?;
    if town.is_none() {
        disks.gap(
            "Without the entrances, it is not known which town sells better weapons and armour.",
        );
    }
    let end = if town.is_some_and(|it| it.x == usize::from(x)) { more } else { usual };
    let ware = |number| {
        let (price, at) = gear.price(disks, number)?;
        Some(Ware { item: Link::row(gear.table, number).into(), price, at })
    };
    (1..end.checked_sub(0xC1)?).map(ware).collect()
}
