//! A file with a line for each instruction.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::listing::Moment;
use crate::cpu::Registers;
use crate::harness::capture::cannot_write;
use crate::harness::expression::{Expression, Scope};
use crate::harness::symbols::Symbols;
use crate::machine::View;

/// Some 400 MB, and 15 seconds of the machine's time.
const MOST_LINES: usize = 5_000_000;

#[derive(Default)]
pub(super) struct Trace {
    /// Only the instructions at which it holds are written.
    pub(super) condition: Option<Expression>,
    output: Option<Output>,
}

struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    lines: usize,
    error: Option<io::Error>,
}

impl Trace {
    pub(super) fn is_on(&self) -> bool {
        self.output.is_some()
    }

    pub(super) fn start(&mut self, path: &Path) -> Result<()> {
        let file = BufWriter::new(File::create(path).with_context(|| cannot_write(path))?);
        self.output = Some(Output { path: path.to_owned(), file, lines: 0, error: None });
        Ok(())
    }

    pub(super) fn add(&mut self, registers: Registers, view: View<'_>, symbols: &Symbols) {
        let scope = Scope { registers, view, access: (registers.pc, 0) };
        if let Some(output) = &mut self.output
            && output.lines < MOST_LINES
            && output.error.is_none()
            && self.condition.as_ref().is_none_or(|condition| condition.holds(&scope))
        {
            output.lines += 1;
            let line = Moment::of(registers, view).timed_line(symbols, view);
            output.error = writeln!(output.file, "{line}").err();
        }
    }

    /// A trace that is full ends, with a notice.
    pub(super) fn flush(&mut self) -> Result<Option<String>> {
        let Some(mut output) = self.output.take() else { return Ok(None) };
        let flushed = output.error.take().map_or_else(|| output.file.flush(), Err);
        flushed.with_context(|| cannot_write(&output.path))?;
        if output.lines < MOST_LINES {
            self.output = Some(output);
            return Ok(None);
        }
        let path = output.path.display();
        Ok(Some(format!(
            "{path}: the trace ends at its limit of {MOST_LINES} lines. `trace if` narrows it."
        )))
    }
}
