//! What the companion knows, as plain text for scripts and terminals.

use anyhow::{Context, Result, ensure};
use winesap_plaintext::harmless;

use super::Companion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Map { shows_all: bool },
    Party,
    Journal { with_combat: bool },
    Card,
}

impl Companion {
    pub fn report(&self, report: Report) -> Result<String> {
        let game = || self.game().context("no profile knows the game on these disks");
        let text = match report {
            Report::Map { shows_all } => self.map_as_text(shows_all)?,
            Report::Party => {
                let game = game()?;
                self.party()
                    .with_context(|| format!("no party of {game} has been seen yet"))?
                    .to_string()
            }
            Report::Journal { with_combat } => self.journal.text(with_combat),
            Report::Card => {
                let sections: Vec<_> = self.card().iter().map(ToString::to_string).collect();
                ensure!(!sections.is_empty(), "the profile of {} has no card", game()?);
                sections.join("\n")
            }
        };
        Ok(plain(&text))
    }

    /// The journal without the fights, and then the player's notes.
    pub fn notebook(&self) -> String {
        let mut text = self.journal.text(false);
        for (spot, note) in self.notes.iter() {
            let map = self.maps(true).find(|(key, _)| *key == spot.map);
            let place = map.and_then(|(_, map)| map.place_name(spot.square()));
            let place = place.unwrap_or_else(|| format!("{}, x{} y{}", spot.map, spot.x, spot.y));
            let mark = note.mark.map_or(String::new(), |it| format!(" {it}"));
            text += &format!("[Your note: {place}]{mark}\n{}\n\n", note.text);
        }
        plain(&text)
    }
}

fn plain(text: &str) -> String {
    text.lines().map(|line| harmless(line) + "\n").collect()
}
