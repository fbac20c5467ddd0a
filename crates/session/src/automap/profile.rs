//! Where a game keeps its party's place. `docs/research/maps.md` gives the format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::Spanned;
use winesap_plaintext::{Choice, Named, TypedFile, Version};
use winesap_research::Layout;
use winesap_research::map::{Atlas, Map, Party, Square};
use winesap_research::source::Contents;

use crate::expression::{Expression, Scope};
use crate::{ReadFile, Symbols, no_files};

const LONGEST_FILE: usize = 1 << 16;
const MOST_SIGHT: usize = 32;

/// The games that a profile's `game` may name.
pub trait Decoder: Choice + Send + Sync {
    /// The game's maps, if they are among the contents.
    fn atlas(self, contents: &Contents) -> Option<Atlas>;
}

type Decode = dyn Fn(&Contents) -> Option<Atlas> + Send + Sync;

pub struct Profile {
    pub(super) name: String,
    pub(super) maps: Maps,
    places: Vec<Place<Expression>>,
}

/// Where the maps come from.
pub(super) enum Maps {
    Decoded(Box<Decode>),
    OnDisks(Layout),
    InMemory(Layout),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", bound = "G: Choice")]
struct Written<G> {
    #[serde(default, rename = "version")]
    _version: Option<Version<1>>,
    name: Option<String>,
    game: Option<Named<G>>,
    layout: Option<String>,
    #[serde(default)]
    in_memory: bool,
    when: Option<Formula>,
    place: Vec<Spanned<Place<Formula>>>,
}

type Formula = Spanned<toml::Value>;

/// One kind of place, such as a game's towns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place<E> {
    when: Option<E>,
    map: Option<String>,
    number: Option<E>,
    #[serde(default)]
    maps: Vec<String>,
    fact: Option<String>,
    floor: Option<E>,
    x: E,
    y: E,
    facing: Option<E>,
    #[serde(default)]
    sight: usize,
}

/// What memory says, before it is looked up among the maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reading {
    place: usize,
    number: Option<i64>,
    floor: Option<i64>,
    pub(super) party: Party,
    pub(super) sight: usize,
}

impl Profile {
    /// One that names no other file.
    pub fn built_in<G: Decoder>(name: &str, text: &str) -> Result<Self> {
        Self::parse::<G>(&TypedFile::new(name, text.as_bytes()), Path::new(name), &no_files)
    }

    pub fn read<G: Decoder>(path: &Path, read: ReadFile<'_>) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read(path).with_context(|| name.clone())?;
        ensure!(bytes.len() <= LONGEST_FILE, "{name}: a profile may have up to 64 KiB");
        Self::parse::<G>(&TypedFile::new(&name, &bytes), path, read)
    }

    fn parse<G: Decoder>(file: &TypedFile, path: &Path, read: ReadFile<'_>) -> Result<Self> {
        let written: Written<G> = file.toml()?;
        let expression = |formula: &Formula| {
            let parsed = match formula.get_ref() {
                toml::Value::Integer(number) => Ok(Expression::Number(*number)),
                other => {
                    (other.as_str().context("give an expression in quotes, such as \"[$6822]\""))
                        .and_then(|text| Expression::parse(text, &Symbols::default()))
                }
            };
            parsed.map_err(|error| file.error_at(formula.span().start, error))
        };
        let optional = |formula: &Option<Formula>| formula.as_ref().map(expression).transpose();
        let mut places = Vec::new();
        for place in written.place {
            let (start, place) = (place.span().start, place.into_inner());
            let needs_number = !place.maps.is_empty() || place.fact.is_some();
            let fault = match (&place.map, &place.number) {
                (Some(_), Some(_)) => Some("give `map` or `number`, not both".to_owned()),
                (_, None) if needs_number => Some("`maps` and `fact` need a `number`".to_owned()),
                _ => (place.sight > MOST_SIGHT).then(|| format!("`sight` goes up to {MOST_SIGHT}")),
            };
            if let Some(fault) = fault {
                return Err(file.error_at(start, fault));
            }
            let when = [optional(&written.when)?, optional(&place.when)?];
            places.push(Place {
                when: when.into_iter().flatten().reduce(Expression::and),
                number: optional(&place.number)?,
                floor: optional(&place.floor)?,
                x: expression(&place.x)?,
                y: expression(&place.y)?,
                facing: optional(&place.facing)?,
                map: place.map,
                maps: place.maps,
                fact: place.fact,
                sight: place.sight,
            });
        }
        let layout = |name: &str| {
            let path = path.parent().unwrap_or(Path::new("")).join(name);
            let name = path.display().to_string();
            let bytes = read(&path).with_context(|| format!("{}: its layout {name}", file.name))?;
            Layout::parse(&name, &bytes)
        };
        let maps = match (written.game, written.layout, written.in_memory) {
            (Some(Named(game)), None, false) => Maps::Decoded(Box::new(move |it| game.atlas(it))),
            (None, Some(name), false) => Maps::OnDisks(layout(&name)?),
            (None, Some(name), true) => Maps::InMemory(layout(&name)?),
            _ => anyhow::bail!(
                "{}: give either `game`, or `layout` and perhaps `in-memory`",
                file.name
            ),
        };
        Ok(Self { name: written.name.unwrap_or_else(|| file.name.clone()), maps, places })
    }

