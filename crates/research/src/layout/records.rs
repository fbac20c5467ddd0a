//! A layout's `[[table]]`: records of one size, or lists that lie side by side.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use toml::de::ValueDeserializer;
use winesap_disk::media::Numbering;
use winesap_plaintext::TypedFile;

use super::Find;
use super::column::Column;
use super::origin::Origin;
use crate::source::Data;
use crate::table::{Cell, Table};

const MOST_ROWS: usize = 4096;
const MOST_COLUMNS: usize = 256;
/// In all tables, where a table without a `count` has the most rows that it could have.
const MOST_BYTES: usize = 1 << 24;
const MOST_TABLES: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Records {
    pub(super) name: String,
    about: Option<Spanned<String>>,
    file: Option<String>,
    #[serde(default)]
    sector_order: Numbering,
    #[serde(default)]
    descending: bool,
    #[serde(default)]
    offset: u32,
    count: Option<u16>,
    stride: u16,
    /// The number of the first row.
    #[serde(default)]
    first: u16,
    /// Records do not cross the ends of blocks of this size.
    block: Option<u16>,
    /// A row is left out if this column is empty in it.
    skip_empty: Option<String>,
    columns: Vec<Spanned<Column>>,
}

/// Checks the tables, and completes what they take from elsewhere in the file.
pub(super) fn prepare(
    tables: &mut [Spanned<Records>],
    names: &BTreeMap<String, Vec<String>>,
    file: &TypedFile,
) -> Result<()> {
    let (mut known, mut bytes) = (HashSet::new(), 0);
    for table in tables {
        let (start, records) = (table.span().start, table.get_mut());
        // A sentence keeps its capitals.
        if let Some(about) = &mut records.about {
            let written = ValueDeserializer::parse(&file.text[about.span()]);
            *about.get_mut() = written.and_then(String::deserialize).unwrap_or_default();
        }
        let mut columns = HashSet::new();
        for column in &mut records.columns {
            let (start, column) = (column.span().start, column.get_mut());
            column.prepare(names).map_err(|error| file.error_at(start, error))?;
            if !columns.insert(column.name.clone()) {
                return Err(file.error_at(start, format!("two columns are named {}", column.name)));
            }
        }
        let row: usize = records.columns.iter().map(|it| it.get_ref().weight()).sum();
        bytes += records.count.map_or(256, usize::from) * (row + usize::from(records.stride));
        let fault = if !known.insert(records.name.clone()) {
            format!("two tables are named {}", records.name)
        } else if records.stride == 0 || records.block.is_some_and(|block| block < records.stride) {
            "stride is the size of a record: at least 1, and no more than a block".to_owned()
        } else if let Some(name) = records.skip_empty.as_ref().filter(|it| !columns.contains(*it)) {
            format!("skip_empty names {name}, which is not a column of this table")
        } else if records.count.is_some_and(|count| usize::from(count) > MOST_ROWS)
            || columns.len() > MOST_COLUMNS
        {
            format!("a table may have up to {MOST_ROWS} rows and {MOST_COLUMNS} columns")
        } else if known.len() > MOST_TABLES || bytes > MOST_BYTES {
            format!("a layout may have up to {MOST_TABLES} tables, which read up to 16 MiB in all")
        } else {
            continue;
        };
        return Err(file.error_at(start, fault));
    }
    Ok(())
}

impl Records {
    /// From the start of the table.
    fn start_of(&self, index: usize) -> usize {
        let stride = usize::from(self.stride);
        let block = self.block.map_or(stride, usize::from);
        index / (block / stride) * block + index % (block / stride) * stride
    }

    pub(super) fn read(&self, find: Find<'_>) -> Result<Table> {
        let origin = Origin::new(&self.file, self.sector_order, self.descending);
        let (data, offset) = (find(&origin)?, self.offset as usize);
        let fits = |&index: &usize| {
            offset + self.start_of(index) + usize::from(self.stride) <= data.bytes.len()
        };
        let count = self.count.map_or_else(|| (0..MOST_ROWS).take_while(fits).count(), usize::from);
        let numbers = usize::from(self.first)..usize::from(self.first) + count;

        let mut columns = Vec::new();
        for column in self.columns.iter().map(Spanned::get_ref) {
            let elsewhere =
                column.file.as_ref().map(|file| find(&origin.in_file(file))).transpose()?;
            let (data, offset) = elsewhere.as_ref().map_or((&data, offset), |other| (other, 0));
            let start = |index: usize| {
                offset + column.stride.map_or(self.start_of(index), |it| index * usize::from(it))
            };
            columns.push((column, column.cells(&data.bytes, numbers.clone(), &start)));
        }

        let about = self.about.as_ref().map_or("", |about| about.get_ref());
        let (mut table, unknown) = (Table::new(&self.name, about), self.unknown_bytes());
        let telling = columns.iter().position(|(it, _)| Some(&it.name) == self.skip_empty.as_ref());
        for (index, number) in numbers.enumerate() {
            if telling
                .is_some_and(|at| matches!(columns[at].1[index], Cell::Empty | Cell::Number(0)))
            {
                continue;
            }
            let start = offset + self.start_of(index);
            let mut row = table.add(number, data.locate(start));
            for (column, cells) in &mut columns {
                let cell = std::mem::replace(&mut cells[index], Cell::Empty);
                row.put(&column.name, column.unit.as_deref(), cell);
            }
            for &(at, size) in &unknown {
                row.set(&format!("raw at {at}"), raw(&data, start + at, size));
            }
        }
        Ok(table)
    }

    /// The stretches of a record that no column reads, each with its size.
    fn unknown_bytes(&self) -> Vec<(usize, usize)> {
        let mut is_read = vec![false; usize::from(self.stride)];
        for at in self.columns.iter().flat_map(|column| column.get_ref().bytes_of_record()) {
            is_read.get_mut(at).into_iter().for_each(|it| *it = true);
        }
        let mut at = 0;
        let runs = is_read.chunk_by(|a, b| a == b).filter_map(|run| {
            at += run.len();
            (!run[0]).then_some((at - run.len(), run.len()))
        });
        runs.collect()
    }
}

fn raw(data: &Data, at: usize, size: usize) -> Cell {
    data.bytes
        .get(at..at + size)
        .map_or_else(super::column::past_the_end, |it| Cell::Raw(it.to_vec()))
}
