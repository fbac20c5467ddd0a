//! Gamepads: their sticks and buttons, as the Apple's joystick and keys.

mod bindings;
mod device;
#[cfg(feature = "gamepads")]
mod library;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use bindings::{Binding, Button};

use crate::play::{Action, Command, Held, Joystick};
use crate::settings::Settings;

const DEAD_ZONE: f32 = 0.12;
/// An Apple's stick reaches the corners of a square, and a pad's only goes round a circle.
const FULL_TILT: f32 = 0.7;
/// In ticks, for a button that types a key.
const REPEAT_DELAY: u32 = 30;
const REPEAT_INTERVAL: u32 = 6;

/// What the pads are doing.
#[derive(Clone, Default)]
struct Reading {
    /// Of the left stick, across and down, from -1 to 1.
    tilt: [f32; 2],
    /// A tap since the last reading counts.
    pressed: BTreeSet<Button>,
    name: Option<String>,
}

trait Source {
    fn read(&mut self) -> Reading;
}

pub struct Gamepad {
    source: Option<Box<dyn Source>>,
    name: Option<String>,
    /// For how many ticks each button has been down.
    held: BTreeMap<Button, u32>,
}

impl Gamepad {
    /// Without a `device`, all the pads that the system knows.
    pub(crate) fn find(device: Option<&Path>) -> Self {
        let source = device.map(|path| Box::new(device::Device::open(path)) as Box<dyn Source>);
        #[cfg(feature = "gamepads")]
        let source = source.or_else(|| Some(Box::new(library::Pads::open()?)));
        Self { source, name: None, held: BTreeMap::new() }
    }

    /// `None` if no pad is plugged in.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn pressed(&self) -> Vec<Button> {
        self.held.keys().copied().collect()
    }

    /// Adds what the pad does to what the keys do, once in each tick. In a list, the D-pad and the
    /// first two buttons work that list.
    pub(crate) fn add_to(
        &mut self,
        actions: &mut Vec<Action>,
        held: &mut Held,
        settings: &Settings,
        is_in_list: bool,
    ) {
        let Some(source) = &mut self.source else { return };
        let Reading { tilt, pressed, name } = source.read();
        let age = |button| (button, self.held.get(&button).map_or(0, |it| it.saturating_add(1)));
        (self.held, self.name) = (pressed.into_iter().map(age).collect(), name);

        let (mut pushes, mut buttons) = ([false; 4], [false; 2]);
        for (&button, &ticks) in &self.held {
            let in_list = button.key_in_lists().filter(|_| is_in_list).map(Binding::Key);
            match in_list.unwrap_or(settings.binding(button)) {
                Binding::Button(number) => buttons[number] = true,
                Binding::Push(direction) => pushes[direction] = true,
                Binding::Key(code) => {
                    held.key = true;
                    if ticks == 0 || (ticks >= REPEAT_DELAY && ticks % REPEAT_INTERVAL == 0) {
                        actions.push(Action::Type { code, is_repeat: ticks > 0, shift: false });
                    }
                }
                Binding::Rewind => held.rewind = true,
                Binding::Pause => {
                    actions.extend((ticks == 0).then_some(Action::Do(Command::Pause)))
                }
                Binding::Nothing => {}
            }
        }
        if settings.joystick() == Joystick::Off {
            return;
        }
        // A worn stick never rests, so the D-pad goes before it.
        let [left, right, up, down] = pushes;
        let sticks = [[Held::axis(left, right), Held::axis(up, down)], tilt.map(position)];
        held.stick = sticks.into_iter().find(|&it| it != Held::CENTRED).unwrap_or(held.stick);
        held.buttons = [0, 1].map(|at| held.buttons[at] || buttons[at]);
    }
}

fn position(tilt: f32) -> u8 {
    let part = ((tilt.abs() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)).clamp(0.0, 1.0);
    Held::tilted(part.copysign(tilt))
}
