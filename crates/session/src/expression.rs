//! Numbers that are worked out from the machine, for the debugger and the companion's profiles.
//! `docs/research/scripts.md` describes the language.

use anyhow::{Context, Result, bail, ensure};
use winesap_machine::cpu::Registers;
use winesap_machine::{Area, Machine, View};

use crate::basic::addresses::CURLIN;
use crate::symbols::Symbols;
use crate::words::shortened;

/// It also bounds the depth of the tree, and so of the stack.
const MOST_TOKENS: usize = 200;

type Operation = fn(i64, i64) -> i64;

/// Each with its rank. A higher one binds more tightly.
const OPERATORS: [(&[&str], u8, Operation); 18] = [
    (&["||", "or"], 1, |a, b| (a != 0 || b != 0).into()),
    (&["&&", "and"], 2, |a, b| (a != 0 && b != 0).into()),
    (&["==", "="], 3, |a, b| (a == b).into()),
    (&["!=", "<>"], 3, |a, b| (a != b).into()),
    (&["<="], 3, |a, b| (a <= b).into()),
    (&[">="], 3, |a, b| (a >= b).into()),
    (&["<"], 3, |a, b| (a < b).into()),
    (&[">"], 3, |a, b| (a > b).into()),
    (&["|"], 4, |a, b| a | b),
    (&["^"], 5, |a, b| a ^ b),
    (&["&"], 6, |a, b| a & b),
    (&["<<"], 7, |a, b| a.unbounded_shl(b as u32)),
    (&[">>"], 7, |a, b| a.unbounded_shr(b as u32)),
    (&["+"], 8, i64::wrapping_add),
    (&["-"], 8, i64::wrapping_sub),
    (&["*"], 9, i64::wrapping_mul),
    (&["/"], 9, |a, b| a.checked_div(b).unwrap_or(0)),
    (&["%"], 9, |a, b| a.checked_rem(b).unwrap_or(0)),
];

type Function = fn(&[i64]) -> i64;

/// Each with the count of its arguments.
const FUNCTIONS: [(&str, usize, Function); 4] = [
    ("bcd", 1, |it| (0..16).rev().fold(0, |sum, digit| sum * 10 + (it[0] >> (4 * digit) & 15))),
    ("min", 2, |it| it[0].min(it[1])),
    ("max", 2, |it| it[0].max(it[1])),
    ("if", 3, |it| if it[0] != 0 { it[1] } else { it[2] }),
];

/// The flags, each with its bit in the status byte.
pub(super) const FLAGS: [(&str, u8); 6] =
    [("negative", 7), ("overflow", 6), ("decimal", 3), ("interrupt", 2), ("zero", 1), ("carry", 0)];

type Reading = fn(&Scope<'_>) -> i64;

const VARIABLES: [(&str, Reading); 10] = [
    ("a", |scope| scope.registers.a.into()),
    ("x", |scope| scope.registers.x.into()),
    ("y", |scope| scope.registers.y.into()),
    ("s", |scope| scope.registers.s.into()),
    ("p", |scope| scope.registers.status().into()),
    ("pc", |scope| scope.registers.pc.into()),
    ("cycle", |scope| scope.view.cycle as i64),
    ("line", |scope| scope.view.word(CURLIN).into()),
    ("address", |scope| scope.access.0.into()),
    ("value", |scope| scope.access.1.into()),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(i64),
    /// By its place in `VARIABLES`.
    Variable(usize),
    /// By its bit.
    Flag(u8),
    Memory {
        area: Option<Area>,
        address: Box<Self>,
        is_word: bool,
    },
    /// By its place in `OPERATORS`.
    Binary(usize, Box<[Self; 2]>),
    /// By its place in `FUNCTIONS`.
    Call(usize, Vec<Self>),
    /// By its place among the names that the parser was given.
    Named(usize),
}

/// What an expression can see.
pub(super) struct Scope<'a> {
    pub(super) registers: Registers,
    pub(super) view: View<'a>,
    /// The address and the value of the access that a watchpoint is asked about.
    pub(super) access: (u16, u8),
}

impl<'a> Scope<'a> {
    pub(super) fn of(machine: &'a Machine) -> Self {
        Self { registers: machine.registers, view: machine.view(), access: (0, 0) }
    }
}

impl Expression {
    pub(super) fn parse(text: &str, symbols: &Symbols) -> Result<Self> {
        Self::parse_with(text, symbols, &[])
    }

    /// The `names` are in lower case, and go before all else that a word may mean.
    pub(super) fn parse_with(text: &str, symbols: &Symbols, names: &[String]) -> Result<Self> {
        let text = text.to_lowercase();
        let tokens: Vec<&str> = tokens(&text).take(MOST_TOKENS + 1).collect();
        ensure!(tokens.len() <= MOST_TOKENS, "an expression may have up to {MOST_TOKENS} parts");
        let mut parser = Parser { rest: &tokens, symbols, names };
        let expression = parser.above(0)?;
        match parser.rest.first() {
            Some(token) => bail!("an operator is missing before `{}`", shortened(token)),
            None => Ok(expression),
        }
    }

    pub(super) fn value(&self, scope: &Scope<'_>) -> i64 {
        self.value_with(scope, &|_| 0)
    }

