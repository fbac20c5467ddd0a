//! What a run is to do, and when it is over: a script, a text to wait for, a time limit.

use anyhow::{Context, Result, bail, ensure};
use winesap_machine::{Area, CLOCK_HZ};

use crate::debugger::{DebugCommand, listing};
use crate::script::{Command, Script};
use crate::{Click, Host, Session};

/// How long a script's command waits for its end, unless the script says otherwise.
const DEFAULT_TIMEOUT: f64 = 60.0;
/// Reading drawn letters takes far longer than running a frame, so a wait does it only this often.
const READING: u64 = CLOCK_HZ / 10;

#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    /// Run on, but not past this time of the session's without asking again.
    RunUntil(u64),
    Finished,
}

/// Its spans of time are in seconds.
pub struct Plan {
    script: Script,
    /// The command under way.
    next: usize,
    began: Option<Beginning>,
    /// A breakpoint has cut the command before it short.
    was_cut_short: bool,
    click: Click,
    timeout: f64,
    until: Option<String>,
    seconds: Option<f64>,
    /// If the run has no other end, it ends this long after the script.
    lingers: Option<f64>,
    end: Option<u64>,
    /// When the drawn letters are read next.
    next_reading: u64,
}

#[derive(Clone, Copy)]
struct Beginning {
    time: u64,
    /// The debugger's count.
    stops: u64,
}

impl Plan {
    pub fn new(
        script: Script,
        until: Option<String>,
        seconds: Option<f64>,
        lingers: Option<f64>,
    ) -> Self {
        let timeout = DEFAULT_TIMEOUT;
        Self {
            script,
            next: 0,
            began: None,
            was_cut_short: false,
            click: Click::default(),
            timeout,
            until,
            seconds,
            lingers,
            end: None,
            next_reading: 0,
        }
    }

    /// One that a user has typed, who can also give up on it.
    pub fn of_one(command: Command) -> Self {
        let script = Script { name: String::new(), commands: vec![(1, command)] };
        Self { timeout: f64::INFINITY, ..Self::new(script, None, None, Some(0.0)) }
    }

    pub fn script_is_over(&self) -> bool {
        self.next == self.script.commands.len()
    }

    /// Does all that is due now. Call it before each frame.
    pub fn advance(&mut self, session: &mut Session<impl Host>) -> Result<Progress> {
        self.end = self.end.or(self.seconds.map(|seconds| session.machine.cycles(seconds)));
        let mut pause_at = u64::MAX;
        while let Some((line, command)) = self.script.commands.get(self.next) {
            if *command == Command::Quit {
                return Ok(Progress::Finished);
            }
            let line = *line;
            match self.work_on_command(session) {
                Ok(None) => (self.next, self.began) = (self.next + 1, None),
                Ok(Some(time)) => {
                    pause_at = time;
                    break;
                }
                Err(error) if self.script.name.is_empty() => return Err(error),
                Err(error) => {
                    return Err(error.context(format!("{}, line {line}", self.script.name)));
                }
            }
        }

        let unfinished = self.script.commands.get(self.next);
        if unfinished.is_none() && self.end.is_none() {
            self.end = self.lingers.map(|seconds| session.now() + session.machine.cycles(seconds));
        }
        if self.until.as_ref().is_some_and(|text| shows(text, self.next_reading, session)) {
            return Ok(Progress::Finished);
        }
        if session.now() >= self.next_reading {
            self.next_reading = session.now() + READING;
        }
        let end = self.end.unwrap_or(u64::MAX);
        match (&self.until, unfinished) {
            _ if session.now() < end => Ok(Progress::RunUntil(pause_at.min(end))),
            (Some(text), _) => {
                bail!("the screen did not show \"{text}\" within {} seconds", seconds(end, session))
            }
            (None, Some((line, _))) => {
                bail!("{}, line {line}: the time given by --seconds ran out", self.script.name)
            }
            (None, None) => Ok(Progress::Finished),
        }
    }

