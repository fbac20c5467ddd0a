//! The tiles of the outdoor maps, what stops the party there, and the world that they make up.

use winesap_research::Link;
use winesap_research::map::{
    Atlas, Feature, FirstRow, Grid, Kind, Map, Shape, Side, Square, Terrain, Tile,
};

use super::area::{self, Area, SIZE};
use super::pictures;

/// In areas from west to east, and from north to south.
const WORLD: (usize, usize) = (5, 4);

pub(super) fn tile(number: u8) -> Tile {
    let (terrain, name) = match number {
        0 => (Terrain::GRASS, "grass"),
        1 => (Terrain::MOUNTAINS, "mountains"),
        2 => (Terrain::MOUNTAINS, "snowy mountains"),
        3 => (Terrain::BRUSH, "woods"),
        4 => (Terrain::FOREST, "thick forest"),
        5 => (Terrain::LAVA, "fire"),
        6 => (Terrain::SHALLOWS, "water"),
        7 => (Terrain::ROCK, "earth"),
        8 => (Terrain::MIST, "air"),
        9 => (Terrain::SAND, "desert"),
        10 => (Terrain::WATER, "sea"),
        11 => (Terrain::SWAMP, "swamp"),
        12 => (Terrain::PAVING, "snow"),
        13 => (Terrain::PATH, "road in the snow"),
        14 => (Terrain::HILLS, "volcanic land"),
        15 => (Terrain::FIELD, "dead land"),
        16..=24 => (Terrain::PATH, "road"),
        25 => (Terrain::BUILDING, "castle"),
        26 => (Terrain::BUILDING, "town"),
        27 => (Terrain::HILLS, "cave"),
        28 => (Terrain::BRUSH, "oasis"),
        29 => (Terrain::GRASS, "island"),
        _ => return Terrain::numbered(number).called(format!("tile {number}")),
    };
    terrain.called(name)
}

/// Outdoors a closed side counts only next to mountains, thick forest or, by the sea, open ground.
/// Two mountaineers, two pathfinders or a spell get the party through.
pub(super) fn stops_outdoors(
    area: &Area,
    areas: &[Area],
    grid: &Grid,
    square: Square,
    side: Side,
) -> bool {
    let is_by_sea = area.header[4] & 0x0F == 0x0A;
    let is_hard = |tile| matches!(tile, 1 | 2 | 4) || is_by_sea && matches!(tile, 5..=12 | 28);
    let ahead = grid.neighbour(square, side).map(|it| area.tile(it)).or_else(|| {
        // The game does not look round the ends of the world.
        let label = area.header[0x15].wrapping_add_signed([-1, 0x10, 1, -0x10][side as usize]);
        let beyond = areas
            .iter()
            .find(|it| it.number == area.neighbour(side) && it.header[0x15] == label)?;
        let far_edge = Grid { wraps: true, ..Grid::new(SIZE, SIZE, FirstRow::South) };
        Some(beyond.tile(far_edge.neighbour(square, side)?))
    });
    is_hard(area.tile(square)) || ahead.is_some_and(is_hard)
}

/// All 20 areas, with the ways into other places.
pub(super) fn world(areas: &[Area], atlas: &Atlas) -> Option<Map> {
    let labelled = |index: usize| {
        let label = 0xA0 + 16 * (index % WORLD.0) + WORLD.1 - index / WORLD.0;
        areas
            .iter()
            .find(|it| area::kind_of(it.number) == "area" && usize::from(it.header[0x15]) == label)
    };
    let parts: Vec<&Area> = (0..WORLD.0 * WORLD.1).map(labelled).collect::<Option<_>>()?;
    let number = |Square { x, y }| {
        parts[y / SIZE * WORLD.0 + x / SIZE].tile(Square { x: x % SIZE, y: y % SIZE })
    };
    let grid = Grid::new(WORLD.0 * SIZE, WORLD.1 * SIZE, FirstRow::South);
    let mut grid = grid.with_tiles(number, tile).with_art(|it| pictures::tile(atlas, 'C', it));
    for (index, part) in parts.iter().enumerate() {
        let id = area::id(part.number);
        let is_way_in =
            |it: &&Feature| [Kind::TOWN, Kind::CASTLE, Kind::DUNGEON].contains(&it.kind);
        for it in atlas.map(&id)?.grid()?.features.iter().filter(is_way_in) {
            let (x, y) =
                (index % WORLD.0 * SIZE + it.square.x, index / WORLD.0 * SIZE + it.square.y);
            let mut way = Feature::new(it.kind.clone(), Square { x, y }, it.at.clone());
            way.label = it.targets.first().and_then(|to| atlas.map(&to.map)).map(Map::heading);
            way.targets.clone_from(&it.targets);
            grid.features.push(way.linked(Link::map(&id, Some(it.square))));
        }
    }
    let mut world = Map::new("world", "World", parts[0].data.locate(0), Shape::Grid(grid));
    world.links.extend(parts.iter().map(|it| Link::map(area::id(it.number), None)));
    Some(world)
}
