//! The towns and castles. Each is a file of tiles, followed by lists of its people.

use std::collections::BTreeSet;

use winesap_research::map::{Fault, Feature, Finding, Kind, Leftover, Map, Shape, Square};
use winesap_research::source::Data;

use super::disks::Side;
use super::program::square;
use super::release::{FIRST_DUNGEON, Release, within};
use super::speech::{SPEAKERS, Speech};
use super::{monsters, tiles};
use crate::search::padded;

pub(super) const SIZE: usize = 0x500;
const SIDE: usize = 32;
const TILES: usize = SIDE * SIDE;
const PEOPLE: usize = 32;
const PERSON_X: usize = 0x420;
const PERSON_Y: usize = 0x440;
const PERSON_TILE: usize = 0x460;
const PERSON_MOVES: usize = 0x4C0;
const PERSON_SPEECH: usize = 0x4E0;

/// The king's castle has a second floor, and a ladder in this row into the middle of a dungeon.
const CASTLE: usize = 0;
const CELLAR_ROW: usize = 2;
const UNDER_THE_CASTLE: (usize, Square) = (6, Square { x: 5, y: 5 });

pub(super) fn is_town(bytes: &[u8]) -> bool {
    bytes.iter().take(TILES).filter(|&&it| it >= tiles::MONSTERS).count() < 32
}

pub(super) fn maps(release: &Release) -> Vec<Map> {
    let (mut maps, speech) = (Vec::new(), release.tracks(Side::Towns));
    for (place, letter) in (0..FIRST_DUNGEON).zip('A'..) {
        let mut town = Town { release, place, speech: speech.as_ref(), heard: BTreeSet::new() };
        let ground = town.floor(&format!("MAP{letter}"), false);
        // The upper floor is `MAP@`, which ProDOS spells `MAP.`.
        let upper = (place == CASTLE).then(|| town.floor("MAP", true)).flatten();
        let mut floors: Vec<Map> = ground.into_iter().chain(upper).collect();
        floors.last_mut().into_iter().for_each(|map| map.leftovers = town.unheard());
        maps.extend(floors);
    }
    maps
}

struct Town<'a> {
    release: &'a Release,
    place: usize,
    /// A track for each town, and a sector for each speaker.
    speech: Option<&'a Data>,
    heard: BTreeSet<usize>,
}

impl Town<'_> {
    fn floor(&mut self, file: &str, is_upper: bool) -> Option<Map> {
        let release = self.release;
        let is_whole = |it: &Data| it.bytes.len().abs_diff(SIZE) <= 2 && is_town(&it.bytes);
        let data =
            release.part(release.file(Side::Towns, file), file, |it| Some(it).filter(is_whole))?;
        let bytes: [u8; SIZE] = padded(&data.bytes, 0);
        // One town has a few monsters' tiles as ornaments.
        if bytes[..TILES].iter().filter(|&&it| it >= tiles::MONSTERS).count() > 8 {
            release.damaged(file);
        }
        let index = |square: Square| square.y * SIDE + square.x;
        let mut grid = release.grid(SIDE, |square| bytes[index(square)]);
        let ground = release.place_id(self.place);
        let upper = format!("{ground}-upstairs");
        for square in grid.squares() {
            let feature = |kind| Feature::new(kind, square, data.locate(index(square)));
            grid.features.extend(match bytes[index(square)] {
                tiles::LADDER_UP if self.place == CASTLE => {
                    Some(feature(Kind::STAIRS_UP).leading_to(&upper, Some(square)))
                }
                tiles::LADDER_DOWN if self.place == CASTLE && square.y == CELLAR_ROW => {
                    let (dungeon, square) = UNDER_THE_CASTLE;
                    let level = release.level_id(dungeon, 0);
                    Some(feature(Kind::STAIRS_DOWN).leading_to(level, Some(square)))
                }
                tiles::LADDER_DOWN if is_upper => {
                    Some(feature(Kind::STAIRS_DOWN).leading_to(&ground, Some(square)))
                }
                tiles::LADDER_UP => Some(feature(Kind::STAIRS_UP)),
                tiles::LADDER_DOWN => Some(feature(Kind::STAIRS_DOWN)),
                tiles::CHEST => Some(feature(Kind::CHEST)),
                _ => None,
            });
        }
        let mut findings = Vec::new();
        for person in (0..PEOPLE).filter(|person| bytes[PERSON_TILE + person] != 0) {
            let [x, y, tile, moves, speaker] =
                [PERSON_X, PERSON_Y, PERSON_TILE, PERSON_MOVES, PERSON_SPEECH]
                    .map(|it| bytes[it + person]);
            let feature =
                Feature::new(Kind::PERSON, square(x, y), data.locate(PERSON_TILE + person));
            if grid.contains(feature.square) {
                grid.features.push(self.person(feature, tile, moves, speaker.into()));
            } else {
                let detail = format!("a person at {}", grid.name_of(feature.square));
                findings.push(Finding::new(Fault::OutOfRange, None, detail, feature.at));
            }
        }
        let name = release.place_name(self.place);
        let (id, name) =
            if is_upper { (upper, format!("{name}, upstairs")) } else { (ground, name) };
        let mut map = Map { findings, ..Map::new(id, name, data.locate(0), Shape::Grid(grid)) };
        map.fact("place_and_floor", within(self.place, is_upper.into()));
        if let Some(Square { x, y }) = release.squares.get(self.place) {
            map.fact("in_the_world", format!("x{x} y{y}"));
        }
        Some(map)
    }

    fn person(&mut self, feature: Feature, tile: u8, moves: u8, speaker: usize) -> Feature {
        let moves = match moves {
            0 => "never",
            1..0x80 => "at random",
            0xFF => "to attack the party",
            _ => "towards the party",
        };
        let feature = monsters::shown(self.release, feature, tile);
        let feature = feature.with_fact("tile", tile).with_fact("moves", moves);
        // The king has a program of his own.
        if tile == tiles::KING {
            return feature;
        }
        self.heard.insert(speaker);
        self.speech(speaker).into_iter().fold(feature, |feature, speech| speech.put_on(feature))
    }

    /// Speakers count from 1.
    fn speech(&self, speaker: usize) -> Option<Speech> {
        let data = self.speech.filter(|_| (1..=SPEAKERS).contains(&speaker));
        let what = format!("conversations in {}", self.release.place_name(self.place));
        let read = |data| Speech::read(data, self.place * SPEAKERS + speaker - 1);
        self.release.part(data, &what, read)
    }

    fn unheard(&self) -> Vec<Leftover> {
        let unheard = (1..=SPEAKERS).filter(|speaker| !self.heard.contains(speaker));
        let speeches = unheard.filter_map(|speaker| self.speech(speaker));
        speeches.map(|Speech { text, at, .. }| Leftover { text, at }).collect()
    }
}
