//! Pictures of the screen.

use winesap_machine::{Machine, video};
use winesap_session::picture;

/// The monitor that shows a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Display {
    /// An NTSC colour monitor.
    #[default]
    Color,
    /// White on black.
    Mono,
    /// Green on black.
    Green,
    /// Amber on black.
    Amber,
    /// Flat colours with sharp edges, and white text.
    Clean,
}

/// One picture of the screen. A pixel is about twice as tall as it is wide.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Frame(Vec<u32>);

impl Frame {
    /// In pixels.
    pub const WIDTH: usize = video::WIDTH;
    /// In pixels.
    pub const HEIGHT: usize = video::HEIGHT;

    pub(super) fn of(machine: &Machine, display: Display) -> Self {
        let display = match display {
            Display::Color => video::Display::Color,
            Display::Mono => video::Display::Mono,
            Display::Green => video::Display::Green,
            Display::Amber => video::Display::Amber,
            Display::Clean => video::Display::Clean,
        };
        Self(picture::pixels(machine, display))
    }

    /// Row by row from the top left, each as `0xRRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.0
    }

    /// A PNG file with each row doubled, as `winesap --screenshot` writes it.
    pub fn to_png(&self) -> Vec<u8> {
        picture::png(&self.0)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}
