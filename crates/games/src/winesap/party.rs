//! What the profile cannot say of a hero: the gear in use, and what the next level needs.

use winesap_bundled::engine::{FORMULAS_ADDRESS, FORMULAS_ROOM, STATE_ADDRESS};
use winesap_bundled::state::{self, hero};
use winesap_machine::Machine;
use winesap_research::map::Atlas;
use winesap_research::table::{Cell, Table};
use winesap_session::companion::PartyStatus;
use winesap_town::Level;

use super::formulas::{EXPERIENCE_MARGIN, Formulas};
use super::tables::GEAR;
use crate::search::padded;

type Record = [u8; hero::SIZE];

pub(super) fn complete(machine: &Machine, atlas: &Atlas, party: &mut PartyStatus) {
    let (ram, state) = (machine.ram(), usize::from(STATE_ADDRESS));
    // Only a town's guild raises a level.
    let formulas =
        atlas.table("towns").map(|_| padded::<FORMULAS_ROOM>(ram, FORMULAS_ADDRESS.into()));
    let formulas = formulas.map(|image| Formulas::of(&image));
    for member in &mut party.members {
        let [seat] = padded(ram, state + state::PARTY + member.number);
        let record: Record = padded(ram, state + state::hero_at(seat.into()));
        member.equipment = atlas.table("items").map_or(Vec::new(), |it| gear(&record, it));
        let counted = formulas.as_ref().zip(member.experience);
        member.next_level = counted.and_then(|(formulas, has)| next_level(&record, has, formulas));
    }
}

/// As `choose_gear` in the engine: of each kind, the first of the best that the hero can use.
fn gear(record: &Record, items: &Table) -> Vec<String> {
    let field = |name| record[hero::offset(name)];
    let pack = hero::pack(record).map(|(thing, _)| usize::from(thing));
    let value = |item: usize, column| items.cell(item, column).number().unwrap_or(0);
    let is_usable = |&item: &usize| {
        value(item, "power") > 0
            && value(item, "strength needed") <= field("strength").into()
            && value(item, "classes") >> field("class").min(8) & 1 == 1
    };
    let best = |kind| {
        let of_kind = |&item: &usize| items.cell(item, "kind").text() == Some(kind);
        let carried = pack.into_iter().take_while(|&item| item != 0);
        carried.filter(of_kind).filter(is_usable).min_by_key(|&item| -value(item, "power"))
    };
    let [_, weapon, armour, shield] = GEAR.map(best);
    let has_free_hand =
        weapon.is_none_or(|it| *items.cell(it, "needs both hands") != Cell::from(true));
    let used = [weapon, armour, shield.filter(|_| has_free_hand)].into_iter().flatten();
    used.filter_map(|item| items.name_of(item)).map(str::to_owned).collect()
}

/// The guild trains a hero whose margin is above 0.
fn next_level(record: &Record, experience: i64, formulas: &Formulas) -> Option<i64> {
    let names = [
        ("K", "class"),
        ("L", "level"),
        ("S", "strength"),
        ("I", "intelligence"),
        ("D", "dexterity"),
        ("C", "charisma"),
        ("U", "luck"),
    ];
    let mut inputs = names.map(|(name, field)| (name, record[hero::offset(field)].into())).to_vec();
    inputs.push(("X", experience.try_into().ok()?));
    (record[hero::offset("level")] != Level::MAX.get()).then_some(())?;
    (experience + 1).checked_sub(formulas.work_out(EXPERIENCE_MARGIN, &inputs)?)
}
