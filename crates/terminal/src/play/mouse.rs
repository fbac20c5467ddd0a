//! From a terminal's mouse events to a pointer on the Apple's picture.

use std::collections::VecDeque;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use winesap_host::play::Pointer;
use winesap_machine::video::{GLYPH_HEIGHT, HEIGHT};

/// The cells that show the picture's top `lines` scan lines. Any rows of text follow below them.
#[derive(Clone, Copy, Default)]
pub(super) struct Shown {
    pub(super) area: Rect,
    pub(super) lines: usize,
}

#[derive(Default)]
pub(super) struct Mouse {
    events: VecDeque<MouseEvent>,
    cell: Option<(u16, u16)>,
    is_down: bool,
}

impl Mouse {
    pub(super) fn add(&mut self, event: MouseEvent) {
        self.events.push_back(event);
    }

    /// Call it once in each tick. It takes one change of the button at most, so no click is lost.
    pub(super) fn pointer(&mut self, Shown { area, lines }: Shown) -> Option<Pointer> {
        while let Some(MouseEvent { kind, column, row, .. }) = self.events.pop_front() {
            self.cell = Some((column, row));
            if let MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Up(MouseButton::Left) =
                kind
            {
                self.is_down = matches!(kind, MouseEventKind::Down(_));
                break;
            }
        }
        let (column, row) = self.cell.filter(|_| !area.is_empty())?;
        let middle = |cell: u16, from: u16| f32::from(cell) + 0.5 - f32::from(from);
        let line = if row < area.bottom() {
            middle(row, area.y) / f32::from(area.height) * lines as f32
        } else {
            lines as f32 + middle(row, area.bottom()) * GLYPH_HEIGHT as f32
        };
        let across = middle(column, area.x) / f32::from(area.width);
        Some(Pointer::at([across, line / HEIGHT as f32], [self.is_down, false]))
    }
}
