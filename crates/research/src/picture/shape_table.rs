//! The shapes that Applesoft's `DRAW` takes: lists of steps, each of which may leave a dot.

use super::{Bitmap, Dot, Mode};

const SCREEN: (i32, i32) = (280, 192);
/// In bytes: enough to visit every dot of the screen.
const LONGEST: usize = 1 << 15;
const STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Each shape's offset and picture, if the table is whole. `DRAW` numbers them from 1.
pub fn shape_table(bytes: &[u8]) -> Option<Vec<(usize, Bitmap)>> {
    let offsets = bytes.get(2..2 + 2 * usize::from(*bytes.first()?))?.as_chunks().0;
    let offsets = offsets.iter().map(|&offset| usize::from(u16::from_le_bytes(offset)));
    offsets.map(|offset| Some((offset, shape(bytes.get(offset..)?, 1)?.0))).collect()
}

/// The shape at the start of `bytes` at this `SCALE`, and where its top left corner is from the
/// point at which it is drawn. One that has no end, or is larger than the screen, is not a shape.
pub fn shape(bytes: &[u8], scale: u8) -> Option<(Bitmap, (i32, i32))> {
    let (mut dots, mut x, mut y) = (Vec::new(), 0, 0);
    let end = bytes.iter().take(LONGEST).position(|&byte| byte == 0)?;
    // A byte ends where all its remaining bits are zero.
    let steps = |&byte: &u8| [byte, byte >> 3, byte >> 6].into_iter().take_while(|&rest| rest != 0);
    for step in bytes[..end].iter().flat_map(steps) {
        let (across, down) = STEPS[usize::from(step & 3)];
        for _ in 0..scale {
            dots.extend((step & 4 != 0).then_some((x, y)));
            (x, y) = (x + across, y + down);
        }
    }
    let span = |axis: fn(&(i32, i32)) -> i32| {
        let least = dots.iter().map(axis).min().unwrap_or(0);
        (least, dots.iter().map(axis).max().unwrap_or(0) - least + 1)
    };
    let ((left, width), (top, height)) = (span(|dot| dot.0), span(|dot| dot.1));
    (width <= SCREEN.0 && height <= SCREEN.1).then(|| {
        let mut bitmap =
            Bitmap::default().in_mode(Mode::Mono).blank(width as usize, height as usize);
        let dot = Bitmap::from_fn(1, 1, |_, _| Dot::LIT);
        dots.iter()
            .for_each(|(x, y)| bitmap.paste(((x - left) as usize, (y - top) as usize), &dot));
        (bitmap, (left, top))
    })
}
