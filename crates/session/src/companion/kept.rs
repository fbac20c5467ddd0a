//! What the companion keeps with a game. None of it is in a state, so it survives a rewind.

use serde::{Deserialize, Serialize};
use winesap_research::map::Square;

/// Each is one JSON file. Two processes that play the same game add theirs together.
pub trait Kept: Clone + Default + Send + 'static {
    fn from_json(json: &[u8]) -> serde_json::Result<Self>;

    fn to_json(&self) -> String;

    /// Takes in what a `later` one has learnt.
    fn add(&mut self, later: &Self);

    /// Whether there is something to store, since this was last asked.
    fn take_change(&mut self) -> bool;
}

/// A square of one of the game's maps.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Spot {
    pub map: String,
    pub x: usize,
    pub y: usize,
}

impl Spot {
    pub fn new(map: &str, Square { x, y }: Square) -> Self {
        Self { map: map.to_owned(), x, y }
    }

    pub fn square(&self) -> Square {
        Square { x: self.x, y: self.y }
    }
}
