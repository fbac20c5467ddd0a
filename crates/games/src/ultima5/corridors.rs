//! What the party sees in a dungeon. Only the left half of each shape is kept, from the bottom up.

use winesap_research::Link;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::program::Program;
use super::sides::Side;
use super::tables::{MONSTERS, fill, monster};
use super::{Reading, dungeons};

/// Half of the view, in bytes.
const COLUMNS: usize = 10;
// The numbers of shapes. Each list goes from near to far.
const VIEWS: [(&str, &[usize]); 4] =
    [("passage", &[0, 1, 2, 3]), ("doors", &[4, 5, 6, 7]), ("wall", &[0, 9]), ("door", &[0, 13])];
const OBJECTS: [(&str, usize); 5] =
    [("ladder", 31), ("fountain", 39), ("pit", 47), ("chest", 55), ("open-chest", 63)];
const MONSTER_FRAMES: [usize; 2] = [71, 77];

/// Each shape's address in two halves, its first and last line, and its first and last column.
struct Shapes([Data; 6]);

pub(super) fn add(game: &mut Reading, side: Side) -> Option<()> {
    let program = game.sides.program("MAIN.DNG")?;
    let shapes = Shapes(program.lists(
        "BD LL HH 85 83 BD LL HH 85 84 BD LL HH 85 85 BD LL HH 85 86 BD LL HH 85 87 BD LL HH 85 88",
    )?);
    let (tracks, blocks) = (game.sides.tracks(side)?, program.list("AC F0 07 B9 LL HH 8D")?);
    for (figure, &block) in dungeons::wanderers(game)?.into_iter().zip(blocks.bytes.iter()) {
        let Some(Link::Row { number, .. }) = monster(figure) else { continue };
        let (data, id) = (tracks.read(block.into(), 1024)?, format!("monster-{number}"));
        let origin = shapes.address(MONSTER_FRAMES[0])?;
        let frames = MONSTER_FRAMES.iter().map(|&it| shapes.draw(&[it], &data, origin));
        let mut picture =
            Picture::sheet(MONSTERS, &id, frames.collect::<Option<_>>()?, data.locate(0));
        picture.name = game.atlas.name_of(MONSTERS, number).map(str::to_owned);
        game.atlas.pictures.push(picture);
        fill(game, MONSTERS, |row| {
            if row.number() == number {
                row.set("in a corridor", Link::picture(&id));
            }
        });
    }
    let unpacker = game.sides.program("UNPACK.LZ")?;
    for style in 0..3 {
        let (data, origin) = unpacked(game, &unpacker, &format!("DNG{}.LZ", style + 1), style)?;
        for (name, parts) in VIEWS {
            let (id, view) = (format!("{name}-{}", style + 1), shapes.draw(parts, &data, origin)?);
            game.atlas.pictures.push(Picture::new("dungeons", id, view, data.locate(0)));
        }
    }
    let (data, origin) = unpacked(game, &unpacker, "ITEMS.LZ", 3)?;
    for (id, shape) in OBJECTS {
        let object = shapes.draw(&[shape], &data, origin)?;
        game.atlas.pictures.push(Picture::new("dungeons", id, object, data.locate(0)));
    }
    Some(())
}

impl Shapes {
    fn address(&self, shape: usize) -> Option<usize> {
        Some(u16::from_le_bytes([self.0[0].byte(shape)?, self.0[1].byte(shape)?]).into())
    }

    /// Side by side, with their mirror image. `origin` is the address of the data.
    fn draw(&self, parts: &[usize], data: &Data, origin: usize) -> Option<Bitmap> {
        let (mut half, mut first_column) = (Bitmap::default(), 0);
        for &part in parts {
            let [top, bottom, left, right] =
                [2, 3, 4, 5].map(|it| self.0[it].byte(part).map(usize::from));
            let (lines, left) = ((bottom? + 1).checked_sub(top?)?, left?);
            let columns = (right.filter(|&it| it < COLUMNS)? + 1).checked_sub(left)?;
            let bytes = data
                .bytes
                .get(self.address(part)?.checked_sub(origin)?..)?
                .get(..lines * columns)?;
            if half.width() == 0 {
                (half, first_column) = (half.blank(7 * (COLUMNS - left), lines), left);
            }
            let shape =
                Bitmap::of_bytes(columns, lines, |x, y| bytes[(lines - 1 - y) * columns + x]);
            half.paste((7 * left.checked_sub(first_column)?, 0), &shape);
        }
        // The halves share their middle dot, so that both have the same colours.
        let last = (2 * half.width()).checked_sub(2)?;
        let whole = Bitmap::from_fn(last + 1, half.height(), |x, y| half.dot(x.min(last - x), y));
        Some(whole.drawn_at(7 * first_column))
    }
}

/// With its address. After 128 plain bytes, each pair is a count and a place in a ring of 256 bytes,
/// or a zero and a plain byte.
fn unpacked(game: &Reading, unpacker: &Program, file: &str, index: usize) -> Option<(Data, usize)> {
    let [sizes, addresses] =
        unpacker.lists("85 A9 B9 LL HH 8D ?? ?? B9 ?? ?? 8D ?? ?? B9 LL HH")?;
    let (packed, size) = (game.sides.file(file)?, sizes.word(2 * index)?);
    let (start, pairs) = packed.bytes.split_at_checked(128)?;
    let (mut bytes, mut ring, mut next) = (start.to_vec(), [&[0; 128], start].concat(), 0u8);
    for pair in pairs.chunks_exact(2) {
        let (count, from) = (pair[0], pair[1]);
        let copied = (0..count).map(|it| ring[usize::from(from.wrapping_add(it))]);
        for byte in copied.chain((count == 0).then_some(from)).collect::<Vec<_>>() {
            ring[usize::from(next)] = byte;
            next = next.wrapping_add(1);
            bytes.push(byte);
        }
        if bytes.len() >= size {
            return Some((packed.unpacked(0, bytes), addresses.word(2 * index)?));
        }
    }
    None
}
