//! Where in the Apple a probe puts an input or finds a result.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use winesap_applesoft::{Float, Seed, Working};
use winesap_machine::{Area, Machine};

use super::encoding::Encoding;
use super::expression::{Expression, Names, Operand};
use crate::basic::Number;
use crate::basic::addresses::RNDSEED;
use crate::basic::interpreter::{fetch, store, word};
use crate::basic::variables::{Kind, Variable};
use crate::expression::{FLAGS, area};
use crate::words::shortened;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Number),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A machine during one case.
pub(super) struct Scene<'a> {
    pub(super) machine: Machine,
    pub(super) inputs: &'a [Number],
    /// What has gone through `COUT`, with a line feed for each Return.
    pub(super) printed: String,
}

impl Scene<'_> {
    pub(super) fn seed(&self) -> Seed {
        Seed(Float::from_bytes(fetch(&self.machine, RNDSEED)))
    }

    /// Of an address or a subscript, which may depend on the inputs.
    fn whole(&self, expression: &Expression) -> Result<i64> {
        let input = |operand: &Operand| match operand {
            Operand::Named(at) => self.inputs.get(*at).copied().context("only inputs count here"),
            Operand::Basic(_) => bail!("only inputs count here"),
        };
        let number = expression.evaluate(input, self.seed())?;
        number.as_whole().with_context(|| format!("{number} is not a whole number"))
    }

    fn subscripts(&self, subscripts: &[Expression]) -> Result<Vec<i64>> {
        subscripts.iter().map(|subscript| self.whole(subscript)).collect()
    }

    /// As for `PEEK`, an address may be given as a negative number.
    fn address(&self, address: &Expression, encoding: Encoding) -> Result<u16> {
        let address = self.whole(address)?;
        let fits = (-0xFFFF..=0x1_0000 - encoding.size() as i64).contains(&address);
        ensure!(fits, "{address} is outside the Apple's memory");
        Ok(address as u16)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Place {
    Variable(Variable, Vec<Expression>),
    Memory {
        area: Option<Area>,
        address: Expression,
        encoding: Encoding,
    },
    Register(Register),
    /// By its bit in the status byte.
    Flag(u8),
    /// Applesoft's generator. Giving it `N` is like `RND(-N)`.
    Rnd,
    /// All the text, or its Nth number.
    Printed(Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Register {
    A,
    X,
    Y,
}

impl Place {
    /// `None` if the text does not begin as a place does.
    pub(super) fn parse(text: &str, inputs: Names<'_>) -> Result<Option<Self>> {
        let (text, lower) = (text.trim(), text.trim().to_ascii_lowercase());
        if let Some(name) = lower.strip_prefix("cpu.") {
            return Self::in_processor(name).map(Some);
        }
        if let Some(count) = lower.strip_prefix("printed").map(str::trim) {
            let nth = count.parse().ok().filter(|&nth| nth > 0);
            return Ok((nth.is_some() || count.is_empty()).then_some(Self::Printed(nth)));
        }
        if lower == "rnd" {
            return Ok(Some(Self::Rnd));
        }
        let (bank, rest) = text.split_once(':').unzip();
        match Self::in_memory(bank, rest.unwrap_or(text).trim(), inputs)? {
            None if bank.is_none() => Self::variable(text, inputs),
            place => Ok(place),
        }
    }

    /// The text must be one.
    pub(super) fn named(text: &str, inputs: Names<'_>) -> Result<Self> {
        Self::parse(text, inputs)?.with_context(|| {
            format!(
                "`{}` is not a place. Write a BASIC variable such as HP or A%(3), an address such as $300 or PEEK(768), or a register such as cpu.a",
                shortened(text)
            )
        })
    }

    fn in_processor(name: &str) -> Result<Self> {
        Ok(match (name, FLAGS.iter().find(|(flag, _)| *flag == name)) {
            ("a", _) => Self::Register(Register::A),
            ("x", _) => Self::Register(Register::X),
            ("y", _) => Self::Register(Register::Y),
            (_, Some(&(_, bit))) => Self::Flag(bit),
            _ => bail!(
                "the processor has no `{}`. It has a, x, y, {}",
                shortened(name),
                FLAGS.map(|(flag, _)| flag).join(", ")
            ),
        })
    }

    fn in_memory(bank: Option<&str>, text: &str, inputs: Names<'_>) -> Result<Option<Self>> {
        let typed = text.rsplit_once(char::is_whitespace);
        let typed = typed.and_then(|(rest, name)| Some((rest.trim(), Encoding::named(name)?)));
        let (text, encoding) = typed.unwrap_or((text, Encoding::BYTE));
        let address = match text.split_at_checked(4) {
            Some((peek, rest)) if peek.eq_ignore_ascii_case("peek") => {
                let inside = rest.trim().strip_prefix('(').and_then(|it| it.strip_suffix(')'));
                inside
                    .filter(|it| is_balanced(it))
                    .context("to use memory in an expression, name it under [places]")?
            }
            _ if text.starts_with('$') || text.starts_with("0x") => text,
            _ => return Ok(None),
        };
        let address = Expression::parse(address, inputs).map_err(|error| {
            error.context(format!("an address may be followed by one of {}", Encoding::NAMES))
        })?;
        Ok(Some(Self::Memory { area: bank.map(area).transpose()?, address, encoding }))
    }

    fn variable(text: &str, inputs: Names<'_>) -> Result<Option<Self>> {
        let (head, subscripts) = text.strip_suffix(')').and_then(|it| it.split_once('(')).unzip();
        let Some(variable) = Variable::named(head.unwrap_or(text).trim()) else { return Ok(None) };
        let subscripts = subscripts.into_iter().flat_map(|list| list.split(','));
        let subscripts =
            subscripts.map(|it| Expression::parse(it, inputs)).collect::<Result<_>>()?;
        Ok(Some(Self::Variable(variable, subscripts)))
    }

    pub(super) fn takes_numbers(&self) -> bool {
        !matches!(
            self,
            Self::Printed(_)
                | Self::Variable(Variable { kind: Kind::Text, .. }, _)
                | Self::Memory { area: Some(Area::Rom), .. }
        )
    }

    pub(super) fn is_in_basic(&self) -> bool {
        matches!(self, Self::Variable(..))
    }

    pub(super) fn write(&self, value: Number, scene: &mut Scene<'_>) -> Result<()> {
        match self {
            Self::Variable(variable, subscripts) => {
                let bytes = Encoding::of_variable(variable.kind).bytes(value)?;
                let subscripts = scene.subscripts(subscripts)?;
                let address = variable.find_or_make(&subscripts, &mut scene.machine)?;
                store(&mut scene.machine, address, &bytes);
            }
            Self::Memory { area, address, encoding } => {
                let addresses = scene.address(address, *encoding)?..=u16::MAX;
                for (address, byte) in addresses.zip(encoding.bytes(value)?) {
                    match area {
                        Some(area) => scene.machine.poke_in(*area, address, byte),
                        None => scene.machine.poke(address, byte),
                    }
                }
            }
            Self::Register(register) => {
                let registers = &mut scene.machine.registers;
                *match register {
                    Register::A => &mut registers.a,
                    Register::X => &mut registers.x,
                    Register::Y => &mut registers.y,
                } = Encoding::BYTE.bytes(value)?[0];
            }
            Self::Flag(bit) => {
                let Some(on @ (0 | 1)) = value.as_whole() else {
                    bail!("a flag is 0 or 1, not {value}")
                };
                let registers = &mut scene.machine.registers;
                registers.set_status(registers.status() & !(1 << bit) | (on as u8) << bit);
            }
            Self::Rnd => {
                ensure!(value.double > 0.0, "a seed is above 0, not {value}");
                let mut seed = scene.seed();
                seed.rnd(-Working::from(value.float))?;
                store(&mut scene.machine, RNDSEED, &seed.0.to_bytes());
            }
            Self::Printed(_) => bail!("nothing can be put into the printed text"),
        }
        Ok(())
    }

    pub(super) fn read(&self, scene: &Scene<'_>) -> Result<Value> {
        let (machine, registers) = (&scene.machine, scene.machine.registers);
        let from = |area, address: u16, encoding: Encoding| {
            let addresses = (address..=u16::MAX).take(encoding.size());
            encoding.number(addresses.map(|at| machine.view().peek_in(area, at)).collect())
        };
        let byte = |byte: u8| Number::whole(byte.into());
        Ok(Value::Number(match self {
            Self::Variable(variable, subscripts) => {
                let address = variable.find(&scene.subscripts(subscripts)?, machine)?;
                let address = address.with_context(|| {
                    format!("the program has no variable {variable}. If it sets that only in some cases, give it a value under `set`. Otherwise this may be another version of the game")
                })?;
                if variable.kind == Kind::Text {
                    let letters = word(machine, address.wrapping_add(1))..=u16::MAX;
                    let letters = letters.take(machine.peek(address).into());
                    let text = letters.map(|at| char::from(machine.peek(at) & 0x7F));
                    return Ok(Value::Text(text.collect()));
                }
                from(None, address, Encoding::of_variable(variable.kind))?
            }
            Self::Memory { area, address, encoding } => {
                from(*area, scene.address(address, *encoding)?, *encoding)?
            }
            Self::Register(Register::A) => byte(registers.a),
            Self::Register(Register::X) => byte(registers.x),
            Self::Register(Register::Y) => byte(registers.y),
            Self::Flag(bit) => byte(registers.status() >> bit & 1),
            Self::Rnd => scene.seed().0.into(),
            Self::Printed(None) => {
                let words: Vec<&str> = scene.printed.split_whitespace().collect();
                return Ok(Value::Text(words.join(" ")));
            }
            Self::Printed(Some(nth)) => numbers_in(&scene.printed)
                .nth(nth - 1)
                .with_context(|| format!("the code printed fewer than {nth} numbers"))?,
        }))
    }
}

/// Unlike what is between the outer parentheses of `PEEK(1)+(2)`.
fn is_balanced(text: &str) -> bool {
    let step = |depth: usize, c| (depth + usize::from(c == '(')).checked_sub(usize::from(c == ')'));
    text.chars().try_fold(0, step) == Some(0)
}

/// A minus sign counts only directly before its number, and not as part of a dashed line.
fn numbers_in(text: &str) -> impl Iterator<Item = Number> {
    let words = text.split(|c: char| !c.is_ascii_digit() && !"-+.E".contains(c));
    words.filter_map(|word| {
        let word = word.trim_start_matches('E').trim_end_matches(['-', '+', '.', 'E']);
        word.parse().or_else(|_| word.trim_start_matches(['-', '+', '.', 'E']).parse()).ok()
    })
}
