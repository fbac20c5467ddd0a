//! A maze level: as it is drawn, and as it lies on the disk.

mod drawing;
pub(super) mod record;

pub(crate) use drawing::{Drawing, Square, drawn_lines};

/// Every level has this many squares each way.
pub(crate) const SIDE: usize = 22;

/// In the order in which the party turns right.
pub(crate) const DIRECTIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wall {
    Open,
    Solid,
    Door,
    Secret,
}

/// The signs that need no entry in the maze's table.
pub(crate) mod sign {
    pub(crate) const STAIRS_UP: char = '<';
    pub(crate) const STAIRS_DOWN: char = '>';
    pub(crate) const PORTAL_UP: char = '(';
    pub(crate) const PORTAL_DOWN: char = ')';
    pub(crate) const DARK: char = '.';
    pub(crate) const TRAP: char = '^';
    pub(crate) const AMBUSH: char = '?';
    pub(crate) const ANTI_MAGIC: char = '!';
    pub(crate) const SMOKE: char = '%';
    pub(crate) const DRAIN: char = '~';
    pub(crate) const REGENERATION: char = '*';
    pub(crate) const STASIS: char = '=';
    pub(crate) const SPINNER: char = '@';

    /// Each with the key that names where it leads, and the sign that leads back.
    pub(crate) const EXITS: [(char, &str, char); 4] = [
        (STAIRS_UP, "up", STAIRS_DOWN),
        (STAIRS_DOWN, "down", STAIRS_UP),
        (PORTAL_UP, "up", PORTAL_DOWN),
        (PORTAL_DOWN, "down", PORTAL_UP),
    ];

    pub(crate) const ALL: &str = "<>().^?!%~*=@";
}
