//! The interface, and where its parts lie. Only a menu ever covers the Apple's picture: anything
//! else that opens makes the picture smaller.

mod companion;
mod crisp_text;
mod disk_list;
mod drives;
mod gamepad;
mod help;
mod history;
mod menus;
mod screen;
mod settings;
mod shelf;
mod status;
mod thumbnails;
mod touch;
mod widgets;
mod window_frame;

use eframe::egui::{CentralPanel, Frame, Key, Margin, Panel, Popup, Sense, Ui};
use winesap_host::games::shelf::title;
use winesap_host::play::{Command, Overlay, Tab};
use winesap_machine::video;
use winesap_session::screen_text;

use crate::scene::{Page, Scene, Surroundings};
use crate::theme::PANEL;

const SIDE_WIDTH: f32 = 320.0;
const NARROWEST_SIDE: f32 = 300.0;
/// In full screen, the bars show when the pointer is this near to the top or the bottom.
const EDGE: f32 = 4.0;
const BARS_REACH: f32 = 110.0;
/// On a phone that lies on its side, the menu must do for the drives.
const LEAST_ROOM_WITH_DRIVES: f32 = 340.0;

#[derive(Default)]
pub(crate) struct View {
    screen: screen::Screen,
    companion: companion::CompanionPanel,
    thumbnails: thumbnails::Thumbnails,
    disk_list: disk_list::DiskList,
    history: history::History,
    settings: settings::SettingsPage,
    /// While it is on view.
    shelf: Option<shelf::Shelf>,
    /// While they are on view.
    touch: Option<touch::TouchControls>,
    /// With the game and the count of its disks that it was looked up for.
    title: (String, Option<(Option<String>, usize)>),
    status: String,
    shows_bars: bool,
}

impl View {
    pub(crate) fn new(surroundings: &Surroundings) -> Self {
        Self { touch: surroundings.has_touch_screen.then(Default::default), ..Self::default() }
    }

    /// The game's. It is empty if there is no disk.
    pub(crate) fn title(&self) -> &str {
        &self.title.0
    }

    pub(crate) fn status(&self) -> &str {
        &self.status
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        (frame, drawn): (&video::Frame, &screen_text::Page),
        scene: &mut Scene<'_>,
    ) {
        self.follow_title(scene);
        self.thumbnails.collect(ui.ctx(), scene.session.display);
        let is_deeper = Popup::is_any_open(ui.ctx()) || self.has_dialog();
        if scene.input.page != Page::Game
            && !is_deeper
            && ui.input(|it| it.key_pressed(Key::Escape))
        {
            scene.wish(scene.input.page);
        }
        let shows_bars = self.shows_bars(ui, scene);
        if shows_bars {
            let bar = Panel::top("menus").frame(padded(8, 4));
            bar.show(ui, |ui| menus::show(ui, &self.title.0, &mut self.touch, scene));
        }
        self.status = status::show(ui, shows_bars, scene);
        if scene.input.page == Page::Shelf {
            let shelf = self.shelf.get_or_insert_with(|| shelf::Shelf::read(scene));
            let page = CentralPanel::default().frame(padded(0, 0));
            page.show(ui, |ui| shelf.show(ui, frame, &mut self.thumbnails, scene));
            return;
        }
        if self.shelf.take().is_some() {
            // The game may have been renamed.
            self.title.1 = None;
        }

        let preview = history::preview(ui, &mut self.thumbnails, scene);
        let is_upright = ui.available_width() < ui.available_height();
        if matches!(scene.player.overlay(), Some(Overlay::History(list)) if !list.saves) {
            self.history.show_timeline(ui, &mut self.thumbnails, scene);
        } else if shows_bars && ui.available_height() > LEAST_ROOM_WITH_DRIVES {
            drives::show(ui, scene);
        }
        self.show_side(ui, is_upright, scene);
        CentralPanel::no_frame().show(ui, |ui| {
            self.screen.show(
                ui,
                preview.as_ref().map_or((frame, Some(drawn)), |it| (it, None)),
                scene,
            );
        });
    }

    fn has_dialog(&self) -> bool {
        self.shelf.as_ref().is_some_and(shelf::Shelf::has_dialog)
    }

    /// Beside the picture or, on an upright screen, below it.
    fn show_side(&mut self, ui: &mut Ui, is_upright: bool, scene: &mut Scene<'_>) {
        let room = ui.available_size();
        let panel = |width: f32| {
            let below = (room.y - room.x * 0.75).clamp(room.y * 0.4, room.y * 0.7);
            let (panel, size) = match is_upright {
                true => (Panel::bottom("below"), below),
                false => (Panel::right("beside"), width.min(NARROWEST_SIDE.max(room.x * 0.55))),
            };
            panel.resizable(false).exact_size(size).frame(padded(12, 10))
        };
        let (list, has_keys) = (panel(SIDE_WIDTH), self.touch.is_some());
        match (scene.input.page, scene.player.overlay()) {
            (Page::Settings, _) => _ = list.show(ui, |ui| self.settings.show(ui, scene)),
            (Page::Gamepad, _) => {
                _ = list.show(ui, |ui| gamepad::show(ui, &mut self.settings, scene))
            }
            (Page::Messages, _) => _ = list.show(ui, |ui| status::show_past(ui, scene)),
            (_, Some(Overlay::Help)) => _ = list.show(ui, |ui| help::show(ui, scene)),
            (_, Some(Overlay::Picker(_))) => _ = list.show(ui, |ui| self.disk_list.show(ui, scene)),
            (_, Some(Overlay::History(_))) => {
                list.show(ui, |ui| self.history.show_slots(ui, &mut self.thumbnails, scene));
            }
            _ => match (&mut self.touch, scene.player.companion(scene.session)) {
                (Some(touch), view) if !view.is_some_and(|it| it.is_chosen) => {
                    let panel = panel(480.0).frame(padded(4, 4));
                    panel.show(ui, |ui| {
                        let spare = touch.show(ui, scene);
                        view.into_iter().for_each(|it| {
                            self.companion.show_small_map(ui, spare, it.shows_all, scene)
                        });
                        if view.is_some()
                            && ui.interact(spare, ui.scope_id().with("map"), Sense::CLICK).clicked()
                        {
                            scene.wish(Command::ShowTab(Some(Tab::Map)));
                        }
                    });
                }
                (_, Some(view)) => {
                    let width = (room.x - room.y * 4.0 / 3.0)
                        .clamp(SIDE_WIDTH, SIDE_WIDTH.max(room.x / 3.0));
                    panel(width).show(ui, |ui| self.companion.show(ui, view, has_keys, scene));
                }
                (_, None) => {}
            },
        }
    }

    fn shows_bars(&mut self, ui: &Ui, scene: &Scene<'_>) -> bool {
        let reach = if self.shows_bars { BARS_REACH } else { EDGE };
        let middle = ui.max_rect().shrink2([0.0, reach].into()).y_range();
        self.shows_bars = !scene.surroundings.is_full_screen
            || self.touch.is_some()
            || scene.input.page != Page::Game
            || Popup::is_any_open(ui.ctx())
            || ui.ctx().pointer_hover_pos().is_some_and(|at| !middle.contains(at.y));
        self.shows_bars
    }

    fn follow_title(&mut self, scene: &Scene<'_>) {
        let disks = &scene.session.disks;
        let now = Some((disks.game().map(|it| it.name.clone()), disks.disks().len()));
        if self.title.1 != now {
            self.title = (title(scene.session).unwrap_or_default(), now);
        }
    }
}

fn padded(across: i8, down: i8) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(across, down))
}
