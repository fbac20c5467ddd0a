//! The disks that can go in a drive.

use std::path::Path;

use eframe::egui::{Align2, Button, Panel, Popup, Rect, ScrollArea, Sense, Ui, vec2};
use winesap_host::play::{Command, Overlay, Picker, Row};

use super::drives::disk_items;
use super::widgets::{button, floppy, heading, item, line, remark, section, square};
use crate::scene::{Request, Scene};
use crate::theme::{self, ACCENT, FAINT, PANEL, RADIUS, RAISED, TEXT, TINT};

const ROW_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub(super) struct DiskList {
    /// The row that has been scrolled to.
    followed: Option<Row>,
}

fn picker<'a>(scene: &'a Scene<'_>) -> Option<&'a Picker> {
    if let Some(Overlay::Picker(picker)) = scene.player.overlay() { Some(picker) } else { None }
}

impl DiskList {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) {
        let Some(Picker { drive, folder, rows, chosen }) = picker(scene).cloned() else { return };
        heading(ui, &format!("Disk for drive {}", drive + 1), Command::Close, scene);
        ui.horizontal(|ui| {
            button(ui, "New blank disk", Command::InsertBlank(drive), scene);
            button(ui, "Add a disk…", Request::OpenFiles, scene);
        });
        if !scene.surroundings.has_touch_screen {
            Panel::bottom("keys").frame(super::padded(0, 4)).show_separator_line(false).show(ui, |ui| {
                remark(ui, "Return inserts, Shift+Return boots, Tab protects, and Insert makes a blank.");
            });
        }
        let has_moved = self.followed.as_ref() != rows.get(chosen);
        self.followed = rows.get(chosen).cloned();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let in_folder = rows
                .iter()
                .position(|it| matches!(it, Row::File(_) | Row::Folder(_) | Row::Parent(_)));
            for (at, row) in rows.iter().enumerate() {
                if Some(at) == in_folder {
                    let name = if scene.surroundings.is_browser {
                        "this browser".to_owned()
                    } else {
                        name_of(&folder)
                    };
                    section(ui, &format!("In {name}"));
                } else if at == 0 {
                    section(ui, "This game's disks");
                }
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
                if at == chosen && has_moved {
                    ui.scroll_to_rect(rect, None);
                }
                if ui.is_rect_visible(rect) {
                    show_row(ui, rect, (at, row), at == chosen, scene);
                }
            }
        });
    }
}

fn show_row(
    ui: &mut Ui,
    rect: Rect,
    (at, row): (usize, &Row),
    is_chosen: bool,
    scene: &mut Scene<'_>,
) {
    let response = ui.interact(rect, ui.scope_id().with(at), Sense::CLICK);
    let fill = match (is_chosen, response.hovered()) {
        (true, _) => TINT,
        (_, true) => RAISED,
        _ => PANEL,
    };
    let (name, state) = describe(row, scene);
    let (is_disk, middle) =
        (matches!(row, Row::Disk(_) | Row::Side(_) | Row::File(_)), rect.center().y);
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, fill);
    if is_disk {
        floppy(painter, square(rect.left() + 8.0, middle, 16.0), FAINT, fill);
    }
    let end = ([rect.right() - 34.0, middle].into(), Align2::RIGHT_CENTER);
    let end = line(painter, end, rect.width() / 2.0, &state, (theme::small(), ACCENT)).left();
    let start = ([rect.left() + 32.0, middle].into(), Align2::LEFT_CENTER);
    line(
        painter,
        start,
        end - rect.left() - 38.0,
        &name,
        (theme::body(), if is_disk { TEXT } else { FAINT }),
    );
    if response.clicked() {
        scene.wish(Command::Select(at));
        scene.wish(Command::Choose);
    }
    if is_disk {
        let more = square(rect.right() - 30.0, middle, 26.0);
        ui.spacing_mut().button_padding.x = 4.0;
        let more = ui.place(more, Button::new("…").frame_when_inactive(false));
        Popup::menu(&more).show(|ui| row_menu(ui, at, row, scene));
        response.context_menu(|ui| row_menu(ui, at, row, scene));
    }
}

fn row_menu(ui: &mut Ui, at: usize, row: &Row, scene: &mut Scene<'_>) {
    if ui.button("Boot this disk").clicked() {
        scene.wish(Command::Select(at));
        scene.wish(Command::Boot);
    }
    if let &Row::Disk(index) = row {
        disk_items(ui, index, scene);
        let disks = &scene.session.disks;
        let disk = &disks.disks()[index];
        if disk.is_in_play && disk.bay.is_none() && disks.game_index() != Some(index) {
            item(ui, "Remove from this game's set", Command::PutAway(index), scene);
        }
    }
}

/// Its name, and what there is to say of it.
fn describe(row: &Row, scene: &Scene<'_>) -> (String, String) {
    match row {
        Row::Disk(index) => {
            let disk = &scene.session.disks.disks()[*index];
            let place = disk.bay.map(winesap_host::play::bay_name);
            let remarks = [
                place.as_deref(),
                disk.write_protected().then_some("protected"),
                (!disk.is_in_play).then_some("not in the set"),
            ];
            (disk.name.clone(), remarks.into_iter().flatten().collect::<Vec<_>>().join(", "))
        }
        Row::Side(path) | Row::File(path) => (name_of(path), String::new()),
        Row::Eject => ("No disk".to_owned(), String::new()),
        Row::Folder(path) => (name_of(path) + "/", String::new()),
        Row::Parent(_) => ("The folder above".to_owned(), String::new()),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
