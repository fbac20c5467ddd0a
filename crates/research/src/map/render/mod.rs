//! Maps as text, JSON, SVG and HTML.

mod figure;
mod html;
mod notes;
mod room_figure;
mod sheet;
mod svg;
mod text;
mod text_grid;
mod walls;

pub use html::{is_page, page_with};
pub use text::{as_text, findings};

use super::json;
use super::model::Map;
use crate::map::Atlas;

/// The pixels of a PNG for each unit of the SVG. A printed page then has about 300 to the inch.
pub const PNG_SCALE: f32 = 2.5;

/// One line with a list of the atlases.
pub fn as_json(atlases: &[Atlas]) -> String {
    let atlases: Vec<json::Atlas> = atlases.iter().map(json::Atlas::from).collect();
    serde_json::to_string(&atlases).expect("the keys are strings and numbers") + "\n"
}

/// One page with all the maps, tables, text and pictures, where pointing at a square shows its details.
pub fn as_html(atlases: &[Atlas]) -> String {
    html::page(atlases)
}

/// One sheet with all the maps.
pub fn as_svg(atlases: &[Atlas]) -> String {
    let maps = atlases.iter().flat_map(|atlas| atlas.maps.iter().map(move |map| (atlas, map)));
    sheet::document(&maps.collect::<Vec<_>>())
}

/// A sheet with one map of an atlas.
pub fn map_as_svg(atlas: &Atlas, map: &Map) -> String {
    sheet::document(&[(atlas, map)])
}
