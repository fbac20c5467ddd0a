//! The shops. Each trade is a program, and the row of the counter says which one a merchant has.

use winesap_research::Link;
use winesap_research::map::{Atlas, Fault, Feature, Finding, Grid, Kind, Square};
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Table};

use super::disks::Side;
use super::program::{Program, Words};
use super::release::{FIRST_DUNGEON, Release};
use super::tiles;

const ABOUT: &str = "A row for each thing on sale. The price is for the whole quantity. A tavern tells \
    its rumour to one who pays at least that much for ale, and then asks about the keyword.";
const SHOP: Kind = Kind::PLACE.called("shop", "$");

/// Each with the numbers of the strings that name its first shop and its first keeper.
pub(super) const TRADES: [(&str, usize, usize); 10] = [
    ("weapons", 1, 7),
    ("armour", 1, 7),
    ("food", 1, 6),
    ("tavern", 7, 1),
    ("reagents", 1, 5),
    ("healer", 1, 11),
    ("inn", 1, 8),
    ("guild", 1, 3),
    ("stable", 0, 0),
    ("seer", 0, 0),
];
const STABLE: usize = 8;
pub(super) const SEER: usize = 9;
pub(super) const PRICES: &str = "A5 D8 0A A8 B9 ## ## 8D";

struct Ware {
    item: Cell,
    quantity: Cell,
    price: Cell,
    /// The number of the string that the keeper says of it.
    says: usize,
    at: Location,
}

/// Marks them on the maps, and gives their table.
pub(super) fn place(release: &Release, atlas: &mut Atlas) -> Table {
    let mut table = Table::new("shops", ABOUT);
    let counters = counters(release);
    for (trade, &(kind, first_name, first_keeper)) in TRADES.iter().enumerate() {
        let own = counters.iter().filter(|it| it.0 == trade);
        let program =
            own.clone().next().and_then(|_| release.code(Side::Towns, &format!("SHP{trade}")));
        let strings = program.as_ref().map(Program::numbered_strings).unwrap_or_default();
        let string =
            |number: usize| strings.get(number).map(|it| &*it.text).filter(|it| !it.is_empty());
        for (_, town, row, at) in own {
            let read = |it| wares(it, &strings, trade, *town);
            let what = format!("shops ({kind})");
            let Some((shop, wares)) = release.part(program.as_ref(), &what, read) else { continue };
            let (id, name) = (release.place_id(*town), string(first_name + shop).unwrap_or(kind));
            let map = atlas.maps.iter_mut().find(|it| it.id == id);
            let square = map.as_ref().and_then(|it| counter(it.grid()?, *row));
            let mut links = Vec::new();
            for Ware { item, quantity, price, says, at } in wares {
                let number = table.rows.len() + 1;
                links.push(Link::row("shops", number));
                (table.add(number, at).set("shop", name).set("trade", kind))
                    .set("keeper", string(first_keeper + shop))
                    .set("place", Link::map(&id, square))
                    .set("item", item)
                    .set("quantity", quantity)
                    .set_in("price", "gold", price)
                    .set("keeper says", string(says));
            }
            let Some(map) = map else { continue };
            if let Some((square, grid)) = square.zip(map.grid_mut()) {
                let shop = Feature::new(SHOP, square, at.clone()).labelled(name);
                grid.features.push(Feature { links, ..shop.with_fact("trade", kind) });
            } else {
                let detail = format!("{name} has its counter in row {row}, where no merchant is");
                map.findings.push(Finding::new(Fault::EntryWithoutFlag, None, detail, at.clone()));
            }
        }
    }
    table
}

/// The trade, the town and the row of each.
fn counters(release: &Release) -> Vec<(usize, usize, usize, Location)> {
    let mut counters = Vec::new();
    let file = release.file(Side::Towns, "SHPS");
    if let Some(rows) = release.part(file, "SHPS", |it| it.slice(0..FIRST_DUNGEON * STABLE)) {
        let used = rows.bytes.iter().enumerate().filter(|(_, row)| **row != 0);
        counters
            .extend(used.map(|(at, &row)| (at % STABLE, at / STABLE, row.into(), rows.locate(at))));
    }
    // The main program knows of the two others.
    const OTHER: &str = "C9 ## D0 ?? A5 0A C9 ## D0 ?? A0 ##";
    for main in release.main.iter().filter(|_| release.disk(Side::Towns).is_some()) {
        for (values, at) in main.matches(OTHER).zip(main.data.find_all(OTHER)) {
            if let [row, town @ 1..=16, trade] = values[..] {
                counters.push((
                    trade.into(),
                    usize::from(town) - 1,
                    row.into(),
                    main.data.locate(at),
                ));
            }
        }
    }
    counters
}

/// The letter or board in this row that is nearest to a merchant with nothing else to say.
fn counter(grid: &Grid, y: usize) -> Option<Square> {
    let boards = grid.tiles.get(y)?.iter().enumerate().filter(|(_, it)| tiles::SIGNS.contains(it));
    let is_merchant = |it: &&Feature| it.facts.get("tile").is_some_and(|it| it == tiles::MERCHANT);
    let pairs = boards.flat_map(|(x, _)| {
        grid.features.iter().filter(is_merchant).map(move |it| {
            (it.text.is_some(), it.square.x.abs_diff(x) + it.square.y.abs_diff(y), x)
        })
    });
    pairs.filter(|(_, distance, _)| *distance <= 2).min().map(|(.., x)| Square { x, y })
}

