//! Scenarios that we made up, whole and damaged.

use winesap_research::Link;
use winesap_research::map::{Atlas, Fault, Feature, Square};
use winesap_research::table::Cell;
use winesap_testing::games::{borrowed, wizardry};
use winesap_testing::volumes::{counted, pascal, put, put_words};

use crate::support::*;

const LEVEL: usize = 1024;
const REWARDS: usize = 10 * 512;

fn disk(files: &Files) -> Files {
    vec![("a.dsk".to_owned(), pascal(&borrowed(files)))]
}

fn on(atlas: &Atlas, x: usize, y: usize) -> &Feature {
    let features = &atlas.maps[0].grid().unwrap().features;
    features.iter().find(|it| it.square == Square { x, y }).unwrap()
}

fn has_gap(files: &Files, words: &str) -> bool {
    decoded(&disk(files)).1.iter().any(|it| it.contains(words))
}

/// A program of one procedure.
fn program(steps: &[u8]) -> Vec<u8> {
    let mut code = vec![0; 1024];
    put_words(&mut code, 0, &[1, 48]);
    put(&mut code, 64, b"ORCHARD ");
    put(&mut code, 512, steps);
    put_words(&mut code, 512 + 40, &[40, 1, 2, 0x101]);
    code
}

/// With a reward of three items from item 1 on, a program and a boot side's files.
fn full(title: &str, picture: Vec<u8>, steps: &[u8]) -> Files {
    let mut files = wizardry();
    let data = &mut files[0].1;
    for (array, value) in [(42, 6), (58, 1), (90, 10)] {
        put_words(data, array + 6, &[value]);
    }
    put_words(data, 58 + 8, &[9]);
    put_words(data, REWARDS, &[1, 0b110, 1, 40, 1, 1, 0, 0, 3]);
    let mut startup = program(&[0x45, 0, 0xAA, 0xBD, 100, 0, 0x91]);
    put(&mut startup, 512 + 104, &[0x11; 4]);
    let others = [("WIZARDRY.CODE", program(steps)), (title, picture), ("SYSTEM.STARTUP", startup)];
    files.extend(others.map(|(name, bytes)| (name.to_owned(), bytes)));
    files
}

/// Every frame sets the last byte of line 5, and the first and the tenth of line 7.
fn animated() -> Files {
    let mut frames = [66, 0].repeat(33);
    frames.extend([0xC0 + 39, 5, 1, 7, 1, 2, 0, 0, 0, 2, 4, 0xFF]);
    full("WT", frames, &[&[0xA6], &counted("THE END")[..]].concat())
}

