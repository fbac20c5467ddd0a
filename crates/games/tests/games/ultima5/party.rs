//! Sends the party of the real game anywhere, and reads what the game prints.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use winesap_research::map::{Atlas, Feature, Grid, Map, Side, Square};
use winesap_testing::{Bench, cycles};

use crate::support::*;

/// Two versions of the game's programs.
pub const RELEASES: [&str; 2] = ["games/u5.po", "disks/ultima5-hdv.hdv"];
pub const BELOW: u8 = 0xFF;
/// The keys for north, east, south and west.
pub const ARROWS: [&str; 4] = ["\x0B", "\x15", "\x0A", "\x08"];
pub const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];
pub const FIGURES: u16 = 0xE00;
pub const FIGURE_X: u16 = 0xE40;
pub const FIGURE_Y: u16 = 0xE60;
pub const FIGURE_FLOOR: u16 = 0xE80;
pub const LEADER: u16 = 0x1080;

#[derive(Clone)]
pub struct Party(pub Playing);

pub fn atlas_of_release(index: usize) -> &'static Atlas {
    static ATLASES: [LazyLock<Atlas>; 2] = [
        LazyLock::new(|| atlas_of(&from_corpus(&RELEASES[..1]))),
        LazyLock::new(|| atlas_of(&from_corpus(&RELEASES[1..]))),
    ];
    &ATLASES[index]
}

/// The atlas of a release, and its saved game once it is under way.
pub fn release(index: usize) -> (&'static Atlas, Party) {
    (
        atlas_of_release(index),
        Party::journey_onward(at_menu(&from_corpus(&RELEASES[index..=index]))),
    )
}

pub fn at_menu(disks: &Files) -> Playing {
    let mut game = Playing::boot(disks);
    // Where the menu waits for a key.
    let is_in_menu = |game: &Playing| game.peek(0xF9) == 0x0E && game.peek(0xD5) == 0;
    game.wait(15.0);
    for _ in 0..40 {
        game.keyboard().press(b'0');
        game.wait(2.0);
        if is_in_menu(&game) {
            return game;
        }
    }
    panic!("no menu, at ${:04X}", game.registers.pc);
}

/// From the menu.
pub fn choose_introduction(game: &mut Playing) {
    game.press("///", 1.0);
    game.keyboard().press(b' ');
}

/// The game's numbers of the place and the floor, unless it is an arena or a room.
pub fn place_of(map: &Map) -> Option<[u8; 2]> {
    Some((map.facts.get("place_and_floor")?.as_u64()? as u16).to_be_bytes())
}

pub fn features<'a>(
    atlas: &'a Atlas,
    kind: &'a str,
) -> impl Iterator<Item = (&'a Map, &'a Feature)> {
    let all = atlas.maps.iter().flat_map(|map| grid(map).features.iter().map(move |it| (map, it)));
    all.filter(move |(_, it)| it.kind.name == kind)
}

pub fn places(atlas: &Atlas, range: std::ops::Range<u8>) -> impl Iterator<Item = (&Map, [u8; 2])> {
    let all = atlas.maps.iter().filter_map(|map| Some((map, place_of(map)?)));
    all.filter(move |(_, place)| range.contains(&place[0]))
}

pub fn grid(map: &Map) -> &Grid {
    map.grid().unwrap()
}

/// Only the letters and digits, so that wrapping and quotes do not count.
pub fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

impl Party {
    pub fn journey_onward(game: Playing) -> Self {
        let mut party = Self(game);
        party.keys(" ");
        party.wait(2.0);
        party
    }

    pub fn sent_to(&self, place: [u8; 2], square: Square) -> Self {
        let mut party = self.on_its_way(place, square);
        party.printed();
        party
    }

