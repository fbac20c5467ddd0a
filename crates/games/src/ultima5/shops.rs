//! The shops. Each trade has a program, with a list of the places where it has a shop.

use winesap_research::Link;
use winesap_research::map::{Kind, Map};
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Table};

use super::Reading;
use super::program::{Program, decimal, string};
use super::tables::{ITEM_COUNT, ITEMS, REAGENTS};

pub(super) const SHOP: Kind = Kind::PERSON.called("shopkeeper", "K");
const SHOPS: &str = "shops";
const ABOUT: &str = "Where the price goes by intelligence, the shop adds (100 - 3 × the buyer's \
    intelligence) percent to the base price, rounded down. An arms dealer buys at 3 × intelligence \
    percent of an item's base price, rounded down, plus 1.";

type Stock = fn(&Program, usize) -> Option<Vec<Offer>>;

/// In the order of the conversations from `0x81` on.
const TRADES: [(&str, &str, Stock); 8] = [
    ("arms dealer", "TALK.AR", arms),
    ("barkeep", "TALK.BA", food),
    ("horse dealer", "TALK.HO", horses),
    ("shipwright", "TALK.SH", ships),
    ("reagent seller", "TALK.RE", reagents),
    ("guildmaster", "TALK.GU", tools),
    ("healer", "TALK.HE", cures),
    ("innkeeper", "TALK.IN", rooms),
];

/// The lists of words that most programs start by reading: names, keepers, and then any prices.
const NAMES: &str = "0A A8 B9 LL HH 8D ?? ?? B9 ?? ?? 8D ?? ?? B9 LL HH";
const PRICES: &str = "0A A8 B9 ?? ?? 8D ?? ?? B9 ?? ?? 8D ?? ?? B9 ?? ?? 8D ?? ?? B9 ?? ?? 8D ?? ?? \
    B9 LL HH";

struct Offer {
    item: Cell,
    quantity: u32,
    price: u32,
    goes_by_intelligence: bool,
    at: Location,
}

impl Offer {
    /// Most prices are four digits.
    fn new(item: impl Into<Cell>, prices: &Data, index: usize) -> Option<Self> {
        Self::sized(item, prices, 2 * index, 2)
    }

    fn sized(item: impl Into<Cell>, prices: &Data, at: usize, size: usize) -> Option<Self> {
        let (price, at) = (decimal(prices, at, size)?, prices.locate(at));
        Some(Self { item: item.into(), quantity: 1, price, goes_by_intelligence: true, at })
    }

    fn fixed(self) -> Self {
        Self { goes_by_intelligence: false, ..self }
    }
}

pub(super) fn trade(conversation: u8) -> Option<&'static str> {
    TRADES.get(usize::from(conversation.checked_sub(0x81)?)).map(|it| it.0)
}

pub(super) fn add(game: &mut Reading) {
    let mut table = Table::new(SHOPS, ABOUT);
    for (trade, file, stock) in TRADES {
        game.expect(file, "its shops", |game| {
            let program = game.sides.program(file)?;
            let places = program.list("C8 D9 LL HH D0 FA 98")?;
            for (shop, &place) in
                places.bytes.iter().take(16).take_while(|&&it| it <= 32).enumerate()
            {
                let (names, offers) = (names(&program, shop)?, stock(&program, shop)?);
                add_shop(game, &mut table, trade, place, names, offers);
            }
            Some(())
        });
    }
    game.atlas.tables.extend(Some(table).filter(|it| !it.rows.is_empty()));
}

/// The shop's and its keeper's.
fn names(program: &Program, shop: usize) -> Option<[String; 2]> {
    if let Some(names) = program.list("A9 LL 85 98 A9 HH 85 99 A5 9D 20") {
        let keepers = program.list("A9 LL 85 98 A9 HH 85 99 A5 9D 4C")?;
        return Some([string(&names, shop)?.replace("!\"", ""), string(&keepers, shop)?]);
    }
    let [name, keeper] = program.lists(NAMES)?.map(|it| string(&program.pointed(&it, shop)?, 0u8));
    Some([name?, keeper?])
}

