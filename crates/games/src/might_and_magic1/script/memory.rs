//! The memory that an area's code sees, and what it means when the code writes there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::graph::Subject;
use super::party::{self, change_in_words};
use super::value::Value::Known;
use super::value::{Stop, Unknowns, Value};
use super::{Survey, Way};
use crate::might_and_magic1::area::{CODE, FLAGS, HEADER, WALLS};

pub(super) const PARTY_SIZE: u16 = 0x08;
pub(super) const GROUP_SIZE: u16 = 0x65;
pub(super) const EAST: u16 = 0x80;
pub(super) const NORTH: u16 = 0x81;
const FACING: u16 = 0x85;
/// The masks of the north, east, south and west side in a square's bytes.
pub(super) const FACINGS: [(u8, &str); 4] =
    [(0xC0, "north"), (0x30, "east"), (0x0C, "south"), (0x03, "west")];
const PROTECTIONS: RangeInclusive<u16> = 0xDD..=0xEE;
const KEYBOARD: u16 = 0xC000;
/// No event counts further.
const HIGHEST_COUNT: u8 = 20;

pub(super) struct Place {
    pub(super) base: u16,
    pub(super) index: Value,
}

impl Place {
    pub(super) fn at(base: u16) -> Self {
        Self { base, index: Known(0) }
    }
}

/// The zero page. All six characters are the same record.
pub(super) fn on_entry(
    unknowns: &mut Unknowns,
    square: &Value,
    area: &dyn Fn(u16) -> Option<u8>,
) -> BTreeMap<u16, Value> {
    let zeros = [0x0B, 0x0C, 0x24, 0x25, 0x61, 0x69].into_iter().chain(0xC0..=0xC7);
    let mut memory: BTreeMap<_, _> = zeros.map(|address| (address, Known(0))).collect();
    for pointer in (0xF0..0xFC).step_by(2).chain([0x1E]) {
        memory.extend((pointer..).zip(party::RECORD.to_le_bytes().map(Known)));
    }
    memory.extend([
        (0x07, Known(0x60)),
        (PARTY_SIZE, Known(6)),
        (0x58, unknowns.map(square, &|it| area(FLAGS + u16::from(it)).unwrap_or(0))),
        (EAST, unknowns.map(square, &|it| it & 15)),
        (NORTH, unknowns.map(square, &|it| it >> 4)),
        (0x82, square.clone()),
        (FACING, unknowns.fresh(Subject::Facing, FACINGS.iter().rev().map(|it| it.0))),
    ]);
    memory
}

impl Way {
    /// A byte that the code has set.
    pub(super) fn get(&self, address: u16) -> Value {
        self.memory.get(&address).cloned().unwrap_or(Value::Anything)
    }

    pub(super) fn byte(&self, address: u16) -> Result<u8, Stop> {
        self.unknowns.decide(&self.get(address))
    }

    pub(super) fn pointer(&self, address: u8) -> Result<u16, Stop> {
        Ok(u16::from_le_bytes([self.byte(address.into())?, self.byte(u16::from(address) + 1)?]))
    }

    pub(super) fn address_of(&self, place: &Place) -> Result<u16, Stop> {
        Ok(place.base.wrapping_add(self.unknowns.decide(&place.index)?.into()))
    }

    pub(super) fn read(&mut self, survey: &mut Survey<'_>, place: &Place) -> Result<Value, Stop> {
        let address_at = |index: u8| place.base.wrapping_add(index.into());
        let is_fixed = |&index: &u8| {
            let address = address_at(index);
            (survey.memory)(address).is_some()
                && !self.memory.contains_key(&address)
                && !survey.variables.contains_key(&address)
        };
        let indexes = self.unknowns.options(&place.index);
        if !indexes.is_empty() && indexes.iter().all(is_fixed) {
            survey.read.extend(indexes.into_iter().map(address_at));
            return Ok(self
                .unknowns
                .map(&place.index, &|it| (survey.memory)(address_at(it)).unwrap_or(0)));
        }
        let address = self.address_of(place)?;
        if address == KEYBOARD {
            self.waits_here()?;
            return Ok(self.unknowns.fresh(Subject::Pressed, [0, 0x80]));
        }
        if let Some(offset) = party::offset_of(address) {
            return Ok(self.read_field(offset));
        }
        if !self.memory.contains_key(&address) {
            let value = match (survey.variables.get(&address), (survey.memory)(address)) {
                (Some(cases), Some(first)) => {
                    self.unknowns.fresh(Subject::Variable(address, first), cases.iter().copied())
                }
                _ if PROTECTIONS.contains(&address) => {
                    self.unknowns.fresh(Subject::Protection(address as u8), [0, 1])
                }
                _ => Value::Anything,
            };
            self.memory.insert(address, value);
        }
        Ok(self.get(address))
    }

