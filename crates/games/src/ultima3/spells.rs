//! The 16 spells of wizards, and the 16 of clerics.

use winesap_research::Link;
use winesap_research::table::{Cell, Table};

use super::code::decimal;
use super::disks::Disks;
use super::monsters;

const FIRST_NAME: usize = 88;
const ABOUT: &str = "A spell is cast by its key. The wizards' last spell has no name. The effects \
    were worked out from the program.";
const EFFECTS: [&str; 32] = [
    "may kill most monsters of one kind, once in a fight",
    "a bolt of 16 to 55 damage",
    "light for 10 turns",
    "down one level",
    "up one level",
    "a bolt of 75 damage",
    "to a random square of grass in the world",
    "a bolt of twice the caster's intelligence",
    "light for 250 turns",
    "casts a cleric's spell",
    "75 damage to most monsters",
    "a bolt that kills",
    "stops time for 20 turns",
    "twice the caster's intelligence in damage to most monsters",
    "leaves all monsters 5 hit points",
    "kills most monsters",
    "may kill most monsters of one kind, once in a fight",
    "opens a chest safely, three times in four",
    "heals 10 to 29 hit points",
    "light for 10 turns",
    "up one level",
    "down one level",
    "to a random square of the level",
    "cures poison",
    "out of the dungeon",
    "light for 250 turns",
    "heals 20 to 99 hit points",
    "shows the map",
    "a bolt that kills",
    "raises the dead three times in four, or else leaves ashes",
    "kills most monsters",
    "raises from ashes, for 5 of the caster's wisdom",
];

pub(super) fn table(disks: &Disks) -> Option<Table> {
    disks.in_program("the spells", |code| {
        let step = decimal(&code.operands::<1>("29 0F AA A9 xx 20")?)?;
        let routines =
            code.table(code.operands("A5 D7 0A A8 B9 xx xx 85 FE")?, 2 * EFFECTS.len())?;
        let mut table = Table::new("spells", ABOUT);
        for (number, effect) in EFFECTS.into_iter().enumerate() {
            let (rank, start) = (number as u8 % 16, routines.bytes[2 * number..].first_chunk()?);
            // The first of each school asks what it is up against.
            let test = code.offset(*start).and_then(|at| code.data.slice(at + 9..at + 13));
            let victim = test.filter(|it| it.find("A5 CE C9").is_some()).and_then(|it| it.byte(3));
            table
                .add(number, routines.locate(2 * number))
                .set("name", disks.name(FIRST_NAME + number))
                .set("school", if number < 16 { "wizard" } else { "cleric" })
                .set("key", char::from(b'A' + rank).to_string())
                .set_in("cost", "magic points", step * u32::from(rank))
                .set("effect", effect)
                .set(
                    "only against",
                    Cell::from(victim.map(|it| Link::row(monsters::TABLE, it / 2))),
                );
        }
        Some(table)
    })
}
