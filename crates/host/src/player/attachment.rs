//! What a run has beside its front end.

use anyhow::Result;
use winesap_session::Plan;

use crate::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DebuggerState {
    Closed,
    Stopped,
    Running,
}

/// The terminal that the program was started in. It shows the debugger, and prints notices and
/// results.
pub trait Attachment {
    /// Opens or closes the debugger, and gives it its keys. `toggles` says that the debugger's key
    /// was pressed in the front end. Returns false if the user has quit.
    fn serve(&mut self, toggles: bool, session: &mut Session, plan: &Plan) -> bool;

    fn debugger(&self) -> DebuggerState;

    /// The session's time up to which the machine may run. `None` if it must stop now.
    fn run_limit(&mut self, session: &mut Session, plan: &Plan) -> Option<u64>;

    fn log(&mut self, notice: &str);

    /// Passes on the session's output, and draws the debugger.
    fn show(&mut self, session: &mut Session) -> Result<()>;
}

/// For a run that has no terminal.
pub struct Detached;

impl Attachment for Detached {
    fn serve(&mut self, toggles: bool, session: &mut Session, _: &Plan) -> bool {
        session.notices.extend(toggles.then(|| "The debugger needs a terminal.".to_owned()));
        true
    }

    fn debugger(&self) -> DebuggerState {
        DebuggerState::Closed
    }

    fn run_limit(&mut self, _: &mut Session, _: &Plan) -> Option<u64> {
        Some(u64::MAX)
    }

    fn log(&mut self, _: &str) {}

    fn show(&mut self, _: &mut Session) -> Result<()> {
        Ok(())
    }
}
