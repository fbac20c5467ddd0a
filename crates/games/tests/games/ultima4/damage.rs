//! Made-up disks, other releases, and what missing or damaged data gives.

use winesap_testing::games;
use winesap_testing::volumes::{high, put};

use super::*;
use crate::support::*;

/// The shared sample, with a room, a shop, a hidden item, a message and a packed picture.
fn files() -> Files {
    let mut files = games::ultima4();
    let mut tracks = vec![0; 0xFFFF];
    let room = &mut tracks[19 * 256..][..256];
    put(room, 0, &[0x3C, 0x55, 0x12, 0]);
    [(0x10, 0x94), (0x20, 3), (0x30, 4), (0x70, 1), (0x78, 5)]
        .iter()
        .for_each(|&(at, it)| room[at] = it);
    put(room, 0x80, &[0x16; 121]);

    // A merchant behind the letter at x3 y1.
    [(0x461, 0x52), (0x421, 3), (0x441, 0)].iter().for_each(|&(at, it)| files[2].1[at] = it);
    let mut rows = vec![0; 128];
    rows[8 + 2] = 1;
    let mut shop =
        vec![0xA6, 0x0A, 0xCA, 0xBD, 0x40, 0x88, 0xA4, 0xEA, 0xB9, 0x42, 0x88, 0x8D, 0, 0];
    shop.extend([
        0x18, 0xB9, 0x00, 0xED, 0x69, 0x12, 0xA8, 0xA9, 0x43, 0x85, 0xFE, 0xA9, 0x88, 0x85,
    ]);
    shop.extend([0xFF, 0xA2, 0x00, 0xA1, 0xFE, 0xF0]);
    shop.resize(0x40, 0xEA);
    shop.extend(
        [&[0, 1, 0x35, 0][..], &high("WINDFALLS"), &[0; 5], &high("BRAMLEY"), &[0]].concat(),
    );

    let print = |text: &str| [&[0x20, 0x21, 0x08][..], &high(text), &[0]].concat();
    let mut search =
        vec![0xA0, 0, 0x20, 0, 0, 0xF0, 0, 0xA5, 0, 0xD9, 0x1C, 0x88, 0xD0, 0, 0xA5, 1];
    search.extend([
        0xD9, 0x1D, 0x88, 0x0A, 0xA8, 0xB9, 0x1E, 0x88, 0x85, 0xFE, 0, 0, 7, 9, 0x20, 0x88,
    ]);
    search.extend([print("A GOLDEN\rPIP!"), vec![0xA9, 3, 0x20, 0, 0, 0x60], vec![0; 8]].concat());
    let camp =
        [print("SLEEP WELL,\r"), vec![0x20, 0x30, 0x08], print("!"), vec![0x60], print("UP!")];

    // Two lit bytes at the foot of each column.
    let scene = vec![0xFB, 0xFD, 0xFD, 5, 40, 0x7F, 0x01, 0xFB, 142, 0];
    let more = [
        ("UNDERWORLD/TRACK0", tracks),
        ("TOWNE/SHPS", rows),
        ("TOWNE/SHP2", shop),
        ("BRITANNIA/SEAR", search),
        ("BRITANNIA/HOLE", camp.concat()),
        ("BOOT/TREE.SPK", scene),
    ];
    files.extend(more.map(|(name, bytes)| (name.to_owned(), bytes)));
    files
}

fn volume(files: &Files) -> Files {
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    vec![("a.hdv".to_owned(), on_prodos(&files))]
}

fn changed(name: &str, change: impl Fn(&mut Vec<u8>)) -> Atlas {
    let mut files = files();
    // The world takes long to read.
    files.retain(|it| it.0 != "BRITANNIA/TRACK0" || name.starts_with("BRITANNIA"));
    change(&mut files.iter_mut().find(|it| it.0 == name).unwrap().1);
    atlas_of(&volume(&files))
}

fn has_gap(atlas: &Atlas, start: &str, part: &str) -> bool {
    atlas.gaps.iter().any(|it| it.starts_with(start) && it.contains(part))
}

