//! Reading a script: one command to a line. `docs/scripts.md` lists the commands.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{cycles, keys};
use crate::cpu::Interrupt;
use crate::media::read_limited;

const COMMANDS: &str = "type, wait, expect, timeout, insert, eject, swap, screenshot, print-screen, \
    dump-memory, peek, poke, load, jump, watch, joystick, button, reset, power, irq, nmi and quit";
/// More than eleven days.
const MOST_SECONDS: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Type(Vec<u8>),
    Wait { cycles: u64 },
    Expect(String),
    Timeout { cycles: u64 },
    Insert { drive: usize, image: PathBuf },
    Eject { drive: usize },
    Swap,
    Screenshot(PathBuf),
    PrintScreen,
    DumpMemory(PathBuf),
    Peek(RangeInclusive<u16>),
    Poke { address: u16, bytes: Vec<u8> },
    Jump(u16),
    Watch(RangeInclusive<u16>),
    Joystick([u8; 2]),
    Button { number: usize, down: bool },
    Reset,
    Power,
    Interrupt(Interrupt),
    Quit,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub(crate) name: String,
    /// With their line numbers.
    pub(crate) commands: Vec<(usize, Command)>,
}

impl Script {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read_limited(path).with_context(|| name.clone())?;
        let script = Self::parse(name, &encoding_rs::UTF_8.decode(&bytes).0)?;
        ensure!(!script.commands.is_empty(), "{}: the script has no commands", script.name);
        Ok(script)
    }

    pub(crate) fn parse(name: String, text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n");
        let mut commands = Vec::new();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}');
            if !line.is_empty() && !line.starts_with('#') {
                commands.push((
                    number,
                    parse_line(line).with_context(|| format!("{name}, line {number}"))?,
                ));
            }
        }
        Ok(Self { name, commands })
    }
}

fn parse_line(line: &str) -> Result<Command> {
    let (word, rest) = split_word(line);
    let word = word.to_lowercase();
    // Text and file names run to the end of the line, so only the other commands take comments.
    let arguments: Vec<&str> =
        rest.split('#').next().unwrap_or_default().split_whitespace().collect();
    Ok(match (word.as_str(), arguments.as_slice()) {
        ("type", _) => Command::Type(keys::from_escaped(text(rest, "the keys to type")?)?),
        ("expect", _) => Command::Expect(text(rest, "the text to wait for")?.to_owned()),
        ("wait", [time]) => Command::Wait { cycles: cycles(seconds(time)?) },
        ("timeout", [time]) => Command::Timeout { cycles: cycles(seconds(time)?) },
        ("insert", [number, ..]) => {
            Command::Insert { drive: drive(number)?, image: file(split_word(rest).1)? }
        }
        ("eject", [number]) => Command::Eject { drive: drive(number)? },
        ("swap", []) => Command::Swap,
        ("screenshot", _) => Command::Screenshot(file(rest)?),
        ("print-screen", []) => Command::PrintScreen,
        ("dump-memory", _) => Command::DumpMemory(file(rest)?),
        ("peek", [_, ..]) => Command::Peek(range(&arguments.join(" "))?),
        ("watch", [_, ..]) => Command::Watch(range(&arguments.join(" "))?),
        ("poke", [at, bytes @ ..]) if !bytes.is_empty() => {
            poke(at, bytes.iter().map(|byte| hex(byte)).collect::<Result<_>>()?)?
        }
        ("load", [at, ..]) => {
            let path = file(split_word(rest).1)?;
            poke(at, read_limited(&path).with_context(|| path.display().to_string())?)?
        }
        ("jump", [at]) => Command::Jump(hex(at)?),
        ("joystick", [x, y]) => Command::Joystick([position(x)?, position(y)?]),
        ("button", [number @ ("0" | "1"), state])
            if matches!(&*state.to_lowercase(), "down" | "up") =>
        {
            Command::Button {
                number: usize::from(*number == "1"),
                down: state.eq_ignore_ascii_case("down"),
            }
        }
        ("reset", []) => Command::Reset,
        ("power", []) => Command::Power,
        ("irq", []) => Command::Interrupt(Interrupt::Irq),
        ("nmi", []) => Command::Interrupt(Interrupt::Nmi),
        ("quit", []) => Command::Quit,
        _ => match usage(&word) {
            Some(usage) => bail!("`{word}` takes {usage}"),
            None => bail!("`{}` is not a command. There are {COMMANDS}", shortened(&word)),
        },
    })
}

fn usage(word: &str) -> Option<&'static str> {
    Some(match word {
        "wait" | "timeout" => "a number of seconds",
        "insert" => "a drive, 1 or 2, and an image",
        "eject" => "a drive, 1 or 2",
        "peek" | "watch" => "an address or a range, such as 300-3FF",
        "poke" => "an address and bytes, such as 300 A9 00",
        "load" => "an address and a file",
        "jump" => "an address",
        "joystick" => "two positions from 0 to 255",
        "button" => "0 or 1, and then down or up",
        "swap" | "print-screen" | "reset" | "power" | "irq" | "nmi" | "quit" => "nothing after it",
        _ => return None,
    })
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn shortened(text: &str) -> String {
    text.chars().take(30).collect()
}

/// Quotes around the whole of it are dropped. They keep spaces at its ends.
fn text<'a>(rest: &'a str, what: &str) -> Result<&'a str> {
    let inside = rest.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    let text = inside.unwrap_or(rest);
    ensure!(!text.is_empty(), "the command lacks {what}");
    Ok(text)
}

fn file(rest: &str) -> Result<PathBuf> {
    text(rest, "a file name").map(PathBuf::from)
}

pub(crate) fn seconds(text: &str) -> Result<f64> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds.with_context(|| {
        format!(
            "`{}` is not a number of seconds from 0 to {MOST_SECONDS}, such as 1.5",
            shortened(text)
        )
    })
}

fn drive(text: &str) -> Result<usize> {
    ["1", "2"]
        .iter()
        .position(|name| *name == text)
        .with_context(|| format!("`{}` is not a drive: there are 1 and 2", shortened(text)))
}

fn position(text: &str) -> Result<u8> {
    text.parse()
        .ok()
        .with_context(|| format!("`{}` is not a position from 0 to 255", shortened(text)))
}

pub(crate) fn hex<T: TryFrom<u32>>(text: &str) -> Result<T> {
    let lower = text.trim().to_lowercase();
    let digits = lower.strip_prefix('$').or(lower.strip_prefix("0x")).unwrap_or(&lower);
    let number = u32::from_str_radix(digits, 16).ok().and_then(|number| number.try_into().ok());
    number.with_context(|| {
        format!("`{}` is not a hex number of up to {} digits", shortened(text), 2 * size_of::<T>())
    })
}

pub(crate) fn range(text: &str) -> Result<RangeInclusive<u16>> {
    let (from, to) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = hex(from)?..=hex(to)?;
    ensure!(!range.is_empty(), "the range {text} ends before it starts");
    Ok(range)
}

fn poke(at: &str, bytes: Vec<u8>) -> Result<Command> {
    let address: u16 = hex(at)?;
    ensure!(
        usize::from(address) + bytes.len() <= 0x1_0000,
        "{} bytes at ${address:04X} run past $FFFF",
        bytes.len()
    );
    Ok(Command::Poke { address, bytes })
}
