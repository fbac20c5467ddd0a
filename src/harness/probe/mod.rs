//! Probes: a part of a game's own code, run many times with chosen inputs. `docs/probes.md` has the
//! format of their files.

mod encoding;
mod expected;
mod experiment;
mod expression;
mod file;
mod keys;
mod lines;
mod place;
mod routine;
mod start;
mod sweep;
mod table;

pub(crate) use expected::{Expected, Verdict};
pub(crate) use experiment::{Experiment, Failure, Prepared};
pub(crate) use file::{Entries, Probe, RunTable};
pub(crate) use lines::Lines;
pub(crate) use place::Value;
pub(crate) use start::{Loading, Origin};
pub(crate) use sweep::{Assignment, Cases, Row};