fn add_shop(
    game: &mut Reading,
    table: &mut Table,
    trade: &str,
    place: u8,
    [name, keeper]: [String; 2],
    offers: Vec<Offer>,
) {
    let (mut counter, first) = (None, table.rows.len());
    let floors: Vec<_> = [0, 1, 2, 3, 0xFF].map(|it| game.places.floor_id(place, it)).into();
    for map in game.atlas.maps.iter_mut().filter(|map| floors.contains(&map.id)) {
        let id = map.id.clone();
        let features = Map::grid_mut(map).into_iter().flat_map(|grid| &mut grid.features);
        for feature in features.filter(|it| it.label.as_deref() == Some(trade)) {
            feature.label = Some(name.clone());
            feature.facts.insert("keeper".to_owned(), format!("{keeper}, {trade}").into());
            feature.links.extend((first..first + offers.len()).map(|row| Link::row(SHOPS, row)));
            counter = Some(Link::map(&id, Some(feature.square)));
        }
    }
    for (row, offer) in (first..).zip(offers) {
        let item = offer.item.links().next().map(|it| game.atlas.label(it));
        let item = item.as_deref().or(offer.item.text()).unwrap_or("");
        table
            .add(row, offer.at)
            .set("name", format!("{item} at {name}"))
            .set("shop", &*name)
            .set("keeper", &*keeper)
            .set("place", game.places.name(place))
            .set("square", counter.clone())
            .set("item", offer.item)
            .set("quantity", offer.quantity)
            .set_in("base price", "gold", offer.price)
            .set("goes by intelligence", offer.goes_by_intelligence);
    }
}

fn arms(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let prices = program.list("0A AA BD LL HH 8D")?;
    let stock = program.pointed(&program.list("0A A8 B9 LL HH 85 9A")?, shop)?;
    let offer = |&item: &u8| Offer::new(Link::row(ITEMS, item), &prices, item.into());
    stock.bytes.iter().take(26).take_while(|&&item| item < ITEM_COUNT).map(offer).collect()
}

/// A tavern has one of four menus, and only some have a key for rations.
fn food(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let meal = Offer::sized("a meal for one", &program.list("BC LL HH 8C")?, shop, 1)?.fixed();
    let menu = program.list("A8 B9 LL HH 8D ?? ?? 98 0A")?.byte(shop)?;
    let [drinks, rations] = program.lists("D9 ?? ?? F0 ?? D9 LL HH F0 ?? D9 LL HH F0")?;
    let mut offers = vec![meal];
    if rations.byte(menu.into())? != b' ' | 0x80 {
        let prices = program.list("0A A8 B9 LL HH 8D ?? ?? B9 ?? ?? 8D ?? ?? F8")?;
        offers.push(Offer { quantity: 6, ..Offer::new("rations", &prices, shop)? });
    }
    if drinks.byte(menu.into())? == b'W' | 0x80 {
        let prices = program.list("E9 C1 0A A8 B9 LL HH")?;
        for (index, letter) in ('a'..='f').enumerate() {
            offers.push(Offer::new(format!("wine {letter}"), &prices, index)?.fixed());
        }
    }
    Some(offers)
}

fn horses(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let prices = program.list("48 18 B9 ?? ?? 6D ?? ?? 8D ?? ?? B9 LL HH")?;
    Some(vec![Offer::new("a horse", &prices, shop)?])
}

fn ships(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let prices = |index| program.nth_list("0A A8 B9 LL HH 8D ?? ?? B9 ?? ?? 8D ?? ?? 20", index);
    Some(vec![
        Offer::new("a skiff", &prices(0)?, shop)?,
        Offer::new("a frigate", &prices(1)?, shop)?,
    ])
}

/// A shop has eight prices, and then eight quantities.
fn reagents(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let lists = program.list("48 69 LL 85 9C A9 HH")?.starting_at(16 * shop)?;
    let offer = |reagent: usize| {
        let offer = Offer::sized(Link::row(REAGENTS, reagent), &lists, reagent, 1)?;
        Some(Offer { quantity: decimal(&lists, 8 + reagent, 1)?, ..offer })
    };
    (0..8).filter(|&reagent| lists.byte(reagent) != Some(0)).map(offer).collect()
}

fn tools(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let prices = program.pointed(&program.list("B9 LL HH 85 9C")?, shop)?;
    let quantities = program.list("18 79 LL HH 90")?;
    let offer = |(index, tool)| {
        Some(Offer {
            quantity: decimal(&quantities, index, 1)?,
            ..Offer::new(tool, &prices, index)?
        })
    };
    ["keys", "gems", "torches"].into_iter().enumerate().map(offer).collect()
}

/// One healer asks nothing of the living.
fn cures(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let (prices, places) = (program.list(PRICES)?, program.list("C8 D9 LL HH D0 FA 98")?);
    let [free_place] = program.numbers("A5 0A C9 NN D0 ?? 20 00 E0")?;
    let offer = |(index, cure): (usize, &str)| {
        let offer = Offer::new(cure, &prices, 8 * index + shop)?.fixed();
        let is_free = index < 2 && places.byte(shop)? == free_place;
        Some(Offer { price: if is_free { 0 } else { offer.price }, ..offer })
    };
    ["healing", "curing", "resurrection"].into_iter().enumerate().map(offer).collect()
}

fn rooms(program: &Program, shop: usize) -> Option<Vec<Offer>> {
    let offer = |item: &str| Offer::new(item, &program.list(PRICES)?, shop);
    let month = offer("a month for one who is left there")?;
    Some(vec![offer("a night for one")?, Offer { price: 11 * month.price, ..month }])
}
