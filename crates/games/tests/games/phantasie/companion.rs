//! The companion's map, party and journal on a walk from the first town into a dungeon and out.

use std::collections::BTreeSet;

use winesap_research::map::Knowledge::{Seen, Unknown};
use winesap_research::map::Square;
use winesap_session::screen_text::Window;
use winesap_testing::Bench;

use super::driving::{Game, PARTY};
use super::numbers_in;
use super::played_text::{letters, window};
use crate::support::*;

pub(super) const COMMAND: u16 = 5175;
/// In turn, these fight, keep nothing, stay where they are, disarm a trap and go on.
const ANSWERS: &str = "1NFD\n";

struct Walk {
    game: Game,
    map: String,
    /// The signs and captions that stood on the screen, each with its map and its square.
    said: Vec<(String, String, Square)>,
    /// The letters that III has drawn, and those of them that were read.
    letters: [usize; 2],
    steps: usize,
}

impl Walk {
    fn leave_town(number: usize, map: &str) -> Self {
        let mut game = Game::accompanied(number);
        // So that the party lives through its fights, and is soon done with them.
        for record in (0..6).map(|it| PARTY + 170 * it) {
            game.load(record + 12, &[240, 230]);
            game.poke(record + 20, 250);
            game.poke(record + 162, 60);
        }
        game.keys("L");
        let mut walk =
            Self { game, map: map.to_owned(), said: Vec::new(), letters: [0; 2], steps: 0 };
        walk.come_to_rest();
        if number < 3 {
            // On these copies the region has been explored, so it is hidden again.
            let hidden: Vec<_> =
                walk.game.bytes(2050, 520).iter().map(|it| it % 120 + 120).collect();
            walk.game.load(2050, &hidden);
            walk.game.accompany().inserts_disks = true;
            walk.game.run("GOTO 5005");
            walk.come_to_rest();
        }
        // A fight, in case chance brings none.
        walk.game.run("MO=0:SU=0:SM=0:GOTO 885");
        walk.come_to_rest();
        walk
    }

    fn is_in_dungeon(&self) -> bool {
        self.map.starts_with("dungeon")
    }

    fn step(&mut self, keys: &str) {
        for key in keys.chars() {
            self.game.keys(&key.to_string());
            self.steps += 1;
            self.come_to_rest();
        }
    }

    /// Takes a step on to an entrance or an exit, and goes through it.
    fn pass(&mut self, key: &str, answers: &str, map: &str) {
        self.game.keys(key);
        if self.game.number == 3 && map.starts_with("dungeon") {
            let square = self.game.companion().position().unwrap().party.square;
            self.said.push((self.window(), self.map.clone(), square));
        }
        self.game.keys(answers);
        (self.map, self.steps) = (map.to_owned(), self.steps + 1);
        self.come_to_rest();
    }

    fn come_to_rest(&mut self) {
        let mut said = Vec::new();
        for key in ANSWERS.chars().cycle().take(3000) {
            self.count_letters();
            said.extend(self.message());
            if self.game.line() == COMMAND {
                break;
            }
            // A member's order, and the rank to strike at.
            let key = if [1225, 1255].contains(&self.game.line()) { '1' } else { key };
            self.game.keys(&key.to_string());
        }
        let (square, position) = (self.cursor(), self.game.companion().position().unwrap());
        assert_eq!((&position.id, position.party.square), (&self.map, square));
        self.said.extend(said.into_iter().map(|it| (it, self.map.clone(), square)));
    }

    /// The letters of the sign or the caption that is on the screen.
    fn message(&self) -> Option<String> {
        let is_caption = self.game.line() == COMMAND && self.is_in_dungeon();
        let rows =
            |count| letters(&self.game.screen().lines().skip(20).take(count).collect::<String>());
        let text = match self.game.number {
            3 if is_caption => self.window(),
            1 | 2 if is_caption => rows(1),
            1 | 2 if self.game.line() == 6050 => rows(4),
            _ => return None,
        };
        Some(text).filter(|it| !it.is_empty())
    }

