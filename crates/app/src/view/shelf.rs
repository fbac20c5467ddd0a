//! The games that have been played.

use eframe::egui::{
    Align, Align2, Button, CursorIcon, Id, Key, Layout, Modal, Popup, Rect, RichText, ScrollArea,
    Sense, Stroke, StrokeKind, TextEdit, TextureHandle, Ui, pos2, vec2,
};
use winesap_files::history::DiskId;
use winesap_host::games::shelf::{self, Game};
use winesap_host::games::uploads;
use winesap_host::{disk_files, saves};
use winesap_machine::video::Frame;
use winesap_plaintext::counted;

use super::thumbnails::{self, Thumbnails};
use super::widgets::{button, floppy, line, remark, square, when};
use crate::scene::{Page, Request, Scene};
use crate::theme::{self, ACCENT, CARD, DANGER, FAINT, RAISED, TEXT};

const LEAST_CARD_WIDTH: f32 = 240.0;
const GAP: f32 = 16.0;
const PADDING: f32 = 10.0;
/// Below the picture.
const CAPTION: f32 = 74.0;
const MOST_ICONS: usize = 6;

pub(super) struct Shelf {
    games: Vec<Game>,
    /// The game that is open, and its screen.
    current: Option<DiskId>,
    screen: Option<TextureHandle>,
    dialog: Option<Dialog>,
    is_new: bool,
}

/// Each is about the game at a place on the shelf.
enum Dialog {
    Rename(usize, String),
    Delete(usize),
}