/// Two decimal digits in each byte, with the high ones first.
pub(super) fn decimal(bytes: &[u8]) -> Option<usize> {
    let mut digits = bytes.iter().flat_map(|it| [it >> 4, it & 15]);
    digits.try_fold(0, |all, digit| (digit < 10).then(|| all * 10 + usize::from(digit)))
}

/// The shop's number in its trade, from 0, and what it sells.
fn wares(
    program: &Program,
    strings: &[Words],
    trade: usize,
    town: usize,
) -> Option<(usize, Vec<Ware>)> {
    let ware = |item: Cell, prices: &Data, index: usize, size: usize, says: usize| {
        let price = decimal(prices.bytes.get(index * size..(index + 1) * size)?)?.into();
        Some(Ware { item, quantity: 1.into(), price, says, at: prices.locate(index * size) })
    };
    // A price that is part of an instruction.
    let in_code = |pattern: &str, offset: usize| {
        program.data.starting_at(program.data.find(pattern)? + offset)
    };
    let hundreds = |it: Ware| Ware { price: it.price.number().map(|it| 100 * it).into(), ..it };
    if trade >= STABLE {
        // The stable takes the size of the party from the hundreds of its gold.
        let horse = program.data.find("AD 13 ED E5 0F").map(|at| Ware {
            item: "a horse for each member".into(),
            quantity: 1.into(),
            price: 100.into(),
            says: 0,
            at: program.data.locate(at),
        });
        return (horse.is_some() || trade == SEER).then(|| (0, horse.into_iter().collect()));
    }
    let shop = usize::from(program.table("A6 0A CA BD ## ##")?.byte(town)?).checked_sub(1)?;
    const OWN_PRICE: &str = "A4 EA B9 ## ## 8D";
    let wares: Vec<Option<Ware>> = match TRADES[trade].0 {
        kind @ ("weapons" | "armour") => {
            let (stock, prices) = (program.table("65 F0 A8 B9 ## ##")?, program.table(PRICES)?);
            let stock = stock.bytes.get(4 * shop..4 * shop + 4)?.iter().map(|&it| usize::from(it));
            let count = if kind == "weapons" { 16 } else { 8 };
            let sold = |it| {
                ware(Link::row(kind, it).into(), &prices, it, 2, 0x1D + it).filter(|_| it < count)
            };
            stock.filter(|&it| it != 0).map(sold).collect()
        }
        "food" => {
            let quantity = decimal(&program.values::<1>("18 B9 00 ED 69 ##")?)?.into();
            let food = ware("food".into(), &program.table(OWN_PRICE)?, shop, 1, 0)?;
            vec![Some(Ware { quantity, ..food })]
        }
        "tavern" => {
            let rumour = format!("rumour about {}", program.passwords().get(shop)?.text);
            vec![
                ware(
                    strings.get(0x0D + shop)?.text.clone().into(),
                    &program.table(OWN_PRICE)?,
                    shop,
                    1,
                    0,
                ),
                ware("ale".into(), &in_code("85 F0 C9 ?? B0", 3)?, 0, 1, 0),
                ware(rumour.into(), &program.table("A4 EA D9 ## ##")?, shop, 1, 0x13 + shop),
            ]
        }
        "reagents" => {
            let prices = program.table("A8 B9 ## ## 8D")?;
            let sold = |it| ware(Link::row("reagents", it).into(), &prices, 8 * shop + it, 1, 0);
            (0..6_usize).map(sold).collect()
        }
        "healer" => {
            let mut prices = program.data.find_all("A9 ?? 20 ?? ?? 20 2D 08");
            let mut next = |it: &str| ware(it.into(), &program.data, prices.next()? + 1, 1, 0);
            ["curing", "healing", "resurrection"].map(|it| next(it).map(hundreds)).into()
        }
        "inn" if program.values("A5 EA C9 ## D0")? == [shop as u8] => {
            let prices = program.table("B9 ## ## 9D ?? ?? 4C")?;
            let rooms = ["a night, 1 bed", "a night, 2 beds", "a night, 3 beds"].into_iter();
            rooms.zip(0..).map(|(it, at)| ware(it.into(), &prices, at, 1, 0x0F + shop)).collect()
        }
        "inn" => {
            vec![ware("a night".into(), &program.table("A6 EA BD ## ## 20")?, shop, 1, 0x0F + shop)]
        }
        _ => {
            let prices = program.table("AD 13 ED F9 ## ##")?;
            let counts = program.table("B9 08 ED 79 ## ##")?;
            let sold = |(name, at): (&str, usize)| {
                let quantity = decimal(&[counts.byte(at)?])?.into();
                Some(Ware { quantity, ..ware(name.into(), &prices, at, 2, 5 + at)? })
            };
            ["torches", "gems", "keys", "sextant"].into_iter().zip(0..).map(sold).collect()
        }
    };
    Some((shop, wares.into_iter().collect::<Option<_>>()?))
}
