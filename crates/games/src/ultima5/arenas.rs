//! The maps of 11 by 11 squares: arenas, the rooms of dungeons, and the scenes of the story.

use winesap_research::Link;
use winesap_research::map::{Feature, Grid, Kind, Map, Shape, Square};
use winesap_research::source::Data;

use super::Reading;
use super::objects::is_equipment;
use super::places::FIRST_DUNGEON;
use super::program::square;
use super::sides::Tracks;
use super::tables::{ITEM_COUNT, ITEMS, MONSTERS, monster};
use super::tiles::is_damaged;

const SIDE: usize = 11;
const ARENA_BLOCK: usize = 0x90;
const ROOM_BLOCK: usize = 0xD8;
/// Each is a sector.
const PER_TRACK: u8 = 16;
// After the tiles. The party has six x and six y for each side, clockwise from north. The other
// squares have x in the high half of a byte, and y in the low half.
const PARTY: usize = 0x79;
const FIGURES: usize = 0xA9;
const FIGURE_SQUARES: usize = 0xB9;
const TRIGGERS: usize = 0xC9;
const NEW_TILES: usize = 0xD1;
const CHANGED_SQUARES: [usize; 2] = [0xD9, 0xE1];

const START: Kind = Kind::DOOR.called("party's start", "O");
/// What PRECOM chooses each for.
const ARENAS: [&str; 16] = [
    "camp",
    "swamp",
    "grass",
    "brush",
    "desert",
    "forest",
    "hills",
    "bridge",
    "paving",
    "unused",
    "shadowlord",
    "ship against the sea",
    "shore against a ship",
    "ship against the shore",
    "ship against a ship",
    "shore against the sea",
];

fn index(Square { x, y }: Square) -> usize {
    y * SIDE + x
}

fn packed_square(data: &Data, offset: usize) -> Square {
    square(data.bytes[offset] >> 4, data.bytes[offset] & 15)
}

fn sectors(tracks: &Tracks, block: usize) -> Option<Vec<Data>> {
    let track = tracks.read(block, 256 * usize::from(PER_TRACK))?;
    let sector = |it: usize| track.slice(it * 256..it * 256 + 256);
    (0..PER_TRACK.into())
        .map(|it| sector(it).filter(|it| !is_damaged(&it.bytes[..PARTY])))
        .collect()
}

fn push<'a>(
    game: &'a mut Reading,
    id: String,
    name: String,
    data: &Data,
    features: Vec<Feature>,
) -> &'a mut Map {
    let mut grid = Grid { features, ..game.tiles.grid(data, SIDE, index) };
    grid.features.retain(|it| it.square.x < SIDE && it.square.y < SIDE);
    let at = game.atlas.maps.len();
    game.atlas.maps.push(Map::new(id, name, data.locate(0), Shape::Grid(grid)));
    &mut game.atlas.maps[at]
}

/// Where the leader stands after coming in from a side, unless that has no squares.
fn start(data: &Data, side: usize) -> Option<Feature> {
    let at = PARTY + 12 * side;
    let square = square(data.bytes[at], data.bytes[at + 6]);
    (index(square) > 0).then(|| Feature::new(START, square, data.locate(at)))
}

pub(super) fn add_arenas(game: &mut Reading, tracks: &Tracks) -> Option<()> {
    for (number, (data, name)) in sectors(tracks, ARENA_BLOCK)?.iter().zip(ARENAS).enumerate() {
        let foes = (FIGURE_SQUARES..TRIGGERS).map(|at| {
            Feature::new(
                Kind::FOE.called("foe's start", "M"),
                packed_square(data, at),
                data.locate(at),
            )
        });
        let features = start(data, 2).into_iter().chain(foes).collect();
        push(game, format!("arena-{number}"), format!("Arena: {name}"), data, features);
    }
    Some(())
}

pub(super) fn room_id(game: &Reading, place: u8, number: u8) -> String {
    format!("{}-room-{number}", game.places.id(place))
}

