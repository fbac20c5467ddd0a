//! The fixed texts of the window.

use super::chrome::Panel;

const HELP: &str = "\
F3, F4             choose the disk for drive 1 or 2
F5                 swap the two drives' disks
F8                 joystick: keypad, mouse or off
F9                 display: colour, white, green or amber
Ctrl+F2, Ctrl+F12  reset
Ctrl+Shift+F2      switch off and on
Shift+Insert       paste

Left, right Alt    Open Apple and Closed Apple, which are the buttons too
Keypad 1 to 9      the joystick, with its buttons on 0 and the full stop
Caps Lock          the Apple's own, which starts down
Backspace          the left arrow

What a program writes to a disk is saved within two seconds.";

pub(super) fn help() -> Panel {
    Panel {
        title: "Keys".to_owned(),
        lines: HELP.lines().map(str::to_owned).collect(),
        chosen: None,
        footer: "The machine is paused. F1 or Esc goes back to it.",
    }
}
