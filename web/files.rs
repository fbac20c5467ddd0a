//! The files that pass between the page and the app.

use chrono::DateTime;
use wasm_bindgen::prelude::*;
use winesap_files::Contents;
use winesap_host::games::uploads;

/// What the app writes there is downloaded, and not stored.
pub(crate) const DOWNLOADS: &str = "/downloads";

#[wasm_bindgen]
pub struct Upload(uploads::Upload);

#[wasm_bindgen]
impl Upload {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self(uploads::Upload { name, bytes })
    }

    pub(crate) fn into_inner(self) -> uploads::Upload {
        self.0
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Change {
    pub path: String,
    /// A file that has been removed has none.
    pub bytes: Option<Vec<u8>>,
    /// In milliseconds since 1970.
    pub modified: f64,
    pub is_download: bool,
}

/// Gives the app one of the files that the browser has stored.
#[wasm_bindgen]
pub fn mount(path: String, bytes: Vec<u8>, modified: f64) {
    let modified = DateTime::from_timestamp_millis(modified as i64).unwrap_or_default();
    winesap_files::mount(path.into(), Contents { bytes, modified });
}

/// They must be stored together, or not at all.
#[wasm_bindgen]
pub fn take_changes() -> Vec<Change> {
    let change = |(path, contents): (std::path::PathBuf, Option<Contents>)| Change {
        is_download: path.starts_with(DOWNLOADS),
        path: path.display().to_string(),
        modified: contents.as_ref().map_or(0.0, |it| it.modified.timestamp_millis() as f64),
        bytes: contents.map(|it| it.bytes),
    };
    let changes = winesap_files::take_changes().into_iter().map(change).collect();
    let _ = winesap_files::remove_folder(DOWNLOADS.as_ref());
    changes
}
