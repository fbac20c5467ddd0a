//! What each part of the interface is given to show, and to act on.

use winesap_host::play::{Chord, Command, HostKey, Overview};
use winesap_host::settings::Scope;
use winesap_host::{Player, Session};

use crate::input::Input;

/// What the app shows besides the game and the player's own lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Game,
    Shelf,
    Settings,
    Gamepad,
    Messages,
}

/// What only the platform can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    OpenFiles,
    OpenFolder,
    ChooseRom(Scope),
    Paste,
    ToggleFullScreen,
    Quit,
}

/// What the platform tells the app.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surroundings {
    pub is_browser: bool,
    pub is_mac: bool,
    pub has_touch_screen: bool,
    /// The app must be its own title bar.
    pub lacks_frame: bool,
    pub is_full_screen: bool,
    /// It had the focus, and has lost it.
    pub is_in_background: bool,
    /// Files are being dragged over it.
    pub has_drag: bool,
    /// Why nothing is being stored, for as long as that is so.
    pub storage_failure: Option<String>,
}

/// Anything that a key, a menu or a button can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Do(Command),
    Toggle(Page),
    Ask(Request),
}

/// Control and a letter belong to the Apple, so the app's own keys are function keys too.
const KEYS: [(Chord, Wish); 6] = [
    (Chord::shift(HostKey::F(1)), Wish::Toggle(Page::Shelf)),
    (Chord::shift(HostKey::F(3)), Wish::Ask(Request::OpenFiles)),
    (Chord::shift(HostKey::F(4)), Wish::Toggle(Page::Settings)),
    (Chord::control(HostKey::F(9)), Wish::Do(Command::CopyText)),
    (Chord::control(HostKey::F(11)), Wish::Ask(Request::ToggleFullScreen)),
    (Chord::shift(HostKey::Insert), Wish::Ask(Request::Paste)),
];

impl Wish {
    pub(crate) fn of(chord: Chord) -> Option<Self> {
        KEYS.iter().find(|it| it.0 == chord).map(|it| it.1)
    }

    pub(crate) fn chord(self) -> Option<Chord> {
        match self {
            Self::Do(command) => command.chord(),
            _ => KEYS.iter().find(|it| it.1 == self).map(|it| it.0),
        }
    }
}

impl From<Command> for Wish {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

impl From<Request> for Wish {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

impl From<Page> for Wish {
    fn from(page: Page) -> Self {
        Self::Toggle(page)
    }
}

pub(crate) struct Scene<'a> {
    pub(crate) session: &'a mut Session,
    pub(crate) player: &'a mut Player,
    pub(crate) overview: &'a Overview,
    pub(crate) surroundings: &'a Surroundings,
    pub(crate) input: &'a mut Input,
    /// The player has been told something directly, so a tick must follow.
    pub(crate) has_acted: bool,
}

impl Scene<'_> {
    pub(crate) fn wish(&mut self, wish: impl Into<Wish>) {
        self.input.wish(wish.into());
    }

    /// A failure becomes a notice.
    pub(crate) fn act(
        &mut self,
        action: impl FnOnce(&mut Player, &mut Session) -> anyhow::Result<()>,
    ) -> bool {
        self.has_acted = true;
        let failure = action(self.player, self.session).err();
        self.session.notices.extend(failure.iter().map(|error| format!("{error:#}.")));
        failure.is_none()
    }

    pub(crate) fn set(&mut self, scope: Scope, key: &str, value: Option<&str>) {
        self.has_acted = true;
        self.player.set(scope, key, value, self.session);
    }

    /// Changes a setting as its key would.
    pub(crate) fn change(&mut self, key: &str, value: &str) {
        self.set(self.player.settings().home_of(key), key, Some(value));
    }
}