    pub(super) fn value_with(&self, scope: &Scope<'_>, named: &dyn Fn(usize) -> i64) -> i64 {
        let value = |inner: &Self| inner.value_with(scope, named);
        match self {
            Self::Named(index) => named(*index),
            Self::Call(index, arguments) => {
                FUNCTIONS[*index].2(&arguments.iter().map(value).collect::<Vec<_>>())
            }
            Self::Number(number) => *number,
            Self::Variable(index) => VARIABLES[*index].1(scope),
            Self::Flag(bit) => (scope.registers.status() >> bit & 1).into(),
            Self::Memory { area, address, is_word } => {
                let address = value(address) as u16;
                let byte = |at| i64::from(scope.view.peek_in(*area, at));
                byte(address) | if *is_word { byte(address.wrapping_add(1)) << 8 } else { 0 }
            }
            Self::Binary(index, sides) => OPERATORS[*index].2(value(&sides[0]), value(&sides[1])),
        }
    }

    pub(super) fn holds(&self, scope: &Scope<'_>) -> bool {
        self.value(scope) != 0
    }

    /// One of two numbers is worked out at once.
    fn binary(index: usize, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Number(a), Self::Number(b)) => Self::Number(OPERATORS[index].2(*a, *b)),
            _ => Self::Binary(index, Box::new([left, right])),
        }
    }
}

fn operator(token: &str) -> Option<usize> {
    OPERATORS.iter().position(|(spellings, ..)| spellings.contains(&token))
}

pub(super) fn area(name: &str) -> Result<Area> {
    Area::named(name.trim()).with_context(|| {
        let names = Area::NAMED.map(|(name, _)| name).join(", ");
        format!(
            "`{}` is not a bank. There are {names}, and aux1 to aux7F with RamWorks",
            shortened(name)
        )
    })
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let in_word = |c: char| c.is_alphanumeric() || "_$.@".contains(c);
        let joins_scopes = |at: usize| text[at..].starts_with("::") || text[..=at].ends_with("::");
        let ends_word = |&(at, c): &(usize, char)| !(in_word(c) || c == ':' && joins_scopes(at));
        let length = match text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at) {
            0 if text.get(..2).and_then(operator).is_some() => 2,
            0 => text.chars().next()?.len_utf8(),
            word => word,
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

struct Parser<'a> {
    rest: &'a [&'a str],
    symbols: &'a Symbols,
    names: &'a [String],
}

impl Parser<'_> {
    /// As far as the operators rank above `rank`.
    fn above(&mut self, rank: u8) -> Result<Expression> {
        let mut left = self.operand()?;
        while let Some(index) = self.rest.first().and_then(|token| operator(token))
            && OPERATORS[index].1 > rank
        {
            self.rest = &self.rest[1..];
            left = Expression::binary(index, left, self.above(OPERATORS[index].1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression> {
        let token = *self.rest.split_off_first().context("a number or a name is missing")?;
        let with = |number, sign, operand| {
            let index = operator(sign).unwrap_or_default();
            Expression::binary(index, Expression::Number(number), operand)
        };
        Ok(match token {
            "-" => with(0, "-", self.operand()?),
            "~" => with(-1, "^", self.operand()?),
            "!" => with(0, "==", self.operand()?),
            "not" => with(0, "==", self.above(2)?),
            "(" => self.up_to(")")?,
            "[" => self.memory(false)?,
            "word" if self.takes("[") => self.memory(true)?,
            _ => match FUNCTIONS.iter().position(|(name, ..)| *name == token) {
                Some(index) if self.takes("(") => self.call(index)?,
                _ => self.word(token)?,
            },
        })
    }

    fn call(&mut self, index: usize) -> Result<Expression> {
        let count = FUNCTIONS[index].1;
        let arguments = (1..=count).map(|at| self.up_to(if at < count { "," } else { ")" }));
        Ok(Expression::Call(index, arguments.collect::<Result<_>>()?))
    }

    fn takes(&mut self, token: &str) -> bool {
        self.rest.first() == Some(&token) && self.rest.split_off_first().is_some()
    }

    fn up_to(&mut self, closing: &str) -> Result<Expression> {
        let inside = self.above(0)?;
        ensure!(self.takes(closing), "a `{closing}` is missing");
        Ok(inside)
    }

    fn memory(&mut self, is_word: bool) -> Result<Expression> {
        let mut bank = None;
        if let [name, ":", rest @ ..] = self.rest {
            (bank, self.rest) = (Some(area(name)?), rest);
        }
        Ok(Expression::Memory { area: bank, address: Box::new(self.up_to("]")?), is_word })
    }

    fn word(&self, word: &str) -> Result<Expression> {
        if let Some(index) = self.names.iter().rposition(|name| name == word) {
            return Ok(Expression::Named(index));
        }
        if let Some(index) = VARIABLES.iter().position(|(name, _)| *name == word) {
            return Ok(Expression::Variable(index));
        }
        if let Some((_, bit)) = FLAGS.iter().find(|(name, _)| *name == word) {
            return Ok(Expression::Flag(*bit));
        }
        let digits = word.strip_prefix('$').or(word.strip_prefix("0x")).unwrap_or(word);
        let number = i64::from_str_radix(digits, 16).ok();
        let number = number.or_else(|| word.strip_suffix('.')?.parse().ok());
        let name = word.strip_prefix('.').unwrap_or(word);
        let symbol = if number.is_some() { None } else { self.symbols.address(name)? };
        number.or(symbol.map(i64::from)).map(Expression::Number).with_context(|| {
            format!("`{}` is not a hex number, a register or a known symbol", shortened(word))
        })
    }
}
