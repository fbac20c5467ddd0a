//! From a world's folder to its disk.

mod disk;
mod gallery;
mod heroes;
mod layout;
mod mazes;
mod names;
mod things;
mod town_rules;
mod towns;

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Error, Result, anyhow};

use super::folder::Folder;
use super::place::Place;
use super::resources::{self, Id, Part, Record, Resources};
use super::saved_game::{Description, PlaceState};
use super::source::{Defined, Named, Source, Text};
use super::{art, engine, script, state, text, tune};
pub(crate) use disk::Built;
use gallery::Gallery;
use names::Variables;
use town_rules::town_rules;

const MOST_FAULTS: usize = 20;
/// Of the 47K that the engine's cache holds, this much is read ahead for all places, and for one.
const MOST_WARMED: [usize; 2] = [18_000, 10_000];
const HOUSES: [&str; 5] = ["armory", "guild", "mystic", "inn", "bank"];

/// All that is wrong with a world. There is at least one.
#[derive(Debug)]
pub(crate) struct Faults(pub(crate) Vec<Error>);

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|fault| writeln!(f, "{fault:#}"))
    }
}

impl From<Error> for Faults {
    fn from(fault: Error) -> Self {
        Self(vec![fault])
    }
}

struct Compiler<'a> {
    source: &'a Source,
    folder: &'a Folder,
    resources: Resources,
    gallery: Gallery<'a>,
    variables: Variables,
    /// The towns, and then the mazes.
    places: Vec<&'a str>,
    drawings: BTreeMap<&'a str, mazes::Drawn>,
    scripts: BTreeMap<&'a str, Id>,
    tunes: BTreeMap<&'a str, Id>,
    faults: Vec<Error>,
}

/// A place's record, but for where its state lies, which is known only when all scripts are.
struct PlaceRecord {
    art: Id,
    script: Id,
    warmed: [u16; 2],
    rest: Record,
    name: Vec<u8>,
    state: PlaceState,
    first_state: Vec<u8>,
}

pub(crate) fn compile(folder: &Folder) -> Result<Built, Faults> {
    let (library, mut faults) = (Folder::library(), Vec::new());
    let source = Source::read(folder, &library, &mut faults);
    let (Some(world), []) = (&source.world, &faults[..]) else {
        faults.extend(faults.is_empty().then(|| anyhow!("the world has no world.toml")));
        return Err(Faults(faults));
    };
    let (rules, formulas) = town_rules(folder)?;
    let mut compiler = Compiler::new(&source, [folder, &library])?;
    let common_size = compiler.compile_common();
    let places = compiler.compile_places();
    compiler.gallery.define_all(&mut compiler.resources, &mut compiler.faults);
    compiler.faults.extend(compiler.variables.never_set());
    let description = Description {
        version: state::VERSION,
        variables: compiler.variables.names(),
        places: Vec::new(),
    };
    let ended = compiler.lay_out(world, places, description, common_size, &rules);
    let description = compiler.note(ended);
    let (Some(description), []) = (description, &compiler.faults[..]) else {
        compiler.faults.dedup_by_key(|fault| fault.to_string());
        compiler.faults.truncate(MOST_FAULTS);
        return Err(Faults(compiler.faults));
    };
    Ok(compiler.into_built(world, &description, rules.tinfo(), &formulas)?)
}

fn at_most<T>(limit: usize, what: &str, named: &Named<T>) -> Result<()> {
    let surplus = named.values().nth(limit);
    surplus.map_or(Ok(()), |it| Err(it.at.error(format!("a world may have up to {limit} {what}"))))
}

