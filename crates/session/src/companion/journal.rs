//! What a game has said, once each and in order, and its file.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use winesap_plaintext::Version;

use super::pattern::gist;
use super::{Kept, Spot};

/// Of what was said in fights, only so many of the latest entries are kept.
const MOST_OF_COMBAT: usize = 300;
/// Of the rest. A program that prints without end must not fill the memory.
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// In the lines of the screen.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<Spot>,
    /// The spot in words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub place: String,
    #[serde(default, rename = "combat", skip_serializing_if = "std::ops::Not::not")]
    pub is_combat: bool,
}

impl Entry {
    pub fn on_one_line(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Whether each of these words is in its text or its place, whatever their case.
    pub fn has(&self, words: &str) -> bool {
        let own = gist(&self.text) + " " + &gist(&self.place);
        words.split_whitespace().all(|word| own.contains(&gist(word)))
    }

    /// The same words on another map may be another clue.
    fn key(&self) -> (String, Option<String>) {
        (gist(&self.text), self.spot.as_ref().map(|it| it.map.clone()))
    }
}

#[derive(Clone, Default)]
pub struct Journal {
    entries: Vec<Entry>,
    keys: HashSet<(String, Option<String>)>,
    /// The game may still add to this one.
    pub(super) open: Option<Entry>,
    has_changed: bool,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(rename = "version")]
    _version: Version<1>,
    entries: Vec<Entry>,
}

impl Journal {
    /// The oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().chain(self.open.iter().filter(|it| self.is_news(it)))
    }

    /// Ends the entry that the game was making, so that it is stored too.
    pub fn close_entry(&mut self) {
        self.open.take().into_iter().for_each(|entry| self.push(entry));
    }

    /// For reading and printing, with each place above what was said there.
    pub fn text(&self, with_combat: bool) -> String {
        let (mut text, mut place) = (String::new(), "");
        for entry in self.entries().filter(|it| with_combat || !it.is_combat) {
            if std::mem::replace(&mut place, &entry.place) != entry.place {
                text += &format!("[{}]\n", if place.is_empty() { "Off the map" } else { place });
            }
            text += &format!("{}\n\n", entry.text);
        }
        text
    }

    fn is_news(&self, entry: &Entry) -> bool {
        let key = entry.key();
        !key.0.is_empty() && !self.keys.contains(&key)
    }

    fn push(&mut self, entry: Entry) {
        if self.is_news(&entry) {
            self.keys.insert(entry.key());
            self.entries.push(entry);
            self.has_changed = true;
            // Counting takes as long as the journal is, so it is not done for each entry.
            if self.entries.len().is_multiple_of(100) {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        let in_combat = self.entries.iter().filter(|it| it.is_combat).count();
        let others = self.entries.len() - in_combat;
        let mut excess =
            [others.saturating_sub(MOST_ENTRIES), in_combat.saturating_sub(MOST_OF_COMBAT)];
        self.entries.retain(|entry| {
            let excess = &mut excess[usize::from(entry.is_combat)];
            let goes = std::mem::replace(excess, excess.saturating_sub(1)) > 0;
            !(goes && self.keys.remove(&entry.key()))
        });
    }
}

impl Kept for Journal {
    fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        let (Stored { entries, .. }, mut journal) =
            (serde_json::from_slice(json)?, Self::default());
        entries.into_iter().for_each(|entry| journal.push(entry));
        Ok(Self { has_changed: false, ..journal })
    }

    fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "version": 1, "entries": self.entries }))
    }

    fn add(&mut self, later: &Self) {
        later.entries.iter().for_each(|entry| self.push(entry.clone()));
        self.open.clone_from(&later.open);
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
