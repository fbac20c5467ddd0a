//! Monsters, where they wander, and traps.

use winesap_research::Link;
use winesap_research::table::{Cell, Table};

use super::names::NUMBERS;
use super::{CHEST, Release, TRAP, or_gap, pictures, spells};

const DIFFICULTIES: usize = 8;
/// What a blow does besides damage.
const EFFECTS: [&str; 7] =
    ["poison", "drains a level", "insanity", "old age", "possession", "turns to stone", "kills"];

pub(super) fn effect(number: u8) -> Cell {
    let name = |index: u8| or_gap(EFFECTS.get(usize::from(index)).copied());
    number.checked_sub(1).map_or(Cell::Empty, name)
}

pub(super) fn monsters(release: &Release<'_>) -> Option<Table> {
    let program = &release.program;
    let list = |pattern| program.list(pattern, NUMBERS);
    let sizes = program.address("A8 B9 == == 29 07 F0")?;
    let dice = program.bytes(sizes, NUMBERS)?;
    let masks = program.list("29 07 F0 ?? AA BD == ==", 8)?;
    let armour = list("BC 00 04 B9 == == 29 1F 38")?;
    let blows = list("BC 00 04 B9 == == 85 4A 29 1F")?;
    let experience = list("B9 == == C0 10 B0")?;
    let portraits = list("AC 00 04 B9 == == C5")?;
    let manners = list("BE 00 04 BD == == 0A 0A")?;
    let verbs = program.address("0A 0A 18 69 ?? AA BC ?? ?? BD == == AA")?;
    let [high, low] = program.marked("A9 == 85 51 A9 == 85 50 A6 47")?;
    let actions = program.bytes(super::code::address([low, high]), 4 * NUMBERS)?;
    let known_spells = program.list("C9 4F B0 ?? AA BD == ==", spells::CAST.into())?;

    let mut table = Table::new(
        "monsters",
        "A lower armour class is better. In each round a monster picks one of its four actions at \
         random. Only the first two groups can strike. The living members share the experience.",
    );
    for number in 1..NUMBERS {
        let forms = release.names.monsters[number].as_ref();
        // The fifth bit counts for both the hit points and the armour.
        let least = armour[number] >> 4;
        let spread = masks.get(usize::from(dice[number] >> 4));
        let group = match usize::from(dice[number] & 7) {
            0 => 1,
            size => masks[size].saturating_add(1).min(99),
        };
        let action = |&action: &u8| match action {
            0 => "strikes".into(),
            0xFE => "joins the party as a copy of a member".into(),
            1..spells::CAST => Link::row("spells", known_spells[usize::from(action)]).into(),
            spells::CAST..spells::BREATHS_END => Link::row("spells", action).into(),
            _ => Cell::Raw(vec![action]),
        };
        let verb = |which| or_gap(program.text_in(verbs, 2 * usize::from(manners[number]) + which));
        let worth = usize::from(experience[number]) << if number < 16 { 0 } else { 8 };
        table
            .add(number, program.locate(sizes + number))
            .set("name", or_gap(forms.map(|it| &*it[0])))
            .set("plural", or_gap(forms.map(|it| &*it[1])))
            .set("least hit points", least)
            .set("most hit points", or_gap(spread.map(|&it| least.saturating_add(it))))
            .set("armour class", 10 - i32::from(armour[number] & 0x1F))
            .set("damage", format!("{}d4", (blows[number] & 0x1F) + 1))
            .set("special attack", effect(blows[number] >> 5))
            .set("actions", actions[4 * number..][..4].iter().map(action).collect::<Cell>())
            .set("largest group", group)
            .set_in("experience", "points", worth)
            .set("strikes with", (0..2).map(verb).collect::<Cell>())
            .set("picture", pictures::link(portraits[number]));
    }
    Some(table)
}

