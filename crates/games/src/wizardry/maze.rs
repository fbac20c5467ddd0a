//! The levels: their walls, their specials and the monsters that wander in them.

use winesap_research::Link;
use winesap_research::map::{
    Atlas, Fault, Feature, Finding, FirstRow, Grid, Kind, Map, Shape, Side, Square, Wall,
};
use winesap_research::table::{Cell, Table};

use super::messages::{DAMAGED_LINE, Messages};
use super::scenario::{LEVELS, MONSTERS, Scenario, choices, words};
use super::specials::{SLOTS, Specials};

const SIDE: usize = 20;

// A level's record. Its grids are in columns, and packed from the low bits up.
const WALL_PLANES: [Side; 4] = [Side::West, Side::South, Side::East, Side::North];
const WALL_PLANE_LEN: usize = 120;
const FIGHTS: usize = 480;
const SPECIAL_NUMBERS: usize = 560;
const WANDERERS: usize = 864;

/// Each wall is stored twice. In noise, a fifth of them agree. In III's maze of one-way walls,
/// 37% do.
const LEAST_AGREEMENT: f32 = 0.28;

const ENCOUNTERS: &str = "A random encounter uses one of its level's three rows. Its first group \
    is one of the first choices, but each move to the next choices has the chance that is given.";

/// A square's bits in a grid whose columns are whole words.
fn packed(bytes: &[u8], at: usize, bits: usize, square: Square) -> u8 {
    let bit = square.x * (SIDE * bits).next_multiple_of(16) + square.y * bits;
    bytes[at + bit / 8] >> (bit % 8) & ((1 << bits) - 1)
}

pub(super) fn walls(record: &[u8]) -> Grid {
    Grid::new(SIDE, SIDE, FirstRow::South).with_walls(true, |square, side| {
        let plane = WALL_PLANES.iter().position(|&plane| plane == side).unwrap_or(0);
        Wall::from_low_bits(packed(record, plane * WALL_PLANE_LEN, 2, square))
    })
}

pub(super) fn add_levels(atlas: &mut Atlas, scenario: &Scenario, messages: &mut Option<Messages>) {
    scenario.table(LEVELS, &mut atlas.gaps);
    let mut encounters = Table::new("encounters", ENCOUNTERS);
    for (level, (start, record)) in (1..).zip(scenario.records(LEVELS)) {
        let mut grid = walls(record);
        if grid.agreement() < LEAST_AGREEMENT {
            atlas.gaps.push(format!("Level {level} is empty or damaged, so it is left out."));
            continue;
        }
        for square in grid.squares().filter(|&square| packed(record, FIGHTS, 1, square) != 0) {
            let at = scenario.data.locate(start + FIGHTS + 4 * square.x + square.y / 8);
            grid.features.push(Feature::new(Kind::ENCOUNTER, square, at));
        }
        let specials =
            Specials { scenario, messages, level, start, record, destinations: Vec::new() };
        let findings = add_specials(&mut grid, specials);
        let links = add_wanderers(&mut encounters, scenario, level, start + WANDERERS);
        let map = Map::new(level, "", scenario.data.locate(start), Shape::Grid(grid));
        atlas.maps.push(Map { findings, links, ..map });
    }
    atlas.tables.push(encounters);
}

fn add_specials(grid: &mut Grid, mut specials: Specials<'_>) -> Vec<Finding> {
    let (record, levels) = (specials.record, 1..=specials.scenario.count(LEVELS));
    let mut findings = Vec::new();
    let features: Vec<_> = (0..SLOTS).map(|slot| specials.feature(slot)).collect();
    for (slot, feature) in features.into_iter().enumerate() {
        let is_here = |&it: &Square| usize::from(packed(record, SPECIAL_NUMBERS, 4, it)) == slot;
        let squares: Vec<Square> = grid.squares().filter(is_here).collect();
        let at = specials.place_of(slot);
        let mut report = |fault, square, detail: &str| {
            let detail = format!("special {slot}: {detail}");
            findings.push(Finding::new(fault, square, detail, at.clone()));
        };
        let Some(feature) = feature else {
            // A special that has been used up is left like this too.
            for &square in squares.iter().filter(|_| slot > 0) {
                report(Fault::FlagWithoutEntry, Some(square), "no kind");
            }
            continue;
        };
        let first = squares.first().copied();
        if feature.targets.iter().any(|target| {
            target.map.parse().is_ok_and(|level| !levels.contains(&level))
                || target.square.is_some_and(|it| !grid.contains(it))
        }) {
            report(Fault::OutOfRange, first, "it leads outside the maze");
        }
        if feature.text.as_ref().is_some_and(|text| text.contains(DAMAGED_LINE)) {
            report(Fault::DamagedText, first, "its message");
        }
        if squares.is_empty() && !specials.destinations.contains(&slot) {
            report(Fault::EntryWithoutFlag, None, &feature.kind.name);
        }
        grid.features.extend(squares.iter().map(|&square| Feature { square, ..feature.clone() }));
    }
    findings
}

/// Gives all the monsters that can lead a random encounter on the level.
fn add_wanderers(table: &mut Table, scenario: &Scenario, level: usize, start: usize) -> Vec<Link> {
    // The game goes on to the next row one time in four.
    const SHARES: [f64; 3] = [75.0, 18.75, 6.25];
    let links = |ranges: &[_]| {
        scenario.among(MONSTERS, ranges).into_iter().map(|it| Link::row(MONSTERS.name, it))
    };
    let mut all = Vec::new();
    for (index, share) in SHARES.into_iter().enumerate() {
        let at = start + 10 * index;
        let [first, step, steps, count, chance] = words(&scenario.data.bytes, at);
        let ranges = choices(first.into(), count.into(), step, if chance > 0 { steps } else { 0 });
        table
            .add(3 * (level - 1) + index, scenario.data.locate(at))
            .set("level", Link::map(level, None))
            .set_in("share", "%", share)
            .set("first choices", links(&ranges[..1]).collect::<Cell>())
            .set_in("chance to move on", "%", (ranges.len() > 1).then_some(chance))
            .set("next choices", links(&ranges[1..]).collect::<Cell>());
        all.extend(ranges);
    }
    links(&all).collect()
}
