//! The words of the program itself: menus, shops, rumours, combat, traps, quests and the ending.

use std::collections::{BTreeSet, HashSet};

use winesap_research::map::Atlas;
use winesap_research::source::{Data, Location};
use winesap_research::text::Passage;

use super::sides::{
    COMBAT_WORDS, PARTY_MENU, Piece, Program, SMITH, Sides, TAVERN, TEMPLE, TRAINING,
};

const NEW_LINE: u8 = 0xFE;
/// The instruction that ends a routine. No message has its sign.
const RETURN: u8 = 0x60;

const PIECES: [(&str, &str, Piece); 22] = [
    ("menus", "start", Piece('A', 0x190..0x1B0, 0x40)),
    ("menus", "party", PARTY_MENU),
    ("menus", "commands", Piece('A', 0x170..0x17F, 0xA0)),
    ("menus", "character sheet", Piece('A', 0x70..0x72, 0)),
    ("menus", "travel", Piece('A', 0x1F0..0x1F5, 0xA0)),
    ("combat", "messages", COMBAT_WORDS),
    ("combat", "states", Piece('A', 0xD0..0xE3, 0x80)),
    ("towns", "inn and training hall", TRAINING),
    ("towns", "tavern", TAVERN),
    ("towns", "temple and mage guild", TEMPLE),
    ("towns", "blacksmith", SMITH),
    ("towns", "arena and others", Piece('B', 0x150..0x157, 0x6F)),
    ("treasure", "towns", Piece('B', 0x158..0x160, 0x77)),
    ("treasure", "the west", Piece('C', 0x1A9..0x1B1, 0x77)),
    ("treasure", "caves", Piece('D', 0x1A8..0x1B0, 0x77)),
    ("treasure", "the east", Piece('E', 0x1A8..0x1B0, 0x77)),
    ("treasure", "castles", Piece('F', 0x1A8..0x1B0, 0x77)),
    ("other events", "circus", Piece('C', 0x180..0x185, 0x6F)),
    ("other events", "caves", Piece('D', 0x1A0..0x1A3, 0x6F)),
    ("other events", "quests and trades", Piece('F', 0x190..0x1A0, 0x6F)),
    ("other events", "jokes", Piece('F', 0x1A0..0x1A7, 0x6F)),
    ("other events", "ending", Piece('A', 0x210..0x21D, 0x6F)),
];

/// The font has arrows in the place of four signs, and pieces of frames below the space.
pub(super) fn shown(bytes: &[u8], new_line: u8) -> String {
    let letter = |&byte: &u8| match byte & 0x7F {
        _ if byte == new_line => '\n',
        b'$' => '↑',
        b'&' => '↓',
        b'<' => '←',
        b'[' => '→',
        letter @ b' '..=b'z' => letter.into(),
        _ => ' ',
    };
    let text: String = bytes.iter().map(letter).collect();
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n").trim().to_owned()
}

fn is_end(byte: &u8) -> bool {
    matches!(byte, 0 | 0xFF)
}

/// A list of strings.
pub(super) fn strings(data: &Data) -> impl Iterator<Item = (String, Location)> + use<'_> {
    data.bytes.split(is_end).scan(0, |start, bytes| {
        let at = data.locate(*start);
        *start += bytes.len() + 1;
        Some((shown(bytes, NEW_LINE), at))
    })
}

pub(super) fn add(sides: &Sides, atlas: &mut Atlas) {
    let mut seen = HashSet::new();
    for (group, title, piece) in PIECES {
        let (side, what) = (piece.0, format!("some text ({group})"));
        let program = sides.expect(side, &what, sides.program(piece), &mut atlas.gaps);
        for (text, at) in program.iter().flat_map(messages) {
            if seen.insert(text.clone()) {
                atlas.passages.push(Passage::new(group, text, at).titled(title));
            }
        }
    }
}

/// The offsets that the code prints from: through two lists of bytes, or by naming them.
fn pointers(program: &Program) -> BTreeSet<usize> {
    let data = &program.data;
    let offset = |low: usize, high: usize| {
        usize::from(u16::from_le_bytes([data.byte(low)?, data.byte(high)?]))
            .checked_sub(program.origin)
    };
    let mut pointers = BTreeSet::new();
    for at in data.find_all("B9 ?? ?? 85 06 B9").chain(data.find_all("BD ?? ?? 85 06 BD")) {
        let lists = [1, 6].map(|skip| data.word(at + skip)?.checked_sub(program.origin));
        if let [Some(low), Some(high)] = lists {
            pointers
                .extend((0..high.saturating_sub(low)).filter_map(|it| offset(low + it, high + it)));
        }
    }
    pointers.extend(data.find_all("A9 ?? 85 06 A9").filter_map(|at| offset(at + 1, at + 5)));
    pointers
}

/// They lie among code and tables. One starts where the code points, or right after another, or
/// else where words start.
fn messages(program: &Program) -> Vec<(String, Location)> {
    let (pointers, mut messages) = (pointers(program), Vec::new());
    let (mut next, mut follows) = (0, false);
    for bytes in program.data.bytes.split(is_end) {
        let (start, end) = (next, next + bytes.len());
        next = end + 1;
        // `$80` and a number moves the cursor. Else a string keeps its high bits the same.
        let is_high = bytes.last().is_some_and(|&byte| byte >= 0xA0);
        let is_text = |byte: &&u8| match **byte {
            NEW_LINE | 0x80..0x90 | 0x20 => true,
            RETURN | 0x7F | 0x90..0xA0 => false,
            byte => (byte >= 0xA0) == is_high,
        };
        let letters = end - bytes.iter().rev().take_while(is_text).count();
        let pointed = pointers.range(letters..end).next().copied();
        let first = pointed.unwrap_or(letters);
        let text = shown(&bytes[first - start..], NEW_LINE);
        let is_next = follows && bytes.iter().all(|it| is_text(&it) && *it >= 0x20);
        let text = if pointed.is_some() || is_next { &text } else { from_first_word(&text) };
        follows = text.contains(char::is_alphabetic) && next <= program.data.bytes.len();
        if follows {
            messages.push((text.to_owned(), program.data.locate(first)));
        }
    }
    messages
}

/// Code and tables seldom have three small letters in a row, and then they repeat one.
fn from_first_word(text: &str) -> &str {
    let is_word = |word: &str| {
        let rest = &word.as_bytes()[1..];
        rest.iter().all(u8::is_ascii_lowercase)
            && word.to_lowercase().contains(['a', 'e', 'i', 'o', 'u', 'y'])
            && !rest.windows(3).any(|it| it[0] == it[1] && it[1] == it[2])
    };
    let starts_well = |text: &&str| {
        text.split(|it: char| !it.is_ascii_alphabetic())
            .find(|it| it.len() > 2)
            .is_some_and(is_word)
    };
    // A centred line may come right after a table.
    let centred = text.split_once("        ").filter(|it| !starts_well(&it.0));
    Some(centred.map_or(text, |it| it.1.trim())).filter(starts_well).unwrap_or_default()
}
