//! The live map: which level is on view and how large, its legend, and what is on a square.

use eframe::egui::{
    Align, Align2, Button, Color32, ComboBox, Layout, Panel, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use winesap_research::map::{Grid, Map};
use winesap_session::companion::{Companion, Entry, Position, Spot};

use super::squares::{self, Drawing, Projection, Tiles, UNKNOWN};
use super::{legend, note};
use crate::theme::{self, ACCENT, FAINT, TEXT};
use crate::view::padded;
use crate::view::widgets::line;

/// The sizes of a square: the least and the greatest, and those between which a map starts.
const SIZES: [f32; 2] = [1.0, 64.0];
const FIRST_SIZES: [f32; 2] = [13.0, 32.0];
/// At this size the games' own tiles are sharp.
const TILE_SIZE: f32 = 14.0;
const ZOOM_STEP: f32 = 1.5;
const CAPTION: f32 = 22.0;

/// What a drawing was made for: the map, its count of changes, whether all is revealed, and the view.
type Occasion = (String, u64, bool, Projection);

#[derive(Default)]
pub(super) struct MapTab {
    /// The party as it was last seen. When it moves, the view goes back to it.
    position: Option<Position>,
    /// Another map than the party's.
    chosen: Option<String>,
    /// The middle of the view in columns and rows, if it has been moved off the party.
    middle: Option<Vec2>,
    /// Of a square, with the map that it was chosen for.
    size: Option<(String, f32)>,
    shows_legend: bool,
    editor: note::Editor,
    tiles: Option<((String, u64), Option<Tiles>)>,
    drawing: Option<(Occasion, Option<Drawing>)>,
}

impl MapTab {
    pub(super) fn is_editing(&self) -> bool {
        self.editor.is_open() || self.shows_legend
    }

    pub(super) fn go_to(&mut self, spot: Spot) {
        (self.chosen, self.middle) = (Some(spot.map.clone()), None);
        self.editor.open(spot);
    }

    pub(super) fn offer_to_pin(&mut self, entry: Entry) {
        (self.chosen, self.middle) = (entry.spot.as_ref().map(|it| it.map.clone()), None);
        self.editor.offer_to_pin(entry);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, companion: &mut Companion, shows_all: bool) {
        self.follow(companion);
        if self.editor.is_open() {
            let panel =
                Panel::bottom("note").resizable(false).exact_size(note::HEIGHT).frame(padded(0, 6));
            panel.show(ui, |ui| self.editor.show(ui, companion));
        } else if self.shows_legend {
            let height = (ui.available_height() * 0.35).round();
            Panel::bottom("legend")
                .resizable(false)
                .exact_size(height)
                .frame(padded(0, 6))
                .show(ui, |ui| {
                    legend::show(ui, self.drawing.as_ref().and_then(|it| it.1.as_ref()))
                });
        }
        let Some((key, map)) = self.map_on_view(companion, shows_all) else { return };
        let Some(grid) = map.grid() else { return };
        let zoom = self.toolbar(ui, companion, (&key, map), shows_all);

        let (pane, response) = ui.allocate_exact_size(
            (ui.available_size() - vec2(0.0, CAPTION)).max(Vec2::ONE),
            Sense::CLICK | Sense::DRAG,
        );
        self.steer(ui, &response, (&key, grid), zoom);
        let projection = self.paint(ui, pane, companion, (&key, map), shows_all);
        let caption =
            self.drawing.as_ref().and_then(|it| it.1.as_ref()).map_or("", |it| &it.caption);
        let bottom =
            pane.bottom().min(projection.origin.y + (grid.height as f32 + 0.5) * projection.size);
        let at = (pos2(pane.center().x, bottom + CAPTION / 2.0 + 2.0), Align2::CENTER_CENTER);
        line(ui.painter(), at, pane.width(), caption, (theme::body(), FAINT));

        let pointed = response.interact_pointer_pos().or(response.hover_pos());
        let Some(square) = pointed.and_then(|at| projection.square_at(grid, at)) else { return };
        if response.clicked() {
            self.editor.choose(Spot::new(&key, square), &mut companion.notes);
        } else if !response.dragged() {
            response.on_hover_ui_at_pointer(|ui| {
                legend::describe(ui, companion, (&key, grid), square, shows_all)
            });
        }
    }

    pub(super) fn show_small(
        &mut self,
        ui: &Ui,
        pane: Rect,
        companion: &Companion,
        shows_all: bool,
    ) {
        self.follow(companion);
        if let Some((key, map)) =
            self.map_on_view(companion, shows_all).filter(|_| pane.is_positive())
        {
            self.paint(ui, pane, companion, (&key, map), shows_all);
        }
    }

    fn follow(&mut self, companion: &Companion) {
        if self.position.as_ref() != companion.position() {
            (self.position, self.chosen, self.middle) = (companion.position().cloned(), None, None);
            self.editor.close();
        }
    }

    fn map_on_view<'a>(
        &self,
        companion: &'a Companion,
        shows_all: bool,
    ) -> Option<(String, &'a Map)> {
        let wanted = [self.chosen.as_ref(), self.position.as_ref().map(|it| &it.id)];
        let find = |wanted: &String| companion.maps(true).find(|(key, _)| key == wanted);
        wanted.into_iter().flatten().find_map(find).or_else(|| companion.maps(shows_all).next())
    }

    /// Returns by how much to zoom.
    fn toolbar(
        &mut self,
        ui: &mut Ui,
        companion: &Companion,
        (key, map): (&str, &Map),
        shows_all: bool,
    ) -> f32 {
        let mut zoom = 1.0;
        let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 4.0);
            let mut button = |text, hint, is_on| {
                let button = Button::new(text).selected(is_on).min_size(Vec2::splat(26.0));
                ui.add(button).on_hover_text(hint).clicked()
            };
            self.shows_legend ^= button("?", "The legend", self.shows_legend);
            zoom *= if button("+", "Zoom in", false) { ZOOM_STEP } else { 1.0 };
            zoom /= if button("−", "Zoom out", false) { ZOOM_STEP } else { 1.0 };
            let is_away = self.chosen.is_some() || self.middle.is_some();
            if is_away && button("◆", "Back to the party", false) {
                (self.chosen, self.middle) = (None, None);
                self.editor.close();
            }
            let list = ComboBox::from_id_salt("map").width(ui.available_width()).truncate();
            list.selected_text(RichText::new(map.heading()).font(theme::bold(14.0))).show_ui(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for (other, map) in companion.maps(shows_all) {
                        if ui.selectable_label(other == key, map.heading()).clicked() {
                            (self.chosen, self.middle) = (Some(other), None);
                            self.editor.close();
                        }
                    }
                },
            );
        });
        zoom
    }

    /// Dragging moves the map, and the wheel or two fingers zoom at the pointer.
    fn steer(&mut self, ui: &Ui, response: &Response, (key, grid): (&str, &Grid), mut zoom: f32) {
        let Projection { pane, origin, size } = self.projection(ui, response.rect, (key, grid));
        let mut fixed = pane.center();
        if let Some(at) = response.hover_pos() {
            (fixed, zoom) = (
                at,
                zoom * ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 200.0).exp()),
            );
        }
        let before = self.size.as_ref().filter(|it| it.0 == key).map_or(size, |it| it.1);
        let wanted = (before * zoom).clamp(SIZES[0], SIZES[1]);
        if zoom != 1.0 {
            self.size = Some((key.to_owned(), wanted));
        }
        if response.drag_delta() != Vec2::ZERO || zoom != 1.0 && response.hovered() {
            let new_size = self.projection(ui, pane, (key, grid)).size;
            self.middle = Some(
                (fixed - origin) / size
                    + (pane.center() - fixed - response.drag_delta()) / new_size,
            );
        }
    }

    fn projection(&self, ui: &Ui, pane: Rect, (key, grid): (&str, &Grid)) -> Projection {
        let count =
            vec2(grid.width as f32, grid.height as f32 + if grid.hexagons { 0.5 } else { 0.0 });
        let fitting = (pane.size() / count).min_elem();
        let first = match grid.art.is_empty() {
            true => fitting.clamp(FIRST_SIZES[0], FIRST_SIZES[1]),
            false => fitting.clamp(TILE_SIZE, FIRST_SIZES[1]),
        };
        let size = self
            .size
            .as_ref()
            .filter(|it| it.0 == key)
            .map_or(first, |it| it.1.max(fitting.min(first)));
        let density = ui.pixels_per_point();
        let size = (size * density).floor().max(1.0) / density;

        let party = self.position.as_ref().map(Position::spot);
        let focus = [self.editor.spot(), party.as_ref()].into_iter().flatten();
        let focus = focus
            .filter(|it| it.map == key && grid.contains(it.square()))
            .map(|it| vec2(it.x as f32 + 0.5, grid.flipped(it.y) as f32 + 0.5));
        let middle = self.middle.or({ focus }.next()).unwrap_or(count / 2.0);
        // The view stays on the map, and has all of one that fits.
        let half = (pane.size() / size / 2.0).min(count / 2.0);
        let origin = pane.center() - middle.max(half).min(count - half) * size;
        Projection { pane, origin: (origin * density).round() / density, size }
    }

    fn paint(
        &mut self,
        ui: &Ui,
        pane: Rect,
        companion: &Companion,
        (key, map): (&str, &Map),
        shows_all: bool,
    ) -> Projection {
        let Some(grid) = map.grid() else {
            return Projection { pane, origin: pane.min, size: 1.0 };
        };
        let projection = self.projection(ui, pane, (key, grid));
        let party =
            self.position.as_ref().filter(|it| it.is_there && it.id == key).map(|it| it.party);
        let edition = (key.to_owned(), companion.atlas_changes());
        self.tiles.take_if(|it| it.0 != edition);
        let (_, tiles) = self.tiles.get_or_insert_with(|| (edition, Tiles::of(ui.ctx(), grid)));
        let wanted = (key.to_owned(), companion.map_changes, shows_all, projection);
        self.drawing.take_if(|it| it.0 != wanted);
        let (_, drawing) = self.drawing.get_or_insert_with(|| {
            let known = companion.knowledge(key, shows_all);
            (wanted, Drawing::new(map, &known, party, tiles.as_ref(), projection))
        });

        let painter = &ui.painter_at(pane);
        let whole = vec2(grid.width as f32, grid.height as f32) * projection.size;
        painter.rect_filled(Rect::from_min_size(projection.origin, whole), 0, UNKNOWN);
        drawing.iter().for_each(|it| it.paint(painter));
        let place_of =
            |spot: &Spot| projection.place_of(grid, spot.square()).filter(|_| spot.map == key);
        for (spot, note) in companion.notes.iter() {
            place_of(spot).into_iter().for_each(|place| note::paint_mark(painter, place, note));
        }
        if let Some((party, place)) =
            party.and_then(|it| Some((it, projection.place_of(grid, it.square)?)))
        {
            // Among the game's own colours the mark would be lost.
            if tiles.is_some() {
                painter.circle(
                    place.center(),
                    place.width().max(10.0) * 0.62,
                    Color32::BLACK,
                    (1.0, TEXT),
                );
            }
            painter.add(squares::party(party, grid.hexagons, place));
        }
        if let Some(place) = self.editor.spot().and_then(place_of) {
            painter.rect_stroke(place, 2, Stroke::new(2.0, ACCENT), StrokeKind::Outside);
        }
        projection
    }
}
