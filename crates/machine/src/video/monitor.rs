//! The monitor: from dots to colours.
//!
//! A colour monitor takes the dots for an NTSC signal whose carrier lasts four dots. Its filters
//! reach only a few dots to each side, so their result is looked up by phase and neighbourhood, four
//! pixels at a time.

use std::array::from_fn;
use std::f32::consts::FRAC_PI_2;

use strum::{EnumMessage, VariantArray};

use super::beam::{COLOUR, Cell, DOTS, EARLY, Frame};
use super::clean::{self, Palette};
use super::{COLUMNS, DOTS_PER_COLUMN, HEIGHT, REACH, WIDTH};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Display {
    /// An NTSC colour monitor
    #[default]
    #[strum(serialize = "color", serialize = "colour")]
    Color,
    /// White on black
    Mono,
    Green,
    Amber,
    /// Flat colours with sharp edges, and white text
    Clean,
}

const TAPS: usize = 2 * REACH;
/// Both filters reject the carrier and its double, so a field of one colour comes out flat.
const LUMA: [f32; TAPS] = [0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0];
const CHROMA: [f32; TAPS] = [1.0, 3.0, 5.0, 7.0, 7.0, 5.0, 3.0, 1.0];
const SATURATION: f32 = 0.72;

/// So many pixels are one vector of the host, and one period of the carrier.
const GROUP: usize = 4;
/// The patterns of the dots that have a part in a group.
const PATTERNS: usize = 1 << (TAPS + GROUP - 1);

type Table = [[u32; GROUP]; PATTERNS];

pub struct Monitor {
    /// A lit dot without colour, as `0x00RRGGBB`.
    pub phosphor: u32,
    plain: Box<Table>,
    /// For the usual modes, and for those that start early.
    colours: [Box<Table>; 2],
    /// Only the clean display has one.
    palette: Option<Palette>,
}

impl Monitor {
    pub fn new(display: Display) -> Self {
        let phosphor = match display {
            Display::Color | Display::Clean | Display::Mono => 0xFF_FF_FF,
            Display::Green => 0x33_FF_55,
            Display::Amber => 0xFF_B0_10,
        };
        let plain = table(|_, dots| phosphor * (dots >> REACH & 1) as u32);
        let decoded: [[u32; 1 << TAPS]; 4] = from_fn(|phase| from_fn(|dots| decode(phase, dots)));
        let colours = from_fn(|early| match display {
            Display::Color => table(|dot, dots| decoded[(early + dot) % 4][dots % (1 << TAPS)]),
            _ => plain.clone(),
        });
        let palette = (display == Display::Clean).then(palette);
        Self { phosphor, plain, colours, palette }
    }

    /// Paints the lines of `frame` that differ from `shown` into `pixels`, which has `WIDTH` to a
    /// line. Returns their numbers.
    pub fn paint(&self, frame: &Frame, shown: Option<&Frame>, pixels: &mut [u32]) -> Vec<usize> {
        if let Some(palette) = &self.palette {
            return clean::paint(frame, shown, palette, pixels);
        }
        let mut painted = Vec::with_capacity(HEIGHT);
        let mut above: Option<(&[Cell; COLUMNS], &[u32; WIDTH])> = None;
        for (number, (cells, row)) in frame.lines.iter().zip(pixels.as_chunks_mut().0).enumerate() {
            if shown.is_none_or(|shown| shown.lines[number] != *cells) {
                match above {
                    Some((same, pixels)) if same == cells => *row = *pixels,
                    _ => self.paint_line(cells, row),
                }
                painted.push(number);
            }
            above = Some((cells, row));
        }
        painted
    }

    fn paint_line(&self, cells: &[Cell; COLUMNS], row: &mut [u32; WIDTH]) {
        let table = |cell: Cell| match cell & COLOUR {
            0 => &self.plain,
            _ => &self.colours[usize::from(cell & EARLY != 0)],
        };
        paint_from(table(cells[0]), cells, row);
        if cells.iter().fold(0, |changed, cell| changed | cell ^ cells[0]) & !DOTS == 0 {
            return;
        }
        // The mode changes within this line.
        for flags in [0, EARLY, COLOUR, EARLY | COLOUR] {
            let mut other = [0; WIDTH];
            paint_from(table(flags), cells, &mut other);
            for column in (0..COLUMNS).filter(|&column| cells[column] & !DOTS == flags) {
                let dots = column * DOTS_PER_COLUMN..(column + 1) * DOTS_PER_COLUMN;
                row[dots.clone()].copy_from_slice(&other[dots]);
            }
        }
    }
}

/// The 16 lo-res colours, as `0xRRGGBB`.
pub fn palette() -> [u32; 16] {
    from_fn(|colour| decode(0, colour * 0x11))
}

/// `pixel` is given its place in the group, and the dots from its leftmost neighbour on.
fn table(pixel: impl Fn(usize, usize) -> u32) -> Box<Table> {
    Box::new(from_fn(|dots| from_fn(|dot| pixel(dot, dots >> dot))))
}

/// Two cells at a time, since they make a whole number of groups.
fn paint_from(table: &Table, cells: &[Cell; COLUMNS], row: &mut [u32; WIDTH]) {
    let dots_of = |column: usize| cells.get(column).map_or(0, |&cell| u64::from(cell & DOTS));
    let mut before = 0;
    for (pair, pixels) in row.as_chunks_mut::<{ 2 * DOTS_PER_COLUMN }>().0.iter_mut().enumerate() {
        let [left, right, next] = from_fn(|at| dots_of(2 * pair + at));
        let around =
            before | (left | (right | next << DOTS_PER_COLUMN) << DOTS_PER_COLUMN) << REACH;
        for (number, group) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            *group = table[(around >> (number * GROUP)) as usize % PATTERNS];
        }
        before = right >> (DOTS_PER_COLUMN - REACH);
    }
}

/// The colour in the middle of `TAPS` dots.
fn decode(phase: usize, dots: usize) -> u32 {
    let filter = |weights: [f32; TAPS], carrier: fn(f32) -> f32| {
        let lit = (0..TAPS).filter(|tap| dots >> tap & 1 != 0);
        let angle = |tap: usize| (phase + tap) as f32 * FRAC_PI_2;
        lit.map(|tap| weights[tap] * carrier(angle(tap))).sum::<f32>() / weights.iter().sum::<f32>()
    };
    // The first dot of the four lies on the red axis, and the second on the blue.
    let y = filter(LUMA, |_| 1.0);
    let v = 2.0 * SATURATION * filter(CHROMA, f32::cos);
    let u = 2.0 * SATURATION * filter(CHROMA, f32::sin);
    let rgb = [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u];
    rgb.into_iter().fold(0, |pixel, level| pixel << 8 | u32::from((level * 255.9) as u8))
}
