//! A party that is played by keys alone, with a companion beside it.

use std::collections::{HashSet, VecDeque};

use winesap_research::map::{Atlas, Feature, Grid, Kind, Side, Square, Wall};
use winesap_session::companion::Member;
use winesap_testing::Bench;
use winesap_testing::volumes::{counted, put, put_words};

use super::party::*;
use crate::support::fact;

pub const NAMES: [&str; 3] = ["PIPPA", "OSWIN THE GREY", "BRAN"];
/// The member who casts the spells.
pub const MAGE: usize = 1;

pub struct Expedition {
    pub party: Party,
    pub atlas: Atlas,
    /// Where its keys should have taken it.
    pub level: usize,
    pub square: Square,
    pub facing: Side,
    pub steps: usize,
    pub fights: usize,
    spells: usize,
    /// The screens at which the game has waited, but for a fight's orders.
    pub screens: Vec<(usize, Square, String)>,
    /// The characters that were drawn wherever it waited, and how many of them the product has read.
    pub drawn: usize,
    pub read: usize,
}

/// A fighter with something equipped, a mage who knows every spell, and a thief with an unknown item.
fn characters(first_item: usize) -> Vec<Vec<u8>> {
    let mut all = vec![hero(first_item); 3];
    for (number, (it, class)) in all.iter_mut().zip([0, 1, 3]).enumerate() {
        put(it, 0, &counted(NAMES[number]));
        put_words(it, 34, &[number + 1, class]);
        put_words(it, 124, &[777 + number, 3 * number, 0, 30, [30, 21, 9][number], 850 - number]);
        put_words(it, 138, &[0; 4]);
        // III admits only those who have been through its rite.
        put_words(it, 206, &[1 << 13]);
    }
    put_words(&mut all[MAGE], 138, &[0xFFFE, 0xFFFF, 0xFFFF, 7, 9, 8, 7, 6, 5, 4, 9]);
    put_words(&mut all[MAGE], 160, &[1, 2, 3, 4, 5, 6, 7]);
    put_words(&mut all[0], 60, &[1]);
    put_words(&mut all[2], 72, &[0]);
    all
}

impl Expedition {
    /// The characters are saved on the disk, and then join at the tavern.
    pub fn in_tavern(release: &'static Release) -> Self {
        let atlas = release.atlas();
        let mut party = Party::in_castle(release, &atlas);
        party.gather(&characters(release.first_item));
        party.keys("ET\n");
        party.game.accompany();
        party.keys("G");
        assert!(party.game.companion().party().is_none());
        let mut expedition = Self {
            party,
            atlas,
            level: 1,
            square: Square { x: 0, y: 0 },
            facing: Side::North,
            steps: 0,
            fights: 0,
            spells: 0,
            screens: Vec::new(),
            drawn: 0,
            read: 0,
        };
        for name in NAMES {
            expedition.press("A");
            if expedition.answer(name).contains("PASSWORD") {
                expedition.press("\n");
            }
        }
        expedition
    }

    pub fn leave_tavern(&mut self) {
        self.press(if self.party.release.disk == THIRD.disk { "L" } else { "\n" });
    }

    /// It has declined the stairs.
    pub fn in_maze(release: &'static Release) -> Self {
        let mut expedition = Self::in_tavern(release);
        expedition.leave_tavern();
        expedition.press("EM");
        expedition.stay("L");
        expedition
    }

    /// Returns the screen at which the game waits after the last key.
    pub fn press(&mut self, keys: &str) -> String {
        self.party.keys(keys);
        let text = self.party.game.screen();
        if !text.trim().is_empty() {
            return text;
        }
        let drawn = self.party.drawn(&self.atlas).replace('^', "#").replace('_', " ");
        let read = self.party.game.screen_text().shown();
        for (drawn, read) in drawn.lines().zip(read.lines()) {
            let pairs = drawn.chars().zip(read.chars().chain(std::iter::repeat(' ')));
            for (drawn, read) in pairs.filter(|it| it.0 != ' ') {
                self.drawn += 1;
                self.read += usize::from(drawn == read);
            }
        }
        drawn
    }

    pub fn answer(&mut self, line: &str) -> String {
        self.party.game.press(line, 0.1);
        self.press("\n")
    }

