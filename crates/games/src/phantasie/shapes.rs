//! Drawing from the shape table `SHAPES`: tiles, figures, and the monsters of I and II.

use winesap_research::map::{Grid, Square};
use winesap_research::picture::{Bitmap, Dot, Mode, shape, shape_table};
use winesap_research::source::Data;

use super::cell::Cell;
use super::edition::Edition;

pub(super) const TERRAINS: u8 = 12;
const FIRST_TERRAIN: u8 = 37;
const WALL: u8 = 31;
const WHITE: u8 = 3;
const TILE: (usize, usize) = (7, 6);
const SCREEN: (usize, usize) = (280, 192);

/// From the point at which a shape is drawn.
type Dots = Vec<(i32, i32)>;

pub(super) struct Shapes {
    edition: Edition,
    pub(super) file: Data,
    /// Each one's offset, and its picture in white.
    pub(super) table: Vec<(usize, Bitmap)>,
}

impl Shapes {
    /// There are none unless the tiles are there, and no larger than they should be.
    pub(super) fn of(edition: Edition, file: Data) -> Option<Self> {
        let table = shape_table(&file.bytes)?;
        let tiles = table.get(usize::from(FIRST_TERRAIN - 1)..)?.get(..TERRAINS.into())?;
        let fits = tiles.iter().all(|(_, it)| it.width() <= TILE.0 && it.height() <= TILE.1);
        fits.then_some(Self { edition, file, table })
    }

    pub(super) fn offset(&self, shape: u8) -> Option<usize> {
        Some(self.table.get(usize::from(shape).checked_sub(1)?)?.0)
    }

    fn dots(&self, number: u8, scale: u8) -> Option<Dots> {
        let (bitmap, (left, top)) = shape(self.file.bytes.get(self.offset(number)?..)?, scale)?;
        let all = (0..bitmap.height()).flat_map(|y| (0..bitmap.width()).map(move |x| (x, y)));
        let lit = all.filter(|&(x, y)| bitmap.dot(x, y).is_lit);
        Some(lit.map(|(x, y)| (left + x as i32, top + y as i32)).collect())
    }

    /// Each pose is one or more shapes, drawn at the screen's dot `x`. All get the same size.
    pub(super) fn poses(
        &self,
        poses: &[&[u8]],
        scale: u8,
        colour: u8,
        x: i32,
    ) -> Option<Vec<Bitmap>> {
        let dots = |shapes: &&[u8]| -> Option<Dots> {
            Some(
                shapes.iter().map(|&it| self.dots(it, scale)).collect::<Option<Vec<_>>>()?.concat(),
            )
        };
        let poses: Vec<Dots> = poses.iter().map(dots).collect::<Option<_>>()?;
        let (xs, ys): (Vec<i32>, Vec<i32>) = poses.iter().flatten().copied().unzip();
        let corner = (*xs.iter().min()?, *ys.iter().min()?);
        let size = (
            (xs.iter().max()? - corner.0) as usize + 1,
            (ys.iter().max()? - corner.1) as usize + 1,
        );
        let paint = |dots: &Dots| painted(dots, corner, size, colour, x);
        (size.0 <= SCREEN.0 && size.1 <= SCREEN.1).then(|| poses.iter().map(paint).collect())
    }

    /// A region's tile in this column of the map (line 5040). Unknown terrains are not drawn.
    pub(super) fn terrain(&self, terrain: u8, column: usize) -> Bitmap {
        let left = if self.edition == Edition::Three { 7 } else { 140 };
        let dots = (terrain < TERRAINS).then(|| self.dots(FIRST_TERRAIN + terrain, 1)).flatten();
        let x = (left + TILE.0 * column) as i32;
        painted(&dots.unwrap_or_default(), (0, 0), TILE, 1 + terrain / 2, x)
    }

    pub(super) fn draw_region(&self, grid: Grid) -> Grid {
        let tiles = |column| (0..=TERRAINS).map(|it| self.terrain(it, column)).collect();
        let tiles: [Vec<Bitmap>; 2] = [0, 1].map(tiles);
        let art = |tile: u8, x: usize| &tiles[x % 2][usize::from(TERRAINS.min(tile / 10))];
        let mut whole = art(0, 0).blank(grid.width * TILE.0, grid.height * TILE.1);
        for Square { x, y } in grid.squares() {
            whole.paste((x * TILE.0, y * TILE.1), art(grid.tiles[y][x], x));
        }
        Grid { whole_art: Some(whole), ..grid.with_art(|tile| Some(art(tile, 0).clone())) }
    }

    /// What a dungeon's square looks like once the party has been beside it (lines 5035 to 5062).
    /// An exit is drawn in black.
    pub(super) fn mark(&self, code: u8) -> Bitmap {
        let shape = match Cell::of(code) {
            Cell::Wall | Cell::SecretPassage => Some(WALL),
            Cell::Door(_) => Some(WALL + 1 + u8::from(code >= 200)),
            Cell::Stairs(_) => Some(WALL + 4),
            Cell::Event(_) => Some(WALL + 5),
            _ => None,
        };
        let dots = shape.and_then(|it| self.dots(it, 1)).unwrap_or_default();
        let side = if self.edition == Edition::Three { 3 } else { 4 };
        painted(&dots, (0, 0), (side, side), WHITE, 0).in_mode(Mode::Mono)
    }
}

/// The part that starts at `corner` of what is drawn at the screen's dot `x`. A colour other than
/// white lights only the even or the odd dots.
fn painted(dots: &Dots, corner: (i32, i32), size: (usize, usize), colour: u8, x: i32) -> Bitmap {
    let mut is_lit = vec![false; size.0 * size.1];
    for &(across, down) in dots {
        let (column, line) = ((across - corner.0) as usize, (down - corner.1) as usize);
        if column < size.0 && line < size.1 {
            is_lit[line * size.0 + column] = colour & (2 >> ((x + across) & 1)) != 0;
        }
    }
    let dot = |x: usize, y: usize| Dot { is_lit: is_lit[y * size.0 + x], is_late: colour >= 4 };
    Bitmap::from_fn(size.0, size.1, dot).drawn_at(((x + corner.0) & 1) as usize)
}
