//! The menu bar.

use std::path::Path;

use eframe::egui::containers::menu::{MenuConfig, menu_style};
use eframe::egui::{Align2, Button, MenuBar, Popup, Response, ScrollArea, Style, Ui, vec2};
use winesap_host::games::exports;
use winesap_host::play::{Command, SLOTS};
use winesap_host::settings::Scope;

use super::settings::{DISPLAYS, JOYSTICKS, Options};
use super::touch::TouchControls;
use super::widgets::{item, line};
use crate::scene::{Page, Request, Scene};
use crate::theme::{self, FAINT};

pub(super) fn show(
    ui: &mut Ui,
    title: &str,
    touch: &mut Option<TouchControls>,
    scene: &mut Scene<'_>,
) {
    let across = if ui.available_width() < 420.0 { 4.0 } else { 10.0 };
    let style = |across| {
        move |style: &mut Style| {
            menu_style(style);
            (style.spacing.button_padding, style.spacing.item_spacing) =
                (vec2(across, 3.0), vec2(2.0, 2.0));
        }
    };
    MenuBar::new().style(style(across)).config(MenuConfig::new().style(style(10.0))).ui(ui, |ui| {
        let titles = [
            menu(ui, "Game", |ui| game(ui, scene)),
            menu(ui, "Disks", |ui| disks(ui, scene)),
            menu(ui, "Saves", |ui| saves(ui, scene)),
            menu(ui, "Machine", |ui| machine(ui, scene)),
            menu(ui, "View", |ui| view(ui, touch, scene)),
            menu(ui, "Help", |ui| help(ui, scene)),
        ];
        follow_pointer(ui, &titles);
        let rest = match scene.surroundings.lacks_frame {
            true => super::window_frame::show(ui, scene),
            false => ui.available_rect_before_wrap(),
        };
        let rest = rest.shrink2(vec2(6.0, 0.0));
        if rest.width() > 100.0 {
            let at = (rest.right_center(), Align2::RIGHT_CENTER);
            line(ui.painter(), at, rest.width(), title, (theme::bold(14.0), FAINT));
        }
    });
}

/// It scrolls on a screen that is too low for it.
fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> Response {
    let height = ui.ctx().content_rect().height() - 60.0;
    let scrolled = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    let open = ui.menu_button(title, |ui| {
        ui.set_min_width(250.0);
        scrolled.show(ui, contents);
    });
    open.response
}

/// While one menu is open, the pointer moves from one to the next without a click.
fn follow_pointer(ui: &Ui, titles: &[Response]) {
    let is_open = |title: &Response| Popup::is_id_open(ui.ctx(), Popup::default_response_id(title));
    let is_gliding = ui
        .input(|it| it.pointer.is_moving() && !it.pointer.any_down() && !it.pointer.any_released());
    if let Some(title) = titles.iter().find(|it| it.hovered() && !is_open(it))
        && is_gliding
        && titles.iter().any(is_open)
    {
        Popup::open_id(ui.ctx(), Popup::default_response_id(title));
        ui.ctx().request_repaint();
    }
}

fn help(ui: &mut Ui, scene: &mut Scene<'_>) {
    item(ui, "Keys", Command::Help, scene);
    item(ui, "Messages", Page::Messages, scene);
    ui.separator();
    ui.add_enabled(false, Button::new(concat!("Winesap ", env!("CARGO_PKG_VERSION"))));
}

fn game(ui: &mut Ui, scene: &mut Scene<'_>) {
    item(ui, "Shelf", Page::Shelf, scene);
    item(ui, "Open…", Request::OpenFiles, scene);
    item(ui, "Open a folder…", Request::OpenFolder, scene);
    ui.separator();
    item(ui, if scene.player.is_paused() { "Continue" } else { "Pause" }, Command::Pause, scene);
    item(ui, "Paste", Request::Paste, scene);
    item(ui, "Take a screenshot", Command::Screenshot, scene);
    if let Some(folder) =
        scene.player.settings().printouts.clone().filter(|_| scene.surroundings.is_browser)
    {
        download_printouts(ui, &folder, scene);
    }
    ui.separator();
    item(ui, "Settings", Page::Settings, scene);
    item(ui, "Gamepad", Page::Gamepad, scene);
    if !scene.surroundings.is_browser {
        ui.separator();
        item(ui, "Quit", Request::Quit, scene);
    }
}

fn download_printouts(ui: &mut Ui, folder: &Path, scene: &mut Scene<'_>) {
    if ui
        .add_enabled(winesap_files::exists(folder), Button::new("Download what was printed"))
        .clicked()
    {
        scene.act(|player, _| exports::all_in(folder, player.settings()));
    }
}

