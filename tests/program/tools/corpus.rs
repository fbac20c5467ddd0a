//! Real games. These tests hold only counts, places and a few words of them.

use serde_json::json;
use winesap_testing::corpus;

use super::maps::{maps, placeless, releases_agree};
use super::volumes::put;
use super::*;

pub fn home_with(names: &[&str]) -> Home {
    let home = Home::with(&[]);
    names.iter().for_each(|name| home.write(name.rsplit('/').next().unwrap(), &corpus::read(name)));
    home
}

/// Unpacked here, apart from the program's own code.
fn real_levels() -> Vec<Vec<u8>> {
    fn codes(bits: &mut impl Iterator<Item = u8>, code: Vec<u8>) -> Vec<(Vec<u8>, u8)> {
        if bits.next() == Some(1) {
            return vec![(code, bits.take(8).fold(0, |value, bit| value << 1 | bit))];
        }
        let left = codes(bits, [&code[..], &[0]].concat());
        bits.next();
        [left, codes(bits, [&code[..], &[1]].concat())].concat()
    }
    let levs = corpus::read("research/levs");
    let level = |offset: &[u8; 4]| {
        let packed = &levs[u32::from_be_bytes(*offset) as usize + 8..];
        let mut bits = packed.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
        let (table, mut code) = (codes(&mut bits, Vec::new()), Vec::new());
        let value = |bit| {
            code.push(bit);
            table
                .iter()
                .find(|(other, _)| *other == code)
                .map(|(_, value)| *value)
                .inspect(|_| code.clear())
        };
        bits.filter_map(value).take(2048).collect()
    };
    levs[..64].as_chunks().0.iter().map(level).collect()
}

