//! How a new game begins: where, and with whom.

use anyhow::Result;

use super::Compiler;
use super::names::one_of;
use crate::source::folded;
use crate::town::{Ability, Class, Generator, Level, Race, Rules, Skill};
use crate::world::place::Place;
use crate::world::script::{Kind, Scope};
use crate::world::source::{Defined, Hero, World};
use crate::world::state::{self, hero, named_at, set_word};

/// The ability that each skill grows with. `guild/training.c` has it too.
const LINKED: [usize; 10] = [0, 2, 1, 2, 1, 2, 1, 1, 4, 3];
const CONSTITUTION: usize = 3;
const FIRST_AGE: u16 = 18 * 52;

impl Compiler<'_> {
    pub(super) fn begin_game(
        &mut self,
        world: &Defined<World>,
        rules: &Rules,
        fresh: &mut [u8],
    ) -> Result<()> {
        let (at, start) = (&world.at, &world.it.start);
        let place = self.named(at, Kind::Place, start)?;
        (fresh[0], fresh[state::HAS_ARRIVED]) = (state::VERSION, 1);
        set_word(fresh, named_at("place"), place);
        set_word(fresh, named_at("last-town"), place);
        if let Some(landing) = at.of(start).locate(self.landing(&folded(start.get_ref()), None))? {
            for (name, value) in [("x", landing.x), ("y", landing.y), ("facing", landing.facing)] {
                set_word(fresh, named_at(name), value);
            }
            if self.source.heroes.is_empty() {
                return Err(at
                    .of(start)
                    .error("only a town has a guild to make heroes in. Add a [[hero]]"));
            }
        }

        for (number, Defined { at, it, .. }) in self.source.heroes.iter().enumerate() {
            if number == state::ROSTER_SIZE {
                return Err(at.error(format!("the roster holds {number} heroes")));
            }
            let record = &mut fresh[state::ROSTER + number * hero::SIZE..][..hero::SIZE];
            set_word(record, hero::GOLD, it.gold.unwrap_or(world.it.new_hero_gold));
            let made =
                make(at, it, number, rules, record).and_then(|()| self.equip(at, it, record));
            self.note(made);
            if number < state::PARTY_SIZE {
                fresh[state::PARTY + number] = number as u8;
                fresh[state::PARTY_COUNT] += 1;
            }
        }
        Ok(())
    }

    fn equip(&mut self, at: &Place, it: &Hero, record: &mut [u8]) -> Result<()> {
        for (slot, item) in it.items.iter().enumerate() {
            if slot == hero::PACK_SIZE {
                return Err(at.of(item).error(format!("a hero carries {slot} items")));
            }
            record[hero::ITEMS + slot] = self.named(at, Kind::Item, item)? as u8;
        }
        for spell in &it.spells {
            let number = usize::from(self.spell_named(at, spell)?) % 64;
            record[hero::SPELLS + number / 8] |= 1 << (number % 8);
        }
        Ok(())
    }
}

/// As the guild would make and train it. Its dice are seeded by its place in the roster.
fn make(at: &Place, it: &Hero, number: usize, rules: &Rules, record: &mut [u8]) -> Result<()> {
    let name = Compiler::name(at, Some(&it.name), "", hero::LONGEST_NAME)?;
    if name.len() == 1 {
        return Err(at.of(&it.name).error("a hero needs a name"));
    }
    record.iter_mut().zip(&name[..name.len() - 1]).for_each(|(to, letter)| *to = letter & 0x7F);
    let race = Race::ALL[one_of(at, &it.race, "race", Race::NAMES)?];
    let class = Class::ALL[one_of(at, &it.class, "class", Class::NAMES)?];
    if !race.may_be(class) {
        return Err(at.of(&it.class).error("one of this race can only be a thief or a fighter"));
    }
    let level = it.level.as_ref().map_or(Ok(Level::MIN), |level| {
        Level::new(*level.get_ref()).map_err(|error| at.of(level).error(error))
    })?;
    let abilities = it.abilities.get_ref().iter().map(|&value| Ability::new(value));
    let abilities = abilities
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| at.of(&it.abilities).error(error))?;

    let mut generator = Generator::new(1 + number as u16)?;
    let (mut hits, mut magic, mut skills) =
        (0, rules.magic_ceiling(class, Level::MIN) / 2, [0; 10]);
    for level in (1..=level.get()).flat_map(Level::new) {
        hits = rules.hit_points(&mut generator, class, level, abilities[CONSTITUTION], hits);
        magic += u8::from(magic < rules.magic_ceiling(class, level));
        for (which, skill) in skills.iter_mut().enumerate() {
            let base = 2 * abilities[LINKED[which]].get() + 30;
            *skill = rules.skill(class, level, Skill::new(which as u8)?, *skill, base);
        }
    }
    let hits = it.hits.map_or(hits, |hits| hits.get());
    record[hero::RACE..][..3].copy_from_slice(&[race as u8, class as u8, level.get()]);
    record[hero::HITS..][..4].copy_from_slice(&[hits, hits, magic, magic]);
    record[hero::ABILITIES..][..6].copy_from_slice(it.abilities.get_ref());
    record[hero::SKILLS..][..10].copy_from_slice(&skills);
    record[hero::SHARE] = 1;
    set_word(record, hero::AGE, FIRST_AGE);
    Ok(())
}
