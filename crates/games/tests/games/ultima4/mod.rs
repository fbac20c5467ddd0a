//! Ultima IV: made-up disks, and what the decoder reads from the real ones beside the running game.

mod companion;
mod damage;
mod maps;
mod party;
mod rooms;
mod scenes;
mod tables;
mod text;
pub mod tour;

use winesap_research::Link;
use winesap_research::map::{Atlas, Feature, Grid, Map, Square};
use winesap_research::table::Cell;

const FLOPPIES: [&str; 4] =
    ["games/u4-program.do", "games/u4-britannia.do", "games/u4-towne.do", "games/u4-underworld.do"];
/// The floppies' files on one volume.
const VOLUME: &str = "games/u4.po";
/// Its main program was assembled again, so its tables lie elsewhere.
const REBUILT: &str = "disks/ultima4-hdv.hdv";

fn grid<'a>(atlas: &'a Atlas, id: &str) -> &'a Grid {
    atlas.map(id).and_then(Map::grid).unwrap()
}

fn features<'a>(grid: &'a Grid, kind: &'a str) -> impl Iterator<Item = &'a Feature> {
    grid.features.iter().filter(move |it| it.kind.name == kind)
}

fn cell<'a>(atlas: &'a Atlas, table: &str, row: usize, column: &str) -> &'a Cell {
    atlas.table(table).unwrap().cell(row, column)
}

fn number(atlas: &Atlas, table: &str, row: usize, column: &str) -> usize {
    cell(atlas, table, row, column).number().unwrap() as usize
}

fn numbers(atlas: &Atlas, table: &str) -> Vec<usize> {
    atlas.table(table).unwrap().rows.iter().map(|row| row.number).collect()
}

/// The rows that some links lead to.
fn rows<'a>(links: impl IntoIterator<Item = &'a Link>) -> Vec<usize> {
    let row = |link: &Link| if let Link::Row { number, .. } = link { Some(*number) } else { None };
    links.into_iter().filter_map(row).collect()
}

fn place(cell: &Cell) -> (&str, Square) {
    let Cell::Link(Link::Map(target)) = cell else { panic!("{cell:?}") };
    (&target.map, target.square.unwrap())
}

/// Whether the game printed this text, however it broke the lines, and whatever it put in its gaps.
fn says(printed: &str, text: &str) -> bool {
    let squeezed = |it: &str| it.split_whitespace().collect::<String>();
    let (printed, text) = (squeezed(printed), squeezed(text));
    let mut pieces = text.split(['‹', '›']).step_by(2);
    pieces.try_fold(&*printed, |rest, it| Some(rest.split_once(it)?.1)).is_some()
}
