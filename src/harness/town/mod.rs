//! The town formulas on the emulated Apple, and their comparison with the native ones.

mod cross_check;
mod rules_module;

pub(crate) use cross_check::{Comparison, CrossCheck, Report};
pub(crate) use rules_module::{Reply, RulesModule};
