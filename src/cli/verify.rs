//! `winesap verify`

use std::time::Instant;

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};
use winesap_games::phantasie::town::{Comparison, CrossCheck, Emulated, Reply, Report};
use winesap_host::{AllCores, console};
use winesap_town::{Formula, Game, Sweep};

use super::both_sides::{SidesArgs, how_to_compare, mismatch, value_of};
use super::output::hex;
use super::rows::json_value;
use super::{BadUsage, json};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Check only these formulas
    #[arg(value_name = "FORMULA")]
    formulas: Vec<String>,
    /// Check fewer cases, in a few seconds. They still reach every entry of the tables
    #[arg(long)]
    quick: bool,
    /// The number of random cases for a formula that is not checked in full [default: 100000, or 500 with
    /// --quick; on a real disk 2000, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    sample: Option<u32>,
    /// The seed for the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sides: SidesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (started, sides) = (Instant::now(), args.sides.open()?);
    let formulas = args.formulas(sides.native.game())?;
    let check = sides.cross_check()?;
    let (formulas, left_out): (Vec<_>, Vec<_>) =
        formulas.into_iter().partition(|it| check.can_compare(it));
    if let (Some(formula), false) = (left_out.first(), args.formulas.is_empty()) {
        bail!("the disk has no {} to compare with: {}", formula.name, how_to_compare(&check));
    }
    let sweep = args.sweep(&check);
    let count = formulas.iter().map(|formula| sweep.cases(formula).count() as u64).sum();
    let progress = ProgressBar::new(count)
        .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} cases, {elapsed}, {msg}")?);
    // A reader that has gone must not hide a mismatch from the status.
    let show =
        |text: String| progress.suspend(|| if args.json { Ok(()) } else { console::print(&text) });

    show(row("formula", "inputs", ["cases", "mismatches", "f64 wrong"]))?;
    let (mut results, mut differing, mut totals) = (Vec::new(), Vec::new(), [0; 3]);
    for formula in formulas {
        progress.set_message(formula.name);
        let report = check.run(&AllCores, formula, sweep.cases(formula), |done| {
            progress.inc(done.len() as u64);
            Ok(())
        })?;
        let coverage = match (report.abandoned, sweep.covers_all(formula)) {
            (true, _) => "abandoned",
            (_, true) => "all",
            (_, false) => "sampled",
        };
        let counts = [report.cases, report.mismatches, report.double_differs];
        totals = std::array::from_fn(|at| totals[at] + counts[at]);
        show(row(formula.name, coverage, counts))?;
        for example in &report.examples {
            show(format!("    {}\n", mismatch(formula, example)))?;
        }
        differing.extend((report.mismatches > 0).then_some(formula.name));
        results.push(described(formula, coverage, &report));
    }
    show(row("total", "", totals))?;
    progress.finish_and_clear();

    let [cases, mismatches, double] = totals;
    let left_out: Vec<&str> = left_out.iter().map(|formula| formula.name).collect();
    if args.json {
        json::print(&json!({
            "game": sweep.game.key(),
            "cases": cases,
            "mismatches": mismatches,
            "f64_wrong": double,
            "formulas": results,
            "left_out": left_out,
        }))?;
    }
    if !left_out.is_empty() {
        let (names, how) = (left_out.join(", "), how_to_compare(&check));
        console::say(&format!("to check {names} too, {how}"));
    }
    ensure!(
        mismatches == 0,
        "the two sides differ in {mismatches} of {cases} cases, of {}",
        differing.join(", ")
    );
    let seconds = started.elapsed().as_secs_f64();
    console::say(&format!("the two sides agree in all {cases} cases ({seconds:.1} s)"));
    Ok(())
}

impl Args {
    fn formulas(&self, game: Game) -> Result<Vec<&'static Formula>> {
        if self.formulas.is_empty() {
            return Ok(Formula::all_of(game).collect());
        }
        let named = self.formulas.iter().map(|name| Formula::of(game, name)).collect::<Result<_>>();
        named.map_err(|error| anyhow!(BadUsage(error.to_string())))
    }

    fn sweep(&self, check: &CrossCheck) -> Sweep {
        let usual = match (&check.emulated, self.quick) {
            (Emulated::Built(_), false) => Sweep::FULL,
            (Emulated::Built(_), true) => Sweep::QUICK,
            (Emulated::Real(_), false) => Sweep::REAL_FULL,
            (Emulated::Real(_), true) => Sweep::REAL_QUICK,
        };
        let sample = self.sample.map_or(usual.sample, |count| count as usize);
        Sweep { game: check.native.game(), sample, seed: self.seed.into(), ..usual }
    }
}

fn row(name: &str, coverage: &str, [cases, mismatches, double]: [impl ToString; 3]) -> String {
    let [cases, mismatches, double] = [cases, mismatches, double].map(|it| it.to_string());
    format!("{name:18} {coverage:9} {cases:>9} {mismatches:>11} {double:>10}\n")
}

fn described(formula: &Formula, coverage: &str, report: &Report) -> Value {
    let side = |reply: &Reply| match reply {
        Reply::Number(outcome, stored) => json!({
            "value": json_value(&value_of(reply)),
            "bytes": format!("{stored:?}"),
            "generator": outcome.generator.map(|state| hex(&state, "")),
        }),
        _ => json!({ "error": value_of(reply) }),
    };
    let example = |it: &Comparison| {
        let inputs = formula.inputs.iter().map(|&input| (input.name(), it.case[input].into()));
        let inputs: Map<String, Value> = inputs.collect();
        json!({ "inputs": inputs, "native": side(&it.native), "emulated": side(&it.emulated) })
    };
    json!({
        "name": formula.name,
        "inputs": coverage,
        "cases": report.cases,
        "mismatches": report.mismatches,
        "f64_wrong": report.double_differs,
        "examples": report.examples.iter().map(example).collect::<Vec<_>>(),
    })
}
