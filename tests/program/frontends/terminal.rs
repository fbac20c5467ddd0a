//! The terminal front end and the debugger, in a real terminal.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use super::desktop::Desktop;
use super::eventually;
use crate::common::*;

/// A tmux server of the test's own.
pub struct Terminal<'a> {
    home: &'a Home,
    /// Never used again: a server that has been told to end still takes the next client, and drops it.
    socket: String,
}

static SERVERS: AtomicU32 = AtomicU32::new(0);

impl<'a> Terminal<'a> {
    /// When the program has ended, its status is shown, and whether the terminal is as it was.
    pub fn running(
        home: &'a Home,
        (columns, lines): (u16, u16),
        before: &str,
        arguments: &str,
    ) -> Self {
        let program = env!("CARGO_BIN_EXE_winesap");
        let line = format!(
            "modes=$(stty -g); {before} '{program}' {arguments}; status=$?; \
             [ $modes = $(stty -g) ] && echo \"restored, status $status\"; sleep 60"
        );
        let socket = format!("tmux-{}", SERVERS.fetch_add(1, Ordering::Relaxed));
        let (terminal, size) = (Self { home, socket }, [columns, lines].map(|it| it.to_string()));
        terminal.tmux(&["new-session", "-d", "-x", &size[0], "-y", &size[1], "sh", "-c", &line]);
        terminal
    }

    pub fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S", &self.socket]).args(arguments);
        let output = self.home.inside(tmux).env_remove("TMUX").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// By tmux's names for them.
    pub fn press(&self, keys: &str) -> &Self {
        self.tmux(&[vec!["send-keys"], keys.split(' ').collect()].concat());
        self
    }

    pub fn enter(&self, line: &str) -> &Self {
        self.tmux(&["send-keys", "-l", line]);
        self.press("Enter")
    }

    fn wait_for(&self, flags: &str, holds: impl Fn(&str) -> bool, what: &str) -> String {
        eventually(|| match self.tmux(&["capture-pane", flags]) {
            screen if holds(&screen) => Ok(screen),
            screen => Err(format!("waiting for {what}:\n{screen}")),
        })
    }

    pub fn shows(&self, text: &str) -> &Self {
        self.wait_for("-p", |screen| screen.contains(text), text);
        self
    }

    pub fn hides(&self, text: &str) -> &Self {
        self.wait_for("-p", |screen| !screen.contains(text), &format!("no {text}"));
        self
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn terminal_has_text_as_text_and_graphics_as_coloured_blocks() {
    let home = Home::with(&[]);
    let terminal =
        Terminal::running(&home, (80, 25), "COLORTERM=truecolor", "--no-disk --terminal --mute");
    terminal.shows("F1 help").enter("?6*7").shows("42");
    terminal.enter("gr:color=12:hlin 0,39 at 20:color=1:hlin 0,39 at 21:?2^10").shows("1024");
    let is_green_over_red = |screen: &str| {
        let line = screen.lines().nth(10).unwrap_or_default();
        let colour = |start: &str| -> Option<Vec<u8>> {
            let numbers = line.split(start).nth(2).or(line.split(start).nth(1))?.split(['m', ';']);
            numbers.take(3).map(|number| number.parse().ok()).collect()
        };
        let strongest = |start| colour(start).and_then(|rgb| (0..3).max_by_key(|&at| rgb[at]));
        line.matches('▀').count() >= 40
            && [strongest("38;2;"), strongest("48;2;")] == [Some(1), Some(0)]
    };
    terminal.wait_for("-pe", is_green_over_red, "green over red");
    terminal
        .press("F1")
        .shows("The machine is paused")
        .press("Escape")
        .hides("The machine is paused");
    terminal.press("C-\\ q").shows("restored, status 0");
}

#[test]
#[ignore = "needs tmux"]
fn terminal_plays_the_bundled_game_with_its_map_and_offers_to_resume() {
    let home = Home::with(&[]);
    let start = || Terminal::running(&home, (132, 43), "", "--terminal --mute --speed 4");
    let terminal = start();
    terminal.shows("F1 help").press("n Space Space l 1").shows("0N 10E, facing north");
    terminal.press("Up F11").shows("Slot 1 is saved").shows("1N 10E, facing north");
    terminal
        .press("Right")
        .shows("1N 10E, facing east")
        .press("C-\\ q")
        .shows("restored, status 0");
    drop(terminal);
    start()
        .shows("Continue where you left off?")
        .press("Enter")
        .shows("1N 10E, facing east")
        .press("F12")
        .shows("1N 10E, facing north");
}

#[test]
#[ignore = "needs tmux"]
fn terminal_debugger_steps_both_ways_and_stops_at_a_watchpoint() {
    let home = Home::with(&[
        ("start", b"wait 1\npoke 300 A2 00 E8 20 0C 03 4C 02 03\npoke 30C 8E 00 10 60\njump 300"),
        ("labels", b"al 00030C .store\nal 001000 .count\n"),
    ]);
    let arguments = "--no-disk --headless --debug --script start --symbols labels";
    let terminal = Terminal::running(&home, (120, 40), "", arguments);
    terminal.shows(">0300  A2 00").shows("JSR $030C     ; store");
    terminal.press("F8 F8 F8").shows(">030C").press("F4").shows(">0306").press("F6").shows(">030F");
    terminal
        .enter("break write count if value == 40")
        .press("F5")
        .shows("$030C wrote $40 to $1000");
    terminal.enter("delete all").enter("break store if x == 7").enter("reverse").shows("X=07");
    terminal.enter("dump count").shows("1000: 06").enter("stpe").shows("The nearest is `step`");
    terminal
        .enter("delete all")
        .enter("continue")
        .shows("Running")
        .press("Escape")
        .shows("Stopped");
    terminal.press("F7").shows("restored, status 0");
}

#[test]
#[ignore = "needs tmux, Xvfb and xdotool"]
fn terminal_debugger_works_beside_the_desktop_window() {
    let (home, desktop) = (Home::with(&[]), Desktop::new());
    let display = format!("DISPLAY={}", desktop.display);
    let terminal = Terminal::running(&home, (120, 40), &display, "--no-disk --mute");
    desktop.focus();
    desktop.run("xdotool key F7");
    terminal.shows("Stopped").enter("break line 20").enter("continue").shows("Running");
    desktop.run("xdotool type 10GOLD=250\r20?GOLD\rRUN\r");
    terminal.shows("Breakpoint 1: 20").shows("GO = 250").enter("quit").shows("restored, status 0");
}

#[test]
fn a_terminal_is_asked_for_where_there_is_none() {
    for flags in ["--terminal", "--headless --debug"] {
        let (status, _, message) = Home::with(&[]).run(&format!("--no-disk {flags}"));
        assert!(status == 1 && message.contains("this needs a terminal"), "{message}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn terminal_shows_drawn_letters_as_text_and_the_journal_beside_them() {
    let home = crate::companion::home_with_drawn_text();
    for size in [(40, 24), (80, 25), (150, 50)] {
        let terminal = Terminal::running(&home, size, "", "--no-disk --terminal --mute --script s");
        terminal.shows("THE CIDER PRESS STANDS IDLE").shows("Ask the keeper about the key.");
        if size.0 > 100 {
            terminal.press("F10").shows("no profile for this game").shows("Journal");
        }
    }
}
