//! The card of a game's keys and spells.

use std::fmt;

use serde::Deserialize;
use winesap_research::map::Atlas;
use winesap_research::table::Row;

use super::profile::plainly;

/// In a profile it has either its own rows, or a table and some of its columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardSection {
    pub title: String,
    /// The headings, if there are any.
    #[serde(default)]
    pub columns: Vec<String>,
    #[serde(default)]
    pub rows: Vec<Vec<String>>,
    table: Option<String>,
}

impl CardSection {
    /// There is none if its table is not on these disks.
    pub(super) fn filled_from(&self, atlas: &Atlas) -> Option<Self> {
        let Some(name) = &self.table else { return Some(self.clone()) };
        let table = atlas.table(&name.to_lowercase())?;
        let cells = |row: &Row| {
            let cell = |column: &String| match &*column.to_lowercase() {
                "number" => row.number.to_string(),
                column => plainly(atlas, table.cell(row.number, column)),
            };
            self.columns.iter().map(cell).collect()
        };
        Some(Self { rows: table.rows.iter().map(cells).collect(), ..self.clone() })
    }
}

impl fmt::Display for CardSection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        let rows = || [&self.columns].into_iter().chain(&self.rows).filter(|it| !it.is_empty());
        let count = rows().map(Vec::len).max().unwrap_or(0);
        let width = |at| rows().filter_map(|row| Some(row.get::<usize>(at)?.chars().count())).max();
        let widths: Vec<_> = (0..count).filter_map(width).collect();
        rows().try_for_each(|row| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}"));
            writeln!(f, "{}", cells.collect::<String>().trim_end())
        })
    }
}
