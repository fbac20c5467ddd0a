//! A side with eight towns, made of only the instructions by which its lists are found.

use winesap_research::map::{Atlas, Square};

use super::party::{features, grid};
use crate::support::*;

const FLOORS: usize = 56 * 512;
const PEOPLE: usize = 48 * 512;

fn high(text: &str) -> Vec<u8> {
    text.chars().map(|it| it as u8 | 0x80).collect()
}

/// A program with its code, and its lists from its second page on.
fn program(code: &[u8], lists: &[u8]) -> Vec<u8> {
    [code, &vec![0xEA; 256 - code.len()], lists].concat()
}

/// For a tree in which a 0 is a space, and a 1 is followed by any other character.
fn packed(text: &[u8]) -> Vec<u8> {
    let bits = |&byte: &u8| {
        (0..8).rev().map(move |bit| byte >> bit & 1).take(if byte == 0x20 { 1 } else { 8 })
    };
    let text: Vec<u8> = text.iter().map(|&it| if it == 0xA0 { 0x20 } else { it }).collect();
    let bits: Vec<u8> = text.iter().flat_map(bits).collect();
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}

fn side() -> Vec<(&'static str, Vec<u8>)> {
    let mut tracks = vec![0; 88 * 512];
    tracks[FLOORS..].fill(5);
    // The second town has a basement, with a ladder at x17 y1.
    tracks[FLOORS + 2 * 1024 + 0x111] = 0xC9;
    tracks[FLOORS + 1024 + 0x111] = 0xC8;
    // Its one person is downstairs from 9 to 15 o'clock.
    for (list, byte) in
        [(0, 0x50), (0xE0, 1), (0x100, 0x19), (0x120, 0xFF), (0x160, 3), (0x1C0, 0xE4)]
    {
        tracks[PEOPLE + 512 + list + 1] = byte;
    }
    let talk = "Pim\0a cooper.\0\0I make casks.\0So long.\0cask\0\x07\0barr\0\x11\0\
        \x10\x11Want one?\0Pity.\0y\0\x05012\x06\x03Here.\x12\0\x10\x12Mind the hoops.\x02\0\x10\x1F\0@";
    let talk = packed(&high(talk));
    tracks[PEOPLE - 512..][..talk.len()].copy_from_slice(&talk);

    let grounds = [0, 1, 3, 5, 7, 9, 11, 13, 15];
    let hours = (0..16).map(|hour| hour / 10 * 16 + hour % 10);
    let towns = program(
        b"\xA6\x0A\xBD\x00\x81\x38\xE9\x01\x29\x0F\xBD\x00\x0F\x48\x4A\x4A\x4A\x4A\xA8\xB9\x09\x81",
        &grounds.into_iter().chain(hours).collect::<Vec<u8>>(),
    );
    let signs = b"\0\x01\0\x02\x03\x0A\0\x01\0\x04\x05)g[E@WELL\x8DIS@D\\Pg\0\xFF";
    vec![
        ("MAIN.TWN", towns),
        ("TALK", program(b"\xA2\x00\xA9\xA8\x86\x10\x85\x11\x20\x00\xA7\x98\x65", &[0xA0, 0x9B])),
        ("LOOK", program(b"\xA9\x00\x85\x98\xA9\xA8\x85\x99\xA2\x00\x20", signs)),
        ("TALK.SH", [b"\x20\x00\xE0", &high("Mind the\rgangplank!")[..], &[0]].concat()),
        ("TRACK8", tracks),
    ]
}

fn disk(files: &[(&str, Vec<u8>)]) -> Files {
    vec![(
        "towns.hdv".to_owned(),
        on_prodos(&files.iter().map(|it| (it.0, &it.1[..])).collect::<Vec<_>>()),
    )]
}

fn changed(name: &str, change: impl Fn(&mut Vec<u8>)) -> Atlas {
    let mut files = side();
    change(&mut files.iter_mut().find(|it| it.0 == name).unwrap().1);
    atlas_of(&disk(&files))
}

fn has_gap(atlas: &Atlas, words: &str) -> bool {
    atlas.gaps.iter().any(|it| it.contains(words))
}

#[test]
fn a_side_gives_its_floors_people_and_signs() {
    let atlas = atlas_of(&disk(&side()));
    let ids: Vec<_> = atlas.maps.iter().map(|it| &*it.id).collect();
    assert_eq!(
        (&ids[..4], ids.len()),
        (&["place-1-1", "place-2-0", "place-2-1", "place-2-2"][..], 16)
    );
    let (_, ladder) = features(&atlas, "stairs down").next().unwrap();
    assert_eq!((ladder.square, &*ladder.targets[0].map), (Square { x: 17, y: 1 }, "place-2-0"));

    let (map, person) = features(&atlas, "person").next().unwrap();
    assert_eq!((&*map.id, person.square), ("place-2-0", Square { x: 3, y: 4 }));
    let talk = "Name: Pim\nLooks: a cooper.\nJOB: I make casks.\nBYE: So long.\nCASK, BARR: [part 1]\n\
        Part 1: Want one?\n- Y: [takes 12 gold] [gives item 3] Here. [part 2]\n- Otherwise: Pity.\n\
        Part 2: Mind the hoops. [leaves]";
    assert_eq!(person.text.as_deref(), Some(talk));

    let signs: Vec<_> =
        features(&atlas, "sign").map(|(_, it)| (it.square.x, it.text.as_deref())).collect();
    assert_eq!(signs, [2, 4].map(|x| (x, Some("THE WELL\nIS DEEP"))));
    assert_eq!(atlas.passages[0].text, "Mind the gangplank!");
    assert!(has_gap(&atlas, "The Dungeon side is missing") && !has_gap(&atlas, "The Towne side"));
    assert!(has_gap(&atlas, "TALK.SH is damaged or of an unknown version"));
}

#[test]
fn damage_leaves_gaps() {
    let lost_sector = changed("TRACK8", |tracks| tracks[FLOORS + 256..][..256].fill(0));
    assert!(
        lost_sector.map("place-1-1").is_none() && has_gap(&lost_sector, "place-1-1 is damaged")
    );

    let endless_talk = changed("TRACK8", |tracks| tracks[PEOPLE - 512..PEOPLE].fill(0));
    assert!(has_gap(&endless_talk, "The Towne side is damaged"));
    assert!(
        endless_talk
            .maps
            .iter()
            .flat_map(|it| &grid(it).features)
            .all(|it| it.kind.name != "person" || it.text.is_none())
    );

    let cut = changed("TRACK8", |tracks| tracks.truncate(FLOORS + 5000));
    let bad_pointer = changed("MAIN.TWN", |code| code[4] = 0x20);
    for atlas in [cut, bad_pointer] {
        assert!(atlas.maps.is_empty() && has_gap(&atlas, "The Towne side is damaged"));
    }
}

#[test]
fn a_main_program_alone_is_not_a_side() {
    assert!(decoded(&disk(&side()[..1])).0.is_empty());
}

#[test]
fn damage_is_survived() {
    survives_damage(&disk(&side()), 9);
}
