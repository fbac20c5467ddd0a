//! `winesap map` on data of our own in the formats of Phantasie.

use serde_json::json;

use super::games::borrowed;
use super::maps::{faults, maps, placeless};
use super::phantasie_data::{dungeon, region, side_a, side_b};
use super::volumes::*;
use super::*;

/// `1a.dsk` to `3b.dsk`.
fn home() -> Home {
    let home = Home::with(&[]);
    for game in 1..=3 {
        for (side, files) in [('a', side_a(game)), ('b', side_b(game))] {
            home.write(&format!("{game}{side}.dsk"), &rdos(&borrowed(&files), &BY_DOS[..13], 16));
        }
    }
    home
}

fn both_maps(home: &Home, game: usize) -> [Value; 2] {
    maps(home, &format!("{game}a.dsk {game}b.dsk")).try_into().unwrap()
}

pub fn tile(map: &Value, x: usize, y: usize) -> &Value {
    &map["grid"]["tile_kinds"][map["grid"]["tiles"][y][x].to_string()]
}

/// Its links are tested with the tables.
fn has(map: &Value, feature: Value) {
    let mut map = map.clone();
    for it in map["grid"]["features"].as_array_mut().unwrap() {
        it.as_object_mut().unwrap().remove("links");
    }
    super::maps::has(&map, feature);
}

fn event(map: &Value, number: u8) -> &Value {
    let mut features = items(&map["grid"]["features"]).iter();
    features.find(|it| it["kind"] == "event" && it["facts"]["number"] == number).unwrap()
}

/// Each with its text after a bar.
fn steps(map: &Value, number: u8) -> Vec<String> {
    let step = |step: &Value| {
        let parts = ["does", "text"].into_iter().filter_map(|key| step[key].as_str());
        parts.collect::<Vec<_>>().join(" | ")
    };
    event(map, number)["steps"].as_array().map_or(Vec::new(), |it| it.iter().map(step).collect())
}

#[test]
fn regions_have_their_places_and_the_names_on_the_disk() {
    let home = home();
    for (game, names) in [
        (1, ["forest", "bridge", "pool", "desert", "water (impassable)"]),
        (2, ["ORCHARD", "THE BEYOND", "FOG", "EMBERS", "POND (impassable)"]),
        (3, ["ORCHARD", "THE BEYOND", "FOG", "EMBERS", "POND (impassable)"]),
    ] {
        let [region, _] = &both_maps(&home, game);
        let found =
            [(5, 9), (7, 3), (8, 3), (9, 3), (0, 9)].map(|(x, y)| &tile(region, x, y)["name"]);
        assert_eq!(found, names);
        assert_eq!(tile(region, 5, 9)["detail"], "difficulty 2");
        assert!(region["id"] == "region-6" && region["unverified"].is_null());
        has(
            region,
            json!({ "kind": "town", "x": 3, "y": 3, "label": "CIDERHAM", "facts": { "number": 2 } }),
        );
        let inside = json!([{ "map": "dungeon-1", "x": 4, "y": 1 }]);
        if game == 3 {
            assert_eq!(
                region["facts"],
                json!({ "area": "A-II", "east": "region-7", "south": "region-11" })
            );
            has(
                region,
                json!({ "kind": "message", "x": 2, "y": 3, "text": "A SIGN READS: MIND THE WINDFALLS" }),
            );
            has(
                region,
                json!({ "kind": "dungeon", "x": 4, "y": 3, "text": "A CELLAR, DARK AND DAMP", "targets": inside }),
            );
            has(region, json!({ "kind": "inn", "x": 5, "y": 3, "label": "PIPPIN" }));
            continue;
        }
        assert_eq!(region["facts"], json!({ "east": "region-7", "south": "region-10" }));
        has(
            region,
            json!({ "kind": "message", "x": 2, "y": 3, "text": "THE ROAD TO THE ORCHARD" }),
        );
        has(region, json!({ "kind": "dungeon", "x": 4, "y": 3, "targets": inside }));
        has(
            region,
            json!({ "kind": "fixed fight", "x": 6, "y": 3, "label": "WASP 9", "facts": { "monster": 9 } }),
        );
        assert_eq!(
            all(items(&region["grid"]["features"]), "kind").contains(&"magic pool"),
            game == 1
        );
        let facts = json!({ "monster": 3, "over": true });
        has(
            region,
            json!({ "kind": "fixed fight", "x": 10, "y": 9, "label": "WASP 3", "facts": facts }),
        );
        let expected = [
            "flag-without-entry 9,9 fixed fight",
            "entry-without-flag 9,8 place 4",
            "unused-text A SIGN THAT WAS TAKEN DOWN",
        ];
        assert_eq!(faults(&home, &format!("{game}a.dsk")), expected);
    }
}

