//! The live map as it is shown.

use anyhow::{Context, Result};
use winesap_research::map::{Knowledge, Map, Sketch, Square};

use super::{Companion, Position};

impl Companion {
    /// The maps of which the party knows something, or all. Each has what its squares and notes are
    /// kept under.
    pub fn maps(&self, all: bool) -> impl Iterator<Item = (String, &Map)> {
        let own = self.position().filter(|it| it.map < self.atlas().maps.len());
        let maps = self.atlas().maps.iter().enumerate().filter(|(_, map)| map.grid().is_some());
        maps.filter_map(move |(index, map)| {
            let own = own.filter(|it| it.map == index).map(|it| it.id.clone());
            let is_own = own.is_some();
            let key = own.unwrap_or_else(|| self.guide.key_of(&map.id));
            (all || is_own || self.visited.has(&key)).then_some((key, map))
        })
    }

    /// What the party knows of a map's squares, unless all is revealed.
    pub fn knowledge(&self, key: &str, shows_all: bool) -> impl Fn(Square) -> Knowledge {
        let known = self.visited.of(key);
        move |square| if shows_all { Knowledge::Visited } else { known(square) }
    }

    /// `most` says how many columns and rows fit, of a map with walls or of one without.
    pub fn sketch(&self, shows_all: bool, most: impl Fn(bool) -> (usize, usize)) -> Result<Sketch> {
        let game = self.game().context("no profile knows the game on these disks")?;
        let sketch = self.position().and_then(|Position { id, map, party, is_there }| {
            let (map, known) = (self.atlas().maps.get(*map)?, self.knowledge(id, shows_all));
            let most = most(!map.grid()?.walls.is_empty());
            Sketch::of(map, known, party.square, is_there.then_some(*party), most)
        });
        sketch.with_context(|| format!("the party has not been on a map of {game} yet"))
    }

    /// Without the blank lines above and below.
    pub(super) fn map_as_text(&self, shows_all: bool) -> Result<String> {
        let sketch = self.sketch(shows_all, |_| (usize::MAX, usize::MAX))?;
        let line = |line: Vec<(char, _)>| {
            line.iter().map(|(sign, _)| sign).collect::<String>().trim_end().to_owned()
        };
        let lines: Vec<String> = sketch.lines().into_iter().map(line).collect();
        let title = sketch.title.replace(char::is_control, " ");
        Ok(format!("{title}\n{}\n{}\n", sketch.caption, lines.join("\n").trim_matches('\n')))
    }
}
