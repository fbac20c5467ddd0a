//! The same cases on both sides, on all cores.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use rayon::prelude::*;

use super::{Reply, RulesModule};
use crate::town::{Case, Formula, Rules};

/// The cases that are worked out before any is handed on.
const BATCH: usize = 2048;
const EXAMPLES: usize = 3;

pub(crate) struct CrossCheck {
    native: Rules,
    double: Rules,
    emulated: RulesModule,
}

pub(crate) struct Comparison {
    pub(crate) case: Case,
    pub(crate) native: Reply,
    pub(crate) emulated: Reply,
    double_differs: bool,
}

impl Comparison {
    pub(crate) fn differs(&self) -> bool {
        self.native != self.emulated
    }
}

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) cases: u64,
    pub(crate) mismatches: u64,
    /// The cases in which `f64` gives another result than the native side.
    pub(crate) double_differs: u64,
    /// The first mismatches.
    pub(crate) examples: Vec<Comparison>,
    /// The Apple gave no answer to a case, so the rest were not tried.
    pub(crate) abandoned: bool,
}

impl CrossCheck {
    pub(crate) fn new(native: Rules, emulated: RulesModule) -> Self {
        Self { double: native.in_f64(), native, emulated }
    }

    /// Hands the comparisons to `take` in order, a batch at a time.
    pub(crate) fn run(
        &self,
        formula: &Formula,
        mut cases: impl Iterator<Item = Case>,
        mut take: impl FnMut(&[Comparison]) -> Result<()>,
    ) -> Result<Report> {
        let mut report = Report::default();
        while !report.abandoned {
            let batch: Vec<Case> = cases.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            let comparisons = self.compare_all(formula, &batch)?;
            take(&comparisons)?;
            comparisons.into_iter().for_each(|comparison| report.count(comparison));
        }
        Ok(report)
    }

    /// Waiting out an endless formula is slow, so after one such case the others are left.
    fn compare_all(&self, formula: &Formula, cases: &[Case]) -> Result<Vec<Comparison>> {
        let is_endless = AtomicBool::new(false);
        let compare = |module: &mut RulesModule, case: &Case| {
            (!is_endless.load(Ordering::Relaxed)).then(|| {
                let comparison = self.compare(module, formula, case)?;
                is_endless.fetch_or(comparison.emulated == Reply::None, Ordering::Relaxed);
                Ok(comparison)
            })
        };
        cases.par_iter().map_init(|| self.emulated.clone(), compare).flatten().collect()
    }

    fn compare(
        &self,
        module: &mut RulesModule,
        formula: &Formula,
        case: &Case,
    ) -> Result<Comparison> {
        let native = formula.evaluate(&self.native, case)?;
        let emulated = module.ask(formula, case);
        if !matches!(emulated, Reply::Number(..)) {
            *module = self.emulated.clone();
        }
        let double_differs = formula.evaluate(&self.double, case)? != native;
        Ok(Comparison { case: *case, native: native.into(), emulated, double_differs })
    }
}

impl Report {
    fn count(&mut self, comparison: Comparison) {
        self.cases += 1;
        self.double_differs += u64::from(comparison.double_differs);
        self.abandoned |= comparison.emulated == Reply::None;
        if comparison.differs() {
            self.mismatches += 1;
            if self.examples.len() < EXAMPLES {
                self.examples.push(comparison);
            }
        }
    }
}
