//! A world's items, spells and towns, and the engine's font.

use winesap_bundled::engine::FORMULAS;
use winesap_bundled::records::{Details, Header, LAST_ITEM, LAST_SPELL, kinds};
use winesap_bundled::resources::SPELLS;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::File;
use winesap_research::table::Table;

use super::World;
use super::formulas::{Formulas, SPELL_POINTS};
use crate::search::text_of;

/// By an item's `kind`.
pub(super) const GEAR: [&str; 4] = ["treasure", "weapon", "armour", "shield"];
const MOST_THINGS: u16 = 4096;
/// The space and the exclamation mark.
const FIRST_GLYPHS: &str = "00 00 00 00 00 00 00 00 0C 0C 0C 0C 0C 00 0C 00";
const GLYPHS: usize = 95;

pub(super) fn all(world: &World<'_>, header: &Header, file: &File) -> Vec<Table> {
    let formulas = file.beside(FORMULAS).and_then(|it| it.read().ok());
    let formulas = Formulas::of(formulas.as_ref().map_or(&[], |it| &it.bytes));
    let tables = [items(world, header), spells(world, &formulas), towns(world, header)];
    tables.into_iter().filter(|it| !it.rows.is_empty()).collect()
}

fn items(world: &World<'_>, header: &Header) -> Table {
    const ABOUT: &str = "What a hero can carry. `classes` has a bit for each class that can use it, \
        from 1 for the thief.";
    let mut table = Table::new("items", ABOUT);
    for number in 1..=header.last_thing.clamp(LAST_ITEM, MOST_THINGS) {
        let Some(thing) = world.file.thing(number).filter(|it| !it.name.is_empty()) else {
            continue;
        };
        if number <= LAST_ITEM || thing.look.kinds & kinds::OBJECT != 0 {
            let item = thing.item;
            table
                .add(number, world.data.locate(thing.offset))
                .set("name", text_of(thing.name))
                .set("kind", GEAR.get(usize::from(item.kind)).copied())
                .set("power", item.power)
                .set("strength needed", item.strength)
                .set("classes", item.classes)
                .set("needs both hands", item.needs_both_hands);
        }
    }
    table
}

fn spells(world: &World<'_>, formulas: &Formulas) -> Table {
    let mut table = Table::new("spells", "The cost is in magic points.");
    for number in 1..=LAST_SPELL {
        let spell = world.file.spell(number).filter(|(spell, ..)| spell.places != 0);
        let Some(((spell, name, effect), at)) = spell.zip(world.file.offset(SPELLS + number))
        else {
            continue;
        };
        let usual_cost = || formulas.work_out(SPELL_POINTS, &[("N", number.into())]);
        table
            .add(number, world.data.locate(at))
            .set("name", text_of(name))
            .set("cost", if spell.cost == 0 { usual_cost() } else { Some(spell.cost.into()) })
            .set("effect", text_of(effect));
    }
    table
}

fn towns(world: &World<'_>, header: &Header) -> Table {
    let mut table = Table::new("towns", "Each has the number of its place.");
    for (number, place) in (0..).zip(&world.places) {
        if let Details::Town(town) = place.record.details
            && let Some(at) = world.file.offset(header.places.wrapping_add(number))
        {
            let mut row = table.add(number, world.data.locate(at));
            row.set("name", place.name.clone()).set_in("prices", "%", town.index);
        }
    }
    table
}

/// From the space on.
pub(super) fn font(file: &File) -> Option<Picture> {
    let kernel = file.beside("KERNEL")?.read().ok()?;
    let at = kernel.find(FIRST_GLYPHS)?;
    let glyphs = kernel.bytes.get(at..at + 8 * GLYPHS)?.chunks(8).map(|it| Bitmap::of_lines(1, it));
    Some(Picture::sheet("fonts", "font", glyphs.collect(), kernel.locate(at)))
}
