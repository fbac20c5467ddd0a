//! What the player's keys and commands do: to the Apple, or to the list that is open.

mod commands;
mod companion;
mod states;

use anyhow::{Result, ensure};
pub use companion::{CompanionView, Tab};
use winesap_machine::Machine;
use winesap_session::keys;

use super::pointer::PointerTracker;
use super::rewind::Rewind;
use super::{Action, Command, FrontEnd, Held, Joystick, Options, Overlay, Overview, overview};
use crate::Session;
use crate::settings::Scope;

/// More would take the Apple hours to read.
const LONGEST_PASTE: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Controls {
    pub(crate) options: Options,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) is_paused: bool,
    /// The front end shows something else, or has lost the focus.
    pub(crate) is_suspended: bool,
    shows_whole_map: bool,
    /// The companion's, once the player has chosen one.
    tab: Option<Tab>,
    /// A short answer to the last key, for the screen only.
    pub(crate) feedback: Option<String>,
    /// F7 has been pressed, and the debugger has not been told yet.
    pub(crate) toggles_debugger: bool,
    /// The reset key is down.
    resets: bool,
    lower_case: bool,
    rewind: Option<Rewind>,
    /// The slot that was used last, from 0.
    slot: usize,
    /// The stick as the machine was last given it. `None` after a jump in time.
    last_stick: Option<([u8; 2], [bool; 2])>,
    pointer: PointerTracker,
}

impl Controls {
    pub(crate) fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The machine whose screen is shown behind the offer to resume.
    pub(crate) fn offered(&self) -> Option<&Machine> {
        let Some(Overlay::ResumeOffer(offered)) = &self.overlay else { return None };
        Some(&offered.state.machine)
    }

    pub(crate) fn holds_machine(&self) -> bool {
        self.is_paused || self.is_suspended || self.overlay.is_some() || self.is_rewinding()
    }

    pub(crate) fn is_rewinding(&self) -> bool {
        self.rewind.is_some()
    }

    /// It has no notices, and a `motion` only while the player holds the machine.
    pub(crate) fn overview(&self, session: &Session) -> Overview {
        let rewinding = self.rewind.as_ref().map(|rewind| rewind.status(session));
        let motion = rewinding.or(self.is_paused.then(|| "paused".to_owned()));
        Overview {
            drives: overview::drives(session),
            is_held: motion.is_some(),
            motion: motion.unwrap_or_default(),
            lower_case: self.lower_case && session.machine.model().is_iie(),
            notices: Vec::new(),
            panel: self.overlay.as_ref().map(|it| it.panel(self.options.front_end, session)),
        }
    }

    /// Call it once in each tick.
    pub(crate) fn handle(&mut self, actions: &[Action], mut held: Held, session: &mut Session) {
        for &action in actions {
            let in_overlay = self.overlay.as_ref().and_then(|it| it.command_for(action));
            match (in_overlay, action) {
                (Some(command), _) | (_, Action::Do(command)) => {
                    report(self.perform(command, session), session);
                }
                // A stray key must not answer the offer to resume.
                (_, Action::Host(_)) if self.offered().is_some() => {}
                (_, Action::Host(chord)) => {
                    let performed = Command::of(chord).map(|it| self.perform(it, session));
                    report(performed.unwrap_or(Ok(())), session);
                }
                _ if self.overlay.is_some() || self.is_suspended => {}
                _ if self.is_paused => self.say("Paused. Press End to continue."),
                (_, Action::Type { code, is_repeat: true, .. }) => {
                    session.machine.keyboard().repeat(code);
                }
                (_, Action::Type { code, .. }) => session.machine.keyboard().press(code),
            }
        }
        self.lower_case = held.lower_case;
        self.follow_rewind_key(held.rewind, session);
        session.machine.keyboard().held = held.key;
        if self.last_stick.is_none() {
            self.pointer.after_jump();
        }
        self.pointer.follow(held.pointer, self.holds_machine(), &mut session.machine);
        if let Some((stick, buttons)) = held.pointer.map(|it| it.as_joystick)
            && self.options.settings.joystick() == Joystick::Mouse
            && self.options.front_end != FrontEnd::Terminal
        {
            held.stick = if held.stick == Held::CENTRED { stick } else { held.stick };
            held.buttons = [0, 1].map(|at| held.buttons[at] || buttons[at]);
        }
        // Only changes are passed on, so that a script can steer too.
        if self.last_stick.replace((held.stick, held.buttons)) != Some((held.stick, held.buttons)) {
            let port = session.machine.game_port();
            port.paddles[..2].copy_from_slice(&held.stick);
            port.buttons = held.buttons;
        }
        // A reset looks at Open Apple, which may have gone down in the same tick.
        if std::mem::take(&mut self.resets) {
            session.reset();
        }
    }

    fn follow_rewind_key(&mut self, is_held: bool, session: &mut Session) {
        if is_held && self.overlay.is_none() && !self.is_suspended {
            self.rewind.get_or_insert_with(|| Rewind::begin(session)).tick(session);
            self.last_stick = None;
        } else {
            self.rewind = None;
        }
    }

    fn say(&mut self, feedback: impl Into<String>) {
        self.feedback = Some(feedback.into());
    }

    pub(crate) fn set(
        &mut self,
        scope: Scope,
        key: &str,
        value: Option<&str>,
        session: &mut Session,
    ) -> Result<()> {
        let stored = self.options.settings.set(scope, key, value, session);
        session.display = self.options.settings.display();
        session.clears_memory = self.options.settings.clears_memory();
        stored
    }
}

pub(crate) fn paste(text: &str, session: &mut Session) -> Result<()> {
    ensure!(text.len() <= LONGEST_PASTE, "The text is too long to paste. The limit is 1 MiB");
    session.machine.keyboard().type_text(&keys::from_text(text));
    Ok(())
}

/// An error from a key becomes a notice, and play continues.
pub(crate) fn report(outcome: Result<()>, session: &mut Session) {
    session.notices.extend(outcome.err().map(|error| format!("{error:#}.")));
}
