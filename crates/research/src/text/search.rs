//! Finding words whose bytes have been shifted or XORed by an unknown key.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::language;
use super::overtyping::Overtyped;
use crate::source::{Data, Location};

const FEWEST_LETTERS: usize = 3;
/// How far the text around a hit is shown.
const CONTEXT: usize = 120;
/// What each matching letter tells, and how much a hit needs with the language around it.
const BITS_PER_LETTER: f32 = 4.5;
const SURE: f32 = 30.0;

/// What was done to ASCII to give the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cipher", content = "key", rename_all = "lowercase")]
pub enum Cipher {
    Shift(u8),
    Xor(u8),
    /// A known game's own, which its decoder has undone.
    Game,
}

impl Cipher {
    fn undo(self, byte: u8) -> u8 {
        match self {
            Self::Shift(key) => byte.wrapping_sub(key),
            Self::Xor(key) => byte ^ key,
            Self::Game => byte,
        }
    }

    /// A zero that would not be a character is more likely an end mark that was left alone.
    pub(super) fn undo_all(self, bytes: &[u8]) -> Vec<u8> {
        let keeps_zero = !(b' '..=b'~').contains(&self.undo(0));
        bytes
            .iter()
            .map(|&byte| if byte == 0 && keeps_zero { 0 } else { self.undo(byte) })
            .collect()
    }

    fn is_plain(self) -> bool {
        matches!(self, Self::Shift(0 | 0x80))
    }
}

impl fmt::Display for Cipher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Shift(0) => "plain ASCII".to_owned(),
            Self::Shift(0x80) => "shift $80 (high ASCII)".to_owned(),
            Self::Shift(0xC0) => "shift $C0 (screen codes)".to_owned(),
            Self::Shift(key) => format!("shift ${key:02X}"),
            Self::Xor(key) => format!("XOR ${key:02X}"),
            Self::Game => "the game's own".to_owned(),
        })
    }
}

#[derive(Debug, Serialize)]
pub struct Hit {
    /// The words, and what can be read around them.
    pub text: String,
    #[serde(flatten)]
    pub cipher: Cipher,
    pub score: i32,
    /// Of the words themselves.
    #[serde(flatten)]
    pub at: Location,
}

/// The text around a match, under one key.
struct Reading {
    cipher: Cipher,
    text: String,
    /// Those between its words that are ASCII's own under this key.
    spaces: usize,
    /// How sure the text makes the match.
    score: f32,
}

/// What to look for, in any letter case. A space stands for any one byte that is not a letter.
#[derive(Clone)]
pub struct Words {
    pub(super) ascii: Vec<u8>,
    /// The places of the first two letters, which tell the key.
    anchors: [usize; 2],
}

impl FromStr for Words {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let ascii = deunicode::deunicode(text).trim().to_ascii_uppercase().into_bytes();
        let letters: Vec<usize> =
            (0..ascii.len()).filter(|&at| ascii[at].is_ascii_alphanumeric()).collect();
        ensure!(
            letters.len() >= FEWEST_LETTERS,
            "give at least {FEWEST_LETTERS} letters or digits: fewer match anything under some key"
        );
        Ok(Self { ascii, anchors: [letters[0], letters[1]] })
    }
}

impl Words {
    pub(super) fn hits(&self, data: &Data, all: bool) -> Vec<Hit> {
        let [first, second] = self.anchors;
        let step = self.ascii[second].wrapping_sub(self.ascii[first]) & 0x1F;
        let flips = (self.ascii[second] ^ self.ascii[first]) & 0x1F;
        let (shown, mut hits) = (Overtyped::of(&data.bytes), Vec::new());
        // Letter case and the flipped bit of a last character leave the low five bits alone.
        for (at, bytes) in shown.bytes.windows(self.ascii.len()).enumerate() {
            let (a, b) = (bytes[first], bytes[second]);
            if b.wrapping_sub(a) & 0x1F != step && (a ^ b) & 0x1F != flips {
                continue;
            }
            let letters = [self.ascii[first], self.ascii[first].to_ascii_lowercase()];
            let shifts = letters.map(|letter| Cipher::Shift(a.wrapping_sub(letter)));
            let ciphers = shifts.into_iter().chain(letters.map(|letter| Cipher::Xor(a ^ letter)));
            let readings = ciphers.filter(|&cipher| self.matches(bytes, cipher));
            let readings = readings.map(|cipher| self.read_around(&shown.bytes, at, cipher));
            // A key that is 32 off gives the same letters in the other case, but no spaces. Of
            // equals the first is taken.
            let best = readings.rev().max_by_key(|reading| {
                (reading.cipher.is_plain(), reading.spaces, (reading.score * 1000.0) as i64)
            });
            if let Some(Reading { cipher, text, score, .. }) =
                best.filter(|reading| all || reading.score >= SURE)
            {
                let at = data.locate(shown.stored_at(at));
                hits.push(Hit { text, cipher, score: score.round() as i32, at });
            }
        }
        hits
    }

