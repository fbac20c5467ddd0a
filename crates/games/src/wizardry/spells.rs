//! The spells: their names and levels from the scenario, and their dice from the program.

use winesap_disk::media::BLOCK_SIZE;
use winesap_research::source::Data;
use winesap_research::table::Table;

use super::scenario::{CLASSES, Edition, Scenario};
use crate::search::{padded, text_of};

const ABOUT: &str = "The target is what the game asks for in a fight. The effect is given for the \
    spells that only hurt, heal or protect.";

// Arrays in the scenario's contents, from a spell 0 that does not exist.
const LEVELS: usize = 468;
const TARGETS: usize = 490;

/// Each school has a block of names, a class, and these spells.
const SCHOOLS: [(usize, std::ops::Range<usize>); 2] = [(1, 1..22), (2, 22..51)];

pub(super) fn table(
    scenario: &Scenario,
    program: Option<&Data>,
    gaps: &mut Vec<String>,
) -> Option<Table> {
    let data = &scenario.data;
    let first_block = if scenario.edition == Edition::Third { 1 } else { 4 };
    // The program compares the code of the spell that is cast with each that it knows.
    let cases = program.iter().flat_map(|code| {
        let starts = code.find_all("B6 01 01 C7 ?? ?? C3 A1");
        starts.map(|at| (code.word(at + 4), padded(&code.bytes, at + 9)))
    });
    let effects: Vec<_> = cases.filter_map(|(code, steps)| Some((code?, effect(steps)?))).collect();

    let mut table = Table::new("spells", ABOUT);
    for (block, (class, numbers)) in (first_block..).zip(SCHOOLS) {
        let mut at = block * BLOCK_SIZE;
        let names =
            data.bytes.get(at..at + BLOCK_SIZE).unwrap_or_default().split(|&it| it == b'\r');
        for (number, name) in numbers.zip(names) {
            let place = data.locate(at);
            at += name.len() + 1;
            // A star marks the first spell of a level.
            let name = name.strip_prefix(b"*").unwrap_or(name);
            if !(1..16).contains(&name.len()) || !name.iter().all(u8::is_ascii_graphic) {
                break;
            }
            let code = code_of(name);
            let target = data.word(TARGETS + number / 8 * 2)? >> (number % 8 * 2) & 3;
            table
                .add(number, place)
                .set("name", text_of(name))
                .set("school", scenario.term(CLASSES, class))
                .set("level", data.word(LEVELS + number / 5 * 2)? >> (number % 5 * 3) & 7)
                .set("target", ["none", "a character", "a group of monsters", "3"][target])
                .set("effect", effects.iter().find(|it| it.0 == code).map(|it| it.1.clone()));
        }
    }
    if table.rows.len() < 50 {
        gaps.push("The names of some spells are missing.".to_owned());
    }
    Some(table).filter(|it| !it.rows.is_empty())
}

/// The program knows a spell by this number.
fn code_of(name: &[u8]) -> usize {
    let letters = (1..).zip(name).map(|(place, it)| place * usize::from(it.abs_diff(b'@')).pow(2));
    name.len() + letters.sum::<usize>()
}

/// From the arguments that the p-code pushes. `B6` loads a target, and `AE` makes the call.
fn effect(steps: [u8; 10]) -> Option<String> {
    Some(match steps {
        [0xB6, 1, _, 0xB6, 1, _, count @ ..0x80, sides @ ..0x80, 0xAE, _] => {
            format!("{count}d{sides} damage to one monster")
        }
        [0xB6, 1, _, count @ ..0x80, sides @ ..0x80, kind @ 0..3, 0xAE, ..] => {
            let kind = ["", " fire", " cold"][usize::from(kind)];
            format!("{count}d{sides}{kind} damage to a group")
        }
        [0, 0xB6, 1, _, count @ ..0x80, sides @ ..0x80, 0xAE, ..] => {
            format!("heals {count}d{sides}")
        }
        [0, bonus @ ..0x80, 0xB6, 2, ..] => format!("armour class -{bonus} for the caster"),
        [0, bonus @ ..0x80, 0, 0xEA, ..] => format!("armour class -{bonus} for the party"),
        _ => return None,
    })
}
