//! The plain window, for a computer with no OpenGL: the picture, the keys and lists of text.

mod canvas;
mod input;
mod layout;
mod overlay;
mod picture;
mod view;
#[cfg(target_os = "linux")]
mod x11;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use input::{Event, Input};
use layout::Layout;
use minifb::{
    InputCallback, Key, MouseButton, MouseMode, ScaleMode, UseGPU, Window, WindowOptions,
};
use view::View;
use winesap_host::play::{Action, Command, FrontEnd, Held, Options, Pointer};
use winesap_host::{Attachment, Player, Session};
use winesap_session::Plan;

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

/// `attachment` is the terminal beside the window, which has the debugger.
pub fn run(
    session: &mut Session,
    plan: &mut Plan,
    mut options: Options,
    attachment: &mut dyn Attachment,
) -> Result<()> {
    let window = &mut open(session, Layout::FIRST_SIZE)?;
    if std::mem::replace(&mut options.front_end, FrontEnd::PlainWindow) == FrontEnd::App {
        session.notices.push("The app could not open, so this is the plain window. The manual lists what the app needs.".to_owned());
    }
    let player = &mut Player::new(session, options);
    let events = Events::default();
    window.set_input_callback(Box::new(events.clone()));
    let (mut input, mut view, mut had_focus) = (Input::new(), View::of(window), false);
    let mut game = session.disks.game_index();

    while window.is_open() {
        let actions = input.translate(&events.0.take(), player.steering());
        if std::mem::replace(&mut had_focus, window.is_active()) && !had_focus {
            input.release_all();
        }
        player.handle(
            &actions,
            Held { pointer: pointer(window), ..input.keyboard.take_held() },
            session,
        );
        if actions.iter().any(is_paste) && player.overlay().is_none() {
            let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
            player.paste(text.context("Nothing to paste"), session);
        }
        if !player.tick(session, plan, attachment)? {
            break;
        }
        if std::mem::replace(&mut game, session.disks.game_index()) != game {
            window.set_title(&title(session));
        }
        view.show(window, player, session)?;
        // Keys are read after the wait, so that the next frame answers them.
        player.wait(session);
        window.update();
    }
    Ok(())
}

fn pointer(window: &Window) -> Option<Pointer> {
    let position = window.get_unscaled_mouse_pos(MouseMode::Pass)?;
    let buttons = [MouseButton::Left, MouseButton::Right].map(|it| window.get_mouse_down(it));
    Some(Pointer::at(Layout::of(window.get_size()).within_picture(position), buttons))
}

fn is_paste(action: &Action) -> bool {
    matches!(action, &Action::Host(chord) if Command::of(chord) == Some(Command::Paste))
}

fn title(session: &Session) -> String {
    let disk = session.disks.game().map(|disk| format!("{} - ", disk.name));
    format!("{}Winesap", disk.unwrap_or_default()).replace(char::is_control, " ")
}

fn open(session: &Session, (width, height): (usize, usize)) -> Result<Window> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    };
    let mut window = Window::new(&title(session), width, height, options).map_err(|error| {
        anyhow!(
            "cannot open a window ({error}). Start Winesap from a desktop, or over `ssh -X`, \
             or add --terminal, or run with no window: add --headless --seconds 10 --screenshot screen.png"
        )
    })?;
    window.set_target_fps(0);
    Ok(window)
}
