//! The 256 tiles of the ground and the 256 figures that stand on them: their names and their art.

use winesap_research::map::{Feature, FirstRow, Grid, Square, Terrain, Tile};
use winesap_research::picture::Bitmap;
use winesap_research::source::Data;

use super::program::{Program, strings};
use super::sides::Sides;

pub(super) const LADDER_UP: u8 = 0xC8;
pub(super) const LADDER_DOWN: u8 = 0xC9;
/// The figures from here on are people and monsters, with four frames each.
pub(super) const CREATURES: u8 = 0x40;
const SHALLOWS: usize = 3;

pub(super) struct Tiles {
    /// What the Look command says of the ground, and then of the figures.
    names: Vec<Option<String>>,
    pub(super) art: Vec<Bitmap>,
}

impl Tiles {
    pub(super) fn new(sides: &Sides) -> Self {
        let names = sides.program("ID").and_then(|it| names(&it)).unwrap_or_default();
        Self { names, art: sides.file("SHAPES").and_then(|it| art(&it)).unwrap_or_default() }
    }

    pub(super) fn are_named(&self) -> bool {
        !self.names.is_empty()
    }

    pub(super) fn name(&self, number: usize) -> Option<String> {
        self.names.get(number).cloned().flatten()
    }

    pub(super) fn tile(&self, number: u8) -> Tile {
        terrain(number).called(self.name(number.into()).unwrap_or(format!("tile ${number:02X}")))
    }

    pub(super) fn figure_name(&self, figure: u8) -> String {
        self.name(0x100 + usize::from(figure)).unwrap_or(format!("figure ${figure:02X}"))
    }

    pub(super) fn with_figure(&self, feature: Feature, figure: u8) -> Feature {
        Feature { art: self.art.get(0x100 + usize::from(figure)).cloned(), ..feature }
    }

    /// `index` says where a square is in the data.
    pub(super) fn grid(&self, data: &Data, side: usize, index: impl Fn(Square) -> usize) -> Grid {
        Grid::new(side, side, FirstRow::North)
            .with_tiles(|square| data.byte(index(square)).unwrap_or(0), |it| self.tile(it))
            .with_art(|number| self.art.get(usize::from(number)).cloned())
    }
}

/// No map has the tile 0, so a run of it is a sector that was lost.
pub(super) fn is_damaged(tiles: &[u8]) -> bool {
    tiles.chunks_exact(32).any(|run| run == [0; 32])
}

/// Large maps are kept in chunks of 16 by 16 squares, each a sector.
pub(super) fn in_chunks(side: usize) -> impl Fn(Square) -> usize + Copy {
    move |Square { x, y }| y / 16 * 16 * side + x / 16 * 256 + y % 16 * 16 + x % 16
}

fn names(looking: &Program) -> Option<Vec<Option<String>>> {
    let listed = |list: &Data, count| strings(list).take(count).collect::<Vec<_>>();
    let ground = listed(&looking.list("A2 LL A0 HH 86 98 84 99 A0 00 AA F0")?, 256);
    let figures = listed(&looking.list("10 ?? A2 LL A0 HH D0")?, 88);
    let [relics, fields] = looking.lists("A2 LL A0 HH D0 04 A2 LL A0 HH A9")?;
    let name = |list: &[String], index: usize, number: usize| {
        // Two hex digits stand for another's name.
        let other = |name: &&String| {
            list.get(usize::from_str_radix(name, 16).ok().filter(|_| name.len() == 2)?)
        };
        match &**std::iter::successors(list.get(index), other).take(4).last()? {
            "+" => strings(&relics).nth(number % 4),
            "=" => strings(&fields).nth(number % 4),
            name if name.len() < 3 => None,
            name => Some(name.replace('%', "sign of ").trim_end_matches('!').to_owned()),
        }
    };
    let of_figure = |it: usize| name(&figures, if it < 0x20 { it } else { it / 4 + 0x18 }, it);
    Some((0..256).map(|it| name(&ground, it, it)).chain((0..256).map(of_figure)).collect())
}

/// A page for each line of the left halves, and then the same for the right halves.
fn art(shapes: &Data) -> Option<Vec<Bitmap>> {
    let bytes = shapes.bytes.get(..0x4000)?;
    let tile = |number: usize| {
        Bitmap::of_bytes(2, 16, |column, line| {
            let byte =
                |it: usize| bytes[it / 256 * 0x2000 + column * 0x1000 + line * 256 + it % 256];
            let wet = |mask: usize| byte(number) & !byte(mask) | byte(SHALLOWS) & byte(mask);
            // The game lets water flow through a mask into rivers and shores.
            match number {
                0x34..=0x37 => wet(number - 0x34 + 0xD0),
                0x60..=0x6F => wet(number + 0x10),
                0xE4..=0xE7 => byte(SHALLOWS) | byte(number - 0xE4 + 0xD0),
                _ => byte(number),
            }
        })
    };
    Some((0..512).map(|number| tile(number).drawn_at(7)).collect())
}

fn terrain(number: u8) -> Terrain {
    match number {
        0x01 => Terrain::DEEP_WATER,
        0x02 | 0xD4..=0xD7 | 0xE4..=0xE7 => Terrain::WATER,
        0x03 | 0x60..=0x69 | 0x6C..=0x6F => Terrain::SHALLOWS,
        0x04 => Terrain::SWAMP,
        0x05 | 0x30..=0x37 => Terrain::GRASS,
        0x06 | 0x08 | 0x2C | 0x2D => Terrain::BRUSH,
        0x07 | 0x1C | 0x1E | 0x1F | 0x2F => Terrain::SAND,
        0x09 | 0x0A | 0x2B | 0x2E => Terrain::FOREST,
        0x0B | 0x0E | 0x0F => Terrain::HILLS,
        0x0C | 0x0D => Terrain::MOUNTAINS,
        0x10..=0x1B | 0x39..=0x3F => Terrain::BUILDING,
        0x1D | 0x40 | 0x47..=0x49 | 0x6A | 0x6B => Terrain::BRIDGE,
        0x20..=0x26 => Terrain::PATH,
        0x27 | 0x28 => Terrain::HOUSE,
        0x44 | 0x45 | 0x87 | 0xAA | 0xC4..=0xC9 => Terrain::PAVING,
        0x46 | 0x4C | 0xCA | 0xCB => Terrain::ROCK,
        0x4A | 0x4B | 0x4D | 0x4F..=0x57 | 0xD0..=0xD3 | 0xFE => Terrain::WALL,
        0x4E => Terrain::SECRET_DOOR,
        0x70..=0x7F => Terrain::FIELD,
        0x8F => Terrain::LAVA,
        0x97..=0x99 => Terrain::BARRED_DOOR,
        0xB8 | 0xBA => Terrain::DOOR,
        0xB9 | 0xBB => Terrain::LOCKED_DOOR,
        0xFF => Terrain::FLOOR,
        _ => Terrain::THING,
    }
}
