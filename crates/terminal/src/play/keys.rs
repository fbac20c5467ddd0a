//! From a terminal's keys to what they mean. A terminal says when a key is pressed or repeats, but
//! not when it is let go.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use winesap_host::play::{Action, Chord, Held, HostKey, Joystick};

use crate::tty::codes;

/// A key counts as held until its first repeat is overdue, and then until its next one is.
const FIRST_HOLD: Duration = Duration::from_millis(520);
const NEXT_HOLD: Duration = Duration::from_millis(120);
/// Terminals keep some function keys for themselves, so this key and then another stands for them.
const PREFIX: u8 = 0x1C;
const PREFIXED: &str = "1234567890-=";
const PREFIXED_WITH_SHIFT: &str = "!@#$%^&*()_+";
pub(super) const AFTER_PREFIX: &str =
    "q quits, r resets, p switches off and on. 1 to 9, 0, - and = are F1 to F12.";

#[derive(Default)]
pub(super) struct Keys {
    pub(super) is_prefixed: bool,
    pub(super) quits: bool,
    lower_case: bool,
    /// The last key, and until when it counts as held.
    last: Option<(KeyEvent, Instant)>,
}

impl Keys {
    pub(super) fn translate(&mut self, mut key: KeyEvent, joystick: Joystick) -> Vec<Action> {
        if std::mem::take(&mut self.is_prefixed) {
            let KeyCode::Char(c) = key.code else { return Vec::new() };
            let function = |row: &str, modifiers| Some((row.find(c)? as u8 + 1, modifiers));
            let meant = match c.to_ascii_lowercase() {
                'r' => Some((2, KeyModifiers::CONTROL)),
                'p' => Some((2, KeyModifiers::CONTROL | KeyModifiers::SHIFT)),
                _ if codes(key) == [PREFIX] => return vec![typed(PREFIX, false)],
                _ => function(PREFIXED, KeyModifiers::NONE)
                    .or(function(PREFIXED_WITH_SHIFT, KeyModifiers::SHIFT)),
            };
            self.quits |= c.eq_ignore_ascii_case(&'q');
            let Some((number, modifiers)) = meant else { return Vec::new() };
            key = KeyEvent::new(KeyCode::F(number), modifiers);
        }
        let hold = if self.held_key() == Some(key) || !is_for_holding(key, joystick) {
            NEXT_HOLD
        } else {
            FIRST_HOLD
        };
        self.last = Some((key, Instant::now() + hold));

        let [control, shift] =
            [KeyModifiers::CONTROL, KeyModifiers::SHIFT].map(|it| key.modifiers.contains(it));
        let host = match key.code {
            KeyCode::F(8) if shift => {
                self.lower_case ^= true;
                return Vec::new();
            }
            _ if is_for_holding(key, joystick) => return Vec::new(),
            KeyCode::F(number) => HostKey::F(number),
            KeyCode::Insert => HostKey::Insert,
            KeyCode::Home => HostKey::Home,
            KeyCode::End => HostKey::End,
            KeyCode::PageUp => HostKey::PageUp,
            KeyCode::PageDown => HostKey::PageDown,
            KeyCode::Pause => HostKey::Pause,
            _ => {
                self.is_prefixed = codes(key) == [PREFIX];
                let cased =
                    |code: u8| if self.lower_case { code } else { code.to_ascii_uppercase() };
                let codes = codes(key).into_iter().filter(|_| !self.is_prefixed);
                return codes.map(|code| typed(cased(code), shift)).collect();
            }
        };
        vec![Action::Host(Chord { key: host, control, shift })]
    }

    fn held_key(&self) -> Option<KeyEvent> {
        self.last.filter(|(_, until)| Instant::now() < *until).map(|(key, _)| key)
    }

    pub(super) fn held(&self, joystick: Joystick) -> Held {
        let key = self.held_key();
        let is = |code| key.is_some_and(|key| key.code == code);
        let stick = [
            Held::axis(is(KeyCode::Left), is(KeyCode::Right)),
            Held::axis(is(KeyCode::Up), is(KeyCode::Down)),
        ];
        Held {
            key: key.is_some_and(|key| !codes(key).is_empty() && !is_for_holding(key, joystick)),
            stick: if joystick == Joystick::Arrows { stick } else { Held::CENTRED },
            buttons: [key.is_some_and(|key| key.modifiers.contains(KeyModifiers::ALT)), false],
            pointer: None,
            rewind: is(KeyCode::F(6)),
            lower_case: self.lower_case,
        }
    }
}

fn is_for_holding(key: KeyEvent, joystick: Joystick) -> bool {
    let is_arrow = matches!(key.code, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
    key.code == KeyCode::F(6) || (is_arrow && joystick == Joystick::Arrows)
}

fn typed(code: u8, shift: bool) -> Action {
    Action::Type { code, is_repeat: false, shift }
}
