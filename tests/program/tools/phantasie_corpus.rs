//! The maps and text of the real disks of Phantasie. These tests hold only counts and places.

use super::corpus::{features, home_with};
use super::maps::maps;
use super::*;

fn sides(game: usize) -> (Home, [String; 2]) {
    let names = ['a', 'b'].map(|side| format!("phantasie{game}-{side}.dsk"));
    (home_with(&[&format!("games/{}", names[0]), &format!("games/{}", names[1])]), names)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_has_all_its_maps_named_and_linked() {
    for (game, expected) in [(1, [18, 9, 41, 10]), (2, [17, 8, 48, 10]), (3, [30, 10, 61, 17])] {
        let (home, names) = sides(game);
        let maps = maps(&home, &names.join(" "));
        let ids = all(&maps, "id");
        let count = |start: &str| ids.iter().filter(|id| id.starts_with(start)).count();
        let tiles = maps.iter().flat_map(|map| {
            let tiles = items(&map["grid"]["tiles"]).iter().flat_map(items);
            tiles.map(|tile| &map["grid"]["tile_kinds"][tile.to_string()]["name"])
        });
        let secret = tiles.filter(|&name| name == "secret passage").count();
        let towns = features(&maps, "town").count();
        assert_eq!([count("region"), count("dungeon"), secret, towns], expected);
        let mut named = features(&maps, "town").chain(features(&maps, "fixed fight"));
        assert!(named.all(|it| it["label"].is_string()));
        assert!(maps.iter().all(|map| map["unverified"].is_null()));

        // Each way in or out lands on a square that is no wall, and each edge has its other side.
        let map = |id: &Value| maps.iter().find(|map| map["id"] == *id);
        for way in features(&maps, "dungeon").chain(features(&maps, "exit")) {
            let target = &way["targets"][0];
            let [x, y] = ["x", "y"].map(|it| target[it].as_u64().unwrap() as usize);
            match map(&target["map"]) {
                Some(other) => assert_ne!(super::phantasie::tile(other, x, y)["name"], "wall"),
                None => assert!(game == 1 && target["map"] == "dungeon-10", "{way}"),
            }
        }
        for (region, (side, back)) in
            maps.iter().flat_map(|it| [(it, ("east", "west")), (it, ("south", "north"))])
        {
            if let Some(beyond) = region["facts"].get(side) {
                assert_eq!(map(beyond).unwrap()["facts"][back], region["id"]);
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_says_what_its_disks_lack() {
    let (home, [_, dungeons]) = sides(1);
    home.fails(&format!("map {dungeons}"), 0, "DNG9: the file is damaged in");
    home.fails(&format!("map {dungeons}"), 0, "They are on side A");
    home.fails(&format!("map {dungeons} --level dungeon-10"), 1, "DNG10: this holds no level");
    home.fails(&format!("map {dungeons}:DNG10 --game phantasie"), 1, "this holds no level");
    for (game, unused) in [(2, 12), (3, 2)] {
        let (home, names) = sides(game);
        // A town and five scrolls of this copy of III have been overwritten.
        let notes = home.try_to(&format!("map {}", names.join(" "))).2;
        assert_eq!(notes.lines().count(), if game == 3 { 2 } else { 0 }, "{notes}");
        let findings = home.json(&format!("map {} --check", names.join(" ")));
        assert_eq!(findings.iter().filter(|it| it["fault"] == "unused-text").count(), unused);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_gives_each_message_of_its_maps_whole_as_text() {
    let letters = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let mut broken = Vec::new();
    for game in 1..=3 {
        let (home, names) = sides(game);
        for name in names {
            let output = home.ok(&format!("text {name}"));
            let blank = output.lines().filter(|line| line.trim().is_empty()).count();
            assert!(blank * 50 < output.lines().count(), "{name}: {blank} blank lines");
            let strings = home.json(&format!("text {name}"));
            let strings: Vec<String> = all(&strings, "text").into_iter().map(letters).collect();
            let maps = maps(&home, &name);
            let features = maps.iter().flat_map(|map| items(&map["grid"]["features"]));
            let steps = features.clone().filter_map(|it| it["steps"].as_array()).flatten();
            for part in features.chain(steps) {
                let text = part["text"].as_str().filter(|text| !text.ends_with("damaged here]"));
                if text
                    .map(letters)
                    .is_some_and(|text| strings.iter().all(|it| !it.contains(&text)))
                {
                    broken.push(part["at"]["source"].as_str().unwrap().to_owned());
                }
            }
        }
    }
    assert!(broken.is_empty(), "{broken:?}");
}
