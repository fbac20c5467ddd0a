//! Writing SVG.

use std::fmt::{Arguments, Write};

use crate::picture::Bitmap;

/// The icons, the patterns of terrain and the styles.
pub(super) const SYMBOLS: &str = include_str!("symbols.svg");
/// Icons and patterns are drawn on a square of this size.
pub(super) const SYMBOL_SIZE: f32 = 20.0;

/// Some elements, and the room that they take.
#[derive(Default)]
pub(super) struct Drawing {
    pub(super) body: String,
    pub(super) width: f32,
    pub(super) height: f32,
}

/// Fit for an element or an attribute. XML has no way to write most control characters.
pub(super) fn escaped(text: &str) -> String {
    let is_forbidden =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    html_escape::encode_quoted_attribute(&text.replace(is_forbidden, "\u{FFFD}")).into_owned()
}

impl Drawing {
    pub(super) fn sized(width: f32, height: f32) -> Self {
        Self { body: String::new(), width, height }
    }

    /// What `write!` calls. Adding to a string cannot fail.
    pub(super) fn write_fmt(&mut self, elements: Arguments<'_>) {
        let _ = self.body.write_fmt(elements);
    }

    pub(super) fn text(&mut self, x: f32, y: f32, class: &str, text: &str) {
        write!(self, r#"<text x="{x:.1}" y="{y:.1}" class="{class}">{}</text>"#, escaped(text));
    }

    pub(super) fn path(&mut self, class: &str, outline: &str) {
        if !outline.is_empty() {
            write!(self, r#"<path class="{class}" d="{outline}"/>"#);
        }
    }

    pub(super) fn symbol(&mut self, name: &str, x: f32, y: f32, size: f32) {
        let scale = size / SYMBOL_SIZE;
        write!(
            self,
            r##"<use href="#{name}" transform="translate({x:.1} {y:.1}) scale({scale:.3})"/>"##
        );
    }

    pub(super) fn image(&mut self, x: f32, y: f32, (width, height): (f32, f32), art: &Bitmap) {
        // Where it is made smaller, leaving out whole dots would spoil its colours.
        let is_enlarged = width >= art.width() as f32;
        write!(
            self,
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none"{} href="{}"/>"#,
            if is_enlarged {
                r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
            } else {
                ""
            },
            art.pixels().data_url()
        );
    }

    /// Puts another drawing on this one, which grows to hold it.
    pub(super) fn place(&mut self, x: f32, y: f32, other: &Self) {
        write!(self, r#"<g transform="translate({x:.0} {y:.0})">{}</g>"#, other.body);
        (self.width, self.height) =
            (self.width.max(x + other.width), self.height.max(y + other.height));
    }

    /// `defs` may be empty where the page has them already.
    pub(super) fn element(&self, defs: &str) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">{defs}<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>{}</svg>\n",
            self.body
        )
    }
}
