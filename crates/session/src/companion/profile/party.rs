//! Where a game keeps its party's members.

use anyhow::Result;
use serde::Deserialize;

use super::formula::{Formula, Formulas};
use super::value::{Look, Value};
use crate::companion::{Fact, Member, PartyStatus, Points};

const MOST_MEMBERS: i64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", bound = "V: Deserialize<'de>")]
pub(super) struct PartyValues<V = Value> {
    when: Option<V>,
    members: V,
    present: Option<V>,
    name: V,
    about: Option<V>,
    level: Option<V>,
    health: Option<V>,
    most_health: Option<V>,
    magic: Option<V>,
    most_magic: Option<V>,
    condition: Option<V>,
    equipment: Option<V>,
    experience: Option<V>,
    next_level: Option<V>,
    #[serde(default)]
    facts: Vec<Labelled<V>>,
    #[serde(default)]
    shared: Vec<Labelled<V>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Labelled<V> {
    label: String,
    value: V,
}

impl PartyValues {
    pub(super) fn read(written: &PartyValues<Formula>, formulas: &Formulas<'_>) -> Result<Self> {
        let labelled = |all: &[Labelled<Formula>]| -> Result<_> {
            let read = |it: &Labelled<_>| {
                Ok(Labelled { label: it.label.clone(), value: formulas.value(&it.value)? })
            };
            all.iter().map(read).collect()
        };
        Ok(Self {
            when: formulas.optional(&written.when)?,
            members: formulas.value(&written.members)?,
            present: formulas.optional(&written.present)?,
            name: formulas.value(&written.name)?,
            about: formulas.optional(&written.about)?,
            level: formulas.optional(&written.level)?,
            health: formulas.optional(&written.health)?,
            most_health: formulas.optional(&written.most_health)?,
            magic: formulas.optional(&written.magic)?,
            most_magic: formulas.optional(&written.most_magic)?,
            condition: formulas.optional(&written.condition)?,
            equipment: formulas.optional(&written.equipment)?,
            experience: formulas.optional(&written.experience)?,
            next_level: formulas.optional(&written.next_level)?,
            facts: labelled(&written.facts)?,
            shared: labelled(&written.shared)?,
        })
    }

    pub(super) fn status(&self, look: &Look<'_>) -> Option<PartyStatus> {
        let count = look.allows(&self.when).then(|| look.number(&self.members))??;
        let shared = facts(&self.shared, look);
        let member = |number| {
            look.turn_to(number);
            look.allows(&self.present).then(|| self.member(number as usize, look))
        };
        let members = (0..count.min(MOST_MEMBERS)).filter_map(member).collect();
        look.turn_to(0);
        Some(PartyStatus { members, shared })
    }

    fn member(&self, number: usize, look: &Look<'_>) -> Member {
        let whole = |value: &Option<Value>| look.number(value.as_ref()?);
        let words = |value: &Option<Value>| value.iter().flat_map(|it| look.words(it)).collect();
        let points = |left, most| Some(Points { left: whole(left)?, most: whole(most) });
        Member {
            number,
            name: look.phrase(&self.name).unwrap_or_default(),
            about: self.about.as_ref().map_or(String::new(), |it| look.words(it).join(" ")),
            level: whole(&self.level),
            health: points(&self.health, &self.most_health),
            magic: points(&self.magic, &self.most_magic),
            condition: words(&self.condition),
            equipment: words(&self.equipment),
            experience: whole(&self.experience),
            next_level: whole(&self.next_level),
            facts: facts(&self.facts, look),
        }
    }
}

fn facts(values: &[Labelled<Value>], look: &Look<'_>) -> Vec<Fact> {
    values.iter().filter_map(|it| Some(Fact::new(&it.label, look.phrase(&it.value)?))).collect()
}
