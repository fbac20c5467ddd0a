//! The towns and their armories. Each town has a file that play rewrites, and `TF` holds all of
//! them as a new game has them.

use winesap_research::Link;
use winesap_research::map::{Atlas, Kind, Square};
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};
use winesap_town::{Item, PriceIndex, Rules};

use super::edition::Edition;
use super::shelf::Shelf;
use super::{byte_at, items, messages, region_id};

const SIZE: usize = 250;
/// The items that may come back into stock. Each of the party's levels reaches three more.
const WARES: std::ops::Range<usize> = 180..225;
const PRICES: usize = 226;
/// A region, and the square in it.
const WAY_OUT: usize = 227;
const NAME: usize = 230;
/// The number of Phantasie I's twelfth town.
const OLYMPIAN: u8 = 99;

const ABOUT_TOWNS: &str = "Every town has an armory, a guild, a mystic, an inn and a bank. Its \
    prices apply to the armory, to training and to spells.";
const ABOUT_SHOPS: &str = "Each time the party comes to town, the armory runs out of some items and \
    restocks some, by chance. It restocks an item only once the party's mean level is high enough. \
    It also sells whatever the party has sold there.";

pub(super) struct Town {
    /// Its own file, or else its part of `TF`.
    record: Data,
    is_own_file: bool,
    when_new: Option<Data>,
}

impl Town {
    pub(super) fn read(shelf: &Shelf<'_>, number: u8) -> Option<Self> {
        let index = if number == OLYMPIAN { 11 } else { usize::from(number).checked_sub(1)? };
        let part = |file: &str, index: usize| {
            shelf.read(file)?.slice(index * SIZE..(index + 1) * SIZE).filter(is_town)
        };
        let own = part(&own_file(shelf.edition, number), 0);
        let when_new = part(&shelf.edition.file("TF"), index);
        Some(Self { is_own_file: own.is_some(), record: own.or(when_new.clone())?, when_new })
    }

    pub(super) fn name(&self) -> String {
        name(&self.record)
    }
}

pub(super) fn link(number: u8) -> Link {
    Link::row("towns", number)
}

fn own_file(edition: Edition, number: u8) -> String {
    format!("{}{number}", edition.file("TWN"))
}

fn name(record: &Data) -> String {
    messages::name(&record.bytes[NAME..])
}

fn is_town(record: &Data) -> bool {
    let name_bytes: Vec<u8> = record.bytes[NAME..].iter().copied().filter(|&it| it != 0).collect();
    messages::is_typed(&name_bytes)
        && name(record).contains(char::is_alphabetic)
        && record.bytes[WARES].iter().all(|&item| item <= items::COUNT)
}

/// Each town's square on the maps, by its number.
fn places(atlas: &Atlas) -> Vec<(u8, Link)> {
    let mut places = Vec::new();
    for map in &atlas.maps {
        let features = map.grid().into_iter().flat_map(|grid| &grid.features);
        places.extend(features.filter(|it| it.kind == Kind::TOWN).filter_map(|town| {
            let number = town.facts.get("number")?.as_u64()?.try_into().ok()?;
            Some((number, Link::map(&map.id, Some(town.square))))
        }));
    }
    places
}

pub(super) fn add_to(atlas: &mut Atlas, shelf: &Shelf<'_>, rules: Option<&Rules>) {
    let (edition, places) = (shelf.edition, places(atlas));
    let mut numbers: Vec<u8> = match edition {
        Edition::One => (1..=11).chain([OLYMPIAN]).collect(),
        Edition::Two => (1..=10).collect(),
        Edition::Three => (1..=17).collect(),
    };
    numbers.extend(places.iter().map(|it| it.0));
    numbers.sort_unstable();
    numbers.dedup();
    let (mut towns, mut shops) =
        (Table::new("towns", ABOUT_TOWNS), Table::new("shops", ABOUT_SHOPS));
    for number in numbers {
        let file = own_file(edition, number);
        let town = Town::read(shelf, number);
        if town.as_ref().is_none_or(|it| !it.is_own_file) {
            shelf.lacks(&file);
        }
        let Some(mut town) = town else { continue };
        if town.when_new.take_if(|it| name(it) != name(&town.record)).is_some() {
            atlas.gaps.push(format!("{file} holds another town than a new game has there."));
        } else if town.when_new.is_none() && shelf.read(&edition.file("TF")).is_some() {
            shelf.lacks(&edition.file("TF"));
        }
        let place: Cell =
            places.iter().filter(|it| it.0 == number).map(|it| it.1.clone()).collect();
        let [region, x, y] = [0, 1, 2].map(|it| usize::from(byte_at(&town.record, WAY_OUT + it)));
        towns
            .add(number, town.record.locate(0))
            .set("name", town.name())
            .set("place", place.clone())
            .set_in("prices", "%", byte_at(&town.record, PRICES))
            .set("way out", Link::map(region_id(region), Some(Square { x, y })));
        add_wares(&mut shops, number, &town, &place, rules);
    }
    atlas.tables.extend([towns, shops]);
}

fn add_wares(shops: &mut Table, number: u8, town: &Town, place: &Cell, rules: Option<&Rules>) {
    let Town { record, is_own_file, when_new } = town;
    let priced = rules.zip(PriceIndex::new(byte_at(record, PRICES)).ok());
    for item in (1..=items::COUNT).filter_map(|it| Item::new(it).ok()) {
        let at = usize::from(item.get() - 1);
        let now = is_own_file.then(|| byte_at(record, at));
        let new = when_new.as_ref().map(|it| byte_at(it, at));
        let ware = record.bytes[WARES].iter().position(|&it| it == item.get());
        if now.max(new) <= Some(0) && ware.is_none() {
            continue;
        }
        shops
            .add(shops.rows.len(), record.locate(at))
            .set("shop", link(number))
            .set("place", place.clone())
            .set("item", items::link(item.get().into()))
            .set_in("price", "gold", priced.map(|(rules, index)| rules.buy(index, item)))
            .set("stock on this disk", now)
            .set("stock in a new game", new)
            .set("restocked from level", ware.map(|it| it / 3 + 1));
    }
}
