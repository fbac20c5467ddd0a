//! The panels for states: the list of slots, and the offer to resume.

use std::time::SystemTime;

use chrono::{DateTime, Local};

use super::Panel;
use super::keeping::{GameFolder, Slot};

pub(super) struct SlotMenu {
    pub(super) saves: bool,
    slots: Vec<(Slot, Option<SystemTime>)>,
    chosen: usize,
}

impl SlotMenu {
    pub(super) fn new(saves: bool, current: u8, folder: &GameFolder) -> Self {
        let automatic = [Slot::Undo, Slot::Resume].into_iter().filter(|_| !saves);
        let slots = (1..=9).map(Slot::Numbered).chain(automatic);
        let slots = slots.map(|slot| (slot, folder.saved_at(slot))).collect();
        Self { saves, slots, chosen: usize::from(current) - 1 }
    }

    pub(super) fn step(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.slots.len() - 1);
    }

    pub(super) fn choice(&self) -> Slot {
        self.slots[self.chosen].0
    }

    pub(super) fn panel(&self) -> Panel {
        let line = |(slot, time): &(Slot, Option<SystemTime>)| {
            format!("{:28}{}", slot.name(), time.map_or("empty".to_owned(), date))
        };
        Panel {
            title: if self.saves { "Save the state" } else { "Load a state" }.to_owned(),
            lines: self.slots.iter().map(line).collect(),
            chosen: Some(self.chosen),
            footer: "A digit or Return chooses   Esc closes",
        }
    }
}

pub(super) fn resume_offer(folder: &GameFolder) -> Panel {
    let when = folder.saved_at(Slot::Resume).map(date).unwrap_or_default();
    Panel {
        title: "Go on where you left off?".to_owned(),
        lines: vec![format!("You left this game on {when}.")],
        chosen: None,
        footer: "Return goes on from there   Esc starts afresh",
    }
}

fn date(time: SystemTime) -> String {
    DateTime::<Local>::from(time).format("%-d %B %Y at %H:%M:%S").to_string()
}
