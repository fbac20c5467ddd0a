//! Telling the game's disks apart, for the companion.

use super::{PROGRAM, booted_by};
use crate::search::{Search, bare_name};

/// After the serial number in this block, a duplicate has a number of its own. A master's is 0.
const SERIAL_BLOCK: usize = 5;
const DUPLICATE_NUMBER: usize = 10;

pub(super) fn sides(search: &mut Search<'_>) -> Vec<String> {
    let mut sides = Vec::new();
    for file in &search.contents.files {
        if booted_by(file).is_some() {
            sides.push("boot");
        } else if bare_name(file) == "SCENARIODATA" && file.beside(PROGRAM).is_some() {
            let serial = file.entry().and_then(|(disk, _)| disk.sectors.block(SERIAL_BLOCK));
            let is_duplicate = serial.is_some_and(|it| it[DUPLICATE_NUMBER] != 0);
            sides.push(if is_duplicate { "duplicate" } else { "master" });
        }
    }
    sides.into_iter().map(str::to_owned).collect()
}
