//! The formulas of Phantasie's towns, in Applesoft's 40-bit arithmetic, with no 6502 involved.
//!
//! [`Rules`] has a method for each formula. Its inputs are types that hold only the values that the
//! formula is defined for, so no formula can fail. `docs/town.md` gives the readings that were
//! chosen, and `winesap verify` compares these results with those of an emulated Apple.
//!
//! ```
//! use winesap::town::{Ability, Class, Generator, Level, PriceIndex, Rules};
//!
//! let rules = Rules::default();
//! let (index, level) = (PriceIndex::new(150)?, Level::new(3)?);
//! assert_eq!(rules.training_cost(index, level, Ability::new(18)?), 67);
//!
//! let mut generator = Generator::new(4558)?;
//! let constitution = Ability::new(18)?;
//! assert_eq!(rules.hit_points(&mut generator, Class::Wizard, Level::MIN, constitution, 0), 9);
//! # Ok::<(), winesap::town::OutOfRange>(())
//! ```

mod cases;
mod formula;
mod generator;
mod input;
mod rules;
mod tinfo;
mod tinfo_text;
mod values;

pub(crate) use cases::{Assignment, Case, Grid, Sweep};
pub(crate) use formula::{FORMULAS, Formula, Outcome};
pub use generator::Generator;
pub(crate) use input::Input;
pub use rules::Rules;
pub use tinfo::{Tinfo, TinfoError};
pub use values::{
    Abilities, Ability, Attribute, Class, Earnings, Experience, HealingPotion, Item, Level,
    MagicPotion, OutOfRange, PriceIndex, Race, Runes, Share, Skill, Spell,
};
