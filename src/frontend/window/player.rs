//! One tick of play: run the machine for its share of time, and say what to show around it.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Options;
use super::chrome::Chrome;
use super::controls::Controls;
use super::pace::CYCLES_PER_FRAME;
use super::pace::{Pace, Speed, TICK};
use crate::frontend::{console, sound};
use crate::harness::{Plan, Progress, Session};
use crate::machine::{Bay, CLOCK_HZ};

const MOST_NOTICES: usize = 3;

pub(super) struct Player {
    pub(super) controls: Controls,
    pace: Pace,
    speed: Speed,
    sound: Option<sound::Output>,
    /// Each with the time at which it goes.
    notices: Vec<(String, Instant)>,
    feedback: Option<(String, Instant)>,
}

impl Player {
    pub(super) fn new(session: &mut Session, options: Options) -> Self {
        let silent = |error| session.disks.notices.push(format!("Playing without sound: {error}."));
        Self {
            controls: Controls::new(options.joystick),
            sound: if options.mute { None } else { sound::Output::open().map_err(silent).ok() },
            pace: Pace::new(options.speed, options.fast_disk),
            speed: options.speed,
            notices: Vec::new(),
            feedback: None,
        }
    }

    /// Returns whether the run goes on.
    pub(super) fn tick(&mut self, session: &mut Session, plan: &mut Plan) -> Result<bool> {
        let goes_on = self.controls.is_paused() || self.run(session, plan)?;
        session.autosave();
        self.notices.extend(console::relay(session)?.into_iter().map(timed));
        self.notices.retain(|(_, goes)| Instant::now() < *goes);
        self.feedback = self.controls.feedback.take().map(timed).or(self.feedback.take());
        self.feedback.take_if(|(_, goes)| Instant::now() >= *goes);
        Ok(goes_on)
    }

    fn run(&mut self, session: &mut Session, plan: &mut Plan) -> Result<bool> {
        self.speed = self.pace.speed(&session.machine);
        let (started, start) = (Instant::now(), session.machine.cycle());
        let end = match self.speed {
            Speed::Max => u64::MAX,
            // Whole frames, if the speed allows, so that the picture never tears.
            Speed::Times(times) if times.fract() == 0.0 => {
                session.machine.frame_end() + (times as u64 - 1) * CYCLES_PER_FRAME
            }
            Speed::Times(times) => start + (times * CYCLES_PER_FRAME as f64) as u64,
        };
        session.machine.set_drawing(self.speed != Speed::Max);
        loop {
            let Progress::RunUntil(limit) = plan.advance(session)? else { return Ok(false) };
            let sound = session.run_frame(limit.min(end))?;
            self.pace.hear(&sound);
            // Sound that starts during a load is played from its first edge.
            let speed = self.pace.speed(&session.machine);
            if let (Some(output), Speed::Times(times)) = (&mut self.sound, speed) {
                output.play(&sound, CLOCK_HZ as f64 * times);
            }
            if session.machine.cycle() >= end || speed != self.speed || started.elapsed() > TICK {
                self.speed = speed;
                return Ok(true);
            }
        }
    }

    pub(super) fn wait(&mut self) {
        self.pace.wait(self.speed == Speed::Max && !self.controls.is_paused());
    }

    pub(super) fn chrome(&self, session: &Session) -> Chrome {
        let Session { machine, disks, .. } = session;
        let label = |bay: Bay| {
            let disk = disks.in_bay(bay);
            let (Bay::Floppy(drive) | Bay::Blocks(drive)) = bay;
            let kind = if bay == Bay::Floppy(drive) { "" } else { "H" };
            let name = disk.map_or("empty", |disk| &disk.file.name);
            let lock =
                if disk.is_some_and(|disk| disk.write_protected()) { " (protected)" } else { "" };
            let shown =
                disk.is_some() || (machine.slots().has(bay) && (kind.is_empty() || drive == 0));
            shown.then(|| {
                (
                    format!("{kind}{} {name}{lock}", drive + 1),
                    machine.slots().light_is_on(bay, machine.cycle()),
                )
            })
        };
        let speed = if self.speed == Speed::Max { ">>" } else { "" };
        let case =
            if self.controls.input.lower_case && machine.model().is_iie() { "abc" } else { "ABC" };
        let newest = self.notices.iter().skip(self.notices.len().saturating_sub(MOST_NOTICES));
        Chrome {
            drives: Bay::ALL.into_iter().filter_map(label).collect(),
            status: format!("{speed:2}  {case}  F1 help"),
            notices: newest.chain(&self.feedback).map(|(text, _)| text.clone()).collect(),
            panel: self.controls.panel(session),
        }
    }
}

/// A notice stays for as long as it takes to read.
fn timed(notice: String) -> (String, Instant) {
    let reading = Duration::from_millis(1500 + 50 * notice.len().min(200) as u64);
    (notice, Instant::now() + reading)
}