    /// Presses a key in the maze, and deals with all that follows but stairs.
    pub fn act(&mut self, key: &str) -> String {
        let (mut screen, mut has_fought) = (self.press(key), false);
        for _ in 0..200 {
            let shows = |words| screen.contains(words);
            if shows("S OPTIONS") {
                has_fought = true;
                self.check_lines(&screen);
            } else {
                self.screens.push((self.level, self.square, screen.clone()));
            }
            screen = if shows("L)EAVE") {
                self.press("L")
            } else if shows("GROUP  ") || shows("GROUP (NUM)") {
                self.press("1")
            } else if shows("S OPTIONS") && shows("GREY'S") && shows("S)PELL") {
                self.press("S");
                self.spells += 1;
                self.answer(["TILTOWAIT", "MADALTO", "LAHALITO", "MAHALITO"][self.spells / 9 % 4])
            } else if shows("S OPTIONS") {
                self.press("F")
            } else if shows("RET ") || shows("RETURN") {
                self.press("\n")
            } else {
                self.fights += usize::from(has_fought);
                return screen;
            };
        }
        panic!("{screen}");
    }

    /// The same, but it declines any stairs.
    pub fn stay(&mut self, key: &str) -> String {
        let screen = self.act(key);
        if screen.contains("TAKE THEM") { self.stay("N") } else { screen }
    }

    /// Makes camp, and lets the mage cast a spell.
    pub fn cast(&mut self, spell: &str) -> String {
        let mage = self.members().iter().position(|it| it.name == NAMES[MAGE]).unwrap();
        self.press(&format!("C{}S", mage + 1));
        self.answer(spell)
    }

    pub fn members(&self) -> Vec<Member> {
        self.party.game.companion().party().unwrap().members.clone()
    }

    /// Each member has a line with a number, name, alignment, class, armour class and hit points.
    pub fn check_lines(&self, screen: &str) {
        let members = self.members();
        assert_eq!(members.len(), NAMES.len());
        for (number, member) in (1..).zip(&members) {
            let (about, health) = (Vec::from_iter(member.about.split(' ')), member.health.unwrap());
            let last = match &member.condition[..] {
                [] => health.most.unwrap().to_string(),
                [first, ..] => first.replace("POISONED", "POISON"),
            };
            let armour = fact(member, "Armour class");
            let line = format!(
                "{number} {} {:.1}-{:.3} {armour} {} {last}",
                member.name, about[0], about[2], health.left
            );
            assert!(screen.lines().any(|it| letters(it) == letters(&line)), "{line}\n{screen}");
        }
    }

    pub fn grid(&self) -> &Grid {
        self.atlas.maps[self.level - 1].grid().unwrap()
    }

    /// The shortest way to such a square, past nothing worse than words, darkness and monsters.
    pub fn way_to(&self, is_goal: impl Fn(&Feature) -> bool) -> Vec<Side> {
        let grid = self.grid();
        let on = |square| grid.features.iter().filter(move |it| it.square == square);
        let is_harmless = |it: &Feature| {
            [Kind::ENCOUNTER, Kind::DARK].contains(&it.kind)
                || it.kind == Kind::FIGHT && it.text.is_none()
                || is_plain_message(it)
        };
        let mut ways = VecDeque::from([(self.square, Vec::new())]);
        let mut seen = HashSet::from([self.square]);
        while let Some((from, way)) = ways.pop_front() {
            for side in Side::ALL.into_iter().filter(|&it| grid.wall(from, it) != Wall::Solid) {
                let (to, way) = (grid.neighbour(from, side).unwrap(), [&way[..], &[side]].concat());
                if !seen.insert(to) {
                    continue;
                } else if on(to).any(&is_goal) {
                    return way;
                } else if on(to).all(is_harmless) {
                    ways.push_back((to, way));
                }
            }
        }
        panic!("no way from {:?} on level {}", self.square, self.level);
    }

    /// Turns, and takes one step.
    pub fn step(&mut self, side: Side) -> String {
        while self.facing != side {
            let is_left = (self.facing as usize + 3) % 4 == side as usize;
            self.facing = Side::ALL[(self.facing as usize + if is_left { 3 } else { 1 }) % 4];
            self.stay(if is_left { "A" } else { "D" });
        }
        let key = if self.grid().wall(self.square, side) == Wall::Open { "W" } else { "K" };
        self.square = self.grid().neighbour(self.square, side).unwrap();
        self.steps += 1;
        self.act(key)
    }
}

pub fn letters(text: &str) -> String {
    text.replace(|it: char| !it.is_ascii_alphanumeric(), "")
}

pub fn is_plain_message(feature: &Feature) -> bool {
    feature.kind == Kind::MESSAGE && feature.facts.is_empty() && feature.targets.is_empty()
}
