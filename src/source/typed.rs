//! A text file that a person wrote, and errors that point into it.

use std::fmt::Display;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

pub(crate) struct TypedFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// The spelling that stands for all of a name's: lower case, with hyphens between its words.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

impl TypedFile {
    pub(crate) fn new(name: &str, bytes: &[u8]) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        // Old systems end a file with these.
        let text = text.trim_end_matches(['\0', '\x1A']).replace("\r\n", "\n").replace('\r', "\n");
        // Text that is copied from the web has no-break spaces.
        Self { name: name.to_owned(), text: text.replace('\u{A0}', " ") }
    }

    /// The line, from 1, on which an offset lies.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub(crate) fn error_on(&self, line: usize, cause: impl Display) -> anyhow::Error {
        anyhow!("{}, line {line}: {cause}", self.name)
    }

    pub(crate) fn error_at(&self, offset: usize, cause: impl Display) -> anyhow::Error {
        self.error_on(self.line_at(offset), cause)
    }

    /// Keys are [`folded`], but for those of one character, which are signs.
    pub(crate) fn toml<T: DeserializeOwned>(&self) -> Result<T> {
        let located = |error: toml::de::Error| {
            self.error_at(error.span().unwrap_or_default().start, error.message().trim())
        };
        let mut table = DeTable::parse(&self.text).map_err(located)?;
        self.fold_keys(table.get_mut())?;
        T::deserialize(Deserializer::from(table)).map_err(located)
    }

    fn fold_keys(&self, table: &mut DeTable<'_>) -> Result<()> {
        for (key, mut value) in std::mem::take(table) {
            self.fold_within(value.get_mut())?;
            let (span, key) = (key.span(), key.into_inner());
            let key = if key.chars().count() == 1 { key } else { folded(&key).into() };
            if table.insert(Spanned::new(span.clone(), key.clone()), value).is_some() {
                return Err(self.error_at(span.start, format!("`{key}` is given twice")));
            }
        }
        Ok(())
    }

    fn fold_within(&self, value: &mut DeValue<'_>) -> Result<()> {
        match value {
            DeValue::Table(table) => self.fold_keys(table),
            DeValue::Array(items) => {
                items.iter_mut().try_for_each(|it| self.fold_within(it.get_mut()))
            }
            _ => Ok(()),
        }
    }
}
