//! The 21 formulas. The order of operations matters, since each step rounds.

use super::values::*;
use super::{Generator, Tinfo};
use crate::applesoft::{Arithmetic, Real};

/// The town's formulas, over one set of tables. The default has Winesap's own.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    tinfo: Tinfo,
    arithmetic: Arithmetic,
}

fn real(value: impl Into<i32>) -> Real {
    value.into().into()
}

/// `M`
fn multiplier(index: PriceIndex) -> Real {
    (real(index) / 100).stored()
}

impl Rules {
    /// No training costs more.
    pub const MOST_TRAINING_COST: u32 = 15_000;
    /// A character's gold stops here, however large the share.
    pub const MOST_GOLD: u16 = u16::MAX;
    /// What each try at learning a spell adds to the character's age.
    pub const AGE_PER_LESSON: u16 = 2;
    /// The score that a character needs to use the wand.
    pub const WAND_NEEDS_SCORE: u8 = 200;
    /// What the wand adds to that score.
    pub const WAND_ADDS_SCORE: u8 = 50;

    /// The rules with these tables.
    pub fn new(tinfo: Tinfo) -> Self {
        Self { tinfo, arithmetic: Arithmetic::Applesoft }
    }

    /// The tables.
    pub fn tinfo(&self) -> &Tinfo {
        &self.tinfo
    }

    /// The same rules as a port to a modern language would have them. `RND` is still Applesoft's.
    pub(crate) fn in_f64(&self) -> Self {
        Self { arithmetic: Arithmetic::Double, ..self.clone() }
    }

    fn int(&self, value: Real) -> i32 {
        value.whole(self.arithmetic)
    }

    /// What an armory asks for an item: `INT(P^2/5*M+1)`, where `M` is the index over 100.
    pub fn buy(&self, index: PriceIndex, item: Item) -> u32 {
        let factor = real(self.tinfo.price_factor(item));
        self.int(factor.pow(2) / 5 * multiplier(index) + 1) as u32
    }

    /// What any armory pays for an item: `INT(P^2/8)`.
    pub fn sell(&self, item: Item) -> u32 {
        self.int(real(self.tinfo.price_factor(item)).pow(2) / 8) as u32
    }

    /// How many spells a character may know: `INT(L*I^1.177/90*K+1-3*(K=3))`, where `K` is the
    /// class's number. For a young fighter it is below zero.
    pub fn spell_limit(&self, class: Class, level: Level, intelligence: Ability) -> i32 {
        let capacity = real(level) * real(intelligence).pow("1.177") / 90 * class as i32;
        self.int(capacity + 1 - real(3) * real(class == Class::Fighter))
    }

    /// What one try at learning any spell costs: `INT(M*9000/C/I*L/(9-K))`.
    pub fn spell_cost(
        &self,
        index: PriceIndex,
        class: Class,
        level: Level,
        intelligence: Ability,
        charisma: Ability,
    ) -> u32 {
        let fee = multiplier(index) * 9000 / real(charisma) / real(intelligence);
        self.int(fee * real(level) / (real(9) - class as i32)) as u32
    }

    /// Whether a try succeeds: `RND(1)*100<I*5`.
    pub fn spell_learned(&self, generator: &mut Generator, intelligence: Ability) -> bool {
        self.int((generator.next() * 100).is_below(real(intelligence) * 5)) == 1
    }

    /// The level from which a class can learn a spell, if it ever can.
    pub fn spell_opens(&self, class: Class, spell: Spell) -> Option<u8> {
        Some(self.tinfo.spell_level(class, spell)).filter(|&level| level > 0)
    }

    /// The magic that casting takes, 1 to 4: `N-4*INT((N-1)/4)`.
    pub fn spell_points(&self, spell: Spell) -> u8 {
        self.int(real(spell) - real(4) * ((real(spell) - 1) / 4).int()) as u8
    }

    /// The experience beyond what the next level needs: `INT(X-(1000*(-.8+1.8^L)/A))`, where `A`
    /// is the class's aptitude. Training needs more than 0, and a level below [`Level::MAX`].
    pub fn experience_margin(
        &self,
        class: Class,
        level: Level,
        experience: Experience,
        abilities: Abilities,
    ) -> i32 {
        let Abilities { strength, intelligence, dexterity, charisma, luck } = abilities;
        let [s, i, d, c, u] = [strength, intelligence, dexterity, charisma, luck].map(real);
        let aptitude = match class {
            Class::Thief => (real(2) * d + s) / "19.8",
            Class::Monk => (s + i + d) / "49.5",
            Class::Ranger => (s + i + c) / "52.8",
            Class::Fighter => (d + real(2) * s) / 33,
            Class::Priest => (s + real(2) * i) / "36.3",
            Class::Wizard => (real(2) * i + u) / "42.9",
        };
        let curve = -Real::from(".8") + Real::from("1.8").pow(real(level));
        self.int(real(experience) - real(1000) * curve / aptitude.stored())
    }

