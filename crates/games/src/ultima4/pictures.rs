//! The pictures. The large ones are packed in columns, from the bottom right corner.

use winesap_research::Layout;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::Data;

use super::disks::Side;
use super::program::Program;
use super::release::Release;

/// In bytes and lines. The window that shows the map starts one byte in.
const SCENE: (usize, usize) = (40, 144);
const WINDOW: (usize, usize) = (22, 176);
const SCENES: [&str; 7] = ["TREE", "PRTL", "LOOK", "FAIR", "WAGN", "GYPS", "TABL"];
const PICKS_PICTURE: &str = "0A AA BD ?? ?? 85 FD BD ## ## 85 FC";
/// Each right answer in the last chamber adds one picture to those before.
const ANSWERS: usize = 11;

pub(super) fn all(release: &Release, layout: &Layout) -> Vec<Picture> {
    let file = |name: &str| release.file(Side::Program, name);
    let described = |name: &str, data: Option<Data>| {
        let read = |data| Some(layout.pictures(name, &data)).filter(|it| !it.is_empty());
        release.part(data, &format!("the pictures ({name})"), read)
    };
    let shapes = file("SHP0").zip(file("SHP1"));
    let shapes = release.part(shapes, "the tiles", |(left, right)| {
        Some(with_fields(&Data::joined(&[left.slice(0..0x1000)?, right.slice(0..0x1000)?])))
    });
    let scenes = SCENES.iter().zip(1..).filter_map(|(name, number)| {
        let name = format!("{name}SPK");
        release.part(file(&name), &name, |data| {
            let bitmap = bitmap(&unpacked(&data.bytes, SCENE)?, SCENE);
            Some(Picture::new("introduction", format!("scene-{number}"), bitmap, data.locate(0)))
        })
    });
    let boot = release.code(Side::Program, "BOOT");
    let ending = release.code(Side::Dungeons, "END").zip(release.code(Side::Dungeons, "CSTRING"));
    let lists = [
        described("tiles", shapes),
        described("font", file("HTXT")),
        release
            .part(file("BGND").zip(boot), "the title", |(it, boot)| Some(vec![title(&it, &boot)?])),
        release.part(file("ANIM"), "ANIM", |it| beasts(&it)),
        Some(scenes.collect()),
        described("card", file("CRDS")),
        release.part(release.code(Side::World, "SHRN"), "the visions", |it| visions(&it)),
        release.part(ending, "the ending's pictures", |(end, it)| self::ending(&end, &it)),
    ];
    lists.into_iter().flatten().flatten().collect()
}

/// The four magic fields are blank on the disk. The game fills each with random dots of one colour.
fn with_fields(shapes: &Data) -> Data {
    const COLOURS: [[u8; 2]; 4] = [[0x55, 0x2A], [0xAA, 0xD5], [0xD5, 0xAA], [0x2A, 0x55]];
    let (mut bytes, mut noise) = (shapes.bytes.to_vec(), 1_u8);
    for (line, tiles) in bytes.chunks_exact_mut(256).enumerate() {
        for (byte, colour) in tiles[0x44..].iter_mut().zip(COLOURS) {
            noise = noise.wrapping_mul(77).wrapping_add(45);
            *byte = colour[line / 16] & (noise >> 1 | 0x80);
        }
    }
    shapes.replaced(bytes)
}

/// The first two bytes are the marks of a repeated byte and of a repeated stretch.
fn unpacked(packed: &[u8], (columns, lines): (usize, usize)) -> Option<Vec<u8>> {
    let (&[run, stretch], mut rest) = packed.split_first_chunk()?;
    let times = |count: u8| usize::from(count.wrapping_sub(1)) + 1;
    let step = |rest: &mut &[u8], bytes: &mut Vec<u8>| {
        let (count, byte, taken) = match **rest {
            [mark, count, byte, ..] if mark == run => (times(count), byte, 3),
            [byte, ..] if byte != run => (1, byte, 1),
            _ => return None,
        };
        bytes.resize(bytes.len() + count, byte);
        *rest = &rest[taken..];
        Some(())
    };
    let mut bytes = Vec::new();
    while bytes.len() < columns * lines {
        match *rest {
            [mark, length, count, ..] if mark == stretch => {
                let (mut inner, mut once) = (rest.get(3..3 + times(length))?, Vec::new());
                rest = &rest[3 + inner.len()..];
                while !inner.is_empty() {
                    step(&mut inner, &mut once)?;
                }
                bytes.extend(
                    once.iter().cycle().take((once.len() * times(count)).min(2 * columns * lines)),
                );
            }
            _ => step(&mut rest, &mut bytes)?,
        }
    }
    // A sound picture ends exactly at its last byte.
    (bytes.len() == columns * lines).then_some(bytes)
}

