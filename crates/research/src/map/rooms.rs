//! A map of rooms that exits join, and laying it out on paper.

use std::collections::{BTreeMap, HashSet, VecDeque};

use super::{Feature, FirstRow, Grid, Kind, Side, Square, Wall};
use crate::source::Location;

/// The fact that has a room's number, on a grid.
const ROOM: &str = "room";

#[derive(Clone, Debug)]
pub struct Room {
    pub number: usize,
    pub name: String,
    pub description: String,
    pub exits: Vec<Exit>,
    pub at: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub direction: Direction,
    /// A room's number, or any other that the game's program gives a meaning.
    pub to: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub name: &'static str,
    pub(super) short: &'static str,
    /// Right and down on paper.
    pub(super) step: (i32, i32),
}

impl Direction {
    /// In the order of Eamon's exits.
    pub const ALL: [Self; 10] = [
        Self { name: "north", short: "N", step: (0, -1) },
        Self { name: "south", short: "S", step: (0, 1) },
        Self { name: "east", short: "E", step: (1, 0) },
        Self { name: "west", short: "W", step: (-1, 0) },
        Self { name: "up", short: "U", step: (-1, -1) },
        Self { name: "down", short: "D", step: (1, 1) },
        Self { name: "northeast", short: "NE", step: (1, -1) },
        Self { name: "northwest", short: "NW", step: (-1, -1) },
        Self { name: "southeast", short: "SE", step: (1, 1) },
        Self { name: "southwest", short: "SW", step: (-1, 1) },
    ];

    pub(super) fn is_level(self) -> bool {
        !matches!(self.name, "up" | "down")
    }
}

/// A column and a row for each room, by its number.
pub(super) struct Plan {
    pub(super) places: BTreeMap<usize, (i32, i32)>,
    pub(super) columns: i32,
    pub(super) rows: i32,
}

impl Plan {
    /// Each room goes one step from the first that leads to it, or further if that place is taken.
    pub(super) fn of(rooms: &[Room]) -> Self {
        const WIDEST: i32 = 12;
        let by_number: BTreeMap<i64, &Room> =
            rooms.iter().map(|room| (room.number as i64, room)).collect();
        let mut plan = Self { places: BTreeMap::new(), columns: 0, rows: 0 };
        // Where the next part goes that nothing so far leads to.
        let (mut left, mut top) = (0, 0);
        for room in rooms {
            if plan.places.contains_key(&room.number) {
                continue;
            }
            let part = plan.spread_from(room, &by_number);
            let least = |pick: fn(&(i32, i32)) -> i32| part.values().map(pick).min().unwrap_or(0);
            let (west, north) = (least(|place| place.0), least(|place| place.1));
            if left >= WIDEST {
                (left, top) = (0, plan.rows);
            }
            let start = left;
            for (number, (column, row)) in part {
                let place = (start + column - west, top + row - north);
                plan.places.insert(number, place);
                left = left.max(place.0 + 1);
                (plan.columns, plan.rows) = (plan.columns.max(left), plan.rows.max(place.1 + 1));
            }
        }
        plan
    }

    fn spread_from(
        &self,
        first: &Room,
        rooms: &BTreeMap<i64, &Room>,
    ) -> BTreeMap<usize, (i32, i32)> {
        let (mut part, mut taken) = (BTreeMap::new(), HashSet::new());
        let mut waiting = VecDeque::from([(first, (0, 0), (0, 0))]);
        while let Some((room, mut place, step)) = waiting.pop_front() {
            if part.contains_key(&room.number) || self.places.contains_key(&room.number) {
                continue;
            }
            while !taken.insert(place) {
                place = (place.0 + step.0, place.1 + step.1);
            }
            part.insert(room.number, place);
            for exit in &room.exits {
                let (Some(next), step) = (rooms.get(&exit.to), exit.direction.step) else {
                    continue;
                };
                let item = (*next, (place.0 + step.0, place.1 + step.1), step);
                // A whole floor is laid out before those above and below it.
                if exit.direction.is_level() {
                    waiting.push_front(item)
                } else {
                    waiting.push_back(item)
                }
            }
        }
        part
    }
}

impl Grid {
    /// For a live map. Each room is a square with its name as a caption, and with a door on each
    /// side that has an exit.
    pub fn of_rooms(rooms: &[Room]) -> Self {
        let plan = Plan::of(rooms);
        let square_of = |room: &Room| {
            plan.places.get(&room.number).map(|&(x, y)| Square { x: x as usize, y: y as usize })
        };
        let placed: BTreeMap<_, _> =
            rooms.iter().filter_map(|it| Some((square_of(it)?, it))).collect();
        let wall = |square, side: Side| match placed.get(&square) {
            Some(room) if room.exits.iter().any(|it| it.direction.name == side.name()) => {
                Wall::Door
            }
            Some(_) => Wall::Solid,
            None => Wall::Open,
        };
        let mut grid = Self::new(plan.columns as usize, plan.rows as usize, FirstRow::North)
            .with_walls(false, wall);
        for (&square, room) in &placed {
            let mut caption =
                Feature::new(Kind::CAPTION, square, room.at.clone()).labelled(&room.name);
            caption.facts.insert(ROOM.to_owned(), room.number.into());
            let others =
                room.exits.iter().filter_map(|Exit { direction, .. }| match direction.name {
                    "up" => Some(Kind::STAIRS_UP),
                    "down" => Some(Kind::STAIRS_DOWN),
                    name => (direction.short.len() > 1).then(|| Kind::PLACE.called(name, "/")),
                });
            grid.features.extend(
                others.map(|kind| Feature::new(kind, square, room.at.clone())).chain([caption]),
            );
        }
        grid
    }

    pub fn square_of_room(&self, number: i64) -> Option<Square> {
        self.features
            .iter()
            .find(|it| it.facts.get(ROOM).is_some_and(|it| *it == number))
            .map(|it| it.square)
    }
}