    /// On foot at noon, in a land where nobody has been killed, met or robbed.
    pub fn on_its_way(&self, [place, floor]: [u8; 2], square: Square) -> Self {
        let (side, program) = match (place, floor) {
            (0, BELOW) => (8, "MAIN.OUT"),
            (0, _) => (2, "MAIN.OUT"),
            (33.., _) => (7, "MAIN.DNG"),
            _ => (3 + (place - 1) / 8, "MAIN.TWN"),
        };
        let mut party = self.clone();
        party.stand_at(square);
        party.load(0x09, &[floor, place, 0, 0x1C]);
        party.load(0x10, &[0xF0]);
        party.load(0x1E, &[0x12, 0, 0, 0]);
        party.load(0x2C, &[0]);
        party.load(0x98, &[0]);
        party.load(0x1189, &[0xFF; 3]);
        party.load(0x11F8, &[0; 3]);
        party.load(0x1230, &[0x80; 8]);
        party.load(0x12A8, &[0; 0x138]);
        party.load(FIGURES, &[0; 64]);
        // Empties the stack, asks for the side, and runs its program.
        let code =
            [0xA2, 0xFF, 0x9A, 0xA9, side, 0x20, 0x8C, 0x15, 0x20, 0x86, 0x15, 0x20, 0x0C, 0xD0];
        party.load(0xBF00, &[&code, program.as_bytes(), &[0]].concat());
        party.registers.pc = 0xBF00;
        party
    }

    /// Within a town or a level of a dungeon.
    pub fn stand_at(&mut self, Square { x, y }: Square) {
        self.load(0, &[x, y, x, y].map(|it| it as u8));
    }

    pub fn square(&self) -> Square {
        Square { x: self.peek(0).into(), y: self.peek(1).into() }
    }

    /// A fight keeps the place elsewhere.
    pub fn place(&self) -> [u8; 2] {
        let place = if self.peek(0x0A) == 0xFF { 0x75B } else { 0x0A };
        [self.peek(place), self.peek(0x09)]
    }

    /// Brings one of a town's people to the square north of the party.
    pub fn summon(&mut self, slot: u16) {
        let (Square { x, y }, floor) = (self.square(), self.peek(0x09));
        for (list, value) in [(FIGURE_X, x as u8), (FIGURE_Y, y as u8 - 1), (FIGURE_FLOOR, floor)] {
            self.poke(list + slot, value);
        }
    }

    /// What the game prints after these keys, in its own characters.
    pub fn bytes_after(&mut self, keys: &str) -> Vec<u8> {
        let after = |key| {
            self.keyboard().press(key);
            self.printed()
        };
        keys.bytes().flat_map(after).collect()
    }

    pub fn keys(&mut self, keys: &str) -> String {
        letters_of(&self.bytes_after(keys))
    }

    /// Until all have been placed, and the first turn is about to start.
    pub fn wait_for_fight(&mut self) {
        let deadline = self.cycle() + cycles(60.0);
        while self.peek(0x0A) != 0xFF
            || self.bytes(self.registers.pc, 4) != [0xA9, 0x1F, 0x85, 0xD7]
        {
            self.step();
            assert!(self.cycle() < deadline, "no fight");
        }
    }

    /// Runs until the game has taken all keys, and then looked for another in vain.
    fn printed(&mut self) -> Vec<u8> {
        const PRINT: u16 = 0xEEB0;
        const BLINK_CURSOR: u16 = 0xF0CD;
        const GET_KEY: u16 = 0xEFEA;
        let (mut bytes, deadline) = (Vec::new(), self.cycle() + cycles(120.0));
        loop {
            self.step();
            let is_in_window = |game: &Playing| game.peek(0xF8) >= 24 && game.peek(0xF9) > 9;
            match self.run_to(&[PRINT, BLINK_CURSOR, GET_KEY], deadline) {
                Some(PRINT) if is_in_window(self) => bytes.push(self.registers.a),
                Some(PRINT) => {}
                // Outside dungeons, a pause also looks for a key.
                Some(GET_KEY) if !(33..=40).contains(&self.peek(0x0A)) => {}
                Some(_) if self.unread_keys() == 0 && self.peek(0xB8) == 0 => break,
                Some(_) => {}
                None => panic!("at ${:04X} after {:?}", self.registers.pc, letters_of(&bytes)),
            }
        }
        self.drop_sound();
        bytes
    }
}

fn letters_of(bytes: &[u8]) -> String {
    bytes.iter().map(|it| char::from(it & 0x7F)).collect()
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
