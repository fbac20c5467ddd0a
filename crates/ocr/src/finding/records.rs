//! Fonts of small pictures that follow each other, each with its width in bytes and its height.

use std::ops::Range;

use super::Finds;
use super::naming::Columns;

const MOST: usize = 256;

pub(super) fn find(bytes: &[u8], part: Range<usize>, finds: &mut Finds) {
    for is_width_first in [true, false] {
        let mut at = part.start;
        while let Some(start) = (at..part.end.min(bytes.len()))
            .find(|&it| records(&bytes[it..], is_width_first).nth(25).is_some())
        {
            let records: Vec<_> = records(&bytes[start..], is_width_first).take(MOST).collect();
            at = start + records.iter().map(|it| 2 + it.1.len()).sum::<usize>();
            if finds.spend(10 * records.len()) {
                finds.add_list(records.into_iter().map(columns).collect());
            }
        }
    }
}

fn records(mut bytes: &[u8], is_width_first: bool) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        record(bytes, is_width_first).inspect(|it| bytes = &bytes[2 + it.1.len()..])
    })
}

/// Its width, and its rows.
#[inline]
fn record(bytes: &[u8], is_width_first: bool) -> Option<(usize, &[u8])> {
    let (&[first, second], rest) = bytes.split_first_chunk()?;
    let (width, height) = if is_width_first { (first, second) } else { (second, first) };
    let fits = (1..=3).contains(&width) & (1..=20).contains(&height);
    fits.then(|| Some((width.into(), rest.get(..usize::from(width * height))?)))?
}

fn columns((width, rows): (usize, &[u8])) -> Columns {
    let column = |x: usize| {
        rows.chunks(width).rfold(0, |dots, row| dots << 1 | u32::from(row[x / 7] >> (x % 7) & 1))
    };
    (0..7 * width).map(column).collect()
}
