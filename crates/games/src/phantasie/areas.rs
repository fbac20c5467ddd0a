//! A dungeon's rooms and corridors, whose squares share a caption.

use std::collections::BTreeSet;

use winesap_research::map::{Feature, Grid, Side, Square};

use super::cell::Cell;
use super::level::Level;
use super::steps::Wording;
use super::{monsters, symbols};

/// One feature for each room and each stretch of corridor, on the square nearest its middle.
pub(super) fn features(wording: Wording<'_>, grid: &Grid) -> Vec<Feature> {
    let (level, mut seen, mut features) = (wording.level, BTreeSet::new(), Vec::new());
    for start in grid.squares() {
        let cell = Cell::of(level.code(start));
        let Some(caption) = cell.caption().filter(|_| !seen.contains(&start)) else { continue };
        let area = area_at(level, grid, start);
        let middle = middle_of(&area);
        seen.extend(area);
        let new = |kind| Feature::new(kind, middle, level.data.locate(level.offset_of(middle)));
        let text = wording.caption(cell).zip(level.message_offset(caption));
        let feature = match cell {
            Cell::Corridor { first_monster, .. } => {
                let met = [0, 1, 2].map(|it| level.wandering_monster(first_monster + it));
                let names = met.map(|it| wording.names.monster_or_number(it));
                let corridor = new(symbols::CORRIDOR).with_fact("wandering", names.join(" / "));
                met.into_iter().map(monsters::link).fold(corridor, Feature::linked)
            }
            _ if text.is_none() => continue,
            _ => new(symbols::ROOM),
        };
        features.push(match text {
            Some((text, at)) => feature.with_text(text, level.data.locate(at)),
            None => feature,
        });
    }
    features
}

/// The squares like this one that are joined to it. A trap or a fight does not cut them apart.
fn area_at(level: Level<'_>, grid: &Grid, start: Square) -> Vec<Square> {
    let is_alike = |square: &Square| level.code(*square) == level.code(start);
    let is_crossed = |square: &Square| match Cell::of(level.code(*square)) {
        Cell::Wall | Cell::SecretPassage | Cell::Door(_) => false,
        cell => cell.caption().is_none() || is_alike(square),
    };
    let (mut reached, mut waiting) = (BTreeSet::from([start]), vec![start]);
    while let Some(square) = waiting.pop() {
        let beside = Side::ALL.into_iter().filter_map(|side| grid.neighbour(square, side));
        waiting.extend(beside.filter(is_crossed).filter(|&it| reached.insert(it)));
    }
    reached.into_iter().filter(is_alike).collect()
}

fn middle_of(area: &[Square]) -> Square {
    let (count, xs, ys) =
        (area.len(), area.iter().map(|it| it.x).sum(), area.iter().map(|it| it.y).sum());
    let distance = |it: &&Square| (it.x * count).abs_diff(xs) + (it.y * count).abs_diff(ys);
    *area.iter().min_by_key(distance).unwrap_or(&area[0])
}
