//! `SCENARIO.MESGS`: the lines of the messages, which II and III encipher.

use std::collections::BTreeSet;

use winesap_disk::media::BLOCK_SIZE;
use winesap_research::map::Leftover;
use winesap_research::source::Data;

use super::scenario::pascal_string;
use crate::search::text_of;

const LINE_LEN: usize = 42;
const LINES_PER_BLOCK: usize = 12;
const MOST_LETTERS: usize = 38;
const IS_LAST_LINE: usize = 40;
/// No disk has room for more.
const MOST_LINES: usize = 280 * LINES_PER_BLOCK;
pub(super) const DAMAGED_LINE: &str = "[damaged line]";

pub(super) struct Messages {
    data: Data,
    are_enciphered: bool,
    used: BTreeSet<usize>,
}

fn start_of(line: usize) -> usize {
    line / LINES_PER_BLOCK * BLOCK_SIZE + line % LINES_PER_BLOCK * LINE_LEN
}

impl Messages {
    /// There are none if they make no sense either way.
    pub(super) fn new(data: Data) -> Option<Self> {
        let both = [true, false].map(|are_enciphered| {
            let it = Self { data: data.clone(), are_enciphered, used: BTreeSet::new() };
            let lines = it.lines().filter_map(|number| it.line(number));
            (lines.filter(|line| line.len() > 8).count(), it)
        });
        both.into_iter().max_by_key(|it| it.0).filter(|it| it.0 > 0).map(|it| it.1)
    }

    pub(super) fn are_enciphered(&self) -> bool {
        self.are_enciphered
    }

    fn lines(&self) -> std::ops::Range<usize> {
        0..MOST_LINES.min(self.data.bytes.len() / BLOCK_SIZE * LINES_PER_BLOCK)
    }

    /// There is none if it is damaged.
    fn line(&self, number: usize) -> Option<String> {
        let mut letters = pascal_string(&self.data.bytes, start_of(number), MOST_LETTERS)?.to_vec();
        if self.are_enciphered {
            for (place, letter) in (1..).zip(&mut letters) {
                *letter = letter.wrapping_add((69 + number + 3 * place) as u8);
            }
        }
        // One of Wizardry I's own lines has a stray key in it.
        let strays = letters.iter().filter(|it| !(b' '..=b'~').contains(it)).count();
        (strays <= letters.len() / 16).then(|| text_of(&letters))
    }

    /// A line that stands alone, such as the answer to a riddle.
    pub(super) fn take_line(&mut self, number: i16) -> Option<String> {
        let number = number.try_into().ok()?;
        self.used.insert(number);
        self.line(number)
    }

    /// The lines from `first` to one that is marked as the last.
    pub(super) fn take(&mut self, first: usize) -> Option<Leftover> {
        const LONGEST: usize = 100;
        let mut lines = Vec::new();
        for number in self.lines().skip(first).take(LONGEST) {
            self.used.insert(number);
            lines.push(self.line(number).unwrap_or_else(|| DAMAGED_LINE.to_owned()));
            if self.data.byte(start_of(number) + IS_LAST_LINE)? & 1 != 0 {
                break;
            }
        }
        let text = lines.join("\n").trim_end().to_owned();
        (!lines.is_empty()).then(|| Leftover { text, at: self.data.locate(start_of(first)) })
    }

    pub(super) fn unused(mut self) -> Vec<Leftover> {
        let mut unused = Vec::new();
        for number in self.lines() {
            let has_text = self.line(number).is_some_and(|line| !line.trim().is_empty());
            if has_text && !self.used.contains(&number) {
                unused.extend(self.take(number));
            }
        }
        unused
    }
}
