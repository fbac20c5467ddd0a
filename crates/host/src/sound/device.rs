//! Opening the host's sound device through `cpal`.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};

use super::keeper::{Message, SharedQueue};
use super::queue::Queue;

/// The device is asked to take this many bursts of samples a second.
const BURSTS_PER_SECOND: u32 = 100;

pub(super) fn open(queue: &SharedQueue, keeper: Sender<Message>) -> Result<Stream> {
    // With no sound card, ALSA prints a page of complaints unless something collects them.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();

    let device =
        cpal::default_host().default_output_device().context("there is no sound device")?;
    let supported = device.default_output_config().context("the sound device cannot be opened")?;
    let usual = supported.config();
    let short = StreamConfig {
        buffer_size: BufferSize::Fixed(usual.sample_rate / BURSTS_PER_SECOND),
        ..usual
    };
    let build = match supported.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        other => bail!("the sound device takes only {other} samples"),
    };
    // Not every device lets its buffer be chosen.
    let stream = build(&device, short, queue.clone(), keeper.clone())
        .or_else(|_| build(&device, usual, queue.clone(), keeper))?;
    *queue.lock() = Some(Queue::new(usual.sample_rate));
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    queue: SharedQueue,
    keeper: Sender<Message>,
) -> Result<Stream> {
    let channels = usize::from(config.channels).max(1);
    let mut played_until = Instant::now();
    let fill = move |samples: &mut [T], _: &cpal::OutputCallbackInfo| {
        let seconds = (samples.len() / channels) as f64 / f64::from(config.sample_rate);
        hold_back(&mut played_until, seconds);
        let Some(queue) = &mut *queue.lock() else { return samples.fill(T::EQUILIBRIUM) };
        queue.burst = seconds;
        samples.chunks_mut(channels).for_each(|frame| frame.fill(T::from_sample(queue.pop())));
    };
    let mut keeper = Some(keeper);
    let fail = move |error: cpal::Error| {
        // After these the stream plays on. After others it fails again at once, without end.
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
            let _ = keeper.take().map(|keeper| keeper.send(Message::Failed));
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    Ok(device.build_output_stream(config, fill, fail, None)?)
}

/// A device with no clock, such as ALSA's `null`, would take samples as fast as a core can make
/// them. This holds it to real time, with margins that no device with a clock reaches.
fn hold_back(played_until: &mut Instant, seconds: f64) {
    const LEAD: Duration = Duration::from_millis(500);
    const FASTEST: f64 = 1.003;
    let now = Instant::now();
    *played_until = now.max(*played_until) + Duration::from_secs_f64(seconds / FASTEST);
    std::thread::sleep((*played_until - now).saturating_sub(LEAD));
}
