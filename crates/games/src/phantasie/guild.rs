//! The saved characters, and what the guild knows of classes, races and levels.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::source::{Data, Location};
use winesap_research::table::{Cell, Table};
use winesap_town::{Abilities, Ability, Class, Experience, Level, Rules};

use super::edition::Edition;
use super::messages;
use super::program::Program;

pub(super) const RECORD: usize = 170;
/// The size of all 40 records.
pub(super) const FILE: usize = 40 * RECORD;
pub(super) const SPELLS: std::ops::Range<usize> = 61..121;
const NAME: std::ops::Range<usize> = 131..151;
/// The lines of the town whose `DATA` names them.
const CLASS_LINE: u16 = 260;
const RACE_LINE: u16 = 270;
const LEVELS: usize = Level::MAX.get() as usize;
/// The race that only a defeat gives. `TINFO` has nothing on it.
const UNDEAD: usize = 15;
const USUAL_ABILITY: u8 = 15;

const ABOUT_EXPERIENCE: &str = "The experience that the guild asks for to reach a level, from a \
    character whose abilities are all 15. From level L it asks for 1000 × (1.8^L - 0.8) / A. By class, \
    A is (2 dexterity + strength) / 19.8, (strength + intelligence + dexterity) / 49.5, (strength + \
    intelligence + charisma) / 52.8, (2 strength + dexterity) / 33, (strength + 2 intelligence) / 36.3 \
    and (2 intelligence + luck) / 42.9.";

pub(super) fn characters(layout: &Layout, file: &Data) -> Option<Table> {
    let mut table = layout.table("characters", file).filter(|_| file.bytes.len() >= FILE)?;
    table.fill(|row| {
        let Some(record) = file.bytes.chunks_exact(RECORD).nth(row.number() - 1) else { return };
        let spells = |state: u8| -> Cell {
            let states = (1_usize..).zip(&record[SPELLS]).filter(|it| *it.1 == state);
            states.map(|(number, _)| Link::row("spells", number)).collect()
        };
        row.set("name", Some(messages::name(&record[NAME])).filter(|it| !it.is_empty()))
            .set("spells", spells(1))
            .set("may learn", spells(2));
    });
    Some(table)
}

/// Names the rows of the tables that the layout has read from `TINFO`.
pub(super) fn name_rows(atlas: &mut Atlas, town: Option<&Program>) {
    for (table, line) in [("classes", CLASS_LINE), ("races", RACE_LINE)] {
        let Some(table) = atlas.table_mut(table) else { continue };
        let names = town.and_then(|it| it.data(line)).unwrap_or_default();
        if let Some(at) = town.and_then(|it| it.locate(line)).filter(|_| line == RACE_LINE) {
            table.add(UNDEAD, at);
        }
        table.fill(|row| _ = row.set("name", names.get(row.number()).map(|it| messages::name(it))));
    }
    if let Some(table) = atlas.table_mut("levels") {
        table.fill(|row| {
            let (class, level) = (row.number() / LEVELS, row.number() % LEVELS + 1);
            row.set("class", Link::row("classes", class)).set("level", level);
        });
    }
}

/// Lines 2810 to 2825 of the town, which are `at` this place.
pub(super) fn experience(edition: Edition, at: &Location) -> Option<Table> {
    let (mut table, rules) =
        (Table::new("experience", ABOUT_EXPERIENCE), Rules::of(edition.game()));
    let it = Ability::new(USUAL_ABILITY).ok()?;
    let abilities =
        Abilities { strength: it, intelligence: it, dexterity: it, charisma: it, luck: it };
    for next in (2..).take_while(|&next| Level::in_game(edition.game(), next).is_ok()) {
        let level = Level::in_game(edition.game(), next - 1).ok()?;
        let mut row = table.add(next, at.clone());
        row.set("level", next);
        for (&class, name) in Class::ALL.iter().zip(Class::NAMES) {
            row.set(name, -rules.experience_margin(class, level, Experience::MIN, abilities));
        }
    }
    Some(table)
}
