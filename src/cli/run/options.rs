//! The flags of `winesap run`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use winesap_host::play::{Joystick, Speed};
use winesap_machine::video::Display;
use winesap_machine::{Time, parse_time};
use winesap_session::{keys, words};

use crate::cli::choice;
use crate::cli::setup::{HardwareArgs, OrderArg};

#[derive(clap::Args)]
pub(in crate::cli) struct Options {
    #[command(flatten)]
    pub(super) hardware: HardwareArgs,
    /// Start the clock card at this date and time, such as 1987-06-30T14:05, or at `now`
    /// [default: the real time, or 1987-01-01T12:00 if headless]
    #[arg(long, value_name = "DATE", value_parser = time, help_heading = "Machine")]
    pub(super) time: Option<Time>,
    /// The text file for what is printed [default: a new one in your documents, or in this folder if headless]
    #[arg(long, value_name = "F.txt", help_heading = "Machine")]
    pub(super) printout: Option<PathBuf>,

    /// Write-protect every disk
    #[arg(long, help_heading = "Disks")]
    pub(super) read_only: bool,
    /// Play on copies: protected disks can be saved to, and no original changes
    #[arg(long, conflicts_with = "read_only", help_heading = "Disks")]
    pub(super) copy: bool,
    #[command(flatten, next_help_heading = "Disks")]
    pub(super) order: OrderArg,

    /// Continue from a saved state, with its machine and its disks
    #[arg(long, value_name = "F.state", help_heading = "States")]
    pub(super) load_state: Option<PathBuf>,
    /// Save the state at the end of the run
    #[arg(long, value_name = "F.state", help_heading = "States")]
    pub(super) save_state: Option<PathBuf>,
    /// Do not offer to resume the last run, and do not keep this run for resuming
    #[arg(long, help_heading = "States")]
    pub(super) no_resume: bool,

    /// The kind of window. The plain one has no menus, and is used where there is no OpenGL [default: app]
    #[arg(
        long,
        value_name = "KIND",
        ignore_case = true,
        conflicts_with = "terminal",
        help_heading = "Playing"
    )]
    pub(super) window: Option<Window>,
    /// Play in this terminal, with no window
    #[arg(long, conflicts_with = "headless", help_heading = "Playing")]
    pub(super) terminal: bool,
    /// The kind of monitor, which also applies to screenshots [default: clean in the app, and otherwise color]
    #[arg(long, value_parser = choice::parser::<Display>(), ignore_case = true, help_heading = "Playing")]
    pub(super) display: Option<Display>,
    /// A multiple of the real machine's speed, or max [default: 1]
    #[arg(long, value_name = "N|max", help_heading = "Playing")]
    pub(super) speed: Option<Speed>,
    /// Do not speed up while a disk loads
    #[arg(long, help_heading = "Playing")]
    pub(super) no_fast_disk: bool,
    /// What controls the joystick, in addition to a gamepad [default: keypad]
    #[arg(long, value_parser = choice::parser::<Joystick>(), ignore_case = true, help_heading = "Playing")]
    pub(super) joystick: Option<Joystick>,
    /// A joystick device of Linux, such as /dev/input/js1 [default: any gamepad]
    #[arg(long, value_name = "FILE", help_heading = "Playing")]
    pub(super) gamepad: Option<PathBuf>,
    /// Play no sound
    #[arg(long, help_heading = "Playing")]
    pub(super) mute: bool,
    /// The volume, in percent [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=100), help_heading = "Playing")]
    pub(super) volume: Option<u8>,
    /// A profile for the companion, which says where the game keeps its party [default: a built-in one]
    #[arg(long, value_name = "F.toml", help_heading = "Playing")]
    pub(super) map_profile: Option<PathBuf>,
    /// Switch on with zeros in memory, for a program that reads bytes it has not written
    #[arg(long, help_heading = "Playing")]
    pub(super) clear_memory: bool,
    /// Put in the disks that a known game asks for, also in a scripted or headless run
    #[arg(long, help_heading = "Playing")]
    pub(super) insert_disks: bool,
    /// Use this settings file. Without it, a headless run reads no settings
    #[arg(long, value_name = "F.toml", help_heading = "Playing")]
    pub(super) settings: Option<PathBuf>,

    /// Open the debugger in this terminal, at the start or after --script has finished
    #[arg(long, help_heading = "Debugger")]
    pub(super) debug: bool,
    /// Names for addresses, as ld65 writes them with -Ln, --dbgfile or -m. It may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Debugger")]
    pub(super) symbols: Vec<PathBuf>,

    /// Run with no window, at full speed
    #[arg(long, help_heading = "Automation")]
    pub(super) headless: bool,
    /// Stop after this many emulated seconds [headless default: 60, or the end of the script]
    #[arg(long, value_name = "N", value_parser = words::seconds, help_heading = "Automation")]
    pub(super) seconds: Option<f64>,
    /// Keys to type. Each waits until the program has read the one before. \n is Return, \e is Esc, \xHH is any code
    #[arg(long = "type", value_name = "TEXT", value_parser = typed, allow_hyphen_values = true, help_heading = "Automation")]
    pub(super) typed: Vec<Typed>,
    /// Stop when the text screen shows this. The status is 1 if it never does
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true, help_heading = "Automation")]
    pub(super) until: Option<String>,
    /// A file of commands to run: type, wait, expect, insert, screenshot, peek, poke, break, step and more
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    pub(super) script: Option<PathBuf>,

    /// Report which code read and wrote these addresses, in hex. It may be repeated
    #[arg(long, value_name = "FROM-TO", value_parser = words::range, help_heading = "At the end of the run")]
    pub(super) watch: Vec<RangeInclusive<u16>>,
    /// Print the --watch report as JSON
    #[arg(long, conflicts_with = "print_screen", help_heading = "At the end of the run")]
    pub(super) json: bool,
    /// Print the text screen
    #[arg(long, help_heading = "At the end of the run")]
    pub(super) print_screen: bool,
    /// Save a picture of the screen
    #[arg(long, value_name = "F.png", help_heading = "At the end of the run")]
    pub(super) screenshot: Option<PathBuf>,
    /// Save the sound of the whole run
    #[arg(long, value_name = "F.wav", help_heading = "At the end of the run")]
    pub(super) wav: Option<PathBuf>,
    /// Save the RAM: 64K of main memory, then on a IIe each 64K of auxiliary memory
    #[arg(long, value_name = "F", help_heading = "At the end of the run")]
    pub(super) dump_memory: Option<PathBuf>,
    /// Let any output of the run overwrite a file of a different kind
    #[arg(long, help_heading = "At the end of the run")]
    pub(super) force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Window {
    App,
    Plain,
}

#[derive(Clone)]
pub(super) struct Typed(pub(super) Vec<u8>);

fn typed(text: &str) -> Result<Typed> {
    keys::from_escaped(text).map(Typed)
}

fn time(text: &str) -> Result<Time> {
    if text.eq_ignore_ascii_case("now") {
        Ok(chrono::Local::now().naive_local())
    } else {
        parse_time(text)
    }
}