    /// The first map that it names and the game lacks.
    pub(super) fn unknown_map(&self, maps: &[Map]) -> Option<&str> {
        let named = self.places.iter().flat_map(|place| place.map.iter().chain(&place.maps));
        named
            .map(String::as_str)
            .find(|name| !maps.is_empty() && !maps.iter().any(|map| map.answers_to(name)))
    }

    /// From the first place whose condition holds.
    pub(super) fn reading(&self, scope: &Scope<'_>) -> Option<Reading> {
        let applies =
            |place: &Place<Expression>| place.when.as_ref().is_none_or(|when| when.holds(scope));
        let index = self.places.iter().position(applies)?;
        let place = &self.places[index];
        let value = |expression: &Option<Expression>| expression.as_ref().map(|it| it.value(scope));
        let square = Square {
            x: place.x.value(scope).try_into().ok()?,
            y: place.y.value(scope).try_into().ok()?,
        };
        let facing = value(&place.facing).map(|number| number.rem_euclid(12) as usize);
        let (number, floor) = (value(&place.number), value(&place.floor));
        Some(Reading {
            place: index,
            number,
            floor,
            party: Party { square, facing },
            sight: place.sight,
        })
    }

    /// The id under which the squares that were visited are kept, and the map's place in `maps`.
    /// Several with the same fact lie one below another, and the reading's row becomes that map's own.
    pub(super) fn find_map(&self, reading: &mut Reading, maps: &[Map]) -> Option<(String, usize)> {
        let place = &self.places[reading.place];
        let name = match reading.number {
            Some(number) if place.maps.is_empty() => Some(number.to_string()),
            Some(number) => Some(place.maps.get(usize::try_from(number).ok()?)?.clone()),
            None => place.map.clone(),
        };
        let name =
            name.map(|name| reading.floor.map_or(name.clone(), |floor| format!("{name}-{floor}")));
        let index = match (&place.fact, &name) {
            // Memory holds one level at a time.
            _ if matches!(self.maps, Maps::InMemory(_)) && maps.len() == 1 => {
                return Some((name.unwrap_or_default(), 0));
            }
            (Some(fact), _) => maps.iter().position(|map| {
                let is_meant = map.facts.get(fact).and_then(|it| it.as_i64()) == reading.number;
                let height = map.grid().map_or(0, |grid| grid.height);
                let below = reading.party.square.y.checked_sub(height).filter(|_| is_meant);
                reading.party.square.y = below.unwrap_or(reading.party.square.y);
                is_meant && below.is_none()
            })?,
            (None, Some(name)) => (maps.iter().position(|map| map.id.eq_ignore_ascii_case(name)))
                .or_else(|| maps.iter().position(|map| map.answers_to(name)))?,
            (None, None) => 0,
        };
        Some((maps.get(index)?.id.clone(), index))
    }
}
