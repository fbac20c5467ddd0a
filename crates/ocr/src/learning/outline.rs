//! Which characters a shape may be, by the directions of its edges and by its place in the line.

use std::sync::LazyLock;

use crate::finding::{dot, model_columns, spread};
use crate::font::{extent, trimmed};

/// The outline is summed up in so many zones each way, for each of eight directions.
const ZONES: usize = 4;
const FEATURES: usize = 8 * ZONES * ZONES;
/// A character that fits this much worse than the best is out of the question.
const BEHIND: f32 = 0.09;

/// The height of a font's capitals, and the usual width of its letters.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub height: usize,
    pub width: f32,
}

struct Outline {
    edges: [f32; FEATURES],
    /// These three are relative to the font's size.
    top: f32,
    bottom: f32,
    width: f32,
    /// Its parts less its holes, times four.
    turns: i32,
}

impl Outline {
    fn of(columns: &[u32], size: Size) -> Option<Self> {
        let (columns, (top, bottom)) = (trimmed(columns), extent(columns)?);
        let (mut edges, mut turns) = ([0.0; FEATURES], 0);
        let shares = |at: usize, count: usize| {
            let mut shares = [0.0; ZONES];
            spread(&mut shares, at, count, 1.2);
            shares
        };
        let column = |x: usize| u64::from(*columns.get(x).unwrap_or(&0)) << 1 >> top;
        let down: Vec<_> = (0..bottom - top + 2).map(|y| shares(y, bottom - top + 2)).collect();
        for x in 0..=columns.len() {
            let (left, right, across) =
                (column(x.wrapping_sub(1)), column(x), shares(x, columns.len() + 1));
            for (y, down) in down.iter().enumerate() {
                // The four dots around a corner give the directions of the edge there.
                let four = (left >> y & 3 | (right >> y & 3) << 2) as usize;
                let directions: u8 = [0, 1, 2, 16, 4, 32, 9, 1, 8, 6, 64, 2, 128, 4, 8, 0][four];
                turns += [0, 1, 1, 0, 1, 0, -2, -1, 1, -2, 0, -1, 0, -1, -1, 0][four];
                let zones = edges.as_chunks_mut::<{ ZONES * ZONES }>().0.iter_mut().enumerate();
                for (_, zones) in zones.filter(|it| directions >> it.0 & 1 == 1) {
                    for (at, zone) in zones.iter_mut().enumerate() {
                        *zone += across[at / ZONES] * down[at % ZONES];
                    }
                }
            }
        }
        let sum: f32 = edges.iter().sum();
        Some(Self {
            edges: edges.map(|it| (it / sum).sqrt()),
            top: top as f32 / size.height as f32,
            bottom: (bottom + 1) as f32 / size.height as f32,
            width: columns.len() as f32 / size.width,
            turns,
        })
    }

    /// Up to 1.
    fn likeness(&self, other: &Self) -> f32 {
        let place = ((self.top - other.top).abs() - 0.07).max(0.0)
            + (self.bottom - other.bottom).abs().min(0.15);
        let width = ((self.width - other.width).abs() - 0.15).max(0.0);
        let holes = if self.turns == other.turns { 0.0 } else { 0.04 };
        dot(&self.edges, &other.edges) - 0.4 * place - 0.1 * width - holes
    }
}

