//! Might and Magic II.

use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::Search;

pub(crate) const GAME: Game = Game::new(&["might-and-magic2", "mm2"], "Might and Magic II", decode);

fn decode(_search: &mut Search<'_>) -> Vec<Atlas> {
    Vec::new()
}
