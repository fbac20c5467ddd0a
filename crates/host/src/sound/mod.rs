//! Live sound.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(all(feature = "sound", not(target_family = "wasm")))]
mod device;
#[cfg(not(target_family = "wasm"))]
mod keeper;
#[cfg(not(target_family = "wasm"))]
mod queue;

#[cfg(target_family = "wasm")]
use browser::Speaker;
#[cfg(target_family = "wasm")]
pub use browser::allow;
#[cfg(not(target_family = "wasm"))]
use keeper::Speaker;
use winesap_machine::{Sound, Synth};

/// The most that the pitch is bent to keep in step with the device: a seventh of a semitone.
const MOST_STRETCH: f64 = 0.008;

/// What a speaker wants of the next samples.
struct Demand {
    sample_rate: u32,
    /// The factor by which to lengthen them.
    stretch: f64,
}

/// The sound's way out to the host's sound device.
pub(crate) struct Output {
    speaker: Speaker,
    /// With its sample rate, which another device may not share.
    synth: Option<(Synth, u32)>,
}

impl Output {
    pub(crate) fn open() -> Self {
        Self { speaker: Speaker::open(), synth: None }
    }

    /// `clock_hz` is how many cycles the machine is running in a real second. `volume` is in percent.
    pub(crate) fn play(&mut self, sound: &Sound, clock_hz: f64, volume: u8) {
        let Some(Demand { sample_rate, stretch }) = self.speaker.demand() else { return };
        self.synth.take_if(|(_, rate)| *rate != sample_rate);
        let (synth, _) = self.synth.get_or_insert_with(|| (Synth::new(sample_rate), sample_rate));
        let mut samples = Vec::new();
        synth.play(sound, clock_hz / stretch, &mut samples);
        // The ear hears even steps in the square.
        let gain = (f32::from(volume) / 100.0).powi(2) / 32768.0;
        self.speaker.push(&Vec::from_iter(samples.into_iter().map(|it| f32::from(it) * gain)));
    }

    /// No sound will come for a while, so the device need not run.
    pub(crate) fn rest(&mut self) {
        self.speaker.rest();
    }

    /// That the sound has gone, or is back.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.speaker.take_notices()
    }
}
