//! The real window and the real sound path, under Xvfb.

#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use common::*;

/// An X server of the test's own.
struct Desktop {
    server: Child,
    display: String,
}

impl Desktop {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x768x24"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}") }
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display).stdout(Stdio::null());
        command
    }

    fn run(&self, line: &str) {
        assert!(self.command(line).status().unwrap().success(), "{line}");
    }

    /// Opens the window, runs the player's commands, and waits for the run to end.
    fn play(&self, home: &Home, arguments: &str, player: &[&str]) -> (String, String) {
        let mut winesap = home.winesap(&arguments.split(' ').collect::<Vec<_>>());
        winesap.env("DISPLAY", &self.display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let winesap = winesap.spawn().unwrap();
        self.run("timeout 30 xdotool search --sync --onlyvisible --name Winesap windowfocus --sync sleep 1");
        player.iter().for_each(|line| self.run(line));
        let output = winesap.wait_with_output().unwrap();
        let [screen, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{screen}{messages}");
        (screen, messages)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // A request to terminate lets the server remove its lock file.
        let _ = Command::new("kill").arg(self.server.id().to_string()).status();
        let _ = self.server.wait();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn desktop_keys_reach_the_program_on_any_layout() {
    for layout in ["us", "it", "fr"] {
        let desktop = Desktop::new();
        desktop.run(&format!("setxkbmap {layout}"));
        let player = [
            "xdotool type --delay 0 the_quick[brown]@fox{jumps}#1234567890",
            "xdotool key ctrl+x question 7 asterisk 5 BackSpace 9 Return",
        ];
        let (screen, _) = desktop.play(
            &Home::with(&[]),
            "--no-disk --mute --seconds 20 --until 63 --print-screen",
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
    let (screen, _) = desktop.play(
        &Home::with(&[]),
        "--no-disk --mute --seconds 20 --until 63 --print-screen",
        &["xdotool key shift+Insert"],
    );
    assert!(screen.contains("42"), "{screen}");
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
    let (screen, _) = Desktop::new().play(&home, "--mute --script script --print-screen", &player);
    assert_eq!(screen.trim(), "2");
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
