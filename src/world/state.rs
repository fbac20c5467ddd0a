//! Where things lie in the game in progress, which is version 1 of a saved game.
//! `include/state.h` in the engine has the same layout.

pub(crate) const VERSION: u8 = 1;
/// It is kept and saved in parts, each of which leaves one byte of a block free.
pub(crate) const PART_SIZE: usize = 511;
/// The party and the variables come first, in main memory. What each place keeps begins on a new
/// part, in the auxiliary language card.
pub(crate) const NEAR_ROOM: usize = 8 * PART_SIZE;
pub(crate) const FAR_ROOM: usize = 24 * PART_SIZE;

pub(crate) const HAS_ARRIVED: usize = 1;
pub(crate) const SEQUENCE: usize = 2;
pub(crate) const CHECKSUM: usize = 4;
pub(crate) const PARTY_COUNT: usize = 6;
pub(crate) const PARTY: usize = 7;
pub(crate) const ROSTER: usize = 32;
pub(crate) const VARIABLES: usize = ROSTER + ROSTER_SIZE * hero::SIZE;

pub(crate) const PARTY_SIZE: usize = 6;
pub(crate) const ROSTER_SIZE: usize = 16;
/// A count for each item, from 1.
pub(crate) const STOCK_SIZE: usize = 181;
/// A bit for each square, and three bytes for each row.
pub(crate) const SEEN_SIZE: usize = 66;

/// The variables that the engine gives a meaning, and whether a script may set each.
pub(crate) const NAMED: [(&str, bool); 19] = [
    ("place", false),
    ("x", false),
    ("y", false),
    ("facing", true),
    ("last-town", false),
    ("gold", true),
    ("experience", true),
    ("runes", true),
    ("orb", true),
    ("light", true),
    ("dizzy", true),
    ("muted", true),
    ("swapped", true),
    ("first-visit", false),
    ("calm", true),
    ("danger", true),
    ("first", true),
    ("second", true),
    ("in-fight", false),
];
/// Those of the world's scripts begin at this number.
pub(crate) const FIRST_OWN: usize = 32;

pub(crate) fn variable_at(number: usize) -> usize {
    VARIABLES + 2 * number
}

/// The number of one of [`NAMED`].
pub(crate) fn named(name: &str) -> usize {
    NAMED.iter().take_while(|(other, _)| *other != name).count()
}

pub(crate) fn named_at(name: &str) -> usize {
    variable_at(named(name))
}

pub(crate) fn word(state: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([state[at], state[at + 1]])
}

pub(crate) fn set_word(state: &mut [u8], at: usize, value: u16) {
    state[at..at + 2].copy_from_slice(&value.to_le_bytes());
}

pub(crate) mod hero {
    pub(crate) const SIZE: usize = 128;
    pub(crate) const LONGEST_NAME: usize = 10;
    pub(crate) const PACK_SIZE: usize = 9;

    pub(crate) const RACE: usize = 12;
    pub(crate) const HITS: usize = 16;
    pub(crate) const ABILITIES: usize = 20;
    pub(crate) const SKILLS: usize = 26;
    pub(crate) const SHARE: usize = 37;
    pub(crate) const GOLD: usize = 40;
    pub(crate) const AGE: usize = 42;
    pub(crate) const SPELLS: usize = 48;
    pub(crate) const ITEMS: usize = 64;

    /// The bytes from `RACE` on, by their names in scripts.
    pub(crate) const FIELDS: [&str; 25] = [
        "race",
        "class",
        "level",
        "poisoned",
        "hits",
        "max-hits",
        "magic",
        "max-magic",
        "strength",
        "intelligence",
        "dexterity",
        "constitution",
        "charisma",
        "luck",
        "attack",
        "parry",
        "spot",
        "disarm",
        "listen",
        "pick-locks",
        "lore",
        "search",
        "barter",
        "swim",
        "score",
    ];
    /// A script cannot set the fields before this.
    pub(crate) const FIRST_SETTABLE: usize = RACE + 3;

    pub(crate) fn field(name: &str) -> Option<usize> {
        FIELDS.iter().position(|&field| field == name).map(|at| RACE + at)
    }
}
