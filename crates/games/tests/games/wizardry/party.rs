//! A party in a running game, whose variables the tests read and set.

use winesap_research::map::{Atlas, Feature, Side, Square, Target, Wall};
use winesap_testing::Bench;
use winesap_testing::volumes::{counted, put, put_words};

use crate::support::*;

/// A game, and the numbers of the words among its global variables.
pub struct Release {
    pub disk: &'static str,
    leaves_title: &'static str,
    /// The copy of the scenario's contents, by which the others are found. The buffer follows it.
    pub contents: u16,
    pub hero: u16,
    /// The level, y and x follow it.
    facing: u16,
    /// A bit for each square where a fight waits.
    fights: u16,
    /// The part of the program that runs next.
    pub next: u16,
    pub monster: u16,
    /// It is 2 in a lair. Two words on is the alarm, which forces a fight and leaves no chest.
    pub fight_kind: u16,
    /// What is added to the number of a carried item.
    pub first_item: usize,
}

pub const FIRST: Release = Release {
    disk: "games/wiz1.po",
    leaves_title: " ",
    contents: 698,
    hero: 74,
    facing: 23,
    fights: 28,
    next: 10,
    monster: 19,
    fight_kind: 12,
    first_item: 0,
};
/// Version 3.0, whose globals lie elsewhere than those of 3.2.
pub const EARLIER_FIRST: Release = Release { disk: "research/wizardry1.po", ..FIRST };
pub const SECOND: Release = Release {
    disk: "games/wiz2.po",
    leaves_title: "\n",
    contents: 704,
    hero: 80,
    facing: 24,
    fights: 34,
    monster: 20,
    ..FIRST
};
pub const THIRD: Release = Release {
    disk: "games/wiz3.po",
    leaves_title: " ",
    contents: 719,
    hero: 10,
    facing: 5,
    fights: 673,
    next: 648,
    monster: 658,
    fight_kind: 650,
    first_item: 1000,
};

// Values of `next`.
pub const MAZE: usize = 7;
pub const FIGHT: usize = 8;
pub const REWARD: usize = 11;
const CAMP: usize = 12;

/// Makes a test of each game from a function that takes a release.
macro_rules! for_each_game {
    ($check:ident: $first:ident, $second:ident, $third:ident) => {
        for_each_game!($check: $first FIRST);
        for_each_game!($check: $second SECOND);
        for_each_game!($check: $third THIRD);
    };
    ($check:ident: $name:ident $release:ident) => {
        #[test]
        #[ignore = "needs the corpus"]
        fn $name() {
            $check(&super::party::$release);
        }
    };
}
pub(super) use for_each_game;

#[derive(Clone)]
pub struct Party {
    pub game: Playing,
    pub release: &'static Release,
    globals: u16,
}

impl Release {
    pub fn atlas(&self) -> Atlas {
        atlas_of(&from_corpus(&[self.disk]))
    }

    /// The images of the boot side and the scenario side, which the port keeps as files.
    pub fn sides(&self) -> Files {
        let files: Vec<_> = contents(&from_corpus(&[self.disk])).disks[0].files().collect();
        let side = |letter| {
            let file = files.iter().find(|it| it.own_name().ends_with(letter)).unwrap();
            (format!("{}.po", file.own_name()), file.read().unwrap().bytes.to_vec())
        };
        [".B", ".A"].map(side).into()
    }

    /// The ports of II and III do not start without a floppy drive.
    pub fn boot(&self) -> Playing {
        let mut disks = from_corpus(&[self.disk]);
        disks.push(("empty.dsk".to_owned(), vec![0; 143_360]));
        Playing::boot(&disks)
    }
}

/// No two of its numbers are the same. It knows every third spell.
pub fn hero(first_item: usize) -> Vec<u8> {
    let mut hero = vec![0; 208];
    put(&mut hero, 0, &counted("PIPPA"));
    put_words(&mut hero, 34, &[2, 0, 23 * 52 + 3, 0, 1, 18 | 11 << 5 | 12 << 10]);
    put_words(&mut hero, 46, &[13 | 17 << 5 | 9 << 10, 0, 0, 4321, 7, 0]);
    put_words(&mut hero, 58, &[2, 0, 0, 1, first_item + 13, 0, 0, 1, first_item + 21]);
    put_words(&mut hero, 124, &[777, 0, 0, 30, 30, 850, 900, 0x2492, 0x9249, 0x4924, 2]);
    put_words(&mut hero, 176, &[10]);
    hero
}

impl Party {
    pub fn in_castle(release: &'static Release, atlas: &Atlas) -> Self {
        let mut game = release.boot();
        game.wait(20.0);
        game.press(release.leaves_title, 1.0);
        game.expect("S)TART");
        game.press("S", 10.0);
        game.press("\n", 2.0);
        let title = counted(atlas.title.strip_prefix("Wizardry: ").unwrap());
        let contents = game.ram().windows(title.len()).position(|it| it == title).unwrap();
        let mut party = Self { game, release, globals: contents as u16 - 2 * release.contents };
        party.gather(&[hero(release.first_item)]);
        party
    }

