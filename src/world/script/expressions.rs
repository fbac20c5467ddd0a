//! Expressions, from the loosest operator to the tightest.

use anyhow::{Result, bail, ensure};

use super::opcodes::Op;
use super::tokens::Token;
use super::{Compiler, Kind};
use crate::town::{Class, Race};
use crate::world::maze::DIRECTIONS;
use crate::world::state::{NAMED, hero};

const DEEPEST: usize = 32;

/// The second opcode of some turns the result round.
const COMPARISONS: [(&str, &[Op]); 8] = [
    ("==", &[Op::Equal]),
    ("=", &[Op::Equal]),
    ("!=", &[Op::Equal, Op::Not]),
    ("<>", &[Op::Equal, Op::Not]),
    ("<", &[Op::Less]),
    (">", &[Op::Greater]),
    ("<=", &[Op::Greater, Op::Not]),
    (">=", &[Op::Less, Op::Not]),
];
const LEVELS: [&[(&str, &[Op])]; 3] = [
    &COMPARISONS,
    &[("+", &[Op::Add]), ("-", &[Op::Subtract])],
    &[("*", &[Op::Multiply]), ("/", &[Op::Divide]), ("%", &[Op::Remainder])],
];

fn constant(name: &str) -> Option<u16> {
    let lists: [&[&str]; 5] =
        [&["no", "yes"], &["false", "true"], &DIRECTIONS, Class::NAMES, Race::NAMES];
    lists.iter().find_map(|names| names.iter().position(|&it| it == name)).map(|it| it as u16)
}

impl Compiler<'_> {
    /// `or` and `and` leave their right side alone if the left decides.
    pub(super) fn expression(&mut self) -> Result<()> {
        self.conjunction()?;
        while self.tokens.take("or") {
            self.code.op(Op::Not);
            self.short_circuit(1, Self::conjunction)?;
        }
        Ok(())
    }

    fn conjunction(&mut self) -> Result<()> {
        self.negation()?;
        while self.tokens.take("and") {
            self.short_circuit(0, Self::negation)?;
        }
        Ok(())
    }

    /// Gives `decided` if the number on the stack is zero, and otherwise the right side.
    pub(super) fn short_circuit(
        &mut self,
        decided: u16,
        right: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let skip = self.code.jump(Op::JumpUnless);
        right(self)?;
        let end = self.code.jump(Op::Jump);
        self.code.land(skip);
        self.code.depth -= 1;
        self.code.push(decided);
        self.code.land(end);
        Ok(())
    }

    fn negation(&mut self) -> Result<()> {
        self.nesting += 1;
        ensure!(self.nesting <= DEEPEST, "this is nested too deeply. Work a part of it out first");
        if self.tokens.take("not") {
            self.negation()?;
            self.code.op(Op::Not);
        } else {
            self.operation(0)?;
        }
        self.nesting -= 1;
        Ok(())
    }

    fn operation(&mut self, level: usize) -> Result<()> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        self.operation(level + 1)?;
        while let Some((_, ops)) = operators.iter().find(|(sign, _)| self.tokens.take(sign)) {
            self.operation(level + 1)?;
            ops.iter().for_each(|&op| self.code.op(op));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<()> {
        match self.tokens.next()? {
            Token::Number(number) => self.code.push(number),
            Token::Dice(count, sides) => {
                self.code.push(count.into());
                self.code.with(sides.into(), Op::Roll);
            }
            Token::Sign("(") => {
                self.expression()?;
                self.tokens.expect(")")?;
            }
            Token::Sign("-") => bail!("there are no negative numbers. Subtract, or use -="),
            Token::Name(name) if self.tokens.take("(") => self.function(&name)?,
            Token::Name(name) => self.value_of(&name)?,
            other => bail!("a number belongs where {other} is"),
        }
        Ok(())
    }

    fn value_of(&mut self, name: &str) -> Result<()> {
        if name == "party-size" {
            self.code.op(Op::PartySize);
        } else if let Some(number) = self.constant(name) {
            self.code.push(number);
        } else {
            let (number, load, _) = self.storage(name, false)?;
            self.code.with(number, load);
        }
        Ok(())
    }

    fn is_built_in(name: &str) -> bool {
        hero::field(name).is_some() || NAMED.iter().any(|(other, _)| *other == name)
    }

    /// Places and items stand for their numbers.
    fn constant(&self, name: &str) -> Option<u16> {
        let mut named = [Kind::Place, Kind::Item].into_iter().filter(|_| !Self::is_built_in(name));
        constant(name).or_else(|| named.find_map(|kind| self.scope.find(kind, name)))
    }

    /// A variable's or a field's number, and the opcodes that load and store it.
    pub(super) fn storage(&mut self, name: &str, is_set: bool) -> Result<(u16, Op, Op)> {
        let refused =
            || format!("a script cannot set `{name}`. For a variable, choose another name");
        if let Some(offset) = hero::field(name) {
            ensure!(!is_set || offset >= hero::FIRST_SETTABLE, refused());
            return Ok((offset as u16, Op::LoadField, Op::StoreField));
        }
        let named = NAMED.iter().position(|(other, _)| *other == name);
        ensure!(
            !is_set
                || named
                    .map_or(name != "party-size" && self.constant(name).is_none(), |it| NAMED[it]
                        .1),
            refused()
        );
        let number =
            named.map_or_else(|| self.scope.variable(name, is_set, &self.at), |it| it as u16);
        Ok((number, Op::Load, Op::Store))
    }

    /// The name of a thing of this kind, or an expression that gives its number.
    pub(super) fn thing(&mut self, kind: Kind) -> Result<()> {
        match self.tokens.peek(0) {
            Some(Token::Name(name))
                if self.scope.find(kind, name).is_some() || !self.is_variable(name) =>
            {
                let number = self.scope.number_of(kind, &self.tokens.name()?)?;
                self.code.push(number);
                Ok(())
            }
            _ => self.expression(),
        }
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        Self::is_built_in(name) || self.scope.is_variable(name)
    }
}
