//! Fonts of small pictures that follow each other, each with its width in bytes and its height.

use std::ops::Range;

use super::Finds;
use super::naming::Columns;

const MOST: usize = 256;

pub(super) fn find(bytes: &[u8], part: Range<usize>, finds: &mut Finds) {
    for is_width_first in [true, false] {
        let mut at = part.start;
        while let Some(table) = bytes.get(at..).filter(|_| at < part.end) {
            let mut rest = table;
            let next = || record(rest, is_width_first).inspect(|it| rest = &rest[2 + it.1.len()..]);
            let records: Vec<_> = std::iter::from_fn(next).take(MOST).collect();
            at += 1;
            if records.len() >= 26 && finds.spend(10 * records.len()) {
                at += table.len() - rest.len() - 1;
                finds.add_list(records.into_iter().map(columns).collect());
            }
        }
    }
}

/// Its width, and its rows.
#[inline]
fn record(bytes: &[u8], is_width_first: bool) -> Option<(usize, &[u8])> {
    let (&[first, second], rest) = bytes.split_first_chunk()?;
    let (width, height) = if is_width_first { (first, second) } else { (second, first) };
    let fits = (1..=3).contains(&width) && (1..=20).contains(&height);
    fits.then(|| Some((width.into(), rest.get(..usize::from(width * height))?)))?
}

fn columns((width, rows): (usize, &[u8])) -> Columns {
    let column = |x: usize| {
        rows.chunks(width).rfold(0, |dots, row| dots << 1 | u32::from(row[x / 7] >> (x % 7) & 1))
    };
    (0..7 * width).map(column).collect()
}
