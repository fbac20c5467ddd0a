//! The app as WebAssembly. The scripts in `page` give it a canvas, keys, files and a timer, and store
//! what it writes.

#![cfg(target_family = "wasm")]

mod files;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use eframe::egui::{Ui, Visuals};
use files::{DOWNLOADS, Upload};
use wasm_bindgen::prelude::*;
use winesap_app::{App, Request, Surroundings};
use winesap_files::history::data_folder;
use winesap_host::games::uploads;
use winesap_host::play::{FrontEnd, KeyPress, Options};
use winesap_host::settings::{Preferences, Scope, Settings};
use winesap_host::{Destination, Detached, Launch, Session, copies, saves, sound};
use winesap_session::Plan;
use winesap_session::companion::Companion;

#[wasm_bindgen]
pub struct Winesap {
    app: Rc<RefCell<App<'static>>>,
    /// Whose settings the ROM that is being chosen is for.
    rom_scope: Scope,
}

/// What the page is to do after the app has had its turn.
#[wasm_bindgen(getter_with_clone)]
pub struct Turn {
    /// In milliseconds. Without it, nothing happens until the player acts.
    pub wait: Option<f64>,
    pub requests: Vec<String>,
}

struct Drawing {
    app: Rc<RefCell<App<'static>>>,
    on_drawn: js_sys::Function,
}

impl eframe::App for Drawing {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.app.borrow_mut().draw(ui);
        let _ = self.on_drawn.call0(&JsValue::NULL);
    }

    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        App::background()
    }
}

/// Starts the bundled game. The stored files must have been mounted.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    is_mac: bool,
    has_touch_screen: bool,
    on_drawn: js_sys::Function,
) -> Result<Winesap, JsValue> {
    let (session, options) =
        first_session().map_err(|error| JsError::new(&format!("{error:#}")))?;
    let surroundings =
        Surroundings { is_browser: true, is_mac, has_touch_screen, ..Surroundings::default() };
    let made = Rc::new(RefCell::new(None));
    let keep = Rc::clone(&made);
    let create = move |creation: &eframe::CreationContext<'_>| {
        // They last as long as the page.
        let plan = Box::leak(Box::new(Plan::new(Default::default(), None, None, None)));
        let (session, attachment) = (Box::leak(Box::new(session)), Box::leak(Box::new(Detached)));
        let app = App::new(&creation.egui_ctx, (session, plan), options, attachment, surroundings);
        let app = Rc::new(RefCell::new(app));
        keep.replace(Some(Rc::clone(&app)));
        Ok(Box::new(Drawing { app, on_drawn }) as Box<dyn eframe::App>)
    };
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    eframe::WebRunner::new().start(canvas, options, Box::new(create)).await?;
    Ok(Winesap { app: made.take().ok_or("the app has not started")?, rom_scope: Scope::Game })
}

fn first_session() -> Result<(Session, Options)> {
    let (data, mut notes) = (data_folder().unwrap_or_default(), Vec::new());
    let usual = Settings {
        screenshots: Some(DOWNLOADS.into()),
        downloads: Some(DOWNLOADS.into()),
        printouts: Some(data.join("printouts")),
        ..winesap_app::usual_settings()
    };
    let mut settings = Preferences::default().with(Scope::FrontEnd, usual);
    let file = settings.file.insert(data.join("settings.toml"));
    let stored = Settings::read_if_there(file).map_err(|error| notes.push(format!("{error:#}.")));
    let mut settings = settings.with(Scope::AllGames, stored.unwrap_or_default());
    // The player could not mend a damaged copy from outside, so the page must still open.
    let bundled =
        copies::bundled_game(&mut notes).map_err(|error| notes.push(format!("{error:#}.")));
    let mut companion = Companion::new(winesap_games::profiles()?);
    companion.chooses_model = true;
    let (images, companion) = (&Vec::from_iter(bundled.ok()), Some(companion));
    let mut session = Launch { images, companion, ..Launch::default() }.boot_as(&mut settings)?;
    session.notices.extend(notes);
    session.host.printout.destination = Destination::Folder(data.join("printouts"));
    let options = Options {
        settings,
        front_end: FrontEnd::App,
        keeps_history: true,
        offers_state: true,
        follows_real_time: true,
        ..Options::default()
    };
    Ok((session, options))
}

