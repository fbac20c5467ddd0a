//! Towns, castles and Ambrosia.

use winesap_research::Link;
use winesap_research::map::{Feature, Grid, Kind, Map, Shape, Square};
use winesap_research::source::Data;

use super::places::{Place, Places, WORLD, on_map};
use super::tiles::{self, DOOR, LETTERS, MAP_SIZE, SIDE};
use super::{characters, equipment, people, shops};

pub(super) const WHIRLPOOL: Kind = Kind::TELEPORT.called("whirlpool", "S");
const SIGN: Kind = Kind::CAPTION.called("sign", "c");

/// With the things that the world may have too.
pub(super) fn grid(places: &Places<'_>, data: &Data) -> Grid {
    let tile = |square| data.bytes[tiles::index(square)] / 4;
    let mut grid = places.grid(SIDE, tile);
    for square in grid.squares() {
        let feature = |kind| Feature::new(kind, square, data.locate(tiles::index(square)));
        grid.features.extend(match tile(square) {
            tiles::CHEST => Some(feature(Kind::CHEST).linked(equipment::chest())),
            tiles::HORSE => Some(feature(Kind::OBJECT.called("horse", "h"))),
            tiles::SHIP => Some(feature(Kind::OBJECT.called("ship", "s"))),
            _ => None,
        });
    }
    for (y, row) in data.bytes.chunks(SIDE).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| tiles::letter(a / 4).and(tiles::letter(b / 4)).is_some()) {
            grid.features.extend(lettering(data, Square { x, y }, run));
            x += run.len();
        }
    }
    grid
}

/// A row of letters is a sign, and an I with no other letter beside it is a door.
fn lettering(data: &Data, start: Square, run: &[u8]) -> Vec<Feature> {
    let letters = || (start.x..).zip(run).filter(|(_, byte)| LETTERS.contains(&(*byte / 4)));
    let feature = |kind, x| {
        let square = Square { x, ..start };
        Feature::new(kind, square, data.locate(tiles::index(square)))
    };
    if letters().all(|(_, byte)| byte / 4 == DOOR) {
        return letters().map(|(x, _)| feature(Kind::DOOR.called("locked door", "L"), x)).collect();
    }
    let text: String = run.iter().filter_map(|byte| tiles::letter(byte / 4)).collect();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let first = letters().next().filter(|_| text.len() > 1).map(|(x, _)| feature(SIGN, x));
    first.map(|it| Feature { text: Some(text), ..it }).into_iter().collect()
}

pub(super) fn map(places: &Places<'_>, place: &Place) -> Option<Map> {
    if place.tile == tiles::DUNGEON {
        return None;
    }
    let (disks, letter) = (places.disks, place.letter);
    let data = places.squares(&format!("MAP{letter}"), MAP_SIZE, tiles::is_tile)?;
    let mut grid = grid(places, &data);
    let name = with_greeting(place, &grid);
    let first_panel = disks.program().and_then(|it| it.operands("A2 xx C9 CC F0 ?? E8 C9 D3"));
    for square in grid.squares() {
        let at = tiles::index(square);
        let feature = |kind| Feature::new(kind, square, data.locate(at));
        let card = |number| Link::row(equipment::MARKS, number);
        grid.features.extend(match data.bytes[at] / 4 {
            tiles::WHIRLPOOL if place.is_ambrosia() => {
                Some(feature(WHIRLPOOL).leading_to(WORLD, None))
            }
            tiles::SHRINE if place.is_ambrosia() => Some(
                feature(Kind::SHRINE)
                    .labelled(format!("raises {}", characters::ATTRIBUTES[square.x % 4]))
                    .linked(card(square.x % 4))
                    .linked(Link::picture("shrine")),
            ),
            tiles::PANEL => {
                let number = first_panel.and_then(|[x]| square.x.checked_sub(x.into()));
                let panel = feature(Kind::EVENT.called("panel", "S"));
                let wanted = number.filter(|&it| it < 4);
                Some(
                    wanted
                        .into_iter()
                        .fold(panel, |it, n| it.with_fact("turn", n + 1).linked(card(n))),
                )
            }
            _ => None,
        });
        if place.arrival == Some(square) {
            let arrival = feature(Kind::DOOR);
            grid.features.push(match place.entrance {
                Some(entrance) => arrival.leading_to(WORLD, Some(entrance)),
                None => arrival,
            });
        }
    }
    grid.features.extend(shops::counters(&data));
    grid.features.extend(prayer(places, place));
    let mut map = Map::new(place.id(), name, data.locate(0), Shape::Grid(grid));
    place.note_entrance(&mut map);
    // Ambrosia has no words of its own.
    let speech = (!place.is_ambrosia()).then(|| people::Speech::read(disks, letter)).flatten();
    people::add(disks, &mut map, &format!("MON{letter}"), speech);
    Some(map)
}

/// The signs along the road from the west gate are the nearest thing to a town's name.
fn with_greeting(place: &Place, grid: &Grid) -> String {
    let is_by_road = |it: &&Feature| it.square.x < SIDE / 2 && it.square.y.abs_diff(SIDE / 2) <= 2;
    let signs = grid.features.iter().filter(is_by_road).filter_map(|it| it.text.as_deref());
    match signs.take(2).collect::<Vec<_>>().join(" ") {
        signs if signs.is_empty() || place.tile != tiles::TOWN => place.name(),
        signs => format!("{} ({signs})", place.name()),
    }
}

fn prayer(places: &Places<'_>, place: &Place) -> Option<Feature> {
    places.disks.in_program("the place to pray", |code| {
        let (at, [low, high, both]) = code.first("A5 E3 CD xx xx D0 ?? A9 xx C5 00 D0 ?? C5 01")?;
        if places.listed_at([low, high]).is_none_or(|it| it.letter != place.letter) {
            return Some(None);
        }
        let answer = code.messages_after(at).next()?;
        let kind = Kind::EVENT.called("place to pray", "S");
        let feature = Feature::new(kind, on_map(both, both)?, code.locate(at));
        Some(Some(feature.with_text(answer.text, code.locate(answer.start))))
    })?
}
