//! The two drives, below the picture.

use eframe::egui::{
    Align, Align2, Button, CursorIcon, Layout, Panel, Rect, RichText, Sense, Ui, UiBuilder, vec2,
};
use winesap_host::play::{Command, Overlay};

use super::widgets::{floppy, item, line, square};
use crate::scene::Scene;
use crate::theme::{self, ACCENT, CARD, FAINT, HOVERED, RADIUS, RAISED, TEXT, TINT};

const HEIGHT: f32 = 38.0;
/// A narrower drive has a menu in place of its buttons.
const ROOM_FOR_BUTTONS: f32 = 460.0;

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>) {
    let panel = Panel::bottom("drives").resizable(false).exact_size(HEIGHT + 14.0);
    panel.frame(super::padded(8, 0)).show(ui, |ui| {
        let both = Rect::from_min_size(
            ui.max_rect().min + vec2(0.0, 8.0),
            vec2(ui.max_rect().width(), HEIGHT),
        );
        let (left, right) = both.split_left_right_at_fraction(0.5);
        show_one(ui, left.with_max_x(left.right() - 4.0), 0, scene);
        show_one(ui, right.with_min_x(right.left() + 4.0), 1, scene);
    });
}

/// The index of the floppy in a drive, or else of the block device's disk.
fn disk_in(drive: usize, scene: &Scene<'_>) -> Option<usize> {
    scene.session.disks.index_in(scene.session.disks.bay_of_drive(drive))
}

fn show_one(ui: &mut Ui, rect: Rect, drive: usize, scene: &mut Scene<'_>) {
    let response = ui.interact(rect, ui.scope_id().with(drive), Sense::CLICK);
    let is_listed =
        matches!(scene.player.overlay(), Some(Overlay::Picker(it)) if it.drive == drive);
    let fill = match (is_listed, response.hovered()) {
        (true, _) => TINT,
        (_, true) => RAISED,
        _ => CARD,
    };
    ui.painter().rect_filled(rect, RADIUS, fill);
    let end = buttons(ui, rect, drive, scene);

    let (machine, disks, painter) = (&scene.session.machine, &scene.session.disks, ui.painter());
    let (bay, middle) = (disks.bay_of_drive(drive), rect.center().y);
    let is_lit = machine.slots().light_is_on(bay, machine.cycle());
    painter.circle_filled(
        [rect.left() + 14.0, middle].into(),
        4.0,
        if is_lit { ACCENT } else { HOVERED },
    );
    let number = ([rect.left() + 26.0, middle].into(), Align2::LEFT_CENTER);
    let mut left =
        line(painter, number, 20.0, &(drive + 1).to_string(), (theme::bold(14.0), FAINT)).right()
            + 8.0;
    let disk = disks.in_bay(bay);
    if disk.is_some() && rect.width() >= ROOM_FOR_BUTTONS {
        floppy(painter, square(left, middle, 20.0), FAINT, fill);
        left += 28.0;
    }
    let (name, colour) = disk.map_or(("Empty", FAINT), |disk| (&disk.name, TEXT));
    line(
        painter,
        ([left, middle].into(), Align2::LEFT_CENTER),
        end - left - 6.0,
        name,
        (theme::body(), colour),
    );

    let hint = format!("Choose the disk for drive {} (F{})", drive + 1, drive + 3);
    if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(hint).clicked() {
        scene.wish(Command::ListDisks(drive));
    }
}

/// Returns where they begin.
fn buttons(ui: &mut Ui, card: Rect, drive: usize, scene: &mut Scene<'_>) -> f32 {
    let place = UiBuilder::new().id_salt(drive).max_rect(card.shrink(6.0));
    let ui = &mut ui.new_child(place.layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    if card.width() < ROOM_FOR_BUTTONS {
        ui.menu_button("…", |ui| items(ui, drive, scene));
        return ui.min_rect().left();
    }
    let disk = disk_in(drive, scene);
    let is_protected = disk.is_some_and(|it| scene.session.disks.disks()[it].write_protected());
    let buttons = [
        ("Eject", disk.map(|_| Command::Eject(drive))),
        ("New blank", Some(Command::InsertBlank(drive))),
        (if is_protected { "Protected" } else { "Protect" }, disk.map(Command::ToggleProtection)),
        ("Turn over", disk.map(|_| Command::TurnOver(drive))),
    ];
    for (text, command) in buttons {
        let is_on = is_protected && matches!(command, Some(Command::ToggleProtection(_)));
        let button = Button::new(RichText::new(text).font(theme::small())).selected(is_on);
        if let (true, Some(command)) =
            (ui.add_enabled(command.is_some(), button).clicked(), command)
        {
            scene.wish(command);
        }
    }
    ui.min_rect().left()
}

/// The same as the lines of a menu.
pub(super) fn items(ui: &mut Ui, drive: usize, scene: &mut Scene<'_>) {
    item(ui, "Insert a new blank disk", Command::InsertBlank(drive), scene);
    if let Some(index) = disk_in(drive, scene) {
        item(ui, "Turn over", Command::TurnOver(drive), scene);
        disk_items(ui, index, scene);
        item(ui, "Eject", Command::Eject(drive), scene);
    }
}

/// What can be done with a disk wherever it is.
pub(super) fn disk_items(ui: &mut Ui, index: usize, scene: &mut Scene<'_>) {
    let is_protected = scene.session.disks.disks()[index].write_protected();
    let protect = if is_protected { "Allow writing" } else { "Write-protect" };
    item(ui, protect, Command::ToggleProtection(index), scene);
    let export = if scene.surroundings.is_browser { "Download" } else { "Export a copy" };
    item(ui, export, Command::ExportDisk(index), scene);
}
