//! What is said of a map in words, the same in every format.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Map as Object, Value};

use crate::link::Link;
use crate::map::Atlas;
use crate::map::feature::{Feature, Step, Target};
use crate::map::grid::{Edge, Grid};
use crate::map::kind::Kind;
use crate::map::model::Map;
use crate::map::rooms::Room;
use crate::map::square::{Side, Square, Wall};

/// One thing, on all the squares that have it.
pub(super) struct Note<'a> {
    pub(super) feature: &'a Feature,
    pub(super) squares: Vec<Square>,
    /// All but its text.
    pub(super) summary: String,
}

impl Note<'_> {
    /// Where the map shows the note's number, a few are enough.
    pub(super) fn some_places(&self, grid: &Grid) -> String {
        self.places(grid, 12)
    }

    pub(super) fn places(&self, grid: &Grid, most: usize) -> String {
        let names: Vec<String> =
            self.squares.iter().take(most).map(|&it| grid.name_of(it)).collect();
        match self.squares.len().saturating_sub(most) {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }
}

/// The features that `wanted` picks, by kind.
pub(super) fn of_grid<'a>(
    atlas: &Atlas,
    map: &Map,
    grid: &'a Grid,
    wanted: fn(&Feature) -> bool,
) -> Vec<Note<'a>> {
    let mut features: Vec<&Feature> =
        grid.features.iter().filter(|feature| wanted(feature)).collect();
    features.sort_by_key(|&feature| &feature.kind);
    let mut notes: Vec<Note<'a>> = Vec::new();
    let mut places = HashMap::new();
    for feature in features {
        let summary = summary(atlas, map, grid, feature);
        let words_of_steps: Vec<_> = feature.steps.iter().map(|it| (&it.does, &it.text)).collect();
        let place = *places
            .entry((summary.clone(), &feature.text, &feature.links, words_of_steps))
            .or_insert(notes.len());
        if place == notes.len() {
            notes.push(Note { feature, squares: Vec::new(), summary });
        }
        notes[place].squares.push(feature.square);
    }
    notes
}

/// Each square's features, in the order of their kinds.
pub(super) fn by_square(grid: &Grid) -> BTreeMap<Square, Vec<&Feature>> {
    let mut squares: BTreeMap<Square, Vec<&Feature>> = BTreeMap::new();
    grid.features
        .iter()
        .for_each(|feature| squares.entry(feature.square).or_default().push(feature));
    squares.values_mut().for_each(|features| features.sort_by_key(|&feature| &feature.kind));
    squares
}

pub(super) fn counts(maps: &[Map]) -> BTreeMap<&Kind, usize> {
    let mut counts = BTreeMap::new();
    let features = maps.iter().filter_map(Map::grid).flat_map(|grid| &grid.features);
    features.for_each(|feature| *counts.entry(&feature.kind).or_default() += 1);
    counts
}

pub(super) fn summary(atlas: &Atlas, map: &Map, grid: &Grid, feature: &Feature) -> String {
    let mut text = feature.label.clone().unwrap_or(feature.kind.name.to_string());
    // A place's name says what it is, and a word such as "winds" does not.
    if feature.label.is_some() && feature.kind.is_named_by_kind() {
        text = format!("{}, {text}", feature.kind.name);
    }
    let says_more = |target: &&Target| feature.label.is_none() || target.square.is_some();
    let targets: Vec<String> =
        feature.targets.iter().filter(says_more).map(|it| target(atlas, map, grid, it)).collect();
    if !targets.is_empty() {
        let then = if feature.text.is_some() { ", then" } else { "" };
        text += &format!("{then} to {}", targets.join(" or ").replace(" or level ", ", "));
    }
    if !feature.facts.is_empty() {
        text += &format!(", {}", facts(&feature.facts));
    }
    text
}

