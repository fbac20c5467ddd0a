//! The packed pictures of monsters, people and houses, and the title.

use std::ops::Range;

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::code::address;
use super::sides::PAGE;
use super::{Release, left_out};

const RUN: u8 = 0x80;
/// A line and a column follow, or the end of the frame.
const SKIP: u8 = 0xFF;
const SCREEN: usize = 0x2000;
const MOST_FRAMES: usize = 64;

/// The part of the screen that a packed picture fills.
struct Window {
    lines: Range<usize>,
    columns: Range<usize>,
    /// What the data's lines are greater than the screen's by.
    shift: usize,
    /// The bytes between a frame's time and the next frame.
    unused: usize,
}

const PORTRAIT: Window = Window { lines: 8..94, columns: 2..13, shift: 0, unused: 0 };
/// Its last column runs over the edge of the screen, and into another line.
const TITLE: Window = Window { lines: 37..165, columns: 0..41, shift: 3, unused: 1 };

pub(super) fn link(number: u8) -> Link {
    Link::picture(id(number.into()))
}

fn id(number: usize) -> String {
    format!("picture-{number}")
}

impl Window {
    /// The even lines come first, column by column, and then the odd ones.
    fn draw(&self, bytes: &mut impl Iterator<Item = u8>, screen: &mut [u8]) -> Option<Bitmap> {
        let Self { lines, columns, .. } = self;
        let (mut line, mut column, mut run) = (lines.start, columns.start, (0, 0));
        loop {
            if run.0 == 0 {
                run = match bytes.next()? {
                    RUN => (bytes.next()?, bytes.next()?),
                    SKIP => match [bytes.next()?, bytes.next()?] {
                        [_, SKIP] => break,
                        [y, x] => {
                            (line, column) = (usize::from(y).checked_sub(self.shift)?, x.into());
                            (lines.contains(&line) && columns.contains(&column))
                                .then_some((0, 0))?
                        }
                    },
                    byte => (1, byte),
                };
                continue;
            }
            screen[Bitmap::line_offset(line) + column] = run.1;
            (run.0, line) = (run.0 - 1, line + 2);
            if line >= lines.end {
                (line, column) = (line - lines.len(), column + 1);
            }
            if column == columns.end {
                if line > lines.start {
                    break;
                }
                (line, column) = (line + 1, columns.start);
            }
        }
        let byte = |x, y| screen[Bitmap::line_offset(lines.start + y) + columns.start + x];
        Some(Bitmap::of_bytes(columns.len().min(40), lines.len(), byte))
    }

    /// Each is drawn over the one before it. Its time follows it, and a zero ends them all.
    fn frames(&self, data: &Data, screen: &mut [u8]) -> Option<Vec<Bitmap>> {
        let (mut bytes, mut frames) = (data.bytes.iter().copied(), Vec::new());
        for _ in 0..MOST_FRAMES {
            let frame = self.draw(&mut bytes, screen)?;
            if !frames.contains(&frame) {
                frames.push(frame);
            }
            if bytes.next()? == 0 {
                return Some(frames);
            }
            bytes.by_ref().take(self.unused).for_each(drop);
        }
        None
    }
}

pub(super) fn add(release: &Release<'_>, layout: &Layout, atlas: &mut Atlas) {
    if add_portraits(release, atlas).is_none() {
        atlas.gaps.push(left_out("list of pictures"));
    }
    match title(release) {
        Some(title) => atlas.pictures.push(title),
        None => atlas.gaps.push(left_out("title picture")),
    }
    layout.add_to(atlas, &|name| plain(release, name));
}

fn add_portraits(release: &Release<'_>, atlas: &mut Atlas) -> Option<()> {
    let program = &release.program;
    let [a, b, c, d, e, f] =
        program.marked("BD == == 85 5C BD == == 85 5D A9 D3 85 5F 18 7D == ==")?;
    let [tracks, sectors, lengths] = [[a, b], [c, d], [e, f]].map(address);
    let Some(side) = release.character.or(release.dungeon) else { return Some(()) };
    for number in 0..sectors.checked_sub(tracks).filter(|&count| count <= 128)? {
        let link = Link::picture(id(number));
        let monsters = atlas.table("monsters").into_iter().flat_map(|table| {
            let shown = |row: &usize| table.cell(*row, "picture").links().any(|it| *it == link);
            table.rows.iter().map(|row| row.number).filter(shown).filter_map(|it| table.name_of(it))
        });
        let monster = monsters.into_iter().next().map(str::to_owned);
        let features = atlas.maps.iter().filter_map(|map| map.grid()).flat_map(|it| &it.features);
        let scene = features.into_iter().find(|it| it.links.contains(&link));
        // The dungeon disk has other things where the city's pictures would be.
        if release.character.is_none() && monster.is_none() && scene.is_none() {
            continue;
        }
        let group = if monster.is_some() { "monsters" } else { "scenes" };
        let name = monster.or(scene.and_then(|it| it.label.clone()));
        let of = |list: usize| program.byte(list + number);
        let data = side.read(of(tracks)?, of(sectors)?, of(lengths)?.into());
        let read = |it: Data| Some((PORTRAIT.frames(&it, &mut vec![0; SCREEN])?, it.locate(0)));
        let Some((frames, at)) = data.and_then(read) else {
            atlas.gaps.push(format!("Picture {number} is damaged, and is left out."));
            continue;
        };
        let still = Picture::new(group, id(number), frames[0].clone(), at.clone());
        atlas.pictures.push(Picture { name: name.clone(), ..still });
        if frames.len() > 1 {
            let sheet = Picture::sheet("animations", format!("animation-{number}"), frames, at);
            atlas.pictures.push(Picture { name, ..sheet });
        }
    }
    Some(())
}

/// The first film draws the outlines, and the second colours them.
fn title(release: &Release<'_>) -> Option<Picture> {
    let code = release.boot.title()?;
    let pages = code.list("A9 00 85 F1 BD == == 85 F2", 2)?;
    let [outlines, colours] = [0, 1].map(|film| code.at(usize::from(pages[film]) * PAGE));
    let (outlines, mut screen) = (outlines?, vec![0; SCREEN]);
    TITLE.frames(&outlines, &mut screen)?;
    let bitmap = TITLE.frames(&colours?, &mut screen)?.pop()?;
    Some(Picture::new("screens", "title", bitmap, outlines.locate(0)))
}

/// The data of the pictures in the layout.
fn plain(release: &Release<'_>, name: &str) -> Option<Data> {
    let (program, boot) = (&release.program, release.boot);
    let font = |which: usize| {
        let [low, a, b] = program.marked("69 == 8D ?? ?? A6 60 A5 24 7D == ==")?;
        program.at(address([low, program.byte(address([a, b]) + which)?]))
    };
    let found = |pattern: &str| program.at(program.address(pattern)?);
    let sign = |then: &str| found(&format!("18 69 == 85 50 A9 == 69 00 85 51 {then}"));
    match name {
        "bold font" => font(0),
        "thin font" => font(2),
        "title font" => boot.read(31, 7, 3),
        "logo" => boot.read(31, 10, 2),
        "frame" => boot.read(29, 15, 32),
        "light" => found("18 69 == 85 50 B9 ?? ?? 69 == 85 51"),
        "carpet" => sign("E6 77"),
        "compass" => sign("A9 10"),
        "eye" => sign("E6 7D"),
        "shield" => found("A9 == 85 50 A9 == 85 51 A9 10 85 52"),
        _ => None,
    }
}
