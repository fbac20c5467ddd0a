//! A real game with a companion, and a count of how well its screens are read.

use winesap_research::map::{Feature, Knowledge, Square};
use winesap_session::companion::{Member, Spot};
use winesap_session::screen_text::Window;
use winesap_testing::cycles;

use super::{Playing, words};

pub struct Followed {
    game: Playing,
    /// The screen as 24 rows of 40 signs, found without the companion's reader.
    truth: fn(&Playing) -> String,
    drawn: usize,
    misread: Vec<(char, char)>,
}

impl Followed {
    /// The companion inserts the disks.
    pub fn new(mut game: Playing, truth: fn(&Playing) -> String) -> Self {
        game.accompany().inserts_disks = true;
        Self { game, truth, drawn: 0, misread: Vec::new() }
    }

    /// For that long, then until the game wants a key, and then for a glance at the screen.
    pub fn pause(&mut self, seconds: f64) {
        self.game.wait(seconds);
        self.game.wait_until(60.0, |it| it.cycle() - it.last_poll() < cycles(0.1));
        self.game.wait(0.2);
    }

    /// Pauses after each key, and compares what is read with the truth.
    pub fn play(&mut self, keys: &str, seconds: f64) {
        for key in keys.chars() {
            self.game.press(&key.to_string(), 0.0);
            self.pause(seconds);
            let screen = self.game.screen_text();
            let rows = screen.rows_in(&Window::WHOLE);
            let truth = (self.truth)(&self.game);
            for (truth, row) in truth.lines().zip(rows).take(screen.text_page.first_shown) {
                // A row of dashes is an underline, and no text.
                let truth = truth.replace("--", "  ").replace("   -", "    ");
                let pairs = truth.chars().zip(row.chars().chain(std::iter::repeat(' ')));
                for (drawn, read) in pairs.filter(|it| it.0 != ' ') {
                    self.drawn += 1;
                    self.misread.extend((drawn != read).then_some((drawn, read)));
                }
            }
        }
    }

    /// One step for each letter of the compass, turning with the arrow keys.
    pub fn walk(&mut self, steps: &str) {
        for step in steps.chars() {
            let turns = ("nesw".find(step).unwrap() + 4 - self.place().3) % 4;
            self.play(["\n", "\x15\n", "\x15\x15\n", "\x08\n"][turns], 0.5);
        }
    }

    #[track_caller]
    pub fn assert_reads_99_in_100(&self) {
        let Self { drawn, misread, .. } = self;
        println!("{} of {drawn} drawn characters were read", drawn - misread.len());
        assert!(*drawn > 5000 && misread.len() * 100 <= *drawn, "{misread:?}");
    }

    /// The truth, with one space between the words.
    pub fn shown(&self) -> String {
        words(&(self.truth)(&self.game))
    }

    /// The map, x, y, and the quarter turns from north.
    pub fn place(&self) -> (&str, usize, usize, usize) {
        let it = self.companion().position().unwrap();
        (&it.id, it.party.square.x, it.party.square.y, it.party.facing.unwrap())
    }

    /// Whether the live map shows this square.
    pub fn knows(&self, x: usize, y: usize) -> bool {
        self.companion().visited.of(self.place().0)(Square { x, y }) != Knowledge::Unknown
    }

    pub fn members(&self) -> Vec<Member> {
        self.companion().party().unwrap().members.clone()
    }

    /// The entries of fights, or all the others.
    pub fn journal(&self, is_combat: bool) -> Vec<String> {
        let entries = self.companion().journal.entries().filter(|it| it.is_combat == is_combat);
        entries.map(|it| it.on_one_line()).collect()
    }

    /// The party must be on this square, and the journal must have its message with that place.
    #[track_caller]
    pub fn assert_has_come_to(&self, map: &str, message: &Feature) {
        let (Square { x, y }, (own, own_x, own_y, _)) = (message.square, self.place());
        assert_eq!((own, own_x, own_y), (map, x, y));
        let journal = &self.companion().journal;
        let here = journal.entries().filter(|it| it.spot == Some(Spot::new(map, message.square)));
        let said: String = here.flat_map(|it| it.text.split_whitespace()).collect();
        let text: String = message.text.iter().flat_map(|it| it.split_whitespace()).collect();
        assert!(said.contains(&text), "{map} {x},{y}: {text} is not in {said}");
    }

    /// Each text must be among the clues once, at its square, and in this order.
    #[track_caller]
    pub fn assert_has_kept(&self, clues: &[(&str, (&str, usize, usize))]) {
        let journal = &self.companion().journal;
        let entries: Vec<_> = journal.entries().filter(|it| !it.is_combat).collect();
        let number = |&(text, (map, x, y)): &(&str, (&str, usize, usize))| {
            let has = |&at: &usize| entries[at].on_one_line().contains(&words(text));
            let found: Vec<_> = (0..entries.len()).filter(has).collect();
            assert_eq!(found.len(), 1, "{text:?} in\n{}", journal.text(true));
            let spot = entries[found[0]].spot.as_ref().unwrap();
            assert_eq!((&*spot.map, spot.x, spot.y), (map, x, y), "{text}");
            found[0]
        };
        assert!(clues.iter().map(number).is_sorted(), "{}", journal.text(true));
    }
}

/// It is empty if the member has no such fact.
pub fn fact<'a>(member: &'a Member, label: &str) -> &'a str {
    member.facts.iter().find(|it| it.label == label).map_or("", |it| &it.value)
}

impl std::ops::Deref for Followed {
    type Target = Playing;

    fn deref(&self) -> &Playing {
        &self.game
    }
}

impl std::ops::DerefMut for Followed {
    fn deref_mut(&mut self) -> &mut Playing {
        &mut self.game
    }
}