    pub(super) fn write(
        &mut self,
        survey: &mut Survey<'_>,
        place: &Place,
        value: Value,
    ) -> Result<(), Stop> {
        let is_spent = |index: u8, square: u8, flags: u8| (index == square && flags < 0x80).into();
        if place.base == FLAGS
            && self
                .unknowns
                .known(&self.unknowns.combine([&place.index, &self.square, &value], &is_spent))
                == Some(1)
        {
            self.note("The square is used up for this visit to the map.");
            return Ok(());
        }
        self.modify(survey, place, value, false)
    }

    pub(super) fn modify(
        &mut self,
        survey: &mut Survey<'_>,
        place: &Place,
        value: Value,
        counts: bool,
    ) -> Result<(), Stop> {
        let address = self.address_of(place)?;
        if let Some(offset) = party::offset_of(address) {
            self.write_field(offset, value);
            return Ok(());
        }
        let known = self.unknowns.known(&value);
        match (address, (survey.memory)(address)) {
            (FACING, _) => self.note("Turns the party."),
            _ if PROTECTIONS.contains(&address) => {
                let name = protection(address as u8);
                self.note(if known == Some(0) {
                    format!("Ends {name}.")
                } else {
                    format!("Adds to {name}.")
                });
            }
            (WALLS..HEADER, Some(first)) => {
                let before = self.unknowns.known(&self.get(address)).unwrap_or(first);
                self.alters_square(address, before, known.unwrap_or(!before));
            }
            (HEADER..CODE, _) => {
                let rule = match address - HEADER {
                    29 => "steps per encounter".to_owned(),
                    33 => "highest monster level".to_owned(),
                    34 => "largest encounter".to_owned(),
                    46 => "magic flags".to_owned(),
                    47 => "lowest monster level".to_owned(),
                    offset => format!("header byte {offset}"),
                };
                self.note(format!(
                    "Sets the map's {rule} to {}.",
                    known.map_or("another value".into(), |it| it.to_string())
                ));
            }
            (CODE.., Some(first)) => {
                let values = survey.written.entry(address).or_insert_with(|| [first].into());
                if counts {
                    values.extend(first..=first.saturating_add(HIGHEST_COUNT));
                } else {
                    values.extend(self.unknowns.options(&value));
                }
                if survey.variables.contains_key(&address) {
                    let before = if known.is_some() { Known(0) } else { self.get(address) };
                    let rows = self.unknowns.rows(&[before, value.clone()]);
                    let pairs: Vec<_> =
                        rows.iter().map(|row| (row[0].into(), row[1].into())).collect();
                    self.note(format!(
                        "Variable ${address:04X} {}.",
                        change_in_words(&pairs, 0xFF)
                    ));
                }
            }
            _ => {}
        }
        self.memory.insert(address, value);
        Ok(())
    }

    fn alters_square(&mut self, address: u16, before: u8, after: u8) {
        let square = super::words::square_name(address as u8);
        if address < FLAGS {
            return self.note(format!("Changes the walls of {square}."));
        }
        for (mask, side) in FACINGS.into_iter().filter(|it| (before ^ after) & it.0 & 0x55 != 0) {
            let verb = if after & mask & 0x55 == 0 { "Opens" } else { "Blocks" };
            self.note(format!("{verb} the {side} side of {square}."));
        }
        if (before ^ after) & 0x80 != 0 {
            self.note(format!(
                "Switches {} the event at {square}.",
                if after < 0x80 { "off" } else { "on" }
            ));
        }
    }
}

pub(super) fn protection(address: u8) -> String {
    match address {
        0xDD..=0xE3 => {
            let harms = ["fear", "cold", "fire", "poison", "acid", "electricity", "magic"];
            format!("the protection from {}", harms[usize::from(address - 0xDD)])
        }
        0xE6 => "the levitation".to_owned(),
        0xE9 => "the psychic protection".to_owned(),
        0xEE => "the party's curse".to_owned(),
        _ => format!("the spell at ${address:02X}"),
    }
}
