//! Which of the three games a file belongs to, and what each calls its files.

use winesap_research::source::File;
use winesap_town::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edition {
    One,
    Two,
    Three,
}

impl Edition {
    pub(super) const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// By the programs or the monsters on the same disk, or in the same folder.
    pub(super) fn around(file: &File) -> Option<Self> {
        let is_there = |edition: &Self| {
            let monsters = edition.file("MN") + "0";
            let names = [edition.file("DUNGON"), edition.file("OUTDOORS"), monsters];
            names.iter().any(|name| file.beside(name).is_some())
        };
        match Self::ALL.into_iter().filter(is_there).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub(super) fn title(self) -> &'static str {
        ["Phantasie I", "Phantasie II", "Phantasie III"][self as usize]
    }

    pub(super) fn game(self) -> Game {
        Game::ALL[self as usize]
    }

    /// The scroll's number follows it.
    pub(super) fn scroll_file(self) -> &'static str {
        ["SCROLL", "SCROLLL", "SC"][self as usize]
    }

    /// The sequels add their number to most names of the first game.
    pub(super) fn file(self, name: &str) -> String {
        format!("{name}{}", ["", "2", "3"][self as usize])
    }

    /// The region's number follows it.
    pub(super) fn region_file(self) -> &'static str {
        ["OUT", "OUTT", "OT"][self as usize]
    }
}
