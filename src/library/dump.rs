//! The text, maps, tables and pictures of a game.

use winesap_research::map::render;
use winesap_research::source::{self, Contents, File, Source};
use winesap_research::{map, table, text};

use super::apple::Apple;
use super::disk::Disk;

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dump<T> {
    /// The results.
    pub found: Vec<T>,
    /// What was damaged or left out, as sentences for the user.
    pub notes: Vec<String>,
}

/// A string that reads as language.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// Its words, with control characters as their Unicode pictures.
    pub text: String,
    /// Where it starts.
    pub at: Location,
}

/// Where a byte lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location(source::Location);

impl Location {
    /// The disk's name and, after a colon, the file's if the byte is in one.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// In the file.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// In memory, if that is where the byte is or will be loaded.
    pub fn address(&self) -> Option<u16> {
        self.0.address
    }
}

/// As `winesap text` shows it, with the sector or block of a byte that is in no file.
impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.0.source, self.0.place())
    }
}

/// The maps, tables and pictures of one game.
#[derive(Clone, Debug)]
pub struct Atlas(map::Atlas);

/// A form in which maps are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapFormat {
    /// Drawn in characters.
    Text,
    /// Every square, wall and message as data, in the versioned format of `winesap map`.
    Json,
    /// One picture of all the maps.
    Svg,
    /// One linked page, which also has the tables, the text and the pictures.
    Html,
}

impl Atlas {
    /// The game's title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The name of each map.
    pub fn map_names(&self) -> Vec<&str> {
        self.0.maps.iter().map(|map| map.name.as_str()).collect()
    }

    /// The name of each table, such as `monsters`.
    pub fn table_names(&self) -> Vec<&str> {
        self.0.tables.iter().map(|table| table.name.as_str()).collect()
    }

    /// One table, as `winesap tables` writes it.
    pub fn table_as_csv(&self, name: &str) -> Option<String> {
        Some(table::render::as_csv(&self.0, self.0.table(name)?))
    }

    /// All tables, as `winesap tables --json` writes them.
    pub fn tables_as_json(&self) -> String {
        format!("[{}]\n", table::render::as_json(&self.0, &Vec::from_iter(&self.0.tables)))
    }

    /// The id of each picture, such as `tiles`.
    pub fn picture_ids(&self) -> Vec<&str> {
        self.0.pictures.iter().map(|picture| picture.id.as_str()).collect()
    }

    /// One picture, as `winesap pictures` writes it.
    pub fn picture_as_png(&self, id: &str) -> Option<Vec<u8>> {
        Some(self.0.picture(id)?.pixels().png())
    }

    /// The document that `winesap map` writes in this format.
    pub fn render(&self, format: MapFormat) -> String {
        let render = match format {
            MapFormat::Text => render::as_text,
            MapFormat::Json => render::as_json,
            MapFormat::Svg => render::as_svg,
            MapFormat::Html => render::as_html,
        };
        render(std::slice::from_ref(&self.0))
    }
}

/// The strings on some disks, whether or not they are in files. A known game's text comes first,
/// as its own decoder reads it, and then the longest passages.
pub fn dump_text(disks: &[Disk]) -> Dump<Text> {
    let mut notes = Vec::new();
    let contents = contents(disks, &mut notes);
    Dump {
        found: text_in(&contents, &winesap_games::recognise(&contents, None, &mut notes)),
        notes,
    }
}

/// The maps, tables and pictures on the disks of a game that Winesap knows. Other disks give none.
pub fn dump_maps(disks: &[Disk]) -> Dump<Atlas> {
    let mut notes = Vec::new();
    let atlases = winesap_games::recognise(&contents(disks, &mut notes), None, &mut notes);
    Dump { found: atlases.into_iter().map(Atlas).collect(), notes }
}

impl Apple {
    /// The strings in its RAM, where a game has often unpacked what it hides on the disk.
    pub fn dump_text(&self) -> Vec<Text> {
        let files = vec![File::memory("memory".into(), self.ram().to_vec())];
        text_in(&Contents { disks: Vec::new(), files }, &[])
    }
}

fn contents(disks: &[Disk], notes: &mut Vec<String>) -> Contents {
    let sources: Vec<_> = disks.iter().map(|disk| Source::Disk(disk.source.clone())).collect();
    Contents::of(&sources, notes)
}

fn text_in(contents: &Contents, known: &[map::Atlas]) -> Vec<Text> {
    let found =
        text::Decoded::of(known).before(text::dump(contents, text::Options::default())).into_iter();
    found.map(|it| Text { text: it.text, at: Location(it.at) }).collect()
}
