//! From the model of a map to its stored form.

use winesap_plaintext::Version;

use super::{
    Atlas, Barred, Edge, Exit, Feature, Finding, Grid, Leftover, Link, Map, Room, Sides, Step,
    Target, Tile,
};
use crate::link;
use crate::map::model::{Fault, Shape};
use crate::map::square::{Side, Square};
use crate::map::{atlas, feature, grid, model, rooms, square, terrain};

impl From<&atlas::Atlas> for Atlas {
    fn from(atlas: &atlas::Atlas) -> Self {
        Self {
            version: Version,
            game: atlas.game.clone(),
            title: atlas.title.clone(),
            maps: atlas.maps.iter().map(|it| map(atlas, it)).collect(),
            gaps: atlas.gaps.clone(),
            leftovers: atlas.leftovers.iter().map(leftover).collect(),
        }
    }
}

impl Link {
    pub(crate) fn of(atlas: &atlas::Atlas, link: &link::Link) -> Self {
        match link.clone() {
            link::Link::Row { table, number } => {
                Self::Row { name: atlas.name_of(&table, number).map(str::to_owned), table, number }
            }
            link::Link::Map(to) => Self::Map(target(&to)),
            link::Link::Picture { id, frame } => Self::Picture { picture: id, frame },
        }
    }
}

impl From<&model::Finding> for Finding {
    fn from(finding: &model::Finding) -> Self {
        let fault = match finding.fault {
            Fault::FlagWithoutEntry => "flag-without-entry",
            Fault::EntryWithoutFlag => "entry-without-flag",
            Fault::SharedSquare => "shared-square",
            Fault::OutOfRange => "out-of-range",
            Fault::UnusedText => "unused-text",
            Fault::DamagedText => "damaged-text",
        };
        let (x, y) = coordinates(finding.square);
        Self { fault, x, y, detail: finding.detail.clone(), at: finding.at.clone() }
    }
}

fn map(atlas: &atlas::Atlas, map: &model::Map) -> Map {
    Map {
        id: map.id.clone(),
        name: map.name.clone(),
        at: map.at.clone(),
        unverified: map.unverified.clone(),
        facts: map.facts.clone(),
        grid: map.grid().map(|it| grid(atlas, it)),
        links: map.links.iter().map(|it| Link::of(atlas, it)).collect(),
        rooms: match &map.shape {
            Shape::Rooms(rooms) => Some(rooms.iter().map(room).collect()),
            Shape::Grid(_) => None,
        },
        leftovers: map.leftovers.iter().map(leftover).collect(),
        findings: map.findings.iter().map(Finding::from).collect(),
    }
}

fn grid(atlas: &atlas::Atlas, grid: &grid::Grid) -> Grid {
    let sides = |sides: &square::Sides| {
        let [north, east, south, west] = Side::ALL.map(|side| sides.on(side));
        Sides { north, east, south, west }
    };
    let tile = |(&number, tile): (&u8, &terrain::Tile)| {
        (number, Tile { name: tile.name.clone(), detail: tile.detail.clone() })
    };
    let edge = |grid::Edge { square: Square { x, y }, side, from_here, from_beyond }| Edge {
        x,
        y,
        side: side.name(),
        from_here,
        from_beyond,
    };
    Grid {
        width: grid.width,
        height: grid.height,
        first_row: grid.first_row,
        wraps: grid.wraps,
        hexagons: grid.hexagons,
        walls: grid.walls.iter().map(|row| row.iter().map(sides).collect()).collect(),
        tiles: grid.tiles.clone(),
        tile_kinds: grid.tile_kinds.iter().map(tile).collect(),
        features: grid.features.iter().map(|it| feature(atlas, it)).collect(),
        barred: grid
            .barred
            .iter()
            .map(|&(Square { x, y }, side)| Barred { x, y, side: side.name() })
            .collect(),
        uneven_edges: grid.uneven_edges().map(edge).collect(),
    }
}

fn target(target: &feature::Target) -> Target {
    let (x, y) = coordinates(target.square);
    Target { map: target.map.clone(), x, y }
}

fn feature(atlas: &atlas::Atlas, feature: &feature::Feature) -> Feature {
    let step = |step: &feature::Step| Step {
        number: step.number,
        does: step.does.clone(),
        text: step.text.clone(),
        at: step.at.clone(),
    };
    Feature {
        kind: feature.kind.name.to_string(),
        x: feature.square.x,
        y: feature.square.y,
        label: feature.label.clone(),
        facts: feature.facts.clone(),
        text: feature.text.clone(),
        targets: feature.targets.iter().map(target).collect(),
        links: feature.links.iter().map(|it| Link::of(atlas, it)).collect(),
        steps: feature.steps.iter().map(step).collect(),
        at: feature.at.clone(),
        text_at: feature.text_at.clone(),
    }
}

fn room(room: &rooms::Room) -> Room {
    let exit = |exit: &rooms::Exit| Exit { direction: exit.direction.name, to: exit.to };
    Room {
        number: room.number,
        name: room.name.clone(),
        description: room.description.clone(),
        exits: room.exits.iter().map(exit).collect(),
        at: room.at.clone(),
    }
}

fn leftover(leftover: &model::Leftover) -> Leftover {
    Leftover { text: leftover.text.clone(), at: leftover.at.clone() }
}

fn coordinates(square: Option<Square>) -> (Option<usize>, Option<usize>) {
    square.map(|Square { x, y }| (x, y)).unzip()
}
