//! A square's part of the graph as numbered steps in English.

use std::collections::{BTreeSet, HashMap};

use super::graph::{Deed, Graph, Node, Subject};
use super::memory::{FACINGS, protection};
use super::party::{amount, bits_in_words, field_name, is_flags};
use crate::might_and_magic1::sides::Sector;

/// What the disks call things.
pub(crate) trait Names {
    fn item(&self, number: u8) -> String;
    fn monster(&self, number: usize) -> String;
    fn area(&self, last: Sector) -> String;
}

#[derive(Default)]
pub(crate) struct Script {
    /// The ways that the party has to face, if it matters.
    pub(crate) facing: Option<String>,
    /// Nothing happens but on some rolls.
    pub(crate) is_left_to_chance: bool,
    /// Its code's address. There is none if nothing happens.
    pub(crate) address: Option<u16>,
    /// The message that it always starts with, and its address.
    pub(crate) opening: Option<(String, u16)>,
    pub(crate) lines: Vec<Line>,
    pub(crate) deeds: Vec<Deed>,
    /// The items that it looks for.
    pub(crate) needs: Vec<u8>,
}

pub(crate) struct Line {
    pub(crate) does: String,
    /// With its address.
    pub(crate) text: Option<(String, u16)>,
    pub(crate) address: u16,
}

/// A step, while the numbers of the others are not known.
struct Draft {
    line: Line,
    /// Each node that it leads to, with its condition.
    ways: Vec<(String, usize)>,
}

pub(super) fn square_name(square: u8) -> String {
    format!("{}N {}E", square >> 4, square & 15)
}

impl Script {
    pub(crate) fn new(graph: &Graph, mut first: usize, names: &dyn Names) -> Self {
        let mut script = Self::default();
        let ends = |node: usize| graph.node(node).next().is_empty();
        if let Node::Choice(Subject::Facing, arms) = graph.node(first)
            && let [(cases, next)] = &arms.iter().filter(|arm| !ends(arm.1)).collect::<Vec<_>>()[..]
        {
            (script.facing, first) = (Some(facings(cases)), *next);
        }
        script.is_left_to_chance =
            matches!(graph.node(first), Node::Choice(Subject::Roll { .. }, _));
        script.address = (!ends(first)).then(|| graph.address(first));
        let mut writer = Writer { graph, names, script, uses: HashMap::new(), drafts: Vec::new() };
        writer.count_uses(first);
        writer.draft(first);
        let Writer { mut script, mut drafts, .. } = writer;
        script.opening = drafts.pop_if(|it| it.1.line.text.is_some()).and_then(|it| it.1.line.text);
        drafts.reverse();
        script.deeds.reverse();
        let numbers: HashMap<usize, usize> = drafts.iter().map(|it| it.0).zip(1..).collect();
        for (number, (_, Draft { mut line, ways })) in (1..).zip(drafts) {
            for (condition, node) in ways {
                line.does += &match (numbers.get(&node), &*condition) {
                    (Some(&next), "") if next == number + 1 => continue,
                    (None, "") if number == numbers.len() => continue,
                    (Some(next), "") => format!(" Go to step {next}."),
                    (None, "") => " The event ends.".to_owned(),
                    (Some(next), _) => format!(" {condition}, go to step {next}."),
                    (None, _) => format!(" {condition}, the event ends."),
                };
            }
            line.does = line.does.trim().to_owned();
            script.lines.push(line);
        }
        script
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    names: &'a dyn Names,
    script: Script,
    /// How many nodes lead to each one.
    uses: HashMap<usize, usize>,
    /// Each after all those that it leads to.
    drafts: Vec<(usize, Draft)>,
}

impl Writer<'_> {
    fn count_uses(&mut self, node: usize) {
        let uses = self.uses.entry(node).or_default();
        *uses += 1;
        if *uses == 1 {
            self.graph.node(node).next().into_iter().for_each(|next| self.count_uses(next));
        }
    }

