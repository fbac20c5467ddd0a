//! The 6502's instructions, on bytes that may not be known. One that forks is run again, so it changes
//! nothing until it has all that it needs.

use super::calls::shop_at;
use super::graph::Subject;
use super::memory::{GROUP_SIZE, PARTY_SIZE, Place};
use super::value::Value::Known;
use super::value::{Stop, Value};
use super::{Survey, Way};

pub(super) const A: usize = 0;
pub(super) const X: usize = 1;
pub(super) const Y: usize = 2;

impl Way {
    pub(super) fn step(&mut self, survey: &mut Survey<'_>) -> Result<(), Stop> {
        let opcode = self.code(survey, 0)?;
        let length = match opcode {
            0x20 | 0x4C => {
                let target = self.operand_word(survey)?;
                let back = (opcode == 0x20).then_some(self.pc.wrapping_add(2));
                if (survey.memory)(target).is_some() && shop_at(target).is_none() {
                    self.stack.extend(back.into_iter().flat_map(u16::to_be_bytes).map(Known));
                    self.pc = target;
                    return if self.stack.len() > 32 { Err(Stop::Gap) } else { Ok(()) };
                }
                if back.is_none() {
                    return self.leave(target);
                }
                self.call(survey, target)?;
                3
            }
            0x60 => {
                let (Some(Known(low)), Some(Known(high))) = (self.stack.pop(), self.stack.pop())
                else {
                    return Err(Stop::Gap);
                };
                self.pc = u16::from_le_bytes([low, high]);
                1
            }
            _ if opcode & 0x1F == 0x10 => self.branch(survey, opcode)?,
            _ if self.implied(survey, opcode)? => 1,
            _ => self.with_operand(survey, opcode)?,
        };
        self.pc = self.pc.wrapping_add(length);
        Ok(())
    }

    /// The areas change their own code.
    pub(super) fn code(&self, survey: &Survey<'_>, ahead: u16) -> Result<u8, Stop> {
        let address = self.pc.wrapping_add(ahead);
        match self.memory.get(&address) {
            Some(value) => self.unknowns.decide(value),
            None => (survey.memory)(address).ok_or(Stop::Gap),
        }
    }

    fn operand_word(&self, survey: &Survey<'_>) -> Result<u16, Stop> {
        Ok(u16::from_le_bytes([self.code(survey, 1)?, self.code(survey, 2)?]))
    }

    /// How far the program counter moves.
    fn branch(&mut self, survey: &Survey<'_>, opcode: u8) -> Result<u16, Stop> {
        let (flag, test): (_, fn(u8) -> u8) = match opcode >> 6 {
            0 => (&mut self.result, |byte| byte >> 7),
            2 => (&mut self.carry, |byte| byte),
            3 => (&mut self.result, |byte| (byte == 0).into()),
            _ => return Err(Stop::Gap),
        };
        if matches!(flag, Value::Anything) {
            *flag = self.unknowns.fresh(Subject::Other, [0, 1]);
        }
        let is_taken = self.unknowns.decide(&self.unknowns.map(flag, &test))? == opcode >> 5 & 1;
        let distance = if is_taken { self.code(survey, 1)?.cast_signed() } else { 0 };
        Ok(2u16.wrapping_add_signed(distance.into()))
    }

    fn load(&mut self, register: usize, value: Value) {
        (self.registers[register], self.result) = (value.clone(), value);
    }

    /// Whether it is an instruction of one byte.
    fn implied(&mut self, survey: &Survey<'_>, opcode: u8) -> Result<bool, Stop> {
        let plus = |register: usize, step: u8| {
            (register, self.unknowns.map(&self.registers[register], &|it| it.wrapping_add(step)))
        };
        let (register, value) = match opcode {
            // A loop that only passes the time.
            0x88 if self.operand_word(survey).ok() == Some(0xFDD0) => (Y, Known(0)),
            0x88 => plus(Y, 0xFF),
            0xC8 => plus(Y, 1),
            0xCA => plus(X, 0xFF),
            0xE8 => plus(X, 1),
            0x8A => (A, self.registers[X].clone()),
            0x98 => (A, self.registers[Y].clone()),
            0xAA => (X, self.registers[A].clone()),
            0xA8 => (Y, self.registers[A].clone()),
            0x68 => (A, self.stack.pop().unwrap_or(Value::Anything)),
            0x0A | 0x2A | 0x4A | 0x6A => (A, self.shift(opcode, &self.registers[A].clone())),
            0x18 | 0x38 => {
                self.carry = Known(opcode >> 5);
                return Ok(true);
            }
            _ => return Ok(opcode == 0xEA),
        };
        self.load(register, value);
        Ok(true)
    }

