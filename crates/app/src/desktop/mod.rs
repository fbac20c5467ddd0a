//! The app in a window of its own.

mod dialogs;
mod events;
mod icon;
mod window_size;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, bail};
use eframe::egui::{Ui, ViewportBuilder, Visuals};
use eframe::{NativeOptions, UserEvent};
use events::Events;
use window_size::WindowSize;
use winesap_host::play::Options;
use winesap_host::{Attachment, Session};
use winesap_session::Plan;
use winit::event_loop::EventLoop;

use crate::{App, Surroundings};

/// The app, once there is a window for it. `eframe` draws it, and [`Events`] does all else.
type Shared<'a> = RefCell<Option<App<'a>>>;

struct Drawing<'a, 'b>(&'b Shared<'a>);

impl eframe::App for Drawing<'_, '_> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0.borrow_mut().iter_mut().for_each(|app| app.draw(ui));
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        App::background()
    }
}

/// Plays until the window is closed. Returns false if none could be opened, as without OpenGL. The
/// session is then as it was.
pub fn run(
    session: &mut Session,
    plan: &mut Plan,
    options: Options,
    attachment: &mut dyn Attachment,
) -> Result<bool> {
    let (shared, size) = (Shared::default(), WindowSize::read());
    let create = |creation: &eframe::CreationContext<'_>, lacks_frame| {
        drop(panic::take_hook());
        let surroundings = Surroundings {
            is_mac: cfg!(target_os = "macos"),
            lacks_frame,
            ..Surroundings::default()
        };
        shared.replace(Some(App::new(
            &creation.egui_ctx,
            (session, plan),
            options,
            attachment,
            surroundings,
        )));
        Ok(Box::new(Drawing(&shared)) as Box<dyn eframe::App>)
    };
    let play = || {
        let (event_loop, is_on_wayland) = event_loop()?;
        let create =
            Box::new(move |creation: &eframe::CreationContext<'_>| create(creation, is_on_wayland));
        let eframe = eframe::create_native(
            "Winesap",
            native_options(size, is_on_wayland),
            create,
            &event_loop,
        );
        let mut events = Events::new(eframe, &shared, size, &event_loop);
        let ended = event_loop.run_app(&mut events);
        let (outcome, size) = events.finish();
        Some((outcome.and(ended.map_err(Into::into)), size))
    };
    // `winit` and `eframe` panic where a library or a kind of OpenGL is missing.
    panic::set_hook(Box::new(|_| {}));
    let played = panic::catch_unwind(AssertUnwindSafe(play));
    drop(panic::take_hook());
    match played {
        _ if shared.borrow().is_none() => Ok(false),
        Ok(Some((outcome, size))) => {
            size.write();
            outcome.map(|()| true)
        }
        // The caller still saves the disks.
        _ => bail!("the window has failed"),
    }
}

/// And whether it is Wayland's.
#[cfg(target_os = "linux")]
fn event_loop() -> Option<(EventLoop<UserEvent>, bool)> {
    // It stays open meanwhile, since a server resets when its last client has gone.
    let connection = x11rb::connect(None);
    let (mut builder, has_x11) = (EventLoop::with_user_event(), connection.is_ok());
    // `winit` takes dropped files only from X11, so that goes before Wayland where there are both.
    if has_x11 {
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    Some((builder.build().ok()?, !has_x11))
}

#[cfg(not(target_os = "linux"))]
fn event_loop() -> Option<(EventLoop<UserEvent>, bool)> {
    Some((EventLoop::with_user_event().build().ok()?, false))
}

fn native_options(size: WindowSize, is_on_wayland: bool) -> NativeOptions {
    let viewport = ViewportBuilder::default()
        .with_title("Winesap")
        .with_app_id("winesap")
        .with_icon(icon::icon(96))
        .with_inner_size(size.size)
        .with_maximized(size.is_maximised)
        .with_min_inner_size(WindowSize::LEAST)
        .with_decorations(!is_on_wayland)
        .with_drag_and_drop(true);
    let mut options = NativeOptions { viewport, dithering: false, ..NativeOptions::default() };
    // Waiting for the display would hold up the machine and its sound.
    options.glow_options.vsync = false;
    options
}
