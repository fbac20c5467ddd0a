//! The game's Apple Pascal programs: their version, and their words.

use std::ops::Range;

use winesap_disk::media::BLOCK_SIZE;
use winesap_research::source::Data;
use winesap_research::text::Passage;

use super::scenario::pascal_string;
use crate::search::{padded, text_of};

pub(super) const SEGMENTS: usize = 16;
const SEGMENT_NAMES: usize = 64;
/// The p-code instruction that a string follows.
const LOAD_STRING: u8 = 0xA6;

/// The versions of `WIZARDRY.CODE` that reward a fight differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// Wizardry I as it was sold.
    Original,
    /// Its versions from 3.0 on.
    Revised,
    Sequel,
}

impl Rules {
    /// By the p-code that chooses the item of a reward.
    pub(super) fn of(code: &Data) -> Option<Self> {
        let throws = [
            (Self::Original, "B6 01 07 01 00 00 AE ?? 82 B6 01 05"),
            (Self::Revised, "B6 01 07 01 82 8E 82 B6 01 05"),
            (Self::Sequel, "B6 01 07 8E 82 B6 01 05"),
        ];
        throws.into_iter().find(|it| code.find(it.1).is_some()).map(|it| it.0)
    }
}

/// One for each procedure that has words, with a line for each of its strings.
pub(super) fn passages(group: &str, code: &Data) -> Vec<Passage> {
    let mut passages = Vec::new();
    for segment in 0..SEGMENTS {
        let name = text_of(&padded::<8>(&code.bytes, SEGMENT_NAMES + 8 * segment));
        let mut procedures = procedures(code, segment).unwrap_or_default();
        procedures.sort_by_key(|it| it.1.start);
        // Procedures do not overlap, unless the file is damaged.
        let mut end = 0;
        for (number, range) in procedures {
            let strings = strings(&code.bytes, range.start.max(end)..range.end);
            end = end.max(range.end);
            let lines: Vec<&str> = strings.iter().map(|it| it.1.trim()).collect();
            if let Some((at, _)) = strings.first() {
                let passage = Passage::new(group, lines.join("\n"), code.locate(*at));
                passages.push(passage.titled(format!("{} {number}", name.trim())));
            }
        }
    }
    passages
}

/// The file starts with the first block and the length of each.
pub(super) fn segment(code: &Data, index: usize) -> Option<Range<usize>> {
    let start = code.word(4 * index)? * BLOCK_SIZE;
    Some(start..start + code.word(4 * index + 2)?)
}

/// The number and the p-code of each. A segment ends with their count, after pointers that count
/// backwards from themselves. Those in machine code have the number 0.
fn procedures(code: &Data, index: usize) -> Option<Vec<(usize, Range<usize>)>> {
    let Range { start, end } = segment(code, index).filter(|it| it.len() > 2)?;
    let last = end - 2;
    let follow = |at: usize| at.checked_sub(code.word(at)?).filter(|&it| it >= start);
    let procedure = |number: usize| {
        let attributes = follow(last.checked_sub(2 * number)?)?;
        let entry = follow(attributes.checked_sub(2)?)?;
        (usize::from(code.byte(attributes)?) == number).then_some((number, entry..attributes))
    };
    Some((1..=code.byte(last + 1)?.into()).filter_map(procedure).collect())
}

fn strings(bytes: &[u8], range: Range<usize>) -> Vec<(usize, String)> {
    let is_words = |text: &&[u8]| {
        text.iter().all(|it| (b' '..=b'~').contains(it))
            && text.iter().filter(|it| it.is_ascii_alphabetic()).count() > 1
    };
    let starts = range.filter(|&at| bytes.get(at) == Some(&LOAD_STRING));
    let string = |at| Some((at + 2, text_of(pascal_string(bytes, at + 1, 80).filter(is_words)?)));
    starts.filter_map(string).collect()
}
