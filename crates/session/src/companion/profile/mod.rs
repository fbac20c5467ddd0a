//! What the companion knows of a game. `docs/research/profiles.md` gives the format.

mod formula;
mod party;
mod places;
mod prompts;
mod speech;
mod value;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use formula::{Formula, Formulas};
use party::PartyValues;
use places::Place;
pub(super) use places::Reading;
use prompts::WrittenPrompt;
pub(super) use prompts::{Prompt, Wanted};
use serde::Deserialize;
use speech::{NamedFont, Speech, WrittenSpeech};
use toml::Spanned;
use value::Value;
pub(super) use value::{Look, plainly};
use winesap_machine::{Machine, Model};
use winesap_ocr::Font;
use winesap_plaintext::{Choice, Named, TypedFile, Version};
use winesap_research::Layout;
use winesap_research::map::{Atlas, Grid, Map, Square};
use winesap_research::source::Contents;

use super::pattern::gist;
use super::{CardSection, PartyStatus};
use crate::{ReadFile, no_files};

const LONGEST_FILE: usize = 1 << 16;

/// A game that a profile's `game` may name. It does what a profile cannot describe.
pub trait Decoder: Send + Sync + 'static {
    /// One for each edition or scenario of the game that is among the contents.
    fn atlases(&self, contents: &Contents) -> Vec<Atlas>;

    /// The names of the game's sides that one disk holds.
    fn sides(&self, disk: &Contents) -> Vec<String>;

    /// Adds to the party that the profile has read.
    fn complete_party(&self, machine: &Machine, atlas: &Atlas, party: &mut PartyStatus);
}

pub struct Profile {
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) models: Vec<Model>,
    pub(super) floppy_models: Vec<Model>,
    pub(super) clears_memory: bool,
    pub(super) speech: Speech,
    pub(super) prompts: Vec<Prompt>,
    pub(super) card: Vec<CardSection>,
    names: Vec<Value>,
    edition: Option<Value>,
    running: Option<Value>,
    when: Option<Value>,
    places: Vec<Place>,
    party: Option<PartyValues>,
    fonts: Vec<NamedFont>,
}

/// Where the maps, tables and pictures come from.
pub(super) enum Origin {
    /// With the game's name.
    Decoded(&'static str, Box<dyn Decoder>),
    OnDisks(Layout),
    InMemory(Layout),
    Nowhere,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", bound = "G: Choice")]
struct Written<G> {
    #[serde(default, rename = "version")]
    _version: Option<Version<2>>,
    name: Option<String>,
    game: Option<Named<G>>,
    edition: Option<Formula>,
    layout: Option<String>,
    #[serde(default)]
    in_memory: bool,
    #[serde(default)]
    models: Vec<Named<Model>>,
    #[serde(default)]
    floppy_models: Vec<Named<Model>>,
    #[serde(default)]
    clear_memory: bool,
    #[serde(default)]
    names: BTreeMap<String, Formula>,
    running: Option<Formula>,
    when: Option<Formula>,
    #[serde(default)]
    place: Vec<Spanned<Place<Formula>>>,
    party: Option<PartyValues<Formula>>,
    #[serde(default)]
    journal: WrittenSpeech,
    #[serde(default)]
    font: Vec<NamedFont>,
    #[serde(default)]
    disk: Vec<Spanned<WrittenPrompt>>,
    #[serde(default)]
    card: Vec<CardSection>,
}

impl Profile {
    /// One that names no other file.
    pub fn built_in<G: Decoder + Choice>(name: &str, text: &str) -> Result<Self> {
        Self::parse::<G>(&TypedFile::new(name, text.as_bytes()), Path::new(name), &no_files)
    }

    pub fn read<G: Decoder + Choice>(path: &Path, read: ReadFile<'_>) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read(path).with_context(|| name.clone())?;
        ensure!(bytes.len() <= LONGEST_FILE, "{name}: a profile may have up to 64 KiB");
        Self::parse::<G>(&TypedFile::new(&name, &bytes), path, read)
    }

    fn parse<G: Decoder + Choice>(
        file: &TypedFile,
        path: &Path,
        read: ReadFile<'_>,
    ) -> Result<Self> {
        let written: Written<G> = file.toml()?;
        let layout = |name: &str| {
            let path = path.parent().unwrap_or(Path::new("")).join(name);
            let name = path.display().to_string();
            let bytes = read(&path).with_context(|| format!("{}: its layout {name}", file.name))?;
            Layout::parse(&name, &bytes)
        };
        let (formulas, names) = Formulas::new(file, written.names)?;
        let places = written.place.iter().map(|it| Place::read(it, &formulas));
        let places: Vec<_> = places.collect::<Result<_>>()?;
        let prompts = written.disk.iter().map(|it| Prompt::read(it, &formulas));
        let (prompts, speech): (Vec<_>, _) =
            (prompts.collect::<Result<_>>()?, Speech::read(&written.journal, &formulas)?);
        let party = written.party.map(|it| PartyValues::read(&it, &formulas)).transpose()?;
        let says_something = !(places.is_empty() && prompts.is_empty() && written.card.is_empty())
            || party.is_some()
            || !(speech.windows.is_empty()
                && speech.combat.is_none()
                && speech.chatter.is_empty()
                && written.font.is_empty());
        ensure!(says_something, "{}: it has no [[place]], [party] or other part", file.name);
        Ok(Self {
            running: formulas.optional(&written.running)?,
            when: formulas.optional(&written.when)?,
            origin: match (written.game, written.layout, written.in_memory) {
                (Some(Named(game)), None, false) => Origin::Decoded(game.name(), Box::new(game)),
                (None, Some(name), false) => Origin::OnDisks(layout(&name)?),
                (None, Some(name), true) => Origin::InMemory(layout(&name)?),
                (None, None, false) if places.is_empty() => Origin::Nowhere,
                _ => {
                    bail!("{}: give either `game`, or `layout` and perhaps `in-memory`", file.name)
                }
            },
            name: written.name.unwrap_or_else(|| file.name.clone()),
            edition: written.edition.map(|it| formulas.words(&it)).transpose()?,
            floppy_models: written.floppy_models.into_iter().map(|it| it.0).collect(),
            clears_memory: written.clear_memory,
            models: written.models.into_iter().map(|it| it.0).collect(),
            card: written.card,
            fonts: written.font,
            speech,
            prompts,
            names,
            places,
            party,
        })
    }

    pub(super) fn look<'a>(&'a self, machine: &'a Machine, atlas: &'a Atlas) -> Look<'a> {
        Look::new(machine, atlas, &self.names)
    }

