//! What the companion knows, as plain text for scripts and terminals.

use anyhow::{Context, Result, ensure};
use winesap_machine::Machine;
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
    pub fn report(&mut self, report: Report, machine: &Machine) -> Result<String> {
        let game = || self.game().context("no profile knows the game on these disks");
        let text = match report {
            Report::Map { shows_all } => self.map_as_text(shows_all)?,
            Report::Party => {
                let game = game()?.to_owned();
                self.look_at_party(machine);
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
        Ok(text.lines().map(|line| harmless(line) + "\n").collect())
    }
}
