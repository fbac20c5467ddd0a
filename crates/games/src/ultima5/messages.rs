//! The messages inside the programs: those that follow a call to print them, and those in lists.

use std::collections::HashSet;

use winesap_research::text::Passage;

use super::Reading;
use super::program::{Program, flowing};
use super::signs::runes;

const PROGRAMS: [(&str, &str); 3] = [
    ("shops", "TALK.AR SELL.ARMS TALK.BA TALK.HO TALK.SH TALK.RE TALK.GU TALK.HE TALK.IN"),
    ("events", "SHRINE WANDERER BLACKTHORN DEATH END YELL STORY CREATE VICTORY"),
    (
        "messages",
        "STARTUP TRANSFER MAIN.SUBS MAIN.OUT MAIN.TWN MAIN.DNG MAIN.COMBAT PRECOM CMD.DNG TALK EY ID \
        LOOK SJOG CAST MN USE READY ZSTATS",
    ),
];
/// The call that prints the string after it.
const PRINT: [u8; 3] = [0x20, 0x00, 0xE0];
const RETURN: u8 = 0x8D;

pub(super) fn add(game: &mut Reading) {
    let mut seen = HashSet::new();
    for (group, files) in PROGRAMS {
        for file in files.split(' ') {
            let Some(program) = game.sides.program(file) else { continue };
            let mut rest = program.data.bytes.to_vec();
            let mut found = take_printed(&mut rest);
            // The signs are on their squares.
            if file != "LOOK" {
                found.extend(listed(&program, &rest));
            }
            found.sort();
            for (start, text) in found.into_iter().filter(|it| seen.insert((group, it.1.clone()))) {
                let passage = Passage::new(group, text, program.data.locate(start));
                game.atlas.passages.push(passage.titled(file));
            }
        }
    }
}

/// Each with its offset, and wiped from the code. Calls in a row make one message.
fn take_printed(code: &mut [u8]) -> Vec<(usize, String)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < code.len() {
        let (start, mut bytes) = (at, Vec::new());
        while let Some(rest) = code.get(at..).and_then(|it| it.strip_prefix(&PRINT)) {
            let length = rest.iter().position(|&it| it == 0).unwrap_or(rest.len());
            bytes.extend_from_slice(&rest[..length]);
            at += PRINT.len() + length + 1;
        }
        code.iter_mut().take(at).skip(start).for_each(|it| *it = 0);
        // The window is narrow, so only an empty line starts a paragraph.
        let lines: Vec<String> = bytes.split(|&it| it == RETURN).map(runes).collect();
        let paragraphs = lines.split(String::is_empty).filter(|it| !it.is_empty());
        let text = paragraphs.map(|it| it.join(" ")).collect::<Vec<_>>().join("\n");
        if text.chars().filter(char::is_ascii_alphabetic).count() >= 3 {
            found.push((start + PRINT.len(), text));
        }
        at += usize::from(at == start);
    }
    found
}

/// These have high bits up to their last character, or end with a zero.
fn listed(program: &Program, code: &[u8]) -> Vec<(usize, String)> {
    let is_letter = |byte: u8| matches!(byte, RETURN | 0xA0..=0xFA);
    let (mut found, mut end, mut is_in_list) = (Vec::new(), 0, false);
    for run in code.split_inclusive(|&it| !is_letter(it)) {
        let start = end;
        end += run.len();
        let was_in_list = is_in_list;
        is_in_list = is_wordy(run) || was_in_list && is_short_entry(run);
        if !is_in_list {
            continue;
        }
        // The first of a list may follow other bytes that look like letters.
        let follows = was_in_list && is_short_entry(&run[..run.len().min(8)]);
        let mut starts =
            (0..run.len().min(24)).filter(|it| !follows && is_pointed_to(program, start + it));
        let skip =
            starts.clone().find(|&it| starts_sentence(&run[it..])).or(starts.next()).unwrap_or(0);
        let last = run.len() - usize::from(run.last().is_some_and(|it| *it >= 0x80));
        let text = flowing(run.get(skip..last).unwrap_or_default());
        if text.ends_with(['.', '!', '?', '"']) && text.len() > 4 || text.split(' ').count() >= 4 {
            found.push((start + skip, text));
        }
    }
    found
}

fn is_short_entry(run: &[u8]) -> bool {
    let is_usual = |it: u8| it.is_ascii_alphabetic() || b" \r.,!?'\"-#$%&@".contains(&it);
    run.len() > 2 && run.iter().all(|it| is_usual(it & 0x7F))
}

fn starts_sentence(run: &[u8]) -> bool {
    let mut letters = run.iter().map(|it| it & 0x7F).skip_while(|&it| it == b'"');
    matches!([letters.next(), letters.next()], [Some(b'A'..=b'Z'), Some(b'a'..=b'z' | b' ' | b',')])
}

/// Mostly small letters, as code hardly ever is.
fn is_wordy(run: &[u8]) -> bool {
    let count = |is: fn(&u8) -> bool| run.iter().map(|it| it & 0x7F).filter(is).count();
    let has_vowel = count(|it| b"aeiou".contains(it)) > 0;
    let (small, all) = (count(u8::is_ascii_lowercase), count(u8::is_ascii_alphabetic));
    run.len() > 3 && has_vowel && small >= 3 && 3 * small >= 2 * all && 2 * all >= run.len()
}

/// Whether the program has this address: as a word, in two instructions, or after a call.
fn is_pointed_to(program: &Program, offset: usize) -> bool {
    let [low, high, ..] = (program.origin + offset).to_le_bytes();
    let code = &program.data.bytes;
    let loads = |it: &[u8]| matches!(it[0], 0xA0 | 0xA2 | 0xA9) && (it[3] == high || it[5] == high);
    offset.checked_sub(3).is_some_and(|it| code[it] == 0x20)
        || code.windows(6).any(|it| it[1] == low && (it[2] == high || loads(it)))
}
