//! The surface and the Underworld, with their entrances, shrines, gates and wandering monsters.

use winesap_research::Link;
use winesap_research::map::{Feature, Grid, Kind, Map, Shape, Square};
use winesap_research::source::Data;
use winesap_research::table::Table;

use super::places::{BELOW, FIRST_DUNGEON, LAST, UNDERWORLD, WRECK, capitalised};
use super::program::{Program, square, square_in, string};
use super::sides::Side;
use super::tables::{VIRTUES, monster};
use super::tiles::{in_chunks, is_damaged};
use super::{Reading, arenas, towns};

const FIRST_BLOCK: usize = 0x98;
const SIDE: usize = 256;
pub(super) const ENCOUNTERS: &str = "encounters";
const MOONGATE: Kind = Kind::TELEPORT.called("moongate", "O");

pub(super) fn add(game: &mut Reading, side: Side) -> Option<()> {
    let tracks = game.sides.tracks(side)?;
    let data = tracks.read(FIRST_BLOCK, SIDE * SIDE).filter(|it| !is_damaged(&it.bytes))?;
    let floor = if side == Side::Underworld { BELOW } else { 0 };
    let mut grid = Grid { wraps: true, ..game.tiles.grid(&data, SIDE, in_chunks(SIDE)) };
    grid.features = entrances(game, &data, floor);
    let id = game.places.floor_id(0, floor);
    let mut map = Map::new(id, format!("{side:?}"), data.locate(0), Shape::Grid(grid));
    map.fact("place_and_floor", floor);
    let rows = game.atlas.table(ENCOUNTERS).into_iter().flat_map(|table| {
        let is_here =
            |row: &usize| table.cell(*row, "world").links().eq([&Link::map(&map.id, None)]);
        (0..table.rows.len()).filter(is_here).flat_map(|it| table.cell(it, "monster").links())
    });
    map.links = rows.cloned().collect();
    game.atlas.maps.push(map);

    let outdoors = game.sides.program("MAIN.OUT")?;
    let specials = if floor == BELOW { relics(game, &outdoors) } else { surface(game, &outdoors) };
    // Both sides have the same arenas.
    if game.atlas.map("arena-0").is_none() {
        arenas::add_arenas(game, &tracks)?;
    }
    specials
}

fn entrances(game: &Reading, data: &Data, floor: u8) -> Vec<Feature> {
    let entrance = |place: u8| {
        let square = game.places.entrance(place)?;
        let index = in_chunks(SIDE)(square);
        let kind = match data.byte(index)? {
            _ if floor == BELOW && place < FIRST_DUNGEON && place != WRECK => return None,
            0x13 | 0x14 => Kind::TOWN,
            0x12 | 0x15 | 0x39 | 0x3E => Kind::CASTLE,
            0x16..=0x18 => Kind::DUNGEON,
            0x10..=0x1B => Kind::PLACE,
            _ => return None,
        };
        let (level, start) = match place {
            ..FIRST_DUNGEON => (0, towns::START),
            FIRST_DUNGEON..LAST if floor == BELOW => (7, Square { x: 7, y: 7 }),
            _ => (0, Square { x: 1, y: 1 }),
        };
        let feature = Feature::new(kind, square, data.locate(index));
        let inside = game.places.floor_id(place, level);
        Some(feature.labelled(game.places.name(place)).leading_to(inside, Some(start)))
    };
    (1..=LAST).filter_map(entrance).collect()
}

