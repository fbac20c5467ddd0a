//! Plays the real game from key to key, and hears all that it prints.

use winesap_research::map::{Atlas, Side, Square};
use winesap_testing::{Bench, cycles};

use super::grid;
use crate::support::{Playing, atlas_of, from_corpus};

pub const NORTH: &str = "\x0B";
pub const EAST: &str = "\x15";
pub const SOUTH: &str = "\x0A";
pub const WEST: &str = "\x08";
pub const SIDES: [(Side, &str); 4] =
    [(Side::North, NORTH), (Side::East, EAST), (Side::South, SOUTH), (Side::West, WEST)];

// The game's variables.
pub const PLACE: u16 = 0x0A;
pub const MODE: u16 = 0x0B;
pub const LEVEL: u16 = 0x0C;
pub const MEMBERS: u16 = 0x0F;
pub const FACING: u16 = 0x10;
pub const LEADER: u16 = 0xEC00;
pub const KARMA: u16 = 0xED00;
pub const GOLD: u16 = 0xED13;
/// Lists of 32: the picture, x, y and the kind of each creature, and at $C0 how it moves.
pub const CREATURES: u16 = 0xEE00;
/// Lists of 16: x, y, at $40 the hit points and at $50 the kind. The party's x and y follow at $80.
pub const FOES: u16 = 0xEF00;
pub const ARENA: u16 = 0x0280;

// The jumps to its routines.
const WAITS_FOR_KEY: u16 = 0x0800;
const LOADS_WORLD: u16 = 0x0803;
const PRINTS_LETTER: u16 = 0x0824;
const DRAWS_VIEW: u16 = 0x084B;
const ROLLS: u16 = 0x084E;
const LOOKS_AROUND_DUNGEON: u16 = 0x8C06;

#[derive(Clone)]
pub struct Party(pub Playing);

impl Party {
    /// At the menu under the title.
    pub fn at_menu(disk: &str) -> (Atlas, Self) {
        let files = from_corpus(&[disk]);
        let mut game = Playing::boot(&files);
        game.wait(30.0);
        game.press(" ", 3.0);
        (atlas_of(&files), Self(game))
    }

    pub fn as_saved(disk: &str) -> (Atlas, Self) {
        let (atlas, mut party) = Self::at_menu(disk);
        party.press("J", 0.0);
        party.listen();
        (atlas, party)
    }

    /// Only the leader, in good health and without sound.
    pub fn alone(disk: &str) -> (Atlas, Self) {
        let (atlas, mut party) = Self::as_saved(disk);
        party.poke(MEMBERS, 1);
        party.poke(0xCD, 0);
        party.load(LEADER + 0x18, &[8, 0, 8, 0]);
        (atlas, party)
    }

    /// Until it waits for a key.
    pub fn listen(&mut self) -> String {
        let routine = |jump: u16| u16::from_le_bytes([self.peek(jump + 1), self.peek(jump + 2)]);
        let (waits, prints) = (routine(WAITS_FOR_KEY), routine(PRINTS_LETTER));
        let (deadline, mut printed) = (self.cycle() + cycles(100.0), String::new());
        loop {
            self.step();
            // At its very end the game stops.
            if self.run_to(&[waits, prints], deadline).is_none() || self.registers.pc == waits {
                self.drop_sound();
                return printed;
            }
            let letter = self.registers.a & 0x7F;
            // The last letters are the cursor.
            printed.push(if (b' '..0x7C).contains(&letter) { letter.into() } else { ' ' });
        }
    }

    pub fn keys(&mut self, keys: &str) -> String {
        let mut press = |key: u8| {
            self.keyboard().press(key);
            self.listen()
        };
        keys.bytes().map(&mut press).collect()
    }

    pub fn square(&self) -> Square {
        Square { x: self.peek(0).into(), y: self.peek(1).into() }
    }

    pub fn stand(&mut self, Square { x, y }: Square) {
        self.load(0, &[x as u8, y as u8]);
        if self.peek(MODE) == 1 {
            self.load(CREATURES, &[0; 256]);
            self.call(LOADS_WORLD, [0; 3]);
        }
        self.call(DRAWS_VIEW, [0; 3]);
        if self.peek(MODE) == 3 {
            self.call(LOOKS_AROUND_DUNGEON, [0; 3]);
        }
    }

