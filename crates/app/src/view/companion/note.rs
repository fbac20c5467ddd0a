//! The player's own marks and notes on squares.

use eframe::egui::{
    Align, Button, Color32, Key, Label, Layout, Painter, Rect, RichText, ScrollArea, TextEdit, Ui,
    Vec2,
};
use winesap_session::companion::{Companion, Entry, Note, Notes, Spot};

use super::squares::{self, UNKNOWN};
use crate::theme;
use crate::view::widgets::{main_button, remark};

pub(super) const HEIGHT: f32 = 160.0;
pub(super) const COLOUR: Color32 = Color32::from_rgb(0x8F, 0xE3, 0x9A);
const MARKS: [char; 8] = ['★', '!', '?', '×', '$', '↑', '↓', '♥'];
const LONGEST_NOTE: usize = 4000;

#[derive(Default)]
pub(super) struct Editor {
    spot: Option<Spot>,
    /// It waits for its square.
    pinning: Option<Entry>,
    /// What the player types next is for the note, and not for the game.
    takes_keys: bool,
}

impl Editor {
    pub(super) fn is_open(&self) -> bool {
        self.spot().is_some() || self.pinning.is_some()
    }

    pub(super) fn spot(&self) -> Option<&Spot> {
        self.spot.as_ref().or(self.pinning.as_ref().and_then(|it| it.spot.as_ref()))
    }

    pub(super) fn open(&mut self, spot: Spot) {
        *self = Self { spot: Some(spot), pinning: None, takes_keys: true };
    }

    pub(super) fn offer_to_pin(&mut self, entry: Entry) {
        *self = Self { spot: None, pinning: Some(entry), takes_keys: false };
    }

    /// What has been typed is kept already.
    pub(super) fn close(&mut self) {
        self.spot = None;
    }

    /// The player has clicked a square.
    pub(super) fn choose(&mut self, spot: Spot, notes: &mut Notes) {
        self.pinning.iter().for_each(|entry| notes.pin(&spot, &entry.on_one_line()));
        self.open(spot);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, companion: &mut Companion) {
        if let Some(entry) = self.pinning.clone() {
            ui.label(RichText::new("Click the square to pin this to").font(theme::bold(14.0)));
            ui.horizontal(|ui| {
                if let Some(spot) = entry
                    .spot
                    .clone()
                    .filter(|_| ui.add(main_button("Where it was said")).clicked())
                {
                    self.choose(spot, &mut companion.notes);
                }
                self.pinning.take_if(|_| ui.button("Cancel").clicked());
            });
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| remark(ui, entry.on_one_line()));
        } else if let Some(spot) = self.spot.clone() {
            let map = companion.maps(true).find(|(key, _)| *key == spot.map);
            let name =
                map.and_then(|it| Some(it.1.grid()?.name_of(spot.square()))).unwrap_or_default();
            self.edit(ui, &name, &spot, &mut companion.notes);
        }
    }

    fn edit(&mut self, ui: &mut Ui, name: &str, spot: &Spot, notes: &mut Notes) {
        let before = notes.get(spot).cloned().unwrap_or_default();
        let mut note = before.clone();
        ui.horizontal(|ui| {
            ui.add(
                Label::new(RichText::new(format!("Note on {name}")).font(theme::bold(14.0)))
                    .truncate(),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.spot.take_if(|_| ui.add(Button::new("Done").shortcut_text("Esc")).clicked())
            });
        });
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 4.0);
            for mark in MARKS {
                let (text, is_chosen) =
                    (RichText::new(mark).color(COLOUR), note.mark == Some(mark));
                if ui
                    .add(Button::new(text).selected(is_chosen).min_size(Vec2::splat(26.0)))
                    .clicked()
                {
                    (note.mark, self.takes_keys) = ((!is_chosen).then_some(mark), true);
                }
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let field = TextEdit::multiline(&mut note.text).id_salt(spot).hint_text("Your note");
            let field =
                ui.add(field.char_limit(LONGEST_NOTE).desired_rows(4).desired_width(f32::INFINITY));
            // On a touch screen the focus would bring up the system's keyboard.
            if std::mem::take(&mut self.takes_keys) && !ui.input(|it| it.has_touch_screen()) {
                field.request_focus();
            }
            self.spot.take_if(|_| field.lost_focus() && ui.input(|it| it.key_pressed(Key::Escape)));
        });
        if note != before {
            notes.set(spot, note);
        }
    }
}

/// A note that has no mark is a dot in its square's corner.
pub(super) fn paint_mark(painter: &Painter, square: Rect, note: &Note) {
    let place = Rect::from_center_size(square.center(), square.size().max(Vec2::splat(12.0)));
    if let Some(mark) = note.mark {
        painter.circle_filled(place.center(), place.width() * 0.46, UNKNOWN);
        squares::sign(painter, place, mark, COLOUR);
    } else {
        painter.circle(
            square.lerp_inside([0.75, 0.25]),
            place.width() / 5.0,
            COLOUR,
            (1.0, UNKNOWN),
        );
    }
}
