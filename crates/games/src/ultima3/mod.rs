//! Ultima III.

use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::Search;

pub(crate) const GAME: Game =
    Game::new(&["ultima3", "ultima-iii", "ultima-3"], "Ultima III", decode);

fn decode(_search: &mut Search<'_>) -> Vec<Atlas> {
    Vec::new()
}
