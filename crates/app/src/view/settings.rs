//! The settings of this game, and those for all games.

use eframe::egui::{Button, ComboBox, Grid, ScrollArea, Ui};
use winesap_host::settings::Scope;

use super::widgets::{heading, main_button, remark, section};
use crate::scene::{Page, Request, Scene};

/// Each value as the settings file has it, and in words. The first is what no setting means.
pub(super) type Options = &'static [(&'static str, &'static str)];

pub(super) const DISPLAYS: Options = &[
    ("color", "NTSC colour"),
    ("clean", "Clean colour"),
    ("mono", "White"),
    ("green", "Green"),
    ("amber", "Amber"),
];
pub(super) const JOYSTICKS: Options =
    &[("keypad", "Keypad"), ("arrows", "Arrow keys"), ("mouse", "Mouse"), ("off", "Off")];
const ON: Options = &[("true", "On"), ("false", "Off")];
const OFF: Options = &[("false", "Off"), ("true", "On")];
const SLOTS: Options = &[
    ("auto", "Automatic"),
    ("1", "Slot 1"),
    ("2", "Slot 2"),
    ("4", "Slot 4"),
    ("5", "Slot 5"),
    ("off", "None"),
];

const PLAYING: [(&str, &str, Options); 10] = [
    ("Joystick", "joystick", JOYSTICKS),
    ("Display", "display", DISPLAYS),
    ("Scan lines", "scan-lines", OFF),
    (
        "Speed",
        "speed",
        &[
            ("1", "Normal"),
            ("0.5", "Half"),
            ("2", "Double"),
            ("4", "Four times"),
            ("max", "Fastest"),
        ],
    ),
    (
        "Volume",
        "volume",
        &[
            ("100", "100%"),
            ("80", "80%"),
            ("60", "60%"),
            ("40", "40%"),
            ("20", "20%"),
            ("0", "Silent"),
        ],
    ),
    ("Crisp text", "crisp-text", OFF),
    ("Insert disks if asked", "insert-disks", ON),
    ("Fast loading", "fast-disk", ON),
    ("Offer to resume", "resume", ON),
    ("Pause if unfocused", "pause-in-background", ON),
];
const MACHINE: [(&str, &str, Options); 8] = [
    ("Model", "model", &[("apple2ee", "Enhanced IIe"), ("apple2e", "IIe"), ("apple2p", "II+")]),
    ("Video", "hz", &[("60", "60 Hz"), ("50", "50 Hz")]),
    ("Mockingboards", "mockingboards", &[("1", "One"), ("2", "Two"), ("0", "None")]),
    ("Mouse", "mouse", SLOTS),
    ("Clock", "clock", SLOTS),
    ("Printer", "printer", SLOTS),
    (
        "RamWorks",
        "ramworks",
        &[("off", "None"), ("256K", "256K"), ("1M", "1M"), ("3M", "3M"), ("8M", "8M")],
    ),
    ("Zeros at power-on", "clear-memory", OFF),
];

#[derive(Default)]
pub(super) struct SettingsPage {
    is_for_all_games: bool,
    /// The machine's settings when they were last looked at, and whether they need a restart.
    checked: Option<(Vec<Option<String>>, u64, bool)>,
}

impl SettingsPage {
    /// The choice of whose settings are shown.
    pub(super) fn tabs(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Scope {
        let has_game = scene.session.disks.game().is_some();
        self.is_for_all_games |= !has_game;
        ui.horizontal(|ui| {
            ui.add_enabled_ui(has_game, |ui| {
                ui.selectable_value(&mut self.is_for_all_games, false, "This game")
            });
            ui.selectable_value(&mut self.is_for_all_games, true, "All games");
        });
        if self.is_for_all_games { Scope::AllGames } else { Scope::Game }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) {
        heading(ui, "Settings", Page::Settings, scene);
        let scope = self.tabs(ui, scene);
        if self.needs_restart(scene) {
            let restart = ui.add(main_button("Restart on the new machine")).clicked();
            remark(ui, "The game in progress stays in the history.");
            if restart && scene.act(|player, session| player.restart(session)) {
                scene.wish(Page::Settings);
            }
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (title, rows) in [("Machine", &MACHINE[..]), ("Playing", &PLAYING[..])] {
                section(ui, title);
                grid(title).show(ui, |ui| {
                    for &(label, key, options) in rows {
                        ui.label(label);
                        let owned = options
                            .iter()
                            .map(|&(value, words)| (value.to_owned(), words.to_owned()));
                        choice(ui, (scope, key), &owned.collect::<Vec<_>>(), scene);
                        ui.end_row();
                    }
                    if title == "Machine" {
                        rom(ui, scope, scene);
                    }
                });
            }
        });
    }

