//! Recognition, missing sides and damage.

use winesap_disk::fs::{self, FileType, NewFile};
use winesap_disk::media::container::export;
use winesap_games::{Game, recognise};
use winesap_plaintext::Choice;
use winesap_research::map::{Atlas, Fault, Square};

use super::party::{disk, features};
use crate::support::*;

fn high(text: &str) -> Vec<u8> {
    text.bytes()
        .map(|it| match it {
            b'|' => 0xFF,
            0 => 0,
            _ => it | 0x80,
        })
        .collect()
}

/// A world with one town and one dungeon.
fn scenario() -> Files {
    let (mut world, mut town, mut people) = (vec![4; 4096], vec![0x20; 4096], vec![0; 256]);
    (world[64 * 9 + 7], world[64 * 3 + 2]) = (0x18, 0x14);
    // A merchant behind the sign CAB, and a door.
    town[64 * 10 + 20] = 0x40;
    town[64 * 11 + 19..][..3].copy_from_slice(&[0xA0, 0x98, 0x9C]);
    town[64 * 30 + 30] = 0xB8;
    (people[0], people[0x40], people[0x60], people[0x80]) = (0x40, 20, 10, 2);
    let mut dungeon = vec![0x80; 2048];
    dungeon[17..20].copy_from_slice(&[0x30, 8, 2]);
    let files = [
        ("SOSA", world),
        ("SOSM", vec![0; 256]),
        ("MAPC", town),
        ("MONC", people),
        ("TLKC", high("\0NOBODY SAYS THIS\0|FINE APPLES|TODAY||\0")),
        ("MAPM", dungeon),
        ("TLKM", high("\0MIND THE STEP\0")),
    ];
    files.map(|(name, bytes)| (name.to_owned(), bytes)).into()
}

/// The code that finds names and entrances, with their tables wherever `shift` puts them.
fn program(shift: u8) -> Files {
    let mut code = vec![0xEA; shift.into()];
    code.extend([0xA8, 0xA9, shift, 0x85, 0xFE, 0xA9, 0x53, 0x85, 0xFF, 0xA2, 0, 0xA1, 0xFE]);
    code.extend([0xA2, 19, 0xCA, 0x10, 3, 0x4C, 0, 0, 0xBD, shift, 0x52, 0xC5, 0, 0xD0, 0]);
    code.extend([0xBD, shift + 19, 0x52, 0xC5, 1, 0x20, 0x34, 0x12]);
    code.extend(high("GOOD|MORNING\0"));
    let lists = 0x200 + usize::from(shift);
    code.resize(lists + 0x101, 0);
    (code[lists + 2], code[lists + 21], code[lists + 12], code[lists + 31]) = (7, 9, 2, 3);
    let name = |it| if (38..58).contains(&it) { "X\0".to_owned() } else { format!("NAME {it}\0") };
    code.extend(high(&(0..136).map(name).collect::<String>()));
    vec![("ULT3".into(), code), ("SHPS".into(), (0..2048).map(|it| (it / 3) as u8).collect())]
}

fn floppy(name: &str, files: &[(String, Vec<u8>)]) -> (String, Vec<u8>) {
    let mut disk = fs::format_dos(35, 2).unwrap();
    for (path, bytes) in files {
        let volume = fs::volumes(&disk).remove(0);
        let file =
            NewFile { path, file_type: FileType::BINARY, address: 0x1000, bytes, modified: None };
        fs::put(&mut disk, &volume, &file).unwrap();
    }
    (name.to_owned(), export(&disk, None, name).unwrap())
}

fn has_gap(atlas: &Atlas, words: &str) -> bool {
    atlas.gaps.iter().any(|it| it.contains(words))
}

fn changed(name: &str, change: impl Fn(&mut Vec<u8>)) -> Atlas {
    let mut files = [scenario(), program(0)].concat();
    change(&mut files.iter_mut().find(|it| it.0 == name).unwrap().1);
    atlas_of(&files)
}

#[test]
fn a_scenario_is_read_with_a_program_whose_tables_have_moved() {
    for shift in [0, 77] {
        let atlas = atlas_of(&[scenario(), program(shift)].concat());
        let (world, town) = (atlas.map("world").unwrap(), atlas.map("town-c").unwrap());
        let first = |map, kind| features(map, kind).next().unwrap();
        assert_eq!(first(world, "town").targets[0].map, "town-c");
        assert_eq!(first(world, "dungeon").targets[0].map, "dungeon-m-1");
        let merchant = first(town, "person");
        assert_eq!(merchant.label.as_deref(), Some("NAME 16"));
        assert_eq!(merchant.text.as_deref(), Some("FINE APPLES TODAY"));
        assert_eq!(town.leftovers[0].text, "NOBODY SAYS THIS");
        assert_eq!(first(town, "sign").text.as_deref(), Some("CAB"));
        assert_eq!(first(town, "shop").label.as_deref(), Some("armour shop"));
        assert_eq!(first(town, "locked door").square, Square { x: 30, y: 30 });
        let level = atlas.map("dungeon-m-1").unwrap();
        assert_eq!(first(level, "stairs up").targets[0].square, Some(Square { x: 2, y: 3 }));
        assert_eq!(first(level, "message").text.as_deref(), Some("MIND THE STEP"));
        assert_eq!(atlas.passages[0].text, "GOOD\nMORNING");
        assert!(has_gap(&atlas, "unknown version, which leaves out the monsters"));
        assert!(atlas.table("monsters").is_none());
    }
}

