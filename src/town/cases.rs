//! Sets of inputs for a formula: those that a user asks for, and those of the cross-check.

use std::ops::{Index, RangeInclusive};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::{Formula, Input};
use crate::source::folded;

const MOST_CASES: u64 = 10_000_000;

/// A value for each input of a formula. The others are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Case([i32; Input::COUNT]);

impl Index<Input> for Case {
    type Output = i32;

    fn index(&self, input: Input) -> &i32 {
        &self.0[input as usize]
    }
}

impl Case {
    fn of(values: impl Iterator<Item = (Input, i32)>) -> Self {
        let mut case = Self([0; _]);
        values.for_each(|(input, value)| case.0[input as usize] = value);
        case
    }

    /// Nobody has more shares than the whole party.
    fn is_possible(&self) -> bool {
        self[Input::Share] <= self[Input::Shares]
    }

    /// As `winesap town` takes it.
    pub(crate) fn written(&self, formula: &Formula) -> String {
        let inputs = formula.inputs.iter().map(|&it| format!(" {}={}", it.name(), self[it]));
        formula.name.to_owned() + &inputs.collect::<String>()
    }
}

/// `NAME=VALUE` or `NAME=FROM..TO`, not yet matched with a formula.
#[derive(Clone)]
pub(crate) struct Assignment {
    name: String,
    values: String,
}

impl FromStr for Assignment {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, values) = text.split_once('=').context("write NAME=VALUE or NAME=FROM..TO")?;
        Ok(Self { name: folded(name), values: values.to_owned() })
    }
}

enum Axis {
    Range(RangeInclusive<i32>),
    List(Vec<i32>),
}

impl Axis {
    fn count(&self) -> u64 {
        match self {
            Self::Range(range) => u64::from(range.end().abs_diff(*range.start())) + 1,
            Self::List(values) => values.len() as u64,
        }
    }

    fn get(&self, index: u64) -> i32 {
        match self {
            Self::Range(range) => range.start() + index as i32,
            Self::List(values) => values[index as usize],
        }
    }
}

/// Every combination of some values of each input. The last input varies fastest.
pub(crate) struct Grid(Vec<(Input, Axis)>);

impl Grid {
    /// The inputs are in the order in which they were given.
    pub(crate) fn asked(formula: &Formula, assignments: &[Assignment]) -> Result<Self> {
        let mut axes: Vec<(Input, Axis)> = Vec::new();
        for Assignment { name, values } in assignments {
            let Some(&input) = formula.inputs.iter().find(|input| input.name() == *name) else {
                let names: Vec<String> = formula.inputs.iter().map(|input| input.name()).collect();
                bail!("{} has no input \"{name}\". It takes {}", formula.name, names.join(", "));
            };
            ensure!(axes.iter().all(|(other, _)| *other != input), "{name} is given twice");
            let (from, to) = values.split_once("..").unwrap_or((values, values));
            let range = input.value(from)?..=input.value(to)?;
            ensure!(!range.is_empty(), "a range goes upwards: write {name}={to}..{from}");
            axes.push((input, Axis::Range(range)));
        }
        let missing: Vec<String> = (formula.inputs.iter())
            .filter(|&input| axes.iter().all(|(other, _)| other != input))
            .map(|input| format!("{} ({})", input.name(), input.described()))
            .collect();
        ensure!(missing.is_empty(), "{} also needs {}", formula.name, missing.join("; "));

        let grid = Self(axes);
        ensure!(
            grid.size() <= MOST_CASES,
            "the ranges make more than {MOST_CASES} cases, which is the limit"
        );
        if grid.cases().next().is_none() {
            grid.at(0).share()?;
        }
        Ok(grid)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0.iter().map(|(input, _)| *input)
    }

    /// With the combinations that are not possible.
    fn size(&self) -> u64 {
        self.0.iter().fold(1, |size, (_, axis)| size.saturating_mul(axis.count()))
    }

    fn at(&self, mut index: u64) -> Case {
        Case::of(self.0.iter().rev().map(|(input, axis)| {
            let value = axis.get(index % axis.count());
            index /= axis.count();
            (*input, value)
        }))
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> + Send {
        (0..self.size()).map(|index| self.at(index)).filter(Case::is_possible)
    }
}

/// How thoroughly the cross-check goes through each formula.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// A formula with fewer combinations of inputs than this is given them all.
    pub(crate) whole_below: u64,
    /// The others get their boundaries, and this many at random.
    pub(crate) sample: usize,
    pub(crate) seed: u64,
}

impl Sweep {
    pub(crate) const FULL: Self = Self { whole_below: 1_000_000, sample: 100_000, seed: 1 };
    pub(crate) const QUICK: Self = Self { whole_below: 5_000, sample: 500, seed: 1 };

    fn grid(formula: &Formula, axis: impl Fn(Input) -> Axis) -> Grid {
        Grid(formula.inputs.iter().map(|&input| (input, axis(input))).collect())
    }

    pub(crate) fn covers_all(self, formula: &Formula) -> bool {
        Self::grid(formula, |input| Axis::Range(input.range())).size() < self.whole_below
    }

    pub(crate) fn cases(self, formula: &'static Formula) -> impl Iterator<Item = Case> + Send {
        let all = self.covers_all(formula);
        let grid = Self::grid(formula, |input| match all {
            true => Axis::Range(input.range()),
            false => Axis::List(input.boundaries()),
        });
        let mut random = fastrand::Rng::with_seed(self.seed << 8 | u64::from(formula.number()));
        let sample = std::iter::repeat_with(move || {
            Case::of(formula.inputs.iter().map(|&input| (input, random.i32(input.range()))))
        });
        let sample = sample.filter(Case::is_possible).take(if all { 0 } else { self.sample });
        (0..grid.size()).map(move |index| grid.at(index)).filter(Case::is_possible).chain(sample)
    }
}
