//! How fast the machine runs against the wall clock.

use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::machine::Sound;
pub(super) const CYCLES_PER_FRAME: u64 = 17030;
use crate::machine::{CLOCK_HZ, Machine};

/// One turn of the window's loop: the time of one of the Apple's frames.
pub(super) const TICK: Duration = Duration::from_nanos(CYCLES_PER_FRAME * 1_000_000_000 / CLOCK_HZ);
/// After a longer stall the lost time is given up, and not made up in a rush.
const MOST_BEHIND: Duration = Duration::from_millis(50);
/// A program that makes sound while it loads is meant to be heard, up to this long after an edge.
const SOUND_HOLDS: u64 = CLOCK_HZ / 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    /// A multiple of the real machine's.
    Times(f64),
    Max,
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim_end_matches(['x', 'X']).parse() {
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            Ok(times) if (0.01..=1000.0).contains(&times) => Ok(Self::Times(times)),
            _ => Err("the speed is `max`, or a multiple of the real one from 0.01 to 1000"),
        }
    }
}

pub(super) struct Pace {
    chosen: Speed,
    fast_disk: bool,
    audible_until: u64,
    next_tick: Instant,
}

impl Pace {
    pub(super) fn new(chosen: Speed, fast_disk: bool) -> Self {
        Self { chosen, fast_disk, audible_until: 0, next_tick: Instant::now() }
    }

    pub(super) fn speed(&self, machine: &Machine) -> Speed {
        let cycle = machine.cycle();
        let hurries =
            self.fast_disk && cycle >= self.audible_until && machine.slots().is_loading(cycle);
        if hurries { Speed::Max } else { self.chosen }
    }

    pub(super) fn hear(&mut self, sound: &Sound) {
        if sound.is_audible() {
            self.audible_until = sound.span.end + SOUND_HOLDS;
        }
    }

    /// Sleeps until the next tick is due. Ticks are counted from a fixed start, so none drifts.
    pub(super) fn wait(&mut self, was_at_full_speed: bool) {
        let now = Instant::now();
        self.next_tick += TICK;
        if was_at_full_speed || now > self.next_tick + MOST_BEHIND {
            self.next_tick = now;
        }
        std::thread::sleep(self.next_tick.saturating_duration_since(now));
    }
}
