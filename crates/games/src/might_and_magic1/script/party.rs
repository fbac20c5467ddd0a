//! A character as an area's code reads and changes it.

use std::collections::BTreeMap;

use super::Way;
use super::cpu::Y;
use super::graph::{Deed, Subject};
use super::value::Value;

pub(super) const RECORD: u16 = 0xD000;
const EQUIPPED: u8 = 0x40;
const BACKPACK: u8 = 0x46;
const CHARGES: u8 = 0x4C;
const HIT_POINTS: u8 = 0x33;
const CONDITION: u8 = 0x3F;
const ITEM_SLOTS: std::ops::Range<u8> = EQUIPPED..CHARGES;

/// Those that events and items use, with their offsets and sizes. The rest are flags.
const FIELDS: [(u8, u8, &str); 18] = [
    (0x10, 1, "sex"),
    (0x11, 1, "original alignment"),
    (0x12, 1, "alignment"),
    (0x25, 1, "age"),
    (0x27, 4, "experience"),
    (0x2B, 2, "spell point count"),
    (0x2F, 1, "spell level"),
    (0x30, 1, "current spell level"),
    (0x31, 2, "gem count"),
    (HIT_POINTS, 2, "hit point count"),
    (0x35, 2, "true hit point limit"),
    (0x37, 2, "hit point limit"),
    (0x39, 3, "gold"),
    (0x3C, 1, "armour"),
    (0x3E, 1, "food"),
    (0x6C, 1, "thievery"),
    (0x6D, 1, "quest"),
    (0x6E, 1, "worthiness"),
];
/// Each is followed by its current value.
const ATTRIBUTES: [&str; 8] =
    ["intellect", "might", "personality", "endurance", "speed", "accuracy", "luck", "level"];
const RESISTANCES: [&str; 8] =
    ["magic", "fire", "cold", "electricity", "acid", "fear", "poison", "sleep"];

/// The fields that have been touched, each with its bytes before and now.
#[derive(Clone, Default)]
pub(super) struct Party(BTreeMap<u8, [Vec<Value>; 2]>);

pub(super) fn offset_of(address: u16) -> Option<u8> {
    u8::try_from(address.checked_sub(RECORD)?).ok().filter(|&offset| offset < 0x80)
}

/// The start and the size of the field that has this byte.
fn field_with(offset: u8) -> (u8, u8) {
    let found = FIELDS.iter().find(|(start, size, _)| (*start..start + size).contains(&offset));
    found.map_or((offset, 1), |it| (it.0, it.1))
}

pub(super) fn is_flags(offset: u8) -> bool {
    offset == CONDITION || offset >= 0x70
}

pub(crate) fn field_name(offset: u8) -> String {
    let paired = |names: &[&str; 8], at: u8| {
        format!("{}{}", ["", "current "][usize::from(at % 2)], names[usize::from(at / 2)])
    };
    match (FIELDS.iter().find(|it| it.0 == offset), offset) {
        (Some(field), _) => field.2.to_owned(),
        (_, CONDITION) => "condition".to_owned(),
        (_, 0x15..=0x24) => paired(&ATTRIBUTES, offset - 0x15),
        (_, 0x58..=0x67) => paired(&RESISTANCES, offset - 0x58) + " resistance",
        _ => format!("byte {offset}"),
    }
}

/// A field of several bytes is tried with 256 amounts: those up to 55, and then every 50th.
pub(super) fn amount(offset: u8, case: u8) -> u32 {
    let case = u32::from(case);
    if field_with(offset).1 == 1 || case < 56 { case } else { (case - 54) * 50 }
}

