//! What the names in a world stand for.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, ensure};

use super::Compiler;
use crate::source::folded;
use crate::world::maze::{Wall, sign};
use crate::world::place::{Place, unknown};
use crate::world::script::{Kind, Landing, Scope};
use crate::world::source::Text;
use crate::world::state::{FIRST_OWN, NAMED, hero};

struct Variable {
    number: usize,
    is_set: bool,
    first_use: Place,
}

#[derive(Default)]
pub(super) struct Variables {
    known: BTreeMap<String, Variable>,
    /// A script was not read to its end, and the rest may set some.
    pub(super) may_be_incomplete: bool,
}

impl Variables {
    /// In the order of their numbers.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names: Vec<&String> = self.known.keys().collect();
        names.sort_by_key(|&name| self.known[name].number);
        names.into_iter().cloned().collect()
    }

    /// These are most likely misspelt.
    pub(super) fn never_set(&self) -> Vec<Error> {
        let unset = self.known.iter().filter(|(_, it)| !it.is_set && !self.may_be_incomplete);
        let fault = |(name, variable): (&String, &Variable)| {
            let own = self.known.iter().filter(|(_, it)| it.is_set).map(|(name, _)| name.as_str());
            let known = own.chain(NAMED.map(|it| it.0)).chain(hero::FIELDS);
            let fix = "No script sets it. To subtract, put spaces round the minus";
            variable.first_use.error(unknown("variable", name, known, fix))
        };
        unset.take(super::MOST_FAULTS).map(fault).collect()
    }
}

/// The place of a word in a list.
pub(super) fn one_of(at: &Place, word: &Text, what: &str, names: &[&str]) -> Result<usize> {
    let (wanted, fix) = (folded(word.get_ref()), format!("Choose from {}", names.join(", ")));
    let found = names.iter().position(|name| *name == wanted);
    at.of(word)
        .locate(found.ok_or_else(|| unknown(what, word.get_ref(), names.iter().copied(), &fix)))
}

impl Compiler<'_> {
    pub(super) fn named(&mut self, at: &Place, kind: Kind, name: &Text) -> Result<u16> {
        at.of(name).locate(self.number_of(kind, &folded(name.get_ref())))
    }

    pub(super) fn spell_named(&self, at: &Place, name: &Text) -> Result<u8> {
        let (spells, fix) = (&self.source.spells, "Add it as a [spell.NAME]");
        let missing = || unknown("spell", name.get_ref(), spells.keys().map(String::as_str), fix);
        let spell = at.of(name).locate(spells.get(&folded(name.get_ref())).ok_or_else(missing))?;
        Ok(*spell.it.number.get_ref())
    }

    /// The one that is named, or else any that has the key's name.
    pub(super) fn picture_for(name: Option<&Text>, key: &str) -> String {
        name.map_or(key.to_owned(), |name| folded(name.get_ref()))
    }
}

impl Scope for Compiler<'_> {
    fn find(&self, kind: Kind, name: &str) -> Option<u16> {
        let source = self.source;
        match kind {
            Kind::Item => source.items.get(name).map(|item| (*item.it.number.get_ref()).into()),
            Kind::Monster => source.monsters.keys().position(|it| it == name).map(|it| it as u16),
            Kind::Place => self.places.iter().position(|it| *it == name).map(|it| it as u16),
            Kind::Tune => self.tunes.get(name).copied(),
            Kind::Script => self.scripts.get(name).copied(),
            Kind::Picture => None,
        }
    }

    fn number_of(&mut self, kind: Kind, name: &str) -> Result<u16> {
        let source = self.source;
        if let (Kind::Monster, Some(monster)) = (kind, source.monsters.get(name)) {
            self.gallery
                .want(&Self::picture_for(monster.it.picture.as_ref(), name), &mut self.resources);
        }
        if let Some(number) = self.find(kind, name) {
            return Ok(number);
        }
        let (what, table, known): (_, _, Vec<&str>) = match kind {
            Kind::Picture => {
                ensure!(name != "title", "the title picture is too wide to be shown here");
                let picture = self.gallery.want(name, &mut self.resources);
                return picture.ok_or_else(|| self.gallery.missing(name));
            }
            Kind::Item => {
                ("item", "as an [item.NAME]", source.items.keys().map(|it| &**it).collect())
            }
            Kind::Monster => {
                ("monster", "as a [monster.NAME]", source.monsters.keys().map(|it| &**it).collect())
            }
            Kind::Place => ("place", "as a [town.NAME] or a [maze.NAME]", self.places.clone()),
            Kind::Tune => ("tune", "under [tune]", self.tunes.keys().copied().collect()),
            Kind::Script => ("script", "under [script]", self.scripts.keys().copied().collect()),
        };
        Err(unknown(what, name, known.into_iter(), &format!("Add it {table}")))
    }

    fn is_variable(&self, name: &str) -> bool {
        self.variables.known.contains_key(name)
    }

    fn variable(&mut self, name: &str, is_set: bool, at: &Place) -> u16 {
        let (known, first_use) = (&mut self.variables.known, at.clone());
        let number = FIRST_OWN + known.len();
        let variable =
            known.entry(name.to_owned()).or_insert(Variable { number, is_set, first_use });
        variable.is_set |= is_set;
        variable.number as u16
    }

    fn landing(&self, place: &str, mark: Option<&str>) -> Result<Option<Landing>> {
        let Some(drawn) = self.drawings.get(place) else {
            ensure!(
                mark.is_none() || !self.source.towns.contains_key(place),
                "a town has no signs"
            );
            return Ok(None);
        };
        let wanted = mark.map_or(Some(sign::STAIRS_UP), |mark| mark.parse().ok());
        let square = wanted.and_then(|it| drawn.drawing.squares_of(it).next()).with_context(|| {
            let (file, mark) = (&drawn.start.file.name, mark.unwrap_or("<"));
            format!("{file} has no sign {mark} to arrive at. Draw it, or name another, as in `go {place}, \"a\"`")
        })?;
        let leads_on =
            |&it: &usize| matches!(drawn.drawing.wall(square, it), Wall::Open | Wall::Door);
        let facing = (0..4).find(leads_on).unwrap_or(0) as u16;
        Ok(Some(Landing { x: square.x as u16, y: square.y as u16, facing }))
    }
}
