//! A square's part of the graph as numbered steps.

use std::collections::HashMap;

use super::graph::{Deed, Graph, Node, Subject};
use super::words::facings;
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

pub(super) struct Writer<'a> {
    graph: &'a Graph,
    pub(super) names: &'a dyn Names,
    pub(super) script: Script,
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
}
