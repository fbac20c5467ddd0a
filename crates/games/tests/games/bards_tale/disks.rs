//! Other copies, missing sides and damage.

use winesap_research::table::{Cell, render};
use winesap_testing::games::{bard_city, bard_disk, bard_level};
use winesap_testing::volumes::{BY_DOS, high, put};

use super::*;

/// In an image in DOS order.
fn sector(track: usize, sector: usize) -> usize {
    (16 * track + sector) * 256
}

fn has_gap(atlas: &Atlas, words: &str) -> bool {
    atlas.gaps.iter().any(|gap| gap.contains(words))
}

/// A character disk with one hero, and a dungeon disk with one level.
fn made_up() -> Files {
    let [mut city, mut levels] = [&[][..], &[bard_level(0)]].map(|it| bard_disk(it, BY_DOS));
    for (disk, mark) in [(&mut city, 0x80), (&mut levels, 0x81)] {
        disk[255] = mark;
        put(disk, sector(2, 1), &[0x4C, 9, 0xA6, 0x4C, 9, 0xA6, 0x4C].map(|it: u8| !it));
    }
    for (index, part) in bard_city()[0].chunks(256).enumerate() {
        put(&mut city, sector(22, 7 - index), part);
    }
    let mut hero = [high("PIPPIN"), vec![0xFF; 10], vec![0; 112]].concat();
    put(&mut hero, 0x10, &(17_u16 << 11 | 9 << 6 | 4).to_be_bytes());
    put(&mut hero, 0x2D, &[1, 2, 5]);
    hero[127] = hero.iter().fold(0, |sum, byte| sum ^ byte);
    put(&mut city, sector(0, 14), &hero);
    vec![("city.dsk".to_owned(), city), ("levels.dsk".to_owned(), levels)]
}

#[test]
fn a_roster_is_read_without_the_boot_disk_and_its_checksums_count() {
    let mut files = made_up();
    let atlas = atlas_of(&files);
    assert!(atlas.maps.len() == 2 && has_gap(&atlas, "The boot disk is missing"));
    let hero = atlas.table("characters").unwrap();
    let numbers =
        ["strength", "intelligence", "dexterity", "gold"].map(|it| hero.cell(2, it).number());
    assert_eq!((hero.name_of(2_u8), numbers), (Some("PIPPIN"), [17, 9, 4, 125].map(Some)));
    assert!(matches!(hero.cell(2, "checksum"), Cell::Raw(_)));
    files[0].1[sector(0, 14) + 0x2F] = 9;
    assert!(matches!(
        atlas_of(&files).table("characters").unwrap().cell(2, "checksum"),
        Cell::Gap(_)
    ));
}

#[test]
fn a_program_of_another_version_is_said_to_be_one() {
    let mut boot = bard_disk(&[], BY_DOS);
    put(&mut boot, sector(4, 15) + 9, &[0x4C, 0x00, 0x09]);
    put(&mut boot, sector(4, 14), &[0x86, 0x58, 0x84, 0x59]);
    let atlas = atlas_of(&[made_up(), vec![("boot.dsk".to_owned(), boot)]].concat());
    assert!(has_gap(&atlas, "unknown version") && atlas.table("monsters").is_none());
}

#[test]
fn made_up_disks_survive_damage() {
    survives_damage(&made_up(), 3);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_all_boot_disks_give_one_whole_atlas_and_the_sequel_gives_none() {
    assert_is_whole(&ATLAS);
    assert_eq!(ATLAS.gaps, [""; 0]);
    let content = |atlas: &Atlas| {
        let tables: String = atlas.tables.iter().map(|it| render::as_csv(atlas, it)).collect();
        let rows: Vec<String> =
            tables.lines().filter_map(|it| Some(it.rsplit_once(',')?.0.to_owned())).collect();
        let text: Vec<String> = atlas.all_text().into_iter().map(|it| it.text).collect();
        (rows, text, atlas.pictures.iter().map(|it| it.frames.clone()).collect::<Vec<_>>())
    };
    for boot in ["disks/bards-tale.woz", "disks/bards-tale-dsk.dsk"] {
        assert!(content(&atlas_of(&from_corpus(&[DISKS[2], boot, DISKS[1]]))) == content(&ATLAS));
    }
    let (atlases, notes) = decoded(&from_corpus(&["disks/bards-tale2.woz"]));
    assert!(atlases.is_empty() && notes.is_empty(), "{notes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_missing_sides_are_named_and_the_rest_is_read() {
    const NAMES: [&str; 3] = ["boot", "dungeon", "character"];
    for given in [&[0][..], &[1], &[2], &[0, 1], &[2, 0]] {
        let atlas = atlas_of(&from_corpus(&given.iter().map(|&it| DISKS[it]).collect::<Vec<_>>()));
        assert_eq!(atlas.gaps.len(), 3 - given.len(), "{:?}", atlas.gaps);
        for (side, name) in NAMES.iter().enumerate() {
            assert_eq!(
                has_gap(&atlas, &format!("The {name} disk is missing")),
                !given.contains(&side)
            );
        }
        assert_eq!(atlas.table("monsters").is_some(), given.contains(&0));
        let others =
            atlas.pictures.iter().filter(|it| it.frames != ATLAS.picture(&it.id).unwrap().frames);
        // The dungeon disk's copy of one picture differs.
        let expected = if given == [0, 1] { &["picture-14"][..] } else { &[] };
        assert_eq!(others.map(|it| &it.id).collect::<Vec<_>>(), expected);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_played_disk_has_its_new_character() {
    let mut game = in_guild();
    game.press("dc10ZORBA\n", 2.0);
    game.wait(5.0);
    let atlas = atlas_of(&[from_corpus(&DISKS[..1]), vec![game.disk(2)]].concat());
    let characters = atlas.table("characters").unwrap();
    let last = characters.rows.last().unwrap().number;
    assert_eq!(characters.name_of(last), Some("ZORBA"));
    assert_eq!(characters.cell(last, "level").number(), Some(1));
    assert!(matches!(characters.cell(last, "checksum"), Cell::Raw(_)));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_lost_event_building_or_picture_leaves_a_gap() {
    let mut files = from_corpus(&DISKS);
    files[1].1[sector(3, 15)..][..256].fill(0xFF);
    files[2].1[sector(21, 14)..][..512].fill(0x80);
    files[2].1[sector(1, 8)..][..256].fill(0xFF);
    let atlas = atlas_of(&files);
    assert!(has_gap(&atlas, "guild at 15N 24E") && has_gap(&atlas, "table of races"));
    assert!(
        has_gap(&atlas, "event at 16N 17E of map 3") && has_gap(&atlas, "Picture 0 is damaged")
    );
    assert!(atlas.gaps.len() == 4 && atlas.picture("picture-0").is_none(), "{:?}", atlas.gaps);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_disks_survive_damage() {
    survives_damage(&from_corpus(&DISKS), 8);
}
