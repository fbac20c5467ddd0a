//! The window's size, which is remembered from one run to the next.

use std::path::PathBuf;

use eframe::egui::ViewportInfo;
use serde::{Deserialize, Serialize};
use winesap_files::history::{data_folder, read_json, write_json};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct WindowSize {
    /// In points, when it is neither maximised nor in full screen.
    pub(super) size: [f32; 2],
    pub(super) is_maximised: bool,
}

impl Default for WindowSize {
    /// Three pixels to a scan line, with a list or the map beside them.
    fn default() -> Self {
        Self { size: [1104.0, 722.0], is_maximised: false }
    }
}

fn file() -> Option<PathBuf> {
    Some(data_folder()?.join("window.json"))
}

/// Nothing is lost with it, so a failure is not reported.
impl WindowSize {
    pub(super) const LEAST: [f32; 2] = [400.0, 360.0];

    pub(super) fn read() -> Self {
        let stored: Self = file().and_then(|it| read_json(&it).ok()).unwrap_or_default();
        Self {
            size: [0, 1].map(|axis| stored.size[axis].clamp(Self::LEAST[axis], 8192.0)),
            ..stored
        }
    }

    pub(super) fn write(self) {
        let _ = file().filter(|_| self != Self::read()).map(|it| write_json(&it, &self));
    }

    /// Whether this is the first size, and a frame and a task bar would push it off a small screen.
    pub(super) fn is_too_large_for(self, monitor: [f32; 2]) -> bool {
        self == Self::default() && (self.size[0] > monitor[0] || self.size[1] + 80.0 > monitor[1])
    }

    pub(super) fn follow(&mut self, window: &ViewportInfo, size: [f32; 2]) {
        if window.fullscreen != Some(true) && window.minimized != Some(true) {
            self.is_maximised = window.maximized == Some(true);
            self.size = if self.is_maximised { self.size } else { size };
        }
    }
}
