//! An area of 16 by 16 squares: a page of walls, a page of flags, a header and its own code.

use winesap_research::map::{FirstRow, Grid, Side, Square, Terrain, Wall};
use winesap_research::source::Data;

use super::sides::{PAGE, Program, Sector};
use crate::search::padded;

pub(super) const WALLS: u16 = 0xA200;
pub(super) const FLAGS: u16 = 0xA300;
pub(super) const HEADER: u16 = 0xA400;
pub(super) const CODE: u16 = 0xA432;
/// The game reads this many for every area, though most are shorter.
const SECTORS: usize = 10;

const SPECIAL: u8 = 0x80;
/// What the header says of a kind of wall. The others are solid.
const DOOR: u8 = 1;
const DENSE: u8 = 2;
const WATER: u8 = 4;
const WINDY: u8 = 5;

pub(super) struct Area {
    pub(super) last: Sector,
    pub(super) program: Program,
    walls: [u8; PAGE],
    pub(super) flags: [u8; PAGE],
    header: [u8; (CODE - HEADER) as usize],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    Town,
    Outdoors,
    Castle,
    Dungeon,
}

pub(super) fn square(index: u8) -> Square {
    Square { x: (index & 15).into(), y: (index >> 4).into() }
}

/// The two bits of a side.
fn bits(plane: &[u8; PAGE], Square { x, y }: Square, side: Side) -> u8 {
    plane[16 * y + x] >> (6 - 2 * side as u8) & 3
}

/// Of the 480 inner edges, those that both neighbours see alike.
fn agreement(has_wall: &dyn Fn(Square, Side) -> bool) -> usize {
    let agrees = |index: u8, side, step, back| {
        has_wall(square(index), side) == has_wall(square(index + step), back)
    };
    (0..240).filter(|&it| agrees(it, Side::North, 16, Side::South)).count()
        + (0..255).filter(|&it| it % 16 < 15 && agrees(it, Side::East, 1, Side::West)).count()
}

impl Area {
    /// It names a side, the sectors of three wall sets and four neighbours, and a sector of the world.
    pub(super) fn is_header(bytes: &[u8; PAGE]) -> bool {
        let is_side = |at: usize| (1..=3).contains(&bytes[at]);
        [1, 10, 13, 16, 19].into_iter().all(is_side)
            && [2, 4, 6, 8, 11, 14, 17].into_iter().all(|at| bytes[at] < 35 && bytes[at + 1] < 16)
            && matches!(bytes[0x23..0x25], [0xBF..=0xDA, 0xB1..=0xBF])
    }

    /// Those of the side that most belong to, without any whose walls are damaged.
    pub(super) fn all_in(side: &Data, is_readable: &[bool]) -> Vec<Self> {
        let pages = side.bytes.as_chunks::<PAGE>().0;
        let found = pages.windows(SECTORS).enumerate().filter(|(_, it)| Self::is_header(&it[2]));
        let areas = found.filter_map(|(first, pages)| {
            let last = Sector { side: pages[2][1], index: first + SECTORS - 1 };
            // A sector that does not decode ends it, so events that reach further have a gap.
            let whole = is_readable.get(first..=last.index)?.iter().take_while(|&&it| it).count();
            let program = Program {
                data: side.slice(first * PAGE..(first + whole) * PAGE)?,
                start: WALLS.into(),
            };
            let area = Self {
                last,
                program,
                walls: pages[0],
                flags: pages[1],
                header: padded(&pages[2], 0),
            };
            let is_blank = pages[..2].iter().any(|page| page.iter().all(|&it| it == page[0]));
            let is_maze = agreement(&|square, side| area.look(square, side) != 0) >= 450
                && agreement(&|square, side| area.is_blocked(square, side)) >= 380;
            (whole > 2 && !is_blank && is_maze).then_some(area)
        });
        let mut areas: Vec<Self> = areas.collect();
        let side =
            (1..=3).max_by_key(|&side| areas.iter().filter(|it| it.last.side == side).count());
        areas.retain(|it| Some(it.last.side) == side);
        areas
    }

    pub(super) fn number(&self) -> u8 {
        self.header[0]
    }

    pub(super) fn setting(&self) -> Setting {
        match self.header[0x25] {
            _ if self.number() >= 0x80 => Setting::Outdoors,
            0xFE => Setting::Town,
            0xFD => Setting::Castle,
            _ => Setting::Dungeon,
        }
    }

    /// In levels of ten feet. The game does not say where two of its places are.
    pub(super) fn depth(&self) -> Option<u8> {
        match self.header[0x25] {
            0xFF => None,
            0x80.. => Some(0),
            depth => Some(depth),
        }
    }

