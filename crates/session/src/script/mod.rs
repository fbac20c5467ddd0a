//! Reading a script: one command to a line. `docs/research/scripts.md` lists the commands.

mod vocabulary;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use winesap_machine::cpu::Interrupt;
use winesap_machine::{Time, parse_time};

use crate::companion::Report;
use crate::debugger::DebugCommand;
use crate::span::Span;
use crate::symbols::Symbols;
use crate::words::{Line, drive, file, hex, pixel, position, seconds, split_word, text};
use crate::{ReadFile, keys};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Type(Vec<u8>),
    Wait {
        seconds: f64,
    },
    Expect(String),
    Timeout {
        seconds: f64,
    },
    File(FileCommand, PathBuf),
    Eject {
        drive: usize,
    },
    Swap,
    PrintScreen,
    Print(Report),
    Rewind {
        seconds: f64,
    },
    Peek(Span),
    Poke {
        at: Span,
        bytes: Vec<u8>,
    },
    Jump(Span),
    Watch(Span),
    Joystick([u8; 2]),
    Button {
        number: usize,
        down: bool,
    },
    MoveMouse([i16; 2]),
    MouseButton {
        down: bool,
    },
    /// With no place, where the mouse is.
    Click(Option<[i16; 2]>),
    SetTime(Time),
    Reset,
    Power,
    Interrupt(Interrupt),
    Debug(DebugCommand),
    /// Its work was done while it was read, and this is what it has to show.
    Answer(String),
    Quit,
}

/// A command that names a file, and so is done by the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    Insert { drive: usize },
    Screenshot,
    DumpMemory,
    SaveState,
    LoadState,
}

#[derive(Debug, Default)]
pub struct Script {
    pub name: String,
    /// With their line numbers.
    pub commands: Vec<(usize, Command)>,
}

impl Script {
    /// The symbols that it reads are added to `symbols`.
    pub fn read(path: &Path, symbols: &mut Symbols, read: ReadFile<'_>) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read(path).with_context(|| name.clone())?;
        let script = Self::parse(name, &encoding_rs::UTF_8.decode(&bytes).0, symbols, read)?;
        ensure!(!script.commands.is_empty(), "{}: the script has no commands", script.name);
        Ok(script)
    }

    pub fn parse(
        name: String,
        text: &str,
        symbols: &mut Symbols,
        read: ReadFile<'_>,
    ) -> Result<Self> {
        let text = text.replace("\r\n", "\n");
        let mut commands = Vec::new();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let command = Command::parse(line, symbols, read);
            let command = command.with_context(|| format!("{name}, line {number}"))?;
            commands.extend(command.map(|command| (number, command)));
        }
        Ok(Self { name, commands })
    }

    /// The images that it inserts, each with its line.
    pub fn disks(&self) -> impl Iterator<Item = (usize, &Path)> {
        self.commands.iter().filter_map(|(line, command)| match command {
            Command::File(FileCommand::Insert { .. }, image) => Some((*line, image.as_path())),
            _ => None,
        })
    }
}

