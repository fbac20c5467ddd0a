//! The views of streets and corridors, which the game puts together from pieces.

use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Picture};

use super::code::Code;
use super::{Release, left_out};

/// Where the pieces are loaded.
const PIECES: usize = 0xD000;
const PAGES: usize = 0x28;
const WIDTH: usize = 15;
const HEIGHT: usize = 97;
/// The screen's line at which a view starts.
const TOP: usize = 5;
const SETS: usize = 4;
const DEPTHS: usize = 5;

pub(super) fn link(set: u64) -> Link {
    Link::picture(format!("walls-{set}"))
}

pub(super) fn add(release: &Release<'_>, atlas: &mut Atlas) {
    let mut add = |id: String, read: Option<(Vec<Bitmap>, Code)>| match read {
        Some((views, code)) => {
            atlas.pictures.push(Picture::sheet("walls", id, views, code.locate(0)))
        }
        None => atlas.gaps.push(left_out(&format!("picture {id}"))),
    };
    if release.character.is_some() {
        add("streets".to_owned(), streets(release));
    }
    if release.dungeon.is_some() {
        (0..SETS).for_each(|set| add(format!("walls-{set}"), corridors(release, set)));
    }
}

/// Corridors of each length, and walls across a hall at each distance. Then the same with doors,
/// and a corridor with portals.
fn corridors(release: &Release<'_>, set: usize) -> Option<(Vec<Bitmap>, Code)> {
    // The kinds of piece. A door's comes two after its wall's, or one for the wall ahead.
    const SIDES: [usize; 2] = [0, 1];
    const BESIDE: [usize; 2] = [4, 5];
    const FARTHER_BESIDE: [usize; 2] = [8, 9];
    const AHEAD: usize = 12;
    const PORTALS: [usize; 2] = [14, 15];

    let track = release.program.list("BD == == 85 5C A9 0F 85 5D A9 D0", SETS)?[set];
    let code = Code { data: release.dungeon?.read(track, 15, PAGES)?, start: PIECES };
    let corridor = |door: usize, depth: usize| {
        let sides = (0..=depth).flat_map(|depth| SIDES.map(|kind| (kind + 2 * door, depth)));
        sides.chain([(AHEAD + door, depth)]).collect::<Vec<_>>()
    };
    let hall = |door: usize, depth: usize| {
        let kinds = BESIDE.into_iter().chain(FARTHER_BESIDE.into_iter().filter(|_| depth > 0));
        kinds.map(|kind| (kind + 2 * door, depth)).chain([(AHEAD + door, depth)]).collect()
    };
    let mut views = Vec::new();
    for door in 0..2 {
        views.extend((0..DEPTHS).map(|depth| corridor(door, depth)));
        views.extend((0..DEPTHS).map(|depth| hall(door, depth)));
    }
    let portals = (1..DEPTHS).flat_map(|depth| PORTALS.map(|kind| (kind, depth)));
    views.push(portals.chain(corridor(0, DEPTHS - 1)).collect());

    let draw = |pieces: Vec<(usize, usize)>| {
        let mut view = [0; WIDTH * HEIGHT];
        for (kind, depth) in pieces {
            let piece = code.word(PIECES + 2 * (DEPTHS * kind + depth))?;
            let [left, top, width, height] = code.bytes(piece, 4)?.first_chunk()?.map(usize::from);
            let bytes = code.bytes(piece + 4, width * height)?;
            paint(&mut view, [left, top.checked_sub(TOP)?, width], bytes, &[])?;
        }
        Some(Bitmap::of_lines(WIDTH, &view))
    };
    Some((views.into_iter().map(draw).collect::<Option<_>>()?, code))
}

/// For each kind of house, a street that ends after two squares and one that ends after one.
fn streets(release: &Release<'_>) -> Option<(Vec<Bitmap>, Code)> {
    const PLACES: usize = 8;
    /// The place that is two squares ahead.
    const NEAR: usize = 5;
    /// The first two lines are not drawn.
    const SKY: usize = 2;
    const HORIZON: usize = 0x31;

    let [track] = release.program.marked("A5 D4 D0 ?? A9 == 85 5C A9 0F")?;
    let code = Code { data: release.character?.read(track, 15, PAGES)?, start: PIECES };
    let module = release.module(0)?;
    let (sky, ground) = module.list("A2 0E B9 == == 9D", 2 * WIDTH)?.split_at(WIDTH);
    let draw = |(house, is_short): (usize, bool)| {
        let mut view = [sky.repeat(HORIZON), ground.repeat(HEIGHT - HORIZON)].concat();
        for place in (0..PLACES).filter(|&place| is_short || place != NEAR) {
            let piece = PLACES * house + place;
            let of = |list: usize| code.byte(PIECES + list + piece).map(usize::from);
            let (left, top, height, width) = (of(0x80)?, of(0xA0)?, of(0xC0)?, of(0xE0)?);
            let bytes =
                |list: usize| code.bytes(code.word(PIECES + list + 2 * piece)?, width * height);
            paint(&mut view, [left, top, width], bytes(0)?, bytes(0x40)?)?;
        }
        Some(Bitmap::of_lines(WIDTH, &view[SKY * WIDTH..]))
    };
    let views = (0..SETS).flat_map(|house| [(house, false), (house, true)]);
    Some((views.map(draw).collect::<Option<_>>()?, code))
}

/// The mask clears what is behind a piece.
fn paint(view: &mut [u8], [left, top, width]: [usize; 3], bytes: &[u8], mask: &[u8]) -> Option<()> {
    for (at, byte) in bytes.iter().enumerate() {
        let column = Some(left + at % width).filter(|&column| column < WIDTH)?;
        let behind = view.get_mut((top + at / width) * WIDTH + column)?;
        *behind = *behind & !mask.get(at).unwrap_or(&0) | byte;
    }
    Some(())
}
