//! The list of formulas: what each is called, what it takes, and how to ask the rules for it.

use anyhow::{Context, Result};

use super::Input::{self, *};
use super::{Abilities, Case, Generator, OutOfRange, Rules, values as typed};
use crate::source::folded;

pub(crate) struct Formula {
    pub(crate) name: &'static str,
    pub(crate) inputs: &'static [Input],
    /// For people. Nothing evaluates it.
    pub(crate) rule: &'static str,
    native: fn(&Rules, &Case, &mut Generator) -> Result<i64, OutOfRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) value: i32,
    /// Its state afterwards, if the formula is random.
    pub(crate) generator: Option<[u8; 5]>,
}

impl Formula {
    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        FORMULAS.iter().find(|formula| formula.name == folded(name)).with_context(|| {
            let names = FORMULAS.each_ref().map(|formula| formula.name).join(", ");
            format!("there is no formula \"{name}\". There are {names}")
        })
    }

    /// From 1. The rules module knows it by this.
    pub(crate) fn number(&self) -> u8 {
        1 + FORMULAS.iter().take_while(|formula| formula.name != self.name).count() as u8
    }

    pub(crate) fn is_random(&self) -> bool {
        self.inputs.contains(&Seed)
    }

    pub(crate) fn evaluate(&self, rules: &Rules, case: &Case) -> Result<Outcome, OutOfRange> {
        let mut generator = Generator::new(case[Seed].max(1) as u16)?;
        let value = (self.native)(rules, case, &mut generator)? as i32;
        Ok(Outcome { value, generator: self.is_random().then(|| generator.state()) })
    }
}

impl Case {
    fn byte(&self, input: Input) -> u8 {
        self[input] as u8
    }

    fn index(&self) -> Result<typed::PriceIndex, OutOfRange> {
        typed::PriceIndex::new(self.byte(Index))
    }

    fn class(&self) -> Result<typed::Class, OutOfRange> {
        typed::Class::new(self.byte(Class))
    }

    fn level(&self) -> Result<typed::Level, OutOfRange> {
        typed::Level::new(self.byte(Level))
    }

    fn ability(&self, input: Input) -> Result<typed::Ability, OutOfRange> {
        typed::Ability::new(self.byte(input))
    }

    fn earned(&self) -> Result<typed::Earnings, OutOfRange> {
        typed::Earnings::new(self[Earned] as u16)
    }

    pub(super) fn share(&self) -> Result<typed::Share, OutOfRange> {
        typed::Share::new(self.byte(Share), self.byte(Shares))
    }
}

