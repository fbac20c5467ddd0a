//! Driving the real games, which are Applesoft programs.

use winesap_applesoft::{token, tokenize};
use winesap_research::map::Atlas;
use winesap_testing::{Bench, cycles, volumes};

use super::sides;
use crate::support::*;

/// The first member's record, and what the programs hand to each other after the party.
pub const PARTY: u16 = 16385;
pub const PLACE: u16 = PARTY + 1191;
/// In each program, this line acts on a command's key.
const COMMANDS: u16 = 5190;

/// In the catalog of an RDOS disk.
fn rename(image: &mut [u8], old: &str, new: &str) {
    let [old, new] = [old, new].map(|name| volumes::high(&format!("{name:24}")));
    let at = image.windows(old.len()).position(|name| name == old).unwrap();
    volumes::put(image, at, &new);
}

#[derive(Clone)]
pub struct Game {
    pub number: usize,
    pub playing: Playing,
}

impl Game {
    /// As it is switched on, and what the decoder makes of the same disks.
    pub fn new(number: usize) -> (Self, Atlas) {
        let mut disks = sides(number);
        let atlas = atlas_of(&disks);
        if number == 2 {
            // One token of this copy's dungeon program is damaged.
            disks[1].1[0x3DA0] = 0xC5;
            // The game makes room on a backup disk by deleting the last backup.
            let mut backup = disks[1].1.clone();
            rename(&mut backup, "DNGSAV", "BACKFILE2");
            rename(&mut backup, "DUNGON2", "UNUSED");
            disks.push(("backup.dsk".to_owned(), backup));
        } else if number == 3 {
            // A player disk is a copy of side A with a file TEST. The title picture can be spared.
            let mut player = disks[0].1.clone();
            rename(&mut player, "ICE DRAGON", "TEST");
            disks.push(("player.dsk".to_owned(), player));
            // So is a dungeon disk, of side B.
            let mut dungeon = disks[1].1.clone();
            rename(&mut dungeon, "WIN PIC", "TEST");
            disks.push(("dungeon.dsk".to_owned(), dungeon));
        }
        (Self { number, playing: Playing::boot(&disks) }, atlas)
    }

    /// With a party of one.
    pub fn in_town(number: usize) -> (Self, Atlas) {
        let (mut game, atlas) = Self::new(number);
        game.wait(40.0);
        game.press(" ", 0.0);
        game.expect("SELECT OPTION");
        game.keys("1");
        if number == 3 {
            game.insert(2, 1);
            game.keys(" ");
        }
        // The first E may answer whether the member should come from another town.
        game.keys("GA1\nEE");
        (game, atlas)
    }

    /// In town with a party of six, and a companion that puts in the disks.
    pub fn accompanied(number: usize) -> Self {
        let (mut game, _) = Self::new(number);
        game.wait(40.0);
        game.accompany().inserts_disks = true;
        game.press(" ", 0.0);
        game.expect("SELECT OPTION");
        game.keys(if number == 3 { "1 G" } else { "1G" });
        for member in 1..=6 {
            game.keys(&format!("A{member}\n"));
            if game.screen().contains("OKAY?") {
                game.keys("Y");
            }
        }
        game.keys("E");
        game
    }

    pub fn line(&self) -> u16 {
        self.word(0x75)
    }

    pub fn outdoors(number: usize) -> (Self, Atlas) {
        let (mut game, atlas) = Self::in_town(number);
        game.keys("LN");
        (game, atlas)
    }

    /// On a square of this dungeon.
    pub fn enter_dungeon(&mut self, dungeon: u8, (x, y): (usize, usize)) {
        self.load(PLACE, &[dungeon, x as u8, y as u8]);
        self.run("GOTO 7600");
        self.insert(1, 1);
        self.keys(" N");
    }

    /// Presses each once the game is ready for it.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press(&key.to_string(), 0.0);
            self.rest();
        }
    }

    /// Until the firmware waits for a key. A program that is running reads the keyboard too, but
    /// from within Applesoft.
    pub fn rest(&mut self) {
        for _ in 0..10_000 {
            let is_waiting = self.unread_keys() == 0
                && (0..5).all(|_| {
                    self.wait(0.013);
                    (0xC100..0xD000).contains(&self.registers.pc)
                        && self.cycle() - self.last_poll() < cycles(0.0005)
                });
            if is_waiting {
                // A companion takes this long to notice.
                return self.wait(0.3);
            }
            self.wait(0.1);
        }
        panic!("the game does not ask for a key:\n{}", self.screen());
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.ram()[usize::from(address)], self.ram()[usize::from(address) + 1]])
    }

    /// Puts other statements in place of a line, and returns its address and its old bytes.
    pub fn replace(&mut self, line: u16, statements: &str) -> (u16, Vec<u8>) {
        let mut at = self.word(0x67);
        while self.word(at + 2) != line {
            at = self.word(at);
            assert_ne!(at, 0, "there is no line {line}");
        }
        let old = self.bytes(at + 4, usize::from(self.word(at) - at - 5));
        let mut new = tokenize(format!("{statements}:").as_bytes());
        assert!(new.len() <= old.len() + 1, "line {line} is too short");
        new.resize(old.len(), token::REM);
        self.load(at + 4, &new);
        (at + 4, old)
    }

    /// Has the game run these statements as if they were a command.
    pub fn start(&mut self, statements: &str) -> (u16, Vec<u8>) {
        let line = self.replace(COMMANDS, statements);
        self.press("Z", 0.0);
        line
    }

    /// The same, until it waits for a key.
    pub fn run(&mut self, statements: &str) {
        let (at, old) = self.start(statements);
        self.rest();
        self.load(at, &old);
    }

    pub fn run_to_line(&mut self, lines: &[u16]) {
        let deadline = self.cycle() + cycles(60.0);
        while !lines.contains(&self.line()) {
            assert!(self.cycle() < deadline, "at line {}:\n{}", self.line(), self.screen());
            self.run_seconds(0.0005);
        }
        self.drop_sound();
    }

    /// The whole number in a variable such as `TM`, or in one of the first entries of an array
    /// such as `MA%(`.
    pub fn variable(&self, name: &str, index: u16) -> i64 {
        let (is_integer, is_array) = (name.contains('%'), name.ends_with('('));
        let mut letters = name.bytes().filter(u8::is_ascii_uppercase);
        let key = [(); 2].map(|()| letters.next().unwrap_or(0) | if is_integer { 0x80 } else { 0 });
        let mut at = self.word(if is_array { 0x6B } else { 0x69 });
        while self.word(at).to_le_bytes() != key {
            at += if is_array { self.word(at + 2) } else { 7 };
        }
        at += if is_array { 5 + 2 * u16::from(self.bytes(at + 4, 1)[0]) } else { 2 };
        match self.bytes(at + index * if is_integer { 2 } else { 5 }, 5)[..] {
            [high, low, ..] if is_integer => i16::from_be_bytes([high, low]).into(),
            [0, ..] => 0,
            [exponent, high, a, b, c] => {
                let size =
                    i64::from(u32::from_be_bytes([high | 0x80, a, b, c]) >> (160 - exponent));
                if high < 0x80 { size } else { -size }
            }
            _ => unreachable!(),
        }
    }
}

impl std::ops::Deref for Game {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.playing
    }
}

impl std::ops::DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.playing
    }
}