    /// They get the first places in the roster.
    pub fn gather(&mut self, characters: &[Vec<u8>]) {
        let Release { hero, contents, .. } = *self.release;
        self.game.load(self.globals + 2 * hero, &characters.concat());
        self.set(3, &[characters.len()]);
        let places = contents - 6 - if hero == 10 { 0 } else { 624 };
        self.set(places, &Vec::from_iter(0..characters.len()));
    }

    /// It has declined the stairs.
    pub fn in_maze(release: &'static Release, atlas: &Atlas) -> Self {
        let mut party = Self::in_castle(release, atlas);
        party.keys("EMLN");
        assert_eq!(party.place(), (1, Square { x: 0, y: 0 }));
        party
    }

    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.game.press(&key.to_string(), 0.1);
            self.settle();
        }
    }

    /// Pascal also looks at the keyboard while it writes, so the screens must stand still too.
    pub fn settle(&mut self) {
        let screens = |game: &Playing| (game.screen(), game.bytes(0x2000, 0x2000));
        let stands_still = (0..100).any(|_| {
            let before = screens(&self.game);
            self.game.settle();
            screens(&self.game) == before
        });
        assert!(stands_still);
    }

    pub fn get(&self, variable: u16) -> usize {
        let bytes = self.game.bytes(self.globals + 2 * variable, 2);
        usize::from(bytes[0]) | usize::from(bytes[1]) << 8
    }

    pub fn set(&mut self, variable: u16, words: &[usize]) {
        let mut bytes = vec![0; 2 * words.len()];
        put_words(&mut bytes, 0, words);
        self.game.load(self.globals + 2 * variable, &bytes);
    }

    pub fn place(&self) -> (usize, Square) {
        let [level, y, x] = [1, 2, 3].map(|it| self.get(self.release.facing + it));
        (level, Square { x, y })
    }

    /// The castle is level 0.
    pub fn is_at(&self, target: &Target) -> bool {
        let (level, square) = self.place();
        level == target.map.parse().unwrap_or(0) && target.square.is_none_or(|it| it == square)
    }

    pub fn stand(&mut self, level: usize, square: Square, facing: Side) {
        self.set(self.release.facing, &[facing as usize, level, square.y, square.x]);
    }

    /// Breaking camp loads the level. The party is left on a plain square, with no fights waiting.
    pub fn on_level(&self, atlas: &Atlas, level: usize) -> Self {
        let grid = atlas.map(&level.to_string()).unwrap().grid().unwrap();
        let plain = grid.squares().filter(|&it| grid.features.iter().all(|on| on.square != it));
        let mut tries = plain.map(|square| {
            let mut party = self.clone();
            party.game.wait(0.01 * (square.x + square.y) as f64);
            party.stand(level, square, Side::North);
            party.set(self.release.fights, &[0; 40]);
            party.keys("CL");
            party
        });
        tries.find(|party| party.get(self.release.next) == MAZE).unwrap()
    }

    /// Kicks its way in from a neighbour, if the map has a way in.
    pub fn stepping_on(&self, atlas: &Atlas, feature: &Feature) -> Option<Self> {
        let (level, square) = (self.place().0, feature.square);
        let grid = atlas.map(&level.to_string())?.grid()?;
        let mut ways = Side::ALL.into_iter().map(|it| (grid.neighbour(square, it), it.opposite()));
        let (from, side) = ways.find(|&(from, it)| grid.wall(from.unwrap(), it) != Wall::Solid)?;
        let mut party = self.clone();
        party.stand(level, from?, side);
        if feature.kind.name == "fixed fight" {
            let word = self.release.fights + (2 * square.x + square.y / 16) as u16;
            party.set(word, &[1 << (square.y % 16)]);
        }
        party.game.press("K", 0.2);
        Some(party)
    }

    /// Asks for the camp, and sends the program to another of its parts instead.
    pub fn diverted(&self, part: usize, monster: usize) -> Self {
        let mut party = self.clone();
        party.game.press("C", 0.0);
        let has_asked = (0..2_000_000).any(|_| {
            party.game.step();
            party.get(self.release.next) == CAMP
        });
        assert!(has_asked);
        party.set(self.release.next, &[part]);
        party.set(self.release.monster, &[monster]);
        party
    }

    /// The text screen, and the letters of the decoded font that are on the graphics screen.
    pub fn shown(&self, atlas: &Atlas) -> String {
        self.game.screen() + &self.drawn(atlas)
    }

    pub fn drawn(&self, atlas: &Atlas) -> String {
        let font = match atlas.picture("font") {
            Some(font) => &font.frames[..],
            None => &atlas.picture("charset").unwrap().frames[32..96],
        };
        // III has the pieces of its windows in place of these.
        let letter = |it| Some(char::from(32 + it as u8)).filter(|&it| !r"#$%&@[\]".contains(it));
        self.game.hi_res(1).text(font, letter)
    }
}

pub fn numbers_in(text: &str) -> Vec<i64> {
    text.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}
