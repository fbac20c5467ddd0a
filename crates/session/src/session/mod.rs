//! A machine in use, with its disks, its past and whatever is listening to it.

mod host;

use anyhow::Result;
pub use host::{Host, InMemory};
use winesap_machine::state::State;
use winesap_machine::video::Display;
use winesap_machine::{Bay, Machine, Sound, Time};

use crate::companion::{self, Companion};
use crate::debugger::{DebugCommand, Debugger, Effect};
use crate::disk_set::{Arrangement, Disk, DiskSet, Loaded};
use crate::paper::Paper;
use crate::postmortem::{Cause, Postmortem};
use crate::refusal::{Refusal, Refusals};
use crate::screen_text::{ScreenReader, ScreenText};
use crate::timeline::Timeline;
use crate::watch::Watch;

/// A boot within so many seconds of a reset is the player's doing.
const BOOT_AFTER_RESET: f64 = 5.0;

pub struct Session<H> {
    pub machine: Machine,
    pub disks: DiskSet,
    pub host: H,
    pub display: Display,
    /// Results for standard output that have not been taken yet.
    pub output: String,
    /// What the user should be told, oldest first.
    pub notices: Vec<String>,
    pub watch: Watch,
    pub debugger: Debugger,
    pub companion: Option<Companion>,
    /// Whether somebody is there to answer when a program tries to write to a protected disk.
    pub asks_on_refusal: bool,
    /// Whether main memory is all zeros at power-on, as with some makes of chip.
    pub clears_memory: bool,
    pub paper: Paper,
    /// The user has set the clock card, so it is not to follow the real time.
    has_own_time: bool,
    reader: ScreenReader,
    timeline: Timeline,
    refusals: Refusals,
    postmortem: Postmortem,
    /// The session's time at the last reset.
    reset_at: Option<u64>,
    /// How far the session's clock is ahead of the machine's, which rewinds and states move.
    lead: i64,
    /// By how many cycles the last run passed its limit.
    overshoot: u64,
}

impl<H: Host> Session<H> {
    pub fn new(machine: Machine, host: H) -> Self {
        Self {
            machine,
            disks: DiskSet::default(),
            host,
            display: Display::default(),
            output: String::new(),
            notices: Vec::new(),
            watch: Watch::default(),
            debugger: Debugger::default(),
            companion: None,
            reader: ScreenReader::default(),
            asks_on_refusal: false,
            clears_memory: false,
            paper: Paper::default(),
            has_own_time: false,
            timeline: Timeline::default(),
            refusals: Refusals::default(),
            postmortem: Postmortem::default(),
            reset_at: None,
            lead: 0,
            overshoot: 0,
        }
    }

    /// Starts a new session. Each disk gets its card, the first `count` fill the drives, and the
    /// first boots.
    pub fn switch_on(&mut self, count: usize) {
        for disk in self.disks.disks() {
            self.machine.slots_mut().add_card_for(disk.bay_for(0));
        }
        self.disks.fill_drives(&mut self.machine, count);
        self.power_up();
    }

    fn power_up(&mut self) {
        self.machine.power_cycle();
        if self.clears_memory {
            (0..0xC000).for_each(|address| self.machine.poke(address, 0));
        }
    }

    /// The cycles that have been run in this session. It never goes back.
    pub fn now(&self) -> u64 {
        self.machine.cycle().saturating_add_signed(self.lead)
    }

    /// Starts a new session's clock after it has loaded a state, so that its time limits fall
    /// where those of one long run would.
    pub fn count_from_here(&mut self) {
        self.lead = self.overshoot as i64 - self.machine.cycle() as i64;
    }

    /// Takes the place of the session of another game: its clock runs on, and whatever was
    /// listening to that one listens to this.
    pub fn take_over(&mut self, earlier: &mut Self) {
        self.lead = earlier.now() as i64 - self.machine.cycle() as i64;
        self.output = std::mem::take(&mut earlier.output);
        self.notices.splice(..0, earlier.take_notices());
        self.watch = std::mem::take(&mut earlier.watch);
        self.debugger = std::mem::take(&mut earlier.debugger);
        self.debugger.after_jump_in_time(&self.machine);
        if let Some(time) = earlier.machine.time().filter(|_| earlier.has_own_time) {
            self.set_time(time);
        }
    }

    pub fn has_run(&self) -> bool {
        self.timeline.earliest().is_some()
    }

