//! The speaker: one flip-flop, and the filters that turn its edges into samples.

use std::f32::consts::TAU;

use blip_buf::BlipBuf;

/// The times at which the cone has moved since the host last asked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Speaker {
    edges: Vec<u64>,
}

impl Speaker {
    /// More than a frame can hold. A host that does not listen must not pay with memory.
    const MOST_EDGES: usize = 1 << 15;

    pub(super) fn toggle(&mut self, cycle: u64) {
        if self.edges.len() < Self::MOST_EDGES {
            self.edges.push(cycle);
        }
    }

    pub(crate) fn take_edges(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.edges)
    }
}

/// The size of one edge. Ringing and the removal of the mean take samples up to twice as far.
const STEP: i32 = 14_000;
/// The real speaker is small and gives little above this. Programs that play samples rely on that,
/// for they carry them on pulses at 11 or 22 kHz.
const CUTOFF_HZ: f32 = 8_000.0;
/// The most that is synthesised at a time, in samples.
const BATCH: u32 = 1024;

/// Turns edges into band-limited samples that settle to zero when the edges stop.
pub(crate) struct Synth {
    steps: BlipBuf,
    sample_rate: f64,
    low_pass: [LowPass; 2],
    cone_out: bool,
}

impl Synth {
    pub(crate) fn new(sample_rate: u32) -> Self {
        // The two halves of a fourth-order Butterworth filter.
        let low_pass = [0.5412, 1.3066].map(|q| LowPass::new(CUTOFF_HZ / sample_rate as f32, q));
        Self {
            steps: BlipBuf::new(2 * BATCH),
            sample_rate: sample_rate.into(),
            low_pass,
            cone_out: false,
        }
    }

    /// Appends the sound of the cycles in `span`, played at `clock_hz` cycles a second.
    pub(crate) fn play(
        &mut self,
        edges: &[u64],
        span: std::ops::Range<u64>,
        clock_hz: f64,
        out: &mut Vec<i16>,
    ) {
        // The calls on `steps` fail only when it is overfilled, which small batches rule out.
        let _ = self.steps.set_rates(clock_hz, self.sample_rate);
        let batch_cycles = ((f64::from(BATCH) * clock_hz / self.sample_rate) as usize).max(1);
        let mut edges = edges.iter().copied().peekable();
        for start in span.clone().step_by(batch_cycles) {
            let end = span.end.min(start + batch_cycles as u64);
            while let Some(edge) = edges.next_if(|&edge| edge < end) {
                self.cone_out = !self.cone_out;
                let _ = self.steps.add_delta(
                    edge.saturating_sub(start) as u32,
                    if self.cone_out { STEP } else { -STEP },
                );
            }
            let _ = self.steps.end_frame((end - start) as u32);

            let first = out.len();
            out.resize(first + self.steps.samples_avail() as usize, 0);
            self.steps.read_samples(&mut out[first..], false);
            for sample in &mut out[first..] {
                *sample =
                    self.low_pass.iter_mut().fold(f32::from(*sample), |x, half| half.filter(x))
                        as i16;
            }
        }
    }
}

/// A second-order low-pass filter.
struct LowPass {
    gain: f32,
    feedback: [f32; 2],
    state: [f32; 2],
}

impl LowPass {
    /// `cutoff` is a fraction of the sample rate.
    fn new(cutoff: f32, q: f32) -> Self {
        let (sin, cos) = (TAU * cutoff.min(0.45)).sin_cos();
        let damping = sin / (2.0 * q);
        let [gain, first, second] =
            [(1.0 - cos) / 2.0, -2.0 * cos, 1.0 - damping].map(|k| k / (1.0 + damping));
        Self { gain, feedback: [first, second], state: [0.0; 2] }
    }

    fn filter(&mut self, sample: f32) -> f32 {
        // The tiny offset keeps silence from decaying into slow subnormal numbers.
        let input = self.gain * sample + 1e-12;
        let output = input + self.state[0];
        self.state = [
            2.0 * input - self.feedback[0] * output + self.state[1],
            input - self.feedback[1] * output,
        ];
        output
    }
}
