//! A gamepad's buttons, and what each can be made to do.

use std::fmt;

use serde::Deserialize;
use strum::{EnumMessage, VariantArray};
use winesap_plaintext::folded;
use winesap_session::keys;

/// Makers letter the four face buttons differently, so they are named by their places.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, VariantArray, EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Button {
    /// Bottom button
    South,
    /// Right button
    East,
    /// Left button
    West,
    /// Top button
    North,
    /// Left shoulder
    LeftShoulder,
    /// Right shoulder
    RightShoulder,
    /// Left trigger
    LeftTrigger,
    /// Right trigger
    RightTrigger,
    /// Select
    Select,
    /// Start
    Start,
    /// D-pad left
    Left,
    /// D-pad right
    Right,
    /// D-pad up
    Up,
    /// D-pad down
    Down,
}

impl Button {
    pub fn usual_binding(self) -> Binding {
        match self {
            Self::South | Self::West => Binding::Button(0),
            Self::East | Self::North => Binding::Button(1),
            Self::Left => Binding::Push(0),
            Self::Right => Binding::Push(1),
            Self::Up => Binding::Push(2),
            Self::Down => Binding::Push(3),
            Self::Start => Binding::Key(keys::RETURN),
            Self::Select => Binding::Key(keys::ESCAPE),
            Self::RightShoulder => Binding::Key(b' '),
            Self::LeftShoulder | Self::LeftTrigger | Self::RightTrigger => Binding::Nothing,
        }
    }

    pub(super) fn key_in_lists(self) -> Option<u8> {
        Some(match self {
            Self::South => keys::RETURN,
            Self::East => keys::ESCAPE,
            Self::Up => keys::UP,
            Self::Down => keys::DOWN,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Binding {
    /// One of the joystick's two.
    Button(usize),
    /// The stick goes left, right, up or down.
    Push(usize),
    Key(u8),
    Rewind,
    Pause,
    Nothing,
}

impl Binding {
    /// The others are a character, or `ctrl+` and a letter.
    pub const NAMED: [(&str, Self); 18] = [
        ("button-0", Self::Button(0)),
        ("button-1", Self::Button(1)),
        ("stick-left", Self::Push(0)),
        ("stick-right", Self::Push(1)),
        ("stick-up", Self::Push(2)),
        ("stick-down", Self::Push(3)),
        ("return", Self::Key(keys::RETURN)),
        ("escape", Self::Key(keys::ESCAPE)),
        ("space", Self::Key(b' ')),
        ("tab", Self::Key(keys::TAB)),
        ("delete", Self::Key(keys::DELETE)),
        ("left", Self::Key(keys::LEFT)),
        ("right", Self::Key(keys::RIGHT)),
        ("up", Self::Key(keys::UP)),
        ("down", Self::Key(keys::DOWN)),
        ("rewind", Self::Rewind),
        ("pause", Self::Pause),
        ("nothing", Self::Nothing),
    ];
}

impl TryFrom<toml::Value> for Binding {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let text = value.as_str().map_or(value.to_string(), str::to_ascii_uppercase);
        let named = Self::NAMED.iter().find(|(name, _)| folded(name) == folded(&text));
        match *text.as_bytes() {
            [code @ b' '..=b'~'] => Ok(Self::Key(code)),
            [b'C', b'T', b'R', b'L', b'+' | b'-', code @ b'@'..=b'_'] => Ok(Self::Key(code & 0x1F)),
            _ => named.map(|it| it.1).ok_or_else(|| {
                let names = Self::NAMED.map(|it| it.0).join(", ");
                format!("{value} is not a character, ctrl+ and a letter, or one of {names}")
            }),
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Self::NAMED.iter().find(|it| it.1 == *self), *self) {
            (None, Self::Key(code @ ..b' ')) => write!(formatter, "ctrl+{}", char::from(code + 64)),
            (None, Self::Key(code)) => write!(formatter, "{}", char::from(code)),
            (named, _) => formatter.write_str(named.map_or("", |it| it.0)),
        }
    }
}