    /// Runs to the end of the video frame, to `limit` or to a breakpoint, whichever comes first.
    pub fn run_frame(&mut self, limit: u64) -> Result<Sound> {
        let start = self.machine.cycle();
        let end =
            self.machine.frame_end().min(start.saturating_add(limit.saturating_sub(self.now())));
        // A reset ends the line that was being printed.
        self.paper.feed(&mut self.machine);
        self.timeline.before_run(&mut self.machine, &self.disks);
        let is_observed = self.debugger.is_needed() || !self.watch.places.is_empty();
        if is_observed {
            self.machine.run_watched(end, &mut [&mut self.debugger, &mut self.watch]);
        } else {
            self.machine.run_until(end);
        }
        self.timeline.after_run(&self.machine);
        self.overshoot = self.now().saturating_sub(limit);
        let sound = self.machine.take_sound(start);
        self.paper.feed(&mut self.machine);
        self.follow_disks(start);
        H::after_frame(self, &sound)?;
        companion::follow(self);
        if is_observed {
            self.output += &self.debugger.after_run(&self.machine, &mut self.notices)?;
        }
        Ok(sound)
    }

    /// The words on the screen, with those that are drawn in a font that has been found so far.
    pub fn screen_text(&mut self) -> ScreenText {
        let Self { machine, disks, companion, reader, .. } = self;
        reader.read(machine, disks, || {
            let companion = companion.as_mut()?;
            companion.search(disks);
            companion.take_new_fonts()
        })
    }

    /// The same, but a font that is lacking is searched for at once.
    pub fn all_screen_text(&mut self) -> ScreenText {
        self.reader.hurry();
        self.screen_text()
    }

    /// Notes what the program has done with the disks since the cycle `start`.
    fn follow_disks(&mut self, start: u64) {
        if self.machine.is_booting_floppy() {
            let by_player =
                self.reset_at.is_some_and(|it| self.now() - it < crate::cycles(BOOT_AFTER_RESET));
            let booted = self.disks.index_in(Bay::Floppy(0));
            self.change_game(booted.filter(|&it| self.disks.is_another_game(it, by_player)));
        } else {
            self.disks.note_use(&self.machine, self.now());
        }
        if self.asks_on_refusal {
            self.refusals.look(&self.machine, &self.disks, &self.timeline, start);
        }
    }

    fn change_game(&mut self, game: Option<usize>) {
        if let Some(index) = game {
            self.disks.change_game(index);
            H::after_jump(self);
        }
    }

    /// Sets the clock card, which then runs on at the machine's pace.
    pub fn set_time(&mut self, time: Time) {
        self.has_own_time = true;
        self.machine.set_time(time);
    }

    /// Keeps the clock card at the real time, unless it has been set. Call it before each run.
    pub fn follow_real_time(&mut self, now: Time) {
        if !self.has_own_time {
            self.machine.hold_time(now);
        }
    }