#[test]
fn dungeons_have_each_kind_of_cell() {
    let home = home();
    for game in 1..=3 {
        let [_, dungeon] = &both_maps(&home, game);
        assert_eq!(dungeon["grid"]["width"], if game == 3 { 24 } else { 33 });
        assert_eq!(dungeon["facts"], json!({ "difficulty": 1, "secret_passages": 1 }));
        assert_eq!(
            [0, 1, 6, 7, 8, 9, 11].map(|x| &tile(dungeon, x, 1)["name"]),
            [
                "wall",
                "secret passage",
                "door",
                "door",
                "locked door",
                "door that cannot be picked",
                "floor"
            ]
        );
        assert_eq!(tile(dungeon, 7, 2), &json!({ "name": "floor", "detail": "THE APPLE LOFT" }));
        let wandering = json!({ "wandering": "WASP 13 / WASP 14 / WASP 15" });
        for feature in [
            json!({ "kind": "trap", "x": 2, "y": 1, "facts": { "strength": 2 }, "text": "A PLANK GIVES WAY" }),
            json!({ "kind": "message", "x": 3, "y": 1, "text": if game == 3 { ",DRIP?" } else { "<DRIP>" } }),
            json!({ "kind": "exit", "x": 4, "y": 1, "targets": [{ "map": "region-6", "x": 4, "y": 3 }] }),
            json!({ "kind": "fixed fight", "x": 5, "y": 1, "label": "WASP 9", "facts": { "monster": 9 } }),
            json!({ "kind": "fixed fight", "x": 7, "y": 1, "label": "WASP 14", "facts": { "monster": 14 } }),
            json!({ "kind": "stairs", "x": 10, "y": 1, "facts": { "floors": [2, 3] } }),
            json!({ "kind": "corridor", "x": 2, "y": 2, "facts": wandering, "text": "A LOW TUNNEL" }),
            json!({ "kind": "room", "x": 8, "y": 2, "text": "THE APPLE LOFT" }),
        ] {
            has(dungeon, feature);
        }
        let expected = ["entry-without-flag event 9", "unused-text NOBODY READS THIS."];
        assert_eq!(faults(&home, &format!("{game}b.dsk")), expected);
    }
}

#[test]
fn events_are_steps_with_their_messages() {
    let home = home();
    for game in 1..=3 {
        let [_, dungeon] = &both_maps(&home, game);
        let opening = "HERE STANDS A CIDER PRESS, <OLD> & WORN.\n1-TURN IT  2-KICK IT  3-LEAVE";
        assert_eq!(event(dungeon, 1)["text"], opening);
        let later = if game == 3 { " (later the event ends here)" } else { "" };
        let expected = [
            "The player presses a key: on 1, go to step 2; on 2, go to step 7; on 3, the event ends.",
            "Message 52 is shown. | IT CREAKS.",
            &format!("The party may take LADDER {game} (item 2), the first time only{later}."),
            "The party gains about 1024 gold.",
            "Square x5 y3 becomes event 4.",
            "The party is moved to x3 y2. End.",
            "Each member takes damage from smoke, up to 30 / luck.",
            "The party loses about 256 gold.",
            "Square x1 y1 becomes a wall, and the party hears it.",
            "A fight begins with WASP 9 (monster 9), and the monsters strike first. End.",
        ];
        assert_eq!(steps(dungeon, 1), expected);

        let placed = event(dungeon, 4);
        assert_eq!(placed["facts"], json!({ "number": 4, "only_after_event": [1] }));
        let expected = [
            "The player presses a key: on 1/2/4, the event ends; on 3/5, go to step 2.",
            "Square x4 y1 becomes an exit to region 0, x0 y0. End.",
        ];
        assert_eq!(steps(dungeon, 4), expected);
        assert_eq!(event(dungeon, 2)["facts"]["once"], true);
    }
}

