//! The play loop's body: it runs the machine in step with the wall clock, plays its sound, and reads
//! the gamepad. A front end calls `handle`, `tick` and `wait` in turn, and draws in between.

mod attachment;
mod games;

use std::time::Duration;

use anyhow::Result;
pub use attachment::{Attachment, DebuggerState, Detached};
use web_time::Instant;
use winesap_machine::Machine;
use winesap_machine::video::Frame;
use winesap_session::screen_text::ScreenText;
use winesap_session::{Plan, Progress};

use crate::gamepad::Gamepad;
use crate::games::shelf;
use crate::play::{
    Action, CompanionView, Controls, FrontEnd, Held, Joystick, Notices, Options, Overlay, Overview,
    Pace, Refusal, Speed, paste, report, tick_cycles, tick_length,
};
use crate::settings::{Preferences, Scope};
use crate::{Session, console, disk_files, saves, sound};

pub struct Player {
    controls: Controls,
    notices: Notices,
    pace: Pace,
    /// The speed of the last tick, which is higher than the chosen one while a disk loads.
    speed: Speed,
    debugger: DebuggerState,
    pub gamepad: Gamepad,
    sound: Option<sound::Output>,
    /// The game and the count of its disks, as they were last put on the shelf.
    shelved: Option<(Option<usize>, usize)>,
    started: Instant,
    /// `None` if the machine was stopped then.
    last_tick: Option<Instant>,
}

impl Player {
    pub fn new(session: &mut Session, options: Options) -> Self {
        let mut controls = Controls::new(options);
        controls.begin(controls.options.offers_state, session);
        let Options { settings, mute, .. } = &controls.options;
        Self {
            notices: Notices::default(),
            pace: Pace::default(),
            speed: settings.speed(),
            debugger: DebuggerState::Closed,
            gamepad: Gamepad::find(settings.gamepad.as_deref()),
            sound: (!mute).then(sound::Output::open),
            controls,
            shelved: None,
            started: Instant::now(),
            last_tick: None,
        }
    }

    /// The options, as the player has changed them.
    pub fn options(&self) -> &Options {
        &self.controls.options
    }

    pub fn settings(&self) -> &Preferences {
        &self.controls.options.settings
    }

    /// Changes a setting, or removes it. A failure becomes a notice.
    pub fn set(&mut self, scope: Scope, key: &str, value: Option<&str>, session: &mut Session) {
        report(self.controls.set(scope, key, value, session), session);
    }

    /// Takes the input of one tick.
    pub fn handle(&mut self, actions: &[Action], mut held: Held, session: &mut Session) {
        let (mut actions, Controls { options, overlay, .. }) = (actions.to_vec(), &self.controls);
        let count = actions.len();
        self.gamepad.add_to(&mut actions, &mut held, &options.settings, overlay.is_some());
        // The pad is still read, for the page that shows its buttons.
        if self.controls.is_suspended {
            actions.truncate(count);
        }
        self.controls.handle(&actions, held, session);
    }

    /// The machine waits while the front end shows something else, or has lost the focus.
    pub fn suspend(&mut self, is_suspended: bool) {
        self.controls.is_suspended = is_suspended;
    }

    /// What steers the joystick now. The arrows do not while a panel or a pause holds the machine.
    pub fn steering(&self) -> Joystick {
        match self.settings().joystick() {
            Joystick::Arrows if self.controls.holds_machine() => Joystick::Off,
            joystick => joystick,
        }
    }

    /// Types text, or reports why there is none.
    pub fn paste(&mut self, text: Result<String>, session: &mut Session) {
        report(text.and_then(|text| paste(&text, session)), session);
    }

    pub fn overlay(&self) -> Option<&Overlay> {
        self.controls.overlay.as_ref()
    }

    pub fn is_paused(&self) -> bool {
        self.controls.is_paused
    }

    pub fn has_debugger_open(&self) -> bool {
        self.debugger != DebuggerState::Closed
    }

    /// The notices of this run, the oldest first.
    pub fn past_notices(&self) -> &[String] {
        &self.notices.past
    }

    /// Shows a short message.
    pub fn say(&mut self, text: &str) {
        self.notices.set_feedback(text.to_owned(), self.started.elapsed());
    }

    /// Runs the machine for one tick, and saves what is due. Returns whether the run continues.
    pub fn tick(
        &mut self,
        session: &mut Session,
        plan: &mut Plan,
        attachment: &mut dyn Attachment,
    ) -> Result<bool> {
        if let Some(companion) = &mut session.companion {
            companion.search(&session.disks);
            companion.inserts_disks = self.options().inserts_disks();
        }
        self.follow_game(session);
        let toggles = std::mem::take(&mut self.controls.toggles_debugger);
        let mut continues = attachment.serve(toggles, session, plan);
        self.debugger = attachment.debugger();
        if self.debugger == DebuggerState::Running {
            self.controls.is_paused = false;
        }
        if continues && !self.is_stopped() {
            continues = self.run(session, plan, attachment)?;
            self.debugger = attachment.debugger();
        }
        disk_files::autosave(session, Instant::now);
        let now = (!self.is_stopped()).then(Instant::now);
        let passed = std::mem::replace(&mut self.last_tick, now).zip(now);
        saves::tick(session, passed.map_or(Duration::ZERO, |(then, now)| now - then));
        self.collect_notices(session, attachment);
        attachment.show(session)?;
        Ok(continues && !console::interrupted())
    }