impl<'a> Compiler<'a> {
    fn new(source: &'a Source, folders: [&'a Folder; 2]) -> Result<Self> {
        at_most(255, "monsters", &source.monsters)?;
        at_most(64, "towns", &source.towns)?;
        at_most(64, "mazes", &source.mazes)?;
        let places = mazes::order_places(source)?;
        let mut resources =
            Resources::new(resources::MONSTERS + (source.monsters.len() + places.len()) as Id);
        let mut number = |name: &'a String, fixed: &[&str], first: Id| {
            let id = fixed.iter().position(|it| it == name).map(|at| first + at as Id);
            (name.as_str(), id.unwrap_or_else(|| resources.reserve()))
        };
        let scripts = source
            .scripts
            .keys()
            .map(|it| number(it, &resources::HOOKS, resources::FIRST_HOOK))
            .collect();
        let tunes = source
            .tunes
            .keys()
            .map(|it| number(it, &resources::EFFECTS, resources::FIRST_EFFECT))
            .collect();
        let mut compiler = Self {
            source,
            folder: folders[0],
            resources,
            gallery: Gallery::of(folders)?,
            variables: Variables::default(),
            places,
            drawings: BTreeMap::new(),
            scripts,
            tunes,
            faults: Vec::new(),
        };
        compiler.read_drawings();
        Ok(compiler)
    }

    /// Keeps a fault, so that the others are found too.
    fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn code(&mut self, at: &Place, script: &Text) -> Vec<u8> {
        let code = script::compile(script.get_ref(), &at.of(script).inside_string(), self);
        self.variables.may_be_incomplete |= code.is_err();
        self.note(code).unwrap_or_default()
    }

    fn add_script(&mut self, at: &Place, script: Option<&Text>) -> Id {
        let code = script.map(|script| self.code(at, script));
        code.map_or(0, |code| self.resources.add(Part::Scripts, &code))
    }

    /// A name, or else one made from the key.
    fn name(at: &Place, name: Option<&Text>, key: &str, longest: usize) -> Result<Vec<u8>> {
        match name {
            Some(name) => at.of(name).locate(text::up_to(longest, name.get_ref())),
            None => {
                at.locate(text::up_to(longest, &text::name_for(key)).context("give it a `name`"))
            }
        }
    }

    /// What is needed everywhere lies together, from the first hook on. Returns its size.
    fn compile_common(&mut self) -> usize {
        for (id, overlay) in (resources::FIRST_OVERLAY..).zip(engine::OVERLAYS) {
            let record = Record::default().words([overlay.len() as u16]).bytes(overlay);
            self.resources.define(id, Part::Engine, &record.0);
        }
        self.resources.define(resources::RAYS, Part::Engine, &art::walls::compile_rays());

        let mut scripts: Vec<_> = self.scripts.clone().into_iter().collect();
        scripts.sort_by_key(|&(_, id)| id);
        for (name, id) in scripts {
            let Defined { at, it, .. } = &self.source.scripts[name];
            let code = self.code(at, it);
            self.resources.define(id, Part::Scripts, &code);
        }
        for (name, id) in self.tunes.clone() {
            let Defined { at, it, .. } = &self.source.tunes[name];
            let notes = self.note(at.locate(tune::compile(it.get_ref())));
            self.resources.define(id, Part::Tunes, &notes.unwrap_or_default());
        }
        self.compile_things();
        for house in HOUSES {
            self.gallery.want(house, &mut self.resources);
        }
        self.gallery.define_wanted(&mut self.resources, &mut self.faults);
        self.resources.size_from(resources::FIRST_HOOK).min(MOST_WARMED[0])
    }

    fn compile_places(&mut self) -> Vec<PlaceRecord> {
        let mut records = Vec::new();
        for name in self.places.clone() {
            let record = match self.source.towns.get(name) {
                Some(town) => self.compile_town(name, town),
                None => self.compile_maze(name),
            };
            records.extend(self.note(record).flatten());
        }
        records
    }

    /// Marks where a place's own resources begin.
    fn begin_place(&mut self) -> Id {
        self.resources.add(Part::Records, &[])
    }

    fn end_place(&mut self, first: Id) -> [u16; 2] {
        self.gallery.define_wanted(&mut self.resources, &mut self.faults);
        [first, self.resources.size_from(first).min(MOST_WARMED[1]) as u16]
    }

    fn first_place(&self) -> Id {
        resources::MONSTERS + self.source.monsters.len() as Id
    }
}
