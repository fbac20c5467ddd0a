//! An X server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::eventually;
use crate::common::Home;

const SIZE: (usize, usize) = (1280, 768);

pub struct Desktop {
    server: Child,
    pub display: String,
    /// The server keeps its screen in a file there.
    folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        Self::with_flags(&[])
    }

    pub fn without_opengl() -> Self {
        Self::with_flags(&["-extension", "GLX"])
    }

    fn with_flags(flags: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let screen = format!("{}x{}x24", SIZE.0, SIZE.1);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &screen,
                "-fbdir",
            ])
            .arg(folder.path())
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, display: format!(":{number}"), folder }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display).stdout(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) {
        assert!(self.command(line).status().unwrap().success(), "{line}");
    }

    pub fn focus(&self) {
        self.run("timeout 30 xdotool search --sync --onlyvisible --name Winesap windowfocus --sync sleep 1");
    }

    /// Until the colour of the app's bars is on the screen.
    pub fn wait_for_app(&self) {
        let is_shown = || self.pixels_of(0x1D_1A_19).len() > 10_000;
        eventually(|| is_shown().then_some(()).ok_or("the app has not been drawn".to_owned()));
        self.run("sleep 1");
    }

    pub fn open(&self, home: &Home, arguments: &str) -> Child {
        let mut winesap = home.winesap(&arguments.split(' ').collect::<Vec<_>>());
        winesap.env("DISPLAY", &self.display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let winesap = winesap.spawn().unwrap();
        self.focus();
        winesap
    }

    /// The app's window lies in the screen's corner, since there is no window manager.
    pub fn click(&self, (x, y): (usize, usize)) {
        self.run(&format!("xdotool mousemove {x} {y} sleep 0.4 click 1 sleep 0.6"));
    }

    /// The window that has this in its title.
    pub fn window(&self, title: &str) -> u32 {
        let mut search = self.command("timeout 30 xdotool search --sync --onlyvisible --name");
        let found = search.arg(title).stdout(Stdio::piped()).output().unwrap().stdout;
        let first = String::from_utf8(found).unwrap().lines().next().map(str::parse);
        first.unwrap_or_else(|| panic!("no window is called {title}")).unwrap()
    }

    /// Opens the window, runs the player's commands, and waits for the run to end.
    pub fn play(&self, home: &Home, arguments: &str, player: &[&str]) -> (String, String) {
        let winesap = self.open(home, arguments);
        player.iter().for_each(|line| self.run(line));
        let output = winesap.wait_with_output().unwrap();
        let [screen, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{screen}{messages}");
        (screen, messages)
    }

    /// Where the screen has this colour.
    pub fn pixels_of(&self, colour: u32) -> Vec<(usize, usize)> {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * SIZE.0 * SIZE.1..].as_chunks().0.iter().enumerate();
        let found = pixels.filter(|(_, pixel)| u32::from_ne_bytes(**pixel) & 0xFF_FF_FF == colour);
        found.map(|(at, _)| (at % SIZE.0, at / SIZE.0)).collect()
    }
}

/// Asks a process to end, which lets it tidy up.
pub fn terminate(process: &mut Child) {
    let _ = Command::new("kill").arg(process.id().to_string()).status();
    let _ = process.wait();
}

impl Drop for Desktop {
    fn drop(&mut self) {
        terminate(&mut self.server);
    }
}
