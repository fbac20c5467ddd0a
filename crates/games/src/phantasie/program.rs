//! The games' Applesoft programs, for the names and the messages that stand in them.

use winesap_applesoft::token;
use winesap_research::source::{Data, Location};

use super::messages::Shown;

/// A line's link, its number and its last byte.
const LINE_OVERHEAD: usize = 5;
const INPUT: u8 = 0x84;
const TEXT: u8 = 0x89;
const AMPERSAND: u8 = 0xAF;
const GOSUB: u8 = 0xB0;
const STR: u8 = 0xE4;
/// What stands for a name or a number that the game puts into a message.
const VALUE: &str = "…";

pub(super) struct Program {
    file: Data,
    lines: winesap_applesoft::Program,
}

impl Program {
    pub(super) fn of(file: Data) -> Option<Self> {
        let lines = winesap_applesoft::Program::salvage(&file.bytes);
        (!lines.lines().is_empty()).then_some(Self { file, lines })
    }

    /// Each with its number and its offset.
    fn lines(&self) -> impl Iterator<Item = (u16, usize, &[u8])> {
        self.lines.lines().iter().scan(0, |next, (number, tokens)| {
            let at = std::mem::replace(next, *next + LINE_OVERHEAD + tokens.len());
            Some((*number, at, &tokens[..]))
        })
    }

    fn line(&self, number: u16) -> Option<(usize, &[u8])> {
        self.lines().find(|it| it.0 == number).map(|(_, at, tokens)| (at, tokens))
    }

    pub(super) fn locate(&self, line: u16) -> Option<Location> {
        Some(self.file.locate(self.line(line)?.0))
    }

    pub(super) fn line_has(&self, line: u16, part: &[u8]) -> bool {
        self.line(line).is_some_and(|(_, tokens)| tokens.windows(part.len()).any(|it| it == part))
    }

    /// The items of a line that is a `DATA` statement.
    pub(super) fn data(&self, line: u16) -> Option<Vec<&[u8]>> {
        let list = self.line(line)?.1.strip_prefix(&[token::DATA])?;
        Some(list.split(|&byte| byte == b',').collect())
    }

    /// Each line that has words for the player, with its number and its place.
    pub(super) fn messages(&self, has_windows: bool) -> Vec<(u16, String, Location)> {
        let mut shown = if has_windows { Shown::NARROW_WINDOW } else { Shown::OnScreen };
        let mut found = Vec::new();
        for (number, at, tokens) in self.lines() {
            let mut text = String::new();
            for statement in statements(tokens) {
                shown = window_after(statement).filter(|_| has_windows).unwrap_or(shown);
                if let Some(words) = words(statement, shown) {
                    text += &(words + if statement.ends_with(b";") { " " } else { "\n" });
                }
            }
            let text = text.trim_end().to_owned();
            if text.as_bytes().windows(3).any(|it| it.iter().all(u8::is_ascii_alphabetic)) {
                found.push((number, text, self.file.locate(at)));
            }
        }
        found
    }
}

/// Up to a remark.
fn statements(tokens: &[u8]) -> Vec<&[u8]> {
    let mut is_quoted = false;
    let statements = tokens.split(|&byte| {
        is_quoted ^= byte == b'"';
        byte == b':' && !is_quoted
    });
    statements.take_while(|it| !it.contains(&token::REM)).collect()
}

/// Phantasie III clears a window with a subroutine before it prints there.
fn window_after(statement: &[u8]) -> Option<Shown> {
    match statement {
        [GOSUB, line @ ..] => match line {
            b"550" => Some(Shown::NARROW_WINDOW),
            b"650" => Some(Shown::InWindow(22)),
            b"800" => Some(Shown::WIDE_WINDOW),
            b"7300" => Some(Shown::OnScreen),
            _ => None,
        },
        [TEXT] => Some(Shown::OnScreen),
        _ => None,
    }
}

/// What a statement prints, or keeps in a variable to print later. Names of files are left out.
fn words(statement: &[u8], shown: Shown) -> Option<String> {
    if !statement.contains(&b'"') || statement.iter().any(|it| [AMPERSAND, STR].contains(it)) {
        return None;
    }
    let printing = statement.iter().position(|it| [token::PRINT, INPUT].contains(it));
    let parts = statement[printing.unwrap_or(0)..].split(|&byte| byte == b'"').enumerate();
    let words = parts.filter_map(|(index, part)| match index % 2 {
        // The windows' font has no space, and the text screen needs no stand-in for one.
        1 if part.contains(&b' ') => Some(Shown::OnScreen.text(part)),
        1 if part.contains(&b'=') && !matches!(shown, Shown::InWindow(_)) && part.len() > 1 => {
            Some(Shown::NARROW_WINDOW.text(part))
        }
        // A single letter is a key that the program tests for.
        1 => (part.len() > 1 || printing.is_some()).then(|| shown.text(part)),
        _ => {
            let is_printed = printing.is_some_and(|at| statement[at] == token::PRINT);
            (is_printed && part.iter().any(u8::is_ascii_uppercase)).then(|| VALUE.to_owned())
        }
    });
    let text = words.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    Some(text).filter(|it| it.contains(char::is_alphanumeric))
}
