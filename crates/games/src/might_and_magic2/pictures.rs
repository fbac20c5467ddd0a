//! The title, the font, the tiles of the overhead map, the walls and the portraits.

use winesap_research::Layout;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Dot, Mode, Picture};
use winesap_research::source::Data;

use super::sides::Sides;

/// Each side's number of portraits, and the sector of their directory.
pub(super) const PORTRAITS: [(char, usize, usize); 5] =
    [('B', 22, 0x50), ('C', 26, 0x10), ('D', 24, 0x10), ('E', 24, 0x10), ('F', 23, 0x10)];
/// In pixels of four dots.
const PORTRAIT: (usize, usize) = (42, 86);
/// The view shows through this one of the two greys.
const CLEAR: u8 = 5;
/// Where the view's art is loaded, in both banks.
const SCENERY: usize = 0x6000;

fn id(name: &str, side: char) -> String {
    format!("{name}-{}", side.to_ascii_lowercase())
}

pub(super) fn portrait_id(side: char, slot: usize) -> String {
    format!("{}{slot}", id("portrait", side))
}

pub(super) fn tile(atlas: &Atlas, side: char, number: u8) -> Option<Bitmap> {
    atlas.picture(&id("tiles", side))?.frames.get(usize::from(number)).cloned()
}

pub(super) fn add(sides: &Sides, layout: &Layout, atlas: &mut Atlas) {
    let mut add = |side, what: &str, pictures: Option<Vec<Picture>>| {
        atlas
            .pictures
            .extend(sides.expect(side, what, pictures, &mut atlas.gaps).into_iter().flatten());
    };
    let halves = |side, [auxiliary, main]: [usize; 2], count| {
        Some([
            sides.read(side, auxiliary..auxiliary + count)?,
            sides.read(side, main..main + count)?,
        ])
    };
    let title = halves('A', [0x30, 0x10], 0x20);
    add('A', "the title", title.map(|it| layout.pictures("title", &Data::joined(&it))));
    add('A', "the font", sides.read('A', 0x68..0x70).map(|it| layout.pictures("font", &it)));
    for (side, count, directory) in PORTRAITS {
        add(
            side,
            "its tiles",
            halves(side, [0x1ED, 0x22D], 3).and_then(|it| tiles(side, &it, layout)),
        );
        add(
            side,
            "its walls",
            halves(side, [0x1B0, 0x1F0], 0x3D).and_then(|it| scenery(side, &it)),
        );
        for slot in 1..=count {
            let portrait = portrait(sides, side, directory, slot);
            add(side, &format!("its portrait {slot}"), portrait.map(|it| vec![it]));
        }
    }
}

/// A tile's four columns of bytes are kept with those of auxiliary memory first.
fn tiles(side: char, halves: &[Data; 2], layout: &Layout) -> Option<Vec<Picture>> {
    let all = Data::joined(halves);
    let [a, b, c, d] = [0, 2, 1, 3].map(|column| all.slice(column * 0x160..(column + 1) * 0x160));
    let sheet = layout.pictures("tiles", &Data::joined(&[a?, b?, c?, d?])).pop()?;
    Some(vec![Picture { id: id("tiles", side), ..sheet }])
}

/// What stands right in front of the party.
fn scenery(side: char, halves: &[Data; 2]) -> Option<Vec<Picture>> {
    let block = |name: &str, start: usize, stride: usize| {
        let (columns, lines) = (20, 92);
        let [auxiliary, main] =
            halves.each_ref().map(|it| it.bytes.get(start..start + stride * lines));
        let banks = [auxiliary?, main?];
        let byte = |column: usize, line| banks[column % 2][line * stride + column / 2];
        let bitmap = Bitmap::of_bytes(2 * columns, lines, byte).in_mode(Mode::DoubleHiRes);
        Some(Picture::new("walls", id(name, side), bitmap, halves[0].locate(start)))
    };
    if matches!(side, 'C' | 'E') {
        // Each line starts with the two ends of its outline.
        let names = ["mountains", "woods", "forest"].into_iter().enumerate();
        return names.map(|(index, name)| block(name, 0x1000 * index + 2, 22)).collect();
    }
    // The front wall is piece 8 in the lists of addresses that come with the art.
    let address = u16::from_le_bytes([halves[1].byte(0x2988)?, halves[1].byte(0x29A7)?]);
    let start = usize::from(address).checked_sub(SCENERY)?;
    Some(vec![block("wall", start, 20)?, block("door", start + 0x1500, 20)?])
}

/// The directory has three bytes for each: its offset from the next sector, high byte first.
fn portrait(sides: &Sides, side: char, directory: usize, slot: usize) -> Option<Picture> {
    let offsets = sides.read(side, directory..directory + 1)?;
    let offset = |index: usize| {
        let bytes = offsets.bytes.get(3 * index..3 * index + 3)?;
        Some(
            bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)) + (directory + 1) * 256,
        )
    };
    let (start, end) = (offset(slot - 1)?, offset(slot)?);
    let size = end.checked_sub(start).filter(|&size| size < 0x2000)?;
    let data =
        sides.read(side, start / 256..end.div_ceil(256))?.slice(start % 256..start % 256 + size)?;
    let pixels = unpack(&data.bytes)?;
    let dot = |x: usize, y| Dot {
        is_lit: pixels[y * PORTRAIT.0 + x / 4] >> (x % 4) & 1 != 0,
        is_late: false,
    };
    let bitmap = Bitmap::from_fn(4 * PORTRAIT.0, PORTRAIT.1, dot).in_mode(Mode::DoubleHiRes);
    Some(Picture::new("portraits", portrait_id(side, slot), bitmap, data.locate(0)))
}

/// A header lists the patches that animate it. Then each byte is a colour and a count less one.
fn unpack(bytes: &[u8]) -> Option<Vec<u8>> {
    let (&[patches, header], list) = bytes.split_first_chunk()?;
    let runs = bytes.get(usize::from(header)..)?;
    let run = |&byte: &u8| std::iter::repeat_n(byte >> 4, usize::from(byte & 0x0F) + 1);
    let all: Vec<u8> = runs.iter().flat_map(run).collect();
    let mut pixels = all.get(..PORTRAIT.0 * PORTRAIT.1)?.to_vec();
    let mut patches = list.as_chunks::<6>().0.iter().take(patches.into());
    // A few are empty until they move.
    while pixels.iter().all(|&it| it == CLEAR) {
        let [low, high, left, top, width, height] = patches.next()?.map(usize::from);
        let lines = all.get(2 * (high << 8 | low)..)?.chunks(width.max(1)).take(height);
        for (y, line) in lines.enumerate() {
            let start = (top + y) * PORTRAIT.0 + left;
            pixels.get_mut(start..start + line.len())?.copy_from_slice(line);
        }
    }
    Some(pixels)
}
