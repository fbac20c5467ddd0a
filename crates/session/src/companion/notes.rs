//! The player's own notes and marks on squares, and their file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use winesap_plaintext::Version;

use super::{Kept, Spot};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// The sign that the map shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<char>,
    #[serde(default)]
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Notes {
    notes: BTreeMap<Spot, Note>,
    /// Where this run has written or removed one.
    edited: BTreeSet<Spot>,
    has_changed: bool,
    edits: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: Version<1>,
    notes: Vec<StoredNote>,
}

#[derive(Serialize, Deserialize)]
struct StoredNote {
    #[serde(flatten)]
    spot: Spot,
    #[serde(flatten)]
    note: Note,
}

impl Notes {
    pub fn get(&self, spot: &Spot) -> Option<&Note> {
        self.notes.get(spot)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Spot, &Note)> {
        self.notes.iter()
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    /// It goes up with each change.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// One with no mark and no text is removed.
    pub fn set(&mut self, spot: &Spot, note: Note) {
        if note.mark.is_none() && note.text.is_empty() {
            self.notes.remove(spot);
        } else {
            self.notes.insert(spot.clone(), note);
        }
        self.edited.insert(spot.clone());
        (self.has_changed, self.edits) = (true, self.edits + 1);
    }

    /// Adds a line to the square's note, unless it is there already.
    pub fn pin(&mut self, spot: &Spot, line: &str) {
        let mut note = self.get(spot).cloned().unwrap_or_default();
        if !note.text.contains(line) {
            note.text = format!("{}\n{line}", note.text).trim().to_owned();
            self.set(spot, note);
        }
    }
}

impl Kept for Notes {
    fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        let Stored { notes, .. } = serde_json::from_slice(json)?;
        Ok(Self {
            notes: notes.into_iter().map(|it| (it.spot, it.note)).collect(),
            ..Self::default()
        })
    }

    fn to_json(&self) -> String {
        let notes = self.notes.clone().into_iter().map(|(spot, note)| StoredNote { spot, note });
        format!("{:#}\n", serde_json::json!(Stored { version: Version, notes: notes.collect() }))
    }

    fn add(&mut self, later: &Self) {
        for spot in &later.edited {
            self.set(spot, later.get(spot).cloned().unwrap_or_default());
        }
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
