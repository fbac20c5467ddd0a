//! Spells, and the breaths and powers of items that work as spells do.

use winesap_research::Link;
use winesap_research::table::{Cell, Filling, Table};

use super::code::Code;
use super::{Release, bestiary, or_gap};
use crate::search::text_of;

/// Characters can cast this many. Breaths follow them, and then lights and figurines.
pub(super) const CAST: u8 = 0x4F;
pub(super) const BREATHS_END: u8 = 0x5A;
const FIRST_FIGURINE: u8 = 0x5C;
const ALL: u8 = 0x69;
pub(super) const ROUTINE_COUNT: usize = 0x52;
pub(super) const ROUTINES: &str = "A9 51 0A AA BD == ==";

/// The classes in the order of a character's spell levels.
const CASTERS: [usize; 4] = [2, 3, 4, 1];
const TARGETS: [&str; 4] = ["a member", "a member or the ally", "a group", "anyone"];

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Summons,
    Heals,
    Light,
    Afflicts,
    Hurts(&'static str),
}

const HURTS_GROUP: Effect = Effect::Hurts("hurts a group");
/// How the routines that are understood start.
const EFFECTS: [(&str, Effect); 9] = [
    ("B9 ?? ?? 29 40", Effect::Summons),
    ("B9 ?? ?? 30", Effect::Heals),
    ("BE ?? ?? BD ?? ?? 85 DB", Effect::Light),
    ("B9 ?? ?? 85 C8", Effect::Afflicts),
    ("A9 00 85 DD", HURTS_GROUP),
    ("A9 01 85 DD", Effect::Hurts("hurts all groups")),
    ("A4 CA BE ?? ?? A9 00 85 45", Effect::Hurts("hurts one")),
    ("A5 D0 30 ?? F0", Effect::Hurts("hurts one, for each level of the caster")),
    ("A5 44 30 ?? F0", Effect::Hurts("hurts only certain monsters")),
];

/// Each spell's address, caster and level. Marks between the codes change the caster or the level.
fn codes(program: &Code) -> Option<Vec<(usize, usize, u8)>> {
    let mut address = program.address("A9 == 8D ?? ?? A9 == 8D ?? ?? A2 00 86 CA")?;
    let (mut codes, mut caster, mut level) = (Vec::new(), 0, 0);
    loop {
        match program.byte(address)? {
            0 => return (codes.len() == usize::from(CAST)).then_some(codes),
            mark @ 0xF0.. => caster = CASTERS[usize::from(mark & 3)],
            mark @ ..8 => level = mark,
            _ => {
                codes.push((address, caster, level));
                address += 3;
            }
        }
        address += 1;
    }
}

pub(super) fn spells(release: &Release<'_>) -> Option<Table> {
    let program = &release.program;
    let codes = codes(program)?;
    let costs = program.list("C8 B1 0F DD == == B0", CAST.into())?;
    let first = program.address("A6 CA BD == == 29 07 C9 04")?;
    let uses = program.bytes(first, ALL.into())?;
    let strengths = program.list("B9 == == 29 40 F0", ALL.into())?;
    let routines = program.address(ROUTINES)?;
    let elements = program.address("29 0E AA BC ?? ?? BD == == AA 20")?;

    let mut table = Table::new(
        "spells",
        "The disks have only the four letters that are typed, and not the full names. The rows \
         after the spells are what monsters breathe and items do. Where the effect is not \
         understood, the byte that its routine reads is given raw. The purpose is not on the disks.",
    );
    for number in 0..ALL {
        let index = usize::from(number);
        let (usage, strength) = (uses[index], strengths[index]);
        let (routine, name) = match number {
            ..CAST => (Some(index), "spell"),
            CAST..BREATHS_END => (None, "breath"),
            BREATHS_END..FIRST_FIGURINE => (Some(index - 11), "light"),
            _ => (Some(ROUTINE_COUNT - 1), "figurine"),
        };
        let effect = routine.map_or(Some(HURTS_GROUP), |routine| {
            let start = program.word(routines + 2 * routine)?;
            EFFECTS.iter().find(|it| program.marked_at::<0>(start, it.0).is_some()).map(|it| it.1)
        });
        let mut row = table.add(number, program.locate(first + index));
        match codes.get(index) {
            Some(&(address, caster, level)) => row
                .set("name", program.bytes(address, 4).map(text_of))
                .set("class", &*release.names.classes[caster])
                .set("level", level)
                .set_in("cost", "spell points", costs[index]),
            None => row.set("name", format!("{name} {number}")),
        };
        row.set("purpose", include_str!("spells.txt").lines().nth(index))
            .set("in combat", usage & 0x08 != 0)
            .set("outside combat", usage & 0x10 != 0)
            .set("target", TARGETS.get(usize::from(usage & 7)).copied());
        match effect {
            Some(Effect::Hurts(how)) => row
                .set("effect", how)
                .set("dice", format!("{strength}d4"))
                .set("the victim", or_gap(program.text_in(elements, (usage >> 5).into()))),
            Some(Effect::Heals) => heals(&mut row, usage, strength),
            Some(Effect::Summons) => row
                .set("effect", if strength < 0x80 { "summons" } else { "summons an illusion" })
                .set("summons", or_gap(summoned(program, strength))),
            Some(Effect::Afflicts) => row.set("effect", bestiary::effect(strength)),
            Some(Effect::Light) => row.set("effect", "light").set("raw", Cell::Raw(vec![strength])),
            None => row.set("raw", Cell::Raw(vec![strength])),
        };
    }
    Some(table)
}

fn heals<'a, 'b>(row: &'a mut Filling<'b>, usage: u8, strength: u8) -> &'a mut Filling<'b> {
    let cures = match usage >> 5 {
        4 => Some("poison, paralysis and insanity"),
        6 => Some("possession"),
        7 => Some("death"),
        _ => None,
    };
    let dice = match strength & 0x7F {
        0 => None,
        0x0F => Some("all".to_owned()),
        count => Some(format!("{count}d4")),
    };
    let whom = if strength < 0x80 { "heals one" } else { "heals the party" };
    row.set("effect", whom).set("dice", dice).set("cures", cures)
}

/// With the seventh bit, it is one of two.
fn summoned(program: &Code, strength: u8) -> Option<Cell> {
    /// Lower numbers are of creatures that have records of their own.
    const FIRST_MONSTER: u8 = 5;
    let creatures = program.address("BD == == C9 05 90")? + usize::from(strength & 0x3F);
    let records = program.address("AA BD == == 85 6E BD ?? ?? 85 6F 20 ?? ?? A0 00")?;
    let cell = |&creature: &u8| match creature {
        ..FIRST_MONSTER => or_gap(program.text_in(records, usize::from(creature) / 2)),
        _ => Link::row("monsters", creature).into(),
    };
    Some(program.bytes(creatures, 1 + usize::from(strength >> 6 & 1))?.iter().map(cell).collect())
}
