//! The pads that the system knows, through `gilrs`.

use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use super::{Button, Reading, Source};

const BUTTONS: [(gilrs::Button, Button); 14] = [
    (gilrs::Button::South, Button::South),
    (gilrs::Button::East, Button::East),
    (gilrs::Button::West, Button::West),
    (gilrs::Button::North, Button::North),
    (gilrs::Button::LeftTrigger, Button::LeftShoulder),
    (gilrs::Button::RightTrigger, Button::RightShoulder),
    (gilrs::Button::LeftTrigger2, Button::LeftTrigger),
    (gilrs::Button::RightTrigger2, Button::RightTrigger),
    (gilrs::Button::Select, Button::Select),
    (gilrs::Button::Start, Button::Start),
    (gilrs::Button::DPadLeft, Button::Left),
    (gilrs::Button::DPadRight, Button::Right),
    (gilrs::Button::DPadUp, Button::Up),
    (gilrs::Button::DPadDown, Button::Down),
];

pub(super) struct Pads {
    gilrs: Gilrs,
    /// The one that was used last.
    current: Option<gilrs::GamepadId>,
}

impl Pads {
    pub(super) fn open() -> Option<Self> {
        // Force feedback has a thread that never sleeps for long.
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok()?;
        Some(Self { gilrs, current: None })
    }
}

impl Source for Pads {
    fn read(&mut self) -> Reading {
        let mut tapped = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => tapped.push(button),
                EventType::AxisChanged(_, tilt, _) if tilt.abs() > 0.5 => {}
                _ => continue,
            }
            self.current = Some(event.id);
        }
        let current = self.current.and_then(|id| self.gilrs.connected_gamepad(id));
        let Some(pad) = current.or_else(|| Some(self.gilrs.gamepads().next()?.1)) else {
            return Reading::default();
        };
        let pressed = BUTTONS.iter().filter(|(it, _)| pad.is_pressed(*it) || tapped.contains(it));
        Reading {
            tilt: [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)],
            pressed: pressed.map(|it| it.1).collect(),
            name: Some(pad.name().to_owned()),
        }
    }
}
