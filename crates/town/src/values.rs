//! The formulas' inputs, as types that hold only valid values.

use std::ops::RangeInclusive;

use crate::Game;

/// A number that is not valid for what it was to stand for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {} to {}, not {value}", range.start(), range.end())]
pub struct OutOfRange {
    what: &'static str,
    value: i64,
    range: RangeInclusive<i32>,
}

pub(super) fn within(
    what: &'static str,
    value: impl Into<i64>,
    range: RangeInclusive<i32>,
) -> Result<i32, OutOfRange> {
    let value = value.into();
    let valid = i32::try_from(value).ok().filter(|value| range.contains(value));
    valid.ok_or(OutOfRange { what, value, range })
}

macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident($number:ty) $what:literal $min:literal..=$max:literal;)*) => {$(
        $(#[$doc])*
        #[doc = concat!("\n\nIt is ", $min, " to ", $max, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($number);

        impl $name {
            /// The lowest.
            pub const MIN: Self = Self($min);
            /// The highest.
            pub const MAX: Self = Self($max);
            pub(super) const RANGE: RangeInclusive<i32> = $min..=$max;

            /// Checks that a number is in the range.
            pub fn new(value: $number) -> Result<Self, OutOfRange> {
                within($what, value, Self::RANGE).map(|_| Self(value))
            }

            /// The number.
            pub const fn get(self) -> $number {
                self.0
            }
        }

        impl From<$name> for i32 {
            fn from(value: $name) -> Self {
                value.0 as Self
            }
        }
    )*};
}

bounded! {
    /// How dear a town is, in percent.
    PriceIndex(u8) "a price index" 1..=255;
    /// A character's level, as it is displayed. For Phantasie III, see [`Level::in_game`].
    Level(u8) "a level" 1..=15;
    /// An item's number.
    Item(u8) "an item" 1..=180;
    /// The number of a shield, armour, a bow or a weapon.
    Gear(u8) "a piece of gear" 1..=100;
    /// The number of an item that heals.
    HealingPotion(u8) "a healing potion" 101..=110;
    /// The number of an item that restores magic.
    MagicPotion(u8) "a magic potion" 111..=120;
    /// A spell's number.
    Spell(u8) "a spell" 1..=60;
    /// The value of an [`Attribute`], or of luck.
    Ability(u8) "an ability" 3..=22;
    /// The luck with which a character is made.
    Luck(u8) "a new character's luck" 8..=13;
    /// A skill's number: attack, parry, find item, spot trap, disarm trap, listen, toss rock, pick
    /// lock, one that is not used, and swim.
    Skill(u8) "a skill" 0..=9;
    /// A character's experience.
    Experience(u32) "experience" 0..=8_388_608;
    /// The gold in the party's pot, or the experience that it has not yet shared.
    Earnings(u16) "an amount earned" 0..=65_000;
    /// How many runes the party knows.
    Runes(u8) "the count of runes" 0..=8;
    /// How many of Phantasie I's rings the party carries.
    Rings(u8) "the count of rings" 0..=9;
}

impl PriceIndex {
    /// 100%, which is the least that a world's town may ask.
    pub const PAR: Self = Self(100);
}

impl Ability {
    /// Any that a character's record can hold. Old age and events take abilities out of the range.
    #[doc(hidden)]
    pub const fn of_record(value: u8) -> Self {
        Self(value)
    }
}

impl Level {
    /// Any that a character's record can hold. A character who has come from another game has level
    /// 0, and an undead one has 20.
    #[doc(hidden)]
    pub const fn of_record(value: u8) -> Self {
        Self(value)
    }

    /// Phantasie III sets no limit, but the most experience that it can hold is enough for 21.
    pub fn in_game(game: Game, value: u8) -> Result<Self, OutOfRange> {
        within("a level", value, Self::range_in(game)).map(|_| Self(value))
    }

