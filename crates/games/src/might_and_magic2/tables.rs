//! Monsters, items, spells and characters: what `layout.toml` cannot say of them.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;

use winesap_research::table::{Cell, Filling, Table};

use super::sides::{AUXILIARY, COMBAT, COMBAT_WORDS, KERNEL, Program, Sides};
use super::{pictures, text};

/// In each level of either school.
const SPELLS: [u8; 9] = [7, 7, 6, 6, 5, 5, 4, 4, 4];
const SPELLS_PER_SCHOOL: usize = 48;
/// By their bits, which have a monster's speed between them.
const IMMUNITIES: [(u8, &str); 7] = [
    (0, "fire"),
    (1, "electricity"),
    (8, "cold"),
    (9, "acid"),
    (10, "paralysis"),
    (11, "sleep"),
    (12, "weapons"),
];
/// From `$4000` up, a page of auxiliary memory is loaded from the sector this far beyond its number.
const AUXILIARY_SECTOR: usize = 0xD0;

pub(super) fn add(sides: &Sides, layout: &Layout, atlas: &mut Atlas) {
    let monsters = monsters(sides, layout, atlas);
    let mut add = |side, what: &str, table: Option<Table>| {
        atlas.tables.extend(sides.expect(side, &format!("the {what}"), table, &mut atlas.gaps));
    };
    add('A', "monsters", monsters);
    add('A', "items", items(sides, layout));
    add('A', "spells", spells(sides, layout));
    add('B', "characters", characters(sides, layout));
    // These are among the words of the character sheet.
    let words = sides.program(AUXILIARY);
    for (name, start, count, first) in
        [("classes", 10, 8, 0_usize), ("races", 4, 5, 0), ("skills", 56, 15, 1)]
    {
        let mut table = Table::new(name, "Characters and events refer to these by their numbers.");
        let names = words.iter().flat_map(|it| text::strings(&it.data)).skip(start).take(count);
        for (index, (name, at)) in names.enumerate() {
            table.add(first + index, at).set("name", name);
        }
        add('A', name, Some(table).filter(has_names));
    }
}

/// Whether it is not other data that a wrong address has led to.
fn has_names(table: &Table) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|it: char| it.is_ascii_alphanumeric())
            && name.is_ascii()
            && !name.contains('\n')
    };
    let named = table.rows.iter().filter(|row| table.name_of(row.number).is_some_and(is_name));
    10 * named.count() > 9 * table.rows.len()
}

fn byte(row: &Filling<'_>, column: &str) -> u32 {
    row.get(column).number().map_or(0, |it| u32::from(it as u8))
}

/// Five bits, times 10, 100 and 1,000 for each of the three others.
pub(super) fn price(byte: u8) -> u32 {
    let factors = [(0x20, 10), (0x40, 100), (0x80, 1000)].into_iter().filter(|it| byte & it.0 != 0);
    factors.map(|it| it.1).product::<u32>() * u32::from(byte & 0x1F)
}

fn monsters(sides: &Sides, layout: &Layout, atlas: &Atlas) -> Option<Table> {
    let combat = sides.program(COMBAT)?;
    let code = combat.data.find("A9 ?? 85 1B A9 ?? 85 1C AE ?? ?? F0 ?? 18 A9 1A")?;
    let records = combat.pointed_at(combat.data.byte(code + 1), combat.data.byte(code + 5))?;
    let mut table = layout.table("monsters", &records).filter(has_names)?;
    let percents = combat.table("29 E0 18 2A 2A 2A 2A A8 B9", 9)?;
    let (attacks, portraits) = (attack_names(sides), portraits(&combat));
    table.fill(|row| {
        let (points, reward) = (byte(row, "hit points"), byte(row, "experience"));
        row.set("hit points", ((points & 0x3F) + 1) * 10_u32.pow(points >> 6));
        row.set(
            "experience",
            ((reward & 0x1F) + 1) * 10_u32.pow((reward >> 5 & 3) + 3 * (reward >> 7)),
        );
        for (column, bits) in
            [("armour class", 5), ("damage", 5), ("speed", 5), ("largest group", 4)]
        {
            let code = byte(row, column);
            // The game keeps only the product's low byte.
            row.set(column, ((code % (1 << bits) + 1) * 10_u32.pow(code >> bits & 1)) as u8);
        }
        for column in ["special chance", "magic resistance"] {
            row.set(column, percents.byte(byte(row, column) as usize));
        }
        // An empty name stands for the next.
        let name =
            |index: u32| attacks.iter().skip(index as usize).find(|it| !it.is_empty()).cloned();
        let (special, touch) = (byte(row, "special attack"), byte(row, "touch"));
        if row.get("special chance").number() == Some(0) {
            row.set("special attack", Cell::Empty)
                .set("special chance", Cell::Empty)
                .set("special uses", Cell::Empty);
        } else if let Some(name) = name(special) {
            row.set("special attack", name);
        }
        match (touch, name(31 + touch)) {
            (31, _) => _ = row.set("touch", "any of them"),
            (1.., Some(name)) => _ = row.set("touch", name),
            _ => {}
        }
        let bits = row.get("immune to").number().unwrap_or(0);
        let immunities = IMMUNITIES.into_iter().filter(|it| bits >> it.0 & 1 != 0);
        row.set("immune to", immunities.map(|it| it.1).collect::<Cell>());
        let look = byte(row, "look");
        let own = portraits.iter().filter(|it| u32::from(it.0) == look && atlas.has(&it.1));
        row.set("pictures", own.map(|it| it.1.clone()).collect::<Cell>());
    });
    Some(table)
}

