//! What ties a game's maps, text, tables and pictures together.

use crate::map::{Square, Target};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    Row {
        table: String,
        number: usize,
    },
    Map(Target),
    /// With a `frame`, only that one of a sheet.
    Picture {
        id: String,
        frame: Option<usize>,
    },
}

impl Link {
    pub fn row(table: &str, number: impl Into<usize>) -> Self {
        Self::Row { table: table.to_owned(), number: number.into() }
    }

    pub fn map(id: impl ToString, square: Option<Square>) -> Self {
        Self::Map(Target { map: id.to_string(), square })
    }

    /// What it leads to: a table's name, `maps` or `pictures`.
    pub(crate) fn kind(&self) -> &str {
        match self {
            Self::Row { table, .. } => table,
            Self::Map(_) => "maps",
            Self::Picture { .. } => "pictures",
        }
    }

    pub fn picture(id: impl ToString) -> Self {
        Self::Picture { id: id.to_string(), frame: None }
    }

    pub fn frame(sheet: &str, frame: impl Into<usize>) -> Self {
        Self::Picture { id: sheet.to_owned(), frame: Some(frame.into()) }
    }
}
