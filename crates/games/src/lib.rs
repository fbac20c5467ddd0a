//! The games that Winesap knows, with one folder for each.
//!
//! A folder holds all that is known of its game: how to recognise its disks, the descriptions of
//! its records (`layout.toml`), the decoders of the rest, the companion's profile (`profile.toml`) and
//! any probes. To add a game, give its folder a `GAME`, and
//! name the folder in the two lists below. `game` and `search` are what the folders share.

mod game;
mod search;

mod bards_tale;
mod eamon;
mod might_and_magic1;
mod might_and_magic2;
pub mod phantasie;
mod ultima3;
mod ultima4;
mod ultima5;
mod winesap;
mod wizardry;

use anyhow::Result;
pub use game::Game;
use search::Search;
use winesap_machine::Machine;
use winesap_plaintext::Choice;
use winesap_research::map::Atlas;
use winesap_research::source::Contents;
use winesap_session::companion::{Decoder, PartyStatus, Profile};

/// In the order in which they are looked for.
const GAMES: &[Game] = &[
    winesap::GAME,
    bards_tale::GAME,
    wizardry::GAME,
    ultima4::GAME,
    eamon::GAME,
    phantasie::GAME,
    ultima3::GAME,
    ultima5::GAME,
    might_and_magic1::GAME,
    might_and_magic2::GAME,
];

impl Game {
    /// The bundled game, and any world that Winesap built.
    pub const WINESAP: Self = winesap::GAME;
}

impl Choice for Game {
    const ALL: &'static [Self] = GAMES;

    fn spellings(self) -> &'static [&'static str] {
        self.names
    }

    fn help(self) -> Option<&'static str> {
        Some(self.description)
    }
}

impl Decoder for Game {
    fn atlases(&self, contents: &Contents) -> Vec<Atlas> {
        let notes = &mut Vec::new();
        decode(Search { contents, is_told: false, notes }, &[*self])
    }

    fn sides(&self, contents: &Contents) -> Vec<String> {
        (self.sides)(&mut Search { contents, is_told: false, notes: &mut Vec::new() })
    }

    fn complete_party(&self, machine: &Machine, atlas: &Atlas, party: &mut PartyStatus) {
        (self.complete_party)(machine, atlas, party);
    }
}

/// The atlases in some sources, of one game or of any that is known. Their gaps are noted too.
pub fn recognise(contents: &Contents, game: Option<Game>, notes: &mut Vec<String>) -> Vec<Atlas> {
    let search = Search { contents, is_told: game.is_some(), notes };
    decode(search, game.as_ref().map_or(GAMES, std::slice::from_ref))
}

fn decode(mut search: Search<'_>, games: &[Game]) -> Vec<Atlas> {
    let (mut atlases, mut covered) = (Vec::new(), Vec::new());
    for game in games {
        if covered.contains(&game.name()) {
            continue;
        }
        for atlas in (game.decode)(&mut search) {
            search.notes.extend(atlas.gaps.iter().map(|gap| format!("{}: {gap}", atlas.title)));
            if !atlas.is_empty() {
                atlases.push(Atlas { game: game.name().to_owned(), ..atlas });
                covered.extend(game.shares_format_with);
            }
        }
    }
    atlases
}

/// The companion's built-in profiles.
pub fn profiles() -> Result<Vec<Profile>> {
    let texts = GAMES.iter().flat_map(|game| game.profiles.iter().map(|text| (game.name(), text)));
    texts.map(|(name, text)| Profile::built_in::<Game>(name, text)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_profile_can_be_read() {
        assert_eq!(profiles().unwrap().len(), GAMES.iter().flat_map(|it| it.profiles).count());
    }

    #[test]
    fn every_name_means_one_game() {
        for game in GAMES {
            for name in game.names {
                assert_eq!(Game::named(name).map(Game::name), Some(game.name()));
            }
            assert!(game.shares_format_with.is_none_or(|other| Game::named(other).is_some()));
        }
    }
}
