//! Reading a file within the size limit.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use winesap_disk::media::archive::{SIZE_LIMIT, TOO_BIG};

/// A whole file, if it is within the size limit. It becomes one of the run's inputs.
pub fn read_limited(path: &Path) -> Result<Vec<u8>> {
    let file = crate::open(path)?;
    crate::note_input(path);
    let size = crate::metadata(path)?.size;
    ensure!(size <= SIZE_LIMIT, "the file has {size} bytes, which is {TOO_BIG}");
    // A pipe or a device has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= SIZE_LIMIT, "the file is {TOO_BIG}");
    Ok(bytes)
}