    /// Why the program has just failed, if it has and that can be told. Whoever wants to know asks
    /// after each frame, which began in the cycle `start`.
    pub fn diagnose(&mut self, start: u64) -> Option<Cause> {
        self.postmortem.look(&self.machine, &self.timeline, start)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn insert(&mut self, index: usize, drive: usize) {
        H::before_eject(self);
        self.disks.insert(&mut self.machine, index, drive);
        self.companion.iter_mut().for_each(Companion::after_insertion);
    }

    pub fn eject(&mut self, bay: Bay) {
        H::before_eject(self);
        self.disks.eject(&mut self.machine, bay);
    }

    /// Takes out the floppy in this drive or, if there is none, the block device's disk.
    pub fn eject_drive(&mut self, drive: usize) {
        self.eject(self.disks.bay_of_drive(drive));
    }

    pub fn swap_drives(&mut self) {
        H::before_eject(self);
        self.disks.swap(&mut self.machine);
    }

    pub fn reset(&mut self) {
        // With Open Apple held, a IIe boots afresh.
        let is_afresh = self.machine.model().is_iie() && self.machine.game_port().buttons[0];
        let game = self.game_at_boot().filter(|_| is_afresh);
        self.before_restart(game);
        self.machine.keyboard().forget_queue();
        self.machine.reset();
        self.reset_at = Some(self.now());
        self.change_game(game);
    }

    pub fn power_cycle(&mut self) {
        let game = self.game_at_boot();
        self.before_restart(game);
        self.power_up();
        self.change_game(game);
    }

    /// Puts a disk in drive 1, and starts the game on it.
    pub fn boot(&mut self, index: usize) {
        let game = Some(index).filter(|_| self.disks.game_index() != Some(index));
        self.before_restart(game);
        self.insert(index, 0);
        self.machine.slots_mut().boot_from(self.disks.disks()[index].bay_for(0));
        self.power_up();
        self.change_game(game);
    }

    /// The disk that a fresh start would boot, if that is another game's.
    fn game_at_boot(&self) -> Option<usize> {
        let index = self.disks.index_in(self.machine.slots().boot_bay());
        index.filter(|&index| self.disks.is_another_game(index, true))
    }

    fn before_restart(&mut self, next_game: Option<usize>) {
        H::before_restart(self, next_game.is_some());
        (self.refusals, self.postmortem) = Default::default();
    }

    /// With the disks that are in play, and the index of each.
    pub fn state(&self) -> (State, Vec<usize>) {
        self.state_with(|disk| disk.is_in_play)
    }

    pub fn state_with_every_disk(&self) -> State {
        self.state_with(|_| true).0
    }

    fn state_with(&self, is_chosen: fn(&Disk) -> bool) -> (State, Vec<usize>) {
        let (disks, indexes) = self.disks.for_state(is_chosen);
        (State { machine: self.machine.bare_clone(), disks, overshoot: self.overshoot }, indexes)
    }

    /// Continues from a state, whose first disk is the game's own if `has_game`. The host must have
    /// saved what was written to the disks.
    pub fn load(&mut self, mut state: State, disks: &[Loaded], has_game: bool) {
        let had_run = self.has_run();
        self.disks.load(&mut state, disks, has_game);
        self.forget_past();
        if had_run {
            self.paper.tear_off(&mut self.machine);
        }
        self.jump_in_time(state.machine);
        self.overshoot = state.overshoot;
    }

    pub fn forget_past(&mut self) {
        (self.timeline, self.refusals) = Default::default();
    }

    pub(crate) fn debug(&mut self, command: &DebugCommand) -> Result<()> {
        let Self { machine, debugger, timeline, host, .. } = self;
        match debugger.perform(command, machine, timeline, |path| host.create_trace(path))? {
            Effect::Show(lines) => self.output.extend(lines.into_iter().map(|line| line + "\n")),
            Effect::GoBack { cycle, hit } => {
                self.go_back_to(cycle);
                let Self { machine, debugger, output, .. } = self;
                *output += &debugger.arrival(hit, machine.registers, machine.view());
            }
        }
        Ok(())
    }

    /// The earliest cycle that can be gone back to.
    pub fn earliest(&self) -> u64 {
        self.timeline.earliest().unwrap_or(self.machine.cycle())
    }

    /// Takes the machine and the disks back to this cycle, or as near as is kept.
    pub fn go_back_to(&mut self, cycle: u64) {
        if cycle < self.machine.cycle()
            && let Some(moment) = self.timeline.go_back(cycle)
        {
            self.return_to(moment);
        }
    }

    pub fn rewind(&mut self, seconds: f64) {
        self.go_back_to(self.machine.cycle().saturating_sub(self.machine.cycles(seconds)));
    }

    fn return_to(&mut self, (machine, arrangement): (Machine, Arrangement)) {
        H::before_rewind(self);
        let undone = self.disks.go_back(&self.machine, arrangement, &machine);
        self.refusals.after_rewind(machine.cycle());
        self.jump_in_time(machine);
        H::after_rewind(self, &undone);
    }

    /// The protected disk that a program has tried to write to, until that has been answered.
    pub fn refused_disk(&self) -> Option<usize> {
        let index = self.refusals.unanswered.as_ref()?.disk;
        self.disks.disks()[index].write_protected().then_some(index)
    }

    /// If the write is to be tried again, the machine goes back to just before the program tried
    /// it. The caller then lifts the protection.
    pub fn answer_refusal(&mut self, tries_again: bool) {
        if let Some(Refusal { before, .. }) = self.refusals.unanswered.take()
            && tries_again
        {
            self.return_to(before);
        }
    }

    fn jump_in_time(&mut self, machine: Machine) {
        self.lead += self.machine.cycle() as i64 - machine.cycle() as i64;
        (self.machine, self.overshoot) = (machine, 0);
        self.postmortem = Postmortem::default();
        H::after_jump(self);
        self.debugger.after_jump_in_time(&self.machine);
        if let Some(companion) = self.companion.as_mut().filter(|it| it.follows) {
            companion.search(&self.disks);
            companion.after_jump_in_time(&self.machine);
        }
    }

    /// Adds the watches' report to the output, and closes the trace.
    pub fn end(&mut self) -> Result<()> {
        self.output += &self.watch.report(self.machine.model().chip());
        self.debugger.end_trace()
    }
}
