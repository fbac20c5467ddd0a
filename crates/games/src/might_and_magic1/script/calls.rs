//! The routines of the main program that an area's code calls, and the ways in which it ends.

use std::collections::BTreeMap;

use super::cpu::{A, X, Y};
use super::graph::{Deed, Subject};
use super::memory::{EAST, GROUP_SIZE, NORTH};
use super::value::Value::Known;
use super::value::{Stop, Value};
use super::{Survey, Way, party};
use crate::might_and_magic1::sides::Sector;
use crate::might_and_magic1::text::{is_text, on_screen};

const TEXT_PAGE: u16 = 0x0400;
const RETURN: u8 = 0x8D;
const LONGEST_ANSWER: u16 = 24;
/// By their entries in the towns' program. The next entry is the statues'.
const SHOPS: [(u16, &str); 6] = [
    (0x4000, "blacksmith"),
    (0x4003, "market"),
    (0x4006, "temple"),
    (0x4009, "training"),
    (0x400C, "tavern"),
    (0x4903, "inn"),
];

#[derive(Clone, Default)]
pub(super) struct Host {
    /// The row and the column where the last text ended.
    cursor: Option<(u8, u8)>,
    /// Where keys have been read, each with its callers and the number of deeds until then.
    waits: Vec<(u16, Vec<u8>, usize)>,
    texts: usize,
    loaded: BTreeMap<u8, Sector>,
    pictures: Vec<Vec<Sector>>,
}

pub(super) fn shop_at(address: u16) -> Option<&'static str> {
    SHOPS.iter().find(|shop| shop.0 == address).map(|shop| shop.1)
}

impl Way {
    pub(super) fn call(&mut self, survey: &Survey<'_>, routine: u16) -> Result<(), Stop> {
        match routine {
            0x0300 => return Ok(()),
            0x0395 => return self.load_sectors(),
            0x0815 => {
                let tops = self.unknowns.options(&self.registers[A]);
                let top = *tops.last().ok_or(Stop::Gap)?;
                let roll = Subject::Roll { top, is_exact: tops.len() == 1 };
                self.registers[A] = self.unknowns.fresh(roll, 1..=top.max(1));
                (self.result, self.carry) = (self.registers[A].clone(), Known(0));
                return Ok(());
            }
            0x0818 => return self.read_key(survey),
            0x081B => self.memory.extend([(0x24, Known(0)), (0x25, Known(0))]),
            0x0824 => self.print_string(survey, 0x25, 0x24)?,
            0x0827 => self.spell_number(),
            0x082D | 0x0830 => {
                let letter = self
                    .unknowns
                    .known(&self.of_square(self.registers[A].clone())?)
                    .unwrap_or(b'#');
                self.print(&[letter], self.pc, 0x0B, 0x0C);
            }
            0x0833 | 0x0836 => self.print_string(survey, 0x0B, 0x0C)?,
            0x0842 | 0x0845 | 0x0881 => self.host.cursor = None,
            0x0866 => self.show_picture()?,
            // These draw the screen, load the inn or look up an item.
            0x0803 | 0x0809 | 0x080C | 0x080F | 0x083C | 0x083F | 0x084B | 0x086F => {}
            _ => return Err(Stop::Gap),
        }
        self.registers = [Value::Anything, Value::Anything, Value::Anything];
        // The events that add without clearing the carry first rely on this.
        self.carry = Known(0);
        Ok(())
    }

    /// Coming back here is a loop that waits for a key.
    pub(super) fn waits_here(&mut self) -> Result<(), Stop> {
        let callers: Vec<u8> = self.stack.iter().map(|it| it.in_case(0)).collect();
        match self.host.waits.iter().find(|wait| wait.0 == self.pc && wait.1 == callers) {
            Some(wait) if wait.2 == self.host.texts => return Err(Stop::Retry),
            Some(_) => {
                self.report_changes(false);
                self.note("Asks again.");
                return Err(Stop::End);
            }
            None => self.host.waits.push((self.pc, callers, self.host.texts)),
        }
        Ok(())
    }

