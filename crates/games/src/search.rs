//! What every game's decoder is given, and the helpers that they share.

use winesap_research::Layout;
use winesap_research::map::{Atlas, Map};
use winesap_research::source::{Contents, Data, File};

pub(crate) struct Search<'a> {
    pub(crate) contents: &'a Contents,
    /// The user has named the game, so a file need not have its usual name.
    pub(crate) is_told: bool,
    pub(crate) notes: &'a mut Vec<String>,
}

impl Search<'_> {
    /// A damaged file is left out, with a note.
    pub(crate) fn read(&mut self, file: &File) -> Option<Data> {
        file.read().map_err(|error| self.notes.push(format!("{error:#}. It is left out."))).ok()
    }

    /// Whether the user has pointed at this very file and named its game.
    pub(crate) fn is_meant(&self) -> bool {
        self.is_told && self.contents.disks.is_empty()
    }
}

/// A game's own `layout.toml`.
pub(crate) fn described(text: &str) -> Layout {
    Layout::parse("layout.toml", text.as_bytes()).expect("the game's tests have read its layout")
}

/// A name with only its letters and digits, in capitals, since copies differ in the rest.
pub(crate) fn bare_name(file: &File) -> String {
    file.own_name().chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

/// One atlas, and more only where a source holds a map twice.
pub(crate) fn gather(title: &str, maps: Vec<Map>) -> Vec<Atlas> {
    let mut atlases: Vec<Atlas> = Vec::new();
    let mut copies = std::collections::HashMap::new();
    for map in maps {
        let copy: &mut usize = copies.entry(map.id.clone()).or_default();
        if *copy == atlases.len() {
            atlases.push(Atlas::new(title));
        }
        atlases[*copy].maps.push(map);
        *copy += 1;
    }
    atlases
}

/// High or plain ASCII, in which zeros and Returns break lines.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    let shown = |&byte: &u8| {
        if matches!(byte & 0x7F, 0 | b'\r') { '\n' } else { winesap_plaintext::visible(byte) }
    };
    bytes.iter().map(shown).collect()
}

/// The bytes from `at` on, with zeros where the data falls short.
pub(crate) fn padded<const SIZE: usize>(bytes: &[u8], at: usize) -> [u8; SIZE] {
    std::array::from_fn(|index| bytes.get(at + index).copied().unwrap_or(0))
}
