//! Finds the data of the tables in `layout.toml`, and adds what a layout cannot describe.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};

use super::disks::Side::{self, Dungeons, Towns, World};
use super::program::{Program, square, square_in, word};
use super::release::{ARMOUR_NAMES, CLASS_NAMES, REAGENT_NAMES, SPELL_NAMES, VIRTUE_NAMES};
use super::release::{FIRST_SHRINE, Release, WEAPON_NAMES, in_the_world};
use super::shops::{PRICES, decimal};
use super::world::{FULL_MOON, HIDDEN_SHRINE};
use super::{rooms, tiles, world};

const NAMES: [(&str, usize); 6] = [
    ("weapon names", WEAPON_NAMES),
    ("armour names", ARMOUR_NAMES),
    ("class names", CLASS_NAMES),
    ("reagent names", REAGENT_NAMES),
    ("spell names", SPELL_NAMES),
    ("virtue names", VIRTUE_NAMES),
];

/// Each with its program, and the instructions that read it.
const LISTS: [(&str, Side, &str, &str); 14] = [
    ("weapon damage", Side::Program, "ULT4", "18 7D ## ## 90 02 A9 FF"),
    ("weapon ranges", Side::Program, "ULT4", "BD ## ## D0 ?? E0 0A"),
    ("armour defence", Side::Program, "ULT4", "1F B1 FE AA BD ## ## 85 DA"),
    ("spell costs", Side::Program, "ULT4", "F8 38 FD ## ## D8"),
    ("recipes", Towns, "MIX", "B9 ## ## CD"),
    ("weapon prices", Towns, "SHP0", PRICES),
    ("armour prices", Towns, "SHP1", PRICES),
    ("shrine words", World, "SHRN", "A2 00 B9 ## ## DD 00 03"),
    ("orb damage", Dungeons, "SEAR", "AC ?? ?? B9 ## ## 20"),
    ("orb strength", Dungeons, "SEAR", "B9 ## ## F0 ?? A0 13"),
    ("orb dexterity", Dungeons, "SEAR", "B9 ## ## F0 ?? A0 14"),
    ("orb intelligence", Dungeons, "SEAR", "B9 ## ## F0 ?? A0 15"),
    ("altar stones", Dungeons, "USE", "A4 18 D9 ## ##"),
    ("walkable tiles", Side::Program, "SUBS", "CA 30 ?? DD ## ## D0"),
];

// In the saved game.
const PARTY_SIZE: usize = 0x0F;
const POSSESSIONS: usize = 0x100;
const INVENTORY: [(&str, usize, usize); 4] =
    [("armour", 0x118, 8), ("weapons", 0x120, 16), ("reagents", 0x138, 8), ("spells", 0x140, 26)];

fn find(release: &Release, name: &str) -> Option<Data> {
    if let Some(&(_, first)) = NAMES.iter().find(|it| it.0 == name) {
        return release.names_from(first);
    }
    let &(_, side, file, pattern) = LISTS.iter().find(|it| it.0 == name)?;
    release.part(release.code(side, file), &format!("the {name}"), |it| it.table(pattern))
}

pub(super) fn add(release: &Release, layout: &Layout, atlas: &mut Atlas) {
    layout.add_to(atlas, &|name| find(release, name));
    let mut fill = |name: &str, fill: &dyn Fn(usize) -> Vec<(&'static str, Cell)>| {
        atlas.table_mut(name).into_iter().for_each(|table| {
            table.fill(|row| fill(row.number()).into_iter().for_each(|it| _ = row.set(it.0, it.1)));
        });
    };

    let users = release.part(release.main.as_ref(), "who may use what", |main| {
        let lists = main.matches("A6 EA 3D ## ##").map(|it| main.offset(word(it[0], it[1])));
        let lists: Vec<_> = lists.map(|at| main.data.starting_at(at?)).collect::<Option<_>>()?;
        <[Data; 2]>::try_from(lists).ok()
    });
    for (at, (name, prices)) in
        [("weapons", "weapon prices"), ("armour", "armour prices")].iter().enumerate()
    {
        let prices = find(release, prices);
        fill(name, &|item| {
            let price = prices.as_ref().and_then(|it| it.bytes.get(2 * item..2 * item + 2));
            // The merchant halves the hundreds and the rest apart, and so loses 50 on an odd hundred.
            let offer = price.and_then(decimal).map(|it| it / 200 * 100 + it % 100 / 2);
            let users = users.as_ref().and_then(|it| it[at].byte(item));
            vec![
                ("merchants pay", offer.filter(|_| item > 0).into()),
                ("classes", rows("classes", users)),
            ]
        });
    }
    let recipes = find(release, "recipes");
    fill("spells", &|spell| {
        let recipe = recipes.as_ref().and_then(|it| it.byte(spell));
        let key = ('A'..).nth(spell).map(String::from);
        vec![("key", key.into()), ("reagents", rows("reagents", recipe))]
    });

    let starts = release.part(release.code(Side::Program, "NEWGAME"), "the starts", |it| {
        it.tables("BD ## ## 85 00 BD ## ## 85 01")
    });
    fill("classes", &|class| {
        let start = starts.as_ref().and_then(|it| square_in(it, class));
        vec![("starts at", start.map(in_the_world).into())]
    });
    let (words, altars) = (find(release, "shrine words"), find(release, "altar stones"));
    fill("virtues", &|virtue| {
        let shrine = match FIRST_SHRINE + virtue {
            HIDDEN_SHRINE => Some(Link::row("moongates", FULL_MOON + 1)),
            place => release.squares.get(place).copied().map(in_the_world),
        };
        let mantra = words.as_ref().and_then(|it| super::program::keyword(it, 8 + virtue));
        let takes_stone = |&at: &usize| {
            altars.as_ref().and_then(|it| it.byte(at)).is_some_and(|it| it << virtue & 0x80 != 0)
        };
        let altars = (0..3).filter(takes_stone).map(|at| ["west", "middle", "east"][at]);
        vec![
            ("mantra", mantra.into()),
            ("shrine", shrine.into()),
            ("altar rooms that take its stone", altars.collect()),
        ]
    });
    fill("orbs", &|dungeon| {
        vec![("dungeon", Link::map(release.level_id(dungeon, 0), None).into())]
    });

    atlas.tables.extend(moongates(release));
    atlas.tables.extend(release.part(release.code(World, "LORD"), "the levels", |it| levels(&it)));
    atlas.tables.extend(terrain(release));
    let companions = release.file(Side::Program, "NRST").and_then(|it| characters(layout, &it));
    atlas.tables.extend(companions.map(|table| Table {
        name: "companions".to_owned(),
        about:
            "As in a new game. The player takes the place of the one of the same class.".to_owned(),
        ..table
    }));
    let saved = release.file(World, "PRTY").zip(release.file(World, "ROST"));
    let saved = release
        .part(saved, "the saved game", |(party, roster)| self::saved(layout, &party, &roster));
    atlas.tables.extend(saved.into_iter().flatten());
}

