//! A game's slots, and its history as a timeline. The picture shows whichever is chosen.

use eframe::egui::{
    Align, Align2, Button, Layout, Panel, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind,
    TextEdit, Ui, UiBuilder, pos2, vec2,
};
use winesap_files::history::{Kind, Listed};
use winesap_host::play::{Command, HistoryList, Overlay, SLOTS};
use winesap_machine::video::Frame;

use super::thumbnails::Thumbnails;
use super::widgets::{heading, line, main_button, remark, when};
use crate::scene::Scene;
use crate::theme::{self, ACCENT, CARD, FAINT, HOVERED, RADIUS, SURROUND, TEXT, TINT};

const SLOT_HEIGHT: f32 = 72.0;
const EMPTY_SLOT_HEIGHT: f32 = 36.0;
const PICTURE: [f32; 2] = [112.0, 84.0];
const STEP: f32 = 128.0;
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub(super) struct History {
    /// The row that each of the two lists has scrolled to.
    followed: [Option<usize>; 2],
    /// The slot whose name is being typed.
    naming: Option<(usize, String)>,
}

fn list<'a>(scene: &'a Scene<'_>) -> Option<&'a HistoryList> {
    if let Some(Overlay::History(list)) = scene.player.overlay() { Some(list) } else { None }
}

/// The screen of the state that would be loaded.
pub(super) fn preview(ui: &Ui, thumbnails: &mut Thumbnails, scene: &Scene<'_>) -> Option<Frame> {
    let list = list(scene).filter(|list| !list.saves)?;
    thumbnails.frame(ui.ctx(), &scene.session.host.files.store, list.rows[list.chosen].as_ref()?)
}

impl History {
    pub(super) fn show_slots(
        &mut self,
        ui: &mut Ui,
        thumbnails: &mut Thumbnails,
        scene: &mut Scene<'_>,
    ) {
        let Some(list) = list(scene) else { return };
        let (saves, chosen, slots) = (list.saves, list.chosen, list.rows[..SLOTS].to_vec());
        heading(ui, if saves { "Save to a slot" } else { "Slots" }, Command::Close, scene);
        if !scene.surroundings.has_touch_screen {
            remark(ui, if saves { "A digit or Return saves." } else { "A digit or Return loads." });
        }
        let has_moved = self.followed[0].replace(chosen) != Some(chosen);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (row, slot) in slots.iter().enumerate() {
                let height = if slot.is_some() { SLOT_HEIGHT } else { EMPTY_SLOT_HEIGHT };
                let (id, rect) = ui.allocate_space(vec2(ui.available_width(), height));
                if row == chosen && has_moved {
                    ui.scroll_to_rect(rect, None);
                }
                if ui.interact(rect, id, Sense::CLICK).clicked() {
                    scene.wish(Command::Select(row));
                }
                ui.painter().rect_filled(rect, RADIUS, if row == chosen { TINT } else { CARD });
                self.show_slot(ui, rect, (row, slot.as_ref()), thumbnails, scene);
            }
        });
    }

    fn show_slot(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (row, slot): (usize, Option<&Listed>),
        thumbnails: &mut Thumbnails,
        scene: &mut Scene<'_>,
    ) {
        let number = (pos2(rect.left() + 13.0, rect.center().y), Align2::CENTER_CENTER);
        line(ui.painter(), number, 20.0, &(row + 1).to_string(), (theme::bold(14.0), FAINT));
        let inside = rect.shrink(5.0).with_min_x(rect.left() + 26.0);
        let lower = inside.with_min_y(inside.bottom() - 26.0);
        let buttons = &mut ui.new_child(
            UiBuilder::new()
                .id_salt(row)
                .max_rect(lower)
                .layout(Layout::right_to_left(Align::Center)),
        );
        (buttons.spacing_mut().item_spacing.x, buttons.spacing_mut().button_padding.x) = (4.0, 7.0);
        let small = |text| Button::new(RichText::new(text).font(theme::small()));
        if buttons.add(small("Save")).clicked() {
            scene.act(|player, session| player.save_in_list(row, session));
        }
        let Some(slot) = slot else {
            let at = (inside.left_center(), Align2::LEFT_CENTER);
            line(ui.painter(), at, inside.width(), "Empty", (theme::body(), FAINT));
            return;
        };
        if buttons.add(small("Load")).clicked() {
            scene.wish(Command::LoadSlot(Some(row as u8 + 1)));
        }
        let picture = inside.with_max_x(inside.left() + inside.height() * 4.0 / 3.0);
        thumbnails.draw(ui, picture, &scene.session.host.files.store, Some(slot));
        let left = picture.right() + 8.0;
        let at = (pos2(left, lower.center().y), Align2::LEFT_CENTER);
        line(
            ui.painter(),
            at,
            buttons.min_rect().left() - left,
            &when(slot.entry.time),
            (theme::small(), FAINT),
        );
        let field = Rect::from_min_max(
            pos2(left - 4.0, inside.top() + 2.0),
            pos2(inside.right(), inside.top() + 28.0),
        );
        self.name_field(ui, field, (row, slot), scene);
    }

    fn name_field(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        (row, slot): (usize, &Listed),
        scene: &mut Scene<'_>,
    ) {
        let typed = self.naming.clone().filter(|(named, _)| *named == row);
        let mut name = typed.map_or(slot.entry.label.clone(), |(_, name)| name);
        let field =
            TextEdit::singleline(&mut name).id_salt(("name", row)).hint_text("Name this slot");
        let field = field.char_limit(LONGEST_NAME).background_color(SURROUND.gamma_multiply(0.4));
        let response = ui.place(rect, field.align(Align2::LEFT_CENTER));
        // It is stored as it is typed, since the list can be closed in many ways.
        if response.changed() {
            scene.act(|player, session| player.name_slot(row, name.trim(), session));
        }
        self.naming.take_if(|(named, _)| *named == row);
        if response.has_focus() {
            self.naming = Some((row, name));
        }
    }

    pub(super) fn show_timeline(
        &mut self,
        ui: &mut Ui,
        thumbnails: &mut Thumbnails,
        scene: &mut Scene<'_>,
    ) {
        let Some(list) = list(scene).cloned() else { return };
        let panel = Panel::bottom("timeline").resizable(false).exact_size(196.0);
        panel.frame(super::padded(12, 8)).show(ui, |ui| {
            timeline_header(ui, &list, scene);
            let has_moved = self.followed[1].replace(list.chosen) != Some(list.chosen);
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().auto_shrink(false).stick_to_right(true).show(ui, |ui| {
                let size = vec2(STEP * (list.rows.len() - SLOTS) as f32, ui.available_height());
                let (_, all) = ui.allocate_space(size);
                for (place, (row, listed)) in
                    list.rows.iter().enumerate().skip(SLOTS).rev().enumerate()
                {
                    let rect = Rect::from_min_size(
                        all.min + vec2(place as f32 * STEP, 0.0),
                        vec2(STEP, size.y),
                    );
                    if row == list.chosen && has_moved {
                        ui.scroll_to_rect(rect, None);
                    }
                    if let Some(listed) = listed.as_ref().filter(|_| ui.is_rect_visible(rect)) {
                        show_entry(ui, rect, (row, listed), &list, thumbnails, scene);
                    }
                }
            });
        });
    }
}

