//! Settings, which come in layers: the flags, a game's own file, and the file for all games.
//! `docs/play/settings.md` describes them.

mod file;
mod machine;
mod preferences;
mod values;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use file::{create, usual_file};
pub use preferences::{Preferences, Scope};
use serde::Deserialize;
use values::Spelling;
pub use values::{Slot, UpTo};
use winesap_machine::video::{Display, Standard};
use winesap_machine::{Model, RamWorksSize};
use winesap_plaintext::{Choice, Named, Version};

use crate::gamepad::{Binding, Button};
use crate::play::{Joystick, Speed};

/// The start of the key for a gamepad's button, as in `buttons.start`.
pub const BUTTONS: &str = "buttons.";

macro_rules! settings {
    ($($name:ident: $kind:ty,)*) => {
        /// One layer. It leaves to those below it what it does not set.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Settings {
            pub version: Option<Version<3>>,
            $(pub $name: Option<$kind>,)*
            #[serde(default)]
            pub buttons: BTreeMap<Button, Binding>,
        }

        impl Settings {
            fn fill_from(&mut self, below: Self) {
                $(self.$name = self.$name.take().or(below.$name);)*
                self.buttons = below.buttons.into_iter().chain(self.buttons.clone()).collect();
            }

            fn unset(&mut self, key: &str) {
                match &*key.replace('-', "_") {
                    $(stringify!($name) => self.$name = None,)*
                    _ => self.buttons.retain(|&button, _| Some(button) != button_of(key)),
                }
            }

            /// The value of a key of the file.
            pub fn get(&self, key: &str) -> Option<String> {
                match &*key.replace('-', "_") {
                    $(stringify!($name) => self.$name.as_ref().map(Spelling::spelling),)*
                    _ => self.buttons.get(&button_of(key)?).map(Binding::to_string),
                }
            }
        }
    };
}

settings! {
    model: Named<Model>,
    hz: Named<Standard>,
    mockingboards: UpTo<2>,
    mouse: Slot,
    clock: Slot,
    printer: Slot,
    ramworks: Named<RamWorksSize>,
    clear_memory: bool,
    rom: PathBuf,
    disk_rom: PathBuf,
    char_rom: PathBuf,
    display: Named<Display>,
    scan_lines: bool,
    speed: Speed,
    fast_disk: bool,
    volume: UpTo<100>,
    joystick: Named<Joystick>,
    gamepad: PathBuf,
    map: bool,
    insert_disks: bool,
    crisp_text: bool,
    resume: bool,
    pause_in_background: bool,
    screenshots: PathBuf,
    printouts: PathBuf,
    downloads: PathBuf,
}

fn button_of(key: &str) -> Option<Button> {
    Button::named(key.strip_prefix(BUTTONS)?)
}

impl Settings {
    pub fn over(mut self, mut below: Self) -> Self {
        // A ROM belongs to its model, so a choice of either sets aside both, and what needs a IIe.
        if self.model.is_some() || self.rom.is_some() {
            (below.model, below.rom, below.char_rom) = (None, None, None);
            below.ramworks.take_if(|_| self.firmware().is_ok_and(|it| !it.model.is_iie()));
        }
        self.fill_from(below);
        self
    }

    pub fn clears_memory(&self) -> bool {
        self.clear_memory.unwrap_or(false)
    }

    pub fn display(&self) -> Display {
        self.display.map(|it| it.0).unwrap_or_default()
    }

    pub fn has_scan_lines(&self) -> bool {
        self.scan_lines.unwrap_or(false)
    }

    pub fn speed(&self) -> Speed {
        self.speed.unwrap_or(Speed::NORMAL)
    }

    pub fn has_fast_disk(&self) -> bool {
        self.fast_disk.unwrap_or(true)
    }

    /// In percent.
    pub fn volume(&self) -> u8 {
        self.volume.map_or(100, |it| it.0)
    }

    pub fn joystick(&self) -> Joystick {
        self.joystick.map(|it| it.0).unwrap_or_default()
    }

    pub fn shows_map(&self) -> bool {
        self.map.unwrap_or(true)
    }

    pub fn has_crisp_text(&self) -> bool {
        self.crisp_text.unwrap_or(false)
    }

    pub fn resumes(&self) -> bool {
        self.resume.unwrap_or(true)
    }

    pub fn pauses_in_background(&self) -> bool {
        self.pause_in_background.unwrap_or(true)
    }

    pub fn binding(&self, button: Button) -> Binding {
        self.buttons.get(&button).copied().unwrap_or(button.usual_binding())
    }
}
