//! How fast the machine runs against the wall clock.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use winesap_machine::{CLOCK_HZ, Machine, Sound};

use crate::settings::Settings;

/// After a longer stall the lost time is given up, and not made up in a rush. A browser stalls
/// for longer, and keeps more sound ahead.
const MOST_BEHIND: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 150 } else { 50 });
/// A program that makes sound while it loads is meant to be heard, so fast loading waits this long.
const SOUND_HOLDS: u64 = CLOCK_HZ / 8;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Speed {
    /// A multiple of the real machine's.
    Times(f64),
    Max,
}

impl Speed {
    pub const NORMAL: Self = Self::Times(1.0);

    /// The next speed that a key offers, up or down.
    pub(crate) fn next(self, faster: bool) -> Self {
        let mut steps =
            [0.25, 0.5, 1.0, 2.0, 4.0, 8.0].map(Self::Times).into_iter().chain([Self::Max]);
        if faster { steps.find(|&step| step > self) } else { steps.rfind(|&step| step < self) }
            .unwrap_or(self)
    }

    /// As the status bar shows it.
    pub(crate) fn label(self) -> String {
        match self {
            Self::NORMAL => String::new(),
            Self::Times(times) => format!("{times}x"),
            Self::Max => ">>".to_owned(),
        }
    }
}

impl TryFrom<toml::Value> for Speed {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or(value.to_string(), str::to_owned).trim().parse()
    }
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

/// One turn of a front end's loop: the time of one of the Apple's frames.
pub(crate) fn tick_length(machine: &Machine) -> Duration {
    let standard = machine.standard();
    Duration::from_nanos(standard.frame_cycles() * 1_000_000_000 / standard.clock_hz())
}

/// How many cycles to run in the next tick.
pub(crate) fn tick_cycles(speed: Speed, machine: &Machine) -> u64 {
    let frame = machine.standard().frame_cycles();
    match speed {
        Speed::Max => u64::MAX,
        // Whole frames, if the speed allows, so that the picture never tears.
        Speed::Times(times) if times.fract() == 0.0 => {
            machine.frame_end() - machine.cycle() + (times as u64 - 1) * frame
        }
        Speed::Times(times) => (times * frame as f64) as u64,
    }
}

#[derive(Default)]
pub(crate) struct Pace {
    /// The machine's cycle of the last sound.
    heard_at: Option<u64>,
    /// Counted from the same moment as the times that `delay` is given.
    next_tick: Duration,
    /// When the present measurement began, by the wall clock and the session's.
    measuring: Option<(Duration, u64)>,
    megahertz: Option<u64>,
}

impl Pace {
    pub(crate) fn speed(&self, settings: &Settings, machine: &Machine) -> Speed {
        let cycle = machine.cycle();
        let is_audible = self.heard_at.is_some_and(|at| (at..at + SOUND_HOLDS).contains(&cycle));
        let hurries = settings.has_fast_disk() && !is_audible && machine.slots().is_loading(cycle);
        if hurries { Speed::Max } else { settings.speed() }
    }

    pub(crate) fn hear(&mut self, sound: &Sound) {
        if sound.is_audible() {
            self.heard_at = Some(sound.span.end);
        }
    }

    /// Call it in each tick, with the session's time if the machine runs as fast as it can.
    pub(crate) fn measure(&mut self, now: Duration, cycles: Option<u64>) {
        match (self.measuring, cycles) {
            (Some((then, _)), Some(_)) if now - then < Duration::from_secs(1) => {}
            (before, _) => {
                let rate = |((then, earlier), cycles): ((Duration, u64), u64)| {
                    cycles.saturating_sub(earlier) / (now - then).as_micros() as u64
                };
                self.megahertz = before.zip(cycles).map(rate);
                self.measuring = cycles.map(|cycles| (now, cycles));
            }
        }
    }

    /// The speed in MHz over the last second, if that was unlimited.
    pub(crate) fn measured(&self) -> Option<u64> {
        self.megahertz
    }

    /// How long to wait for the next tick. Ticks are counted from a fixed start, so they do not drift.
    pub(crate) fn delay(&mut self, now: Duration, tick: Duration, is_unlimited: bool) -> Duration {
        self.next_tick += tick;
        if is_unlimited || now > self.next_tick + MOST_BEHIND {
            self.next_tick = now;
        }
        self.next_tick.saturating_sub(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_delay_is_made_up_and_a_long_one_is_not() {
        let (mut pace, ms) = (Pace::default(), Duration::from_millis);
        let delays = [4, 25, 26, 500, 501].map(|now| pace.delay(ms(now), ms(10), false));
        assert_eq!(delays, [6, 0, 4, 0, 9].map(ms));
        assert_eq!(pace.delay(ms(511), ms(10), true), Duration::ZERO);
    }
}
