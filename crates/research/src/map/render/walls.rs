//! The pictures of thin walls, doors and one-way passages.

use super::svg::Drawing;
use crate::map::square::{Side, Wall};

const OUTWARDS: [(f32, f32); 4] = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];

/// The outlines of walls, by their style, in the order in which they are drawn.
#[derive(Default)]
pub(super) struct Walls([String; 8]);

impl Walls {
    const STYLES: [&str; 8] =
        ["wall", "secret", "door", "wall uneven", "secret uneven", "door uneven", "arrow", "bar"];

    /// The wall on one side of the square at `centre`. Where its faces differ, each is drawn on its
    /// own side, with an arrow if it is passed one way only.
    pub(super) fn add(
        &mut self,
        centre: (f32, f32),
        cell: f32,
        side: Side,
        (here, beyond): (Wall, Wall),
    ) {
        let (out_x, out_y) = OUTWARDS[side as usize];
        let point = |out: f32, along: f32| {
            let out = cell / 2.0 + out;
            format!(
                "{} {}",
                centre.0 + out_x * out + out_y * along,
                centre.1 + out_y * out + out_x * along
            )
        };
        let faces = if here == beyond {
            vec![(here, 0.0, 0)]
        } else {
            vec![(here, -2.0, 3), (beyond, 2.0, 3)]
        };
        for (wall, out, styles) in faces {
            let (half, door, thick) =
                (cell / 2.0 - f32::abs(out), (cell * 0.22).round(), 3.5 - f32::abs(out) / 2.0);
            let line = format!("M{}L{}", point(out, -half), point(out, half));
            match wall {
                Wall::Open => {}
                Wall::Solid | Wall::Door => self.0[styles] += &line,
                Wall::Secret => self.0[styles + 1] += &line,
            }
            if wall == Wall::Door {
                let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
                let corners =
                    corners.map(|(across, along)| point(out + across * thick, along * door));
                self.0[styles + 2] += &format!("M{}z", corners.join("L"));
            }
        }
        if (here == Wall::Solid) != (beyond == Wall::Solid) {
            let way = if here == Wall::Solid { -1.0 } else { 1.0 };
            self.0[6] += &format!(
                "M{}L{}L{}z",
                point(3.0 * way, -5.0),
                point(3.0 * way, 5.0),
                point(10.0 * way, 0.0)
            );
        }
    }

    /// Just inside the side, since it may stop the party from this square only.
    pub(super) fn bar(&mut self, (x, y): (f32, f32), cell: f32, side: Side) {
        let ((out_x, out_y), out, half) = (OUTWARDS[side as usize], cell / 2.0 - 5.5, cell * 0.3);
        let end = |along: f32| {
            format!("{} {}", x + out_x * out + out_y * along, y + out_y * out + out_x * along)
        };
        self.0[7] += &format!("M{}L{}", end(-half), end(half));
    }

    pub(super) fn draw(&self, drawing: &mut Drawing) {
        Self::STYLES.iter().zip(&self.0).for_each(|(style, outline)| drawing.path(style, outline));
    }
}