/// The second dungeon has no rooms, and no track.
pub(super) fn add_rooms(game: &mut Reading, tracks: &Tracks, place: u8) -> Option<()> {
    let track = (place - FIRST_DUNGEON).saturating_sub(1);
    let rooms = sectors(tracks, ROOM_BLOCK + 8 * usize::from(track))?;
    let vermin = game.sides.program("DNG.PRECOM").and_then(|it| it.list("A8 B9 LL HH 9D 00 05"));
    let combat = game.sides.program("MAIN.COMBAT");
    let loot = combat.and_then(|it| it.lists("48 B9 LL HH 8D ?? ?? BE LL HH 20"));
    for (number, data) in (0..).zip(&rooms) {
        let sides = ["north", "east", "south", "west"].into_iter().enumerate();
        let starts =
            sides.filter_map(|(side, name)| Some(start(data, side)?.with_fact("from", name)));
        let figures = (0..16).filter_map(|it| figure(game, data, it, &vermin, &loot));
        let triggers = (0..8).filter_map(|it| trigger(game, data, it));
        let features = starts.chain(figures).chain(triggers).collect();
        let name = format!("{}, room {number}", game.places.name(place));
        push(game, room_id(game, place, number), name, data, features)
            .fact("place_and_room", u16::from_be_bytes([place, number]));
    }
    vermin.and(loot).map(drop)
}

/// `loot` has the first item of each kind of object, and the number that are chosen from.
fn figure(
    game: &Reading,
    data: &Data,
    slot: usize,
    vermin: &Option<Data>,
    loot: &Option<[Data; 2]>,
) -> Option<Feature> {
    let figure = data.byte(FIGURES + slot).filter(|&it| it != 0)?;
    let square = packed_square(data, FIGURE_SQUARES + slot);
    let named = |kind, name| Feature::new(kind, square, data.locate(FIGURES + slot)).labelled(name);
    let own_name = game.tiles.figure_name(figure);
    let feature = match (figure, monster(figure)) {
        // The game picks a monster for each of these four groups.
        (0xEC..=0xEF, _) => {
            let choices = vermin.iter().flat_map(|it| it.bytes.iter().take(8));
            let foe = named(Kind::FOE, format!("random monster {}", figure - 0xEB));
            return Some(choices.filter_map(|&it| monster(it)).fold(foe, Feature::linked));
        }
        (0xE8..=0xEB, _) => named(Kind::FIELD, own_name),
        (_, Some(link @ Link::Row { number, .. })) => {
            let name = game.atlas.name_of(MONSTERS, number).map_or(own_name, str::to_owned);
            named(Kind::FOE, name).linked(link)
        }
        (1, _) => named(Kind::CHEST, own_name),
        _ => {
            let items =
                loot.as_ref().filter(|_| is_equipment(figure)).and_then(|[firsts, counts]| {
                    let [first, count] =
                        [firsts, counts].map(|it| it.byte(usize::from(figure) - 3));
                    Some(first?..first?.saturating_add(count?).min(ITEM_COUNT))
                });
            let links = items.into_iter().flatten().map(|it| Link::row(ITEMS, it));
            links.fold(named(Kind::OBJECT, own_name), Feature::linked)
        }
    };
    Some(game.tiles.with_figure(feature, figure))
}

/// Stepping on it, pushing it or hitting it changes two squares.
fn trigger(game: &Reading, data: &Data, slot: usize) -> Option<Feature> {
    data.byte(TRIGGERS + slot).filter(|&it| it != 0)?;
    let mut squares = CHANGED_SQUARES.map(|it| packed_square(data, it + slot)).to_vec();
    squares.dedup();
    let squares: Vec<_> = squares.iter().map(|Square { x, y }| format!("x{x} y{y}")).collect();
    let (kind, square) = (Kind::EVENT.called("trigger", "!"), packed_square(data, TRIGGERS + slot));
    let trigger = Feature::new(kind, square, data.locate(TRIGGERS + slot));
    let tile = game.tiles.tile(data.bytes[NEW_TILES + slot]);
    Some(trigger.with_fact("changes", squares.join(" and ")).with_fact("into", tile.name))
}

/// Those that are inside the programs that play them.
pub(super) fn add_scenes(game: &mut Reading) {
    for (file, pattern, offset, id, name) in [
        ("SHRINE", "BD LL HH 99 00 08 E8 C8", 0, "shrine", "A shrine"),
        ("SHRINE", "BD LL HH 99 00 08 E8 C8", PARTY, "last-shrine", "The last shrine"),
        ("BLACKTHORN", "BD LL HH 9D 00 08 CA 10", 0, "captivity", "The party's captivity"),
        ("END", "B9 LL HH 99 00 08 C8 C0 79", 0, "ending", "The last room"),
    ] {
        game.expect(file, "the map of its scene", |game| {
            let data = game.sides.program(file)?.list(pattern)?.slice(offset..offset + PARTY)?;
            push(game, id.to_owned(), name.to_owned(), &data, Vec::new());
            Some(())
        });
    }
}
