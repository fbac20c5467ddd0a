//! The companion in the spare columns of a terminal.

use std::rc::Rc;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use winesap_host::play::{CompanionView, Tab};
use winesap_plaintext::harmless;
use winesap_research::map::Sketch;
use winesap_session::companion::{Companion, Report};

use super::picture::Palette;

/// The lines that a map's title and its caption take.
const MAP_FRAME: u16 = 2;

#[derive(Clone, PartialEq)]
pub(super) enum Pane {
    Map(Rc<Sketch>),
    /// The first line is the title.
    Text(Rc<[String]>),
}

/// What a pane was made for, with the companion's counts of changes.
type Occasion = (CompanionView, Rect, [u64; 2]);

/// It is made again only when it may have changed.
#[derive(Default)]
pub(super) struct CompanionPane(Option<(Occasion, Pane)>);

impl CompanionPane {
    pub(super) fn pane(&mut self, companion: &Companion, view: CompanionView, area: Rect) -> Pane {
        let wanted = (view, area, [companion.changes, companion.map_changes]);
        self.0.take_if(|it| it.0 != wanted);
        self.0.get_or_insert_with(|| (wanted, Pane::new(companion, view, area))).1.clone()
    }
}

impl Pane {
    fn new(companion: &Companion, view: CompanionView, area: Rect) -> Self {
        let report = |report| companion.report(report).ok();
        let text = match view.tab {
            Tab::Map => {
                let room = (area.width.into(), area.height.saturating_sub(MAP_FRAME).into());
                match companion
                    .sketch(view.shows_all, |has_walls| Sketch::squares_in_text(has_walls, room))
                {
                    Ok(sketch) => return Self::Map(sketch.into()),
                    Err(_) => companion.why_no_map(),
                }
            }
            Tab::Party => companion.party().map(|it| it.summary()),
            Tab::Journal => report(Report::Journal { with_combat: false }),
            Tab::Card => report(Report::Card),
        };
        let text = text.or(companion.why_not_followed()).unwrap_or_default();
        let (width, height) =
            (usize::from(area.width).max(1), usize::from(area.height).saturating_sub(1));
        // A journal's end matters, and it may be long.
        let hidden =
            |count: usize| if view.tab == Tab::Journal { count.saturating_sub(height) } else { 0 };
        let lines: Vec<_> = text.trim_end().lines().collect();
        let wrapped = |line: &&str| {
            textwrap::wrap(&harmless(line), width)
                .iter()
                .map(|it| it.to_string())
                .collect::<Vec<_>>()
        };
        let mut lines: Vec<_> = lines[hidden(lines.len())..].iter().flat_map(wrapped).collect();
        lines.splice(..hidden(lines.len()), [format!("{:?}", view.tab)]);
        Self::Text(lines.into())
    }

    pub(super) fn draw(&self, frame: &mut Frame<'_>, area: Rect, palette: Palette) {
        let lines = match self {
            Self::Map(sketch) => map_lines(sketch, palette),
            Self::Text(lines) => {
                let line = |(at, text): (usize, &String)| {
                    Line::from(text.clone()).fg(if at == 0 { Color::Yellow } else { Color::Gray })
                };
                lines.iter().enumerate().map(line).collect()
            }
        };
        frame.render_widget(Paragraph::new(lines), area);
    }
}

fn map_lines(sketch: &Sketch, palette: Palette) -> Vec<Line<'static>> {
    let sign = |(sign, ground): (char, Option<u32>)| {
        let style = ground.map_or(Style::new().white(), |it| {
            Style::new().fg(palette.colour(0)).bg(palette.colour(it))
        });
        let is_party = "@▲►▼◄".contains(sign);
        Span::styled(
            sign.to_string(),
            if is_party { style.fg(Color::LightRed).bold() } else { style },
        )
    };
    let mut lines = vec![
        Line::from(harmless(&sketch.title)).yellow(),
        Line::from(harmless(&sketch.caption)).gray(),
    ];
    lines
        .extend(sketch.lines().into_iter().map(|line| Line::from_iter(line.into_iter().map(sign))));
    lines
}
