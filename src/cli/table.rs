//! Rows of results on standard output, written as they come.

use std::io::{self, Stdout};

use serde_json::{Map, Value};

use super::json::JsonArray;

pub(super) enum Table {
    Csv(Box<csv::Writer<Stdout>>),
    Json { array: JsonArray, columns: Vec<String> },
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

/// A number if the cell holds one, and otherwise a string.
pub(super) fn json_value(cell: &str) -> Value {
    (cell.parse::<i64>().map(Value::from))
        .or_else(|_| cell.parse::<f64>().map(Value::from))
        .unwrap_or_else(|_| cell.into())
}
