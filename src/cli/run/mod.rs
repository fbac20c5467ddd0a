//! `winesap run`

mod options;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub(super) use options::Options;
use options::{Typed, Window};
use winesap_disk::media::SectorDisk;
use winesap_disk::media::container::export;
use winesap_files::{Access, Output, read_limited};
use winesap_host::capture::Recorder;
use winesap_host::play::FrontEnd;
use winesap_host::settings::{Preferences, Scope, Settings, UpTo};
use winesap_host::{
    Desktop, Destination, Launch, Printout, Session, capture, console, headless, play, settings,
    state_file,
};
use winesap_plaintext::Named;
use winesap_session::companion::{Companion, Profile};
use winesap_session::script::{Command, Script};
use winesap_session::{Addresses, Plan, Symbols};
use winesap_terminal::TerminalAttachment;

use super::BadUsage;

/// How long a headless run lasts, or waits for `--until`, when nothing else ends it.
const DEFAULT_SECONDS: f64 = 60.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Disk images. The first boots, the second goes in drive 2, and the rest can be inserted with F3 and F4.
    /// You can also name a saved state
    /// [default: your copy of the bundled game]
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// Start with no disk controller, at BASIC's prompt
    #[arg(long, conflicts_with = "images", help_heading = "Disks")]
    no_disk: bool,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if !args.images.is_empty() || args.no_disk || args.options.load_state.is_some() {
        return play(&args.images, None, &args.options);
    }
    let path = winesap_host::copies::bundled_copy()?;
    let deferred = prepare_copy(&path, winesap_world_disk::bundled_disk(), &args.options)?;
    play(&[path], deferred, &args.options)
}

/// Makes or updates the copy of a world's disk. A headless run makes a new one only if it writes
/// to it, and gets the bytes for that.
pub(super) fn prepare_copy(
    path: &Path,
    disk: SectorDisk,
    args: &Options,
) -> Result<Option<Vec<u8>>> {
    if args.headless && !path.exists() {
        return export(&disk, None, "copy.po").map(Some);
    }
    console::with_notes(|notes| winesap_host::copies::update_copy(path, disk, notes)).map(|()| None)
}

/// With no images there is no disk controller either, unless the script inserts a disk.
/// `deferred` is the first image, if its file does not exist yet.
pub(super) fn play(files: &[PathBuf], deferred: Option<Vec<u8>>, args: &Options) -> Result<()> {
    let is_state = |path: &PathBuf| {
        state_file::is_one(path) || path.extension().is_some_and(|it| it == "state")
    };
    let (mut states, images): (Vec<_>, Vec<_>) = files.iter().cloned().partition(is_state);
    states.extend(args.load_state.clone());
    ensure!(states.len() <= 1, BadUsage("only one state can be loaded".to_owned()));

    let mut options = args.for_playing()?;

    let mut symbols = Symbols::default();
    args.symbols.iter().try_for_each(|path| symbols.read(path, &read_limited))?;
    let script = args.script.as_deref().map(|path| Script::read(path, &mut symbols, &read_limited));
    let script = script.transpose()?.unwrap_or_default();
    let mut session =
        args.session(&images, deferred, states.first(), &script, &mut options.settings)?;
    args.check_outputs()?;
    session.debugger.symbols = symbols;
    let lingers = if args.script.is_some() && args.until.is_none() { 0.0 } else { DEFAULT_SECONDS };
    let lingers = (args.headless && !args.debug).then_some(lingers);
    let mut plan = Plan::new(script, args.until.clone(), args.seconds, lingers);

    console::catch_interrupts();
    options.offers_state &= states.is_empty();
    let outcome = match (args.headless, args.debug, args.terminal) {
        (true, false, _) => headless::run(&mut session, &mut plan),
        (true, true, _) => winesap_terminal::play::debug(&mut session, &mut plan, options.settings),
        (_, _, true) => winesap_terminal::play::run(&mut session, &mut plan, options),
        _ => in_window(&mut session, &mut plan, options),
    };
    // The screen of a failed run is the one most worth seeing.
    let finished = winesap_host::finish(&mut session);
    let captured = args.capture(&mut session);
    console::relay(&mut session)?;
    let mut errors = [outcome, finished, captured].into_iter().filter_map(Result::err);
    let first = errors.next();
    errors.for_each(|error| console::say(&format!("{error:#}")));
    first.map_or(Ok(()), Err)
}

