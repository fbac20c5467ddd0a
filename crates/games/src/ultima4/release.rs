//! One copy of the game: its disks, the names and places that all parts use, and what it lacks.

use std::cell::RefCell;

use winesap_research::Link;
use winesap_research::map::{FirstRow, Grid, Square};
use winesap_research::picture::Bitmap;
use winesap_research::source::Data;

use super::disks::{Disk, Side};
use super::program::{Program, flowing, square_in};
use super::tiles;

// Where each list starts among the game's names.
pub(super) const WEAPON_NAMES: usize = 0x25;
pub(super) const ARMOUR_NAMES: usize = 0x35;
pub(super) const CLASS_NAMES: usize = 0x4D;
pub(super) const REAGENT_NAMES: usize = 0x5D;
pub(super) const SPELL_NAMES: usize = 0x65;
const PLACE_NAMES: usize = 0x7F;
pub(super) const VIRTUE_NAMES: usize = PLACE_NAMES + FIRST_SHRINE;

// The places are sixteen towns, eight dungeons and eight shrines.
pub(super) const FIRST_DUNGEON: usize = 16;
pub(super) const FIRST_SHRINE: usize = 24;
const PLACES: usize = 32;

#[derive(Default)]
pub(super) struct Release {
    disks: [Option<Disk>; 4],
    pub(super) main: Option<Program>,
    /// The routines that all the programs share.
    pub(super) library: Option<Program>,
    names: Vec<Data>,
    /// Of the places, in the world.
    pub(super) squares: Vec<Square>,
    pub(super) tiles: Vec<Bitmap>,
    unread_files: RefCell<Vec<String>>,
    unknown_parts: RefCell<Vec<String>>,
    damaged_parts: RefCell<Vec<String>>,
}

impl Release {
    pub(super) fn new(disks: [Option<Disk>; 4]) -> Self {
        let mut it = Self { disks, ..Self::default() };
        (it.main, it.library) = (it.code(Side::Program, "ULT4"), it.code(Side::Program, "SUBS"));
        it.names = it.part(it.library.as_ref(), "the names", names).unwrap_or_default();
        it.squares = it.part(it.main.as_ref(), "the places", squares).unwrap_or_default();
        it
    }

    pub(super) fn disk(&self, side: Side) -> Option<&Disk> {
        self.disks[side as usize].as_ref()
    }

    /// One that is not on its disk leaves a gap.
    pub(super) fn file(&self, side: Side, name: &str) -> Option<Data> {
        let data = self.disk(side)?.file(name);
        if data.is_none() {
            note(&self.unread_files, name);
        }
        data
    }

    pub(super) fn code(&self, side: Side, name: &str) -> Option<Program> {
        Some(Program::new(name, self.file(side, name)?))
    }

    /// The data in a disk's first tracks.
    pub(super) fn tracks(&self, side: Side) -> Option<Data> {
        let what = format!("the first 16 tracks of the {} disk", side.name());
        let (data, is_whole) = self.part(self.disk(side), &what, Disk::tracks)?;
        if !is_whole {
            self.damaged(&what);
        }
        Some(data)
    }

    /// Reads a part of the game. It leaves a gap if its source is there and makes no sense.
    pub(super) fn part<S, T>(
        &self,
        source: Option<S>,
        what: &str,
        read: impl FnOnce(S) -> Option<T>,
    ) -> Option<T> {
        let part = read(source?);
        if part.is_none() {
            note(&self.unknown_parts, what);
        }
        part
    }

    /// Of something that is shown all the same.
    pub(super) fn damaged(&self, what: &str) {
        note(&self.damaged_parts, what);
    }

