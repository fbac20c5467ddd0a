//! `winesap map` on data in the formats of The Bard's Tale.

use serde_json::json;

use super::games::*;
use super::maps::*;
use super::volumes::*;
use super::*;

#[test]
fn the_bards_tale_gives_the_same_maps_from_every_release() {
    releases_agree(&Home::with(&[("levs", &bard_levs(&bard_levels()))]), &bard_levels());
}

#[test]
fn every_special_is_tied_to_its_square() {
    let home = Home::with(&[("levs", &bard_levs(&bard_levels()))]);
    let level = maps(&home, "levs --level 5").remove(0);
    assert_eq!(
        (&level["name"], &level["facts"]["dungeon_levels"]),
        (&json!("Orchard"), &json!([4, 5, 6, 7]))
    );
    let leading = |kind: &str, x: u8, to: &str| json!({ "kind": kind, "x": x, "y": 0, "targets": [{ "map": to, "x": x, "y": 0 }] });
    for feature in [
        leading("stairs up", 0, "4"),
        leading("stairs down", 1, "6"),
        leading("portal down", 4, "6"),
        leading("portal up", 5, "4"),
        json!({ "kind": "event", "x": 0, "y": 1, "facts": { "number": 18 } }),
        json!({ "kind": "teleport", "x": 2, "y": 1, "targets": [{ "map": "5", "x": 21, "y": 20 }] }),
        json!({ "kind": "message", "x": 8, "y": 1, "text": "The cider press of level 5 drips." }),
        json!({ "kind": "message", "x": 9, "y": 1, "text": "A sign reads:\n\n<b>Mind</b> & \"step\"" }),
        json!({ "kind": "fixed fight", "x": 10, "y": 1, "facts": { "monster": 7, "count": 1 } }),
    ] {
        has(&level, feature);
    }
    let plain = [
        ("darkness", 2, 0),
        ("trap", 3, 0),
        ("random encounter", 6, 0),
        ("anti-magic", 1, 1),
        ("spinner", 3, 1),
        ("smoke", 4, 1),
    ];
    let more = [("hit point drain", 5, 1), ("spell point regeneration", 6, 1), ("stasis", 7, 1)];
    plain
        .into_iter()
        .chain(more)
        .for_each(|(kind, x, y)| has(&level, json!({ "kind": kind, "x": x, "y": y })));
    let one_way =
        json!([{ "x": 2, "y": 2, "side": "east", "from_here": "door", "from_beyond": "wall" }]);
    assert_eq!(level["grid"]["uneven_edges"], one_way);
    let expected = [
        "entry-without-flag 9,9 hit point drain",
        "shared-square 10,1 fixed fight",
        "flag-without-entry 7,0 in no list",
        "unused-text nobody will ever read this line",
    ];
    assert_eq!(faults(&home, "levs --level 5"), expected);
    home.fails("map levs --level 16", 1, "there is no map 16, only 0, 1, 2");
}

#[test]
fn a_level_is_found_alone_in_memory_and_beside_a_damaged_one() {
    let mut memory = noise(1, 0x10000);
    put(&mut memory, 0xF800, &bard_level(8));
    let mut levs = bard_levs(&bard_levels());
    levs.truncate(levs.len() - 100);
    let home = Home::with(&[
        ("dump", &memory),
        ("level6.bin", &bard_level(6)),
        ("raw", &bard_level(6)),
        ("levs", &levs),
    ]);
    let level = maps(&home, "dump").remove(0);
    assert_eq!((&level["id"], &level["at"]["address"]), (&json!("8"), &json!(0xF800)));
    let message =
        items(&level["grid"]["features"]).iter().find(|it| it["kind"] == "message").unwrap();
    assert_eq!(
        (&message["at"]["address"], &message["text_at"]["address"]),
        (&json!(0xFCE0), &json!(0xFD20))
    );
    assert_eq!(maps(&home, "level6.bin")[0]["id"], "6");
    // Nothing tells which level of its dungeon this is, so its stairs lead nowhere.
    has(&maps(&home, "raw")[0], json!({ "kind": "stairs down", "x": 1, "y": 0 }));
    assert_eq!(maps(&home, "levs").len(), 15);
    home.fails("map levs", 0, "level 15 is left out: its bits end too early");
    home.write("noise", &noise(2, 2048));
    home.fails("map noise", 1, "no map of a known game was found");
}

#[test]
fn the_city_is_read_from_dos_and_the_c64_and_leads_into_the_dungeons() {
    let [plan, streets] = bard_city();
    let program =
        [vec![0, 0xE0], vec![0xEA; 0x1800], plan.clone(), vec![0; 124], streets.clone()].concat();
    let home = Home::with(&[
        ("city.pat", &huffman(&plan)),
        ("CITY.NAM", &huffman(&streets)),
        ("c.d64", &d64(&[("NM04", &program)])),
    ]);
    let city = maps(&home, "city.pat").remove(0);
    assert_eq!(placeless(&city), placeless(&maps(&home, "c.d64")[0]));
    has(&city, json!({ "kind": "guild", "x": 24, "y": 15 }));
    assert_eq!(
        city["grid"]["tile_kinds"][city["grid"]["tiles"][0][0].to_string()]["name"],
        "street 9"
    );
    home.write("levels.dsk", &bard_disk(&bard_levels(), BY_DOS));
    let both = maps(&home, "levels.dsk c.d64");
    has(
        &both[16],
        json!({ "kind": "entrance", "x": 7, "y": 5, "targets": [{ "map": "4", "x": 0, "y": 0 }] }),
    );
    has(
        &both[4],
        json!({ "kind": "stairs up", "x": 0, "y": 0, "targets": [{ "map": "city", "x": 7, "y": 5 }] }),
    );
}
