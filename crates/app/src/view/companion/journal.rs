//! The journal, with its search.

use eframe::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui};
use winesap_session::companion::{Companion, Entry, Spot};

use crate::theme::{self, ACCENT, FAINT, TEXT};
use crate::view::widgets::remark;

/// So many entries are laid out at first, and so many more each time that the player asks.
const PAGE: usize = 30;

pub(super) enum Choice {
    Export,
    Show(Spot),
    Pin(Entry),
}

#[derive(Clone, Default, PartialEq)]
struct Query {
    words: String,
    with_combat: bool,
    /// Beyond the first.
    pages: usize,
}

#[derive(Default)]
pub(super) struct JournalTab {
    query: Query,
    /// The newest first, with the query and the count of changes that they were found for.
    found: Option<((Query, u64), Vec<Entry>)>,
}

impl JournalTab {
    pub(super) fn show(&mut self, ui: &mut Ui, companion: &Companion) -> Option<Choice> {
        let (query, mut choice) = (&mut self.query, None);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                choice = ui.button("Export").clicked().then_some(Choice::Export);
                let fights = Button::new("Fights").selected(query.with_combat);
                query.with_combat ^=
                    ui.add(fights).on_hover_text("Also what was said in fights").clicked();
                ui.add(
                    TextEdit::singleline(&mut query.words)
                        .hint_text("Search")
                        .margin(4)
                        .desired_width(f32::INFINITY),
                );
            });
        });
        let most = (query.pages + 1) * PAGE;
        let wanted = (query.clone(), companion.changes);
        self.found.take_if(|it| it.0 != wanted);
        let (_, found) = self.found.get_or_insert_with(|| {
            let fits = |it: &&Entry| (query.with_combat || !it.is_combat) && it.has(&query.words);
            (
                wanted,
                companion.journal.entries().rev().filter(fits).take(most + 1).cloned().collect(),
            )
        });
        if found.is_empty() {
            remark(
                ui,
                if query.words.is_empty() {
                    "What the game says is kept here."
                } else {
                    "Nothing has these words."
                },
            );
        }
        let can_pin = companion.maps(false).next().is_some();
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            query.pages += usize::from(found.len() > most && ui.button("Earlier").clicked());
            let mut place = "";
            for entry in found.iter().take(most).rev() {
                let is_elsewhere = std::mem::replace(&mut place, &entry.place) != entry.place;
                choice = show_entry(ui, entry, is_elsewhere, can_pin).or(choice.take());
            }
        });
        choice
    }
}

fn show_entry(ui: &mut Ui, entry: &Entry, is_elsewhere: bool, can_pin: bool) -> Option<Choice> {
    let mut choice = None;
    if is_elsewhere {
        ui.add_space(4.0);
        let place = if entry.place.is_empty() { "Off the map" } else { &entry.place };
        let heading = Label::new(RichText::new(place).font(theme::bold(12.0)).color(ACCENT));
        if ui.add(heading.truncate().sense(Sense::CLICK)).clicked() {
            choice = entry.spot.clone().map(Choice::Show);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let pin = Button::new(RichText::new("Pin").font(theme::small()).color(FAINT)).small();
        if can_pin && ui.add(pin.frame_when_inactive(false)).clicked() {
            choice = Some(Choice::Pin(entry.clone()));
        }
        let text = RichText::new(entry.on_one_line()).size(13.0).color(if entry.is_combat {
            FAINT
        } else {
            TEXT
        });
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(text).wrap()));
    });
    choice
}