    /// That of III for signs and captions.
    fn window(&self) -> String {
        window(&self.game, self.game.companion().atlas(), (1, 9), (15, 3))
    }

    /// III keeps a copy of what it draws in the text page, in its own code.
    fn typed(&self, column: usize, row: usize) -> char {
        let code =
            char::from(self.game.ram()[0x400 + row % 8 * 0x80 + row / 8 * 40 + column] & 0x7F);
        match ":;<=>?@".find(code).filter(|_| self.game.number == 3) {
            Some(at) => b"-\", ?):"[at].into(),
            None => code,
        }
    }

    /// A letter counts as drawn if the text page has it, and the screen has its very dots.
    fn count_letters(&mut self) {
        if self.game.number != 3 || self.game.text_screen().first_shown == 0 {
            return;
        }
        let (text, dots) = (self.game.screen_text(), self.game.hi_res(1));
        let font = &self.game.companion().atlas().picture("font").unwrap().frames;
        for (column, row) in (0..24).flat_map(|row| (0..40).map(move |column| (column, row))) {
            let sign = self.typed(column, row);
            let frame = "0123456789-\", ?):ABCDEFGHIJKLMNOPQRSTUVWXYZ".find(sign);
            if frame
                .is_some_and(|it| sign != ' ' && dots.shows_at((7 * column, 8 * row), &font[it]))
            {
                let read = text.rows_in(&Window { columns: column..=column, rows: row..=row });
                // The lone O of a limb that is well has the dots of a 0, and no word to tell by.
                let is_twin = (5..=8).contains(&row) && sign == 'O' && read == ["0"];
                self.letters[0] += 1;
                self.letters[1] += usize::from(read == [sign.to_string()] || is_twin);
            }
        }
    }

    /// The square whose dots the game turns back when it gets a key.
    fn cursor(&self) -> Square {
        let ((left, top), (width, height), (columns, rows)) =
            match (self.game.number, self.is_in_dungeon()) {
                (3, false) => ((7, 99), (7, 6), (10, 15)),
                (3, true) => ((3, 99), (3, 3), (24, 30)),
                (_, false) => ((140, 2), (7, 6), (20, 26)),
                (_, true) => ((144, 4), (4, 4), (33, 38)),
            };
        let mut later = self.game.clone();
        later.press("Z", 0.0);
        later.run_to_line(&[COMMAND + 1]);
        let [before, after] = [&self.game, &later].map(|it| it.hi_res(1).0);
        let dots = (0..rows * height).flat_map(|y| (0..columns * width).map(move |x| (x, y)));
        let changed: Vec<_> = dots
            .filter(|(x, y)| before.dot(left + x, top + y) != after.dot(left + x, top + y))
            .collect();
        let (x, y) = changed.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        Square { x: x / changed.len() / width, y: y / changed.len() / height }
    }

    /// Against the pages of the command I.
    fn check_party(&mut self) {
        let party = self.game.companion().party().unwrap().clone();
        assert_eq!(party.members.len(), 6);
        self.game.keys("I");
        let shared: Vec<i64> =
            party.shared.iter().rev().map(|it| it.value.parse().unwrap()).collect();
        assert_eq!(numbers_in(&self.game.screen())[..3], shared);
        for (number, member) in (1..).zip(&party.members) {
            self.game.keys(&number.to_string());
            let (screen, health, magic) =
                (words(&self.game.screen()), member.health.unwrap(), member.magic.unwrap());
            let name: String = member.name.chars().take(5).collect();
            assert!(
                screen.starts_with(&words(&format!("#{number} {name}"))),
                "{member:?}\n{screen}"
            );
            let state = match member.condition.first().map(String::as_str) {
                Some("unconscious") => "OUT".to_owned(),
                Some(state @ ("dead" | "down")) => state.to_uppercase(),
                _ => "OKAY".to_owned(),
            };
            let shown = format!(
                "LEVEL {} {state} HIT POINTS {}/{} MAGIC {}/{}",
                member.level.unwrap(),
                health.left,
                health.most.unwrap(),
                magic.left,
                magic.most.unwrap()
            );
            assert!(screen.contains(&shown), "{shown}\n{screen}");
            if self.game.number == 3 {
                self.game.keys(" ");
            }
        }
        self.game.keys(" ");
    }

