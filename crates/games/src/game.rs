//! What each game's folder says of its game.

use winesap_machine::Machine;
use winesap_research::map::Atlas;
use winesap_session::companion::PartyStatus;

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
    /// The texts of the companion's profiles, one for each edition or version that needs its own.
    pub(crate) profiles: &'static [&'static str],
    /// The names of the game's sides that one disk holds, for a profile's `side`.
    pub(crate) sides: fn(&mut Search<'_>) -> Vec<String>,
    /// Adds to the party what a profile cannot describe.
    pub(crate) complete_party: fn(&Machine, &Atlas, &mut PartyStatus),
}

impl Game {
    /// One that has no profile.
    pub(crate) const fn new(
        names: &'static [&'static str],
        description: &'static str,
        decode: fn(&mut Search<'_>) -> Vec<Atlas>,
    ) -> Self {
        Self {
            names,
            description,
            decode,
            shares_format_with: None,
            profiles: &[],
            sides: |_| Vec::new(),
            complete_party: |_, _, _| {},
        }
    }
}
