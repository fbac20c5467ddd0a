//! Carrying out a command.

use std::path::{Path, PathBuf};

use anyhow::Result;
use winesap_plaintext::Choice;

use super::Controls;
use crate::games::{add_blank, atlas, exports, name_of, shelf};
use crate::play::{Command, Overlay, Picker, Row, Speed, drives};
use crate::{Session, disk_files};

const VOLUME_STEP: i8 = 10;

impl Controls {
    pub(super) fn perform(&mut self, command: Command, session: &mut Session) -> Result<()> {
        // The game on view is the one that a menu is meant for.
        if !matches!(
            command,
            Command::Resume(_) | Command::Close | Command::Select(_) | Command::Choose
        ) {
            self.answer_offer(true, session)?;
        }
        let settings = &self.options.settings;
        match command {
            Command::Help => {
                let was_open = matches!(self.overlay.take(), Some(Overlay::Help));
                self.overlay = (!was_open).then_some(Overlay::Help);
            }
            Command::Close => _ = self.overlay.take_if(|it| !matches!(it, Overlay::ResumeOffer(_))),
            Command::Pause => self.is_paused ^= self.overlay.is_none(),
            Command::Reset => self.resets = true,
            Command::PowerCycle => session.power_cycle(),
            Command::Debugger => self.toggles_debugger = true,
            // Only a front end has a clipboard.
            Command::Paste => {}
            Command::CopyText => self.say("Only the app can copy the screen's text."),
            Command::Screenshot => self.say_saved(&exports::screenshot(session, settings)?),
            Command::ExportState => self.say_saved(&exports::state(session, settings)?),
            Command::ExportDisk(index) => self.say_saved(&exports::disk(session, index, settings)?),
            Command::OpenAtlas => self.say(atlas::open(session, settings)?),
            Command::Faster | Command::Slower => {
                self.set_speed(settings.speed().next(command == Command::Faster));
            }
            Command::NormalSpeed => {
                self.is_paused = false;
                self.set_speed(Speed::NORMAL);
            }
            Command::Louder | Command::Softer => {
                let step = if command == Command::Louder { VOLUME_STEP } else { -VOLUME_STEP };
                let volume = settings.volume().saturating_add_signed(step).min(100);
                self.announce("Volume", &volume.to_string(), session)?;
            }
            Command::NextJoystick => {
                self.announce("Joystick", next(settings.joystick()), session)?
            }
            Command::NextDisplay => self.announce("Display", next(settings.display()), session)?,
            Command::ExportJournal => self.say_saved(&exports::journal(session, settings)?),
            Command::ToggleMap
            | Command::WholeMap
            | Command::ForgetMap
            | Command::ShowTab(_)
            | Command::LeaveTab => {
                self.work_companion(command, session)?;
            }

            Command::ListDisks(drive) => {
                let is_open =
                    matches!(&self.overlay, Some(Overlay::Picker(it)) if it.drive == drive);
                self.overlay = (!is_open).then(|| Overlay::Picker(Picker::new(drive, session)));
            }
            Command::SwapDrives => {
                session.swap_drives();
                self.say("Swapped the disks in drives 1 and 2.");
            }
            Command::TurnOver(drive) => self.close_with(drives::turn_over(session, drive)?),
            Command::Eject(drive) => self.close_with(drives::eject(session, drive)),
            Command::InsertBlank(drive) => {
                let index = add_blank(session)?;
                self.close_with(drives::insert(session, index, drive, false));
            }
            Command::ToggleProtection(index) => drives::toggle_protection(session, index),
            Command::PutAway(index) => shelf::put_away(session, index)?,
            Command::AllowWrite(allows)
                if self.overlay.is_none() && session.refused_disk().is_some() =>
            {
                disk_files::answer_refusal(session, allows);
                self.last_stick = None;
            }
            Command::AllowWrite(_) => {
                self.say("Ctrl+F2 resets. Ctrl+Shift+F2 switches off and on.")
            }

            Command::SaveSlot(number) => self.use_slot(number, true, session)?,
            Command::LoadSlot(number) => self.use_slot(number, false, session)?,
            Command::ListSlots => self.list_history(true, self.slot, session)?,
            Command::ListHistory => self.list_history(false, self.slot, session)?,
            Command::Rewind(seconds) => {
                session.rewind(seconds.into());
                self.last_stick = None;
            }
            Command::Undo => self.undo(session)?,
            Command::Resume(accepts) => self.answer_offer(accepts, session)?,

            Command::Select(_) | Command::Choose | Command::Boot | Command::Protect => {
                self.work_list(command, session)?;
            }
        }
        Ok(())
    }

    fn work_list(&mut self, command: Command, session: &mut Session) -> Result<()> {
        match (&mut self.overlay, command) {
            (Some(Overlay::Picker(picker)), Command::Select(row)) => picker.select(row),
            (Some(Overlay::Picker(picker)), Command::Protect) => {
                picker.toggle_protection(session)?
            }
            (Some(Overlay::Picker(picker)), _) => {
                let game = session.disks.game_index();
                if let Some(feedback) = picker.choose(command == Command::Boot, session)? {
                    self.close_with(feedback);
                }
                if session.disks.game_index() != game {
                    self.enter_booted_game(session)?;
                }
            }
            (Some(Overlay::History(list)), Command::Select(row)) => list.select(row),
            (Some(Overlay::History(_)), Command::Choose) => self.choose_from_history(session)?,
            _ => {}
        }
        Ok(())
    }

    /// The drive whose list is open, or else the first.
    fn listed_drive(&self) -> usize {
        if let Some(Overlay::Picker(picker)) = &self.overlay { picker.drive } else { 0 }
    }

    /// Adds disks to the game, and opens the list on the first of them.
    pub(crate) fn offer_sides(&mut self, sources: &[PathBuf], session: &mut Session) -> Result<()> {
        self.answer_offer(true, session)?;
        let opened = sources.iter().map(|source| disk_files::open(session, source));
        let first = opened.collect::<Result<Vec<_>>>()?.first().copied().map(Row::Disk);
        let mut picker = Picker::new(self.listed_drive(), session);
        picker.select(picker.rows.iter().position(|it| Some(it) == first.as_ref()).unwrap_or(0));
        self.overlay = Some(Overlay::Picker(picker));
        Ok(())
    }

    pub(crate) fn list_folder(&mut self, folder: PathBuf, session: &mut Session) -> Result<()> {
        self.answer_offer(true, session)?;
        let picker = Picker::in_folder(self.listed_drive(), folder, session);
        self.overlay = Some(Overlay::Picker(picker));
        Ok(())
    }

    fn close_with(&mut self, feedback: String) {
        (self.overlay, self.feedback) = (None, Some(feedback));
    }

    fn say_saved(&mut self, path: &Path) {
        if cfg!(target_family = "wasm") {
            self.say(format!("Downloading {}", name_of(path)));
        } else {
            self.say(format!("Saved {}", path.display()));
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        self.options.settings.change_for_run(|run| run.speed = Some(speed));
    }

    /// Shows a setting's new value, and stores it.
    fn announce(&mut self, name: &str, value: &str, session: &mut Session) -> Result<()> {
        self.say(format!("{name}: {value}"));
        let key = name.to_lowercase();
        self.set(self.options.settings.home_of(&key), &key, Some(value), session)
    }
}

/// The name of the value after this one.
fn next<T: Choice + PartialEq>(value: T) -> &'static str {
    let place = T::ALL.iter().position(|it| *it == value).unwrap_or(0);
    T::ALL[(place + 1) % T::ALL.len()].name()
}
