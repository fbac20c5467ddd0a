//! Phantasie I, II and III: their maps, text, tables and pictures, and the probes of the towns.
//!
//! The games are Applesoft programs, and line numbers in these files are those of `OUTDOORS` and
//! `DUNGON`, which keep them in all three games.

mod areas;
mod cell;
mod character;
mod companion;
mod dungeon;
mod edition;
mod events;
mod ground;
mod guide;
mod guild;
mod items;
mod level;
mod messages;
mod monsters;
mod names;
mod passages;
mod pictures;
mod program;
mod region;
mod script;
mod shapes;
mod shelf;
mod shops;
mod spells;
mod steps;
mod symbols;
pub mod town;
mod world;

use std::collections::BTreeMap;

use edition::Edition;
use level::Level;
use messages::Messages;
use names::Names;
use region::Region;
use shapes::Shapes;
use shelf::Shelf;
use winesap_research::Link;
use winesap_research::map::{Atlas, Fault, Map};
use winesap_research::source::{Data, File};
use winesap_research::text::Passage;

use crate::game::Game;
use crate::search::{Search, bare_name, gather};

pub(crate) const GAME: Game = Game {
    profiles: companion::PROFILES,
    sides: companion::sides,
    complete_party: companion::complete_party,
    ..Game::new(&["phantasie"], "Phantasie I, II and III", decode)
};

/// A saved dungeon, which has the screen after it, is the largest.
const LARGEST_FILE: usize = 16 * 1024;

/// What a file's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Named {
    Region(Edition, usize),
    Dungeon(usize),
}

/// A file that holds what its name says.
struct Found<'a> {
    file: &'a File,
    data: Data,
    named: Named,
}

fn decode(search: &mut Search<'_>) -> Vec<Atlas> {
    let mut games: BTreeMap<Edition, Vec<Found<'_>>> = BTreeMap::new();
    for file in &search.contents.files {
        if let Some((edition, found)) = examine(file, search) {
            games.entry(edition).or_default().push(found);
        }
    }
    let mut atlases = Vec::new();
    for (edition, mut found) in games {
        found.sort_by_key(|it| it.named);
        atlases.extend(atlases_of(edition, &found, search));
    }
    guide::add_backups(&mut atlases, search);
    atlases
}

fn atlases_of<'a>(edition: Edition, found: &[Found<'a>], search: &mut Search<'a>) -> Vec<Atlas> {
    let given = &search.contents.files;
    let shelf = Shelf::new(edition, found.iter().map(|it| it.file).collect(), given);
    let names = Names::find(&shelf);
    let shapes = shelf.read("SHAPES").and_then(|file| Shapes::of(edition, file));
    let maps: Vec<Map> =
        found.iter().map(|it| it.decode(edition, &names, shapes.as_ref())).collect();
    search.notes.extend(maps.iter().filter_map(damage).chain(names.missing()));
    let mut atlases = gather(edition.title(), maps);
    let is_region = |it: &Found<'_>| matches!(it.named, Named::Region(..));
    let has_sides = [found.iter().any(is_region), !found.iter().all(is_region)];
    // A second copy of a side, such as a player disk, has its own characters and towns.
    for atlas in &mut atlases {
        let is_own = |it: &&Found<'_>| atlas.maps.iter().any(|map| map.at == it.data.locate(0));
        let own: Vec<&Found<'_>> = found.iter().filter(is_own).collect();
        let shelf = Shelf::new(edition, own.iter().map(|it| it.file).collect(), given);
        atlas.passages.extend(own.iter().filter_map(|it| it.advice(edition)));
        guide::complete(atlas, &shelf);
        atlas.gaps.extend(guide::missing(&shelf, has_sides));
    }
    atlases
}

fn damage(map: &Map) -> Option<String> {
    let count = map.findings.iter().filter(|it| it.fault == Fault::DamagedText).count();
    (count > 0)
        .then(|| format!("{}: the file is damaged in {count} of its messages.", map.at.source))
}

impl Named {
    fn of(file: &File) -> Option<Self> {
        let name = bare_name(file);
        let number = |start: &str| name.strip_prefix(start)?.parse::<u8>().ok().map(usize::from);
        let region = |edition: Edition| Some(Self::Region(edition, number(edition.region_file())?));
        Edition::ALL.into_iter().find_map(region).or(number("DNG").map(Self::Dungeon))
    }

