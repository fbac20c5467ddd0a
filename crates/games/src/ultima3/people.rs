//! The people and monsters that stand on a map, and what they say.

use std::collections::BTreeSet;

use winesap_research::Link;
use winesap_research::map::{Fault, Feature, Finding, Kind, Leftover, Map};
use winesap_research::source::Data;

use super::code::lines;
use super::disks::Disks;
use super::places::{WORLD, on_map};
use super::{characters, monsters, tiles};

const COUNT: usize = 32;
/// There is a list of each: tiles, the ground under them, x, y and manners.
const LISTS: usize = 5;
const MANNERS: [&str; 4] = ["stands still", "wanders", "follows the party", "attacks"];

/// A place's messages, each after a zero.
pub(super) struct Speech {
    data: Data,
    used: BTreeSet<usize>,
}

impl Speech {
    pub(super) fn read(disks: &Disks, letter: char) -> Option<Self> {
        let data = disks.needed(&format!("TLK{letter}"), 1)?.clone();
        Some(Self { data, used: BTreeSet::new() })
    }

    /// Messages count from 1. What is not text, or has no end, is none.
    fn message(&self, number: usize) -> Option<Leftover> {
        let mut zeros = self.data.bytes.iter().enumerate().filter(|(_, byte)| **byte == 0);
        let start = zeros.nth(number.checked_sub(1)?)?.0 + 1;
        let bytes = &self.data.bytes[start..zeros.next()?.0];
        let is_high = bytes.iter().all(|&byte| byte >= 0xA0);
        let is_plain = bytes.iter().all(|byte| matches!(byte, 0x20..=0x7E | 0xFF));
        let text = lines(bytes).replace('\n', " ");
        (is_high || is_plain).then(|| Leftover { text, at: self.data.locate(start) })
    }

    pub(super) fn tell(&mut self, number: usize, feature: Feature, map: &mut Map) -> Feature {
        self.used.insert(number);
        match self.message(number) {
            Some(Leftover { text, at }) => feature.with_text(text, at),
            None => {
                let (detail, at) = (format!("message {number}"), self.data.locate(0));
                map.findings.push(Finding::new(
                    Fault::DamagedText,
                    Some(feature.square),
                    detail,
                    at,
                ));
                feature
            }
        }
    }

    /// Most are left over from the file that the author wrote before.
    pub(super) fn unused(&self) -> Vec<Leftover> {
        let unused = (1..COUNT).filter(|it| !self.used.contains(it));
        unused.filter_map(|it| self.message(it)).filter(|it| it.text.len() > 3).collect()
    }
}

pub(super) fn add(disks: &Disks, map: &mut Map, file: &str, mut speech: Option<Speech>) {
    let Some(data) = disks.needed(file, LISTS * COUNT) else { return };
    let mut features = Vec::new();
    for number in (0..COUNT).filter(|&it| data.bytes[it] != 0) {
        let [tile, _, x, y, flags] = std::array::from_fn(|list| data.bytes[list * COUNT + number]);
        let (tile, at) = (tile / 4, data.locate(number));
        let Some(square) = on_map(x, y) else {
            let detail = format!("someone at x{x} y{y}");
            map.findings.push(Finding::new(Fault::OutOfRange, None, detail, at));
            continue;
        };
        let manner = if map.id == WORLD { 3 } else { usize::from(flags >> 6) };
        let kind = if manner == 3 { Kind::FOE } else { Kind::PERSON };
        let mut feature = Feature::new(kind, square, at)
            .with_fact("manner", MANNERS[manner])
            .linked(Link::row(monsters::TABLE, tile));
        feature.label = disks.name(tile.into()).map(str::to_owned);
        let drawn = map.grid().map(|grid| grid.tiles[square.y][square.x]).filter(|&it| it != tile);
        if let Some(look) = drawn.and_then(|it| disks.name(it.into())) {
            feature = feature.with_fact("looks_like", look);
        }
        features.push(match (&mut speech, usize::from(flags & 15)) {
            _ if tile == tiles::KING => feature.linked(Link::row(characters::EXPERIENCE, 2_u8)),
            (Some(speech), message @ 1..) => speech.tell(message, feature, map),
            _ => feature,
        });
    }
    map.leftovers = speech.map(|it| it.unused()).unwrap_or_default();
    if let Some(grid) = map.grid_mut() {
        // A chest or a horse that is alive cannot be taken.
        let is_taken = |it: &Feature| features.iter().any(|own| own.square == it.square);
        grid.features.retain(|it| !(matches!(&*it.kind.name, "chest" | "horse") && is_taken(it)));
        grid.features.extend(features);
    }
}
