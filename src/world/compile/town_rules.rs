//! The tables and the formulas that the rules module reads.

use anyhow::{Result, bail, ensure};

use crate::applesoft::{Listing, token};
use crate::town::{FORMULAS, Rules, Tinfo};
use crate::world::engine;
use crate::world::folder::Folder;

/// A world may bring its own tables and formulas.
pub(super) fn town_rules(folder: &Folder) -> Result<(Rules, Vec<u8>)> {
    let own = folder.of_kind("toml").find(|(stem, _)| *stem == "tinfo");
    let tinfo = own.map(|(_, it)| Tinfo::from_file(&it.name, &it.bytes)).transpose()?;
    let formulas = match folder.of_kind("bas").find(|(stem, _)| *stem == "formulas") {
        Some((_, own)) => formulas_program(&own.name, &own.bytes)?,
        None => {
            formulas_program("formulas.bas", include_bytes!("../../../disks/rules/formulas.bas"))?
        }
    };
    Ok((Rules::new(tinfo.unwrap_or_default()), formulas))
}

fn formulas_program(name: &str, listing: &[u8]) -> Result<Vec<u8>> {
    let listing = Listing::read(name, listing)?;
    let lines = listing.program.lines();
    for formula in &FORMULAS {
        let line = 100 * u16::from(formula.number());
        let is_there = lines.iter().any(|(number, _)| *number == line);
        ensure!(is_there, "{name}: line {line} is missing, where {} begins", formula.name);
    }
    for (number, tokens) in lines {
        let mut code = tokens.iter().take_while(|&&byte| byte != token::REM);
        if let Some(&byte) = code.find(|&&byte| !token::only_computes(byte)) {
            let (place, word) = (listing.place(*number), token::name(byte));
            bail!("{place}: {word} would disturb the game. A formula may only compute");
        }
    }
    let (image, room) = (listing.program.image(0x0801), engine::FORMULAS_ROOM);
    let size = image.len();
    ensure!(
        size <= room,
        "{name}: it has {size} bytes when tokenised, and there is room for {room}"
    );
    Ok(image)
}
