//! The real disks: whole, by their sides, and damaged.

use winesap_research::map::Atlas;

use super::party::{FIRST, SECOND, THIRD};
use crate::support::*;

fn sizes(atlas: &Atlas) -> [usize; 6] {
    let rows = |name| atlas.table(name).unwrap().rows.len();
    let [monsters, items, spells, rewards] = ["monsters", "items", "spells", "rewards"].map(rows);
    [atlas.maps.len(), monsters, items, spells, rewards, atlas.pictures.len()]
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_releases_are_whole() {
    let (first, third) = ([10, 101, 101, 50, 24, 23], [6, 78, 104, 50, 24, 41]);
    let releases: [(&[&str], _); 5] = [
        (&["games/wiz1.po"], first),
        (&["research/wizardry1.po"], first),
        (&["games/wiz2.po"], [6, 78, 130, 50, 24, 33]),
        (&["games/wiz3.po"], third),
        (&["disks/wizardry3-woz.woz", "games/wiz3-scenario.woz"], third),
    ];
    for (disks, expected) in releases {
        let atlas = atlas_of(&from_corpus(disks));
        assert_is_whole(&atlas);
        assert_eq!((sizes(&atlas), &atlas.gaps[..]), (expected, &[][..]), "{disks:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_sides_name_the_one_that_is_missing() {
    let boot = atlas_of(&from_corpus(&["disks/wizardry3-woz.woz"]));
    assert!(boot.gaps[0].contains("scenario side") && boot.picture("story-9").is_some());
    let scenario = atlas_of(&from_corpus(&["games/wiz3-scenario.woz"]));
    assert!(scenario.gaps[0].contains("boot side") && scenario.maps.len() == 6);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_disks_survive_damage() {
    for release in [FIRST, SECOND, THIRD] {
        survives_damage(&release.sides(), 6);
    }
}
