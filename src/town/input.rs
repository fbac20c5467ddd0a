//! The formulas' inputs by name, as the command line and the sweeps see them.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::Generator;
use super::values::*;
use crate::source::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Seed,
    Index,
    Class,
    Race,
    Level,
    Item,
    HealingPotion,
    MagicPotion,
    Spell,
    Attribute,
    Skill,
    Experience,
    Strength,
    Intelligence,
    Dexterity,
    Constitution,
    Charisma,
    Luck,
    Value,
    Previous,
    Base,
    Maximum,
    Best,
    Earned,
    Share,
    Shares,
    Runes,
    Orb,
}

impl Input {
    pub(super) const COUNT: usize = Self::Orb as usize + 1;

    pub(crate) fn name(self) -> String {
        match self {
            Self::HealingPotion | Self::MagicPotion => "item".to_owned(),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    pub(crate) fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Seed => Generator::SEEDS,
            Self::Index => PriceIndex::RANGE,
            Self::Class => Class::RANGE,
            Self::Race => Race::RANGE,
            Self::Level => Level::RANGE,
            Self::Item => Item::RANGE,
            Self::HealingPotion => HealingPotion::RANGE,
            Self::MagicPotion => MagicPotion::RANGE,
            Self::Spell => Spell::RANGE,
            Self::Attribute => Attribute::RANGE,
            Self::Skill => Skill::RANGE,
            Self::Experience => Experience::RANGE,
            Self::Strength | Self::Intelligence | Self::Dexterity | Self::Constitution => {
                Ability::RANGE
            }
            Self::Charisma | Self::Luck | Self::Value => Ability::RANGE,
            Self::Previous | Self::Base | Self::Maximum | Self::Best => 0..=255,
            Self::Earned => Earnings::RANGE,
            Self::Share => Share::OWN,
            Self::Shares => 1..=Share::MOST,
            Self::Runes => Runes::RANGE,
            Self::Orb => 0..=1,
        }
    }

    /// The names of its values, from 0, if they have any.
    pub(crate) fn value_names(self) -> &'static [&'static str] {
        match self {
            Self::Class => Class::NAMES,
            Self::Race => Race::NAMES,
            Self::Attribute => Attribute::NAMES,
            Self::Orb => &["no", "yes"],
            _ => &[],
        }
    }

    /// The values that a sweep must not miss: every one that selects an entry of a table, and
    /// otherwise the ends and the places where a formula changes its course.
    pub(super) fn boundaries(self) -> Vec<i32> {
        let (low, high) = self.range().into_inner();
        match self {
            Self::Seed | Self::Index | Self::Experience => vec![low, high],
            Self::Strength | Self::Intelligence | Self::Dexterity | Self::Luck => vec![low, high],
            Self::Constitution => vec![low, high],
            // At 20 the base of a power is zero, and at 21 it is negative.
            Self::Charisma => vec![low, 20, high],
            Self::Previous => vec![low, 1, high],
            // The game's own run from 36 to 72.
            Self::Base => vec![low, 36, 72, high],
            Self::Maximum | Self::Earned => vec![low, low + 1, high - 1, high],
            _ => self.range().collect(),
        }
    }

    /// What is valid, for messages.
    pub(crate) fn described(self) -> String {
        let (low, high) = self.range().into_inner();
        match self.value_names() {
            _ if self == Self::Shares => format!("from share to {high}"),
            [] => format!("{low} to {high}"),
            names => format!("{low} to {high}, or {}", names.join(", ")),
        }
    }

    /// A number or a name.
    pub(super) fn value(self, text: &str) -> Result<i32> {
        let squeezed = |name: &str| folded(name).replace('-', "");
        let named = self.value_names().iter().position(|name| squeezed(name) == squeezed(text));
        let value = named.map(|number| number as i32).or(text.trim().parse().ok());
        value
            .filter(|value| self.range().contains(value))
            .with_context(|| format!("{} is {}, not \"{text}\"", self.name(), self.described()))
    }
}