fn disks(ui: &mut Ui, scene: &mut Scene<'_>) {
    for drive in 0..2 {
        item(ui, &format!("Choose for drive {}…", drive + 1), Command::ListDisks(drive), scene);
    }
    item(ui, "Swap the two drives", Command::SwapDrives, scene);
    for drive in 0..2 {
        ui.separator();
        super::widgets::remark(ui, format!("   Drive {}", drive + 1));
        super::drives::items(ui, drive, scene);
    }
}

fn saves(ui: &mut Ui, scene: &mut Scene<'_>) {
    item(ui, "Save to the last slot", Command::SaveSlot(None), scene);
    item(ui, "Load the last slot", Command::LoadSlot(None), scene);
    item(ui, &format!("Save to one of the {SLOTS} slots…"), Command::ListSlots, scene);
    ui.separator();
    item(ui, "Slots and history…", Command::ListHistory, scene);
    item(ui, "Undo a load, rewind or restart", Command::Undo, scene);
    if ui.add(Button::new("Rewind ten seconds").shortcut_text("hold F6")).clicked() {
        scene.wish(Command::Rewind(10));
    }
    ui.separator();
    let export =
        if scene.surroundings.is_browser { "Download the state" } else { "Export the state" };
    item(ui, export, Command::ExportState, scene);
    item(ui, "Open a state…", Request::OpenFiles, scene);
}

fn machine(ui: &mut Ui, scene: &mut Scene<'_>) {
    item(ui, "Faster", Command::Faster, scene);
    item(ui, "Slower", Command::Slower, scene);
    item(ui, "Normal speed", Command::NormalSpeed, scene);
    ui.separator();
    item(ui, "Louder", Command::Louder, scene);
    item(ui, "Softer", Command::Softer, scene);
    ui.separator();
    ui.menu_button("This game's joystick", |ui| {
        if let Some(value) = choose(ui, JOYSTICKS, scene.player.settings().get("joystick")) {
            scene.set(Scope::Game, "joystick", Some(value));
        }
        ui.separator();
        item(ui, "Next", Command::NextJoystick, scene);
    });
    if ui
        .add(Button::new(ticked("Caps Lock", !scene.overview.lower_case)).shortcut_text("Shift+F8"))
        .clicked()
    {
        scene.input.toggle_caps_lock();
    }
    ui.separator();
    item(ui, "Reset", Command::Reset, scene);
    item(ui, "Switch off and on", Command::PowerCycle, scene);
    if !scene.surroundings.is_browser {
        item(ui, "Debugger, in the terminal", Command::Debugger, scene);
    }
}

fn view(ui: &mut Ui, touch: &mut Option<TouchControls>, scene: &mut Scene<'_>) {
    item(
        ui,
        &ticked("Full screen", scene.surroundings.is_full_screen),
        Request::ToggleFullScreen,
        scene,
    );
    ui.separator();
    if let Some(value) = choose(ui, DISPLAYS, scene.player.settings().get("display")) {
        scene.change("display", value);
    }
    item(ui, "Next display", Command::NextDisplay, scene);
    let has_scan_lines = scene.player.settings().has_scan_lines();
    if ui.button(ticked("Scan lines", has_scan_lines)).clicked() {
        scene.change("scan-lines", &(!has_scan_lines).to_string());
    }
    let is_crisp = scene.player.settings().has_crisp_text();
    if ui.button(ticked("Crisp text", is_crisp)).clicked() {
        scene.change("crisp-text", &(!is_crisp).to_string());
    }
    item(ui, "Copy the screen's text", Command::CopyText, scene);
    ui.separator();
    let view = scene.player.companion(scene.session);
    item(ui, &ticked("Companion", view.is_some()), Command::ToggleMap, scene);
    item(ui, "Its next tab", Command::ShowTab(None), scene);
    let companion = scene.session.companion.as_ref();
    let (has_maps, reason) =
        companion.map_or((false, None), |it| (it.maps(true).next().is_some(), it.why_no_map()));
    ui.add_enabled_ui(has_maps, |ui| {
        item(
            ui,
            &ticked("Reveal the whole map", view.is_some_and(|it| it.shows_all)),
            Command::WholeMap,
            scene,
        );
        item(ui, "Forget this map", Command::ForgetMap, scene);
    })
    .response
    .on_disabled_hover_text(reason.unwrap_or_default());
    item(ui, "Open this game's atlas", Command::OpenAtlas, scene);
    ui.separator();
    if ui.button(ticked("On-screen keys and stick", touch.is_some())).clicked() {
        *touch = touch.is_none().then(TouchControls::default);
    }
}

/// The first option is what no setting means.
fn choose(ui: &mut Ui, options: Options, current: Option<String>) -> Option<&'static str> {
    let current = current.unwrap_or(options[0].0.to_owned());
    let clicked =
        options.iter().filter(|(value, text)| ui.button(ticked(text, *value == current)).clicked());
    clicked.last().map(|(value, _)| *value)
}

fn ticked(text: &str, is_on: bool) -> String {
    format!("{text}{}", if is_on { "  ✓" } else { "" })
}
