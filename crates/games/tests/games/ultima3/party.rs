//! A party of one in the real game. The addresses are those of the release in the corpus.

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Map, Square};
use winesap_testing::{Bench, cycles};

use crate::support::*;

/// The member's record.
pub const MEMBER: u16 = 0x4000;
pub const PLACE: u16 = 0xE2;
pub const LEVEL: u16 = 0x13;
/// The tiles in view, or the arena.
pub const VIEW: u16 = 0x9900;
pub const DRAW_VIEW: u16 = 0x0230;
pub const PRINT_LETTER: u16 = 0x4893;
/// Where the game asks for a command, above ground and in a dungeon.
const PROMPTS: [u16; 2] = [0x50E4, 0x8D59];

#[derive(Clone)]
pub struct Party(Playing);

pub fn disk() -> Files {
    from_corpus(&["games/u3.po"])
}

pub fn run_to(game: &mut Playing, addresses: &[u16]) {
    let deadline = game.cycle() + cycles(120.0);
    assert!(game.run_to(addresses, deadline).is_some(), "at ${:04X}", game.registers.pc);
    game.drop_sound();
}

pub fn start() -> (Atlas, Party) {
    let mut game = Playing::boot(&disk());
    game.restart_with_clear_memory();
    run_to(&mut game, &[0x4893]);
    game.wait(3.0);
    game.press("  ", 3.0);
    let mut party = Party(game);
    party.keys("OC1\nANN\nFDR10\n11\n12\n13\nYF1\n0\nMJ");
    (atlas_of(&disk()), party)
}

pub fn features<'a>(map: &'a Map, kind: &'a str) -> impl Iterator<Item = &'a Feature> {
    map.grid().unwrap().features.iter().filter(move |it| it.kind.name == kind)
}

pub fn row_of(link: &Link) -> usize {
    let Link::Row { number, .. } = link else { panic!("{link:?}") };
    *number
}

impl Party {
    /// Returns what the game prints in its window, until it asks for one key more.
    pub fn keys(&mut self, keys: &str) -> String {
        let mut printed = String::new();
        for key in keys.replace('\n', "\r").bytes() {
            self.keyboard().press(key);
            let (deadline, mut taken) = (self.cycle() + cycles(60.0), None);
            while taken.is_none_or(|it| self.last_poll() <= it) {
                assert!(self.cycle() < deadline, "at ${:04X}: {printed}", self.registers.pc);
                let end = self.cycle() + 5000;
                if self.run_to(&[PRINT_LETTER], end).is_some() {
                    let letter = self.registers.a;
                    if self.peek(0xF9) >= 24 && self.peek(0xFA) == 23 && letter >= b' ' {
                        printed.push(letter.into());
                    }
                    self.step();
                }
                if taken.is_none() && self.unread_keys() == 0 {
                    taken = Some(self.cycle());
                }
            }
        }
        self.drop_sound();
        words(&printed)
    }

    pub fn square(&self) -> Square {
        Square { x: self.peek(0).into(), y: self.peek(1).into() }
    }

    /// A copy that has been put on this square, with time stopped for everyone else.
    pub fn at(&self, Square { x, y }: Square) -> Self {
        let mut party = self.clone();
        run_to(&mut party, &PROMPTS);
        party.load(0, &[x as u8, y as u8]);
        party.poke(0xCB, 0xFF);
        if party.peek(PLACE) != 1 {
            party.call(DRAW_VIEW, [0; 3]);
        }
        party
    }

    /// The same on a level of the dungeon that it is in, counted from 0.
    pub fn below(&self, level: usize, square: Square) -> Self {
        let mut party = self.at(square);
        party.poke(LEVEL, level as u8);
        party
    }

    /// A copy that has gone in by this entrance or whirlpool.
    pub fn through(&self, entrance: &Feature) -> Self {
        let mut party = self.at(entrance.square);
        if entrance.kind.name == "whirlpool" {
            party.call(0x772D, [0; 3]);
            return party;
        }
        if entrance.facts.contains_key("appears") {
            // The moons' phases are the digits that the frame shows.
            [0x6FA1, 0x6FA4].into_iter().for_each(|at| party.poke(at, 0xB0));
            party.call(0x6FB0, [0; 3]);
            party.call(DRAW_VIEW, [0; 3]);
        }
        party.keys("E");
        party
    }

    /// Each map that the world leads to, with a copy that has gone there.
    pub fn everywhere<'a>(&self, atlas: &'a Atlas) -> Vec<(&'a Map, Self)> {
        let world = atlas.map("world").unwrap();
        let kinds = ["town", "castle", "dungeon", "whirlpool"];
        let visit = |entrance: &Feature| {
            let (party, target) = (self.through(entrance), &entrance.targets[0]);
            assert_eq!(Some(party.square()), target.square, "{}", target.map);
            (atlas.map(&target.map).unwrap(), party)
        };
        kinds.into_iter().flat_map(|kind| features(world, kind)).map(visit).collect()
    }

    /// A decimal number in the member's record.
    pub fn number(&self, field: u16, size: usize) -> i64 {
        let digits: String =
            self.bytes(MEMBER + field, size).iter().map(|it| format!("{it:02X}")).collect();
        digits.parse().unwrap()
    }
}

/// The levels of the dungeon whose first level this is, each with its number from 0.
pub fn levels<'a>(atlas: &'a Atlas, first: &Map) -> Vec<(usize, &'a Map)> {
    let Some(dungeon) = first.id.strip_suffix("-1") else { return Vec::new() };
    (0..8).map(|level| (level, atlas.map(&format!("{dungeon}-{}", level + 1)).unwrap())).collect()
}

impl Deref for Party {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.0
    }
}

impl DerefMut for Party {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.0
    }
}

/// The key for the direction of a shop's merchant, whose byte in the map is the shop's place.
pub fn towards(shop: &Feature) -> char {
    let merchant = Square { x: shop.at.offset.unwrap() % 64, y: shop.at.offset.unwrap() / 64 };
    match (merchant.x.cmp(&shop.square.x), merchant.y < shop.square.y) {
        (Ordering::Less, _) => '\x08',
        (Ordering::Greater, _) => '\x15',
        (_, true) => '\n',
        _ => '/',
    }
}
