//! Phantasie I, II and III. Their walls, signs and events are played in `tests/program/tools`.

mod companion;
mod companion_disks;
mod companion_journal;
mod companion_town;
mod driving;
mod made_up;
mod played_fights;
mod played_pictures;
mod played_tables;
mod played_text;

use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::table::{Cell, Table};

use crate::support::*;

fn sides(game: usize) -> Files {
    from_corpus(&[&format!("games/phantasie{game}-a.dsk"), &format!("games/phantasie{game}-b.dsk")])
}

fn number(table: &Table, row: usize, column: &str) -> i64 {
    table.cell(row, column).number().unwrap_or_else(|| panic!("{} {row} {column}", table.name))
}

fn numbers_in(text: &str) -> Vec<i64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
}

/// The numbers of the rows that it links to.
fn rows_in(cell: &Cell) -> Vec<usize> {
    cell.links()
        .filter_map(|it| if let Link::Row { number, .. } = it { Some(*number) } else { None })
        .collect()
}

fn feature_links(atlas: &Atlas) -> impl Iterator<Item = &Link> {
    let grids = atlas.maps.iter().filter_map(|map| map.grid());
    grids.flat_map(|grid| &grid.features).flat_map(|feature| &feature.links)
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_is_whole_but_for_what_its_copies_lack() {
    let expected: [(_, &[&str]); 3] = [
        ([12, 605, 29, 20, 80, 461], &["HPIC", "TF"]),
        ([10, 536, 27, 14, 71, 531], &[]),
        ([17, 858, 9, 13, 138, 478], &["TWN317", "SC7, SC9, SC11, SC17, SC20"]),
    ];
    for (game, (counts, gaps)) in (1..).zip(expected) {
        let atlas = atlas_of(&sides(game));
        assert_is_whole(&atlas);
        let rows = |name| atlas.table(name).unwrap().rows.len();
        assert_eq!(["monsters", "items", "spells", "levels"].map(rows), [80, 180, 60, 90]);
        let scrolls = atlas.passages.iter().filter(|it| it.group == "scrolls").count();
        let links = |wanted: &str| {
            feature_links(&atlas)
                .filter(|it| matches!(it, Link::Row { table, .. } if table == wanted))
                .count()
        };
        let found = [
            rows("towns"),
            rows("shops"),
            rows("characters"),
            scrolls,
            links("items"),
            links("monsters"),
        ];
        assert_eq!(found, counts);
        assert!(atlas.maps.iter().all(|map| map.grid().unwrap().picture().is_some()));
        assert_eq!(atlas.gaps.len(), gaps.len(), "{:?}", atlas.gaps);
        assert!(
            atlas.gaps.iter().zip(gaps).all(|(gap, file)| gap.contains(file)),
            "{:?}",
            atlas.gaps
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_phantasie_survives_damage() {
    (1..=3).for_each(|game| survives_damage(&sides(game), 6));
}