    /// A loop that looks for Return takes a line. Its buffer is filled at once with unknown letters.
    fn read_key(&mut self, survey: &Survey<'_>) -> Result<(), Stop> {
        self.waits_here()?;
        let ahead: Vec<u8> = (3..48).map(|it| self.code(survey, it).unwrap_or(0)).collect();
        let takes_line = ahead[..6].windows(2).any(|it| it == [0xC9, RETURN]);
        let store =
            ahead.windows(3).find(|it| it[0] == 0x9D && matches!(it[2], 0x04 | 0xA4..=0xAB));
        self.registers[A] = match store.filter(|_| takes_line) {
            Some(store) => {
                let buffer = u16::from_le_bytes([store[1], store[2]]);
                for address in buffer..buffer + LONGEST_ANSWER {
                    self.memory.insert(address, self.unknowns.fresh(Subject::Letter, 0xA0..=0xDF));
                }
                Known(RETURN)
            }
            None => self.unknowns.fresh(Subject::Key, 0x80..=0xDF),
        };
        (self.result, self.registers[X]) = (self.registers[A].clone(), self.registers[A].clone());
        Ok(())
    }

    fn print_string(&mut self, survey: &Survey<'_>, row: u16, column: u16) -> Result<(), Stop> {
        let start = self.pointer(0x1C)?;
        let byte = |address| match self.memory.get(&address) {
            Some(value) => self.unknowns.known(value),
            None => (survey.memory)(address),
        };
        if start == party::RECORD {
            self.print(b"<name>", self.pc, row, column);
        } else {
            let bytes = (start..=u16::MAX).take(1000).map_while(byte);
            let bytes: Vec<u8> = bytes.take_while(|&it| is_text(it)).collect();
            self.print(&bytes, if start == TEXT_PAGE { self.pc } else { start }, row, column);
        }
        Ok(())
    }

    fn print(&mut self, bytes: &[u8], address: u16, row_at: u16, column_at: u16) {
        let [row, column] =
            [row_at, column_at].map(|it| self.unknowns.known(&self.get(it)).unwrap_or(0));
        let gap = match self.host.cursor {
            Some(cursor) if cursor == (row, column) => "",
            Some(cursor) if cursor.0 == row && cursor.1 < column => " ",
            _ => "\n",
        };
        let (text, end) = on_screen(bytes, column);
        let row = row.wrapping_add(text.matches('\n').count() as u8);
        self.memory.extend([(row_at, Known(row)), (column_at, Known(end))]);
        if bytes == [RETURN] || !text.trim().is_empty() {
            self.host.cursor = Some((row, end));
            self.host.texts += 1;
            self.does(Deed::Say(format!("{gap}{text}"), address));
        }
    }

    /// Puts the digits of the number at $5C in the text page, from where the areas print them.
    fn spell_number(&mut self) {
        let bytes = [0x5C, 0x5D, 0x5E].map(|it| self.memory.remove(&it).unwrap_or(Known(0)));
        let number = bytes
            .iter()
            .try_rfold(0, |sum, it| Some(sum << 8 | u32::from(self.unknowns.known(it)?)));
        let digits = number.map_or("#".to_owned(), |it| it.to_string());
        if self.unknowns.known(&self.get(0x25)) != Some(0) {
            return self.print(digits.as_bytes(), self.pc, 0x25, 0x24);
        }
        self.memory.extend((TEXT_PAGE..).zip(digits.bytes().map(|it| Known(it | 0x80))));
        self.memory.insert(0x24, Known(digits.len() as u8));
    }

    /// The game reads backwards, from the last sector into the last page.
    fn load_sectors(&mut self) -> Result<(), Stop> {
        let last = Sector::new(self.byte(0x32)?, self.byte(0x30)?, self.byte(0x31)?);
        let (count, last_page) = (self.byte(0x68)?, self.byte(0x4D)?);
        for back in 0..count.min(32) {
            self.host.loaded.insert(last_page.wrapping_sub(back), last.back(back.into()));
        }
        self.carry = Known(0);
        Ok(())
    }

    fn show_picture(&mut self) -> Result<(), Stop> {
        let page = self.byte(0x91)?;
        let sectors = (0..5).map(|it| self.host.loaded.get(&page.wrapping_add(it)).copied());
        let sectors: Vec<Sector> = sectors.collect::<Option<_>>().ok_or(Stop::Gap)?;
        if !self.host.pictures.contains(&sectors) {
            self.host.pictures.push(sectors.clone());
            self.does(Deed::Picture(sectors));
        }
        Ok(())
    }

