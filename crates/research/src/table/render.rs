//! Tables as CSV and JSON.

use serde_json::{Value, json};
use winesap_plaintext::harmless;

use super::{Cell, Table};
use crate::link::Link;
use crate::map::Atlas;
use crate::map::json::Link as StoredLink;

/// Of the JSON.
const VERSION: u32 = 1;

/// A heading, and a line for each row, with its number first and its place last.
pub fn as_csv(atlas: &Atlas, table: &Table) -> String {
    let headings = table.columns.iter().map(|column| for_spreadsheet(&column.heading()));
    let mut lines: Vec<Vec<String>> =
        vec![["number".to_owned()].into_iter().chain(headings).chain(["at".to_owned()]).collect()];
    for row in &table.rows {
        let cells = (0..table.columns.len()).map(|column| match row.cell(column) {
            number @ (Cell::Number(_) | Cell::Fraction(_)) => in_words(atlas, number),
            other => for_spreadsheet(&in_words(atlas, other)),
        });
        let place = for_spreadsheet(&row.at.to_string());
        lines.push([row.number.to_string()].into_iter().chain(cells).chain([place]).collect());
    }
    csv_of(&lines)
}

/// A line to stand above a table, where several share a file.
pub fn csv_title(atlas: &Atlas, table: &Table) -> String {
    csv_of(&[vec![for_spreadsheet(&atlas.title), for_spreadsheet(&table.name)]])
}

fn csv_of(lines: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = lines.iter().try_for_each(|line| writer.write_record(line));
    written.expect("the lines are of one length, and writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Text must neither command a terminal nor be a spreadsheet's formula.
pub fn for_spreadsheet(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, harmless(text))
}

/// On one line.
pub fn in_words(atlas: &Atlas, cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Number(number) => number.to_string(),
        Cell::Fraction(number) => number.to_string(),
        Cell::Flag(is_set) => if *is_set { "yes" } else { "no" }.to_owned(),
        Cell::Text(text) => text.replace('\n', " "),
        // Without the x, a spreadsheet would take 1E10 for a number and $10 for money.
        Cell::Raw(bytes) => bytes.iter().fold("0x".to_owned(), |hex, it| format!("{hex}{it:02X}")),
        Cell::Link(link @ Link::Row { table, number }) => match atlas.name_of(table, *number) {
            Some(name) => format!("{name} ({number})"),
            None => atlas.label(link),
        },
        Cell::Link(link) => atlas.label(link),
        Cell::List(items) => {
            items.iter().map(|item| in_words(atlas, item)).collect::<Vec<_>>().join("; ")
        }
        Cell::Gap(why) => format!("[{why}]"),
    }
}

/// One game's tables.
pub fn as_json(atlas: &Atlas, tables: &[&Table]) -> Value {
    let table = |table: &&Table| {
        let columns = table.columns.iter().map(|it| json!({ "name": it.name, "unit": it.unit }));
        let rows = table.rows.iter().map(|row| {
            let cells = table.columns.iter().enumerate();
            let cells = cells.map(|(at, column)| (column.name.clone(), value(atlas, row.cell(at))));
            json!({ "number": row.number, "cells": Value::from_iter(cells), "at": row.at })
        });
        json!({
            "name": table.name, "about": table.about,
            "columns": Value::from_iter(columns), "rows": Value::from_iter(rows),
        })
    };
    json!({
        "version": VERSION, "game": atlas.game, "title": atlas.title, "gaps": atlas.gaps,
        "tables": Value::from_iter(tables.iter().map(table)),
    })
}

fn value(atlas: &Atlas, cell: &Cell) -> Value {
    match cell {
        Cell::Empty => Value::Null,
        Cell::Number(number) => json!(number),
        Cell::Fraction(number) => json!(number),
        Cell::Flag(is_set) => json!(is_set),
        Cell::Text(text) => json!(text),
        Cell::Raw(bytes) => json!({ "raw": bytes }),
        Cell::Link(link) => json!(StoredLink::of(atlas, link)),
        Cell::List(items) => items.iter().map(|item| value(atlas, item)).collect(),
        Cell::Gap(why) => json!({ "gap": why }),
    }
}
