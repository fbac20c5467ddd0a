//! From a keyboard that reports presses and releases to what they mean.
//!
//! Keys have the names of the W3C's UI Events, which browsers and `winit` both use. Text comes from
//! what a key means in the user's layout, and the keypad and the Alt keys from where they lie.

use winesap_session::keys;

use super::{Action, Chord, Held, HostKey, Joystick};

#[derive(Clone, Copy, Debug, Default)]
pub struct KeyPress<'a> {
    /// Its place, such as `KeyA` or `Numpad7`.
    pub code: &'a str,
    /// Its meaning, such as `a` or `Enter`.
    pub key: &'a str,
    /// What it would type without Alt, if that is known.
    pub plain: Option<char>,
    pub shift: bool,
    pub control: bool,
}

/// What a key does while it is held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Types,
    /// Across and down, each -1, 0 or 1.
    Steers([i8; 2]),
    Button(usize),
    /// Also a button, until it has helped to make a character. AltGr and macOS's Option do that.
    Composes(usize),
    Rewinds,
    Nothing,
}

#[derive(Default)]
pub struct Keyboard {
    is_mac: bool,
    /// The Apple's Caps Lock starts down, since most programs know only capitals.
    lower_case: bool,
    /// macOS does not report its Caps Lock as a key, so that is told from the letters.
    host_has_caps_lock: Option<bool>,
    /// By their codes.
    down: Vec<(String, Role)>,
    /// A tap within one tick still counts as held for that tick.
    tapped: Vec<Role>,
}

impl Keyboard {
    pub fn new(is_mac: bool) -> Self {
        Self { is_mac, host_has_caps_lock: Some(false), ..Self::default() }
    }

    pub fn toggle_caps_lock(&mut self) {
        self.lower_case ^= true;
    }

    /// A key that is down already repeats.
    pub fn press(&mut self, press: KeyPress<'_>, joystick: Joystick) -> Vec<Action> {
        let KeyPress { code, key, shift, control, .. } = press;
        let is_repeat = self.down.iter().any(|(down, _)| down == code);
        let chord = host_key(key).map(|key| Chord { key, control, shift });
        let (mut role, mut actions) = (self.role_of(press, joystick), Vec::new());
        if role == Role::Types {
            let typed = |code| Action::Type { code, is_repeat, shift };
            actions.extend(self.codes_of(press).into_iter().map(typed));
            role = if actions.is_empty() { Role::Nothing } else { role };
        }
        if (key == "CapsLock" && !self.is_mac) || chord == Some(Chord::shift(HostKey::F(8))) {
            self.lower_case ^= !is_repeat;
        } else if let Some(chord) = chord.filter(|_| role == Role::Nothing || code == "Insert") {
            let may_repeat = matches!(chord.key, HostKey::PageUp | HostKey::PageDown);
            actions.extend((may_repeat || !is_repeat).then_some(Action::Host(chord)));
        }
        if !is_repeat {
            self.down.push((code.to_owned(), role));
            self.tapped.push(role);
        }
        actions
    }

    pub fn release(&mut self, code: &str) {
        self.down.retain(|(down, _)| down != code);
    }

