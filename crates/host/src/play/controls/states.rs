//! Beginning a game, and going to another time in it.

use anyhow::{Context, Result};

use super::Controls;
use crate::desktop::Wording;
use crate::games::{self, Start};
use crate::play::{FrontEnd, HistoryList, Overlay, SLOTS};
use crate::{Session, saves};

impl Controls {
    /// Call this with each new session.
    pub(crate) fn begin(&mut self, offers_state: bool, session: &mut Session) {
        self.follow_settings(session);
        (self.overlay, self.is_paused, self.slot, self.last_stick) = (None, false, 0, None);
        if self.options.front_end == FrontEnd::App {
            session.host.hints.wording = Wording::Menus;
        }
        if self.options.keeps_history {
            saves::begin(session, self.options.resumes());
        }
        if offers_state {
            self.offer_to_resume(session);
        }
    }

    pub(crate) fn follow_settings(&mut self, session: &mut Session) {
        self.options.settings = self.options.settings.for_game(session.disks.game_index(), session);
        session.display = self.options.settings.display();
        session.clears_memory = self.options.settings.clears_memory();
        (self.tab, self.shows_whole_map) = (None, false);
    }

    pub(crate) fn start(
        &mut self,
        start: &Start,
        offers_state: bool,
        session: &mut Session,
    ) -> Result<()> {
        games::switch(start, session, &mut self.options.settings)?;
        self.begin(offers_state && start.state.is_none(), session);
        Ok(())
    }

    /// Boots the game again, on the machine that its settings describe.
    pub(crate) fn restart(&mut self, offers_state: bool, session: &mut Session) -> Result<()> {
        let (disks, files) = (&session.disks, &session.host.files);
        let has_file = |&index: &usize| files[index].digest().is_some();
        let mut order: Vec<_> = (0..disks.disks().len()).filter(has_file).collect();
        order.retain(|&index| disks.disks()[index].is_in_play);
        order.sort_by_key(|&it| (Some(it) != disks.game_index(), disks.disks()[it].bay.is_none()));
        let images = games::sources(order.into_iter().map(|index| files[index].place.key()));
        self.start(&Start { images, state: None }, offers_state, session)
    }

    /// Call this when another game has been booted from the list of disks.
    pub(super) fn enter_booted_game(&mut self, session: &mut Session) -> Result<()> {
        let before = self.options.settings.clone();
        self.follow_settings(session);
        if !self.options.settings.has_machine_of(&before) {
            // It has not run, so there is nothing of it to keep.
            session.forget_past();
            return self.restart(true, session);
        }
        self.offer_to_resume(session);
        Ok(())
    }

    fn offer_to_resume(&mut self, session: &mut Session) {
        let offered = self.options.resumes().then(|| saves::to_resume(session));
        let offered = offered.unwrap_or(Ok(None)).unwrap_or_else(|error| {
            session.notices.push(format!("{error:#}. The game starts from the beginning."));
            None
        });
        self.overlay = offered.map(|it| Overlay::ResumeOffer(it.into()));
    }

    pub(crate) fn answer_offer(&mut self, accepts: bool, session: &mut Session) -> Result<()> {
        let offer = self.overlay.take_if(|it| matches!(it, Overlay::ResumeOffer(_)));
        match offer {
            Some(Overlay::ResumeOffer(offered)) if accepts => saves::load(session, *offered)?,
            Some(_) => self.say("Shift+F12 still has the game that you left."),
            None => return Ok(()),
        }
        self.last_stick = None;
        Ok(())
    }

    pub(crate) fn list_history(
        &mut self,
        saves: bool,
        chosen: usize,
        session: &mut Session,
    ) -> Result<()> {
        self.overlay = Some(Overlay::History(HistoryList::new(saves, chosen, session)?.into()));
        Ok(())
    }

    pub(super) fn choose_from_history(&mut self, session: &mut Session) -> Result<()> {
        let Some(Overlay::History(list)) = &self.overlay else { return Ok(()) };
        match list.rows[list.chosen].clone().filter(|_| list.chosen >= SLOTS) {
            Some(listed) => self.arrive(saves::restore(session, &listed)?),
            None => self.use_slot(Some(list.chosen as u8 + 1), list.saves, session)?,
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, session: &mut Session) -> Result<()> {
        let left = HistoryList::new(false, 0, session)?.undo.context("There is nothing to undo")?;
        self.arrive(saves::restore(session, &left)?);
        Ok(())
    }

    pub(super) fn use_slot(
        &mut self,
        number: Option<u8>,
        saves: bool,
        session: &mut Session,
    ) -> Result<()> {
        let number = number.unwrap_or(self.slot as u8 + 1);
        if saves {
            saves::save_slot(session, number)?;
            self.overlay = None;
        } else {
            let slot = saves::slot(session, number)?;
            self.arrive(saves::restore(session, &slot)?);
        }
        self.slot = usize::from(number) - 1;
        Ok(())
    }

    fn arrive(&mut self, feedback: String) {
        (self.feedback, self.overlay, self.last_stick) = (Some(feedback), None, None);
    }
}
