//! What a front end with a mouse asks of the player beyond commands: other games, and named slots.

use std::path::PathBuf;

use anyhow::Result;

use super::Player;
use crate::games::{Opening, Start, shelf};
use crate::play::Overlay;
use crate::{Session, saves};

impl Player {
    /// Opens files that the player has dropped or chosen. While the list of disks is open, any disk
    /// joins the game.
    pub fn open(&mut self, paths: &[PathBuf], session: &mut Session) -> Result<()> {
        let is_listing = matches!(self.overlay(), Some(Overlay::Picker(_)));
        match Opening::of(paths, session)? {
            Opening::Game(Start { images, state: None }) if is_listing => {
                self.controls.offer_sides(&images, session)
            }
            Opening::Game(start) => self.start(&start, true, session),
            Opening::Sides(images) => self.controls.offer_sides(&images, session),
            Opening::Collection(folder) => self.controls.list_folder(folder, session),
        }
    }

    /// Leaves the game for another.
    pub fn start(
        &mut self,
        start: &Start,
        offers_state: bool,
        session: &mut Session,
    ) -> Result<()> {
        self.shelved = None;
        self.controls.start(start, offers_state, session)
    }

    /// Starts a game from the shelf, where it was left if that can be done.
    pub fn continue_game(&mut self, game: &shelf::Game, session: &mut Session) -> Result<()> {
        if game.id.is_none() || game.id != saves::game_id(session).ok() {
            let start = game.start(&mut session.notices)?;
            self.start(&start, true, session)?;
            start.state.map_or(Ok(()), |_| saves::resume_anyway(session))?;
        }
        self.controls.is_paused = false;
        self.controls.answer_offer(true, session)
    }

    /// Boots the game again, on the machine that its settings describe.
    pub fn restart(&mut self, session: &mut Session) -> Result<()> {
        self.controls.restart(false, session)
    }

    /// Gives a slot of the list that is open a name.
    pub fn name_slot(&mut self, row: usize, name: &str, session: &Session) -> Result<()> {
        let Some(Overlay::History(list)) = &mut self.controls.overlay else { return Ok(()) };
        let Some(Some(slot)) = list.rows.get_mut(row) else { return Ok(()) };
        name.clone_into(&mut slot.entry.label);
        session.host.files.store.set_label(slot, name)
    }

    /// Saves to a slot of the list that is open, which stays open.
    pub fn save_in_list(&mut self, row: usize, session: &mut Session) -> Result<()> {
        let saves = matches!(self.overlay(), Some(Overlay::History(list)) if list.saves);
        saves::save_slot(session, row as u8 + 1)?;
        self.controls.list_history(saves, row, session)
    }
}