/// The names of what it links to, for a format that has no links. Those in its label are left out.
pub(super) fn linked(atlas: &Atlas, feature: &Feature) -> String {
    let names = feature.links.iter().filter(|link| atlas.has(link)).map(|link| atlas.label(link));
    let is_new = |name: &String| !feature.label.as_ref().is_some_and(|label| label.contains(name));
    let names: Vec<String> = names.filter(is_new).collect();
    if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) }
}

/// What a whole map links to, by table.
pub(super) fn belongings(map: &Map) -> BTreeMap<&str, Vec<&Link>> {
    let mut kinds: BTreeMap<&str, Vec<&Link>> = BTreeMap::new();
    map.links.iter().for_each(|link| kinds.entry(link.kind()).or_default().push(link));
    kinds
}

pub(super) fn barred(grid: &Grid, square: Square, side: Side) -> String {
    let is_door = grid.wall(square, side) == Wall::Door;
    format!("{} side: {}", side.name(), if is_door { "locked" } else { "unseen barrier" })
}

/// The lines of a feature's steps, each with whether it is the game's own text.
pub(super) fn steps(feature: &Feature, width: usize) -> Vec<(String, bool)> {
    let mut lines = Vec::new();
    for Step { number, does, text, .. } in feature.steps.iter() {
        let head = format!("{number}. ");
        let indent = " ".repeat(head.len());
        let options =
            textwrap::Options::new(width).initial_indent(&head).subsequent_indent(&indent);
        lines.extend(textwrap::wrap(does, options).iter().map(|line| (line.to_string(), false)));
        let quoted = format!("{indent}| ");
        let options =
            textwrap::Options::new(width).initial_indent(&quoted).subsequent_indent(&quoted);
        let text = text.iter().flat_map(|text| textwrap::wrap(text, &options));
        lines.extend(text.map(|line| (line.trim_end().to_owned(), true)));
    }
    lines
}

fn target(atlas: &Atlas, map: &Map, grid: &Grid, Target { map: id, square }: &Target) -> String {
    let other = atlas.map(id);
    let name = match (id.parse::<usize>(), other) {
        _ if *id == map.id && square.is_some() => None,
        (Ok(level), _) => Some(format!("level {level}")),
        (_, Some(other)) => Some(other.name.replace("The ", "the ")),
        (_, None) => Some(id.clone()),
    };
    let square = square.map(|square| other.and_then(Map::grid).unwrap_or(grid).name_of(square));
    name.into_iter().chain(square).collect::<Vec<_>>().join(", ")
}

pub(super) fn facts(facts: &Object<String, Value>) -> String {
    let fact = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::String(text) => text.clone(),
            Value::Bool(allowed) => if *allowed { "yes" } else { "no" }.to_owned(),
            Value::Array(items) => items
                .iter()
                .map(|it| it.as_str().map_or(it.to_string(), str::to_owned))
                .collect::<Vec<_>>()
                .join(" "),
            other => other.to_string(),
        };
        format!("{} {value}", name.replace('_', " "))
    };
    facts.iter().map(fact).collect::<Vec<_>>().join(", ")
}

pub(super) fn edge(Edge { side, from_here, from_beyond, .. }: Edge) -> String {
    format!(
        "{} side: {} from here, {} from beyond",
        side.name(),
        from_here.name(),
        from_beyond.name()
    )
}

pub(super) fn exits(room: &Room) -> String {
    let exits: Vec<String> =
        room.exits.iter().map(|it| format!("{} {}", it.direction.name, it.to)).collect();
    if exits.is_empty() { "no exits".to_owned() } else { exits.join(", ") }
}

/// The lines under a map's heading.
pub(super) fn preamble(map: &Map) -> Vec<String> {
    let facts = (!map.facts.is_empty()).then(|| facts(&map.facts));
    let unverified =
        map.unverified.as_ref().map(|what| format!("Unverified on a real disk: {what}."));
    [Some(map.at.to_string()), facts, unverified].into_iter().flatten().collect()
}