    fn shift(&mut self, opcode: u8, value: &Value) -> Value {
        let (is_left, rotates) = (opcode & 0x40 == 0, opcode & 0x20 != 0);
        let inputs = [value, if rotates { &self.carry } else { &Known(0) }, &Known(0)];
        let shifted = self.unknowns.combine(inputs, &|byte, carry, _| {
            if is_left { byte << 1 | carry } else { byte >> 1 | carry << 7 }
        });
        self.carry = self.unknowns.map(value, &|byte| if is_left { byte >> 7 } else { byte & 1 });
        shifted
    }

    /// Its length.
    fn with_operand(&mut self, survey: &mut Survey<'_>, opcode: u8) -> Result<u16, Stop> {
        let (operation, mode, group) = (opcode >> 5, opcode >> 2 & 7, opcode & 3);
        let byte = self.code(survey, 1)?;
        let other_index = if group == 2 && operation & 6 == 4 { Y } else { X };
        let indexed = |base, index: usize| Place { base, index: self.registers[index].clone() };
        let (place, length) = match (mode, group) {
            (2, 1) | (0, 0 | 2) => (Place::at(self.pc.wrapping_add(1)), 2),
            (1, _) => (Place::at(byte.into()), 2),
            (3, _) => (Place::at(self.operand_word(survey)?), 3),
            (4, 1) => (indexed(self.pointer(byte)?, Y), 2),
            (5, _) => (indexed(byte.into(), other_index), 2),
            (6, 1) => (indexed(self.operand_word(survey)?, Y), 3),
            (7, _) => (indexed(self.operand_word(survey)?, other_index), 3),
            _ => return Err(Stop::Gap),
        };
        let is_immediate = matches!((mode, group), (2, 1) | (0, 0 | 2));
        let register = [Y, A, X, A][usize::from(group)];
        if group == 3 || is_immediate && group != 1 && operation < 5 {
            return Err(Stop::Gap);
        }
        if operation == 4 {
            self.write(survey, &place, self.registers[register].clone())?;
            return Ok(length);
        }
        let value = if is_immediate { Known(byte) } else { self.read(survey, &place)? };
        let (accumulator, none) = (self.registers[A].clone(), Known(0));
        if group == 1 && matches!(operation, 0..=2 | 6) {
            self.unknowns.separate(&accumulator, &value)?;
        }
        match (group, operation) {
            (_, 5) => {
                if opcode == 0xA0 {
                    self.start_at_field(byte);
                } else if (opcode, byte) == (0xA2, 0) {
                    self.starts_loop();
                }
                self.load(register, value);
            }
            (0, 1) => self.result = value,
            (0, 7) if opcode == 0xE4 && u16::from(byte) == PARTY_SIZE => {
                // One round of a loop over the party stands for all.
                self.report_changes(true);
                (self.result, self.carry) = (Known(0), Known(1));
            }
            (0, 7) if opcode == 0xE4 && u16::from(byte) == GROUP_SIZE => {
                // A group of random size is filled as if it were the largest.
                let most = self.unknowns.options(&value).pop().ok_or(Stop::Gap)?;
                self.compare(X, &Known(most));
            }
            (0, 6) if opcode == 0xC0 && self.ends_items(byte) => {
                (self.result, self.carry) = (Known(0), Known(1))
            }
            (0, 6 | 7) | (1, 6) => self.compare(if operation == 7 { X } else { register }, &value),
            (1, 0..=2) => {
                let logic = |a: u8, b: u8, _| [a | b, a & b, a ^ b][usize::from(operation)];
                self.load(A, self.unknowns.combine([&accumulator, &value, &none], &logic));
            }
            (1, _) => {
                let flip = if operation == 7 { 0xFF } else { 0 };
                let sum = |a, b: u8, carry| {
                    (u16::from(a) + u16::from(b ^ flip) + u16::from(carry)).to_le_bytes()
                };
                let inputs = [&accumulator, &value, &self.carry];
                let [low, high] =
                    [0, 1].map(|at| self.unknowns.combine(inputs, &|a, b, c| sum(a, b, c)[at]));
                self.load(A, low);
                self.carry = high;
            }
            (2, _) => {
                let place = Place::at(self.address_of(&place)?);
                self.result = match operation {
                    6 => self.unknowns.map(&value, &|it| it.wrapping_sub(1)),
                    7 => self.unknowns.map(&value, &|it| it.wrapping_add(1)),
                    _ => self.shift(opcode, &value),
                };
                self.modify(survey, &place, self.result.clone(), operation == 7)?;
            }
            _ => return Err(Stop::Gap),
        }
        Ok(length)
    }

    fn compare(&mut self, register: usize, value: &Value) {
        let inputs = [&self.registers[register], value, &Known(0)];
        self.result = self.unknowns.combine(inputs, &|a, b, _| a.wrapping_sub(b));
        self.carry = self.unknowns.combine(inputs, &|a, b, _| (a >= b).into());
    }
}
