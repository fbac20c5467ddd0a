//! `winesap town`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use winesap_files::{Kind, Output};
use winesap_games::phantasie::town::{Comparison, Emulated};
use winesap_host::{AllCores, console};
use winesap_town::{Assignment, Case, Formula, Game, Grid, Input};

use super::both_sides::{SidesArgs, how_to_compare, mismatch, value_of};
use super::rows::Table;
use super::{BadUsage, json};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The formula's name, such as spell-cost. Without it, all formulas are listed with their rules
    formula: Option<String>,
    /// Each input's value or range, as numbers or names. Every combination is a case
    #[arg(value_name = "NAME=VALUE|FROM..TO")]
    assignments: Vec<Assignment>,
    /// Write JSON instead of CSV or text
    #[arg(long)]
    json: bool,
    /// Save the tables: as text if the name ends in .toml, and otherwise as the 1,730-byte file
    #[arg(long, value_name = "FILE", conflicts_with = "formula")]
    save_tinfo: Option<PathBuf>,
    /// Let --save-tinfo overwrite an existing file
    #[arg(long, requires = "save_tinfo")]
    force: bool,
    #[command(flatten)]
    sides: SidesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    match (&args.formula, &args.save_tinfo) {
        (Some(name), _) => args.evaluate(name),
        (None, Some(path)) => args.save_tinfo(path),
        (None, None) => args.list(),
    }
}

impl Args {
    fn evaluate(&self, name: &str) -> Result<()> {
        let bad_usage = |error: anyhow::Error| anyhow!(BadUsage(format!("{error:#}")));
        let sides = self.sides.open()?;
        let game = sides.native.game();
        let formula = Formula::of(game, name).map_err(bad_usage)?;
        let grid = Grid::asked(game, formula, &self.assignments).map_err(bad_usage)?;
        let check = sides.cross_check()?;
        let is_real = matches!(check.emulated, Emulated::Real(_));
        let cases = || grid.cases().filter(|case| !is_real || case.can_be_played());
        let too_many = "in the real game, the other five members have at most 15 shares";
        ensure!(cases().next().is_some(), BadUsage(too_many.to_owned()));

        let columns =
            grid.inputs().map(Input::name).chain(["native", "emulated"].map(String::from));
        let mut table = Table::begin(columns.collect(), self.json)?;
        let cells = |case: &Case, sides: [String; 2]| -> Vec<String> {
            grid.inputs().map(|input| case[input].to_string()).chain(sides).collect()
        };
        if !check.can_compare(formula) {
            for case in cases() {
                let native = formula.evaluate(&check.native, &case)?.value.to_string();
                table.write(&cells(&case, [native, String::new()]))?;
            }
            table.end()?;
            console::say(&format!(
                "for the emulated side of this formula, {}",
                how_to_compare(&check)
            ));
            return Ok(());
        }
        let report = check.run(&AllCores, formula, cases(), |rows| {
            for Comparison { case, native, emulated, .. } in rows {
                table.write(&cells(case, [native, emulated].map(value_of)))?;
            }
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

    fn list(&self) -> Result<()> {
        let game = self.sides.open()?.native.game();
        if self.json {
            json::print(&Formula::all_of(game).map(|it| described(game, it)).collect::<Vec<_>>())
        } else {
            Ok(console::print(&listing(game))?)
        }
    }

    fn save_tinfo(&self, path: &Path) -> Result<()> {
        let rules = self.sides.open()?.native;
        let tinfo = rules.tinfo();
        let as_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let bytes = if as_text { tinfo.to_text().into_bytes() } else { tinfo.to_bytes() };
        Output::new(path, Kind::EDITABLE).forced(self.force).write(&bytes)
    }
}

fn described(game: Game, formula: &Formula) -> Value {
    let input = |input: &Input| {
        let (from, to) = input.range(game).into_inner();
        json!({ "name": input.name(), "from": from, "to": to, "names": input.value_names() })
    };
    let inputs: Vec<Value> = formula.inputs.iter().map(input).collect();
    json!({ "name": formula.name, "inputs": inputs, "rule": formula.rule })
}

fn listing(game: Game) -> String {
    const LETTERS: &str = "M is index/100, K class, L level, X experience, N the item or spell, V \
        value, and S, I, D, C and U are strength, intelligence, dexterity, charisma and luck. P and \
        T are entries of the tables.";
    let wrapped = |text: &str, indent: &str| {
        let options = textwrap::Options::new(100).initial_indent(indent).subsequent_indent("    ");
        textwrap::fill(text, options) + "\n"
    };
    let mut text = String::new();
    for formula in Formula::all_of(game) {
        let inputs = formula.inputs.iter().map(|input| {
            let (from, to) = input.range(game).into_inner();
            format!(" {}={from}..{to}", input.name())
        });
        text += &wrapped(&(formula.name.to_owned() + &inputs.collect::<String>()), "");
        text += &wrapped(formula.rule, "    ");
    }
    text += &format!("\n{}\n", textwrap::fill(LETTERS, 100));
    let is_used = |input: &Input| Formula::all_of(game).any(|it| it.inputs.contains(input));
    for input in [Input::Class, Input::Race, Input::Attribute, Input::SocialClass]
        .into_iter()
        .filter(is_used)
    {
        text += &wrapped(&format!("{} is {}.", input.name(), input.described(game)), "");
    }
    text
}