/// Our own drawings of the characters, each also in bold.
fn models() -> Vec<(u8, Outline)> {
    let signs =
        (b'!'..=b'z').filter(|it| it.is_ascii_alphanumeric() || b"?!()/<>&$%#*+[]".contains(it));
    let mut forms: Vec<_> = signs.map(|it| (it, model_columns(it).to_vec())).collect();
    for block in include_str!("forms.txt").split("\n\n").skip(1) {
        let lines: Vec<_> = block.lines().map(str::as_bytes).collect();
        for (x, &sign) in lines[0].iter().enumerate().filter(|it| *it.1 != b' ') {
            let columns = (x..lines[1].len()).take_while(|&x| lines[1][x] != b' ');
            let column = |x: usize| {
                lines[1..].iter().rfold(0, |dots, it| dots << 1 | u32::from(it[x] == b'#'))
            };
            forms.push((sign, columns.map(column).collect()));
        }
    }
    let mut models = Vec::new();
    for (sign, thin) in forms {
        let bold: Vec<_> =
            thin.iter().chain(&[0]).zip([0].iter().chain(&thin)).map(|(a, b)| a | b).collect();
        let ink = |columns: &[u32]| columns.iter().map(|it| it.count_ones()).sum::<u32>();
        let is_thin = 100 * ink(&bold) > 145 * ink(&thin);
        let has_room = !b"MWmwN".contains(&sign) || trimmed(&thin).len() > 5;
        for (columns, width) in
            [(&thin, 5.5), (&bold, 6.5)].into_iter().take(1 + usize::from(is_thin && has_room))
        {
            models.extend(Outline::of(columns, Size { height: 7, width }).map(|it| (sign, it)));
        }
    }
    models
}

/// The characters that it may be, each with its likeness, the best first.
pub(crate) fn guesses(columns: &[u32], size: Size) -> Vec<(u8, f32)> {
    static MODELS: LazyLock<Vec<(u8, Outline)>> = LazyLock::new(models);
    if let Some(sign) = punctuation(columns, size) {
        return vec![(sign, 1.0)];
    }
    let Some(outline) = Outline::of(columns, size) else { return Vec::new() };
    let mut best = [0.0_f32; 128];
    let used = columns.iter().fold(0, |used, it| used | it);
    let is_dotted = (used & !(used << 1)).count_ones() > 1;
    for (sign, model) in
        MODELS.iter().filter(|it| b"ij!?".contains(&it.0) == is_dotted || b"%*#".contains(&it.0))
    {
        best[usize::from(*sign)] = best[usize::from(*sign)].max(outline.likeness(model));
    }
    let most = best.into_iter().fold(BEHIND, f32::max);
    let mut guesses = Vec::new();
    for (sign, likeness) in (0..).zip(best).filter(|it| it.1 > most - BEHIND) {
        guesses
            .insert(guesses.partition_point(|it: &(u8, f32)| it.1 >= likeness), (sign, likeness));
    }
    guesses
}

/// The signs that are too small to have a shape are known by their size and place.
fn punctuation(columns: &[u32], size: Size) -> Option<u8> {
    let (columns, (top, bottom)) = (trimmed(columns), extent(columns)?);
    let used = columns.iter().fold(0, |used, it| used | it) >> top;
    let (upper, height) = (used.trailing_ones() as usize, bottom + 1 - top);
    let lower = (used << (32 - height)).leading_ones() as usize;
    let is_narrow = columns.len() as f32 <= 0.6 * size.width + 0.5;
    let is_even = columns.iter().eq(columns.iter().rev());
    let is_low = bottom + 2 >= size.height;
    let is_small = |rows: usize| 2 * rows <= size.height + 1;
    let is_dot = |rows: usize| 3 * rows <= size.height + 1;
    Some(match (used & !(used << 1)).count_ones() {
        1 if is_dot(height) && is_even && !is_narrow && top > 1 && !is_low => b'-',
        1 if is_small(height) && is_narrow && is_low => {
            if is_even && bottom < size.height {
                b'.'
            } else {
                b','
            }
        }
        1 if is_small(height) && top <= 1 && columns.contains(&0) => b'"',
        1 if is_small(height) && top <= 1 && is_narrow => b'\'',
        2 if is_dot(upper) && upper == lower && is_even => {
            if is_narrow {
                b':'
            } else {
                b'='
            }
        }
        2 if is_dot(upper) && is_small(lower) && is_narrow && !is_even && top > 0 && lower < 4 => {
            b';'
        }
        _ => return None,
    })
}
