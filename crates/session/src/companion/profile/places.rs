//! Where a game keeps its party's place.

use anyhow::Result;
use serde::Deserialize;
use toml::Spanned;
use winesap_research::map::{Grid, Map, Party, Square};

use super::formula::{Formula, Formulas};
use super::value::{Look, Value};

const MOST_SIGHT: i64 = 32;

/// One kind of place, such as a game's towns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place<V = Value> {
    when: Option<V>,
    map: Option<String>,
    number: Option<V>,
    #[serde(default)]
    maps: Vec<String>,
    fact: Option<String>,
    floor: Option<V>,
    x: Option<V>,
    y: Option<V>,
    room: Option<V>,
    facing: Option<V>,
    sight: Option<V>,
    sees: Option<V>,
}

/// What memory says, before it is looked up among the maps.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(super) place: usize,
    /// The map's id, or the number that one of its facts has.
    name: Option<String>,
    room: Option<i64>,
    pub(crate) party: Party,
}

impl Place {
    pub(super) fn read(written: &Spanned<Place<Formula>>, formulas: &Formulas<'_>) -> Result<Self> {
        let place = written.get_ref();
        let check = |holds, fault: &str| formulas.check(holds, written, fault);
        check(place.map.is_none() || place.number.is_none(), "give `map` or `number`, not both")?;
        let given = [&place.x, &place.y, &place.room].map(Option::is_some);
        check(
            matches!(given, [true, true, false] | [false, false, true]),
            "give `x` and `y`, or `room`",
        )?;
        let needs_number = !place.maps.is_empty() || place.fact.is_some();
        check(place.number.is_some() || !needs_number, "`maps` and `fact` need a `number`")?;
        let sight = place.sight.as_ref().and_then(|it| it.get_ref().as_integer());
        check(
            sight.is_none_or(|it| (0..=MOST_SIGHT).contains(&it)),
            &format!("`sight` goes up to {MOST_SIGHT}"),
        )?;
        Ok(Self {
            when: formulas.optional(&place.when)?,
            number: formulas.optional(&place.number)?,
            floor: formulas.optional(&place.floor)?,
            x: formulas.optional(&place.x)?,
            y: formulas.optional(&place.y)?,
            room: formulas.optional(&place.room)?,
            facing: formulas.optional(&place.facing)?,
            map: place.map.clone(),
            maps: place.maps.clone(),
            fact: place.fact.clone(),
            sight: formulas.optional(&place.sight)?,
            sees: formulas.optional(&place.sees)?,
        })
    }

    pub(super) fn named_maps(&self) -> impl Iterator<Item = &str> {
        self.map.iter().chain(&self.maps).map(String::as_str)
    }

    /// From the first place whose condition holds.
    pub(super) fn reading(places: &[Self], look: &Look<'_>) -> Option<Reading> {
        let index = places.iter().position(|place| look.allows(&place.when))?;
        let place = &places[index];
        let whole = |value| usize::try_from(look.number(value)?).ok();
        let along = |value: &Option<Value>| {
            value.as_ref().map_or(Some(0), |it| usize::try_from(look.number(it)?).ok())
        };
        let square = Square { x: along(&place.x)?, y: along(&place.y)? };
        let room = match &place.room {
            Some(room) => Some(look.number(room)?),
            None => None,
        };
        let facing = place.facing.as_ref().and_then(|it| look.number(it));
        let mut name = match &place.number {
            Some(number) if place.maps.is_empty() => Some(look.phrase(number)?),
            Some(number) => Some(place.maps.get(whole(number)?)?.clone()),
            None => place.map.clone(),
        };
        if let Some((name, floor)) = name.as_mut().zip(place.floor.as_ref())
            && place.fact.is_none()
        {
            *name += &format!("-{}", look.phrase(floor)?);
        }
        let party = Party { square, facing: facing.map(|turns| turns.rem_euclid(12) as usize) };
        Some(Reading { place: index, name, room, party })
    }

    /// The squares that the party sees from one.
    pub(super) fn in_sight(&self, grid: &Grid, from: Square, look: &Look<'_>) -> Vec<Square> {
        let sight =
            self.sight.as_ref().and_then(|it| look.number(it)).unwrap_or(0).clamp(0, MOST_SIGHT);
        let along = |centre: usize, step: i64, size: usize| {
            let at = centre as i64 + step;
            usize::try_from(if grid.wraps { at.checked_rem_euclid(size as i64)? } else { at }).ok()
        };
        let steps = (-sight..=sight).flat_map(|y| (-sight..=sight).map(move |x| (x, y)));
        let seen = |(slot, (x, y))| {
            let square =
                Square { x: along(from.x, x, grid.width)?, y: along(from.y, y, grid.height)? };
            look.turn_to_square(slot, square);
            (grid.contains(square) && look.allows(&self.sees)).then_some(square)
        };
        steps.enumerate().filter_map(seen).collect()
    }

    /// The map's place in `maps`. Several with the same fact lie one below another, and the
    /// reading's row becomes that map's own.
    pub(super) fn find_map(&self, reading: &mut Reading, maps: &[Map]) -> Option<usize> {
        let index = match (&self.fact, &reading.name) {
            (Some(fact), name) => {
                let number = name.as_ref()?.parse().ok()?;
                let y = &mut reading.party.square.y;
                maps.iter().position(|map| {
                    let is_meant = map.facts.get(fact).and_then(|it| it.as_i64()) == Some(number);
                    let height = map.grid().map_or(0, |grid| grid.height);
                    let below = y.checked_sub(height).filter(|_| is_meant);
                    *y = below.unwrap_or(*y);
                    is_meant && below.is_none()
                })
            }
            (None, Some(name)) => (maps.iter().position(|map| map.id.eq_ignore_ascii_case(name)))
                .or_else(|| maps.iter().position(|map| map.answers_to(name))),
            (None, None) => maps.first().map(|_| 0),
        }?;
        if let Some(room) = reading.room {
            reading.party.square = maps[index].grid()?.square_of_room(room)?;
        }
        Some(index)
    }
}

impl Reading {
    pub(super) fn name(&self) -> String {
        self.name.clone().unwrap_or_default()
    }
}