impl Shelf {
    pub(super) fn read(scene: &mut Scene<'_>) -> Self {
        disk_files::wait(scene.session);
        let games = shelf::games(&scene.session.host.files.store, &mut scene.session.notices);
        scene.has_acted = true;
        Self {
            games,
            current: saves::game_id(scene.session).ok(),
            screen: None,
            dialog: None,
            is_new: true,
        }
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Frame,
        thumbnails: &mut Thumbnails,
        scene: &mut Scene<'_>,
    ) {
        self.screen
            .get_or_insert_with(|| thumbnails::texture(ui.ctx(), frame, scene.session.display));
        let margin = if ui.available_width() < 600.0 { 12 } else { 28 };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            super::padded(margin, 20).show(ui, |ui| {
                header(ui, scene);
                let room = ui.available_width();
                let columns = (((room + GAP) / (LEAST_CARD_WIDTH + GAP)) as usize).max(1);
                let width = (room + GAP) / columns as f32 - GAP;
                let step = vec2(width, (width - 2.0 * PADDING) * 0.75 + PADDING + CAPTION)
                    + vec2(GAP, GAP);
                let (_, all) = ui
                    .allocate_space(vec2(room, step.y * self.games.len().div_ceil(columns) as f32));
                for at in 0..self.games.len() {
                    let corner =
                        all.min + step * vec2((at % columns) as f32, (at / columns) as f32);
                    self.show_card(
                        ui,
                        Rect::from_min_size(corner, step - vec2(GAP, GAP)),
                        at,
                        thumbnails,
                        scene,
                    );
                }
            });
        });
        self.is_new = false;
        if self.show_dialog(ui, scene) {
            *self = Self::read(scene);
        }
    }

    fn show_card(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        at: usize,
        thumbnails: &mut Thumbnails,
        scene: &mut Scene<'_>,
    ) {
        let game = &self.games[at];
        let response = ui
            .interact(rect, ui.scope_id().with(at), Sense::click())
            .on_hover_cursor(CursorIcon::PointingHand);
        if self.is_new && at == 0 {
            response.request_focus();
        }
        if response.gained_focus() && at > 0 {
            response.scroll_to_me(None);
        }
        if response.clicked() && scene.act(|player, session| player.continue_game(game, session)) {
            scene.wish(Page::Shelf);
        }
        if !ui.is_rect_visible(rect) {
            return;
        }
        let fill = if response.hovered() { RAISED } else { CARD };
        let outline = if response.has_focus() { Stroke::new(2.0, ACCENT) } else { Stroke::NONE };
        ui.painter().rect(rect, 10, fill, outline, StrokeKind::Inside);
        let picture = rect.shrink(PADDING).with_max_y(rect.bottom() - CAPTION);
        let is_current = game.id.is_some() && game.id == self.current;
        if is_current {
            thumbnails::draw(ui, picture, self.screen.as_ref());
        } else {
            thumbnails.draw(ui, picture, &scene.session.host.files.store, game.last_state.as_ref());
        }

        let (painter, left) = (ui.painter(), picture.left() + 2.0);
        let row = |down: f32| picture.bottom() + down;
        let title = (pos2(left, row(22.0)), Align2::LEFT_CENTER);
        line(painter, title, picture.width() - 34.0, &game.title, (theme::bold(15.0), TEXT));
        let icons = game.disks.len().clamp(1, MOST_ICONS);
        for icon in 0..icons {
            floppy(painter, square(left + 18.0 * icon as f32, row(50.0), 15.0), FAINT, fill);
        }
        let (state, colour) = match game.played {
            _ if is_current => ("Playing now".to_owned(), ACCENT),
            _ if game.is_missing() => ("Not found".to_owned(), FAINT),
            Some(time) => (when(time), FAINT),
            None => ("Not played yet".to_owned(), FAINT),
        };
        let end = (pos2(picture.right(), row(50.0)), Align2::RIGHT_CENTER);
        let (end, start) = (
            line(painter, end, 130.0, &state, (theme::small(), colour)).left(),
            left + 18.0 * icons as f32 + 3.0,
        );
        let count = counted(game.disks.len().max(1), "disk");
        if end - start > 50.0 {
            line(
                painter,
                (pos2(start, row(50.0)), Align2::LEFT_CENTER),
                end - start,
                &count,
                (theme::small(), FAINT),
            );
        }
        if game.id.is_some() {
            ui.spacing_mut().button_padding.x = 4.0;
            let more = Button::new("…").frame_when_inactive(false).sense(Sense::CLICK);
            let more = ui.place(square(picture.right() - 26.0, row(22.0), 26.0), more);
            Popup::menu(&more).show(|ui| self.menu(ui, at, is_current, scene));
            response.context_menu(|ui| self.menu(ui, at, is_current, scene));
        }
    }

    fn menu(&mut self, ui: &mut Ui, at: usize, is_current: bool, scene: &mut Scene<'_>) {
        let game = &self.games[at];
        let start = |player: &mut winesap_host::Player, session: &mut winesap_host::Session| {
            player.start(&game.start(&mut session.notices)?, false, session)
        };
        if ui.button("Start from the beginning").clicked() && scene.act(start) {
            scene.wish(Page::Shelf);
        }
        if ui.button("Rename…").clicked() {
            self.dialog = Some(Dialog::Rename(at, game.title.clone()));
        }
        let remove =
            if scene.surroundings.is_browser { "Delete…" } else { "Take off the shelf…" };
        if ui.add_enabled(!is_current && !game.is_bundled, Button::new(remove)).clicked() {
            self.dialog = Some(Dialog::Delete(at));
        }
        ui.separator();
        for disk in game.disks.iter().take(16) {
            remark(
                ui,
                format!("{}{}", disk.name, if disk.file.is_none() { " (not found)" } else { "" }),
            );
        }
    }

    /// Returns whether the shelf has changed.
    fn show_dialog(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) -> bool {
        let Some(dialog) = &mut self.dialog else { return false };
        let (Dialog::Rename(at, _) | Dialog::Delete(at)) = *dialog;
        let (game, is_browser) = (&self.games[at], scene.surroundings.is_browser);
        let frame = super::padded(20, 18).fill(CARD).corner_radius(10);
        let modal = Modal::new(Id::unique("shelf")).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(300.0);
            ui.heading(&game.title);
            let (confirm, is_entered) = match dialog {
                Dialog::Rename(_, title) => {
                    let field = ui.add(TextEdit::singleline(title).char_limit(80).desired_width(f32::INFINITY));
                    let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
                    if !field.has_focus() {
                        field.request_focus();
                    }
                    (super::widgets::main_button("Rename"), is_entered)
                }
                Dialog::Delete(_) if is_browser => {
                    ui.label("This deletes its disks, slots and history from this browser. Download first what you want to keep.");
                    (Button::new("Delete").fill(DANGER), false)
                }
                Dialog::Delete(_) => {
                    ui.label("Its disks, slots and history stay. It is back on the shelf when you next open it.");
                    (super::widgets::main_button("Take it off"), false)
                }
            };
            ui.add_space(8.0);
            ui.horizontal(|ui| (ui.add(confirm).clicked() || is_entered, ui.button("Cancel").clicked())).inner
        });
        let (is_confirmed, is_cancelled) = modal.inner;
        if let Some(id) = game.id.as_ref().filter(|_| is_confirmed) {
            scene.act(|_, session| {
                let store = &session.host.files.store;
                match dialog {
                    Dialog::Rename(_, title) => {
                        let title = Some(title.trim().to_owned()).filter(|it| !it.is_empty());
                        store.change_card(id, |card| card.title = title)
                    }
                    Dialog::Delete(_) if is_browser => uploads::delete(store, game, &self.games),
                    Dialog::Delete(_) => store.change_card(id, |card| card.is_hidden = true),
                }
            });
        }
        if is_cancelled || modal.should_close() {
            self.dialog = None;
        }
        is_confirmed
    }
}

fn header(ui: &mut Ui, scene: &mut Scene<'_>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Shelf").font(theme::bold(24.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::new("Close").shortcut_text("Esc")).clicked() {
                scene.wish(Page::Shelf);
            }
            button(ui, "Open…", Request::OpenFiles, scene);
        });
    });
    ui.label(
        RichText::new("Click a game to continue it, or drop disks here to add one.").color(FAINT),
    );
    ui.add_space(12.0);
}
