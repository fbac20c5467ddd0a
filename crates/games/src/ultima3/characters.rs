//! Classes, races, levels and the saved characters.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::source::Data;
use winesap_research::table::{Cell, Table};

use super::code::{decimal, decimal_cell};
use super::disks::Disks;
use super::equipment::{ARMOUR, MARKS, WEAPONS};

pub(super) const CLASSES: &str = "classes";
pub(super) const EXPERIENCE: &str = "experience";
const RACES: &str = "races";
/// In the order of a character's record, and of the shrines' x.
pub(super) const ATTRIBUTES: [&str; 4] = ["strength", "dexterity", "intelligence", "wisdom"];
const RECORD: usize = 64;
const ROSTER: usize = 20;
const RACE_FIELD: u8 = 0x16;
const CLASS_FIELD: u8 = 0x17;

/// The words that the program prints when a new character's race or class is chosen by its letter.
fn choices(disks: &Disks, field: u8, letters: &[u8]) -> Vec<String> {
    let words = disks.in_file("BOOT", "the names of the races and classes", |code| {
        let at = code.data.find(&format!("A0 {field:02X} 20 ?? ?? 91 FE"))?;
        Some(code.messages_after(at).take(letters.len()).map(|it| it.text).collect::<Vec<_>>())
    });
    let word = |letter: &u8| {
        let letter = winesap_plaintext::visible(*letter);
        words.iter().flatten().find(|it| it.starts_with(letter)).cloned().unwrap_or(letter.into())
    };
    letters.iter().map(word).collect()
}

pub(super) fn classes(disks: &Disks) -> Option<Table> {
    let about = "A class may use all weapons and armour up to its best, and the last of each too.";
    disks.in_program("the classes", |code| {
        let ((letters, weapons), (_, armour)) = (WEAPONS.limits(code)?, ARMOUR.limits(code)?);
        let mages: [u8; 8] = code.operands(&format!("A0 17 B1 FE {}", "C9 xx F0 ?? ".repeat(8)))?;
        let mut table = Table::new(CLASSES, about);
        for (number, name) in choices(disks, CLASS_FIELD, &letters.bytes).into_iter().enumerate() {
            let letter = letters.bytes[number];
            let best = |limits: &Data, table, last: u8| {
                limits.byte(number)?.checked_sub(0xC2).map(|it| Link::row(table, it.min(last)))
            };
            let schools: &[&str] = match mages.iter().position(|&it| it == letter) {
                Some(..3) => &["cleric"],
                Some(3..6) => &["wizard"],
                Some(_) => &["wizard", "cleric"],
                None => &[],
            };
            table
                .add(number, letters.locate(number))
                .set("name", name)
                .set("key", winesap_plaintext::visible(letter).to_string())
                .set("best weapon", best(&weapons, WEAPONS.table, 14))
                .set("best armour", best(&armour, ARMOUR.table, 6))
                .set("spells", schools.iter().copied().collect::<Cell>());
        }
        Some(table)
    })
}

pub(super) fn races(disks: &Disks) -> Option<Table> {
    let about = "A shrine gives a point for each 100 gold, up to these limits.";
    disks.in_file("SHNE", "the races", |code| {
        let [low, high, count] = code.operands("A2 00 DD xx xx F0 05 E8 E0 xx")?;
        let letters = code.table([low, high], count.into())?;
        let limits = |attribute: usize| {
            let pattern = format!("BD xx xx 85 D1 A0 {:02X}", 0x12 + attribute);
            code.table(code.operands(&pattern)?, count.into())
        };
        let limits: Vec<Data> = (0..ATTRIBUTES.len()).map(limits).collect::<Option<_>>()?;
        let mut table = Table::new(RACES, about);
        for (number, name) in choices(disks, RACE_FIELD, &letters.bytes).into_iter().enumerate() {
            let mut row = table.add(number, letters.locate(number));
            row.set("name", name)
                .set("key", winesap_plaintext::visible(letters.bytes[number]).to_string());
            for (attribute, limits) in ATTRIBUTES.iter().zip(&limits) {
                row.set_in(attribute, "at most", decimal_cell(&limits.bytes[number..=number]));
            }
        }
        Some(table)
    })
}

pub(super) fn experience(disks: &Disks) -> Option<Table> {
    let about = "The number is the level, which is the same for all classes. A character gets its \
        hit points by speaking to the king, 100 at a time. Higher levels bring no more.";
    let spare = disks
        .in_file("BOOT", "the levels", |it| decimal(&it.operands::<1>("A9 xx A0 1D 91 FE")?))?;
    disks.in_program("the levels", |code| {
        let last = decimal(&code.operands::<1>("D8 C9 xx 90 02 A9")?)?;
        let (at, [free, mark]) = code.first("C9 xx 90 ?? A0 0E B1 FE 29 xx")?;
        let (mut table, free) = (Table::new(EXPERIENCE, about), decimal(&[free])?);
        for level in 1..=last {
            table
                .add(level as usize, code.locate(at))
                .set("name", format!("level {level}"))
                .set_in("experience", "points", 100 * (level - 1))
                .set_in("hit points", "at most", 100 * level + spare)
                .set(
                    "needs",
                    (level > free).then(|| Link::row(MARKS, mark.trailing_zeros() as usize)),
                );
        }
        Some(table)
    })
}

/// The roster is brought up to date only when the party is dispersed, so its members are read from
/// the party's own file.
pub(super) fn roster(disks: &Disks, layout: &Layout) -> Option<Table> {
    let roster = disks.needed("ROST", ROSTER * RECORD)?;
    let party = disks.needed("PRTY", 10).zip(disks.needed("PLRS", 4 * RECORD));
    let record = |number: usize| {
        let member = party.and_then(|(party, records)| {
            let mut members = party.bytes[6..10].iter().take(party.bytes[1].into());
            Some((records, members.position(|&it| usize::from(it) == number + 1)?))
        });
        let (data, at) = member.unwrap_or((roster, number));
        data.slice(at * RECORD..(at + 1) * RECORD)
    };
    let records: Vec<Data> = (0..ROSTER).map(record).collect::<Option<_>>()?;
    let mut table = layout.table("characters", &Data::joined(&records))?;
    let lists = [("race", races(disks)), ("class", classes(disks))];
    table.fill(|row| {
        for (column, list) in lists.iter().filter_map(|(name, it)| Some((name, it.as_ref()?))) {
            let own = list.rows.iter().find(|it| list.cell(it.number, "key") == row.get(column));
            own.into_iter().for_each(|it| _ = row.set(column, Link::row(&list.name, it.number)));
        }
        let bits = row.get(MARKS).number().unwrap_or(0);
        let owned = (0..8_usize).filter(|bit| bits >> bit & 1 != 0);
        row.set(MARKS, owned.map(|bit| Link::row(MARKS, bit)).collect::<Cell>());
    });
    Some(table)
}
