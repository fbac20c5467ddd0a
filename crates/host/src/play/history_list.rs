//! The list of a game's slots, and of the rest of its history.

use anyhow::Result;
use winesap_files::history::{DiskId, Kind, Listed};

use super::picker::ROWS;
use super::{PANEL_COLUMNS, Panel, fitted};
use crate::{Session, saves};

pub const SLOTS: usize = 9;
const DATE_COLUMNS: usize = 22;

#[derive(Clone)]
pub struct HistoryList {
    /// Choosing a slot saves to it, and the history is left out.
    pub saves: bool,
    pub game: DiskId,
    /// The slots, which may be empty, and then the history with the newest first.
    pub rows: Vec<Option<Listed>>,
    /// The state that the last load, rewind or restart replaced.
    pub undo: Option<Listed>,
    pub chosen: usize,
}

impl HistoryList {
    pub(super) fn new(saves: bool, chosen: usize, session: &mut Session) -> Result<Self> {
        let (game, mut history) = (saves::game_id(session)?, saves::list(session)?);
        let slot = |number| {
            let is_it = |it: &Listed| it.disk == game && it.entry.kind == Kind::Slot(number);
            history.iter().rposition(is_it).map(|at| history.remove(at))
        };
        let mut rows: Vec<_> = (1..=SLOTS as u8).map(slot).collect();
        history.retain(|_| !saves);
        let was_left = |it: &&Listed| {
            use Kind::{BeforeLoad, BeforeRestart, BeforeRewind, End};
            it.disk == game
                && matches!(it.entry.kind, BeforeLoad | BeforeRestart | BeforeRewind | End)
        };
        let undo = history.iter().rfind(was_left).cloned();
        rows.extend(history.into_iter().rev().map(Some));
        Ok(Self { saves, game, chosen: chosen.min(rows.len() - 1), rows, undo })
    }

    pub(super) fn select(&mut self, row: usize) {
        self.chosen = row.min(self.rows.len() - 1);
    }

    pub(super) fn panel(&self) -> Panel {
        let count = self.rows.len();
        let first = self.chosen.saturating_sub(ROWS / 2).min(count.saturating_sub(ROWS));
        let below = count.saturating_sub(first + ROWS);
        let more = if below > 0 { format!(" ({below} more below)") } else { String::new() };
        let (title, footer) = if self.saves {
            ("Save the state".to_owned(), "A digit or Return chooses   Esc closes")
        } else {
            let footer =
                "A digit or Return chooses   0 undoes a load, rewind or restart   Esc closes";
            (format!("Load a slot, or go back in the history{more}"), footer)
        };
        let line = |(at, row): (usize, &Option<Listed>)| {
            let (what, when) = match row {
                Some(listed) => (listed.description_for(&self.game), listed.entry.date()),
                None => (format!("Slot {}", at + 1), "empty".to_owned()),
            };
            let columns = PANEL_COLUMNS - DATE_COLUMNS;
            format!("{:columns$}{when:>DATE_COLUMNS$}", fitted(&what, columns))
        };
        let lines = self.rows.iter().enumerate().skip(first).take(ROWS).map(line).collect();
        Panel { title, lines, chosen: Some(self.chosen - first), footer }
    }
}
