//! The app as a platform sees it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use eframe::egui::{self, Context};
use web_time::Instant;
use winesap_files::history::DiskId;
use winesap_host::games::shelf;
use winesap_host::play::{Command, Held, KeyPress, Options, Overlay};
use winesap_host::settings::Scope;
use winesap_host::{Attachment, Player, Session, disk_files, saves};
use winesap_session::Plan;

use crate::frame_rate::FrameRate;
use crate::input::Input;
use crate::scene::{Page, Request, Scene, Surroundings};
use crate::sight::Sight;
use crate::theme;
use crate::view::View;

/// Ticks that are overdue run together, but the interface gets its turn after this long.
const LONGEST_TURN: Duration = Duration::from_millis(12);
/// While the machine waits, a gamepad is still read this often.
const GAMEPAD_INTERVAL: Duration = Duration::from_millis(50);
const NEVER: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Progress {
    /// When to advance again, unless the player acts first. `None` is never.
    pub wait: Option<Duration>,
    pub needs_drawing: bool,
    pub requests: Vec<Request>,
}

pub struct App<'a> {
    pub session: &'a mut Session,
    pub surroundings: Surroundings,
    plan: &'a mut Plan,
    attachment: &'a mut dyn Attachment,
    player: Player,
    context: Context,
    input: Input,
    view: View,
    sight: Sight,
    frame_rate: FrameRate,
    next_tick: Instant,
    is_idle: bool,
    /// A menu is open, and the machine waits.
    has_popup: bool,
    /// The player has been told what quitting would lose.
    has_warned: bool,
}

impl<'a> App<'a> {
    pub fn new(
        context: &Context,
        (session, plan): (&'a mut Session, &'a mut Plan),
        options: Options,
        attachment: &'a mut dyn Attachment,
        surroundings: Surroundings,
    ) -> Self {
        theme::apply(context);
        Self {
            player: Player::new(session, options),
            context: context.clone(),
            input: Input::new(surroundings.is_mac),
            view: View::new(&surroundings),
            sight: Sight::default(),
            frame_rate: FrameRate::default(),
            next_tick: Instant::now(),
            is_idle: false,
            has_popup: false,
            has_warned: false,
            session,
            plan,
            attachment,
            surroundings,
        }
    }

    /// Runs the ticks that are due. `None` when the run is over.
    pub fn advance(&mut self) -> Result<Option<Progress>> {
        let began = Instant::now();
        let is_changed = self.input.has_changed || self.surroundings != self.sight.surroundings;
        if self.is_idle && (is_changed || winesap_host::console::interrupted()) {
            self.next_tick = began;
        }
        if began >= self.next_tick {
            let was_idle = self.is_idle;
            while Instant::now() >= self.next_tick && began.elapsed() < LONGEST_TURN {
                if !self.tick()? {
                    return Ok(None);
                }
            }
            let sight = Sight::of(&self.player, self.session, &self.surroundings);
            self.has_warned &= sight.danger.is_some();
            if (is_changed && (was_idle || self.is_idle)) || sight != self.sight {
                self.frame_rate.want();
            }
            self.sight = sight;
        }
        let wait = self.next_tick.saturating_duration_since(Instant::now());
        let drawing = self.frame_rate.wait();
        let needs_drawing = drawing == Some(Duration::ZERO);
        if needs_drawing {
            // A window that is hidden is not drawn, and must not be asked again and again.
            self.frame_rate.begin_drawing();
        }
        let wait = wait.min(drawing.filter(|_| !needs_drawing).unwrap_or(NEVER));
        let wait = Some(wait).filter(|&wait| wait < NEVER / 2);
        Ok(Some(Progress {
            wait,
            needs_drawing,
            requests: std::mem::take(&mut self.input.requests),
        }))
    }

    fn tick(&mut self) -> Result<bool> {
        let waits_for_focus = self.surroundings.is_in_background
            && self.player.settings().pauses_in_background()
            && !self.player.options().is_automated
            && !self.player.has_debugger_open();
        let is_elsewhere = self.input.page != Page::Game || self.has_popup;
        self.player.suspend(waits_for_focus || is_elsewhere);
        let ((actions, held), had_list) = (self.input.take(), self.has_list());
        let stick = self.session.machine.game_port().clone();
        if std::mem::take(&mut self.input.copies_text) {
            self.copy_text();
        }
        self.player.handle(&actions, held, self.session);
        if held.key
            || held.rewind
            || held.stick != Held::CENTRED
            || stick != *self.session.machine.game_port()
        {
            self.frame_rate.note_input();
        }
        if self.has_list() && !had_list {
            self.input.page = Page::Game;
        }
        let continues = self.player.tick(self.session, self.plan, self.attachment)?;

        let (delay, idle_time) =
            (self.player.delay(self.session), self.player.idle_time(self.session));
        let wants_gamepad = self.input.page == Page::Gamepad
            || (self.player.gamepad.name().is_some() && !self.surroundings.is_in_background);
        let longest = if wants_gamepad { GAMEPAD_INTERVAL } else { NEVER };
        self.is_idle = idle_time.is_some();
        self.frame_rate.hurries = self.player.is_unlimited();
        self.next_tick = Instant::now() + idle_time.map_or(delay, |it| it.min(longest));
        Ok(continues)
    }

    fn copy_text(&mut self) {
        let text = self.session.all_screen_text().shown();
        let text = text.trim_matches('\n');
        if text.is_empty() {
            return self.player.say("No text can be read on this screen.");
        }
        self.context.copy_text(format!("{text}\n"));
        self.player.say("Copied the screen's text.");
    }

