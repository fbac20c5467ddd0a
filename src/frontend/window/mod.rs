//! The window: shows the machine, and takes the player's keys to it.

mod canvas;
mod chrome;
mod controls;
mod input;
mod pace;
mod panels;
mod picker;
mod picture;
mod player;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{
    InputCallback, Key, MouseButton, MouseMode, ScaleMode, UseGPU, Window, WindowOptions,
};

use super::console;
use crate::harness::{Plan, Session};
use canvas::Canvas;
use chrome::{Chrome, Layout};
use input::Event;
pub(crate) use input::Joystick;
pub(crate) use pace::Speed;
use picture::Picture;
use player::Player;

/// `minifb` does not say when the window has been uncovered, so even a still picture is sent again.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) speed: Speed,
    pub(crate) fast_disk: bool,
    pub(crate) joystick: Joystick,
    pub(crate) mute: bool,
}

/// Polling would lose quick taps, so every event is collected as it happens.
#[derive(Clone, Default)]
struct Events(Rc<RefCell<Vec<Event>>>);

impl InputCallback for Events {
    fn add_char(&mut self, code: u32) {
        self.0.borrow_mut().extend(char::from_u32(code).map(Event::Char));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().push(if down { Event::Down(key) } else { Event::Up(key) });
    }
}

pub(crate) fn run(session: &mut Session, plan: &mut Plan, options: Options) -> Result<()> {
    let mut window = open(session)?;
    let events = Events::default();
    window.set_input_callback(Box::new(events.clone()));
    let mut player = Player::new(session, options);
    let mut view = View::default();
    let mut had_focus = false;

    while window.is_open() && !console::interrupted() {
        let mut events = events.0.take();
        if std::mem::replace(&mut had_focus, window.is_active()) && !had_focus {
            events.push(Event::FocusLost);
        }
        let layout = Layout::of(window.get_size());
        if let Some(position) = window.get_unscaled_mouse_pos(MouseMode::Pass) {
            let buttons =
                [MouseButton::Left, MouseButton::Right].map(|button| window.get_mouse_down(button));
            events.push(Event::Mouse { position: layout.within_picture(position), buttons });
        }
        player.controls.handle(&events, session);
        if !player.tick(session, plan)? {
            break;
        }
        let chrome = player.chrome(session);
        view.show(&mut window, layout, session, &chrome)?;
        // Keys are read after the wait, so that the next frame answers them.
        player.wait();
        window.update();
    }
    Ok(())
}

fn open(session: &Session) -> Result<Window> {
    let disk = session.disks.disks().first().map(|disk| format!("{} - ", disk.file.name));
    let title = format!("{}Winesap", disk.unwrap_or_default()).replace(char::is_control, " ");
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let (width, height) = Layout::FIRST_SIZE;
    let mut window = Window::new(&title, width, height, options).map_err(|error| {
        anyhow!(
            "cannot open a window ({error}). Start Winesap from a desktop, or over `ssh -X`, \
             or run with no window: add --headless --seconds 10 --screenshot screen.png"
        )
    })?;
    window.set_target_fps(0);
    Ok(window)
}

/// What the window shows, kept so that only changes are drawn.
#[derive(Default)]
struct View {
    picture: Picture,
    canvas: Canvas,
    shown: Option<(Layout, Chrome, Instant)>,
}

impl View {
    fn show(
        &mut self,
        window: &mut Window,
        layout: Layout,
        session: &mut Session,
        chrome: &Chrome,
    ) -> Result<()> {
        let frame =
            session.machine.frame().cloned().unwrap_or_else(|| session.machine.next_frame());
        let picture_changed = self.picture.update(frame, session.display, layout.picture.size());
        let is_current = |(old_layout, old_chrome, at): &(Layout, Chrome, Instant)| {
            *old_layout == layout && old_chrome == chrome && at.elapsed() < REFRESH
        };
        if picture_changed || !self.shown.as_ref().is_some_and(is_current) {
            self.canvas.clear(layout.window.size());
            self.canvas.copy(self.picture.pixels(), layout.picture);
            chrome.draw(&mut self.canvas, &layout);
            window.update_with_buffer(
                self.canvas.pixels(),
                layout.window.width,
                layout.window.height,
            )?;
            self.shown = Some((layout, chrome.clone(), Instant::now()));
        }
        Ok(())
    }
}
