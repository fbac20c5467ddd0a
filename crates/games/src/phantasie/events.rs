//! Following a dungeon's events to all the others that they bring about.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use winesap_research::Link;
use winesap_research::map::{Fault, Finding, Square, Step};

use super::cell::{Cell, Door};
use super::level::{EVENT_SIZE, EVENTS, Level};
use super::script::{Action, Event};
use super::steps::Wording;
use super::{items, monsters, script};

/// What the ending of Phantasie II gives to each member.
const LAST_GIFT: usize = 149;

/// The events that can happen: those on the map, and those that their scripts put there.
#[derive(Default)]
pub(super) struct Events {
    pub(super) steps: BTreeMap<u8, Arc<[Step]>>,
    /// The monsters, items and spells that each brings.
    pub(super) links: BTreeMap<u8, Vec<Link>>,
    /// The events and exits that scripts put on squares, with the events that do so.
    pub(super) placed: BTreeMap<(Square, u8), BTreeSet<u8>>,
    /// Those that a script goes on with.
    called: BTreeSet<u8>,
    /// The squares outside the map that scripts name, by the offset of the instruction.
    strays: BTreeMap<usize, Square>,
}

impl Events {
    pub(super) fn follow(wording: Wording<'_>) -> Self {
        let (level, mut events) = (wording.level, Self::default());
        let mut waiting: Vec<Cell> = level.cells().collect();
        while let Some(cell) = waiting.pop() {
            let Cell::Event(number) = cell else { continue };
            if events.steps.contains_key(&number) {
                continue;
            }
            let script = script::walk(Event { level, number });
            events.steps.insert(number, wording.steps(&script).into());
            let links = script.iter().filter_map(|(_, it)| link(level, &it.action));
            events.links.insert(number, links.collect());
            for (_, instruction) in script {
                match instruction.action {
                    Action::Open { event, .. } => _ = events.called.insert(event),
                    Action::Move(square) | Action::Change { square, .. }
                        if !level.contains(square) =>
                    {
                        events.strays.insert(instruction.offset, square);
                    }
                    Action::Change { square, code, .. }
                        if matches!(Cell::of(code), Cell::Event(_) | Cell::Exit(_))
                            && level.code(square) != code =>
                    {
                        events.placed.entry((square, code)).or_default().insert(number);
                        waiting.push(Cell::of(code));
                    }
                    _ => {}
                }
            }
        }
        events
    }

    pub(super) fn findings(&self, level: Level<'_>) -> Vec<Finding> {
        let finding =
            |fault, detail: String, at| Finding::new(fault, None, detail, level.data.locate(at));
        let stray = |(&at, Square { x, y }): (&usize, &Square)| {
            finding(Fault::OutOfRange, format!("a script names x{x} y{y}"), at)
        };
        let mut findings: Vec<Finding> = self.strays.iter().map(stray).collect();
        // The bytes before this offset are the choices of an earlier event.
        let mut taken = 0;
        for number in 1..=EVENTS {
            let event = Event { level, number };
            let is_reached = self.steps.contains_key(&number) || self.called.contains(&number);
            let is_defined = event.offset() >= taken
                && (0..EVENT_SIZE).any(|it| level.byte(event.offset() + it) != 0);
            if is_defined && !is_reached {
                let detail = format!("event {number}");
                findings.push(finding(Fault::EntryWithoutFlag, detail, event.offset()));
            }
            if is_defined || is_reached {
                taken = event.offset() + 2 + event.choices();
            }
        }
        findings
    }
}

fn link(level: Level<'_>, action: &Action) -> Option<Link> {
    match *action {
        Action::Fight { monster, .. } => Some(monsters::link(monster)),
        Action::Change { code, .. } => match Cell::of(code) {
            Cell::Fight(index) => Some(monsters::link(level.fixed_monster(index))),
            Cell::Door(Door::Guarded(index)) => {
                Some(monsters::link(level.wandering_monster(index)))
            }
            _ => None,
        },
        Action::Offer { item } => items::link(item.into()),
        Action::Win => items::link(LAST_GIFT),
        Action::Set { field: field @ 61..=120, value: 1.. }
        | Action::Raise { field: field @ 61..=120, value: 1.. } => {
            Some(Link::row("spells", field - 60))
        }
        _ => None,
    }
}