    fn has_list(&self) -> bool {
        self.player.overlay().is_some_and(|it| !matches!(it, Overlay::ResumeOffer(_)))
    }

    /// The window needs drawing for a reason of its own. [`App::advance`] says when.
    pub fn want_drawing(&mut self) {
        self.frame_rate.note_input();
        self.frame_rate.want();
    }

    /// Call it when what was drawn has been sent to the screen, and then call [`App::advance`].
    pub fn end_drawing(&mut self) {
        self.frame_rate.end_drawing();
    }

    pub fn draw(&mut self, ui: &mut egui::Ui) {
        self.frame_rate.begin_drawing();
        if ui.input(|input| !input.events.is_empty()) {
            self.frame_rate.note_input();
        }
        let pasted = |event: &egui::Event| match event {
            egui::Event::Paste(text) => Some(text.clone()),
            _ => None,
        };
        if let Some(text) = ui.input(|input| input.events.iter().find_map(pasted)) {
            self.paste(Ok(text));
        }
        let mut scene = Scene {
            session: self.session,
            player: &mut self.player,
            overview: &self.sight.overview,
            surroundings: &self.surroundings,
            input: &mut self.input,
            has_acted: false,
        };
        self.view.show(ui, (&self.sight.frame, &self.sight.drawn), &mut scene);
        let (has_acted, has_popup) = (scene.has_acted, egui::Popup::is_any_open(&self.context));
        let had_popup = std::mem::replace(&mut self.has_popup, has_popup);
        self.input.has_changed |= has_acted || had_popup != has_popup;
    }

    /// Whether typing belongs to a menu, a form or a text field.
    fn interface_has_keys(&self) -> bool {
        self.input.page != Page::Game || self.has_popup || self.context.text_edit_focused()
    }

    /// Returns false if the key is for `egui`.
    pub fn press(&mut self, press: KeyPress<'_>) -> bool {
        let is_function_key = press.key.starts_with('F') && press.key.len() > 1;
        let takes = is_function_key || !self.interface_has_keys();
        if takes {
            self.input.press(press, self.player.steering());
        }
        takes
    }

    pub fn release(&mut self, code: &str) {
        self.input.release(code);
    }

    pub fn set_focus(&mut self, has_focus: bool) {
        self.surroundings.is_in_background = !has_focus;
        self.input.keyboard.release_all();
    }

    /// Returns false if the text is for `egui`.
    pub fn paste(&mut self, text: Result<String>) -> bool {
        let is_editing = self.context.text_edit_focused();
        if !is_editing && self.input.page == Page::Game && self.player.overlay().is_none() {
            self.player.paste(text, self.session);
        }
        self.input.has_changed = true;
        !is_editing
    }

    /// Opens disks, a folder or a state, or tells the player why there are none.
    pub fn open(&mut self, paths: Result<Vec<PathBuf>>) {
        let outcome = paths.and_then(|paths| self.player.open(&paths, self.session));
        if self.report(outcome) {
            // After a drop the focus may still be with the file manager.
            (self.input.page, self.surroundings.is_in_background) = (Page::Game, false);
        }
    }

    pub fn use_rom(&mut self, scope: Scope, path: &Path) {
        self.player.set(scope, "rom", Some(&path.to_string_lossy()), self.session);
        self.input.has_changed = true;
    }

    /// For a desktop that has no dialog for files.
    pub fn list_disks(&mut self) {
        if !matches!(self.player.overlay(), Some(Overlay::Picker(_))) {
            self.input.wish(Command::ListDisks(0).into());
        }
        self.player.say(
            "This desktop has no dialog for files. Choose a disk from the list, or drop it here.",
        );
    }

    /// Returns whether there was nothing to report.
    pub fn report(&mut self, outcome: Result<()>) -> bool {
        self.input.has_changed = true;
        outcome.map_err(|error| self.session.notices.push(format!("{error:#}."))).is_ok()
    }

    /// Whether the run may end. The first time that a disk cannot be saved, the player is told instead.
    pub fn may_quit(&mut self) -> bool {
        if disk_files::save(self.session, true) || std::mem::replace(&mut self.has_warned, true) {
            return true;
        }
        let warning = "A disk is not saved. Export a copy from the Disks menu, or quit again to lose its last writes";
        self.report(Err(anyhow!(warning)))
    }

    /// Saves all that there is, since the run may be ended without warning.
    pub fn secure(&mut self) {
        saves::secure(self.session);
    }

    /// For the window's frame.
    pub fn title(&self) -> String {
        let dash = if self.view.title().is_empty() { "" } else { " - " };
        format!("{}{dash}Winesap", self.view.title()).replace(char::is_control, " ")
    }

    /// What the window is cleared to, which shows around the picture.
    pub fn background() -> [f32; 4] {
        theme::SURROUND.to_normalized_gamma_f32()
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// What the status line says, for those who cannot see it.
    pub fn status(&self) -> &str {
        self.view.status()
    }

    /// Starts a game from the shelf, where it was left.
    pub fn continue_game(&mut self, id: &DiskId) {
        let games = shelf::games(&self.session.host.files.store, &mut Vec::new());
        if let Some(game) = games.iter().find(|game| game.id.as_ref() == Some(id)) {
            let outcome = self.player.continue_game(game, self.session);
            self.report(outcome);
        }
    }
}
