//! Finding out what an area's events do.
//!
//! The game has no script language: each area has its own 6502 code. That code is run here with the
//! square, the keys, the rolls and the party left open. Wherever it branches on one of them, both ways
//! are followed, and what it asks of the main program is noted as a deed.

mod calls;
mod cpu;
mod graph;
mod memory;
mod party;
mod steps;
mod value;
mod words;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use graph::{Deed, Graph};
use graph::{Node, Subject};
pub(super) use party::field_name;
pub(super) use steps::{Names, Script};
use value::{Stop, Unknowns, Value};

use super::area::CODE;

/// In instructions, for one area. The largest real one needs a third of it.
const BUDGET: usize = 100_000;
const LONGEST_WAY: usize = 200;
/// Each pass finds more of the values that the area's variables can have.
const PASSES: usize = 6;

/// What all ways through an area's code share.
struct Survey<'a> {
    memory: &'a dyn Fn(u16) -> Option<u8>,
    budget: usize,
    graph: Graph,
    /// The bytes of the area that are read before they are written.
    read: BTreeSet<u16>,
    written: BTreeMap<u16, BTreeSet<u8>>,
    /// Those that the last pass found both read and written.
    variables: BTreeMap<u16, BTreeSet<u8>>,
}

/// The machine on one way through the code.
#[derive(Clone)]
struct Way {
    pc: u16,
    /// A, X and Y.
    registers: [Value; 3],
    /// The last result, which gives the negative and zero flags.
    result: Value,
    carry: Value,
    stack: Vec<Value>,
    memory: BTreeMap<u16, Value>,
    unknowns: Unknowns,
    square: Value,
    party: party::Party,
    host: calls::Host,
    /// Since the last fork, each with its code's address.
    deeds: Vec<(Deed, u16)>,
    /// All deeds and forks so far.
    length: usize,
}

/// The graph of what happens on the special squares, and its first node.
pub(super) fn survey(memory: &dyn Fn(u16) -> Option<u8>, squares: &[u8]) -> (Graph, usize) {
    let mut survey = Survey {
        memory,
        budget: BUDGET,
        graph: Graph::default(),
        read: BTreeSet::new(),
        written: BTreeMap::new(),
        variables: BTreeMap::new(),
    };
    let mut first = 0;
    for _ in 0..PASSES {
        survey.graph = Graph::default();
        first = survey.follow(Way::entering(memory, squares));
        let mut variables = survey.written.clone();
        variables.retain(|address, _| survey.read.contains(address));
        if variables == survey.variables {
            break;
        }
        survey.variables = variables;
    }
    (survey.graph, first)
}

impl Survey<'_> {
    fn follow(&mut self, mut way: Way) -> usize {
        let stop = loop {
            if self.budget == 0 || self.graph.is_full() || way.length > LONGEST_WAY {
                break Stop::Gap;
            }
            self.budget -= 1;
            if let Err(stop) = way.step(self) {
                break stop;
            }
        };
        if matches!(stop, Stop::Gap) {
            way.does(Deed::Gap);
        }
        let deeds = std::mem::take(&mut way.deeds);
        let last = match stop {
            Stop::End | Stop::Gap => self.graph.add(Node::End, way.pc),
            Stop::Retry => self.graph.add(Node::Retry, way.pc),
            Stop::Fork(unknown, groups) => {
                let arms = groups.into_iter().map(|cases| {
                    let mut way = Way { length: way.length + 1, ..way.clone() };
                    way.unknowns.0[unknown].1 = cases.as_slice().into();
                    (cases, self.follow(way))
                });
                let arms = arms.collect();
                self.graph.choose(way.unknowns.0[unknown].0, arms, way.pc)
            }
        };
        deeds.into_iter().rfold(last, |next, (deed, at)| self.graph.add(Node::Do(deed, next), at))
    }
}

impl Way {
    fn entering(memory: &dyn Fn(u16) -> Option<u8>, squares: &[u8]) -> Self {
        let mut unknowns = Unknowns::default();
        let square = unknowns.fresh(Subject::Square, squares.iter().copied());
        Self {
            pc: CODE,
            registers: [Value::Anything, Value::Anything, Value::Anything],
            result: Value::Anything,
            carry: Value::Known(1),
            stack: Vec::new(),
            memory: memory::on_entry(&mut unknowns, &square, memory),
            unknowns,
            square,
            party: party::Party::default(),
            host: calls::Host::default(),
            deeds: Vec::new(),
            length: 0,
        }
    }

    fn does(&mut self, deed: Deed) {
        self.deeds.push((deed, self.pc));
        self.length += 1;
    }

    /// For what the code does in several steps, or again in each round of a loop.
    fn does_once(&mut self, deed: Deed) {
        if self.deeds.iter().all(|done| done.0 != deed) {
            self.does(deed);
        }
    }

    fn note(&mut self, sentence: impl Into<String>) {
        self.does_once(Deed::Note(sentence.into()));
    }
}
