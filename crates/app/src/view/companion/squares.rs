//! Drawing the squares of a live map, in the game's own tiles where it has them.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;
use std::sync::Arc;

use eframe::egui::emath::Rot2;
use eframe::egui::{
    Align2, Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureFilter,
    TextureHandle, TextureId, TextureOptions, Vec2, vec2,
};
use winesap_machine::video::palette;
use winesap_research::map::{Grid, Knowledge, Map, Party, Patch, Side, Sketch, Square, Wall};
use winesap_research::picture::{Bitmap, Pixels};

use crate::theme::{self, ACCENT, TEXT};
use crate::view::screen::colour;

pub(super) const UNKNOWN: Color32 = Color32::from_rgb(0x14, 0x11, 0x12);
const SECRET: Color32 = Color32::from_rgb(0xB9, 0x8C, 0xF2);
const PARTY: Color32 = Color32::from_rgb(0x4F, 0xD8, 0xFF);
const FLOOR: Color32 = Color32::from_rgb(0x4E, 0x41, 0x42);
const INK: Color32 = Color32::from_rgb(0x3A, 0x30, 0x2C);
/// The signs of terrains that their colour alone shows well enough.
const PLAIN_SIGNS: &str = " .~-_'#";
/// Smaller squares have only their colours.
const LEAST_WITH_DETAIL: f32 = 7.0;
/// Every graphics card takes a texture of this size.
const LARGEST_TEXTURE: usize = 2048;

/// Where a map lies on the screen. Its places are in columns and rows, with north at the top.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Projection {
    pub(super) pane: Rect,
    /// Of the map's north-west corner.
    pub(super) origin: Pos2,
    /// Of a square.
    pub(super) size: f32,
}

impl Projection {
    fn cell(self, column: usize, row: usize, hexagons: bool) -> Rect {
        let drop = if hexagons && column % 2 == 1 { 0.5 } else { 0.0 };
        let corner = self.origin + vec2(column as f32, row as f32 + drop) * self.size;
        Rect::from_min_size(corner, Vec2::splat(self.size))
    }

    pub(super) fn place_of(self, grid: &Grid, square: Square) -> Option<Rect> {
        grid.contains(square).then(|| self.cell(square.x, grid.flipped(square.y), grid.hexagons))
    }

    pub(super) fn square_at(self, grid: &Grid, at: Pos2) -> Option<Square> {
        let Vec2 { x, y } = (at - self.origin) / self.size;
        let y = y - if grid.hexagons && x as usize % 2 == 1 { 0.5 } else { 0.0 };
        let (column, row) = (x as usize, y as usize);
        let is_inside = x >= 0.0 && y >= 0.0 && column < grid.width && row < grid.height;
        is_inside.then(|| Square { x: column, y: grid.flipped(row) })
    }
}

/// A map's own tiles on the graphics card.
pub(super) struct Tiles {
    texture: TextureHandle,
    /// Where each tile is in the texture. There are none if the texture is the whole map.
    places: BTreeMap<u8, Rect>,
}

impl Tiles {
    pub(super) fn of(context: &Context, grid: &Grid) -> Option<Self> {
        const COLUMNS: usize = 16;
        let (mut places, pixels);
        if let Some(whole) = &grid.whole_art {
            (places, pixels) = (BTreeMap::new(), whole.pixels());
        } else {
            let frames: Vec<_> = grid.art.values().map(Bitmap::pixels).collect();
            (places, pixels) = (BTreeMap::new(), Pixels::sheet(&frames, COLUMNS));
            let whole = vec2(pixels.width as f32, pixels.height as f32);
            for ((at, frame), &number) in frames.iter().enumerate().zip(grid.art.keys()) {
                let size = vec2(frame.width as f32, frame.height as f32);
                let corner =
                    vec2((at % COLUMNS) as f32, (at / COLUMNS) as f32) * (size + Vec2::ONE);
                // The line between two frames must not bleed in.
                let inside = Rect::from_min_size(corner.to_pos2(), size).shrink(0.4);
                places.insert(
                    number,
                    Rect::from_min_max(
                        (inside.min.to_vec2() / whole).to_pos2(),
                        (inside.max.to_vec2() / whole).to_pos2(),
                    ),
                );
            }
        }
        let (size, colours) = ([pixels.width, pixels.height], palette().map(colour));
        size.iter().all(|it| (1..=LARGEST_TEXTURE).contains(it)).then_some(())?;
        let texels = pixels.colours.iter().map(|&it| colours[usize::from(it & 15)]).collect();
        let options =
            TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
        Some(Self {
            texture: context.load_texture("tiles", ColorImage::new(size, texels), options),
            places,
        })
    }

