//! What the player does, whichever front end has seen it.

use strum::{EnumMessage, VariantArray};
use winesap_machine::GamePort;

use super::{Chord, Command, Pointer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// One of the Apple's keys.
    Type {
        code: u8,
        is_repeat: bool,
        shift: bool,
    },
    Host(Chord),
    /// From a menu or a button.
    Do(Command),
}

/// A key that the Apple lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    F(u8),
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Pause,
}

/// What is being held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// Any of the Apple's keys.
    pub key: bool,
    /// Across and down.
    pub stick: [u8; 2],
    pub buttons: [bool; 2],
    /// `None` if the front end does not know where it is.
    pub pointer: Option<Pointer>,
    pub rewind: bool,
    /// The Apple's Caps Lock is up.
    pub lower_case: bool,
}

impl Held {
    pub const CENTRED: [u8; 2] = [GamePort::CENTRE; 2];

    /// The position of a stick that keys push one way, the other, both or neither.
    pub fn axis(low: bool, high: bool) -> u8 {
        match (low, high) {
            (true, false) => 0,
            (false, true) => u8::MAX,
            _ => GamePort::CENTRE,
        }
    }

    /// The position of a stick that leans from -1 to 1.
    pub fn tilted(tilt: f32) -> u8 {
        (f32::from(GamePort::CENTRE) + 128.0 * tilt).round() as u8
    }
}

impl Default for Held {
    fn default() -> Self {
        Self {
            key: false,
            stick: Self::CENTRED,
            buttons: [false; 2],
            pointer: None,
            rewind: false,
            lower_case: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Joystick {
    /// The keypad steers, and its 0 and full stop are the buttons
    #[default]
    Keypad,
    /// The pointer's place on the picture steers
    Mouse,
    /// The arrow keys steer
    Arrows,
    /// The stick stays centred, whatever a gamepad does, and the keypad types digits
    Off,
}