#[test]
fn made_up_disks_give_a_room_a_shop_an_item_text_and_a_picture() {
    let atlas = atlas_of(&volume(&files()));
    let door = features(grid(&atlas, "pippin-17-2"), "room").next().unwrap();
    let room = grid(&atlas, &door.targets[0].map);
    let foe = features(room, "foe").next().unwrap();
    assert_eq!((foe.square, foe.label.as_deref()), (Square { x: 3, y: 4 }, Some("CRAB 10")));
    assert_eq!(features(room, "trigger").next().unwrap().facts["turns"], "x1 y2");
    let exit = &features(room, "way in").next().unwrap().targets[0];
    assert_eq!((&*exit.map, exit.square), ("pippin-17-2", Some(Square { x: 5, y: 1 })));

    let of = |column| cell(&atlas, "shops", 1, column);
    assert_eq!([of("shop").text(), of("keeper").text()], [Some("WINDFALLS"), Some("BRAMLEY")]);
    assert_eq!([of("quantity").number(), of("price").number()], [Some(12), Some(35)]);
    assert_eq!(place(of("place")), ("pippin-1", Square { x: 3, y: 1 }));
    let item = features(grid(&atlas, "world"), "hidden item").next().unwrap();
    assert_eq!((item.square, item.label.as_deref()), (Square { x: 7, y: 9 }, Some("A GOLDEN PIP")));
    assert_eq!(number(&atlas, "items", 1, "experience"), 300);

    let camping = super::text::titled(&atlas, "messages", "camping");
    assert_eq!([&camping[0].text, &camping[1].text], ["SLEEP WELL, ‹name›!", "UP!"]);
    let scene = &atlas.picture("scene-1").unwrap().frames[0];
    assert_eq!(
        [(8, 143), (7, 142), (8, 142), (7, 141)].map(|(x, y)| scene.dot(x, y).is_lit),
        [true, true, false, false]
    );
}

#[test]
fn damage_leaves_a_gap_and_no_wrong_map() {
    let unknown = "These parts are damaged or of an unknown version";
    let atlas = changed("UNDERWORLD/TRACK0", |it| it[19 * 256 + 0x20] = 11);
    assert!(
        atlas.map("pippin-17-room-3").is_none() && has_gap(&atlas, unknown, "rooms of Pippin 17")
    );
    let atlas = changed("TOWNE/SHP2", |it| it[0x42] = 0x3F);
    assert!(atlas.table("shops").is_none() && has_gap(&atlas, unknown, "shops (food)"));
    let atlas = changed("BRITANNIA/SEAR", |it| it[0x1F] = 0x20);
    assert!(atlas.table("items").is_none() && has_gap(&atlas, unknown, "the items outdoors"));
    let atlas = changed("BOOT/TREE.SPK", |it| it[8] = 141);
    assert!(atlas.pictures.is_empty() && has_gap(&atlas, unknown, "TREESPK"));
    let atlas = changed("BOOT/SUBS", |it| it.truncate(500));
    assert!(atlas.map("town-2").is_some() && has_gap(&atlas, unknown, "the names"));
    let atlas = changed("BRITANNIA/TRACK0", |it| it[5000] = 0xEE);
    assert!(has_gap(&atlas, "These parts are damaged, and may be wrong", "the world"));
    let atlas = changed("TOWNE/MAPB", |it| it.truncate(1000));
    assert!(atlas.map("pippin-1").is_none() && has_gap(&atlas, "The town disk is missing", ""));
}

#[test]
fn damaged_made_up_disks_cause_no_panic() {
    let mut files = files();
    // The world takes long, and has little to go wrong.
    files.remove(1);
    survives_damage(&volume(&files), 9);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_each_release_is_whole_and_each_floppy_names_the_missing_ones() {
    let mut floppies = from_corpus(&FLOPPIES);
    floppies.reverse();
    let sizes = |it: &Atlas| [it.maps.len(), it.tables.len(), it.pictures.len()];
    for files in [floppies.clone(), from_corpus(&[VOLUME]), from_corpus(&[REBUILT])] {
        let atlas = atlas_of(&files);
        assert_is_whole(&atlas);
        assert_eq!((sizes(&atlas), &atlas.gaps), ([282, 17, 42], &Vec::new()));
        assert!(atlas.maps.iter().all(|it| !it.grid().unwrap().art.is_empty()));
    }
    for (floppy, name) in floppies.into_iter().zip(["dungeon", "town", "Britannia", "program"]) {
        let atlas = atlas_of(&vec![floppy]);
        assert!(
            atlas.gaps.len() == 3 && !has_gap(&atlas, &format!("The {name} disk"), ""),
            "{:?}",
            atlas.gaps
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_damaged_floppies_cause_no_panic() {
    survives_damage(&from_corpus(&FLOPPIES), 9);
}
