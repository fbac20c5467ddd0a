//! A machine in use, with its disks, its past and whatever is listening to it.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::DiskSet;
use super::advice::Adviser;
use super::automap::Automap;
use super::capture::Recorder;
use super::debugger::Debugger;
use super::history::History;
use super::watch::Watch;
use crate::machine::state::State;
use crate::machine::video::Display;
use crate::machine::{Machine, Sound};

pub(crate) struct Session {
    pub(crate) machine: Machine,
    pub(crate) disks: DiskSet,
    pub(crate) display: Display,
    pub(crate) recorder: Option<Recorder>,
    /// Results for standard output that have not been taken yet.
    pub(crate) output: String,
    pub(crate) watch: Watch,
    pub(crate) debugger: Debugger,
    pub(crate) automap: Option<Automap>,
    /// Whether the run's outputs may replace any file.
    pub(crate) force: bool,
    history: History,
    adviser: Adviser,
    /// How far the session's clock is ahead of the machine's, which rewinds and states move.
    lead: i64,
    /// By how many cycles the last run passed its limit.
    overshoot: u64,
}

impl Session {
    pub(crate) fn new(machine: Machine, disks: DiskSet, display: Display) -> Self {
        Self {
            machine,
            disks,
            display,
            recorder: None,
            output: String::new(),
            watch: Watch::default(),
            debugger: Debugger::default(),
            automap: None,
            force: false,
            history: History::default(),
            adviser: Adviser::default(),
            lead: 0,
            overshoot: 0,
        }
    }

    /// One that goes on from a state. Its time limits fall where those of one long run would.
    pub(crate) fn from_state(state: State, path: &Path, disks: DiskSet, display: Display) -> Self {
        let mut session = Self::new(state.machine.clone(), disks, display);
        session.lead = state.overshoot as i64 - state.machine.cycle() as i64;
        session.load(state, path);
        session
    }

    /// The cycles that have been run in this session. It never goes back.
    pub(crate) fn now(&self) -> u64 {
        self.machine.cycle().saturating_add_signed(self.lead)
    }

    pub(crate) fn has_run(&self) -> bool {
        self.history.earliest().is_some()
    }

    /// Runs to the end of the video frame, to `limit` or to a breakpoint, whichever comes first.
    pub(crate) fn run_frame(&mut self, limit: u64) -> Result<Sound> {
        let start = self.machine.cycle();
        let end =
            self.machine.frame_end().min(start.saturating_add(limit.saturating_sub(self.now())));
        self.history.before_run(&mut self.machine, &self.disks);
        let is_observed = self.debugger.is_needed() || !self.watch.places.is_empty();
        if is_observed {
            self.machine.run_watched(end, &mut [&mut self.debugger, &mut self.watch]);
        } else {
            self.machine.run_until(end);
        }
        self.history.after_run(&self.machine);
        self.overshoot = self.now().saturating_sub(limit);
        let sound = self.machine.take_sound(start);

        self.autosave();
        self.advise(false);
        if let Some(automap) = &mut self.automap {
            automap.follow(&self.machine);
        }
        if is_observed {
            self.output += &self.debugger.after_run(&self.machine, &mut self.disks.notices)?;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&sound, self.machine.standard().clock_hz())?;
        }
        Ok(sound)
    }

    /// A front end that has stopped the machine must go on calling this.
    pub(crate) fn autosave(&mut self) {
        self.disks.autosave(&self.machine, Instant::now);
    }

    fn advise(&mut self, now: bool) {
        let advice = self.adviser.advise(&self.machine, &self.disks, now);
        self.disks.notices.extend(advice);
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.disks.notices)
    }

    pub(crate) fn reset(&mut self) {
        self.disks.save(&self.machine, true);
        self.machine.keyboard().forget_queue();
        self.machine.reset();
    }

    pub(crate) fn power_cycle(&mut self) {
        self.disks.save(&self.machine, true);
        self.machine.power_cycle();
    }

    pub(crate) fn state(&self) -> State {
        let disks = self.disks.for_state();
        State { machine: self.machine.bare_clone(), disks, overshoot: self.overshoot }
    }

    /// `path` is the state's file.
    pub(crate) fn load(&mut self, mut state: State, path: &Path) {
        self.disks.save(&self.machine, true);
        self.disks.take_from(&mut state, path);
        self.history = History::default();
        self.jump_in_time(state.machine);
        self.overshoot = state.overshoot;
    }

    pub(super) fn past(&self) -> &History {
        &self.history
    }

    /// The earliest cycle that can be gone back to.
    pub(crate) fn earliest(&self) -> u64 {
        self.history.earliest().unwrap_or(self.machine.cycle())
    }

    /// Takes the machine and the disks back to this cycle, or as near as is kept.
    pub(crate) fn go_back_to(&mut self, cycle: u64) {
        if cycle < self.machine.cycle()
            && let Some((machine, arrangement)) = self.history.go_back(cycle)
        {
            self.disks.go_back(&self.machine, arrangement, &machine);
            self.jump_in_time(machine);
        }
    }

    fn jump_in_time(&mut self, machine: Machine) {
        self.lead += self.machine.cycle() as i64 - machine.cycle() as i64;
        (self.machine, self.overshoot) = (machine, 0);
        self.adviser.forget_times();
        self.debugger.after_jump_in_time(&self.machine);
        if let Some(automap) = &mut self.automap {
            automap.after_jump_in_time(&self.machine);
        }
    }

    /// Saves the disks and closes the recording.
    pub(crate) fn finish(&mut self) -> Result<()> {
        let saved = self.disks.save(&self.machine, true);
        self.advise(true);
        self.output += &self.watch.report(self.machine.model().chip());
        self.recorder.take().map_or(Ok(()), Recorder::finish).and(self.debugger.end_trace())?;
        ensure!(saved, "the last writes to a disk could not be saved");
        Ok(())
    }
}
