//! The menu bar as a title bar. Wayland gives a window no frame, and the one that `winit` draws can
//! crash Weston.

use eframe::egui::{
    Align, Area, Button, CursorIcon, Id, Layout, Order, Rect, ResizeDirection, Sense, Stroke, Ui,
    Vec2, ViewportCommand, vec2,
};

use crate::scene::{Request, Scene};
use crate::theme::FAINT;

const GRIP: f32 = 14.0;

/// Fills the rest of the bar, and returns the part by which the window is moved.
pub(super) fn show(ui: &mut Ui, scene: &mut Scene<'_>) -> Rect {
    let context = ui.ctx().clone();
    let maximise = ViewportCommand::Maximized(ui.input(|it| it.viewport().maximized != Some(true)));
    let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let mut clicked = |sign, hint| ui.add(Button::new(sign)).on_hover_text(hint).clicked();
        if clicked("×", "Quit") {
            scene.wish(Request::Quit);
        }
        if clicked("□", "Maximise") {
            context.send_viewport_cmd(maximise.clone());
        }
        if clicked("−", "Minimise") {
            context.send_viewport_cmd(ViewportCommand::Minimized(true));
        }
        ui.available_rect_before_wrap()
    });
    let handle =
        ui.interact(buttons.inner, ui.scope_id().with("title"), Sense::CLICK | Sense::DRAG);
    if handle.double_clicked() {
        context.send_viewport_cmd(maximise);
    } else if handle.drag_started() {
        context.send_viewport_cmd(ViewportCommand::StartDrag);
    }

    let corner = context.content_rect().max;
    let grip = Area::new(Id::unique("grip"))
        .order(Order::Foreground)
        .fixed_pos(corner - Vec2::splat(GRIP));
    grip.show(&context, |ui| {
        let (_, grip) = ui.allocate_exact_size(Vec2::splat(GRIP), Sense::DRAG);
        for length in [6.0, 11.0] {
            ui.painter().line_segment(
                [corner - vec2(length, 2.0), corner - vec2(2.0, length)],
                Stroke::new(1.0, FAINT),
            );
        }
        if grip.on_hover_cursor(CursorIcon::ResizeSouthEast).drag_started() {
            context.send_viewport_cmd(ViewportCommand::BeginResize(ResizeDirection::SouthEast));
        }
    });
    buttons.inner
}
