//! What the player's keys do: to the Apple, or to the panel that is open.

use clap::ValueEnum;
use minifb::Key;

use super::chrome::Panel;
use super::input::{Action, Event, Input, Joystick};
use super::panels;
use super::picker::{Choice, Picker, ROWS, bay_name};
use crate::harness::{Session, keys};

/// More would take the Apple hours to read.
const LONGEST_PASTE: usize = 1 << 20;

enum Overlay {
    Help,
    Picker(Picker),
}

#[derive(Default)]
pub(super) struct Controls {
    pub(super) input: Input,
    overlay: Option<Overlay>,
    /// A short answer to the last key, for the screen only.
    pub(super) feedback: Option<String>,
    last_stick: Option<([u8; 2], [bool; 2])>,
}

impl Controls {
    pub(super) fn new(joystick: Joystick) -> Self {
        let mut controls = Self::default();
        controls.input.joystick = joystick;
        controls
    }

    /// The machine waits while a panel is open.
    pub(super) fn is_paused(&self) -> bool {
        self.overlay.is_some()
    }

    pub(super) fn panel(&self, session: &Session) -> Option<Panel> {
        self.overlay.as_ref().map(|overlay| match overlay {
            Overlay::Help => panels::help(),
            Overlay::Picker(picker) => picker.panel(&session.disks),
        })
    }

    pub(super) fn handle(&mut self, events: &[Event], session: &mut Session) {
        for action in self.input.translate(events) {
            match (action, &mut self.overlay) {
                (Action::Host { key, control, shift }, _) => {
                    self.host_key(key, control, shift, session)
                }
                (Action::Type { code, is_repeat: true, .. }, None) => {
                    session.machine.keyboard().repeat(code)
                }
                (Action::Type { code, .. }, None) => session.machine.keyboard().press(code),
                (Action::Type { code: keys::ESCAPE, .. }, Some(_)) => self.overlay = None,
                (Action::Type { code, shift, .. }, Some(Overlay::Picker(picker))) => match code {
                    keys::UP => picker.step(-1),
                    keys::DOWN => picker.step(1),
                    keys::RETURN | keys::TAB => self.choose(code == keys::TAB, shift, session),
                    _ => picker.seek(code),
                },
                (Action::Type { .. }, Some(Overlay::Help)) => {}
            }
        }
        session.machine.keyboard().held = self.input.any_key_down();
        // Only changes are passed on, so that a script can steer too.
        let stick = self.input.stick();
        if self.last_stick.replace(stick) != Some(stick) {
            let port = session.machine.game_port();
            port.paddles[..2].copy_from_slice(&stick.0);
            port.buttons = stick.1;
        }
    }

    fn host_key(&mut self, key: Key, control: bool, shift: bool, session: &mut Session) {
        match (key, &mut self.overlay) {
            (Key::F1, Some(Overlay::Help)) => self.overlay = None,
            (Key::F1, _) => self.overlay = Some(Overlay::Help),
            (Key::F2, _) if control && shift => session.power_cycle(),
            (Key::F2 | Key::F12, _) if control => session.reset(),
            (Key::F2, _) => {
                self.feedback =
                    Some("Ctrl+F2 resets. Ctrl+Shift+F2 switches off and on.".to_owned())
            }
            (Key::F3 | Key::F4, overlay) => {
                let drive = usize::from(key == Key::F4);
                let is_open =
                    matches!(overlay, Some(Overlay::Picker(picker)) if picker.drive == drive);
                *overlay = (!is_open).then(|| Overlay::Picker(Picker::new(drive, &session.disks)));
            }
            (Key::F5, _) => {
                session.disks.swap(&mut session.machine);
                self.feedback = Some("The drives' disks are swapped.".to_owned());
            }
            (Key::F8, _) => {
                self.feedback = Some(format!("Joystick: {}", cycle(&mut self.input.joystick)))
            }
            (Key::F9, _) => {
                self.feedback = Some(format!("Display: {}", cycle(&mut session.display)))
            }
            (Key::Insert, None) if shift => self.paste(session),
            (Key::PageUp, Some(Overlay::Picker(picker))) => picker.step(-(ROWS as isize)),
            (Key::PageDown, Some(Overlay::Picker(picker))) => picker.step(ROWS as isize),
            (Key::Home, Some(Overlay::Picker(picker))) => picker.step(isize::MIN),
            (Key::End, Some(Overlay::Picker(picker))) => picker.step(isize::MAX),
            _ => {}
        }
    }

    fn paste(&mut self, session: &mut Session) {
        match arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()) {
            Ok(text) if text.len() > LONGEST_PASTE => {
                self.feedback =
                    Some("The clipboard holds over 1 MiB, which is too much to paste.".to_owned())
            }
            Ok(text) => session.machine.keyboard().type_text(&keys::from_text(&text)),
            Err(error) => self.feedback = Some(format!("Nothing to paste: {error}")),
        }
    }

    /// Acts on the picker's line: toggles its protection, or else inserts it and perhaps boots.
    fn choose(&mut self, toggle_protection: bool, boot: bool, session: &mut Session) {
        let Some(Overlay::Picker(picker)) = &mut self.overlay else { return };
        let drive = picker.drive;
        let Session { machine, disks, .. } = session;
        let index = match picker.choice() {
            Some(Choice::Disk(index)) if toggle_protection => {
                return disks.toggle_protection(machine, index);
            }
            _ if toggle_protection => {
                return self.feedback = Some("Insert the disk first.".to_owned());
            }
            Some(Choice::Disk(index)) => index,
            Some(Choice::File(path)) => match disks.add(&path) {
                Ok(index) => index,
                Err(error) => return disks.notices.push(format!("{error:#}")),
            },
            Some(Choice::Folder(path) | Choice::Parent(path)) => {
                return *picker = Picker::in_folder(drive, path, disks);
            }
            Some(Choice::Eject) | None => {
                disks.eject_drive(machine, drive);
                return self.overlay = None;
            }
        };
        self.overlay = None;
        // Only drive 1 can boot.
        let drive = if boot { 0 } else { drive };
        let bay = disks.disks()[index].bay_for(drive);
        let advice = if boot || machine.slots().has(bay) {
            ""
        } else {
            " Its card works from the next Ctrl+Shift+F2."
        };
        self.feedback =
            Some(format!("{} is in {}.{advice}", disks.disks()[index].file.name, bay_name(bay)));
        disks.insert(machine, index, drive);
        if boot {
            machine.slots_mut().boot_from(bay);
            session.power_cycle();
        }
    }
}

/// Moves a setting on to its next value, and returns that value's name.
fn cycle<T: ValueEnum + PartialEq>(setting: &mut T) -> String {
    let all = T::value_variants();
    let place = all.iter().position(|value| value == setting).unwrap_or(0);
    *setting = all[(place + 1) % all.len()].clone();
    setting.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
