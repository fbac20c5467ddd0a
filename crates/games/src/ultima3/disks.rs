//! Finding the game's files, and noting what is missing.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use winesap_research::source::{Data, File};

use super::code::{Code, lines};
use super::{dungeon, tiles};
use crate::search::{Search, bare_name};

const PROGRAM_SIDE: [&str; 8] = ["ULT3", "SUBS", "SHPS", "TEXT", "BOOT", "EXOD", "DEMO", "TEST"];
const NAMES: usize = 136;
/// No file is larger than the Apple's memory.
const LARGEST: usize = 0xC000;

/// One scenario, and the program to go with it.
pub(super) struct Disks {
    files: BTreeMap<String, Data>,
    pub(super) has_scenario: bool,
    /// Those of the tiles, weapons, armour, spells and other monsters, in that order.
    names: Vec<String>,
    gaps: RefCell<Vec<String>>,
    missing: RefCell<BTreeSet<String>>,
}

/// The files of one disk, or of one folder of it.
type Side<'a> = BTreeMap<String, &'a File>;

impl Disks {
    pub(super) fn find(search: &mut Search<'_>) -> Vec<Self> {
        let (files, is_meant) = (&search.contents.files, search.is_meant());
        let sides = sides(files, is_meant && files.len() == 1);
        let program = sides.iter().find(|side| has_program(side));
        let mut read = |scenario: Option<&Side<'_>>| {
            let program = scenario.filter(|side| has_program(side)).or(program);
            let of_program = program.into_iter().flatten();
            let of_program = of_program.filter(|(name, _)| PROGRAM_SIDE.contains(&name.as_str()));
            // A scenario's own tiles take the place of the program's.
            let side: BTreeMap<_, _> = of_program.chain(scenario.into_iter().flatten()).collect();
            let files =
                side.into_iter().filter_map(|(name, it)| Some((name.clone(), search.read(it)?)));
            Self::new(files.collect(), scenario.is_some())
        };
        let scenarios = sides.iter().filter(|side| has_scenario(side, is_meant));
        let mut found: Vec<Self> = scenarios.map(|side| read(Some(side))).collect();
        if found.is_empty() && program.is_some() {
            found.push(read(None));
        }
        found
    }

    fn new(files: BTreeMap<String, Data>, has_scenario: bool) -> Self {
        let names = files.get("ULT3").map(Code::main).and_then(names).unwrap_or_default();
        let (gaps, missing) = Default::default();
        let disks = Self { files, has_scenario, names, gaps, missing };
        if !has_scenario {
            disks.gap("The scenario side is missing, so there are no maps, shops or characters.");
        }
        if disks.file("ULT3").is_none() {
            disks.gap(
                "The program side is missing, so there are no names, tiles or rules, and the \
                 world's entrances lead nowhere.",
            );
        } else if disks.names.is_empty() {
            disks.gap(
                "The file ULT3 is damaged or of an unknown version, so there are no names or \
                 rules, and the world's entrances lead nowhere.",
            );
        }
        disks
    }

    pub(super) fn file(&self, name: &str) -> Option<&Data> {
        self.files.get(name)
    }

    /// A file that must have this many bytes. A missing side has been noted already.
    pub(super) fn needed(&self, name: &str, size: usize) -> Option<&Data> {
        let has_side = if PROGRAM_SIDE.contains(&name) {
            self.file("ULT3").is_some()
        } else {
            self.has_scenario
        };
        match self.file(name) {
            Some(data) if data.bytes.len() >= size => return Some(data),
            Some(_) => self.gap(&format!("The file {name} is cut short, and is left out.")),
            None if has_side => _ = self.missing.borrow_mut().insert(name.to_owned()),
            None => {}
        }
        None
    }

    pub(super) fn program(&self) -> Option<Code<'_>> {
        self.file("ULT3").filter(|_| !self.names.is_empty()).map(Code::main)
    }

    /// What `read` finds in the program. If it finds nothing, `what` is noted as left out.
    pub(super) fn in_program<T>(
        &self,
        what: &str,
        read: impl FnOnce(Code<'_>) -> Option<T>,
    ) -> Option<T> {
        self.program().and_then(|code| self.known("ULT3", what, read(code)))
    }

    /// The same for another file of code.
    pub(super) fn in_file<T>(
        &self,
        name: &str,
        what: &str,
        read: impl FnOnce(Code<'_>) -> Option<T>,
    ) -> Option<T> {
        self.needed(name, 1).and_then(|data| self.known(name, what, read(Code::overlay(data))))
    }

    fn known<T>(&self, name: &str, what: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.gap(&format!(
                "The file {name} is damaged or of an unknown version, which leaves out {what}."
            ));
        }
        found
    }

    pub(super) fn name(&self, number: usize) -> Option<&str> {
        self.names.get(number).map(String::as_str).filter(|it| !it.is_empty())
    }

    pub(super) fn gap(&self, sentence: &str) {
        let mut gaps = self.gaps.borrow_mut();
        if gaps.iter().all(|it| it != sentence) {
            gaps.push(sentence.to_owned());
        }
    }

    pub(super) fn into_gaps(self) -> Vec<String> {
        let missing = Vec::from_iter(self.missing.take()).join(", ");
        if !missing.is_empty() {
            self.gap(&format!("These files are missing: {missing}."));
        }
        self.gaps.into_inner()
    }
}