fn in_window(session: &mut Session, plan: &mut Plan, options: play::Options) -> Result<()> {
    let terminal = &mut TerminalAttachment::new(&options)?;
    if options.front_end == FrontEnd::App
        && winesap_app::desktop::run(session, plan, options.clone(), terminal)?
    {
        return Ok(());
    }
    winesap_window::run(session, plan, options, terminal)
}

impl Options {
    fn session(
        &self,
        images: &[PathBuf],
        deferred: Option<Vec<u8>>,
        state: Option<&PathBuf>,
        script: &Script,
        settings: &mut Preferences,
    ) -> Result<Session> {
        let access = match (self.read_only, self.copy) {
            (true, _) => Access::ReadOnly,
            (_, true) => Access::Copy,
            _ => Access::Normal,
        };
        let desktop = Desktop::new(access, self.order.hint());
        let launch = Launch {
            desktop,
            images,
            deferred,
            script: Some(script),
            companion: self.companion(script)?,
        };
        let mut session = if let Some(path) = state {
            let mut session = launch.resume(path)?;
            if self.hardware.are_given() {
                let notice = "The state has its own machine, so the machine options are ignored.";
                session.notices.push(notice.to_owned());
            }
            session
        } else {
            launch.boot_as(settings)?
        };
        session.display = settings.display();
        self.typed.iter().for_each(|Typed(codes)| session.machine.keyboard().type_text(codes));
        self.check_profile(&mut session);
        session.host.recorder =
            self.wav.as_deref().map(|path| Recorder::create(path, self.force)).transpose()?;
        session.host.force = self.force;
        session.host.printout.destination = self.printouts(settings);
        let machine = &session.machine;
        let lacks =
            |flag, card| BadUsage(format!("{flag} needs a {card} card, and this machine has none"));
        ensure!(self.time.is_none() || machine.time().is_some(), lacks("--time", "clock"));
        ensure!(
            self.printout.is_none() || machine.printer().is_some(),
            lacks("--printout", "printer")
        );
        self.time.into_iter().for_each(|time| session.set_time(time));
        session.watch.places = self.watch.iter().cloned().map(Addresses::anywhere).collect();
        session.watch.as_json = self.json;
        Ok(session)
    }

    fn printouts(&self, settings: &Settings) -> Destination {
        match (&self.printout, &settings.printouts) {
            (Some(path), _) => Destination::File(path.clone()),
            _ if self.read_only => Destination::Withheld,
            (_, Some(folder)) => Destination::Folder(folder.clone()),
            _ if self.headless => Destination::Folder(".".into()),
            _ => Destination::Folder(Printout::usual_folder()),
        }
    }

    /// A headless run has one only if it is to show it, or to read the game's own font.
    fn companion(&self, script: &Script) -> Result<Option<Companion>> {
        let has = |is_it: fn(&Command) -> bool| script.commands.iter().any(|(_, it)| is_it(it));
        let is_shown = !self.headless || self.debug || has(|it| matches!(it, Command::Print(_)));
        let follows = is_shown || self.insert_disks || self.map_profile.is_some();
        let reads = self.print_screen
            || self.until.is_some()
            || has(|it| matches!(it, Command::PrintScreen | Command::Expect(_)));
        let mut companion = Companion::new(match &self.map_profile {
            Some(path) => vec![Profile::read::<winesap_games::Game>(path, &read_limited)?],
            None if follows || reads => winesap_games::profiles()?,
            None => return Ok(None),
        });
        (companion.follows, companion.inserts_disks) = (follows, self.insert_disks);
        companion.chooses_model = !self.headless && !self.is_automated();
        Ok(Some(companion))
    }

