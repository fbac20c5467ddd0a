//! Files of our own in the games' formats, whole and damaged.

use winesap_applesoft::{Program, tokenize};
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::table::Cell;
use winesap_testing::games::borrowed;
use winesap_testing::phantasie;
use winesap_testing::volumes::{BY_DOS, high, put, put_words, rdos};

use super::{feature_links, number, rows_in};
use crate::support::*;

fn program(lines: &[(u16, &str)]) -> Vec<u8> {
    Program::from_lines(lines.iter().map(|(number, it)| (*number, tokenize(it.as_bytes()))))
        .image(0x801)
}

/// Each shape is a line of two dots to the right.
fn shapes() -> Vec<u8> {
    let mut table = vec![0; 100];
    put(&mut table, 0, &[48]);
    put_words(&mut table, 2, &[98; 48]);
    put(&mut table, 98, &[0x2D]);
    table
}

fn scroll(first_row: &str, goes_on: bool) -> Vec<u8> {
    let mut page = vec![0xA0; 1000];
    put(&mut page, 0, &high(first_row));
    put(&mut page, 848, &high(if goes_on { "!" } else { "" }));
    page
}

/// Both sides as one, with the files for the tables, the text and the pictures.
fn files(game: usize) -> Files {
    let own = |name: &str| format!("{name}{}", ["", "2", "3"][game - 1]);
    let mut town = vec![0; 250];
    put(&mut town, 40, &[3]);
    put(&mut town, 183, &[102]);
    put(&mut town, 226, b"\x50\x06\x03\x03CIDERHAM");
    let mut tinfo = vec![10; 1730];
    put(&mut tinfo, 90 + 40, &[50]);
    let mut characters = vec![0; 6800];
    put(&mut characters, 170 + 51, &[1, 0, 2, 4, 0, 0, 0, 0, 2, 0, 2, 1]);
    put(&mut characters, 170 + 131, b"PIPPIM\x08N");
    put(&mut characters, 170 + 151, &[1, 41]);
    let lines = [
        (260, "DATA PICKER,PRESSER"),
        (330, "HOME:PRINT \"WELCOME TO \"T$\", \";:PRINT \"FRIEND\":REM \"NOT THIS\""),
        (800, "& RECALL \"NOR THIS\":IF A$=\"N\" THEN 330"),
        (1117, "CT=PEEK(399)"),
        (2820, "XX=1.8"),
    ];
    let items: String = (1..=180).map(|it| format!("TOOL {it}\r")).collect();
    let scroll_file = ["SCROLL", "SCROLLL", "SC"][game - 1];
    let mut files = vec![
        (own("TOWN"), program(&lines)),
        (own("INTRO"), program(&[(10, "PRINT \"VERSION 1.0\"")])),
        (own("TWN") + "2", town),
        (own("CHAR"), characters),
        ("TINFO".to_owned(), tinfo),
        ("ITEM".to_owned(), high(&items)),
        ("SHAPES".to_owned(), shapes()),
        ("MONSTER SHAPES".to_owned(), vec![0x7F; 1536]),
        (format!("{scroll_file}1"), scroll("PICK EARLY", true)),
        (format!("{scroll_file}2"), scroll("PRESS LATE", false)),
    ];
    let mut others = phantasie::both_sides(game);
    others.retain(|it| files.iter().all(|own| own.0 != it.0));
    files.extend(others);
    files
}

fn disk(files: &Files) -> Files {
    vec![("a.dsk".to_owned(), rdos(&borrowed(files), &BY_DOS[..13], 16))]
}

/// Of the second game, with one file changed.
fn changed(name: &str, change: impl Fn(&mut Vec<u8>)) -> Atlas {
    let mut files = files(2);
    change(&mut files.iter_mut().find(|it| it.0 == name).unwrap().1);
    atlas_of(&disk(&files))
}

fn says(atlas: &Atlas, words: &str) -> bool {
    atlas.gaps.iter().any(|gap| gap.contains(words))
}

#[test]
fn squares_lead_to_rows_and_rows_to_pictures() {
    for game in 1..=3 {
        let atlas = atlas_of(&disk(&files(game)));
        for link in [
            Link::row("monsters", 9_u8),
            Link::row("items", 2_u8),
            Link::row("towns", 2_u8),
            Link::row("spells", 57_u8),
        ] {
            assert!(feature_links(&atlas).any(|it| *it == link) && atlas.has(&link), "{link:?}");
        }
        assert!(atlas.map("region-6").unwrap().links.contains(&Link::row("monsters", 24_u8)));
        let monsters = atlas.table("monsters").unwrap();
        assert_eq!(
            rows_in(monsters.cell(9, "first treasure")),
            if game == 3 { vec![6, 7, 8] } else { vec![5, 6, 7, 8, 9] }
        );
        assert_eq!(*monsters.cell(9, "picture"), Link::picture("monster-9").into());
        // Two dots at a scale of 7, or a block of three bytes.
        assert_eq!(
            atlas.picture("monster-9").unwrap().frames[1].width(),
            if game == 3 { 21 } else { 14 }
        );

        // A green line of two dots lights the odd one, in even and in odd columns.
        let region = atlas.map("region-6").unwrap().grid().unwrap().picture().unwrap();
        let lit = [14, 15, 21, 22].map(|x| region.dot(x, 6).is_lit != (game == 3));
        assert_eq!(lit, [false, true, true, false]);
    }
}

