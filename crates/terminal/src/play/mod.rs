//! Playing in a terminal, with no display.

mod companion;
mod keys;
mod mouse;
mod overlay;
mod picture;

use std::time::{Duration, Instant};

use anyhow::Result;
use companion::{CompanionPane, Pane};
use crossterm::event::Event;
use keys::Keys;
use mouse::{Mouse, Shown};
use picture::{Palette, Picture};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Block;
use winesap_host::play::{Held, Options, Overview, Speed};
use winesap_host::settings::Preferences;
use winesap_host::{Attachment, DebuggerState, Player, Session};
use winesap_session::Plan;
use winesap_session::screen_text::ScreenText;

use crate::TerminalAttachment;

/// A slow connection must not be flooded.
const REDRAW_INTERVAL: Duration = Duration::from_millis(45);
const ROWS: u16 = 24;
const NARROWEST_MAP: u16 = 16;
const WIDEST_MAP: u16 = 68;

pub fn run(session: &mut Session, plan: &mut Plan, options: Options) -> Result<()> {
    let mut terminal = TerminalAttachment::new(&options)?;
    let mut player = Player::new(session, options);
    terminal.keep_screen()?;
    player.say("F1 lists the keys. Ctrl+\\ and then q quits.");
    let (mut keys, mut mouse, mut view) = (Keys::default(), Mouse::default(), View::new());
    loop {
        let (joystick, mut actions) = (player.steering(), Vec::new());
        for event in terminal.events() {
            match event {
                Event::Key(key) => actions.extend(keys.translate(key, joystick)),
                Event::Paste(text) => player.paste(Ok(text), session),
                Event::Mouse(event) => mouse.add(event),
                _ => view.shown = None,
            }
        }
        let held = Held { pointer: mouse.pointer(view.picture_cells), ..keys.held(joystick) };
        player.handle(&actions, held, session);
        terminal.report_mouse(session.machine.mouse().is_some_and(|it| it.is_on()))?;
        if keys.quits || !player.tick(session, plan, &mut terminal)? {
            return Ok(());
        }
        if terminal.debugger() != DebuggerState::Closed {
            view.shown = None;
        } else if view.last_update.elapsed() >= REDRAW_INTERVAL {
            let mut overview = player.overview(session);
            overview.notices.extend(keys.is_prefixed.then(|| keys::AFTER_PREFIX.to_owned()));
            view.show(&mut terminal, &player, session, overview)?;
        }
        player.wait(session);
    }
}

/// Shows only the debugger, not the Apple's screen. The run ends when the debugger is closed.
pub fn debug(session: &mut Session, plan: &mut Plan, settings: Preferences) -> Result<()> {
    let mut options = Options { mute: true, debugs: true, settings, ..Options::default() };
    options.settings.change_for_run(|run| run.speed = Some(Speed::Max));
    let mut terminal = TerminalAttachment::new(&options)?;
    let mut player = Player::new(session, options);
    while player.tick(session, plan, &mut terminal)? && !terminal.has_left_debugger() {
        player.wait(session);
    }
    Ok(())
}

/// What the terminal shows, kept so that a still screen costs nothing.
struct View {
    palette: Palette,
    picture: Picture,
    picture_cells: Shown,
    companion: CompanionPane,
    last_update: Instant,
    shown: Option<(ScreenText, Overview, Option<Pane>)>,
}

impl View {
    fn new() -> Self {
        let palette = Palette::of_this_terminal();
        Self {
            palette,
            picture: Picture::new(palette),
            picture_cells: Shown::default(),
            companion: CompanionPane::default(),
            last_update: Instant::now(),
            shown: None,
        }
    }

    fn show(
        &mut self,
        terminal: &mut TerminalAttachment,
        player: &Player,
        session: &mut Session,
        mut overview: Overview,
    ) -> Result<()> {
        self.last_update = Instant::now();
        let text = player.screen_text(session);
        let (width, height) = crossterm::terminal::size()?;
        let least = Picture::least_width(&text);
        if width < least || height < ROWS {
            overview.notices.push(format!("The terminal needs {least} columns and {ROWS} lines."));
        }
        // With no line to spare for the status bar, a pause or a rewind is shown as a notice.
        if height <= ROWS && overview.is_held {
            overview.notices.push(overview.motion.clone());
        }

        let [above, bar] = Layout::vertical([Fill(1), Length((height > ROWS).into())])
            .areas(Rect::new(0, 0, width, height));
        let spare = width.saturating_sub(least + 1).min(width / 2).min(WIDEST_MAP);
        let view = player.companion(session).filter(|_| spare >= NARROWEST_MAP);
        let map_width = view.map_or(0, |_| spare);
        let [screen, _, beside] =
            Layout::horizontal([Fill(1), Length(map_width.min(1)), Length(map_width)]).areas(above);
        let map = view
            .zip(session.companion.as_ref())
            .map(|(view, it)| self.companion.pane(it, view, beside));

        let picture_changed = self.picture.update(player.frame(session), session.display);
        let wanted = (text, overview, map);
        if picture_changed || self.shown.as_ref() != Some(&wanted) {
            let (text, overview, map) = self.shown.insert(wanted);
            terminal.draw(|frame| {
                let whole = frame.area();
                frame.render_widget(Block::new().bg(self.palette.colour(0)), whole);
                self.picture_cells = self.picture.draw(text, screen, frame.buffer_mut());
                if let Some(pane) = map {
                    pane.draw(frame, beside.intersection(whole), self.palette);
                }
                overlay::draw_bar(frame, bar.intersection(whole), overview);
                overview.panel.iter().for_each(|panel| overlay::draw_panel(frame, panel));
                overlay::draw_notices(frame, &overview.notices);
            })?;
        }
        Ok(())
    }
}