#[test]
fn each_game_has_its_own_instructions() {
    let home = home();
    let [one, two, three] = [1, 2, 3].map(|game| both_maps(&home, game)[1].clone());
    let trap =
        "A trap of strength 2 goes off, and this square becomes floor. End. | A PLANK GIVES WAY";
    let expected = [
        "Unless a member's strength (byte 1) is at least 15, the party steps back and the event ends with this message. | IT CREAKS.",
        "Each living member's knowledge of spell 57 (byte 117) is raised to at least 1.",
        trap,
    ];
    assert_eq!(steps(&one, 2), expected);
    let expected = [
        "Unless a member's strength (byte 1) is at least 15, step back and go to step 4.",
        "Each living member's knowledge of spell 57 (byte 117) becomes 1.",
        trap,
        "Message 52 is shown. End. | IT CREAKS.",
    ];
    assert_eq!([steps(&two, 2), steps(&three, 2)], [expected; 2]);

    assert_eq!(steps(&one, 3), [""; 0]);
    let expected =
        ["With a chance of 30%, go to step 2. Otherwise go to step 1.", "The game is won. End."];
    assert_eq!(steps(&two, 3), expected);
    let expected = [
        "If the party has LADDER 3 (item 2), go to step 10.",
        "Flag 3 is set in each member's byte 126.",
        "If a member is a dwarf or a gnome, go to step 1.",
        "Each member's constitution (byte 4) rises by 1, up to 30, the first time only (later the event ends here).",
        "Event 2 begins, the first time only. | A HEAVY LID.",
    ];
    let steps = steps(&three, 3);
    assert_eq!(steps[..5], expected);
    let last = "If flag 3 is set in a member's byte 126, the event ends. Otherwise the event ends.";
    assert_eq!(steps[9..], [last]);
}

#[test]
fn three_games_given_together_keep_their_own_names_and_a_missing_side_is_named() {
    let home = home();
    let together = home.json("map 3b.dsk 1a.dsk 2b.dsk 3a.dsk 1b.dsk 2a.dsk");
    assert_eq!(all(&together, "title"), ["Phantasie I", "Phantasie II", "Phantasie III"]);
    for (game, atlas) in (1..).zip(&together) {
        assert_eq!(items(&atlas["maps"]), both_maps(&home, game));
    }
    let notes = home.try_to("map 2a.dsk 2b.dsk").2;
    assert!(!notes.contains("the names of") && !notes.contains("Side "), "{notes}");
    for sources in ["2b.dsk", "2b.dsk 1a.dsk", "2b.dsk:DNG1"] {
        let missing = "Phantasie II: the names of items (ITEM) are missing. They are on side A";
        home.fails(&format!("map {sources}"), 0, missing);
    }
    assert!(steps(&maps(&home, "2b.dsk")[0], 1)[2].starts_with("The party may take item 2,"));

    home.write("OUTT6", &region(2));
    let missing = "terrains (OUTDOORS2), towns (TWN2n) and monsters (MN2n) are missing";
    home.fails("map OUTT6", 0, missing);
    assert_eq!(tile(&maps(&home, "OUTT6")[0], 5, 9)["name"], "forest");
}

#[test]
fn files_taken_off_the_disk_give_the_same_maps() {
    for game in 1..=3 {
        let home = home();
        let [region, dungeon] = both_maps(&home, game).map(|map| placeless(&map));
        let files = [side_a(game), side_b(game)].concat();
        files.iter().for_each(|(name, bytes)| home.write(&name.to_lowercase(), bytes));
        let name = ["out6", "outt6", "ot6"][game - 1];
        assert_eq!(
            placeless(&maps(&home, &format!("{name} dng1")).into()),
            json!([region, dungeon])
        );

        // With the game named, a file may be called anything.
        home.write("saved", &files.iter().find(|it| it.0 == "DNG1").unwrap().1);
        let saved = placeless(&maps(&home, "saved --game phantasie")[0]);
        assert_eq!(saved["grid"], dungeon["grid"]);
    }
    let mut plain = dungeon(1);
    plain[1275 + 175 + 120] = 0;
    let home = Home::with(&[("DNG1", &plain), ("DNG2", &dungeon(2)), ("DNG3", &dungeon(3))]);
    let titles =
        ["DNG1", "DNG2", "DNG3"].map(|it| home.json(&format!("map {it}"))[0]["title"].clone());
    assert_eq!(titles, ["Phantasie I", "Phantasie II", "Phantasie III"]);
    home.fails("map DNG1", 0, "this could be from Phantasie I or II");
}

