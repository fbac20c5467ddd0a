//! The companion, on a game of a few lines of BASIC that a profile describes.

use winesap_disk::fs;
use winesap_disk::media::container::export;
use winesap_machine::{Bay, Model};
use winesap_session::companion::{Companion, Journal, Kept, Note, Notes, Profile, Report, Spot};
use winesap_session::{InMemory, Session};
use winesap_testing::damage::put_all;
use winesap_testing::{Bench, cycles, disks, switched_on};

const PROFILE: &str = include_str!("../../../../tests/samples/profile-2.toml");

fn profile(text: &str) -> Result<Profile, String> {
    Profile::built_in::<winesap_games::Game>("p.toml", text).map_err(|error| format!("{error:#}"))
}

struct Game(Session<InMemory>);

impl Game {
    fn new(text: &str) -> Self {
        let mut session = Session::new(switched_on(Model::IIe), InMemory);
        session.machine.run_seconds(1.0);
        session
            .machine
            .enter("G=3:C=12.5:DIM H%(2,1):H%(0,0)=5:H%(0,1)=9:H%(2,0)=-1:R$(2)=\"GNOME\":HOME\n");
        session.machine.start("poll: LDA $C000; JMP poll");
        session.machine.load(0x1000, &[0; 0x200]);
        session.companion.insert(Companion::new(vec![profile(text).unwrap()])).inserts_disks = true;
        let mut game = Self(session);
        game.show(0, 0, "");
        game
    }

    fn companion(&self) -> &Companion {
        self.0.companion.as_ref().unwrap()
    }

    fn wait(&mut self, seconds: f64) {
        let end = self.0.now() + cycles(seconds);
        while self.0.now() < end {
            self.0.run_frame(end).unwrap();
        }
    }

    /// Fills 20 columns of some rows, which are between bars.
    fn put(&mut self, column: u16, top: u16, rows: &str) {
        for (row, text) in (top..).zip(rows.split('|')) {
            let codes: Vec<_> = format!("{text:20}").bytes().map(|it| it | 0x80).collect();
            self.0.machine.load(0x400 + row % 8 * 0x80 + row / 8 * 40 + column, &codes);
        }
    }

    fn show(&mut self, column: u16, top: u16, rows: &str) {
        self.put(column, top, rows);
        self.wait(0.5);
    }

    fn said(&self) -> Vec<String> {
        let entries = self.companion().journal.entries();
        entries
            .map(|it| {
                format!("{}{}", if it.is_combat { "!" } else { "" }, it.text.replace('\n', "|"))
            })
            .collect()
    }

    fn add_disk(&mut self, name: &str, file: &str) {
        let disk = put_all(fs::format_dos(35, 254).unwrap(), &[(file, b"data")]);
        let medium = disks::parse("a.dsk", &export(&disk, None, "a.dsk").unwrap()).medium;
        self.0.machine.slots_mut().add_card_for(Bay::Floppy(0));
        self.0.disks.add(name.to_owned(), medium);
    }

    fn drives(&self) -> [Option<usize>; 2] {
        [0, 1].map(|drive| self.0.disks.index_in(Bay::Floppy(drive)))
    }
}

#[test]
fn the_party_is_read_from_memory_and_from_variables_however_the_profile_was_saved() {
    let untidy =
        format!("\u{FEFF}{}", PROFILE.replace('\n', "\r\n").replace("most-health", "Most_Health"));
    for text in [PROFILE, &untidy] {
        let mut game = Game::new(text);
        assert!(game.companion().party().is_none());
        game.0.machine.load(0x1100, b"\xC1\xC4\xC1\0xx\0\0\0\x12\x03\x02\0\x07\x96\0");
        game.0.machine.load(0x1120, b"BRAMLEY\0\x01\x01\0\0\0\0\x2C\x01");
        game.wait(0.5);
        let expected = "ADA, level 12 picker\n  Health: 5 of 9\n  Condition: stung, tipsy\n  \
            Equipment: 2 apples, 7 apples\n  Experience: 150, and 50 more for the next level\n\
            BRAMLE, level 1 presser GNOME\n  Health: -1 of 0\n  \
            Experience: 300, enough for the next level\nCoins: 12\n";
        assert_eq!(game.companion().report(Report::Party).unwrap(), expected);
        let card = game.companion().report(Report::Card).unwrap();
        assert_eq!(card, "Keys\n  P      Pick an apple\n  Space  Wait\n");
    }
}

