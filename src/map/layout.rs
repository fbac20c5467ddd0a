//! A researcher's description of where a game keeps a grid. `docs/layouts.md` gives the format.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::grid::{FirstRow, Grid, Side, Square, Wall};
use super::kind::Kind;
use super::model::{Atlas, Feature, Map, Shape};
use super::terrain::Terrain;
use crate::media::Numbering;
use crate::source::{Contents, Data, TrackOrder};

pub(super) const VERSION: u32 = 1;
const LONGEST_FILE: usize = 1 << 20;
const LONGEST_SIDE: usize = 512;
const MOST_LEVELS: usize = 1024;
/// Counted over all levels, once for the grid and once for each flag.
const MOST_SQUARES: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    #[serde(default, rename = "version")]
    _version: Option<Version>,
    width: usize,
    height: usize,
    #[serde(default)]
    first_row: FirstRow,
    #[serde(default)]
    order: Order,
    #[serde(default)]
    wraps: bool,
    wall_values: Option<Vec<Wall>>,
    plane: Vec<Plane>,
    #[serde(default)]
    tiles: BTreeMap<TileNumber, String>,
    #[serde(default)]
    level: Vec<Levels>,
}

#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Version;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    #[default]
    Rows,
    Columns,
}

/// An array with a value for each square.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plane {
    #[serde(default)]
    offset: u32,
    bits_per_square: Option<u8>,
    line_bytes: Option<u16>,
    #[serde(default)]
    high_bits_first: bool,
    north: Option<Bits>,
    east: Option<Bits>,
    south: Option<Bits>,
    west: Option<Bits>,
    tile: Option<Bits>,
    #[serde(default)]
    flags: BTreeMap<String, Bits>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Levels {
    file: Option<String>,
    #[serde(default)]
    sector_order: Numbering,
    #[serde(default)]
    descending: bool,
    #[serde(default)]
    offset: u32,
    count: Option<u16>,
    stride: Option<u32>,
}

/// Some bits of a square's value.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
struct Bits {
    low: u8,
    high: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct TileNumber(u8);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == VERSION)
            .then_some(Self)
            .ok_or(format!("this Winesap knows only version {VERSION}"))
    }
}

impl TryFrom<toml::Value> for Bits {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let text = value.as_str().map_or(value.to_string(), str::to_owned);
        let (a, b) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        match (a.trim().parse::<u8>(), b.trim().parse::<u8>()) {
            (Ok(a @ ..16), Ok(b @ ..16)) if a.abs_diff(b) < 8 => {
                Ok(Self { low: a.min(b), high: a.max(b) })
            }
            _ => Err("give a bit from 0 to 15, or up to eight of them such as \"2-3\""),
        }
    }
}

impl TryFrom<String> for TileNumber {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let hex = text.strip_prefix("0x").or(text.strip_prefix('$'));
        let number = hex.map_or_else(|| text.parse(), |digits| u8::from_str_radix(digits, 16));
        number.map(Self).map_err(|_| "a tile's number goes from 0 to 255, or 0x00 to 0xFF")
    }
}

impl Plane {
    fn bits(&self) -> usize {
        self.bits_per_square.map_or(8, usize::from)
    }

    fn side(&self, side: Side) -> Option<Bits> {
        [self.north, self.east, self.south, self.west][side as usize]
    }

    fn fields(&self) -> impl Iterator<Item = Bits> {
        let named = Side::ALL.map(|side| self.side(side)).into_iter().chain([self.tile]);
        named.flatten().chain(self.flags.values().copied())
    }
}

