//! What a layout says of a game's maps.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use winesap_disk::media::Numbering;

use super::Layout;
use super::origin::Origin;
use crate::map::Side;

const LONGEST_SIDE: usize = 512;
const MOST_LEVELS: usize = 1024;
/// Counted over all levels, once for the grid and once for each flag.
const MOST_SQUARES: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Order {
    #[default]
    Rows,
    Columns,
}

/// An array with a value for each square.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plane {
    #[serde(default)]
    pub(super) offset: u32,
    bits_per_square: Option<u8>,
    line_bytes: Option<u16>,
    #[serde(default)]
    pub(super) high_bits_first: bool,
    north: Option<Bits>,
    east: Option<Bits>,
    south: Option<Bits>,
    west: Option<Bits>,
    pub(super) tile: Option<Bits>,
    #[serde(default)]
    pub(super) flags: BTreeMap<String, Bits>,
    /// For a flag whose value is the number of a row: the table.
    #[serde(default)]
    pub(super) refers_to: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Levels {
    file: Option<String>,
    #[serde(default)]
    sector_order: Numbering,
    #[serde(default)]
    descending: bool,
    #[serde(default)]
    pub(super) offset: u32,
    pub(super) count: Option<u16>,
    pub(super) stride: Option<u32>,
}

/// Some bits of a square's value.
pub(super) type Bits = super::bits::Bits<8, 16>;

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct TileNumber(pub(super) u8);

impl TryFrom<String> for TileNumber {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let hex = text.strip_prefix("0x").or(text.strip_prefix('$'));
        let number = hex.map_or_else(|| text.parse(), |digits| u8::from_str_radix(digits, 16));
        number.map(Self).map_err(|_| "a tile's number goes from 0 to 255, or 0x00 to 0xFF")
    }
}

impl Levels {
    pub(super) fn origin(&self) -> Origin<'_> {
        Origin::new(&self.file, self.sector_order, self.descending)
    }
}

impl Plane {
    pub(super) fn bits(&self) -> usize {
        self.bits_per_square.map_or(8, usize::from)
    }

    pub(super) fn side(&self, side: Side) -> Option<Bits> {
        [self.north, self.east, self.south, self.west][side as usize]
    }

    fn fields(&self) -> impl Iterator<Item = Bits> {
        let named = Side::ALL.map(|side| self.side(side)).into_iter().chain([self.tile]);
        named.flatten().chain(self.flags.values().copied())
    }
}

impl Layout {
    pub(super) fn check_grids(&self) -> Result<()> {
        let sides = 1..=LONGEST_SIDE;
        ensure!(
            sides.contains(&self.width) && sides.contains(&self.height),
            "the width and the height go from 1 to {LONGEST_SIDE}"
        );
        for (number, plane) in (1..).zip(&self.plane) {
            let bits = plane.bits();
            ensure!(
                matches!(bits, 1 | 2 | 4 | 8 | 16),
                "plane {number}: bits_per_square is 1, 2, 4, 8 or 16"
            );
            ensure!(plane.fields().next().is_some(), "plane {number} names no side, tile or flag");
            if let Some(field) = plane.fields().find(|field| usize::from(field.high) >= bits) {
                bail!("plane {number}: there is no bit {} in a square of {bits} bits", field.high);
            }
            if let Some(name) = plane.refers_to.keys().find(|it| !plane.flags.contains_key(*it)) {
                bail!("plane {number}: refers_to names {name}, which is not one of its flags");
            }
            let least = self.packed_line(plane);
            ensure!(
                self.line_bytes(plane) >= least,
                "plane {number}: a line needs {least} bytes or more"
            );
        }
        ensure!(!self.plane.is_empty(), "there is no [[plane]]");
        let levels: usize =
            self.level.iter().map(|levels| levels.count.map_or(1, usize::from)).sum();
        let layers = 1 + self.plane.iter().map(|plane| plane.flags.len()).sum::<usize>();
        ensure!(levels <= MOST_LEVELS, "a layout may have up to {MOST_LEVELS} levels");
        ensure!(
            levels.max(1) * layers * self.width * self.height <= MOST_SQUARES,
            "the levels may have up to {MOST_SQUARES} squares in all, and each flag counts them again"
        );
        Ok(())
    }

    /// The squares in a line, and the lines.
    pub(super) fn lines(&self) -> (usize, usize) {
        if self.order == Order::Rows {
            (self.width, self.height)
        } else {
            (self.height, self.width)
        }
    }

    pub(super) fn packed_line(&self, plane: &Plane) -> usize {
        (self.lines().0 * plane.bits()).div_ceil(8)
    }

    pub(super) fn line_bytes(&self, plane: &Plane) -> usize {
        plane.line_bytes.map_or(self.packed_line(plane), usize::from)
    }
}
