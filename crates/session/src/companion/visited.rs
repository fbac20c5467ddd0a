//! The squares that a player knows, and their file.

use std::collections::BTreeMap;

use serde::Deserialize;
use winesap_plaintext::Version;
use winesap_research::map::{Knowledge, Square};

use super::Kept;

/// In the order of [`Knowledge`].
const SIGNS: [u8; 3] = *b".o#";

/// For each map's id its rows, from `y` = 0 on, with a sign for each square.
#[derive(Clone, Default, Deserialize)]
pub struct Visited {
    #[serde(rename = "version")]
    _version: Option<Version<1>>,
    maps: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    has_changed: bool,
}

impl Kept for Visited {
    fn from_json(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }

    fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!({ "version": 1, "maps": self.maps }))
    }

    fn add(&mut self, other: &Self) {
        for (map, rows) in &other.maps {
            let known = other.of(map);
            for (y, row) in rows.iter().enumerate() {
                (0..row.len())
                    .rev()
                    .map(|x| Square { x, y })
                    .for_each(|it| _ = self.learn(map, it, known(it)));
            }
        }
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

impl Visited {
    pub(super) fn has(&self, map: &str) -> bool {
        self.maps.contains_key(map)
    }

    pub fn of(&self, map: &str) -> impl Fn(Square) -> Knowledge {
        let rows = self.maps.get(map).map_or(&[][..], Vec::as_slice);
        move |Square { x, y }| match rows.get(y).and_then(|row| row.as_bytes().get(x)) {
            Some(b'#') => Knowledge::Visited,
            Some(b'o') => Knowledge::Seen,
            _ => Knowledge::Unknown,
        }
    }

    /// Returns whether that is news.
    pub(super) fn learn(&mut self, map: &str, square: Square, knowledge: Knowledge) -> bool {
        if self.of(map)(square) >= knowledge {
            return false;
        }
        self.has_changed = true;
        let rows = self.maps.entry(map.to_owned()).or_default();
        rows.resize(rows.len().max(square.y + 1), String::new());
        let mut row = std::mem::take(&mut rows[square.y]).into_bytes();
        row.resize(row.len().max(square.x + 1), SIGNS[0]);
        row[square.x] = SIGNS[knowledge as usize];
        rows[square.y] = String::from_utf8_lossy(&row).into_owned();
        true
    }

    /// Returns what was known of the map.
    pub fn forget(&mut self, map: &str) -> Self {
        Self { maps: self.maps.remove_entry(map).into_iter().collect(), ..Self::default() }
    }
}
