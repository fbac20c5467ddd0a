//! Ultima V.

use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::Search;

pub(crate) const GAME: Game = Game::new(&["ultima5", "ultima-v", "ultima-5"], "Ultima V", decode);

fn decode(_search: &mut Search<'_>) -> Vec<Atlas> {
    Vec::new()
}