/// The highest bit stands for the first row.
fn rows(table: &str, bits: Option<u8>) -> Cell {
    let is_set = |it: &u8| bits.is_some_and(|bits| bits << it & 0x80 != 0);
    (0..8).filter(is_set).map(|it| Link::row(table, it)).collect()
}

fn moongates(release: &Release) -> Option<Table> {
    let about = "A gate is open while the left moon is in the phase of its number, where 1 is dark. It \
        leads to the gate of the right moon's phase, and so to each of three in turn.";
    let ((list, squares), mut table) = (world::moongates(release)?, Table::new("moongates", about));
    for (phase, &square) in squares.iter().enumerate() {
        let targets = world::second_moon(phase).map(|second| match (phase, second) {
            (FULL_MOON, FULL_MOON) => Link::map(rooms::SHRINE, None),
            _ => Link::row("moongates", second + 1),
        });
        (table.add(phase + 1, list.locate(phase)).set("name", format!("Moongate {}", phase + 1)))
            .set("place", in_the_world(square))
            .set("leads to", Cell::from_iter(targets));
    }
    Some(table)
}

/// The king has no list, but counts how often the hundreds of experience can be halved.
fn levels(king: &Program) -> Option<Table> {
    let at = king.data.locate(king.data.find("A2 01 C9 00 F0 ?? 4A E8")?);
    let about = "The king grants a level, and with it 1 to 8 points of each attribute, up to 50.";
    let mut table = Table::new("experience", about);
    for level in 1..=8_usize {
        (table.add(level, at.clone()).set("level", level))
            .set("experience", (1 << level) / 4 * 100)
            .set("hit points", 100 * level);
    }
    Some(table)
}

fn terrain(release: &Release) -> Option<Table> {
    let (list, [count]) =
        (find(release, "walkable tiles")?, release.library.as_ref()?.values("A2 ## CA 30 ?? DD")?);
    let walkable = list.bytes.get(..count.into())?;
    let mut table = Table::new("terrain", "The tiles of the maps. The game has no names for them.");
    for tile in 0..tiles::MONSTERS {
        let at = walkable.iter().position(|&it| it == tile);
        (table.add(tile, list.locate(at.unwrap_or(0))).set("name", tiles::tile(tile).name))
            .set("picture", Link::frame(tiles::SHEET, tile))
            .set("can be walked on", at.is_some());
    }
    Some(table)
}

fn characters(layout: &Layout, roster: &Data) -> Option<Table> {
    let mut table = layout.table("characters", roster)?;
    // The game keeps the letter of its font that shows the sign.
    table.fill(|row| match row.get("sex").number() {
        Some(0x5C) => _ = row.set("sex", "male"),
        Some(0x7B) => _ = row.set("sex", "female"),
        _ => {}
    });
    Some(table)
}

/// There are no tables if no game has been saved.
fn saved(layout: &Layout, party: &Data, roster: &Data) -> Option<Vec<Table>> {
    let size = party.byte(PARTY_SIZE).filter(|&it| it <= 8)?;
    if size == 0 {
        return Some(Vec::new());
    }
    let mut members = characters(layout, roster)?;
    members.fill(|row| _ = row.set("in the party", row.number() <= size.into()));

    let record = [party.slice(0..0x20)?, roster.slice(POSSESSIONS..POSSESSIONS + 0x18)?];
    let mut summary = layout.table("party", &Data::joined(&record))?;
    let place = in_the_world(square(party.byte(0)?, party.byte(1)?));
    // Only some releases can save anywhere else.
    let place = Some(place).filter(|_| party.byte(0x0A) == Some(0));
    summary.fill(|row| _ = row.set("place", place.clone()));

    let mut inventory = Table::new("inventory", "What the saved party carries and does not wear.");
    for (table, start, count) in INVENTORY {
        for at in (start..start + count).filter(|&at| roster.byte(at) != Some(0)) {
            let count = decimal(&[roster.byte(at)?])
                .map_or(Cell::Gap("not a number".to_owned()), Cell::from);
            (inventory.add(inventory.rows.len() + 1, roster.locate(at)))
                .set("item", Link::row(table, at - start))
                .set("count", count);
        }
    }
    Some(vec![members, summary, inventory])
}
