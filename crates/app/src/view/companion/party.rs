//! The party: a sheet for each member, and a summary to stand below the map.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, Frame, Painter, Rect, ScrollArea, Sense, TextFormat, Ui, vec2,
};
use winesap_session::companion::{Companion, Fact, Member, PartyStatus, Points};

use crate::theme::{self, ACCENT, CARD, DANGER, FAINT, RADIUS, SURROUND, TEXT};
use crate::view::widgets::{line, remark};

const HEALTH: Color32 = Color32::from_rgb(0x3F, 0x6E, 0x48);
const MAGIC: Color32 = Color32::from_rgb(0x3C, 0x58, 0x8C);
const ROW: f32 = 19.0;

pub(super) fn show(ui: &mut Ui, companion: &Companion) {
    let Some(party) = companion.party() else {
        let waiting = || "The party is shown here once it has set out.".to_owned();
        return remark(ui, companion.why_not_followed().unwrap_or_else(waiting));
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (short, long): (Vec<_>, Vec<_>) = party.shared.iter().cloned().partition(is_short);
        show_facts(ui, &short);
        for member in &party.members {
            let frame = Frame::NONE.fill(CARD).corner_radius(RADIUS).inner_margin(8);
            frame.show(ui, |ui| sheet(ui, member));
        }
        show_facts(ui, &long);
    });
}

fn sheet(ui: &mut Ui, member: &Member) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * ROW), Sense::empty());
    let (painter, (top, bottom)) = (ui.painter(), room.split_top_bottom_at_fraction(0.5));
    let name = line(
        painter,
        (top.left_center(), Align2::LEFT_CENTER),
        top.width() * 0.55,
        &member.name,
        (theme::bold(14.0), TEXT),
    );
    let rest = top.width() - name.width() - 8.0;
    line(
        painter,
        (top.right_center(), Align2::RIGHT_CENTER),
        rest,
        &member.description(),
        (theme::small(), FAINT),
    );
    bars(painter, bottom.shrink2(vec2(0.0, 1.0)), member);
    if !member.condition.is_empty() {
        ui.colored_label(ACCENT, member.condition.join(", "));
    }
    show_facts(ui, &member.details());
}

fn is_short(fact: &Fact) -> bool {
    fact.label.len() + fact.value.len() < 22
}

/// Short ones share a line.
fn show_facts(ui: &mut Ui, facts: &[Fact]) {
    let mut job = LayoutJob::default();
    for (at, fact) in facts.iter().enumerate() {
        let start = match at.checked_sub(1) {
            None => "",
            Some(before) if is_short(&facts[before]) && is_short(fact) => "\u{A0}\u{A0}\u{A0} ",
            Some(_) => "\n",
        };
        let (label, value) = (fact.label.replace(' ', "\u{A0}"), &fact.value);
        job.append(
            &format!("{start}{label}\u{A0}"),
            0.0,
            TextFormat::simple(theme::small(), FAINT),
        );
        job.append(value, 2.0, TextFormat::simple(theme::small(), TEXT));
    }
    if !job.is_empty() {
        ui.label(job);
    }
}

pub(super) fn summary_height(party: &PartyStatus) -> f32 {
    party.members.len().min(8) as f32 * ROW + 6.0
}

pub(super) fn show_summary(ui: &mut Ui, party: &PartyStatus) {
    let mut row = ui.max_rect().with_max_y(ui.max_rect().top() + ROW).translate(vec2(0.0, 6.0));
    for member in &party.members {
        let (left, right) = row.split_left_right_at_fraction(0.48);
        let (text, colour) = match member.condition.first() {
            Some(condition) => (format!("{}, {condition}", member.name), ACCENT),
            None => (member.name.clone(), TEXT),
        };
        line(
            ui.painter(),
            (left.left_center(), Align2::LEFT_CENTER),
            left.width() - 4.0,
            &text,
            (theme::small(), colour),
        );
        bars(ui.painter(), right.shrink2(vec2(0.0, 2.0)), member);
        row = row.translate(vec2(0.0, ROW));
    }
}

fn bars(painter: &Painter, room: Rect, member: &Member) {
    let (left, right) = room.split_left_right_at_fraction(0.5);
    let is_low = |it: Points| it.most.is_some_and(|most| it.left.saturating_mul(4) <= most);
    let health = member.health.map(|it| {
        (left.with_max_x(left.right() - 4.0), it, if is_low(it) { DANGER } else { HEALTH })
    });
    let magic =
        member.magic.filter(|it| it.left > 0 || it.most > Some(0)).map(|it| (right, it, MAGIC));
    for (place, points, colour) in health.into_iter().chain(magic) {
        let share = points.left as f32 / points.most.unwrap_or(points.left).max(1) as f32;
        painter.rect_filled(place, 3, SURROUND);
        painter.rect_filled(place.split_left_right_at_fraction(share.clamp(0.0, 1.0)).0, 3, colour);
        line(
            painter,
            (place.center(), Align2::CENTER_CENTER),
            place.width(),
            &points.to_string(),
            (theme::small(), TEXT),
        );
    }
}