    fn check_profile(&self, session: &mut Session) {
        let Some((path, companion)) = self.map_profile.as_ref().zip(session.companion.as_mut())
        else {
            return;
        };
        companion.search(&session.disks);
        let fault = match (companion.game(), companion.unknown_map()) {
            (None, _) => "its maps are not on any of the disks so far".to_owned(),
            (_, Some(name)) => {
                format!("the game has no map {name:?}. `winesap map` lists their ids")
            }
            _ => return,
        };
        console::say(&format!("{}: {fault}.", path.display()));
    }

    fn is_automated(&self) -> bool {
        self.script.is_some()
            || self.until.is_some()
            || self.seconds.is_some()
            || !self.typed.is_empty()
    }

    fn for_playing(&self) -> Result<play::Options> {
        let is_automated = self.is_automated();
        let front_end = match self.window {
            _ if self.terminal => FrontEnd::Terminal,
            Some(Window::Plain) => FrontEnd::PlainWindow,
            _ => FrontEnd::App,
        };
        let mut settings = self.settings()?;
        // A script's screenshots are the same with a window and without.
        if front_end == FrontEnd::App && !self.headless && !is_automated {
            settings = settings.with(Scope::FrontEnd, winesap_app::usual_settings());
        }
        Ok(play::Options {
            settings,
            front_end,
            // The sound would come out of a machine that is somewhere else.
            mute: self.mute || (self.terminal && std::env::var_os("SSH_CONNECTION").is_some()),
            keeps_history: true,
            is_automated,
            offers_state: !self.debug,
            debugs: self.debug,
            follows_real_time: true,
        })
    }

    fn settings(&self) -> Result<Preferences> {
        // What a headless run does must not depend on whose computer it is.
        let usual = settings::usual_file().filter(|_| !self.headless);
        let stored = match (&self.settings, &usual) {
            (Some(path), _) => Settings::read(path)?,
            (_, Some(path)) => Settings::read_if_there(path)?,
            _ => Settings::default(),
        };
        let mut settings = self.hardware.preferences().with(Scope::AllGames, stored);
        (settings.file, settings.ignores_games) = (self.settings.clone().or(usual), self.headless);
        settings.change_for_run(|run| {
            (run.display, run.joystick) = (self.display.map(Named), self.joystick.map(Named));
            (run.speed, run.volume) = (self.speed, self.volume.map(UpTo));
            run.gamepad.clone_from(&self.gamepad);
            run.fast_disk = self.no_fast_disk.then_some(false);
            run.resume = self.no_resume.then_some(false);
            run.clear_memory = self.clear_memory.then_some(true);
            run.insert_disks = self.insert_disks.then_some(true);
            run.map = self.map_profile.is_some().then_some(true);
        });
        Ok(settings)
    }

    /// A refusal must come before the run, and after its inputs are known.
    fn check_outputs(&self) -> Result<()> {
        let outputs = [
            (&self.screenshot, capture::SCREENSHOT),
            (&self.dump_memory, capture::DUMP),
            (&self.save_state, state_file::KIND),
            (&self.printout, Printout::KIND),
        ];
        outputs.into_iter().try_for_each(|(path, kind)| {
            path.iter().try_for_each(|path| Output::new(path, kind).forced(self.force).check())
        })
    }

    fn capture(&self, session: &mut Session) -> Result<()> {
        if self.print_screen {
            let text = session.all_screen_text().shown();
            session.output += &text;
        }
        let picture = self
            .screenshot
            .as_deref()
            .map(|path| capture::screenshot(&session.machine, session.display, path, self.force));
        let memory = self
            .dump_memory
            .as_deref()
            .map(|path| capture::dump_memory(&session.machine, path, self.force));
        let state = self.save_state.as_deref().map(|path| state_file::write(session, path));
        picture.into_iter().chain(memory).chain(state).collect()
    }
}
