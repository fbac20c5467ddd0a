//! A game's art: dots as the Apple shows them, their colours, and PNG files.

mod bitmap;
mod pixels;
mod shape_table;

pub use bitmap::{Bitmap, Dot, Mode};
pub use pixels::Pixels;
pub use shape_table::{shape, shape_table};

use crate::source::Location;

/// A sheet has this many frames in a row, so that their hex numbers can be counted off.
const SHEET_COLUMNS: usize = 16;

#[derive(Clone, Debug)]
pub struct Picture {
    /// Unique in its game. Links lead to it, and it names the file.
    pub id: String,
    /// The heading that it is shown under, such as `monsters`.
    pub group: String,
    /// What it shows, if that is known.
    pub name: Option<String>,
    /// Several make one sheet, as the tiles or the letters of a font do.
    pub frames: Vec<Bitmap>,
    pub at: Location,
}

impl Picture {
    pub fn new(group: &str, id: impl ToString, bitmap: Bitmap, at: Location) -> Self {
        Self::sheet(group, id, vec![bitmap], at)
    }

    pub fn sheet(group: &str, id: impl ToString, frames: Vec<Bitmap>, at: Location) -> Self {
        Self { id: id.to_string(), group: group.to_owned(), name: None, frames, at }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn pixels(&self) -> Pixels {
        match &self.frames[..] {
            [only] => only.pixels(),
            frames => {
                Pixels::sheet(&frames.iter().map(Bitmap::pixels).collect::<Vec<_>>(), SHEET_COLUMNS)
            }
        }
    }
}
