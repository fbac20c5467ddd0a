//! The real game, with a party that can be put anywhere.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use winesap_research::map::{Atlas, Feature, Map, Side, Square};
use winesap_research::picture::Bitmap;
use winesap_testing::{Bench, cycles};

use crate::support::*;

pub const SIDES: [&str; 4] =
    ["disks/might-and-magic.woz", "games/mm1-b.dsk", "games/mm1-c.dsk", "games/mm1-d.dsk"];
pub static ATLAS: LazyLock<Atlas> = LazyLock::new(|| atlas_of(&from_corpus(&SIDES)));

pub const READ_KEY: u16 = 0x09B0;
// Entries of the main program's jump table.

pub const ENCOUNTER: u16 = 0x0848;
pub const LOOK: u16 = 0x085D;
pub const CHANGE_AREA: u16 = 0x0878;
pub const LEADER: u16 = 0xD000;
/// The game switches that bank out while it waits for a key.
pub const LEADER_IN_RAM: usize = 0xC000;

#[derive(Clone)]
pub struct Party(Playing);

pub fn features(map: &Map) -> &[Feature] {
    &map.grid().unwrap().features
}

/// The first way that an event lets the party face.
pub fn facing(feature: &Feature) -> Side {
    let wanted = feature.facts.get("facing").and_then(|it| it.as_str()).unwrap_or("north");
    Side::ALL.into_iter().find(|side| wanted.starts_with(side.name())).unwrap()
}

/// The track, the sector and the side by which the game knows a map.
fn last_sector(map: &Map) -> (u8, u8, u8) {
    let first = map.at.sector.unwrap();
    let last = first.track * 16 + first.sector + 9;
    ((last / 16) as u8, (last % 16) as u8, map.facts["side"].as_str().unwrap().as_bytes()[0] - b'A')
}

impl Party {
    /// The roster's six, at the first inn's door, with the sound off.
    pub fn new() -> Self {
        let mut game = Playing::boot(&from_corpus(&SIDES));
        game.wait(25.0);
        game.press("\x1B", 1.0);
        game.expect("DISK B");
        game.insert(1, 1);
        game.press("\n", 1.0);
        game.expect("OPTIONS");
        game.press("1\x01\x02\x03\x04\x05\x06X", 0.5);
        let mut party = Self(game);
        party.until_key();
        party.poke(0xC8, 1);
        party
    }

    #[track_caller]
    pub fn until(&mut self, addresses: &[u16]) -> u16 {
        let deadline = self.cycle() + cycles(30.0);
        let reached = self.run_to(addresses, deadline);
        self.drop_sound();
        reached.unwrap_or_else(|| panic!("still at ${:04X}", self.registers.pc))
    }

    #[track_caller]
    pub fn until_key(&mut self) {
        self.until(&[READ_KEY]);
    }

    /// Presses each key when the game asks for one, and waits until it asks again.
    #[track_caller]
    pub fn answer(&mut self, keys: &str) {
        for key in keys.bytes() {
            self.give(key);
            self.until_key();
        }
    }

    pub fn give(&mut self, key: u8) {
        self.keyboard().press(if key == b'\n' { b'\r' } else { key });
        self.step();
    }

    pub fn jump(&mut self, address: u16) {
        (self.registers.pc, self.registers.s) = (address, 0xFF);
    }

    /// Loads the map with the game's own code, and stops before it is drawn. No monsters wander.
    pub fn enter(&mut self, map: &Map) {
        let (track, sector, side) = last_sector(map);
        self.insert(side.into(), 1);
        self.poke(0xA401, side);
        self.jump(CHANGE_AREA);
        let it = &mut self.registers;
        (it.a, it.x, it.y) = (track, sector, side);
        let look = self.behind(LOOK);
        self.until(&[look]);
        assert_eq!(map.facts["number"], self.peek(0xA400));
        self.poke(0xA41D, 0);
    }

    /// The map that the game is about to load.
    pub fn destination(&self) -> &'static Map {
        let it = self.registers;
        ATLAS.maps.iter().find(|map| last_sector(map) == (it.a, it.x, it.y)).unwrap()
    }

    /// Where an entry of the jump table leads.
    pub fn behind(&self, entry: u16) -> u16 {
        self.word(entry + 1) as u16
    }

    pub fn word(&self, address: u16) -> i64 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)]).into()
    }

    /// With light, and about to look around.
    pub fn stand(&mut self, Square { x, y }: Square, side: Side) {
        let turned = |list: [u8; 4]| [0, 3, 1, 2].map(|turn| list[(side as usize + turn) % 4]);
        self.load(0x80, &[x as u8, y as u8]);
        self.load(
            0x85,
            &[turned([0xC0, 0x30, 0x0C, 0x03]), turned([0x10, 0x01, 0xF0, 0xFF])].concat(),
        );
        self.poke(0xE4, 9);
        self.jump(LOOK);
    }

    pub fn square(&self) -> Square {
        Square { x: self.peek(0x80).into(), y: self.peek(0x81).into() }
    }

    /// The letters on the first page of graphics, by the decoded font.
    pub fn rows(&self) -> Vec<String> {
        static LETTERS: LazyLock<HashMap<[u8; 8], char>> = LazyLock::new(|| {
            let line =
                |glyph: &Bitmap, y| (0..7).map(|x| u8::from(glyph.dot(x, y).is_lit) << x).sum();
            let font = ATLAS.picture("font").unwrap().frames.iter();
            font.map(|glyph| std::array::from_fn(|y| line(glyph, y))).zip(' '..).collect()
        });
        let letter = |row: usize, column: usize| {
            let glyph = std::array::from_fn(|y| {
                self.ram()[0x2000 + Bitmap::line_offset(8 * row + y) + column]
            });
            LETTERS.get(&glyph).copied().unwrap_or(' ')
        };
        (0..24).map(|row| (0..40).map(|column| letter(row, column)).collect()).collect()
    }

    pub fn shown(&self) -> String {
        words(&self.rows().join("\n"))
    }

    /// Walks in at the door of a town's shop.
    pub fn visit(&mut self, town: &Map, shop: &str) {
        let door = features(town).iter().find(|it| it.kind.name == shop).unwrap();
        self.stand(door.square, facing(door));
        self.until_key();
        self.answer("Y");
    }

    /// Meets one monster, which cannot surprise the party.
    pub fn meet(&mut self, monster: usize) {
        let level = ((monster - 1) / 16).min(11);
        let fight = [
            (0x71, level + 1),
            (0xA0, monster - 16 * level),
            (0x65, 1),
            (0x69, 1),
            (0x64, 255),
            (0x61, 0),
            (0xE8, 1),
        ];
        fight.into_iter().for_each(|(address, byte)| self.poke(address, byte as u8));
        self.poke(0x07, 0x60);
        self.jump(ENCOUNTER);
        self.until_key();
    }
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
