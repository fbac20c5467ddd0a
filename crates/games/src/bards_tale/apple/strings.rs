//! The text in the game's code. Only the code can tell it from what is left over beside it.

use std::collections::{BTreeSet, HashSet};

use winesap_machine::cpu::opcodes::{Mode, Op};
use winesap_research::map::Atlas;
use winesap_research::text::Passage;

use super::code::{Code, ENTRIES, JUMP_TABLE, address};
use super::{MODULE, Release, places, spells};

/// The ways in which code names a string, and whether the high byte comes first.
const MENTIONS: [(&str, bool); 6] = [
    ("A0 == A2 ==", true),
    ("A2 == A0 == 20", false),
    ("A9 == 85 59 A9 == 85 58", true),
    ("A9 == 18 7D ?? ?? AA A9 == 69 00", false),
    ("A9 == 18 79 ?? ?? AA A9 == 69 00", false),
    ("18 69 == AA A9 == 69 00 A8", false),
];

/// Tables of numbers now and then end as a string does.
fn is_wordy(text: &str) -> bool {
    let letters = text.chars().filter(|it| it.is_ascii_alphabetic()).count();
    letters >= 2 && 2 * letters >= text.split_whitespace().map(str::len).sum()
}

/// The addresses of the strings that the code reaches from these entries.
pub(super) fn used(code: &Code, entries: Vec<usize>) -> BTreeSet<usize> {
    let instructions = code.trace(entries);
    let is_text = |at: &usize| !instructions.contains_key(at) && code.string(*at).is_some();
    let is_indexed = |mode| matches!(mode, Mode::AbsX | Mode::AbsY);
    let loads =
        instructions.values().filter(|it| matches!(it.op, Op::Lda | Op::Ldx | Op::Ldy | Op::Cmp));
    let lists: BTreeSet<usize> =
        loads.filter(|it| is_indexed(it.mode)).map(|it| it.operand).collect();

    let mut starts = BTreeSet::new();
    for (&at, _) in instructions.iter().filter(|(_, it)| it.mode == Mode::Imm || it.op == Op::Clc) {
        let named = MENTIONS.iter().filter_map(|&(pattern, is_high_first)| {
            let [a, b] = code.marked_at(at, pattern)?;
            Some(address(if is_high_first { [b, a] } else { [a, b] }))
        });
        starts.extend(named.filter(is_text));
    }
    // A table of addresses is read twice, for its low bytes and its high ones.
    for &table in lists.iter().filter(|&&table| lists.contains(&(table + 1))) {
        let entries = (table..).step_by(2).take(128).map(|at| code.word(at));
        // Some tables have no entry 0.
        let entries = entries.skip_while(|it| it.is_some_and(|it| it % 256 == 0 && !is_text(&it)));
        let is_in_word = |at: &usize| matches!(code.byte(at.saturating_sub(1)), Some(0xE1..=0xFA));
        starts.extend(entries.map_while(|it| it.filter(|at| is_text(at) && !is_in_word(at))));
    }
    // Lists of strings are named by their first.
    let last = starts.last().copied().unwrap_or(0);
    for start in starts.clone() {
        let mut next = code.forms(start).map(|(_, after)| after);
        while let Some(at) = next.filter(|at| *at < last && is_text(at) && !lists.contains(at)) {
            let words = code.forms(at).filter(|(forms, _)| is_wordy(&forms[0]));
            next = words.filter(|_| starts.insert(at)).map(|(_, after)| after);
        }
    }
    starts
}

pub(super) fn add(release: &Release<'_>, atlas: &mut Atlas) {
    let program = &release.program;
    // What the maps and the tables of names have is not repeated.
    let on_maps: HashSet<String> = atlas.all_text().iter().map(|it| it.at.to_string()).collect();
    let names = &release.names;
    let names: HashSet<&String> =
        names.monsters.iter().flatten().flatten().chain(names.items.iter().flatten()).collect();
    let mut passages = Vec::new();
    let mut add = |group, code: &Code, entries, overlay: Option<usize>| {
        let place = overlay.and_then(|number| places::first_with(atlas, number));
        for start in used(code, entries) {
            let mut forms = code.forms(start).map_or(Vec::new(), |(forms, _)| forms.to_vec());
            forms.dedup();
            let at = code.locate(start);
            let says_something = |it: &String| it.matches(char::is_alphanumeric).count() >= 2;
            for text in forms.into_iter().filter(|it| says_something(it) && !names.contains(it)) {
                if !on_maps.contains(&at.to_string()) {
                    let (title, links) = place.clone().unzip();
                    let links = links.into_iter().collect();
                    passages.push(Passage {
                        title,
                        links,
                        ..Passage::new(group, text, at.clone())
                    });
                }
            }
        }
    };
    if let Some(title) = release.boot.title() {
        add("title", &title, vec![title.start], None);
    }
    for (number, code) in release.overlays.iter().enumerate() {
        // One number stands for the dungeons' own module.
        if let Some(code) = code.as_ref().filter(|code| code.byte(code.start) != Some(0x4C)) {
            let group = if code.start < 0xB000 { "city" } else { "dungeons" };
            add(group, code, vec![code.start], Some(number));
        }
    }
    for (number, group) in ["city", "dungeons", "utilities"].into_iter().enumerate() {
        if let Some(code) = release.module(number) {
            let jumps = (MODULE..).step_by(3).take_while(|&at| code.byte(at) == Some(0x4C));
            add(group, &code, jumps.chain([MODULE]).collect(), None);
        }
    }
    let routines = program.address(spells::ROUTINES).into_iter().flat_map(|table| {
        (0..spells::ROUTINE_COUNT).filter_map(move |number| program.word(table + 2 * number))
    });
    let entries = (JUMP_TABLE..).step_by(3).take(ENTRIES).chain(routines);
    add("combat and commands", program, entries.collect(), None);
    passages.sort_by_key(|it| it.group.clone());
    atlas.passages.extend(passages);
}