#[test]
fn a_missing_side_is_named() {
    let atlas = atlas_of(&scenario());
    assert!(has_gap(&atlas, "program side is missing") && atlas.maps.len() == 10);
    let atlas = atlas_of(&program(0));
    assert!(has_gap(&atlas, "scenario side is missing") && atlas.picture("tiles").is_some());
    assert!(!has_gap(&atlas, "MAPA"));
}

#[test]
fn files_that_only_have_the_names_are_not_the_game() {
    let noise: Vec<u8> = (0..4096).map(|it| (it * 7) as u8).collect();
    let files = ["MAPA", "MONA", "ULT3"].map(|name| (name.to_owned(), noise.clone()));
    let (atlases, notes) = decoded(&files.into());
    assert!(atlases.is_empty() && notes.is_empty());
}

#[test]
fn one_file_of_any_name_is_read_if_the_game_is_named() {
    for (file, id) in [(2, "town-c"), (5, "dungeon-m-1")] {
        let files = vec![("some.bytes".to_owned(), scenario().remove(file).1)];
        let atlases = recognise(&contents(&files), Game::named("ultima3"), &mut Vec::new());
        assert_eq!(atlases[0].maps[0].id, id);
        assert!(has_gap(&atlases[0], "These files are missing: CONA, "));
    }
}

#[test]
fn damage_is_marked() {
    let atlas = changed("MAPC", |it| it.truncate(4000));
    assert!(has_gap(&atlas, "MAPC is cut short") && atlas.map("town-c").is_none());
    let atlas = changed("MAPM", |it| it[256..768].fill(0x77));
    assert!(has_gap(&atlas, "MAPM holds no map") && atlas.map("dungeon-m-1").is_none());
    assert!(has_gap(&changed("SOSA", |it| it[..40].fill(3)), "40 of its squares"));
    let faults = |atlas: Atlas| atlas.findings().map(|it| it.1.fault).collect::<Vec<_>>();
    assert!(faults(changed("MONC", |it| it[0x40] = 64)).contains(&Fault::OutOfRange));
    assert!(faults(changed("TLKC", |it| it[22] = 1)).contains(&Fault::DamagedText));
    // With a name less, all that follow would be wrong.
    let atlas = changed("ULT3", |it| it[0x307] = 0xA0);
    assert!(has_gap(&atlas, "no names"));
    assert_eq!(features(atlas.map("town-c").unwrap(), "person").next().unwrap().label, None);
}

#[test]
fn made_up_files_survive_damage() {
    survives_damage(&[scenario(), program(0)].concat(), 20);
}

/// Those of the real game.
fn real_files() -> Files {
    let files = contents(&disk()).files.into_iter().filter(|it| it.own_name().len() <= 4);
    files.map(|it| (it.own_name().to_owned(), it.read().unwrap().bytes.to_vec())).collect()
}

/// The port's files, on a program side and a scenario side.
pub fn real_floppies() -> [(String, Vec<u8>); 2] {
    let first = ["ULT3", "SUBS", "SHPS", "TEXT", "BOOT", "EXOD", "TEST", "MBS", "DEM"];
    let (program, scenario): (Files, Files) =
        real_files().into_iter().partition(|it| first.iter().any(|name| it.0.starts_with(name)));
    [floppy("a.dsk", &program), floppy("b.dsk", &scenario)]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_game_is_whole_also_on_two_floppies() {
    let counts = |atlas: &Atlas| {
        (atlas.maps.len(), atlas.tables.len(), atlas.pictures.len(), atlas.all_text().len())
    };
    let atlas = atlas_of(&disk());
    assert_is_whole(&atlas);
    assert_eq!(atlas.gaps, [""; 0]);
    assert_eq!(counts(&atlas), (79, 10, 11, 645));
    let [program, scenario] = real_floppies();
    assert_eq!(atlas_of(&vec![scenario.clone()]).maps.len(), 79);
    let (atlases, _) = decoded(&vec![scenario.clone(), program, scenario]);
    assert_eq!(atlases.iter().map(counts).collect::<Vec<_>>(), [counts(&atlas); 2]);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_the_real_disk_survives_damage() {
    survives_damage(&disk(), 6);
}
