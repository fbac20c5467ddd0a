//! What the tests of all games share.

mod damage;
mod followed;
mod playing;
mod screen;

pub use damage::{draw, survives_damage};
pub use followed::{Followed, fact};
pub use playing::Playing;
pub use screen::{Screen, words};
use winesap_disk::fs;
use winesap_disk::media::container::export;
use winesap_research::map::Atlas;
use winesap_research::source::{Contents, File, Source};
use winesap_research::table::Cell;
use winesap_testing::corpus;
use winesap_testing::damage::put_all;

/// Disk images or plain files, each with its name.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn from_corpus(names: &[&str]) -> Files {
    names.iter().map(|name| (name.replace('/', "-"), corpus::read(name))).collect()
}

/// The image of a ProDOS volume with these files.
pub fn on_prodos(files: &[(&str, &[u8])]) -> Vec<u8> {
    let blocks = 32 + files.iter().map(|(_, bytes)| 4 + bytes.len() / 500).sum::<usize>();
    export(&put_all(fs::format_prodos(blocks, "TEST", None).unwrap(), files), None, "a.hdv")
        .unwrap()
}

pub fn loose(name: &str, bytes: Vec<u8>) -> File {
    File::loose(name.into(), bytes, None, None)
}

/// What opens as a disk image is one.
pub fn source(name: &str, bytes: Vec<u8>) -> Source {
    let file = loose(name, bytes);
    file.as_disk().map_or(Source::File(file), Source::Disk)
}

pub fn contents(files: &Files) -> Contents {
    let sources: Vec<_> = files.iter().map(|(name, bytes)| source(name, bytes.clone())).collect();
    Contents::of(&sources, &mut Vec::new())
}

/// What is recognised, and the notes for the user.
pub fn decoded(files: &Files) -> (Vec<Atlas>, Vec<String>) {
    let mut notes = Vec::new();
    (winesap_games::recognise(&contents(files), None, &mut notes), notes)
}

/// The files must hold one game.
pub fn atlas_of(files: &Files) -> Atlas {
    let (mut atlases, notes) = decoded(files);
    assert_eq!(atlases.len(), 1, "{notes:?}");
    atlases.remove(0)
}

/// Every link leads to something, no id is used twice, and no cell is a gap.
pub fn assert_is_whole(atlas: &Atlas) {
    let rows =
        || atlas.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
    let cells = || rows().flat_map(|(table, row)| (0..table.columns.len()).map(|at| row.cell(at)));
    let features = atlas.maps.iter().filter_map(|map| map.grid()).flat_map(|grid| &grid.features);
    let links = (features.flat_map(|feature| &feature.links))
        .chain(atlas.maps.iter().flat_map(|map| &map.links))
        .chain(atlas.passages.iter().flat_map(|passage| &passage.links))
        .chain(cells().flat_map(Cell::links));
    let broken: Vec<_> = links.filter(|link| !atlas.has(link)).take(10).collect();
    assert!(broken.is_empty(), "{broken:?}");
    assert_eq!(cells().flat_map(Cell::items).find(|it| matches!(it, Cell::Gap(_))), None);

    let mut seen = std::collections::HashSet::new();
    let mut ids = (atlas.maps.iter().map(|map| format!("map {}", map.id)))
        .chain(atlas.pictures.iter().map(|picture| format!("picture {}", picture.id)))
        .chain(atlas.tables.iter().map(|table| format!("table {}", table.name)))
        .chain(rows().map(|(table, row)| format!("row {} {}", table.name, row.number)));
    assert_eq!(ids.find(|id| !seen.insert(id.clone())), None);
}
