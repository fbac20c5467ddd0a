//! `winesap map` on data in the formats of Wizardry.

use serde_json::json;

use super::games::*;
use super::maps::*;
use super::volumes::*;
use super::*;

#[test]
fn wizardry_is_read_from_a_pascal_disk_inside_another() {
    let home = Home::with(&[]);
    home.disk_with("a.hdv", &[("SIDE.A", &pascal(&borrowed(&wizardry())))]);
    let levels = maps(&home, "a.hdv");
    assert_eq!(
        placeless(&levels.clone().into()),
        placeless(&maps(&home, "a.hdv:SIDE.A:SCENARIO.DATA").into())
    );
    for (level, seed) in levels.iter().zip(100..) {
        let name = |wall: u8| ["open", "wall", "door", "secret"][usize::from(wall)];
        let sides = |&[north, east, south, west]: &[u8; 4]| json!({ "north": name(north), "east": name(east), "south": name(south), "west": name(west) });
        let rows: Value = maze(seed, 20, 20)
            .chunks(20)
            .map(|row| row.iter().map(sides).collect::<Value>())
            .collect();
        assert_eq!(level["grid"]["walls"], rows);
    }
    for feature in [
        json!({ "kind": "stairs down", "x": 0, "y": 10, "targets": [{ "map": "2", "x": 12, "y": 7 }] }),
        json!({ "kind": "message", "x": 3, "y": 4, "facts": { "needs": "IRON KEY (1)" }, "text": "A GATE OF OLD IRON\nBARS THE WAY.", "links": [{ "table": "items", "number": 1, "name": "IRON KEY" }] }),
        json!({ "kind": "pit", "x": 6, "y": 7, "facts": { "damage": "2d8+0" } }),
        json!({ "kind": "fixed fight", "x": 8, "y": 9, "label": "CIDER WASP", "facts": { "monster": "CIDER WASP (2)", "times_left": 1 }, "links": [{ "table": "monsters", "number": 2, "name": "CIDER WASP" }] }),
        json!({ "kind": "random encounter", "x": 5, "y": 17 }),
    ] {
        has(&levels[0], feature);
    }
    assert_eq!(
        faults(&home, "a.hdv"),
        ["entry-without-flag special 6: teleport", "unused-text NO SQUARE SAYS THIS."]
    );
}