impl Layout {
    /// Letter case does not count. `name` is for messages.
    pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= LONGEST_FILE, "{name}: a layout file may have up to 1 MiB");
        let text = encoding_rs::UTF_8.decode(bytes).0.to_ascii_lowercase();
        let text = text.trim_end_matches(['\0', '\x1A']).replace("\r\n", "\n").replace('\r', "\n");
        let layout: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            anyhow!("{name}, line {}: {}", before.matches('\n').count() + 1, error.message())
        })?;
        layout.check().with_context(|| name.to_owned())?;
        Ok(layout)
    }

    fn check(&self) -> Result<()> {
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
    fn lines(&self) -> (usize, usize) {
        if self.order == Order::Rows {
            (self.width, self.height)
        } else {
            (self.height, self.width)
        }
    }

    fn packed_line(&self, plane: &Plane) -> usize {
        (self.lines().0 * plane.bits()).div_ceil(8)
    }

    fn line_bytes(&self, plane: &Plane) -> usize {
        plane.line_bytes.map_or(self.packed_line(plane), usize::from)
    }

    /// The bytes of a level, without any gap after the last line.
    fn size(&self) -> usize {
        let end = |plane: &Plane| {
            plane.offset as usize
                + (self.lines().1 - 1) * self.line_bytes(plane)
                + self.packed_line(plane)
        };
        self.plane.iter().map(end).max().unwrap_or(0)
    }

    /// The offset of a square's value, and some bits of it.
    fn read(&self, level: &[u8], plane: &Plane, bits: Bits, square: Square) -> (usize, u8) {
        let (line, place) =
            if self.order == Order::Rows { (square.y, square.x) } else { (square.x, square.y) };
        let bit = place * plane.bits();
        let at = plane.offset as usize + line * self.line_bytes(plane) + bit / 8;
        let value = match (plane.bits(), plane.high_bits_first) {
            (16, false) => u16::from_le_bytes([level[at], level[at + 1]]),
            (16, true) => u16::from_be_bytes([level[at], level[at + 1]]),
            (_, false) => u16::from(level[at]) >> (bit % 8),
            (size, true) => u16::from(level[at]) >> (8 - size - bit % 8),
        };
        (at, (value >> bits.low & ((2 << (bits.high - bits.low)) - 1)) as u8)
    }

    /// `title` names the game.
    pub(crate) fn decode(&self, contents: &Contents, title: &str) -> Result<Atlas> {
        let mut maps = Vec::new();
        let whole = [Levels::default()];
        for levels in if self.level.is_empty() { &whole[..] } else { &self.level } {
            let data = levels.data(contents)?;
            let stride = levels.stride.map_or(self.size(), |stride| stride as usize);
            for index in 0..levels.count.map_or(1, usize::from) {
                let start = levels.offset as usize + index * stride;
                ensure!(
                    start + self.size() <= data.bytes.len(),
                    "{}: level {} needs the {} bytes from ${start:X}, but the data ends at ${:X}",
                    data.locate(0).source,
                    maps.len(),
                    self.size(),
                    data.bytes.len()
                );
                maps.push(Map::new(
                    maps.len(),
                    "",
                    data.locate(start),
                    Shape::Grid(self.grid(&data, start)),
                ));
            }
        }
        Ok(Atlas { game: "layout".to_owned(), title: title.to_owned(), maps, ..Atlas::default() })
    }

    fn grid(&self, data: &Data, start: usize) -> Grid {
        let level = &data.bytes[start..];
        let field = |pick: &dyn Fn(&Plane) -> Option<Bits>| {
            let (plane, bits) = self.plane.iter().find_map(|plane| Some((plane, pick(plane)?)))?;
            Some(move |square| self.read(level, plane, bits, square).1)
        };
        let blank =
            Grid { wraps: self.wraps, ..Grid::new(self.width, self.height, self.first_row) };
        let mut grid = blank.clone();
        let sides = Side::ALL.map(|side| field(&|plane| plane.side(side)));
        if sides.iter().any(Option::is_some) {
            let values = self.wall_values.as_deref().unwrap_or(&Wall::BY_NUMBER);
            let stored =
                |square, side: Side| sides[side as usize].as_ref().map(|value| value(square));
            grid = grid.with_walls(self.wraps, |square, side| {
                // A game that keeps each wall once has it in one of the two neighbours.
                let value = stored(square, side)
                    .or_else(|| stored(blank.neighbour(square, side)?, side.opposite()));
                value.map_or(Wall::Open, |value| {
                    values.get(usize::from(value)).copied().unwrap_or(Wall::Solid)
                })
            });
        }
        if let Some(number) = field(&|plane| plane.tile) {
            grid = grid.with_tiles(number, |number| {
                let name = self
                    .tiles
                    .get(&TileNumber(number))
                    .cloned()
                    .unwrap_or(format!("tile {number}"));
                Terrain::named(&name).unwrap_or(Terrain::numbered(number)).called(name)
            });
        }
        for plane in &self.plane {
            for (name, &bits) in &plane.flags {
                let kind = Kind::named(name);
                let values =
                    blank.squares().map(|square| (square, self.read(level, plane, bits, square)));
                grid.features.extend(values.filter(|(_, (_, value))| *value != 0).map(
                    |(square, (at, value))| {
                        let feature = Feature::new(kind.clone(), square, data.locate(start + at));
                        if bits.low == bits.high {
                            feature
                        } else {
                            feature.with_fact("value", value)
                        }
                    },
                ));
            }
        }
        grid
    }
}

impl Levels {
    fn data(&self, contents: &Contents) -> Result<Data> {
        let order = TrackOrder { numbering: self.sector_order, descending: self.descending };
        let (disks, files) = (&contents.disks, &contents.files);
        let Some(wanted) = self.file.as_ref().filter(|_| !disks.is_empty() || files.len() > 1)
        else {
            return match (disks.first(), files.first()) {
                (Some(disk), _) => Ok(disk.whole(order)),
                (None, file) => file.context("there is no data")?.read(),
            };
        };
        let is_meant = |name: &str| {
            let name = name.to_ascii_lowercase();
            name.strip_suffix(wanted)
                .is_some_and(|start| start.is_empty() || start.ends_with([':', '/', '\\']))
        };
        let disk = disks.iter().find(|disk| is_meant(&disk.name)).map(|disk| Ok(disk.whole(order)));
        (files.iter().find(|file| is_meant(&file.name)).map(|file| file.read()).or(disk))
            .with_context(|| {
                format!("the layout names the file {wanted}, which the source lacks")
            })?
    }
}
