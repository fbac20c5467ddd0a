//! A table in the page.

use std::fmt::Write;

use super::super::svg::escaped;
use super::links::Links;
use super::mentions::Mentions;
use super::{Section, heading, paragraph};
use crate::link::Link;
use crate::table::render::in_words;
use crate::table::{Cell, Row, Table};

pub(super) fn section(links: &Links<'_>, mentions: &Mentions, table: &Table) -> Section {
    let link = |row: &Row| Link::row(&table.name, row.number);
    let is_mentioned = table.rows.iter().any(|row| mentions.has_any_of(&link(row)));
    let is_raw = |at: usize| {
        let mut items = table.rows.iter().flat_map(|row| row.cell(at).items());
        items.any(|it| matches!(it, Cell::Raw(_)))
    };
    // What is not understood comes last.
    let (raw, known): (Vec<usize>, Vec<usize>) =
        (0..table.columns.len()).partition(|&at| is_raw(at));
    let headings = |columns: &[usize]| -> String {
        columns.iter().map(|&at| column_heading(&table.columns[at].heading())).collect()
    };
    let found_in = if is_mentioned { column_heading("found in") } else { String::new() };
    let mut body = format!(
        r#"{}<table class="records"><thead><tr>{}{}{found_in}{}{}</tr></thead><tbody>"#,
        paragraph(&table.about),
        column_heading("number"),
        headings(&known),
        headings(&raw),
        column_heading("place in the data"),
    );
    for row in &table.rows {
        let cells = |columns: &[usize]| -> String {
            columns.iter().map(|&at| cell(links, row.cell(at))).collect()
        };
        let found_in = is_mentioned
            .then(|| format!(r#"<td class="long wide">{}</td>"#, mentions.html(links, &link(row))));
        let _ = writeln!(
            body,
            r#"<tr id="{}"><td class="number">{}</td>{}{}{}<td class="place">{}</td></tr>"#,
            links.address(&link(row)),
            row.number,
            cells(&known),
            found_in.unwrap_or_default(),
            cells(&raw),
            escaped(&row.at.to_string())
        );
    }
    body += "</tbody></table>";
    Section { anchor: links.anchor("table", &table.name), heading: heading(&table.name), body }
}

/// The button sorts by the column.
fn column_heading(name: &str) -> String {
    format!("<th><button>{}</button></th>", escaped(name))
}

fn cell(links: &Links<'_>, cell: &Cell) -> String {
    const LONGEST_LINE: usize = 32;
    let class = match cell {
        Cell::Number(_) | Cell::Fraction(_) => r#" class="number""#,
        Cell::Raw(_) => r#" class="raw""#,
        _ if in_words(links.atlas, cell).len() > LONGEST_LINE => r#" class="long""#,
        _ => "",
    };
    format!("<td{class}>{}</td>", value(links, cell))
}

fn value(links: &Links<'_>, cell: &Cell) -> String {
    match cell {
        Cell::Link(link) => links.showing(link),
        Cell::List(items) => items.iter().map(|it| value(links, it)).collect::<Vec<_>>().join(", "),
        Cell::Raw(bytes) => {
            bytes.iter().map(|it| format!("{it:02X}")).collect::<Vec<_>>().join(" ")
        }
        Cell::Gap(why) => format!(r#"<span class="gap">{}</span>"#, escaped(why)),
        other => escaped(&in_words(links.atlas, other)),
    }
}
