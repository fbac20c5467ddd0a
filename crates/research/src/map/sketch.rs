//! The part of a map that a player knows, as the live map shows it.

use super::feature::Feature;
use super::grid::Grid;
use super::kind::Kind;
use super::model::Map;
use super::square::{Side, Square, Wall};
use super::terrain::Terrain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knowledge {
    #[default]
    Unknown,
    Seen,
    Visited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    pub square: Square,
    /// In turns to the right from north. A square has four, and a hexagon six.
    pub facing: Option<usize>,
}

const FACINGS: [&[(&str, char)]; 2] = [
    &[("north", '▲'), ("east", '►'), ("south", '▼'), ("west", '◄')],
    &[
        ("north", '▲'),
        ("north-east", '◥'),
        ("south-east", '◢'),
        ("south", '▼'),
        ("south-west", '◣'),
        ("north-west", '◤'),
    ],
];

fn facing_of(turns: usize, hexagons: bool) -> (&'static str, char) {
    let facings = FACINGS[usize::from(hexagons)];
    facings[turns % facings.len()]
}

/// A square that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The sign and the colour of its tile, if it has one.
    pub ground: Option<(char, u32)>,
    /// What is on it, by its place in the sketch's `kinds`.
    pub thing: Option<usize>,
    /// In the order of [`Side::ALL`].
    pub walls: [Wall; 4],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub title: String,
    /// The party's place in words, and what is there.
    pub caption: String,
    pub has_walls: bool,
    /// Its odd columns lie half a cell lower.
    pub hexagons: bool,
    /// North is at the top.
    pub rows: Vec<Vec<Option<Patch>>>,
    /// Its square is given as a column and a row here.
    pub party: Option<Party>,
    /// The first column and row of the whole map that it has.
    pub corner: (usize, usize),
    pub kinds: Vec<Kind>,
}

impl Sketch {
    /// Of up to `most` columns and rows around `centre`.
    pub fn of(
        map: &Map,
        known: impl Fn(Square) -> Knowledge,
        centre: Square,
        party: Option<Party>,
        most: (usize, usize),
    ) -> Option<Self> {
        let grid = map.grid()?;
        let around = |centre: usize, size: usize, most: usize| {
            let first = centre.saturating_sub(most / 2).min(size.saturating_sub(most));
            first..size.min(first.saturating_add(most))
        };
        let mut columns = around(centre.x, grid.width, most.0);
        columns.start += usize::from(grid.is_lowered(columns.start) && columns.len() > 1);
        // In text, a row of hexagons takes two lines.
        let most_rows = most.1 >> usize::from(grid.hexagons);
        let rows = around(grid.flipped(centre.y.min(grid.height - 1)), grid.height, most_rows);
        let in_sketch = |Square { x, y }| {
            let is_inside =
                y < grid.height && columns.contains(&x) && rows.contains(&grid.flipped(y));
            is_inside.then(|| Square { x: x - columns.start, y: grid.flipped(y) - rows.start })
        };
        let row = |row| {
            columns
                .clone()
                .map(|x| patch(grid, Square { x, y: grid.flipped(row) }, &known))
                .collect()
        };
        let mut sketch = Self {
            title: map.heading(),
            caption: String::new(),
            corner: (columns.start, rows.start),
            kinds: Vec::new(),
            has_walls: !grid.walls.is_empty(),
            hexagons: grid.hexagons,
            rows: rows.clone().map(row).collect(),
            party: party
                .and_then(|party| Some(Party { square: in_sketch(party.square)?, ..party })),
        };

        let things = grid.found_things(&known);
        for thing in things.iter().filter(|it| it.kind != Kind::CAPTION) {
            if let Some(Square { x, y }) = in_sketch(thing.square)
                && let Some(patch @ Patch { thing: None, .. }) = &mut sketch.rows[y][x]
            {
                if sketch.kinds.last() != Some(&thing.kind) {
                    sketch.kinds.push(thing.kind.clone());
                }
                patch.thing = Some(sketch.kinds.len() - 1);
            }
        }
        if let Some(Party { square, facing }) = party {
            let facing =
                facing.map(|turns| format!("facing {}", facing_of(turns, grid.hexagons).0));
            let mut here = things.iter().filter(|thing| thing.square == square);
            let caption =
                here.clone().find(|it| it.kind == Kind::CAPTION).and_then(|it| it.label.clone());
            let here = caption.or(here.next().map(|thing| thing.kind.name.to_string()));
            let parts = [Some(grid.name_of(square)), facing, here];
            sketch.caption = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        }
        Some(sketch)
    }

