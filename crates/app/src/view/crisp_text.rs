//! Drawing a game's own letters again, in the interface's type.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, Painter, Rect, Vec2, vec2};
use winesap_machine::video::{HEIGHT, WIDTH};
use winesap_session::screen_text::{Letter, Page};

use super::screen::colour;
use crate::theme;

/// `dots` are the picture's, as the display shows them.
pub(super) fn paint(painter: &Painter, picture: Rect, page: &Page, dots: &[u32]) {
    let scale = picture.size() / vec2(WIDTH as f32, HEIGHT as f32);
    let place_of = |letter: &Letter| {
        let corner = vec2(letter.left.into(), letter.top.into()) * scale;
        Rect::from_min_size(
            picture.min + corner,
            vec2(letter.width.into(), letter.height.into()) * scale,
        )
    };
    for run in
        page.lines.iter().flat_map(|it| it.letters.chunk_by(|a, b| a.is_inverse == b.is_inverse))
    {
        let (whole, light) =
            (place_of(&run[0]).union(place_of(&run[run.len() - 1])), light_of(run, dots));
        let (paper, ink) =
            if run[0].is_inverse { (light, Color32::BLACK) } else { (Color32::BLACK, light) };
        // The high bit shifts a letter by half a dot, and the picture is blended at its edges.
        painter.rect_filled(whole.expand2(vec2(scale.x, 0.0)).intersect(picture), 0, paper);
        let font = theme::bold(
            whole.height().min(1.25 * whole.width() / run.len() as f32).floor().max(4.0),
        );
        for word in run.split(|it| it.sign == ' ').filter(|it| !it.is_empty()) {
            let place = place_of(&word[0]).union(place_of(&word[word.len() - 1]));
            let mut job = LayoutJob::simple_singleline(
                word.iter().map(|it| it.sign).collect(),
                font.clone(),
                ink,
            );
            let spare = place.width() - painter.layout_job(job.clone()).size().x;
            job.sections.iter_mut().for_each(|it| {
                it.format.extra_letter_spacing = spare.min(spare * 0.7) / word.len() as f32
            });
            let galley = painter.layout_job(job);
            painter.galley(
                place.center() - galley.size() / 2.0 - Vec2::Y * scale.y / 3.0,
                galley,
                ink,
            );
        }
    }
}

/// The colour of the lit dots. White letters have coloured fringes, so a little white is enough.
fn light_of(run: &[Letter], dots: &[u32]) -> Color32 {
    let lines = run.iter().flat_map(|it| {
        (it.top..it.top + it.height)
            .step_by(2)
            .map(|y| (usize::from(y) * WIDTH + usize::from(it.left), usize::from(it.width)))
    });
    let dots = lines.filter_map(|(start, width)| dots.get(start..start + width)).flatten();
    dots.map(|&it| colour(it))
        .max_by_key(|it| u32::from(it.r()) + u32::from(it.g()) + u32::from(it.b()))
        .unwrap_or(Color32::WHITE)
}