#[test]
fn a_game_that_is_not_running_has_no_party_and_the_reason_is_given() {
    let mut game = Game::new(&PROFILE.replacen("basic = \"G\"", "basic = \"Z\"", 1));
    game.show(0, 0, "");
    game.0.machine.load(0x1100, b"ADA");
    game.wait(0.5);
    assert!(game.companion().party().is_none());
    assert!(game.companion().why_no_map().unwrap().contains("does not know this version"));
}

#[test]
fn a_scrolling_window_gives_each_speech_once_without_its_echoes_and_half_typed_words() {
    let mut game = Game::new(PROFILE);
    for rows in [
        "|||||>NORTH",
        "||>NORTH|A PRESSER NODS.|SAY:|",
        "||>NORTH|A PRESSER NODS.|SAY: KE|",
        "||>NORTH|A PRESSER NODS.|SAY: KEG|",
        "||>NORTH|A PRESSER NODS.|SAY: KE|",
        ">NORTH|A PRESSER NODS.|SAY: KEY|IT LIES TO THE|NORTH|>",
        "SAY: KEY|IT LIES TO THE|NORTH|>TALK|A PRESSER NODS.|>",
    ] {
        game.show(20, 0, rows);
        game.show(0, 0, &format!("FOOD {}", rows.len()));
    }
    assert_eq!(game.said(), ["A PRESSER NODS.", "SAY: KEY|IT LIES TO THE|NORTH"]);
}

#[test]
fn pages_are_kept_whole_and_fights_apart_and_a_rewind_takes_nothing() {
    let mut game = Game::new(PROFILE);
    game.show(0, 10, "A SIGN SAYS:|MIND T");
    game.show(0, 10, "A SIGN SAYS:|MIND THE WASPS");
    game.0.machine.poke(0x1000, 1);
    game.show(0, 10, "A WASP!|ADA HITS FOR 12");
    game.0.machine.poke(0x1000, 0);
    game.show(0, 10, "A SIGN SAYS:|NO LADDERS");
    let said = ["A SIGN SAYS:|MIND THE WASPS", "!A WASP!", "A SIGN SAYS:|NO LADDERS"];
    assert_eq!(game.said(), said);
    game.0.rewind(1.2);
    game.wait(0.5);
    game.show(0, 10, "A SIGN SAYS:|NO LADDERS");
    assert_eq!(game.said(), said);
    assert!(!game.companion().notebook().contains("A WASP!"));
    assert_eq!(game.companion().journal.entries().filter(|it| it.has("wasps sign")).count(), 1);
}

#[test]
fn without_windows_the_journal_has_new_lines_and_no_counters() {
    let mut game = Game::new("[[card]]\ntitle = 'Keys'");
    game.show(0, 3, "FOOD 10||A GATE");
    game.show(0, 3, "FOOD 9||A GATE");
    game.show(0, 3, "FOOD 8||A WELL");
    assert_eq!(game.said(), ["FOOD 10|A GATE", "A WELL"]);
}

#[test]
fn the_disk_that_is_asked_for_goes_in_once_and_none_goes_in_to_be_erased() {
    let mut game = Game::new(PROFILE);
    [("side a", "HELLO"), ("side b", "TREES"), ("side c", "KEGS")]
        .iter()
        .for_each(|it| game.add_disk(it.0, it.1));
    game.0.insert(0, 0);
    game.show(0, 20, "INSERT THE|ORCHARD DISK");
    assert_eq!(game.drives(), [Some(1), None]);
    assert_eq!(game.0.take_notices(), ["Put side b in drive 1."]);
    game.show(0, 22, "INSERT THE CELLAR");
    assert_eq!(game.drives(), [Some(1), Some(2)]);
    game.0.insert(0, 1);
    game.wait(0.5);
    assert_eq!(game.drives(), [Some(1), Some(0)], "the player has the last word");
    game.0.rewind(0.97);
    assert_eq!(game.drives(), [Some(1), None]);
    game.wait(0.5);
    assert_eq!(game.drives(), [Some(1), Some(2)]);
    game.0.insert(0, 1);

    game.show(0, 19, "IT WILL BE ERASED|||INSERT ORCHARD");
    assert_eq!((game.drives(), game.companion().drive_for_blank()), ([None, Some(0)], Some(0)));
    game.0.insert(2, 0);
    game.wait(0.5);
    assert_eq!((game.drives(), game.companion().drive_for_blank()), ([Some(2), Some(0)], None));
}