    /// Call this when releases will go unreported, as when the focus goes.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.host_has_caps_lock = None;
    }

    fn role_of(&self, press: KeyPress<'_>, joystick: Joystick) -> Role {
        let alt = |side| if self.is_mac { Role::Composes(side) } else { Role::Button(side) };
        let on_keypad = press.code.strip_prefix("Numpad").filter(|_| joystick == Joystick::Keypad);
        match (on_keypad.map(str::as_bytes), press.code, press.key) {
            (Some(b"0"), ..) => Role::Button(0),
            (Some(b"Decimal" | b"Comma"), ..) => Role::Button(1),
            (Some(&[digit @ b'1'..=b'9']), ..) => {
                let place = (digit - b'1') as i8;
                Role::Steers([place % 3 - 1, 1 - place / 3])
            }
            (.., "AltGraph") => Role::Composes(1),
            (_, "AltRight", "Alt" | "Meta") => alt(1),
            (_, "AltLeft", "Meta") | (.., "Alt") => alt(0),
            // For where Alt is taken by the system, or by the layout.
            (_, "Insert", _) if !press.shift => Role::Button(0),
            (.., "ContextMenu") => Role::Button(1),
            (.., "F6") => Role::Rewinds,
            (.., "ArrowLeft") if joystick == Joystick::Arrows => Role::Steers([-1, 0]),
            (.., "ArrowRight") if joystick == Joystick::Arrows => Role::Steers([1, 0]),
            (.., "ArrowUp") if joystick == Joystick::Arrows => Role::Steers([0, -1]),
            (.., "ArrowDown") if joystick == Joystick::Arrows => Role::Steers([0, 1]),
            _ => Role::Types,
        }
    }

    fn codes_of(&mut self, press: KeyPress<'_>) -> Vec<u8> {
        let KeyPress { code, key, plain, shift, mut control } = press;
        if let Some(code) = special_code(key) {
            return vec![code];
        }
        let mut text = only_char(key);
        let by_place = code.strip_prefix("Key").or(code.strip_prefix("Digit")).and_then(only_char);
        if self.down.iter().any(|(_, role)| matches!(role, Role::Composes(_))) {
            if text.is_some_and(|c| c.is_ascii_punctuation() && Some(c) != plain) {
                // Windows reports AltGr with Control.
                control = false;
                let roles = self.down.iter_mut().map(|(_, role)| role).chain(&mut self.tapped);
                roles
                    .filter(|it| matches!(it, Role::Composes(_)))
                    .for_each(|it| *it = Role::Nothing);
            } else if key == "Dead" || text.is_some_and(|c| !c.is_ascii()) {
                text = plain.or(by_place);
            }
        }
        if control {
            // Control-C is in its usual place on a keyboard for another alphabet.
            text = text.and_then(|c| if c.is_ascii() { Some(c) } else { by_place });
        }
        if let Some(letter) = only_char(key).filter(|c| c.is_ascii_alphabetic() && !shift)
            && self.is_mac
        {
            let now = letter.is_ascii_uppercase();
            self.lower_case ^= self.host_has_caps_lock.replace(now) == Some(!now);
        }
        let cased = |code: u8| match code {
            b'@'..=b'_' | b'a'..=b'z' if control => code & 0x1F,
            _ if self.lower_case && !shift => code.to_ascii_lowercase(),
            _ => code.to_ascii_uppercase(),
        };
        keys::from_text(&String::from_iter(text)).into_iter().map(cased).collect()
    }

    /// Call it once in each tick.
    pub fn take_held(&mut self) -> Held {
        let tapped = std::mem::take(&mut self.tapped);
        let roles: Vec<_> = self.down.iter().map(|(_, role)| *role).chain(tapped).collect();
        let pushes = |axis: usize, way| {
            roles.iter().any(|role| matches!(role, Role::Steers(to) if to[axis] == way))
        };
        let is_down = |it| roles.contains(&Role::Button(it)) || roles.contains(&Role::Composes(it));
        Held {
            key: roles.contains(&Role::Types),
            stick: [0, 1].map(|axis| Held::axis(pushes(axis, -1), pushes(axis, 1))),
            buttons: [0, 1].map(is_down),
            pointer: None,
            rewind: roles.contains(&Role::Rewinds),
            lower_case: self.lower_case,
        }
    }
}

fn only_char(text: &str) -> Option<char> {
    text.parse().ok()
}

fn host_key(key: &str) -> Option<HostKey> {
    Some(match key {
        "Insert" => HostKey::Insert,
        "Home" => HostKey::Home,
        "End" => HostKey::End,
        "PageUp" => HostKey::PageUp,
        "PageDown" => HostKey::PageDown,
        "Pause" => HostKey::Pause,
        _ => HostKey::F(key.strip_prefix('F')?.parse().ok()?),
    })
}

fn special_code(key: &str) -> Option<u8> {
    Some(match key {
        "Enter" => keys::RETURN,
        "Escape" => keys::ESCAPE,
        "Tab" => keys::TAB,
        // Apple programs delete with the left arrow.
        "ArrowLeft" | "Backspace" => keys::LEFT,
        "ArrowRight" => keys::RIGHT,
        "ArrowUp" => keys::UP,
        "ArrowDown" => keys::DOWN,
        "Delete" => keys::DELETE,
        _ => return None,
    })
}
