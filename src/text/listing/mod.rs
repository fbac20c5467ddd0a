//! Listing the BASIC programs that are found on disks.

mod commodore;
mod integer;

use anyhow::{Context, Result};

use crate::applesoft::Program;
use crate::fs::Holds;

/// A file of no known type is tried as each kind of program.
pub(crate) fn list(holds: Holds, bytes: &[u8]) -> Result<String> {
    let applesoft = || Program::from_file(bytes).map(|program| program.list());
    match holds {
        Holds::Applesoft => Some(Program::salvage(bytes).list()),
        Holds::IntegerBasic => integer::list(bytes),
        Holds::CommodoreProgram => commodore::list(bytes),
        _ => applesoft().or_else(|| integer::list(bytes)),
    }
    .context("this is no BASIC program")
}
