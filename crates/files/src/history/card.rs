//! A game's place on the shelf.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{DiskId, Store, read_json, take_turn, write_json};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Card {
    /// If the player has chosen one.
    pub title: Option<String>,
    /// The game's other disks.
    pub disks: Vec<DiskId>,
    /// When it was last started, in seconds since 1970.
    pub played: Option<i64>,
    /// It has been taken off the shelf, until it is next played.
    pub is_hidden: bool,
}

impl Store {
    pub fn card(&self, game: &DiskId) -> Result<Card> {
        read_json(&self.card_file(game)?)
    }

    pub fn change_card(&self, game: &DiskId, change: impl FnOnce(&mut Card)) -> Result<()> {
        let path = self.card_file(game)?;
        let _turn = take_turn(&path)?;
        let mut card = read_json(&path)?;
        change(&mut card);
        // The shelf lists the disks that the index has facts of.
        self.change_facts(game, |_| {})?;
        write_json(&path, &card)
    }

    fn card_file(&self, game: &DiskId) -> Result<PathBuf> {
        Ok(self.folder(game)?.join("game.json"))
    }
}
