//! A made-up side B, with five towns.

use winesap_research::map::{Atlas, Kind, Side, Square, Wall};

use crate::support::*;

/// The DOS sector that the game reads first on a track, second, and so on.
const SECTORS: [usize; 16] = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
const SCRIPTS: usize = 0x24B;

fn bank(scripts: &[&[u8]], messages: &[&str]) -> Vec<u8> {
    let ended = |parts: Vec<&[u8]>| [vec![0xFF], parts.join(&0xFF), vec![0xFF]].concat();
    let scripts = ended(scripts.to_vec());
    let messages = ended(messages.iter().map(|it| it.as_bytes()).collect());
    [&(2 + scripts.len() as u16).to_le_bytes()[..], &scripts, &messages, &[0xFF]].concat()
}

fn town(number: u8) -> Vec<u8> {
    let mut record = vec![0; SCRIPTS];
    // A locked door between 0,0 and 0,1, and a wall that can be passed between 0,0 and 1,0.
    (record[0x00], record[0x10], record[0x01]) = (0x90, 0x08, 0x01);
    (record[0x100], record[0x110]) = (0x40, 0x04);
    [0x121, 0x122, 0x123].into_iter().for_each(|at| record[at] = 0x80);
    record[0x200] = number;
    record[0x205..0x209].fill(number);
    record[0x240..0x248].copy_from_slice(&[0x4B, 0xFA, 0x21, 1, 0x80, 0x22, 2, 0xF0]);
    let ask = [0x01, 1, 0x09, 0x11, 1, 0x0C, 17, 0x34, 0x0F];
    record.extend(bank(&[&ask, &[0x0E, 0x09]], &["Down the@well?", "Never said"]));
    record
}

fn side(change: impl Fn(&mut Vec<u8>)) -> Files {
    let mut side = vec![0; 560 * 256];
    let mut put =
        |sector: usize, bytes: &[u8]| side[256 * sector..][..bytes.len()].copy_from_slice(bytes);
    for number in 0..5 {
        let mut record = town(number);
        if number == 0 {
            change(&mut record);
        }
        put(0x188 - 8 * usize::from(number), &record);
    }
    put(0x140, &bank(&[&[0x12, 7, 7, 9, 0, 0, 0, 0, 0, 0, 0, 7, 20]], &[]));
    put(0x160, b"\0(1-Pippin)\0(2-Russet)\0");
    // One portrait, all in one colour.
    put(0x50, &[0, 0, 0, 0, 0, 228]);
    put(0x51, &[&[0, 2][..], &[0x3F; 226]].concat());
    let sector = |number: usize| &side[256 * (number / 16 * 16 + SECTORS[number % 16])..][..256];
    vec![("b.dsk".into(), (0..560).flat_map(sector).copied().collect())]
}

fn has_gap(atlas: &Atlas, words: &str) -> bool {
    atlas.gaps.iter().any(|gap| gap.contains(words))
}

#[test]
fn a_town_has_its_walls_and_events() {
    let atlas = atlas_of(&side(|_| {}));
    let map = atlas.map("town-0").unwrap();
    let (grid, corner) = (map.grid().unwrap(), Square { x: 0, y: 0 });
    assert_eq!((&*map.name, &*map.leftovers[0].text), ("Pippin", "Never said"));
    assert_eq!(
        Side::ALL.map(|it| grid.wall(corner, it)),
        [Wall::Door, Wall::Secret, Wall::Open, Wall::Open]
    );
    assert!(grid.barred.contains(&(corner, Side::North)));

    let [random, well, fight] = &grid.features[..] else { panic!("{:?}", grid.features) };
    assert_eq!((&random.kind, random.square), (&Kind::ENCOUNTER, Square { x: 3, y: 2 }));
    assert_eq!(well.steps[0].text.as_deref(), Some("Down the\nwell?"));
    assert_eq!(well.steps[2].does, "If not, go to step 5.");
    assert_eq!(
        (&*well.targets[0].map, well.targets[0].square),
        ("cave-17", Some(Square { x: 4, y: 3 }))
    );
    assert_eq!(well.facts["facing"][0], "north");
    assert_eq!(fight.label.as_deref(), Some("22 monsters 7, 1 monsters 9"));

    assert!(atlas.picture("portrait-b1").is_some());
    assert!(has_gap(&atlas, "Side A is missing") && !has_gap(&atlas, "town-0"));
    assert!(has_gap(&atlas, "unknown version, so the blacksmiths' goods"));
}

#[test]
fn damage_leaves_a_gap() {
    for (at, byte) in [(0x240, 0x4C), (SCRIPTS + 3, 0x77), (SCRIPTS + 4, 99), (SCRIPTS + 1, 0x70)] {
        let atlas = atlas_of(&side(|record| record[at] = byte));
        assert!(has_gap(&atlas, "Events of town-0"), "{at:X}");
        let features = &atlas.map("town-0").unwrap().grid().unwrap().features;
        assert!(features.iter().all(|it| it.targets.is_empty()));
    }
    let noise = winesap_testing::random_bytes(1, 512);
    for atlas in [side(|it| it[0x200] = 9), side(|it| it[..512].copy_from_slice(&noise))]
        .iter()
        .map(atlas_of)
    {
        assert!(atlas.map("town-0").is_none() && has_gap(&atlas, "town-0"));
    }
}

#[test]
fn other_disks_are_left_alone() {
    for bytes in [vec![0; 143_360], winesap_testing::random_bytes(2, 143_360)] {
        let (atlases, notes) = decoded(&vec![("other.dsk".into(), bytes)]);
        assert!(atlases.is_empty() && notes.is_empty());
    }
}

#[test]
fn damaged_towns_are_survived() {
    survives_damage(&side(|_| {}), 20);
}
