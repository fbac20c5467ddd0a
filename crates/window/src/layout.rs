//! Where the picture and the status bar lie in the window.

use super::canvas::Area;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) window: Area,
    pub(super) picture: Area,
    pub(super) bar: Area,
    /// How much text is enlarged.
    pub(super) scale: usize,
}

impl Layout {
    const BAR_HEIGHT: usize = 26;
    const BORDER: usize = 12;

    /// Three pixels to a scan line.
    pub(super) const FIRST_SIZE: (usize, usize) =
        (768 + 2 * Self::BORDER, 576 + 2 * Self::BORDER + Self::BAR_HEIGHT);

    /// The picture keeps a monitor's shape of four to three.
    pub(super) fn of((width, height): (usize, usize)) -> Self {
        let window = Area { x: 0, y: 0, width: width.max(1), height: height.max(1) };
        let scale = (width / 640).min(height / 440).max(1);
        let above_bar = height.saturating_sub(Self::BAR_HEIGHT * scale);
        let [across, down] = [width, above_bar].map(|room| room.saturating_sub(2 * Self::BORDER));
        let picture_height = down.min(across * 3 / 4);
        let picture =
            Area { height: above_bar, ..window }.centred(picture_height * 4 / 3, picture_height);
        Self {
            window,
            picture,
            bar: Area { y: above_bar, height: Self::BAR_HEIGHT * scale, ..window },
            scale,
        }
    }

    /// A point of the window as fractions of the picture, which run past 0 and 1 outside it.
    pub(super) fn within_picture(&self, (x, y): (f32, f32)) -> [f32; 2] {
        let Area { x: left, y: top, width, height } = self.picture;
        [(x - left as f32) / width.max(1) as f32, (y - top as f32) / height.max(1) as f32]
    }
}
