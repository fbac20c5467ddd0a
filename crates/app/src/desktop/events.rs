//! The window's events, before `eframe` sees them.
//!
//! `egui` does not tell the keypad from the other digits, and keeps some keys for itself, so the
//! Apple's keys are taken here. So are the decisions of when to run the machine and when to draw.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Context, ViewportCommand, ViewportId};
use eframe::{EframeWinitApplication, UserEvent};
use winesap_host::console;
use winesap_host::play::KeyPress;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::WindowId;

use super::Shared;
use super::dialogs::Dialogs;
use super::window_size::WindowSize;
use crate::{App, Progress, Request};

const DIALOG_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Events<'a, 'b> {
    eframe: EframeWinitApplication<'b>,
    app: &'b Shared<'a>,
    window: Window,
    dialogs: Dialogs,
    modifiers: ModifiersState,
    /// They come one by one.
    dropped: Vec<PathBuf>,
    outcome: Result<()>,
}

struct Window {
    id: Option<WindowId>,
    size: WindowSize,
    /// Until it has been compared with the monitor's.
    first_size: Option<WindowSize>,
    title: String,
    has_had_focus: bool,
    is_resized: bool,
}

impl<'a, 'b> Events<'a, 'b> {
    pub(super) fn new(
        eframe: EframeWinitApplication<'b>,
        app: &'b Shared<'a>,
        size: WindowSize,
        event_loop: &EventLoop<UserEvent>,
    ) -> Self {
        // Else each motion of the mouse anywhere would wake the app.
        event_loop.listen_device_events(DeviceEvents::Never);
        let proxy = event_loop.create_proxy();
        console::wake_on_interrupt(move || {
            let (viewport_id, when) = (ViewportId::ROOT, Instant::now());
            let _ = proxy.send_event(UserEvent::RequestRepaint {
                viewport_id,
                when,
                cumulative_pass_nr: 0,
            });
        });
        let window = Window {
            id: None,
            size,
            first_size: Some(size),
            title: String::new(),
            has_had_focus: false,
            is_resized: false,
        };
        let (dialogs, modifiers, dropped) = Default::default();
        Self { eframe, app, window, dialogs, modifiers, dropped, outcome: Ok(()) }
    }

    pub(super) fn finish(self) -> (Result<()>, WindowSize) {
        (self.outcome, self.window.size)
    }

    /// Returns whether the event is dealt with.
    fn take(&mut self, event: &WindowEvent, app: &mut App<'_>) -> bool {
        match event {
            WindowEvent::RedrawRequested => {
                app.want_drawing();
                // Some systems hold up the loop while the window is being resized.
                return !std::mem::take(&mut self.window.is_resized);
            }
            WindowEvent::CloseRequested => return !app.may_quit(),
            WindowEvent::Resized(_) => self.window.is_resized = true,
            // A key that was down when the focus came, such as the Tab of Alt+Tab, is not for us.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.key(event, app);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // With no window manager the focus may never come, and the game must not wait for it.
            WindowEvent::Focused(has_focus) if *has_focus || self.window.has_had_focus => {
                self.window.has_had_focus = true;
                app.set_focus(*has_focus);
            }
            WindowEvent::HoveredFile(_) => app.surroundings.has_drag = true,
            WindowEvent::HoveredFileCancelled => app.surroundings.has_drag = false,
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            _ => {}
        }
        false
    }

