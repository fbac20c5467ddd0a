//! One map of a game, and what is wrong with its data.

use serde_json::{Map as Object, Value};

use super::grid::Grid;
use super::rooms::Room;
use super::square::Square;
use crate::link::Link;
use crate::source::Location;

#[derive(Clone, Debug)]
pub struct Map {
    /// What `--level` takes and links lead to: the game's own number, or a word.
    pub id: String,
    pub name: String,
    pub at: Location,
    /// What is known of its format only from others' notes, and was never seen on a real disk.
    pub unverified: Option<String>,
    pub facts: Object<String, Value>,
    pub shape: Shape,
    /// What belongs to the whole map, such as the monsters that wander in it.
    pub links: Vec<Link>,
    /// Text in its data that nothing points to.
    pub leftovers: Vec<Leftover>,
    /// Where its data disagrees with itself.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Grid(Grid),
    Rooms(Vec<Room>),
}

#[derive(Clone, Debug)]
pub struct Leftover {
    pub text: String,
    pub at: Location,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub fault: Fault,
    pub square: Option<Square>,
    pub detail: String,
    pub at: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    FlagWithoutEntry,
    EntryWithoutFlag,
    SharedSquare,
    OutOfRange,
    UnusedText,
    DamagedText,
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::FlagWithoutEntry => "flag with no entry",
            Self::EntryWithoutFlag => "entry with no flag",
            Self::SharedSquare => "two entries for one square",
            Self::OutOfRange => "out of range",
            Self::UnusedText => "text that nothing points to",
            Self::DamagedText => "damaged text",
        }
    }
}

impl Map {
    pub fn new(id: impl ToString, name: impl Into<String>, at: Location, shape: Shape) -> Self {
        Self {
            id: id.to_string(),
            name: name.into(),
            at,
            unverified: None,
            facts: Object::new(),
            shape,
            links: Vec::new(),
            leftovers: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub fn fact(&mut self, name: &str, value: impl Into<Value>) {
        self.facts.insert(name.to_owned(), value.into());
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let Shape::Grid(grid) = &self.shape { Some(grid) } else { None }
    }

    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        if let Shape::Grid(grid) = &mut self.shape { Some(grid) } else { None }
    }

    /// Whether the user means it by this number or name.
    pub fn answers_to(&self, wanted: &str) -> bool {
        // Every level of a dungeon such as `deceit-3` answers to the dungeon's name.
        let dungeon = self.id.rsplit_once('-').filter(|(_, level)| level.parse::<u8>().is_ok());
        let names = [&*self.id, &self.name, dungeon.map_or("", |(dungeon, _)| dungeon)];
        let is_same_number = self.id.parse::<usize>().is_ok_and(|id| wanted.parse() == Ok(id));
        is_same_number
            || names.iter().any(|name| !name.is_empty() && name.eq_ignore_ascii_case(wanted))
    }

    /// Its heading, and one of its squares.
    pub fn place_name(&self, square: Square) -> Option<String> {
        Some(format!("{}, {}", self.heading(), self.grid()?.name_of(square)))
    }

    pub fn heading(&self) -> String {
        match self.id.parse::<usize>() {
            Ok(level) if self.name.is_empty() => format!("Level {level}"),
            Ok(level) => format!("Level {level}: {}", self.name),
            Err(_) => self.name.clone(),
        }
    }
}

impl Finding {
    pub fn new(
        fault: Fault,
        square: Option<Square>,
        detail: impl Into<String>,
        at: Location,
    ) -> Self {
        Self { fault, square, detail: detail.into(), at }
    }
}

impl Leftover {
    pub(super) fn as_finding(&self) -> Finding {
        Finding::new(Fault::UnusedText, None, self.text.replace('\n', " / "), self.at.clone())
    }
}
