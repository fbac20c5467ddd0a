//! What is on a square: stairs, a message, a fight.

use std::sync::Arc;

use serde_json::{Map as Object, Value};

use super::kind::Kind;
use super::square::Square;
use crate::link::Link;
use crate::picture::Bitmap;
use crate::source::Location;

/// Something on a square.
#[derive(Clone, Debug)]
pub struct Feature {
    pub kind: Kind,
    pub square: Square,
    /// A name short enough to be written on the map.
    pub label: Option<String>,
    /// Its particulars in the game's data, such as a monster's number.
    pub facts: Object<String, Value>,
    /// What the player reads.
    pub text: Option<String>,
    pub targets: Vec<Target>,
    /// Its rows in the game's tables, such as its monster or its treasure.
    pub links: Vec<Link>,
    /// What the game draws in place of the tile, on a map in the game's own tiles.
    pub art: Option<Bitmap>,
    /// What its script does after the text.
    pub steps: Arc<[Step]>,
    pub at: Location,
    pub text_at: Option<Location>,
}

#[derive(Debug)]
pub struct Step {
    /// From 1. Other steps refer to it by this.
    pub number: usize,
    /// In whole sentences.
    pub does: String,
    /// What the player reads.
    pub text: Option<String>,
    pub at: Location,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub map: String,
    pub square: Option<Square>,
}

impl Feature {
    pub fn new(kind: Kind, square: Square, at: Location) -> Self {
        Self {
            kind,
            square,
            label: None,
            facts: Object::new(),
            text: None,
            targets: Vec::new(),
            links: Vec::new(),
            art: None,
            steps: Arc::default(),
            at,
            text_at: None,
        }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub fn linked(mut self, link: Link) -> Self {
        if !self.links.contains(&link) {
            self.links.push(link);
        }
        self
    }

    pub fn with_fact(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.facts.insert(name.to_owned(), value.into());
        self
    }

    pub fn with_text(self, text: String, at: Location) -> Self {
        Self { text: Some(text), text_at: Some(at), ..self }
    }

    pub fn leading_to(mut self, map: impl ToString, square: Option<Square>) -> Self {
        self.targets.push(Target { map: map.to_string(), square });
        self
    }

    /// Whether there is more to say of it than its symbol does.
    pub(super) fn is_notable(&self) -> bool {
        self.label.is_some()
            || self.text.is_some()
            || !self.facts.is_empty()
            || !self.targets.is_empty()
            || !self.links.is_empty()
            || !self.steps.is_empty()
    }
}
