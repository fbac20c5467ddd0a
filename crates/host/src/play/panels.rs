//! The boxes of text that open over the picture.

use super::FrontEnd;

/// The width of a panel's lines, in characters.
pub const PANEL_COLUMNS: usize = 76;

const KEYS: &str = "\
F3, F4             choose the disk for drive 1 or 2
F5  Shift+F5       swap the two disks;  turn over the one in drive 1
F6, held           rewind
F7                 the debugger, in the terminal
F8  F9  Shift+F9   joystick;  display;  take a screenshot
F11, F12           save and load the state. With Shift, slots and history
PageUp, PageDown   faster and slower. With Shift, louder and softer
Home  End, Pause   the normal speed;  pause
Ctrl+F2, Ctrl+F12  reset. Ctrl+Shift+F2 switches off and on
";
const IN_WINDOW: &str = "\
Shift+Insert       paste
Left, right Alt    Open Apple and Closed Apple. So are Insert and Menu
Keypad 1 to 9      the joystick, with its buttons on 0 and the full stop
Caps Lock          the Apple's own, which starts down";
const IN_TERMINAL: &str = "\
F10  Shift+F7      the companion;  its map, party, journal or card
Shift+, Ctrl+F10   reveal the whole map;  forget it
Ctrl+\\ and then    q quits, r resets, and 1 to 9, 0, - and = are F1 to F12
Alt and a key      that key with Open Apple
Shift+F8           the Apple's Caps Lock, which starts down
Tab in a list      write-protects a disk, and Shift+Tab boots it";
const SAVING: &str = "Disks are saved within two seconds, and the whole game every two minutes.";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    pub title: String,
    pub lines: Vec<String>,
    pub chosen: Option<usize>,
    pub footer: &'static str,
}

pub(super) fn help(front_end: FrontEnd) -> Panel {
    let own = if front_end == FrontEnd::Terminal { IN_TERMINAL } else { IN_WINDOW };
    Panel {
        title: "Keys".to_owned(),
        lines: format!("{KEYS}\n{own}\n\n{SAVING}").lines().map(str::to_owned).collect(),
        chosen: None,
        footer: "The machine is paused. F1 or Esc resumes.",
    }
}

pub(super) fn resume_offer(date: &str) -> Panel {
    Panel {
        title: "Continue where you left off?".to_owned(),
        lines: vec![format!("You left this game on {date}.")],
        chosen: None,
        footer: "Return continues   Esc starts from the beginning",
    }
}

/// As ASCII of at most `columns`. The middle is cut, since a name's end tells the disk's side.
pub fn fitted(text: &str, columns: usize) -> String {
    let text: String =
        text.chars().map(|c| winesap_plaintext::nearest_ascii(c).unwrap_or("?")).collect();
    if text.len() <= columns {
        return text;
    }
    let kept = columns.saturating_sub(2);
    format!("{}..{}", &text[..kept / 2], &text[text.len() - kept.div_ceil(2)..])
}
