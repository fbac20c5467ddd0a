//! Pictures, sound and memory, as files.

use std::fs::{self, File};
use std::io::BufWriter;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::machine::speaker::Synth;
use crate::machine::video::{Display, HEIGHT, Monitor, WIDTH};
use crate::machine::{CLOCK_HZ, Machine};

/// The next whole frame as a PNG, with each line doubled to bring the dots nearer their true shape.
pub(crate) fn screenshot(machine: &Machine, display: Display, path: &Path) -> Result<()> {
    let mut pixels = vec![0; WIDTH * HEIGHT];
    Monitor::new(display).paint(&machine.next_frame(), None, &mut pixels);
    let doubled = pixels.chunks(WIDTH).flat_map(|line| [line, line]).flatten();
    let rgb: Vec<u8> = doubled.flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, 2 * HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&rgb)?;
    write(path, &file)
}

pub(crate) fn dump_memory(machine: &Machine, path: &Path) -> Result<()> {
    write(path, machine.ram())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Records the speaker in emulated time, whatever the speed of the run.
pub(crate) struct Recorder {
    path: PathBuf,
    file: WavWriter<BufWriter<File>>,
    synth: Synth,
}

impl Recorder {
    const SAMPLE_RATE: u32 = 44_100;
    /// A WAV file counts its bytes in 32 bits, so recording stops after some 13 hours.
    const MOST_SAMPLES: u32 = u32::MAX / 2 - Self::SAMPLE_RATE;

    pub(crate) fn create(path: &Path) -> Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: Self::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let file = WavWriter::create(path, spec).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file, synth: Synth::new(Self::SAMPLE_RATE) })
    }

    pub(super) fn record(&mut self, edges: &[u64], span: Range<u64>) -> Result<()> {
        let mut samples = Vec::new();
        if self.file.len() < Self::MOST_SAMPLES {
            self.synth.play(edges, span, CLOCK_HZ as f64, &mut samples);
        }
        samples
            .into_iter()
            .try_for_each(|sample| self.file.write_sample(sample))
            .with_context(|| cannot_write(&self.path))
    }

    pub(super) fn finish(self) -> Result<()> {
        self.file.finalize().with_context(|| cannot_write(&self.path))
    }
}