    /// A jump back into the main program.
    pub(super) fn leave(&mut self, target: u16) -> Result<(), Stop> {
        let mut area = None;
        let last = match target {
            0x0848 => Some(self.fight()?),
            0x0857 | 0x085A | 0x085D | 0x0860 => None,
            // The main program acts on the key in A, which may be an arrow.
            0x0863 => matches!(self.unknowns.known(&self.registers[A]), Some(0x88 | 0x95))
                .then(|| Deed::Note("Turns the party.".to_owned())),
            0x0878 => {
                let [track, sector, side] =
                    [A, X, Y].map(|it| self.unknowns.decide(&self.registers[it]));
                area = Some(Sector::new(side?, track?, sector?));
                None
            }
            _ => Some(Deed::Shop(shop_at(target).ok_or(Stop::Gap)?)),
        };
        let (going, treasure) = (self.going(area)?, self.treasure());
        self.report_changes(false);
        [treasure, going, last].into_iter().flatten().for_each(|deed| self.does(deed));
        Err(Stop::End)
    }

    fn going(&self, area: Option<Sector>) -> Result<Option<Deed>, Stop> {
        let (east, north) = (self.get(EAST), self.get(NORTH));
        let is_same =
            |east: u8, north: u8, square: u8| ((north << 4).wrapping_add(east) == square).into();
        let stays = self.unknowns.combine([&east, &north, &self.square], &is_same);
        if area.is_none() && self.unknowns.known(&stays) == Some(1) {
            return Ok(None);
        }
        if matches!(stays, Value::Anything)
            && matches!(self.unknowns.subject(&east), Some(Subject::Roll { .. }))
        {
            return Ok(Some(Deed::Go { area, square: None }));
        }
        Ok(Some(Deed::Go {
            area,
            square: Some((self.byte(NORTH)? << 4).wrapping_add(self.byte(EAST)?)),
        }))
    }

    /// Each monster has a level and a number in that level's sixteen.
    fn fight(&self) -> Result<Deed, Stop> {
        if self.byte(0x69)? == 0 {
            return Ok(Deed::Encounter);
        }
        let sizes = self.unknowns.options(&self.of_square(self.get(GROUP_SIZE))?);
        let (Some(&fewest), Some(&most)) = (sizes.first(), sizes.last()) else {
            return Err(Stop::Gap);
        };
        let mut places = Vec::new();
        for place in 0..u16::from(most.min(15)) {
            let rows = self.unknowns.rows(&[
                self.of_square(self.get(0x71 + place))?,
                self.of_square(self.get(0xA0 + place))?,
            ]);
            let number =
                |row: &Vec<u8>| (usize::from(row[0]) * 16 + usize::from(row[1])).saturating_sub(16);
            let mut monsters: Vec<usize> = rows.iter().map(number).collect();
            monsters.sort_unstable();
            monsters.dedup();
            places.push(monsters);
        }
        Ok(Deed::Fight { fewest, places, is_ambush: self.byte(0x61)? >= 0x80 })
    }

    /// A value that differs between squares has to be told apart for each.
    fn of_square(&self, value: Value) -> Result<Value, Stop> {
        if self.unknowns.subject(&value) == Some(Subject::Square) {
            self.unknowns.decide(&value).map(Known)
        } else {
            Ok(value)
        }
    }

    fn treasure(&self) -> Option<Deed> {
        let options = |address| self.unknowns.options(&self.get(address));
        let range = |address| {
            let bytes = options(address);
            [bytes.first(), bytes.last()].map(|it| usize::from(it.copied().unwrap_or(0)))
        };
        let items: Vec<_> =
            (0xC2..=0xC4).map(options).filter(|it| it.iter().any(|&item| item != 0)).collect();
        let (gold, gems) =
            ([0, 1].map(|end| range(0xC5)[end] + 256 * range(0xC6)[end]), range(0xC7));
        (!items.is_empty() || gold[1] + gems[1] > 0).then_some(Deed::Treasure { items, gold, gems })
    }
}