fn bitmap(bytes: &[u8], (columns, lines): (usize, usize)) -> Bitmap {
    let bitmap = Bitmap::of_bytes(columns, lines, |x, y| bytes[bytes.len() - 1 - x * lines - y]);
    bitmap.drawn_at(if (columns, lines) == WINDOW { 7 } else { 0 })
}

/// The program moves one word of the file, recolours another, and draws a rule and a signature.
fn title(background: &Data, boot: &Program) -> Option<Picture> {
    let mut page = background.bytes.get(..0x1FF8)?.to_vec();
    for (line, column) in (0..5).flat_map(|line| (0x10..=0x18).map(move |it| (line, it))) {
        let byte = std::mem::take(&mut page[Bitmap::line_offset(line) + column]);
        let place = &mut page[Bitmap::line_offset(0x21 + line) + column];
        *place = if *place & 0x7F == 0 { byte } else { *place };
    }
    for (line, column) in (0x11..0x15).flat_map(|line| (0x13..0x17).map(move |it| (line, it))) {
        page[Bitmap::line_offset(line) + column] &= 0x7F;
    }
    let mut plot = |x: usize, line: u8| {
        let byte = &mut page[Bitmap::line_offset(line.into()) + x / 7];
        *byte = *byte & 0x7F | 1 << (x % 7) | line << 7;
    };
    (0x40..0xD9).step_by(2).for_each(|x| plot(x, 0x1F));
    let dots = boot.table("A9 ## 85 ?? A9 ## 85 ?? A2 00 A1 ?? F0")?;
    for dot in dots.bytes.chunks_exact(2).take_while(|it| it[0] != 0) {
        let (x, line) = (usize::from(dot[0]), 0xBF_u8.checked_sub(dot[1])?);
        plot(x, line);
        plot(x + 1, line);
    }
    Some(Picture::new("screens", "title", Bitmap::of_screen(&page)?, background.locate(0)))
}

/// The two that move in the title's corners. Their frames fill a screen, in columns of six.
fn beasts(data: &Data) -> Option<Vec<Picture>> {
    let screen = Bitmap::of_screen(&data.bytes)?;
    let beast = |(id, columns, width): (&str, [usize; 3], usize)| {
        let frame = |at: usize| screen.part((7 * columns[at / 6], at % 6 * 32), 7 * width, 32);
        let frames = (0..18).map(|at| frame(at).drawn_at(0)).collect();
        Picture::sheet("screens", id, frames, data.locate(columns[0]))
    };
    Some([("title-left", [0, 7, 14], 7), ("title-right", [34, 28, 22], 6)].map(beast).into())
}

fn in_window(program: &Program, list: &Data, index: usize) -> Option<(usize, Vec<u8>)> {
    let at = program.pointed_to(list, index)?;
    Some((at, unpacked(&program.data.bytes[at..], WINDOW)?))
}

fn visions(shrine: &Program) -> Option<Vec<Picture>> {
    let list = shrine.table(PICKS_PICTURE)?;
    let vision = |virtue| {
        let (at, bytes) = in_window(shrine, &list, virtue)?;
        let id = format!("vision-{virtue}");
        Some(Picture::new("visions", id, bitmap(&bytes, WINDOW), shrine.data.locate(at)))
    };
    (0..8).map(vision).collect()
}

fn ending(end: &Program, file: &Program) -> Option<Vec<Picture>> {
    let (list, (columns, lines)) = (end.table(PICKS_PICTURE)?, WINDOW);
    let picture = |id: &str, bitmap, at| Picture::new("ending", id, bitmap, file.data.locate(at));
    let alone = |id, index| {
        in_window(file, &list, index).map(|(at, bytes)| picture(id, bitmap(&bytes, WINDOW), at))
    };
    let (mut pictures, mut sum) = (vec![alone("lock", ANSWERS + 1)?], vec![0; columns * lines]);
    for answer in 0..ANSWERS {
        let (at, bytes) = in_window(file, &list, answer)?;
        sum.iter_mut().zip(bytes).for_each(|(sum, byte)| *sum |= byte);
        pictures.push(picture(&format!("answer-{}", answer + 1), bitmap(&sum, WINDOW), at));
    }
    // Two doors slide apart to show it, so the innermost columns come first.
    let doors = file.data.bytes.get(..columns * lines)?;
    let codex = Bitmap::of_bytes(columns, lines, |x, y| {
        let (step, is_right) = (x.min(columns - 1 - x), x >= columns / 2);
        let step = columns / 2 - 1 - step;
        doors[2 * (step * lines + lines - 1 - y) + usize::from(is_right)]
    });
    pictures.extend([picture("codex", codex.drawn_at(7), 0), alone("home", ANSWERS)?]);
    Some(pictures)
}
