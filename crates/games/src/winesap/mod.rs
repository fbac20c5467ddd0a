//! The worlds that Winesap builds. Their mazes are records of The Bard's Tale, and the file around
//! them adds their full names, their monsters' names, and where their stairs lead.

mod fields;
mod formulas;
mod party;
mod tables;

use winesap_bundled::WorldFile;
use winesap_bundled::engine::{ENGINE, WORLD};
use winesap_bundled::records::{Details, Maze, Place};
use winesap_research::map::{Atlas, Kind, Map, Target};
use winesap_research::source::{Data, File};

use crate::bards_tale::Level;
use crate::game::Game;
use crate::search::{Search, text_of};

pub(crate) const GAME: Game = Game {
    shares_format_with: Some("bards-tale"),
    profiles: &[include_str!("profile.toml")],
    complete_party: party::complete,
    ..Game::new(&["winesap"], "The bundled game, and any world that `winesap world` built", decode)
};

const MOST_PLACES: u16 = 256;

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let files = search.contents.files.iter();
    let worlds = files.filter(|file| file.own_name() == WORLD && file.beside(ENGINE).is_some());
    worlds.filter_map(|file| atlas(file, &search.read(file)?)).collect()
}

struct World<'a> {
    data: &'a Data,
    file: WorldFile<'a>,
    places: Vec<NamedPlace>,
}

struct NamedPlace {
    record: Place,
    name: String,
    /// A maze is known by its number, a town by its name, and any other map by a word.
    id: String,
}

fn atlas(source: &File, data: &Data) -> Option<Atlas> {
    let file = WorldFile(&data.bytes);
    let (header, title) = file.header()?;
    let (mut places, mut mazes) = (Vec::new(), 0..);
    for number in 0..header.place_count.min(MOST_PLACES) {
        let (record, name) = file.place(number)?;
        let name = text_of(name);
        let id = match record.details {
            Details::Maze(_) => mazes.next()?.to_string(),
            Details::Field(_) => word_for(&name, &places),
            Details::Town(_) => name.clone(),
        };
        places.push(NamedPlace { record, name, id });
    }
    let world = World { data, file, places };
    let (states, mut maps) = (fields::first_states(file, &header).unwrap_or_default(), Vec::new());
    for (number, place) in world.places.iter().enumerate() {
        let found = match &place.record.details {
            Details::Maze(maze) => world.maze(place, maze).map(|map| vec![map]),
            Details::Field(field) => fields::floors(&world, place, field, &states),
            Details::Town(_) => None,
        };
        for mut map in found.into_iter().flatten() {
            map.fact("place", number);
            maps.push(map);
        }
    }
    let (tables, pictures) = (tables::all(&world, &header, source), tables::font(source));
    Some(Atlas {
        title: text_of(title),
        maps,
        tables,
        pictures: Vec::from_iter(pictures),
        ..Atlas::default()
    })
}

/// "The ice house" gives `ice-house`.
fn word_for(name: &str, earlier: &[NamedPlace]) -> String {
    let name = name.to_lowercase().replace('\'', "");
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !["", "the", "a"].contains(word));
    let word = words.collect::<Vec<_>>().join("-");
    let is_clear = word.ends_with(|c: char| c.is_ascii_alphabetic())
        && earlier.iter().all(|place| place.id != word);
    if is_clear { word } else { format!("map{}", earlier.len()) }
}

impl World<'_> {
    fn maze(&self, place: &NamedPlace, maze: &Maze) -> Option<Map> {
        let level = Level::at(self.data, self.file.offset(maze.level)?);
        let mut map = level.decode(Some(place.id.parse().ok()?));
        map.name.clone_from(&place.name);
        // The engine reads none of the original game's settings.
        map.facts.retain(|name, _| name == "dungeon_levels");
        for feature in &mut map.grid_mut()?.features {
            let destination = match &feature.kind {
                kind if [Kind::STAIRS_UP, Kind::PORTAL_UP].contains(kind) => maze.above,
                kind if [Kind::STAIRS_DOWN, Kind::PORTAL_DOWN].contains(kind) => maze.below,
                _ => {
                    let monster = feature.facts.get("monster").and_then(serde_json::Value::as_u64);
                    let monster = monster.and_then(|number| self.file.monster(number as u16));
                    feature.label = monster.map(|(_, name)| text_of(name));
                    continue;
                }
            };
            let target = self.places.get(usize::from(destination)).map(|place| Target {
                map: place.id.clone(),
                square: place.id.parse::<usize>().ok().map(|_| feature.square),
            });
            feature.targets = target.into_iter().collect();
        }
        Some(map)
    }
}
