//! How much a glyph looks like a character. This only names the glyphs of a table: the screen is
//! always compared exactly.

use std::sync::LazyLock;

use crate::dots::transposed;

const ACROSS: usize = 5;
const DOWN: usize = 7;
const CELLS: usize = ACROSS * DOWN;

/// The ink of a glyph on a coarse grid, with a mean of 0 and a length of 1.
#[derive(Clone, Copy)]
pub(super) struct Sketch([f32; CELLS]);

impl Sketch {
    /// Stretched to fill the grid. There is none of a blank glyph.
    pub fn of(columns: &[u32]) -> Option<Self> {
        let used = columns.iter().fold(0, |used, it| used | it);
        let left = columns.iter().position(|it| *it != 0)?;
        let right = columns.iter().rposition(|it| *it != 0)?;
        let top = used.trailing_zeros() as usize;
        let (width, height) = (right + 1 - left, used.ilog2() as usize + 1 - top);
        // A narrow letter stays narrow.
        let margin = (height * 4 / 7).saturating_sub(width).div_ceil(2);
        let mut cells = [0.0; CELLS];
        for (x, column) in columns[left..=right].iter().enumerate() {
            let mut down = [0.0; DOWN];
            let mut dots = column >> top;
            while dots != 0 {
                spread(&mut down, dots.trailing_zeros() as usize, height, 1.4);
                dots &= dots - 1;
            }
            let mut across = [0.0; ACROSS];
            spread(&mut across, x + margin, width + 2 * margin, 1.4);
            for (cells, share) in cells.chunks_exact_mut(DOWN).zip(across) {
                cells.iter_mut().zip(down).for_each(|(cell, ink)| *cell += share * ink);
            }
        }
        Some(Self(cells).scaled())
    }

    fn scaled(mut self) -> Self {
        normalise(&mut self.0);
        self
    }

    /// The firmware's character.
    pub fn model(sign: u8) -> &'static Self {
        static MODELS: LazyLock<Vec<Sketch>> = LazyLock::new(|| {
            (0..128)
                .map(|it| Sketch::of(&model_columns(it)).unwrap_or(Sketch([0.0; CELLS])))
                .collect()
        });
        &MODELS[usize::from(sign & 0x7F)]
    }

    /// From -1 to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        dot(&self.0, &other.0)
    }
}

pub(crate) fn model_columns(sign: u8) -> [u32; 8] {
    let rows = winesap_roms::CHARSET.as_chunks().0[usize::from(sign & 0x7F)];
    transposed(u64::from_le_bytes(rows)).to_le_bytes().map(u32::from)
}

/// Gives the values a mean of 0 and a length of 1.
pub(super) fn normalise<const N: usize>(values: &mut [f32; N]) {
    let mean = dot(values, &[1.0; N]) / N as f32;
    values.iter_mut().for_each(|it| *it -= mean);
    let scale = dot(values, values).sqrt().max(1e-3).recip();
    values.iter_mut().for_each(|it| *it *= scale);
}

/// Four sums run side by side, which is faster than one.
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let add = |sums: [f32; 4], (a, b): (&[f32; 4], &[f32; 4])| {
        std::array::from_fn(|it| sums[it] + a[it] * b[it])
    };
    let sums = a.iter().zip(b).fold([0.0; 4], add);
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Shares dot `at` of `count` among the cells that are within `reach` of it.
pub(crate) fn spread<const N: usize>(cells: &mut [f32; N], at: usize, count: usize, reach: f32) {
    let middle = (at as f32 + 0.5) * N as f32 / count as f32 - 0.5;
    let reach = reach * (N as f32 / count as f32).max(1.0);
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell += (reach - (index as f32 - middle).abs()).max(0.0);
    }
}

/// The mean of `of_each`.
pub(super) fn of_series(sketches: &[Option<Sketch>], first: u8) -> f32 {
    of_each(sketches, first).iter().sum::<f32>() / sketches.len() as f32
}

/// How much each glyph differs from the others as the characters from `first` on do. It is near 0
/// for anything else.
pub(super) fn of_each(sketches: &[Option<Sketch>], first: u8) -> Vec<f32> {
    let models = || (first..).take(sketches.len()).map(Sketch::model);
    let mean = |all: &mut dyn Iterator<Item = &Sketch>| {
        let add = |sum: [f32; CELLS], it: &Sketch| std::array::from_fn(|at| sum[at] + it.0[at]);
        all.fold([0.0; CELLS], add).map(|it| it / sketches.len() as f32)
    };
    let (ours, theirs) = (mean(&mut sketches.iter().flatten()), mean(&mut models()));
    let apart = |it: &Sketch, mean: &[f32; CELLS]| {
        Sketch(std::array::from_fn(|at| it.0[at] - mean[at])).scaled()
    };
    let likeness = |(it, model): (&Option<Sketch>, _)| {
        it.map_or(0.0, |it| apart(&it, &ours).likeness(&apart(model, &theirs)))
    };
    sketches.iter().zip(models()).map(likeness).collect()
}