    pub(super) fn is_running(&self, look: &Look<'_>) -> bool {
        let is_meant = |title: String| gist(&title) == gist(&look.atlas.title);
        look.allows(&self.running)
            && self.edition.as_ref().is_none_or(|it| look.phrase(it).is_some_and(is_meant))
    }

    /// As far as can be told without the machine.
    pub(super) fn may_fit(&self, atlas: &Atlas) -> bool {
        !matches!(&self.edition, Some(Value::Literal(title)) if gist(title) != gist(&atlas.title))
    }

    /// Whether only the running game tells which atlas is its own.
    pub(super) fn has_scenarios(&self) -> bool {
        !matches!(self.edition, None | Some(Value::Literal(_)))
    }

    pub(super) fn in_sight(
        &self,
        reading: &Reading,
        grid: &Grid,
        from: Square,
        look: &Look<'_>,
    ) -> Vec<Square> {
        self.places.get(reading.place).map_or(Vec::new(), |it| it.in_sight(grid, from, look))
    }

    pub(super) fn has_places(&self) -> bool {
        !self.places.is_empty()
    }

    /// The first map that it names and the game lacks.
    pub(super) fn unknown_map(&self, maps: &[Map]) -> Option<&str> {
        let mut named = self.places.iter().flat_map(Place::named_maps);
        named.find(|name| !maps.is_empty() && !maps.iter().any(|map| map.answers_to(name)))
    }

    pub(super) fn reading(&self, look: &Look<'_>) -> Option<Reading> {
        self.may_be_on_map(look).then(|| Place::reading(&self.places, look))?
    }

    pub(super) fn may_be_on_map(&self, look: &Look<'_>) -> bool {
        look.allows(&self.when)
    }

    /// The id under which the squares that were visited are kept, and the map's place in `maps`.
    pub(super) fn find_map(&self, reading: &mut Reading, maps: &[Map]) -> Option<(String, usize)> {
        // Memory holds one level at a time.
        if matches!(self.origin, Origin::InMemory(_)) && maps.len() == 1 {
            return Some((reading.name(), 0));
        }
        let index = self.places.get(reading.place)?.find_map(reading, maps)?;
        Some((maps[index].id.clone(), index))
    }

    pub(super) fn party(&self, look: &Look<'_>) -> Option<PartyStatus> {
        let mut party = self.party.as_ref()?.status(look)?;
        if let Origin::Decoded(_, game) = &self.origin {
            game.complete_party(look.machine, look.atlas, &mut party);
        }
        Some(party)
    }

    pub(super) fn fonts(&self, atlas: &Atlas) -> Vec<Font> {
        self.fonts.iter().filter_map(|it| it.in_atlas(atlas)).collect()
    }
}
