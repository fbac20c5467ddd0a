//! The pictures of III's opening story. `PICTURE.BITS` has them as lines and fills.

use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::pictures::SCREEN_COLUMNS;
use super::program::{SEGMENTS, segment};

const LINES: usize = 159;
/// The canvas is 128 points wide. Each is two dots, and the first is at this dot of the screen.
const LEFT: usize = 12;
const WHITE: u8 = 0x7F;
const MOST_PICTURES: usize = 31;
const MOST_STEPS: usize = 4096;

/// In `SYSTEM.STARTUP`: `EOR colour`, `TAX`, `LDA patterns,X`, `STA (line),Y`.
const READS_PATTERNS: &str = "45 ?? AA BD ?? ?? 91";

/// There are none if the program does not have the patterns that they are filled with.
pub(super) fn pictures(
    data: &Data,
    startup: &Data,
    gaps: &mut Vec<String>,
) -> Option<Vec<Picture>> {
    // The address counts from the start of the segment.
    let reads = startup.find(READS_PATTERNS)?;
    let mut segments = (0..SEGMENTS).filter_map(|it| segment(startup, it));
    let start = segments.find(|it| it.contains(&reads))?.start;
    let patterns = startup.bytes.get(start + startup.word(reads + 4)?..)?;
    let count = Some(data.word(0)? / 2).filter(|it| (1..=MOST_PICTURES).contains(it))?;
    let picture = |number: usize| {
        let id = if number == 0 { "title".to_owned() } else { format!("story-{number}") };
        let drawn = data.word(2 * number).and_then(|at| Some((at, draw(data, at, patterns)?)));
        if drawn.is_none() {
            gaps.push(format!("The picture {id} is damaged, so it is left out."));
        }
        drawn.map(|(at, bitmap)| Picture::new("screens", id, bitmap, data.locate(at)))
    };
    Some((0..count).filter_map(picture).collect())
}

/// A picture is the count of its steps, and then their bits.
fn draw(data: &Data, at: usize, patterns: &[u8]) -> Option<Bitmap> {
    let steps = data.word(at).filter(|it| (1..=MOST_STEPS).contains(it))?;
    let bytes = data.bytes.get(at + 2..)?.iter();
    let mut bits = bytes.flat_map(|byte| (0..8).map(move |bit| i32::from(byte >> bit & 1)));
    let mut take = |count: u32| (0..count).try_fold(0, |all, _| Some(all << 1 | bits.next()?));
    let (mut canvas, mut pen, mut colour) = (Canvas::new(), (0, 0), 0);
    for _ in 0..steps {
        let step = take(2)?;
        if step == 3 {
            colour = take(5)? as usize;
            continue;
        }
        let (x, y) = match take(1)? {
            1 => (take(6)?, take(8)?),
            _ => (pen.0 / 2 + (take(3)? ^ 4) - 4, pen.1 + (take(4)? ^ 8) - 8),
        };
        let to = (2 * x, y);
        match step {
            1 => canvas.line(pen, to)?,
            2 => canvas.fill(to, patterns.get(4 * colour..)?.first_chunk()?)?,
            _ => {}
        }
        pen = to;
    }
    Some(Bitmap::of_bytes(SCREEN_COLUMNS, LINES, |column, line| canvas.0[LINES - 1 - line][column]))
}

/// Screen bytes, from the lowest line up. What leaves it is damaged.
struct Canvas([[u8; SCREEN_COLUMNS]; LINES]);

type Point = (i32, i32);

/// A point's column of bytes, and its two bits there and in the next.
fn dots_of(x: i32) -> Option<(usize, u8, u8)> {
    let dot = LEFT + 2 * usize::try_from(x).ok().filter(|&it| it < 128)?;
    let both = 3 << (dot % 7);
    Some((dot / 7, both & WHITE, both >> 7))
}

/// The dots of a fill in its first byte, and whether they reach the next. It spreads two dots at a
/// time, and the game then shifts them by one more, so it may paint over a line.
fn spread_right(byte: u8, mut dots: u8) -> (u8, bool) {
    loop {
        match (dots | dots << 1 | dots << 2) & WHITE {
            wider if byte & wider != wider => return (dots, false),
            wider @ 0x40.. => return (wider, true),
            wider => dots = wider << 1,
        }
    }
}

fn spread_left(byte: u8, mut dots: u8) -> (u8, bool) {
    loop {
        match dots | dots >> 1 | dots >> 2 {
            wider if byte & wider != wider => return (dots, false),
            wider if wider & 1 != 0 => return (wider, true),
            wider => dots = wider,
        }
    }
}

impl Canvas {
    fn new() -> Self {
        let mut white = [0; SCREEN_COLUMNS];
        white[1] = 0x60;
        white[2..38].fill(WHITE);
        let mut lines = [white; LINES];
        lines[LINES - 1].fill(0);
        Self(lines)
    }

    fn line_at(&mut self, y: i32) -> Option<&mut [u8; SCREEN_COLUMNS]> {
        self.0.get_mut(usize::try_from(y).ok()?)
    }

    /// In black. The game takes one too many from its error term, which shows.
    fn line(&mut self, from: Point, to: Point) -> Option<()> {
        let distances = [to.0 - from.0, to.1 - from.1];
        let major = usize::from(distances[0].abs() < distances[1].abs());
        let (long, short) = (distances[major].abs(), distances[1 - major].abs());
        let (mut point, mut error) = ([from.0, from.1], long / 2);
        for _ in 0..=long {
            let ((column, own, next), line) = (dots_of(point[0])?, self.line_at(point[1])?);
            line[column] &= !own;
            line[column + 1] &= !next;
            error += short;
            if error >= long {
                error -= long + 1;
                point[1 - major] += distances[1 - major].signum();
            }
            point[major] += distances[major].signum();
        }
        Some(())
    }

    /// Paints the white to the left and the right, and goes down until it meets something else.
    fn fill(&mut self, (x, top): Point, pattern: &[u8; 4]) -> Option<()> {
        let ((column, own, next), line) = (dots_of(x)?, self.line_at(top)?);
        let is_white = line[column] & own == own && line[column + 1] & next == next;
        let (column, own, _) = dots_of(x + i32::from(!is_white))?;
        for y in (0..=top).rev() {
            let line = self.line_at(y)?;
            let start = line[column];
            if start & own != own {
                break;
            }
            let ((right, goes_right), (left, goes_left)) =
                (spread_right(start, own), spread_left(start, own));
            let mut paint = |column: usize, white: &dyn Fn(u8) -> u8| {
                let mask = white(line[column] & WHITE) | 0x80;
                let colour = pattern[(y as usize % 2 * 2) ^ (column % 4)];
                line[column] = line[column] & !mask | colour & mask;
                mask == 0xFF
            };
            if goes_right {
                let white = |it: u8| (1 << it.trailing_ones()) - 1;
                (column + 1..SCREEN_COLUMNS).find(|&it| !paint(it, &white));
            }
            if goes_left {
                let white = |it: u8| !(WHITE >> (it << 1).leading_ones());
                (0..column).rfind(|&it| !paint(it, &white));
            }
            paint(column, &|_| right | left);
        }
        Some(())
    }
}
