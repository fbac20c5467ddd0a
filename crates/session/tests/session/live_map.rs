//! The live map, on a game of a few bytes that a profile and a layout describe.

use winesap_machine::Model;
use winesap_session::companion::{Companion, Kept, Profile, Visited};
use winesap_session::{InMemory, Session};
use winesap_testing::games::LAYOUT;
use winesap_testing::{Folder, at_monitor, top_level};

use crate::scripts::{read_file, run};

const PROFILE: &str = include_str!("../../../../tests/samples/profile-1.toml");

/// A door leads east from the second square, and a secret one south from the third.
const MAZE: &str =
    "poke 1000 51 19 B5 51 11 17\npoke 1100 0 0 1 1\npoke 300 AD 00 C0 4C 00 03\njump 300\n";

fn walk(profile: &[u8], visited: Visited, steps: &str) -> Result<String, String> {
    let temp = Folder::with(&[("p.toml", profile), ("maze.toml", LAYOUT.as_bytes())]);
    let profile = Profile::read::<winesap_games::Game>(&temp.path("p.toml"), &read_file)
        .map_err(|error| format!("{error:#}"))?;
    let mut session = Session::new(at_monitor(Model::IIe), InMemory);
    let companion = session.companion.insert(Companion::new(vec![profile]));
    companion.visited = visited;
    companion.search(&session.disks);
    run(session, &format!("{MAZE}wait 0.1\n{}", steps.replace(';', "\nwait 0.1\n")))
}

fn drawn(steps: &str) -> String {
    let output = walk(PROFILE.as_bytes(), Visited::default(), steps).unwrap();
    output.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn only_visited_squares_show_and_a_secret_door_once_it_has_been_passed() {
    assert_eq!(drawn("poke 1100 1;print-map"), "x1 y0, facing east\n+--+--+\n|·  ► D\n+--+--+\n");
    assert_eq!(
        drawn("poke 1100 2 0 2;print-map"),
        "x2 y0, facing south\n+--+  +--+\n|·    D▼ |\n+--+  +--+\n"
    );
    assert!(
        drawn("poke 1100 2;poke 1101 1 0;print-map")
            .ends_with("+--+  +ss+\n       ▲ |\n      +--+\n")
    );
    assert!(drawn("print-map all").ends_with("|►  · D· |\n+--+--+ss+\n|·  ·  · |\n+--+--+--+\n"));
}

#[test]
fn a_place_counts_only_where_the_game_waits_for_a_key_and_the_profile_holds() {
    let start = drawn("print-map");
    let in_passing = "poke 300 EA EA EA;poke 1100 1;poke 1100 0;poke 300 AD 00 C0;print-map";
    for steps in [
        in_passing,
        "poke 1100 9;poke 1100 0;print-map",
        "poke 1100 1 1 1 0;poke 1100 0 0 1 1;print-map",
    ] {
        assert_eq!(drawn(steps), start, "{steps}");
    }
    assert_eq!(drawn("poke 1103 0;print-map"), "\n+--+\n|·\n+--+\n");
}

#[test]
fn the_party_goes_back_with_a_rewind_and_what_was_seen_stays() {
    assert_eq!(
        drawn("poke 1100 1;rewind 0.15\nprint-map"),
        "x0 y0, facing east\n+--+--+\n|►  · D\n+--+--+\n"
    );
}

#[test]
fn visited_squares_of_version_1_are_read() {
    let visited =
        Visited::from_json(&std::fs::read(top_level("tests/samples/visited-1.json")).unwrap())
            .unwrap();
    assert!(
        walk(PROFILE.as_bytes(), visited, "print-map")
            .unwrap()
            .ends_with("+--+--+\n    ·\n   +--+\n")
    );
}

#[test]
fn a_profile_reads_the_same_however_it_was_saved_and_its_faults_have_their_line() {
    let map = |profile: &str| walk(profile.as_bytes(), Visited::default(), "print-map");
    let untidy = format!(
        "\u{FEFF}{}\x1A",
        PROFILE
            .replace("in-memory", "In_Memory")
            .replace("[[place", "[[PLACE")
            .replace('\n', "\r\n")
    );
    assert_eq!(map(&untidy), Ok(map(PROFILE).unwrap()));
    for (from, to, fault) in [
        ("[$1101]", "[$1101", "p.toml, line 10: a `]` is missing"),
        ("facing", "heading", "p.toml, line 11: unknown field `heading`"),
        ("version = 1", "version = 3", "p.toml, line 1: this Winesap knows only up to version 2"),
        (
            "layout = \"maze.toml\"",
            "game = \"zork\"",
            "p.toml, line 3: \"zork\" is not one of winesap, bards-tale",
        ),
        ("maze.toml", "none.toml", "none.toml: "),
    ] {
        let error = map(&PROFILE.replace(from, to)).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}