#[wasm_bindgen]
impl Winesap {
    pub fn advance(&mut self) -> Turn {
        let app = &mut *self.app.borrow_mut();
        let progress = app.advance().map_err(|error| app.report(Err(error))).ok().flatten();
        let Some(progress) = progress else {
            return Turn { wait: Some(100.0), requests: Vec::new() };
        };
        if progress.needs_drawing {
            // With no delay at all, `egui` would draw twice.
            app.context().request_repaint_after(std::time::Duration::from_nanos(1));
        }
        let name = |request| match request {
            Request::ChooseRom(scope) => {
                self.rom_scope = scope;
                "ChooseRom".to_owned()
            }
            _ => format!("{request:?}"),
        };
        let wait = progress.wait.map(|wait| wait.as_secs_f64() * 1000.0);
        Turn { wait, requests: progress.requests.into_iter().map(name).collect() }
    }

    pub fn end_drawing(&self) {
        self.app.borrow_mut().end_drawing();
    }

    /// Returns false if the key is for a menu or a text field.
    pub fn press(&self, code: &str, key: &str, shift: bool, control: bool) -> bool {
        self.app.borrow_mut().press(KeyPress { code, key, plain: None, shift, control })
    }

    pub fn release(&self, code: &str) {
        self.app.borrow_mut().release(code);
    }

    /// Returns false if the text is for a text field.
    pub fn paste(&self, text: String) -> bool {
        self.app.borrow_mut().paste(Ok(text))
    }

    /// Call it from the handler of a key or a click.
    pub fn allow_sound(&self) {
        sound::allow();
    }

    pub fn open(&self, files: Vec<Upload>) {
        let app = &mut *self.app.borrow_mut();
        let files = files.into_iter().map(Upload::into_inner).collect();
        let Session { host, notices, .. } = &mut *app.session;
        let paths = uploads::take_in(&host.files.store, files, notices);
        app.open(paths);
    }

    pub fn use_rom(&self, file: Upload) {
        let app = &mut *self.app.borrow_mut();
        match uploads::take_in_rom(&app.session.host.files.store, file.into_inner()) {
            Ok(path) => app.use_rom(self.rom_scope, &path),
            Err(error) => _ = app.report(Err(error)),
        }
    }

    /// Shows what has gone wrong on the page's side.
    pub fn report(&self, error: String) {
        self.app.borrow_mut().report(Err(anyhow!(error)));
    }

    pub fn set_focus(&self, has_focus: bool) {
        self.app.borrow_mut().set_focus(has_focus);
    }

    pub fn set_drag(&self, has_drag: bool) {
        self.app.borrow_mut().surroundings.has_drag = has_drag;
    }

    pub fn set_full_screen(&self, is_full_screen: bool) {
        self.app.borrow_mut().surroundings.is_full_screen = is_full_screen;
    }

    pub fn set_storage_failure(&self, failure: Option<String>) {
        self.app.borrow_mut().surroundings.storage_failure = failure;
    }

    /// Saves all that there is, since the tab may be closed without warning.
    pub fn secure(&self) {
        self.app.borrow_mut().secure();
    }

    /// A key for the game that is being played, which `continue_game` takes.
    pub fn game(&self) -> Option<String> {
        serde_json::to_string(&saves::game_id(self.app.borrow().session).ok()?).ok()
    }

    pub fn continue_game(&self, key: &str) {
        serde_json::from_str(key).iter().for_each(|id| self.app.borrow_mut().continue_game(id));
    }

    pub fn title(&self) -> String {
        self.app.borrow().title()
    }

    pub fn status(&self) -> String {
        self.app.borrow().status().to_owned()
    }

    pub fn text_screen(&self) -> String {
        self.app.borrow_mut().session.screen_text().shown()
    }
}