    fn part_for(&self, grid: &Grid, Square { x, y }: Square) -> Option<Rect> {
        if !self.places.is_empty() {
            return self.places.get(grid.tiles.get(y)?.get(x)?).copied();
        }
        let size = vec2(1.0 / grid.width as f32, 1.0 / grid.height as f32);
        Some(Rect::from_min_size((vec2(x as f32, grid.flipped(y) as f32) * size).to_pos2(), size))
    }
}

/// What is in a pane. It is kept, since the map is drawn with each frame of the game.
pub(super) struct Drawing {
    meshes: Vec<Arc<Mesh>>,
    signs: Vec<(Rect, char, Color32)>,
    /// Of what is on view.
    pub(super) legend: Vec<(String, Sample)>,
    pub(super) caption: String,
}

/// How a kind of square looks.
pub(super) struct Sample {
    ground: Color32,
    art: Option<(TextureId, Rect)>,
    sign: Option<(char, Color32)>,
}

impl Drawing {
    pub(super) fn new(
        map: &Map,
        known: &dyn Fn(Square) -> Knowledge,
        party: Option<Party>,
        tiles: Option<&Tiles>,
        projection: Projection,
    ) -> Option<Self> {
        let (grid, Projection { pane, origin, size }) = (map.grid()?, projection);
        let middle = ((pane.center() - origin) / size).max(Vec2::ZERO);
        let row = (middle.y as usize).min(grid.height.checked_sub(1)?);
        let centre = Square { x: middle.x as usize, y: grid.flipped(row) };
        let count = |length: f32| (length / size) as usize + 4;
        let most = (count(pane.width()), count(pane.height()) << usize::from(grid.hexagons));
        let sketch = Sketch::of(map, known, centre, party, most)?;

        let has_detail = size >= LEAST_WITH_DETAIL;
        let tiles = tiles.filter(|_| has_detail);
        let mut art = tiles.map_or(Mesh::default(), |it| Mesh::with_texture(it.texture.id()));
        let (mut boxes, mut signs, mut walls) = (Mesh::default(), Vec::new(), BTreeSet::new());
        let (mut things, mut grounds) = (BTreeMap::new(), BTreeMap::new());
        for (row, patches) in (sketch.corner.1..).zip(&sketch.rows) {
            for (column, patch) in (sketch.corner.0..).zip(patches) {
                let Some(patch) = patch else { continue };
                let place = projection.cell(column, row, grid.hexagons);
                let square = Square { x: column, y: grid.flipped(row) };
                let part = tiles.and_then(|it| it.part_for(grid, square));
                let kind = patch.thing.map(|at| &sketch.kinds[at]);
                let marked = kind.filter(|it| part.is_none() || !it.is_in_plain_sight());
                match part {
                    Some(part) => art.add_rect_with_uv(place, part, Color32::WHITE),
                    None => ground(patch, place, &mut boxes),
                }
                if marked.is_some() && patch.ground.is_some() {
                    boxes.add_colored_rect(
                        place,
                        INK.gamma_multiply(if part.is_some() { 0.75 } else { 1.0 }),
                    );
                }
                add_walls(patch, place, &mut boxes);
                let sign = patch.ground.filter(|it| part.is_none() && !PLAIN_SIGNS.contains(it.0));
                let sign = marked.map(|it| (it.symbol(), ACCENT)).or(sign.map(|it| (it.0, INK)));
                signs.extend(
                    sign.filter(|_| has_detail).map(|(sign, colour)| (place, sign, colour)),
                );

                if let Some(kind) = marked {
                    things.entry(kind).or_insert(Sample { ground: INK, art: None, sign });
                } else if let Some(name) = grid.found_ground(square, known(square)) {
                    let (ground, art) = (
                        on_dark(patch.ground.unwrap_or_default().1),
                        tiles.map(|it| it.texture.id()).zip(part),
                    );
                    grounds.entry(name).or_insert(Sample { ground, art, sign });
                }
                walls.extend(patch.walls);
            }
        }
        let doors = [(Wall::Door, "door"), (Wall::Secret, "secret door")].into_iter();
        let doors = doors.filter(|it| walls.contains(&it.0)).map(|(wall, name)| {
            (name, Sample { ground: FLOOR, art: None, sign: Some(('—', colour_of(wall))) })
        });
        let things = things.into_iter().map(|(kind, sample)| (&*kind.name, sample));
        let legend =
            doors.chain(things).chain(grounds).map(|(name, it)| (name.to_owned(), it)).collect();
        Some(Self {
            meshes: vec![art.into(), boxes.into()],
            signs,
            legend,
            caption: sketch.caption,
        })
    }

