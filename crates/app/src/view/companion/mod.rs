//! The companion beside the picture: the live map, the party, the journal and the card.

mod card;
mod journal;
mod legend;
mod map;
mod note;
mod party;
mod squares;

use eframe::egui::{Button, Panel, Rect, Ui};
use winesap_host::play::{Command, CompanionView, Tab};

use super::padded;
use super::widgets::{button, remark};
use crate::scene::Scene;

const TABS: [(Tab, &str); 4] =
    [(Tab::Map, "Map"), (Tab::Party, "Party"), (Tab::Journal, "Journal"), (Tab::Card, "Card")];
/// With less, the map has the panel to itself.
const ROOM_FOR_SUMMARY: f32 = 430.0;

#[derive(Default)]
pub(super) struct CompanionPanel {
    map: map::MapTab,
    journal: journal::JournalTab,
    card: card::CardTab,
}

impl CompanionPanel {
    /// It `hides_keys` if it stands where the on-screen keys were.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        view: CompanionView,
        hides_keys: bool,
        scene: &mut Scene<'_>,
    ) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in TABS {
                if ui.add(Button::selectable(tab == view.tab, name)).clicked() {
                    scene.wish(Command::ShowTab(Some(tab)));
                }
            }
            if hides_keys {
                button(ui, "Keys", Command::LeaveTab, scene);
            }
        });
        let Some(companion) = &mut scene.session.companion else { return };
        let notes = companion.notes.edits();
        let wish = match view.tab {
            Tab::Map => {
                let party = companion.party().filter(|_| !self.map.is_editing());
                if let Some(party) = party.filter(|_| ui.available_height() > ROOM_FOR_SUMMARY) {
                    let summary =
                        Panel::bottom("summary").show_separator_line(false).resizable(false);
                    let summary =
                        summary.exact_size(party::summary_height(party)).frame(padded(0, 0));
                    summary.show(ui, |ui| party::show_summary(ui, party));
                }
                match companion.why_no_map() {
                    Some(reason) if companion.maps(view.shows_all).next().is_none() => {
                        remark(ui, reason)
                    }
                    _ => self.map.show(ui, companion, view.shows_all),
                }
                None
            }
            Tab::Party => {
                party::show(ui, companion);
                None
            }
            Tab::Journal => match self.journal.show(ui, companion) {
                Some(journal::Choice::Export) => Some(Command::ExportJournal),
                Some(journal::Choice::Show(spot)) => {
                    self.map.go_to(spot);
                    Some(Command::ShowTab(Some(Tab::Map)))
                }
                Some(journal::Choice::Pin(entry)) => {
                    self.map.offer_to_pin(entry);
                    Some(Command::ShowTab(Some(Tab::Map)))
                }
                None => None,
            },
            Tab::Card => {
                self.card.show(ui, companion);
                None
            }
        };
        // A note is saved in the next tick.
        scene.has_acted |= notes != companion.notes.edits();
        wish.into_iter().for_each(|it| scene.wish(it));
    }

    /// Only the squares around the party, where there is no room for more.
    pub(super) fn show_small_map(
        &mut self,
        ui: &Ui,
        room: Rect,
        shows_all: bool,
        scene: &Scene<'_>,
    ) {
        scene.session.companion.iter().for_each(|it| self.map.show_small(ui, room, it, shows_all));
    }
}
