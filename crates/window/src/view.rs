//! What the window shows, kept so that only changes are drawn and sent.

use std::time::{Duration, Instant};

use anyhow::Result;
use minifb::Window;
use winesap_host::play::Overview;
use winesap_host::{Player, Session};

use super::canvas::{Area, Canvas};
use super::layout::Layout;
use super::overlay;
use super::picture::Picture;

/// `minifb` does not say when the window has been uncovered, so even a still picture is sent again.
const REFRESH: Duration = Duration::from_millis(250);

pub(super) struct View {
    picture: Picture,
    canvas: Canvas,
    /// The previous canvas, kept to compare with and to reuse its memory.
    spare: Canvas,
    shown: Option<(Layout, Overview)>,
    sent: Instant,
    #[cfg(target_os = "linux")]
    presenter: Option<super::x11::Presenter>,
}

impl View {
    pub(super) fn of(_window: &Window) -> Self {
        Self {
            picture: Picture::default(),
            canvas: Canvas::default(),
            spare: Canvas::default(),
            shown: None,
            sent: Instant::now(),
            #[cfg(target_os = "linux")]
            presenter: super::x11::Presenter::for_window(_window),
        }
    }

    pub(super) fn show(
        &mut self,
        window: &mut Window,
        player: &Player,
        session: &mut Session,
    ) -> Result<()> {
        let changed = self.draw(Layout::of(window.get_size()), player, session);
        #[cfg(target_os = "linux")]
        if let Some(presenter) = &mut self.presenter {
            return presenter.send(&self.canvas, changed);
        }
        if !changed.is_empty() || self.sent.elapsed() >= REFRESH {
            let (width, height) = self.canvas.size();
            window.update_with_buffer(self.canvas.pixels(), width, height)?;
            self.sent = Instant::now();
        }
        Ok(())
    }

    /// Returns the parts of the canvas that have changed.
    fn draw(&mut self, layout: Layout, player: &Player, session: &mut Session) -> Vec<Area> {
        let changed =
            self.picture.update(player.frame(session), session.display, layout.picture.size());
        let wanted = (layout, player.overview(session));
        let is_covered = wanted.1.panel.is_some() || !wanted.1.notices.is_empty();
        if self.shown.as_ref() == Some(&wanted) && (changed.is_empty() || !is_covered) {
            let copy = |part| self.canvas.copy(self.picture.pixels(), part, layout.picture);
            return changed.into_iter().map(copy).collect();
        }

        let (_, overview) = self.shown.insert(wanted);
        std::mem::swap(&mut self.canvas, &mut self.spare);
        self.canvas.clear(layout.window.size());
        self.canvas.copy(
            self.picture.pixels(),
            Area { x: 0, y: 0, ..layout.picture },
            layout.picture,
        );
        overlay::draw(overview, &mut self.canvas, &layout);
        if self.canvas.size() == self.spare.size() {
            self.canvas.differences(&self.spare)
        } else {
            vec![layout.window]
        }
    }
}

#[cfg(test)]
mod tests {
    use winesap_host::play::Panel;
    use winesap_machine::video::{Display, Frame};

    use super::*;

    #[test]
    fn the_picture_keeps_its_shape_and_everything_draws_at_any_size() {
        let panel =
            Panel { lines: vec!["a line ".repeat(20); 17], chosen: Some(3), ..Panel::default() };
        let overview = Overview {
            drives: vec![("1 Ünïcode ☃\n.dsk".repeat(9), true)],
            notices: vec!["a notice ".repeat(30)],
            panel: Some(panel),
            ..Overview::default()
        };
        let (mut picture, mut canvas) = (Picture::default(), Canvas::default());
        for width in [0, 1, 7, 30, 100, 561, 1400] {
            for layout in [0, 1, 27, 200, 1100].map(|height| Layout::of((width, height))) {
                assert!((3 * layout.picture.width).abs_diff(4 * layout.picture.height) < 4);
                picture.update(Frame::default(), Display::Color, layout.picture.size());
                canvas.clear(layout.window.size());
                canvas.copy(
                    picture.pixels(),
                    Area { x: 0, y: 0, ..layout.picture },
                    layout.picture,
                );
                overlay::draw(&overview, &mut canvas, &layout);
            }
        }
    }
}
