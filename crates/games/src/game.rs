//! What each game's folder says of its game.

use winesap_research::map::Atlas;

use crate::search::Search;

/// A game that Winesap knows.
#[derive(Clone, Copy)]
pub struct Game {
    /// As `--game`, profiles and map JSON have it, and then its aliases.
    pub(crate) names: &'static [&'static str],
    /// For `--help`.
    pub(crate) description: &'static str,
    /// Looks through all that it is given for the game's maps, text, tables and pictures.
    pub(crate) decode: fn(&mut Search<'_>) -> Vec<Atlas>,
    /// The name of a game whose decoder would find this one's maps again.
    pub(crate) shares_format_with: Option<&'static str>,
    /// The text of its live-map profile.
    pub(crate) live_map: Option<&'static str>,
}

impl Game {
    /// One that has no live map.
    pub(crate) const fn new(
        names: &'static [&'static str],
        description: &'static str,
        decode: fn(&mut Search<'_>) -> Vec<Atlas>,
    ) -> Self {
        Self { names, description, decode, shares_format_with: None, live_map: None }
    }
}
