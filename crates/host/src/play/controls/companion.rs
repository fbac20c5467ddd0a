//! What is shown of the companion, and the commands for it.

use anyhow::{Result, ensure};
use winesap_session::companion::Companion;

use super::Controls;
use crate::play::{Command, FrontEnd};
use crate::settings::Scope;
use crate::{Session, saves};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Map,
    Party,
    Journal,
    Card,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompanionView {
    pub tab: Tab,
    /// The map has the squares that the party has not seen too.
    pub shows_all: bool,
    /// The player has asked for this tab.
    pub is_chosen: bool,
}

impl Controls {
    /// Unless the player asks for it, it takes no room until it has a map or a party to show.
    pub(crate) fn companion_view(&self, session: &Session) -> Option<CompanionView> {
        let companion = session.companion.as_ref().filter(|_| self.options.settings.shows_map())?;
        let usual =
            companion.position().map(|_| Tab::Map).or(companion.party().map(|_| Tab::Party));
        Some(CompanionView {
            tab: self.tab.or(usual)?,
            shows_all: self.shows_whole_map,
            is_chosen: self.tab.is_some(),
        })
    }

    pub(super) fn work_companion(&mut self, command: Command, session: &mut Session) -> Result<()> {
        ensure!(
            self.options.front_end != FrontEnd::PlainWindow,
            "The plain window has no companion. The app and --terminal have it"
        );
        let view = self.companion_view(session);
        let no_map = session.companion.as_ref().and_then(Companion::why_no_map);
        let home = self.options.settings.home_of("map");
        match command {
            Command::ForgetMap => {
                saves::forget_map(session)?;
                self.say("Cleared this map. Shift+F12 can bring it back.");
                return Ok(());
            }
            Command::WholeMap => {
                (self.shows_whole_map, self.tab) = (!self.shows_whole_map, Some(Tab::Map))
            }
            Command::LeaveTab => self.tab = None,
            Command::ShowTab(tab) => {
                let next = [Tab::Party, Tab::Journal, Tab::Card, Tab::Map];
                self.tab =
                    tab.or(view.map(|it| next[it.tab as usize])).or(self.tab).or(Some(Tab::Map));
            }
            // Closing the journal of a game that is not followed says nothing about other games.
            _ if view.is_some()
                && self.tab.take().is_some()
                && self.companion_view(session).is_none() =>
            {
                return Ok(());
            }
            _ if view.is_some() => return self.set(home, "map", Some("false"), session),
            _ => {
                let stored = if self.options.settings.shows_map() {
                    Ok(())
                } else {
                    self.set(home, "map", Some("true"), session)
                };
                if self.companion_view(session).is_none() {
                    (self.tab, self.feedback) = (Some(Tab::Journal), no_map);
                }
                return stored;
            }
        }
        self.set(Scope::Run, "map", Some("true"), session)
    }
}
