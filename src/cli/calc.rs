//! `winesap calc`

use anyhow::{Context, Result, anyhow, bail, ensure};
use winesap_applesoft::{Float, Seed, Working};
use winesap_host::{AllCores, console};
use winesap_machine::Slots;
use winesap_session::basic::{Answer, Assignment, Calculator, Row, Stored, Sweep};

use super::BadUsage;
use super::rows::Table;
use super::setup::MachineArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A numeric expression in Applesoft, such as 'INT(9000/C/I*L/9)'
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Each variable's value, or a range of whole numbers. Every combination is a case
    #[arg(value_name = "NAME=VALUE|FROM..TO", value_parser = assignment)]
    assignments: Vec<Assignment>,
    /// Show only the cases that disagree, and exit with status 1 if there are any
    #[arg(long)]
    differences: bool,
    /// Write JSON instead of CSV
    #[arg(long)]
    json: bool,
    /// Begin each case as if with R=RND(-N)
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(i32).range(1..))]
    seed: i32,
    #[command(flatten)]
    machine: MachineArgs,
}

fn assignment(text: &str) -> Result<Assignment> {
    let hint = "write NAME=VALUE or NAME=FROM..TO, and put an expression with spaces in quotes";
    ensure!(text.contains('='), hint);
    text.parse()
}

/// What the cases came to.
#[derive(Default)]
struct Tally {
    rom_differs: u64,
    first_rom_difference: Option<String>,
    double_differs: u64,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut seed = Seed(Float::ZERO);
    seed.rnd(Working::from(-args.seed))?;
    let sweep = (args.expression.parse().context("the expression"))
        .and_then(|expression| Sweep::new(expression, &args.assignments, seed))
        .map_err(|error| anyhow!(BadUsage(format!("{error:#}"))))?;
    let calculator = Calculator::new(args.machine.build(Slots::default())?)?;

    let tally = match args.write_table(&sweep, &calculator) {
        Err(error) if console::reader_has_gone(&error) => return Ok(()),
        tally => tally?,
    };
    let cases = sweep.cases;
    if let Some(first) = tally.first_rom_difference {
        bail!(
            "the ROM and the native code differ in {} of {cases} cases. {first}",
            tally.rom_differs
        );
    }
    let count = tally.double_differs;
    ensure!(count == 0 || !args.differences, "f64 differs in {count} of {cases} cases");
    Ok(())
}

impl Args {
    fn write_table(&self, sweep: &Sweep, calculator: &Calculator) -> Result<Tally> {
        let names = self.assignments.iter().map(|assignment| assignment.name.to_string());
        let columns = names.chain(["native", "emulated", "f64"].map(String::from)).collect();
        let mut table = Table::begin(columns, self.json)?;
        let mut tally = Tally::default();
        sweep.run(&AllCores, calculator, |rows| {
            for row in rows {
                tally.count(&row);
                if !self.differences || row.rom_differs() || row.double_differs() {
                    table.write(&cells(row))?;
                }
            }
            Ok(table.flush()?)
        })?;
        table.end()?;
        Ok(tally)
    }
}

impl Tally {
    fn count(&mut self, row: &Row) {
        self.double_differs += u64::from(row.double_differs());
        if row.rom_differs() {
            self.rom_differs += 1;
            // Two numbers may differ in bits that PRINT does not show.
            let bytes = |answer: &Answer<Stored>| match answer {
                Ok(Stored { value, printed }) => format!("{printed} (bytes {value:?})"),
                Err(error) => error.to_string(),
            };
            self.first_rom_difference.get_or_insert_with(|| {
                format!(
                    "In the first, they give {} and {}",
                    bytes(&row.emulated),
                    bytes(&row.native)
                )
            });
        }
    }
}

fn cells(Row { inputs, native, emulated, double }: Row) -> Vec<String> {
    let input = |value: f64| format!("{value:?}").trim_end_matches(".0").to_uppercase();
    let results =
        [native.map(|stored| stored.printed), emulated.map(|stored| stored.printed), double];
    let results = results.map(|result| result.unwrap_or_else(|error| error.to_string()));
    inputs.into_iter().map(input).chain(results).collect()
}