#[test]
fn no_disk_goes_in_if_that_is_switched_off_or_it_is_missing_or_there_are_two() {
    for (files, inserts, notice) in [
        (&["TREES"][..], false, None),
        (
            &["KEGS"],
            true,
            Some("The game asks for the orchard disk, which is not among its disks."),
        ),
        (
            &["TREES", "TREES"],
            true,
            Some("The game asks for the orchard disk, and several of its disks could be that one."),
        ),
    ] {
        let mut game = Game::new(PROFILE);
        game.0.companion.as_mut().unwrap().inserts_disks = inserts;
        files.iter().for_each(|file| game.add_disk("a", file));
        game.show(0, 20, "INSERT ORCHARD");
        assert_eq!((game.drives(), game.0.take_notices().pop().as_deref()), ([None; 2], notice));
    }
}

#[test]
fn a_mistake_in_a_profile_is_named_with_its_line() {
    for (old, new, message) in [
        ("member * 10", "class", "line 7: `class` is not"),
        (", length = 6", "", "line 13: `text` needs a `length`"),
        ("length = 6", "lenght = 6", "line 13: unknown field `lenght`"),
        ("300., 200.)", "300.)", "line 21: a `,` is missing"),
        ("\"{} apples\"", "\"apples\"", "line 19: `with` needs one value"),
        ("[20, 39]", "[20, 40]", "line 27: give the first and the last, from 0 to 39"),
        ("file = \"TREES\"", "", "line 29: give one of `side`"),
        ("version = 2", "version = 3", "line 2: this Winesap knows only up to version 2"),
    ] {
        let error = profile(&PROFILE.replacen(old, new, 1)).err().unwrap();
        assert!(error.starts_with("p.toml") && error.contains(message), "{error}");
    }
}

#[test]
fn no_profile_and_no_memory_causes_a_panic_or_a_hang() {
    let doubling: String = (1..60).map(|it| format!("n{it} = 'n{0} + n{0}'\n", it - 1)).collect();
    let slow = format!(
        "[names]\nn0 = {{ each = 255, value = 'slot' }}\n{doubling}[party]\nmembers = 9\nname = 'n59'"
    );
    assert!(Game::new(&slow).companion().party().is_some());

    let (mut game, mut read) = (Game::new(PROFILE), 0);
    for seed in 0..400 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), PROFILE.as_bytes().to_vec());
        let at = random.usize(..text.len());
        text[at] = *random.choice(b"09F-*[]{}(),\"' a\n").unwrap();
        let Ok(profile) = profile(&String::from_utf8_lossy(&text)) else { continue };
        game.0.companion = Some(Companion::new(vec![profile]));
        for start in [0x400, 0x1100] {
            game.0.machine.load(start, &winesap_testing::random_bytes(seed, 0x400));
        }
        game.wait(0.15);
        read += usize::from(game.companion().party().is_some());
    }
    assert!(read > 50, "{read}");
}

#[test]
fn the_samples_of_notes_and_journals_open_whole() {
    fn again<T: Kept>(json: &str) -> T {
        let kept = T::from_json(json.as_bytes()).unwrap();
        let value = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap();
        assert_eq!(value(&kept.to_json()), value(json));
        assert!(T::from_json(json.replace("\"version\": 1", "\"version\": 2").as_bytes()).is_err());
        kept
    }
    let notes: Notes = again(include_str!("../../../../tests/samples/notes-1.json"));
    let note = Note { mark: None, text: "A draught".to_owned() };
    assert_eq!(notes.get(&Spot { map: "7".to_owned(), x: 2, y: 1 }), Some(&note));
    let journal: Journal = again(include_str!("../../../../tests/samples/journal-1.json"));
    assert_eq!(journal.text(false), "[Level 7, x1 y0]\nTHE KEY LIES\nUNDER THE PRESS\n\n");
}
