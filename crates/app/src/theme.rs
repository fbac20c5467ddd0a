//! The app's colours and type. Red is kept for danger.

use std::sync::Arc;

use eframe::egui::{
    self, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin,
    Shadow, Stroke, TextStyle, Theme, vec2,
};

/// Around the Apple's picture.
pub(crate) const SURROUND: Color32 = Color32::from_rgb(0x0A, 0x09, 0x09);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1D, 0x1A, 0x19);
pub(crate) const CARD: Color32 = Color32::from_rgb(0x29, 0x25, 0x23);
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x38, 0x33, 0x2F);
pub(crate) const HOVERED: Color32 = Color32::from_rgb(0x4A, 0x43, 0x3D);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xEE, 0xE7, 0xDD);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0xAB, 0xA2, 0x98);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xE9, 0xBA, 0x5E);
/// Behind what is chosen, and behind a question.
pub(crate) const TINT: Color32 = Color32::from_rgb(0x45, 0x38, 0x20);
pub(crate) const DANGER: Color32 = Color32::from_rgb(0x9B, 0x26, 0x2B);
pub(crate) const RADIUS: CornerRadius = CornerRadius::same(6);

pub(crate) fn small() -> FontId {
    FontId::proportional(12.0)
}

pub(crate) fn body() -> FontId {
    FontId::proportional(14.0)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(Theme::Dark, |style| {
        let sizes = [
            (TextStyle::Small, small()),
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Heading, bold(17.0)),
        ];
        style.text_styles.extend(sizes);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 6.0), vec2(10.0, 4.0));
        (spacing.interact_size.y, spacing.menu_margin) = (26.0, Margin::same(6));
        (spacing.combo_height, spacing.scroll) = (400.0, egui::style::ScrollStyle::thin());
        colour(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let families = [
        (FontFamily::Proportional, "regular", 400.0),
        (FontFamily::Monospace, "regular", 400.0),
        (bold(0.0).family, "bold", 600.0),
    ];
    for (family, name, weight) in families {
        let mut font = FontData::from_static(ttf_inter::REGULAR);
        font.tweak.coords.push(b"wght", weight);
        fonts.font_data.insert(name.to_owned(), Arc::new(font));
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    fonts
}

fn colour(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, SURROUND);
    (visuals.window_stroke, visuals.menu_corner_radius) = (Stroke::new(1.0, RAISED), RADIUS);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 12, spread: 0, color: Color32::from_black_alpha(110) };
    (visuals.weak_text_color, visuals.slider_trailing_fill) = (Some(FAINT), true);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (TINT, Stroke::new(1.0, ACCENT));
    // A blinking cursor would keep the processor awake.
    visuals.text_cursor.blink = false;
    let egui::style::Widgets { noninteractive, inactive, hovered, active, open } =
        &mut visuals.widgets;
    let fills = [
        (&mut *noninteractive, PANEL),
        (inactive, RAISED),
        (hovered, HOVERED),
        (&mut *active, HOVERED),
        (open, RAISED),
    ];
    for (widget, fill) in fills {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        (widget.fg_stroke, widget.corner_radius) = (Stroke::new(1.5, TEXT), RADIUS);
        widget.expansion = 0.0;
    }
    noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    active.bg_stroke = Stroke::new(1.0, ACCENT);
}