    /// Another party, which has gone from the world into a town or a dungeon. Nobody there moves.
    pub fn in_map(&self, atlas: &Atlas, id: &str) -> Self {
        let mut party = self.clone();
        if id == "world" {
            return party;
        }
        let level = id.rsplit_once('-').and_then(|(name, it)| Some((name, it.parse::<u8>().ok()?)));
        let ground = id.trim_end_matches("-upstairs");
        let first = level.map_or(ground.to_owned(), |(name, _)| format!("{name}-1"));
        let mut entrances = grid(atlas, "world").features.iter();
        let entrance = entrances.find(|it| it.targets.iter().any(|it| it.map == first)).unwrap();
        party.stand(entrance.square);
        // The bell, the book and the candle have opened the abyss.
        let relics = party.peek(KARMA + 0x0E);
        party.poke(KARMA + 0x0E, 0x77);
        let printed = party.keys("E");
        party.poke(KARMA + 0x0E, relics);
        assert!(
            super::says(&printed, &entrance.label.as_ref().unwrap().to_uppercase()),
            "{printed}"
        );
        if ground != id {
            party.stand(super::features(grid(atlas, ground), "stairs up").next().unwrap().square);
            party.keys("K");
        }
        match level {
            Some((_, level)) => party.poke(LEVEL, level - 1),
            None => {
                // They have had one turn, so they go back to where the file has put them.
                let people = [party.bytes(0x8F00, 0xC0), vec![0; 32]].concat();
                party.load(CREATURES, &people);
            }
        }
        party
    }

    /// To whoever is on that square.
    pub fn talk(&mut self, Square { x, y }: Square) -> String {
        self.stand(Square { x, y: y.abs_diff(1) });
        self.keys(&format!("T{}", if y > 0 { SOUTH } else { NORTH }))
    }

    /// To the merchant who is nearest to a counter, from its other side.
    pub fn talk_across(&mut self, Square { x, y }: Square) -> String {
        let merchant = (0..32).map(|it| CREATURES + it).filter(|&it| self.peek(it + 0x60) == 0x52);
        let square =
            |it: u16| (usize::from(self.peek(it + 0x20)), usize::from(self.peek(it + 0x40)));
        let distance = |&it: &u16| square(it).0.abs_diff(x) + square(it).1.abs_diff(y);
        let nearest = merchant.min_by_key(distance).unwrap();
        let is_north = square(nearest).1 < y;
        // The seer stands a step back, and comes up when he sees the party.
        self.poke(nearest + 0x40, if is_north { y - 1 } else { y + 1 } as u8);
        self.stand(Square { x, y: if is_north { y + 1 } else { y - 1 } });
        self.keys(&format!("T{}", if is_north { NORTH } else { SOUTH }))
    }

    /// From now on, the game's random numbers are all this one.
    pub fn fix_chance(&mut self, number: u8) {
        let routine = u16::from_le_bytes([self.peek(ROLLS + 1), self.peek(ROLLS + 2)]);
        self.load(routine, &[0xA9, number, 0x60]);
    }

    /// Attacks a monster that stands to the east in the world.
    pub fn attack(&mut self, monster: u8) {
        let [x, y] = [self.peek(0) + 1, self.peek(1)];
        (0..)
            .step_by(32)
            .zip([monster, x, y, monster])
            .for_each(|(at, it)| self.poke(CREATURES + at, it));
        self.keys(&format!("A{EAST}"));
    }

    /// In a fight, puts a single foe to the north of the leader.
    pub fn face(&mut self, monster: u8, hit_points: u8) {
        self.load(FOES + 0x50, &[0; 16]);
        let (x, y) = (self.peek(FOES + 0x80), self.peek(FOES + 0x90));
        for (at, value) in [(0, x), (0x10, y - 1), (0x40, hit_points), (0x50, monster)] {
            self.poke(FOES + at, value);
        }
    }

    /// Two decimal digits in each byte.
    pub fn decimal(&self, address: u16, size: usize) -> usize {
        let digits: String =
            self.bytes(address, size).iter().map(|it| format!("{it:02X}")).collect();
        digits.parse().unwrap()
    }
}

impl std::ops::Deref for Party {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.0
    }
}

impl std::ops::DerefMut for Party {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.0
    }
}
