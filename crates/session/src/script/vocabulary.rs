//! The commands' names, and what to say of each in `help` and after a mistake.

use anyhow::{Result, bail};

use crate::words::shortened;

pub(super) struct Entry {
    pub(super) name: &'static str,
    short: &'static str,
    pub(super) takes: &'static str,
    does: &'static str,
}

const NOTHING: &str = "nothing after it";
const ADDRESSES: &str = "an address or a range, such as 300-3FF";
const SECONDS: &str = "a number of seconds";
const COUNT: &str = "a count, or nothing";
const FILE: &str = "a file name";

const fn entry(
    name: &'static str,
    short: &'static str,
    takes: &'static str,
    does: &'static str,
) -> Entry {
    Entry { name, short, takes, does }
}

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    entry("step", "s", COUNT, "Run one instruction"),
    entry("next", "n", COUNT, "Run one instruction, or a whole subroutine"),
    entry("out", "o", NOTHING, "Run until this subroutine has returned"),
    entry("continue", "c", NOTHING, "Run to a breakpoint"),
    entry("until", "u", ADDRESSES, "Run to an address"),
    entry("next-line", "", NOTHING, "Run to the next line of BASIC"),
    entry("back", "", COUNT, "Undo one instruction"),
    entry("reverse", "", NOTHING, "Run backwards to a breakpoint"),
    entry("rewind", "", SECONDS, "Go back in time"),
    entry("break", "b", "addresses, `read`, `write` or `access` and addresses, or `line` and a number; then or instead `if` and a condition", "Set a breakpoint or a watchpoint"),
    entry("breakpoints", "", NOTHING, "List the breakpoints"),
    entry("delete", "", "a breakpoint's number, or `all`", "Remove a breakpoint"),
    entry("registers", "r", NOTHING, "Show the registers and the time"),
    entry("set", "", "a register or a flag, and a value", "Change a register"),
    entry("list", "l", "an address, a range, or nothing", "Disassemble"),
    entry("dump", "d", ADDRESSES, "Show memory in hex and as text"),
    entry("peek", "", ADDRESSES, "Show memory"),
    entry("print", "p", "an expression, such as word[67] + x", "Work something out"),
    entry("find", "", "bytes with ? for any, or text in quotes", "Search all the RAM"),
    entry("switches", "", NOTHING, "Show the soft switches"),
    entry("stack", "", NOTHING, "Show the stack and the calls on it"),
    entry("basic", "", NOTHING, "Show BASIC's line and variables"),
    entry("recent", "", COUNT, "Show the last instructions that ran"),
    entry("trace", "", "a file name, `if` and a condition, or `off`", "Write each instruction to a file"),
    entry("watch", "", ADDRESSES, "Say at the end which code used some addresses"),
    entry("symbols", "", FILE, "Read symbols from a file that ld65 wrote"),
    entry("poke", "", "an address and bytes, such as 300 A9 00", "Write to memory"),
    entry("load", "", "an address and a file", "Write a file's bytes to memory"),
    entry("jump", "", "an address", "Set the program counter"),
    entry("type", "", "the keys to type", "Type, and wait until the program has read it"),
    entry("expect", "", "the text to wait for", "Wait until the screen shows a text"),
    entry("wait", "", SECONDS, "Run for a time"),
    entry("timeout", "", SECONDS, "Set how long a script's commands may wait"),
    entry("insert", "", "a drive, 1 or 2, and an image", "Put a disk in"),
    entry("eject", "", "a drive, 1 or 2", "Take a disk out"),
    entry("swap", "", NOTHING, "Exchange the two drives' disks"),
    entry("joystick", "", "two positions from 0 to 255", "Move the joystick"),
    entry("button", "", "0 or 1, and then down or up", "Work a button"),
    entry("mouse", "", "a pixel of a screenshot, such as 280 192, or down or up", "Move the mouse, or work its button"),
    entry("click", "", "a pixel of a screenshot, such as 280 192, or nothing", "Click, and wait until the program has seen it"),
    entry("time", "", "a date and a time, such as 1987-06-30 14:05", "Set the clock card"),
    entry("screenshot", "", FILE, "Save a picture of the screen"),
    entry("print-screen", "", NOTHING, "Show the text screen"),
    entry("print-map", "", "`all`, or nothing", "Show the live map"),
    entry("print-party", "", NOTHING, "Show the party"),
    entry("print-journal", "", "`all`, or nothing", "Show what the game has said"),
    entry("print-card", "", NOTHING, "Show the game's keys and spells"),
    entry("dump-memory", "", FILE, "Save the RAM"),
    entry("save-state", "", FILE, "Save the machine and its disks"),
    entry("load-state", "", FILE, "Continue from a saved state"),
    entry("reset", "", NOTHING, "Press Control-Reset"),
    entry("power", "", NOTHING, "Switch off and on"),
    entry("irq", "", NOTHING, "Raise an interrupt"),
    entry("nmi", "", NOTHING, "Raise an interrupt that cannot be masked"),
    entry("help", "?", "a command, or nothing", "Explain the commands"),
    entry("quit", "", NOTHING, "End the run"),
];

/// `word` is in lower case, and not empty.
pub(super) fn look_up(word: &str) -> Result<&'static Entry> {
    if let Some(entry) = ENTRIES.iter().find(|entry| entry.name == word || entry.short == word) {
        return Ok(entry);
    }
    let word = shortened(word);
    let distance = |entry: &&Entry| strsim::damerau_levenshtein(entry.name, &word);
    match ENTRIES.iter().min_by_key(distance).filter(|entry| distance(entry) <= 2) {
        Some(near) => bail!("`{word}` is not a command. The nearest is `{}`", near.name),
        None => bail!("`{word}` is not a command. `help` lists them"),
    }
}

pub(super) fn help(word: Option<&str>) -> Result<String> {
    let line = |Entry { name, short, does, .. }: &Entry| format!("{name:13}{short:3}{does}\n");
    Ok(match word.map(|word| look_up(&word.to_lowercase())).transpose()? {
        Some(entry) => format!("{}It takes {}.\n", line(entry), entry.takes),
        None => ENTRIES.iter().map(line).collect(),
    })
}
