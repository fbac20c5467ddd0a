//! Saying which bits are which wall, and writing that down as a layout file.

use std::fmt::Write;

use serde::Serialize;

use super::{Field, Maze, Shape};
use crate::map::grid::FirstRow;

/// As a layout file gives them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SideBits {
    north: String,
    south: String,
    east: String,
    west: String,
}

impl std::fmt::Display for SideBits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "north {}, south {}, east {}, west {}",
            self.north, self.south, self.east, self.west
        )
    }
}

/// The walls cannot tell north from south. Programmers start their lists with north, though, so
/// the field at either end of the byte is taken for it.
pub(super) fn orient(Shape { along, across, .. }: Shape) -> (FirstRow, SideBits) {
    let lowest = [along.forward, along.back, across.forward, across.back]
        .map(|it| it.shift)
        .into_iter()
        .min();
    let from_the_end = |field: Field| {
        let place = (field.shift - lowest.unwrap_or(0)) / field.bits;
        (place.min(3 - place), place)
    };
    let (first_row, north, south) = if from_the_end(across.forward) < from_the_end(across.back) {
        (FirstRow::South, across.forward, across.back)
    } else {
        (FirstRow::North, across.back, across.forward)
    };
    let [north, south, east, west] =
        [north, south, along.forward, along.back].map(|field| match field.bits {
            1 => field.shift.to_string(),
            bits => format!("{}-{}", field.shift, field.shift + bits - 1),
        });
    (first_row, SideBits { north, south, east, west })
}

/// A layout file for each shape among the mazes, that of the most mazes first.
pub fn layouts(mazes: &[Maze]) -> Vec<String> {
    let mut groups: Vec<Vec<&Maze>> = Vec::new();
    for maze in mazes {
        let shape = |it: &Maze| (it.width, it.height, it.first_row, it.bits.clone());
        match groups.iter_mut().find(|group| shape(group[0]) == shape(maze)) {
            Some(group) => group.push(maze),
            None => groups.push(vec![maze]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.iter().map(|group| layout(group)).collect()
}

fn layout(mazes: &[&Maze]) -> String {
    let Maze { width, height, first_row, bits: SideBits { north, south, east, west }, .. } =
        mazes[0];
    let wraps = mazes.iter().any(|maze| maze.wraps);
    let first_row = if *first_row == FirstRow::South { "south" } else { "north" };
    let mut text = format!(
        "version = 1\nwidth = {width}\nheight = {height}\nwraps = {wraps}\n\
         # If the map is upside down, change this and swap north and south below.\n\
         first_row = \"{first_row}\"\n\
         wall_values = [\"open\", \"wall\", \"door\", \"secret\"]\n\n\
         [[plane]]\nnorth = \"{north}\"\nsouth = \"{south}\"\neast = \"{east}\"\nwest = \"{west}\"\n"
    );
    for maze in mazes {
        text += "\n[[level]]\n";
        if let Some(file) = &maze.file {
            let _ = writeln!(text, "file = {}", toml::Value::from(file.as_str()));
        }
        if let Some(order) = maze.order {
            let _ =
                writeln!(text, "sector_order = \"{}\"", order.numbering.to_string().to_lowercase());
            text += if order.descending { "descending = true\n" } else { "" };
        }
        let _ = writeln!(text, "offset = 0x{:X}", maze.offset);
    }
    text
}
