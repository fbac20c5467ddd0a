//! What the player has done since the last tick.

use winesap_host::play::{Action, Command, Held, Joystick, KeyPress, Keyboard, Pointer};

use crate::scene::{Page, Request, Wish};

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) keyboard: Keyboard,
    pub(crate) page: Page,
    pub(crate) pointer: Option<Pointer>,
    /// The pointer as it was at a press that no tick has seen.
    pub(crate) click: Option<Pointer>,
    /// The on-screen stick, while it is touched.
    pub(crate) stick: Option<[u8; 2]>,
    pub(crate) requests: Vec<Request>,
    /// A key has gone down or up, so a tick must follow.
    pub(crate) has_changed: bool,
    pub(crate) copies_text: bool,
    actions: Vec<Action>,
}

impl Input {
    pub(crate) fn new(is_mac: bool) -> Self {
        Self { keyboard: Keyboard::new(is_mac), ..Self::default() }
    }

    pub(crate) fn press(&mut self, press: KeyPress<'_>, joystick: Joystick) {
        self.has_changed = true;
        for action in self.keyboard.press(press, joystick) {
            match action {
                Action::Host(chord) if let Some(wish) = Wish::of(chord) => self.wish(wish),
                // The game is out of sight, and must not change unseen.
                _ if self.page == Page::Shelf => {}
                _ => self.actions.push(action),
            }
        }
    }

    pub(crate) fn release(&mut self, code: &str) {
        self.has_changed = true;
        self.keyboard.release(code);
    }

    pub(crate) fn toggle_caps_lock(&mut self) {
        self.has_changed = true;
        self.keyboard.toggle_caps_lock();
    }

    pub(crate) fn wish(&mut self, wish: Wish) {
        self.has_changed = true;
        match wish {
            Wish::Do(Command::CopyText) => self.copies_text = true,
            Wish::Do(command) => {
                self.page = Page::Game;
                self.actions.push(Action::Do(command));
            }
            Wish::Toggle(page) => {
                self.page = if self.page == page { Page::Game } else { page };
                self.actions.push(Action::Do(Command::Close));
            }
            Wish::Ask(request) => self.requests.push(request),
        }
    }

    pub(crate) fn take(&mut self) -> (Vec<Action>, Held) {
        self.has_changed = false;
        let held = self.keyboard.take_held();
        let (stick, pointer) =
            (self.stick.unwrap_or(held.stick), self.click.take().or(self.pointer));
        (std::mem::take(&mut self.actions), Held { stick, pointer, ..held })
    }
}
