//! The terminal's share in a run: it opens and closes the debugger's screen, and holds back notices
//! and results while a screen would be drawn over them.

use anyhow::{Context, Result};
use crossterm::event::Event;
use ratatui::Frame;
use winesap_host::play::{FrontEnd, Options};
use winesap_host::{Attachment, DebuggerState, Session, console};
use winesap_session::Plan;

use crate::debugger::{DebuggerScreen, Next};
use crate::tty::Tty;

pub struct TerminalAttachment {
    /// Open while the debugger is, or all the time if the game is played in the terminal.
    tty: Option<Tty>,
    keeps_screen: bool,
    debugger: Option<DebuggerScreen>,
    /// The debugger opens as soon as the script is over.
    starts_in_debugger: bool,
    /// The count of stops when the debugger was last open. A later stop opens it again.
    stops_seen: Option<u64>,
}

impl TerminalAttachment {
    /// Fails if the options need a terminal, and there is none.
    pub fn new(options: &Options) -> Result<Self> {
        if options.debugs || options.front_end == FrontEnd::Terminal {
            Tty::check()?;
        }
        Ok(Self {
            tty: None,
            keeps_screen: false,
            debugger: None,
            starts_in_debugger: options.debugs,
            stops_seen: None,
        })
    }

    /// Takes over the whole screen until the run ends.
    pub(crate) fn keep_screen(&mut self) -> Result<()> {
        (self.tty, self.keeps_screen) = (Some(Tty::open()?), true);
        Ok(())
    }

    /// The events that are not for the debugger.
    pub(crate) fn events(&self) -> Vec<Event> {
        let tty = self.tty.as_ref().filter(|_| self.debugger.is_none());
        tty.map_or(Vec::new(), |tty| tty.events().collect())
    }

    pub(crate) fn report_mouse(&mut self, is_wanted: bool) -> Result<()> {
        let is_wanted = is_wanted && self.debugger.is_none();
        Ok(self.tty.as_mut().map_or(Ok(()), |tty| tty.report_mouse(is_wanted))?)
    }

    pub(crate) fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        Ok(self.tty.as_mut().map_or(Ok(()), |tty| tty.draw(draw))?)
    }

    /// Whether the debugger has been open, and is closed now.
    pub(crate) fn has_left_debugger(&self) -> bool {
        self.debugger.is_none() && self.stops_seen.is_some()
    }

    /// Whether a breakpoint has been hit since the debugger was closed.
    fn has_new_stop(&self, session: &Session) -> bool {
        self.debugger.is_none() && self.stops_seen.is_some_and(|it| it != session.debugger.stops)
    }

    fn must_open_debugger(&self, session: &Session, plan: &Plan) -> bool {
        let is_first = self.starts_in_debugger && self.stops_seen.is_none();
        (is_first || self.has_new_stop(session)) && plan.script_is_over()
    }

    fn open_debugger(&mut self, session: &mut Session) {
        match self.tty.take().map_or_else(Tty::open, Ok).context("The debugger cannot open") {
            Ok(tty) => (self.tty, self.debugger) = (Some(tty), Some(DebuggerScreen::new(session))),
            Err(error) => session.notices.push(format!("{error:#}.")),
        }
        self.stops_seen = Some(session.debugger.stops);
    }

    fn close_debugger(&mut self, session: &mut Session) {
        session.debugger.halt(&session.machine);
        (self.debugger, self.stops_seen) = (None, Some(session.debugger.stops));
        self.tty.take_if(|_| !self.keeps_screen);
    }
}

impl Attachment for TerminalAttachment {
    fn serve(&mut self, toggles: bool, session: &mut Session, plan: &Plan) -> bool {
        if let (Some(debugger), Some(tty)) = (&mut self.debugger, &self.tty) {
            match if toggles { Next::Close } else { debugger.serve(tty, session) } {
                Next::Stay => {}
                Next::Close => self.close_debugger(session),
                Next::Quit => return false,
            }
        } else if toggles || self.must_open_debugger(session, plan) {
            self.open_debugger(session);
        }
        true
    }

    fn debugger(&self) -> DebuggerState {
        match &self.debugger {
            None => DebuggerState::Closed,
            Some(debugger) if debugger.is_running() => DebuggerState::Running,
            Some(_) => DebuggerState::Stopped,
        }
    }

    fn run_limit(&mut self, session: &mut Session, plan: &Plan) -> Option<u64> {
        match &mut self.debugger {
            Some(debugger) => debugger.advance(session),
            None => (!self.must_open_debugger(session, plan)).then_some(u64::MAX),
        }
    }

    fn log(&mut self, notice: &str) {
        self.debugger.iter_mut().for_each(|debugger| debugger.log(notice));
        self.tty.as_mut().map_or_else(|| console::say(notice), |tty| tty.say_later(notice));
    }

    fn show(&mut self, session: &mut Session) -> Result<()> {
        // The report of a stop waits for the debugger that the stop is about to open.
        if self.has_new_stop(session) {
            return Ok(());
        }
        let output = std::mem::take(&mut session.output);
        match (&mut self.debugger, &mut self.tty) {
            (Some(debugger), Some(tty)) => {
                debugger.log(&output);
                debugger.show(tty, session)?;
            }
            (_, Some(tty)) => tty.print_later(&output),
            _ => console::print(&output)?,
        }
        Ok(())
    }
}
