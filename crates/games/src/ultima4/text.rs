//! The text that lies in the programs. Most of it follows the call that prints it.

use winesap_research::Link;
use winesap_research::text::Passage;

use super::disks::Side::{self, Dungeons, Towns, World};
use super::program::{JSR, PICKS_ROUTINE, PRINTS_NUMBERED, Program, Words};
use super::program::{joined, keyword, length, letters, word};
use super::release::{Release, VIRTUE_NAMES};
use super::shops;

// The library's routines.
const GIVES_DOS_COMMAND: usize = 0x081B;
const PRINTS_AT: usize = 0x081E;
pub(super) const PRINTS: usize = 0x0821;
const PRINTS_NAME: [usize; 2] = [0x0830, 0x086F];
const PRINTS_NUMBER: [usize; 2] = [0x0833, 0x0866];
const PRINTS_WORD: [usize; 2] = [0x087B, 0x087E];

/// Each program's disk and name, and the group and title of its text.
const PROGRAMS: [(Side, &str, &str, &str); 20] = [
    (Side::Program, "BOOT", "introduction", "the menu"),
    (Side::Program, "NEWGAME", "introduction", "a new game"),
    (World, "LORD", "the king", "an audience"),
    (World, "HELP", "the king", "advice"),
    (Towns, "SHP9", "the seer", "a visit"),
    (World, "SHRN", "shrines", "meditating"),
    (Dungeons, "END", "ending", "the last chamber"),
    (Side::Program, "ULT4", "messages", "commands and fights"),
    (Side::Program, "SUBS", "messages", "the screen and the disks"),
    (Towns, "TALK", "messages", "talking"),
    (World, "SEAR", "messages", "searching outdoors"),
    (Towns, "SEAR", "messages", "searching in a town"),
    (Dungeons, "SEAR", "messages", "searching in a dungeon"),
    (World, "USE", "messages", "using items outdoors"),
    (Towns, "USE", "messages", "using items in a town"),
    (Dungeons, "USE", "messages", "using items in a dungeon"),
    (World, "HOLE", "messages", "camping"),
    (Towns, "MIX", "messages", "mixing spells"),
    (World, "SAVE", "messages", "dying"),
    (Dungeons, "DNGD", "messages", "in a dungeon"),
];

pub(super) fn passages(release: &Release) -> Vec<Passage> {
    let shops = shops::TRADES[..shops::SEER].iter().zip(0..);
    let shops = shops.map(|(trade, at)| (Towns, format!("SHP{at}"), "shops", trade.0));
    let others = PROGRAMS.map(|(side, name, group, title)| (side, name.to_owned(), group, title));
    let mut passages = Vec::new();
    for (side, name, group, title) in others.into_iter().chain(shops) {
        let Some(program) = release.code(side, &name) else { continue };
        let passage =
            |it: &Words| Passage::new(group, &it.text, program.data.locate(it.at)).titled(title);
        let (messages, is_broken) = messages(&program);
        if is_broken {
            release.damaged(&format!("the text in {name}"));
        }
        let topics = (name == "LORD").then_some(&program);
        let topics = release.part(topics, "the king's keywords", |it| topics_of(it, &messages));
        passages.extend(messages.iter().map(|it| {
            let topic = topics.iter().flatten().find(|(at, _)| *at == it.at);
            topic.map_or(passage(it), |(_, word)| passage(it).titled(format!("asked about {word}")))
        }));

        let strings = program.numbered_strings();
        let least = [("NEWGAME", 68), ("SHP9", 41), ("SHRN", 25), ("END", 14)];
        if least.iter().any(|&(own, count)| own == name && strings.len() < count) {
            release.damaged(&format!("the text in {name}"));
        }
        // A shop's short strings are names, which the tables have.
        let longest_name = if group == "shops" { 20 } else { 0 };
        let strings = strings.iter().skip(1).enumerate();
        for (index, words) in strings.filter(|(_, it)| it.text.len() > longest_name) {
            passages.push(described(release, &name, &program, index, passage(words)));
        }
        let passwords = program.passwords();
        let passwords = passwords.iter().filter(|_| name == "END");
        let passwords = passwords.filter(|it| !it.text.is_empty());
        passages.extend(passwords.map(|it| passage(it).titled("the password")));
    }
    passages
}

/// Says when a numbered string is shown. `index` counts from 0.
fn described(
    release: &Release,
    name: &str,
    program: &Program,
    index: usize,
    passage: Passage,
) -> Passage {
    let virtue = |it: usize| release.name(VIRTUE_NAMES + it).unwrap_or(format!("virtue {it}"));
    let about = |it: usize| passage.clone().linked(Link::row("virtues", it));
    match (name, index) {
        ("SHP9", ..40) => {
            let karma = ["under 20", "20 to 39", "40 to 59", "60 to 98", "99"][index / 8];
            about(index % 8).titled(format!("{} at {karma}", virtue(index % 8)))
        }
        ("SHRN", ..24) => {
            about(index / 3).titled(format!("{}, vision {}", virtue(index / 3), index % 3 + 1))
        }
        ("NEWGAME", ..28) => {
            let mut pairs = (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b)));
            let (a, b) = pairs.nth(index).unwrap_or_default();
            let title = format!("{} or {}", virtue(a), virtue(b));
            about(a).linked(Link::row("virtues", b)).titled(title)
        }
        ("NEWGAME", _) => passage.titled("the story"),
        // The twelfth only leads up to the last question.
        ("END", _) if index != 11 => {
            let answers = program.table("18 69 ## 85 FE A9 ## 69 00");
            let answer = answers.and_then(|it| keyword(&it, index));
            passage.titled(answer.map_or("a question".to_owned(), |it| format!("answer: {it}")))
        }
        _ => passage,
    }
}

