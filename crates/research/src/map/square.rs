//! A square of a map, and its walls.

use serde::{Deserialize, Serialize};

/// In the game's own numbers. `x` counts from the west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub x: usize,
    pub y: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wall {
    #[default]
    #[serde(rename = "open")]
    Open,
    #[serde(rename = "wall")]
    Solid,
    #[serde(rename = "door")]
    Door,
    #[serde(rename = "secret")]
    Secret,
}

/// Each square keeps its own four, so two neighbours may see different walls between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides([Wall; 4]);

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

impl Wall {
    /// The order of The Bard's Tale and Wizardry.
    pub(crate) const BY_NUMBER: [Self; 4] = [Self::Open, Self::Solid, Self::Door, Self::Secret];

    pub fn from_low_bits(bits: u8) -> Self {
        Self::BY_NUMBER[usize::from(bits & 3)]
    }

    pub(super) fn name(self) -> &'static str {
        ["open", "wall", "door", "secret door"][self as usize]
    }
}

impl Sides {
    pub(super) fn from_fn(wall: impl Fn(Side) -> Wall) -> Self {
        Self(Side::ALL.map(wall))
    }

    pub fn on(self, side: Side) -> Wall {
        self.0[side as usize]
    }
}
