//! Whole releases, single sides, floppies and damaged copies.

use std::collections::HashSet;

use winesap_disk::fs::{self, FileType, NewFile};
use winesap_disk::media::container::export;
use winesap_research::map::{Atlas, Square};

use super::party::*;
use crate::support::*;

pub const SIDES: [&str; 7] =
    ["BRITANNIA", "UNDERWORLD", "DUNGEON", "TOWNE", "DWELLING", "CASTLE", "KEEP"];

/// A folder of the hard-disk copy, put back on a floppy.
pub fn floppy(side: &str) -> (String, Vec<u8>) {
    let all = contents(&from_corpus(&RELEASES[1..])).files;
    let own = all.iter().filter(|it| it.name.contains(&format!(":{side}/")));
    let (tracks, files): (Vec<_>, Vec<_>) = own.partition(|it| it.own_name().starts_with("TRACK"));
    let mut disk = fs::format_prodos(280, side, None).unwrap();
    for file in files {
        let (path, bytes) = (file.own_name(), &file.read().unwrap().bytes);
        let (address, volume) =
            (file.entry().unwrap().1.address.unwrap(), fs::volumes(&disk).remove(0));
        let file = NewFile { path, file_type: FileType::BINARY, address, bytes, modified: None };
        fs::put(&mut disk, &volume, &file).unwrap();
    }
    let (mut image, tracks) =
        (export(&disk, None, "a.po").unwrap(), tracks[0].read().unwrap().bytes);
    let start = image.len() - tracks.len();
    image[start..].copy_from_slice(&tracks);
    (format!("{side}.po"), image)
}

fn counts(atlas: &Atlas) -> [usize; 4] {
    let features = atlas.maps.iter().map(|map| grid(map).features.len()).sum();
    [
        atlas.maps.len(),
        features,
        atlas.pictures.len(),
        atlas.tables.iter().map(|it| it.rows.len()).sum(),
    ]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_both_versions_are_whole() {
    for name in RELEASES {
        let atlas = atlas_of(&from_corpus(&[name]));
        assert_is_whole(&atlas);
        assert_eq!((&atlas.gaps[..], atlas.maps.len(), atlas.pictures.len()), (&[][..], 262, 83));
        let features = atlas.maps.iter().flat_map(|map| &grid(map).features);
        let mut targets = features.clone().flat_map(|it| &it.targets);
        assert_eq!(targets.find(|it| atlas.map(&it.map).is_none()), None);
        let talks = features.filter_map(|it| it.text.as_ref().filter(|it| it.contains("Looks: ")));
        assert_eq!(talks.collect::<HashSet<_>>().len(), 135);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_floppies_give_the_same_in_any_order() {
    let mut disks = SIDES.map(floppy).to_vec();
    disks.reverse();
    disks.extend(from_corpus(&["disks/ultima5-woz.woz"]));
    let atlas = atlas_of(&disks);
    assert_eq!((counts(&atlas), &atlas.gaps[..]), (counts(atlas_of_release(1)), &[][..]));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_a_side_alone_gives_its_part_and_names_the_others() {
    let program = from_corpus(&["disks/ultima5-woz.woz"]).remove(0);
    let maps = [17, 17, 176, 16, 18, 17, 17, 0];
    for (disk, maps) in SIDES.map(floppy).into_iter().chain([program]).zip(maps) {
        let atlas = atlas_of(&vec![disk]);
        let missing = atlas.gaps.iter().filter(|it| it.contains("side is missing"));
        assert_eq!((atlas.maps.len(), missing.count()), (maps, 7), "{:?}", atlas.gaps);
        assert_eq!(atlas.gaps.len(), 7, "{:?}", atlas.gaps);
    }
}

/// This shows that the tracks of a floppy are read as the game's own operating system reads them.
#[test]
#[ignore = "needs the corpus"]
fn corpus_the_original_program_disk_plays_the_rebuilt_floppies() {
    let mut disks = from_corpus(&["disks/ultima5-woz.woz"]);
    disks.extend(["BRITANNIA", "DWELLING"].map(floppy));
    let atlas = atlas_of(&disks);
    let mut party = Party::journey_onward(at_menu(&disks));
    party.insert(2, 1);
    party.keys("\x1B");
    let mut party = party.sent_to([0, 0], Square { x: 86, y: 110 });
    let world = grid(atlas.map("britannia").unwrap());
    for (x, y) in (0..121).map(|it| (81 + it % 11, 105 + it / 11)) {
        assert_eq!(party.call(0xE04E, [0, y, x])[0], world.tiles[usize::from(y)][usize::from(x)]);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_damage_is_survived() {
    survives_damage(&from_corpus(&RELEASES[..1]), 8);
}
