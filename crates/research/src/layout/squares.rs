//! Reading the grids that a layout describes.

use anyhow::{Result, ensure};

use super::Layout;
use super::grids::{Bits, Levels, Order, Plane, TileNumber};
use crate::link::Link;
use crate::map::{Feature, Grid, Kind, Map, Shape, Side, Square, Terrain, Wall};
use crate::picture::Bitmap;
use crate::source::{Contents, Data};

impl Layout {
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
        (at, bits.of(value.into()) as u8)
    }

    /// `tiles` are the pictures of the tile numbers.
    pub(super) fn maps(&self, contents: &Contents, tiles: &[Bitmap]) -> Result<Vec<Map>> {
        let mut maps = Vec::new();
        if self.plane.is_empty() {
            return Ok(maps);
        }
        let whole = [Levels::default()];
        for levels in if self.level.is_empty() { &whole[..] } else { &self.level } {
            let data = levels.origin().data(contents)?;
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
                    Shape::Grid(
                        self.grid(&data, start).with_art(|it| tiles.get(usize::from(it)).cloned()),
                    ),
                ));
            }
        }
        Ok(maps)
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
                        let mut feature =
                            Feature::new(kind.clone(), square, data.locate(start + at));
                        feature
                            .links
                            .extend(plane.refers_to.get(name).map(|table| Link::row(table, value)));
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
