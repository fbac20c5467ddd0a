//! The portraits, the fonts, and the titles of I and II.

use winesap_research::Layout;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::scenario::{Edition, PORTRAITS, Scenario};

const PORTRAIT_COLUMNS: usize = 10;
pub(super) const SCREEN_COLUMNS: usize = 40;

pub(super) fn add_of_scenario(atlas: &mut Atlas, scenario: &Scenario, layout: &Layout) {
    scenario.table(PORTRAITS, &mut atlas.gaps);
    for (number, (at, bytes)) in scenario.records(PORTRAITS).enumerate() {
        let bitmap = match scenario.edition {
            // Six rows of letters in the form of the font.
            Edition::Third => Bitmap::of_bytes(PORTRAIT_COLUMNS, 48, |column, line| {
                bytes[(line / 8 * PORTRAIT_COLUMNS + column) * 8 + 7 - line % 8]
            }),
            _ => Bitmap::of_lines(PORTRAIT_COLUMNS, &bytes[..50 * PORTRAIT_COLUMNS]),
        };
        // All three games draw them in an odd column.
        let bitmap = bitmap.drawn_at(7);
        let (id, at) = (format!("portrait-{number}"), scenario.data.locate(at));
        atlas.pictures.push(Picture::new("portraits", id, bitmap, at));
    }
    if scenario.edition != Edition::Third {
        for name in ["font", "frames"] {
            add_font(atlas, layout, name, Some(&scenario.data));
        }
    }
}

pub(super) fn add_font(atlas: &mut Atlas, layout: &Layout, name: &str, data: Option<&Data>) {
    let font = data.map(|data| layout.pictures(name, data)).unwrap_or_default();
    if font.is_empty() {
        atlas.gaps.push("A font is missing or cut short.".to_owned());
    }
    atlas.pictures.extend(font);
}

pub(super) fn still_title(data: &Data) -> Option<Picture> {
    Some(Picture::new("screens", "title", Bitmap::of_screen(&data.bytes)?, data.locate(0)))
}

/// The end of the animation in `WT`, which starts with the offsets of 33 frames. Frame 0 is the
/// first scene, 1 to 3 repeat throughout, 8 undoes 4 to 7, and the rest add to the scene.
pub(super) fn animated_title(data: &Data) -> Option<Picture> {
    let mut screen = vec![0; SCREEN_COLUMNS * 192];
    for frame in [0].into_iter().chain(8..33).chain(1..4) {
        draw_frame(&mut screen, data.bytes.get(data.word(2 * frame)?..)?)?;
    }
    let bitmap = Bitmap::of_lines(SCREEN_COLUMNS, &screen);
    Some(Picture::new("screens", "title", bitmap, data.locate(0)))
}

/// A change is a line, a bit for each of its columns and their bytes, or else a single byte.
fn draw_frame(screen: &mut [u8], changes: &[u8]) -> Option<()> {
    const SINGLE: usize = 0xC0;
    let mut bytes = changes.iter().copied();
    loop {
        match usize::from(bytes.next()?) {
            0xFD.. => return Some(()),
            column @ SINGLE.. => {
                let line = screen.chunks_mut(SCREEN_COLUMNS).nth(bytes.next()?.into())?;
                *line.get_mut(column - SINGLE)? = bytes.next()?;
            }
            line => {
                let mask: Vec<u8> = bytes.by_ref().take(SCREEN_COLUMNS / 8).collect();
                for column in 0..SCREEN_COLUMNS {
                    if mask.get(column / 8)? >> (column % 8) & 1 != 0 {
                        screen[line * SCREEN_COLUMNS + column] = bytes.next()?;
                    }
                }
            }
        }
    }
}
