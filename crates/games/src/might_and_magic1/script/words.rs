//! Conditions and deeds in English.

use std::collections::BTreeSet;

use super::graph::{Deed, Subject};
use super::memory::{FACINGS, protection};
use super::party::{amount, bits_in_words, field_name, is_flags};
use super::steps::Writer;

pub(super) fn square_name(square: u8) -> String {
    format!("{}N {}E", square >> 4, square & 15)
}

impl Writer<'_> {
    pub(super) fn condition(
        &mut self,
        subject: Subject,
        cases: &[u8],
        arms: &[(Vec<u8>, usize)],
    ) -> String {
        let numbers = |cases| ranges(cases, &|it| it.to_string());
        let others: Vec<u8> =
            arms.iter().flat_map(|arm| &arm.0).copied().filter(|it| !cases.contains(it)).collect();
        match subject {
            Subject::Facing => format!("the party faces {}", facings(cases)),
            Subject::Key | Subject::Letter => {
                let key = |key: u8| match key & 0x7F {
                    0x1B => "Esc".to_owned(),
                    b' ' => "Space".to_owned(),
                    key => char::from(key).escape_default().to_string(),
                };
                format!("the answer is {}", ranges(cases, &key))
            }
            Subject::Roll { top, is_exact } => {
                format!(
                    "a roll of 1 to {}{top} is {}",
                    if is_exact { "" } else { "at most " },
                    numbers(cases)
                )
            }
            Subject::Item if cases == [0] => "an item slot is empty".to_owned(),
            Subject::Item if others == [0] => "an item slot is in use".to_owned(),
            Subject::Item => {
                let (who, items) = if cases.len() > others.len() {
                    ("nobody", &others[..])
                } else {
                    ("someone", cases)
                };
                self.script.needs.extend(items.iter().filter(|&&it| it != 0));
                format!("{who} has {}", self.items(items))
            }
            Subject::Field(offset) => format!(
                "a character's {} {}",
                field_name(offset),
                test_of_field(offset, cases, &others)
            ),
            Subject::Protection(address) => {
                format!("{} is {}", protection(address), if cases == [0] { "off" } else { "on" })
            }
            Subject::Variable(address, first) => {
                let is_text = cases.iter().all(|it| (0xB0..=0xDA).contains(it));
                let values = if is_text {
                    ranges(cases, &|it| format!("'{}'", char::from(it & 0x7F)))
                } else {
                    numbers(cases)
                };
                format!(
                    "variable ${address:04X} is {values}{}",
                    if cases == [first] { " (as on arrival)" } else { "" }
                )
            }
            Subject::Pressed => {
                format!("{} key has been pressed", if cases == [0] { "no" } else { "a" })
            }
            Subject::Square | Subject::Other => format!(
                "a test that is not decoded {}",
                if cases == [0] { "gives zero" } else { "does not give zero" }
            ),
        }
    }

    fn items(&self, items: &[u8]) -> String {
        some_of(items.iter().map(|&it| self.names.item(it)).collect())
    }

    pub(super) fn deed(&self, deed: &Deed) -> String {
        match deed {
            Deed::Say(sentence, _) | Deed::Note(sentence) | Deed::Harm(sentence) => {
                sentence.clone()
            }
            Deed::Give(item) => format!("Gives {}.", self.names.item(*item)),
            Deed::Take(item) => {
                format!("Takes {}.", item.map_or("an item".to_owned(), |it| self.names.item(it)))
            }
            Deed::Encounter => "Starts a random encounter.".to_owned(),
            Deed::Fight { fewest, places, is_ambush } => {
                let kind = |monsters: &[usize]| {
                    some_of(monsters.iter().map(|&it| self.names.monster(it)).collect())
                };
                let groups: Vec<_> = places
                    .chunk_by(|a, b| a == b)
                    .map(|it| format!("{} x {}", it.len(), kind(&it[0])))
                    .collect();
                let who = match (usize::from(*fewest) >= places.len(), groups.len()) {
                    (true, _) => groups.join(", "),
                    (_, 1) => format!("{fewest} to {}", groups[0]),
                    _ => format!(
                        "{fewest} to {} monsters, at most {}",
                        places.len(),
                        groups.join(", ")
                    ),
                };
                format!("Starts {} with {who}.", if *is_ambush { "an ambush" } else { "a fight" })
            }
            Deed::Treasure { items, gold, gems } => {
                let sums = [(gold, "gold"), (gems, "gems")].into_iter().filter(|it| it.0[1] > 0);
                let sums = sums.map(|([least, most], unit)| {
                    if least == most {
                        format!("{most} {unit}")
                    } else {
                        format!("{least} to {most} {unit}")
                    }
                });
                let all: Vec<String> = items.iter().map(|it| self.items(it)).chain(sums).collect();
                format!("A search finds {}.", all.join(", "))
            }
            Deed::Go { area, square } => {
                let area = area.map_or(String::new(), |it| format!("{}, ", self.names.area(it)));
                format!(
                    "Takes the party to {area}{}.",
                    square.map_or("a random square".to_owned(), square_name)
                )
            }
            Deed::Shop(shop) => format!("Enters the {shop}."),
            Deed::Picture(_) => "Shows a picture.".to_owned(),
            Deed::Gap => "The rest of its code could not be followed.".to_owned(),
        }
    }
}

