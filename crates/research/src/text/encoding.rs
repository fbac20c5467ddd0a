//! The ways in which 8-bit programs write characters, and end their strings.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    HighAscii,
    Ascii,
    /// The Apple's inverse characters, which are also the Commodore's plain ones on the screen.
    ScreenCodes,
    FlashingCodes,
    /// Commodore's, in which the capitals have their high bit set.
    Petscii,
    /// Whatever a known game does, which its own decoder has undone.
    Game,
}

/// For each byte its ASCII, or zero if it is not text. Every line break is `\n`.
pub(super) type Table = [u8; 256];

impl Encoding {
    pub(super) const APPLE: [Self; 4] =
        [Self::HighAscii, Self::Ascii, Self::ScreenCodes, Self::FlashingCodes];

    pub(super) fn table(self) -> &'static Table {
        static TABLES: [Table; 6] = [
            Encoding::HighAscii.tabulate(),
            Encoding::Ascii.tabulate(),
            Encoding::ScreenCodes.tabulate(),
            Encoding::FlashingCodes.tabulate(),
            Encoding::Petscii.tabulate(),
            Encoding::Game.tabulate(),
        ];
        &TABLES[self as usize]
    }

    const fn tabulate(self) -> Table {
        let (mut table, mut index) = ([0; 256], 0);
        while index < 256 {
            let byte = index as u8;
            table[index] = match (self, byte) {
                (Self::HighAscii | Self::Ascii, 0x8D) | (Self::Ascii, b'\r' | b'\n') => b'\n',
                (Self::HighAscii, 0xA0..=0xFE) => byte & 0x7F,
                (Self::Ascii, b' '..=b'~') => byte,
                (Self::ScreenCodes, 0x01..=0x1A) => byte | 0x40,
                (Self::ScreenCodes | Self::Petscii, 0x20..=0x3F) => byte,
                (Self::FlashingCodes, b'A'..=b'Z') => byte,
                (Self::FlashingCodes, 0x60..=0x7F) => byte - 0x40,
                (Self::Petscii, b'\r') => b'\n',
                (Self::Petscii, b'A'..=b'Z') => byte | 0x20,
                (Self::Petscii, 0xC1..=0xDA) => byte & 0x7F,
                _ => 0,
            };
            index += 1;
        }
        table
    }

    /// The bits that each character loses. Small numbers, which any table is full of, are all
    /// letters as screen codes.
    pub(super) fn handicap(self) -> f32 {
        match self {
            Self::HighAscii | Self::Ascii | Self::Game => 0.0,
            Self::ScreenCodes => 1.0,
            Self::FlashingCodes => 0.5,
            Self::Petscii => 0.01,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HighAscii => "high",
            Self::Ascii => "ascii",
            Self::ScreenCodes => "screen",
            Self::FlashingCodes => "flash",
            Self::Petscii => "petscii",
            Self::Game => "game",
        })
    }
}

/// How a program knows where a string ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Dc,
    Zero,
    Ff,
    /// Three or more, which fill a record.
    Return,
    LengthByte,
    FlippedLastBit,
    Unknown,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dc => "$DC",
            Self::Zero => "zero",
            Self::Ff => "$FF",
            Self::Return => "return",
            Self::LengthByte => "length",
            Self::FlippedLastBit => "flip",
            Self::Unknown => "-",
        })
    }
}
