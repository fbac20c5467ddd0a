//! Signposts and gravestones, and the runes that they are written in.

use winesap_research::map::{Feature, Kind};

use super::Reading;
use super::program::{Program, flowing, square};
use super::sides::Side;

const COLUMNS: usize = 16;
/// In place of a text, it means that of the next sign.
const SAME_AS_NEXT: u8 = 0x0A;

/// Each has its place, floor, x and y, and then its text up to a zero.
pub(super) fn add(game: &mut Reading, side: Side) -> Option<()> {
    let looking = Program::new("LOOK", game.sides.file_on(side, "LOOK")?);
    // The game steps before it reads.
    let list = looking.list("A9 LL 85 98 A9 HH 85 99 A2 00 20")?.starting_at(1)?;
    let (mut start, mut squares) = (0, Vec::new());
    while list.byte(start)? != 0xFF {
        let (&[place, floor, x, y], rest) = list.bytes.get(start..)?.split_first_chunk()?;
        let bytes = &rest[..rest.iter().position(|&it| it == 0)?];
        squares.push((place, floor, square(x, y), list.locate(start)));
        if bytes != [SAME_AS_NEXT] {
            for (place, floor, square, at) in squares.drain(..) {
                let sign = Feature::new(Kind::MESSAGE.called("sign", "S"), square, at);
                game.put(place, floor, sign.with_text(lines(bytes), list.locate(start + 4)));
            }
        }
        start += 5 + bytes.len();
    }
    Some(())
}

/// Without the frame. The lines are as wide as the window unless they end in Return.
fn lines(bytes: &[u8]) -> String {
    // These stand for whole lines of frame. Return without its high bit waits for a key.
    let cells: Vec<u8> =
        bytes.iter().copied().filter(|it| !matches!(it, 0x0D | 0x29..=0x31)).collect();
    let lines = cells.split(|&it| it == 0x8D).flat_map(|line| line.chunks(COLUMNS)).map(runes);
    lines.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Characters with the high bit are Latin letters. The rest are runes and ornaments.
pub(super) fn runes(bytes: &[u8]) -> String {
    let letters = bytes.iter().flat_map(|byte| match byte {
        b'[' => b"TH",
        b'\\' => b"EE",
        b']' => b"NG",
        b'^' => b"EA",
        b'_' => b"ST",
        b'o' => &b"."[..],
        b'A'..=b'Z' | 0xA0.. => std::slice::from_ref(byte),
        _ => b" ",
    });
    flowing(&letters.copied().collect::<Vec<_>>())
}
