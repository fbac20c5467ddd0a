//! Monsters, items, spells and characters: finding them, and the columns that take a rule to work out.

use winesap_research::map::Atlas;
use winesap_research::source::Data;
use winesap_research::table::{Cell, Filling, Table};
use winesap_research::{Layout, Link};

use super::pictures::monster_id;
use super::script::field_name;
use super::sides::{self, Part, Program, Sides};
use super::text::{is_text, pointers, string_at};

const ITEM_SIZE: usize = 24;
/// The last item of each kind.
const ITEM_KINDS: [(usize, &str); 6] = [
    (60, "weapon"),
    (85, "missile weapon"),
    (120, "two-handed weapon"),
    (155, "armour"),
    (170, "shield"),
    (255, "other"),
];
/// How many spells of each level a class has.
const SPELLS_OF_LEVEL: [usize; 7] = [8, 8, 8, 8, 5, 5, 5];

pub(super) fn add(atlas: &mut Atlas, sides: &Sides, layout: &Layout) {
    type Reader = fn(&Sides, &Layout) -> Option<Table>;
    let readers: [(&str, Part, Reader); 4] = [
        ("monsters", sides::ENCOUNTER, monsters),
        ("items", sides::LIGHT_ITEMS, items),
        ("spells", sides::SPELLS, spells),
        ("characters", sides::ROSTER, |sides, layout| {
            layout.table("characters", &sides.program(sides::ROSTER)?.data)
        }),
    ];
    for (name, part, read) in readers {
        match read(sides, layout) {
            Some(table) => {
                let lost = table
                    .rows
                    .iter()
                    .filter(|it| matches!(table.cell(it.number, "name"), Cell::Gap(_)));
                let lost: Vec<String> = lost.map(|it| it.number.to_string()).collect();
                if !lost.is_empty() {
                    atlas.gaps.push(format!(
                        "These {name} are damaged, or not in this release: {}.",
                        lost.join(", ")
                    ));
                }
                atlas.tables.push(table);
            }
            None => atlas.gaps.extend(sides.lacks(part, name)),
        }
    }
}

pub(super) fn monsters_address(encounter: &Program) -> Option<usize> {
    let at = encounter.data.find("A9 ?? 85 6A A9 ?? 85 6B A5 6C")?;
    Some(u16::from_le_bytes([encounter.data.byte(at + 1)?, encounter.data.byte(at + 5)?]).into())
}

/// A record that does not start with a name is damaged.
fn check_name(row: &mut Filling<'_>, record: &[u8], size: usize) {
    if record.iter().all(|&it| it == 0) {
        row.set("name", Cell::Gap("the record is blank".to_owned()));
    } else if !record.iter().take(size).all(|&it| is_text(it)) {
        row.set("name", Cell::Gap("the record is damaged".to_owned()));
    }
}

fn monsters(sides: &Sides, layout: &Layout) -> Option<Table> {
    let encounter = sides.program(sides::ENCOUNTER)?;
    let data = encounter.at(monsters_address(&encounter)?)?;
    let mut table = layout.table("monsters", &data)?;
    let combat = sides.program(sides::COMBAT);
    let names =
        |pattern| combat.as_ref().and_then(|it| effect_names(it, pattern)).unwrap_or_default();
    let (touches, specials) = (names("29 7F AA F0 01 CA BD"), names("C9 21 B0 ?? AA CA BD"));
    let name = |names: &[Option<String>], number: u8| match number {
        0 => Cell::Empty,
        _ => {
            names.get(usize::from(number - 1)).cloned().flatten().map_or(number.into(), Cell::from)
        }
    };
    table.fill(|row| {
        let index = row.number() - 1;
        let Some(record) = data.bytes.as_chunks::<32>().0.get(index) else { return };
        check_name(row, record, 15);
        let (shoots, special) = (record[28] >= 0x80, record[28] & 0x7F);
        let pictures = (1..=3)
            .filter(|&side| sides.has(side))
            .map(|side| Link::picture(monster_id(side, record[31].into())));
        row.set("level", index / 16 + 1)
            .set("touch", name(&touches, record[27] & 0x7F))
            .set("special attack", name(&specials, if shoots { 0 } else { special }))
            .set_in("missile damage", "hit points", shoots.then_some(special))
            .set("pictures", pictures.collect::<Cell>());
    });
    Some(table)
}

