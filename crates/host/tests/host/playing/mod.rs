//! A player at the keys, with no window. The ignored tests in `tests/program/frontends` drive real ones.

mod disks;
mod gamepad;
mod keys;
mod settings;
mod shelf;
mod slots;
mod uploads;

use winesap_host::play::{Action, Command, KeyPress, Keyboard, Options};
use winesap_host::settings::{Preferences, Scope, Settings};
use winesap_host::{Desktop, Detached, Player, Session};
use winesap_machine::{Bay, Model};
use winesap_session::Plan;
use winesap_testing::{Folder, at_monitor};

use crate::support::Boot;

struct User {
    keyboard: Keyboard,
    player: Player,
    session: Session,
}

/// As in a window: with a history, and the offer to resume.
fn playing() -> Options {
    Options { keeps_history: true, offers_state: true, ..Options::default() }
}

fn with_flags(flags: Settings) -> Options {
    Options { settings: Preferences::default().with(Scope::Run, flags), ..Options::default() }
}

impl User {
    /// With no sound, and no gamepad even if one is plugged in.
    fn on(mut session: Session, mut options: Options) -> Self {
        options.settings.change_for_run(|run| _ = run.gamepad.get_or_insert_default());
        let player = Player::new(&mut session, Options { mute: true, ..options });
        Self { keyboard: Keyboard::default(), player, session }
    }

    fn at_monitor(options: Options) -> Self {
        Self::on(Session::new(at_monitor(Model::IIe), Desktop::default()), options)
    }

    fn booting(folder: &Folder, names: &[&str], options: Options) -> Self {
        Self::on(folder.boot(names), options)
    }

    fn handle(&mut self, actions: &[Action]) {
        self.player.handle(actions, self.keyboard.take_held(), &mut self.session);
    }

    fn down(&mut self, press: KeyPress<'_>) {
        let actions = self.keyboard.press(press, self.player.steering());
        self.handle(&actions);
    }

    /// Such as `F3 b Shift+Enter`.
    fn tap(&mut self, keys: &str) {
        for chord in keys.split_whitespace() {
            let key = chord.rsplit('+').next().unwrap();
            let (shift, control) = (chord.contains("Shift+"), chord.contains("Ctrl+"));
            self.down(KeyPress { code: key, key, plain: None, shift, control });
            self.keyboard.release(key);
            self.handle(&[]);
        }
    }

    fn click(&mut self, command: Command) {
        self.handle(&[Action::Do(command)]);
    }

    fn tick(&mut self) {
        let plan = &mut Plan::new(Default::default(), None, None, None);
        assert!(self.player.tick(&mut self.session, plan, &mut Detached).unwrap());
    }

    fn open(&mut self, folder: &Folder, names: &[&str]) -> anyhow::Result<()> {
        let paths: Vec<_> = names.iter().map(|name| folder.path(name)).collect();
        self.player.open(&paths, &mut self.session).inspect(|()| self.tick())
    }

    fn in_drive(&self, drive: usize) -> &str {
        self.session.disks.in_bay(Bay::Floppy(drive)).map_or("", |disk| &disk.name)
    }

    /// Leaves a byte in memory by which this moment is known.
    fn mark(&mut self, mark: u8) {
        self.session.machine.poke(0x1000, mark);
        self.session.run_frame(u64::MAX).unwrap();
    }

    fn marked(&self) -> u8 {
        self.session.machine.peek(0x1000)
    }

    fn quit(mut self) {
        winesap_host::finish(&mut self.session).unwrap();
    }
}