    fn needs_restart(&mut self, scene: &Scene<'_>) -> bool {
        let (settings, machine) = (scene.player.settings(), &scene.session.machine);
        let keys = MACHINE.iter().map(|row| row.1).chain(["rom"]);
        let values: Vec<_> = keys.map(|key| settings.get(key)).collect();
        self.checked.take_if(|(old, cycle, _)| (&*old, *cycle) != (&values, machine.cycle()));
        let has_disk_ii = machine.slots().has(winesap_machine::Bay::Floppy(0));
        let differs =
            || settings.machine(has_disk_ii).is_ok_and(|wanted| !machine.is_built_like(&wanted));
        self.checked.get_or_insert_with(|| (values, machine.cycle(), differs())).2
    }
}

pub(super) fn grid(name: &str) -> Grid {
    Grid::new(name).num_columns(2).min_col_width(124.0).spacing([8.0, 4.0])
}

/// A list of values for one setting. A game may also leave it to the settings for all games.
pub(super) fn choice(
    ui: &mut Ui,
    (scope, key): (Scope, &str),
    options: &[(String, String)],
    scene: &mut Scene<'_>,
) {
    let settings = scene.player.settings();
    let words = |value: Option<String>| {
        let known = options.iter().find(|(it, _)| value.as_ref().is_none_or(|value| value == it));
        known.map(|(_, words)| words.clone()).or(value).unwrap_or_default()
    };
    // What is in force may come from a flag.
    let own = settings.layer(scope).get(key);
    let own = settings.layer(Scope::Run).get(key).filter(|_| scope == Scope::Game).or(own);
    let general =
        [Scope::AllGames, Scope::FrontEnd].iter().find_map(|&it| settings.layer(it).get(key));
    let (general, mut chosen) = (words(general), own.clone());
    let shown = match &own {
        None if scope == Scope::Game => eframe::egui::RichText::new(&general).weak(),
        None => general.as_str().into(),
        own => words(own.clone()).into(),
    };
    ComboBox::from_id_salt(key).width(150.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if scope == Scope::Game {
            ui.selectable_value(&mut chosen, None, format!("As for all games: {general}"));
        }
        for (value, words) in options {
            ui.selectable_value(&mut chosen, Some(value.clone()), words);
        }
    });
    if chosen != own {
        scene.set(scope, key, chosen.as_deref());
    }
}

fn rom(ui: &mut Ui, scope: Scope, scene: &mut Scene<'_>) {
    ui.label("ROM");
    let own = scene.player.settings().layer(scope).rom.clone();
    let rom = scene.player.settings().at_and_below(scope).rom;
    let name = rom.as_deref().and_then(|it| it.file_name()).map(|it| it.to_string_lossy());
    let list = ComboBox::from_id_salt("rom").width(150.0).truncate();
    list.selected_text(name.unwrap_or("Winesap's own".into())).show_ui(ui, |ui| {
        if ui.selectable_label(false, "A dump of Apple's…").clicked() {
            scene.wish(Request::ChooseRom(scope));
        }
        if ui
            .add_enabled(own.is_some(), Button::selectable(false, "Stop using this dump"))
            .clicked()
        {
            scene.set(scope, "rom", None);
        }
    });
    ui.end_row();
}
