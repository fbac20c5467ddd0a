//! The messages in the game's programs. They are plain high ASCII, in among the code.

use std::collections::BTreeSet;

use winesap_research::map::Atlas;
use winesap_research::text::Passage;

use super::sides::{self, Part, Program, Sides};
use super::tables::monsters_address;

const RETURN: u8 = 0x8D;
const COLUMNS: u8 = 40;
/// The code that points at a message before printing it.
const POINTING: &str = "A9 ?? 85 1C A9 ?? 85 1D";

const PROGRAMS: [(Part, &str); 10] = [
    (sides::STARTUP, "starting"),
    (sides::INN, "inns"),
    (sides::MAIN, "exploring"),
    (sides::MESSAGES, "exploring"),
    (sides::SHEET, "characters and spells"),
    (sides::TOWN, "shops and taverns"),
    (sides::ENCOUNTER, "encounters"),
    (sides::COMBAT, "combat"),
    (sides::DEFEAT, "combat"),
    (sides::SEARCH, "treasures and traps"),
];

pub(super) fn add(atlas: &mut Atlas, sides: &Sides) {
    for (part, group) in PROGRAMS {
        let Some(program) = sides.program(part) else {
            atlas.gaps.extend(sides.lacks(part, &format!("messages for {group}")));
            continue;
        };
        let end = monsters_address(&program).unwrap_or(usize::MAX);
        for (address, text) in strings(&program, &[]).into_iter().filter(|it| it.0 < end) {
            atlas.passages.push(Passage::new(
                group,
                text,
                program.data.locate(address - program.start),
            ));
        }
    }
}

pub(super) fn is_text(byte: u8) -> bool {
    matches!(byte, RETURN | 0xA0..=0xDF)
}

/// With the breaks that the edge of the screen makes, and the column where it ends.
pub(super) fn on_screen(bytes: &[u8], mut column: u8) -> (String, u8) {
    let mut text = String::new();
    for &byte in bytes {
        if byte != RETURN {
            text.push((byte & 0x7F).into());
        }
        column = if byte == RETURN || column >= COLUMNS - 1 { 0 } else { column + 1 };
        if column == 0 {
            text.push('\n');
        }
    }
    (text, column)
}

/// Each address that the code points at, with the offset of that code.
pub(super) fn pointers(program: &Program) -> impl Iterator<Item = (usize, usize)> {
    let bytes = &program.data.bytes;
    program
        .data
        .find_all(POINTING)
        .map(|at| (at, u16::from_le_bytes([bytes[at + 1], bytes[at + 5]]).into()))
}

pub(super) fn string_at(program: &Program, address: usize) -> Option<String> {
    let bytes: Vec<u8> =
        (address..).map_while(|it| program.byte(it).filter(|&it| is_text(it))).collect();
    let text = on_screen(&bytes, 0).0;
    Some(text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n"))
        .filter(|it| !it.is_empty())
}

/// With their addresses. Bytes of code can look like letters, so a string counts if something points at
/// it, if it follows another one as in a list, or if it is clearly words.
pub(super) fn strings(program: &Program, known_starts: &[usize]) -> Vec<(usize, String)> {
    let starts: BTreeSet<usize> =
        pointers(program).map(|it| it.1).chain(known_starts.iter().copied()).collect();
    let (mut found, mut address, mut follows_one) = (Vec::new(), program.start, false);
    for piece in program.data.bytes.split_inclusive(|&it| !is_text(it)) {
        let (run, end) = (address..address + piece.len() - 1, piece[piece.len() - 1]);
        address += piece.len();
        let letters = piece.iter().filter(|it| matches!(it, 0xC1..=0xDA | 0xA0)).count();
        let is_words = run.len() > 3 && letters * 4 >= run.len() * 3;
        let pointed = starts.range(run.clone()).next().copied();
        let start = pointed
            .or((follows_one || is_words).then_some(run.start))
            .filter(|_| matches!(end, 0 | 0xFF));
        let string = start.and_then(|start| Some((start, string_at(program, start)?)));
        follows_one = string.is_some() || follows_one && piece == [0];
        found.extend(string.filter(|it| it.1.bytes().filter(u8::is_ascii_uppercase).count() > 1));
    }
    found
}

/// The inn's program compares the town's number with 1 to 5, and points at its name.
pub(super) fn town_names(inn: &Program) -> Vec<String> {
    let start = inn.data.find(&format!("E9 B0 85 04 C9 01 D0 ?? {POINTING}")).unwrap_or(usize::MAX);
    pointers(inn).filter(|it| it.0 > start).take(5).map_while(|it| string_at(inn, it.1)).collect()
}
