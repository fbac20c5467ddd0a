//! The card of keys and spells.

use eframe::egui::text::LayoutJob;
use eframe::egui::{CollapsingHeader, ScrollArea, TextFormat, Ui};
use winesap_session::companion::{CardSection, Companion};

use crate::theme::{self, ACCENT, FAINT, TEXT};
use crate::view::widgets::remark;

#[derive(Default)]
pub(super) struct CardTab {
    /// Each with its title, and the atlas that they were made from.
    sections: Option<(u64, Vec<(String, LayoutJob)>)>,
}

impl CardTab {
    pub(super) fn show(&mut self, ui: &mut Ui, companion: &Companion) {
        self.sections.take_if(|it| it.0 != companion.atlas_changes());
        let (_, sections) = self.sections.get_or_insert_with(|| {
            let sections = companion.card().into_iter().map(|it| (it.title.clone(), laid_out(&it)));
            (companion.atlas_changes(), sections.collect())
        });
        if sections.is_empty() {
            remark(ui, "Winesap has no card for this game.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (at, (title, rows)) in sections.iter().enumerate() {
                let title = ui.painter().layout(
                    title.clone(),
                    theme::bold(14.0),
                    TEXT,
                    ui.available_width() - 40.0,
                );
                let header = CollapsingHeader::new(title);
                header
                    .id_salt(at)
                    .default_open(at == 0)
                    .show_unindented(ui, |ui| ui.label(rows.clone()));
            }
        });
    }
}

/// A panel is too narrow for columns, so a row is a line that names them.
fn laid_out(section: &CardSection) -> LayoutJob {
    let mut job = LayoutJob::default();
    for row in &section.rows {
        let start = if job.is_empty() { "" } else { "\n" };
        let format = |font, colour| TextFormat {
            line_height: Some(19.0),
            ..TextFormat::simple(font, colour)
        };
        for (at, cell) in row.iter().enumerate().filter(|(at, cell)| *at == 0 || !cell.is_empty()) {
            if at == 0 {
                job.append(&format!("{start}{cell}"), 0.0, format(theme::bold(13.0), ACCENT));
                continue;
            }
            let heading = section
                .columns
                .get(at)
                .filter(|_| cell.len() <= 5 && cell.starts_with(|c: char| !c.is_uppercase()));
            job.append(
                &heading.map_or("  ".to_owned(), |it| format!("  {it}\u{A0}")),
                0.0,
                format(theme::small(), FAINT),
            );
            job.append(cell, 0.0, format(theme::small(), TEXT));
        }
    }
    job
}