/// What each straight run of code prints, and whether some of it is not text.
fn messages(program: &Program) -> (Vec<Words>, bool) {
    let data = &program.data;
    let numbered = data.find(PRINTS_NUMBERED);
    // The library calls its own routines, and not the jumps to them.
    let own = |jump: usize| program.offset(jump + 1).and_then(|at| data.word(at));
    let called = |at: usize| {
        let address = data.word(at + 1).filter(|_| data.byte(at) == Some(JSR))?;
        let jumps = [GIVES_DOS_COMMAND, PRINTS_AT, PRINTS];
        Some(jumps.into_iter().find(|&it| own(it) == Some(address)).unwrap_or(address))
    };
    let (mut messages, mut is_broken, mut at) = (Vec::new(), false, 0);
    while at < data.bytes.len() {
        if !matches!(called(at), Some(PRINTS | PRINTS_AT)) {
            at += 1;
            continue;
        }
        let (start, mut text) = (at + 3, String::new());
        // A branch, a jump or a return ends it.
        while let Some(opcode) = data.byte(at).filter(|it| it & 0x1F != 0x10) {
            let routine = called(at);
            if matches!(opcode, 0x00 | 0x4C | 0x60 | 0x6C) || routine == Some(GIVES_DOS_COMMAND) {
                break;
            }
            let is_count_of_moves = matches!(data.bytes[..at], [.., 0xA5, 0x1C..=0x1F]);
            at += length(opcode);
            match routine {
                Some(routine @ (PRINTS | PRINTS_AT)) => {
                    let Some(bytes) = program.string(at) else {
                        // Some files are cut off in their last string.
                        is_broken |= data.bytes.get(at..).is_some_and(|it| it.contains(&0));
                        break;
                    };
                    text.extend((routine == PRINTS_AT).then_some("\n\n"));
                    text += &letters(bytes);
                    at += bytes.len() + 1;
                }
                Some(it) if PRINTS_NAME.contains(&it) => text += "‹name›",
                Some(it) if PRINTS_NUMBER.contains(&it) => text += "‹number›",
                Some(it) if PRINTS_WORD.contains(&it) => text += "‹…›",
                Some(it) if numbered.is_some() && program.offset(it) == numbered => text += "‹…›",
                // A word to compare the player's with.
                Some(_) if program.string(at).is_some_and(|it| it.len() > 3) => break,
                Some(_) if is_count_of_moves => text += "‹number›",
                Some(it) => match printed_by(program, it) {
                    Some(printed) => text += &printed,
                    None => text.extend((!text.ends_with('\n')).then_some(' ')),
                },
                None => {}
            }
        }
        let text = (0..2).fold(joined(&text), |it, _| it.replace("‹number›‹number›", "‹number›"));
        messages.extend(text.contains(char::is_alphabetic).then_some(Words { at: start, text }));
    }
    (messages, is_broken)
}

/// What one of the program's own routines adds to a message: its first words if it starts with
/// them, or a mark if it soon comes to some.
fn printed_by(program: &Program, routine: usize) -> Option<String> {
    let start = program.offset(routine)?;
    let code = program.data.bytes[start..].windows(3).take(32).take_while(|it| it[0] != 0x60);
    match code.map(|it| (it[0], word(it[1], it[2]))).position(|it| it == (JSR, PRINTS))? {
        0 => program.string(start + 3).map(letters),
        _ => Some("‹…›".to_owned()),
    }
}

/// The keyword that leads to each of the king's answers.
fn topics_of(program: &Program, messages: &[Words]) -> Option<Vec<(usize, String)>> {
    let routines = program.table(PICKS_ROUTINE)?;
    let words = program.table("A2 00 B9 ## ## F0 ?? DD 00 03")?;
    let count = words.bytes.iter().position(|&it| it == 0)? / 4;
    let starts: Vec<usize> =
        (0..count).map(|it| program.pointed_to(&routines, it)).collect::<Option<_>>()?;
    let mut topics = Vec::new();
    // The first is an empty word.
    for (index, &start) in starts.iter().enumerate().skip(1) {
        let end = starts.iter().filter(|&&it| it > start).min();
        let own = messages.iter().filter(|it| it.at > start && end.is_none_or(|&end| it.at < end));
        let word = keyword(&words, index)?;
        // Nothing tells where the last answer's routine ends.
        let own = own.take(if end.is_some() { usize::MAX } else { 1 });
        topics.extend(own.map(|it| (it.at, word.clone())));
    }
    Some(topics)
}