#[test]
fn a_cheap_town_has_its_prices_and_the_guild_its_characters() {
    let atlas = atlas_of(&disk(&files(2)));
    let [shops, characters] = ["shops", "characters"].map(|it| atlas.table(it).unwrap());
    assert_eq!([0, 1].map(|it| rows_in(shops.cell(it, "item"))), [[41], [102]]);
    let values = [(0, "price"), (0, "stock on this disk"), (1, "restocked from level")];
    assert_eq!(values.map(|(row, column)| number(shops, row, column)), [401, 3, 2]);
    assert_eq!(
        shops.cell(0, "place").links().map(|it| atlas.label(it)).collect::<String>(),
        "Region 6, x3 y3"
    );

    assert_eq!((characters.rows.len(), characters.name_of(2_u8)), (1, Some("PIPPIN")));
    assert_eq!(number(characters, 2, "experience"), 65538);
    assert_eq!(
        ["spells", "may learn", "items"].map(|it| rows_in(characters.cell(2, it))),
        [[2], [1], [41]]
    );
    assert_eq!(atlas.name_of("classes", 1_u8), Some("PRESSER"));
}

#[test]
fn scrolls_run_over_pages_and_programs_give_their_messages() {
    let texts = |game, group: &str| -> Vec<String> {
        let passages = atlas_of(&disk(&files(game))).passages;
        passages.iter().filter(|it| it.group == group).map(|it| words(&it.text)).collect()
    };
    assert_eq!(texts(1, "scrolls"), ["PICK EARLY !", "PRESS LATE"]);
    assert_eq!(texts(2, "scrolls"), ["PICK EARLY ! PRESS LATE"]);
    assert_eq!(texts(3, "towns"), ["WELCOME TO … , FRIEND"]);
}

#[test]
fn damage_and_other_versions_are_said() {
    let whole = atlas_of(&disk(&files(2)));
    for name in ["TINFO", "SHAPES", "CHAR2", "TWN22", "SCROLLL1,", "ITEM"] {
        let cut = changed(name.trim_end_matches(','), |bytes| bytes.truncate(90));
        assert!(says(&cut, name) && !says(&whole, name), "{name}: {:?}", cut.gaps);
    }
    assert!(
        changed("SHAPES", |bytes| bytes[99] = 0x2D).maps.iter().all(|it| it
            .grid()
            .unwrap()
            .picture()
            .is_none())
    );
    assert_eq!(
        *changed("TINFO", |bytes| bytes.truncate(90)).table("shops").unwrap().cell(0, "price"),
        Cell::Empty
    );

    // A lost line shifts all that follows it in its file.
    let shifted = changed("MN20", |bytes| _ = bytes.drain(62..64));
    let names = (0..9)
        .map(|it| matches!(shifted.table("monsters").unwrap().cell(it, "name"), Cell::Gap(_)));
    assert_eq!(names.collect::<Vec<_>>(), [false, true, true, true, true, true, true, true, false]);

    assert!(!says(&whole, "not known") && !says(&whole, "Side"));
    assert!(says(
        &changed("INTRO2", |it| *it = program(&[(10, "PRINT \"VERSION 3.0\"")])),
        "Version 3.0 is not known"
    ));
    assert!(says(
        &changed("TOWN2", |it| *it = program(&[(1117, "CT=5")])),
        "This version is not known"
    ));
    assert!(says(&atlas_of(&disk(&phantasie::side_a(2))), "Side B"));
    assert!(says(&atlas_of(&disk(&phantasie::side_b(2))), "Side A"));
}

#[test]
fn another_games_files_of_the_same_names_are_passed_over() {
    let mut disks = disk(&phantasie::side_b(2));
    disks.push(("other.hdv".to_owned(), on_prodos(&[("SHAPES", &shapes()), ("ITEM", b"KNIFE\r")])));
    let atlas = atlas_of(&disks);
    assert!(atlas.table("items").is_none() && atlas.pictures.is_empty());
}

#[test]
fn a_backup_disk_gives_its_characters_also_alone() {
    let saved = files(3).into_iter().find(|it| it.0 == "CHAR3").unwrap().1;
    let backup = vec![("BACKFILE3".to_owned(), [vec![0; 4475], saved].concat())];
    let atlas = atlas_of(&disk(&backup));
    assert_eq!((&*atlas.title, atlas.name_of("backup 1", 2_u8)), ("Phantasie III", Some("PIPPIN")));
    assert!(says(&atlas, "Side A") && says(&atlas, "Side B"));
}

#[test]
fn made_up_files_survive_damage() {
    (1..=3).for_each(|game| survives_damage(&disk(&files(game)), 9));
}
