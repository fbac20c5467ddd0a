//! What a live map's squares mean: its legend, and the words for the square under the pointer.

use eframe::egui::{Align2, Label, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use winesap_research::map::{Grid, Kind, Knowledge, Square};
use winesap_session::companion::{Companion, Spot};

use super::note;
use super::squares::Drawing;
use crate::theme::{self, TEXT};
use crate::view::widgets::{line, remark};

pub(super) fn show(ui: &mut Ui, drawing: Option<&Drawing>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let legend = drawing.iter().flat_map(|it| &it.legend);
        let width = (ui.available_width() / 2.0).floor();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::ZERO;
            for (name, sample) in legend {
                let (room, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::empty());
                sample.paint(
                    ui.painter(),
                    Rect::from_min_size(room.min + vec2(0.0, 2.0), Vec2::splat(16.0)),
                );
                let at = (room.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER);
                line(ui.painter(), at, width - 26.0, name, (theme::small(), TEXT));
            }
        });
        remark(ui, "Drag to move the map. Click a square to mark it or write a note.");
    });
}

/// What the party has found on a square, what it was told there, and the player's note.
pub(super) fn describe(
    ui: &mut Ui,
    companion: &Companion,
    (key, grid): (&str, &Grid),
    square: Square,
    shows_all: bool,
) {
    ui.set_max_width(280.0);
    let (known, spot) = (companion.knowledge(key, shows_all), Spot::new(key, square));
    let things = grid.found_things(&known).into_iter().filter(|it| it.square == square);
    let things = things.map(|thing| {
        match thing.label.as_ref().filter(|_| known(square) == Knowledge::Visited) {
            Some(label) if thing.kind == Kind::CAPTION => label.clone(),
            Some(label) if shows_all || thing.kind.is_in_plain_sight() => {
                format!("{}: {label}", thing.kind.name)
            }
            _ => thing.kind.name.to_string(),
        }
    });
    let ground = grid.found_ground(square, known(square)).map(str::to_owned);
    let parts: Vec<_> = [grid.name_of(square)].into_iter().chain(ground).chain(things).collect();
    ui.label(RichText::new(parts.join(", ")).font(theme::bold(13.0)));
    if let Some(note) = companion.notes.get(&spot).filter(|it| !it.text.is_empty()) {
        ui.add(Label::new(RichText::new(&note.text).color(note::COLOUR)).wrap());
    }
    let said =
        companion.journal.entries().filter(|it| !it.is_combat && it.spot.as_ref() == Some(&spot));
    said.rev().take(3).for_each(|entry| remark(ui, entry.on_one_line()));
}
