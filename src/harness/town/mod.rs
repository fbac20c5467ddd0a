//! The town formulas on the emulated Apple, and their comparison with the native ones.

mod cross_check;
mod real_game;
mod reply;
mod rules_module;

pub(crate) use cross_check::{Comparison, CrossCheck, Emulated, Report};
pub(crate) use real_game::{Probes, RealGame};
pub(crate) use reply::Reply;
pub(crate) use rules_module::RulesModule;
