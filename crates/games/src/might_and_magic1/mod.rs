//! Might and Magic I.

use winesap_research::map::Atlas;

use crate::game::Game;
use crate::search::Search;

pub(crate) const GAME: Game =
    Game::new(&["might-and-magic1", "might-and-magic", "mm1"], "Might and Magic I", decode);

fn decode(_search: &mut Search<'_>) -> Vec<Atlas> {
    Vec::new()
}
