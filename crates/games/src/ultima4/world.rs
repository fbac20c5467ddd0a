//! The world, with its places, its moongates and the events that the main program puts on it.

use winesap_research::Link;
use winesap_research::map::{Feature, Kind, Map, Shape, Square};
use winesap_research::source::Data;

use super::disks::{Side, TRACKS_SIZE};
use super::program::{Program, square, square_in};
use super::release::{FIRST_DUNGEON, FIRST_SHRINE, Release};
use super::{monsters, rooms, tiles};

pub(super) const ID: &str = "world";
const SIDE: usize = 256;
const CHUNK: usize = 16;

const MOONGATE: Kind = Kind::TELEPORT.called("moongate", "G");
pub(super) const PHASES: usize = 8;
/// With both moons in this phase, the gate leads to the one shrine that is on no square.
pub(super) const FULL_MOON: usize = 4;
pub(super) const HIDDEN_SHRINE: usize = FIRST_SHRINE + 6;

/// The world is kept in chunks, each a sector.
fn index(Square { x, y }: Square) -> usize {
    (y / CHUNK * CHUNK + x / CHUNK) * CHUNK * CHUNK + y % CHUNK * CHUNK + x % CHUNK
}

/// All kinds of land and water, and little else.
pub(super) fn is_world(bytes: &[u8]) -> bool {
    let mut counts = [0; 256];
    bytes.iter().for_each(|&tile| counts[usize::from(tile)] += 1);
    let (ground, other) = counts.split_at(9);
    ground.iter().all(|&count| count >= 100)
        && other.iter().sum::<usize>() < TRACKS_SIZE / 50
        && bytes.windows(2).filter(|pair| pair[0] == pair[1]).count() > TRACKS_SIZE / 2
}

pub(super) fn map(release: &Release) -> Option<Map> {
    let tracks = release.tracks(Side::World);
    let data = release.part(tracks, "the world", |it| is_world(&it.bytes).then_some(it))?;
    if data.bytes.iter().any(|&tile| tile >= tiles::MONSTERS) {
        release.damaged("the world");
    }
    let tile = |square| data.byte(index(square)).unwrap_or(0);
    let mut grid = release.grid(SIDE, tile);
    grid.wraps = true;
    let entrances = grid.squares().filter(|&it| tiles::place(tile(it)).is_some());
    let mut entrances: Vec<Square> = entrances.chain(release.squares.iter().copied()).collect();
    entrances.sort_by_key(|it| (it.y, it.x));
    entrances.dedup();
    for square in entrances {
        let kind = tiles::place(tile(square)).unwrap_or(Kind::DUNGEON);
        let feature = Feature::new(kind, square, data.locate(index(square)));
        // The hidden shrine has the square of the one after it.
        let place = release.squares.iter().rposition(|&it| it == square);
        grid.features.push(place.into_iter().fold(feature, |it, at| entrance(release, it, at)));
    }
    let main = release.main.as_ref();
    grid.features.extend(moongates(release).into_iter().flat_map(|it| gates(release, &it)));
    grid.features.extend(
        release.part(main, "the world's events", |it| events(release, it)).into_iter().flatten(),
    );
    let mut map = Map::new(ID, "The world", data.locate(0), Shape::Grid(grid));
    map.links = monsters::outdoors().map(monsters::link).collect();
    Some(map)
}

fn entrance(release: &Release, feature: Feature, place: usize) -> Feature {
    let feature = feature.labelled(release.place_name(place));
    match place {
        ..FIRST_DUNGEON => feature.leading_to(release.place_id(place), None),
        FIRST_DUNGEON..FIRST_SHRINE => {
            feature.leading_to(release.level_id(place - FIRST_DUNGEON, 0), None)
        }
        _ => feature.linked(Link::row("virtues", place - FIRST_SHRINE)),
    }
}

/// The list of their x, and the square of each.
pub(super) fn moongates(release: &Release) -> Option<(Data, Vec<Square>)> {
    release.part(release.main.as_ref(), "the moongates", |main| {
        let lists = main.tables("BD ## ## 85 00 BD ## ## 85 01")?;
        let squares = (0..PHASES).map(|it| square_in(&lists, it)).collect::<Option<_>>()?;
        Some((lists[0].clone(), squares))
    })
}

/// The first moon opens a gate, and the second, which is three times as fast, says where it leads.
pub(super) fn second_moon(first: usize) -> [usize; 3] {
    [0, 1, 2].map(|step| (3 * first + step) % PHASES)
}

fn gates(release: &Release, (list, squares): &(Data, Vec<Square>)) -> Vec<Feature> {
    let gate = |phase: usize| {
        let mut gate = Feature::new(MOONGATE, squares[phase], list.locate(phase))
            .labelled(format!("Moongate {}", phase + 1))
            .linked(Link::row("moongates", phase + 1));
        gate.art = release.art(tiles::MOONGATE);
        second_moon(phase).into_iter().fold(gate, |gate, second| match (phase, second) {
            (FULL_MOON, FULL_MOON) => gate.leading_to(rooms::SHRINE, None),
            _ => gate.leading_to(ID, Some(squares[second])),
        })
    };
    (0..PHASES).map(gate).collect()
}

fn events(release: &Release, main: &Program) -> Option<Vec<Feature>> {
    let event = |kind, square, pattern: &str, when: &str| {
        let at = main.data.locate(main.data.find(pattern)?);
        Some(Feature::new(kind, square, at).with_fact("when", when))
    };
    let foe = |feature: Feature, tile| monsters::shown(release, feature, tile);

    const BALLOON: &str = "A9 ## 8D 3F EE A9 ## 8D 5F EE";
    let [x, y] = main.values(BALLOON)?;
    let when = "the party has come out of the dungeon beside it";
    let mut balloon = event(Kind::OBJECT, square(x, y), BALLOON, when)?.labelled("balloon");
    balloon.art = release.art(tiles::BALLOON);

    const WHIRLPOOL: &str = "20 4B 08 A9 ## 85 00 A9 ## 85 01";
    let [x, y] = main.values(WHIRLPOOL)?;
    let landing = event(Kind::EVENT, square(x, y), WHIRLPOOL, "a whirlpool has taken the ship")?;
    let mut events = vec![balloon, landing.labelled("end of the whirlpool")];

    const GUARDS: &str = "A5 00 C9 ?? 90 ?? C9 ?? B0 ?? A5 01 C9 ## 90 ?? C9 ## B0";
    let ([top, _], [tile, x]) =
        (main.values(GUARDS)?, main.values("A9 ## 99 60 EE 99 00 EE A9 ##")?);
    let when = "the party steps south here or just beyond, and has not blown the horn";
    events.push(foe(event(Kind::FIGHT, square(x, top), GUARDS, when)?, tile));

    const FLEET: &str = "B9 ## ## 99 20 EE B9 ## ## 99 40 EE";
    let [x, y] = main.values("A5 00 C9 ## D0 ?? A5 01 C9 ## D0")?;
    let (when, lists) = (format!("the party sails east onto x{x} y{y}"), main.tables(FLEET)?);
    for ship in 0..8 {
        let feature = event(Kind::FOE, square_in(&lists, ship)?, FLEET, &when)?;
        events.push(foe(feature, tiles::MONSTERS));
    }
    Some(events)
}
