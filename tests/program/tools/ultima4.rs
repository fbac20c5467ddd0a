//! `winesap map` on data in the formats of Ultima IV.

use serde_json::json;

use super::games::*;
use super::maps::*;
use super::volumes::*;
use super::*;

#[test]
fn ultima_has_its_world_towns_and_dungeons_under_their_own_names() {
    let (home, files) = (Home::with(&[]), ultima4());
    home.disk_with("a.hdv", &borrowed(&files));
    let all_maps = maps(&home, "a.hdv");
    assert_eq!(all(&all_maps[..4], "id"), ["world", "pippin-1", "pippin-17-1", "pippin-17-2"]);
    let [world, town, top, below, ..] = &all_maps[..] else { panic!() };
    assert_eq!(
        (&world["grid"]["tiles"][17][200], &world["grid"]["tiles"][23][45]),
        (&json!(2), &json!(10))
    );
    has(
        world,
        json!({ "kind": "town", "x": 45, "y": 23, "label": "Pippin 1", "targets": [{ "map": "pippin-1" }] }),
    );
    let speech = "RUSSET: A PICKER.\nJOB: I PICK.\nHEALTH: WELL.\nPICK: RED ONES.\nTREE: TALL.\nAsks: HUNGRY?\nYes: EAT!\nNo: OH.";
    let person = items(&town["grid"]["features"]).iter().find(|it| it["kind"] == "person").unwrap();
    assert_eq!(
        [&person["x"], &person["y"], &person["text"]],
        [&json!(9), &json!(8), &json!(speech)]
    );
    assert_eq!(
        all(items(&town["leftovers"]), "text"),
        ["COX: A GHOST.\nJOB: NONE.\nHEALTH: DEAD."]
    );
    has(
        top,
        json!({ "kind": "stairs up", "x": 1, "y": 1, "targets": [{ "map": "world", "x": 125, "y": 71 }] }),
    );
    has(top, json!({ "kind": "fountain", "x": 4, "y": 1, "label": "heals" }));
    has(
        below,
        json!({ "kind": "stairs up", "x": 5, "y": 1, "targets": [{ "map": "pippin-17-1", "x": 5, "y": 1 }] }),
    );
    assert_eq!(maps(&home, "a.hdv --level PIPPIN-17").len(), 8);

    // On its floppy the world is the first 16 tracks, and no file.
    home.write("world.dsk", &[files[1].1.clone(), vec![0; FLOPPY - 65535]].concat());
    assert_eq!(maps(&home, "world.dsk")[0]["grid"]["tiles"], world["grid"]["tiles"]);
}
