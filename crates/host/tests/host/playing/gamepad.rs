//! A gamepad, as the events of a joystick device in a pipe.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use winesap_host::gamepad::Button;
use winesap_host::settings::Settings;
use winesap_testing::Folder;

use super::{User, with_flags};

const BUTTON: u8 = 1;
const AXIS: u8 = 2;

fn plug_in(folder: &Folder) -> (User, File) {
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pad")).status().unwrap().success()
    );
    let pad = File::options().read(true).write(true).open(folder.path("pad")).unwrap();
    (User::at_monitor(with_flags(Settings::read(&folder.path("s.toml")).unwrap())), pad)
}

/// Sends events, the last of which presses this button.
fn send(user: &mut User, pad: &mut File, events: &[(u8, u8, i16)], last: Button) {
    for &(kind, number, value) in events {
        pad.write_all(&[&[0; 4][..], &value.to_ne_bytes(), &[kind, number]].concat()).unwrap();
    }
    let began = Instant::now();
    while !user.player.gamepad.pressed().contains(&last) {
        assert!(began.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(2));
        user.handle(&[]);
    }
}

#[test]
fn the_d_pad_holds_while_the_stick_jitters() {
    let folder = Folder::with(&[("s.toml", b"gamepad = 'pad'")]);
    let (mut user, mut pad) = plug_in(&folder);
    let events = [(AXIS, 6, i16::MAX), (AXIS, 0, 300), (AXIS, 1, -6000), (BUTTON, 1, 1)];
    send(&mut user, &mut pad, &events, Button::East);
    assert_eq!(user.stick(), [255, 127, 0, 1]);
    send(&mut user, &mut pad, &[(AXIS, 6, 0), (AXIS, 1, -i16::MAX), (BUTTON, 0, 1)], Button::South);
    assert_eq!(user.stick(), [127, 0, 1, 1]);
}

#[test]
fn buttons_type_the_keys_that_the_settings_give_them() {
    let settings =
        b"gamepad = 'pad'\r\n[Buttons]\r\nup = 'i'\r\nSouth = 'Ctrl+C'\r\nleft_shoulder = 7\r\n";
    let folder = Folder::with(&[("s.toml", settings)]);
    let (mut user, mut pad) = plug_in(&folder);
    send(&mut user, &mut pad, &[(BUTTON, 0, 1)], Button::South);
    send(&mut user, &mut pad, &[(AXIS, 7, -i16::MAX)], Button::Up);
    send(&mut user, &mut pad, &[(BUTTON, 4, 1), (BUTTON, 4, 0)], Button::LeftShoulder);
    send(&mut user, &mut pad, &[(BUTTON, 7, 1)], Button::Start);
    assert_eq!((user.keys_read(), user.stick()), (b"\x03I7\r".to_vec(), [127, 127, 0, 0]));
}