    /// As in "C-2".
    pub(super) fn sector(&self) -> String {
        format!("{}-{}", char::from(self.header[0x23] & 0x7F), char::from(self.header[0x24] & 0x7F))
    }

    fn area_at(&self, at: usize) -> Sector {
        Sector::new(self.header[at + 2], self.header[at], self.header[at + 1])
    }

    pub(super) fn beyond(&self, side: Side) -> Sector {
        self.area_at(8 + 3 * side as usize)
    }

    /// The place outdoors that it lies under.
    pub(super) fn surface(&self) -> (Sector, Square) {
        (self.area_at(0x27), Square { x: self.header[0x2A].into(), y: self.header[0x2B].into() })
    }

    /// The art of its three kinds of wall.
    pub(super) fn wall_sets(&self) -> [Sector; 3] {
        [2, 4, 6].map(|at| Sector::new(self.last.side, self.header[at], self.header[at + 1]))
    }

    /// Of the monsters that wander here.
    pub(super) fn monster_levels(&self) -> std::ops::RangeInclusive<u8> {
        let lowest = self.header[0x2F].clamp(1, 10);
        lowest..=self.header[0x21].clamp(lowest, 10)
    }

    pub(super) fn special_squares(&self) -> Vec<u8> {
        (0..=255).filter(|&it| self.flags[usize::from(it)] & SPECIAL != 0).collect()
    }

    fn look(&self, square: Square, side: Side) -> u8 {
        bits(&self.walls, square, side)
    }

    pub(super) fn is_blocked(&self, square: Square, side: Side) -> bool {
        bits(&self.flags, square, side) & 1 != 0
    }

    /// What the header says of the wall that is seen there.
    fn sort(&self, square: Square, side: Side) -> Option<u8> {
        let look = usize::from(self.look(square, side));
        (look > 0).then(|| self.header[0x1D + look])
    }

    /// Outdoors, a square within walls that can be crossed is sea, desert or forest. This is their look.
    fn expanse(&self, square: Square) -> Option<u8> {
        let open = Side::ALL.into_iter().filter(|&side| !self.is_blocked(square, side));
        let looks: Vec<u8> = open.map(|side| self.look(square, side)).collect();
        let look = *looks.first().filter(|&&it| it != 0 && self.setting() == Setting::Outdoors)?;
        // A hidden path through a forest has trees on both sides.
        (looks.iter().all(|&it| it == look) && (look == 3 || looks.len() > 2)).then_some(look)
    }

    fn borders_expanse(&self, square: Square, side: Side) -> bool {
        let look = Some(self.look(square, side));
        let beyond = Grid::new(16, 16, FirstRow::South).neighbour(square, side);
        let is_outdoors = self.setting() == Setting::Outdoors;
        self.expanse(square) == look
            || beyond.map_or(is_outdoors && look == Some(3), |it| self.expanse(it) == look)
    }

    /// Water that lies between two squares of land.
    pub(super) fn has_stream(&self, square: Square, side: Side) -> bool {
        self.sort(square, side) == Some(WATER)
            && !self.is_blocked(square, side)
            && !self.borders_expanse(square, side)
    }

    pub(super) fn grid(&self) -> Grid {
        let wall = |square, side| match self.sort(square, side) {
            None => Wall::Open,
            Some(DOOR) => Wall::Door,
            _ if self.is_blocked(square, side) => Wall::Solid,
            Some(WATER) => Wall::Open,
            _ if self.borders_expanse(square, side) => Wall::Open,
            _ => Wall::Secret,
        };
        let wraps = Side::ALL.into_iter().all(|side| self.beyond(side) == self.last);
        let mut grid = Grid::new(16, 16, FirstRow::South).with_walls(wraps, wall);
        let sides = grid.squares().flat_map(|square| Side::ALL.map(|side| (square, side)));
        grid.barred = sides
            .filter(|&(square, side)| {
                self.is_blocked(square, side) && wall(square, side) != Wall::Solid
            })
            .collect();
        if self.setting() != Setting::Outdoors {
            return grid;
        }
        let sort = |look: u8| self.header[0x1D + usize::from(look)];
        grid.with_tiles(
            |square| self.expanse(square).unwrap_or(0),
            |look| match (look, sort(look)) {
                (0, _) => Terrain::FLOOR.called("land"),
                (_, DENSE) => Terrain::FOREST.called("forest or swamp"),
                (_, WATER) => Terrain::WATER.called("water"),
                (_, WINDY) => Terrain::SAND.called("desert"),
                _ => Terrain::HILLS.called("rough ground"),
            },
        )
    }
}