/// The combat code has a routine for each effect. Its name is the first message that this points at.
fn effect_names(combat: &Program, pattern: &str) -> Option<Vec<Option<String>>> {
    let lists @ [low, high] = combat.operands(pattern, [7, 13])?;
    let routines: Vec<usize> =
        (0..high.checked_sub(low)?.min(64)).map_while(|it| combat.split_word(lists, it)).collect();
    let pointers: Vec<(usize, usize)> =
        pointers(combat).map(|(at, to)| (combat.start + at, to)).collect();
    let name = |&routine: &usize| {
        let code = combat.at(routine)?.slice(0..12)?;
        // Some only jump into another's code. The breaths pick their word from a list.
        let jump =
            [0, 5].into_iter().find(|&at| code.bytes[at] == 0x4C).and_then(|at| code.word(at + 1));
        let breath = code
            .find("A2 ?? 4C")
            .or(code.find("A2 ?? 8E"))
            .filter(|&at| at <= 4)
            .map(|at| code.bytes[at + 1]);
        let address = match breath {
            Some(index) => {
                let rest = Program { data: combat.at(routine)?, start: routine };
                combat.split_word(rest.operands("BD ?? ?? 85 1C BD", [1, 6])?, index.into())?
            }
            None => pointers.iter().find(|it| it.0 >= jump.unwrap_or(routine))?.1,
        };
        Some(string_at(combat, address)? + if breath.is_some() { " (breath)" } else { "" })
    };
    Some(routines.iter().map(name).collect())
}

fn items(sides: &Sides, layout: &Layout) -> Option<Table> {
    let first = sides.program(sides::LIGHT_ITEMS)?.data.slice(0..85 * ITEM_SIZE)?;
    let data = Data::joined(&[first, sides.program(sides::OTHER_ITEMS)?.data]);
    let mut table = layout.table("items", &data)?;
    let loot = sides.program(sides::COMBAT).and_then(|it| loot(&it)).unwrap_or_default();
    table.fill(|row| {
        let number = row.number();
        let Some(record) = data.bytes.as_chunks::<ITEM_SIZE>().0.get(number - 1) else { return };
        check_name(row, record, 14);
        let [worn, worn_amount, used, used_amount] = [15, 16, 17, 18].map(|at| record[at]);
        let rise = |field, amount| Cell::from(format!("{} +{amount}", field_name(field)));
        let grade = |&(first, count): &(usize, usize)| {
            Some(number.checked_sub(first)?.checked_div(count)? + 1).filter(|&it| it <= 5)
        };
        row.set("kind", ITEM_KINDS.iter().find(|it| number <= it.0).map(|it| it.1))
            .set(
                "when equipped",
                match worn {
                    0 => Cell::Empty,
                    1 => "cannot be equipped".into(),
                    0xFF => "cursed".into(),
                    _ => rise(worn, worn_amount),
                },
            )
            .set(
                "when used",
                match used {
                    0 => Cell::Empty,
                    0xFF => Link::row("spells", used_amount).into(),
                    _ => rise(used, used_amount),
                },
            )
            .set("loot grade", loot.iter().find_map(grade));
    });
    Some(table)
}

/// For each kind of item that monsters leave, the first one, and how many there are in each grade.
fn loot(combat: &Program) -> Option<Vec<(usize, usize)>> {
    let [firsts, counts] = combat.operands("38 E9 01 18 AA BD ?? ?? 8D ?? ?? BD", [6, 12])?;
    (0..6)
        .map(|it| Some((combat.byte(firsts + it)?.into(), combat.byte(counts + it)?.into())))
        .collect()
}

fn spells(sides: &Sides, layout: &Layout) -> Option<Table> {
    let mut table = layout.table("spells", &sides.program(sides::SPELLS)?.data)?;
    let of_class = |class| {
        (1u8..)
            .zip(SPELLS_OF_LEVEL)
            .flat_map(move |(level, count)| (1..=count).map(move |it| (class, level, it)))
    };
    let mut spells = ["cleric", "sorcerer"].into_iter().flat_map(of_class);
    table.fill(|row| {
        let Some((class, level, number)) = spells.next() else { return };
        row.set("purpose", include_str!("spells.txt").lines().nth(row.number()));
        let is_per_level = *row.get("costs caster's level") == Cell::Flag(true);
        row.set("name", format!("{class} {level}-{number}")).set("level", level).set_in(
            "cost",
            "spell points",
            (!is_per_level).then_some(level),
        );
    });
    Some(table)
}