pub fn features<'a>(maps: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    maps.iter().flat_map(|map| items(&map["grid"]["features"])).filter(move |it| it["kind"] == kind)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levs_has_every_known_total_and_oddity_in_every_release() {
    let home = home_with(&["research/levs"]);
    let levels = maps(&home, "levs");
    let kinds = [
        "message",
        "fixed fight",
        "anti-magic",
        "teleport",
        "hit point drain",
        "spinner",
        "event",
        "smoke",
        "stasis",
        "spell point regeneration",
    ];
    assert_eq!(
        kinds.map(|kind| features(&levels, kind).count()),
        [60, 84, 45, 43, 41, 40, 38, 16, 3, 2]
    );
    assert_eq!(
        features(&levels, "message")
            .filter(|it| it["text"].as_str().unwrap().contains('\n'))
            .count(),
        19
    );
    assert_eq!(
        levels.iter().map(|map| items(&map["grid"]["uneven_edges"]).len()).sum::<usize>(),
        87
    );
    let findings = home.json("map levs --check");
    let oddities = findings.iter().filter(|it| it["fault"] != "unused-text");
    let oddities: Value =
        oddities.map(|it| json!([it["fault"], it["map"], it["y"], it["x"]])).collect();
    let expected = json!([
        ["flag-without-entry", "2", 19, 0],
        ["entry-without-flag", "8", 20, 10],
        ["flag-without-entry", "8", 4, 10],
        ["flag-without-entry", "9", 17, 4],
        ["shared-square", "14", 6, 12],
    ]);
    assert_eq!(oddities, expected);
    releases_agree(&home, &real_levels());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levels_0_and_2_are_those_of_the_thread() {
    let thread = String::from_utf8(corpus::read("notes/bards-tale-thread.txt")).unwrap();
    let (home, thread) = (home_with(&["research/levs"]), thread.replace('\r', ""));
    let drawing = &thread[thread.find("     0  1  2").unwrap()..thread.find("\nLegend:").unwrap()];
    assert!(drawing.lines().count() == 47 && home.ok("map levs --level 2").contains(drawing));

    let dump = thread.lines().filter(|line| line.starts_with("$f") && line[5..].starts_with(':'));
    let flags: Vec<u8> = dump
        .flat_map(|line| line[6..].split_whitespace())
        .map(|it| u8::from_str_radix(it, 16).unwrap())
        .collect();
    let (cellar, mut ours) = (maps(&home, "levs --level 0"), vec![0; 484]);
    let bits = [
        ("stairs up", 1),
        ("stairs down", 2),
        ("message", 4),
        ("spinner", 4),
        ("trap", 0x10),
        ("random encounter", 0x80),
    ];
    for (kind, bit) in bits {
        features(&cellar, kind).for_each(|it| {
            ours[(22 * it["y"].as_u64().unwrap() + it["x"].as_u64().unwrap()) as usize] |= bit
        });
    }
    assert_eq!(ours, flags);
    let first = features(&cellar, "message").next().unwrap();
    let text = first["text"].as_str().unwrap();
    assert!(
        text.len() == 76
            && thread.contains(text)
            && (&first["x"], &first["y"]) == (&json!(1), &json!(1))
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_images_give_the_maps_of_wizardry_ultima_eamon_and_the_iigs() {
    let home = home_with(&[
        "research/wizardry1.po",
        "disks/ultima4-hdv.hdv",
        "disks/eamon.po",
        "disks/tass-times.2mg",
    ]);
    let levels = maps(&home, "wizardry1.po");
    assert_eq!(levels.len(), 10);
    assert!(levels.iter().all(|map| items(&map["grid"]["uneven_edges"]).len() <= 32));
    let stairs = features(&levels, "stairs down").next().unwrap();
    assert_eq!(
        (&stairs["y"], &stairs["targets"]),
        (&json!(10), &json!([{ "map": "2", "x": 12, "y": 7 }]))
    );

    let ultima = maps(&home, "ultima4-hdv.hdv");
    assert_eq!(ultima.len(), 1 + 17 + 64 + 176 + 24);
    let ids = all(&ultima, "id");
    let links = ultima
        .iter()
        .flat_map(|map| items(&map["grid"]["features"]))
        .filter_map(|it| it["targets"][0]["map"].as_str());
    assert!(links.clone().count() > 200 && links.clone().all(|id| ids.contains(&id)));
    assert_eq!(
        items(&ultima[0]["grid"]["features"]).iter().filter(|it| it["label"].is_string()).count(),
        // Places, moongates, events and hidden items.
        31 + 8 + 11 + 10
    );
    assert_eq!(items(&maps(&home, "eamon.po")[0]["rooms"]).len(), 26);
    assert_eq!(maps(&home, "tass-times.2mg").len(), 17);
}

/// The squares whose tiles differ between two maps.
fn differing_tiles(a: &Value, b: &Value) -> usize {
    let tiles = |map: &Value| -> Vec<Value> {
        items(&map["grid"]["tiles"]).iter().flat_map(items).cloned().collect()
    };
    tiles(a).iter().zip(&tiles(b)).filter(|(a, b)| a != b).count()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_apple_disks_of_the_bards_tale_equal_the_dos_release() {
    let home = home_with(&[
        "games/bt1-character.dsk",
        "games/bt1-dungeon.dsk",
        "research/levs",
        "research/city.pat",
        "research/city.nam",
    ]);
    // The boot disk would add names, which the DOS files lack.
    let apple = maps(&home, "bt1-character.dsk bt1-dungeon.dsk");
    assert!(apple.len() == 17 && apple.iter().all(|map| map["unverified"].is_null()));
    let dos = maps(&home, "levs city.pat");
    assert!(placeless(&apple[..16].into()) == placeless(&dos[..16].into()));
    // The two cities differ only in the street numbers of two squares.
    let [apple_city, dos_city] =
        [&apple[16], &dos[16]].map(|it| placeless(&it["grid"]["features"]));
    assert_eq!((apple_city, differing_tiles(&apple[16], &dos[16])), (dos_city, 2));

    // Each message is one string, from its first letter to its last.
    let strings = home.json("text bt1-dungeon.dsk");
    for message in features(&apple, "message") {
        assert!(all(&strings, "text").contains(&message["text"].as_str().unwrap()), "{message}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_floppies_of_ultima_iv_equal_the_hard_disk_copy() {
    let floppies = ["program", "britannia", "towne", "underworld"].map(|it| format!("u4-{it}.do"));
    let home = home_with(&["disks/ultima4-hdv.hdv"]);
    floppies.iter().for_each(|name| home.write(name, &corpus::read(&format!("games/{name}"))));
    let (original, copy) = (maps(&home, &floppies.join(" ")), maps(&home, "ultima4-hdv.hdv"));
    assert!(original.len() == 282 && original.iter().all(|map| map["unverified"].is_null()));
    // The copy has another keyword for one speaker and one more ladder, and mends two rooms.
    let pairs = || original.iter().zip(&copy);
    let differing = pairs().filter(|(a, b)| placeless(&a["grid"]) != placeless(&b["grid"]));
    let differing: Vec<&Value> = differing.map(|(map, _)| &map["id"]).collect();
    assert_eq!(differing, ["the-lycaeum", "wrong-7", "covetous-room-11", "hylothe-room-7"]);
    assert_eq!(pairs().map(|(a, b)| differing_tiles(a, b)).sum::<usize>(), 2);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_combat_messages_come_alike_from_the_dsk_and_the_protected_woz() {
    let home = home_with(&["disks/bards-tale-dsk.dsk", "disks/bards-tale.woz"]);
    let [plain, protected] =
        ["bards-tale-dsk.dsk", "bards-tale.woz"].map(|name| home.json(&format!("text {name}")));
    let best = all(&plain[..100], "text");
    assert_eq!(best, all(&protected[..100], "text"));
    // The first of these crosses from one sector into the one below it.
    for words in ["death itself", "(F)ight or (R)un?", "but misses", "experience points"] {
        assert!(best.iter().any(|text| text.contains(words)), "{words}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_levels_are_found_to_the_byte_in_other_disks_data() {
    let others = [
        "a2audit.dsk",
        "aztec.dsk",
        "gemstone-warrior.dsk",
        "pascal-13.dsk",
        "planetfall-dsk.dsk",
        "ultima4-dsk.dsk",
    ];
    let background = others.map(|name| corpus::read(&format!("disks/{name}"))).concat();
    let home = home_with(&["disks/dos33-master.dsk"]);
    assert_eq!(home.json("find-map dos33-master.dsk").len(), 0);
    for (seed, length) in [(1, 2048), (2, 484), (3, 484)] {
        let (mut data, mut random) = (background.clone(), fastrand::Rng::with_seed(seed));
        let offsets: Vec<usize> =
            (0..16).map(|number| 50_000 * number + random.usize(..47_000)).collect();
        real_levels()
            .iter()
            .zip(&offsets)
            .for_each(|(level, &at)| put(&mut data, at, &level[..length]));
        home.write("planted", &data);
        let bits = json!({ "north": "0-1", "south": "2-3", "east": "4-5", "west": "6-7" });
        let found: Vec<Value> = home
            .json("find-map planted")
            .iter()
            .map(|it| json!([it["offset"], it["width"], it["height"], it["bits"]]))
            .collect();
        assert_eq!(found, offsets.iter().map(|at| json!([at, 22, 22, bits])).collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_catalogs_of_every_system_are_read() {
    for (name, system, count) in [
        ("disks/woz-dos32.woz", "DOS 3.2", 14),
        ("disks/wolfenstein.woz", "DOS 3.2", 13),
        ("disks/ultima4-woz.woz", "DOS 3.3", 31),
        ("disks/ultima5-woz.woz", "ProDOS", 28),
        ("disks/pascal-1.po", "Pascal", 8),
        ("research/rdos3-rss-save.woz", "RDOS", 3),
        ("research/rdos32-shiloh-save.woz", "RDOS", 2),
        ("research/rdos33-rw2000-save.woz", "RDOS", 4),
    ] {
        let catalog = home_with(&[name])
            .json(&format!("disk ls {}", name.split_once('/').unwrap().1))
            .remove(0);
        assert_eq!(
            (&catalog["system"], &catalog["file_count"]),
            (&json!(system), &json!(count)),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_demo_keeps_time_and_plays_by_the_mockingboard() {
    let home = home_with(&["disks/ft-mad2.dsk"]);
    let loud_samples = |flags: &str| {
        home.ok(&format!("ft-mad2.dsk --headless --hz 50 --seconds 40 --wav a.wav {flags}"));
        let samples = hound::WavReader::open(home.path().join("a.wav")).unwrap().into_samples();
        samples.skip(30 * 44_100).flatten().filter(|it: &i16| it.unsigned_abs() > 500).count()
    };
    assert_eq!(loud_samples("--mockingboards 0"), 0);
    assert!(loud_samples("--mockingboards 1") > 5 * 44_100);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_walks_in_ultima_and_wizardry_show_on_the_live_map() {
    let home = home_with(&["disks/ultima4-hdv.hdv", "research/wizardry1.po"]);
    let places = |image: &str, start: &str, walk: &str| {
        let press = |keys: &str| format!("type \"{keys}\"\nwait 10\n");
        let walk = walk.split('|').map(|keys| press(keys) + "print-map\n");
        let script: String = start.split('|').map(press).chain(walk).collect();
        home.write("script", format!("wait 30\n{script}").as_bytes());
        let maps = home.ok(&format!("{image} --headless --script script"));
        let lines: Vec<&str> = maps.lines().collect();
        let titles = (0..lines.len()).filter(|&at| lines[at] == lines[0]);
        titles.map(|at| lines[at + 1]).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(places("ultima4-hdv.hdv", " ", r"J|\x15|\x0A"), "x187 y168; x188 y168; x188 y169");
    let one_fighter = r" |S|E|T|AL\n|Y|C|A|++++++++|\e|A|Y|\n|G|A|AL\n|\n|E|M|L|N";
    assert_eq!(
        places("wizardry1.po", one_fighter, "F|F|R|F"),
        "1N 0E, facing north; 2N 0E, facing north; 2N 0E, facing east; 2N 0E, facing east"
    );
}
