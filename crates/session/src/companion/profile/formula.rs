//! Reading a profile's values from the way in which they are written.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::Spanned;
use winesap_plaintext::TypedFile;

use super::value::{COUNTERS, Value};
use crate::Symbols;
use crate::basic::variables::Variable;
use crate::expression::{Expression, area};
use crate::screen_text::{COLUMNS, ROWS, Window};

/// Each name may use the one above it, so this bounds the depth of the stack.
const MOST_NAMES: usize = 64;
const DEEPEST: usize = 8;

pub(super) type Formula = Spanned<toml::Value>;
pub(super) type Extent = Option<Spanned<[usize; 2]>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Braces {
    when: Option<toml::Value>,
    each: Option<toml::Value>,
    value: Option<toml::Value>,
    text: Option<toml::Value>,
    length: Option<toml::Value>,
    bank: Option<String>,
    basic: Option<String>,
    #[serde(default)]
    indexes: Vec<toml::Value>,
    table: Option<String>,
    row: Option<toml::Value>,
    column: Option<toml::Value>,
    number: Option<toml::Value>,
    words: Option<Vec<String>>,
    say: Option<String>,
    #[serde(default)]
    with: Vec<toml::Value>,
}

/// Its errors point into the file.
pub(super) struct Formulas<'a> {
    pub(super) file: &'a TypedFile,
    names: Vec<String>,
}

impl<'a> Formulas<'a> {
    /// With the values of the profile's own names.
    pub(super) fn new(
        file: &'a TypedFile,
        names: BTreeMap<String, Formula>,
    ) -> Result<(Self, Vec<Value>)> {
        let mut formulas = Self { file, names: COUNTERS.map(str::to_owned).into() };
        let (mut names, mut values) = (Vec::from_iter(names), Vec::new());
        names.sort_by_key(|(_, formula)| formula.span().start);
        for (name, formula) in names {
            let name = name.replace('-', "_");
            let is_word = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            formulas.check(is_word, &formula, format!("`{name}` cannot be a name"))?;
            let has_room = values.len() < MOST_NAMES;
            formulas.check(has_room, &formula, format!("there can be {MOST_NAMES} names"))?;
            values.push(formulas.value(&formula)?);
            formulas.names.push(name);
        }
        Ok((formulas, values))
    }

    pub(super) fn check<T>(
        &self,
        holds: bool,
        at: &Spanned<T>,
        fault: impl AsRef<str>,
    ) -> Result<()> {
        if holds { Ok(()) } else { Err(self.file.error_at(at.span().start, fault.as_ref())) }
    }

    pub(super) fn value(&self, formula: &Formula) -> Result<Value> {
        let value = self.read(formula.get_ref(), 0);
        value.map_err(|error| self.file.error_at(formula.span().start, error))
    }

    pub(super) fn optional(&self, formula: &Option<Formula>) -> Result<Option<Value>> {
        formula.as_ref().map(|it| self.value(it)).transpose()
    }

    /// Here a string is words, and not an expression.
    pub(super) fn words(&self, formula: &Formula) -> Result<Value> {
        formula
            .get_ref()
            .as_str()
            .map_or_else(|| self.value(formula), |it| Ok(Value::Literal(it.to_owned())))
    }

    pub(super) fn window(&self, columns: &Extent, rows: &Extent) -> Result<Window> {
        let range = |extent: &Extent, count: usize| {
            let Some(extent) = extent else { return Ok(0..=count - 1) };
            let [first, last] = *extent.get_ref();
            let fault = format!("give the first and the last, from 0 to {}", count - 1);
            self.check(first <= last && last < count, extent, fault).map(|()| first..=last)
        };
        Ok(Window { columns: range(columns, COLUMNS)?, rows: range(rows, ROWS)? })
    }

    fn read(&self, written: &toml::Value, depth: usize) -> Result<Value> {
        ensure!(depth <= DEEPEST, "values can lie {DEEPEST} deep in each other");
        Ok(match written {
            toml::Value::Integer(number) => Value::Number(Expression::Number(*number)),
            toml::Value::Boolean(holds) => Value::Number(Expression::Number((*holds).into())),
            toml::Value::String(text) => {
                Value::Number(Expression::parse_with(text, &Symbols::default(), &self.names)?)
            }
            toml::Value::Array(values) => Value::List(self.read_all(values, depth)?),
            toml::Value::Table(table) => {
                let braces = table.clone().try_into();
                self.read_braces(&braces.map_err(|it| anyhow::anyhow!("{}", it.message()))?, depth)?
            }
            _ => bail!("give an expression in quotes, such as \"[$6822]\""),
        })
    }

    fn read_all(&self, values: &[toml::Value], depth: usize) -> Result<Vec<Value>> {
        values.iter().map(|it| self.read(it, depth + 1)).collect()
    }

    fn read_braces(&self, braces: &Braces, depth: usize) -> Result<Value> {
        let inner = |value: &toml::Value| self.read(value, depth + 1).map(Box::new);
        let needed = |value: &Option<toml::Value>, fault: &'static str| {
            inner(value.as_ref().context(fault)?)
        };
        let Braces { value, text, basic, table, words, say, .. } = braces;
        let mut value = match (value, text, basic, table, words, say) {
            (Some(value), None, None, None, None, None) => *inner(value)?,
            (None, Some(address), None, None, None, None) => Value::Text {
                bank: braces.bank.as_deref().map(|it| area(&it.to_lowercase())).transpose()?,
                address: inner(address)?,
                length: needed(&braces.length, "`text` needs a `length`")?,
            },
            (None, None, Some(name), None, None, None) => Value::Basic {
                variable: Variable::named(&name.to_uppercase())
                    .with_context(|| format!("{name:?} is not the name of a variable"))?,
                indexes: self.read_all(&braces.indexes, depth)?,
            },
            (None, None, None, Some(table), None, None) => Value::Cell {
                table: table.to_lowercase(),
                row: needed(&braces.row, "`table` needs a `row`")?,
                column: match &braces.column {
                    Some(toml::Value::String(name)) => Value::Literal(name.to_lowercase()).into(),
                    Some(value) => inner(value)?,
                    None => Value::Literal("name".to_owned()).into(),
                },
            },
            (None, None, None, None, Some(words), None) => Value::Word {
                number: needed(&braces.number, "`words` needs a `number`")?,
                words: words.clone(),
            },
            (None, None, None, None, None, Some(text)) => {
                let pieces: Vec<_> = text.split("{}").map(str::to_owned).collect();
                let is_even = pieces.len() == braces.with.len() + 1;
                ensure!(is_even, "`with` needs one value for each {{}} in `say`");
                Value::Say { pieces, with: self.read_all(&braces.with, depth)? }
            }
            _ => bail!("give one of `value`, `text`, `basic`, `table`, `words` and `say`"),
        };
        if let Some(condition) = &braces.when {
            value = Value::When { condition: inner(condition)?, value: value.into() };
        }
        if let Some(count) = &braces.each {
            value = Value::Each { count: inner(count)?, value: value.into() };
        }
        Ok(value)
    }
}
