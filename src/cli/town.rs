//! `winesap town`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use serde_json::{Value, json};

use super::both_sides::{SidesArgs, mismatch, value_of};
use super::table::Table;
use super::{BadUsage, json};
use crate::files::{Kind, Output};
use crate::frontend::console;
use crate::harness::town::Comparison;
use crate::town::{Assignment, FORMULAS, Formula, Grid, Input};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Its name, such as spell-cost. With none, all are listed with their rules
    formula: Option<String>,
    /// Each input's value or range, as numbers or names. Every combination is a case
    #[arg(value_name = "NAME=VALUE|FROM..TO")]
    assignments: Vec<Assignment>,
    /// Write JSON in place of CSV or text
    #[arg(long)]
    json: bool,
    /// Save the tables: as text if the name ends in .toml, and otherwise as the 1,730-byte file
    #[arg(long, value_name = "FILE", conflicts_with = "formula")]
    save_tinfo: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "save_tinfo")]
    force: bool,
    #[command(flatten)]
    sides: SidesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    match (&args.formula, &args.save_tinfo) {
        (Some(name), _) => args.evaluate(name),
        (None, Some(path)) => args.save_tinfo(path),
        (None, None) if args.json => json::print(&FORMULAS.each_ref().map(described)),
        (None, None) => Ok(console::print(&listing())?),
    }
}

impl Args {
    fn evaluate(&self, name: &str) -> Result<()> {
        let bad_usage = |error: anyhow::Error| anyhow!(BadUsage(format!("{error:#}")));
        let formula = Formula::named(name).map_err(bad_usage)?;
        let grid = Grid::asked(formula, &self.assignments).map_err(bad_usage)?;
        let check = self.sides.cross_check()?;

        let columns =
            grid.inputs().map(Input::name).chain(["native", "emulated"].map(String::from));
        let mut table = Table::begin(columns.collect(), self.json)?;
        let cells = |row: &Comparison| -> Vec<String> {
            let inputs = grid.inputs().map(|input| row.case[input].to_string());
            inputs.chain([&row.native, &row.emulated].map(value_of)).collect()
        };
        let report = check.run(formula, grid.cases(), |rows| {
            rows.iter().try_for_each(|row| table.write(&cells(row)))?;
            Ok(table.flush()?)
        })?;
        table.end()?;
        if let Some(first) = report.examples.first() {
            let (mismatches, cases) = (report.mismatches, report.cases);
            bail!(
                "{mismatches} of {cases} cases differ. The first is {}",
                mismatch(formula, first)
            );
        }
        Ok(())
    }

    fn save_tinfo(&self, path: &Path) -> Result<()> {
        let tinfo = self.sides.tinfo()?;
        let as_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let bytes = if as_text { tinfo.to_text().into_bytes() } else { tinfo.to_bytes() };
        Output::new(path, Kind::EDITABLE).forced(self.force).write(&bytes)
    }
}

fn described(formula: &Formula) -> Value {
    let input = |input: &Input| {
        let (from, to) = input.range().into_inner();
        json!({ "name": input.name(), "from": from, "to": to, "names": input.value_names() })
    };
    let inputs: Vec<Value> = formula.inputs.iter().map(input).collect();
    json!({ "name": formula.name, "inputs": inputs, "rule": formula.rule })
}

fn listing() -> String {
    const LETTERS: &str = "M is index/100, K class, L level, X experience, N the item or spell, V \
        value, and S, I, D, C and U are strength, intelligence, dexterity, charisma and luck. P and \
        T are entries of the tables.";
    let wrapped = |text: &str, indent: &str| {
        let options = textwrap::Options::new(100).initial_indent(indent).subsequent_indent("    ");
        textwrap::fill(text, options) + "\n"
    };
    let mut text = String::new();
    for formula in &FORMULAS {
        let inputs = formula.inputs.iter().map(|input| {
            format!(" {}={}..{}", input.name(), input.range().start(), input.range().end())
        });
        text += &wrapped(&(formula.name.to_owned() + &inputs.collect::<String>()), "");
        text += &wrapped(formula.rule, "    ");
    }
    text += &format!("\n{}\n", textwrap::fill(LETTERS, 100));
    for input in [Input::Class, Input::Race, Input::Attribute] {
        text += &wrapped(&format!("{} is {}.", input.name(), input.described()), "");
    }
    text
}
