//! From the host's pointer to the mouse card.

use winesap_machine::{Machine, Mouse};

/// A click stays down for up to so many ticks, until the program has seen it.
const LONGEST_CLICK: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// In the pixels of [`Mouse::PICTURE`]. It may lie outside.
    place: [i16; 2],
    is_down: bool,
    /// The joystick's position and buttons, if the pointer is to steer.
    pub(super) as_joystick: ([u8; 2], [bool; 2]),
}

impl Pointer {
    /// `fractions` are of the picture's width and height, and run past 0 and 1 outside it. The
    /// `buttons` are the left and the right.
    pub fn at(fractions: [f32; 2], buttons: [bool; 2]) -> Self {
        let pixel = |axis: usize| (fractions[axis] * f32::from(Mouse::PICTURE[axis])).floor();
        let stick = fractions.map(|part| (part.clamp(0.0, 1.0) * 255.0).round() as u8);
        let place = [0, 1].map(|axis| pixel(axis) as i16);
        Self { place, is_down: buttons[0], as_joystick: (stick, buttons) }
    }

    /// The border counts, since a menu bar at the very edge is easy to overshoot.
    fn is_on_picture(self) -> bool {
        const BORDER: i16 = 8;
        let mut axes = self.place.into_iter().zip(Mouse::PICTURE);
        axes.all(|(pixel, size)| (-BORDER..size + BORDER).contains(&pixel))
    }
}

/// Passes on only what changes, so that a script can work the mouse too.
#[derive(Default)]
pub(super) struct PointerTracker {
    last: Option<Pointer>,
    /// While the Apple's button is down: for how many ticks it has been.
    pressed_for: Option<u8>,
}

impl PointerTracker {
    /// Call it once in each tick. While the machine `is_held`, it gets no motion and no click.
    pub(super) fn follow(&mut self, now: Option<Pointer>, is_held: bool, machine: &mut Machine) {
        let last = std::mem::replace(&mut self.last, now);
        if let Some(now) = now.filter(|_| !is_held) {
            // A click on the map or the status bar is not meant for the program.
            let presses = now.is_down && !last.is_some_and(|it| it.is_down) && now.is_on_picture();
            if presses || last.is_some_and(|last| last.place != now.place) {
                machine.move_mouse(now.place);
            }
            if presses {
                machine.set_mouse_button(true);
                self.pressed_for = Some(0);
            }
        }
        let is_unread = machine.mouse().is_some_and(|it| it.is_on() && !it.is_button_read());
        let is_over = |ticks: &mut u8| {
            *ticks = ticks.saturating_add(1);
            !now.is_some_and(|it| it.is_down) && (!is_unread || *ticks > LONGEST_CLICK)
        };
        if self.pressed_for.take_if(is_over).is_some() {
            machine.set_mouse_button(false);
        }
    }

    /// Call this when the machine has been replaced by one from another time, whose button may be down.
    pub(super) fn after_jump(&mut self) {
        self.pressed_for = Some(LONGEST_CLICK);
    }
}