/// A line from 0,10 to 20,10, and a fill in colour 1 from 4,20.
fn drawn() -> Files {
    let steps = "00 1 000000 00001010  01 1 001010 00001010  11 00001  10 1 000010 00010100";
    let mut bytes = vec![2, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for (at, bit) in steps.replace(' ', "").bytes().enumerate() {
        bytes[4 + at / 8] |= (bit & 1) << (at % 8);
    }
    let mut files = full("PICTURE.BITS", bytes, &[]);
    put_words(&mut files[0].1, 74, &[3]);
    files
}

#[test]
fn squares_lead_to_their_monsters_and_items() {
    let atlas = atlas_of(&disk(&wizardry()));
    assert_eq!(on(&atlas, 8, 9).links, [Link::row("monsters", 2_usize)]);
    assert_eq!(on(&atlas, 3, 4).links, [Link::row("items", 1_usize)]);
    assert_eq!(atlas.name_of("monsters", 2_usize), Some("CIDER WASP"));
}

#[test]
fn enciphered_messages_read_like_plain_ones() {
    let mut files = wizardry();
    for (number, line) in files[1].1.chunks_mut(42).take(3).enumerate() {
        for place in 1..=usize::from(line[0]) {
            line[place] = line[place].wrapping_sub((69 + number + 3 * place) as u8);
        }
    }
    let atlas = atlas_of(&disk(&files));
    assert_eq!(on(&atlas, 3, 4).text.as_deref(), Some("A GATE OF OLD IRON\nBARS THE WAY."));
}

#[test]
fn the_program_decides_the_items_and_the_experience() {
    let throws: [(&[u8], _, _); 3] = [
        (&[0xB6, 1, 7, 0x8E, 0x82, 0xB6, 1, 5], 1..4_usize, 20_920),
        (&[0xB6, 1, 7, 1, 0x82, 0x8E, 0x82, 0xB6, 1, 5], 1..5, 20_920),
        (&[0xB6, 1, 7, 1, 0, 0, 0xAE, 9, 0x82, 0xB6, 1, 5], 3..6, 40_920),
    ];
    for (steps, items, experience) in throws {
        let mut files = full("WT", vec![0], steps);
        // The first monster resists nearly all spells.
        files[0].1[6 * 512 + 152] = 99;
        let expected: Cell = items.map(|it| Link::row("items", it)).collect();
        let atlas = atlas_of(&disk(&files));
        assert_eq!(atlas.table("rewards").unwrap().cell(0, "item 1 first choices"), &expected);
        assert_eq!(
            atlas.table("monsters").unwrap().cell(0, "experience").number(),
            Some(experience)
        );
        assert!(!has_gap(&files, "WIZARDRY.CODE"));
    }
    assert!(has_gap(&animated(), "WIZARDRY.CODE is missing or of a version that is not known"));
}

#[test]
fn titles_are_drawn_and_the_program_is_read() {
    let atlas = atlas_of(&disk(&animated()));
    let title = &atlas.picture("title").unwrap().frames[0];
    let dots = (0..192).flat_map(|y| (0..280).map(move |x| (x, y)));
    let lit: Vec<_> = dots.filter(|&(x, y)| title.dot(x, y).is_lit).collect();
    assert_eq!(lit, [(273, 5), (1, 7), (65, 7)]);
    assert_eq!(atlas.passages[0].text, "THE END");

    let atlas = atlas_of(&disk(&drawn()));
    let title = &atlas.picture("title").unwrap().frames[0];
    let count = |y: usize| (14..28).filter(|&x| title.dot(x, 158 - y).is_lit).count();
    assert_eq!([21, 20, 11, 10, 9].map(count), [14, 4, 4, 0, 14]);
}

#[test]
fn damage_is_marked() {
    let damaged = |file: usize, change: &dyn Fn(&mut Vec<u8>)| {
        let mut files = animated();
        change(&mut files[file].1);
        files
    };
    let noise = |bytes: &mut [u8]| fastrand::Rng::with_seed(1).fill(bytes);
    let files = damaged(0, &|data| noise(&mut data[2 * LEVEL..][..256]));
    assert!(has_gap(&files, "Level 2 is empty or damaged"));
    assert_eq!(atlas_of(&disk(&files)).maps.len(), 1);
    assert!(has_gap(&damaged(0, &|data| data.truncate(2 * LEVEL)), "after 1 of its 2 levels"));
    assert!(has_gap(&damaged(0, &|data| data[46] = 5), "table of monsters is missing or damaged"));
    assert!(has_gap(&damaged(0, &|data| data[44] = 2), "of a version that is not known"));
    assert!(has_gap(&damaged(1, &|lines| noise(lines)), "there are no messages"));
    assert!(has_gap(&damaged(3, &|title| title[1] = 9), "The title is damaged"));
    assert!(has_gap(&wizardry(), "The boot side is missing"));
    assert!(has_gap(&animated()[2..].to_vec(), "The scenario side is missing"));

    let atlas = atlas_of(&disk(&damaged(1, &|lines| lines[44] = 0x85)));
    assert_eq!(on(&atlas, 3, 4).text.as_deref(), Some("A GATE OF OLD IRON\n[damaged line]"));
    assert!(atlas.findings().any(|it| it.1.fault == Fault::DamagedText));
}

#[test]
fn mutations_do_no_harm() {
    survives_damage(&disk(&animated()), 10);
    survives_damage(&disk(&drawn()), 10);
}