    /// The time that the command waits until, or `None` once it is over.
    fn work_on_command(&mut self, session: &mut Session<impl Host>) -> Result<Option<u64>> {
        let (_, command) = &self.script.commands[self.next];
        if self.began.is_none() {
            self.click = Click::default();
            match (command, std::mem::take(&mut self.was_cut_short)) {
                // Whether a program meets its breakpoint before or after it takes the last key is
                // chance, and a script must not depend on that.
                (Command::Debug(DebugCommand::Continue), true) => return Ok(None),
                (Command::Timeout { seconds }, _) => self.timeout = *seconds,
                _ => perform(command, session)?,
            }
        }
        let (now, stops) = (session.now(), session.debugger.stops);
        let began = *self.began.get_or_insert(Beginning { time: now, stops });
        if stops != began.stops {
            self.was_cut_short = !matches!(command, Command::Debug(_));
            if matches!(command, Command::Click(_)) {
                session.machine.set_mouse_button(false);
            }
            return Ok(None);
        }
        let after = |seconds| began.time.saturating_add(session.machine.cycles(seconds));
        let deadline = self.end.unwrap_or(u64::MAX).min(after(self.timeout));
        if let Command::Wait { seconds } = command {
            return Ok(Some(after(*seconds)).filter(|&end| now < end));
        }
        let waited = seconds(deadline.saturating_sub(began.time), session);
        let unread = session.machine.keyboard().unread();
        match command {
            Command::Type(_) if unread > 0 => ensure!(
                now < deadline,
                "after {waited} seconds the program had not read {unread} of the keys"
            ),
            Command::Expect(text) if !shows(text, self.next_reading, session) => {
                ensure!(
                    now < deadline,
                    "the screen did not show \"{text}\" within {waited} seconds"
                );
            }
            Command::Click(_) => {
                if self.click.is_over(&mut session.machine) {
                    return Ok(None);
                }
                ensure!(
                    now < deadline,
                    "after {waited} seconds the program had not read the mouse"
                );
            }
            Command::Debug(command) if command.runs() => {
                ensure!(now < deadline, "the program did not stop within {waited} seconds");
            }
            _ => return Ok(None),
        }
        Ok(Some(deadline))
    }
}

fn shows(text: &str, next_reading: u64, session: &mut Session<impl Host>) -> bool {
    if session.now() >= next_reading {
        return session.screen_text().shows(text);
    }
    session.machine.text_screen().shows(text)
}

fn seconds(cycles: u64, session: &Session<impl Host>) -> f64 {
    (cycles as f64 / session.machine.standard().clock_hz() as f64 * 100.0).round() / 100.0
}

fn perform<H: Host>(command: &Command, session: &mut Session<H>) -> Result<()> {
    let machine = &mut session.machine;
    match command {
        Command::Type(codes) => machine.keyboard().type_text(codes),
        Command::Eject { drive } => session.eject_drive(*drive),
        Command::Swap => session.swap_drives(),
        Command::PrintScreen => {
            let text = session.all_screen_text().shown();
            session.output += &text;
        }
        Command::Print(report) => {
            let companion = session.companion.as_mut().context("the companion is off")?;
            companion.look_at_party(machine);
            session.output += &companion.report(*report)?;
        }
        Command::File(command, path) => H::perform(session, *command, path)?,
        Command::Rewind { seconds } => session.rewind(*seconds),
        Command::Peek(span) => {
            let lines =
                listing::memory(&span.on(machine).fitted_in(machine)?, false, machine.view());
            session.output.extend(lines.into_iter().map(|line| line + "\n"));
        }
        Command::Poke { at, bytes } => {
            let place = at.on(machine).fitted_in(machine)?;
            ensure!(place.area != Some(Area::Rom), "the ROM cannot be written");
            for (address, &byte) in (place.start()..=u16::MAX).zip(bytes) {
                match place.area {
                    Some(area) => machine.poke_in(area, address, byte),
                    None => machine.poke(address, byte),
                }
            }
        }
        Command::Jump(at) => machine.registers.pc = at.on(machine).start(),
        Command::Watch(span) => session.watch.places.push(span.on(machine)),
        Command::Joystick(position) => machine.game_port().paddles[..2].copy_from_slice(position),
        Command::Button { number, down } => machine.game_port().buttons[*number] = *down,
        Command::MoveMouse(_) | Command::MouseButton { .. } | Command::Click(_)
            if machine.mouse().is_none() =>
        {
            bail!("this machine has no mouse card")
        }
        Command::MoveMouse(place) | Command::Click(Some(place)) => machine.move_mouse(*place),
        Command::MouseButton { down } => machine.set_mouse_button(*down),
        Command::SetTime(time) => {
            ensure!(machine.time().is_some(), "this machine has no clock card");
            session.set_time(*time);
        }
        Command::Reset => session.reset(),
        Command::Power => session.power_cycle(),
        Command::Interrupt(kind) => machine.request(*kind),
        Command::Debug(command) => session.debug(command)?,
        Command::Answer(text) => session.output += text,
        Command::Click(None)
        | Command::Wait { .. }
        | Command::Expect(_)
        | Command::Timeout { .. }
        | Command::Quit => {}
    }
    Ok(())
}
