//! From a world's folder to its disk.

mod gallery;
mod heroes;
mod mazes;
mod names;
mod things;
mod towns;

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::engine::{self, FORMULAS, SAVED_GAME, TINFO, WORLD};
use super::folder::Folder;
use super::image::{self, File};
use super::place::Place;
use super::resources::{self, Id, Part, Record, Resources};
use super::saved_game::{Description, PlaceState};
use super::source::{Defined, Source, Text, World};
use super::{art, script, state, text, tune};
use crate::applesoft::{Listing, token};
use crate::fs::{self, FileType};
use crate::media::SectorDisk;
use crate::town::{FORMULAS as TOWN_FORMULAS, Rules, Tinfo};
use gallery::Gallery;
use names::Variables;

const MOST_FAULTS: usize = 20;
/// Of the 47K that the engine's cache holds, this much is read ahead for all places, and for one.
const MOST_WARMED: [usize; 2] = [18_000, 10_000];
const HOUSES: [&str; 5] = ["armory", "guild", "mystic", "inn", "bank"];

pub(crate) struct Built {
    pub(crate) title: String,
    pub(crate) disk: SectorDisk,
    pub(crate) sizes: BTreeMap<Part, usize>,
    pub(crate) free_blocks: usize,
    /// Bytes of the game in progress, which holds the variables, the stocks and the squares seen.
    pub(crate) free_state: usize,
    pub(crate) counts: [(&'static str, usize); 6],
}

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
    folders: [&'a Folder; 2],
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
    kind: u8,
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
    let ended = compiler.end(world, places, description, common_size, &rules);
    let description = compiler.note(ended);
    let (Some(description), []) = (description, &compiler.faults[..]) else {
        compiler.faults.dedup_by_key(|fault| fault.to_string());
        compiler.faults.truncate(MOST_FAULTS);
        return Err(Faults(compiler.faults));
    };
    Ok(compiler.into_built(world, &description, rules.tinfo(), &formulas)?)
}

/// A world may bring its own tables and formulas.
fn town_rules(folder: &Folder) -> Result<(Rules, Vec<u8>)> {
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
    for formula in &TOWN_FORMULAS {
        let line = 100 * u16::from(formula.number());
        let is_there = lines.iter().any(|(number, _)| *number == line);
        ensure!(is_there, "{name}: line {line} is missing, where {} begins", formula.name);
    }
    for (number, tokens) in lines {
        let mut code = tokens.iter().take_while(|&&byte| byte != token::REM);
        if let Some(&byte) = code.find(|&&byte| !token::only_computes(byte)) {
            let (place, word) = (listing.place(*number), token::name(byte));
            anyhow::bail!("{place}: {word} would disturb the game. A formula may only compute");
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

/// The state with which a new game begins on a disk that this Winesap built.
pub(super) fn new_game_on(disk: &SectorDisk) -> Result<Vec<u8>> {
    let read = || {
        let file = image::file_on(disk, WORLD)?;
        let entry = file.get(3 * usize::from(resources::NEW_GAME)..)?.get(..3)?;
        let start = usize::from(state::word(entry, 0)) | usize::from(entry[2]) << 16;
        art::pack::unpack(file.get(start..)?)
    };
    read().context("the disk's world is damaged")
}

impl<'a> Compiler<'a> {
    fn new(source: &'a Source, folders: [&'a Folder; 2]) -> Result<Self> {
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
            folders,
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

    /// Defines all that depends on the layout of the state.
    fn end(
        &mut self,
        world: &Defined<World>,
        places: Vec<PlaceRecord>,
        mut description: Description,
        common_size: usize,
        rules: &Rules,
    ) -> Result<Description> {
        let mut first_states = Vec::new();
        for (number, place) in places.into_iter().enumerate() {
            let record = Record::default()
                .bytes([place.kind])
                .words([place.art, place.script, description.offset_of(number) as u16])
                .words(place.warmed)
                .bytes(place.rest.padded(mazes::RECORD_SIZE).0)
                .bytes(place.name);
            self.resources.define(self.first_place() + number as Id, Part::Records, &record.0);
            description.places.push(place.state);
            first_states.extend(place.first_state);
        }
        let (size, room) = (description.state_size(), state::LARGEST);
        ensure!(
            size <= room,
            "{}: a saved game would take {size} bytes, and there is room for {room}. Each of the {} towns takes {}, each of the {} mazes {}, and each of the {} variables 2",
            world.at.file.name,
            self.source.towns.len(),
            state::STOCK_SIZE,
            self.source.mazes.len(),
            state::SEEN_SIZE,
            description.variables.len()
        );
        let mut fresh = vec![0; description.offset_of(0)];
        fresh.extend(first_states);
        fresh.resize(size, 0);
        self.begin_game(world, rules, &mut fresh)?;
        self.resources.define(resources::NEW_GAME, Part::Records, &art::pack::pack(&fresh));
        self.define_header(world, &description, common_size)?;
        Ok(description)
    }

    fn define_header(
        &mut self,
        world: &Defined<World>,
        description: &Description,
        common_size: usize,
    ) -> Result<()> {
        let Defined { at, it: world, .. } = world;
        let combat = self.source.combat.as_ref().map(|combat| combat.it).unwrap_or_default();
        let title_picture = self.gallery.want("title", &mut self.resources);
        let houses = HOUSES.map(|house| self.gallery.want(house, &mut self.resources).unwrap_or(0));
        self.gallery.define_wanted(&mut self.resources, &mut self.faults);
        let header = Record::default()
            .words([
                self.first_place(),
                self.places.len() as u16,
                self.source.monsters.len() as u16,
            ])
            .words([title_picture.unwrap_or(0)])
            .words(houses)
            .words([common_size as u16, description.state_size() as u16])
            .bytes(description.layout())
            .bytes([description.own_blocks() as u8, description.slot_blocks() as u8])
            .words([world.new_hero_gold])
            .bytes([combat.hit_chance, combat.skill_per_swing.get(), combat.run_chance])
            .bytes([combat.reach, combat.front_odds.get()])
            .bytes(Self::name(at, Some(&world.title), "", 38)?)
            .bytes(Self::name(at, world.tagline.as_ref(), "", 38)?);
        self.resources.define(resources::HEADER, Part::Records, &header.0);
        Ok(())
    }

    fn into_built(
        self,
        world: &Defined<World>,
        description: &Description,
        tinfo: &Tinfo,
        formulas: &[u8],
    ) -> Result<Built> {
        let (source, mut sizes) = (self.source, self.resources.sizes.clone());
        let resident = engine::RESIDENT.iter().map(|(.., bytes)| bytes.len()).sum::<usize>();
        *sizes.entry(Part::Engine).or_default() +=
            engine::LOADER.len() + resident + Tinfo::SIZE + formulas.len();
        let too_many = self.resources.count() > 0x5000;
        let (contents, tinfo, saved_game) =
            (self.resources.into_file(), tinfo.to_bytes(), description.empty_file());

        let binary =
            |(name, address, bytes)| File { name, file_type: FileType::BINARY, address, bytes };
        let [start, kernel, game] = engine::RESIDENT.map(binary);
        // In the order in which they are read.
        let files = [
            start,
            binary((TINFO, engine::TINFO_ADDRESS, &tinfo)),
            File {
                name: FORMULAS,
                file_type: FileType::APPLESOFT,
                address: 0x0801,
                bytes: formulas,
            },
            kernel,
            game,
            binary((SAVED_GAME, 0, &saved_game)),
            binary((WORLD, 0, &contents)),
        ];
        let name = &world.at.file.name;
        ensure!(!too_many, "{name}: a world may have 20,000 scripts, pictures and tunes in all");
        let blocks = image::blocks_for(&files).map_err(|excess| {
            let (part, size) = sizes.iter().max_by_key(|(_, size)| **size).unwrap_or((&Part::Art, &0));
            let part = format!("{part:?}").to_lowercase();
            anyhow!("{name}: the world is {excess} bytes too big for an 800K disk. Its {part} take the most: {size}")
        })?;
        let title = world.it.title.get_ref().clone();
        let disk = image::bootable(&deunicode::deunicode(&title), blocks, &files)?;
        Ok(Built {
            title,
            free_blocks: fs::volumes(&disk).first().map_or(0, |volume| volume.free),
            disk,
            sizes,
            free_state: state::LARGEST - description.state_size(),
            counts: [
                ("towns", source.towns.len()),
                ("mazes", source.mazes.len()),
                ("monsters", source.monsters.len()),
                ("items", source.items.len()),
                ("spells", source.spells.len()),
                ("variables", description.variables.len()),
            ],
        })
    }
}
