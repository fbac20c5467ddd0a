//! Might and Magic II.

mod companion;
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

/// The first sides as plain images, which have no volume numbers.
fn images(count: usize) -> Files {
    let image = |(name, bytes): (String, Vec<u8>)| {
        let disk = source(&name, bytes).as_disk().unwrap();
        (format!("{name}.dsk"), disk.whole(disk.track_orders()[0]).bytes.to_vec())
    };
    disks().into_iter().take(count).map(image).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_code_that_is_not_known_leaves_a_gap() {
    let mut side = images(1);
    // The step from one item to the next.
    let step = [0x18, 0xA5, 0x1B, 0x69, 0x11];
    let at = side[0].1.windows(5).position(|it| it == step).unwrap();
    side[0].1[at + 4] += 1;
    let atlas = atlas_of(&side);
    assert!(atlas.table("items").is_none() && atlas.table("monsters").is_some());
    assert!(atlas.gaps.iter().any(|gap| gap.contains("unknown version, so the items")));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_damaged_sides_are_survived() {
    let images = images(3);
    assert_eq!(atlas_of(&images).maps.len(), 17);
    survives_damage(&images, 9);
}
