//! What the window shows besides the Apple's picture: the status bar, notices and panels.

use deunicode::deunicode;
use winesap_host::play::{Overview, PANEL_COLUMNS, Panel, fitted};

use super::canvas::{Area, Canvas, character_size};
use super::layout::Layout;

const BAR: u32 = 0x20_1C_1C;
const PANEL: u32 = 0x2B_22_24;
const WINE: u32 = 0x8C_23_34;
const TEXT: u32 = 0xF2_EA_DF;
const FAINT: u32 = 0xA8_9E_96;
const GOLD: u32 = 0xF2_C1_5B;
const LIGHT_ON: u32 = 0xFF_3B_2E;
const LIGHT_OFF: u32 = 0x4A_2A_28;

pub(super) fn draw(overview: &Overview, canvas: &mut Canvas, layout: &Layout) {
    draw_bar(overview, canvas, layout);
    if let Some(panel) = &overview.panel {
        draw_panel(panel, canvas, layout);
    }
    draw_notices(&overview.notices, canvas, layout);
}

fn draw_bar(overview: &Overview, canvas: &mut Canvas, &Layout { bar, scale, .. }: &Layout) {
    let (drives, status) = (&overview.drives, overview.status());
    let (char_width, char_height) = character_size(scale);
    let y = bar.y + (bar.height - char_height) / 2 + scale;
    let status_x = bar.width.saturating_sub((status.len() + 1) * char_width);
    canvas.fill(bar, BAR);
    canvas.text((status_x, y), scale, FAINT, &status);

    let share = status_x / drives.len().max(1);
    for (index, (label, lit)) in drives.iter().enumerate() {
        let light = Area {
            x: index * share + char_width,
            y: y + 3 * scale,
            width: 12 * scale,
            height: 8 * scale,
        };
        canvas.fill(light, if *lit { LIGHT_ON } else { LIGHT_OFF });
        let columns = (share / char_width).saturating_sub(5);
        canvas.text((index * share + 4 * char_width, y), scale, TEXT, &fitted(label, columns));
    }
}

/// At the top, since games talk to the player at the bottom.
fn draw_notices(notices: &[String], canvas: &mut Canvas, &Layout { window, scale, .. }: &Layout) {
    let (char_width, char_height) = character_size(scale);
    let (columns, pitch) =
        ((window.width / char_width).saturating_sub(2).max(1), char_height + 2 * scale);
    let mut y = 0;
    for notice in notices {
        let notice = deunicode(notice);
        let lines = textwrap::wrap(&notice, columns);
        let height = lines.len() * pitch + 8 * scale;
        canvas.fill(Area { y, height, ..window }, WINE);
        for (number, line) in lines.iter().enumerate() {
            canvas.text((char_width, y + 6 * scale + number * pitch), scale, TEXT, line);
        }
        y += height + scale;
    }
}

fn draw_panel(panel: &Panel, canvas: &mut Canvas, &Layout { picture, scale, .. }: &Layout) {
    let (char_width, char_height) = character_size(scale);
    let pitch = char_height + 3 * scale;
    let area = picture.centred((PANEL_COLUMNS + 4) * char_width, (panel.lines.len() + 5) * pitch);
    canvas.fill(area, WINE);
    canvas.fill(area.centred(area.width - 4 * scale, area.height - 4 * scale), PANEL);

    let top_of = |row: usize| area.y + pitch / 2 + row * pitch;
    if let Some(chosen) = panel.chosen {
        canvas.fill(Area { y: top_of(chosen + 2), height: pitch, ..area }, WINE);
    }
    let body = panel.lines.iter().enumerate().map(|(index, line)| (index + 2, TEXT, line.as_str()));
    let frame = [(0, GOLD, panel.title.as_str()), (panel.lines.len() + 3, FAINT, panel.footer)];
    for (row, colour, line) in body.chain(frame) {
        canvas.text(
            (area.x + 2 * char_width, top_of(row) + 2 * scale),
            scale,
            colour,
            &fitted(line, PANEL_COLUMNS),
        );
    }
}
