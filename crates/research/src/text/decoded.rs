//! A known game's text, beside the strings that are found without knowing the game.

use super::encoding::{Encoding, Ending};
use super::{Cipher, Found, Hit, Passage, Words, language};
use crate::map::Atlas;

pub struct Decoded {
    passages: Vec<Passage>,
    /// The [`letters`] of each, a line for each.
    all_letters: String,
}

/// What stays the same however a text is wrapped or spaced.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_uppercase()).collect()
}

fn score(text: &str) -> i32 {
    language::score(text.bytes().filter(u8::is_ascii)).round() as i32
}

impl Decoded {
    pub fn of(atlases: &[Atlas]) -> Self {
        let passages: Vec<Passage> = atlases.iter().flat_map(Atlas::all_text).collect();
        Self { all_letters: passages.iter().map(|it| letters(&it.text) + "\n").collect(), passages }
    }

    pub fn is_empty(&self) -> bool {
        self.passages.is_empty()
    }

    /// The game's text in its own order, and then the strings that are not a part of it.
    pub fn before(&self, strings: Vec<Found>) -> Vec<Found> {
        let is_new = |found: &Found| {
            let letters = letters(&found.text);
            letters.is_empty() || !self.all_letters.contains(&letters)
        };
        let (new, known): (Vec<Found>, Vec<Found>) = strings.into_iter().partition(is_new);
        let found = self.passages.iter().map(|Passage { group, title, text, at, .. }| {
            // Where it is plain in the data, say how it is stored.
            let plain = known.iter().find(|it| it.at == *at && letters(&it.text) == letters(text));
            Found {
                text: text.clone(),
                encoding: plain.map_or(Encoding::Game, |it| it.encoding),
                ending: plain.map_or(Ending::Unknown, |it| it.ending),
                length: plain.map_or(text.chars().count(), |it| it.length),
                score: plain.map_or_else(|| score(text), |it| it.score),
                group: Some(group.clone()),
                title: title.clone(),
                at: at.clone(),
            }
        });
        found.chain(new).collect()
    }

    /// The `hits` in the bytes, and then the passages with these words that they do not show.
    pub fn after(&self, words: &Words, mut hits: Vec<Hit>) -> Vec<Hit> {
        let spaced = |text: &str| {
            let words =
                text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
            words.collect::<Vec<_>>().join(" ").to_ascii_uppercase()
        };
        let wanted = spaced(&String::from_utf8_lossy(&words.ascii));
        let shown: Vec<String> = hits.iter().map(|hit| letters(&hit.text)).collect();
        let is_new = |text: String| !shown.iter().any(|it| it.contains(&text) || text.contains(it));
        let passages = self.passages.iter();
        let matching =
            passages.filter(|it| spaced(&it.text).contains(&wanted) && is_new(letters(&it.text)));
        hits.extend(matching.map(|Passage { text, at, .. }| Hit {
            text: text.clone(),
            cipher: Cipher::Game,
            score: score(text),
            at: at.clone(),
        }));
        hits
    }
}
