//! Ultima III. The program side has the rules, the names and the art. The scenario side has the
//! maps, the shops and the saved game.

mod arena;
mod characters;
mod code;
mod disks;
mod dungeon;
mod equipment;
mod monsters;
mod people;
mod pictures;
mod places;
mod shops;
mod spells;
mod text;
mod tiles;
mod town;
mod world;

use disks::Disks;
use places::Places;
use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::{Search, described};

pub(crate) const GAME: Game = Game {
    profiles: &[include_str!("profile.toml")],
    sides,
    ..Game::new(&["ultima3", "ultima-iii", "ultima-3"], TITLE, decode)
};

const TITLE: &str = "Ultima III";

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    Disks::find(search).into_iter().map(atlas).collect()
}

fn sides(search: &mut Search<'_>) -> Vec<String> {
    let has_scenario = Disks::find(search).iter().any(|it| it.has_scenario);
    has_scenario.then(|| "scenario".to_owned()).into_iter().collect()
}

fn atlas(disks: Disks) -> Atlas {
    let mut atlas = Atlas::new(TITLE);
    let layout = described(include_str!("layout.toml"));
    layout.add_to(&mut atlas, &|name| disks.file(&name.to_uppercase()).cloned());
    let places = Places::read(&disks, &atlas);
    if disks.has_scenario {
        atlas.maps.extend(world::map(&places));
        atlas.maps.extend(places.all.iter().filter_map(|place| town::map(&places, place)));
        atlas.maps.extend(places.all.iter().flat_map(|place| dungeon::levels(&places, place)));
        atlas.maps.extend(arena::maps(&places));
    }
    let shops = shops::table(&places, &mut atlas.maps);
    let of_program = [
        monsters::table(&disks, &atlas.maps),
        equipment::weapons(&disks),
        equipment::armour(&disks),
        equipment::marks_and_cards(&disks),
        equipment::treasures(&disks),
        spells::table(&disks),
        shops,
        characters::experience(&disks),
        characters::classes(&disks),
        characters::races(&disks),
        characters::roster(&disks, &layout),
    ];
    atlas.tables.extend(of_program.into_iter().flatten().filter(|it| !it.rows.is_empty()));
    atlas.passages = text::passages(&disks);
    atlas.pictures.extend(pictures::scenes(&places));
    atlas.pictures.extend(pictures::opening(&disks).into_iter().flatten());
    atlas.gaps.extend(disks.into_gaps());
    atlas
}
