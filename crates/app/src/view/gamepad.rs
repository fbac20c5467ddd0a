//! What each of a gamepad's buttons does.

use eframe::egui::{RichText, ScrollArea, Ui};
use winesap_host::gamepad::{Binding, Button};
use winesap_host::settings::BUTTONS;
use winesap_plaintext::Choice;

use super::settings::{SettingsPage, choice, grid};
use super::widgets::{heading, remark};
use crate::scene::{Page, Scene};
use crate::theme::{ACCENT, TEXT};

pub(super) fn show(ui: &mut Ui, page: &mut SettingsPage, scene: &mut Scene<'_>) {
    heading(ui, "Gamepad", Page::Gamepad, scene);
    let scope = page.tabs(ui, scene);
    match scene.player.gamepad.name() {
        Some(name) => remark(
            ui,
            format!("{name}. Press a button to find its row. The left stick is the joystick."),
        ),
        None => remark(ui, "Plug in a gamepad, and press one of its buttons."),
    }
    let pressed = scene.player.gamepad.pressed();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        grid("buttons").show(ui, |ui| {
            for &button in Button::ALL {
                let colour = if pressed.contains(&button) { ACCENT } else { TEXT };
                ui.label(RichText::new(button.help().unwrap_or_default()).color(colour));
                choice(
                    ui,
                    (scope, &format!("{BUTTONS}{}", button.name())),
                    &options(button),
                    scene,
                );
                ui.end_row();
            }
        });
    });
}

/// The usual one is first.
fn options(button: Button) -> Vec<(String, String)> {
    let keys = (b'A'..=b'Z').chain(b'!'..=b'@').map(Binding::Key);
    let others =
        Binding::NAMED.iter().map(|it| it.1).chain(keys).filter(|&it| it != button.usual_binding());
    let words = |binding: Binding| {
        let name = binding.to_string();
        let (first, rest) = name.split_at(1);
        let words = first.to_uppercase() + &rest.replace('-', " ");
        let is_key = matches!(binding, Binding::Key(_));
        (name, if is_key { words + " key" } else { words })
    };
    std::iter::once(button.usual_binding()).chain(others).map(words).collect()
}
