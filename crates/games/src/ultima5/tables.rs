//! Finds the lists that `layout.toml` describes, and adds what follows from them.

use winesap_research::Link;
use winesap_research::source::Data;
use winesap_research::table::{Cell, Filling, Table};

use super::program::{END, flowing, string, strings};
use super::sides::Sides;
use super::tiles::CREATURES;
use super::{Reading, world};
use crate::search::described;

pub(super) const MONSTERS: &str = "monsters";
pub(super) const ITEMS: &str = "items";
pub(super) const REAGENTS: &str = "reagents";
pub(super) const VIRTUES: &str = "virtues";
pub(super) const ITEM_COUNT: u8 = 48;

/// The layout's name for a list, its file, and the code that reads it. No code means all the file.
const LISTS: [(&str, &str, &str); 28] = [
    ("monsters", "MAIN.COMBAT", "A5 FC 69 LL 85 FC 68 69 HH"),
    ("monster names", "MAIN.COMBAT", "A2 LL A0 HH 20 ?? ?? A2 00 60"),
    ("monster ranges", "MAIN.COMBAT", "A8 B9 LL HH C9 01 D0"),
    ("monster traits", "MAIN.COMBAT", "0A AA BD LL HH A2 00 60 20"),
    ("companions", "MAIN.COMBAT", "AA BD LL HH F0 ?? D9 00 0E"),
    ("items", "SJOG", "9D 00 12 D8 8A A2 LL A0 HH"),
    ("item damage", "MAIN.COMBAT", "88 B9 LL HH F0"),
    ("item armour", "MAIN.COMBAT", "18 79 LL HH E8 C6 98"),
    ("item ranges", "MAIN.COMBAT", "A6 D9 30 ?? BD LL HH"),
    ("item weights", "READY", "F8 18 7D LL HH D8 A6 EF"),
    ("item slots", "READY", "8A 39 LL HH F0"),
    ("item prices", "TALK.AR", "0A AA BD LL HH 8D"),
    ("item chests", "SJOG", "CA BD LL HH CD"),
    ("reagents", "MN", "BE ?? ?? BD LL HH 48 09 80"),
    ("spells", "ZSTATS", "A9 40 85 9E A9 12 85 9F A9 LL 85 9C A9 HH"),
    ("spell words", "MN", "AA BD LL HH CD"),
    ("syllables", "MN", "B9 LL HH C8 0A B0"),
    ("recipes", "MN", "A0 2F D9 LL HH"),
    ("spell places", "CAST", "B9 LL HH 29 40"),
    ("rumours", "TALK.BA", "A2 LL A0 HH 20 ?? ?? 10"),
    ("rumour prices", "TALK.BA", "8A 0A AA BD LL HH 85 9E"),
    ("rumour people", "TALK.BA", "AD ?? ?? A2 LL A0 HH 20 ?? ?? 20"),
    ("rumour places", "TALK.BA", "AE ?? ?? BD LL HH A2"),
    ("rumour place names", "TALK.BA", "AE ?? ?? BD ?? ?? A2 LL A0 HH"),
    ("characters", "ROSTER", ""),
    ("roster", "ROSTER", ""),
    ("party", "PRTY.DATA", ""),
    ("font", "HTXT", ""),
];

/// The row of the creature that a figure shows.
pub(super) fn monster(figure: u8) -> Option<Link> {
    Some(Link::row(MONSTERS, figure.checked_sub(CREATURES)? / 4))
}

fn list(sides: &Sides, name: &str) -> Option<Data> {
    let &(_, file, pattern) = LISTS.iter().find(|it| it.0 == name)?;
    if pattern.is_empty() { sides.file(file) } else { sides.program(file)?.list(pattern) }
}

pub(super) fn add(game: &mut Reading) {
    let mut lists = Vec::new();
    for (name, file, _) in LISTS {
        game.expect(file, &format!("the list of {name}"), |game| {
            list(&game.sides, name).map(|data| lists.push((name, data)))
        });
    }
    let list = |name: &str| lists.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    // A table needs the list of its own name. Without one of its others, it has a column of gaps.
    let is_other =
        |name: &str| name.contains(' ') || ["companions", "recipes", "roster"].contains(&name);
    let layout = described(include_str!("layout.toml"));
    layout
        .add_to(&mut game.atlas, &|name| list(name).or(is_other(name).then(|| Data::joined(&[]))));
    if let Some(table) =
        game.sides.file("BLANK.ROSTER").and_then(|it| layout.table("characters", &it))
    {
        let about =
            "Everyone who can join, as a new game has them. The first is replaced by the player.";
        game.atlas.tables.push(Table {
            name: "new characters".into(),
            about: about.into(),
            ..table
        });
    }

    fill(game, MONSTERS, |row| {
        let figure = CREATURES + 4 * row.number() as u8;
        change(row, "companion", |it| monster(it as u8).into());
        // Rows that only keep a place have a letter for a name.
        if row.get("name").text().is_some_and(|it| it.len() == 1) {
            row.set("name", Cell::Empty);
        }
        // The game turns a quarter of the hit points into decimal digits twice.
        let quarter = row.get("hit points").number().map(|it| it / 4);
        row.set("experience", quarter.map(|it| it / 10 * 16 + it % 10 + 1));
        row.set("picture", Link::frame("figures", figure));
    });
    fill(game, ITEMS, |row| {
        let name = row.get("name").text().map(|it| it.replace('␍', " "));
        row.set("name", name);
        change(row, "chest level", |it| (it / 16 * 10 + it % 16).into());
    });
    let syllables: Vec<String> =
        list("syllables").iter().flat_map(|it| strings(it).take(24)).collect();
    fill(game, "spells", |row| spell(row, &syllables));
    let places = list("rumour place names");
    fill(game, "rumours", |row| {
        change(row, "place", |it| places.as_ref().and_then(|names| string(names, it)).into());
    });
    game.expect("TALK.AR", "the descriptions of items", describe_items);
    game.expect("WANDERER", "the table of experience", experience);
    game.expect("MAIN.OUT", "the table of encounters", world::add_encounters);
    game.expect("EY", "the table of virtues", world::add_virtues);
    game.expect("MAIN.SUBS", "the table of tiles", tiles);
}