    fn matches(&self, bytes: &[u8], cipher: Cipher) -> bool {
        self.ascii.iter().zip(bytes).enumerate().all(|(at, (&wanted, &byte))| {
            let found = cipher.undo(byte) & if at + 1 == bytes.len() { 0x7F } else { 0xFF };
            match wanted {
                _ if wanted.is_ascii_alphanumeric() => found.to_ascii_uppercase() == wanted,
                _ => !found.is_ascii_alphabetic(),
            }
        })
    }

    fn read_around(&self, bytes: &[u8], at: usize, cipher: Cipher) -> Reading {
        let words = at..at + self.ascii.len();
        // Some games shift only their letters, as screen codes do.
        let named =
            self.ascii.iter().position(|&wanted| wanted == b' ').map(|place| bytes[at + place]);
        let near = &bytes[at.saturating_sub(CONTEXT)..bytes.len().min(words.end + CONTEXT)];
        let space = named
            .or_else(|| commonest_between_letters(near, cipher).filter(|_| !cipher.is_plain()));
        let ascii = |at: usize| match cipher.undo(bytes[at]) {
            _ if Some(bytes[at]) == space => Some(b' '),
            b'\\' => None,
            ascii @ b' '..=b'~' => Some(ascii),
            _ => Some(bytes[at])
                .filter(|byte| cipher == Cipher::Shift(0xC0) && (0x20..0x40).contains(byte)),
        };
        let mut before: Vec<u8> = (at.saturating_sub(CONTEXT)..at).rev().map_while(ascii).collect();
        before.reverse();
        let own =
            words.clone().map(|at| ascii(at).unwrap_or(cipher.undo(bytes[at]) & 0x7F).max(b' '));
        let own: Vec<u8> = own.collect();
        let after: Vec<u8> =
            (words.end..bytes.len().min(words.end + CONTEXT)).map_while(ascii).collect();
        let text = [&before[..], &own, &after].concat();

        let near =
            &text[before.len().saturating_sub(24)..text.len().min(before.len() + own.len() + 24)];
        let around = language::score(near.iter().copied()) - language::score(own.iter().copied());
        // Under a wrong key, the spaces and the letter case of the words come out wrong.
        let alike = |a: &u8, b: &u8| a.eq_ignore_ascii_case(b);
        let exact =
            words.zip(&self.ascii).filter(|&(at, wanted)| alike(&cipher.undo(bytes[at]), wanted));
        let turns = own
            .windows(2)
            .filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let matched = exact.count() as f32 - 1.5 * turns.count() as f32;
        // No key was tried for the two usual encodings, so a match there is no accident.
        let usual =
            if cipher.is_plain() { SURE - BITS_PER_LETTER * FEWEST_LETTERS as f32 } else { 0.0 };
        let is_space = |three: &&[u8]| {
            let [left, middle, right] = [0, 1, 2].map(|at| cipher.undo(three[at]));
            left.is_ascii_alphabetic() && middle == b' ' && right.is_ascii_alphabetic()
        };
        Reading {
            cipher,
            spaces: bytes[at - before.len()..][..text.len()].windows(3).filter(is_space).count(),
            text: text.into_iter().map(winesap_plaintext::visible).collect(),
            score: BITS_PER_LETTER * matched
                + usual
                + around.max(0.0)
                + around.min(0.0) / 100.0
                + 1.0,
        }
    }
}

fn commonest_between_letters(bytes: &[u8], cipher: Cipher) -> Option<u8> {
    let is_letter = |byte: u8| cipher.undo(byte).is_ascii_alphabetic();
    let mut counts = [0; 256];
    for three in
        bytes.windows(3).filter(|it| is_letter(it[0]) && !is_letter(it[1]) && is_letter(it[2]))
    {
        counts[usize::from(three[1])] += 1;
    }
    (0..=u8::MAX)
        .max_by_key(|&byte| counts[usize::from(byte)])
        .filter(|&byte| counts[usize::from(byte)] > 1)
}
