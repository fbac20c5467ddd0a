//! The worlds that Winesap builds. Their levels are The Bard's Tale's records, and the file around
//! them adds their full names, their monsters' names, and where their stairs lead.

use super::bards_tale::Level;
use super::{Search, text_of};
use crate::map::kind::Kind;
use crate::map::model::{Atlas, Map, Target};
use crate::source::Data;
use crate::text::DC;

/// Resources, and the sizes of their records up to their names. `src/world` writes them.
const HEADER: (usize, usize) = (1, 34);
const MONSTERS: (usize, usize) = (289, 23);
const PLACE_SIZE: usize = 51;

const MAZE: u8 = 1;
const LEVEL: usize = 11;
const ABOVE: usize = 13;
const BELOW: usize = 15;
const MOST_PLACES: usize = 250;

pub(super) fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let files = search.contents.files.iter();
    let worlds = files.filter(|file| file.own_name() == "WORLD" && file.beside("ENGINE").is_some());
    worlds.filter_map(|file| World(search.read(file)?).atlas()).collect()
}

struct World(Data);

impl World {
    fn word(&self, at: usize) -> Option<usize> {
        Some(u16::from_le_bytes(*self.0.bytes.get(at..)?.first_chunk()?).into())
    }

    fn start(&self, resource: usize) -> Option<usize> {
        Some(self.word(3 * resource)? | usize::from(*self.0.bytes.get(3 * resource + 2)?) << 16)
    }

    fn name(&self, (resource, size): (usize, usize)) -> Option<String> {
        let bytes = self.0.bytes.get(self.start(resource)? + size..)?.iter().take(40);
        Some(text_of(&bytes.copied().take_while(|&byte| byte != DC).collect::<Vec<u8>>()))
    }

    fn atlas(&self) -> Option<Atlas> {
        let header = self.start(HEADER.0)?;
        let places = (self.word(header)?..).take(self.word(header + 2)?.min(MOST_PLACES));
        let mut mazes = Vec::new();
        // A level is known by its number, and a town by its name.
        let mut ids = Vec::new();
        for place in places {
            if *self.0.bytes.get(self.start(place)?)? == MAZE {
                ids.push(mazes.len().to_string());
                mazes.push(place);
            } else {
                ids.push(self.name((place, PLACE_SIZE))?);
            }
        }
        let first = self.word(header)?;
        let maps = mazes.iter().enumerate().filter_map(|(number, &place)| {
            let mut map = self.map(number, place, &ids)?;
            map.fact("place", place - first);
            Some(map)
        });
        Some(Atlas { title: self.name(HEADER)?, maps: maps.collect(), ..Atlas::default() })
    }

    fn map(&self, number: usize, place: usize, ids: &[String]) -> Option<Map> {
        let record = self.start(place)?;
        let mut map =
            Level::at(&self.0, self.start(self.word(record + LEVEL)?)?).decode(Some(number));
        map.name = self.name((place, PLACE_SIZE))?;
        // The engine reads none of the original's settings.
        map.facts.retain(|name, _| name == "dungeon_levels");
        for feature in &mut map.grid_mut()?.features {
            let way = match &feature.kind {
                kind if [Kind::STAIRS_UP, Kind::PORTAL_UP].contains(kind) => ABOVE,
                kind if [Kind::STAIRS_DOWN, Kind::PORTAL_DOWN].contains(kind) => BELOW,
                _ => {
                    let monster = feature.facts.get("monster").and_then(serde_json::Value::as_u64);
                    feature.label =
                        monster.and_then(|it| self.name((MONSTERS.0 + it as usize, MONSTERS.1)));
                    continue;
                }
            };
            let target = ids.get(self.word(record + way)?).map(|id| Target {
                map: id.clone(),
                square: id.parse::<usize>().ok().map(|_| feature.square),
            });
            feature.targets = target.into_iter().collect();
        }
        Some(map)
    }
}
