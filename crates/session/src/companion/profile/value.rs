//! A profile's numbers and words, which are worked out from the machine and the game's tables.

use std::cell::Cell as Counter;

use winesap_applesoft::Float;
use winesap_machine::{Area, Machine};
use winesap_research::Link;
use winesap_research::map::{Atlas, Square};
use winesap_research::table::Cell;
use winesap_research::table::render::in_words;

use crate::basic::variables::{Kind, Variable};
use crate::expression::{Expression, Scope};

/// The names that every profile has, before its own.
pub(super) const COUNTERS: [&str; 4] = ["member", "slot", "column", "row"];
/// Names and repeats multiply, so a look at the game works out no more values than this.
const MOST_VALUES: u32 = 50_000;
const LONGEST_TEXT: usize = 255;

#[derive(Clone)]
pub(crate) enum Value {
    Number(Expression),
    Literal(String),
    List(Vec<Self>),
    When {
        condition: Box<Self>,
        value: Box<Self>,
    },
    Each {
        count: Box<Self>,
        value: Box<Self>,
    },
    Text {
        bank: Option<Area>,
        address: Box<Self>,
        length: Box<Self>,
    },
    Basic {
        variable: Variable,
        indexes: Vec<Self>,
    },
    Cell {
        table: String,
        row: Box<Self>,
        column: Box<Self>,
    },
    Word {
        number: Box<Self>,
        words: Vec<String>,
    },
    /// The `pieces` stand around the others.
    Say {
        pieces: Vec<String>,
        with: Vec<Self>,
    },
}

enum Datum {
    Number(i64),
    Words(String),
}

/// One look at a game.
pub(crate) struct Look<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) atlas: &'a Atlas,
    names: &'a [Value],
    /// In the order of [`COUNTERS`].
    counters: [Counter<i64>; 4],
    allowance: Counter<u32>,
}

impl<'a> Look<'a> {
    pub(super) fn new(machine: &'a Machine, atlas: &'a Atlas, names: &'a [Value]) -> Self {
        Self { machine, atlas, names, counters: Default::default(), allowance: MOST_VALUES.into() }
    }

    pub(crate) fn turn_to(&self, member: i64) {
        self.counters[0].set(member);
    }

    /// `slot` is its place among the squares in sight.
    pub(crate) fn turn_to_square(&self, slot: usize, Square { x, y }: Square) {
        self.counters[1..].iter().zip([slot, x, y]).for_each(|(it, value)| it.set(value as i64));
    }

    pub(crate) fn number(&self, value: &Value) -> Option<i64> {
        match value {
            Value::Number(expression) if !matches!(expression, Expression::Named(_)) => {
                self.spend().then(|| self.work_out(expression))
            }
            _ => self.data(value).into_iter().find_map(|datum| match datum {
                Datum::Number(number) => Some(number),
                Datum::Words(words) => words.parse().ok(),
            }),
        }
    }

    pub(crate) fn holds(&self, value: &Value) -> bool {
        self.number(value).is_some_and(|it| it != 0)
    }

    /// A condition that is left out holds.
    pub(crate) fn allows(&self, condition: &Option<Value>) -> bool {
        condition.as_ref().is_none_or(|it| self.holds(it))
    }

    pub(crate) fn words(&self, value: &Value) -> Vec<String> {
        let in_words = |datum| match datum {
            Datum::Number(number) => number.to_string(),
            Datum::Words(words) => words,
        };
        self.data(value).into_iter().map(in_words).collect()
    }

    pub(crate) fn phrase(&self, value: &Value) -> Option<String> {
        Some(self.words(value).join(", ")).filter(|it| !it.is_empty())
    }

    fn spend(&self) -> bool {
        self.allowance.replace(self.allowance.get().saturating_sub(1)) > 0
    }

    fn named(&self, index: usize) -> Option<&Value> {
        self.names.get(index.checked_sub(COUNTERS.len())?)
    }

    fn work_out(&self, expression: &Expression) -> i64 {
        let named = |index| match self.named(index) {
            Some(value) => self.number(value).unwrap_or(0),
            None => self.counters.get(index).map_or(0, Counter::get),
        };
        expression.value_with(&Scope::of(self.machine), &named)
    }

