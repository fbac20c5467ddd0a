//! The real window and the real sound path.

use std::io::Write;
use std::process::Stdio;

use super::desktop::{Desktop, terminate};
use super::eventually;
use crate::common::*;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_keys_reach_the_program_on_any_layout() {
    for (layout, window) in [("us", "plain"), ("it", "app"), ("fr", "app"), ("fr", "plain")] {
        let desktop = Desktop::new();
        desktop.run(&format!("setxkbmap {layout}"));
        let player = [
            "xdotool type --delay 0 the_quick[brown]@fox{jumps}#1234567890",
            "xdotool key ctrl+x question 7 asterisk 5 BackSpace 9 Return",
        ];
        let (screen, _) = desktop.play(
            &Home::with(&[]),
            &format!("--no-disk --mute --seconds 20 --until 63 --print-screen --window {window}"),
            &player,
        );
        assert!(screen.contains("]THE_QUICK[BROWN]@FOX{JUMPS}#1234567890\\"), "{layout}: {screen}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn desktop_paste_types_the_clipboard() {
    let desktop = Desktop::new();
    let mut clipboard = desktop
        .command("xclip -selection clipboard")
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    clipboard.stdin.take().unwrap().write_all(b"?6*7\r\n?7*9\n").unwrap();
    clipboard.wait().unwrap();
    for window in ["app", "plain"] {
        let flags =
            format!("--no-disk --mute --seconds 20 --until 63 --print-screen --window {window}");
        let (screen, _) = desktop.play(&Home::with(&[]), &flags, &["xdotool key shift+Insert"]);
        assert!(screen.contains("42"), "{screen}");
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_disks_are_chosen_and_changed_in_the_window() {
    let home = Home::with(&[
        ("a.dsk", &disk_that_prints(b'1', 143_360)),
        ("b.hdv", &disk_that_prints(b'2', 8192)),
        ("script", b"expect 1\nexpect 2\nquit"),
    ]);
    let player = ["xdotool key F3 a shift+Return sleep 1", "xdotool key F3 b shift+Return"];
    for window in ["app", "plain"] {
        let flags = format!("--mute --script script --print-screen --window {window}");
        assert_eq!(Desktop::new().play(&home, &flags, &player).0.trim(), "2");
    }
}

#[cfg(feature = "sound")]
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_beep_reaches_the_sound_device_at_its_pitch() {
    let to_file = br#"pcm.!default { type file; slave.pcm null; file "out.wav"; format wav }"#;
    let home = Home::with(&[(".asoundrc", to_file)]);
    let (_, messages) = Desktop::new().play(
        &home,
        "--no-disk --seconds 4",
        &["xdotool key --delay 400 ctrl+g ctrl+g ctrl+g"],
    );
    assert_eq!(messages, "");

    let wav = home.read("out.wav");
    let field = |at: usize| u16::from_le_bytes([wav[at], wav[at + 1]]);
    let (rate, frame_size, bits) = (field(24), field(32), field(34));
    assert_eq!(bits, 32, "cpal has chosen something other than floats");
    let samples: Vec<f32> = wav[44..]
        .chunks_exact(frame_size.into())
        .map(|frame| f32::from_le_bytes(frame[..4].try_into().unwrap()))
        .collect();
    let pitch = pitch(&samples, rate.into());
    println!("{pitch:.1} Hz, for {BELL_HZ:.1}");
    assert!((pitch / BELL_HZ - 1.0).abs() < 0.01, "{pitch} Hz");
    assert!(samples[samples.len() - 1000..].iter().all(|&sample| sample == 0.0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_with_no_sound_device_plays_on_and_says_so_once() {
    let home = Home::with(&[(".asoundrc", b"pcm.!default { type hw; card NoSuchCard }")]);
    let (_, messages) = Desktop::new().play(
        &home,
        "--no-disk --seconds 20 --until 42",
        &["xdotool key ctrl+g ctrl+x question 6 asterisk 7 Return"],
    );
    assert!(
        messages.starts_with("winesap: Playing without sound") && messages.lines().count() == 1,
        "{messages}"
    );
}

/// The live map as the screen shows it: the party's square, its facing, and how many have a floor.
fn map_on(desktop: &Desktop) -> Option<((usize, usize), char, usize)> {
    const PARTY: u32 = 0x4F_D8_FF;
    const FLOOR: u32 = 0x4E_41_42;
    const UNKNOWN: u32 = 0x14_11_12;
    const SQUARES: usize = 22;
    type Pixels = [(usize, usize)];
    let bounds = |pixels: &Pixels| {
        let (across, down) = (pixels.iter().map(|at| at.0), pixels.iter().map(|at| at.1));
        Some((across.clone().min()?, down.clone().min()?, across.max()?, down.max()?))
    };
    // The edges of the app's letters have all kinds of grey.
    let beside_picture = |colour| {
        let is_in_map = |&(x, y): &(usize, usize)| x > 790 && (110..520).contains(&y);
        desktop.pixels_of(colour).into_iter().filter(is_in_map).collect::<Vec<_>>()
    };
    let (floor, party) = (beside_picture(FLOOR), beside_picture(PARTY));
    let (left, top, right, _) = bounds(&[beside_picture(UNKNOWN), floor.clone()].concat())?;
    let size = (right - left + 1).div_ceil(SQUARES);
    let square = |&(x, y): &(usize, usize)| ((x - left) / size, (y - top) / size);
    // The arrow's base is the side of its box on which it has most pixels.
    let (west, north, east, south) = bounds(&party)?;
    let on_base = |facing: &char| {
        let is_on = |&&(x, y): &&(usize, usize)| match facing {
            'N' => y == south,
            'S' => y == north,
            'E' => x == west,
            _ => x == east,
        };
        party.iter().filter(is_on).count()
    };
    let floors: std::collections::HashSet<_> = floor.iter().map(square).collect();
    Some((square(&party[0]), "NESW".chars().max_by_key(on_base)?, floors.len()))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_live_map_follows_a_walk_and_a_rewind_and_is_there_in_the_next_run() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let shows = |keys: &str, expected| {
        desktop.run(&format!("xdotool {keys}"));
        eventually(|| match map_on(&desktop) {
            seen if seen == Some(expected) => Ok(()),
            seen => Err(format!("after `{keys}` the map has {seen:?}, not {expected:?}")),
        });
    };
    let mut winesap = desktop.open(&home, "--mute --speed 4");
    shows("key n space space l 1", ((10, 21), 'N', 1));
    shows("key Up", ((10, 20), 'N', 2));
    shows("key F11 Left", ((10, 20), 'W', 2));
    shows("key shift+F10", ((10, 20), 'W', 22 * 22));
    shows("key shift+F10 F12", ((10, 20), 'N', 2));
    shows("key Down Up", ((10, 21), 'S', 2));
    shows("keydown F6", ((10, 20), 'N', 2));
    // The map faces north again before the rewind has passed the key that turned the party.
    shows("sleep 2 keyup F6 key Right", ((10, 20), 'E', 2));
    terminate(&mut winesap);

    let mut winesap = desktop.open(&home, "--mute");
    shows("key Return", ((10, 20), 'E', 2));
    terminate(&mut winesap);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_gamepad_works_the_joystick() {
    let home = Home::with(&[]);
    let pipe = home.path().join("pad");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut pad = std::fs::File::options().read(true).write(true).open(pipe).unwrap();
    // A time, a value, a kind and a number: full right, full up, and the second button.
    for (value, kind, number) in [(i16::MAX, 2, 0), (-i16::MAX, 2, 1), (1, 1, 1)] {
        pad.write_all(&[&[0; 4][..], &value.to_ne_bytes(), &[kind, number]].concat()).unwrap();
    }
    let program = r#"1?PDL(0)"/"PDL(1)"/"PEEK(-16287)>127"/"PEEK(-16286)>127:RUN\nRUN\n"#;
    let flags = "--no-disk --mute --gamepad pad --seconds 20 --until 255/0/0/1 --type";
    let (_, messages) = Desktop::new().play(&home, &format!("{flags} {program} --speed 0.2"), &[]);
    assert_eq!(messages, "");
}
