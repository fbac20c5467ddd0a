//! `winesap probe`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use winesap_applesoft::Arithmetic;
use winesap_disk::media::container::medium_of;
use winesap_files::{Access, Opener, read_limited};
use winesap_host::{AllCores, Desktop, Launch, Session, console};
use winesap_machine::Slots;
use winesap_plaintext::{TypedFile, counted};
use winesap_research::source::{Contents, Source};
use winesap_session::probe::{
    Assignment, Cases, Expected, Origin, Prepared, Probe, Row, Start, Value, Verdict,
};

use super::BadUsage;
use super::output::hex;
use super::rows::{Cell, Table};
use super::setup::MachineArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The probe: where to start, where the inputs go, what to run and where the results are
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    /// An input's value, or a range of whole numbers. Every combination is a case
    #[arg(value_name = "NAME=VALUE|FROM..TO")]
    assignments: Vec<Assignment>,
    /// Use this disk in place of the probe's first. It is never written to
    #[arg(long, value_name = "IMAGE")]
    disk: Option<PathBuf>,
    /// Compare with your own version, and show the first mismatches. With several results, repeat
    /// it as NAME=EXPRESSION
    #[arg(long, value_name = "EXPRESSION|FILE.csv", allow_hyphen_values = true)]
    against: Vec<String>,
    /// Evaluate the --against expression in 64-bit floats instead of Applesoft's arithmetic
    #[arg(long, requires = "against")]
    f64: bool,
    /// How many mismatches to show
    #[arg(long, value_name = "N", default_value_t = 10, requires = "against")]
    show: u64,
    /// Write JSON instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let in_file = || args.file.display().to_string();
    let mut probe =
        Probe::parse(&args.file, &read_limited(&args.file).with_context(in_file)?, &read_limited)?;
    args.choose_disk(&mut probe.start.origin)?;
    let (cases, expected) = args.cases(&probe)?;

    let start = |notes: &mut _| {
        let session = args.session(&probe.start, notes)?;
        probe.start.reach(session, notes)
    };
    let prepared = console::with_notes(start).and_then(|start| probe.experiment.prepare(start));
    // An error of a script that stands in the probe names the file already.
    let prepared = prepared.map_err(|error| match error.to_string().starts_with(&in_file()) {
        true => error,
        false => error.context(in_file()),
    })?;
    let report = Report { probe: &prepared, cases: &cases, args };
    match &expected {
        Some(expected) => report.mismatches(expected)?,
        None => report.all_rows()?,
    }
    if let Some(checksum) = prepared.missing_checksum() {
        console::say(&format!(
            "to refuse other versions of the game, add this under [run]: checksum = \"{checksum:08X}\""
        ));
    }
    Ok(())
}

impl Args {
    /// No disk's file is written to.
    fn session(&self, start: &Start, notes: &mut Vec<String>) -> Result<Session> {
        let desktop = Desktop::new(Access::Scratch, None);
        let launch = Launch { desktop, ..Launch::default() };
        let (machine, bundled) =
            (|slots| self.machine.build(slots), winesap_world_disk::bundled_disk);
        let machine = match &start.origin {
            Origin::State(path) => return launch.resume(path),
            Origin::Booted(paths) if paths.is_empty() => {
                machine(Slots::booting(medium_of(&bundled())))?
            }
            Origin::Booted(images) => {
                let launch = Launch { images, script: Some(start.script()), ..launch };
                return launch.boot(machine(Slots::default())?);
            }
            Origin::Loaded(paths, loading) => {
                let mut disks = Vec::new();
                for path in paths {
                    disks.extend(Source::disks(&Opener::default().open(path, notes)?, path)?);
                }
                if paths.is_empty() {
                    disks = Contents::of_built("long-frost.po", &bundled())?.disks;
                }
                loading.apply(&disks, machine(Slots::default())?)?
            }
        };
        Ok(Session::new(machine, launch.desktop))
    }

    fn choose_disk(&self, origin: &mut Origin) -> Result<()> {
        let Some(disk) = &self.disk else { return Ok(()) };
        let (Origin::Booted(disks) | Origin::Loaded(disks, _)) = origin else {
            bail!(BadUsage("this probe starts from a state, which holds its own disks".to_owned()));
        };
        disks.splice(..disks.len().min(1), [disk.clone()]);
        Ok(())
    }

