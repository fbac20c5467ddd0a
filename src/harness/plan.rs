//! What a run is to do, and when it is over: a script, a text to wait for, a time limit.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::script::{Command, Script};
use super::{Session, capture};
use crate::machine::{CLOCK_HZ, Machine};

/// How long a script waits for its keys to be read or its text to show, unless it says otherwise.
const DEFAULT_TIMEOUT: u64 = 60 * CLOCK_HZ;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Run on, but not past this cycle without asking again.
    RunUntil(u64),
    Finished,
}

pub(crate) struct Plan {
    script: Script,
    /// The command under way, and the cycle at which it began.
    next: usize,
    began: Option<u64>,
    timeout: u64,
    until: Option<String>,
    /// The cycle at which the run ends.
    end: Option<u64>,
    /// If the run has no other end, it ends this many cycles after the script.
    lingers: Option<u64>,
}

impl Plan {
    pub(crate) fn new(
        script: Script,
        until: Option<String>,
        end: Option<u64>,
        lingers: Option<u64>,
    ) -> Self {
        Self { script, next: 0, began: None, timeout: DEFAULT_TIMEOUT, until, end, lingers }
    }

    /// Does all that is due now. Call it before each frame.
    pub(crate) fn advance(&mut self, session: &mut Session) -> Result<Progress> {
        let mut pause_at = u64::MAX;
        while let Some((line, command)) = self.script.commands.get(self.next) {
            let is_new = self.began.is_none();
            let began = *self.began.get_or_insert(session.machine.cycle());
            let in_line = || format!("{}, line {line}", self.script.name);
            match command {
                Command::Quit => return Ok(Progress::Finished),
                Command::Timeout { cycles } => self.timeout = *cycles,
                _ if is_new => perform(command, session).with_context(in_line)?,
                _ => {}
            }
            let deadline = self.end.unwrap_or(u64::MAX).min(began + self.timeout);
            if let Some(cycle) =
                waits_until(command, &mut session.machine, began, deadline).with_context(in_line)?
            {
                pause_at = cycle;
                break;
            }
            (self.next, self.began) = (self.next + 1, None);
        }

        let (machine, unfinished) = (&session.machine, self.script.commands.get(self.next));
        if unfinished.is_none() && self.end.is_none() {
            self.end = self.lingers.map(|cycles| machine.cycle() + cycles);
        }
        if self.until.as_ref().is_some_and(|text| machine.text_screen().shows(text)) {
            return Ok(Progress::Finished);
        }
        let end = self.end.unwrap_or(u64::MAX);
        match (&self.until, unfinished) {
            _ if machine.cycle() < end => Ok(Progress::RunUntil(pause_at.min(end))),
            (Some(text), _) => {
                bail!("the screen did not show \"{text}\" within {} seconds", seconds(end))
            }
            (None, Some((line, _))) => {
                bail!("{}, line {line}: the time given by --seconds ran out", self.script.name)
            }
            (None, None) => Ok(Progress::Finished),
        }
    }
}

fn seconds(cycles: u64) -> f64 {
    (cycles as f64 / CLOCK_HZ as f64 * 100.0).round() / 100.0
}

/// `None` once the command is over.
fn waits_until(
    command: &Command,
    machine: &mut Machine,
    began: u64,
    deadline: u64,
) -> Result<Option<u64>> {
    let (now, waited) = (machine.cycle(), seconds(deadline.saturating_sub(began)));
    match command {
        Command::Wait { cycles } => return Ok(Some(began + cycles).filter(|&end| now < end)),
        Command::Type(_) if machine.keyboard().unread() > 0 => {
            let unread = machine.keyboard().unread();
            ensure!(
                now < deadline,
                "after {waited} seconds the program had not read {unread} of the keys"
            );
        }
        Command::Expect(text) if !machine.text_screen().shows(text) => {
            ensure!(now < deadline, "the screen did not show \"{text}\" within {waited} seconds");
        }
        _ => return Ok(None),
    }
    Ok(Some(deadline))
}

fn perform(command: &Command, session: &mut Session) -> Result<()> {
    let Session { machine, disks, .. } = session;
    match command {
        Command::Type(codes) => machine.keyboard().type_text(codes),
        Command::Insert { drive, image } => {
            let index = disks.add(image)?;
            disks.insert(machine, index, *drive);
        }
        Command::Eject { drive } => disks.eject_drive(machine, *drive),
        Command::Swap => disks.swap(machine),
        Command::Screenshot(path) => capture::screenshot(machine, session.display, path)?,
        Command::PrintScreen => session.output += &machine.text_screen().shown(),
        Command::DumpMemory(path) => capture::dump_memory(machine, path)?,
        Command::Peek(range) => session.output += &hex_dump(machine, range.clone()),
        Command::Poke { address, bytes } => {
            (*address..=u16::MAX).zip(bytes).for_each(|(at, &byte)| machine.poke(at, byte))
        }
        Command::Jump(address) => machine.registers.pc = *address,
        Command::Watch(range) => session.watch.ranges.push(range.clone()),
        Command::Joystick(position) => machine.game_port().paddles[..2].copy_from_slice(position),
        Command::Button { number, down } => machine.game_port().buttons[*number] = *down,
        Command::Reset => session.reset(),
        Command::Power => session.power_cycle(),
        Command::Interrupt(kind) => machine.request(*kind),
        Command::Wait { .. } | Command::Expect(_) | Command::Timeout { .. } | Command::Quit => {}
    }
    Ok(())
}

fn hex_dump(machine: &Machine, range: RangeInclusive<u16>) -> String {
    let addresses: Vec<u16> = range.collect();
    let line = |addresses: &[u16]| {
        let bytes: String =
            addresses.iter().map(|&at| format!(" {:02X}", machine.peek(at))).collect();
        format!("{:04X}:{bytes}\n", addresses[0])
    };
    addresses.chunks(16).map(line).collect()
}
