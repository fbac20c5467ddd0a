//! Fonts in the shape tables of Applesoft: a count, the offsets of the shapes, and their moves.

use std::ops::Range;

use super::Finds;
use super::naming::Columns;
use crate::font::LARGEST;

/// The row in which a shape starts, until the font's top is known.
const START: i32 = 16;

pub(super) fn find(bytes: &[u8], part: Range<usize>, finds: &mut Finds) {
    let mut at = part.start;
    while let Some(table) = bytes.get(at..).filter(|_| at < part.end) {
        let shapes = shapes(table);
        at += 1 + 2 * shapes.len();
        if shapes.len() < 26 || !finds.spend(10 * shapes.len()) {
            continue;
        }
        finds.add_list(shapes.iter().map(|it| drawn(it).unwrap_or_default()).collect());
    }
}

/// The moves of each shape, if there is a table here.
fn shapes(table: &[u8]) -> Vec<&[u8]> {
    let word = |index: usize| {
        let bytes = table.get(2 * index..)?.first_chunk()?;
        Some(usize::from(u16::from_le_bytes(*bytes)))
    };
    // The count cannot be trusted, but the first shape comes after the offsets.
    let Some(first) = word(1).filter(|it| (2 * 27..=2 * 257).contains(it)) else {
        return Vec::new();
    };
    let shape = |index| {
        let (start, end) = (word(index)?, word(index + 1)?);
        (first..first + 0x2000).contains(&start).then_some(())?;
        let moves = table.get(start..)?;
        let length = moves.iter().take(200).position(|it| *it == 0)?;
        (index > 1 || end > start && end < start + 200).then(|| &moves[..length])
    };
    // Shapes end with a zero.
    if (2..6).any(|it| word(it).and_then(|start| table.get(start.checked_sub(1)?)) != Some(&0)) {
        return Vec::new();
    }
    (1..first / 2).map_while(shape).collect()
}

/// There is none if it is too large for a letter.
fn drawn(moves: &[u8]) -> Option<Columns> {
    let (mut columns, mut x, mut y) = ([0; 2 * LARGEST], LARGEST as i32, START);
    for byte in moves {
        let count = 1 + usize::from(byte >> 3 != 0) + usize::from(byte >> 6 != 0);
        for step in [byte & 7, byte >> 3 & 7, byte >> 6].into_iter().take(count) {
            if step & 4 != 0 {
                *columns.get_mut(x as usize)? |= 1_u32.checked_shl(y as u32)?;
            }
            let (right, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][usize::from(step & 3)];
            (x, y) = (x + right, y + down);
        }
    }
    let left = columns.iter().position(|it| *it != 0)?;
    let right = columns.iter().rposition(|it| *it != 0)?;
    // Narrow letters start at the left of their cells, and keep their margins.
    let left = left.min(LARGEST).max(left.saturating_sub(3));
    Some(columns[left..=right].iter().copied().chain([0]).take(LARGEST).collect())
}