pub(super) fn fill(game: &mut Reading, table: &str, fill: impl FnMut(&mut Filling<'_>)) {
    if let Some(table) = game.atlas.table_mut(table) {
        table.fill(fill);
    }
}

/// Replaces a number by what it means.
fn change(row: &mut Filling<'_>, column: &str, meaning: impl Fn(usize) -> Cell) {
    if let Some(number) = row.get(column).number() {
        row.set(column, meaning(number as usize));
    }
}

/// The game knows a spell by the set of its words. Only the short name has their order.
fn spell(row: &mut Filling<'_>, syllables: &[String]) {
    let bits = row.get("words").number().unwrap_or(0);
    let words = (0..).zip(syllables).filter(|(bit, _)| bits << bit & 0x80_0000 != 0).map(|it| it.1);
    let whole = |short: &str| {
        let word = words.clone().find(|it| it.starts_with(&short.to_uppercase()));
        let rest = word.and_then(|it| it.get(short.len()..)).unwrap_or("");
        format!("{short}{}", rest.to_lowercase())
    };
    let name =
        row.get("name").text().map(|it| it.split(' ').map(whole).collect::<Vec<_>>().join(" "));
    row.set("name", name);
    change(row, "words", |_| words.clone().map(String::as_str).collect());
    change(row, "circle", |number| (number / 6 + 1).into());
    change(row, "reagents", |bits| {
        (0..8usize).filter(|it| bits << it & 0x80 != 0).map(|it| Link::row(REAGENTS, it)).collect()
    });
}

/// What an arms dealer says of each item that has a price.
fn describe_items(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("TALK.AR")?;
    let (tree, mut is_whole) = (program.tree()?, true);
    let pointers = program.list("BD LL HH 8D ?? ?? BD ?? ?? 8D ?? ?? 20 ?? ?? F8")?;
    fill(game, ITEMS, |row| {
        if row.get("base price").number().is_some() {
            let text =
                program.pointed(&pointers, row.number()).and_then(|it| tree.unpack(&it.bytes, END));
            is_whole &= text.is_some();
            row.set("description", text.map(|it| flowing(&it).replace("####", "[price]")));
        }
    });
    is_whole.then_some(())
}

/// The level is one more than the number of binary digits in the hundreds of experience.
fn experience(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("WANDERER")?;
    let rule = program.data.find("A0 01 BD 8C 10 F0 ?? 20 ?? ?? C8 4A D0 FC")?;
    let [gain] = program.numbers("BD 8B 10 69 NN")?;
    let about =
        "Levels are gained in camp, when the apparition comes. Each also adds 1 to an attribute.";
    let mut table = Table::new("experience", about);
    for level in 1..=8u8 {
        table
            .add(level, program.data.locate(rule))
            .set("experience", (1u32 << level >> 2) * 100)
            .set("most hit points", u32::from(gain / 16 * 10 + gain % 16) * u32::from(level));
    }
    game.atlas.tables.push(table);
    Some(())
}

fn tiles(game: &mut Reading) -> Option<()> {
    let program = game.sides.program("MAIN.SUBS")?;
    let walking = program.list("A8 B9 LL HH 3D ?? ?? 18 D0")?;
    let sight = program.list("AA BD LL HH 29 FF 4C")?;
    let mut table =
        Table::new("tiles", "The ground, with the names that the Look command gives it.");
    for number in 0..256 {
        let is_in = |list: &Data| Some(list.byte(number / 8)? << (number % 8) & 0x80 != 0);
        table
            .add(number, walking.locate(number / 8))
            .set("name", game.tiles.name(number))
            .set("picture", Link::frame("tiles", number))
            .set("blocks walking", is_in(&walking)?)
            .set("blocks sight", is_in(&sight)?);
    }
    game.atlas.tables.push(table);
    Some(())
}
