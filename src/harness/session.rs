//! A machine in use, with its disks and whatever is listening to it.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::DiskSet;
use super::advice::Adviser;
use super::capture::Recorder;
use super::watch::Watch;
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
    adviser: Adviser,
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
            adviser: Adviser::default(),
        }
    }

    /// Runs to the end of the video frame or to `limit`, whichever comes first.
    pub(crate) fn run_frame(&mut self, limit: u64) -> Result<Sound> {
        let start = self.machine.cycle();
        let end = self.machine.frame_end().min(limit);
        if self.watch.ranges.is_empty() {
            self.machine.run_until(end);
        } else {
            self.machine
                .run_observed(end, &mut [&mut self.watch as &mut dyn crate::machine::Observer][..]);
        }
        self.autosave();
        self.advise(false);
        let sound = self.machine.take_sound(start);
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

    /// Saves the disks and closes the recording.
    pub(crate) fn finish(&mut self) -> Result<()> {
        let saved = self.disks.save(&self.machine, true);
        self.advise(true);
        self.output += &self.watch.report(self.machine.model().chip());
        self.recorder.take().map_or(Ok(()), Recorder::finish)?;
        ensure!(saved, "the last writes to a disk could not be saved");
        Ok(())
    }
}
