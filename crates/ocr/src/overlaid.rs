//! White letters that are drawn over a double hi-res picture, without clearing their cells.
//!
//! White takes four lit dots in a row, which no colour has. So the white in a cell is the letter,
//! unless it is a line of the picture that goes right through the cell.

use crate::dots::{Band, Dots, Paper};
use crate::face::Face;
use crate::run::{self, Mark, Run};
use crate::spacing;

const CELL: usize = 14;
/// So many white dots of a letter's cell may be the picture's.
const STRAY: u32 = 6;

#[derive(Clone, Copy)]
enum Cell {
    Blank,
    Unknown,
    Letter(Mark),
}

/// Adds the runs that have their top on this line, in the cells of the text screen.
pub(crate) fn find((index, face): (usize, &Face), dots: &Dots, top: usize, runs: &mut Vec<Run>) {
    if dots.screen.width != 40 * CELL || face.pitch != CELL || !face.is_on_grid(top, 0) {
        return;
    }
    let band = dots.band(top, Paper::Black);
    let is_read = |x: usize| {
        runs.iter().any(|it| it.is_whole && it.cells().contains(&x) && it.marks.len() > 3)
    };
    let cells: [Cell; 40] = std::array::from_fn(|it| {
        if is_read(it * CELL) { Cell::Blank } else { cell(face, &band, it * CELL) }
    });
    let word = |cells: &[Cell]| {
        let marks =
            cells.iter().map(|it| if let Cell::Letter(mark) = it { Some(*mark) } else { None });
        marks
            .collect::<Option<Vec<_>>>()
            .filter(|it| it.iter().any(|it| it.shape(face).sign.is_alphanumeric()))
    };
    let marks: Vec<_> =
        cells.split(|it| matches!(it, Cell::Blank)).filter_map(word).flatten().collect();
    for marks in spacing::on_grid(marks.iter(), CELL) {
        let evidence = run::evidence(face, &marks);
        if marks
            .windows(2)
            .any(|it| !it[1].follows_space && it.iter().all(|it| it.shape(face).evidence() > 0))
        {
            runs.push(Run {
                face: index,
                top,
                paper: Paper::Black,
                marks,
                evidence,
                is_alone: false,
                is_clear: false,
                is_whole: false,
            });
        }
    }
}

/// The fullest shape whose dots are all lit, if it alone accounts for the white in the cell.
fn cell(face: &Face, band: &Band<'_>, left: usize) -> Cell {
    let ink: [u32; CELL + 6] = std::array::from_fn(|it| band.ink((left + it).wrapping_sub(3)));
    let fours: [u32; CELL + 3] =
        std::array::from_fn(|it| ink[it] & ink[it + 1] & ink[it + 2] & ink[it + 3]);
    if fours.iter().fold(0, |any, it| any | it) & face.body == 0 {
        return Cell::Blank;
    }
    let white: [u32; CELL] =
        std::array::from_fn(|it| fours[it] | fours[it + 1] | fours[it + 2] | fours[it + 3]);
    let (across, down) = (ink.iter().fold(!0, |all, it| all & it), face.body << 1 | face.body >> 1);
    // Where the letter can be seen.
    let open = white.map(|it| if it & down == down { 0 } else { face.body & !across });
    let count = |dots: &dyn Fn(usize) -> u32| {
        (0..CELL).map(|x| (dots(x) & open[x]).count_ones()).sum::<u32>()
    };
    if 2 * count(&|_| !0) < (CELL * face.height) as u32 {
        return Cell::Unknown;
    } else if count(&|x| white[x]) < 4 {
        return Cell::Blank;
    }
    let column = |shape: usize, x: usize| {
        let shape = &face.shapes[shape];
        *shape.columns.get(x.wrapping_sub(shape.left)).unwrap_or(&0)
    };
    let mut best = (0, None);
    for (number, shape) in face.shapes.iter().enumerate().filter(|it| it.1.cell == CELL) {
        if shape.columns.iter().zip(&ink[3 + shape.left..]).all(|(column, ink)| column & !ink == 0)
        {
            let dots = count(&|x| column(number, x));
            best = if dots == best.0 { (dots, None) } else { best.max((dots, Some(number))) };
        }
    }
    // A colour beside a stroke widens its white.
    let near =
        |shape, x: usize| (x..x + 7).fold(0, |near, x| near | column(shape, x.wrapping_sub(3)));
    match best.1 {
        Some(shape) if count(&|x| white[x] & !near(shape, x)) <= STRAY => {
            let x = left + face.shapes[shape].left;
            Cell::Letter(Mark { shape, x, left, right: left + CELL, follows_space: false })
        }
        // Where two colours meet there can be a little white, but less than any letter has.
        _ if count(&|x| white[x]) < 16 => Cell::Blank,
        _ => Cell::Unknown,
    }
}