pub(crate) static FORMULAS: [Formula; 21] = [
    Formula {
        name: "buy",
        inputs: &[Index, Item],
        rule: "INT(P^2/5*M+1)",
        native: |rules, it, _| Ok(rules.buy(it.index()?, typed::Item::new(it.byte(Item))?).into()),
    },
    Formula {
        name: "sell",
        inputs: &[Item],
        rule: "INT(P^2/8)",
        native: |rules, it, _| Ok(rules.sell(typed::Item::new(it.byte(Item))?).into()),
    },
    Formula {
        name: "spell-limit",
        inputs: &[Class, Level, Intelligence],
        rule: "INT(L*I^1.177/90*K+1-3*(K=3))",
        native: |rules, it, _| {
            Ok(rules.spell_limit(it.class()?, it.level()?, it.ability(Intelligence)?).into())
        },
    },
    Formula {
        name: "spell-cost",
        inputs: &[Index, Class, Level, Intelligence, Charisma],
        rule: "INT(M*9000/C/I*L/(9-K))",
        native: |rules, it, _| {
            let (mind, manner) = (it.ability(Intelligence)?, it.ability(Charisma)?);
            Ok(rules.spell_cost(it.index()?, it.class()?, it.level()?, mind, manner).into())
        },
    },
    Formula {
        name: "spell-learned",
        inputs: &[Seed, Intelligence],
        rule: "RND(1)*100<I*5, which is 1 or 0",
        native: |rules, it, rnd| Ok(rules.spell_learned(rnd, it.ability(Intelligence)?).into()),
    },
    Formula {
        name: "spell-opens",
        inputs: &[Class, Spell],
        rule: "the table's level; 0 is never",
        native: |rules, it, _| {
            let spell = typed::Spell::new(it.byte(Spell))?;
            Ok(rules.spell_opens(it.class()?, spell).unwrap_or(0).into())
        },
    },
    Formula {
        name: "spell-points",
        inputs: &[Spell],
        rule: "N-4*INT((N-1)/4)",
        native: |rules, it, _| Ok(rules.spell_points(typed::Spell::new(it.byte(Spell))?).into()),
    },
    Formula {
        name: "experience-margin",
        inputs: &[Class, Level, Experience, Strength, Intelligence, Dexterity, Charisma, Luck],
        rule: "INT(X-(1000*(-.8+1.8^L)/A)), where A is by class (2*D+S)/19.8, (S+I+D)/49.5, \
               (S+I+C)/52.8, (D+2*S)/33, (S+2*I)/36.3 or (2*I+U)/42.9. Training needs more than 0",
        native: |rules, it, _| {
            let abilities = Abilities {
                strength: it.ability(Strength)?,
                intelligence: it.ability(Intelligence)?,
                dexterity: it.ability(Dexterity)?,
                charisma: it.ability(Charisma)?,
                luck: it.ability(Luck)?,
            };
            let experience = typed::Experience::new(it[Experience] as u32)?;
            Ok(rules.experience_margin(it.class()?, it.level()?, experience, abilities).into())
        },
    },
    Formula {
        name: "training-cost",
        inputs: &[Index, Level, Charisma],
        rule: "INT(M*(20-C)^2*L^2.2), at most 15000",
        native: |rules, it, _| {
            Ok(rules.training_cost(it.index()?, it.level()?, it.ability(Charisma)?).into())
        },
    },
    Formula {
        name: "attribute",
        inputs: &[Seed, Class, Race, Attribute],
        rule: "three rolls of INT(RND(1)^.6*6), plus 3, plus the class's modifier less 10, at most \
               18; then plus the race's modifier less 10, from 3 to 21",
        native: |rules, it, rnd| {
            let race = typed::Race::new(it.byte(Race))?;
            let attribute = typed::Attribute::new(it.byte(Attribute))?;
            Ok(rules.attribute(rnd, it.class()?, race, attribute).get().into())
        },
    },
    Formula {
        name: "hit-points",
        inputs: &[Seed, Class, Level, Constitution, Previous],
        rule: "T*(constitution+5)/16 rolls of INT(RND(1)*3+1), but at least one; at least \
               previous+1, at most 255",
        native: |rules, it, rnd| {
            let (health, previous) = (it.ability(Constitution)?, it.byte(Previous));
            Ok(rules.hit_points(rnd, it.class()?, it.level()?, health, previous).into())
        },
    },
    Formula {
        name: "magic-ceiling",
        inputs: &[Class, Level],
        rule: "the table's",
        native: |rules, it, _| Ok(rules.magic_ceiling(it.class()?, it.level()?).into()),
    },
    Formula {
        name: "skill",
        inputs: &[Class, Level, Skill, Previous, Base],
        rule: "INT((previous+T)/2+base-49.5), at least previous, from 1 to 255",
        native: |rules, it, _| {
            let skill = typed::Skill::new(it.byte(Skill))?;
            let (previous, base) = (it.byte(Previous), it.byte(Base));
            Ok(rules.skill(it.class()?, it.level()?, skill, previous, base).into())
        },
    },
    Formula {
        name: "inn",
        inputs: &[Seed, Class, Level, Maximum],
        rule: "maximum+(RND(1)<.2*(ceiling-maximum))",
        native: |rules, it, rnd| {
            Ok(rules.inn(rnd, it.class()?, it.level()?, it.byte(Maximum)).into())
        },
    },
    Formula {
        name: "gold-share",
        inputs: &[Earned, Share, Shares],
        rule: "INT(share*(earned/shares))",
        native: |rules, it, _| Ok(rules.gold_share(it.earned()?, it.share()?).into()),
    },
    Formula {
        name: "experience-share",
        inputs: &[Earned, Share, Shares],
        rule: "INT(share*(10*earned/shares))",
        native: |rules, it, _| Ok(rules.experience_share(it.earned()?, it.share()?).into()),
    },
    Formula {
        name: "healing-potion",
        inputs: &[HealingPotion],
        rule: "INT((N-100)^2)",
        native: |rules, it, _| {
            Ok(rules.healing_potion(typed::HealingPotion::new(it.byte(HealingPotion))?).into())
        },
    },
    Formula {
        name: "magic-potion",
        inputs: &[MagicPotion],
        rule: "N*3-330",
        native: |rules, it, _| {
            Ok(rules.magic_potion(typed::MagicPotion::new(it.byte(MagicPotion))?).into())
        },
    },
    Formula {
        name: "wand",
        inputs: &[Value, Luck],
        rule: "V+(V<20)+(V<9)+(V<18) if luck is over 11, and otherwise V",
        native: |rules, it, _| Ok(rules.wand(it.ability(Value)?, it.ability(Luck)?).get().into()),
    },
    Formula {
        name: "party-score",
        inputs: &[Runes, Orb],
        rule: "10*runes+20*orb",
        native: |rules, it, _| {
            Ok(rules.party_score(typed::Runes::new(it.byte(Runes))?, it[Orb] == 1).into())
        },
    },
    Formula {
        name: "mystic",
        inputs: &[Runes, Orb, Best],
        rule: "5 if best is over 150, plus 1 each for a party score over 10, 60 and 90, at most 5; \
               but 4 for a party score over 50 with no orb",
        native: |rules, it, _| {
            Ok(rules.mystic(typed::Runes::new(it.byte(Runes))?, it[Orb] == 1, it.byte(Best)).into())
        },
    },
];
