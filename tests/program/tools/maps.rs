//! `winesap map`: the decoders and layouts.

use serde_json::json;

use super::games::*;
use super::volumes::*;
use super::*;

pub fn bard_levels() -> Vec<Vec<u8>> {
    (0..16).map(bard_level).collect()
}

/// Without where things came from, which differs between releases.
pub fn placeless(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(placeless).collect(),
        Value::Object(fields) => {
            let kept = fields
                .iter()
                .filter(|(key, _)| !["at", "text_at", "unverified"].contains(&key.as_str()));
            Value::Object(kept.map(|(key, value)| (key.clone(), placeless(value))).collect())
        }
        other => other.clone(),
    }
}

pub fn maps(home: &Home, arguments: &str) -> Vec<Value> {
    items(&home.json(&format!("map {arguments}"))[0]["maps"]).to_vec()
}

pub fn has(map: &Value, feature: Value) {
    let features = placeless(&map["grid"]["features"]);
    assert!(items(&features).contains(&feature), "{feature} is not in {features}");
}

pub fn faults(home: &Home, arguments: &str) -> Vec<String> {
    home.fails(&format!("map {arguments} --check"), 1, "findings");
    let findings = home.json(&format!("map {arguments} --check"));
    findings
        .iter()
        .map(|it| {
            format!("{} {},{} {}", it["fault"], it["x"], it["y"], it["detail"])
                .replace(['"'], "")
                .replace("null,null ", "")
        })
        .collect()
}

/// Puts levels on the Apple II's disk in each order and on the C64's, and compares with `levs`.
pub fn releases_agree(home: &Home, levels: &[Vec<u8>]) {
    let expected = placeless(&maps(home, "levs").into());
    home.write("c64.d64", &d64(&borrowed(&bard_files(levels))));
    home.write("joined", &levels.concat());
    let mut sources = vec!["c64.d64".to_owned(), "joined".to_owned()];
    for (order, places) in [("DOS", BY_DOS), ("physical", BY_PHYSICAL), ("ProDOS", BY_PRODOS)] {
        home.write(&format!("{order}.dsk"), &bard_disk(levels, places));
        home.ok(&format!("disk convert {order}.dsk {order}.woz"));
        assert!(!home.ok(&format!("map {order}.woz --level 3")).contains("Unverified"));
        sources.push(format!("{order}.dsk"));
    }
    assert!(home.ok("map c64.d64 --level 3").contains("Unverified on a real disk"));
    for source in sources {
        assert!(placeless(&maps(home, &source).into()) == expected, "{source}");
    }
}

#[test]
fn a_map_that_can_be_shared_names_no_folder() {
    let home = Home::with(&[]);
    std::fs::create_dir(home.path().join("private")).unwrap();
    home.write("private/game.po", include_bytes!("../../../disks/built/long-frost.po"));
    for output in ["a.html", "a.svg", "a.json", "a.txt"] {
        home.ok(&format!("map private/game.po -o {output}"));
        let written = String::from_utf8(home.read(output)).unwrap();
        assert!(written.contains("game.po:WORLD") && !written.contains("private"), "{output}");
    }
    assert!(home.ok("map private/game.po").contains("private/game.po:WORLD"));
}