    /// What it costs to leave a level: `INT(M*(20-C)^2*L^2.2)`, up to
    /// [`Self::MOST_TRAINING_COST`].
    pub fn training_cost(&self, index: PriceIndex, level: Level, charisma: Ability) -> u32 {
        let manner = (real(20) - real(charisma)).pow(2);
        let cost = self.int(multiplier(index) * manner * real(level).pow("2.2"));
        (cost as u32).min(Self::MOST_TRAINING_COST)
    }

    /// Rolls an attribute, 3 to 21. Three dice of `INT(RND(1)^.6*6)` and the class's modifier give
    /// up to 18, and then the race's modifier counts.
    pub fn attribute(
        &self,
        generator: &mut Generator,
        class: Class,
        race: Race,
        attribute: Attribute,
    ) -> Ability {
        let dice: i32 = (0..3).map(|_| self.int(generator.next().pow(".6") * 6)).sum();
        let by_class = dice + 3 + i32::from(self.tinfo.class_modifier(class, attribute)) - 10;
        let by_race = by_class.min(18) + i32::from(self.tinfo.race_modifier(race, attribute)) - 10;
        Ability::new(by_race.clamp(0, Ability::MAX.into()) as u8).unwrap_or(Ability::MIN)
    }

    /// Rolls the maximum hit points for a level: `INT(RND(1)*3+1)`, `T*(constitution+5)/16` times
    /// but at least once. It is above `previous`, unless that is 255.
    pub fn hit_points(
        &self,
        generator: &mut Generator,
        class: Class,
        level: Level,
        constitution: Ability,
        previous: u8,
    ) -> u8 {
        let factor = real(self.tinfo.hit_point_factor(class, level));
        let rolls = self.int(factor * (real(constitution) + 5) / 16).max(1);
        let total: i32 = (0..rolls).map(|_| self.int(generator.next() * 3 + 1)).sum();
        total.max(i32::from(previous) + 1).min(255) as u8
    }

    /// The most magic that resting can lead to at a level.
    pub fn magic_ceiling(&self, class: Class, level: Level) -> u8 {
        self.tinfo.magic_ceiling(class, level)
    }

    /// A skill on reaching a level: `INT((previous+T)/2+base-49.5)`, 1 to 255, and never below
    /// `previous`. `base` is twice the linked attribute plus 30.
    pub fn skill(&self, class: Class, level: Level, skill: Skill, previous: u8, base: u8) -> u8 {
        let table = real(self.tinfo.skill(class, level, skill));
        let value = self.int((real(previous) + table) / 2 + real(base) - "49.5");
        value.clamp(previous.max(1).into(), 255) as u8
    }

    /// The maximum magic after a night at the inn, for a character who has cast since resting. It
    /// rises by 1 if `RND(1)<.2*(ceiling-maximum)`.
    pub fn inn(&self, generator: &mut Generator, class: Class, level: Level, maximum: u8) -> u8 {
        let room = real(self.magic_ceiling(class, level)) - real(maximum);
        self.int(real(maximum) + generator.next().is_below(Real::from(".2") * room)) as u8
    }

    /// A character's part of the party's gold: `INT(share*(earned/shares))`.
    pub fn gold_share(&self, earned: Earnings, share: Share) -> u16 {
        self.int(real(share.own) * (real(earned) / real(share.total))) as u16
    }

    /// A character's part of the party's experience: `INT(share*(10*earned/shares))`.
    pub fn experience_share(&self, earned: Earnings, share: Share) -> u32 {
        self.int(real(share.own) * (real(10) * real(earned) / real(share.total))) as u32
    }

    /// The hit points that a potion restores, up to the maximum: `INT((N-100)^2)`.
    pub fn healing_potion(&self, potion: HealingPotion) -> u8 {
        self.int((real(potion) - 100).pow(2)) as u8
    }

    /// The magic that a potion restores, up to the maximum: `N*3-330`.
    pub fn magic_potion(&self, potion: MagicPotion) -> u8 {
        self.int(real(potion) * 3 - 330) as u8
    }

    /// An attribute after the wand: `V+(V<20)+(V<9)+(V<18)` if luck is over 11.
    pub fn wand(&self, value: Ability, luck: Ability) -> Ability {
        let v = real(value);
        let raised = self.int(v + v.is_below(20) + v.is_below(9) + v.is_below(18));
        if luck.get() > 11 { Ability::new(raised as u8).unwrap_or(Ability::MAX) } else { value }
    }

    /// 10 for each rune, and 20 for the orb.
    pub fn party_score(&self, runes: Runes, has_orb: bool) -> u8 {
        self.int(real(10) * real(runes) + real(20) * real(has_orb)) as u8
    }

    /// The mystic's rank, 0 to 5. `best` is the highest score of any character.
    pub fn mystic(&self, runes: Runes, has_orb: bool, best: u8) -> u8 {
        let score = self.party_score(runes, has_orb);
        let steps: u8 = [10, 60, 90].map(|step| u8::from(score > step)).iter().sum();
        if score > 50 && !has_orb { 4 } else { (5 * u8::from(best > 150) + steps).min(5) }
    }
}
