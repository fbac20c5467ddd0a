//! Text on disks and in memory: finding it, searching it, and turning files into plain text.

mod decoded;
mod encoding;
mod language;
pub mod listing;
mod overtyping;
mod passage;
mod pieces;
pub mod plain;
mod search;
mod sift;
mod strings;

pub use decoded::Decoded;
use encoding::{Encoding, Ending};
use overtyping::Overtyped;
pub use passage::Passage;
use pieces::pieces;
pub use search::{Cipher, Hit, Words};
use serde::Serialize;
use sift::{SURE, Sieve, Sifted};

use crate::source::{Contents, Location};

/// Strings with no more than this between them are ranked together, so that they stay in order.
const PASSAGE_GAP: usize = 256;

#[derive(Debug, Serialize)]
pub struct Found {
    pub text: String,
    pub encoding: Encoding,
    pub ending: Ending,
    /// In bytes.
    pub length: usize,
    /// The bits by which it is likelier as English than as noise.
    pub score: i32,
    /// For a known game's text: the map or the part of the game that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Who says it, or where.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(flatten)]
    pub at: Location,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Also what is not taken for language.
    pub all: bool,
    pub in_order: bool,
    /// What was done to the text, and is to be undone first.
    pub cipher: Option<Cipher>,
}

/// The strings of some sources, the passages with the most language first.
pub fn dump(contents: &Contents, options: Options) -> Vec<Found> {
    let mut ranked: Vec<(f32, Found)> = Vec::new();
    for pieces::Piece { data, is_text, is_commodore } in pieces(contents, options.cipher) {
        let plain = options.cipher.map_or(data.bytes.clone(), |it| it.undo_all(&data.bytes).into());
        let shown = Overtyped::of(&plain);
        let bytes = &shown.bytes;
        let strings = Sieve { is_text, is_commodore, keeps_all: options.all }.sift(bytes);
        for (rank, (span, _)) in ranks(&strings).into_iter().zip(strings) {
            let [start, end] = [span.range.start, span.range.end].map(|at| shown.stored_at(at));
            let found = Found {
                text: span.text(bytes),
                encoding: span.encoding,
                ending: span.ending,
                length: end - start,
                score: span.score.round() as i32,
                group: None,
                title: None,
                at: data.locate(start),
            };
            ranked.push((rank, found));
        }
    }
    if !options.in_order {
        ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    }
    ranked.into_iter().map(|(_, found)| found).collect()
}

/// Language has the score of its whole passage, and noise its own.
fn ranks(strings: &[Sifted]) -> Vec<f32> {
    let mut ranks: Vec<f32> = strings.iter().map(|(span, _)| span.score).collect();
    let language: Vec<usize> = (0..strings.len()).filter(|&index| strings[index].1).collect();
    let is_near =
        |&a: &usize, &b: &usize| strings[b].0.range.start <= strings[a].0.range.end + PASSAGE_GAP;
    for passage in language.chunk_by(is_near) {
        let total = passage.iter().map(|&index| ranks[index]).sum::<f32>().max(SURE);
        passage.iter().for_each(|&index| ranks[index] = total);
    }
    ranks
}

/// The places where the words stand under any shift or XOR, the likeliest first.
pub fn search(contents: &Contents, words: &Words, all: bool) -> Vec<Hit> {
    let mut hits: Vec<Hit> =
        pieces::in_every_order(contents).flat_map(|data| words.hits(&data, all)).collect();
    hits.sort_by_key(|hit| std::cmp::Reverse(hit.score));
    let mut seen = std::collections::HashSet::new();
    hits.retain(|hit| seen.insert((hit.at.source.clone(), hit.at.on_medium())));
    hits
}