pub(super) fn bits_in_words(offset: u8, bits: u8) -> String {
    const CONDITIONS: [&str; 8] = [
        "asleep",
        "blind",
        "silent",
        "diseased",
        "poisoned",
        "paralysed",
        "unconscious",
        "dead or worse",
    ];
    let name = |bit: usize| {
        if offset == CONDITION { format!("{bit} ({})", CONDITIONS[bit]) } else { bit.to_string() }
    };
    let names: Vec<String> = (0..8).filter(|bit| bits >> bit & 1 != 0).map(name).collect();
    format!("bit{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", "))
}

/// The rule that fits all these amounts before and after.
pub(super) fn change_in_words(pairs: &[(u32, u32)], mask: u32) -> String {
    let Some(&(before, after)) = pairs.first() else { return "changes".to_owned() };
    let fits = |rule: &dyn Fn(u32) -> u32| pairs.iter().all(|it| rule(it.0) & mask == it.1);
    let rise = after.wrapping_sub(before) & mask;
    if fits(&|_| after) && (pairs.len() > 1 || mask == 0xFF) {
        format!("becomes {after}")
    } else if fits(&|it| it.wrapping_add(rise)) {
        if rise > mask / 2 {
            format!("falls by {}", mask - rise + 1)
        } else {
            format!("rises by {rise}")
        }
    } else if let Some(divisor) = [2, 4].into_iter().find(|&divisor| fits(&|it| it / divisor)) {
        format!("is divided by {divisor}")
    } else {
        "changes".to_owned()
    }
}

fn flags_in_words(offset: u8, pairs: &[(u32, u32)]) -> Option<String> {
    let (gained, lost) = pairs.iter().fold((0, 0), |(gained, lost), (before, after)| {
        (gained | after & !before, lost | before & !after)
    });
    let parts = [("gains", gained), ("loses", lost)].into_iter().filter(|part| part.1 != 0);
    let parts: Vec<_> =
        parts.map(|(verb, bits)| format!("{verb} {}", bits_in_words(offset, bits as u8))).collect();
    let fits = pairs.iter().all(|it| (it.0 | gained) & !lost == it.1)
        && pairs.iter().any(|it| it.1 != pairs[0].1);
    fits.then(|| parts.join(" and "))
}

impl Way {
    fn field(&mut self, offset: u8) -> (&mut Vec<Value>, usize) {
        let (start, size) = field_with(offset);
        let field = self.party.0.entry(start).or_insert_with(|| {
            let subject =
                if ITEM_SLOTS.contains(&start) { Subject::Item } else { Subject::Field(start) };
            let cases = match start {
                0x11 | 0x12 => 1..=3,
                // Ages, attributes and food stay far from overflowing.
                ..CONDITION if size == 1 => 0..=200,
                _ => 0..=255,
            };
            let case = self.unknowns.fresh(subject, cases);
            let byte = |at: u8| {
                self.unknowns.map(&case, &|it| amount(start, it).to_le_bytes()[usize::from(at)])
            };
            let bytes: Vec<Value> = (0..size).map(byte).collect();
            [bytes.clone(), bytes]
        });
        (&mut field[1], (offset - start).into())
    }

    pub(super) fn read_field(&mut self, offset: u8) -> Value {
        let (bytes, at) = self.field(offset);
        bytes[at].clone()
    }

    pub(super) fn write_field(&mut self, offset: u8, value: Value) {
        if ITEM_SLOTS.contains(&offset) {
            let before = self.read_field(offset);
            let (before, after) = (self.unknowns.known(&before), self.unknowns.known(&value));
            if before != Some(0) {
                self.does_once(Deed::Take(before));
            }
            match after {
                Some(0) => {}
                Some(item) => self.does_once(Deed::Give(item)),
                None => self.note("Gives an item."),
            }
            self.party.0.remove(&offset);
        } else if !(CHARGES..CHARGES + 12).contains(&offset) {
            let (bytes, at) = self.field(offset);
            bytes[at] = value;
        }
    }

    /// A new search of the items may find another one.
    pub(super) fn start_at_field(&mut self, offset: u8) {
        if matches!(offset, EQUIPPED | BACKPACK) {
            self.party.0.remove(&offset);
        }
    }

    /// One round of a loop over the items stands for all.
    pub(super) fn ends_items(&self, limit: u8) -> bool {
        limit == CHARGES && self.unknowns.known(&self.registers[Y]).is_some_and(|it| it > EQUIPPED)
    }

    /// What has changed before a loop over the party was done to one character.
    pub(super) fn starts_loop(&mut self) {
        if self.party.0.values().any(|[before, after]| !self.are_equal(before, after)) {
            self.report_changes(false);
        }
    }

    /// Two fields of one size, as numbers side by side.
    fn pairs(&self, first: &[Value], second: &[Value]) -> Vec<(u32, u32)> {
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
        let rows = self.unknowns.rows(&[first, second].concat());
        rows.iter()
            .map(|row| row.split_at(first.len()))
            .map(|(a, b)| (number(a), number(b)))
            .collect()
    }

    fn are_equal(&self, first: &[Value], second: &[Value]) -> bool {
        let pairs = self.pairs(first, second);
        !pairs.is_empty() && pairs.iter().all(|it| it.0 == it.1)
    }

    /// Notes how the character has changed, and forgets it, since the next one is different.
    pub(super) fn report_changes(&mut self, is_for_all: bool) {
        let fields = std::mem::take(&mut self.party.0);
        for (&offset, [before, after]) in &fields {
            if self.are_equal(before, after) {
                continue;
            }
            let (size, pairs) = (before.len(), self.pairs(before, after));
            let is_source = |&(&other, [before, now]): &(&u8, &[Vec<Value>; 2])| {
                other != offset && !self.pairs(before, now).is_empty() && self.are_equal(now, after)
            };
            let change = match fields.iter().find(is_source).filter(|_| pairs.is_empty()) {
                Some((&source, _)) => Some(format!("is set to their {}", field_name(source))),
                None => flags_in_words(offset, &pairs).filter(|_| is_flags(offset)),
            };
            let change =
                change.unwrap_or_else(|| change_in_words(&pairs, u32::MAX >> (32 - 8 * size)));
            let who = if is_for_all { "Each" } else { "One" };
            let sentence = format!("{who} character's {} {change}.", field_name(offset));
            let harms = |it: &(u32, u32)| {
                offset == HIT_POINTS && it.1 < it.0 || offset == CONDITION && it.1 > it.0
            };
            self.does(if pairs.iter().any(harms) {
                Deed::Harm(sentence)
            } else {
                Deed::Note(sentence)
            });
        }
    }
}
