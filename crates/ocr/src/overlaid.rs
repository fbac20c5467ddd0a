//! White letters that are drawn over a double hi-res picture, without clearing their cells.
//!
//! White takes four lit dots in a row, which no colour has. So the white in a cell is the letter.

use crate::dots::{Band, Dots, Paper};
use crate::face::Face;
use crate::run::{self, Mark, Run};
use crate::spacing;

const CELL: usize = 14;
/// So many white dots of a cell may be the picture's.
const STRAY: u32 = 6;

/// Adds the runs that have their top on this line, in the cells of the text screen.
pub(crate) fn find((index, face): (usize, &Face), dots: &Dots, top: usize, runs: &mut Vec<Run>) {
    if dots.screen.width != 40 * CELL || face.pitch != CELL || !face.is_on_grid(top, 0) {
        return;
    }
    let band = dots.band(top, Paper::Black);
    let marks: Vec<_> = (0..40).filter_map(|it| mark(face, &band, it * CELL)).collect();
    for marks in spacing::on_grid(marks.iter(), CELL) {
        let is_letter = |it: &Mark| it.shape(face).evidence() > 0;
        let (Some(first), Some(last)) =
            (marks.iter().position(is_letter), marks.iter().rposition(is_letter))
        else {
            continue;
        };
        let evidence = run::evidence(face, &marks);
        if marks
            .windows(3)
            .any(|it| it.iter().all(is_letter) && it[2].left - it[0].left == 2 * CELL)
        {
            let marks = marks[first..=last].to_vec();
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

/// The fullest shape whose dots are all lit, if it accounts for the white in the cell.
fn mark(face: &Face, band: &Band<'_>, left: usize) -> Option<Mark> {
    let ink: [u32; CELL] = std::array::from_fn(|it| band.ink(left + it) & face.body);
    // Each is set where four lit dots start.
    let white: [u32; CELL - 3] =
        std::array::from_fn(|it| ink[it] & ink[it + 1] & ink[it + 2] & ink[it + 3]);
    let count =
        |columns: &[u32]| columns.iter().map(|it| (it & face.body).count_ones()).sum::<u32>();
    if white == [0; CELL - 3] || count(&ink) > 13 * face.height as u32 {
        return None;
    }
    let is_lit = |it: &usize| {
        let shape = &face.shapes[*it];
        shape.cell == CELL
            && shape
                .columns
                .iter()
                .zip(&ink[shape.left..])
                .all(|(column, ink)| column & face.body & !ink == 0)
    };
    let number =
        (0..face.shapes.len()).filter(is_lit).max_by_key(|&it| count(&face.shapes[it].columns))?;
    let shape = &face.shapes[number];
    let own = |x: usize| {
        (x..x + 4)
            .fold(0, |own, x| own | shape.columns.get(x.wrapping_sub(shape.left)).unwrap_or(&0))
    };
    let stray: u32 =
        white.iter().enumerate().map(|(x, white)| (white & !own(x)).count_ones()).sum();
    (stray <= STRAY).then_some(Mark {
        shape: number,
        x: left + shape.left,
        left,
        right: left + CELL,
        follows_space: false,
    })
}