/// The 32 special attacks, and then what a touch can do.
fn attack_names(sides: &Sides) -> Vec<String> {
    let list = sides.program(COMBAT_WORDS).and_then(|words| {
        let code = words.data.find("98 AA A9 ?? 85 06 A9 ?? 85 07")?;
        words.pointed_at(words.data.byte(code + 3), words.data.byte(code + 7))
    });
    list.iter().flat_map(text::strings).take(62).map(|it| it.0).collect()
}

/// For each side, the program lists the look of each portrait.
fn portraits(combat: &Program) -> Vec<(u8, Link)> {
    let code = "38 E9 ?? A8 B9 ?? ?? 8D ?? ?? 8D ?? ?? 8D ?? ?? B9";
    let mut all = Vec::new();
    for (index, (side, count, _)) in pictures::PORTRAITS.into_iter().enumerate() {
        let [low, high] = [5, 17].map(|skip| combat.table(code, skip)?.byte(index));
        let Some(list) = combat.pointed_at(low, high) else { continue };
        let looks = list.bytes.iter().take(count).take_while(|&&look| look < 0x80).zip(1..);
        all.extend(
            looks.map(|(&look, slot)| (look, Link::picture(pictures::portrait_id(side, slot)))),
        );
    }
    all
}

fn items(sides: &Sides, layout: &Layout) -> Option<Table> {
    let kernel = sides.program(KERNEL)?;
    let page = kernel.data.byte(kernel.data.find("A9 ?? 85 1C A9 00 85 1B 18 A5 1B 69 11")? + 1)?;
    let start = AUXILIARY_SECTOR + usize::from(page);
    let mut table =
        layout.table("items", &sides.read('A', start..start + 17)?).filter(has_names)?;
    table.fill(|row| {
        let (number, strength) = (row.number(), row.get("damage").clone());
        let kind = match number {
            ..0x42 => "weapon",
            0x42..0x5C => "two-handed weapon",
            0x5C..0x6F => "missile weapon",
            0x73..0x7F => "shield",
            0x7F..0x9B => "armour",
            0x9B..0xA0 => "helmet",
            _ => "other",
        };
        let gold = price(byte(row, "price") as u8);
        row.set("kind", kind).set("price", gold);
        if (0x73..0xA0).contains(&number) {
            row.set("damage", Cell::Empty).set("armour", strength);
        }
        // An armour class bonus of nothing marks what cannot be equipped.
        let has_bonus = row.get("bonus").number().is_some();
        let can_be_equipped = has_bonus || row.get("bonus to").text() != Some("armour class");
        row.set("can be equipped", can_be_equipped);
        if !has_bonus {
            row.set("bonus to", Cell::Empty);
        }
        // A spell, or what it adds to for a while.
        let power = byte(row, "use") as usize;
        let raised = [
            "most hit points",
            "might",
            "speed",
            "accuracy",
            "alignment",
            "level",
            "spell level",
            "spell points",
        ];
        match (power, raised.get(power >> 4)) {
            (0x81..=0xE0, _) => _ = row.set("use", Link::row("spells", power - 0x81)),
            (1.., Some(name)) => {
                // This one is added to the high byte.
                let amount = (power & 0x0F) << if power < 0x10 { 8 } else { 0 };
                row.set("use", format!("{name} +{amount}"));
            }
            _ => {}
        }
    });
    Some(table)
}

/// As the game has it: by its school, its level and its number in that.
fn spell_name(spell: usize) -> Option<String> {
    let all = (1..).zip(SPELLS).flat_map(|(level, count)| (1..=count).map(move |it| (level, it)));
    let (level, number) = all.into_iter().nth(spell % SPELLS_PER_SCHOOL)?;
    Some(format!(
        "{} spell {level}-{number}",
        ["sorcerer", "cleric"].get(spell / SPELLS_PER_SCHOOL)?
    ))
}

fn spells(sides: &Sides, layout: &Layout) -> Option<Table> {
    let code = "A4 74 B9 ?? ?? 8D ?? ?? B9 ?? ?? 8D";
    let costs = sides.program(AUXILIARY)?.at(sides.program(KERNEL)?.operand(code, 3)?)?;
    let mut table = layout.table("spells", &costs.slice(0..4 * SPELLS_PER_SCHOOL)?)?;
    table.fill(|row| {
        row.set("name", spell_name(row.number()));
        row.set("purpose", include_str!("spells.txt").lines().nth(row.number()));
        if byte(row, "gems") > 50 {
            row.set("gems", 100);
        }
        let is_by_monsters = byte(row, "points") == 0 && byte(row, "points per level") == 0;
        let base = 8 + 2 * byte(row, "points per monster");
        row.set("points per monster", is_by_monsters.then_some(1));
        if is_by_monsters {
            row.set("points", base);
        }
    });
    Some(table)
}

fn characters(sides: &Sides, layout: &Layout) -> Option<Table> {
    let roster = sides.read('B', 0x10..0x28)?;
    let mut table = layout.table("characters", &roster)?;
    table.rows.retain(|row| roster.byte(128 * row.number) != Some(0xFF));
    table.fill(|row| {
        let start = 128 * row.number();
        let first =
            if matches!(roster.byte(start + 0x0F), Some(1 | 3)) { SPELLS_PER_SCHOOL } else { 0 };
        let knows = |spell: &usize| {
            roster.byte(start + 0x6E + spell / 8).is_some_and(|it| it >> (spell % 8) & 1 != 0)
        };
        let spells = (0..SPELLS_PER_SCHOOL).filter(knows).map(|it| Link::row("spells", first + it));
        row.set("spells", spells.collect::<Cell>());
    });
    Some(table)
}