    pub(super) fn paint(&self, painter: &Painter) {
        painter.extend(self.meshes.iter().filter(|it| !it.is_empty()).cloned().map(Shape::Mesh));
        self.signs.iter().for_each(|&(place, text, colour)| sign(painter, place, text, colour));
    }
}

impl Sample {
    pub(super) fn paint(&self, painter: &Painter, place: Rect) {
        painter.rect_filled(place, 0, self.ground);
        self.art
            .into_iter()
            .for_each(|(texture, part)| _ = painter.image(texture, place, part, Color32::WHITE));
        self.sign.into_iter().for_each(|(text, colour)| sign(painter, place, text, colour));
    }
}

pub(super) fn sign(painter: &Painter, place: Rect, sign: char, colour: Color32) {
    let font = theme::bold((place.height() * 0.75).round().max(8.0));
    painter.text(place.center(), Align2::CENTER_CENTER, sign, font, colour);
}

/// The terrains' colours are made for paper.
fn on_dark(shade: u32) -> Color32 {
    colour(shade) * Color32::from_gray(200)
}

fn ground(patch: &Patch, square: Rect, mesh: &mut Mesh) {
    match patch.ground {
        Some((_, shade)) => mesh.add_colored_rect(square, on_dark(shade)),
        None => {
            mesh.add_colored_rect(Rect::from_min_max(square.min, square.max - Vec2::ONE), FLOOR)
        }
    }
}

fn colour_of(wall: Wall) -> Color32 {
    match wall {
        Wall::Door => ACCENT,
        Wall::Secret => SECRET,
        _ => TEXT,
    }
}

fn add_walls(patch: &Patch, square: Rect, mesh: &mut Mesh) {
    let thickness = (square.width() / 16.0).floor().max(1.0);
    for (side, wall) in
        Side::ALL.into_iter().zip(patch.walls).filter(|&(_, wall)| wall != Wall::Open)
    {
        let edge = |depth: f32, inset: f32| match side {
            Side::North => square.with_max_y(square.top() + depth).shrink2(vec2(inset, 0.0)),
            Side::South => square.with_min_y(square.bottom() - depth).shrink2(vec2(inset, 0.0)),
            Side::West => square.with_max_x(square.left() + depth).shrink2(vec2(0.0, inset)),
            Side::East => square.with_min_x(square.right() - depth).shrink2(vec2(0.0, inset)),
        };
        mesh.add_colored_rect(edge(thickness, 0.0), TEXT);
        if wall != Wall::Solid {
            mesh.add_colored_rect(
                edge(2.0 * thickness + 1.0, (square.width() / 4.0).round()),
                colour_of(wall),
            );
        }
    }
}

/// An arrowhead, or a diamond where the party faces no way.
pub(super) fn party(Party { facing, .. }: Party, hexagons: bool, square: Rect) -> Shape {
    let corners: &[[f32; 2]] = match facing {
        Some(_) => &[[0.0, -0.9], [0.75, 0.7], [-0.75, 0.7]],
        None => &[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]],
    };
    let turn =
        Rot2::from_angle(facing.unwrap_or(0) as f32 * TAU / if hexagons { 6.0 } else { 4.0 });
    let radius = (square.width() / 2.0).max(5.0);
    let points = corners.iter().map(|&it| square.center() + turn * Vec2::from(it) * radius);
    Shape::convex_polygon(points.collect(), PARTY, Stroke::new(radius / 7.0, Color32::BLACK))
}