    /// How many squares fit in so many columns and lines of text.
    pub fn squares_in_text(has_walls: bool, (columns, lines): (usize, usize)) -> (usize, usize) {
        if has_walls {
            (columns.saturating_sub(1) / 3, lines.saturating_sub(1) / 2)
        } else {
            (columns / 2, lines)
        }
    }

    /// Each character with the colour of the ground under it. A square is two wide.
    pub fn lines(&self) -> Vec<Vec<(char, Option<u32>)>> {
        let border = usize::from(self.has_walls);
        let (width, height) = (self.rows.first().map_or(0, Vec::len), self.rows.len());
        let pitch = 1 + border + usize::from(self.hexagons);
        let mut lines =
            vec![vec![(' ', None); width * (2 + border) + border]; height * pitch + border];
        for (y, row) in self.rows.iter().enumerate() {
            for (x, patch) in row.iter().enumerate() {
                let Some(Patch { ground, thing, walls }) = *patch else { continue };
                let thing = thing.and_then(|at| self.kinds[at].sign.chars().next());
                let (left, top) = (
                    x * (2 + border) + border,
                    y * pitch + border + usize::from(self.hexagons) * (x % 2),
                );
                let party = self.party.filter(|party| party.square == Square { x, y });
                let party = party.map(|party| {
                    party.facing.map_or('@', |turns| facing_of(turns, self.hexagons).1)
                });
                let (sign, colour) = ground.unzip();
                lines[top][left] = (party.or(thing).or(sign).unwrap_or('·'), colour);
                lines[top][left + 1] =
                    (sign.filter(|_| party.or(thing).is_none()).unwrap_or(' '), colour);
                for (side, wall) in
                    Side::ALL.into_iter().zip(walls).filter(|(_, wall)| *wall != Wall::Open)
                {
                    let sign = |solid| [' ', solid, 'D', 's'][wall as usize];
                    if matches!(side, Side::North | Side::South) {
                        let line = &mut lines[if side == Side::North { top - 1 } else { top + 1 }];
                        line[left - 1..left + 3]
                            .copy_from_slice(&['+', sign('-'), sign('-'), '+'].map(|c| (c, None)));
                    } else {
                        let column = if side == Side::West { left - 1 } else { left + 2 };
                        for (line, c) in lines[top - 1..].iter_mut().zip(['+', sign('|'), '+']) {
                            line[column].0 = c;
                        }
                    }
                }
            }
        }
        lines
    }
}

impl Grid {
    /// What a party that knows these squares has come upon, in the order of the kinds.
    pub fn found_things(&self, known: &impl Fn(Square) -> Knowledge) -> Vec<&Feature> {
        // People, foes and loose objects may have moved on.
        let is_found = |Feature { kind, square, .. }: &&Feature| {
            ![Kind::PERSON, Kind::ENCOUNTER, Kind::FOE, Kind::OBJECT].contains(kind)
                && known(*square)
                    >= if kind.is_in_plain_sight() { Knowledge::Seen } else { Knowledge::Visited }
        };
        let mut things: Vec<_> = self.features.iter().filter(is_found).collect();
        things.sort_by_key(|thing| &thing.kind);
        things
    }

    /// What such a party takes a square's ground for. Until it has been there, only its looks count.
    pub fn found_ground(&self, square: Square, knowledge: Knowledge) -> Option<&str> {
        let tile = self.tile(square)?;
        match (knowledge, tile.terrain) {
            (Knowledge::Unknown, _) => None,
            (Knowledge::Seen, Terrain::SECRET_DOOR) => Some("wall"),
            (Knowledge::Seen, terrain) if terrain.is_disguised() => Some("door"),
            _ => Some(tile.family()),
        }
    }
}

/// A secret door looks like a wall until the party has been through it.
fn patch(grid: &Grid, square: Square, known: &impl Fn(Square) -> Knowledge) -> Option<Patch> {
    let is_visited = |square| known(square) == Knowledge::Visited;
    let wall = |side| match grid.wall(square, side) {
        Wall::Secret
            if !(is_visited(square) && grid.neighbour(square, side).is_some_and(is_visited)) =>
        {
            Wall::Solid
        }
        wall => wall,
    };
    let terrain = grid.tile(square).map(|tile| match tile.terrain {
        Terrain::SECRET_DOOR if !is_visited(square) => Terrain::WALL,
        terrain => terrain,
    });
    (known(square) != Knowledge::Unknown).then(|| Patch {
        ground: terrain.map(|terrain| (terrain.sign, terrain.colour)),
        thing: None,
        walls: Side::ALL.map(wall),
    })
}
