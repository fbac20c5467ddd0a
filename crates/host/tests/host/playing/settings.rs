//! Where a change of a setting goes, and what it then applies to.

use winesap_host::gamepad::{Binding, Button};
use winesap_host::play::{Joystick, Options};
use winesap_host::settings::{Scope, Settings};
use winesap_machine::Model;
use winesap_machine::video::Display;
use winesap_testing::disks::dos_disk;
use winesap_testing::{Folder, top_level};

use super::{User, playing};

fn with_file(folder: &Folder, options: Options) -> Options {
    let file = folder.path("s.toml");
    let mut settings = options.settings.with(Scope::AllGames, Settings::read(&file).unwrap());
    settings.change_for_run(|run| run.screenshots = Some(folder.path("")));
    settings.file = Some(file);
    Options { settings, ..options }
}

#[test]
fn keys_change_the_settings_file_and_keep_what_the_user_wrote() {
    let folder = Folder::with(&[("s.toml", b"# Mine\nVolume = 50 # at night\n")]);
    let mut user = User::at_monitor(with_file(&folder, Options::default()));
    user.tap("F9 PageUp Shift+PageDown Shift+F9 Shift+F9");
    assert_eq!(folder.read("s.toml"), b"# Mine\nVolume = 40 # at night\ndisplay = \"mono\"\n");
    assert_eq!(folder.names(), ["s.toml", "winesap-1.png", "winesap-2.png"]);
    assert_eq!(user.player.settings().speed(), "2".parse().unwrap());
}

#[test]
fn each_game_has_its_own_model_joystick_and_buttons() {
    let folder =
        Folder::with(&[("s.toml", b""), ("a.dsk", &dos_disk(35)), ("other.dsk", &dos_disk(36))]);
    let mut user = User::booting(&folder, &["a.dsk"], with_file(&folder, playing()));
    for (key, value) in [("model", "apple2p"), ("joystick", "mouse"), ("buttons.start", "7")] {
        user.player.set(Scope::Game, key, Some(value), &mut user.session);
    }
    user.tap("F8");
    let seen = |user: &User| {
        let settings = user.player.settings();
        (user.session.machine.model(), settings.joystick(), settings.binding(Button::Start))
    };
    let (own, usual) = (
        (Model::Plus, Joystick::Arrows, Binding::Key(b'7')),
        (Model::Enhanced, Joystick::Keypad, Binding::Key(13)),
    );
    user.player.restart(&mut user.session).unwrap();
    assert_eq!(seen(&user), own);
    user.open(&folder, &["other.dsk"]).unwrap();
    assert_eq!(seen(&user), usual);
    user.tap("F3 a Shift+Enter");
    assert_eq!((seen(&user), user.in_drive(0)), (own, "a.dsk"));
    assert_eq!(folder.read("s.toml"), b"");
}

#[test]
fn settings_that_make_no_machine_are_not_stored() {
    let folder = Folder::with(&[("s.toml", b"mouse = 5\n")]);
    let mut user = User::at_monitor(with_file(&folder, Options::default()));
    user.player.set(Scope::AllGames, "clock", Some("5"), &mut user.session);
    assert!(user.session.take_notices()[0].contains("slot 5"));
    assert_eq!(
        (folder.read("s.toml"), user.player.settings().get("clock")),
        (b"mouse = 5\n".to_vec(), None)
    );
}

#[test]
fn settings_of_version_3_are_read() {
    let settings = Settings::read(&top_level("tests/samples/settings-3.toml")).unwrap();
    assert_eq!((settings.display(), settings.has_scan_lines()), (Display::Clean, true));
    assert!(
        !settings.pauses_in_background() && settings.downloads.as_ref().unwrap().ends_with("out")
    );
    let bindings = [Button::South, Button::Up, Button::LeftTrigger].map(|it| settings.binding(it));
    assert_eq!(bindings, [Binding::Key(3), Binding::Key(b'I'), Binding::Rewind]);
}
