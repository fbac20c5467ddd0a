//! The samples between the machine and the sound device.
//!
//! The machine follows the host's clock and the device its own. So the queue asks for slightly more
//! or fewer samples to stay short, and it smooths over the break when it does run dry.

#![cfg_attr(not(feature = "sound"), allow(dead_code))]

use std::collections::VecDeque;

use super::{Demand, MOST_STRETCH};

/// When the next frame's samples arrive, one of the device's bursts should be left in the queue,
/// and this many seconds more for a frame that is late.
const MARGIN: f64 = 0.008;
/// On a slow computer the margin grows with each short break, up to this.
const GREATEST_MARGIN: f64 = 0.08;
/// With this many times that left, as after the device has stalled, the queue starts afresh.
const STALE: f64 = 2.5;
const FADE_SECONDS: f64 = 0.002;

pub(super) struct Queue {
    samples: VecDeque<f32>,
    rate: f64,
    /// The seconds of sound that the device takes at a time.
    pub(super) burst: f64,
    /// A slow average of the reserve, since the device takes its samples in bursts.
    reserve: f64,
    margin: f64,
    ran_dry: bool,
    /// For how many seconds it has been dry.
    gap: f64,
    last_played: f32,
    /// What is left of the jump at the last break.
    fading: f32,
}

impl Queue {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self {
            samples: VecDeque::new(),
            rate: sample_rate.into(),
            burst: 0.01,
            reserve: 0.01 + MARGIN,
            margin: MARGIN,
            ran_dry: true,
            gap: f64::INFINITY,
            last_played: 0.0,
            fading: 0.0,
        }
    }

    pub(super) fn demand(&self) -> Demand {
        let stretch = 1.0 + (self.wanted() - self.reserve).clamp(-MOST_STRETCH, MOST_STRETCH);
        Demand { sample_rate: self.rate as u32, stretch }
    }

    pub(super) fn push(&mut self, samples: &[f32]) {
        let mut samples = samples.iter().copied().peekable();
        // A longer break is a pause or a load, and not a late frame.
        let gap = std::mem::take(&mut self.gap);
        if gap < GREATEST_MARGIN / 2.0 {
            self.margin = GREATEST_MARGIN.min(self.margin + gap);
        }
        if self.ran_dry || self.seconds() > STALE * self.wanted() {
            // A new reserve, which leads from silence up to the first sample.
            let (count, first) =
                ((self.wanted() * self.rate) as usize, samples.peek().copied().unwrap_or(0.0));
            self.samples = (0..count).map(|at| first * at as f32 / count as f32).collect();
            (self.ran_dry, self.fading) = (false, self.last_played);
        }
        self.reserve += 0.05 * (self.seconds() - self.reserve);
        self.samples.extend(samples);
    }

    /// The next sample for the device, from -1 to 1.
    pub(super) fn pop(&mut self) -> f32 {
        let sample = self.samples.pop_front();
        if sample.is_none() {
            (self.ran_dry, self.fading) = (true, self.last_played);
            self.gap += 1.0 / self.rate;
        }
        let audible = self.fading.abs() > 1e-6;
        self.fading *= if audible { 1.0 - 1.0 / (FADE_SECONDS * self.rate) as f32 } else { 0.0 };
        self.last_played = sample.unwrap_or(0.0) + self.fading;
        self.last_played
    }

    fn wanted(&self) -> f64 {
        self.burst + self.margin
    }

    fn seconds(&self) -> f64 {
        self.samples.len() as f64 / self.rate
    }
}

#[cfg(test)]
mod tests {
    use winesap_machine::video::Standard;
    use winesap_machine::{CLOCK_HZ, Sound, Synth};

    use super::*;

    const CYCLES_PER_FRAME: u64 = Standard::Ntsc.frame_cycles();

    #[test]
    fn a_device_with_a_wrong_clock_neither_starves_nor_lags() {
        const RATE: u32 = 8_000;
        const BURST: usize = RATE as usize / 100;
        for error in [0.998, 1.002] {
            let (mut queue, mut synth) = (Queue::new(RATE), Synth::new(RATE));
            let mut jitter = fastrand::Rng::with_seed(1);
            let (mut bursts, mut longest_delay) = (0, 0.0_f64);
            for frame in 0..10 * 60 * 60 {
                let start = frame * CYCLES_PER_FRAME;
                let mut samples = Vec::new();
                let mut silence = Sound::default();
                silence.span = start..start + CYCLES_PER_FRAME;
                synth.play(&silence, CLOCK_HZ as f64 / queue.demand().stretch, &mut samples);
                queue.push(&vec![0.0; samples.len()]);
                longest_delay = longest_delay.max(queue.seconds());

                let next_frame =
                    (start + CYCLES_PER_FRAME) as f64 / CLOCK_HZ as f64 + jitter.f64() * 0.003;
                while ((bursts * BURST) as f64) < next_frame * f64::from(RATE) * error {
                    (0..BURST).for_each(|_| _ = queue.pop());
                    bursts += 1;
                }
                assert!(!queue.ran_dry, "ran dry in frame {frame} at {error}");
                assert!(
                    queue.seconds() < STALE * queue.wanted(),
                    "overflowed in frame {frame} at {error}"
                );
            }
            assert!(longest_delay < 0.048, "{longest_delay} s were queued at {error}");
        }
    }

    #[test]
    fn running_dry_and_resuming_make_no_click() {
        let mut queue = Queue::new(48_000);
        let mut played = Vec::new();
        for level in [0.37, -0.37] {
            queue.push(&[level; 800]);
            played.extend((0..4_000).map(|_| queue.pop()));
        }
        assert!(
            played.iter().any(|sample| *sample > 0.3) && played.iter().any(|sample| *sample < -0.3)
        );
        assert!(played.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
        assert_eq!(played.last(), Some(&0.0));
    }
}
