//! The keys that no menu shows.

use eframe::egui::{RichText, ScrollArea, Ui};
use winesap_host::play::Command;

use super::widgets::{heading, remark, section};
use crate::scene::Scene;
use crate::theme::{self, ACCENT};

type Keys = &'static [(&'static str, &'static str)];

const APPLE: Keys = &[
    ("Left Alt", "Open Apple, and button 0. So is Insert"),
    ("Right Alt", "Closed Apple, and button 1. So is Menu"),
    ("Caps Lock", "The Apple's own, which starts on"),
    ("Keypad", "The joystick, with buttons on 0 and the full stop"),
    ("Ctrl+F2", "Reset"),
    ("Shift+Insert", "Paste"),
];
const WINESAP: Keys = &[
    ("Shift+F1", "The shelf"),
    ("F3, F4", "Choose a disk"),
    ("F6, held", "Rewind"),
    ("F10", "The companion"),
    ("F11, F12", "Save, load"),
    ("Shift+F12", "Slots and history"),
    ("Page Up, Down", "Faster, slower"),
    ("End", "Pause"),
    ("Ctrl+F11", "Full screen"),
];

pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>) {
    heading(ui, "Keys", Command::Close, scene);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        for (title, keys) in [("The Apple's", APPLE), ("Winesap's", WINESAP)] {
            section(ui, title);
            for (key, meaning) in keys {
                ui.horizontal_top(|ui| {
                    let start = ui.cursor().left();
                    ui.label(RichText::new(*key).font(theme::bold(13.0)).color(ACCENT));
                    ui.add_space(start + 112.0 - ui.cursor().left());
                    ui.add(eframe::egui::Label::new(*meaning).wrap());
                });
            }
        }
        ui.add_space(8.0);
        remark(ui, "The menus show all the others. Disks are saved within two seconds, and the whole game every two minutes.");
        if scene.surroundings.is_browser {
            remark(ui, "Your games are stored in this browser, and nothing is sent anywhere. The browser keeps Ctrl+N, Ctrl+T and Ctrl+W for itself: the on-screen keys have them.");
        }
    });
}
