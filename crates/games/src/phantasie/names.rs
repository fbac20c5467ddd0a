//! The names of monsters, items, towns and terrains, as the user's own disks have them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::edition::Edition;
use super::monsters::{self, Record};
use super::program::Program;
use super::shelf::Shelf;
use super::shops::Town;
use super::{items, messages};

/// The line whose `DATA` names the terrains.
const TERRAIN_LINE: u16 = 120;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Terrains,
    Towns,
    Monsters,
    Items,
}

pub(super) struct Names<'a> {
    shelf: &'a Shelf<'a>,
    monsters: Vec<Option<Record>>,
    /// A table is `None` if its file is missing.
    items: Option<Vec<String>>,
    terrains: Option<Vec<String>>,
    /// Those that were asked for in vain.
    missed: RefCell<BTreeSet<Table>>,
}

/// Phantasie I only draws its terrains, and has no names for them.
fn terrains(shelf: &Shelf<'_>) -> Option<Vec<String>> {
    if shelf.edition == Edition::One {
        return Some(Vec::new());
    }
    let program = Program::of(shelf.read(terrain_file(shelf.edition))?)?;
    Some(program.data(TERRAIN_LINE)?.into_iter().map(messages::in_window_font).collect())
}

fn terrain_file(edition: Edition) -> &'static str {
    if edition == Edition::Three { "STARTER" } else { "OUTDOORS2" }
}

impl<'a> Names<'a> {
    pub(super) fn find(shelf: &'a Shelf<'a>) -> Self {
        let items = shelf.read("ITEM").map(|file| items::names(&file));
        Self {
            monsters: monsters::read(shelf),
            items: items.map(|it| it.into_iter().map(|it| it.1.unwrap_or_default()).collect()),
            terrains: terrains(shelf),
            missed: RefCell::default(),
            shelf,
        }
    }

    pub(super) fn monster(&self, number: usize) -> Option<String> {
        let record = self.monsters.get(number)?;
        self.missed.borrow_mut().extend(record.is_none().then_some(Table::Monsters));
        Some(record.as_ref()?.monster.as_ref()?.name.clone())
    }

    pub(super) fn monster_or_number(&self, number: usize) -> String {
        self.monster(number).unwrap_or_else(|| format!("monster {number}"))
    }

    /// Items count from 1.
    pub(super) fn item(&self, number: u8) -> Option<String> {
        self.entry(Table::Items, &self.items, usize::from(number).checked_sub(1)?)
    }

    pub(super) fn terrain(&self, number: u8) -> Option<String> {
        self.entry(Table::Terrains, &self.terrains, number.into())
    }

    pub(super) fn town(&self, number: u8) -> Option<String> {
        let found = Town::read(self.shelf, number).map(|town| town.name());
        self.missed.borrow_mut().extend(found.is_none().then_some(Table::Towns));
        found
    }

    fn entry(&self, table: Table, names: &Option<Vec<String>>, index: usize) -> Option<String> {
        self.missed.borrow_mut().extend(names.is_none().then_some(table));
        names.as_ref()?.get(index).filter(|name| !name.is_empty()).cloned()
    }

    /// Says which names the maps lack, and where those are kept.
    pub(super) fn missing(&self) -> Option<String> {
        let (edition, missed) = (self.shelf.edition, self.missed.borrow());
        let describe = |table: &Table| match table {
            Table::Terrains => format!("terrains ({})", terrain_file(edition)),
            Table::Towns => format!("towns ({}n)", edition.file("TWN")),
            Table::Monsters => format!("monsters ({}n)", edition.file("MN")),
            Table::Items => "items (ITEM)".to_owned(),
        };
        let lacking: Vec<String> = missed.iter().map(describe).collect();
        let (last, others) = lacking.split_last()?;
        let and = if others.is_empty() { "" } else { " and " };
        Some(format!(
            "{}: the names of {}{and}{last} are missing. They are on side A, the boot disk: name it too.",
            edition.title(),
            others.join(", ")
        ))
    }
}
