//! The towns, castles and dungeons: their files, their squares in the world, and their art.

use winesap_research::map::{Atlas, FirstRow, Grid, Map, Square};
use winesap_research::picture::Bitmap;
use winesap_research::source::Data;

use super::code::Code;
use super::disks::Disks;
use super::tiles::{self, CASTLE, DUNGEON, MAP_SIZE, SIDE, TOWN, square};

pub(super) const WORLD: &str = "world";
pub(super) const AMBROSIA: &str = "ambrosia";
const AMBROSIA_LETTER: char = 'Z';
/// More squares than this that mean nothing are not slips of the author's.
const SLIPS: usize = 8;

pub(super) struct Places<'a> {
    pub(super) disks: &'a Disks,
    pub(super) all: Vec<Place>,
    /// The square of the town that comes and goes, and its tile.
    pub(super) vanishing: Option<(Square, u8)>,
    pub(super) tiles: Vec<Bitmap>,
    pub(super) font: Vec<Bitmap>,
    /// The address of the list of the entrances' x, by which the program tells places apart.
    list: usize,
}

pub(super) struct Place {
    /// Its files' names end with this.
    pub(super) letter: char,
    /// That of its entrance.
    pub(super) tile: u8,
    pub(super) entrance: Option<Square>,
    pub(super) arrival: Option<Square>,
}

impl<'a> Places<'a> {
    pub(super) fn read(disks: &'a Disks, atlas: &Atlas) -> Self {
        let frames = |id| atlas.picture(id).map(|it| it.frames.clone()).unwrap_or_default();
        for art in ["SHPS", "TEXT"] {
            disks.needed(art, 0);
        }
        let (list, entrances) = disks.in_program("the entrances", entrances).unwrap_or_default();
        let vanishing = disks.in_program("the town that comes and goes", |code| {
            let [tile, low, high] = code.operands("C9 B0 D0 08 A9 xx 8D xx xx")?;
            let at = usize::from(u16::from_le_bytes([low, high])).checked_sub(0x1000)?;
            (at < MAP_SIZE).then_some((Square { x: at % SIDE, y: at / SIDE }, tile / 4))
        });
        let arrivals = disks.in_program("the squares where the party arrives", arrivals);
        let place = |(number, letter): (usize, char)| {
            let entrance = entrances.get(number).copied().filter(|_| letter != AMBROSIA_LETTER);
            let in_world = entrance.and_then(|it| disks.file("SOSA")?.byte(tiles::index(it)));
            let size = disks.file(&format!("MAP{letter}")).map(|it| it.bytes.len());
            let tile = match (in_world.map(|byte| byte / 4), letter) {
                (Some(tile @ DUNGEON..=CASTLE), _) => tile,
                (_, 'M'..='S') if size.is_none_or(|it| it < MAP_SIZE) => DUNGEON,
                (_, 'A' | 'B') => CASTLE,
                _ => TOWN,
            };
            let kind = if letter == AMBROSIA_LETTER { 3 } else { usize::from(tile - DUNGEON) };
            Place { letter, tile, entrance, arrival: arrivals.map(|it| it[kind]) }
        };
        let all = ('A'..='S').chain([AMBROSIA_LETTER]).enumerate().map(place).collect();
        Self { disks, all, vanishing, tiles: frames("tiles"), font: frames("font"), list }
    }

    /// The place whose x the program reads at this address.
    pub(super) fn listed_at(&self, address: [u8; 2]) -> Option<&Place> {
        self.all.get(usize::from(u16::from_le_bytes(address)).checked_sub(self.list)?)
    }

    pub(super) fn grid(&self, side: usize, tile: impl Fn(Square) -> u8) -> Grid {
        let grid = Grid::new(side, side, FirstRow::North).with_tiles(tile, tiles::kind);
        grid.with_art(|tile| self.tiles.get(usize::from(tile)).cloned())
    }

    /// A file of squares, unless so many of them mean nothing that it is no map.
    pub(super) fn squares(
        &self,
        name: &str,
        size: usize,
        is_known: fn(u8) -> bool,
    ) -> Option<Data> {
        let data = self.disks.needed(name, size)?.slice(0..size)?;
        let unknown = data.bytes.iter().filter(|&&byte| !is_known(byte)).count();
        // An arena may be all floor.
        let is_blank = size > 256 && data.bytes.iter().all(|&byte| byte == data.bytes[0]);
        if unknown > size / 8 || is_blank {
            self.disks.gap(&format!("The file {name} holds no map, and is left out."));
            return None;
        }
        if unknown > SLIPS {
            self.disks.gap(&format!(
                "The map in {name} may be damaged, as {unknown} of its squares mean nothing."
            ));
        }
        Some(data)
    }
}

impl Place {
    pub(super) fn is_ambrosia(&self) -> bool {
        self.letter == AMBROSIA_LETTER
    }

    /// The game has no names for its places.
    pub(super) fn name(&self) -> String {
        match self.tile {
            _ if self.is_ambrosia() => "Ambrosia".to_owned(),
            DUNGEON => format!("Dungeon {}", self.letter),
            CASTLE => format!("Castle {}", self.letter),
            _ => format!("Town {}", self.letter),
        }
    }

    pub(super) fn id(&self) -> String {
        self.name().to_lowercase().replace(' ', "-")
    }

    pub(super) fn note_entrance(&self, map: &mut Map) {
        if let Some(entrance @ Square { x, y }) = self.entrance {
            map.fact("in_the_world", format!("x{x} y{y}"));
            map.fact("square_of_the_world", tiles::index(entrance));
        }
    }
}

/// A list of x, and one of y.
pub(super) fn listed_squares(code: Code<'_>, count: u8, at: [u8; 4]) -> Option<Vec<Square>> {
    let [xs, ys] = [[at[0], at[1]], [at[2], at[3]]].map(|it| code.table(it, count.into()));
    let (xs, ys) = (xs?, ys?);
    xs.bytes.iter().zip(ys.bytes.iter()).map(|(&x, &y)| on_map(x, y)).collect()
}

pub(super) fn on_map(x: u8, y: u8) -> Option<Square> {
    (usize::from(x.max(y)) < SIDE).then(|| square(x, y))
}

fn entrances(code: Code<'_>) -> Option<(usize, Vec<Square>)> {
    let [count, lists @ ..]: [u8; 5] =
        code.operands("A2 xx CA 10 03 4C ?? ?? BD xx xx C5 00 D0 ?? BD xx xx C5 01")?;
    Some((u16::from_le_bytes([lists[0], lists[1]]).into(), listed_squares(code, count, lists)?))
}

/// In a dungeon, a town, a castle and Ambrosia.
fn arrivals(code: Code<'_>) -> Option<[Square; 4]> {
    let [both] = code.operands("85 13 A9 xx 85 00 85 01")?;
    let [town_y, town_x] = code.operands("A9 02 48 A9 xx 85 01 A9 xx 85 00")?;
    let [castle_x, castle_y] = code.operands("A9 03 48 A9 xx 85 00 A9 xx 85 01")?;
    let [x, y] = code.operands("A9 xx 85 00 A9 xx 85 01 A9 FF 85 E2")?;
    Some([on_map(both, both)?, on_map(town_x, town_y)?, on_map(castle_x, castle_y)?, on_map(x, y)?])
}