fn timeline_header(ui: &mut Ui, list: &HistoryList, scene: &mut Scene<'_>) {
    ui.horizontal(|ui| {
        ui.heading("History");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let chosen = list.rows[list.chosen].as_ref().filter(|_| list.chosen >= SLOTS);
            let text = match chosen {
                Some(listed) if listed.entry.form.is_some() => "Restore this disk",
                Some(listed) if listed.entry.kind == Kind::Map => "Restore this map",
                _ => "Go back to here",
            };
            if ui.add_enabled(chosen.is_some(), main_button(text)).clicked() {
                scene.wish(Command::Choose);
            }
            let undo = ui.add_enabled(list.undo.is_some(), Button::new("Undo").shortcut_text("0"));
            if undo.on_hover_text("Undo the last load, rewind or restart").clicked() {
                scene.wish(Command::Undo);
            }
            let text =
                chosen.map(|it| format!("{}, {}", it.description_for(&list.game), it.entry.date()));
            let text = text.unwrap_or(
                "Choose a moment. Going back loses nothing, since the present is kept too."
                    .to_owned(),
            );
            let rest = ui.available_rect_before_wrap();
            if rest.width() > 200.0 {
                line(
                    ui.painter(),
                    (rest.left_center(), Align2::LEFT_CENTER),
                    rest.width(),
                    &text,
                    (theme::body(), FAINT),
                );
            }
        });
    });
}

fn show_entry(
    ui: &mut Ui,
    rect: Rect,
    (row, listed): (usize, &Listed),
    list: &HistoryList,
    thumbnails: &mut Thumbnails,
    scene: &mut Scene<'_>,
) {
    let response = ui.interact(rect, ui.scope_id().with(row), Sense::CLICK);
    let picture = Rect::from_center_size(
        rect.center_top() + vec2(0.0, PICTURE[1] / 2.0 + 2.0),
        PICTURE.into(),
    );
    thumbnails.draw(ui, picture, &scene.session.host.files.store, Some(listed));
    let colour = match (row == list.chosen, response.hovered()) {
        (true, _) => ACCENT,
        (_, true) => FAINT,
        _ => HOVERED,
    };
    let (painter, rail) = (ui.painter(), picture.center_bottom() + vec2(0.0, 11.0));
    painter.rect_stroke(
        picture,
        3,
        Stroke::new(if row == list.chosen { 2.0 } else { 1.0 }, colour),
        StrokeKind::Outside,
    );
    painter.hline(rect.x_range(), rail.y, Stroke::new(2.0, HOVERED));
    painter.circle_filled(rail, 4.0, if row == list.chosen { ACCENT } else { FAINT });
    let below = |down| (rail + vec2(0.0, down), Align2::CENTER_CENTER);
    line(painter, below(15.0), STEP - 6.0, &when(listed.entry.time), (theme::small(), TEXT));
    line(painter, below(30.0), STEP - 6.0, &listed.description(), (theme::small(), FAINT));
    if response.clicked() {
        scene.wish(Command::Select(row));
    }
    if response.double_clicked() && listed.is_state() {
        scene.wish(Command::Choose);
    }
}
