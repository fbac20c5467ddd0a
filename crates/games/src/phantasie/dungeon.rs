//! A dungeon as a map: its ground, what is on each square, and what its events add later.

use std::sync::Arc;

use winesap_research::map::{
    Fault, Feature, Finding, FirstRow, Grid, Kind, Map, Shape, Square, Terrain, Tile,
};
use winesap_research::text::Passage;

use super::cell::{Cell, Door, trap_message};
use super::edition::Edition;
use super::events::Events;
use super::level::Level;
use super::messages::{Messages, Shown};
use super::names::Names;
use super::script::Event;
use super::steps::Wording;
use super::{areas, dungeon_id, messages, monsters, region_id, symbols};

/// What a god says when a spell asks for help, in II and III (line 6940).
const ADVICE: u8 = 105;

pub(super) fn decode(level: Level<'_>, number: usize, names: &Names<'_>) -> Map {
    let messages = Messages::of(level.data);
    let wording = Wording { level, names, messages: &messages };
    let (width, height) = level.size();
    let grid = Grid::new(width, height, FirstRow::North);
    let mut grid = grid.with_tiles(|square| level.code(square), |code| tile(wording, code));

    let events = Events::follow(wording);
    let on_map = grid.squares().filter_map(|it| feature(wording, &events, it, level.code(it)));
    let mut features: Vec<Feature> = on_map.collect();
    features.extend(areas::features(wording, &grid));
    features.extend(events.placed.iter().filter_map(|(&(square, code), by)| {
        let later = feature(wording, &events, square, code)?;
        Some(later.with_fact("only_after_event", by.iter().copied().collect::<Vec<_>>()))
    }));
    let silent = features.iter().filter(|it| it.kind == symbols::MESSAGE && it.text.is_none());
    let mut findings: Vec<Finding> = silent
        .map(|it| Finding::new(Fault::FlagWithoutEntry, Some(it.square), "message", it.at.clone()))
        .collect();
    findings.extend(events.findings(level));
    findings.extend(messages.damage());
    grid.features = features;

    let name = format!("Dungeon {number}");
    let mut map = Map::new(dungeon_id(number), name, level.data.locate(0), Shape::Grid(grid));
    map.fact("difficulty", level.difficulty());
    map.fact("secret_passages", level.cells().filter(|&it| it == Cell::SecretPassage).count());
    advice(level, &messages).into_iter().for_each(|it| map.fact("divine_advice", it.text));
    let leftovers = messages.unused(level.message_offsets(), level.edition == Edition::Three);
    Map { findings, leftovers, ..map }
}

pub(super) fn advice(level: Level<'_>, messages: &Messages<'_>) -> Option<Passage> {
    let at = level.message_offset(ADVICE).filter(|_| level.edition != Edition::One)?;
    let text = messages.whole(at, Shown::OnScreen)?.replace("-\n", "");
    Some(Passage::new("divine advice", messages::with_single_spaces(&text), level.data.locate(at)))
}

fn tile(wording: Wording<'_>, code: u8) -> Tile {
    let cell = Cell::of(code);
    let tile = match cell {
        Cell::Wall => Terrain::WALL.called("wall"),
        Cell::SecretPassage => Terrain::SECRET_DOOR.called("secret passage"),
        Cell::Corridor { .. } => Terrain::CORRIDOR.called("corridor floor"),
        Cell::Door(Door::Locked) => Terrain::LOCKED_DOOR.called("locked door"),
        Cell::Door(Door::Unpickable) => Terrain::BARRED_DOOR.called("door that cannot be picked"),
        Cell::Door(_) => Terrain::DOOR.called("door"),
        _ => Terrain::FLOOR.called("floor"),
    };
    Tile { detail: wording.caption(cell), ..tile }
}

fn feature(wording: Wording<'_>, events: &Events, square: Square, code: u8) -> Option<Feature> {
    let Wording { level, names, messages } = wording;
    let new = |kind| Feature::new(kind, square, level.data.locate(level.offset_of(square)));
    let saying =
        |feature, message, shown| messages.attach(feature, level.message_offset(message), shown);
    let fight = |monster: usize| {
        Feature { label: names.monster(monster), ..new(symbols::FIGHT) }
            .with_fact("monster", monster)
            .linked(monsters::link(monster))
    };
    Some(match Cell::of(code) {
        Cell::Trap(strength) => {
            let trap = new(Kind::TRAP).with_fact("strength", strength);
            saying(trap, trap_message(strength), level.captions())
        }
        Cell::Message(message) => saying(new(symbols::MESSAGE), message, level.captions()),
        Cell::Fight(index) => fight(level.fixed_monster(index).into()),
        Cell::Door(Door::Guarded(index)) => fight(level.wandering_monster(index)),
        Cell::Exit(index) => {
            let (region, outside) = level.exit(index);
            new(Kind::EXIT).leading_to(region_id(region), Some(outside))
        }
        Cell::Stairs(floor) => new(symbols::STAIRS).with_fact("floors", [floor, floor + 1]),
        Cell::Event(number) => {
            let event = Event { level, number };
            let steps = Arc::clone(&events.steps[&number]);
            let feature = Feature { steps, ..new(symbols::EVENT) }.with_fact("number", number);
            let feature = events.links[&number].iter().cloned().fold(feature, Feature::linked);
            if event.is_used_up() {
                return Some(feature.with_fact("used_up", true));
            }
            let feature = if event.is_once() { feature.with_fact("once", true) } else { feature };
            saying(feature, event.message(), Shown::OnScreen)
        }
        _ => return None,
    })
}