    fn data(&self, value: &Value) -> Vec<Datum> {
        if self.spend() { self.try_data(value).unwrap_or_default() } else { Vec::new() }
    }

    fn try_data(&self, value: &Value) -> Option<Vec<Datum>> {
        let index = |value| usize::try_from(self.number(value)?).ok();
        Some(match value {
            Value::Number(Expression::Named(name)) if self.named(*name).is_some() => {
                self.data(self.named(*name)?)
            }
            Value::Number(expression) => vec![Datum::Number(self.work_out(expression))],
            Value::Literal(text) => words(text)?,
            Value::List(values) => values.iter().flat_map(|it| self.data(it)).collect(),
            Value::When { condition, value } => self.holds(condition).then(|| self.data(value))?,
            Value::Each { count, value } => {
                let (slot, outer) = (&self.counters[1], self.counters[1].get());
                let slots = (0..self.number(count)?.min(256)).inspect(|&it| slot.set(it));
                let data = slots.flat_map(|_| self.data(value)).collect();
                slot.set(outer);
                data
            }
            Value::Text { bank, address, length } => {
                self.text(*bank, self.number(address)? as u16, index(length)?)?
            }
            Value::Basic { variable, indexes } => {
                let indexes: Option<Vec<_>> = indexes.iter().map(|it| self.number(it)).collect();
                self.variable(variable.find(&indexes?, self.machine).ok()??, variable.kind)?
            }
            Value::Cell { table, row, column } => {
                let cell = self.atlas.table(table)?.cell(index(row)?, &self.phrase(column)?);
                let datum = |cell: &Cell| match cell {
                    Cell::Number(number) => Datum::Number(*number),
                    Cell::Flag(is_set) => Datum::Number((*is_set).into()),
                    other => Datum::Words(plainly(self.atlas, other)),
                };
                cell.items()
                    .into_iter()
                    .filter(|it| !matches!(it, Cell::Gap(_)))
                    .map(datum)
                    .collect()
            }
            Value::Word { number, words: all } => words(all.get(index(number)?)?)?,
            Value::Say { pieces, with } => {
                let mut text = pieces.first()?.clone();
                for (value, piece) in with.iter().zip(&pieces[1..]) {
                    text.extend(
                        self.phrase(value)?.chars().take(LONGEST_TEXT).chain(piece.chars()),
                    );
                }
                words(&text)?
            }
        })
    }

    fn text(&self, bank: Option<Area>, start: u16, length: usize) -> Option<Vec<Datum>> {
        let bytes = (start..=u16::MAX).map(|at| self.machine.view().peek_in(bank, at) & 0x7F);
        let letters = bytes.take(length.min(LONGEST_TEXT)).map(char::from);
        words(&letters.take_while(|it| !it.is_control()).collect::<String>())
    }

    fn variable(&self, at: u16, kind: Kind) -> Option<Vec<Datum>> {
        let bytes = [0, 1, 2, 3, 4].map(|offset| self.machine.peek(at.wrapping_add(offset)));
        let number = match kind {
            Kind::Real => Float::from_bytes(bytes).to_f64().floor() as i64,
            Kind::Integer => i16::from_be_bytes([bytes[0], bytes[1]]).into(),
            Kind::Text => {
                return self.text(None, u16::from_le_bytes([bytes[1], bytes[2]]), bytes[0].into());
            }
        };
        Some(vec![Datum::Number(number)])
    }
}

fn words(text: &str) -> Option<Vec<Datum>> {
    Some(text.trim()).filter(|it| !it.is_empty()).map(|it| vec![Datum::Words(it.to_owned())])
}

/// As a player knows it, so a row is called by its name alone.
pub(crate) fn plainly(atlas: &Atlas, cell: &Cell) -> String {
    let item = |cell: &Cell| match cell {
        Cell::Link(link @ Link::Row { .. }) => atlas.label(link),
        other => in_words(atlas, other),
    };
    cell.items().into_iter().map(item).collect::<Vec<_>>().join(", ")
}
