//! Calls the engine's town rules, on a machine that has booted them from a disk.

use anyhow::{Result, bail};

use crate::applesoft::{Float, Working};
use crate::harness::basic::addresses::RNDSEED;
use crate::harness::basic::interpreter::{fetch, run_to, store, word};
use crate::harness::cycles;
use crate::machine::Machine;
use crate::town::{Case, Formula, Input, Outcome};
use crate::world::engine::doorway::*;

const BOOT_SECONDS: f64 = 60.0;
/// With the largest entry that a table can have, rolling hit points takes six.
const FORMULA_SECONDS: f64 = 15.0;

/// What one side says to a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// The whole number that the game gets, and the bytes that BASIC had for it.
    Number(Outcome, Float),
    /// BASIC's own words.
    Error(String),
    None,
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self::Number(outcome, Working::from(outcome.value).stored().unwrap_or(Float::ZERO))
    }
}

/// A clone is independent, so each thread can have one.
#[derive(Clone)]
pub(crate) struct RulesModule {
    machine: Machine,
}

/// Where an input lies in the question, and its size.
fn place_of(input: Input) -> (u16, usize) {
    use Input::*;
    let offset = match input {
        Index => 0,
        Class => 1,
        Level => 2,
        Race => 3,
        Item | HealingPotion | MagicPotion | Spell => 4,
        Attribute | Skill => 5,
        Strength => 6,
        Intelligence => 7,
        Dexterity => 8,
        Constitution => 9,
        Charisma => 10,
        Luck => 11,
        Value => 12,
        Previous => 13,
        Base => 14,
        Maximum => 15,
        Best => 16,
        Share => 17,
        Shares => 18,
        Runes => 19,
        Orb => 20,
        Seed => return (21, 2),
        Earned => return (23, 2),
        Experience => return (25, 3),
    };
    (offset, 1)
}

impl RulesModule {
    /// Takes a machine that has just been switched on, with the disk in its drive.
    pub(crate) fn boot(mut machine: Machine) -> Result<Self> {
        let deadline = machine.cycle() + cycles(BOOT_SECONDS);
        while machine.cycle() < deadline && run_to(&mut machine, [READY], deadline).is_some() {
            if fetch(&machine, SIGNATURE) == SIGNED {
                return Ok(Self { machine });
            }
        }
        let screen = machine.text_screen().shown();
        match screen.lines().find(|line| line.starts_with("CANNOT LOAD")) {
            Some(line) => bail!("the town rules did not start. The Apple says: {line}"),
            None => bail!(
                "the town rules did not start within {BOOT_SECONDS} emulated seconds. They need a disk that Winesap built, and a ROM with Applesoft"
            ),
        }
    }

    /// After any reply but a number, this module is spoilt.
    pub(crate) fn ask(&mut self, formula: &Formula, case: &Case) -> Reply {
        let machine = &mut self.machine;
        for &input in formula.inputs {
            let (offset, size) = place_of(input);
            store(machine, QUESTION + offset, &case[input].to_le_bytes()[..size]);
        }
        (machine.registers.a, machine.registers.pc) = (formula.number(), WORK_OUT);
        if run_to(machine, [DONE], machine.cycle() + cycles(FORMULA_SECONDS)).is_none() {
            return Reply::None;
        }
        if machine.peek(FAILURE) != 0 {
            let said: [u8; 80] = fetch(machine, word(machine, COMPLAINT_POINTER));
            let said = said.into_iter().take_while(|&byte| byte != 0).map(crate::fs::visible);
            let said: String = said.collect();
            return Reply::Error(if said.is_empty() { "END".to_owned() } else { said });
        }
        let generator = Float::from_bytes(fetch(machine, RNDSEED)).to_bytes();
        let outcome = Outcome {
            value: i32::from_le_bytes(fetch(machine, ANSWER)),
            generator: formula.is_random().then_some(generator),
        };
        Reply::Number(outcome, Float::from_bytes(fetch(machine, word(machine, RESULT_POINTER))))
    }

    /// Lets a test type at the Apple.
    #[cfg(test)]
    pub(crate) fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }
}
