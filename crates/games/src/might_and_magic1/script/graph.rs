//! What an area's code can do, as a graph of deeds and choices.

use std::collections::{BTreeMap, HashMap};

use crate::might_and_magic1::sides::Sector;

/// Something that is not known until the game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Square,
    Facing,
    Key,
    /// Whether a key has been pressed, without waiting for one.
    Pressed,
    /// A letter of a typed answer.
    Letter,
    /// From 1 to this. If it is not exact, the top depends on the party.
    Roll {
        top: u8,
        is_exact: bool,
    },
    /// The field at this offset of a character.
    Field(u8),
    Item,
    /// The spell in effect that is kept at this address.
    Protection(u8),
    /// A byte of the area, with its value when the party arrives.
    Variable(u16, u8),
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    /// It starts with a space or a line break if one lies between it and the text before.
    Say(String, u16),
    /// In a whole sentence.
    Note(String),
    /// A note of lost hit points or a bad condition.
    Harm(String),
    Give(u8),
    Take(Option<u8>),
    /// For each place in the largest group, the monsters that may stand there.
    Fight {
        fewest: u8,
        places: Vec<Vec<usize>>,
        is_ambush: bool,
    },
    Encounter,
    Treasure {
        items: Vec<Vec<u8>>,
        gold: [usize; 2],
        gems: [usize; 2],
    },
    /// No area is this one, and no square a random one.
    Go {
        area: Option<Sector>,
        square: Option<u8>,
    },
    Shop(&'static str),
    Picture(Vec<Sector>),
    /// The code does something that cannot be followed.
    Gap,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    End,
    /// The game ignores the key and waits for another.
    Retry,
    Do(Deed, usize),
    /// The cases of the subject that lead to each node.
    Choice(Subject, Vec<(Vec<u8>, usize)>),
}

/// Equal nodes are kept once, so ways that do the same in the end are joined.
#[derive(Default)]
pub(crate) struct Graph {
    /// Each with the address of its code. A node only leads to earlier ones.
    nodes: Vec<(Node, u16)>,
    numbers: HashMap<Node, usize>,
}

impl Node {
    pub(crate) fn next(&self) -> Vec<usize> {
        match self {
            Self::End | Self::Retry => Vec::new(),
            Self::Do(_, next) => vec![*next],
            Self::Choice(_, arms) => arms.iter().map(|arm| arm.1).collect(),
        }
    }
}

impl Graph {
    pub(crate) fn node(&self, number: usize) -> &Node {
        &self.nodes[number].0
    }

    pub(crate) fn address(&self, number: usize) -> u16 {
        self.nodes[number].1
    }

    pub(crate) fn deeds(&self) -> impl Iterator<Item = &Deed> {
        self.nodes
            .iter()
            .filter_map(|it| if let Node::Do(deed, _) = &it.0 { Some(deed) } else { None })
    }

    /// The largest real one has under 200 nodes.
    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() > 1000
    }

    pub(super) fn add(&mut self, node: Node, address: u16) -> usize {
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push((node.clone(), address));
            self.nodes.len() - 1
        })
    }

    /// A chain of tests of one subject becomes one choice, and a choice that changes nothing, none.
    pub(super) fn choose(
        &mut self,
        subject: Subject,
        arms: Vec<(Vec<u8>, usize)>,
        address: u16,
    ) -> usize {
        let mut cases_of: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
        let mut ignores_some = false;
        for (cases, next) in arms {
            match self.node(next) {
                Node::Retry => ignores_some = true,
                Node::Choice(same, inner)
                    if *same == subject
                        && inner
                            .iter()
                            .flat_map(|it| &it.0)
                            .all(|it| cases.binary_search(it).is_ok()) =>
                {
                    ignores_some |= inner.iter().map(|it| it.0.len()).sum::<usize>() < cases.len();
                    inner
                        .iter()
                        .for_each(|(cases, next)| cases_of.entry(*next).or_default().extend(cases));
                }
                _ => cases_of.entry(next).or_default().extend(cases),
            }
        }
        cases_of.values_mut().for_each(|cases| cases.sort_unstable());
        let mut arms: Vec<_> = cases_of.into_iter().map(|(next, cases)| (cases, next)).collect();
        arms.sort_unstable();
        match arms[..] {
            [] => self.add(Node::Retry, address),
            [(_, next)] if !ignores_some || subject != Subject::Key => next,
            _ => self.add(Node::Choice(subject, arms), address),
        }
    }

    /// What is left of a node for a party on one square.
    pub(crate) fn on_square(&mut self, number: usize, square: u8) -> usize {
        self.narrowed(number, square, &mut HashMap::new())
    }

    fn narrowed(&mut self, number: usize, square: u8, done: &mut HashMap<usize, usize>) -> usize {
        if let Some(&known) = done.get(&number) {
            return known;
        }
        let address = self.address(number);
        let narrowed = match self.node(number) {
            Node::End | Node::Retry => number,
            Node::Choice(Subject::Square, arms) => {
                match arms.iter().find(|arm| arm.0.binary_search(&square).is_ok()) {
                    Some(&(_, next)) => self.narrowed(next, square, done),
                    None => self.add(Node::End, address),
                }
            }
            Node::Choice(subject, arms) => {
                let (subject, mut arms) = (*subject, arms.clone());
                arms.iter_mut().for_each(|arm| arm.1 = self.narrowed(arm.1, square, done));
                match arms[..] {
                    [(_, next)] => next,
                    _ => self.choose(subject, arms, address),
                }
            }
            Node::Do(deed, next) => {
                let (deed, next) = (deed.clone(), *next);
                let next = self.narrowed(next, square, done);
                self.add(Node::Do(deed, next), address)
            }
        };
        done.insert(number, narrowed);
        narrowed
    }
}
