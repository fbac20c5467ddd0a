//! `SCENARIO.DATA`: a block of contents, and then tables of Pascal records in pairs of blocks.

use std::ops::Range;

use winesap_disk::media::BLOCK_SIZE;
use winesap_research::source::Data;

use super::maze;
use super::messages::Messages;
use crate::search::{padded, text_of};

const TITLE_LEN: usize = 42;
const PAIR: usize = 2 * BLOCK_SIZE;

/// The contents have an array of each of these, with a word for each table.
const RECORDS_IN_PAIR: usize = 0;
const RECORDS: usize = 1;
const BLOCKS: usize = 2;
const FIRST_BLOCK: usize = 3;

/// The game whose program a scenario is made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    First,
    Second,
    Third,
}

impl Edition {
    /// That of the scenario that was sold with it.
    pub(super) fn title(self) -> &'static str {
        [
            "PROVING GROUNDS OF THE MAD OVERLORD!",
            "THE KNIGHT OF DIAMONDS",
            "THE LEGACY OF LLYLGAMYN",
        ][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Records {
    pub(super) name: &'static str,
    /// Its place in the contents.
    index: usize,
    size: usize,
    /// No disk has room for more.
    most: usize,
}

pub(super) const LEVELS: Records = Records { name: "levels", index: 1, size: 894, most: 32 };
pub(super) const MONSTERS: Records = Records { name: "monsters", index: 2, size: 158, most: 512 };
pub(super) const REWARDS: Records = Records { name: "rewards", index: 3, size: 168, most: 128 };
pub(super) const ITEMS: Records = Records { name: "items", index: 4, size: 78, most: 512 };
pub(super) const ROSTER: Records = Records { name: "characters", index: 5, size: 208, most: 128 };
pub(super) const PORTRAITS: Records = Records { name: "portraits", index: 6, size: 512, most: 128 };
pub(super) const EXPERIENCE: Records = Records { name: "experience", index: 7, size: 624, most: 1 };

/// Lists of words in the contents, each in ten bytes.
pub(super) const RACES: Range<usize> = 106..166;
pub(super) const CLASSES: Range<usize> = 166..246;
pub(super) const STATUSES: Range<usize> = 246..326;
pub(super) const ALIGNMENTS: Range<usize> = 326..366;

pub(super) struct Scenario {
    pub(super) data: Data,
    pub(super) edition: Edition,
}

pub(super) fn word(bytes: &[u8], at: usize) -> i16 {
    i16::from_le_bytes(padded(bytes, at))
}

pub(super) fn words<const COUNT: usize>(bytes: &[u8], at: usize) -> [i16; COUNT] {
    std::array::from_fn(|index| word(bytes, at + 2 * index))
}

/// Its length comes first.
pub(super) fn pascal_string(bytes: &[u8], at: usize, longest: usize) -> Option<&[u8]> {
    let length = usize::from(*bytes.get(at)?);
    bytes.get(at + 1..at + 1 + length).filter(|_| length <= longest)
}

/// A throw of dice, from their number, their sides and what is added.
pub(super) fn dice([count, sides, added]: [i16; 3]) -> String {
    format!("{count}d{sides}{added:+}")
}

/// A choice among `count` records from `first` on, which may move on by `step` up to `steps` times.
pub(super) fn choices(first: i32, count: i32, step: i16, steps: i16) -> Vec<Range<i32>> {
    const MOST_STEPS: i16 = 32;
    let starts = (0..=steps.clamp(0, MOST_STEPS)).map(|it| first + i32::from(step) * i32::from(it));
    starts.map(|start| start..start + count.max(1)).collect()
}

impl Scenario {
    pub(super) fn new(data: Data, messages: Option<&Messages>) -> Self {
        const STORED_EXPERIENCE: usize = 126;
        let mut scenario = Self { data, edition: Edition::First };
        let stores_experience =
            || scenario.record(MONSTERS, 0).is_some_and(|it| word(it.1, STORED_EXPERIENCE) != 0);
        // III has its font and its copy protection elsewhere, so its tables start sooner.
        if scenario.contents(BLOCKS, 0) == 3 {
            scenario.edition = Edition::Third;
        } else if messages.map_or_else(stores_experience, Messages::are_enciphered) {
            scenario.edition = Edition::Second;
        }
        scenario
    }

    pub(super) fn title(&self) -> Option<String> {
        Some(text_of(pascal_string(&self.data.bytes, 0, TITLE_LEN - 2)?).replace('\n', " "))
    }

    pub(super) fn has_mazes(&self) -> bool {
        self.title().is_some() && self.records(LEVELS).any(|it| maze::walls(it.1).agreement() > 0.7)
    }

    fn contents(&self, array: usize, index: usize) -> usize {
        self.data.word(TITLE_LEN + 16 * array + 2 * index).unwrap_or(0)
    }

    /// How many the contents promise. A file that was cut short has fewer.
    pub(super) fn count(&self, records: Records) -> usize {
        self.contents(RECORDS, records.index)
    }

    /// Its offset and its bytes.
    pub(super) fn record(&self, records: Records, number: usize) -> Option<(usize, &[u8])> {
        let (in_pair, count) = (PAIR / records.size, self.count(records));
        let is_sound =
            self.contents(RECORDS_IN_PAIR, records.index) == in_pair && count <= records.most;
        let start = self.contents(FIRST_BLOCK, records.index) * BLOCK_SIZE;
        if !is_sound || start == 0 || number >= count {
            return None;
        }
        let at = start + number / in_pair * PAIR + number % in_pair * records.size;
        Some((at, self.data.bytes.get(at..at + records.size)?))
    }

    pub(super) fn records(&self, records: Records) -> impl Iterator<Item = (usize, &[u8])> {
        (0..).map_while(move |number| self.record(records, number))
    }

    /// From the first record to the end of the last. If some are missing, `gaps` says so.
    pub(super) fn table(&self, records: Records, gaps: &mut Vec<String>) -> Option<Data> {
        let (name, starts) = (records.name, self.records(records).map(|it| it.0));
        let starts: Vec<usize> = starts.collect();
        let (found, count) = (starts.len(), self.count(records));
        if found == 0 {
            gaps.push(format!("The table of {name} is missing or damaged."));
        } else if found < count {
            gaps.push(format!("SCENARIO.DATA ends after {found} of its {count} {name}."));
        }
        self.data.slice(*starts.first()?..starts.last()? + records.size)
    }

    /// The records that are in these ranges, in their order.
    pub(super) fn among(&self, records: Records, ranges: &[Range<i32>]) -> Vec<usize> {
        let all = (0..).zip(self.records(records)).map(|it| it.0);
        all.filter(|it| ranges.iter().any(|range| range.contains(it)))
            .map(|it| it as usize)
            .collect()
    }

    /// Of a monster or an item.
    pub(super) fn name(&self, records: Records, number: usize) -> Option<String> {
        let at = if records.index == MONSTERS.index { 32 } else { 0 };
        let name = text_of(pascal_string(self.record(records, number)?.1, at, 15)?);
        Some(name).filter(|name| !name.is_empty() && name.is_ascii())
    }

    /// The game's word for a race, a class, a status or an alignment.
    pub(super) fn term(&self, list: Range<usize>, number: usize) -> Option<String> {
        let term = pascal_string(&self.data.bytes, list.step_by(10).nth(number)?, 9)?;
        Some(text_of(term)).filter(|it| !it.is_empty())
    }
}