    pub(super) fn gaps(&self) -> Vec<String> {
        const HELD: [&str; 4] = [
            "names, tiles, title screens and most tables",
            "world, shrines, king and saved party",
            "towns, conversations and shops",
            "dungeons and ending",
        ];
        let missing = Side::ALL.into_iter().filter(|&side| self.disk(side).is_none()).map(|side| {
            let (name, held) = (side.name(), HELD[side as usize]);
            format!("The {name} disk is missing, so the {held} are left out.")
        });
        let lists = [
            ("These files are missing or damaged, and are left out", &self.unread_files),
            (
                "These parts are damaged or of an unknown version, and are left out",
                &self.unknown_parts,
            ),
            ("These parts are damaged, and may be wrong", &self.damaged_parts),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.borrow().is_empty());
        missing
            .chain(lists.map(|(why, it)| format!("{why}: {}.", it.borrow().join("; "))))
            .collect()
    }

    /// The game's list of names, from this one on.
    pub(super) fn names_from(&self, number: usize) -> Option<Data> {
        self.names.get(number..).filter(|it| !it.is_empty()).map(Data::joined)
    }

    pub(super) fn name(&self, number: usize) -> Option<String> {
        self.names.get(number).map(|name| flowing(&name.bytes))
    }

    pub(super) fn place_name(&self, place: usize) -> String {
        let name = self.name(PLACE_NAMES + place).map(|name| in_title_case(&name));
        match place {
            ..FIRST_DUNGEON => name.unwrap_or(format!("Town {}", place + 1)),
            FIRST_DUNGEON..FIRST_SHRINE => {
                name.unwrap_or(format!("Dungeon {}", place - FIRST_DUNGEON + 1))
            }
            _ => name.map_or("Shrine".to_owned(), |virtue| format!("Shrine of {virtue}")),
        }
    }

    pub(super) fn place_id(&self, place: usize) -> String {
        let name = self.place_name(place).to_lowercase();
        name.split(|c: char| !c.is_ascii_alphanumeric()).collect::<Vec<_>>().join("-")
    }

    /// `level` counts from 0.
    pub(super) fn level_id(&self, dungeon: usize, level: usize) -> String {
        format!("{}-{}", self.place_id(FIRST_DUNGEON + dungeon), level + 1)
    }

    pub(super) fn art(&self, tile: u8) -> Option<Bitmap> {
        self.tiles.get(usize::from(tile)).cloned()
    }

    /// A square map in the game's tiles.
    pub(super) fn grid(&self, side: usize, tile: impl Fn(Square) -> u8) -> Grid {
        let grid = Grid::new(side, side, FirstRow::North);
        grid.with_tiles(tile, tiles::tile).with_art(|tile| self.art(tile))
    }
}

pub(super) fn in_the_world(square: Square) -> Link {
    Link::map(super::world::ID, Some(square))
}

fn note(list: &RefCell<Vec<String>>, what: &str) {
    if !list.borrow().iter().any(|it| it == what) {
        list.borrow_mut().push(what.to_owned());
    }
}

/// The last letter of each has no high bit. They count from 1.
fn names(library: &Program) -> Option<Vec<Data>> {
    let [list] = library.tables("A8 A9 ## 85 FE A9 ## 85 FF A2 00 A1 FE 10")?;
    let mut end = 0;
    let names = list.bytes.split_inclusive(|&byte| byte < 0x80).take(PLACE_NAMES + PLACES);
    let names = names.map_while(|name| {
        end += name.len();
        let is_name = (2..=32).contains(&name.len()) && flowing(name).is_ascii();
        list.slice(end - name.len()..end).filter(|_| is_name || end == 1)
    });
    Some(names.collect::<Vec<_>>()).filter(|it| it.len() == PLACE_NAMES + PLACES)
}

fn squares(main: &Program) -> Option<Vec<Square>> {
    let lists = main.tables("CA 10 03 4C ?? ?? BD ## ## C5 00 D0 ?? BD ## ## C5 01")?;
    (0..PLACES).map(|place| square_in(&lists, place)).collect()
}

fn in_title_case(capitals: &str) -> String {
    let word =
        |word: &str| word.chars().take(1).chain(word.to_lowercase().chars().skip(1)).collect();
    capitals.trim_end_matches('!').split_whitespace().map(word).collect::<Vec<String>>().join(" ")
}

/// A floor or a room, as the profile finds it. Ids would not do, since releases spell names differently.
pub(super) fn within(place: usize, part: usize) -> usize {
    (place + 1) << 8 | part
}
