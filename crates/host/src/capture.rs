//! Pictures, sound, memory and traces, as files.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use hound::{SampleFormat, WavSpec, WavWriter};
use winesap_disk::media::container::{IMAGE_EXTENSIONS, extension};
use winesap_files::{Existing, File, Kind, Output, Stream, cannot_write};
use winesap_machine::video::{Display, HEIGHT, WIDTH};
use winesap_machine::{Machine, RamWorksSize, Sound, Synth};
use winesap_plaintext::Choice;
use winesap_session::debugger::TraceFile;
use winesap_session::picture;

pub const SCREENSHOT: Kind = Kind::remade("a screenshot", is_screenshot);
pub const DUMP: Kind = Kind::remade("a memory dump", is_dump);
pub(crate) const RECORDING: Kind = Kind::remade("one of Winesap's recordings", is_recording);

/// A paint program adds chunks of its own before the image data.
fn is_screenshot(file: &Existing<'_>) -> bool {
    let size = [WIDTH as u32, 2 * HEIGHT as u32].map(u32::to_be_bytes).concat();
    file.start.starts_with(&[&b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR"[..], &size].concat())
        && file.start.get(37..41) == Some(b"IDAT")
}

/// RAM has no structure, so this rules out the other files of its size: disks, packed files, text.
fn is_dump(file: &Existing<'_>) -> bool {
    const STARTS: [&[u8]; 5] = [b"WOZ", b"2IMG", b"PK\x03\x04", b"\x1F\x8B\x08", b"Winesap"];
    let extension = extension(&file.path.to_string_lossy());
    let is_text = !file.start.contains(&0) && std::str::from_utf8(file.start).is_ok();
    let is_of_iie = |aux: &RamWorksSize| file.size == (1 + u64::from(aux.banks())) << 16;
    (file.size == 0x1_0000 || RamWorksSize::ALL.iter().any(is_of_iie))
        && !IMAGE_EXTENSIONS.contains(&&*extension)
        && !STARTS.iter().any(|start| file.start.starts_with(start))
        && !is_text
}

/// Its samples follow a bare header, and nothing follows them.
fn is_recording(file: &Existing<'_>) -> bool {
    hound::WavReader::new(file.start).is_ok_and(|wav| {
        wav.spec() == Recorder::FORMAT && file.size == 44 + 2 * u64::from(wav.len())
    })
}

pub fn screenshot(machine: &Machine, display: Display, path: &Path, force: bool) -> Result<()> {
    Output::new(path, SCREENSHOT)
        .forced(force)
        .write(&picture::png(&picture::pixels(machine, display)))
}

pub fn dump_memory(machine: &Machine, path: &Path, force: bool) -> Result<()> {
    Output::new(path, DUMP).forced(force).write(&machine.dump())
}

/// Records the sound in emulated time, whatever the speed of the run.
pub struct Recorder {
    output: Stream,
    file: WavWriter<BufWriter<File>>,
    synth: Synth,
}

impl Recorder {
    const SAMPLE_RATE: u32 = 44_100;
    /// A WAV file counts its bytes in 32 bits, so recording stops after some 13 hours.
    const MOST_SAMPLES: u32 = u32::MAX / 2 - Self::SAMPLE_RATE;
    const FORMAT: WavSpec = WavSpec {
        channels: 1,
        sample_rate: Self::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };

    pub fn create(path: &Path, force: bool) -> Result<Self> {
        let output = Output::new(path, RECORDING).forced(force).open()?;
        let file = WavWriter::new(BufWriter::new(output.writer()?), Self::FORMAT)
            .with_context(|| cannot_write(path))?;
        Ok(Self { output, file, synth: Synth::new(Self::SAMPLE_RATE) })
    }

    pub(crate) fn record(&mut self, sound: &Sound, clock_hz: u64) -> Result<()> {
        let mut samples = Vec::new();
        if self.file.len() < Self::MOST_SAMPLES {
            self.synth.play(sound, clock_hz as f64, &mut samples);
        }
        samples
            .into_iter()
            .try_for_each(|sample| self.file.write_sample(sample))
            .with_context(|| cannot_write(self.output.path()))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.file.finalize().with_context(|| cannot_write(self.output.path()))?;
        self.output.finish()
    }
}

const TRACE: Kind = Kind::remade("a trace", is_trace);

/// Each line has a cycle and the registers. The last may be cut short.
fn is_trace(file: &Existing<'_>) -> bool {
    let text = String::from_utf8_lossy(file.start);
    let is_step = |line: &str| {
        line.trim_start().starts_with(|c: char| c.is_ascii_digit()) && line.contains(" S=")
    };
    text.rsplit_once('\n').is_some_and(|(lines, _)| lines.lines().all(is_step))
}

/// The file of the debugger's trace.
pub(crate) struct Trace(Stream);

impl Trace {
    pub(crate) fn create(path: &Path, force: bool) -> Result<Self> {
        Output::new(path, TRACE).forced(force).open().map(Self)
    }
}

impl Write for Trace {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl TraceFile for Trace {
    fn path(&self) -> &Path {
        self.0.path()
    }

    fn publish(&mut self, written: io::Result<()>, is_awaited: bool) -> Result<()> {
        written.with_context(|| cannot_write(self.path()))?;
        if is_awaited || !winesap_files::exists(self.path()) { self.0.finish() } else { Ok(()) }
    }
}
