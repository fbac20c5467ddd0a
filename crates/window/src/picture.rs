//! The Apple's picture at the window's size.
//!
//! Each pixel is the average of what it covers. That keeps edges sharp at any size, without the
//! uneven strokes that picking the nearest dot gives.

use winesap_machine::video::{Display, Frame, HEIGHT, Monitor, WIDTH};

use super::canvas::{Area, bands};

/// The two sources that a pixel covers, and the second one's share of 256.
#[derive(Clone, Copy)]
struct Blend {
    first: usize,
    second: usize,
    share: u32,
}

impl Blend {
    fn all(sources: usize, pixels: usize) -> Vec<Self> {
        let blend = |pixel: usize| {
            let (start, end) = (pixel * sources, (pixel + 1) * sources);
            let first = start / pixels;
            let share = end.saturating_sub((first + 1) * pixels) * 256 / sources;
            Self { first, second: (first + 1).min(sources - 1), share: share as u32 }
        };
        (0..pixels).map(blend).collect()
    }

    fn mix(self, first: u32, second: u32) -> u32 {
        // Red and blue lie far enough apart to be mixed in one multiplication.
        let part = |mask: u32| {
            ((first & mask) * (256 - self.share) + (second & mask) * self.share) >> 8 & mask
        };
        part(0xFF_00_FF) | part(0x00_FF_00)
    }
}

#[derive(Default)]
pub(super) struct Picture {
    monitor: Option<(Display, Monitor)>,
    frame: Option<Frame>,
    across: Vec<Blend>,
    down: Vec<Blend>,
    /// The picture as the monitor makes it, then stretched across, then stretched down too.
    dots: Vec<u32>,
    lines: Vec<u32>,
    pixels: Vec<u32>,
}

impl Picture {
    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Redraws what has changed, and returns where that is.
    pub(super) fn update(
        &mut self,
        frame: Frame,
        display: Display,
        (width, height): (usize, usize),
    ) -> Vec<Area> {
        self.monitor.take_if(|(old, _)| *old != display);
        if self.monitor.is_none() || (self.across.len(), self.down.len()) != (width, height) {
            (self.across, self.down) = (Blend::all(WIDTH, width), Blend::all(HEIGHT, height));
            self.dots.resize(WIDTH * HEIGHT, 0);
            self.lines.resize(width * HEIGHT, 0);
            self.pixels.resize(width * height, 0);
            self.frame = None;
        }
        let (_, monitor) = self.monitor.get_or_insert_with(|| (display, Monitor::new(display)));
        let mut changed = vec![None; HEIGHT];
        for line in monitor.paint(&frame, self.frame.as_ref(), &mut self.dots) {
            let dots = self
                .frame
                .as_ref()
                // A change to a letter can give another colour to all of it.
                .filter(|_| display != Display::Clean)
                .and_then(|earlier| frame.changes(earlier, line))
                .unwrap_or(0..WIDTH);
            let columns = self.across.partition_point(|blend| blend.second < dots.start)
                ..self.across.partition_point(|blend| blend.first < dots.end);
            let (dots, pixels) =
                (&self.dots[line * WIDTH..][..WIDTH], &mut self.lines[line * width..]);
            for (pixel, blend) in
                pixels[columns.clone()].iter_mut().zip(&self.across[columns.clone()])
            {
                *pixel = blend.mix(dots[blend.first], dots[blend.second]);
            }
            changed[line] = Some(columns);
        }
        self.frame = Some(frame);

        let rows = self.pixels.chunks_exact_mut(width.max(1)).zip(&self.down);
        bands(rows.map(|(row, blend)| {
            let sources = [blend.first, if blend.share == 0 { blend.first } else { blend.second }];
            let ranges = sources.iter().filter_map(|&line| changed[line].clone());
            let columns = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
            let [first, second] = sources.map(|line| &self.lines[line * width..][columns.clone()]);
            if blend.share == 0 {
                row[columns.clone()].copy_from_slice(first);
            } else {
                for (pixel, (&first, &second)) in
                    row[columns.clone()].iter_mut().zip(first.iter().zip(second))
                {
                    *pixel = blend.mix(first, second);
                }
            }
            Some(columns)
        }))
    }
}
