//! What every decoder gives, and every renderer takes.

use std::collections::HashSet;

use super::feature::Target;
use super::model::{Finding, Leftover, Map, Shape};
use crate::link::Link;
use crate::picture::Picture;
use crate::source::Location;
use crate::table::Table;
use crate::text::Passage;

/// All that is known of one game.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// As `--game` takes it.
    pub game: String,
    pub title: String,
    pub maps: Vec<Map>,
    /// Text that the maps share, and that none of them points to.
    pub leftovers: Vec<Leftover>,
    /// The text that is on no map.
    pub passages: Vec<Passage>,
    pub tables: Vec<Table>,
    pub pictures: Vec<Picture>,
    /// What is missing and why, in whole sentences: a side, damaged data, or an unknown version.
    pub gaps: Vec<String>,
}

impl Atlas {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.maps.is_empty()
            && self.passages.is_empty()
            && self.tables.is_empty()
            && self.pictures.is_empty()
    }

    /// Where each of its parts starts.
    pub fn places(&self) -> impl Iterator<Item = &Location> {
        (self.maps.iter().map(|it| &it.at))
            .chain(self.tables.iter().flat_map(|table| table.rows.first()).map(|it| &it.at))
            .chain(self.passages.iter().map(|it| &it.at))
            .chain(self.pictures.iter().map(|it| &it.at))
    }

    /// All that `--check` reports, each with its map.
    pub fn findings(&self) -> impl Iterator<Item = (Option<&Map>, Finding)> {
        let of_maps = self.maps.iter().flat_map(|map| {
            let findings =
                map.findings.iter().cloned().chain(map.leftovers.iter().map(Leftover::as_finding));
            findings.map(move |finding| (Some(map), finding))
        });
        of_maps.chain(self.leftovers.iter().map(|leftover| (None, leftover.as_finding())))
    }

    pub fn map(&self, id: &str) -> Option<&Map> {
        self.maps.iter().find(|map| map.id == id)
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }

    pub fn table_mut(&mut self, name: &str) -> Option<&mut Table> {
        self.tables.iter_mut().find(|table| table.name == name)
    }

    pub fn picture(&self, id: &str) -> Option<&Picture> {
        self.pictures.iter().find(|picture| picture.id == id)
    }

    pub fn name_of(&self, table: &str, number: impl Into<usize>) -> Option<&str> {
        self.table(table)?.name_of(number)
    }

    /// Whether what it leads to is here.
    pub fn has(&self, link: &Link) -> bool {
        match link {
            Link::Row { table, number } => {
                self.table(table).is_some_and(|it| it.row(*number).is_some())
            }
            Link::Map(target) => self.map(&target.map).is_some(),
            Link::Picture { id, frame } => {
                self.picture(id).is_some_and(|it| frame.unwrap_or(0) < it.frames.len())
            }
        }
    }

    /// What a link is called. That works also where it leads to nothing.
    pub fn label(&self, link: &Link) -> String {
        match link {
            Link::Row { table, number } => {
                self.name_of(table, *number).map_or(format!("{table} {number}"), str::to_owned)
            }
            Link::Map(Target { map: id, square }) => {
                let map = self.map(id);
                let square =
                    map.and_then(Map::grid).zip(*square).map(|(grid, it)| grid.name_of(it));
                let name = map.map_or(id.clone(), Map::heading);
                square.map_or(name.clone(), |square| format!("{name}, {square}"))
            }
            Link::Picture { id, frame } => frame.map_or(id.clone(), |it| format!("{id} {it}")),
        }
    }

    /// Every text once: the passages, and then what the maps and their leftovers say.
    pub fn all_text(&self) -> Vec<Passage> {
        let mut all = self.passages.clone();
        let unused = |it: &Leftover| Passage::new("unused", &it.text, it.at.clone());
        for map in &self.maps {
            let heading = map.heading();
            let on_map = |text: &str, at: &_| Passage::new(&heading, text, Clone::clone(at));
            for feature in map.grid().iter().flat_map(|grid| &grid.features) {
                let own = feature
                    .text
                    .iter()
                    .map(|it| (it, feature.text_at.as_ref().unwrap_or(&feature.at)));
                let steps = feature.steps.iter().filter_map(|it| Some((it.text.as_ref()?, &it.at)));
                let link = Link::map(&map.id, Some(feature.square));
                all.extend(
                    own.chain(steps).map(|(text, at)| on_map(text, at).linked(link.clone())),
                );
            }
            if let Shape::Rooms(rooms) = &map.shape {
                all.extend(rooms.iter().map(|it| on_map(&it.description, &it.at).titled(&it.name)));
            }
            all.extend(map.leftovers.iter().map(unused));
        }
        all.extend(self.leftovers.iter().map(unused));
        let mut seen = HashSet::new();
        all.retain(|it| {
            !it.text.trim().is_empty() && seen.insert((it.at.to_string(), it.text.clone()))
        });
        all
    }
}