    /// A program can boot another game, and a load or a rewind can go back to one.
    fn follow_game(&mut self, session: &mut Session) {
        let in_play = session.disks.disks().iter().filter(|disk| disk.is_in_play).count();
        let now = (session.disks.game_index(), in_play);
        let before = self.shelved.replace(now);
        if before.is_some_and(|(game, _)| game != now.0) {
            self.controls.follow_settings(session);
        }
        if before != Some(now) && self.options().keeps_history {
            shelf::note(session);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.controls.holds_machine() || self.debugger == DebuggerState::Stopped
    }

    /// Returns false when the plan is finished.
    fn run(
        &mut self,
        session: &mut Session,
        plan: &mut Plan,
        attachment: &mut dyn Attachment,
    ) -> Result<bool> {
        let (settings, started) = (&self.controls.options.settings, Instant::now());
        self.speed = self.pace.speed(settings, &session.machine);
        let end = session.now().saturating_add(tick_cycles(self.speed, &session.machine));
        let clock_hz = session.machine.standard().clock_hz() as f64;
        session.machine.set_drawing(self.speed != Speed::Max);
        if self.options().follows_real_time {
            session.follow_real_time(chrono::Local::now().naive_local());
        }
        loop {
            let Progress::RunUntil(limit) = plan.advance(session)? else { return Ok(false) };
            let Some(allowed) = attachment.run_limit(session, plan) else { return Ok(true) };
            let sound = session.run_frame(limit.min(allowed).min(end))?;
            self.pace.hear(&sound);
            // Sound that starts during a load is played from its first edge.
            let speed = self.pace.speed(settings, &session.machine);
            if let (Some(output), Speed::Times(times)) = (&mut self.sound, speed) {
                output.play(&sound, clock_hz * times, settings.volume());
            }
            if session.now() >= end
                || speed != self.speed
                || started.elapsed() > tick_length(&session.machine)
            {
                self.speed = speed;
                return Ok(true);
            }
        }
    }

    fn collect_notices(&mut self, session: &mut Session, attachment: &mut dyn Attachment) {
        let now = self.started.elapsed();
        self.notices.expire(now);
        session.notices.extend(self.sound.iter_mut().flat_map(|sound| sound.take_notices()));
        for notice in session.take_notices() {
            if self.notices.add(&notice, now) {
                attachment.log(&notice);
            }
        }
        // The app asks with buttons.
        let refusal = Refusal::of(session).filter(|_| self.options().front_end != FrontEnd::App);
        if let Some(question) = self.notices.set_question(refusal.map(|it| it.question())) {
            attachment.log(question);
        }
        let answer = std::mem::take(&mut session.host.answers).pop();
        if let Some(feedback) = self.controls.feedback.take().or(answer) {
            self.notices.set_feedback(feedback, now);
        }
    }

    /// Whether the machine is running as fast as it can.
    pub fn is_unlimited(&self) -> bool {
        self.speed == Speed::Max && !self.is_stopped()
    }

    /// How long it is until the next tick is due.
    pub fn delay(&mut self, session: &Session) -> Duration {
        let is_unlimited = self.is_unlimited();
        let (now, tick) = (self.started.elapsed(), tick_length(&session.machine));
        self.pace.measure(now, is_unlimited.then(|| session.now()));
        self.pace.delay(now, tick, is_unlimited)
    }

    pub fn wait(&mut self, session: &Session) {
        std::thread::sleep(self.delay(session));
    }

    /// For how long nothing will happen unless the player acts. `None` while ticks have work to do.
    pub fn idle_time(&mut self, session: &Session) -> Option<Duration> {
        let is_idle = self.is_stopped()
            && !self.controls.is_rewinding()
            && !self.has_debugger_open()
            && !disk_files::is_busy(session);
        self.sound.iter_mut().filter(|_| is_idle).for_each(sound::Output::rest);
        let expiry = self.notices.next_expiry();
        is_idle
            .then(|| expiry.map_or(Duration::MAX, |it| it.saturating_sub(self.started.elapsed())))
    }

    /// The machine of the game that the player is being asked to resume, if any.
    pub fn offered(&self) -> Option<&Machine> {
        self.controls.offered()
    }

    pub fn frame(&self, session: &mut Session) -> Frame {
        if let Some(offered) = self.offered() {
            return offered.still_frame();
        }
        if self.debugger != DebuggerState::Closed && self.is_stopped() {
            return session.machine.still_frame();
        }
        session.machine.frame().cloned().unwrap_or_else(|| session.machine.next_frame())
    }

    pub fn screen_text(&self, session: &mut Session) -> ScreenText {
        self.offered().map_or_else(|| session.screen_text(), ScreenText::of_text_page)
    }

    /// `None` unless the companion is on view.
    pub fn companion(&self, session: &Session) -> Option<CompanionView> {
        self.controls.companion_view(session)
    }

    pub fn overview(&self, session: &Session) -> Overview {
        let mut overview =
            Overview { notices: self.notices.on_view(), ..self.controls.overview(session) };
        if !overview.is_held {
            overview.motion = match self.speed {
                _ if self.debugger != DebuggerState::Closed && self.is_stopped() => {
                    "debugger".to_owned()
                }
                Speed::Max if self.options().front_end == FrontEnd::App => {
                    match self.settings().speed() {
                        Speed::Max => {
                            self.pace.measured().map_or(String::new(), |it| format!("{it} MHz"))
                        }
                        _ => "Loading".to_owned(),
                    }
                }
                Speed::Max => self.speed.label(),
                _ => self.settings().speed().label(),
            };
        }
        overview
    }
}