    /// The game whose format the data has. `known` is that of the files around it.
    fn edition(self, data: &Data, known: Option<Edition>) -> Option<Edition> {
        let is_level = |&edition: &Edition| Level { data, edition }.is_plausible();
        match self {
            Self::Region(edition, number) => {
                Region { data, edition, number }.is_plausible().then_some(edition)
            }
            Self::Dungeon(_) if known.is_some() => known.filter(is_level),
            Self::Dungeon(_) => [Edition::Three, Edition::One].into_iter().find(is_level),
        }
    }
}

/// The names of the files are common ones, so the structure of the data decides.
fn examine<'a>(file: &'a File, search: &mut Search<'_>) -> Option<(Edition, Found<'a>)> {
    let own = Named::of(file);
    if own.is_none() && !search.is_meant() {
        return None;
    }
    let known = Edition::around(file);
    let is_expected = known.is_some() || search.is_told;
    let data = match file.size() {
        size if size > LARGEST_FILE => None,
        _ if is_expected => Some(search.read(file)?),
        _ => file.read().ok(),
    };
    let regions = [Edition::Three, known.unwrap_or(Edition::One)].map(|it| Named::Region(it, 0));
    let guesses = own.map_or([&[Named::Dungeon(0)], &regions[..]].concat(), |own| vec![own]);
    let reading = |named: Named| Some((named.edition(data.as_ref()?, known)?, named));
    let Some((mut edition, named)) = guesses.into_iter().find_map(reading) else {
        let what = match own {
            Some(Named::Region(..)) => "region",
            Some(Named::Dungeon(_)) => "level",
            None => "level or region of Phantasie",
        };
        let note = format!("{}: this holds no {what}, so it is left out.", file.name);
        search.notes.extend(is_expected.then_some(note));
        return None;
    };
    let data = data?;
    if matches!(named, Named::Dungeon(_)) && known.is_none() && edition == Edition::One {
        edition = one_or_two(file, &data, search);
    }
    Some((edition, Found { file, data, named }))
}

/// The dungeons of I and II have one layout, but two steps of their events differ in meaning.
fn one_or_two(file: &File, data: &Data, search: &mut Search<'_>) -> Edition {
    let has_regions = |edition: Edition| {
        let mut names = search.contents.files.iter().filter_map(Named::of);
        names.any(|named| matches!(named, Named::Region(it, _) if it == edition))
    };
    match (has_regions(Edition::One), has_regions(Edition::Two)) {
        (true, false) => Edition::One,
        (false, true) => Edition::Two,
        _ if script::needs_second_game(Level { data, edition: Edition::Two }) => Edition::Two,
        _ => {
            search.notes.push(format!(
                "{}: this could be from Phantasie I or II, and is read as I. Name the whole disk to be sure.",
                file.name
            ));
            Edition::One
        }
    }
}

impl Found<'_> {
    fn decode(&self, edition: Edition, names: &Names<'_>, shapes: Option<&Shapes>) -> Map {
        let data = &self.data;
        let mut map = match self.named {
            Named::Region(_, number) => Region { data, edition, number }.decode(names),
            Named::Dungeon(number) => dungeon::decode(Level { data, edition }, number, names),
        };
        if let Some((grid, shapes)) = map.grid_mut().zip(shapes) {
            *grid = match self.named {
                Named::Region(..) => shapes.draw_region(std::mem::take(grid)),
                Named::Dungeon(_) => std::mem::take(grid).with_art(|code| Some(shapes.mark(code))),
            };
        }
        map
    }

    fn advice(&self, edition: Edition) -> Option<Passage> {
        let Named::Dungeon(number) = self.named else { return None };
        let advice =
            dungeon::advice(Level { data: &self.data, edition }, &Messages::of(&self.data))?;
        Some(advice.titled(format!("Dungeon {number}")).linked(Link::map(dungeon_id(number), None)))
    }
}

fn region_id(number: usize) -> String {
    format!("region-{number}")
}

fn dungeon_id(number: usize) -> String {
    format!("dungeon-{number}")
}

/// A map has stretches of one tile. Code, text and noise have few.
fn has_areas(tiles: &[u8]) -> bool {
    tiles.windows(2).filter(|pair| pair[0] == pair[1]).count() > tiles.len() / 5
}

fn byte_at(data: &Data, at: usize) -> u8 {
    data.bytes.get(at).copied().unwrap_or(0)
}
