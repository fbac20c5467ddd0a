//! The Apple's picture, sharp at any size.
//!
//! The graphics card blends neighbouring texels, which would blur. So each dot is repeated across
//! the texture, and each scan line is a strip that looks only at the middle of its own row. The
//! blending is then left with the one pixel at each edge.

use std::sync::Arc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, CursorIcon, Mesh, PointerButton, Pos2, Rect, Sense, TextureHandle,
    TextureId, TextureOptions, Ui, pos2, vec2,
};
use winesap_host::play::{Command, Joystick, Pointer};
use winesap_machine::video::{Display, Frame, HEIGHT, Monitor, WIDTH};
use winesap_session::screen_text::Page;

use super::crisp_text;
use crate::scene::Scene;

const MARGIN: f32 = 8.0;
/// Every graphics card takes a texture of this many times the picture's width.
const MOST_REPEATS: usize = 3;
const BETWEEN_SCAN_LINES: Color32 = Color32::from_gray(110);
/// The picture of a game that has not been resumed yet.
const WAITING: Color32 = Color32::from_gray(130);

#[derive(Default)]
pub(super) struct Screen {
    canvas: Option<Canvas>,
    strips: Option<(Look, Arc<Mesh>)>,
}

struct Canvas {
    display: Display,
    repeats: usize,
    monitor: Monitor,
    frame: Option<Frame>,
    dots: Vec<u32>,
    texture: TextureHandle,
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    texture: TextureId,
    rect: Rect,
    pixel: f32,
    has_scan_lines: bool,
    tint: Color32,
}

impl Screen {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (frame, drawn): (&Frame, Option<&Page>),
        scene: &mut Scene<'_>,
    ) {
        let (pixel, has_scan_lines) =
            (1.0 / ui.pixels_per_point(), scene.player.settings().has_scan_lines());
        let is_bare = scene.surroundings.is_full_screen || ui.max_rect().size().min_elem() < 400.0;
        let rect =
            fitted(ui.max_rect().shrink(if is_bare { 0.0 } else { MARGIN }), pixel, has_scan_lines);
        let repeats = ((rect.width() / pixel) as usize).div_ceil(WIDTH).clamp(1, MOST_REPEATS);
        let display = scene.session.display;
        self.canvas.take_if(|it| (it.display, it.repeats) != (display, repeats));
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(ui, display, repeats));
        canvas.paint(frame);

        let tint = if scene.player.offered().is_some() { WAITING } else { Color32::WHITE };
        let look = Look { texture: canvas.texture.id(), rect, pixel, has_scan_lines, tint };
        self.strips.take_if(|(old, _)| *old != look);
        let (_, strips) = self.strips.get_or_insert_with(|| (look, Arc::new(look.strips())));
        ui.painter().add(Arc::clone(strips));
        drawn.into_iter().for_each(|it| crisp_text::paint(ui.painter(), rect, it, &canvas.dots));
        follow_pointer(ui, rect, scene);
    }
}

/// The largest picture of a monitor's shape, on whole pixels. Its lines are all of one height if
/// that loses little, or if the gaps between them show.
fn fitted(room: Rect, pixel: f32, has_scan_lines: bool) -> Rect {
    let most = (room.height().min(room.width() * 0.75) / pixel).max(1.0).floor();
    let even = (most / HEIGHT as f32).floor() * HEIGHT as f32;
    let height = if even >= most * if has_scan_lines { 0.75 } else { 0.94 } { even } else { most };
    let size = vec2((height * 4.0 / 3.0).round(), height);
    let corner = (room.center().to_vec2() / pixel - size / 2.0).round();
    Rect::from_min_size((corner * pixel).to_pos2(), size * pixel)
}

impl Canvas {
    fn new(ui: &Ui, display: Display, repeats: usize) -> Self {
        let black = ColorImage::filled([WIDTH * repeats, HEIGHT], Color32::BLACK);
        let texture = ui.ctx().load_texture("screen", black, TextureOptions::LINEAR);
        let (monitor, dots) = (Monitor::new(display), vec![0; WIDTH * HEIGHT]);
        Self { display, repeats, monitor, frame: None, dots, texture }
    }

    /// Only the lines that have changed go to the graphics card.
    fn paint(&mut self, frame: &Frame) {
        let lines = self.monitor.paint(frame, self.frame.as_ref(), &mut self.dots);
        self.frame = Some(frame.clone());
        for band in lines.chunk_by(|line, next| next - line < 8) {
            let (top, bottom) = (band[0], band[band.len() - 1] + 1);
            let dots = &self.dots[top * WIDTH..bottom * WIDTH];
            let texels = match self.repeats {
                1 => repeated::<1>(dots),
                2 => repeated::<2>(dots),
                _ => repeated::<MOST_REPEATS>(dots),
            };
            let image = ColorImage::new([WIDTH * self.repeats, bottom - top], texels);
            self.texture.set_partial([0, top], image, TextureOptions::LINEAR);
        }
    }
}