    pub(super) fn range_in(game: Game) -> RangeInclusive<i32> {
        if game == Game::Phantasie3 { 1..=21 } else { Self::RANGE }
    }

    /// Its row in the tables. Levels beyond them use the last.
    pub(super) fn row(self) -> usize {
        usize::from(self.clamp(Self::MIN, Self::MAX).0 - 1)
    }
}

impl Skill {
    /// Tossing rocks or, in Phantasie III, firing a bow.
    pub const MISSILES: Self = Self(6);

    /// The one attribute that it follows. [`Self::MISSILES`] follows two, and skill 8 is not used.
    pub fn attribute(self) -> Option<Attribute> {
        match self.0 {
            0 => Some(Attribute::Strength),
            1 | 4 | 7 => Some(Attribute::Dexterity),
            2 | 3 | 5 => Some(Attribute::Intelligence),
            9 => Some(Attribute::Constitution),
            _ => None,
        }
    }
}

impl From<Luck> for Ability {
    fn from(luck: Luck) -> Self {
        Self(luck.0)
    }
}

macro_rules! named {
    ($($(#[$doc:meta])* $name:ident $what:literal { $($variant:ident $text:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "` on the command line.")] $variant,)*
        }

        impl $name {
            /// In the order of their numbers, from 0.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            #[doc(hidden)]
            pub const NAMES: &[&str] = &[$($text),*];
            pub(super) const RANGE: RangeInclusive<i32> = 0..=Self::ALL.len() as i32 - 1;

            /// The one with this number.
            pub fn new(number: u8) -> Result<Self, OutOfRange> {
                within($what, number, Self::RANGE).map(|number| Self::ALL[number as usize])
            }
        }
    )*};
}

named! {
    /// A character's calling.
    Class "a class" {
        Thief "thief", Monk "monk", Ranger "ranger",
        Fighter "fighter", Priest "priest", Wizard "wizard",
    }
    /// A character's people.
    Race "a race" {
        Human "human", Dwarf "dwarf", Elf "elf", Halfling "halfling", Gnome "gnome",
        Pixie "pixie", Sprite "sprite", Ogre "ogre", Gnoll "gnoll", Troll "troll",
        Kobold "kobold", Orc "orc", Goblin "goblin", LizardMan "lizard-man", Minotaur "minotaur",
    }
    /// The five abilities that are rolled with a class's and a race's modifiers.
    Attribute "an attribute" {
        Strength "strength", Intelligence "intelligence", Dexterity "dexterity",
        Constitution "constitution", Charisma "charisma",
    }
    /// A character's standing in Phantasie III. The last two are earned, and never rolled.
    SocialClass "a social class" {
        Peasant "peasant", Laborer "laborer", Craftsman "craftsman",
        Noble "noble", SuperHero "super-hero", DarkLord "dark-lord",
    }
}

impl Race {
    /// The ten races from the pixie on can only be thieves or fighters.
    pub fn may_be(self, class: Class) -> bool {
        self < Self::Pixie || matches!(class, Class::Thief | Class::Fighter)
    }
}

/// The abilities on which the experience that a level needs depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// It counts for all classes but the wizard.
    pub strength: Ability,
    /// It counts for all but the thief and the fighter.
    pub intelligence: Ability,
    /// It counts for the thief, the monk and the fighter.
    pub dexterity: Ability,
    /// It counts for the ranger.
    pub charisma: Ability,
    /// It counts for the wizard.
    pub luck: Ability,
}

/// One character's part of what the party divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub(super) own: u8,
    pub(super) total: u8,
}

impl Share {
    pub(super) const OWN: RangeInclusive<i32> = 1..=3;
    pub(super) const MOST: i32 = 18;

    /// A character has 1 to 3 shares, out of the party's total of up to 18.
    pub fn new(own: u8, total: u8) -> Result<Self, OutOfRange> {
        let fewest = within("share", own, Self::OWN)?;
        within("shares", total, fewest..=Self::MOST).map(|_| Self { own, total })
    }
}
