//! The art. None of it is packed: it is lines of screen bytes, the top one first.

use std::collections::BTreeSet;

use winesap_research::Layout;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::sides::{self, Sector, Sides};

const PORTRAIT_COLUMNS: usize = 13;
const PORTRAIT_LINES: usize = 96;
const PORTRAIT_SECTORS: usize = 5;
const WALL_SET_SECTORS: usize = 22;
const VIEW_LINES: usize = 128;
/// For each distance, the left wall, the right wall and the one ahead: offset, columns, lines, screen column.
const WALL_PIECES: [[[usize; 4]; 3]; 4] = [
    [[0x840, 4, 128, 0], [0xA40, 4, 128, 26], [0, 22, 96, 4]],
    [[0xF40, 5, 96, 4], [0x1120, 5, 96, 21], [0xC40, 12, 64, 9]],
    [[0x13C0, 3, 64, 9], [0x1480, 3, 64, 18], [0x1300, 6, 32, 12]],
    [[0x1560, 2, 32, 12], [0x15A0, 2, 32, 16], [0x1540, 2, 16, 14]],
];

fn id(group: &str, sector: Sector, number: usize) -> String {
    format!("{group}-{}{number}", sector.letter().to_ascii_lowercase())
}

/// Each side has its own picture for a monster's number.
pub(super) fn monster_id(side: u8, number: usize) -> String {
    id("monster", Sector { side, index: 0 }, number)
}

pub(super) fn wall_set_id(last: Sector) -> String {
    id("walls", last, last.index)
}

pub(super) fn scene_id(sectors: &[Sector]) -> String {
    sectors.last().map_or(String::new(), |&last| id("event", last, last.index))
}

pub(super) fn add(
    atlas: &mut Atlas,
    sides: &Sides,
    layout: &Layout,
    scenes: &BTreeSet<Vec<Sector>>,
) {
    let mut wanted = Vec::new();
    let lists = sides.program(sides::ENCOUNTER).and_then(|program| {
        let [tracks, sectors] = program.operands("BD ?? ?? 85 30 BD ?? ?? 85 31", [1, 6])?;
        let place = |it| Some((program.byte(tracks + it)?, program.byte(sectors + it)?));
        (0..sectors.checked_sub(tracks)?.min(64)).map(place).collect::<Option<Vec<_>>>()
    });
    if lists.is_none() {
        atlas.gaps.extend(sides.lacks(sides::ENCOUNTER, "pictures of monsters"));
    }
    for side in (1..=3).filter(|&side| sides.has(side)) {
        for (number, &(track, sector)) in lists.iter().flatten().enumerate() {
            wanted.push((
                "monsters",
                monster_id(side, number),
                sides.read(Sector::new(side, track, sector), PORTRAIT_SECTORS),
            ));
        }
    }
    for sectors in scenes {
        let parts: Option<Vec<Data>> = sectors.iter().map(|&it| sides.read(it, 1)).collect();
        wanted.push(("events", scene_id(sectors), parts.map(|it| Data::joined(&it))));
    }
    let wall_sets: BTreeSet<Sector> = sides.areas().flat_map(|area| area.wall_sets()).collect();
    wanted.extend(
        wall_sets
            .into_iter()
            .map(|it| ("walls", wall_set_id(it), sides.read(it, WALL_SET_SECTORS))),
    );
    for (group, id, data) in wanted {
        let Some(data) = data else {
            atlas.gaps.push(format!("The picture {id} cannot be read."));
            continue;
        };
        let frames = match group {
            "walls" => corridors(&data.bytes),
            _ => vec![Bitmap::of_lines(
                PORTRAIT_COLUMNS,
                &data.bytes[..PORTRAIT_COLUMNS * PORTRAIT_LINES],
            )],
        };
        atlas.pictures.push(Picture::sheet(group, id, frames, data.locate(0)));
    }
    let side_a = |track, sector, count| sides.read(Sector::new(0, track, sector), count);
    let plain = [
        ("container", sides.program(sides::CONTAINERS).map(|it| it.data)),
        ("font", side_a(5, 4, 2)),
        ("publisher", side_a(2, 15, 32)),
        ("title", side_a(11, 15, 32)),
        // The first scene is on the last tracks.
        (
            "scene",
            (0..8)
                .map(|it| side_a(34 - 2 * it, 15, 32))
                .collect::<Option<Vec<_>>>()
                .map(|it| Data::joined(&it)),
        ),
    ];
    for (name, data) in plain {
        match data {
            Some(data) => atlas.pictures.extend(layout.pictures(name, &data)),
            None if sides.has(0) && name != "container" => {
                atlas.gaps.push(format!("The picture {name} cannot be read."))
            }
            None => {}
        }
    }
}

/// The view down a corridor that ends at each of the four distances, so every piece is shown.
fn corridors(set: &[u8]) -> Vec<Bitmap> {
    let mut corridor = Bitmap::default().blank(30 * 7, VIEW_LINES);
    let paste = |view: &mut Bitmap, [offset, columns, lines, column]: [usize; 4]| {
        view.paste(
            (7 * column, (VIEW_LINES - lines) / 2),
            &Bitmap::of_lines(columns, &set[offset..][..columns * lines]),
        );
    };
    let view = |[left, right, ahead]: [[usize; 4]; 3]| {
        [left, right].into_iter().for_each(|piece| paste(&mut corridor, piece));
        let mut view = corridor.clone();
        paste(&mut view, ahead);
        view
    };
    WALL_PIECES.into_iter().map(view).collect()
}
