//! Plays an Ultima by keys, and holds the companion against the screen and against all that the
//! game prints. The three games lay out their screens alike.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::{Deref, DerefMut, RangeInclusive};

use winesap_research::map::{Grid, Knowledge, Square};
use winesap_session::companion::Member;
use winesap_session::screen_text::Window;
use winesap_testing::Bench;

use super::party::SIDES;
use crate::support::{Files, Playing, words};

/// The cells of the view, in both directions.
const VIEW: RangeInclusive<usize> = 1..=22;
const RIGHT_HALF: usize = 24;

/// What differs between the games.
pub struct Ultima {
    /// The routine that prints the letter in A.
    pub prints: fn(&Playing) -> u16,
    /// The variable with the column, which is followed by the row.
    pub cursor: u16,
    /// The first row of the window for messages.
    pub top: usize,
    /// What that routine prints for a code, and what a frame of the font is.
    pub sign: fn(u8) -> Option<char>,
    pub frame: fn(usize) -> Option<char>,
    /// Keeps monsters from starting a fight.
    pub calm: fn(&mut Playing),
}

pub struct Tour {
    game: Playing,
    ultima: &'static Ultima,
    /// The lines of the window for messages, and the column of the last letter.
    printed: (Vec<String>, u8),
    /// How many letters were on the screens, how many of those were read, and how many were made up.
    letters: [usize; 3],
    steps: usize,
    /// The squares that have not been black in the view.
    sighted: HashSet<(String, Square)>,
    /// Those of which the live map says otherwise.
    mistaken: HashSet<(String, Square)>,
    /// The names of the disks that the companion has put in.
    pub inserted: Vec<String>,
}

fn gist(text: &str) -> String {
    // Ultima III draws these two alike.
    text.replace(|c: char| !c.is_alphanumeric(), "").replace('0', "O")
}

impl Tour {
    pub fn boot(ultima: &'static Ultima, disks: &Files) -> Self {
        let mut game = Playing::boot(disks);
        game.accompany().inserts_disks = true;
        Self {
            game,
            ultima,
            printed: Default::default(),
            letters: [0; 3],
            steps: 0,
            sighted: HashSet::new(),
            mistaken: HashSet::new(),
            inserted: Vec::new(),
        }
    }