/// The shrines, the gates where their stones now lie, and the falls that lead down.
fn surface(game: &mut Reading, outdoors: &Program) -> Option<()> {
    let entering = game.sides.program("EY")?;
    let [xs, ys] = entering.lists("A5 E2 DD LL HH D0 ?? A5 E3 DD LL HH D0 ?? BD 38 12")?;
    for virtue in 0..8 {
        // One shrine is reached only through a gate.
        let Some(square) = square_in(&xs, &ys, virtue).filter(|it| it.x > 0) else { continue };
        let mut shrine = Feature::new(Kind::SHRINE, square, xs.locate(virtue));
        shrine.label = game.atlas.name_of(VIRTUES, virtue).map(capitalised);
        game.put(0, 0, shrine.linked(Link::row(VIRTUES, virtue)).leading_to("shrine", None));
    }
    let [x, y] = outdoors.numbers("A5 00 C9 NN D0 ?? A5 01 C9 NN D0 ?? 20 00 E0")?;
    let falls = Feature::new(Kind::CHUTE, square(x, y), outdoors.data.locate(0));
    game.put(0, 0, falls.labelled("falls").leading_to(UNDERWORLD, Some(square(x, y))));

    let roster = game.sides.file("ROSTER")?;
    for phase in 0..8 {
        let [x, y, place, floor] = [0, 8, 16, 24].map(|it| roster.byte(0x280 + it + phase));
        let gate = Feature::new(MOONGATE, square(x?, y?), roster.locate(0x280 + phase));
        game.put(place?, floor?, gate.with_fact("moon_phase", phase));
    }
    Some(())
}

fn relics(game: &mut Reading, outdoors: &Program) -> Option<()> {
    let [figures, xs, ys] =
        outdoors.lists("BD LL HH 99 00 0E 99 20 0E BD LL HH 99 40 0E BD LL HH 99 60 0E")?;
    for index in 0..4 {
        let figure = figures.byte(index)?;
        let relic = Feature::new(Kind::OBJECT, square_in(&xs, &ys, index)?, figures.locate(index));
        let relic = relic.labelled(game.tiles.figure_name(figure));
        game.put(0, BELOW, game.tiles.with_figure(relic, figure));
    }
    Some(())
}

/// Four lists, in each of which the chances add up to 256.
pub(super) fn add_encounters(game: &mut Reading) -> Option<()> {
    let outdoors = game.sides.program("MAIN.OUT")?;
    let [chances, figures] = outdoors.lists("E8 FD LL HH B0 FA BD LL HH")?;
    let about = "The monsters that appear outdoors. Swamp, desert and deep water have a few more.";
    let mut table = Table::new(ENCOUNTERS, about);
    for (floor, ground) in [(0, "land"), (BELOW, "land"), (0, "water"), (BELOW, "water")] {
        let mut sum = 0;
        while sum < 256 {
            let index = table.rows.len();
            let (chance, figure) =
                (chances.byte(index).filter(|&it| it > 0)?, figures.byte(index)?);
            sum += usize::from(chance);
            table
                .add(index, chances.locate(index))
                .set("name", game.tiles.figure_name(figure))
                .set("world", Link::map(game.places.floor_id(0, floor), None))
                .set("on", ground)
                .set_in("chance", "of 256", chance)
                .set("monster", monster(figure));
        }
    }
    game.atlas.tables.push(table);
    Some(())
}

/// The words that open the dungeons are in the order of the virtues.
pub(super) fn add_virtues(game: &mut Reading) -> Option<()> {
    let entering = game.sides.program("EY")?;
    let words = entering.list("A2 LL A0 HH 20 ?? ?? 10")?;
    let [virtues, mantras] =
        [0, 1].map(|index| entering.nth_list("A2 LL A0 HH 20 ?? ?? EC ?? ?? F0", index));
    let (virtues, mantras) = (virtues?, mantras?);
    let about = "A mantra is spoken at its shrine, and a word of power opens its dungeon.";
    let mut table = Table::new(VIRTUES, about);
    for index in 0..8u8 {
        table
            .add(index, virtues.locate(0))
            .set("name", string(&virtues, index)?)
            .set("mantra", string(&mantras, index)?)
            .set("dungeon", game.places.name(FIRST_DUNGEON + index))
            .set("word of power", string(&words, index)?);
    }
    game.atlas.tables.push(table);
    Some(())
}
