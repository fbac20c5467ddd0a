//! The games' pictures. Towns have none: they are text screens.

use winesap_research::Layout;
use winesap_research::Link;
use winesap_research::map::Atlas;
use winesap_research::picture::{Bitmap, Picture};
use winesap_research::source::{Data, Location};

use super::edition::Edition;
use super::has_areas;
use super::monsters::{self, Record};
use super::shapes::{Shapes, TERRAINS};
use super::shelf::Shelf;

/// A wall, the two doors, stairs and an event.
const MARKED_CELLS: [u8; 5] = [0, 185, 200, 218, 221];
/// The shapes of the party's bodies (lines 2350 to 2360 of the town). Only III has the last.
const BODIES: [u8; 5] = [19, 25, 26, 27, 4];
/// At rest, parrying and striking. III has a fourth, for casting.
const ARMS: [u8; 4] = [20, 21, 22, 5];

/// Phantasie III's monsters are blocks of three bytes by 21 lines, this far apart.
const SPRITE: usize = 64;
/// From this one on they are twice as high.
const GIANT: u8 = 21;
/// Line 899 loads another giant for these monsters.
const OWN_GIANT: [usize; 2] = [77, 78];

pub(super) fn add_shapes(atlas: &mut Atlas, edition: Edition, shapes: &Shapes) {
    let at = |shape| shapes.file.locate(shapes.offset(shape).unwrap_or(0));
    let terrains = (0..TERRAINS).map(|it| shapes.terrain(it, 0)).collect();
    let marks = MARKED_CELLS.map(|code| shapes.mark(code)).to_vec();
    let all = shapes.table.iter().map(|it| it.1.clone()).collect();
    atlas.pictures.extend([
        Picture::sheet("tiles", "tiles", terrains, at(37)).named("terrains"),
        Picture::sheet("tiles", "dungeon-tiles", marks, at(31))
            .named("wall, doors, stairs and event"),
        Picture::sheet("shapes", "shapes", all, at(1)).named("all shapes, from 1 on"),
    ]);
    let is_third = usize::from(edition == Edition::Three);
    for &body in &BODIES[..4 + is_third] {
        let poses = ARMS.map(|arms| [body, arms]);
        let poses: Vec<&[u8]> = poses[..3 + is_third].iter().map(|it| &it[..]).collect();
        let frames = shapes.poses(&poses, 1, 3, 147 * is_third as i32);
        atlas.pictures.extend(
            frames.map(|it| Picture::sheet("party", format!("figure-{body}"), it, at(body))),
        );
    }
}

/// Each has two frames: at rest, and attacking.
pub(super) fn add_monsters(
    atlas: &mut Atlas,
    shelf: &Shelf<'_>,
    records: &[Option<Record>],
    shapes: Option<&Shapes>,
) {
    let is_third = shelf.edition == Edition::Three;
    let sprites = is_third.then(|| shelf.need("MONSTER SHAPES", Some)).flatten();
    let own_giant = is_third.then(|| shelf.read("NIKADEMUS")).flatten();
    let picture = |number: usize, [shape, scale, colour]: [u8; 3]| match is_third {
        true if shape == GIANT && OWN_GIANT.contains(&number) => {
            sprite(own_giant.as_ref()?, 0, true)
        }
        true => sprite(sprites.as_ref()?, usize::from(shape).checked_sub(1)?, shape >= GIANT),
        false => {
            let (shapes, poses) = (shapes?, [shape, shape.checked_add(1)?]);
            // Line 1550 also takes the colour for the first monster's place.
            let frames = shapes.poses(&[&poses[..1], &poses[1..]], scale, colour, colour.into())?;
            Some((frames, shapes.file.locate(shapes.offset(shape)?)))
        }
    };
    let mut drawn = Vec::new();
    for (number, record) in records.iter().enumerate() {
        if let Some(Record { monster: Some(monster), .. }) = record
            && let Some((frames, at)) = picture(number, monster.look())
        {
            let picture = Picture::sheet("monsters", monsters::picture_id(number), frames, at);
            atlas.pictures.push(picture.named(&monster.name));
            drawn.push(number);
        }
    }
    if let Some(table) = atlas.table_mut("monsters") {
        table.fill(|row| {
            let link = Link::picture(monsters::picture_id(row.number()));
            row.set("picture", drawn.contains(&row.number()).then_some(link));
        });
    }
}

/// Lines 1550 and 2006 of Phantasie III draw it at an odd column of bytes.
fn sprite(file: &Data, index: usize, is_giant: bool) -> Option<(Vec<Bitmap>, Location)> {
    let slots = 1 + usize::from(is_giant);
    let frame = |pose: usize| {
        let bytes = file.bytes.get((index + pose * slots) * SPRITE..)?.get(..3 * 21 * slots)?;
        Some(Bitmap::of_lines(3, bytes).drawn_at(147))
    };
    Some((vec![frame(0)?, frame(1)?], file.locate(index * SPRITE)))
}

/// Those that the layout describes.
pub(super) fn add_screens(atlas: &mut Atlas, shelf: &Shelf<'_>, layout: &Layout) {
    let files: &[(&str, &str)] = match shelf.edition {
        Edition::One => &[("title", "HPIC"), ("saved-dungeon", "DNGSAV")],
        Edition::Two => &[("title", "ICE DRAGON"), ("saved-dungeon", "DNGSAV")],
        Edition::Three => &[
            ("title", "ICE DRAGON"),
            ("frame", "SCREEN"),
            ("ending", "WIN PIC"),
            ("font", "IMPTEXT"),
            ("demo-1", "PIC1"),
            ("demo-2", "PIC2"),
            ("demo-3", "PIC3"),
            ("saved-map", "PIC"),
        ],
    };
    for &(id, name) in files {
        let Some(file) = shelf.read(name) else { continue };
        // The ending is scrambled on some copies, and some cracks have a program for a title.
        let pictures = layout.pictures(id, &file);
        if pictures.is_empty() || id == "ending" && !has_areas(&file.bytes) {
            atlas
                .gaps
                .push(format!("{name} is not a plain picture on this copy, so it is left out."));
        } else {
            atlas.pictures.extend(pictures);
        }
    }
}