    fn cases(&self, probe: &Probe) -> Result<(Cases, Option<Expected>)> {
        let bad_usage = |error: anyhow::Error| anyhow!(BadUsage(format!("{error:#}")));
        let assigned = probe.assigned(&self.assignments).map_err(bad_usage)?;
        let expected = match &self.against[..] {
            [] => None,
            [name] if names_table(name) => {
                let bytes = read_limited(Path::new(name)).with_context(|| name.clone())?;
                let (cases, expected) =
                    Expected::table(&TypedFile::new(name, &bytes), probe, &assigned)?;
                return Ok((cases, Some(expected)));
            }
            texts => {
                let arithmetic = if self.f64 { Arithmetic::Double } else { Arithmetic::Applesoft };
                let expected = Expected::expressions(texts, &probe.experiment, arithmetic);
                Some(expected.context("--against").map_err(bad_usage)?)
            }
        };
        Ok((Cases::every(probe, &assigned).map_err(bad_usage)?, expected))
    }
}

/// No expression has such an ending, or begins with a slash.
fn names_table(text: &str) -> bool {
    let lower = text.to_lowercase();
    [".csv", ".tsv", ".txt"].iter().any(|it| lower.ends_with(it)) || text.starts_with('/')
}

struct Report<'a> {
    probe: &'a Prepared,
    cases: &'a Cases,
    args: &'a Args,
}

impl Report<'_> {
    fn all_rows(&self) -> Result<()> {
        self.write(Vec::new(), |row| Some(cells(row)))
    }

    fn mismatches(&self, expected: &Expected) -> Result<()> {
        let names: Vec<_> = self.probe.experiment.result_names().collect();
        let compared = expected.results();
        let column = |&at: &usize| match names.len() {
            1 => "expected".to_owned(),
            _ => format!("expected-{}", names[at]),
        };
        let (mut mismatches, mut hidden) = (0, None);
        let written = self.write(compared.iter().map(column).collect(), |row| {
            let verdicts = expected.judge(row);
            let (&result, wrong) = compared.iter().zip(&verdicts).find(|(_, it)| !it.agrees)?;
            mismatches += 1;
            if mismatches == 1 {
                hidden = hidden_difference(&row.results()[result], wrong);
            }
            let expected = verdicts.iter().map(|verdict| cell(&verdict.expected));
            (mismatches <= self.args.show).then(|| cells(row).into_iter().chain(expected).collect())
        });
        // A reader that has gone must not hide a mismatch from the status.
        if mismatches == 0 || written.as_ref().is_err_and(|it| !console::reader_has_gone(it)) {
            written?;
        }
        let cases = counted(self.cases.count() as usize, "case");
        ensure!(
            mismatches == 0,
            "your version differs in {mismatches} of {cases}{}",
            hidden.unwrap_or_default()
        );
        console::say(&format!("your version agrees in all {cases}"));
        Ok(())
    }

    /// The table is closed even after a failure, so that the rows before it can be read.
    fn write(
        &self,
        more_columns: Vec<String>,
        mut shown: impl FnMut(&Row) -> Option<Vec<Cell>>,
    ) -> Result<()> {
        let experiment = &self.probe.experiment;
        let columns = experiment.input_names().iter().chain(experiment.result_names()).cloned();
        let mut table = Table::begin(columns.chain(more_columns).collect(), self.args.json)?;
        table.flush()?;
        let progress = ProgressBar::new(self.cases.count())
            .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} cases, {elapsed}")?);
        let ran = self.cases.run(&AllCores, self.probe, |rows| {
            progress.inc(rows.len() as u64);
            progress.suspend(|| {
                rows.iter().filter_map(&mut shown).try_for_each(|row| table.write_cells(&row))?;
                Ok(table.flush()?)
            })
        });
        progress.finish_and_clear();
        let closed = table.end();
        ran.with_context(|| self.args.file.display().to_string())?;
        Ok(closed?)
    }
}

fn cell(value: &Value) -> Cell {
    match value {
        Value::Number(number) => Cell::Number(number.to_string()),
        Value::Text(text) => Cell::Text(text.clone()),
    }
}

fn cells(row: &Row) -> Vec<Cell> {
    let inputs = row.inputs.iter().map(|number| Cell::Number(number.to_string()));
    inputs.chain(row.results().iter().map(cell)).collect()
}

/// Two numbers may differ in bits that nine digits do not show.
fn hidden_difference(found: &Value, verdict: &Verdict) -> Option<String> {
    let (Value::Number(found), Value::Number(expected)) = (found, &verdict.expected) else {
        return None;
    };
    let [game, yours] = [found, expected].map(|it| hex(&it.float.to_bytes(), ""));
    (found.to_string() == expected.to_string()).then(|| {
        format!(
            ". The first differs only in its last bits: the game has {game}, and you have {yours}"
        )
    })
}
