//! How often the interface is drawn. Where that is slow, as with OpenGL in software, frames are left
//! out, so that the machine and its sound keep their pace.

use std::time::Duration;

use web_time::Instant;

/// A little less than one of the Apple's frames, so that each of those can be drawn.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);
/// Once the player has done nothing for a while, rippling water gets only a thirtieth of the time,
/// or else twelve frames a second.
const RESTFUL_AFTER: Duration = Duration::from_secs(3);
const LONGEST_RESTFUL_FRAME: Duration = Duration::from_millis(80);
const LONGEST_FRAME: Duration = Duration::from_millis(500);

pub(crate) struct FrameRate {
    is_wanted: bool,
    /// When the last drawing began, and how long it took.
    last: (Instant, Duration),
    last_input: Instant,
    /// The machine runs as fast as it can, and so has a use for all the time.
    pub(crate) hurries: bool,
}

impl Default for FrameRate {
    fn default() -> Self {
        Self {
            is_wanted: false,
            last: (Instant::now(), Duration::ZERO),
            last_input: Instant::now(),
            hurries: false,
        }
    }
}

impl FrameRate {
    pub(crate) fn want(&mut self) {
        self.is_wanted = true;
    }

    pub(crate) fn note_input(&mut self) {
        self.last_input = Instant::now();
    }

    /// How long it is until the drawing that is wanted is due, if one is.
    pub(crate) fn wait(&self) -> Option<Duration> {
        let (began, took) = self.last;
        let frame = match (self.hurries, self.last_input.elapsed() > RESTFUL_AFTER) {
            (true, _) => 10 * took,
            (_, true) => LONGEST_RESTFUL_FRAME.min(30 * took).max(took * 3 / 2),
            _ => took * 3 / 2,
        };
        self.is_wanted
            .then(|| frame.clamp(SHORTEST_FRAME, LONGEST_FRAME).saturating_sub(began.elapsed()))
    }

    pub(crate) fn begin_drawing(&mut self) {
        (self.is_wanted, self.last.0) = (false, Instant::now());
    }

    pub(crate) fn end_drawing(&mut self) {
        self.last.1 = self.last.0.elapsed();
    }
}
