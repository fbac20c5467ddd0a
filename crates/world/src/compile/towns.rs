//! The record of a town.

use anyhow::Result;
use winesap_bundled::records::{self, Details};
use winesap_bundled::state::STOCK_SIZE;
use winesap_town::PriceIndex;
use winesap_world_disk::PlaceState;

use super::linker::Linker;
use super::names::shown_name;
use super::place_record::{LONGEST_NAME, PlaceRecord};
use crate::position::Position;
use crate::script::Kind;
use crate::source::{Defined, Town};

const MOST_STOCK: u8 = 99;

pub(super) fn compile(
    linker: &mut Linker<'_>,
    key: &str,
    town: &Defined<Town>,
) -> Result<PlaceRecord> {
    let Defined { at, it: town, .. } = town;
    let first = linker.output.resources.mark();
    let [script, inn_script, leave_script] =
        [town.arrive.as_ref(), town.inn.as_ref(), Some(&town.leave)]
            .map(|it| linker.add_script(at, it));
    let art = match &town.picture {
        Some(name) => linker.resolve_value(at, Kind::Picture, name)?,
        None => at.locate(linker.number_of(Kind::Picture, key))?,
    };
    let index = *town.price_index.get_ref();
    if index < PriceIndex::PAR.get() {
        let said = format!("a price index is 100 to 255, not {index}");
        return Err(at.of(&town.price_index).error(said));
    }
    Ok(PlaceRecord {
        art,
        script,
        first_state: stock(linker, at, town)?,
        own: linker.output.end_place(first),
        details: Details::Town(records::Town { index, inn_script, leave_script }),
        name: shown_name(at, town.name.as_ref(), key, LONGEST_NAME)?,
        state: PlaceState { name: key.to_owned(), walls: None, field: None },
    })
}

fn stock(linker: &mut Linker<'_>, at: &Position, town: &Town) -> Result<Vec<u8>> {
    let mut stock = vec![0; STOCK_SIZE];
    for (item, count) in &town.stock {
        if *count.get_ref() > MOST_STOCK {
            return Err(at.of(count).error(format!("a town stocks up to {MOST_STOCK} of a thing")));
        }
        let number = linker.resolve_value(at, Kind::Item, item)?;
        let fault = || {
            at.of(item).error(
                "a town's armory can only sell [item]s. A merchant on a map can sell other things",
            )
        };
        *stock.get_mut(usize::from(number)).ok_or_else(fault)? = *count.get_ref();
    }
    Ok(stock)
}
