//! The live map.

use std::f32::consts::TAU;

use eframe::egui::emath::Rot2;
use eframe::egui::{Align2, Color32, Painter, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use winesap_host::play::MapView;
use winesap_research::map::{Party, Patch, Side, Sketch, Square, Wall};

use super::screen::colour;
use super::widgets::line;
use crate::scene::Scene;
use crate::theme::{self, ACCENT, FAINT, TEXT};

const UNKNOWN: Color32 = Color32::from_rgb(0x14, 0x11, 0x12);
const FLOOR: Color32 = Color32::from_rgb(0x4E, 0x41, 0x42);
const SECRET: Color32 = Color32::from_rgb(0xB9, 0x8C, 0xF2);
const INK: Color32 = Color32::from_rgb(0x3A, 0x30, 0x2C);
const PARTY: Color32 = Color32::from_rgb(0x4F, 0xD8, 0xFF);
/// The signs of terrains that their colour alone shows well enough.
const PLAIN_SIGNS: &str = " .~-_'#";
/// The least size of a square, without walls and with, and the greatest.
const LEAST_SQUARE: [f32; 2] = [11.0, 13.0];
const GREATEST_SQUARE: f32 = 32.0;
const CAPTION: f32 = 30.0;

#[derive(Default)]
pub(super) struct Map {
    view: MapView,
}

impl Map {
    pub(super) fn draw(&mut self, ui: &Ui, pane: Rect, shows_all: bool, scene: &Scene<'_>) {
        let (painter, has_captions) = (ui.painter(), pane.height() > 240.0);
        let room = pane.shrink2(vec2(0.0, if has_captions { CAPTION } else { 0.0 }));
        let most = LEAST_SQUARE
            .map(|least| ((room.width() / least) as usize, (room.height() / least) as usize));
        let write = |y, text: &str, style| {
            has_captions.then(|| {
                line(
                    painter,
                    (pos2(pane.center().x, y), Align2::CENTER_CENTER),
                    pane.width(),
                    text,
                    style,
                )
            });
        };
        let Some(sketch) = self.view.pane(scene.session, shows_all, most) else { return };
        let grid = draw_squares(painter, room, &sketch);
        write(grid.top() - CAPTION / 2.0, &sketch.title, (theme::bold(15.0), TEXT));
        write(grid.bottom() + CAPTION / 2.0, &sketch.caption, (theme::body(), FAINT));
    }
}

/// Returns where they are.
fn draw_squares(painter: &Painter, room: Rect, sketch: &Sketch) -> Rect {
    let (columns, rows) = (sketch.rows.first().map_or(0, Vec::len), sketch.rows.len());
    let count = vec2(columns as f32, rows as f32 + if sketch.hexagons { 0.5 } else { 0.0 });
    let density = painter.pixels_per_point();
    let size =
        ((room.size() / count).min_elem().clamp(1.0, GREATEST_SQUARE) * density).floor() / density;
    let corner = ((room.center() - count * size / 2.0) * density).round() / density;
    let grid = Rect::from_min_size(corner, count * size);
    painter.rect_filled(grid, 0, UNKNOWN);
    let place = |Square { x, y }| {
        let drop = if sketch.hexagons && x % 2 == 1 { 0.5 } else { 0.0 };
        Rect::from_min_size(corner + vec2(x as f32, y as f32 + drop) * size, Vec2::splat(size))
    };
    let patches = || {
        let rows = sketch.rows.iter().enumerate();
        rows.flat_map(|(y, row)| {
            row.iter().enumerate().filter_map(move |(x, it)| Some((Square { x, y }, it.as_ref()?)))
        })
    };
    // One mesh for all the boxes, since the map is drawn with each frame of the game.
    let mut boxes = eframe::egui::Mesh::default();
    for (square, patch) in patches() {
        boxes_of(patch, place(square), |rect, colour| boxes.add_colored_rect(rect, colour));
    }
    painter.add(boxes);
    for (square, &Patch { ground, thing, .. }) in patches() {
        let terrain = ground.map(|(sign, _)| sign).filter(|&sign| !PLAIN_SIGNS.contains(sign));
        if let Some((sign, colour)) = thing.map(|it| (it, ACCENT)).or(terrain.map(|it| (it, INK))) {
            painter.text(
                place(square).center(),
                Align2::CENTER_CENTER,
                sign,
                theme::bold((size * 0.75).round()),
                colour,
            );
        }
    }
    if let Some(Party { square, facing }) = sketch.party {
        let turn = TAU / if sketch.hexagons { 6.0 } else { 4.0 };
        painter.add(party(facing.map(|turns| turns as f32 * turn), place(square)));
    }
    grid
}

fn boxes_of(
    &Patch { ground, thing, walls }: &Patch,
    square: Rect,
    mut fill: impl FnMut(Rect, Color32),
) {
    match (ground, thing) {
        (Some(_), Some(_)) => fill(square, INK),
        (Some((_, shade)), None) => fill(square, colour(shade)),
        (None, _) => fill(Rect::from_min_max(square.min, square.max - Vec2::splat(1.0)), FLOOR),
    }
    let thickness = (square.width() / 16.0).floor().max(1.0);
    for (side, wall) in Side::ALL.into_iter().zip(walls).filter(|&(_, wall)| wall != Wall::Open) {
        let edge = |depth: f32, inset: f32| match side {
            Side::North => square.with_max_y(square.top() + depth).shrink2(vec2(inset, 0.0)),
            Side::South => square.with_min_y(square.bottom() - depth).shrink2(vec2(inset, 0.0)),
            Side::West => square.with_max_x(square.left() + depth).shrink2(vec2(0.0, inset)),
            Side::East => square.with_min_x(square.right() - depth).shrink2(vec2(0.0, inset)),
        };
        fill(edge(thickness, 0.0), TEXT);
        if let Some(&(_, colour)) =
            [(Wall::Door, ACCENT), (Wall::Secret, SECRET)].iter().find(|it| it.0 == wall)
        {
            fill(edge(2.0 * thickness + 1.0, (square.width() / 4.0).round()), colour);
        }
    }
}

/// An arrowhead at this angle from north, or a diamond where the party faces no way.
fn party(facing: Option<f32>, square: Rect) -> Shape {
    let corners: &[[f32; 2]] = match facing {
        Some(_) => &[[0.0, -0.9], [0.75, 0.7], [-0.75, 0.7]],
        None => &[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]],
    };
    let turn = Rot2::from_angle(facing.unwrap_or(0.0));
    let points =
        corners.iter().map(|&it| square.center() + turn * Vec2::from(it) * square.width() / 2.0);
    Shape::convex_polygon(points.collect(), PARTY, Stroke::new(0.5, UNKNOWN))
}
