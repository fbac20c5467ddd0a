//! Sound in a browser. Each frame's samples are scheduled to start exactly where the last ones end,
//! so the page's own thread is never needed on time.

use std::cell::OnceCell;

use web_sys::{AudioContext, AudioContextState};

use super::{Demand, MOST_STRETCH};

/// The seconds of sound that are kept ahead, for frames that are late.
const RESERVE: f64 = 0.12;

thread_local!(static CONTEXT: OnceCell<Option<AudioContext>> = const { OnceCell::new() });

/// A browser starts sound only from the handler of a key or a click.
pub fn allow() {
    let context = CONTEXT.with(|it| it.get_or_init(|| AudioContext::new().ok()).clone());
    let _ = context.filter(|it| it.state() != AudioContextState::Running).map(|it| it.resume());
}

fn context() -> Option<AudioContext> {
    CONTEXT.with(|it| it.get()?.clone())
}

pub(super) struct Speaker {
    /// Where the scheduled sound ends, in samples of the context's clock.
    end: f64,
    /// A slow average of how far that is ahead, in seconds.
    reserve: f64,
    is_resting: bool,
}

impl Speaker {
    pub(super) fn open() -> Self {
        Self { end: 0.0, reserve: RESERVE, is_resting: false }
    }

    pub(super) fn demand(&mut self) -> Option<Demand> {
        let context = context()?;
        if std::mem::take(&mut self.is_resting) {
            allow();
        }
        let stretch = 1.0 + ((RESERVE - self.reserve) / 4.0).clamp(-MOST_STRETCH, MOST_STRETCH);
        let is_running = context.state() == AudioContextState::Running;
        is_running.then(|| Demand { sample_rate: context.sample_rate() as u32, stretch })
    }

    pub(super) fn push(&mut self, samples: &[f32]) {
        let Some(context) = context() else { return };
        let (rate, now) = (f64::from(context.sample_rate()), context.current_time());
        if self.end / rate <= now {
            self.end = ((now + RESERVE) * rate).round();
        }
        let ahead = self.end / rate - now;
        self.reserve += 0.05 * (ahead - self.reserve);
        let schedule = || {
            let buffer = context.create_buffer(1, samples.len() as u32, context.sample_rate())?;
            buffer.copy_to_channel(samples, 0)?;
            let source = context.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&context.destination())?;
            source.start_with_when(self.end / rate)
        };
        // After the device has stalled, it catches up by what is left out.
        if ahead < 3.0 * RESERVE && schedule().is_ok() {
            self.end += samples.len() as f64;
        }
    }

    pub(super) fn rest(&mut self) {
        if !std::mem::replace(&mut self.is_resting, true) {
            let _ = context().map(|it| it.suspend());
        }
    }

    pub(super) fn take_notices(&mut self) -> Vec<String> {
        Vec::new()
    }
}