pub(super) fn encounters(release: &Release<'_>) -> Option<Table> {
    let program = &release.program;
    // The numbers of a difficulty are a random one under a mask, plus the first.
    let ranges = |after: &str| {
        let [a, b, c, d] =
            program.marked(&format!("3D == == 18 7D == == C9 00 D0 02 A9 01 {after}"))?;
        let [masks, firsts] = [[a, b], [c, d]].map(super::code::address);
        Some((program.bytes(masks, DIFFICULTIES)?, program.bytes(firsts, DIFFICULTIES)?, firsts))
    };
    let (monsters, items) = (ranges("A6 6B")?, ranges("85 70")?);
    let most_items = program.list("A5 90 DD == ==", DIFFICULTIES)?;
    let gold = |pattern| program.list(pattern, DIFFICULTIES);
    let (high, low) = (gold("A6 42 A5 5B 3D == == 8D")?, gold("85 5A A5 5A 3D == == 8D")?);
    let chests =
        release.overlay(CHEST).and_then(|it| it.list("AA BD == == 85 F7", 4 * DIFFICULTIES));

    let mut table = Table::new(
        "encounters",
        "A row for each difficulty, which every level has. The city has 0 by day and 1 at night. \
         The items are those that can be found after a fight.",
    );
    for number in 0..DIFFICULTIES {
        let links = |table, (masks, firsts, _): (&[u8], &[u8], usize)| {
            let (mask, first) = (masks[number], firsts[number]);
            let rows = (0..=mask).filter(|it| it & mask == *it).map(|it| it.wrapping_add(first));
            rows.filter(|&row| row > 0).map(|row| Link::row(table, row)).collect::<Cell>()
        };
        let mut traps = chests.map_or(Vec::new(), |all| all[4 * number..][..4].to_vec());
        traps.retain(|&trap| trap > 0);
        traps.sort_unstable();
        traps.dedup();
        table
            .add(number, program.locate(monsters.2 + number))
            .set("name", format!("difficulty {number}"))
            .set("monsters", links("monsters", monsters))
            .set("items", links("items", items))
            .set("most items", most_items[number])
            .set_in("most for a monster", "gold", u16::from_le_bytes([low[number], high[number]]))
            .set(
                "traps on chests",
                traps.iter().map(|&it| Link::row("traps", it)).collect::<Cell>(),
            );
    }
    Some(table)
}

pub(super) fn traps(release: &Release<'_>) -> Option<Table> {
    const KINDS: usize = 8;
    let mut table = Table::new(
        "traps",
        "The dice are thrown once, and again for each step of the level's difficulty. A trap in a \
         floor is one of its eight at random.",
    );
    for (overlay, place, first) in [(CHEST, "chest", 0), (TRAP, "floor", KINDS)] {
        let code = release.overlay(overlay)?;
        let names = code.address("A5 F7 0A AA BC ?? ?? BD == == AA")?;
        let dice = code.list("A4 42 A9 00 18 7D == ==", KINDS)?;
        let effects = code.list("A6 F7 BD == == 85 C8", KINDS)?;
        let hits_all: Vec<bool> = if overlay == CHEST {
            let [from] = code.marked("A5 F7 C9 == 90 ?? A9 00 85 44")?;
            (0..KINDS).map(|kind| kind >= from.into()).collect()
        } else {
            code.list("A6 F7 BD == == D0", KINDS)?.iter().map(|&it| it != 0).collect()
        };
        // A chest of kind 0 has no trap.
        for kind in usize::from(overlay == CHEST)..KINDS {
            let name = code.text_in(names, kind).map(|it| it.trim_end_matches('!').to_owned());
            table
                .add(first + kind, code.locate(names + 2 * kind))
                .set("name", or_gap(name))
                .set("place", place)
                .set("damage", (dice[kind] > 0).then(|| format!("{}d4", dice[kind])))
                .set("special attack", effect(effects[kind]))
                .set("hits everyone", hits_all[kind]);
        }
    }
    Some(table)
}