#[test]
fn eamon_is_a_graph_of_rooms_from_prodos_and_from_dos() {
    let (home, mut files) = (Home::with(&[]), eamon());
    home.disk_with("a.po", &borrowed(&files));
    files[1].0 = "EAMON.ROOM NAMES".to_owned();
    files
        .iter_mut()
        .flat_map(|(_, bytes)| bytes)
        .filter(|byte| **byte != 0)
        .for_each(|byte| *byte |= 0x80);
    home.disk_with("b.dsk", &borrowed(&files));
    let gate = json!({
        "number": 1, "name": "THE GATE", "description": "YOU STAND AT THE GATE OF AN ORCHARD. THE ROAD RUNS NORTH.",
        "exits": [{ "direction": "north", "to": -99 }, { "direction": "south", "to": 2 }],
    });
    for image in ["a.po", "b.dsk"] {
        assert_eq!(placeless(&maps(&home, image)[0]["rooms"][0]), gate);
        assert_eq!(
            faults(&home, image),
            ["entry-without-flag room 4: no exit leads to it", "unused-text A ROOM THAT WAS CUT."]
        );
    }
    let text = home.ok("map a.po");
    assert!(
        text.starts_with("Eamon: THE ORCHARD.")
            && text.contains("  |\n[ 2 ]\n      \\\n        [ 3 ]"),
        "{text}"
    );
}

const LAYOUT: &str = include_str!("../../samples/layout-1.toml");

fn home_with_layout() -> Home {
    let mut data = vec![0; 200];
    // In the second level: the walls of x1 y2, and its tile and flags.
    put(&mut data, 0x50 + 3, &[0b1001_0000]);
    put(&mut data, 0x50 + 10 + 2 * 5, &[0b1_0011, 2]);
    let home = Home::with(&[("game.toml", LAYOUT.as_bytes())]);
    home.disk_with("a.dsk", &[("OTHER", b"x"), ("MAPS", &data)]);
    home
}

#[test]
fn a_layout_of_version_1_describes_planes_and_bit_fields() {
    let home = home_with_layout();
    let level = maps(&home, "a.dsk --layout game.toml").remove(1);
    let grid = &level["grid"];
    assert_eq!(
        grid["walls"][2][1],
        json!({ "north": "door", "east": "wall", "south": "open", "west": "open" })
    );
    assert_eq!(
        (&grid["walls"][0][1]["south"], &grid["walls"][2][2]["west"]),
        (&json!("door"), &json!("wall"))
    );
    assert_eq!(
        (&grid["tiles"][2][1], &grid["tile_kinds"]["2"]["name"]),
        (&json!(2), &json!("cider"))
    );
    has(&level, json!({ "kind": "trap", "x": 1, "y": 2 }));
    has(&level, json!({ "kind": "stairs up", "x": 1, "y": 2 }));
    has(&level, json!({ "kind": "wasps", "x": 1, "y": 2, "facts": { "value": 4 } }));
}

#[test]
fn a_layout_may_be_saved_untidily_and_its_faults_are_named() {
    let home = home_with_layout();
    let expected = home.ok("map a.dsk --layout game.toml");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{LAYOUT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        format!("\u{FEFF}{}", LAYOUT.replace('\n', "\r\n\r\n")),
        LAYOUT.to_uppercase(),
        LAYOUT.replace('\n', "\r") + "\x1A",
    ];
    for text in others.map(String::into_bytes).into_iter().chain([utf16]) {
        home.write("game.toml", &text);
        assert_eq!(home.ok("map a.dsk --layout game.toml"), expected);
    }
    for (old, new, message) in [
        ("width", "widht", "game.toml, line 3: unknown field `widht`"),
        ("version = 1", "version = 3", "line 2: this Winesap knows only up to version 2"),
        ("\"south\"", "\"up\"", "line 5: unknown variant `up`"),
        ("\"2-3\"", "\"2-x\"", "line 15: give a bit from 0 to 15"),
        ("\"2-3\"", "\"2-4\"", "plane 1: there is no bit 4 in a square of 4 bits"),
        ("height = 3", "height = 100000", "the width and the height go from 1 to 512"),
        (
            "count = 2",
            "count = 4",
            "a.dsk:MAPS: level 3 needs the 40 bytes from $D0, but the data ends at $C8",
        ),
        ("MAPS", "LOST", "the layout names the file lost"),
    ] {
        home.write("game.toml", LAYOUT.replace(old, new).as_bytes());
        home.fails("map a.dsk --layout game.toml", 1, message);
    }
}