/// One file that the user has pointed at is known by its size, if not by its name.
fn sides(files: &[File], is_alone: bool) -> Vec<Side<'_>> {
    let (mut sides, mut homes) = (Vec::<Side<'_>>::new(), BTreeMap::new());
    for file in files.iter().filter(|file| file.size() <= LARGEST) {
        let name = match (bare_name(file), file.size()) {
            (name, _) if name.len() == 4 || !is_alone => name,
            (_, tiles::MAP_SIZE) => "MAPC".to_owned(),
            (_, dungeon::SIZE) => "MAPM".to_owned(),
            (name, _) => name,
        };
        if name.len() == 4 || name == "END" {
            let home = file.entry().map(|(disk, entry)| (Arc::as_ptr(disk), &entry.folder));
            let number = *homes.entry(home).or_insert(sides.len());
            sides.resize(sides.len().max(number + 1), Side::new());
            sides[number].entry(name).or_insert(file);
        }
    }
    sides
}

fn has_program(side: &Side<'_>) -> bool {
    let is_known = |file: &File| file.read().is_ok_and(|data| names(Code::main(&data)).is_some());
    let has_art = ["SUBS", "SHPS"].iter().all(|name| side.contains_key(*name));
    side.get("ULT3").is_some_and(|file| has_art || is_known(file))
}

/// A map of tiles, and its people beside it.
fn has_scenario(side: &Side<'_>, is_meant: bool) -> bool {
    side.iter().any(|(name, file)| {
        let people = match name.strip_prefix("MAP") {
            Some(letter) => format!("MON{letter}"),
            None if name == "SOSA" => "SOSM".to_owned(),
            None => return false,
        };
        let is_map = |data: Data| tiles::is_map(&data.bytes);
        if is_meant && file.size() == dungeon::SIZE {
            return true;
        }
        (is_meant || side.contains_key(&people))
            && file.size() >= tiles::MAP_SIZE
            && file.read().is_ok_and(is_map)
    })
}

fn names(code: Code<'_>) -> Option<Vec<String>> {
    let start = code.offset(code.operands("A8 A9 xx 85 FE A9 xx 85 FF A2 00 A1 FE")?)?;
    let names = code.data.bytes.get(start..)?.split(|&byte| byte == 0).skip(1).take(NAMES);
    let names: Vec<String> = names.map(lines).collect();
    // A name too many or too few would move the letters of the signs.
    let is_letter = |tile: u8| names.get(usize::from(tile)).is_some_and(|it| it.len() == 1);
    (names.len() == NAMES && tiles::LETTERS.clone().all(is_letter)).then_some(names)
}
