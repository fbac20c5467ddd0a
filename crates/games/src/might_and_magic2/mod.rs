//! Might and Magic II. Side A holds the program, and each of the sides B to F some of the maps.

mod area;
mod events;
mod fields;
mod maps;
mod outdoors;
mod pictures;
mod script;
mod shops;
mod sides;
mod steps;
mod tables;
mod text;

use sides::Sides;
use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::{Search, described};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: |search| search.contents.disks.iter().filter_map(sides::name_of).collect(),
    ..Game::new(&["might-and-magic2", "mm2"], "Might and Magic II", decode)
};

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let mut atlas = Atlas::new("Might and Magic II");
    let Some(sides) = Sides::among(&search.contents.disks, &mut atlas.gaps) else {
        return Vec::new();
    };
    let layout = described(include_str!("layout.toml"));
    pictures::add(&sides, &layout, &mut atlas);
    text::add(&sides, &mut atlas);
    tables::add(&sides, &layout, &mut atlas);
    maps::add(&sides, &mut atlas);
    shops::add(&sides, &mut atlas);
    vec![atlas]
}
