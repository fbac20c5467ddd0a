//! Might and Magic I: side A has the main program, and sides B to D the towns, outdoors and dungeons.

mod area;
mod events;
mod pictures;
mod script;
mod shops;
mod sides;
mod tables;
mod text;
mod world;

use sides::Sides;
use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::{Search, described};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides: |search| search.contents.disks.iter().filter_map(sides::name_of).collect(),
    ..Game::new(&["might-and-magic1", "might-and-magic", "mm1"], "Might and Magic I", decode)
};

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let Some(sides) = Sides::among(&search.contents.disks) else { return Vec::new() };
    let mut atlas = Atlas::new("Might and Magic I");
    atlas.gaps = sides.gaps();
    let layout = described(include_str!("layout.toml"));
    tables::add(&mut atlas, &sides, &layout);
    let scenes = world::add(&mut atlas, &sides, &layout);
    shops::add(&mut atlas, &sides);
    text::add(&mut atlas, &sides);
    pictures::add(&mut atlas, &sides, &layout, &scenes);
    vec![atlas]
}