fn repeated<const TIMES: usize>(dots: &[u32]) -> Vec<Color32> {
    Vec::from_iter(dots.iter().map(|&dot| [colour(dot); TIMES])).into_flattened()
}

/// From `0xRRGGBB`.
#[inline(always)]
pub(super) fn colour(dot: u32) -> Color32 {
    Color32::from_rgb((dot >> 16) as u8, (dot >> 8) as u8, dot as u8)
}

impl Look {
    fn strips(self) -> Mesh {
        let Self { rect, pixel, tint, .. } = self;
        let (mut mesh, pitch) = (Mesh::with_texture(self.texture), rect.height() / HEIGHT as f32);
        // From the middle of a line's first pixel to that of its last.
        let inset = pixel.min(pitch) / 2.0;
        let (lit_until, last) = match self.has_scan_lines && pitch >= 1.9 * pixel {
            true => ((pitch * 0.5).min(pitch - 3.0 * inset).max(inset), tint * BETWEEN_SCAN_LINES),
            false => (pitch - inset, tint),
        };
        let mut edge = |line: usize, depth: f32, color| {
            let (y, row) =
                (rect.top() + line as f32 * pitch + depth, (line as f32 + 0.5) / HEIGHT as f32);
            let end = |x, across| Vertex { pos: pos2(x, y), uv: pos2(across, row), color };
            let next = mesh.vertices.len() as u32;
            mesh.vertices.extend([end(rect.left(), 0.0), end(rect.right(), 1.0)]);
            if next > 0 {
                mesh.indices.extend([next - 2, next - 1, next, next - 1, next, next + 1]);
            }
        };
        for line in 0..HEIGHT {
            edge(line, if line == 0 { 0.0 } else { inset }, tint);
            if last != tint {
                edge(line, lit_until, tint);
            }
            edge(line, if line == HEIGHT - 1 { pitch } else { pitch - inset }, last);
        }
        mesh
    }
}

fn follow_pointer(ui: &mut Ui, picture: Rect, scene: &mut Scene<'_>) {
    let response =
        ui.interact(ui.max_rect(), ui.scope_id().with("picture"), Sense::CLICK | Sense::DRAG);
    let is_ours =
        response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked();
    let pointer = |is_down: &dyn Fn(PointerButton) -> bool| {
        let fractions = |at: Pos2| ((at - picture.min) / picture.size()).into();
        let buttons =
            [PointerButton::Primary, PointerButton::Secondary].map(|it| is_ours && is_down(it));
        ui.ctx().pointer_interact_pos().map(|at| (Pointer::at(fractions(at), buttons), buttons))
    };
    let click = pointer(&|button| ui.input(|it| it.pointer.button_pressed(button)));
    scene.input.click = click.filter(|it| it.1 != [false; 2]).map(|it| it.0).or(scene.input.click);
    let now = pointer(&|button| ui.input(|it| it.pointer.button_down(button)));
    scene.input.pointer = now.map(|it| it.0).or(scene.input.pointer);

    if response.clicked() && scene.player.offered().is_some() {
        scene.wish(Command::Resume(true));
    }
    let steers = scene.player.settings().joystick() == Joystick::Mouse;
    // A program that uses the mouse draws a pointer of its own, which an arrow would hide.
    let has_own =
        scene.session.machine.mouse().is_some_and(|it| it.is_on()) && !scene.overview.is_held;
    if response.hover_pos().is_some_and(|at| picture.contains(at)) && (steers || has_own) {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_lies_on_whole_pixels_and_keeps_its_shape_at_any_size_and_density() {
        for (density, width, height) in
            [(1.0, 800.0, 590.0), (1.5, 777.7, 333.3), (3.0, 390.0, 900.0), (2.0, 0.0, -5.0)]
        {
            let room = Rect::from_min_size(pos2(3.3, 31.7), vec2(width, height));
            let rect = fitted(room, 1.0 / density, false) * density;
            let edges = [rect.left(), rect.right(), rect.top(), rect.bottom()];
            assert!(edges.iter().all(|it| (it - it.round()).abs() < 0.01), "{rect:?}");
            assert!((rect.width() * 3.0 - rect.height() * 4.0).abs() < 2.0, "{rect:?}");
            assert!(height < 0.0 || (room * density).expand(1.0).contains_rect(rect));
        }
    }
}
