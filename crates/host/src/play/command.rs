//! What Winesap itself can be told to do, and the keys for it.

use std::fmt;

use super::HostKey::{self, End, F, Home, Insert, PageDown, PageUp};
use super::Tab;

/// Drives count from 0, and a disk is given by its index in the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Pause,
    Reset,
    PowerCycle,
    Debugger,
    Paste,
    CopyText,
    Screenshot,
    Faster,
    Slower,
    NormalSpeed,
    Louder,
    Softer,
    NextJoystick,
    NextDisplay,
    ToggleMap,
    WholeMap,
    ForgetMap,
    /// Of the companion. Without one, the next.
    ShowTab(Option<Tab>),
    /// The companion goes back to showing what it has.
    LeaveTab,
    ExportJournal,
    OpenAtlas,

    ListDisks(usize),
    SwapDrives,
    TurnOver(usize),
    Eject(usize),
    InsertBlank(usize),
    ToggleProtection(usize),
    PutAway(usize),
    ExportDisk(usize),
    /// The answer to a program's attempt to write to a protected disk.
    AllowWrite(bool),

    /// Without a number, the slot that was used last.
    SaveSlot(Option<u8>),
    LoadSlot(Option<u8>),
    ListSlots,
    ListHistory,
    /// Goes back to before the last load, rewind or restart.
    Undo,
    /// By so many seconds at once.
    Rewind(u8),
    ExportState,
    /// The answer to the offer to resume.
    Resume(bool),

    /// These work the list that is open.
    Select(usize),
    Choose,
    Boot,
    Protect,
    Close,
}

/// A key that the Apple lacks, with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: HostKey,
    pub control: bool,
    pub shift: bool,
}

impl Chord {
    pub const fn bare(key: HostKey) -> Self {
        Self { key, control: false, shift: false }
    }

    pub const fn shift(key: HostKey) -> Self {
        Self { key, control: false, shift: true }
    }

    pub const fn control(key: HostKey) -> Self {
        Self { key, control: true, shift: false }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.control { "Ctrl+" } else { "" })?;
        formatter.write_str(if self.shift { "Shift+" } else { "" })?;
        match self.key {
            F(number) => write!(formatter, "F{number}"),
            PageUp => formatter.write_str("Page Up"),
            PageDown => formatter.write_str("Page Down"),
            key => write!(formatter, "{key:?}"),
        }
    }
}

/// Of one key's chords, those with more modifiers come first.
const KEYS: [(Chord, Command); 31] = [
    (Chord::bare(F(1)), Command::Help),
    (Chord { key: F(2), control: true, shift: true }, Command::PowerCycle),
    (Chord::control(F(2)), Command::Reset),
    (Chord::shift(F(2)), Command::AllowWrite(false)),
    (Chord::bare(F(2)), Command::AllowWrite(true)),
    (Chord::bare(F(3)), Command::ListDisks(0)),
    (Chord::bare(F(4)), Command::ListDisks(1)),
    (Chord::shift(F(5)), Command::TurnOver(0)),
    (Chord::bare(F(5)), Command::SwapDrives),
    (Chord::shift(F(7)), Command::ShowTab(None)),
    (Chord::bare(F(7)), Command::Debugger),
    (Chord::bare(F(8)), Command::NextJoystick),
    (Chord::control(F(9)), Command::CopyText),
    (Chord::shift(F(9)), Command::Screenshot),
    (Chord::bare(F(9)), Command::NextDisplay),
    (Chord::control(F(10)), Command::ForgetMap),
    (Chord::shift(F(10)), Command::WholeMap),
    (Chord::bare(F(10)), Command::ToggleMap),
    (Chord::shift(F(11)), Command::ListSlots),
    (Chord::bare(F(11)), Command::SaveSlot(None)),
    (Chord::control(F(12)), Command::Reset),
    (Chord::shift(F(12)), Command::ListHistory),
    (Chord::bare(F(12)), Command::LoadSlot(None)),
    (Chord::shift(PageUp), Command::Louder),
    (Chord::bare(PageUp), Command::Faster),
    (Chord::shift(PageDown), Command::Softer),
    (Chord::bare(PageDown), Command::Slower),
    (Chord::bare(Home), Command::NormalSpeed),
    (Chord::bare(End), Command::Pause),
    (Chord::bare(HostKey::Pause), Command::Pause),
    (Chord::shift(Insert), Command::Paste),
];

impl Command {
    /// A modifier that means nothing with this key is ignored.
    pub fn of(pressed: Chord) -> Option<Self> {
        let fits = |it: &Chord| {
            it.key == pressed.key && it.control <= pressed.control && it.shift <= pressed.shift
        };
        KEYS.iter().find(|(chord, _)| fits(chord)).map(|&(_, command)| command)
    }

    pub fn chord(self) -> Option<Chord> {
        KEYS.iter().find(|(_, command)| *command == self).map(|&(chord, _)| chord)
    }
}