    fn is_shared(&self, node: usize) -> bool {
        self.uses.get(&node) != Some(&1)
    }

    fn draft(&mut self, first: usize) {
        if self.graph.node(first).next().is_empty() || self.drafts.iter().any(|it| it.0 == first) {
            return;
        }
        let mut line = Line { does: String::new(), text: None, address: self.graph.address(first) };
        let (mut node, mut deeds) = (first, Vec::new());
        // Deeds that follow one another make one step, and so do the pieces of a message.
        while let Node::Do(deed, next) = self.graph.node(node) {
            let is_new = matches!(deed, Deed::Say(..)) != line.text.is_some();
            if node != first && (is_new || self.is_shared(node)) {
                break;
            }
            match deed {
                Deed::Say(text, at) => line.text.get_or_insert((String::new(), *at)).0 += text,
                _ => line.does += &format!(" {}", self.deed(deed)),
            }
            deeds.push(deed.clone());
            node = *next;
        }
        if let Some((text, _)) = &mut line.text {
            *text = text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
            line.does = "Shows a message.".to_owned();
        }
        let ways = if node == first { self.ways(node) } else { vec![(String::new(), node)] };
        ways.iter().rev().for_each(|way| self.draft(way.1));
        self.script.deeds.extend(deeds.into_iter().rev());
        self.drafts.push((first, Draft { line, ways }));
    }

    fn ways(&mut self, node: usize) -> Vec<(String, usize)> {
        let Node::Choice(subject, arms) = self.graph.node(node) else { return Vec::new() };
        if let Some(ways) = self.all_of(node) {
            return ways;
        }
        let mut ways: Vec<_> =
            arms.iter().map(|arm| (self.condition(*subject, &arm.0, arms), arm.1)).collect();
        let longest =
            (0..ways.len()).max_by_key(|&it| (arms[it].0.len() > 1, ways[it].0.len())).unwrap_or(0);
        ways.iter_mut().for_each(|way| way.0 = format!("If {}", way.0));
        if !matches!(subject, Subject::Key | Subject::Facing) || arms[longest].0.len() > 26 {
            let rest = ways.remove(longest).1;
            ways.push(("Otherwise".to_owned(), rest));
        }
        ways
    }

    /// Tests that all have to be passed, such as those of the letters of a password.
    fn all_of(&mut self, first: usize) -> Option<Vec<(String, usize)>> {
        let graph = self.graph;
        let test = |node: usize, failure: usize| match graph.node(node) {
            Node::Choice(subject, arms)
                if arms.len() == 2 && arms.iter().any(|arm| arm.1 == failure) =>
            {
                Some((*subject, arms.iter().find(|arm| arm.1 != failure)?, arms))
            }
            _ => None,
        };
        let failure = graph.node(first).next().into_iter().find(|&failure| {
            test(first, failure)
                .is_some_and(|(_, arm, _)| !self.is_shared(arm.1) && test(arm.1, failure).is_some())
        })?;
        let (mut node, mut conditions, mut answer) = (first, Vec::new(), String::new());
        while let Some((subject, (cases, next), arms)) = test(node, failure)
            .filter(|it| node == first || it.0 == Subject::Letter || !self.is_shared(node))
        {
            match cases[..] {
                [letter] if subject == Subject::Letter => answer.push((letter & 0x7F).into()),
                _ => conditions.push(self.condition(subject, cases, arms)),
            }
            node = *next;
        }
        conditions.extend((!answer.is_empty()).then(|| format!("the answer is \"{answer}\"")));
        Some(vec![
            (format!("If {}", conditions.join(" and ")), node),
            ("Otherwise".to_owned(), failure),
        ])
    }

    fn condition(&mut self, subject: Subject, cases: &[u8], arms: &[(Vec<u8>, usize)]) -> String {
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

    fn deed(&self, deed: &Deed) -> String {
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

fn facings(cases: &[u8]) -> String {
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
