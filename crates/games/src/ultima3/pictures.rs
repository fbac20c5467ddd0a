//! The pictures that are put together from parts: scenes of tiles, and the opening.

use winesap_research::picture::{Bitmap, Picture};

use super::arena;
use super::disks::Disks;
use super::places::Places;

/// Each with its size in tiles.
const SCENES: [(&str, &str, usize, usize); 5] = [
    ("SHRN", "shrine", arena::SIDE, arena::SIDE),
    ("FNTN", "fountain", arena::SIDE, arena::SIDE),
    ("BRND", "hot-rod", arena::SIDE, arena::SIDE),
    ("TIME", "vision", arena::SIDE, arena::SIDE),
    ("DEMO", "demonstration", 19, 6),
];

// The opening has a screen to start with, and another that the words and the dragon are taken from.
const STAGE: usize = 0x2000;
const PARTS: usize = 0x4000;
const WORDS_HEIGHT: usize = 0x98;
const FIGURES: usize = 0x400;
const FIGURE_COLUMNS: usize = 13;
const FIGURE_LINES: usize = 16;

pub(super) fn scenes(places: &Places<'_>) -> Vec<Picture> {
    let scene = |(file, id, width, height): (&str, &str, usize, usize)| {
        let first = places.tiles.first()?;
        let data = places.squares(file, width * height, arena::is_tile)?;
        let mut bitmap = first.blank(width * first.width(), height * first.height());
        for (at, byte) in data.bytes.iter().enumerate() {
            let tile = places.tiles.get(usize::from(byte / 2 % 64))?;
            bitmap.paste((at % width * tile.width(), at / width * tile.height()), tile);
        }
        Some(Picture::new("screens", id, bitmap, data.locate(0)))
    };
    SCENES.into_iter().filter_map(scene).collect()
}

pub(super) fn opening(disks: &Disks) -> Option<Vec<Picture>> {
    disks.in_file("EXOD", "the title", |code| {
        let data = code.data;
        // The call that draws the dragon's breath.
        let [left] = code.operands("A9 xx 85 0A A9 A8 85 0B A9 A8 A2 0D A0 10")?;
        let screen = |at: usize| Bitmap::of_screen(data.bytes.get(at..)?);
        let (mut title, parts) = (screen(STAGE)?, screen(PARTS)?);
        title.paste((0, 0), &parts.part((0, 0), parts.width(), WORDS_HEIGHT));
        let dragon = [WORDS_HEIGHT + FIGURE_LINES, WORDS_HEIGHT]
            .map(|top| parts.part((usize::from(left) * 7, top), FIGURE_COLUMNS * 7, FIGURE_LINES));
        // Each pose is kept at seven shifts, behind a list of its own.
        let pose = |number: usize| {
            let start = data.word(data.word(FIGURES + 2 * number)?)?;
            let bytes = data.bytes.get(start..start + FIGURE_COLUMNS * FIGURE_LINES)?;
            Some(Bitmap::of_bytes(FIGURE_COLUMNS, FIGURE_LINES, |x, y| {
                bytes[y * FIGURE_COLUMNS + x] | 0x80
            }))
        };
        let poses = (0..4).map(pose).collect::<Option<_>>()?;
        Some(vec![
            Picture::new("screens", "title", title, data.locate(PARTS)),
            Picture::sheet("shapes", "title-dragon", dragon.into(), data.locate(PARTS)),
            Picture::sheet("shapes", "title-party", poses, data.locate(FIGURES)),
        ])
    })
}