    /// After each key, the game runs until it waits for the next. A copy that has no companion does
    /// the same, to show what is printed and that the companion changes nothing.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.bytes() {
            self.keyboard().press(key);
            let (mut copy, mut quiet) = (self.game.clone(), 0);
            for turn in 0.. {
                let (before, count) = (self.cycle(), self.printed.0.concat().len());
                self.wait(0.25);
                self.overhear(&mut copy);
                let is_quiet = self.last_poll() > before && self.printed.0.concat().len() == count;
                quiet = if is_quiet && self.unread_keys() == 0 { quiet + 1 } else { 0 };
                if quiet == 3 {
                    break;
                }
                let address = self.registers.pc;
                assert!(turn < 400, "at ${address:04X}:\n{}", self.screen_text().shown());
            }
            assert!(copy.ram() == self.ram());
        }
    }

    fn overhear(&mut self, copy: &mut Playing) {
        let Ultima { prints, cursor, top, sign, .. } = *self.ultima;
        let (end, routine, (lines, last)) = (self.cycle(), prints(copy), &mut self.printed);
        while copy.cycle() < end && copy.run_to(&[routine], end).is_some() && copy.cycle() < end {
            let (column, row, code) = (copy.peek(cursor), copy.peek(cursor + 1), copy.registers.a);
            if usize::from(column) >= RIGHT_HALF && usize::from(row) >= top {
                if let Some(sign) = sign(code) {
                    match (column.cmp(&std::mem::replace(last, column)), lines.last_mut()) {
                        (Ordering::Greater, Some(line)) => line.push(sign),
                        // The cursor is rubbed out with a space.
                        (Ordering::Equal, Some(line)) => _ = (line.pop(), line.push(sign)),
                        _ => lines.push(sign.into()),
                    }
                } else if code == 0x8D {
                    *last = u8::MAX;
                }
            }
            copy.step();
        }
        copy.drop_sound();
    }

    /// Compares what is read with the cells of the screen that are exactly a letter of the font.
    pub fn count_letters(&mut self) {
        let font = &self.companion().atlas().picture("font").unwrap().frames;
        let drawn = self.hi_res(1).text(font, self.ultima.frame);
        let cells = drawn.lines().enumerate().flat_map(|(row, line)| {
            line.chars().enumerate().map(move |(column, sign)| ((column, row), sign))
        });
        let is_text =
            |(column, row): &(usize, usize)| !VIEW.contains(column) || !VIEW.contains(row);
        // The prompt's mark is a piece of the frame too.
        let is_letter = |((column, _), sign): &((usize, usize), char)| {
            *sign != ' ' && (*sign != '>' || *column == RIGHT_HALF)
        };
        let drawn: HashMap<_, _> = cells.filter(|it| is_letter(it) && is_text(&it.0)).collect();
        self.letters[0] += drawn.len();
        for letter in self.screen_text().drawn.lines.iter().flat_map(|it| &it.letters) {
            let cell =
                ((letter.left + letter.width / 2) / 14, (letter.top + letter.height / 2) / 8);
            match drawn.get(&(cell.0.into(), cell.1.into())) {
                Some(&sign)
                    if sign == letter.sign || "0O".contains(sign) && "0O".contains(letter.sign) =>
                {
                    self.letters[1] += 1;
                }
                _ => self.letters[2] += usize::from(letter.sign.is_alphanumeric()),
            }
        }
    }

    /// The player's part in changing a disk is to press Esc, once the disk has been put in.
    pub fn confirm_disks(&mut self) {
        while let [notice] = &self.notices()[..] {
            let disk = notice.strip_prefix("Put ").and_then(|it| it.split_once('.'));
            self.inserted.push(disk.expect(notice).0.to_owned());
            self.keys("\x1B");
        }
    }

    /// The map's id and the square.
    pub fn place(&self) -> (String, Square) {
        let position = self.companion().position().filter(|it| it.is_there).unwrap();
        (position.id.clone(), position.party.square)
    }

    pub fn grid(&self) -> &Grid {
        self.companion().atlas().maps[self.companion().position().unwrap().map].grid().unwrap()
    }

    pub fn members(&self) -> Vec<Member> {
        self.companion().party().unwrap().members.clone()
    }

    pub fn shared(&self, label: &str) -> String {
        let facts = &self.companion().party().unwrap().shared;
        facts.iter().find(|it| it.label == label).unwrap().value.clone()
    }

    /// The words in the right half of the screen.
    pub fn side(&mut self) -> String {
        let window = Window { columns: RIGHT_HALF..=39, rows: 0..=23 };
        words(&self.screen_text().rows_in(&window).join(" ")).replace(": ", ":")
    }

    #[track_caller]
    pub fn assert_shows(&mut self, texts: &[String]) {
        let side = self.side();
        texts.iter().for_each(|it| assert!(side.contains(it), "{it}: {side}"));
        self.count_letters();
    }

    /// By the shortest way over these tiles. The live map must follow each step.
    pub fn walk_to(&mut self, goal: Square, is_open: impl Fn(u8) -> bool) {
        let ((id, mut at), grid) = (self.place(), self.grid().clone());
        let (mut ways, mut queue) = (HashMap::from([(goal, ("", goal))]), VecDeque::from([goal]));
        while !ways.contains_key(&at) {
            let to = queue.pop_front().expect("there is no way");
            for (number, (side, _)) in SIDES.into_iter().enumerate() {
                let is_free = |it: &Square| *it == at || is_open(grid.tiles[it.y][it.x]);
                let from =
                    grid.neighbour(to, side).filter(|it| is_free(it) && !ways.contains_key(it));
                ways.extend(from.map(|it| (it, (SIDES[(number + 2) % 4].1, to))));
                queue.extend(from);
            }
        }
        self.assert_view();
        while at != goal {
            let (key, to) = ways[&at];
            // Rough ground, or somebody in the way, may take some turns.
            for tries in 0.. {
                (self.ultima.calm)(self);
                self.keys(key);
                if self.place().1 != at {
                    break;
                }
                assert!(tries < 20, "{at:?}: {}", self.side());
            }
            assert_eq!(self.place(), (id.clone(), to));
            self.assert_view();
            self.count_letters();
            (at, self.steps) = (to, self.steps + 1);
        }
    }

    /// The screen has the map's tiles around the party's square, and fits no neighbour better.
    #[track_caller]
    fn assert_view(&mut self) {
        let (screen, grid, (id, centre)) = (self.hi_res(1), self.grid().clone(), self.place());
        let view = |Square { x, y }: Square| {
            let tile = move |at: usize| {
                let it =
                    Square { x: (x + at % 11).checked_sub(5)?, y: (y + at / 11).checked_sub(5)? };
                Some((it, (7 + at % 11 * 14, 8 + at / 11 * 16)))
            };
            (0..121).filter_map(tile).filter(|it| grid.contains(it.0))
        };
        let art = |it: Square| grid.art.get(&grid.tiles[it.y][it.x]).filter(|it| !it.is_blank());
        let fits = |&(square, at): &_| art(square).is_some_and(|it| screen.shows_at(at, it));
        let fitting = |centre| view(centre).filter(fits).count();
        let others = SIDES.iter().filter_map(|it| grid.neighbour(centre, it.0)).map(fitting);
        let (own, other) = (fitting(centre), others.max().unwrap());
        assert!(own >= 4 && own >= other, "{id} {centre:?}: {own} {other}");

        for (square, at) in view(centre).filter(|it| art(it.0).is_some()) {
            let key = (id.clone(), square);
            self.sighted.extend((!screen.0.part(at, 14, 16).is_blank()).then(|| key.clone()));
            let is_known = self.companion().visited.of(&id)(square) != Knowledge::Unknown;
            self.mistaken.remove(&key);
            self.mistaken.extend((is_known != self.sighted.contains(&key)).then_some(key));
        }
    }

    /// Whether it is in the journal once, among the fights or not, as said on this map.
    #[track_caller]
    pub fn assert_noted(&self, text: &str, map: &str, is_combat: bool) {
        let journal = &self.companion().journal;
        let own = journal.entries().filter(|it| {
            it.is_combat == is_combat && it.spot.as_ref().is_some_and(|it| it.map == map)
        });
        let own: String = own.map(|it| gist(&it.text)).collect();
        assert_eq!(own.matches(&gist(text)).count(), 1, "{text}:\n{}", journal.text(true));
    }

    /// Runs `play`. The journal must gain whole lines that the game has printed, in their order, and
    /// lack none but the echoes of commands and the `chatter`.
    pub fn assert_journal_of(&mut self, chatter: &[&str], play: impl FnOnce(&mut Self)) {
        let (old, first) = (self.companion().journal.entries().count(), self.printed.0.len());
        play(self);
        let journal = &self.companion().journal;
        let is_kept = |line: &&String| {
            !line.starts_with('>')
                && !gist(line).is_empty()
                && !chatter.iter().any(|it| line.contains(it))
        };
        let printed: Vec<_> =
            self.printed.0[first..].iter().filter(is_kept).map(|it| gist(it)).collect();
        let lines = |skip| journal.entries().skip(skip).flat_map(|it| it.text.lines()).map(gist);
        let (both, mut rest) =
            (format!("{printed:?}\n{:?}", Vec::from_iter(lines(old))), printed.iter());
        lines(old).for_each(|line| assert!(rest.any(|it| *it == line), "{line}: {both}"));
        printed.iter().for_each(|line| assert!(lines(0).any(|it| it == *line), "{line}: {both}"));
        assert!(printed.len() >= 5, "{both}");
    }

    /// Runs `fight`, which must add to the journal, and only to what is set apart.
    pub fn assert_is_apart(&mut self, fight: impl FnOnce(&mut Self)) {
        let old = self.companion().journal.entries().count();
        fight(self);
        let journal = &self.companion().journal;
        let new: Vec<_> = journal.entries().skip(old).collect();
        assert!(!new.is_empty() && new.iter().all(|it| it.is_combat), "{new:?}");
    }

    pub fn assert_was_followed(&self) {
        let (sighted, mistaken) = (self.sighted.len(), self.mistaken.len());
        println!("{sighted} squares were in sight, and the map is wrong about {mistaken}.");
        assert!(mistaken * 25 < sighted, "{:?}", self.mistaken);
        let [drawn, read, wrong] = self.letters;
        println!("{} steps. {read} of {drawn} letters were read, and {wrong} made up.", self.steps);
        assert!(self.steps >= 30 && drawn > 1000 && read * 100 >= drawn * 99 && wrong == 0);
    }
}

impl Deref for Tour {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.game
    }
}

impl DerefMut for Tour {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.game
    }
}
