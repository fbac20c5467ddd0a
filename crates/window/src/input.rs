//! From `minifb`'s events to the presses of a [`Keyboard`].

use minifb::Key;
use winesap_host::play::{Action, Joystick, KeyPress, Keyboard};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Down(Key),
    Up(Key),
    /// It follows its key's `Down`, if `minifb` knows that key.
    Char(char),
}

pub(super) struct Input {
    pub(super) keyboard: Keyboard,
    down: Vec<Key>,
}

impl Input {
    pub(super) fn new() -> Self {
        Self { keyboard: Keyboard::new(cfg!(target_os = "macos")), down: Vec::new() }
    }

    pub(super) fn release_all(&mut self) {
        self.keyboard.release_all();
        self.down.clear();
    }

    pub(super) fn translate(&mut self, events: &[Event], joystick: Joystick) -> Vec<Action> {
        let (mut actions, mut events) = (Vec::new(), events.iter().peekable());
        while let Some(&event) = events.next() {
            match event {
                Event::Down(key) => {
                    self.down.retain(|&it| it != key);
                    self.down.push(key);
                    let text = match events.next_if(|it| matches!(it, Event::Char(_))) {
                        Some(&Event::Char(c)) => Some(c),
                        _ => None,
                    };
                    actions.extend(self.press(key, text, joystick));
                }
                Event::Up(key) => {
                    self.down.retain(|&it| it != key);
                    self.keyboard.release(&names(key).0);
                }
                Event::Char(c) => {
                    actions.extend(self.press(Key::Unknown, Some(c), joystick));
                    self.keyboard.release(&names(Key::Unknown).0);
                }
            }
        }
        actions
    }

    fn press(&mut self, key: Key, text: Option<char>, joystick: Joystick) -> Vec<Action> {
        let is_down = |keys: [Key; 2]| keys.iter().any(|key| self.down.contains(key));
        let shift = is_down([Key::LeftShift, Key::RightShift]);
        // Windows reports AltGr as Control, but only a real Control makes a control character.
        let control =
            is_down([Key::LeftCtrl, Key::RightCtrl]) && !text.is_some_and(|c| c.is_ascii_graphic());
        let (code, name) = names(key);
        let meaning = match text {
            _ if !name.is_empty() => name,
            Some(c @ ..' ') if control => char::from(c as u8 + b'@').to_string(),
            Some(c) if !c.is_control() => c.to_string(),
            // macOS makes no character of Control and a letter.
            _ => code.strip_prefix("Key").filter(|_| control).unwrap_or_default().to_owned(),
        };
        self.keyboard
            .press(KeyPress { code: &code, key: &meaning, plain: None, shift, control }, joystick)
    }
}

/// The W3C's name for a key's place, and for its meaning unless that is a character.
fn names(key: Key) -> (String, String) {
    let name = format!("{key:?}");
    let meaning = match key {
        Key::LeftAlt => return ("AltLeft".to_owned(), "Alt".to_owned()),
        Key::RightAlt => return ("AltRight".to_owned(), "Alt".to_owned()),
        Key::NumPadDot => return ("NumpadDecimal".to_owned(), String::new()),
        Key::NumPadEnter => "Enter".to_owned(),
        Key::Menu => "ContextMenu".to_owned(),
        Key::Left | Key::Right | Key::Up | Key::Down => format!("Arrow{name}"),
        Key::Enter | Key::Escape | Key::Tab | Key::Backspace | Key::Delete | Key::CapsLock => {
            name.clone()
        }
        Key::Insert | Key::Home | Key::End | Key::PageUp | Key::PageDown | Key::Pause => {
            name.clone()
        }
        _ if name.len() == 1 => return (format!("Key{name}"), String::new()),
        _ if name.starts_with('F') => name.clone(),
        _ => String::new(),
    };
    (name.replace("NumPad", "Numpad").replace("Key", "Digit"), meaning)
}

#[cfg(test)]
mod tests {
    use super::Event::{Char, Down, Up};
    use super::*;

    fn typed(events: &[Event]) -> Vec<u8> {
        let code = |action| if let Action::Type { code, .. } = action { Some(code) } else { None };
        Input::new().translate(events, Joystick::Keypad).into_iter().filter_map(code).collect()
    }

    #[test]
    fn each_key_arrives_once_whether_or_not_the_system_makes_a_character_of_it() {
        let control = Down(Key::LeftCtrl);
        assert_eq!(
            typed(&[Down(Key::Enter), Char('\r'), Down(Key::Escape), Down(Key::Up)]),
            b"\r\x1B\x0B"
        );
        assert_eq!(typed(&[control, Down(Key::Enter), Char('\n')]), b"\r");
        assert_eq!(
            typed(&[control, Down(Key::P), Char('\x10'), Up(Key::P), Down(Key::C)]),
            [0x10, 3]
        );
        assert_eq!(
            typed(&[Down(Key::F), Char('f'), Char('é'), Down(Key::NumPad9), Char('9')]),
            b"FE"
        );
    }

    #[test]
    fn alt_gr_on_windows_makes_no_control_code() {
        assert_eq!(
            typed(&[Down(Key::LeftCtrl), Down(Key::Q), Char('@'), Down(Key::Key8), Char('[')]),
            b"@["
        );
    }
}
