//! The dungeons. Each is a file of eight levels, with a byte for each square.

use winesap_research::Link;
use winesap_research::map::{Feature, FirstRow, Grid, Kind, Map, Shape, Square};
use winesap_research::source::Data;

use super::disks::Side;
use super::release::{FIRST_DUNGEON, Release, within};
use super::{monsters, tiles, world};

pub(super) const SIDE: usize = 8;
pub(super) const LEVELS: usize = 8;
pub(super) const SIZE: usize = LEVELS * SIDE * SIDE;
/// The last has sixteen rooms for every two levels, and the others sixteen in all.
pub(super) const ABYSS: usize = 7;
pub(super) const WALL: u8 = 0xF0;

pub(super) struct Dungeon {
    pub(super) number: usize,
    data: Data,
}

pub(super) fn is_dungeon(bytes: &[u8]) -> bool {
    bytes.iter().filter(|&&cell| cell == WALL).count() > SIZE / 8
}

pub(super) fn read(release: &Release) -> Vec<Dungeon> {
    let dungeon = |number| {
        let name = format!("DNG{number}");
        let data = release.part(release.file(Side::Dungeons, &name), &name, |data| {
            data.slice(0..SIZE).filter(|it| is_dungeon(&it.bytes))
        })?;
        // Only traps, fountains, fields and rooms use a cell's low half.
        if data.bytes.iter().any(|it| it & 15 != 0 && !matches!(it >> 4, 0x8..=0xA | 0xD)) {
            release.damaged(&name);
        }
        Some(Dungeon { number, data })
    };
    (0..=ABYSS).filter_map(dungeon).collect()
}

fn index(level: usize, square: Square) -> usize {
    (level * SIDE + square.y) * SIDE + square.x
}

impl Dungeon {
    pub(super) fn cell(&self, level: usize, square: Square) -> u8 {
        self.data.byte(index(level, square)).unwrap_or(WALL)
    }

    pub(super) fn room_at(&self, level: usize, square: Square) -> Option<usize> {
        let cell = usize::from(self.cell(level, square));
        let first = if self.number == ABYSS { level / 2 * 16 } else { 0 };
        (cell >> 4 == 0xD).then_some(first + (cell & 15))
    }

    pub(super) fn room_id(&self, release: &Release, room: usize) -> String {
        format!("{}-room-{room}", release.place_id(FIRST_DUNGEON + self.number))
    }

    pub(super) fn levels(&self, release: &Release) -> Vec<Map> {
        (0..LEVELS).map(|level| self.level(release, level)).collect()
    }

    fn level(&self, release: &Release, level: usize) -> Map {
        let place = FIRST_DUNGEON + self.number;
        let id = |level| release.level_id(self.number, level);
        let mut grid = Grid { wraps: true, ..Grid::new(SIDE, SIDE, FirstRow::North) }
            .with_tiles(|square| self.cell(level, square), tiles::cell)
            .with_art(|cell| release.art(tiles::for_cell(cell)));
        for square in grid.squares() {
            for (kind, label) in tiles::in_cell(self.cell(level, square)) {
                let at = self.data.locate(index(level, square));
                let feature = Feature { label, ..Feature::new(kind.clone(), square, at) };
                grid.features.push(match (level, self.room_at(level, square)) {
                    (_, Some(room)) => feature
                        .labelled(format!("number {room}"))
                        .leading_to(self.room_id(release, room), None),
                    (0, _) if kind == Kind::STAIRS_UP => {
                        feature.leading_to(world::ID, release.squares.get(place).copied())
                    }
                    _ if kind == Kind::STAIRS_UP => feature.leading_to(id(level - 1), Some(square)),
                    // The right stone turns an altar of the abyss into a ladder.
                    (..7, _)
                        if kind == Kind::STAIRS_DOWN
                            || (kind == Kind::SHRINE && self.number == ABYSS) =>
                    {
                        feature.leading_to(id(level + 1), Some(square))
                    }
                    _ if kind == Kind::ORB => feature.linked(Link::row("orbs", self.number)),
                    _ => feature,
                });
            }
        }
        let name = format!("{}, level {}", release.place_name(place), level + 1);
        let at = self.data.locate(level * SIDE * SIDE);
        let mut map = Map::new(id(level), name, at, Shape::Grid(grid));
        map.fact("place_and_floor", within(place, level));
        map.links = monsters::on_level(level).map(monsters::link).collect();
        map
    }
}