fn some_of(names: Vec<String>) -> String {
    match &names[..] {
        [] => "unknown".to_owned(),
        [name] => name.clone(),
        _ => format!("({})", names.join(" or ")),
    }
}

pub(super) fn facings(cases: &[u8]) -> String {
    FACINGS
        .iter()
        .filter(|it| cases.contains(&it.0))
        .map(|it| it.1)
        .collect::<Vec<_>>()
        .join(" or ")
}

fn ranges(cases: &[u8], name: &dyn Fn(u8) -> String) -> String {
    let run = |run: &[u8]| match *run {
        [first, _, .., last] => format!("{} to {}", name(first), name(last)),
        _ => run.iter().map(|&it| name(it)).collect::<Vec<_>>().join(" or "),
    };
    cases.chunk_by(|a, b| a.wrapping_add(1) == *b).map(run).collect::<Vec<_>>().join(" or ")
}

fn test_of_field(offset: u8, cases: &[u8], others: &[u8]) -> String {
    // The bits that all these cases have, or all lack, and that set them apart from the others.
    for (flip, verb) in [(0, "has"), (0xFF, "lacks")] {
        let common = |cases: &[u8]| cases.iter().fold(0xFF, |bits, it| bits & (it ^ flip));
        let bits = common(cases) & !common(others);
        if is_flags(offset) && cases.len() > 1 && others.iter().all(|it| (it ^ flip) & bits != bits)
        {
            return format!("{verb} {}", bits_in_words(offset, bits));
        }
    }
    let matters = |bit: &u8| cases.iter().any(|it| others.contains(&(it ^ bit)));
    let mask: u8 = (0..8).map(|bit| 1 << bit).filter(matters).sum();
    let [ours, theirs] = [cases, others].map(|cases| {
        cases.iter().map(|it| it & mask).collect::<BTreeSet<u8>>().into_iter().collect::<Vec<_>>()
    });
    if is_flags(offset) && mask != 0xFF && ours.iter().all(|it| !theirs.contains(it)) {
        let (not, values) = if theirs.len() < ours.len() { ("not ", theirs) } else { ("", ours) };
        return format!("AND {mask} is {not}{}", ranges(&values, &|it| it.to_string()));
    }
    let name = |case| amount(offset, case).to_string();
    match (cases, others.iter().min(), others.iter().max()) {
        ([first, _, ..], _, Some(highest)) if first > highest => {
            format!("is at least {}", name(*first))
        }
        ([_, .., last], Some(lowest), _) if last < lowest => {
            format!("is less than {}", name(*lowest))
        }
        _ if others.len() < cases.len() => format!("is not {}", ranges(others, &name)),
        _ => format!("is {}", ranges(cases, &name)),
    }
}
