//! Ultima V. Each of its eight sides is a ProDOS volume, or a folder of a hard-disk copy. Maps and
//! conversations fill the last tracks of a side, and all else is inside the game's programs.

mod arenas;
mod corridors;
mod dungeons;
mod messages;
mod objects;
mod people;
mod pictures;
mod places;
mod program;
mod shops;
mod sides;
mod signs;
mod story;
mod tables;
mod talk;
mod tiles;
mod towns;
mod world;

use places::Places;
use sides::{Side, Sides};
use tiles::Tiles;
use winesap_research::map::{Atlas, Feature, Map};

use crate::game::Game;
use crate::search::Search;

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: |search| Sides::find(&search.contents.files).iter().flat_map(Sides::names).collect(),
    ..Game::new(&["ultima5", "ultima-v", "ultima-5"], "Ultima V", decode)
};

/// The atlas so far, and what its parts share.
struct Reading {
    sides: Sides,
    places: Places,
    tiles: Tiles,
    atlas: Atlas,
}

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let Some(sides) = Sides::find(&search.contents.files) else { return Vec::new() };
    let atlas = Atlas { gaps: sides.missing(), ..Atlas::new("Ultima V") };
    let mut game = Reading { places: Places::new(&sides), tiles: Tiles::new(&sides), sides, atlas };
    game.expect("EY", "the names of places", |game| game.places.are_named().then_some(()));
    game.expect("ID", "the names of tiles", |game| game.tiles.are_named().then_some(()));
    tables::add(&mut game);
    game.expect_on(&Side::WORLDS, "its world and arenas", world::add);
    game.expect_on(&Side::TOWNS, "its places and people", towns::add);
    game.expect_on(&[Side::Dungeon], "its dungeons", dungeons::add);
    game.expect_on(&[Side::WORLDS.as_slice(), &Side::TOWNS].concat(), "its signs", signs::add);
    game.expect("SJOG", "the hidden objects", objects::add);
    shops::add(&mut game);
    arenas::add_scenes(&mut game);
    story::add(&mut game);
    messages::add(&mut game);
    pictures::add(&mut game);
    game.expect_on(&[Side::Dungeon], "its pictures", corridors::add);
    vec![game.atlas]
}

impl Reading {
    /// Reads a part that needs this file, if any side has it. A failure is a gap.
    fn expect(&mut self, file: &str, part: &str, read: impl FnOnce(&mut Self) -> Option<()>) {
        if self.sides.has_file(file) && read(self).is_none() {
            self.leave_out(file, part);
        }
    }

    /// The same for each of these sides.
    fn expect_on(&mut self, sides: &[Side], part: &str, read: fn(&mut Self, Side) -> Option<()>) {
        for &side in sides {
            if self.sides.has(side) && read(self, side).is_none() {
                self.leave_out(&format!("The {side:?} side"), part);
            }
        }
    }

    fn leave_out(&mut self, source: &str, part: &str) {
        let gap = format!("{source} is damaged or of an unknown version, which affects {part}.");
        self.atlas.gaps.push(gap);
    }

    /// Puts a feature on a floor of a place, if there is a map of it. Place 0 is the two worlds.
    fn put(&mut self, place: u8, floor: u8, feature: Feature) {
        let id = self.places.floor_id(place, floor);
        let map = self.atlas.maps.iter_mut().find(|map| map.id == id);
        if let Some(grid) = map.and_then(Map::grid_mut).filter(|it| it.contains(feature.square)) {
            grid.features.push(feature);
        }
    }
}
