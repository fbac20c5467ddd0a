//! Small parts that several pages use.

use chrono::{DateTime, Datelike, Local};
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Button, Color32, FontId, Layout, Painter, Pos2, Rect, Response, RichText, Ui,
    pos2, vec2,
};

use crate::scene::{Scene, Wish};
use crate::theme::{self, ACCENT, FAINT, SURROUND};

/// A side panel's title, and the button that closes it.
pub(super) fn heading(ui: &mut Ui, title: &str, close: impl Into<Wish>, scene: &mut Scene<'_>) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add(Button::new("Close").shortcut_text("Esc")).clicked() {
                scene.wish(close);
            }
        });
    });
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.add(
        eframe::egui::Label::new(RichText::new(title).font(theme::bold(12.0)).color(FAINT))
            .truncate(),
    );
}

pub(super) fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).font(theme::small()).color(FAINT));
}

/// The answer that is most likely wanted.
pub(super) fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).font(theme::bold(14.0)).color(SURROUND)).fill(ACCENT)
}

/// A line of a menu, with its key if it has one.
pub(super) fn item(ui: &mut Ui, text: &str, wish: impl Into<Wish>, scene: &mut Scene<'_>) {
    let wish = wish.into();
    let keys = wish.chord().map(|chord| chord.to_string()).unwrap_or_default();
    if ui.add(Button::new(text).shortcut_text(keys)).clicked() {
        scene.wish(wish);
    }
}

pub(super) fn button(
    ui: &mut Ui,
    text: &str,
    wish: impl Into<Wish>,
    scene: &mut Scene<'_>,
) -> Response {
    let response = ui.button(text);
    if response.clicked() {
        scene.wish(wish);
    }
    response
}

/// One line, which loses its middle if it is wider than `width`: a name's end tells the disk's side.
pub(super) fn line(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    width: f32,
    text: &str,
    (font, colour): (FontId, Color32),
) -> Rect {
    let lay_out = |text: String| {
        let mut job = LayoutJob::simple_singleline(text, font.clone(), colour);
        job.wrap = TextWrapping::no_max_width();
        painter.layout_job(job)
    };
    let letters: Vec<char> = text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect();
    let (mut galley, mut kept) = (lay_out(String::from_iter(&letters)), letters.len());
    while galley.size().x > width && kept > 0 {
        kept = (kept - 1).min((kept as f32 * width / galley.size().x) as usize);
        let (start, end) = (&letters[..kept / 2], &letters[letters.len() - kept.div_ceil(2)..]);
        galley = lay_out(start.iter().chain(&['…']).chain(end).collect());
    }
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}

/// A 5.25-inch disk, with its label, its hub and the slot for the head.
pub(super) fn floppy(painter: &Painter, rect: Rect, jacket: Color32, behind: Color32) {
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    painter.rect_filled(rect, rect.width() / 12.0, jacket);
    painter.rect_filled(Rect::from_min_max(at(0.14, 0.1), at(0.62, 0.26)), 0, behind);
    painter.circle_filled(at(0.5, 0.52), rect.width() * 0.14, behind);
    painter.rect_filled(Rect::from_min_max(at(0.45, 0.73), at(0.55, 0.93)), rect.width(), behind);
}

pub(super) fn square(left: f32, middle: f32, size: f32) -> Rect {
    Rect::from_min_size(pos2(left, middle - size / 2.0), vec2(size, size))
}

/// As a person would say it. `time` is in seconds since 1970.
pub(super) fn when(time: i64) -> String {
    let then: DateTime<Local> = DateTime::from_timestamp(time, 0).unwrap_or_default().into();
    let today = Local::now().date_naive();
    let form = match (today - then.date_naive()).num_days() {
        0 => "Today, %H:%M",
        1 => "Yesterday, %H:%M",
        _ if then.year() == today.year() => "%-d %b, %H:%M",
        _ => "%-d %b %Y",
    };
    then.format(form).to_string()
}