#[test]
fn data_that_is_no_map_is_said_to_be_none() {
    let prose = high(&"The keeper of the orchard counts his      apples.\r".repeat(130));
    let code = include_bytes!("../../../roms/built/disk16.rom").repeat(24);
    let sparse: Vec<u8> =
        noise(2, 6140).chunks(8).flat_map(|it| [it[0], it[1], 0, 0, 0, 0, 0, 0]).collect();
    for game in 1..=3 {
        let (level, other) = (dungeon(game), dungeon(if game == 3 { 2 } else { 3 }));
        let overwritten = [&sparse[..700], &level[700..]].concat();
        let cut = level[..1000].to_vec();
        for bytes in
            [&noise(1, 6140), &vec![0; 6140], &prose, &code, &sparse, &overwritten, &cut, &other]
        {
            let name = format!("{}7", ["OUT", "OUTT", "OT"][game - 1]);
            let part = bytes[..region(game).len()].to_vec();
            let files =
                [side_b(game), vec![("DNG2".to_owned(), bytes.clone()), (name.clone(), part)]];
            let home =
                Home::with(&[("b.dsk", &rdos(&borrowed(&files.concat()), &BY_DOS[..13], 16))]);
            assert_eq!(all(&maps(&home, "b.dsk"), "id"), ["dungeon-1"]);
            home.fails("map b.dsk --level dungeon-2", 1, "b.dsk:DNG2: this holds no level");
            home.fails(&format!("map b.dsk:{name} --game phantasie"), 1, "this holds no region");
        }
    }
    // On another program's disk, such a name means nothing.
    let (status, _, errors) = Home::with(&[("OUT1", &prose[..768])]).try_to("map OUT1");
    assert!(status == 1 && !errors.contains("OUT1"), "{errors}");
}

#[test]
fn a_damaged_message_is_marked_and_the_map_is_still_drawn() {
    let mut files = side_b(2);
    put(&mut files[0].1, 1700 + 40 * 50 + 26, &[0, 0x82, 3].repeat(18));
    let home = Home::with(&[("b.dsk", &rdos(&borrowed(&files), &BY_DOS[..13], 16))]);
    let text = "HERE STANDS A CIDER PRESS, [the disk is damaged here]";
    assert_eq!(event(&maps(&home, "b.dsk")[0], 1)["text"], text);
    home.fails("map b.dsk", 0, "b.dsk:DNG1: the file is damaged in 1 of its messages");
    assert!(faults(&home, "b.dsk")[1].starts_with("damaged-text"));
}

#[test]
fn every_format_shows_the_steps_and_a_dump_can_be_imported() {
    let home = home();
    let text = home.ok("map 2a.dsk 2b.dsk");
    assert!(text.contains(" 1 |##ssX M ^ F ||F LLBB=   ##"), "{text}");
    assert!(text.contains("2. Message 52 is shown.\n               | IT CREAKS.\n"));
    for format in ["svg", "html"] {
        let page = home.ok(&format!("map 2a.dsk 2b.dsk --format {format}"));
        assert!(page.contains("The party is moved to x3 y2. End.") && page.contains("IT CREAKS."));
        assert!(page.contains("&lt;OLD&gt; &amp; WORN") && !page.contains("<OLD>"));
    }
    home.ok("map 2a.dsk 2b.dsk -o maps.json");
    home.ok("world new w");
    home.ok("world import w maps.json");
}

/// It was written when a room was a message on each square, and events had no steps.
#[test]
fn map_json_of_version_1_can_be_imported() {
    let home = Home::with(&[("old.json", include_bytes!("../../samples/map-1.json"))]);
    home.ok("world new w");
    home.ok("world import w old.json");
    let imported = String::from_utf8(home.read("w/old.toml")).unwrap();
    for words in ["THE ROAD TO THE ORCHARD", "A DAMP HALL", "SOMETHING DRIPS", "dungeon-1, 20, 1"] {
        assert!(imported.contains(words), "{words}: {imported}");
    }
}
