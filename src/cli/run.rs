//! `winesap run`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;

use super::setup::{MachineArgs, OrderArg};
use crate::frontend::window::{self, Joystick, Speed};
use crate::frontend::{console, headless};
use crate::harness::capture::{self, Recorder};
use crate::harness::script::{self, Command, Script};
use crate::harness::{DiskSet, Plan, Session, cycles, keys};
use crate::machine::video::Display;
use crate::machine::{Bay, Slots};
use crate::media::Access;
use crate::world;

/// How long a headless run goes on, or waits for `--until`, when nothing else ends it.
const DEFAULT_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Disk images. The first boots, the second goes in drive 2, and the rest wait behind F3 and F4
    /// [default: your copy of the bundled game]
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Start with no disk controller, at BASIC's prompt
    #[arg(long, conflicts_with = "images", help_heading = "Disks")]
    no_disk: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    machine: MachineArgs,

    /// Write-protect every disk
    #[arg(long, help_heading = "Disks")]
    read_only: bool,
    /// Play on copies: protected disks can be saved to, and no original changes
    #[arg(long, conflicts_with = "read_only", help_heading = "Disks")]
    copy: bool,
    #[command(flatten, next_help_heading = "Disks")]
    order: OrderArg,

    /// The monitor, for screenshots too
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Window")]
    display: Display,
    /// A multiple of the real machine's speed, or max
    #[arg(long, value_name = "N|max", default_value = "1", help_heading = "Window")]
    speed: Speed,
    /// Keep to that speed while a disk loads
    #[arg(long, help_heading = "Window")]
    no_fast_disk: bool,
    /// What works the joystick
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Window")]
    joystick: Joystick,
    /// Play no sound
    #[arg(long, help_heading = "Window")]
    mute: bool,

    /// Run with no window, at full speed
    #[arg(long, help_heading = "Automation")]
    headless: bool,
    /// Stop after this many emulated seconds [headless default: 60, or the end of the script]
    #[arg(long, value_name = "N", value_parser = script::seconds, help_heading = "Automation")]
    seconds: Option<f64>,
    /// Keys to type, each when the program has read the last. \n is Return, \e Esc, \xHH any key
    #[arg(long = "type", value_name = "TEXT", value_parser = typed, allow_hyphen_values = true, help_heading = "Automation")]
    typed: Vec<Typed>,
    /// Stop when the text screen shows this. The status is 1 if it never does
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true, help_heading = "Automation")]
    until: Option<String>,
    /// Commands to run: type, wait, expect, insert, screenshot, peek, poke, watch and more
    #[arg(long, value_name = "FILE", help_heading = "Automation")]
    script: Option<PathBuf>,

    /// Say which code read and wrote these addresses, in hex. It may be repeated
    #[arg(long, value_name = "FROM-TO", value_parser = script::range, help_heading = "At the end of the run")]
    watch: Vec<RangeInclusive<u16>>,
    /// Print that as JSON
    #[arg(long, conflicts_with = "print_screen", help_heading = "At the end of the run")]
    json: bool,
    /// Print the text screen
    #[arg(long, help_heading = "At the end of the run")]
    print_screen: bool,
    /// Save a picture of the screen
    #[arg(long, value_name = "F.png", help_heading = "At the end of the run")]
    screenshot: Option<PathBuf>,
    /// Save the sound of the whole run
    #[arg(long, value_name = "F.wav", help_heading = "At the end of the run")]
    wav: Option<PathBuf>,
    /// Save the RAM: 64K of main memory, then on a IIe 64K of auxiliary memory
    #[arg(long, value_name = "F", help_heading = "At the end of the run")]
    dump_memory: Option<PathBuf>,
}

#[derive(Clone)]
struct Typed(Vec<u8>);

fn typed(text: &str) -> Result<Typed> {
    keys::from_escaped(text).map(Typed)
}

pub(super) fn run(args: &Args) -> Result<()> {
    if !args.images.is_empty() || args.no_disk {
        return play(&args.images, &args.options);
    }
    let copy =
        |notes: &mut _| world::playing_copy(world::BUNDLED_NAME, world::bundled_disk(), notes);
    play(&[console::with_notes(copy)?], &args.options)
}

/// With no images there is no disk controller either, unless the script inserts a disk.
pub(super) fn play(images: &[PathBuf], args: &Options) -> Result<()> {
    let script = args.script.as_deref().map(Script::read).transpose()?.unwrap_or_default();
    let mut session = args.session(images, &script)?;
    let lingers =
        if args.script.is_some() && args.until.is_none() { 0 } else { cycles(DEFAULT_SECONDS) };
    let mut plan = Plan::new(
        script,
        args.until.clone(),
        args.seconds.map(cycles),
        args.headless.then_some(lingers),
    );

    console::catch_interrupts();
    let outcome = if args.headless {
        headless::run(&mut session, &mut plan)
    } else {
        let options = window::Options {
            speed: args.speed,
            fast_disk: !args.no_fast_disk,
            joystick: args.joystick,
            mute: args.mute,
        };
        window::run(&mut session, &mut plan, options)
    };
    // The screen of a failed run is the one most worth seeing.
    let finished = session.finish();
    let captured = args.capture(&mut session);
    console::relay(&mut session)?;
    let mut errors = [outcome, finished, captured].into_iter().filter_map(Result::err);
    let first = errors.next();
    errors.for_each(|error| console::say(&format!("{error:#}")));
    first.map_or(Ok(()), Err)
}

impl Options {
    fn session(&self, images: &[PathBuf], script: &Script) -> Result<Session> {
        let access = match (self.read_only, self.copy) {
            (true, _) => Access::ReadOnly,
            (_, true) => Access::Copy,
            _ => Access::Normal,
        };
        let mut disks = DiskSet::new(access, self.order.hint());
        for image in images {
            disks.add(image)?;
        }
        let named = disks.disks().len();
        // A script's disks are opened now, so that a wrong name fails early and each has its card.
        for (line, command) in &script.commands {
            if let Command::Insert { image, .. } = command {
                disks
                    .add(image)
                    .map_err(|error| error.context(format!("{}, line {line}", script.name)))?;
            }
        }
        let mut slots = Slots::default();
        let floppy_bay = (!images.is_empty()).then_some(Bay::Floppy(0));
        disks
            .disks()
            .iter()
            .map(|disk| disk.bay_for(0))
            .chain(floppy_bay)
            .for_each(|bay| slots.add_card_for(bay));

        let mut machine = self.machine.build(slots)?;
        disks.fill_drives(&mut machine, named);
        self.typed.iter().for_each(|Typed(codes)| machine.keyboard().type_text(codes));
        let mut session = Session::new(machine, disks, self.display);
        session.recorder = self.wav.as_deref().map(Recorder::create).transpose()?;
        (session.watch.ranges, session.watch.as_json) = (self.watch.clone(), self.json);
        Ok(session)
    }

    fn capture(&self, session: &mut Session) -> Result<()> {
        if self.print_screen {
            session.output += &session.machine.text_screen().shown();
        }
        let picture = self
            .screenshot
            .as_deref()
            .map(|path| capture::screenshot(&session.machine, session.display, path));
        let memory =
            self.dump_memory.as_deref().map(|path| capture::dump_memory(&session.machine, path));
        picture.into_iter().chain(memory).collect()
    }
}
