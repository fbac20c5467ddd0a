//! The tiles, the story's font, the title screens and the pictures of the story.

use winesap_research::picture::{Bitmap, Mode, Picture};
use winesap_research::source::Data;

use super::Reading;

const COLUMNS: usize = 40;
const LINES: usize = 192;

pub(super) fn add(game: &mut Reading) {
    game.expect("SHAPES", "the tiles", |game| {
        let (shapes, (ground, figures)) =
            (game.sides.file("SHAPES")?, game.tiles.art.split_at_checked(256)?);
        for (id, frames, start) in [("tiles", ground, 0), ("figures", figures, 0x2000)] {
            game.atlas.pictures.push(Picture::sheet(
                "tiles",
                id,
                frames.to_vec(),
                shapes.locate(start),
            ));
        }
        Some(())
    });
    add_from(game, "FONT3.SHPTBL", |data| {
        Some(vec![Picture::sheet("fonts", "story-font", font(data)?, data.locate(0))])
    });
    for (file, id) in [
        ("FLIPPER.DATA", "publisher"),
        ("PRINT.RLE", "production"),
        ("U5.LOGO.RLE", "title"),
        ("FLAMES.RLE", "flames"),
        ("ABOUT.U5.RLE", "credits"),
    ] {
        add_from(game, file, |data| {
            Some(vec![Picture::new("screens", id, screen(&data.bytes)?, data.locate(0))])
        });
    }
    for (file, id) in [
        ("S1.ANMTBL", "summoning"),
        ("S2.ANMTBL", "story"),
        ("C1.ANMTBL", "creation"),
        ("V1.ANMTBL", "ending"),
    ] {
        add_from(game, file, |data| scenes(data, id));
    }
}

fn add_from(game: &mut Reading, file: &str, read: impl Fn(&Data) -> Option<Vec<Picture>>) {
    game.expect(file, "its pictures", |game| {
        read(&game.sides.file(file)?).map(|pictures| game.atlas.pictures.extend(pictures))
    });
}

/// From the space on: the low and high bytes of offsets, the widths in dots, and the letters.
fn font(data: &Data) -> Option<Vec<Bitmap>> {
    const COUNT: usize = 95;
    let letter = |index: usize| {
        let offset = u16::from_le_bytes([data.byte(index)?, data.byte(COUNT + index)?]);
        let letter = plain(data.bytes.get(3 * COUNT + usize::from(offset)..)?)?;
        let mut frame = letter.blank(14, 10).in_mode(Mode::Mono);
        frame.paste((0, 0), &letter);
        Some(frame)
    };
    (0..COUNT).map(letter).collect()
}

/// Its width in bytes, its height, and its lines.
fn plain(bytes: &[u8]) -> Option<Bitmap> {
    let (&[columns, lines], rest) = bytes.split_first_chunk()?;
    Some(Bitmap::of_lines(columns.into(), rest.get(..usize::from(columns) * usize::from(lines))?))
}

/// Packed pictures go down each column, from the right to the left.
fn of_columns(columns: u8, lines: u8, mut next: impl FnMut(usize) -> Option<u8>) -> Option<Bitmap> {
    let (columns, lines) = (usize::from(columns), usize::from(lines));
    let fits = (1..=COLUMNS).contains(&columns) && (1..=LINES).contains(&lines);
    let bytes: Vec<u8> = (0..columns * lines).map(|it| next(it % lines)).collect::<Option<_>>()?;
    fits.then(|| Bitmap::of_bytes(columns, lines, |x, y| bytes[(columns - 1 - x) * lines + y]))
}

/// Its place and size, and the two bytes that mark a run of one byte and a run of a pair.
fn screen(bytes: &[u8]) -> Option<Bitmap> {
    let (&[_, left, lines, columns, run, pairs], rest) = bytes.split_first_chunk()?;
    let (mut rest, mut waiting) = (rest.iter().copied(), Vec::new());
    let next = |_| {
        if waiting.is_empty() {
            waiting = match rest.next()? {
                byte if byte == run => {
                    vec![rest.next()?; 2 + usize::from(rest.next()?.wrapping_sub(1))]
                }
                byte if byte == pairs => {
                    let first = rest.next()?;
                    [rest.next()?, first].repeat(1 + usize::from(rest.next()?))
                }
                byte => vec![byte],
            };
        }
        waiting.pop()
    };
    Some(of_columns(columns, lines, next)?.drawn_at(7 * usize::from(left)))
}

/// An animation table starts with the offset of its 17 lists. A command has an entry in each of the
/// first four: its shape, its x, its y, and how it is drawn. The last two lists point to the shapes.
fn scenes(data: &Data, id: &str) -> Option<Vec<Picture>> {
    let list = |index: usize| data.word(data.word(0)? + 2 * index);
    let (shapes, xs, manners, low, high) = (list(0)?, list(1)?, list(3)?, list(15)?, list(16)?);
    let scene = |shape: usize| {
        let start = u16::from_le_bytes([data.byte(low + shape)?, data.byte(high + shape)?]).into();
        let commands = data.bytes.get(shapes..xs)?;
        let command = commands.iter().position(|&it| usize::from(it) == shape)?;
        let (bytes, x) = (data.bytes.get(start..)?, data.byte(xs + command)?);
        // A negative x means that a packed shape's own is used.
        let left = if x < 0x80 { x & 0x3F } else { *bytes.get(6)? };
        let bitmap =
            if data.byte(manners + command)? == 1 { packed(bytes)? } else { plain(bytes)? };
        let bitmap = bitmap.drawn_at(7 * usize::from(left));
        Some(Picture::new("story", format!("{id}-{shape}"), bitmap, data.locate(start)))
    };
    (0..high.checked_sub(low).filter(|&count| count <= 64)?).map(scene).collect()
}

/// It may have a second stream for the odd lines. A shape in only one pair of colours has a mask for
/// its high bits, and each byte without that bit counts a run. Otherwise a zero starts a run.
fn packed(bytes: &[u8]) -> Option<Bitmap> {
    let &[lines, columns, flags, mask, low, high, ..] = bytes else { return None };
    let stream = |start: usize| {
        let (mut rest, mut run) = (bytes.iter().skip(start).copied(), (0u8, 0));
        move || {
            if run.0 == 0 {
                run = match rest.next()? {
                    0 if mask == 0 => (rest.next()?, rest.next()?),
                    count @ ..0x80 if mask != 0 => (count, rest.next()?),
                    byte => (1, byte),
                };
            }
            run.0 = run.0.wrapping_sub(1);
            let byte = if run.1 == 0x80 { 0 } else { run.1 };
            Some(if matches!(mask, 1..0x80) { byte & mask } else { byte | mask })
        }
    };
    let mut streams = [8, u16::from_le_bytes([low, high]).into()].map(stream);
    of_columns(columns, lines, |line| streams[line & usize::from(flags & 1)]())
}
