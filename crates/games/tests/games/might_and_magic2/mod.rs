//! Might and Magic II.

mod made_up;
mod maps;
mod party;
mod pictures;
mod tables;

use party::{atlas, disks};

use crate::support::*;

#[test]
#[ignore = "needs the corpus"]
fn corpus_all_six_sides_give_the_whole_game() {
    let atlas = atlas();
    assert_is_whole(atlas);
    assert_eq!(atlas.gaps, [""; 0]);
    assert_eq!(atlas.maps.len(), 61);
    let steps = || party::features(atlas).flat_map(|it| it.1.steps.iter());
    assert_eq!(steps().map(|it| &it.does).find(|it| it.starts_with("Run ")), None);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_each_side_is_known_alone_and_names_the_others() {
    for (disk, maps) in disks().into_iter().zip([0, 5, 12, 16, 12, 15]) {
        let atlas = atlas_of(&vec![disk]);
        assert_eq!(atlas.maps.len(), maps);
        assert_eq!(atlas.gaps.len(), 5, "{:?}", atlas.gaps);
        assert!(atlas.gaps.iter().all(|gap| gap.contains("is missing")));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_damaged_sides_are_survived() {
    let images = disks().into_iter().map(|(name, bytes)| {
        let disk = source(&name, bytes).as_disk().unwrap();
        (format!("{name}.dsk"), disk.whole(disk.track_orders()[0]).bytes.to_vec())
    });
    let images: Files = images.take(3).collect();
    assert_eq!(atlas_of(&images).maps.len(), 17);
    survives_damage(&images, 9);
}
