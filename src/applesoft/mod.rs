//! Applesoft BASIC's numbers, expressions and program text, with no 6502 involved.
//!
//! The arithmetic equals the Apple's in every bit. `docs/arithmetic.md` gives its rules.

mod arithmetic;
mod decimal;
mod double;
mod error;
mod evaluate;
mod exact;
mod expression;
mod float;
mod keywords;
mod listing;
mod name;
mod parser;
mod powers;
mod program;
mod random;
mod real;
mod series;
mod tokenizer;
mod trigonometry;

pub(crate) use decimal::Literal;
pub(crate) use double::nine_digits;
pub(crate) use error::BasicError;
pub(crate) use exact::{DIRECTIVE, exact_listing};
pub(crate) use expression::Expression;
pub(crate) use float::{Float, Working};
#[cfg(test)]
pub(crate) use keywords::keywords;
pub(crate) use keywords::token;
pub(crate) use listing::Listing;
pub(crate) use name::Name;
pub(crate) use program::Program;
pub(crate) use random::Seed;
pub(crate) use real::{Arithmetic, Real};
pub(crate) use tokenizer::tokenize;