impl Command {
    /// An empty line or a comment has none.
    pub fn parse(line: &str, symbols: &mut Symbols, read: ReadFile<'_>) -> Result<Option<Self>> {
        let line =
            line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}');
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let (word, rest) = split_word(line);
        let entry = vocabulary::look_up(&word.to_lowercase())?;
        let arguments = rest.split('#').next().unwrap_or_default().split_whitespace().collect();
        match Self::from_line(&Line { word: entry.name, rest, arguments }, symbols, read)? {
            None => bail!("`{}` takes {}", entry.name, entry.takes),
            command => Ok(command),
        }
    }

    fn from_line(
        line: &Line<'_>,
        symbols: &mut Symbols,
        read: ReadFile<'_>,
    ) -> Result<Option<Self>> {
        let Line { word, rest, arguments } = line;
        let span = || Span::parse(&arguments.join(" "), symbols);
        Ok(Some(match (*word, arguments.as_slice()) {
            ("type", _) => Self::Type(keys::from_escaped(text(rest, "the keys to type")?)?),
            ("expect", _) => Self::Expect(text(rest, "the text to wait for")?.to_owned()),
            ("wait", [time]) => Self::Wait { seconds: seconds(time)? },
            ("timeout", [time]) => Self::Timeout { seconds: seconds(time)? },
            ("rewind", [time]) => Self::Rewind { seconds: seconds(time)? },
            ("insert", [number, ..]) => {
                Self::File(FileCommand::Insert { drive: drive(number)? }, file(split_word(rest).1)?)
            }
            ("eject", [number]) => Self::Eject { drive: drive(number)? },
            ("swap", []) => Self::Swap,
            ("screenshot", _) => Self::File(FileCommand::Screenshot, file(rest)?),
            ("print-screen", []) => Self::PrintScreen,
            ("print-map", []) => Self::Print(Report::Map { shows_all: false }),
            ("print-map", [all]) if all.eq_ignore_ascii_case("all") => {
                Self::Print(Report::Map { shows_all: true })
            }
            ("print-journal", []) => Self::Print(Report::Journal { with_combat: false }),
            ("print-journal", [all]) if all.eq_ignore_ascii_case("all") => {
                Self::Print(Report::Journal { with_combat: true })
            }
            ("print-party", []) => Self::Print(Report::Party),
            ("print-card", []) => Self::Print(Report::Card),
            ("dump-memory", _) => Self::File(FileCommand::DumpMemory, file(rest)?),
            ("save-state", _) => Self::File(FileCommand::SaveState, file(rest)?),
            ("load-state", _) => Self::File(FileCommand::LoadState, file(rest)?),
            ("peek", [_, ..]) => Self::Peek(span()?),
            ("watch", [_, ..]) => Self::Watch(span()?),
            ("poke", [at, bytes @ ..]) if !bytes.is_empty() => {
                let bytes = bytes.iter().map(|byte| hex(byte)).collect::<Result<_>>()?;
                poke(Span::parse_one(at, symbols)?, bytes)?
            }
            ("load", [at, ..]) => {
                let path = file(split_word(rest).1)?;
                let bytes = read(&path).with_context(|| path.display().to_string())?;
                poke(Span::parse_one(at, symbols)?, bytes)?
            }
            ("jump", [_, ..]) => Self::Jump(Span::parse_one(&arguments.join(" "), symbols)?),
            ("joystick", [x, y]) => Self::Joystick([position(x)?, position(y)?]),
            ("button", [number @ ("0" | "1"), state])
                if matches!(&*state.to_lowercase(), "down" | "up") =>
            {
                Self::Button {
                    number: usize::from(*number == "1"),
                    down: state.eq_ignore_ascii_case("down"),
                }
            }
            ("mouse", [state]) if matches!(&*state.to_lowercase(), "down" | "up") => {
                Self::MouseButton { down: state.eq_ignore_ascii_case("down") }
            }
            ("mouse", [x, y]) => Self::MoveMouse(pixel([x, y])?),
            ("click", []) => Self::Click(None),
            ("click", [x, y]) => Self::Click(Some(pixel([x, y])?)),
            ("time", [_, ..]) => Self::SetTime(parse_time(&arguments.join(" "))?),
            ("reset", []) => Self::Reset,
            ("power", []) => Self::Power,
            ("irq", []) => Self::Interrupt(Interrupt::Irq),
            ("nmi", []) => Self::Interrupt(Interrupt::Nmi),
            ("symbols", _) => {
                symbols.read(&file(rest)?, read).map(|()| Self::Answer(String::new()))?
            }
            ("help", [] | [_]) => Self::Answer(vocabulary::help(arguments.first().copied())?),
            ("quit", []) => Self::Quit,
            _ => return Ok(DebugCommand::parse(line, symbols)?.map(Self::Debug)),
        }))
    }
}

fn poke(at: Span, bytes: Vec<u8>) -> Result<Command> {
    let (address, count) = (at.fixed_start().unwrap_or(0), bytes.len());
    ensure!(
        usize::from(address) + count <= 0x1_0000,
        "{count} bytes at ${address:04X} run past $FFFF"
    );
    Ok(Command::Poke { at, bytes })
}
