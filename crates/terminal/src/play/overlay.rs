//! What the terminal shows besides the Apple's picture.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};
use winesap_host::play::{Overview, PANEL_COLUMNS, Panel, fitted};
use winesap_plaintext::harmless;

pub(super) fn draw_bar(frame: &mut Frame<'_>, area: Rect, overview: &Overview) {
    let (drives, status) = (&overview.drives, overview.status());
    let [left, right] = Layout::horizontal([Fill(1), Length(status.len() as u16 + 1)]).areas(area);
    let share = usize::from(left.width) / drives.len().max(1);
    let drive = |(label, is_lit): &(String, bool)| {
        let label = harmless(&fitted(label, share.saturating_sub(3)));
        [if *is_lit { " ● ".red() } else { " ○ ".into() }, label.into()]
    };
    frame.render_widget(Line::from_iter(drives.iter().flat_map(drive)).gray(), left);
    frame.render_widget(Line::from(status.as_str()).gray(), right);
}

/// At the top, since games talk to the player at the bottom.
pub(super) fn draw_notices(frame: &mut Frame<'_>, notices: &[String]) {
    let whole = frame.area();
    let notices: Vec<String> = notices.iter().map(|notice| harmless(notice)).collect();
    let lines =
        notices.iter().flat_map(|notice| textwrap::wrap(notice, usize::from(whole.width).max(1)));
    let lines: Vec<Line<'_>> = lines.map(Line::from).collect();
    let area = Rect { height: whole.height.min(lines.len() as u16), ..whole };
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).white().on_red(), area);
}

pub(super) fn draw_panel(frame: &mut Frame<'_>, Panel { title, lines, chosen, footer }: &Panel) {
    let line = |(index, text): (usize, &String)| {
        let line = Line::from(format!("{:PANEL_COLUMNS$}", harmless(&fitted(text, PANEL_COLUMNS))));
        if Some(index) == *chosen { line.reversed() } else { line }
    };
    let area =
        frame.area().centered(Length(PANEL_COLUMNS as u16 + 4), Length(lines.len() as u16 + 4));
    // Terminals do not tell Shift+Return from Return.
    let footer = footer.replace("Shift+Return", "Shift+Tab");
    let block = Block::bordered().title(harmless(title).yellow()).title_bottom(footer);
    let lines: Vec<Line<'_>> = lines.iter().enumerate().map(line).collect();
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).block(block.padding(Padding::uniform(1))), area);
}
