//! The addresses of things within the page, and links to them.

use super::super::svg::escaped;
use crate::link::Link;
use crate::map::{Atlas, Square};
use crate::picture::Bitmap;

pub(super) struct Links<'a> {
    /// That of the atlas on the page.
    pub(super) number: usize,
    pub(super) atlas: &'a Atlas,
}

impl Links<'_> {
    /// It has only characters that stay as they are in an address.
    pub(super) fn anchor(&self, kind: &str, id: &str) -> String {
        let number = if self.number == 0 { String::new() } else { (self.number + 1).to_string() };
        let plain = |c: char| match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '-' => c.to_string(),
            ' ' => "_".to_owned(),
            _ => format!(".{:x}.", u32::from(c)),
        };
        format!("{kind}{number}-{}", id.chars().map(plain).collect::<String>())
    }

    /// A square follows its map after a slash.
    pub(super) fn address(&self, link: &Link) -> String {
        match link {
            Link::Row { table, number } => self.anchor("row", &format!("{table}-{number}")),
            Link::Picture { id, .. } => self.anchor("picture", id),
            Link::Map(target) => {
                let square = target.square.map(|Square { x, y }| format!("/{x},{y}"));
                self.anchor("map", &target.map) + &square.unwrap_or_default()
            }
        }
    }

    /// `inner` is HTML. It stands alone if the link leads to nothing.
    pub(super) fn around(&self, link: &Link, inner: &str) -> String {
        match self.atlas.has(link) {
            true => format!(r##"<a href="#{}">{inner}</a>"##, self.address(link)),
            false => inner.to_owned(),
        }
    }

    pub(super) fn to(&self, link: &Link) -> String {
        self.around(link, &escaped(&self.atlas.label(link)))
    }

    pub(super) fn list(&self, links: &[Link]) -> String {
        links.iter().map(|link| self.to(link)).collect::<Vec<_>>().join(", ")
    }

    /// The same, but a picture is shown. The script copies a whole one from its own place.
    pub(super) fn showing(&self, link: &Link) -> String {
        let Link::Picture { id, frame } = link else { return self.to(link) };
        let Some(picture) = self.atlas.picture(id) else { return self.to(link) };
        let alt = escaped(&self.atlas.label(link));
        let image = match frame.map(|frame| picture.frames.get(frame)) {
            Some(None) => alt,
            Some(Some(frame)) => image(&frame.pixels(), Some(frame), &alt),
            None => format!(r#"<img data-copy="{}" alt="{alt}">"#, self.address(link)),
        };
        self.around(link, &image)
    }
}

/// At the size that it has on a screen of 560 by 384. `sample` tells how wide its dots are.
pub(super) fn image(pixels: &crate::picture::Pixels, sample: Option<&Bitmap>, alt: &str) -> String {
    let scale = if sample.is_some_and(Bitmap::is_double) { 1 } else { 2 };
    let (width, height) = (scale * pixels.width, scale * pixels.height);
    format!(r#"<img src="{}" width="{width}" height="{height}" alt="{alt}">"#, pixels.data_url())
}