    fn key(&self, event: &KeyEvent, app: &mut App<'_>) -> bool {
        // The variants have the W3C's names.
        let code = match event.physical_key {
            PhysicalKey::Code(code) => format!("{code:?}"),
            unknown => format!("{unknown:?}"),
        };
        if !event.state.is_pressed() {
            app.release(&code);
            return false;
        }
        let key = match &event.logical_key {
            Key::Character(text) => text.to_string(),
            Key::Named(NamedKey::Space) => " ".to_owned(),
            Key::Named(named) => format!("{named:?}"),
            Key::Dead(_) => "Dead".to_owned(),
            Key::Unidentified(_) => String::new(),
        };
        // After a dead key, only the text has the character.
        let text = event.text.as_deref().filter(|text| text.chars().all(|c| c.is_ascii_graphic()));
        let plain = event.key_without_modifiers().to_text().and_then(|text| text.parse().ok());
        let (shift, control) = (self.modifiers.shift_key(), self.modifiers.control_key());
        let key = text.filter(|text| text.len() == 1).unwrap_or(&key);
        // The system's shortcuts, such as Command+Q, are not typing.
        !self.modifiers.super_key()
            && app.press(KeyPress { code: &code, key, plain, shift, control })
    }

    fn turn(&mut self, event_loop: &ActiveEventLoop, app: &mut App<'_>) -> Option<Progress> {
        self.dialogs.pass_on_answer(app);
        if !self.dropped.is_empty() {
            app.surroundings.has_drag = false;
            app.open(Ok(std::mem::take(&mut self.dropped)));
            app.context().send_viewport_cmd(ViewportCommand::Focus);
        }
        let context = app.context().clone();
        self.window.follow(&context, app);
        let progress = app.advance().map_err(|error| self.outcome = Err(error)).ok().flatten();
        let Some(mut progress) = progress else {
            event_loop.exit();
            return None;
        };
        for request in progress.requests.drain(..) {
            match request {
                Request::Quit if app.may_quit() => event_loop.exit(),
                Request::Quit => progress.wait = Some(Duration::ZERO),
                Request::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::ToggleFullScreen => {
                    context.send_viewport_cmd(ViewportCommand::Fullscreen(
                        !app.surroundings.is_full_screen,
                    ));
                }
                Request::OpenFiles | Request::OpenFolder | Request::ChooseRom(_) => {
                    self.dialogs.open(request)
                }
            }
        }
        let polling = self.dialogs.is_open().then_some(DIALOG_INTERVAL);
        Some(Progress { wait: progress.wait.into_iter().chain(polling).min(), ..progress })
    }
}

impl Window {
    fn follow(&mut self, context: &Context, app: &mut App<'_>) {
        let monitor = context.input(|input| input.viewport().monitor_size);
        if let Some((monitor, size)) = monitor.and_then(|it| Some((it, self.first_size.take()?)))
            && size.is_too_large_for(monitor.into())
        {
            context.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        if context.cumulative_pass_nr() > 0 {
            context.input(|input| {
                self.size.follow(input.viewport(), input.viewport_rect().size().into());
                app.surroundings.is_full_screen = input.viewport().fullscreen == Some(true);
            });
        }
        if self.title != app.title() {
            self.title = app.title();
            context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

impl ApplicationHandler<UserEvent> for Events<'_, '_> {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.window.id = Some(id);
        let shared = self.app;
        if shared.borrow_mut().as_mut().is_some_and(|app| self.take(&event, app)) {
            return;
        }
        self.eframe.window_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let shared = self.app;
        let turn = shared
            .borrow_mut()
            .as_mut()
            .filter(|_| !event_loop.exiting())
            .and_then(|app| self.turn(event_loop, app));
        let mut next = turn.as_ref().and_then(|it| it.wait).map(|wait| Instant::now() + wait);
        if let Some(id) = self.window.id.filter(|_| turn.is_some_and(|it| it.needs_drawing)) {
            self.eframe.window_event(event_loop, id, WindowEvent::RedrawRequested);
            shared.borrow_mut().iter_mut().for_each(App::end_drawing);
            // What was clicked takes effect in another turn.
            next = Some(Instant::now());
        }
        if let ControlFlow::WaitUntil(eframes) = event_loop.control_flow() {
            next = next.into_iter().chain([eframes]).min();
        }
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.eframe.new_events(event_loop, cause);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.eframe.user_event(event_loop, event);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.exiting(event_loop);
    }
}
