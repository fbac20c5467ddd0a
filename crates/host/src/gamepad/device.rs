//! One of Linux's joystick devices, which the user has named. It need not look like a gamepad.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::Button::{self, *};
use super::{Reading, Source};

/// How often to look whether it has been plugged in.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);
const BUTTON: u8 = 1;
const AXIS: u8 = 2;
/// The numbers are those of a pad with two sticks and two triggers.
const BUTTONS: [Button; 8] = [South, East, West, North, LeftShoulder, RightShoulder, Select, Start];
const D_PAD: [[Button; 2]; 2] = [[Left, Right], [Up, Down]];

/// A time of four bytes, a value of two, a kind and a number.
type Event = [u8; 8];

pub(super) struct Device {
    /// `None` says that the pad has gone.
    events: Receiver<Option<Event>>,
    name: String,
    reading: Reading,
}

impl Device {
    pub(super) fn open(path: &Path) -> Self {
        let ((sender, events), name) = (channel(), path.display().to_string());
        if cfg!(target_os = "linux") {
            let path = path.to_owned();
            std::thread::spawn(move || listen(&path, &sender));
        }
        Self { events, name, reading: Reading::default() }
    }
}

impl Source for Device {
    fn read(&mut self) -> Reading {
        let (reading, mut tapped) = (&mut self.reading, Vec::new());
        for event in self.events.try_iter() {
            let Some([.., low, high, kind, number]) = event else {
                *reading = Reading::default();
                continue;
            };
            let (value, number) = (i16::from_ne_bytes([low, high]), usize::from(number));
            let mut set = |button, is_down: bool| {
                reading.pressed.retain(|&it| it != button);
                reading.pressed.extend(is_down.then_some(button));
                tapped.extend(is_down.then_some(button));
            };
            match (kind, number) {
                (AXIS, 0 | 1) => reading.tilt[number] = f32::from(value) / f32::from(i16::MAX),
                (AXIS, 6 | 7) => {
                    set(D_PAD[number - 6][0], value < i16::MIN / 2);
                    set(D_PAD[number - 6][1], value > i16::MAX / 2);
                }
                (BUTTON, ..8) => set(BUTTONS[number], value != 0),
                // The report of the initial state has another kind, and is ignored: some devices
                // that are not gamepads rest far from the centre.
                _ => {}
            }
            reading.name.get_or_insert_with(|| self.name.clone());
        }
        let mut reading = reading.clone();
        reading.pressed.extend(tapped);
        reading
    }
}

/// Ends when nobody listens any more.
fn listen(path: &Path, sender: &Sender<Option<Event>>) {
    while sender.send(None).is_ok() {
        if let Ok(mut device) = winesap_files::open(path) {
            let mut event = Event::default();
            while device.read_exact(&mut event).is_ok() && sender.send(Some(event)).is_ok() {}
            let _ = sender.send(None);
        }
        std::thread::sleep(SEARCH_INTERVAL);
    }
}
