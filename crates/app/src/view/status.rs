//! The line below everything, for notices and questions. It has its room even when it is empty.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Button, Color32, Label, Layout, Panel, RichText, ScrollArea, Sense, Ui};
use winesap_host::disk_files;
use winesap_host::play::{Command, Overlay, Refusal};

use super::widgets::{heading, main_button, remark};
use crate::scene::{Page, Scene};
use crate::theme::{self, ACCENT, DANGER, FAINT, PANEL, SURROUND, TEXT, TINT};

const HEIGHT: f32 = 42.0;

/// What is asked, and its answers with their keys. The first is the likeliest.
struct Question {
    text: String,
    answers: Vec<(String, &'static str, Command)>,
}

/// Returns all that it says.
pub(super) fn show(ui: &mut Ui, shows_bars: bool, scene: &mut Scene<'_>) -> String {
    let danger =
        scene.surroundings.storage_failure.as_deref().or(disk_files::danger(scene.session));
    let danger = danger.map(str::to_owned);
    if let Some(danger) = &danger {
        Panel::bottom("danger").resizable(false).frame(super::padded(14, 8).fill(DANGER)).show(
            ui,
            |ui| {
                ui.label(RichText::new(danger).font(theme::bold(14.0)).color(Color32::WHITE));
            },
        );
    }
    let question = question(scene).filter(|_| scene.input.page == Page::Game);
    let fill = match (&question, shows_bars) {
        (Some(_), _) => TINT,
        (_, true) => PANEL,
        _ => SURROUND,
    };
    let is_narrow = ui.available_width() < 640.0;
    let panel =
        Panel::bottom("status").resizable(false).exact_size(HEIGHT).show_separator_line(false);
    let shown = panel.frame(super::padded(14, 0).fill(fill)).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            match &question {
                Some(question) => answers(ui, question, is_narrow, scene),
                None => indicators(ui, shows_bars && !is_narrow, scene),
            }
            let notices =
                scene.overview.notices.iter().rev().filter(|it| Some(*it) != danger.as_ref());
            let mut texts: Vec<_> = notices.map(String::as_str).collect();
            texts.extend(question.as_ref().map(|it| it.text.as_str()));
            let (text, colour) = match texts[..] {
                _ if scene.surroundings.has_drag => {
                    ("Drop disks, a folder, a zip or a state.".to_owned(), ACCENT)
                }
                [] => (String::new(), FAINT),
                _ => (texts.join("   "), TEXT),
            };
            if two_lines(ui, &text, colour) {
                scene.wish(Page::Messages);
            }
            text
        })
    });
    [danger.unwrap_or_default(), shown.inner.inner, scene.overview.motion.clone()]
        .join(" ")
        .trim()
        .to_owned()
}

fn question(scene: &Scene<'_>) -> Option<Question> {
    let (text, answers) = match (scene.player.overlay(), Refusal::of(scene.session)) {
        (Some(Overlay::ResumeOffer(offered)), _) => (
            format!("You left this game on {}.", offered.date),
            vec![
                ("Continue".to_owned(), "Return", Command::Resume(true)),
                ("Start again".to_owned(), "Esc", Command::Resume(false)),
            ],
        ),
        (None, Some(Refusal { cause, target })) => (
            format!("The game tried to save, but {cause}"),
            vec![
                (format!("Save to {target}"), "F2", Command::AllowWrite(true)),
                ("Leave it".to_owned(), "Shift+F2", Command::AllowWrite(false)),
            ],
        ),
        (None, _) if scene.player.is_paused() => {
            ("Paused.".to_owned(), vec![("Continue".to_owned(), "End", Command::Pause)])
        }
        (None, _) => {
            let drive = scene.session.companion.as_ref()?.drive_for_blank()?;
            (
                format!("The game wants a disk to write over, in drive {}.", drive + 1),
                vec![("Insert a new blank".to_owned(), "", Command::InsertBlank(drive))],
            )
        }
        _ => return None,
    };
    Some(Question { text, answers })
}

fn answers(ui: &mut Ui, question: &Question, is_narrow: bool, scene: &mut Scene<'_>) {
    for (at, (text, keys, command)) in question.answers.iter().enumerate().rev() {
        let (button, faint) =
            if at == 0 { (main_button(text), TINT) } else { (Button::new(text), FAINT) };
        let keys = RichText::new(*keys).font(theme::small()).color(faint);
        if ui.add(if is_narrow { button } else { button.right_text(keys) }).clicked() {
            scene.wish(*command);
        }
    }
}

fn indicators(ui: &mut Ui, has_room: bool, scene: &mut Scene<'_>) {
    if has_room {
        let letters = RichText::new(if scene.overview.lower_case { "abc" } else { "ABC" });
        let caps_lock =
            Button::new(letters.font(theme::bold(12.0)).color(FAINT)).frame_when_inactive(false);
        if ui.add(caps_lock).on_hover_text("The Apple's Caps Lock").clicked() {
            scene.input.toggle_caps_lock();
        }
    }
    let waits = scene.surroundings.is_in_background && scene.player.is_stopped();
    let motion = if waits { "Paused until you return" } else { &scene.overview.motion };
    ui.label(RichText::new(motion).font(theme::bold(12.0)).color(ACCENT));
}

/// Returns whether it was clicked.
fn two_lines(ui: &mut Ui, text: &str, colour: Color32) -> bool {
    let mut job = LayoutJob::simple(
        text.replace(char::is_control, " "),
        theme::body(),
        colour,
        ui.available_width(),
    );
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    let label = Label::new(galley).sense(Sense::CLICK);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label).clicked()).inner
}

pub(super) fn show_past(ui: &mut Ui, scene: &mut Scene<'_>) {
    heading(ui, "Messages", Page::Messages, scene);
    if scene.player.past_notices().is_empty() {
        remark(ui, "There have been none in this run.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for notice in scene.player.past_notices().iter().rev() {
            ui.separator();
            ui.add(Label::new(notice).selectable(true));
        }
    });
}