    fn finish(mut self, captions: usize) -> Self {
        assert!(self.steps >= 30, "{}", self.steps);
        self.check_party();
        let companion = self.game.companion();
        let (fights, clues): (Vec<_>, Vec<_>) =
            companion.journal.entries().partition(|it| it.is_combat);
        let mut known = BTreeSet::new();
        self.said.retain(|(text, map, _)| known.insert((text.clone(), map.clone())));
        let afield = clues.iter().filter_map(|it| Some((letters(&it.text), it.spot.as_ref()?)));
        let kept: Vec<_> =
            afield.map(|(text, spot)| (text, spot.map.clone(), spot.square())).collect();
        assert_eq!((kept.len(), &kept), (captions, &self.said));
        assert!(
            fights.iter().any(|it| it.has("HITS")) && fights.iter().any(|it| it.has("SURVIVOR"))
        );
        assert!(!clues.iter().any(|it| it.has("HITS") || it.has("MISSES") || it.has("SURVIVOR")));
        self
    }

    fn knows(&self, map: &str, x: usize, y: usize) -> bool {
        self.game.companion().visited.of(map)(Square { x, y }) >= Seen
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_phantasie_i() {
    let mut walk = Walk::leave_town(1, "region-1");
    walk.step("SSSSSSWWWWWWW");
    walk.pass("N", "Y ", "dungeon-1");
    // This dungeon was saved on the disk, with the map of an earlier visit.
    walk.step("S");
    assert!(walk.knows("dungeon-1", 20, 8) && !walk.knows("dungeon-1", 2, 37));
    walk.step("SSSSSSSNNNNNNN");
    walk.check_party();
    walk.pass("N", "YN ", "region-1");
    let walk = walk.finish(5);
    assert!(walk.knows("region-1", 16, 13) && !walk.knows("region-1", 17, 13));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_phantasie_ii() {
    let mut walk = Walk::leave_town(2, "region-2");
    walk.step("WWSSSWESSE");
    walk.pass("S", "Y ", "dungeon-1");
    walk.step("S");
    assert!(walk.knows("dungeon-1", 14, 2) && !walk.knows("dungeon-1", 13, 2));
    // Looking around shows more, and for a while changes the variables of the party's square.
    walk.game.keys("L");
    walk.game.wait(1.5);
    let known = |y| walk.game.companion().visited.of("dungeon-1")(Square { x: 13, y });
    assert_eq!([1, 2, 5].map(known), [Seen, Seen, Unknown]);
    walk.step("SWWSNNNESEESWWWNNE");
    walk.check_party();
    walk.pass("E", "YN ", "region-2");
    walk.finish(3);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_companion_follows_phantasie_iii() {
    let mut walk = Walk::leave_town(3, "region-13");
    walk.step("SSSSSSS");
    for (key, map) in [("S", "region-18"), ("N", "region-13")] {
        walk.pass(key, "", map);
    }
    walk.step("NNNNN");
    walk.pass("E", "Y ", "dungeon-1");
    walk.step("SSSSSWWSEENNNNN");
    walk.check_party();
    walk.pass("N", "YN ", "region-13");
    let walk = walk.finish(3);
    assert!(walk.knows("region-18", 9, 14) && !walk.knows("region-1", 5, 9));
    assert!(walk.knows("dungeon-1", 8, 4) && !walk.knows("dungeon-1", 7, 4));
    let [drawn, read] = walk.letters;
    assert!(drawn > 5000 && read * 100 >= drawn * 99, "{read} of {drawn}");
}
