//! Rows of results on standard output, written as they come.

use std::io::{self, Stdout};

use serde_json::{Map, Value};

use winesap_research::table::render::for_spreadsheet;

use super::json::JsonArray;

pub(super) enum Table {
    Csv(Box<csv::Writer<Stdout>>),
    Json { array: JsonArray, columns: Vec<String> },
}

pub(super) enum Cell {
    /// Or a message of ours in its place.
    Number(String),
    /// From a disk or a user. It stays text, whatever it looks like.
    Text(String),
}

impl Table {
    pub(super) fn begin(columns: Vec<String>, json: bool) -> io::Result<Self> {
        if json {
            return Ok(Self::Json { array: JsonArray::begin()?, columns });
        }
        let mut table = Self::Csv(csv::Writer::from_writer(io::stdout()).into());
        table.write(&columns)?;
        Ok(table)
    }

    pub(super) fn write(&mut self, cells: &[String]) -> io::Result<()> {
        match self {
            Self::Csv(out) => out.write_record(cells).map_err(|error| match error.kind() {
                csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
                _ => error.into(),
            }),
            Self::Json { array, columns } => {
                let values = cells.iter().map(|cell| json_value(cell));
                array.push(&columns.iter().cloned().zip(values).collect::<Map<_, _>>())
            }
        }
    }

    pub(super) fn write_cells(&mut self, cells: &[Cell]) -> io::Result<()> {
        let Self::Json { array, columns } = self else {
            return self.write(&cells.iter().map(Cell::for_csv).collect::<Vec<_>>());
        };
        let values = cells.iter().map(|cell| match cell {
            Cell::Number(number) => json_value(number),
            Cell::Text(text) => text.as_str().into(),
        });
        array.push(&columns.iter().cloned().zip(values).collect::<Map<_, _>>())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Csv(out) => out.flush(),
            Self::Json { array, .. } => array.flush(),
        }
    }

    pub(super) fn end(self) -> io::Result<()> {
        match self {
            Self::Csv(mut out) => out.flush(),
            Self::Json { array, .. } => array.end(),
        }
    }
}

impl Cell {
    fn for_csv(&self) -> String {
        match self {
            Self::Number(number) => number.clone(),
            Self::Text(text) => for_spreadsheet(text),
        }
    }
}

/// A number if the cell holds one, null if it is empty, and otherwise a string.
pub(super) fn json_value(cell: &str) -> Value {
    if cell.is_empty() {
        return Value::Null;
    }
    (cell.parse::<i64>().map(Value::from))
        .or_else(|_| cell.parse::<f64>().map(Value::from))
        .unwrap_or_else(|_| cell.into())
}
